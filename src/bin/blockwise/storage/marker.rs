//! The marker file of a game in progress. The process that plays the game keeps it locked.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use crate::files::{FileError, find_parent_directory};

/// Another process locks each marker briefly while it lists the suspended games.
const LOCK_ATTEMPT_COUNT: u32 = 20;
const LOCK_RETRY_INTERVAL: Duration = Duration::from_millis(5);

/// A marker that no other process holds. It is empty, or contains the game's fork move count in decimal.
pub(super) struct Marker {
    path: PathBuf,
    file: File,
}

impl Marker {
    pub fn create(path: &Path, fork_move_count: Option<u32>) -> Result<Self, FileError> {
        let create_marker = || {
            fs::create_dir_all(find_parent_directory(path))?;
            let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
            for _ in 0..LOCK_ATTEMPT_COUNT {
                if !is_held_elsewhere(&file.try_lock()) {
                    file.write_all(fork_move_count.map_or_default(|count| format!("{count}\n")).as_bytes())?;
                    return Ok(Self { path: path.into(), file });
                }
                thread::sleep(LOCK_RETRY_INTERVAL);
            }
            Err(io::Error::new(io::ErrorKind::WouldBlock, "another process has locked the file"))
        };
        create_marker().map_err(|error| FileError::new(path, error))
    }

    /// Returns `None` if another process holds the marker or has removed it.
    pub fn try_lock(path: &Path) -> Option<Self> {
        // NFS locks only a file that is open for writing. A read-only directory must still resume.
        let file = File::options().read(true).write(true).open(path).or_else(|_| File::open(path)).ok()?;
        (!is_held_elsewhere(&file.try_lock()) && path.exists()).then(|| Self { path: path.into(), file })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn read_fork_move_count(&self) -> Option<u32> {
        io::read_to_string(&self.file).ok()?.trim().parse().ok()
    }

    pub fn remove_file(&self) -> Result<(), FileError> {
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(FileError::new(&self.path, error)),
            _ => Ok(()),
        }
    }
}

impl Drop for Marker {
    /// Closing the file does not unlock it while a child process has a copy of the descriptor.
    fn drop(&mut self) {
        self.file.unlock().ok();
    }
}

/// Any other error means that the file system has no locks, and then play continues without one.
pub(super) fn is_held_elsewhere(lock_result: &Result<(), TryLockError>) -> bool {
    matches!(lock_result, Err(TryLockError::WouldBlock))
}
