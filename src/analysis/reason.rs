//! The reasons for a plan, found by comparing it with an alternative.

use itertools::{Itertools, chain};

use super::{EvaluatedPlan, evaluate_plan};
use crate::bot::{Agent, Bot, BotKind};
use crate::engine::{Bitboard, Cell, Piece, Position, Rules, Shape, TRAY_SIZE};
use crate::search::{Observation, find_best_plan};

/// A line with at least this many filled cells is set up for a clear.
const SET_UP_CELL_COUNT: u32 = 6;

/// The plan with which a [`HintReason`] compares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Alternative {
    /// The plan that takes the best-looking single move each time.
    #[default]
    Greedy,
    /// The move that the player is about to make, followed by the `planner` bot's plan.
    HeldPiece,
    /// The moves that the player made.
    Played,
}

/// A fact about a plan, or about how it differs from an [`Alternative`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum HintReason {
    /// No plan places every piece.
    Unsolvable,
    /// The plan leaves pieces although another plan places them all.
    MissesSolution,
    /// No plan that starts with another shape than that of this slot places every piece.
    OnlyFirstPiece(u8),
    /// The alternative, which first deviates from the plan on these cells, does not place every piece.
    AvoidsDeadEnd(Bitboard),
    /// The final board is empty.
    EmptiesBoard,
    /// The plan clears these cells and so keeps the combo, which the alternative loses.
    KeepsCombo(Bitboard),
    /// The plan clears no line, so the combo ends.
    EndsCombo,
    /// This many moves clear a line, which is more than in the alternative.
    MoreClears(usize),
    /// The plan scores this many points more than the alternative, by the lines that it clears at these cells.
    MorePoints(u64, Bitboard),
    /// The shape fits on the final board, at these cells, and does not fit on the alternative's.
    KeepsRoom(Shape, Bitboard),
    /// The cell is an isolated hole on the alternative's final board, and not on the plan's.
    AvoidsHole(Cell),
    /// This many lines lack at most two cells on the final board, and these cells would complete them.
    SetsUpLines(usize, Bitboard),
    /// The filled cells have a perimeter that is shorter than the alternative's by this length.
    ShorterPerimeter(u32),
    /// The next tray has a lower risk than after the alternative.
    LowerRisk,
    /// The plan clears these cells, and so keeps or starts a combo.
    BuildsCombo(Bitboard),
    /// Every shape of the rules fits on the final board.
    RoomForEveryShape,
    /// The plan places every piece, and no other reason applies.
    PlacesEveryPiece,
}

impl HintReason {
    /// Returns the stable name of the variant, in snake case.
    pub fn kind(self) -> &'static str {
        self.into()
    }

    /// Returns the cells concerned, which may be none.
    pub fn cells(self) -> Bitboard {
        match self {
            Self::AvoidsDeadEnd(cells)
            | Self::KeepsCombo(cells)
            | Self::MorePoints(_, cells)
            | Self::KeepsRoom(_, cells)
            | Self::SetsUpLines(_, cells)
            | Self::BuildsCombo(cells) => cells,
            Self::AvoidsHole(cell) => cell.into(),
            _ => Bitboard::EMPTY,
        }
    }
}

/// Returns the reasons for `plan`, most important first. Only a tray that is placed whole and unrotated is compared
/// with greedy. A plan that stops early on purpose may have no reason.
pub fn explain_plan(plan: &EvaluatedPlan, observation: &Observation, rules: &Rules) -> Vec<HintReason> {
    let position = &observation.position;
    let is_unrotated =
        plan.moves.iter().all(|step| position.find_shape(step.placement.slot) == Some(step.placement.shape));
    let is_tray = (1..=TRAY_SIZE).contains(&position.pieces().len()) && is_unrotated;
    if !plan.is_complete {
        let reason =
            is_tray.then(|| if is_solvable(position) { HintReason::MissesSolution } else { HintReason::Unsolvable });
        let mut remaining =
            position.pieces().iter().filter(|piece| plan.moves.iter().all(|step| step.placement.slot != piece.slot));
        let is_blocked = remaining.all(|piece| !piece.shape.has_legal_origin(plan.board));
        return Vec::from_iter(reason.filter(|&reason| is_blocked || reason == HintReason::Unsolvable));
    }
    let greedy =
        is_tray.then(|| evaluate_plan(&Bot::from(BotKind::Greedy).select_plan(observation, rules), observation, None));
    let first_slot = plan.moves.first().map(|step| step.placement.slot).filter(|_| is_tray);
    let order_reason = first_slot.filter(|&slot| is_only_first_piece(position, slot)).map(HintReason::OnlyFirstPiece);
    let comparisons = greedy.map_or_default(|greedy| compare_plans(plan, &greedy, position, rules));
    let (set_up_count, gaps) = find_set_up_lines(plan.board);
    let has_clear_reason =
        comparisons.iter().any(|reason| matches!(reason, HintReason::KeepsCombo(_) | HintReason::MoreClears(_)));
    let facts = [
        (plan.board.is_empty() && !plan.moves.is_empty()).then_some(HintReason::EmptiesBoard),
        (count_clears(plan) > 0 && !has_clear_reason).then_some(HintReason::BuildsCombo(collect_cleared_cells(plan))),
        (set_up_count > 0).then_some(HintReason::SetsUpLines(set_up_count, gaps)),
        rules.iter_shapes().all(|shape| shape.has_legal_origin(plan.board)).then_some(HintReason::RoomForEveryShape),
    ];
    let mut reasons = chain!(order_reason, comparisons, facts.into_iter().flatten()).unique().collect_vec();
    if reasons.is_empty() {
        reasons.push(HintReason::PlacesEveryPiece);
    }
    // The cost follows the main reason, so that it is shown wherever two reasons are.
    if is_combo_at_stake(position) && !plan.moves.is_empty() && count_clears(plan) == 0 {
        reasons.insert(1, HintReason::EndsCombo);
    }
    reasons
}

