//! `blockwise`, `blockwise play` and `blockwise watch`.

use std::io::Write;

use anyhow::{Result, bail, ensure};
use blockwise::adventure::Course;
use blockwise::bot::BotKind;
use blockwise::engine::Position;
use blockwise::evaluation::{Objective, WeightsSource};
use blockwise::formats::parse_single_position;
use blockwise::game::mode::{ADVENTURE, CLASSIC, MODES, ModeDefinition, ModeOptions, find_mode};
use blockwise::game::{Difficulty, GameConfig, GameHeader, Mode, PlayerKind};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::UsageError;
use super::launcher::{TuiLauncher, generate_seed, read_clock};
use super::options::{RulesArgs, make_bot_parser, make_difficulty_parser, make_objective_parser};
use super::stage_source::StageSource;
use crate::tui::App;

const PUZZLES_NAME: &str = "puzzles";

#[derive(Clone, Copy)]
enum PlayMode {
    Game(&'static ModeDefinition),
    Puzzles,
}

#[derive(clap::Args)]
pub struct PlayArgs {
    /// The kind of game [default: classic, or adventure with --stage]
    #[arg(long, ignore_case = true, value_parser = make_mode_parser())]
    mode: Option<PlayMode>,
    /// A stage of the adventure or a lesson of the tutorial by number, or a stage file [default: your next one]
    #[arg(long, value_name = "N|FILE")]
    stage: Option<StageSource>,
    #[command(flatten)]
    rules: RulesArgs,
    /// The same seed and moves always deal the same pieces [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start from this board and up to three pieces
    #[arg(long, value_name = "P", value_parser = parse_single_position)]
    position: Option<Position>,
    /// The CPU of --mode versus [default: greedy]
    #[arg(long = "level", value_name = "LEVEL", ignore_case = true, value_parser = make_difficulty_parser())]
    difficulty: Option<Difficulty>,
    /// How many bots join you in --mode shared, from 1 to 5 [default: 2]
    #[arg(long = "bots", value_name = "N")]
    bot_count: Option<u8>,
}

#[derive(clap::Args)]
pub struct WatchArgs {
    /// The bot that plays [default: the config's, which is master]
    #[arg(long, ignore_case = true, value_parser = make_bot_parser())]
    bot: Option<BotKind>,
    /// What master plays for [default: the config's, which is score]
    #[arg(long = "goal", value_name = "GOAL", ignore_case = true, value_parser = make_objective_parser())]
    objective: Option<Objective>,
    #[command(flatten)]
    game: PlayArgs,
}

fn make_mode_parser() -> impl TypedValueParser<Value = PlayMode> {
    let modes =
        MODES.iter().map(|mode| (mode.name, mode.summary)).chain([(PUZZLES_NAME, "one tray, near your rating")]);
    PossibleValuesParser::new(modes.map(|(name, summary)| PossibleValue::new(name).help(summary))).try_map(|name| {
        if name.eq_ignore_ascii_case(PUZZLES_NAME) {
            Ok(PlayMode::Puzzles)
        } else {
            find_mode(&name).map(PlayMode::Game)
        }
    })
}

impl PlayArgs {
    fn select_mode(&self) -> PlayMode {
        self.mode.unwrap_or(PlayMode::Game(if self.stage.is_some() { &ADVENTURE } else { &CLASSIC }))
    }

    /// Fails if a flag is given that chooses the game, which `mode` does itself.
    fn reject_game_flags(&self, mode: &'static str) -> Result<(), UsageError> {
        let flags = [
            ("--seed", self.seed.is_some()),
            ("--position", self.position.is_some()),
            ("--rules", self.rules.rules.is_some()),
            ("--supply", self.rules.supply.is_some()),
            ("--level", self.difficulty.is_some()),
            ("--bots", self.bot_count.is_some()),
        ];
        let unused_flag = flags.into_iter().find(|&(_, is_given)| is_given);
        unused_flag.map_or(Ok(()), |(flag, _)| Err(UsageError::UnusedModeFlag { flag, mode }))
    }

