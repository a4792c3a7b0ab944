//! `blockwise completions`.

use std::io::Write;

use anyhow::Result;
use clap_complete::Shell;

pub fn run_completions(shell: Shell, mut command: clap::Command, output: &mut dyn Write) -> Result<()> {
    // The script is buffered, because the generator panics if a write fails.
    let mut script = vec![];
    clap_complete::generate(shell, &mut command, "blockwise", &mut script);
    Ok(output.write_all(&script)?)
}
