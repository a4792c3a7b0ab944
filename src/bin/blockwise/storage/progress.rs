//! The progress file and its mirror. Each record is appended to both, so that either can restore the other.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use blockwise::formats::progress::{ParsedProgress, format_progress_entry, read_progress};
use blockwise::progress::ProgressRecord;

use super::error::ProgressWarning;
use super::line_log::{MAX_LOG_SIZE, append_entries};
use super::paths::find_quarantine_path;
use super::sync::BackgroundSync;
use super::{AppPaths, StorageError};
use crate::files::{FileError, read_bytes, write_atomically};

/// The number of files that hold each record.
pub(super) const COPY_COUNT: usize = 2;

#[derive(Debug, Default)]
pub struct LoadedProgress {
    pub records: BTreeSet<ProgressRecord>,
    pub warning: Option<ProgressWarning>,
}

#[derive(Default)]
pub(super) struct ProgressWriter {
    /// For each copy: the records that are not yet appended to it.
    pending_records: [Vec<ProgressRecord>; COPY_COUNT],
}

impl ProgressWriter {
    pub fn queue_record(&mut self, record: &ProgressRecord) {
        self.pending_records.iter_mut().for_each(|records| records.push(record.clone()));
    }

    /// Returns whether a record is in neither file.
    pub fn has_unsaved_records(&self) -> bool {
        self.pending_records.iter().all(|records| !records.is_empty())
    }

    /// Writes to every copy that can be written, and returns the first failure.
    pub fn flush_writes(&mut self, paths: Option<&AppPaths>, sync: &mut BackgroundSync) -> Result<(), StorageError> {
        let results = std::array::from_fn::<_, COPY_COUNT, _>(|index| {
            let records = &mut self.pending_records[index];
            if !records.is_empty() {
                let path = &paths.ok_or(StorageError::NoHomeDirectory)?.progress_files()[index];
                append_entries(path, &format_entries(&*records), sync)?;
                records.clear();
            }
            Ok(())
        });
        results.into_iter().collect()
    }
}

/// Returns the records of both files, and repairs a file that is corrupt or lacks some.
pub(super) fn load_progress(paths: &AppPaths, sync: &mut BackgroundSync) -> LoadedProgress {
    let files = paths.progress_files();
    let [content, mirror_content] = files.each_ref().map(|path| read_content(path));
    let is_mirror_equal = matches!((&content, &mirror_content), (Ok(first), Ok(second)) if first == second);
    let copy = parse_copy(&files[0], content);
    let copies = match copy {
        // Equal and valid files need no repair, and the mirror need not be parsed.
        Ok(ParsedProgress { records, invalid_line_count: 0, unsupported_line_count: 0 }) if is_mirror_equal => {
            return LoadedProgress { records: records.into_iter().collect(), warning: None };
        }
        copy => [copy, parse_copy(&files[1], mirror_content)],
    };
    let records = copies.iter().flatten().flat_map(|copy| copy.records.clone()).collect();
    let mut warning = None;
    for (copy, path) in copies.into_iter().zip(&files) {
        let result = copy.and_then(|copy| repair_copy(path, &copy, &records, sync));
        warning = warning.or(result.unwrap_or_else(|error| Some(ProgressWarning::Inaccessible(error))));
    }
    LoadedProgress { records, warning }
}

/// A missing file is empty.
fn read_content(path: &Path) -> Result<Vec<u8>, FileError> {
    if path.exists() { read_bytes(path, MAX_LOG_SIZE) } else { Ok(vec![]) }
}

fn parse_copy(path: &Path, content: Result<Vec<u8>, FileError>) -> Result<ParsedProgress, FileError> {
    read_progress(&content?[..]).map_err(|error| FileError::new(path, error))
}

/// Makes the file at `path`, whose content is `copy`, hold all of `records`.
fn repair_copy(
    path: &Path,
    copy: &ParsedProgress,
    records: &BTreeSet<ProgressRecord>,
    sync: &mut BackgroundSync,
) -> Result<Option<ProgressWarning>, FileError> {
    if copy.unsupported_line_count > 0 {
        return Ok(Some(ProgressWarning::UnsupportedVersion(path.into())));
    }
    if copy.invalid_line_count > 0 {
        let quarantine_path = find_quarantine_path(path);
        fs::copy(path, &quarantine_path).map_err(|error| FileError::new(&quarantine_path, error))?;
        sync.schedule_new_file(&quarantine_path);
        write_atomically(path, |output| output.write_all(format_entries(records).as_bytes()))?;
        return Ok(Some(ProgressWarning::Repaired(quarantine_path)));
    }
    let present_records = BTreeSet::from_iter(&copy.records);
    let missing_entries = format_entries(records.iter().filter(|record| !present_records.contains(record)));
    if !missing_entries.is_empty() {
        append_entries(path, &missing_entries, sync)?;
    }
    Ok(None)
}

fn format_entries<'a>(records: impl IntoIterator<Item = &'a ProgressRecord>) -> String {
    records.into_iter().map(format_progress_entry).collect()
}
