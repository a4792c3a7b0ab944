//! Stepping through the moves of a displayed plan.

use crate::config::KeyAction;

/// Returns the bindings of the previous and the next step. `to_command` takes the step offset.
pub fn make_step_bindings<C>(to_command: fn(isize) -> C) -> [(KeyAction, C); 2] {
    [(KeyAction::PreviousStep, to_command(-1)), (KeyAction::NextStep, to_command(1))]
}
