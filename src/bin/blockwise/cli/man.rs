//! `blockwise man`: one page that documents every command.

use std::io::Write;

use anyhow::Result;
use clap_mangen::Man;

pub fn run_man(mut command: clap::Command, output: &mut dyn Write) -> Result<()> {
    command = command.disable_help_subcommand(true);
    let subcommands: Vec<clap::Command> = command.get_subcommands().cloned().collect();
    let page = Man::new(command);
    page.render_title(output)?;
    page.render_name_section(output)?;
    page.render_synopsis_section(output)?;
    page.render_description_section(output)?;
    page.render_options_section(output)?;
    writeln!(output, ".SH COMMANDS")?;
    for subcommand in subcommands {
        write_command_section(subcommand, output)?;
    }
    page.render_extra_section(output)?;
    Ok(page.render_version_section(output)?)
}

/// Writes the sections of the page of `command` as paragraphs of one subsection.
fn write_command_section(command: clap::Command, output: &mut dyn Write) -> Result<()> {
    let name = format!("blockwise {}", command.get_name());
    writeln!(output, ".SS \"{name}\"")?;
    let mut command = command.bin_name(name).disable_help_flag(true);
    // The notes of a subcommand are deferred until it is built.
    command.build();
    let has_notes = command.get_after_help().is_some();
    let (page, mut roff) = (Man::new(command), vec![]);
    page.render_synopsis_section(&mut roff)?;
    page.render_description_section(&mut roff)?;
    page.render_options_section(&mut roff)?;
    if has_notes {
        page.render_extra_section(&mut roff)?;
    }
    for line in str::from_utf8(&roff)?.lines() {
        writeln!(output, "{}", if line.starts_with(".SH ") { ".PP" } else { line })?;
    }
    Ok(())
}
