//! Connects the state machine to the terminal, the clock, the disk and the worker threads.

mod effect_loop;
mod event_loop;
mod storage_executor;
mod worker_pool;

pub use effect_loop::dispatch_message;
pub use event_loop::run_event_loop;