/// Returns the ways in which the complete `plan` beats `alternative`, most important first. Both start at `position`.
pub(super) fn compare_plans(
    plan: &EvaluatedPlan,
    alternative: &EvaluatedPlan,
    position: &Position,
    rules: &Rules,
) -> Vec<HintReason> {
    if !alternative.is_complete {
        let mut pairs = alternative.moves.iter().zip(&plan.moves);
        let deviation = pairs.find(|(step, planned)| step.placement != planned.placement);
        return Vec::from_iter(deviation.map(|(step, _)| HintReason::AvoidsDeadEnd(step.placement.to_mask())));
    }
    let (clear_count, cleared_cells) = (count_clears(plan), collect_cleared_cells(plan));
    let extra_points = plan.sum_points().saturating_sub(alternative.sum_points());
    let score_reason = match count_clears(alternative) {
        0 if clear_count > 0 && is_combo_at_stake(position) => Some(HintReason::KeepsCombo(cleared_cells)),
        count if clear_count > count => Some(HintReason::MoreClears(clear_count)),
        _ => (extra_points > 0).then_some(HintReason::MorePoints(extra_points, cleared_cells)),
    };
    let (set_up_count, gaps) = find_set_up_lines(plan.board);
    let saved_perimeter = alternative.board.compute_perimeter().saturating_sub(plan.board.compute_perimeter());
    let reasons = [
        (plan.board.is_empty() && !alternative.board.is_empty()).then_some(HintReason::EmptiesBoard),
        score_reason,
        find_kept_room(plan.board, alternative.board, rules),
        (alternative.board.find_holes() & !plan.board.find_holes()).iter_cells().next().map(HintReason::AvoidsHole),
        (set_up_count > find_set_up_lines(alternative.board).0).then_some(HintReason::SetsUpLines(set_up_count, gaps)),
        (saved_perimeter > 0 && !plan.board.is_empty()).then_some(HintReason::ShorterPerimeter(saved_perimeter)),
        plan.risk.zip(alternative.risk).filter(|(risk, other)| risk < other).map(|_| HintReason::LowerRisk),
    ];
    reasons.into_iter().flatten().collect()
}

/// Returns whether the combo ends unless the remaining pieces clear a line.
pub(super) fn is_combo_at_stake(position: &Position) -> bool {
    position.combo > 0 && !position.has_cleared_line
}

fn is_solvable(position: &Position) -> bool {
    find_best_plan(position).is_complete(position)
}

fn count_clears(plan: &EvaluatedPlan) -> usize {
    plan.moves.iter().filter(|step| !step.lines.is_empty()).count()
}

fn collect_cleared_cells(plan: &EvaluatedPlan) -> Bitboard {
    plan.moves.iter().map(|step| step.lines.to_mask()).collect()
}

fn is_only_first_piece(position: &Position, slot: u8) -> bool {
    let can_go_first = |piece: &&Piece| {
        let mut tray = position.to_tray();
        tray[usize::from(piece.slot)] = None;
        let mut boards = piece
            .iter_legal_moves(position.board)
            .map(|step| step.shape.place_and_clear(position.board, step.origin).0);
        boards.any(|board| is_solvable(&Position::from_tray(board, tray)))
    };
    let others = position.pieces().iter().filter(|piece| Some(piece.shape) != position.find_shape(slot)).collect_vec();
    !others.is_empty() && !others.iter().any(can_go_first)
}

/// Returns the number of lines that are set up, and their empty cells.
fn find_set_up_lines(board: Bitboard) -> (usize, Bitboard) {
    let lines = Bitboard::iter_lines();
    let set_up_lines = lines.filter(|&line| (line & board).count_cells() >= SET_UP_CELL_COUNT).collect_vec();
    (set_up_lines.len(), Bitboard::from_iter(set_up_lines) & !board)
}

/// Selects the largest shape that fits on `board` and not on `alternative_board`.
fn find_kept_room(board: Bitboard, alternative_board: Bitboard, rules: &Rules) -> Option<HintReason> {
    let shapes =
        rules.iter_shapes().filter(|shape| shape.has_legal_origin(board) && !shape.has_legal_origin(alternative_board));
    let shape = shapes.max_by_key(|shape| shape.count_cells())?;
    Some(HintReason::KeepsRoom(shape, shape.mask_at(shape.find_legal_origins(board).iter_cells().next()?)))
}
