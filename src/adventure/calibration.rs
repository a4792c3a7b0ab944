//! Selects the seed and the par of a stage.

use itertools::{Itertools, izip};

use super::StageBot;
use super::win_rate::{count_winning_moves, play_seeds};
use crate::bot::BotKind;
use crate::evaluation::WeightsSource;
use crate::game::GameConfig;

/// Calibration considers this many consecutive seeds.
const CANDIDATE_COUNT: u64 = 200;
/// The candidates are disjoint from the seeds that the lab measures by default.
const MIN_CANDIDATE_SEED: u64 = 1_000_000;
/// The number of seeds, won by `master`, whose median result is selected.
const WINNING_SEED_COUNT: usize = 5;

/// A seed on which `master` wins, and its number of moves there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Calibration {
    /// The seed.
    pub seed: u64,
    /// The number of moves.
    pub par: u32,
}

/// Selects a typical seed for the stage of `config`. Returns `None` if `master` wins on none of the 200 candidates.
///
/// Seeds are preferred on which `planner` wins, and then those on which `greedy` has its more frequent outcome. Of
/// the first five that `master` wins, the one with the median number of moves is selected.
pub fn calibrate_stage(config: &GameConfig, weights: &WeightsSource) -> Option<Calibration> {
    // The candidates depend on the name, or else many stages would deal the same trays.
    let first_seed = MIN_CANDIDATE_SEED + u64::from(crc32fast::hash(config.stage.as_ref()?.name.as_bytes()) >> 8);
    let seeds = (first_seed..first_seed + CANDIDATE_COUNT).collect_vec();
    let [greedy, planner] = [BotKind::Greedy, BotKind::Planner].map(|kind| play_seeds(config, &kind.into(), &seeds));
    let does_greedy_mostly_win = 2 * greedy.iter().flatten().count() > seeds.len();
    let ranked = izip!(seeds, greedy, planner)
        .sorted_by_key(|(_, greedy, planner)| (planner.is_none(), greedy.is_some() != does_greedy_mostly_win));
    let master = StageBot { kind: BotKind::Master, weights: weights.clone() };
    let wins =
        ranked.filter_map(|(seed, ..)| Some(Calibration { seed, par: count_winning_moves(config, &master, seed)? }));
    let sorted_wins = wins.take(WINNING_SEED_COUNT).sorted_by_key(|calibration| calibration.par).collect_vec();
    sorted_wins.get(sorted_wins.len() / 2).copied()
}
