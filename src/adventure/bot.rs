//! The four bots in a stage, where they pursue its goal.

use std::cmp::Reverse;

use itertools::Itertools;

use super::beam::{Node, UNLIMITED_WIDTH, find_best_child, search_tray};
use crate::bot::BotKind;
use crate::engine::{Move, Rules, StableRng, TRAY_SIZE};
use crate::evaluation::{Objective, WeightsSource};
use crate::game::{Deal, GameConfig, GameState, PlayerAction, deal_tray};

/// A simulated stage without a move limit counts as lost after this many moves.
const MAX_MOVE_COUNT: u32 = 1000;
/// The beam widths.
const PLANNER_WIDTH: usize = 32;
const MASTER_WIDTH: usize = 160;
/// The number of plans whose boards the value network evaluates.
const MASTER_LEAF_COUNT: usize = 48;
/// The number of plans that are compared on sampled trays.
const MASTER_CANDIDATE_COUNT: usize = 6;
/// The number of sampled trays for each candidate, and the beam width of their search.
const SAMPLE_COUNT: u64 = 10;
const SAMPLE_WIDTH: usize = 3;
/// The value of a risk of 1, in the heuristic's units.
const RISK_PENALTY: f32 = 1500.0;
/// The bonus of a sampled tray that wins, and the penalty for each move that it needs.
const WIN_BONUS: i64 = 700;
const MOVE_PENALTY: i64 = 80;
/// The penalty of a sampled tray that cannot be placed.
const LOSS_PENALTY: i64 = 1500;

/// A bot that pursues the goal of a stage. It receives only a [`GameState`], which holds neither the seed nor a future
/// tray.
#[derive(Clone, Debug, Default)]
pub struct StageBot {
    /// The algorithm.
    pub kind: BotKind,
    /// The value networks of [`BotKind::Master`].
    pub weights: WeightsSource,
}

impl From<BotKind> for StageBot {
    fn from(kind: BotKind) -> Self {
        Self { kind, ..Self::default() }
    }
}

impl StageBot {
    /// Returns moves until the tray is placed, the stage ends or no piece fits. Outside a stage there are none.
    pub fn select_moves(&self, state: &GameState, rules: &Rules) -> Vec<Move> {
        let Some(root) = Node::from_state(state) else { return vec![] };
        match self.kind {
            BotKind::Random => select_random_moves(*state),
            BotKind::Greedy => {
                let is_incomplete = |node: &&Node| !node.is_complete();
                let nodes = std::iter::successors(Some(root), |node| {
                    Some(node).filter(is_incomplete).and_then(find_best_child)
                });
                nodes.last().map_or_default(|node| node.moves.to_vec())
            }
            BotKind::Planner => search_tray(&root, PLANNER_WIDTH, 1)[0].moves.to_vec(),
            BotKind::Master => self.select_master_plan(&root, state, rules).moves.to_vec(),
        }
    }

    /// Plays the stage of `config`, taking every revive, and returns the final state.
    pub fn play_stage(&self, config: &GameConfig) -> GameState {
        play_to_end(
            config.create_initial_state(),
            |state| config.deal_next_tray(state),
            |state| self.select_moves(state, &config.rules),
        )
    }

    /// Ranks the best plans by value and risk, and compares the top ones on sampled next trays.
    fn select_master_plan(&self, root: &Node, state: &GameState, rules: &Rules) -> Node {
        // On the last tray only a win counts, and the beam could miss it.
        let is_last_tray = root.stage.remaining_move_count.is_some_and(|count| count <= TRAY_SIZE as u32);
        let mut leaves =
            search_tray(root, if is_last_tray { UNLIMITED_WIDTH } else { MASTER_WIDTH }, MASTER_LEAF_COUNT);
        if leaves[0].stage.has_ended() || !leaves[0].is_complete() {
            return leaves.swap_remove(0);
        }
        let boards = leaves.iter().map(|leaf| leaf.board).collect_vec();
        let estimates = self.weights.weights().network(Objective::Survive).evaluate_boards(&boards);
        let risk_costs = estimates.iter().map(|estimate| (RISK_PENALTY * estimate.total_risk().min(1.0)) as i64);
        let ranked = leaves.iter().zip(risk_costs).sorted_by_key(|(leaf, risk_cost)| Reverse(leaf.value - risk_cost));
        let best = ranked.take(MASTER_CANDIDATE_COUNT).min_by_key(|&(leaf, risk_cost)| {
            let end = state.apply_moves(&leaf.moves).0;
            let sample_values = (0..SAMPLE_COUNT).map(|index| {
                evaluate_sampled_tray(end, leaf.line_count, rules, StableRng::new(state.board.0, index).next_u64())
            });
            risk_cost / 2 - sample_values.sum::<i64>() / SAMPLE_COUNT as i64
        });
        best.map_or(root, |(leaf, _)| leaf).clone()
    }
}

/// Returns the value of the best plan for the tray that `sample_seed` deals after `state`.
fn evaluate_sampled_tray(mut state: GameState, line_count: u32, rules: &Rules, sample_seed: u64) -> i64 {
    state.apply_deal(deal_tray(rules, sample_seed, &state).deal);
    Node::from_state(&state).map_or(0, |mut root| {
        root.line_count = line_count;
        match &search_tray(&root, SAMPLE_WIDTH, 1)[0] {
            best if best.stage.is_won => best.value + WIN_BONUS - MOVE_PENALTY * best.moves.len() as i64,
            best if best.is_complete() => best.value,
            best => best.value - LOSS_PENALTY,
        }
    })
}

fn select_random_moves(mut state: GameState) -> Vec<Move> {
    let mut rng = StableRng::new(state.board.0, state.move_count.into());
    let play_move = || {
        let placement = rng.sample_item(&state.to_position().iter_legal_moves().collect_vec())?;
        state.apply_action(placement.into()).ok().map(|_| placement)
    };
    std::iter::from_fn(play_move).collect()
}

/// Deals, plays and revives until the stage ends or no piece fits.
pub(super) fn play_to_end(
    mut state: GameState,
    deal_next_tray: impl Fn(&GameState) -> Deal,
    select_moves: impl Fn(&GameState) -> Vec<Move>,
) -> GameState {
    while state.stage.is_some_and(|stage| !stage.has_ended()) && state.move_count < MAX_MOVE_COUNT {
        if state.is_tray_empty() {
            state.apply_deal(deal_next_tray(&state));
        } else if !state.has_no_legal_move() {
            state = state.apply_moves(&select_moves(&state)).0;
        } else if state.apply_action(PlayerAction::Revive).is_err() {
            break;
        }
    }
    state
}
