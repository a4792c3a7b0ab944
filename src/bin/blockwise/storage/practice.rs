//! The practice queue: one file for each mistake that is not yet retired.

use std::fs;
use std::path::{Path, PathBuf};

use blockwise::analysis::Puzzle;
use blockwise::engine::TRAY_SIZE;
use blockwise::formats::MAX_LINE_SIZE;
use jiff::Timestamp;

use super::AppPaths;
use super::paths::{format_game_id, list_files};
use super::sync::BackgroundSync;
use crate::files::{FileError, read_bytes, replace_or_create};

/// The maximum number of puzzles that are loaded at once.
const BATCH_SIZE: usize = 20;

/// Returns distinct puzzles that satisfy `predicate`, the latest first.
pub(super) fn load_batch(paths: &AppPaths, predicate: impl Fn(&Puzzle) -> bool) -> Vec<Puzzle> {
    let mut batch = vec![];
    let files = list_files(&paths.practice_directory());
    let mut puzzles = files.iter().rev().filter_map(|path| read_puzzle(path)).filter(predicate);
    while batch.len() < BATCH_SIZE
        && let Some(puzzle) = puzzles.find(|puzzle| !batch.contains(puzzle))
    {
        batch.push(puzzle);
    }
    batch
}

/// Stores each of the `puzzles` of the game `started_at` that is not stored yet.
pub(super) fn add_puzzles(
    paths: &AppPaths,
    started_at: Timestamp,
    puzzles: &[Puzzle],
    sync: &mut BackgroundSync,
) -> Result<(), FileError> {
    let directory = paths.practice_directory();
    let files = list_files(&directory);
    for puzzle in puzzles.iter().filter(|puzzle| find_copies(&files, puzzle).next().is_none()) {
        let path = directory.join(format_game_id(started_at) + &format_suffix(puzzle));
        replace_or_create(&path, |output| Ok(serde_json::to_writer(output, puzzle)?))?;
        sync.schedule_new_file(&path);
    }
    Ok(())
}

/// Removes every copy of `puzzle`.
pub(super) fn remove_puzzle(paths: &AppPaths, puzzle: &Puzzle) -> Result<(), FileError> {
    let files = list_files(&paths.practice_directory());
    find_copies(&files, puzzle).try_for_each(|path| fs::remove_file(path).map_err(|error| FileError::new(path, error)))
}

/// Reads only the files whose name does not give another move number.
fn find_copies<'a>(files: &'a [PathBuf], puzzle: &Puzzle) -> impl Iterator<Item = &'a PathBuf> {
    files.iter().filter(move |path| {
        parse_move_number(path).is_none_or(|move_number| move_number == u64::from(puzzle.move_count) + 1)
            && read_puzzle(path).as_ref() == Some(puzzle)
    })
}

fn format_suffix(puzzle: &Puzzle) -> String {
    format!("-{}.json", u64::from(puzzle.move_count) + 1)
}

/// Parses the name `DATE-TIME-NANOSECONDS-MOVE.json`.
fn parse_move_number(path: &Path) -> Option<u64> {
    path.file_stem()?.to_str()?.splitn(4, '-').nth(3)?.parse().ok()
}

fn read_puzzle(path: &Path) -> Option<Puzzle> {
    let puzzle: Puzzle = serde_json::from_slice(&read_bytes(path, MAX_LINE_SIZE).ok()?).ok()?;
    (1..=TRAY_SIZE).contains(&puzzle.position.pieces().len()).then_some(puzzle)
}
