//! The input of `solve --image`, and the text that shows what was read.

use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use blockwise::engine::{BOARD_SIZE, Bitboard, Cell, Piece, Shape, TRAY_SIZE};
use blockwise::screenshot::{MAX_FILE_SIZE, ScreenshotReading, read_screenshot};
use itertools::Itertools;

use super::error::UsageError;
use crate::files::{FileError, FileErrorKind};
use crate::import::read_screenshot_file;

const SLOT_NAMES: [&str; TRAY_SIZE] = ["left", "middle", "right"];
const BOARD_WIDTH: usize = 25;
const PIECE_WIDTH: usize = 18;

/// Reads the screenshot at `path`, or on standard input if `path` is `-`.
pub fn load_screenshot(path: &Path) -> Result<ScreenshotReading> {
    if path != "-" {
        return Ok(read_screenshot_file(path)?);
    }
    ensure!(!io::stdin().is_terminal(), UsageError::ImageFromTerminal);
    let (name, max_size, mut bytes) = (Path::new("input"), MAX_FILE_SIZE as u64, vec![]);
    io::stdin().take(max_size + 1).read_to_end(&mut bytes).map_err(|error| FileError::new(name, error))?;
    ensure!(bytes.len() <= MAX_FILE_SIZE, FileError::new(name, FileErrorKind::TooLarge(max_size)));
    Ok(read_screenshot(&bytes).map_err(|error| FileError::from_content_error(name, error))?)
}

/// Writes the position line, a picture to compare with the phone, and the parts to check.
pub fn write_reading(reading: &ScreenshotReading, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "{}\n", reading.position)?;
    let render_piece = |(number, piece): (usize, &Piece)| {
        let slot = usize::from(piece.slot);
        let mark = if reading.uncertain_slots[slot] { "?" } else { "" };
        let mut lines = vec![format!("piece {number}{mark} ({})", SLOT_NAMES[slot])];
        lines.extend(render_shape(piece.shape));
        lines
    };
    let pieces = (1..).zip(reading.position.pieces()).map(render_piece).collect_vec();
    for (line_index, board_line) in render_board(reading).iter().enumerate() {
        let piece_lines = pieces.iter().map(|lines| lines.get(line_index).map_or("", String::as_str));
        let piece_text = piece_lines.map(|line| format!("{line:PIECE_WIDTH$}")).join("");
        writeln!(output, "{}", format!("{board_line:BOARD_WIDTH$}{piece_text}").trim_end())?;
    }
    let uncertain_parts = reading.list_uncertain_parts();
    if !uncertain_parts.is_empty() {
        writeln!(output, "\nUncertain, so compare with the screenshot: {}.", uncertain_parts.join(", "))?;
    }
    for (slot, name) in (0..).zip(SLOT_NAMES) {
        if reading.uncertain_slots[usize::from(slot)] && reading.position.find_shape(slot).is_none() {
            writeln!(output, "The {name} slot may have a piece that was not read.")?;
        }
    }
    if pieces.is_empty() {
        writeln!(output, "\nNo piece was found below the board, so there is no move to plan.")?;
    }
    Ok(())
}

/// Draws the board with a `?` after each uncertain cell.
fn render_board(reading: &ScreenshotReading) -> Vec<String> {
    let render_cell = |cell| {
        let symbol = if reading.position.board.contains(cell) { '#' } else { '.' };
        format!("{symbol}{}", if reading.uncertain_cells.contains(cell) { '?' } else { ' ' })
    };
    let render_row = |row| format!("{} {}", row + 1, Bitboard::from_row(row).iter_cells().map(render_cell).join(""));
    let heading = format!("  {}", Bitboard::from_row(0).iter_cells().map(Cell::column_letter).join(" "));
    std::iter::once(heading).chain((0..BOARD_SIZE).map(render_row)).collect()
}

fn render_shape(shape: Shape) -> impl Iterator<Item = String> {
    let select_symbol = move |cell| if shape.mask().contains(cell) { '#' } else { ' ' };
    (0..shape.height()).map(move |row| Bitboard::from_row(row).iter_cells().map(select_symbol).join(" "))
}
