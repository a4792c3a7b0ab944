//! `blockwise sim`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use blockwise::Simulator;
use blockwise::bot::{Bot, BotKind, Effort};
use blockwise::engine::Guarantee;
use blockwise::evaluation::{Objective, WeightsSource};
use blockwise::formats::report::{GameTrace, SimulationReport, TraceEvent};
use blockwise::simulation::{GameMetrics, RiskEstimate, SimulationSummary};
use blockwise::statistics::SummaryStatistics;
use clap::value_parser;
use itertools::Itertools;
use rayon::prelude::*;

use super::error::UsageError;
use super::options::{
    RulesArgs, configure_bot, list_seeds, make_bot_parser, make_effort_parser, make_objective_parser,
};
use super::output_file::{OutputFile, OutputOptions};
use super::printing::{make_progress_bar, print_json};

/// The maximum number of traces in memory. They are written in seed order.
const TRACE_BATCH_SIZE: usize = 256;
const HISTOGRAM_ROW_COUNT: u32 = 12;
const HISTOGRAM_WIDTH: usize = 50;

#[derive(clap::Args)]
pub struct SimArgs {
    /// The bot that plays
    #[arg(long, default_value = "master", value_parser = make_bot_parser())]
    bot: BotKind,
    /// What master plays for [default: survive]
    #[arg(long = "goal", value_name = "GOAL", value_parser = make_objective_parser())]
    objective: Option<Objective>,
    /// How much master searches [default: standard]
    #[arg(long, value_name = "E", value_parser = make_effort_parser())]
    effort: Option<Effort>,
    #[command(flatten)]
    rules: RulesArgs,
    /// The number of games
    #[arg(long = "games", value_name = "N", default_value = "160")]
    #[arg(value_parser = value_parser!(u32).range(1..=10_000_000))]
    game_count: u32,
    /// The most moves in a game; 0 for no limit
    #[arg(long = "cap", value_name = "MOVES", default_value = "3000")]
    move_limit: u32,
    /// The first game's seed; the others count up from it
    #[arg(long = "seed", value_name = "N", default_value = "1")]
    first_seed: u64,
    /// Revives in each game
    #[arg(long = "revives", value_name = "N", default_value = "0")]
    revive_count: u8,
    /// Write every game's deals and moves, one JSON line a game
    #[arg(long = "trace", value_name = "F")]
    trace_file: Option<PathBuf>,
    /// Replace the file of --trace if it exists
    #[arg(long = "force", requires = "trace_file")]
    allows_replacement: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl SimArgs {
    pub fn uses_weights(&self) -> bool {
        self.bot == BotKind::Master
    }
}

pub fn run_sim(
    args: &SimArgs,
    weights: WeightsSource,
    weights_file: Option<&Path>,
    output: &mut dyn Write,
) -> Result<()> {
    let rules = args.rules.load_rules()?;
    let bot = configure_bot(args.bot, args.objective, args.effort, weights)?;
    let never_loses =
        rules.supply.guarantee == Guarantee::Full && matches!(args.bot, BotKind::Planner | BotKind::Master);
    ensure!(args.move_limit > 0 || !never_loses, UsageError::UnboundedGames(args.bot));
    let input_files = &[args.rules.rules.as_deref(), weights_file];
    let options = OutputOptions { allows_replacement: args.allows_replacement, creates_directory: false, input_files };
    let trace_file = args.trace_file.as_deref().map(|path| OutputFile::open(path, &options)).transpose()?;

    let move_limit = if args.move_limit == 0 { u32::MAX } else { args.move_limit };
    // The other bots lose often enough for a count, and the risk would cost several times their own search.
    let sums_risk = args.bot == BotKind::Master;
    let simulator = Simulator { rules: &rules, move_limit, revive_count: args.revive_count, sums_risk };
    let start_time = Instant::now();
    let games = play_games(simulator, &bot, &list_seeds(args.first_seed, args.game_count), trace_file)?;
    let summary = SimulationSummary::from_games(&games).context("no game was played")?;
    let (rules_name, supply_name) = (&rules.name, rules.supply.name());
    if args.json {
        return Ok(print_json(output, &SimulationReport { summary, bot: args.bot, rules_name, supply_name })?);
    }
    write!(output, "{} under {rules_name}, supply {supply_name}: ", args.bot)?;
    writeln!(output, "{} games from seed {}\n", args.game_count, args.first_seed)?;
    print_summary(&summary, output)?;
    print_histogram(&games, &summary.move_count, output)?;
    output.flush()?;

    let seconds = start_time.elapsed().as_secs_f64();
    let tray_count = summary.tray_count.mean * summary.game_count as f64;
    let millis_per_tray = 1e3 * seconds * rayon::current_num_threads() as f64 / tray_count;
    writeln!(io::stderr(), "{seconds:.2} s; {millis_per_tray:.3} ms a tray on each thread").ok();
    Ok(())
}

fn play_games(
    simulator: Simulator,
    bot: &Bot,
    seeds: &[u64],
    trace_file: Option<OutputFile>,
) -> Result<Vec<GameMetrics>> {
    let progress = make_progress_bar(seeds.len() as u64, "games");
    let Some(mut trace_file) = trace_file else {
        let games = seeds.par_iter().with_max_len(1).map(|&seed| simulator.play_game(bot, seed));
        return Ok(games.inspect(|_| progress.inc(1)).collect::<Result<_, _>>()?);
    };
    let trace_game = |&seed: &u64| {
        let (mut events, mut line) = (vec![], vec![]);
        let metrics = simulator.trace_game(bot, seed, |step| events.extend(TraceEvent::from_event(step.event)))?;
        print_json(&mut line, &GameTrace { score: metrics.score, seed, events })?;
        progress.inc(1);
        Ok((metrics, line))
    };
    let mut games = vec![];
    for batch in seeds.chunks(TRACE_BATCH_SIZE) {
        for (metrics, line) in batch.par_iter().with_max_len(1).map(trace_game).collect::<Result<Vec<_>>>()? {
            trace_file.append_bytes(&line)?;
            games.push(metrics);
        }
    }
    trace_file.commit_content()?;
    Ok(games)
}

fn print_summary(summary: &SimulationSummary, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "{:6}{:>12}{:>12}{:>11}{:>11}{:>11}{:>11}", "", "mean", "95% ±", "sd", "p10", "median", "p90")?;
    for (name, statistics) in [("moves", summary.move_count), ("score", summary.score)] {
        let SummaryStatistics { mean, standard_deviation, p10, median, p90, .. } = statistics;
        write!(output, "{name:6}{mean:>12.1}{:>12.1}", statistics.margin_of_error())?;
        writeln!(output, "{standard_deviation:>11.0}{p10:>11.0}{median:>11.0}{p90:>11.0}")?;
    }
    writeln!(output, "\ncapped: {} of {}", summary.limit_reached_count, summary.game_count)?;
    match summary.moves_per_loss.zip(summary.moves_per_loss_ci95) {
        Some((mean, [low, high])) => {
            writeln!(output, "moves per death: {mean:.1} (95%: {low:.0} to {high:.0}; {} deaths)", summary.loss_count)?;
        }
        None => writeln!(output, "moves per death: no game was lost")?,
    }
    if let Some(RiskEstimate { expected_loss_count, moves_per_loss, moves_per_loss_ci95: [low, high] }) =
        summary.risk_estimate
    {
        write!(output, "from summed risk: {moves_per_loss:.1} (95%: {low:.0} to {high:.0}; ")?;
        writeln!(output, "{expected_loss_count:.2} deaths expected)")?;
    }
    Ok(())
}

fn print_histogram(games: &[GameMetrics], lengths: &SummaryStatistics, output: &mut dyn Write) -> io::Result<()> {
    let (min_length, max_length) = (lengths.min as u32, lengths.max as u32);
    let bin_width = (max_length - min_length) / HISTOGRAM_ROW_COUNT + 1;
    let counts = games.iter().counts_by(|game| (game.move_count - min_length) / bin_width);
    let max_count = counts.values().copied().max().unwrap_or(1);
    writeln!(output, "\n{:>15}  games", "moves")?;
    for bin_index in 0..=(max_length - min_length) / bin_width {
        let (bin_start, count) = (min_length + bin_index * bin_width, counts.get(&bin_index).copied().unwrap_or(0));
        let label = format!("{bin_start}-{}", max_length.min(bin_start + bin_width - 1));
        writeln!(output, "{label:>15}  {} {count}", "█".repeat((count * HISTOGRAM_WIDTH).div_ceil(max_count)))?;
    }
    Ok(())
}
