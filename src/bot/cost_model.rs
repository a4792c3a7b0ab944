//! Converts an [`Objective`] to costs. The unit is the value of the whole game or, if it is higher, that of the
//! rest of the game, so a loss costs at most 1.

use crate::engine::{Bitboard, DealerKind, Guarantee, Position, Rules, ScoreState, Shape, ShapeDistribution};
use crate::evaluation::{Objective, ValueEstimate};
use crate::search::{NextTrayContext, Plan};

/// The mean number of lines that a tray's cells fill.
const LINES_PER_TRAY: f32 = 1.45;
/// The mean number of lines until a combo breaks or the game is lost.
const MEAN_COMBO_LENGTH: f32 = 600.0;
/// The mean combo of the rest of a game, less the current one, as a fraction of the lines to come.
const COMBO_GROWTH_FRACTION: f32 = 0.66;
/// The value of starting a combo now instead of later, in the same unit.
const COMBO_START_FRACTION: f32 = 0.005;
/// The risk that [`Objective::Survive`] accepts under `blind` to keep the combo. It is below the network's error.
const TIE_TOLERANCE: f32 = 1e-5;
/// The probability under `blind` of a shape whose bounding box is at least 3×3 or five cells long, rounded down.
const BLIND_BULKY_PROBABILITY: f32 = 0.26;
/// Bounds the scale for rules with no such shape.
const MIN_RISK_SCALE: f32 = 0.15;
/// The factor by which each tray in between weakens the effect of a board on a later tray.
const BOARD_PERSISTENCE: f32 = 0.3;
/// Beyond this many trays, a board has no measurable effect.
const BOARD_HORIZON: usize = 6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct CostModel {
    loss_cost: f32,
    combo_break_cost: f32,
    future_break_cost: f32,
    point_reward: f32,
    /// Cells arrive at a fixed rate, so a line that is cleared now cannot extend the combo later.
    line_opportunity_cost: f32,
    combo_increment_reward: f32,
    /// The factors from the network's two risks, which are for the `blind` rules, to those of the game in play.
    risk_factors: [f32; 2],
    /// 0 if the next tray is the last one.
    later_break_factor: f32,
}

impl CostModel {
    pub(crate) fn new(objective: Objective, combo: u32, next_tray: NextTrayContext, rules: &Rules) -> Self {
        let risk_scale = compute_risk_scale(next_tray, rules);
        // The network's error grows relative to the true risk as the rules get easier than those it was trained on.
        let tie_tolerance = TIE_TOLERANCE / (risk_scale * risk_scale);
        let (combo, line_bonus) = (combo as f32, ScoreState::compute_line_bonus(1) as f32);
        let survival_model = Self {
            loss_cost: 1.0,
            combo_break_cost: tie_tolerance,
            future_break_cost: 0.0,
            point_reward: 0.1 * tie_tolerance / (line_bonus * (combo + 1.0)),
            line_opportunity_cost: 0.0,
            combo_increment_reward: 0.0,
            risk_factors: compute_risk_factors(next_tray, rules).map(|factor| risk_scale * factor),
            later_break_factor: f32::from(next_tray.remaining_tray_count > 1),
        };
        if objective == Objective::Survive {
            return survival_model;
        }
        // In points. Each unit of combo earns the line bonus once for each line until the combo or the game ends.
        let remaining_lines = estimate_combo_lines(next_tray.remaining_tray_count);
        let increment_value = line_bonus * remaining_lines;
        let game_value = increment_value * (combo + COMBO_GROWTH_FRACTION * remaining_lines);
        let total_lines =
            estimate_combo_lines(next_tray.remaining_tray_count.saturating_add(next_tray.tray_count).max(1));
        let point_reward =
            1.0 / game_value.max(line_bonus * total_lines * (combo + 1.0).max(COMBO_GROWTH_FRACTION * total_lines));
        let combo_break_cost = point_reward * increment_value * (combo + COMBO_START_FRACTION * remaining_lines);
        // The fraction of the cells on the board that a later tray can still clear.
        let usable_fraction = 1.0 - libm::powf(0.5, next_tray.remaining_tray_count as f32);
        Self {
            loss_cost: point_reward * game_value,
            combo_break_cost,
            future_break_cost: combo_break_cost,
            point_reward,
            line_opportunity_cost: usable_fraction * point_reward * (increment_value + line_bonus * combo),
            combo_increment_reward: point_reward * increment_value,
            ..survival_model
        }
    }

