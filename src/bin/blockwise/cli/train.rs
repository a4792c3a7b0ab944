//! `blockwise train`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use blockwise::evaluation::{Objective, ValueNetwork, WeightsSource};
use blockwise::training::{SelfPlayMetrics, Trainer};
use clap::value_parser;
use itertools::Itertools;
use strum::VariantArray;

use super::error::UsageError;
use super::options::{load_rules, load_weights, make_objective_parser};
use super::output_file::{OutputFile, OutputOptions, is_standard_output};
use super::printing::make_progress_bar;
use crate::text::chart::render_normalized_bars;

/// The number of times that the training of one objective reports and writes the file.
const CHECKPOINT_COUNT: u32 = 20;
const CURVE_BAR_WIDTH: usize = 3;
const CURVE_HEIGHT: usize = 6;

#[derive(clap::Args)]
pub struct TrainArgs {
    /// The weights file to write. It is a checkpoint too: always whole, and usable with --weights
    #[arg(long = "out", short = 'o', value_name = "FILE", default_value = "master.weights")]
    output_file: PathBuf,
    /// Train for this goal only, and copy the other's weights [default: both]
    #[arg(long = "goal", value_name = "GOAL", value_parser = make_objective_parser())]
    objective: Option<Objective>,
    /// Rounds of self-play for each goal, a few seconds each [default: 2000 to survive, 600 to score]
    #[arg(long = "rounds", value_name = "N", value_parser = value_parser!(u32).range(1..))]
    iteration_count: Option<u32>,
    /// The rules to learn: classic, blind, phone, or a rule file
    #[arg(long, value_name = "R", default_value = "blind")]
    rules: PathBuf,
    /// The seed of the initial weights and of self-play
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Go on from the weights in the output file [default: start from --weights, or else from nothing]
    #[arg(long = "resume")]
    is_resuming: bool,
    /// Replace the output file if it exists
    #[arg(long = "force", conflicts_with = "is_resuming")]
    allows_replacement: bool,
}

pub fn run_train(
    args: &TrainArgs,
    weights: WeightsSource,
    weights_file: Option<&Path>,
    output: &mut dyn Write,
) -> Result<()> {
    ensure!(!args.is_resuming || weights_file.is_none(), UsageError::ConflictingWeights);
    let rules = load_rules(&args.rules)?;
    let mut file = open_output_file(args, weights_file)?;
    let initial_weights = if args.is_resuming { load_weights(&args.output_file)? } else { weights };
    // The report would corrupt weights that are written to standard output.
    let report: &mut dyn Write = if is_standard_output(&args.output_file) { &mut io::stderr() } else { output };

    let mut weights = initial_weights.weights().clone();
    for &objective in args.objective.as_ref().map_or(Objective::VARIANTS, std::slice::from_ref) {
        let initial_network = (!initial_weights.is_embedded()).then(|| initial_weights.weights().network(objective));
        let trainer = Trainer::new(objective, rules.clone(), initial_network, args.seed);
        let iteration_count = args.iteration_count.unwrap_or(if objective == Objective::Survive { 2000 } else { 600 });
        writeln!(report, "{objective}: in the training game, which is harder than the real one")?;
        train_network(trainer, iteration_count, report, |network| {
            weights.set_network(objective, network.clone());
            if file.is_stream() {
                return Ok(());
            }
            file.append_bytes(&weights.to_bytes())?;
            file.commit_content()
        })?;
    }
    // A stream cannot be replaced, so it receives only the final weights.
    if file.is_stream() {
        file.append_bytes(&weights.to_bytes())?;
        file.commit_content()?;
    }
    let path = args.output_file.display();
    Ok(writeln!(report, "Wrote {path}. Measure it with: blockwise sim --rules blind --weights {path}")?)
}

fn open_output_file(args: &TrainArgs, weights_file: Option<&Path>) -> Result<OutputFile> {
    let options = OutputOptions {
        allows_replacement: args.allows_replacement || args.is_resuming,
        creates_directory: true,
        input_files: &[Some(&args.rules), weights_file],
    };
    OutputFile::open(&args.output_file, &options).map_err(|error| match error.downcast_ref() {
        Some(UsageError::OutputExists(path)) => UsageError::CheckpointExists(path.clone()).into(),
        _ => error,
    })
}

fn train_network(
    mut trainer: Trainer,
    iteration_count: u32,
    report: &mut dyn Write,
    mut save_checkpoint: impl FnMut(&ValueNetwork) -> Result<()>,
) -> Result<()> {
    let progress = make_progress_bar(iteration_count.into(), "rounds");
    writeln!(report, "   round  moves per death  trays per broken combo")?;
    let mut curve = vec![];
    for iterations in &(0..iteration_count).chunks(iteration_count.div_ceil(CHECKPOINT_COUNT) as usize) {
        let results = iterations.map(|iteration| trainer.run_iteration(iteration as f32 / iteration_count as f32));
        let metrics: SelfPlayMetrics = results.inspect(|_| progress.inc(1)).sum();
        save_checkpoint(trainer.network())?;
        let (moves_per_loss, trays_per_break) = (metrics.moves_per_loss(), metrics.trays_per_combo_break());
        // Breaks are counted only for the goal `score`.
        let trays_per_break = if trays_per_break.is_finite() { format!("{trays_per_break:.1}") } else { "-".into() };
        let line = format!("{:>8}{moves_per_loss:>17.0}{trays_per_break:>24}", progress.position());
        progress.suspend(|| writeln!(report, "{line}").and_then(|()| report.flush()))?;
        curve.extend([moves_per_loss; CURVE_BAR_WIDTH]);
    }
    drop(progress);
    let chart = render_normalized_bars(&curve, CURVE_HEIGHT).join("\n");
    Ok(writeln!(report, "\nLearning curve: moves per death\n{chart}\n")?)
}
