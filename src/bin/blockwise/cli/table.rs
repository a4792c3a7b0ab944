//! A table as aligned text, Markdown or CSV.

use std::io::{self, Write};

use blockwise::statistics::SummaryStatistics;
use itertools::Itertools;
use ratatui::text::Span;
use serde::Serialize;

use super::printing::print_json;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Text,
    #[value(alias = "md")]
    Markdown,
    Csv,
    Json,
}

/// Each cell with its column's heading.
pub type Row = Vec<(&'static str, String)>;

/// Prints `rows`, or `json_report` if `format` is JSON.
pub fn print_table(
    rows: &[Row],
    json_report: &impl Serialize,
    format: Format,
    output: &mut dyn Write,
) -> io::Result<()> {
    let headings = rows.first().map(|row| row.iter().map(|cell| cell.0).collect_vec());
    let bodies = rows.iter().map(|row| row.iter().map(|cell| cell.1.as_str()).collect());
    let lines = headings.into_iter().chain(bodies).collect_vec();
    match format {
        Format::Text => print_aligned(&lines, output),
        Format::Markdown => print_markdown(&lines, output),
        Format::Csv => print_csv(&lines, output),
        Format::Json => print_json(output, json_report),
    }
}

/// Prints a row for each of `records`, or a line of JSON for each if `format` is JSON.
pub fn print_records<T: Serialize>(
    records: &[T],
    to_row: impl Fn(&T) -> Row,
    format: Format,
    output: &mut dyn Write,
) -> io::Result<()> {
    match format {
        Format::Json => records.iter().try_for_each(|record| print_json(output, record)),
        _ => print_table(&records.iter().map(to_row).collect_vec(), &(), format, output),
    }
}

fn print_aligned(lines: &[Vec<&str>], output: &mut dyn Write) -> io::Result<()> {
    let measure_text = |text: &str| Span::from(text).width();
    let measure_column = |column: usize| lines.iter().map(|line| measure_text(line[column])).max().unwrap_or(0);
    let widths = (0..lines.first().map_or(0, Vec::len)).map(measure_column).collect_vec();
    lines.iter().try_for_each(|line| {
        let mut cells =
            line.iter().zip(&widths).map(|(cell, width)| cell.to_string() + &" ".repeat(width - measure_text(cell)));
        writeln!(output, "{}", cells.join("  ").trim_end())
    })
}

fn print_markdown(lines: &[Vec<&str>], output: &mut dyn Write) -> io::Result<()> {
    for (index, line) in lines.iter().enumerate() {
        writeln!(output, "| {} |", line.iter().map(|cell| escape_markdown(cell)).join(" | "))?;
        if index == 0 {
            writeln!(output, "|{}", "---|".repeat(line.len()))?;
        }
    }
    Ok(())
}

fn print_csv(lines: &[Vec<&str>], output: &mut dyn Write) -> io::Result<()> {
    // The text is buffered, because the writer's error type hides a broken pipe.
    let mut writer = csv::Writer::from_writer(vec![]);
    lines.iter().try_for_each(|line| writer.write_record(line.iter().map(|cell| escape_csv_formula(cell))))?;
    output.write_all(&writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

fn escape_markdown(cell: &str) -> String {
    let escape = |character| "\\`*_[]<>|&~".contains(character).then_some('\\').into_iter().chain([character]);
    cell.chars().flat_map(escape).collect()
}

/// A spreadsheet evaluates a cell that starts like a formula.
fn escape_csv_formula(cell: &str) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell.into() }
}

/// Formats a mean with its 95% margin of error.
pub fn format_mean(statistics: &SummaryStatistics) -> String {
    format!("{:.1} ± {:.1}", statistics.mean, statistics.margin_of_error())
}
