//! `blockwise solve`: reads positions in batches, and solves each batch in parallel.

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use blockwise::analysis::{Alternative, Solution};
use blockwise::bot::{BotKind, Effort};
use blockwise::engine::MAX_PIECE_COUNT;
use blockwise::evaluation::{Heuristic, LinearHeuristic, LinesHeuristic, Objective, WeightsSource};
use blockwise::formats::PositionReader;
use blockwise::formats::report::ReasonReport;
use blockwise::search::SearchOptions;
use blockwise::{Position, Solver};
use clap::value_parser;
use itertools::Itertools;
use rayon::prelude::*;

use super::error::UsageError;
use super::options::{configure_bot, load_rules, make_bot_parser, make_effort_parser, make_objective_parser};
use super::printing::print_diagnostic;
use super::screenshot::{load_screenshot, write_reading};
use super::solution_json::{DetailsJson, PlanJson, ScreenshotJson, SerdeJson, SolutionJson};
use super::solution_text::SolutionText;
use crate::files::{open_for_streaming, read_toml};
use crate::text::analysis::format_reason;

/// The number of plans in a batch for each thread. A small batch stays in the cache.
const BATCH_PLANS_PER_THREAD: usize = 128;
/// The bytes of JSON that one parallel job of a batch usually stays within.
const JOB_OUTPUT_CAPACITY: usize = 32 << 10;
const MAX_PIECE_HEIGHT: usize = 5;

#[derive(clap::Args)]
#[command(after_help = "A position is eight rows joined by /, then the pieces; x is filled and . is empty:
  blockwise solve 'xxxxxx../......../......../......../......../......../......../........ xx x./xx'
  blockwise solve --file positions.txt --bot planner --json
  blockwise solve --image screenshot.png")]
pub struct SolveArgs {
    /// Positions, or - to read them from standard input
    #[arg(value_name = "POSITION", conflicts_with = "file")]
    positions: Vec<String>,
    /// Read positions from a file
    #[arg(long, value_name = "F")]
    file: Option<PathBuf>,
    /// Read the position from a PNG, JPEG or WebP screenshot of the phone game, or - for standard input
    #[arg(long, value_name = "F", conflicts_with_all = ["positions", "file"])]
    image: Option<PathBuf>,
    /// The bot that plans [default: master, or planner with --heuristic]
    #[arg(long, value_parser = make_bot_parser())]
    bot: Option<BotKind>,
    /// What master plays for [default: score]
    #[arg(long = "goal", value_name = "GOAL", value_parser = make_objective_parser())]
    objective: Option<Objective>,
    /// How much master searches [default: standard]
    #[arg(long, value_name = "E", value_parser = make_effort_parser())]
    effort: Option<Effort>,
    /// How the next tray is dealt: classic, blind, phone, or a rule file [default: classic, or phone with --image]
    #[arg(long, value_name = "R")]
    rules: Option<PathBuf>,
    /// Give the exact chance that the next tray cannot be placed
    #[arg(long = "risk")]
    includes_risk: bool,
    /// Give the best N different end boards
    #[arg(long = "top", value_name = "N", default_value = "1")]
    #[arg(value_parser = value_parser!(u16).range(1..=SearchOptions::MAX_PLAN_COUNT as i64))]
    plan_count: u16,
    /// The pieces are a fixed queue
    #[arg(long = "in-order")]
    is_order_fixed: bool,
    /// Pieces may be rotated
    #[arg(long = "rotate")]
    allows_rotation: bool,
    /// Place at most N pieces
    #[arg(long = "depth", value_name = "N", value_parser = value_parser!(u16).range(1..))]
    max_depth: Option<u16>,
    /// The planner's board value: room, lines, or a TOML file of weights
    #[arg(long, value_name = "H")]
    heuristic: Option<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

impl SolveArgs {
    pub fn uses_weights(&self) -> bool {
        self.select_bot() == BotKind::Master
    }

    fn select_bot(&self) -> BotKind {
        self.bot.unwrap_or(if self.heuristic.is_some() { BotKind::Planner } else { BotKind::Master })
    }

