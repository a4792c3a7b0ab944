//! Analysis for a person: solving a position, hints, grading, the review of a game, and player statistics.

mod evaluated_plan;
mod grade;
mod hint;
mod loss;
mod player_statistics;
mod playout;
mod puzzle;
mod reason;
mod review;
mod solver;
mod stage;

pub use evaluated_plan::{EvaluatedPlan, evaluate_plan};
pub use grade::{Attempt, Grade, TrayEvaluation};
pub use hint::{Hint, HintLevel};
pub use loss::{CriticalMove, LossAnalysis};
pub use player_statistics::{CategoryRecord, HabitRecord, PlayerStatistics, StatisticsBuilder};
pub use playout::SURVIVAL_HORIZON;
pub use puzzle::Puzzle;
pub use reason::{Alternative, HintReason, explain_plan};
pub use review::{Review, TrayReplay};
pub use solver::{Solution, SolveError, Solver};
pub use stage::StagePlanEffect;
