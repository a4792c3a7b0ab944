//! The stored games that `review` and `replay` read.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use blockwise::game::mode::compute_daily_seed;
use blockwise::game::{Game, GameHeader, GameSummary};
use blockwise::progress::to_utc_date;
use jiff::Timestamp;

use super::printing::print_diagnostic;
use crate::storage::{AppPaths, Storage, StorageError, StorageReader, import_game};

/// Returns the history, oldest first. Prints a warning about any part that cannot be read.
fn load_history(paths: AppPaths) -> Vec<GameSummary> {
    let history = StorageReader::from(paths).load_history();
    history.warning.inspect(|warning| print_diagnostic(warning));
    history.games
}

/// Returns the game in `file`, or else the last finished game that satisfies `predicate`, with its path.
pub fn load_game(file: Option<&Path>, predicate: impl Fn(&Game) -> bool) -> Result<(Game, PathBuf)> {
    if let Some(file) = file {
        return Ok((import_game(file)?, file.into()));
    }
    let paths = AppPaths::from_environment().ok_or(StorageError::NoHomeDirectory)?;
    let summaries = load_history(paths.clone()).into_iter().rev().filter(|summary| summary.is_finished);
    let files = summaries.map(|summary| paths.game_file(summary.started_at));
    let result = files
        .map(|path| import_game(&path).map(|game| (game, path)))
        .find(|result| result.as_ref().map_or(true, |(game, _)| predicate(game)));
    Ok(result.context("no game is finished yet; play one, or name a file")??)
}

/// Records that the game of `header` has shown `tray_count` trays, if its seed is that of today's daily game.
pub fn record_daily_exposure(header: &GameHeader, tray_count: u32) {
    if header.config.seed == compute_daily_seed(to_utc_date(Timestamp::now())) {
        let storage = Storage::new(AppPaths::from_environment(), PathBuf::new());
        storage.record_exposure(header.config.seed, header.started_at, tray_count);
    }
}
