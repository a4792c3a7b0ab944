//! The player's progress: stars, lessons, the daily streak, the puzzle rating and the repetition schedule.
//!
//! All of it is derived from a set of [`ProgressRecord`]s, so the records of several processes merge in any order.

mod daily;
mod daily_par;
mod player_progress;
mod puzzle_progress;
mod record;
mod repetition;
mod stage_progress;

pub use daily::{DailyCalendar, DailyResult, to_utc_date};
pub use daily_par::DailyPar;
pub use player_progress::PlayerProgress;
pub use puzzle_progress::{PlayerRating, PuzzleProgress};
pub use record::{ProgressEvent, ProgressRecord};
pub use repetition::RepetitionSchedule;
pub use stage_progress::{CourseProgress, StageResult};