    fn make_solution_text<'a>(&self, position: &'a Position, solution: &'a Solution) -> SolutionText<'a> {
        let target_depth = self.to_search_options().target_depth(position);
        SolutionText { position, solution, bot: self.select_bot(), target_depth, shows_points: self.image.is_none() }
    }

    fn to_search_options(&self) -> SearchOptions {
        SearchOptions {
            plan_count: self.plan_count.into(),
            is_order_fixed: self.is_order_fixed,
            allows_rotation: self.allows_rotation,
            max_depth: self.max_depth.map_or(MAX_PIECE_COUNT, usize::from),
        }
    }
}

pub fn run_solve(args: &SolveArgs, weights: WeightsSource, output: &mut dyn Write) -> Result<()> {
    let rules_path = args.rules.as_deref().or(args.image.is_some().then_some(Path::new("phone")));
    let rules = rules_path.map(load_rules).transpose()?;
    let bot = args.select_bot();
    let default_objective = (bot == BotKind::Master).then_some(Objective::Score);
    ensure!(
        args.plan_count == 1 || matches!(bot, BotKind::Planner | BotKind::Master),
        UsageError::UnusedPlanCount(bot)
    );
    let solver = rules
        .as_ref()
        .map_or_default(Solver::new)
        .with_bot(configure_bot(bot, args.objective.or(default_objective), args.effort, weights)?)
        .with_options(args.to_search_options())
        .with_risk(args.includes_risk);
    let heuristic = args.heuristic.as_deref().unwrap_or(Path::new("room"));
    let heuristic_name = heuristic.to_string_lossy().to_lowercase();
    let uses_rules = bot == BotKind::Master || args.includes_risk || !["room", "lines"].contains(&&*heuristic_name);
    if args.rules.is_some() && !uses_rules {
        print_diagnostic(format_args!("warning: without --risk, {bot} gives the same answer under any --rules"));
    }
    match &*heuristic_name {
        "room" => solve_input(args, &solver, output),
        "lines" => solve_input(args, &solver.with_heuristic(LinesHeuristic), output),
        _ if !heuristic.exists() => bail!(UsageError::UnknownHeuristic(heuristic.into())),
        _ => {
            let heuristic =
                read_toml::<LinearHeuristic>(heuristic)?.with_probe_shapes(solver.resolve_rules().iter_shapes());
            solve_input(args, &solver.with_heuristic(heuristic), output)
        }
    }
}

fn solve_input(args: &SolveArgs, solver: &Solver<impl Heuristic + Sync>, output: &mut dyn Write) -> Result<()> {
    if let Some(path) = &args.image {
        return solve_image(args, solver, path, output);
    }
    let print_solutions = |positions: &[Position]| {
        let texts = positions.par_iter().try_fold(
            || Vec::with_capacity(JOB_OUTPUT_CAPACITY),
            |text, position| append_solution(args, solver, position, text),
        );
        texts.collect::<Result<Vec<_>>>()?.iter().try_for_each(|text| output.write_all(text))?;
        Ok(output.flush()?)
    };
    let mut reader = PositionReader::new(open_input(args)?);
    // Only a pipe can have a writer that waits for an answer.
    reader.reads_ahead = args.file.as_deref().is_some_and(Path::is_file);
    reader.requires_pieces = !args.includes_risk;
    let position_count = process_batches(args, reader, print_solutions)?;
    // A program that drives `solve -` may close its input without a request.
    ensure!(position_count > 0 || args.positions == ["-"], UsageError::NoPosition);
    Ok(())
}

fn solve_image(
    args: &SolveArgs,
    solver: &Solver<impl Heuristic>,
    path: &Path,
    mut output: &mut dyn Write,
) -> Result<()> {
    let reading = load_screenshot(path)?;
    let position = reading.to_compact_position();
    let solution = solver.solve_position(&position)?;
    if args.json {
        let mut line = vec![];
        let screenshot = Some(ScreenshotJson::new(&reading));
        SolutionJson { screenshot, ..build_json(args, solver, &position, &solution) }.append_line(&mut line)?;
        return Ok(output.write_all(&line)?);
    }
    write_reading(&reading, output)?;
    if !position.pieces().is_empty() || args.includes_risk {
        args.make_solution_text(&position, &solution).write_plans(|plan| solver.compute_value(plan), &mut output)?;
    }
    Ok(())
}

fn build_json(
    args: &SolveArgs,
    solver: &Solver<impl Heuristic>,
    position: &Position,
    solution: &Solution,
) -> SolutionJson {
    let Solution { ref plans, is_exhaustive } = *solution;
    let build_plan_json = |plan| PlanJson::new(plan, solver.compute_value(plan));
    let list_reasons = || {
        let reasons = solver.explain_plan(position, &plans[0]).into_iter();
        SerdeJson(reasons.map(|reason| ReasonReport::new(reason, format_reason(reason, Alternative::Greedy))).collect())
    };
    let details = DetailsJson {
        is_exhaustive,
        plans: (args.plan_count > 1).then(|| plans.iter().map(build_plan_json).collect()),
        reasons: (args.select_bot() == BotKind::Master).then(list_reasons),
    };
    SolutionJson { best_plan: build_plan_json(&plans[0]), details, screenshot: None }
}

fn open_input(args: &SolveArgs) -> Result<Box<dyn Read>> {
    Ok(match (&args.file, &args.positions[..]) {
        (Some(file), _) if file != "-" => Box::new(open_for_streaming(file)?),
        (None, []) if io::stdin().is_terminal() => bail!(UsageError::MissingInput),
        (_, []) => Box::new(io::stdin()),
        (_, [argument]) if argument == "-" => Box::new(io::stdin()),
        (_, arguments) if arguments.iter().any(|argument| argument == "-") => bail!(UsageError::MixedInput),
        (_, arguments) => {
            // An invalid argument may be a part of the position before it, so all are validated before any is solved.
            let text = join_position_arguments(arguments);
            let mut reader = PositionReader::new(text.as_bytes());
            reader.requires_pieces = !args.includes_risk;
            reader.try_for_each(|position| position.map(drop)).context("input")?;
            Box::new(io::Cursor::new(text.clone()))
        }
    })
}

/// Puts each position on a line of its own. A position that is not quoted arrives as several arguments.
fn join_position_arguments(arguments: &[String]) -> String {
    let is_multiline = |argument: &str| argument.trim().contains('\n');
    let starts_position = |argument: &str| {
        let first_word = argument.split_whitespace().next().unwrap_or_default();
        first_word.split('/').count() > MAX_PIECE_HEIGHT || first_word.starts_with('{')
    };
    let remainder = arguments.array_windows().map(|[previous, argument]| {
        let starts_line = starts_position(argument) || is_multiline(previous) || is_multiline(argument);
        format!("{}{}", if starts_line { '\n' } else { ' ' }, argument.trim())
    });
    arguments.first().map(|argument| argument.trim().to_owned()).into_iter().chain(remainder).join("") + "\n"
}

/// Passes each position to `process_batch` before a read that may block. Returns the number of positions.
fn process_batches(
    args: &SolveArgs,
    mut reader: PositionReader<impl Read>,
    mut process_batch: impl FnMut(&[Position]) -> Result<()>,
) -> Result<usize> {
    let batch_size = BATCH_PLANS_PER_THREAD.div_ceil(args.plan_count.into()) * rayon::current_num_threads();
    let (mut batch, mut position_count) = (Vec::with_capacity(batch_size), 0);
    let read_result = loop {
        match reader.next().transpose() {
            Ok(Some(position)) => batch.push(position),
            result => break result,
        }
        position_count += 1;
        if batch.len() >= batch_size || !reader.reads_ahead && !reader.has_buffered_position() {
            process_batch(&batch)?;
            batch.clear();
        }
    };
    process_batch(&batch)?;
    read_result.with_context(|| args.file.as_deref().unwrap_or(Path::new("input")).display().to_string())?;
    Ok(position_count)
}

fn append_solution(
    args: &SolveArgs,
    solver: &Solver<impl Heuristic>,
    position: &Position,
    mut text: Vec<u8>,
) -> Result<Vec<u8>> {
    let solution = solver.solve_position(position)?;
    if args.json {
        build_json(args, solver, position, &solution).append_line(&mut text)?;
    } else {
        writeln!(text, "{position}")?;
        args.make_solution_text(position, &solution).write_plans(|plan| solver.compute_value(plan), &mut text)?;
    }
    Ok(text)
}
