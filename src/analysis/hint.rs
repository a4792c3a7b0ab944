//! A bot's plan for the current tray, with the reasons for it.

use super::reason::compare_plans;
use super::{Alternative, EvaluatedPlan, HintReason, evaluate_plan, explain_plan};
use crate::bot::Agent;
use crate::engine::{Bitboard, Move, Position, Rules};
use crate::search::{Observation, Plan, find_best_plan};

/// How much of a hint is revealed, in ascending order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HintLevel {
    /// Whether the tray can be placed, and which piece goes first.
    Piece,
    /// The lines or the quadrant of the first move.
    Region,
    /// The first move.
    Move,
    /// All moves.
    Plan,
}

/// A recommended plan.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    /// The plan, with its risk.
    pub plan: EvaluatedPlan,
    /// Most important first.
    pub reasons: Vec<HintReason>,
    /// The plan with which `reasons` compare.
    pub alternative: Alternative,
}

impl Hint {
    /// Asks `agent` for a plan and evaluates it.
    pub fn new(agent: &impl Agent, observation: &Observation, rules: &Rules) -> Self {
        let plan = evaluate_plan(&agent.select_plan(observation, rules), observation, Some(rules));
        Self { reasons: explain_plan(&plan, observation, rules), plan, alternative: Alternative::Greedy }
    }

    /// Replaces the reasons with those for which the plan beats `held_move`, unless that is illegal, is part of the
    /// plan, or has no such reason. The plan must start at `observation`.
    pub fn compare_with_held_move(&mut self, held_move: Move, observation: &Observation, rules: &Rules) {
        let (position, mut held_plan) = (&observation.position, Plan::from_board(observation.position.board));
        let is_planned = self.plan.moves.iter().any(|step| step.placement.to_mask() == held_move.to_mask());
        if !self.plan.is_complete || is_planned || held_plan.push_move(held_move).is_err() {
            return;
        }
        let mut tray = position.to_tray();
        tray.get_mut(usize::from(held_move.slot)).map(Option::take);
        let continuation = find_best_plan(&Position::from_tray(held_plan.board, tray));
        continuation.moves.into_iter().for_each(|placement| held_plan.push_legal_move(placement));
        let reasons = compare_plans(&self.plan, &evaluate_plan(&held_plan, observation, Some(rules)), position, rules);
        if !reasons.is_empty() {
            (self.reasons, self.alternative) = (reasons, Alternative::HeldPiece);
        }
    }

    /// Returns the lines that the first move clears, or else the quadrant that holds most of its cells.
    pub fn find_target_region(&self) -> Option<Bitboard> {
        let step = self.plan.moves.first()?;
        if !step.lines.is_empty() {
            return Some(step.lines.to_mask());
        }
        let quadrants = [(0, 0), (0, 4), (4, 0), (4, 4)]
            .map(|(row, column)| Bitboard::from_rectangle(4, 4).shift_down(row).shift_right(column));
        quadrants.into_iter().max_by_key(|&quadrant| (quadrant & step.placement.to_mask()).count_cells())
    }
}
