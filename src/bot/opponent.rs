//! The computer opponent of versus.

use itertools::Itertools;

use super::sequential::{build_plan_sequentially, rank_moves, seed_rng_from_position, select_best_move};
use super::{Agent, Bot, BotKind, Effort};
use crate::engine::{Position, Rules};
use crate::evaluation::{Objective, RoomHeuristic, WeightsSource};
use crate::game::Difficulty;
use crate::search::{Observation, Plan, SearchOptions};

/// [`Difficulty::Rookie`] plays a suboptimal move with a probability of 1 in this many.
const RANDOM_MOVE_PERIOD: u64 = 3;
/// A suboptimal move is sampled from this many moves after the best.
const RANDOM_MOVE_POOL_SIZE: usize = 6;

/// The agent for a [`Difficulty`].
#[derive(Clone, Debug)]
pub struct Opponent {
    /// The strength.
    pub difficulty: Difficulty,
    /// The value networks for [`Difficulty::Nightmare`].
    pub weights: WeightsSource,
}

impl Agent for Opponent {
    fn select_plan(&self, observation: &Observation, rules: &Rules) -> Plan {
        let kind = match self.difficulty {
            Difficulty::Rookie => return select_epsilon_greedy_plan(&observation.position),
            Difficulty::Greedy => BotKind::Greedy,
            Difficulty::Planner => BotKind::Planner,
            Difficulty::Nightmare => BotKind::Master,
        };
        let bot = Bot { kind, objective: Objective::Score, effort: Effort::Standard, weights: self.weights.clone() };
        bot.select_plan(observation, rules)
    }
}

/// Always plays the first piece that fits.
fn select_epsilon_greedy_plan(position: &Position) -> Plan {
    let mut rng = seed_rng_from_position(position);
    build_plan_sequentially(position, SearchOptions::default(), |board, moves| {
        let first_piece_moves = moves.chunk_by(|first, second| first.slot == second.slot).next()?;
        let suboptimal_move = (rng.sample_below(RANDOM_MOVE_PERIOD) == 0).then(|| {
            let pool = rank_moves(board, first_piece_moves, &RoomHeuristic).skip(1).take(RANDOM_MOVE_POOL_SIZE);
            rng.sample_item(&pool.collect_vec())
        });
        suboptimal_move.flatten().or_else(|| select_best_move(board, first_piece_moves, &RoomHeuristic))
    })
}
