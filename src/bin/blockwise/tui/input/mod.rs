//! Input after the terminal has decoded it: mouse targets, per-screen commands, and piece placement.

mod command;
mod debounce;
mod mouse;
mod placement;

pub use command::{ARROW_ACTIONS, CommandList, HintLocation, KeyHint, bind_directions};
pub use debounce::Debouncer;
pub use mouse::{HitTarget, MouseEvent};
pub use placement::{PlacementController, PlacementInput, PlacementOutcome};
