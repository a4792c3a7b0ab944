//! `blockwise config`.

use std::io::Write;

use anyhow::Result;

use crate::config::render_default_config;
use crate::storage::{AppPaths, StorageError};

pub fn run_config(output: &mut dyn Write) -> Result<()> {
    let paths = AppPaths::from_environment().ok_or(StorageError::NoHomeDirectory)?;
    writeln!(output, "# Settings: {}", paths.config_file.display())?;
    writeln!(output, "# Games and records: {}\n", paths.data_directory.display())?;
    Ok(output.write_all(render_default_config().as_bytes())?)
}
