//! Rated puzzles: one tray with a task, mined from self-play and proved by exhaustive search.
//!
//! ```
//! use blockwise::puzzles::list_puzzles;
//!
//! let puzzle = &list_puzzles()[0];
//! let start = puzzle.to_state();
//! let solution = puzzle.find_solution(&[]).expect("every built-in puzzle has a solution");
//! assert_eq!(puzzle.diagnose_failure(&start.apply_moves(&solution).1), None);
//! ```

mod collection;
mod failure;
mod miner;
mod puzzle;
mod rating;
mod sequences;

pub use collection::list_puzzles;
pub use failure::{Failure, FailureCause, diagnose_retry};
pub use miner::mine_puzzles;
pub use puzzle::{RatedPuzzle, SolutionStep, Task, Theme};
pub use rating::Difficulty;
