//! `blockwise lab --study ladder` and `--study shared`.

use std::io::Write;

use anyhow::{Context, Result};
use blockwise::evaluation::WeightsSource;
use blockwise::simulation::{compare_difficulties, run_shared_experiment};
use blockwise::statistics::SummaryStatistics;
use itertools::Itertools;

use super::LabArgs;
use crate::cli::table::{format_mean, print_table};

const DEFAULT_MATCH_COUNT: u32 = 400;

pub fn report_difficulties(args: &LabArgs, weights: &WeightsSource, output: &mut dyn Write) -> Result<()> {
    let matchups =
        compare_difficulties(&args.list_seeds(DEFAULT_MATCH_COUNT), weights).context("no match was played")?;
    let rows = matchups.iter().map(|matchup| {
        vec![
            ("level", matchup.difficulty.to_string()),
            ("against", matchup.opponent.to_string()),
            ("wins", format_rate(&matchup.wins)),
            ("score", format_mean(&matchup.score)),
        ]
    });
    Ok(print_table(&rows.collect_vec(), &matchups, args.format, output)?)
}

pub fn report_shared_board(args: &LabArgs, output: &mut dyn Write) -> Result<()> {
    let report = run_shared_experiment(&args.list_seeds(DEFAULT_MATCH_COUNT)).context("no match was played")?;
    let metrics = [
        ("owner-aware bot's score", format_mean(&report.owner_aware_score)),
        ("shape-only bot's score", format_mean(&report.shape_only_score)),
        ("owner-aware bot wins", format_rate(&report.owner_aware_wins)),
        ("six bots: last place's score", format_mean(&report.six_seat_min_score)),
        ("six bots: lowest score of all", report.six_seat_min_score.min.to_string()),
        ("six bots: mean score by seat", report.mean_score_by_seat.iter().map(|mean| format!("{mean:.0}")).join(", ")),
    ];
    let rows = metrics.map(|(name, value)| vec![("figure", name.into()), ("value", value)]);
    Ok(print_table(&rows, &report, args.format, output)?)
}

fn format_rate(statistics: &SummaryStatistics) -> String {
    format!("{:.1}% ± {:.1}", 100.0 * statistics.mean, 100.0 * statistics.margin_of_error())
}
