//! JSON lines, diagnostics and progress bars.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::text::format::replace_control_characters;

pub fn print_json(output: &mut (impl Write + ?Sized), value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *output, value)?;
    writeln!(output)
}

/// Writes `message` to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn print_diagnostic(message: impl Display) {
    writeln!(io::stderr(), "blockwise: {}", replace_control_characters(&message.to_string())).ok();
}

/// The bar is visible only if standard error is a terminal, and is erased when it is dropped.
pub fn make_progress_bar(length: u64, unit: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left").expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_message(unit).with_finish(ProgressFinish::AndClear)
}
