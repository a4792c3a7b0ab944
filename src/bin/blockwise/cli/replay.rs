//! `blockwise replay`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use blockwise::evaluation::WeightsSource;
use blockwise::formats::journal;
use blockwise::game::{ActionLog, Game};

use super::error::UsageError;
use super::game_source::{load_game, record_daily_exposure};
use super::launcher::launch_replay;
use super::output_file::{OutputFile, OutputOptions};

#[derive(clap::Args)]
pub struct ReplayArgs {
    /// An exported game [default: your last finished game]
    file: Option<PathBuf>,
    /// Write the game to a new file, and do not show it
    #[arg(long = "export", value_name = "FILE")]
    export_file: Option<PathBuf>,
    /// Replace the file of --export if it exists
    #[arg(long = "force", requires = "export_file", conflicts_with = "move_count")]
    allows_replacement: bool,
    /// Print the position after this many moves, and do not show the game
    #[arg(long = "at", value_name = "MOVES", conflicts_with = "export_file")]
    move_count: Option<u32>,
}

impl ReplayArgs {
    pub fn opens_screen(&self) -> bool {
        self.export_file.is_none() && self.move_count.is_none()
    }
}

pub fn run_replay(
    args: &ReplayArgs,
    weights: WeightsSource,
    weights_file: Option<&Path>,
    output: &mut dyn Write,
) -> Result<()> {
    let (game, game_file) = load_game(args.file.as_deref(), |_| true)?;
    match (&args.export_file, args.move_count) {
        (Some(path), _) => {
            let input_files = &[Some(game_file.as_path()), weights_file];
            let options =
                OutputOptions { allows_replacement: args.allows_replacement, creates_directory: true, input_files };
            export_game(&game, OutputFile::open(path, &options)?)
        }
        (None, Some(move_count)) => print_position(&game, move_count, output),
        (None, None) => launch_replay(game, weights, output),
    }
}

fn export_game(game: &Game, mut file: OutputFile) -> Result<()> {
    // A shared board deals other trays than a daily game with the same seed.
    if let Game::Solo(game) = game {
        let count_trays = |log: &ActionLog| log.state().tray_count;
        let tray_count = count_trays(game.player_log()).max(game.opponent_log().map_or(0, count_trays));
        record_daily_exposure(game.header(), tray_count);
    }
    let mut text = vec![];
    journal::write_game(game, &mut text)?;
    file.append_bytes(&text)?;
    file.commit_content()
}

fn print_position(game: &Game, move_count: u32, output: &mut dyn Write) -> Result<()> {
    let Game::Solo(game) = game else { bail!(UsageError::SharedGamePosition) };
    let log = game.player_log();
    let state = log.iter_states_from(move_count as usize).find(|state| state.move_count == move_count);
    let state =
        state.ok_or(UsageError::MoveOutOfRange { requested: move_count, move_count: log.state().move_count })?;
    record_daily_exposure(game.header(), state.tray_count);
    Ok(writeln!(output, "{}", state.to_position())?)
}
