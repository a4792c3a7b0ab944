//! Tests of the storage on a temporary directory, and their fixtures.

mod exposure;
mod history;
mod practice;
mod progress;
mod recovery;
mod saves;

use std::fs;
use std::path::PathBuf;

use blockwise::bot::{Bot, BotKind};
use blockwise::formats::journal;
use blockwise::game::{Game, GameConfig, GameHeader, Mode, PlayerKind};
use blockwise::{Rules, Simulator};
use jiff::Timestamp;
use tempfile::TempDir;

use super::{AppPaths, Storage};

struct StorageFixture {
    root: TempDir,
    paths: AppPaths,
}

impl StorageFixture {
    fn new() -> Self {
        let root = TempDir::new().unwrap();
        Self { paths: AppPaths::from_root(&root.path().join("data")), root }
    }

    /// Returns a fixture with the suspended game `make_game(1)`, and that game's file.
    fn with_saved_game() -> (Self, PathBuf) {
        let fixture = Self::new();
        fixture.open_with_game(&make_game(1));
        let game_file = fixture.paths.game_file(make_id(1));
        (fixture, game_file)
    }

    fn open_storage(&self) -> Storage {
        Storage::new(Some(self.paths.clone()), self.root.path().join("exports"))
    }

    fn open_with_game(&self, game: &Game) -> Storage {
        let mut storage = self.open_storage();
        storage.create_save(game, None);
        storage.flush_writes().unwrap();
        storage
    }

    fn write_file(&self, relative_path: &str, content: impl AsRef<[u8]>) {
        let path = self.paths.data_directory.join(relative_path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
}

fn make_id(second: i64) -> Timestamp {
    Timestamp::from_second(second).unwrap()
}

fn make_empty_game(config: GameConfig, second: i64) -> Game {
    Game::new(GameHeader::new(config, PlayerKind::Unassisted, make_id(second))).unwrap()
}

/// Returns an unfinished classic game of ten moves.
fn make_game(second: i64) -> Game {
    let mut game = make_empty_game(GameConfig::new(Mode::default(), 1), second);
    let simulator = Simulator { move_limit: 10, ..Simulator::new(Rules::classic()) };
    simulator.trace_game(&Bot::from(BotKind::Planner), 1, |step| game.apply_event(step.event).unwrap()).unwrap();
    game
}

fn serialize_game(game: &Game) -> String {
    let mut bytes = vec![];
    journal::write_game(game, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn encode_utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

fn resume_any_game(storage: &mut Storage) -> Game {
    storage.resume_game(|_| true).resumed.unwrap().game
}
