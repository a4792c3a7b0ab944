//! The command line: one module for each command, and the modules that they share.

mod args;
mod bench;
mod companion;
mod completions;
mod config;
mod dispatch;
mod error;
mod game_source;
mod lab;
mod launcher;
mod man;
mod options;
mod output_file;
mod play;
mod printing;
mod replay;
mod review;
mod screenshot;
mod sim;
mod solution_json;
mod solution_text;
mod solve;
mod stage_source;
mod stats;
mod table;
mod train;

pub use dispatch::run_command_line;
pub use error::UsageError;
pub use printing::print_diagnostic;
