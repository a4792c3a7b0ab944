//! `blockwise lab`.

mod adventure;
mod effort;
mod grades;
mod puzzles;
mod supply;
mod tournament;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use blockwise::adventure::StageBot;
use blockwise::bot::{Bot, BotKind, Effort};
use blockwise::engine::Supply;
use blockwise::evaluation::WeightsSource;
use clap::value_parser;
use itertools::{Itertools, chain};
use strum::VariantArray;

use self::adventure::{calibrate_files, report_stages};
use self::effort::report_efforts;
use self::grades::report_grades;
use self::puzzles::report_puzzles;
use self::supply::report_supplies;
use self::tournament::{report_difficulties, report_shared_board};
use crate::cli::error::UsageError;
use crate::cli::options::{list_seeds, make_bot_parser, make_effort_parser};
use crate::cli::stage_source::StageSource;
use crate::cli::table::Format;

const EFFORT_RUN_COUNT: u32 = 20;
const GRADED_GAME_COUNT: u32 = 20;
const STAGE_GAME_COUNT: u32 = 200;
const MASTER_STAGE_GAME_COUNT: u32 = 20;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum ExperimentKind {
    /// Whether supply rules make a good game
    Supply,
    /// How often each level of versus beats the one below
    Ladder,
    /// The bots of the shared board
    Shared,
    /// The accuracy that the review gives each bot, and its stated losses beside play-outs
    Grades,
    /// How long master survives under blind at each effort
    Effort,
    /// Each bot's win rate in each stage
    Adventure,
    /// The rated puzzles, each with a solution
    Puzzles,
}

#[derive(clap::Args)]
pub struct LabArgs {
    /// Rule files to judge, or stage files for --study adventure
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Further rule sets to judge: classic, blind, phone, or a rule file
    #[arg(long, value_name = "R", num_args = 1..)]
    rules: Vec<PathBuf>,
    /// Supplies to try [default: each rule file's own, or else v1 to v7]
    #[arg(long = "supply", alias = "supplies", value_name = "S,…", value_delimiter = ',')]
    supplies: Vec<Supply>,
    /// The bots that play [default: greedy,planner; also master for adventure; all four for grades]
    #[arg(long, alias = "bot", value_name = "B,…", value_delimiter = ',', value_parser = make_bot_parser())]
    bots: Vec<BotKind>,
    /// The efforts that --study effort measures [default: all]
    #[arg(long = "effort", value_name = "E,…", value_delimiter = ',', value_parser = make_effort_parser())]
    efforts: Vec<Effort>,
    /// Games for each bot [default: 160 for random and greedy, 80 for the others; 400 matches; in a stage 200, or
    /// 20 for master; 20 for grades and effort]
    #[arg(long = "games", value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    game_count: Option<u32>,
    /// The most moves in a game [default: 3000]
    #[arg(long = "cap", value_name = "MOVES", value_parser = value_parser!(u32).range(1..))]
    move_limit: Option<u32>,
    /// The first game's seed; the others count up from it
    #[arg(long = "seed", value_name = "N", default_value = "1")]
    first_seed: u64,
    /// The stages that --study adventure measures, by number [default: all]
    #[arg(long = "stage", value_name = "N,…", value_delimiter = ',')]
    stages: Vec<StageSource>,
    /// Write a seed on which master wins, and its par, into each stage file
    #[arg(long = "calibrate", requires = "files", conflicts_with_all = ["stages", "bots", "game_count", "first_seed"])]
    calibrates_files: bool,
    /// Mine this many new puzzles for --study puzzles, instead of listing the built-in ones
    #[arg(long = "mine", value_name = "N", value_parser = value_parser!(u16).range(1..=10_000))]
    mined_count: Option<u16>,
    /// Revives in each game [default: 0]
    #[arg(long = "revives", value_name = "N")]
    revive_count: Option<u8>,
    /// The experiment to run
    #[arg(long = "study", value_name = "STUDY", default_value = "supply")]
    experiment: ExperimentKind,
    /// The format of the report
    #[arg(long, default_value = "text", default_value_if("json", "true", "json"))]
    format: Format,
    /// The same as --format json
    #[arg(long)]
    json: bool,
}