    /// Returns the cost of a tray that clears no line.
    pub(crate) fn combo_break_cost(&self) -> f32 {
        self.combo_break_cost
    }

    /// Returns the cost of the moves of `plan`, played from `start`.
    pub(crate) fn compute_immediate_cost(&self, plan: &Plan, start: &Position) -> f32 {
        if plan.line_count == 0 {
            return if start.has_cleared_line { 0.0 } else { self.combo_break_cost };
        }
        let mut cost = self.line_opportunity_cost * plan.line_count as f32;
        for result in plan.iter_move_results(start).filter(|result| !result.lines.is_empty()) {
            cost -= self.combo_increment_reward + self.point_reward * result.points as f32;
        }
        cost
    }

    /// Returns the expected cost of losses and of combo breaks that have these probabilities.
    pub(crate) fn compute_hazard_cost(&self, risk: f32, break_probability: f32) -> f32 {
        self.loss_cost * risk + self.future_break_cost * break_probability
    }

    /// Returns the expected cost of the next tray and that of all later ones, for a board with this `estimate`.
    pub(crate) fn compute_future_costs(&self, estimate: ValueEstimate) -> [f32; 2] {
        let saturate_risk = |risk: f32| risk / (1.0 + risk * risk).sqrt();
        let [next_factor, later_factor] = self.risk_factors;
        [
            self.compute_hazard_cost(saturate_risk(next_factor * estimate.next_tray_risk), estimate.next_tray_break),
            self.compute_hazard_cost(
                saturate_risk(later_factor * estimate.future_risk),
                self.later_break_factor * estimate.future_breaks,
            ),
        ]
    }
}

/// Returns the expected number of lines within `tray_count` trays before the combo or the game ends.
fn estimate_combo_lines(tray_count: u32) -> f32 {
    MEAN_COMBO_LENGTH * -libm::expm1f(-LINES_PER_TRAY * tray_count as f32 / MEAN_COMBO_LENGTH)
}

/// Returns the approximate risk of `rules` relative to `blind`, at most 1. Nearly every lost tray has bulky shapes, and
/// an adversarial dealer finds them however rare they are.
fn compute_risk_scale(next_tray: NextTrayContext, rules: &Rules) -> f32 {
    if rules.supply.dealer.is_adversarial() {
        return 1.0;
    }
    let ShapeDistribution { shapes, weights } = next_tray.compute_distribution(rules, Bitboard::EMPTY);
    let is_bulky = |shape: Shape| shape.height().min(shape.width()) >= 3 || shape.height().max(shape.width()) == 5;
    let bulky_weight: u64 =
        shapes.into_iter().zip(&weights).map(|(shape, weight)| u64::from(is_bulky(shape)) * weight).sum();
    (bulky_weight as f32 / weights.iter().sum::<u64>() as f32 / BLIND_BULKY_PROBABILITY).clamp(MIN_RISK_SCALE, 1.0)
}

/// A guaranteed tray has no risk, and it gives the player the time to repair the board.
fn compute_risk_factors(next_tray: NextTrayContext, rules: &Rules) -> [f32; 2] {
    let mut later_trays = next_tray.iter_contexts().skip(1).take(BOARD_HORIZON);
    let first_later_risk = later_trays.position(|context| context.find_guarantee(rules) != Guarantee::Full);
    let factors = [
        f32::from(next_tray.find_guarantee(rules) != Guarantee::Full),
        first_later_risk.map_or(0.0, |delay| libm::powf(BOARD_PERSISTENCE, delay as f32)),
    ];
    let tray_count = if rules.supply.dealer.is_adversarial() { DealerKind::CANDIDATE_TRAY_COUNT } else { 1 } as f32;
    factors.map(|factor| factor * tray_count)
}
