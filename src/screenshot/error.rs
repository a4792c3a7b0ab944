//! The causes for which an image is refused.

use super::{MAX_FILE_SIZE, MAX_PIXEL_COUNT};

/// The cause for which an image yields no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScreenshotError {
    /// The file has this many bytes, which exceeds [`MAX_FILE_SIZE`].
    #[error("the file has {0} bytes, above the limit of {limit} MiB", limit = MAX_FILE_SIZE >> 20)]
    FileTooLarge(usize),
    /// The image exceeds [`MAX_PIXEL_COUNT`].
    #[error("the image has {width}×{height} pixels, above the limit of {} million", MAX_PIXEL_COUNT / 1_000_000)]
    TooManyPixels {
        /// The width in pixels.
        width: u32,
        /// The height in pixels.
        height: u32,
    },
    /// The file has no PNG, JPEG or WebP signature.
    #[error("the file is not a PNG, JPEG or WebP image")]
    UnsupportedFormat,
    /// The file ends before the end marker of its format.
    #[error("the image file is empty or truncated")]
    TruncatedFile,
    /// The decoder failed with this message.
    #[error("the image file is corrupt: {0}")]
    CorruptFile(String),
    /// The length of an RGBA buffer is not four times its width times its height.
    #[error("the pixel buffer has {length} bytes, which does not match {width}×{height} RGBA pixels")]
    BufferSizeMismatch {
        /// The width in pixels.
        width: u32,
        /// The height in pixels.
        height: u32,
        /// The length of the buffer in bytes.
        length: usize,
    },
    /// The image shows no grid of cells, as on a menu.
    #[error("no 8×8 board was found; the image may show a menu or a dialog")]
    NoBoard,
    /// The image shows a grid of another size, or a cropped board.
    #[error("the visible board has {row_count} rows and {column_count} columns; a whole 8×8 board is required")]
    UnsupportedBoardSize {
        /// The number of rows.
        row_count: usize,
        /// The number of columns.
        column_count: usize,
    },
    /// The top or the bottom of the board is outside the image.
    #[error("the image shows only part of the board")]
    BoardCropped,
    /// A dialog or a banner hides part of the board.
    #[error("a dialog or a banner covers the board; take the screenshot again without it")]
    BoardCovered,
    /// A piece is between the tray and its cells.
    #[error("a piece is being dragged; take the screenshot again after it is placed")]
    DragInProgress,
    /// A line is full, or its clear is being animated.
    #[error("a line is being cleared; take the screenshot again after the animation")]
    ClearInProgress,
}

impl ScreenshotError {
    /// Returns whether the file is truncated, so that a later read may succeed if it is still being written.
    pub fn is_incomplete_file(&self) -> bool {
        *self == Self::TruncatedFile
    }
}
