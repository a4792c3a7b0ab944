//! Converts between up to 8×8 cells and their rows joined by `/`.
//!
//! Each row is handled as one word, because these conversions take as long as a search on a crowded board otherwise.

use super::{BOARD_SIZE, Bitboard};

const ROW_COUNT: usize = BOARD_SIZE as usize;
/// Holds eight rows with their separators, rounded up to whole vectors.
const BUFFER_SIZE: usize = 80;
const VECTOR_SIZE: usize = 16;
const SEPARATOR: u8 = b'/';

/// The classes of a character other than an empty cell, which has class 0.
const FILLED_CLASS: u8 = 1;
const SEPARATOR_CLASS: u8 = 2;
const INVALID_CLASS: u8 = 4;
const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);

/// The text of each pattern of eight cells.
static ROW_TEXTS: [[u8; 8]; 256] = {
    let (mut texts, mut index) = ([[b'.'; 8]; 256], 0);
    while index < 256 * 8 {
        if (index / 8) >> (index % 8) & 1 == 1 {
            texts[index / 8][index % 8] = b'x';
        }
        index += 1;
    }
    texts
};

/// The cells that the notation of a board or of a shape has: the top left `height` × `width` ones.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub(super) cells: Bitboard,
    pub(super) height: u8,
    pub(super) width: u8,
}

impl Grid {
    /// Returns `None` unless `text` has at most eight rows that have the same number of cells, at most eight.
    pub(super) fn parse_rows(text: &str) -> Option<Self> {
        let mut classes = [SEPARATOR; BUFFER_SIZE];
        classes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        for vector in classes.as_chunks_mut::<VECTOR_SIZE>().0.iter_mut().take(text.len() / VECTOR_SIZE + 1) {
            *vector = vector.map(classify_character);
        }
        let load_word =
            |index: usize| u64::from_le_bytes(*classes[index..].first_chunk().expect("the buffer is padded"));
        let width = (load_word(0) & !LOW_BITS).trailing_zeros() as usize / 8;
        let (stride, row_mask) = (width + 1, !u64::MAX.unbounded_shl(8 * width as u32));
        let height = (text.len() + 1) / stride;
        let (mut cells, mut is_valid) = (0, height <= ROW_COUNT && height * stride == text.len() + 1);
        for row in 0..height.min(ROW_COUNT) {
            let word = load_word(row * stride) & row_mask;
            is_valid &= (word & !LOW_BITS == 0) & (classes[row * stride + width] == SEPARATOR_CLASS);
            // The product gathers the low bit of each byte in the top byte.
            cells |= word.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * row);
        }
        is_valid.then_some(Self { cells: Bitboard(cells), height: height as u8, width: width as u8 })
    }

    /// Passes the notation to `write_text`.
    pub(super) fn write_rows<R>(self, write_text: impl FnOnce(&str) -> R) -> R {
        self.write_ascii(|text| write_text(str::from_utf8(text).expect("the text is ASCII")))
    }

    /// Passes the notation to `write_bytes`. Unlike [`Display`](std::fmt::Display), this does not validate it as UTF-8.
    #[inline]
    pub fn write_ascii<R>(self, write_bytes: impl FnOnce(&[u8]) -> R) -> R {
        let stride = usize::from(self.width.min(BOARD_SIZE)) + 1;
        let mut text = [SEPARATOR; BUFFER_SIZE];
        for (row, bits) in self.cells.0.to_le_bytes().into_iter().enumerate() {
            text[row * stride..][..8].copy_from_slice(&ROW_TEXTS[usize::from(bits)]);
            text[row * stride + stride - 1] = SEPARATOR;
        }
        write_bytes(&text[..usize::from(self.height) * stride - 1])
    }
}

/// Returns whether `character` denotes a filled or an empty cell.
pub(crate) fn is_cell_character(character: u8) -> bool {
    classify_character(character) <= FILLED_CLASS
}

/// It has no branches, so that a loop over it is vectorized.
#[inline(always)]
fn classify_character(character: u8) -> u8 {
    let is_filled = (character | 0x20 == b'x') | (character == b'#') | (character == b'1');
    let is_separator = character == SEPARATOR;
    let is_invalid = !(is_filled | is_separator | (character == b'.') | (character == b'0'));
    FILLED_CLASS * u8::from(is_filled) + SEPARATOR_CLASS * u8::from(is_separator) + INVALID_CLASS * u8::from(is_invalid)
}
