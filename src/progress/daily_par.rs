//! The bots' scores on the seed of a daily game.

use crate::bot::{Bot, BotKind};
use crate::game::GameConfig;
use crate::simulation::Simulator;

/// The scores of two bots on a daily seed, with the revives that the player has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DailyPar {
    /// The score of `greedy`.
    pub greedy_score: u64,
    /// The score of `planner`.
    pub planner_score: u64,
}

impl DailyPar {
    /// Plays both bots on the seed and the rules of `config`.
    pub fn from_config(config: &GameConfig) -> Self {
        let simulator = Simulator { revive_count: config.rules.revive_count, ..Simulator::new(&config.rules) };
        let [greedy_score, planner_score] = [BotKind::Greedy, BotKind::Planner].map(|kind| {
            simulator.play_game(&Bot::from(kind), config.seed).expect("the built-in bots play legal moves").score
        });
        Self { greedy_score, planner_score }
    }
}
