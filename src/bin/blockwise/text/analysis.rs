//! Hints and loss analyses as sentences.

use blockwise::analysis::{Alternative, CriticalMove, Hint, HintLevel, HintReason, LossAnalysis, TrayEvaluation};
use blockwise::engine::DealerKind;

use super::format::{format_count, format_lines, format_percent, format_shape};

const MIN_SHOWN_LOSS: f32 = 0.001;

pub fn format_reason(reason: HintReason, alternative: Alternative) -> String {
    let other = match alternative {
        Alternative::Greedy => "the obvious moves",
        Alternative::HeldPiece => "your spot",
        Alternative::Played => "your moves",
    };
    match reason {
        HintReason::Unsolvable => "No order places all the pieces.".into(),
        HintReason::MissesSolution => "This bot gets stuck here, but the planner can place every piece.".into(),
        HintReason::OnlyFirstPiece(slot) => format!("The tray fits only if piece {} goes first.", slot + 1),
        HintReason::AvoidsDeadEnd(_) => format!("It fits every piece, unlike {other}."),
        HintReason::EmptiesBoard => "It empties the board.".into(),
        HintReason::KeepsCombo(_) => format!("It keeps the combo, unlike {other}."),
        HintReason::EndsCombo => "It lets the combo go.".into(),
        HintReason::MoreClears(1) => format!("It clears a line, unlike {other}."),
        HintReason::MoreClears(count) => format!("It clears {count} times, more often than {other}."),
        HintReason::MorePoints(points, _) => format!("It scores {points} more than {other}."),
        HintReason::KeepsRoom(shape, _) => format!("It keeps room for the {}, unlike {other}.", format_shape(shape)),
        HintReason::AvoidsHole(cell) => format!("It avoids a hole at {cell}."),
        HintReason::SetsUpLines(count, _) => format!("It sets up {}.", format_count(count as u64, "line")),
        HintReason::ShorterPerimeter(_) => format!("It packs the blocks tighter than {other}."),
        HintReason::LowerRisk => format!("It leaves a lower risk than {other}."),
        HintReason::BuildsCombo(_) => "It builds the combo.".into(),
        HintReason::RoomForEveryShape => "Every shape still fits.".into(),
        HintReason::PlacesEveryPiece => "It places every piece.".into(),
    }
}

/// Returns the main reason for which the best plan beats the player's moves, with that plan as its subject.
pub fn format_best_plan_reason(reason: HintReason) -> String {
    format_reason(reason, Alternative::Played).replacen("It ", "The better plan ", 1)
}

/// Lists what a completed tray gave up. Returns `None` if that is too little to show.
pub fn format_tray_cost(evaluation: &TrayEvaluation) -> Option<String> {
    let &TrayEvaluation { dropped_combo, points_lost, survival_loss, .. } = evaluation;
    let costs = [
        (dropped_combo > 0).then(|| format!("a combo of {dropped_combo}")),
        (points_lost > 0).then(|| format_count(points_lost, "point")),
        (survival_loss >= MIN_SHOWN_LOSS).then(|| format!("{} of survival", format_percent(survival_loss.into()))),
    ];
    let costs = costs.into_iter().flatten().collect::<Vec<_>>();
    let (last, others) = costs.split_last()?;
    Some(if others.is_empty() {
        format!("It cost {last}.")
    } else {
        format!("It cost {} and {last}.", others.join(", "))
    })
}

pub fn format_risk_label(risk: f32) -> String {
    format!("risk {}", format_percent(risk.into()))
}

pub fn format_risk_sentence(risk: f64, dealer: DealerKind) -> String {
    match risk {
        0.0 => "Any next tray will fit.".into(),
        _ if dealer.is_adversarial() => format!("Next tray's risk: up to {}.", format_percent(risk)),
        _ => format!("Next tray's risk: {}.", format_percent(risk)),
    }
}

/// Returns what `level` adds to the level before it.
pub fn format_partial_hint(hint: &Hint, level: HintLevel) -> String {
    let Some((step, region)) = hint.plan.moves.first().zip(hint.find_target_region()) else { return String::new() };
    let number = step.placement.slot + 1;
    match level {
        HintLevel::Piece if hint.reasons.contains(&HintReason::Unsolvable) => {
            format!("No order places all the pieces. Piece {number} is the best start.")
        }
        HintLevel::Piece if !hint.plan.is_complete => format!("This bot starts with piece {number}, and gets stuck."),
        HintLevel::Piece => format!("The whole tray can be placed. Start with piece {number}."),
        HintLevel::Region if step.lines.is_empty() => {
            let corner = region.iter_cells().next().unwrap_or_default();
            let (vertical, horizontal) =
                (["top", "bottom"][usize::from(corner.row() > 0)], ["left", "right"][usize::from(corner.column() > 0)]);
            format!("Put piece {number} toward the {vertical} {horizontal}.")
        }
        HintLevel::Region => format!("Clear {} with piece {number}.", format_lines(step.lines)),
        HintLevel::Move | HintLevel::Plan => format!("Put piece {number} at {}.", step.placement.origin),
    }
}

pub fn format_loss_summary(analysis: &LossAnalysis) -> String {
    match analysis {
        LossAnalysis::Avoidable { last_solvable_state, .. } => {
            format!("This tray could be placed until move {}.", last_solvable_state.move_count + 1)
        }
        LossAnalysis::Unavoidable { risk, critical_move } => {
            let cause = critical_move.map_or_default(|CriticalMove { move_number, risk_before, risk_after }| {
                match (format_percent(risk_before), format_percent(risk_after)) {
                    (before, after) if before == after => String::new(),
                    (before, after) => format!(" Move {move_number} raised it most, from {before} to {after}."),
                }
            });
            format!("No order fitted. The chance of such a tray was {}.{cause}", format_percent(*risk))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn critical_move_is_omitted_if_its_increase_is_not_visible() {
        for (risk_before, is_expected) in [(0.2, true), (0.998, false)] {
            let critical_move = Some(CriticalMove { move_number: 7, risk_before, risk_after: 0.999 });
            let text = format_loss_summary(&LossAnalysis::Unavoidable { risk: 0.999, critical_move });
            assert_eq!(text.contains("Move 7"), is_expected, "{text}");
        }
    }
}
