//! The errors of the commands that open no screen.

use std::path::PathBuf;

use blockwise::bot::BotKind;
use blockwise::engine::TRAY_SIZE;

use crate::files::FileError;

/// An invalid argument or combination of flags, which has exit status 2.
#[derive(Debug, thiserror::Error)]
pub enum UsageError {
    #[error("{0}: no such file; the built-in heuristics are room and lines")]
    UnknownHeuristic(PathBuf),
    #[error("--goal applies only to --bot master, and the bot is {0}")]
    UnusedObjective(BotKind),
    #[error("--effort applies only to --bot master, and the bot is {0}")]
    UnusedEffort(BotKind),
    #[error("--top applies only to --bot planner or master; {0} finds one plan")]
    UnusedPlanCount(BotKind),
    #[error("{flag} does not apply to --study {study}")]
    UnusedStudyFlag { flag: &'static str, study: String },
    #[error("--json conflicts with --format {0}")]
    ConflictingFormat(String),
    #[error("--resume starts from the output file, so it conflicts with --weights")]
    ConflictingWeights,
    #[error("{0} exists; give --force to replace it")]
    OutputExists(PathBuf),
    #[error("{0} exists; give --resume to continue from it, --force to replace it, or another --out")]
    CheckpointExists(PathBuf),
    #[error("{0} is an input of this command, so it cannot be the output")]
    OutputIsInput(PathBuf),
    #[error("{0} is a directory; the output must be a file")]
    OutputIsDirectory(PathBuf),
    #[error("give a position, --file F, --image F, or - for standard input")]
    MissingInput,
    #[error("- reads standard input, so it cannot be combined with other positions")]
    MixedInput,
    #[error("--image - reads an image from standard input, which is a terminal")]
    ImageFromTerminal,
    #[error("there is no position to solve")]
    NoPosition,
    #[error("{0} cannot lose under this supply, so the games need a --cap")]
    UnboundedGames(BotKind),
    #[error("bench takes at most {TRAY_SIZE} pieces per position, got {0}")]
    TooManyPieces(usize),
    #[error("the game needs a terminal; `blockwise --help` lists the commands that do not")]
    NoTerminal,
    #[error("the {0} game is the same for everyone: it takes no --seed, --rules, --supply or --position")]
    FixedSeed(&'static str),
    #[error("--stage must be a file or a number in 1..={stage_count}, got {requested:?}")]
    StageOutOfRange { requested: String, stage_count: u32 },
    #[error("{flag} does not apply to --mode {mode}")]
    UnusedModeFlag { flag: &'static str, mode: &'static str },
    #[error("{0} has no effect on a shared board")]
    UnusedOnSharedBoard(&'static str),
    #[error("a shared game has no review")]
    SharedGameReview,
    #[error("a shared game has no position lines")]
    SharedGamePosition,
    #[error("--at {requested} is past the end of the game, which has {move_count} move(s)")]
    MoveOutOfRange { requested: u32, move_count: u32 },
}

/// A write that fails after its path has been checked, which has exit status 1.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {0}")]
pub struct WriteError(pub FileError);