impl LabArgs {
    pub fn uses_weights(&self) -> bool {
        match self.experiment {
            ExperimentKind::Supply => self.bots.contains(&BotKind::Master),
            ExperimentKind::Ladder | ExperimentKind::Grades | ExperimentKind::Effort => true,
            ExperimentKind::Adventure => self.bots.is_empty() || self.bots.contains(&BotKind::Master),
            ExperimentKind::Shared | ExperimentKind::Puzzles => false,
        }
    }

    fn validate_flags(&self) -> Result<(), UsageError> {
        use ExperimentKind::{Adventure, Effort, Grades, Ladder, Puzzles, Shared, Supply};
        let flags: [(_, _, &[_]); _] = [
            ("a file", !self.files.is_empty(), &[Supply, Adventure]),
            ("--rules", !self.rules.is_empty(), &[Supply]),
            ("--supply", !self.supplies.is_empty(), &[Supply]),
            ("--bots", !self.bots.is_empty(), &[Supply, Grades, Adventure]),
            ("--games", self.game_count.is_some(), &[Supply, Ladder, Shared, Grades, Effort, Adventure]),
            ("--effort", !self.efforts.is_empty(), &[Effort]),
            ("--cap", self.move_limit.is_some(), &[Supply]),
            ("--revives", self.revive_count.is_some(), &[Supply]),
            ("--stage", !self.stages.is_empty(), &[Adventure]),
            ("--calibrate", self.calibrates_files, &[Adventure]),
            ("--mine", self.mined_count.is_some(), &[Puzzles]),
        ];
        match flags.into_iter().find(|&(_, is_given, studies)| is_given && !studies.contains(&self.experiment)) {
            Some((flag, ..)) => Err(UsageError::UnusedStudyFlag { flag, study: self.experiment.to_string() }),
            _ if self.json && self.format != Format::Json => {
                Err(UsageError::ConflictingFormat(self.format.to_string()))
            }
            _ => Ok(()),
        }
    }

    fn list_seeds(&self, default_game_count: u32) -> Vec<u64> {
        list_seeds(self.first_seed, self.game_count.unwrap_or(default_game_count))
    }

    fn list_bots(&self, default_kinds: &[BotKind], weights: &WeightsSource) -> Vec<Bot> {
        let kinds = if self.bots.is_empty() { default_kinds } else { &self.bots };
        kinds.iter().map(|&kind| Bot { weights: weights.clone(), ..kind.into() }).collect()
    }
}

pub fn run_lab(args: &LabArgs, weights: &WeightsSource, output: &mut dyn Write) -> Result<()> {
    args.validate_flags()?;
    match args.experiment {
        ExperimentKind::Supply => report_supplies(args, weights, output),
        ExperimentKind::Ladder => report_difficulties(args, weights, output),
        ExperimentKind::Shared => report_shared_board(args, output),
        ExperimentKind::Grades => report_grades(
            &args.list_bots(BotKind::VARIANTS, weights),
            &args.list_seeds(GRADED_GAME_COUNT),
            args.format,
            output,
        ),
        ExperimentKind::Effort => {
            let efforts = if args.efforts.is_empty() { Effort::VARIANTS } else { &args.efforts };
            report_efforts(efforts, weights, &args.list_seeds(EFFORT_RUN_COUNT), args.format, output)
        }
        ExperimentKind::Adventure if args.calibrates_files => {
            calibrate_files(&args.files, weights, args.format, output)
        }
        ExperimentKind::Adventure => report_adventure(args, weights, output),
        ExperimentKind::Puzzles => Ok(report_puzzles(args.mined_count, args.first_seed, args.format, output)?),
    }
}

fn report_adventure(args: &LabArgs, weights: &WeightsSource, output: &mut dyn Write) -> Result<()> {
    let sources = chain(args.stages.clone(), args.files.iter().cloned().map(StageSource::File)).collect_vec();
    let bots = args.list_bots(&[BotKind::Greedy, BotKind::Planner, BotKind::Master], weights).into_iter().map(|bot| {
        let game_count = if bot.kind == BotKind::Master { MASTER_STAGE_GAME_COUNT } else { STAGE_GAME_COUNT };
        (StageBot { kind: bot.kind, weights: bot.weights }, args.list_seeds(game_count))
    });
    report_stages(&sources, &bots.collect_vec(), args.format, output)
}
