//! Game lengths of bots, for comparison with a player's.

use std::ops::RangeInclusive;

use itertools::iproduct;
use serde::Serialize;

use super::{SimulationSummary, Simulator};
use crate::bot::{Bot, BotKind};
use crate::engine::Rules;

/// The design target for a person's median game length, in moves.
pub const TARGET_GAME_LENGTH: RangeInclusive<f64> = 60.0..=150.0;
const BASELINE_GAME_COUNT: u64 = 60;

/// A bot's median game length with the `classic` shapes. The serialized field names are JSON keys of `stats`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Baseline {
    /// The bot.
    pub bot: BotKind,
    /// The name of the supply.
    pub supply: &'static str,
    /// The median number of moves without revives.
    #[serde(rename = "first_life")]
    pub median_length_before_revive: f64,
    /// The median number of moves with two revives.
    #[serde(rename = "with_revives")]
    pub median_length: f64,
}

/// Plays 60 games for each of `greedy` and `planner`, under the supplies `v7` and `v5`.
pub fn compute_baselines() -> Vec<Baseline> {
    let baselines = iproduct!(["v7", "v5"], [BotKind::Greedy, BotKind::Planner]).filter_map(|(supply, bot)| {
        let rules = Rules::classic().with_supply(supply.parse().ok()?);
        let compute_median = |revive_count| {
            let games = Simulator { revive_count, ..Simulator::new(&rules) }
                .play_games(&Bot::from(bot), 1..=BASELINE_GAME_COUNT);
            Some(SimulationSummary::from_games(&games.ok()?)?.move_count.median)
        };
        Some(Baseline {
            bot,
            supply,
            median_length_before_revive: compute_median(0)?,
            median_length: compute_median(rules.revive_count)?,
        })
    });
    baselines.collect()
}