    /// A mode with stages gets its first one unless `--stage` is given.
    fn build_config(&self, definition: &'static ModeDefinition) -> Result<GameConfig> {
        if let Some(course) = Course::from_mode(definition) {
            self.reject_game_flags(definition.name)?;
            return self.stage.clone().unwrap_or(StageSource::Number("1".into())).load_stage(course);
        }
        ensure!(self.stage.is_none(), UsageError::UnusedModeFlag { flag: "--stage", mode: definition.name });
        let options =
            ModeOptions { difficulty: self.difficulty, bot_count: self.bot_count, ..read_clock().to_mode_options() };
        let (mode, supply) = (Mode::new(definition, options)?, self.rules.supply.as_ref());
        let is_customized =
            self.seed.is_some() || self.position.is_some() || self.rules.rules.is_some() || supply.is_some();
        ensure!(mode.fixed_seed().is_none() || !is_customized, UsageError::FixedSeed(definition.name));
        if let Some(supply) = supply {
            // A shared board applies only the weight modifiers of a supply.
            let has_modifier = supply.awkward_multiplier.is_some()
                || supply.difficulty_ramp.is_some()
                || supply.small_piece_boost.is_some();
            let is_unused = mode.has_shared_board() && !has_modifier && *supply != Default::default();
            ensure!(!is_unused, UsageError::UnusedOnSharedBoard("a --supply that only sets a guarantee or a dealer"));
        }
        let rules = mode.apply_mode_constraints(self.rules.load_rules()?);
        let config = GameConfig {
            rules,
            start: self.position.clone(),
            ..GameConfig::new(mode, self.seed.unwrap_or_else(generate_seed))
        };
        config.validate_config()?;
        Ok(config)
    }
}

pub fn run_default(weights: WeightsSource, output: &mut dyn Write) -> Result<()> {
    let mut launcher = TuiLauncher::new(weights)?;
    let app = launcher.resume_latest_game()?;
    launcher.run_app(app, output)
}

pub fn run_play(args: PlayArgs, weights: WeightsSource, output: &mut dyn Write) -> Result<()> {
    let PlayMode::Game(definition) = args.select_mode() else { return run_puzzles(&args, weights, output) };
    let config = args.build_config(definition)?;
    let mut launcher = TuiLauncher::new(weights)?;
    let is_match = |header: &GameHeader| {
        header.is_resumable_as(&config) && args.seed.is_none_or(|seed| seed == header.config.seed)
    };
    let app = if let Some(course) = Course::from_mode(definition).filter(|_| args.stage.is_none()) {
        continue_course(&mut launcher, course, config)?
    } else if config.mode.date().is_some_and(|date| launcher.has_daily_result(date)) {
        let mut app = launcher.resume_latest_game()?;
        app.open_daily_summary();
        app
    } else {
        launcher.resume_or_start(is_match, config.clone())?
    };
    launcher.run_app(app, output)
}

/// Resumes a stage in progress, or opens the first one that is not won, below the map in the adventure.
fn continue_course(launcher: &mut TuiLauncher, course: &Course, first_stage: GameConfig) -> Result<App> {
    let is_in_course = |GameHeader { config, player, .. }: &GameHeader| {
        config.mode.definition() == course.mode() && config.mode.stage_number().is_some() && *player != PlayerKind::Bot
    };
    let shows_map = course.mode() == &ADVENTURE && !launcher.has_suspended_game(is_in_course);
    let next_stage = course.load_stage(launcher.load_progress().course(course).find_next_stage(course));
    let mut app = launcher.resume_or_start(is_in_course, next_stage.unwrap_or(first_stage))?;
    if shows_map {
        app.open_map();
    }
    Ok(app)
}

fn run_puzzles(args: &PlayArgs, weights: WeightsSource, output: &mut dyn Write) -> Result<()> {
    args.reject_game_flags(PUZZLES_NAME)?;
    ensure!(args.stage.is_none(), UsageError::UnusedModeFlag { flag: "--stage", mode: PUZZLES_NAME });
    let mut launcher = TuiLauncher::new(weights)?;
    launcher.load_progress();
    let mut app = launcher.resume_latest_game()?;
    app.open_puzzles();
    launcher.run_app(app, output)
}

pub fn run_watch(args: WatchArgs, weights: WeightsSource, output: &mut dyn Write) -> Result<()> {
    let PlayMode::Game(definition) = args.game.select_mode() else {
        bail!(UsageError::UnusedModeFlag { flag: "watch", mode: PUZZLES_NAME });
    };
    let config = args.game.build_config(definition)?;
    let has_unused_goal = config.stage.is_some() && args.objective.is_some();
    ensure!(!has_unused_goal, UsageError::UnusedModeFlag { flag: "--goal", mode: definition.name });
    if config.mode.has_shared_board() {
        ensure!(args.bot.is_none(), UsageError::UnusedOnSharedBoard("--bot"));
        ensure!(args.objective.is_none(), UsageError::UnusedOnSharedBoard("--goal"));
    }
    if let (Some(bot), Some(_)) = (args.bot, args.objective) {
        ensure!(bot == BotKind::Master, UsageError::UnusedObjective(bot));
    }
    let mut launcher = TuiLauncher::new(weights)?;
    // An objective implies the only bot that has one.
    launcher.settings.bot = args.bot.or(args.objective.map(|_| BotKind::Master)).unwrap_or(launcher.settings.bot);
    launcher.settings.objective = args.objective.unwrap_or(launcher.settings.objective);
    let app = launcher.start_bot_game(config)?;
    launcher.run_app(app, output)
}
