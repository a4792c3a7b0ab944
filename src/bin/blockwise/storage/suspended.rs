//! Finds and opens the saved games that no process is playing.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use blockwise::formats::LineError;
use blockwise::formats::journal::{self, JournalError};
use blockwise::game::{Game, GameHeader};
use itertools::Itertools;

use super::journal_file::{FileVersion, JournalFile};
use super::marker::Marker;
use super::paths::{find_quarantine_path, list_files};
use super::{AppPaths, ResumeWarning};
use crate::files::FileError;

/// Returns the marker files whose game file exists, the most recently played first.
pub(super) fn list_marker_files(paths: &AppPaths) -> Vec<PathBuf> {
    let markers = list_files(&paths.marker_directory()).into_iter().rev().filter_map(|marker_file| {
        match paths.game_file_for_marker(&marker_file).metadata() {
            // A marker is created before its game file.
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            metadata => Some((metadata.and_then(|metadata| metadata.modified()).ok(), marker_file)),
        }
    });
    markers.sorted_by_key(|&(modified_at, _)| Reverse(modified_at)).map(|(_, marker_file)| marker_file).collect()
}

pub(super) fn read_header(game_file: &Path) -> Result<GameHeader, JournalError> {
    journal::read_header(File::open(game_file).map_err(LineError::Io)?)
}

/// Returns `None` if the header does not satisfy `predicate`. Quarantines a corrupt file.
pub(super) fn open_save(
    paths: &AppPaths,
    marker: &Marker,
    predicate: impl Fn(&GameHeader) -> bool,
) -> Result<Option<(Game, JournalFile)>, ResumeWarning> {
    let path = paths.game_file_for_marker(marker.path());
    let read_save = || {
        let version = path.metadata().ok().map(FileVersion::from);
        let content = fs::read(&path).map_err(LineError::Io)?;
        let game = journal::recover_game(&content[..])?;
        let journal = JournalFile::from_saved_content(&game, content, version);
        Ok((game, journal))
    };
    let result = read_header(&path).and_then(|header| predicate(&header).then(read_save).transpose());
    result.map_err(|cause| match cause {
        JournalError::Line(LineError::Io(error)) => ResumeWarning::Unreadable(FileError::new(&path, error)),
        JournalError::UnsupportedVersion(_) => ResumeWarning::UnsupportedVersion { path, cause },
        _ => ResumeWarning::Corrupt { path: quarantine_save(path, marker), cause },
    })
}

/// Renames a corrupt game file without replacing another. Returns its path afterwards.
fn quarantine_save(path: PathBuf, marker: &Marker) -> PathBuf {
    let target = find_quarantine_path(&path);
    if fs::rename(&path, &target).is_err() {
        return path;
    }
    marker.remove_file().ok();
    target
}
