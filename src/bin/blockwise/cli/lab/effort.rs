//! `blockwise lab --study effort`.

use std::io::Write;

use anyhow::Result;
use blockwise::bot::{Bot, Effort};
use blockwise::engine::TRAY_SIZE;
use blockwise::evaluation::WeightsSource;
use blockwise::simulation::sample_risk_per_tray;
use blockwise::statistics::SummaryStatistics;
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use crate::cli::printing::make_progress_bar;
use crate::cli::table::{Format, print_table};

#[derive(Serialize)]
struct EffortReport {
    effort: Effort,
    moves_per_death: f64,
    /// `None` for a single run.
    ci95: Option<[f64; 2]>,
}

pub fn report_efforts(
    efforts: &[Effort],
    weights: &WeightsSource,
    seeds: &[u64],
    format: Format,
    output: &mut dyn Write,
) -> Result<()> {
    let progress = make_progress_bar((efforts.len() * seeds.len()) as u64, "runs");
    let reports = efforts.iter().filter_map(|&effort| {
        let bot = Bot { effort, weights: weights.clone(), ..Bot::default() };
        let risks = seeds.par_iter().with_max_len(1).map(|&seed| sample_risk_per_tray(&bot, seed));
        let risk = SummaryStatistics::from_sample(risks.inspect(|_| progress.inc(1)).collect::<Vec<_>>())?;
        let moves_per_death = TRAY_SIZE as f64 / risk.mean;
        // The interval is symmetric in the logarithm, so that it stays positive.
        let factor = (risk.margin_of_error() / risk.mean).exp();
        let ci95 = (seeds.len() > 1).then_some([moves_per_death / factor, moves_per_death * factor]);
        Some(EffortReport { effort, moves_per_death, ci95 })
    });
    let reports = reports.collect_vec();
    drop(progress);
    let rows = reports.iter().map(|EffortReport { effort, moves_per_death, ci95 }| {
        vec![
            ("effort", effort.to_string()),
            ("moves per death", format!("{moves_per_death:.0}")),
            ("95% interval", ci95.map_or("-".into(), |[low, high]| format!("{low:.0} to {high:.0}"))),
        ]
    });
    Ok(print_table(&rows.collect_vec(), &reports, format, output)?)
}
