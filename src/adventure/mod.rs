//! The built-in stages and lessons, the bots that pursue a stage's goal, and their measurement.
//!
//! ```
//! use blockwise::adventure::{ADVENTURE_COURSE, StageBot};
//! use blockwise::bot::BotKind;
//!
//! let config = ADVENTURE_COURSE.load_stage(1).expect("the adventure has a first stage");
//! let end = StageBot::from(BotKind::Planner).play_stage(&config);
//! assert!(end.has_won_stage());
//! ```

mod beam;
mod bot;
mod calibration;
mod catalog;
mod heuristic;
mod rollout;
mod win_rate;

pub use bot::StageBot;
pub use calibration::{Calibration, calibrate_stage};
pub use catalog::{ADVENTURE_COURSE, CHAPTER_LENGTH, Chapter, Course, TUTORIAL_COURSE, list_chapters};
pub(crate) use heuristic::estimate_cover_cost;
pub(crate) use rollout::compare_win_chances;
pub use win_rate::{WinRate, measure_win_rate};
