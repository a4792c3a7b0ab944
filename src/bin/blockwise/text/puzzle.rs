//! Puzzles and failed attempts as sentences.

use blockwise::puzzles::{Failure, FailureCause, RatedPuzzle, Theme};
use jiff::SignedDuration;

use super::analysis::format_best_plan_reason;
use super::format::format_count;

pub fn get_theme_title(theme: Theme) -> &'static str {
    match theme {
        Theme::FitAll => "Fit all three",
        Theme::KeepCombo => "Keep the combo",
        Theme::ClearLines => "Clear lines",
        Theme::EmptyBoard => "Empty the board",
    }
}

pub fn format_task(puzzle: &RatedPuzzle) -> String {
    let condition = match puzzle.task.theme {
        Theme::FitAll => return "Find an order in which all three pieces fit.".into(),
        Theme::KeepCombo => format!("clear a line to keep combo ×{}", puzzle.position.combo),
        Theme::ClearLines => format!("clear {} in total", format_count(puzzle.task.min_line_count, "line")),
        Theme::EmptyBoard => "leave no block".into(),
    };
    format!("Place all three pieces, and {condition}.")
}

pub fn format_failure(Failure { cause, decisive_move_number }: Failure) -> String {
    let sentence = match cause {
        FailureCause::PieceBlocked { piece, since_move_number: Some(number) } => {
            let sentence = format!("Piece {} no longer fits after move {number}.", piece.slot + 1);
            if decisive_move_number == Some(number) {
                return sentence;
            }
            sentence
        }
        FailureCause::PieceBlocked { piece, .. } => format!("No move made room for piece {}.", piece.slot + 1),
        FailureCause::ComboEnded(combo) => format!("No line cleared, so combo ×{combo} ended."),
        FailureCause::TooFewLines { cleared_count, required_count } => {
            format!("That cleared {cleared_count} of {}.", format_count(required_count, "line"))
        }
        FailureCause::CellsRemain(cells) => format!("That left {}.", format_count(cells.count_cells(), "block")),
        FailureCause::WorseThanBest(reason) => format_best_plan_reason(reason),
        FailureCause::HigherRisk => "There is a safer way.".into(),
    };
    sentence + &decisive_move_number.map_or_default(|number| format!(" It went wrong at move {number}."))
}

/// Rounds `interval` to days, hours or minutes.
pub fn format_interval(interval: SignedDuration) -> String {
    let minutes = interval.as_secs().max(60).unsigned_abs().div_ceil(60);
    let (unit, noun) =
        [(24 * 60, "day"), (60, "hour")].into_iter().find(|&(unit, _)| minutes >= unit).unwrap_or((1, "minute"));
    format_count((minutes + unit / 2) / unit, noun)
}
