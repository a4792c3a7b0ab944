//! Positions as JSON objects.

use std::convert::Infallible;
use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, de};

use super::PositionError;
use crate::engine::{NotationError, Position};
use crate::formats::line_reader::{BufferedInput, LineReader, MAX_LINE_SIZE};
use crate::string_or::StringOr;

/// Unknown keys are errors, so that a misspelled key is not dropped.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct JsonPosition {
    board: JsonGrid,
    #[serde(default, alias = "trays", alias = "tray")]
    pieces: Vec<JsonGrid>,
    #[serde(default)]
    combo: u32,
    #[serde(default, rename = "kept")]
    has_cleared_line: bool,
}

/// A board or a piece, converted to the one-line notation.
struct JsonGrid(String);

struct JsonRow(String);

/// A character of the notation.
struct JsonCell(char);

impl<'de> Deserialize<'de> for JsonGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let expected = "an array of rows, or a string of rows joined by /";
        let wrap_rows = |notation: &str| Ok::<_, Infallible>(vec![JsonRow(notation.into())]);
        let rows = StringOr::Array.deserialize_value(deserializer, expected, wrap_rows)?;
        Ok(Self(rows.iter().map(|row| &row.0).join("/")))
    }
}

impl<'de> Deserialize<'de> for JsonRow {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let expected = "a row: an array of 0 and 1, or a string";
        let split_cells = |row: &str| Ok::<_, Infallible>(row.chars().map(JsonCell).collect_vec());
        let cells = StringOr::Array.deserialize_value(deserializer, expected, split_cells)?;
        Ok(Self(cells.iter().map(|cell| cell.0).collect()))
    }
}

impl<'de> Deserialize<'de> for JsonCell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(CellVisitor)
    }
}

struct CellVisitor;

impl de::Visitor<'_> for CellVisitor {
    type Value = JsonCell;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a cell: 0 or 1")
    }

    fn visit_bool<E: de::Error>(self, is_filled: bool) -> Result<JsonCell, E> {
        Ok(JsonCell(if is_filled { 'x' } else { '.' }))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<JsonCell, E> {
        match number {
            0 | 1 => self.visit_bool(number == 1),
            _ => Err(E::invalid_value(de::Unexpected::Unsigned(number), &self)),
        }
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<JsonCell, E> {
        match number {
            0.0 | 1.0 => self.visit_bool(number == 1.0),
            _ => Err(E::invalid_value(de::Unexpected::Float(number), &self)),
        }
    }
}

impl JsonPosition {
    fn to_position(&self) -> Result<Position, NotationError> {
        let board = self.board.0.parse().map_err(NotationError::InvalidBoard)?;
        let mut position = Position::from_tray(board, Default::default()).with_combo(0, self.has_cleared_line);
        self.pieces.iter().try_for_each(|piece| position.parse_piece(&piece.0))?;
        position.parse_word(&format!("combo={}", self.combo))?;
        Ok(position)
    }
}

/// Reads one object. `json` is its first line, and no line after its closing brace is read.
pub(super) fn read_json_position(
    mut json: String,
    first_line_number: usize,
    lines: &mut LineReader<impl BufferedInput>,
) -> Result<Position, PositionError> {
    if !json.starts_with('{') {
        let error = de::Error::custom("expected an object with `board` and `pieces`, not an array");
        return Err(PositionError::Json(first_line_number, error));
    }
    let mut line_numbers = vec![first_line_number];
    let (mut is_at_end, mut last_line_index) = (false, 0);
    loop {
        // No value is an object, so the first closing brace ends the position or is an error.
        if is_at_end || last_line_index == 0 || json[last_line_index..].contains('}') {
            match serde_json::from_str::<JsonPosition>(&json) {
                Ok(object) => {
                    return object.to_position().map_err(|error| PositionError::Notation(first_line_number, error));
                }
                Err(error) if error.is_eof() && !is_at_end => {}
                Err(error) => {
                    let line_number = line_numbers.get(error.line().saturating_sub(1)).unwrap_or(&first_line_number);
                    return Err(PositionError::Json(*line_number, error));
                }
            }
        }
        match lines.read_line()? {
            Some(line) if json.len() + line.text.len() >= MAX_LINE_SIZE => {
                return Err(PositionError::JsonTooLong(first_line_number));
            }
            Some(line) => {
                last_line_index = json.len();
                json.extend(["\n", line.text]);
                line_numbers.push(line.line_number);
            }
            None => is_at_end = true,
        }
    }
}
