//! Runs the binary in a temporary directory, and builds its input files.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use blockwise::bot::{Bot, BotKind};
use blockwise::formats::journal;
use blockwise::game::{Game, GameConfig, GameHeader, Mode, PlayerKind, SoloGame};
use blockwise::{Rules, Simulator};
use jiff::Timestamp;
use serde_json::Value;
use tempfile::TempDir;

pub const EMPTY_BOARD: &str = "......../......../......../......../......../......../......../........";

/// A directory that is both the working directory and `BLOCKWISE_HOME`.
pub struct CliFixture(TempDir);

impl CliFixture {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn resolve_path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write_file(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.resolve_path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read_file(&self, name: &str) -> String {
        fs::read_to_string(self.resolve_path(name)).unwrap()
    }

    pub fn count_files(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    pub fn build_command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_blockwise"));
        command.args(args.split_whitespace()).current_dir(self.0.path()).env("BLOCKWISE_HOME", self.0.path());
        command
    }

    /// Returns the standard output and the standard error of a command that must succeed.
    #[track_caller]
    pub fn run_capturing(&self, args: &str) -> (String, String) {
        let output = self.build_command(args).output().unwrap();
        let diagnostics = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{args}: {diagnostics}");
        (String::from_utf8(output.stdout).unwrap(), diagnostics)
    }

    #[track_caller]
    pub fn run_text(&self, args: &str) -> String {
        self.run_capturing(args).0
    }

    #[track_caller]
    pub fn run_json(&self, args: &str) -> Value {
        serde_json::from_str(&self.run_text(&format!("{args} --json"))).unwrap()
    }

    #[track_caller]
    pub fn assert_usage_error(&self, args: &str, expected_message: &str) {
        let output = self.build_command(args).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &b""[..]), "{args}: {error}");
        assert!(error.contains(expected_message) && !error.contains('\x1b'), "{args}: {error}");
    }
}

/// Returns a classic game that `bot` plays with both revives.
pub fn simulate_game(bot: BotKind, seed: u64, move_limit: u32) -> SoloGame {
    let started_at = Timestamp::from_second(1_800_000_000).unwrap();
    let header = GameHeader::new(GameConfig::new(Mode::default(), seed), PlayerKind::Unassisted, started_at);
    let Ok(Game::Solo(mut game)) = Game::new(header) else { panic!("a classic game is a solo game") };
    let simulator = Simulator { move_limit, revive_count: 2, ..Simulator::new(Rules::classic()) };
    simulator.trace_game(&Bot::from(bot), seed, |step| _ = game.apply_event(step.event).unwrap()).unwrap();
    *game
}

pub fn serialize_game(game: &SoloGame) -> String {
    let mut bytes = vec![];
    journal::write_game(&game.clone().into(), &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}
