//! Reads a position from outside the app: a screenshot file, the clipboard or a watched directory.

mod clipboard;
mod dropped_path;
mod watcher;

use std::path::Path;

use blockwise::screenshot::{MAX_FILE_SIZE, ScreenshotReading, read_screenshot};
pub use clipboard::{read_clipboard, write_clipboard};
pub use dropped_path::parse_dropped_path;
pub use watcher::DirectoryWatch;

use crate::files::{FileError, read_bytes};

pub enum ImportedContent {
    Screenshot(Box<ScreenshotReading>),
    /// A position or a path, which is not parsed yet.
    Text(String),
}

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the image on the clipboard: {0}")]
    ClipboardImage(#[from] blockwise::screenshot::ScreenshotError),
    #[error("the clipboard holds no image and no text")]
    EmptyClipboard,
    #[error("no clipboard is available, as over ssh; paste or drop into the terminal instead")]
    NoClipboard,
    #[error("cannot watch the directory: {0}")]
    Watch(#[from] notify::Error),
}

pub fn read_screenshot_file(path: &Path) -> Result<ScreenshotReading, FileError> {
    read_screenshot(&read_bytes(path, MAX_FILE_SIZE)?).map_err(|error| FileError::from_content_error(path, error))
}

fn has_image_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["png", "jpg", "jpeg", "webp"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}
