//! Stages: games with a starting board and a goal. The adventure's stages and the tutorial's lessons are both stages.

mod definition;
mod file;
mod goal;
mod layout;
mod scripted_tray;
mod state;

pub use definition::{MAX_STAR_COUNT, Stage, StageError};
pub use file::StageFile;
pub use goal::Goal;
pub use layout::{LayoutError, StageLayout};
pub use scripted_tray::ScriptedTray;
pub use state::{StageState, TrayGems};
