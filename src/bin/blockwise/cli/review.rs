//! `blockwise review`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use blockwise::analysis::{Alternative, Grade, LossAnalysis, Review};
use blockwise::evaluation::WeightsSource;
use blockwise::formats::report::ReviewReport;
use blockwise::game::Game;
use itertools::{Itertools, chain};
use strum::VariantArray;

use super::error::UsageError;
use super::game_source::{load_game, record_daily_exposure};
use super::printing::{make_progress_bar, print_json};
use crate::text::analysis::{
    format_best_plan_reason, format_loss_summary, format_reason, format_risk_label, format_tray_cost,
};
use crate::text::chart::{render_bars, scale_risk_logarithmically};
use crate::text::format::format_moves;

const CHART_WIDTH: usize = 70;

#[derive(clap::Args)]
pub struct ReviewArgs {
    /// An exported game [default: your last finished game]
    file: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run_review(args: &ReviewArgs, weights: &WeightsSource, output: &mut dyn Write) -> Result<()> {
    let (Game::Solo(game), _) = load_game(args.file.as_deref(), |game| matches!(game, Game::Solo(_)))? else {
        bail!(UsageError::SharedGameReview);
    };
    record_daily_exposure(game.header(), game.player_log().state().tray_count);
    let mut review = Review::new(*game);
    let progress = make_progress_bar(review.tray_count() as u64, "trays");
    review.evaluate_remaining_trays(weights, || progress.inc(1));
    drop(progress);
    if args.json {
        return Ok(print_json(
            output,
            &ReviewReport::from_review(&review, |reason| format_reason(reason, Alternative::Played)),
        )?);
    }
    print_result(&review, output)?;
    if let Some(accuracy) = review.compute_accuracy() {
        let counts = Grade::VARIANTS.iter().map(|&grade| format!("{} {grade}", review.count_grade(grade))).join(", ");
        writeln!(output, "\nAccuracy {accuracy:.0}%: {counts}")?;
        print_risk_chart(&review, output)?;
        print_suboptimal_trays(&review, output)?;
    }
    Ok(())
}

fn print_result(review: &Review, output: &mut dyn Write) -> io::Result<()> {
    let (header, state) = (review.game().header(), review.game().player_log().state());
    write!(output, "{}, seed {}: ", header.config.to_category_name(), header.config.seed)?;
    writeln!(output, "{} points in {} moves, {}", state.score_state.score, state.move_count, header.player)?;
    if let Some(analysis) = review.loss_analysis() {
        writeln!(output, "{}", format_loss_summary(analysis))?;
        if let LossAnalysis::Avoidable { solution, .. } = analysis {
            writeln!(output, "The way: {}", format_moves(solution))?;
        }
    }
    Ok(())
}

fn print_risk_chart(review: &Review, output: &mut dyn Write) -> io::Result<()> {
    let buckets = review.aggregate_by_bucket(CHART_WIDTH);
    let fractions = buckets.into_iter().map(|(risk, _)| scale_risk_logarithmically(risk.into())).collect_vec();
    let labels = ["100%", "10%", "1%", "0.1%"];
    writeln!(output, "\nRisk after each tray")?;
    let mut rows = labels.into_iter().zip(render_bars(&fractions, labels.len()));
    rows.try_for_each(|(label, row)| writeln!(output, "{label:>5} |{}", row.trim_end()))
}

fn print_suboptimal_trays(review: &Review, output: &mut dyn Write) -> io::Result<()> {
    let tray_indices = review.rank_mistakes();
    if !tray_indices.is_empty() {
        writeln!(output, "\nThe costliest first")?;
    }
    for tray_index in tray_indices {
        let Some((tray, evaluation)) = review.replay_tray(tray_index).zip(review.evaluation(tray_index)) else {
            continue;
        };
        let outcome = if tray.end.is_tray_empty() { format_risk_label(evaluation.risk) } else { "stuck".into() };
        writeln!(
            output,
            "\nMove {}: {}\n  {}",
            tray.start.move_count + 1,
            evaluation.grade(),
            tray.start.to_position()
        )?;
        writeln!(output, "  played {:<15} {outcome}", format_moves(&tray.moves))?;
        writeln!(
            output,
            "  better {:<15} {}",
            format_moves(&evaluation.best_moves),
            format_risk_label(evaluation.best_risk)
        )?;
        let cost = format_tray_cost(evaluation).filter(|_| tray.end.is_tray_empty() && tray.end.stage.is_none());
        let mut sentences = chain(cost, evaluation.reasons.first().copied().map(format_best_plan_reason)).peekable();
        if sentences.peek().is_some() {
            writeln!(output, "  {}", sentences.join(" "))?;
        }
    }
    Ok(())
}
