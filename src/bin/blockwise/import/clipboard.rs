//! The system clipboard.

use std::sync::Mutex;
use std::thread;

use arboard::{Clipboard, ImageData};
use blockwise::screenshot::read_screenshot_rgba;

use super::{ImportError, ImportedContent, read_screenshot_file};

/// Prefers a copied file to an image, because a file manager can also offer the file's icon as an image.
pub fn read_clipboard() -> Result<ImportedContent, ImportError> {
    let mut clipboard = Clipboard::new().map_err(|_| ImportError::NoClipboard)?;
    if let Some(path) = clipboard.get().file_list().unwrap_or_default().first() {
        return Ok(ImportedContent::Screenshot(read_screenshot_file(path)?.into()));
    }
    match clipboard.get_image() {
        Ok(ImageData { width, height, bytes }) => {
            Ok(ImportedContent::Screenshot(read_screenshot_rgba(width as u32, height as u32, &bytes)?.into()))
        }
        Err(_) => clipboard.get_text().map(ImportedContent::Text).map_err(|_| ImportError::EmptyClipboard),
    }
}

/// Puts `text` on the clipboard from another thread. A failure is ignored, since the terminal is asked to do it too.
pub fn write_clipboard(text: String) {
    // On X11 the content lasts only as long as its owner.
    static OWNER: Mutex<Option<Clipboard>> = Mutex::new(None);
    thread::spawn(move || {
        let mut owner = OWNER.lock().ok()?;
        *owner = owner.take().or_else(|| Clipboard::new().ok());
        owner.as_mut()?.set_text(text).ok()
    });
}
