//! Grades the play of one tray by its regret: what it gave up relative to the hint, in the hint's own cost model.

use itertools::Itertools;
use serde::Serialize;

use super::loss::find_last_solution;
use super::playout::estimate_loss_probability;
use super::reason::{compare_plans, is_combo_at_stake};
use super::stage::evaluate_stage_tray;
use super::{HintReason, Puzzle, evaluate_plan};
use crate::bot::cost_model::CostModel;
use crate::bot::{Agent, Bot, Effort};
use crate::engine::{Bitboard, Move, MoveResult};
use crate::evaluation::{Objective, WeightsSource};
use crate::game::Habit;
use crate::search::{ClearTable, Observation, Plan};

/// The regret at which the accuracy of a tray is 100 / e.
const ACCURACY_SCALE: f32 = 0.04;
/// A plan is compared with the deep hints only if its loss probability is at most this factor times that of the
/// standard ones, plus this offset. A deep hint differs from them by far less, and its search is slow.
const HINT_RISK_BOUND: (f32, f32) = (3.0, 0.005);

/// A bucket of regret, in ascending order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    /// Below 0.1%.
    Best,
    /// Below 1%.
    Good,
    /// Below 4%.
    Inaccuracy,
    /// Below 12%.
    Mistake,
    /// 12% or more.
    Blunder,
}

impl Grade {
    fn from_regret(regret: f32) -> Self {
        match regret {
            ..0.001 => Self::Best,
            ..0.01 => Self::Good,
            ..0.04 => Self::Inaccuracy,
            ..0.12 => Self::Mistake,
            _ => Self::Blunder,
        }
    }
}

/// A player's moves for one tray.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// The tray.
    pub puzzle: Puzzle,
    /// The moves in the order of play. An illegal move and all after it are ignored.
    pub moves: Vec<Move>,
}

/// The comparison of an [`Attempt`] with the best plan.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TrayEvaluation {
    /// The fraction of the game's expected score that the attempt gave up, by risk, combo and points together.
    pub regret: f32,
    /// The probability of surviving the next [`SURVIVAL_HORIZON`](super::SURVIVAL_HORIZON) trays that the attempt gave
    /// up, relative to the safest plan.
    pub survival_loss: f32,
    /// The points that `best_moves` score beyond those of the attempt.
    pub points_lost: u64,
    /// The combo that the attempt ended and `best_moves` keep, or 0.
    pub dropped_combo: u32,
    /// The risk after the attempt, or 1 if it is incomplete.
    pub risk: f32,
    /// The risk after `best_moves`, or 1 if they are incomplete.
    pub best_risk: f32,
    /// The best plan.
    pub best_moves: Vec<MoveResult>,
    /// How `best_moves` beat the attempt, most important first.
    pub reasons: Vec<HintReason>,
    /// Whether neither the combo nor survival was at stake, so that nearly any plan is as good as the best.
    pub is_trivial: bool,
    /// Whether no plan places every piece, so that the tray has no grade.
    pub is_unsolvable: bool,
}

impl Attempt {
    /// Compares the attempt with the plans of the `master` bot that uses `weights`.
    pub fn evaluate_attempt(&self, weights: &WeightsSource) -> TrayEvaluation {
        let (start, rules) = (self.puzzle.to_state(), &self.puzzle.config.rules);
        let (end, results) = start.apply_moves(&self.moves);
        if start.stage.is_some() {
            return evaluate_stage_tray(&start, &end, rules, weights);
        }
        let observation = self.puzzle.to_observation();
        let grader = Grader { attempt: self, observation: &observation, weights };
        let played = Plan::from_moves(start.board, results.iter().map(|result| result.placement));
        if end.is_tray_empty() {
            return grader.grade_complete_plan(&played);
        }
        let states = (0..=played.moves.len()).map(|move_count| start.apply_moves(&played.moves[..move_count]).0);
        match find_last_solution(&self.puzzle.config, states) {
            None => {
                let best_moves = grader
                    .select_plan(Objective::Score, Effort::Fast)
                    .iter_move_results(&observation.position)
                    .collect();
                let reasons = vec![HintReason::Unsolvable];
                TrayEvaluation {
                    risk: 1.0,
                    best_risk: 1.0,
                    best_moves,
                    reasons,
                    is_unsolvable: true,
                    ..Default::default()
                }
            }
            Some((state, solution)) => {
                let kept_moves = &played.moves[..(state.move_count - start.move_count) as usize];
                let best = Plan::from_moves(start.board, kept_moves.iter().chain(&solution.moves).copied());
                let safest = grader.select_plan(Objective::Survive, Effort::Standard);
                let survival_loss = 1.0 - grader.estimate_loss_probability(safest.board);
                // Failing a solvable tray has the maximum regret, even if the next one would probably fail too.
                TrayEvaluation { regret: 1.0, survival_loss, ..grader.compare_with_best(&played, &best) }
            }
        }
    }
}

struct Grader<'a> {
    attempt: &'a Attempt,
    observation: &'a Observation,
    weights: &'a WeightsSource,
}

