//! The engine, solver and bots of Blockwise, a block puzzle on an 8×8 board.
//!
//! A tray holds three pieces, which are placed in any order and without rotation. Full rows and columns clear.
//!
//! # Solve a position
//!
//! ```
//! use blockwise::{Position, Rules, Solver};
//!
//! let text = "xxxxxx../......../......../......../......../......../......../........ xx xx/xx";
//! let position: Position = text.parse()?;
//! let solver = Solver::new(Rules::classic());
//!
//! let best = &solver.solve_position(&position)?.plans[0];
//! assert_eq!(best.moves.len(), 2);
//! assert!(solver.compute_risk(best.board)? < 0.01);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Measure a bot
//!
//! Implement [`Agent`] for your own bot, or use a built-in [`Bot`](bot::Bot).
//!
//! ```
//! use blockwise::bot::{Bot, BotKind};
//! use blockwise::{Rules, Simulator};
//!
//! let simulator = Simulator { move_limit: 30, ..Simulator::new(Rules::classic()) };
//! let metrics = simulator.play_game(&Bot::from(BotKind::Planner), 1)?;
//! assert_eq!(metrics.move_count, 30);
//! # Ok::<(), blockwise::simulation::SimulationError>(())
//! ```
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `screenshot` | the module `screenshot`, which reads a position from an image of the phone game |
//! | `training` | the module `training`, which learns the value network |
//! | `app` (default) | `screenshot`, `training`, and the `blockwise` binary with its terminal dependencies |
//!
//! The library opens no file. Invalid arguments produce errors, not panics. Equal input gives equal output on every
//! processor and at any thread count.

#![deny(missing_docs)]
#![warn(unreachable_pub, missing_debug_implementations, clippy::missing_errors_doc)]

pub mod adventure;
pub mod analysis;
pub mod bot;
pub mod engine;
pub mod evaluation;
pub mod formats;
pub mod game;
pub mod progress;
pub mod puzzles;
#[cfg(feature = "screenshot")]
pub mod screenshot;
pub mod search;
mod simd;
pub mod simulation;
pub mod statistics;
pub mod string_or;
#[cfg(feature = "training")]
pub mod training;

pub use analysis::Solver;
pub use bot::Agent;
pub use engine::{Position, Rules};
pub use simd::detect_instruction_set;
pub use simulation::Simulator;
