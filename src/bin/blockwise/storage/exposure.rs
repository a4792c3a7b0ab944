//! How many trays of a daily seed each game has shown.
//!
//! The size of the file `exposure/SEED/ID` is the tray count. A size changes atomically and needs no free disk block.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use jiff::Timestamp;

use super::AppPaths;
use super::paths::{format_game_id, list_files};

/// The number of most recent daily seeds whose entries are retained.
const RETAINED_SEED_COUNT: usize = 7;

#[derive(Default)]
pub(super) struct ExposureLog {
    /// This process's entries, which also apply when nothing can be written.
    tray_counts: RefCell<BTreeMap<(u64, Timestamp), u32>>,
}

impl ExposureLog {
    pub fn record_exposure(&self, paths: Option<&AppPaths>, seed: u64, started_at: Timestamp, tray_count: u32) {
        let mut tray_counts = self.tray_counts.borrow_mut();
        let recorded_count = tray_counts.entry((seed, started_at)).or_default();
        if tray_count > *recorded_count {
            *recorded_count = tray_count;
            paths.and_then(|paths| write_entry(&paths.exposure_directory(), seed, started_at, tray_count).ok());
        }
    }

    pub fn is_exposed_elsewhere(
        &self,
        paths: Option<&AppPaths>,
        seed: u64,
        started_at: Timestamp,
        tray_count: u32,
    ) -> bool {
        let is_in_memory = self.tray_counts.borrow().iter().any(|(&(entry_seed, entry_id), &entry_count)| {
            entry_seed == seed && entry_id != started_at && entry_count >= tray_count
        });
        let game_id = format_game_id(started_at);
        let files = paths.map_or_default(|paths| list_files(&paths.exposure_directory().join(seed.to_string())));
        let mut other_files = files.iter().filter(|path| !path.ends_with(&game_id));
        is_in_memory || other_files.any(|path| path.metadata().is_ok_and(|file| file.len() >= tray_count.into()))
    }
}

fn write_entry(root: &Path, seed: u64, started_at: Timestamp, tray_count: u32) -> io::Result<()> {
    let directory = root.join(seed.to_string());
    if !directory.exists() {
        // A daily seed is the date as YYYYMMDD, so the names sort by date.
        for expired in list_files(root).iter().rev().skip(RETAINED_SEED_COUNT - 1) {
            fs::remove_dir_all(expired).ok();
        }
        fs::create_dir_all(&directory)?;
    }
    let path = directory.join(format_game_id(started_at));
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    file.set_len(file.metadata()?.len().max(tray_count.into()))
}
