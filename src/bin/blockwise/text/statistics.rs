//! The player's statistics as tables and sentences.

use blockwise::analysis::{CategoryRecord, HabitRecord, PlayerStatistics};
use blockwise::game::{Habit, PlayerKind};
use blockwise::simulation::{Baseline, TARGET_GAME_LENGTH};
use itertools::{Itertools, chain};

use super::chart::{render_bars, render_normalized_bars};
use super::format::format_count;

pub const NO_TREND_MESSAGE: &str = "Finish a classic game without help to see your trends.";

/// Returns the name of `record`. If other rules have the same name, it ends in a part of the rules' hash.
pub fn format_record_name(record: &CategoryRecord, all_records: &[CategoryRecord]) -> String {
    let is_ambiguous = all_records
        .iter()
        .any(|other| other.category_name == record.category_name && other.category_key != record.category_key);
    let hash = if is_ambiguous { format!(" #{:04x}", record.category_key.rules_hash >> 16) } else { String::new() };
    format!("{}{hash}{}", record.category_name, if record.player == PlayerKind::Assisted { " (assisted)" } else { "" })
}

/// Returns one row for each record, under a heading if there is any.
pub fn format_record_table(statistics: &PlayerStatistics) -> Vec<String> {
    let heading = format!("{:<38}{:>7}{:>13}{:>10}{:>7}", "Records", "games", "best", "longest", "won");
    let rows = statistics.records.iter().map(|record| {
        let CategoryRecord { game_count, best_score, max_move_count, .. } = record;
        let name = format_record_name(record, &statistics.records);
        let wins = record.win_count.map_or_default(|win_count| win_count.to_string());
        format!("{name:<38}{game_count:>7}{best_score:>13}{max_move_count:>10}{wins:>7}")
    });
    chain((!statistics.records.is_empty()).then_some(heading), rows).collect()
}

pub fn format_trends(statistics: &PlayerStatistics) -> Vec<String> {
    let Some(last_score) = statistics.score_trend.last() else {
        return vec![NO_TREND_MESSAGE.into()];
    };
    let scores = statistics.score_trend.iter().map(|&score| score as f64).collect_vec();
    let accuracies = statistics.accuracy_trend.iter().map(|&accuracy| f64::from(accuracy) / 100.0).collect_vec();
    let score_line = format!("Points    {} {last_score}", render_normalized_bars(&scores, 1)[0]);
    let accuracy_line =
        statistics.accuracy_trend.last().map(|last| format!("Accuracy  {} {last:.0}%", render_bars(&accuracies, 1)[0]));
    chain([score_line], accuracy_line).collect()
}

/// Returns a heading, the player's median game length, and that of each baseline.
pub fn format_game_length_table(statistics: &PlayerStatistics, baselines: &[Baseline]) -> Vec<String> {
    let heading = format!("{:<26}{:>12}{:>15}", "Median run, in moves", "no revives", "two revives");
    let format_row =
        |name: &str, before_revive: f64, total: f64| format!("{name:<26}{before_revive:>12.0}{total:>15.0}");
    let medians = statistics.median_length_before_revive.zip(statistics.median_length);
    let player_row = medians.map(|(before_revive, total)| format_row("you, unassisted", before_revive, total));
    let baseline_rows = baselines.iter().map(|baseline| {
        let name = format!("{} bot, supply {}", baseline.bot, baseline.supply);
        format_row(&name, baseline.median_length_before_revive, baseline.median_length)
    });
    chain!([heading], player_row, baseline_rows).collect()
}

/// Compares the player's median game lengths with [`TARGET_GAME_LENGTH`].
pub fn format_target_comparison(statistics: &PlayerStatistics) -> Vec<String> {
    let (min_length, max_length) = TARGET_GAME_LENGTH.into_inner();
    let format_sentence = |label: &str, median: f64| {
        let relation = match median {
            _ if median < min_length => "below",
            _ if median > max_length => "above",
            _ => "inside",
        };
        format!("Your median run {label} is {median:.0} moves: {relation} the target.")
    };
    let mut sentences = vec![format!("The design target for a run is {min_length} to {max_length} moves.")];
    sentences.extend(statistics.median_length_before_revive.map(|median| format_sentence("without revives", median)));
    sentences.extend(statistics.median_length.map(|median| format_sentence("with revives", median)));
    if statistics.median_length.is_some_and(|median| median > max_length) {
        sentences.push("Supply v5 is the shorter game: blockwise play --supply v5".into());
    }
    sentences
}

/// Returns the name of the habit, the advice against it, and its share of the cost.
pub fn format_habit(HabitRecord { habit, regret_fraction, game_count }: HabitRecord) -> [String; 3] {
    let (name, advice) = match habit {
        Habit::DeadEnd => ("Getting stuck on a tray that fits", "Find a spot for all three before you place one."),
        Habit::DroppedCombo => ("Dropping the combo", "Clear a line in every tray, and set up the next."),
        Habit::MissedClear => ("Missing clears", "Look for the lines that two pieces finish together."),
        Habit::NoRoom => ("Closing the last spot for a big piece", "Keep a 3×3 area and a long lane open."),
        Habit::Hole => ("Leaving holes", "Put each piece flush against the others."),
        Habit::Scatter => ("Scattering the blocks", "Build from one corner, along lines that you can finish."),
    };
    let share = format!(
        "{:.0}% of the cost of your mistakes in {}",
        100.0 * regret_fraction,
        format_count(game_count as u64, "game")
    );
    [name.into(), advice.into(), share]
}