impl Grader<'_> {
    fn select_plan(&self, objective: Objective, effort: Effort) -> Plan {
        let bot = Bot { objective, effort, weights: self.weights.clone(), ..Bot::default() };
        bot.select_plan(self.observation, &self.attempt.puzzle.config.rules)
    }

    fn estimate_loss_probability(&self, board: Bitboard) -> f32 {
        let network = self.weights.weights().network(Objective::Survive);
        estimate_loss_probability(board, self.observation.next_tray, &self.attempt.puzzle.config.rules, network) as f32
    }

    fn grade_complete_plan(&self, played: &Plan) -> TrayEvaluation {
        let [best, safest] =
            [Objective::Score, Objective::Survive].map(|goal| self.select_plan(goal, Effort::Standard));
        let boards = [played.board, best.board, safest.board];
        let estimates =
            boards.iter().unique().map(|&board| (board, self.estimate_loss_probability(board))).collect_vec();
        let [played_loss, best_loss, safest_loss] =
            boards.map(|board| estimates.iter().find(|entry| entry.0 == board).map_or_default(|entry| entry.1));
        let survival_loss = (played_loss - safest_loss).max(0.0);
        let regret = (self.compute_cost(played, played_loss) - self.compute_cost(&best, best_loss)).clamp(0.0, 1.0);

        let (factor, offset) = HINT_RISK_BOUND;
        let is_hint = Grade::from_regret(regret) > Grade::Good
            && played_loss <= factor * best_loss.max(safest_loss) + offset
            && (safest.moves == played.moves
                || [Objective::Score, Objective::Survive]
                    .into_iter()
                    .any(|goal| self.select_plan(goal, Effort::Deep).moves == played.moves));
        let (regret, best) = if is_hint { (0.0, played) } else { (regret, &best) };
        let is_trivial = played_loss == 0.0
            && !is_combo_at_stake(&self.observation.position)
            && Grade::from_regret(regret) <= Grade::Good;
        TrayEvaluation { regret, survival_loss, is_trivial, ..self.compare_with_best(played, best) }
    }

    /// Returns the cost of `plan` under [`Objective::Score`], with `loss_probability` in place of the network's risk.
    fn compute_cost(&self, plan: &Plan, loss_probability: f32) -> f32 {
        let (Observation { position, next_tray }, rules) = (self.observation, &self.attempt.puzzle.config.rules);
        let cost_model = CostModel::new(Objective::Score, position.combo, *next_tray, rules);
        let distribution = next_tray.compute_distribution(rules, plan.board);
        let break_probability = ClearTable::new(plan.board, &distribution).break_probability;
        cost_model.compute_immediate_cost(plan, position)
            + cost_model.compute_hazard_cost(loss_probability, break_probability)
    }

    /// Fills in the fields that are exact.
    fn compare_with_best(&self, played: &Plan, best: &Plan) -> TrayEvaluation {
        let (position, rules) = (&self.observation.position, &self.attempt.puzzle.config.rules);
        let drops_combo = is_combo_at_stake(position) && played.line_count == 0 && best.line_count > 0;
        let [played, best] = [played, best].map(|plan| evaluate_plan(plan, self.observation, Some(rules)));
        let [risk, best_risk] =
            [&played, &best].map(|plan| plan.risk.filter(|_| plan.is_complete).unwrap_or(1.0) as f32);
        TrayEvaluation {
            points_lost: best.sum_points().saturating_sub(played.sum_points()),
            dropped_combo: if drops_combo { position.combo } else { 0 },
            risk,
            best_risk,
            reasons: compare_plans(&best, &played, position, rules),
            best_moves: best.moves,
            ..Default::default()
        }
    }
}

impl TrayEvaluation {
    /// Returns the bucket of the regret.
    pub fn grade(&self) -> Grade {
        Grade::from_regret(self.regret)
    }

    /// Returns whether the attempt solves its puzzle: its grade is [`Grade::Good`] or better.
    pub fn is_acceptable(&self) -> bool {
        self.grade() <= Grade::Good
    }

    /// Returns the accuracy in `0.0..=100.0`, or `None` if the tray is unsolvable.
    pub fn compute_accuracy(&self) -> Option<f32> {
        (!self.is_unsolvable).then(|| 100.0 * libm::expf(-self.regret / ACCURACY_SCALE))
    }

    /// Returns the kind of the mistake, or `None` if the attempt is acceptable or has no reason.
    pub fn classify_habit(&self) -> Option<Habit> {
        Some(match self.reasons.first().filter(|_| !self.is_acceptable())? {
            HintReason::AvoidsDeadEnd(_) => Habit::DeadEnd,
            _ if self.dropped_combo > 0 => Habit::DroppedCombo,
            HintReason::EmptiesBoard | HintReason::MoreClears(_) | HintReason::MorePoints(..) => Habit::MissedClear,
            HintReason::KeepsRoom(..) => Habit::NoRoom,
            HintReason::AvoidsHole(_) => Habit::Hole,
            _ => Habit::Scatter,
        })
    }
}
