//! A file to which lines are only appended, so that any number of processes can add theirs.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use super::sync::BackgroundSync;
use crate::files::{FileError, find_parent_directory, read_text, write_atomically};

/// About a million lines.
pub(super) const MAX_LOG_SIZE: usize = 256 << 20;

/// Appends `entries` in one write. Creates the file and its directory.
pub(super) fn append_entries(path: &Path, entries: &str, sync: &mut BackgroundSync) -> Result<(), FileError> {
    if is_utf16(path) {
        let text = read_text(path, MAX_LOG_SIZE)?;
        write_atomically(path, |output| output.write_all(text.as_bytes()))?;
    }
    fs::create_dir_all(find_parent_directory(path))
        .and_then(|()| append_bytes(path, entries.as_bytes()))
        .map_err(|error| FileError::new(path, error))?;
    sync.schedule_new_file(path);
    Ok(())
}

/// An entry that is appended to a file in UTF-16 would be unreadable.
fn is_utf16(path: &Path) -> bool {
    let mut prefix = [0; 2];
    File::open(path).and_then(|mut file| file.read_exact(&mut prefix)).is_ok()
        && matches!(prefix, [0xff, 0xfe] | [0xfe, 0xff])
}

fn append_bytes(path: &Path, entry: &[u8]) -> io::Result<()> {
    let mut file = File::options().create(true).append(true).open(path)?;
    let initial_size = file.metadata()?.len();
    file.write_all(entry).inspect_err(|_| {
        // Removes the truncated entry, unless the file has grown enough to hold another process's entry.
        if file.metadata().is_ok_and(|metadata| metadata.len() < initial_size + entry.len() as u64) {
            file.set_len(initial_size).ok();
        }
    })
}
