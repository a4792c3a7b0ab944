//! The [`Agent`] trait and the built-in bots.

mod agent;
mod builtin;
pub(crate) mod cost_model;
mod effort;
mod elimination;
mod look_ahead;
mod master;
mod opponent;
pub(crate) mod policy;
pub(crate) mod sampler;
mod sequential;
mod shared;

pub use agent::Agent;
pub use builtin::{Bot, BotKind};
pub use effort::Effort;
pub use opponent::Opponent;
pub use shared::{SeatControllers, SharedStrategy, select_shared_move};
