//! Waits for the newest screenshot in a directory.

use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::channel;
use std::time::{Duration, SystemTime};

use blockwise::screenshot::{MAX_FILE_SIZE, ScreenshotReading, read_screenshot};
use notify::{Event, RecursiveMode, Watcher};

use super::{ImportError, has_image_extension};
use crate::files::{FileError, FileErrorKind, read_bytes};

/// The interval at which the directory is listed without a notification. Network and phone mounts send none.
const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// The Windows error for a file that its writer has opened exclusively.
const ERROR_SHARING_VIOLATION: i32 = 32;

/// One version of a file. The order is by modification time.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct FileVersion {
    modified_at: SystemTime,
    path: PathBuf,
    size: u64,
}

#[derive(Clone, Debug)]
pub struct DirectoryWatch {
    pub directory: PathBuf,
    last_read_version: Option<FileVersion>,
}

impl DirectoryWatch {
    /// Fails unless `directory` can be listed.
    pub fn new(directory: PathBuf) -> Result<Self, FileError> {
        fs::read_dir(&directory).map_err(|error| FileError::new(&directory, error))?;
        Ok(Self { directory, last_read_version: None })
    }

    pub fn skip_existing_files(&mut self) {
        self.last_read_version = self.find_newest_image();
    }

    /// Blocks until the newest image is complete and not the one that was read last. Returns `None` if canceled.
    pub fn wait_for_screenshot(
        &mut self,
        is_canceled: impl Fn() -> bool,
    ) -> Result<Option<ScreenshotReading>, ImportError> {
        let (sender, receiver) = channel();
        // Reading the directory or a file is itself an access event.
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                sender.send(()).ok();
            }
        })?;
        watcher.watch(&self.directory, RecursiveMode::NonRecursive)?;
        while !is_canceled() {
            if let Some(reading) = self.read_newest_image()? {
                return Ok(Some(reading));
            }
            receiver.recv_timeout(POLL_INTERVAL).ok();
            receiver.try_iter().for_each(drop);
        }
        Ok(None)
    }

    /// Returns `None` if there is no new image, or if it is still being written.
    fn read_newest_image(&mut self) -> Result<Option<ScreenshotReading>, FileError> {
        // A copy tool can set the time of a file back after writing it. Deleting a file must not load an older one.
        let is_new = |newest: &FileVersion| {
            self.last_read_version
                .as_ref()
                .is_none_or(|last| newest > last || newest.path == last.path && newest != last)
        };
        let Some(newest) = self.find_newest_image().filter(is_new) else { return Ok(None) };
        let content = read_bytes(&newest.path, MAX_FILE_SIZE);
        if content.as_ref().is_err_and(is_locked_by_writer) {
            return Ok(None);
        }
        let path = &self.last_read_version.insert(newest).path;
        match read_screenshot(&content?) {
            Err(error) if error.is_incomplete_file() => Ok(None),
            result => result.map(Some).map_err(|error| FileError::from_content_error(path, error)),
        }
    }

    /// Ignores hidden files, under which sync tools and macOS write a file before they rename it.
    fn find_newest_image(&self) -> Option<FileVersion> {
        let entries = fs::read_dir(&self.directory).ok()?.flatten();
        let images = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let versions = images.map(|entry| entry.path()).filter(|path| has_image_extension(path)).filter_map(|path| {
            let metadata = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
            Some(FileVersion { modified_at: metadata.modified().ok()?, path, size: metadata.len() })
        });
        versions.max()
    }
}

fn is_locked_by_writer(error: &FileError) -> bool {
    cfg!(windows)
        && matches!(&error.kind, FileErrorKind::Io(cause) if cause.raw_os_error() == Some(ERROR_SHARING_VIOLATION))
}
