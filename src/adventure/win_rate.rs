//! Measures a bot's win rate in a stage over many seeds.

use itertools::Itertools;
use rayon::prelude::*;

use super::StageBot;
use crate::game::GameConfig;
use crate::statistics::{SummaryStatistics, Z_95};

/// A bot's results in one stage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WinRate {
    /// The number of games played.
    pub game_count: usize,
    /// The fraction of games won.
    pub rate: f64,
    /// The 95% Wilson score interval of `rate`.
    pub ci95: [f64; 2],
    /// The median number of moves of the games won.
    pub median_move_count: Option<f64>,
}

/// Returns the number of moves in which `bot` wins the stage of `config` on `seed`, or `None` if it loses.
pub(super) fn count_winning_moves(config: &GameConfig, bot: &StageBot, seed: u64) -> Option<u32> {
    let end = bot.play_stage(&GameConfig { seed, ..config.clone() });
    end.has_won_stage().then_some(end.move_count)
}

pub(super) fn play_seeds(config: &GameConfig, bot: &StageBot, seeds: &[u64]) -> Vec<Option<u32>> {
    seeds.par_iter().map(|&seed| count_winning_moves(config, bot, seed)).collect()
}

/// Plays the stage of `config` on each of `seeds` in parallel. Returns `None` if `seeds` is empty.
pub fn measure_win_rate(config: &GameConfig, bot: &StageBot, seeds: &[u64]) -> Option<WinRate> {
    let wins = play_seeds(config, bot, seeds).into_iter().flatten().map(f64::from).collect_vec();
    let count = Some(seeds.len() as f64).filter(|&count| count > 0.0)?;
    let (rate, z_term) = (wins.len() as f64 / count, Z_95 * Z_95 / count);
    let margin = (z_term * (rate * (1.0 - rate) + z_term / 4.0)).sqrt();
    Some(WinRate {
        game_count: seeds.len(),
        rate,
        ci95: [-margin, margin].map(|offset| ((rate + z_term / 2.0 + offset) / (1.0 + z_term)).clamp(0.0, 1.0)),
        median_move_count: SummaryStatistics::from_sample(wins).map(|statistics| statistics.median),
    })
}
