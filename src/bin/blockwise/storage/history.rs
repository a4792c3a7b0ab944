//! The history file. Lines are only appended, so any number of processes can add theirs.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;

use blockwise::analysis::{PlayerStatistics, StatisticsBuilder};
use blockwise::formats::history::{format_history_entry, read_history, stream_history};
use blockwise::game::{CategoryKey, GameSummary};
use jiff::Timestamp;

use super::line_log::{MAX_LOG_SIZE, append_entries};
use super::sync::BackgroundSync;
use super::{AppPaths, HistoryWarning, suspended};
use crate::files::{FileError, FileErrorKind, open_for_streaming, read_bytes, write_atomically};

#[derive(Debug, Default)]
pub struct History {
    /// Oldest first.
    pub games: Vec<GameSummary>,
    pub warning: Option<HistoryWarning>,
}

pub(super) fn load_history(paths: &AppPaths) -> History {
    let (games, warning) = read_file(paths, |file, find_key| {
        read_history(file, find_key).map(|history| (history.games, history.invalid_line_count))
    });
    History { games, warning }
}

/// Computes the statistics without holding the history in memory.
pub fn load_statistics(paths: &AppPaths) -> (PlayerStatistics, Option<HistoryWarning>) {
    read_file(paths, |file, find_key| {
        let mut builder = StatisticsBuilder::default();
        let invalid_line_count = stream_history(file, find_key, |index, game| builder.insert_game(index, &game))?;
        Ok((builder.build_statistics(), invalid_line_count))
    })
}

/// `parse_file` returns its result and the number of invalid lines. The result is the default if there is no file.
fn read_file<T: Default>(
    paths: &AppPaths,
    parse_file: impl FnOnce(File, &mut dyn FnMut(Timestamp) -> Option<CategoryKey>) -> io::Result<(T, usize)>,
) -> (T, Option<HistoryWarning>) {
    let path = paths.history_file();
    let mut key_cache = None;
    let result = open_for_streaming(&path).and_then(|file| {
        let mut find_key =
            |started_at| key_cache.get_or_insert_with(|| KeyCache::load_cache(paths)).find_key(paths, started_at);
        parse_file(file, &mut find_key).map_err(|error| FileError::new(&path, error))
    });
    key_cache.inspect(|cache| cache.save_if_changed(paths));
    match result {
        Ok((value, line_count)) => {
            (value, (line_count > 0).then_some(HistoryWarning::InvalidLines { path, line_count }))
        }
        Err(FileError { kind: FileErrorKind::Io(_), .. }) if !path.exists() => (T::default(), None),
        Err(error) => (T::default(), Some(HistoryWarning::Unreadable(error))),
    }
}

pub(super) fn append_summary(
    paths: &AppPaths,
    summary: &GameSummary,
    sync: &mut BackgroundSync,
) -> Result<(), FileError> {
    append_entries(&paths.history_file(), &format_history_entry(summary), sync)
}

/// The keys that were read from game headers for history lines without one. It saves reading each header at launch.
struct KeyCache {
    keys: BTreeMap<Timestamp, CategoryKey>,
    is_changed: bool,
}

impl KeyCache {
    fn load_cache(paths: &AppPaths) -> Self {
        let content = read_bytes(&paths.key_cache_file(), MAX_LOG_SIZE).unwrap_or_default();
        Self { keys: serde_json::from_slice(&content).unwrap_or_default(), is_changed: false }
    }

    fn find_key(&mut self, paths: &AppPaths, started_at: Timestamp) -> Option<CategoryKey> {
        self.keys.get(&started_at).cloned().or_else(|| {
            let key = suspended::read_header(&paths.game_file(started_at)).ok()?.config.to_category_key();
            self.keys.insert(started_at, key.clone());
            self.is_changed = true;
            Some(key)
        })
    }

    /// A failure is ignored, because the next load reads the headers again.
    fn save_if_changed(&self, paths: &AppPaths) {
        if self.is_changed {
            write_atomically(&paths.key_cache_file(), |output| Ok(serde_json::to_writer(output, &self.keys)?)).ok();
        }
    }
}
