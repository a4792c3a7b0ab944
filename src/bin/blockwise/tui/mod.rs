//! The terminal user interface: a state machine without I/O, and the runtime that executes its effects.
//!
//! Imports point one way: `input`, `job`, `effect` < `storage_jobs`, `context` < `timeline` < `widgets` < `screens` <
//! `app` < `runtime`.

mod app;
pub mod benchmark;
mod context;
mod effect;
mod input;
mod job;
mod runtime;
mod screens;
mod storage_jobs;
#[cfg(test)]
mod tests;
mod timeline;
mod widgets;

pub use app::{App, SaveState};
pub use context::{AppContext, ClockSnapshot};
pub use runtime::run_event_loop;
