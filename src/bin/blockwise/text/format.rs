//! Numbers, shapes and moves as text.

use itertools::Itertools;

use blockwise::engine::{Cell, LineSet, MoveResult, Shape};

/// Returns `count` followed by `noun` in the singular or the plural.
pub fn format_count(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Returns `number` in at most `max_length` characters if it can, by truncating to thousands, millions or billions.
pub fn format_abbreviated(number: u64, max_length: usize) -> String {
    let units = [(1, ""), (1000, "K"), (1_000_000, "M"), (1_000_000_000, "B")];
    let texts = units
        .into_iter()
        .filter(|&(unit, _)| unit <= number.max(1))
        .map(|(unit, suffix)| format!("{}{suffix}", number / unit));
    texts.find_or_last(|text| text.len() <= max_length).unwrap_or_default()
}

/// Returns the name of a single line, such as `row 5` or `column c`, or the number of several.
pub fn format_lines(lines: LineSet) -> String {
    match (lines.count_lines(), lines.iter_rows().next(), lines.iter_columns().next()) {
        (0, ..) => String::new(),
        (1, Some(row), _) => format!("row {}", row + 1),
        (1, _, Some(column)) => format!("column {}", Cell::from_index(column.into()).column_letter()),
        (count, ..) => format_count(count, "line"),
    }
}

/// Returns the one-based slot and the origin of each move, such as `2→c4 1→a1`.
pub fn format_moves(moves: &[MoveResult]) -> String {
    moves.iter().map(|result| format!("{}→{}", result.placement.slot + 1, result.placement.origin)).join(" ")
}

/// Returns `3×3` for a rectangle, and the notation for any other shape.
pub fn format_shape(shape: Shape) -> String {
    let (height, width) = (shape.height(), shape.width());
    if shape.count_cells() == u32::from(height * width) { format!("{height}×{width}") } else { shape.to_string() }
}

/// Formats `probability` with one or two significant digits. It never rounds to 0% or to 100%.
pub fn format_percent(probability: f64) -> String {
    match 100.0 * probability {
        0.0 => "0%".into(),
        ..0.01 => "<0.01%".into(),
        percent @ ..0.095 => format!("{percent:.2}%"),
        percent @ ..9.95 => format!("{percent:.1}%"),
        99.5..100.0 => ">99%".into(),
        percent => format!("{percent:.0}%"),
    }
}

/// Replaces each control character other than a line feed, so that untrusted `text` cannot control the terminal.
pub fn replace_control_characters(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "?")
}
