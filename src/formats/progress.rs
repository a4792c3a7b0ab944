//! The progress file: one JSON line for each [`ProgressRecord`], with the version of its format.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;
use serde::{Deserialize, Serialize};

use crate::progress::ProgressRecord;

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct VersionedLine<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// The content of a progress file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ParsedProgress {
    /// The records, in the order of their lines.
    pub records: Vec<ProgressRecord>,
    /// The number of lines that were skipped because they are not a record.
    pub invalid_line_count: usize,
    /// The number of lines that were skipped because they have a newer version.
    pub unsupported_line_count: usize,
}

/// Returns the bytes that append `record` to a progress file.
///
/// The line feed comes first, so that a truncated line before it cannot corrupt this one.
pub fn format_progress_entry(record: &ProgressRecord) -> String {
    let line = VersionedLine { version: FORMAT_VERSION, content: record };
    format!("\n{}", serde_json::to_string(&line).expect("a record has no map with non-string keys"))
}

/// Reads a progress file.
///
/// # Errors
/// Fails if `input` does.
pub fn read_progress(input: impl Read) -> io::Result<ParsedProgress> {
    let mut progress = ParsedProgress::default();
    for line in BufReader::new(DecodeReaderBytes::new(input)).split(b'\n') {
        let line = line?;
        let is_newer =
            || serde_json::from_slice(&line).is_ok_and(|line: VersionedLine<()>| line.version > FORMAT_VERSION);
        match serde_json::from_slice(&line) {
            Ok(VersionedLine { version: FORMAT_VERSION, content }) => progress.records.push(content),
            _ if is_newer() => progress.unsupported_line_count += 1,
            _ => progress.invalid_line_count += usize::from(!line.trim_ascii().is_empty()),
        }
    }
    Ok(progress)
}
