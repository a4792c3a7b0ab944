//! A game file with its complete text in memory, so that any failed write or external change can be repaired.

use std::fs::{File, Metadata};
use std::io::{self, Write};
use std::path::Path;
use std::time::SystemTime;

use blockwise::formats::journal;
use blockwise::game::{Game, GameEvent};

use super::sync::BackgroundSync;
use crate::files::{FileError, replace_or_create};

/// The metadata that reveals a change by another program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct FileVersion {
    size: u64,
    modified_at: Option<SystemTime>,
}

impl From<Metadata> for FileVersion {
    fn from(metadata: Metadata) -> Self {
        Self { size: metadata.len(), modified_at: metadata.modified().ok() }
    }
}

pub(super) struct JournalFile {
    text: Vec<u8>,
    /// The version of the file that is known to be a prefix of `text`.
    written_version: Option<FileVersion>,
    is_dirty: bool,
}

impl JournalFile {
    pub fn from_game(game: &Game) -> Self {
        let mut text = vec![];
        journal::write_game(game, &mut text).expect("writing to a vector cannot fail");
        Self { text, written_version: None, is_dirty: true }
    }

    /// `game` was recovered from `content`, the bytes of the file at `version`.
    pub fn from_saved_content(game: &Game, content: Vec<u8>, version: Option<FileVersion>) -> Self {
        let is_appendable = str::from_utf8(&content).is_ok_and(|text| text.ends_with('\n'));
        if is_appendable {
            let written_version = version.filter(|version| version.size == content.len() as u64);
            Self { text: content, written_version, is_dirty: false }
        } else {
            Self { is_dirty: false, ..Self::from_game(game) }
        }
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// Returns whether the file may lack a part of the game.
    pub fn is_dirty(&self) -> bool {
        self.is_dirty
    }

    /// Even with no `events`, the next write compares the file with the text.
    pub fn append_events(&mut self, events: &[GameEvent]) {
        journal::write_events(events.iter().copied(), &mut self.text).expect("writing to a vector cannot fail");
        self.is_dirty = true;
    }

    /// Makes the next write replace the whole file.
    pub fn invalidate_file(&mut self) {
        (self.written_version, self.is_dirty) = (None, true);
    }

    /// Makes the file at `path` equal to the text.
    pub fn write_to_path(&mut self, path: &Path, sync: &mut BackgroundSync) -> Result<(), FileError> {
        self.written_version = self.written_version.and_then(|version| self.append_to_file(path, version).ok()?);
        if self.written_version.is_some() {
            sync.schedule_file(path);
        } else {
            replace_or_create(path, |output| output.write_all(&self.text))?;
            self.written_version = path.metadata().ok().map(FileVersion::from);
            sync.schedule_new_file(path);
        }
        self.is_dirty = false;
        Ok(())
    }

    /// Returns the new version, or `None` if the file is not at `expected_version`.
    fn append_to_file(&self, path: &Path, expected_version: FileVersion) -> io::Result<Option<FileVersion>> {
        // The file is opened each time, because an editor replaces it by a rename.
        let mut file = File::options().append(true).open(path)?;
        let is_unchanged = FileVersion::from(file.metadata()?) == expected_version;
        let Some(suffix) = self.text.get(expected_version.size as usize..).filter(|_| is_unchanged) else {
            return Ok(None);
        };
        // One write, so that a kill cannot separate a move from its line feed.
        file.write_all(suffix)?;
        Ok(Some(FileVersion::from(file.metadata()?)).filter(|version| version.size == self.text.len() as u64))
    }
}
