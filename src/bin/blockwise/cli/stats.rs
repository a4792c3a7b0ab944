//! `blockwise stats`.

use std::io::Write;

use anyhow::Result;
use blockwise::formats::report::StatisticsReport;
use blockwise::simulation::{TARGET_GAME_LENGTH, compute_baselines};

use super::printing::{print_diagnostic, print_json};
use crate::storage::{AppPaths, StorageError, load_statistics};
use crate::text::format::format_count;
use crate::text::statistics::{
    format_game_length_table, format_habit, format_record_table, format_target_comparison, format_trends,
};

#[derive(clap::Args)]
pub struct StatsArgs {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run_stats(args: &StatsArgs, output: &mut dyn Write) -> Result<()> {
    let paths = AppPaths::from_environment().ok_or(StorageError::NoHomeDirectory)?;
    let ((statistics, warning), baselines) = rayon::join(|| load_statistics(&paths), compute_baselines);
    warning.inspect(|warning| print_diagnostic(warning));
    if args.json {
        let target_game_length = TARGET_GAME_LENGTH.into_inner().into();
        return Ok(print_json(output, &StatisticsReport { statistics, target_game_length, baselines })?);
    }
    writeln!(output, "{} finished", format_count(statistics.game_count as u64, "game"))?;
    let habit = statistics.costliest_habit.map(format_habit);
    let habit =
        habit.map_or_default(|[name, advice, share]| vec![format!("Costliest habit: {name} ({share})"), advice]);
    let sections = [
        format_record_table(&statistics),
        format_trends(&statistics),
        habit,
        format_game_length_table(&statistics, &baselines),
        format_target_comparison(&statistics),
    ];
    for section in sections.iter().filter(|section| !section.is_empty()) {
        writeln!(output, "\n{}", section.join("\n"))?;
    }
    Ok(())
}
