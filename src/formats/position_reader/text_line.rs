//! One normalized line of a position, and its classification.

use itertools::Itertools;

use super::glyph::{has_variable_width, is_cell, normalize_glyphs};
use crate::engine::{BOARD_SIZE, Shape};

const ROW_LENGTH: usize = BOARD_SIZE as usize;

#[derive(Clone)]
pub(super) struct TextLine {
    pub line_number: usize,
    /// The normalized text with its indentation, and without `settings`.
    pub cells: String,
    /// The `key=value` words.
    pub settings: Vec<String>,
    /// False if an index in `cells` can differ from the column that the author saw.
    pub is_monospaced: bool,
}

impl TextLine {
    pub(super) fn new(line_number: usize, raw_text: &str) -> Self {
        let (settings, cells): (Vec<&str>, Vec<&str>) =
            raw_text.split_inclusive(char::is_whitespace).partition(|word| word.contains('='));
        Self {
            line_number,
            cells: normalize_glyphs(&cells.concat()).trim_end().into(),
            settings: settings.into_iter().map(|word| word.trim_end().into()).collect(),
            is_monospaced: !raw_text.trim_end().contains(has_variable_width),
        }
    }

    pub(super) fn count_words(&self) -> usize {
        self.cells.split_whitespace().count()
    }

    pub(super) fn count_cells(&self) -> usize {
        self.iter_word_lengths().sum()
    }

    /// Iterates over the runs of whitespace between words.
    pub(super) fn iter_gaps(&self) -> impl Iterator<Item = &str> {
        self.cells.trim_start().split(|character: char| !character.is_whitespace()).filter(|gap| !gap.is_empty())
    }

    /// Returns whether no two cells are adjacent, as in `x x/x .`.
    pub(super) fn has_only_separate_cells(&self) -> bool {
        self.iter_rows().all(|row| row.chars().count() <= 1)
    }

    /// Returns whether the line can be a row of a board that is written like `reference_row`, or without spaces,
    /// or with equal gaps between all cells.
    pub(super) fn is_board_row(&self, reference_row: &Self) -> bool {
        let is_evenly_spaced = self.count_words() == ROW_LENGTH && self.iter_gaps().all_equal();
        self.count_cells() == ROW_LENGTH
            && !self.cells.contains('/')
            && (self.count_words() == 1 || is_evenly_spaced || self.has_same_spacing(reference_row))
    }

    pub(super) fn has_same_spacing(&self, other: &Self) -> bool {
        self.iter_word_lengths().eq(other.iter_word_lengths()) && self.iter_gaps().eq(other.iter_gaps())
    }

    /// Returns whether the line, which may be incomplete, starts like a JSON or one-line position.
    pub(super) fn starts_position(&self) -> bool {
        let text = self.cells.trim_start();
        let is_board_row = |row: &str| row.chars().count() == ROW_LENGTH && row.chars().all(is_cell);
        is_json(text) || text.split_once('/').is_some_and(|(row, _)| is_board_row(row))
    }

    /// Returns whether the first word is a piece that is padded to the width, but not the height, of the board.
    pub(super) fn starts_with_padded_piece(&self) -> bool {
        let first_word = self.cells.split_whitespace().next().unwrap_or_default();
        first_word.split('/').count() < ROW_LENGTH && first_word.parse::<Shape>().is_ok()
    }

    /// Returns whether the line has only pieces or settings, and cannot be the first line of a position.
    pub(super) fn is_continuation(&self) -> bool {
        let is_piece_row =
            |row: &str| (1..=Shape::MAX_SIZE.into()).contains(&row.chars().count()) && row.chars().all(is_cell);
        let is_board_row = self.count_cells() == ROW_LENGTH && !self.cells.contains('/') && self.settings.is_empty();
        self.iter_rows().all(is_piece_row) && !is_board_row
    }

    fn iter_word_lengths(&self) -> impl Iterator<Item = usize> {
        self.cells.split_whitespace().map(|word| word.chars().count())
    }

    fn iter_rows(&self) -> impl Iterator<Item = &str> {
        self.cells.split_whitespace().flat_map(|word| word.split('/'))
    }
}

pub(super) fn is_json(trimmed_text: &str) -> bool {
    trimmed_text.starts_with(['{', '['])
}
