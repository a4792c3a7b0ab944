//! The `blockwise` binary: the command line and the terminal game.

mod cli;
mod config;
mod files;
mod import;
mod storage;
mod terminal;
mod text;
mod tui;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use blockwise::formats::PositionError;
use blockwise::game::ConfigError;
use blockwise::game::mode::ModeError;

use crate::cli::UsageError;
use crate::files::FileError;

/// A larger write, such as a batch of `solve`, is not copied to the buffer.
const OUTPUT_BUFFER_SIZE: usize = 16 << 10;

fn main() -> ExitCode {
    let mut output = BufWriter::with_capacity(OUTPUT_BUFFER_SIZE, io::stdout());
    let result = cli::run_command_line(&mut output);
    let flush_result = output.flush().map_err(anyhow::Error::from);
    match result.and(flush_result) {
        // A reader such as `head` closes the pipe when it has enough.
        Err(error) if !is_broken_pipe(&error) => {
            cli::print_diagnostic(format_args!("{error:#}"));
            ExitCode::from(if is_invalid_input(&error) { 2 } else { 1 })
        }
        _ => ExitCode::SUCCESS,
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// A command wraps the [`FileError`] of a failed write in another type, so a bare one concerns an argument.
fn is_invalid_input(error: &anyhow::Error) -> bool {
    error.is::<UsageError>()
        || error.is::<FileError>()
        || error.is::<PositionError>()
        || error.is::<ConfigError>()
        || error.is::<ModeError>()
}
