//! Seeded matches between the opponents of versus, and between the bots of the shared board.

use itertools::Itertools;
use jiff::Timestamp;
use rayon::prelude::*;
use serde::Serialize;
use strum::VariantArray;

use super::Simulator;
use crate::bot::{Opponent, SeatControllers, SharedStrategy};
use crate::engine::TRAY_SIZE;
use crate::evaluation::WeightsSource;
use crate::game::mode::{ModeOptions, SHARED, VERSUS};
use crate::game::shared::MAX_SEAT_COUNT;
use crate::game::{Difficulty, Game, GameConfig, GameHeader, Mode, PlayerKind};
use crate::statistics::SummaryStatistics;

/// The matches of one difficulty against the next lower one. The serialized field names are JSON keys of `lab`.
#[derive(Clone, Debug, Serialize)]
pub struct MatchupResult {
    /// The higher difficulty.
    #[serde(rename = "level")]
    pub difficulty: Difficulty,
    /// The lower difficulty.
    #[serde(rename = "below")]
    pub opponent: Difficulty,
    /// 1 for a win and 0 otherwise, so that the mean is the win rate.
    pub wins: SummaryStatistics,
    /// The score of the higher difficulty.
    pub score: SummaryStatistics,
}

/// Plays a versus match on each of `seeds` for every pair of adjacent difficulties. Returns `None` if `seeds` is empty.
pub fn compare_difficulties(seeds: &[u64], weights: &WeightsSource) -> Option<Vec<MatchupResult>> {
    let mode = Mode::new(&VERSUS, ModeOptions::default()).ok()?;
    let rules = mode.default_rules();
    let simulator = Simulator { move_limit: mode.tray_limit()? * TRAY_SIZE as u32, ..Simulator::new(&rules) };
    let scores = Difficulty::VARIANTS.iter().map(|&difficulty| {
        let games =
            simulator.play_games(&Opponent { difficulty, weights: weights.clone() }, seeds.iter().copied()).ok()?;
        Some((difficulty, games.iter().map(|game| game.score as f64).collect_vec()))
    });
    let scores = scores.collect::<Option<Vec<_>>>()?;
    let matchups = scores.array_windows().map(|[(opponent, opponent_scores), (difficulty, scores)]| {
        let wins = scores.iter().zip(opponent_scores).map(|(score, opponent_score)| f64::from(score > opponent_score));
        Some(MatchupResult {
            difficulty: *difficulty,
            opponent: *opponent,
            wins: SummaryStatistics::from_sample(wins)?,
            score: SummaryStatistics::from_sample(scores.iter().copied())?,
        })
    });
    matchups.collect()
}

/// The results of bots on the shared board. The serialized field names are JSON keys of `lab`.
#[derive(Clone, Debug, Serialize)]
pub struct SharedReport {
    /// The score of [`SharedStrategy::OwnerAware`] in two-seat matches, in which the seats alternate.
    pub owner_aware_score: SummaryStatistics,
    /// The score of [`SharedStrategy::ShapeOnly`] in the same matches.
    pub shape_only_score: SummaryStatistics,
    /// 1 for a win of [`SharedStrategy::OwnerAware`] and 0 otherwise.
    pub owner_aware_wins: SummaryStatistics,
    /// The lowest score in matches of six owner-aware bots.
    #[serde(rename = "lowest_of_six")]
    pub six_seat_min_score: SummaryStatistics,
    /// The mean score of each seat in those matches.
    #[serde(rename = "mean_by_seat")]
    pub mean_score_by_seat: Vec<f64>,
}

/// Plays a two-seat and a six-seat match on each of `seeds`. Returns `None` if `seeds` is empty.
pub fn run_shared_experiment(seeds: &[u64]) -> Option<SharedReport> {
    let two_seat_scores = seeds.par_iter().map(|&seed| {
        let owner_aware_seat = (seed % 2) as u8;
        let select_strategy =
            |seat| if seat == owner_aware_seat { SharedStrategy::OwnerAware } else { SharedStrategy::ShapeOnly };
        let scores = play_shared_match(seed, 2, select_strategy)?;
        Some((scores[usize::from(owner_aware_seat)], scores[usize::from(1 - owner_aware_seat)]))
    });
    let two_seat_scores: Vec<(f64, f64)> = two_seat_scores.collect::<Option<_>>()?;
    let six_seat_scores =
        seeds.par_iter().map(|&seed| play_shared_match(seed, MAX_SEAT_COUNT, |_| SharedStrategy::OwnerAware));
    let six_seat_scores: Vec<Vec<f64>> = six_seat_scores.collect::<Option<_>>()?;
    let min_scores = six_seat_scores.iter().filter_map(|scores| scores.iter().copied().reduce(f64::min));
    let compute_seat_mean =
        |seat: usize| Some(SummaryStatistics::from_sample(six_seat_scores.iter().map(|scores| scores[seat]))?.mean);
    Some(SharedReport {
        owner_aware_score: SummaryStatistics::from_sample(two_seat_scores.iter().map(|scores| scores.0))?,
        shape_only_score: SummaryStatistics::from_sample(two_seat_scores.iter().map(|scores| scores.1))?,
        owner_aware_wins: SummaryStatistics::from_sample(
            two_seat_scores.iter().map(|scores| f64::from(scores.0 > scores.1)),
        )?,
        six_seat_min_score: SummaryStatistics::from_sample(min_scores)?,
        mean_score_by_seat: (0..MAX_SEAT_COUNT).filter_map(compute_seat_mean).collect(),
    })
}

/// Returns the final score of each seat.
fn play_shared_match(seed: u64, seat_count: usize, select_strategy: impl Fn(u8) -> SharedStrategy) -> Option<Vec<f64>> {
    let mode =
        Mode::new(&SHARED, ModeOptions { bot_count: Some(seat_count as u8 - 1), ..ModeOptions::default() }).ok()?;
    let header = GameHeader::new(GameConfig::new(mode, seed), PlayerKind::Bot, Timestamp::UNIX_EPOCH);
    let Game::Shared(mut game) = Game::new(header).ok()? else { return None };
    let mut controllers = SeatControllers::new(game.state(), |seat| Some(select_strategy(seat)));
    while !game.is_over() {
        controllers.play_tick(&mut game, None);
    }
    Some(game.state().seats().iter().map(|seat| seat.score as f64).collect())
}
