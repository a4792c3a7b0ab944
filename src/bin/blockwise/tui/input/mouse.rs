//! Mouse events resolved against the last frame.

use crate::config::KeyAction;
use crate::terminal::MouseAction;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MouseEvent {
    pub action: MouseAction,
    pub target: HitTarget,
}

impl MouseEvent {
    /// Returns the index of the storyboard's step that is clicked.
    pub fn to_clicked_step(self) -> Option<usize> {
        if let (MouseAction::Press, HitTarget::Step(index)) = (self.action, self.target) { Some(index) } else { None }
    }
}

/// The element under the pointer. `row` and `column` are fractional cell coordinates within its grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HitTarget {
    Board {
        row: f32,
        column: f32,
    },
    Slot {
        slot: u8,
        row: f32,
        column: f32,
    },
    /// A key hint, which acts as its key.
    KeyHint(KeyAction),
    /// The index of a list item or a slider position.
    Item(usize),
    /// An arrow beside the option of the list item `index`, which cycles that option by `offset`.
    OptionArrow {
        index: usize,
        offset: isize,
    },
    /// The index of a step in a storyboard.
    Step(usize),
    None,
}
