//! Records and trends computed from the player's history.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::engine::Rules;
use crate::game::{CategoryKey, GameSummary, Habit, PlayerKind};
use crate::statistics::SummaryStatistics;

/// The number of most recent games in a trend.
const TREND_LENGTH: usize = 60;

/// The number of most recent reviewed games in which the costliest habit is found.
const HABIT_GAME_COUNT: usize = 10;

/// The kind of mistake with the highest total regret in recent games. The field names are JSON keys of `stats`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct HabitRecord {
    /// The kind of mistake.
    #[serde(rename = "kind")]
    pub habit: Habit,
    /// Its fraction of the regret of all mistakes in those games.
    #[serde(rename = "share")]
    pub regret_fraction: f32,
    /// The number of games.
    #[serde(rename = "games")]
    pub game_count: usize,
}

impl HabitRecord {
    /// Returns `None` if none of `games` has a classified mistake.
    fn from_games(games: Vec<BTreeMap<Habit, f32>>) -> Option<Self> {
        let regrets = games.iter().rev().flat_map(BTreeMap::clone).into_grouping_map().sum();
        let regrets = regrets.into_iter().sorted_by_key(|&(habit, _)| habit).collect_vec();
        let total_regret: f32 = regrets.iter().map(|(_, regret)| regret).sum();
        let (habit, regret) = regrets.into_iter().max_by(|first, second| first.1.total_cmp(&second.1))?;
        Some(Self { habit, regret_fraction: regret / total_regret, game_count: games.len() })
    }
}

/// The records of one category and player kind. The serialized field names are JSON keys of `stats`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CategoryRecord {
    /// The category's name in its first game.
    #[serde(rename = "category")]
    pub category_name: String,
    /// The category.
    pub category_key: CategoryKey,
    /// Whether the games were assisted.
    pub player: PlayerKind,
    /// The number of finished games.
    #[serde(rename = "games")]
    pub game_count: usize,
    /// The highest score, including abandoned games.
    pub best_score: u64,
    /// The highest number of moves, including abandoned games.
    #[serde(rename = "longest_run")]
    pub max_move_count: u32,
    /// The number of wins, if the mode has a win condition.
    #[serde(rename = "wins")]
    pub win_count: Option<usize>,
}

/// The statistics of a person's games. The trends and medians cover finished, unassisted games under `classic`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct PlayerStatistics {
    /// The number of finished games.
    #[serde(rename = "games")]
    pub game_count: usize,
    /// The records, sorted by category name.
    pub records: Vec<CategoryRecord>,
    /// The most recent scores, oldest first.
    pub score_trend: Vec<u64>,
    /// The most recent accuracies, oldest first.
    pub accuracy_trend: Vec<f32>,
    /// The median number of moves before the first revive.
    #[serde(rename = "median_first_life")]
    pub median_length_before_revive: Option<f64>,
    /// The median number of moves.
    #[serde(rename = "median_with_revives")]
    pub median_length: Option<f64>,
    /// Over the reviewed games of every mode.
    #[serde(rename = "habit")]
    pub costliest_habit: Option<HabitRecord>,
}

impl PlayerStatistics {
    /// `history` is ordered oldest first. Games of bots, stages and lessons are ignored.
    pub fn from_history(history: &[GameSummary]) -> Self {
        let mut builder = StatisticsBuilder::default();
        history.iter().enumerate().for_each(|(game_index, game)| builder.insert_game(game_index, game));
        builder.build_statistics()
    }

    /// Returns the record for `category_key` and `player`, or 0 if there is none.
    pub fn find_best_score(&self, category_key: &CategoryKey, player: PlayerKind) -> u64 {
        let record = self.records.iter().find(|record| record.category_key == *category_key && record.player == player);
        record.map_or(0, |record| record.best_score)
    }
}

/// The part of a [`GameSummary`] that the statistics need.
#[derive(Clone, Copy, Debug)]
struct GameRow {
    record_index: u32,
    score: u64,
    move_count: u32,
    move_count_before_revive: u32,
    accuracy: Option<f32>,
    is_won: Option<bool>,
    is_counted: bool,
}

/// Computes [`PlayerStatistics`] from a stream of games, with 32 bytes for each.
#[derive(Clone, Debug, Default)]
pub struct StatisticsBuilder {
    /// `None` for a game that is ignored.
    rows: Vec<Option<GameRow>>,
    /// The totals stay zero until [`Self::build_statistics`].
    records: Vec<CategoryRecord>,
    record_indices: FxHashMap<(CategoryKey, PlayerKind), u32>,
    /// The regrets of the latest reviewed games, by game index.
    regrets: BTreeMap<usize, BTreeMap<Habit, f32>>,
}

impl StatisticsBuilder {
    /// Replaces the game with `game_index`, or appends `game` if there is none.
    pub fn insert_game(&mut self, game_index: usize, game: &GameSummary) {
        let row = (game.player != PlayerKind::Bot && !game.category_key.is_stage()).then(|| GameRow {
            record_index: self.intern_record(game),
            score: game.score,
            move_count: game.move_count,
            move_count_before_revive: game.move_count_before_revive,
            accuracy: game.accuracy,
            is_won: game.is_won,
            is_counted: game.is_counted(),
        });
        let game_index = game_index.min(self.rows.len());
        match self.rows.get_mut(game_index) {
            Some(earlier) => *earlier = row,
            None => self.rows.push(row),
        }
        self.regrets.remove(&game_index);
        if row.is_some_and(|row| row.is_counted && row.accuracy.is_some()) {
            self.regrets.insert(game_index, game.regret_by_habit.clone());
        }
        if self.regrets.len() > HABIT_GAME_COUNT {
            self.regrets.pop_first();
        }
    }

    /// Returns the statistics of the inserted games.
    pub fn build_statistics(self) -> PlayerStatistics {
        let Self { rows, mut records, regrets, .. } = self;
        for row in rows.iter().flatten() {
            let record = &mut records[row.record_index as usize];
            record.game_count += usize::from(row.is_counted);
            record.best_score = record.best_score.max(row.score);
            record.max_move_count = record.max_move_count.max(row.move_count);
            if let Some(is_won) = row.is_won {
                *record.win_count.get_or_insert(0) += usize::from(is_won && row.is_counted);
            }
        }
        let classic_hash = Rules::classic().compute_hash();
        let iter_classic_games = || {
            rows.iter().flatten().filter(|row| {
                let CategoryRecord { category_key: key, player, .. } = &records[row.record_index as usize];
                let is_classic = key.rules_hash == classic_hash && !key.has_start_position;
                row.is_counted && *player == PlayerKind::Unassisted && is_classic
            })
        };
        let compute_median = |read_length: fn(&GameRow) -> u32| {
            Some(SummaryStatistics::from_sample(iter_classic_games().map(|row| read_length(row).into()))?.median)
        };
        let to_sort_key =
            |record: &CategoryRecord| (record.category_name.clone(), record.category_key.clone(), record.player);
        PlayerStatistics {
            game_count: records.iter().map(|record| record.game_count).sum(),
            score_trend: iter_classic_games().map(|row| row.score).tail(TREND_LENGTH).collect(),
            accuracy_trend: iter_classic_games().filter_map(|row| row.accuracy).tail(TREND_LENGTH).collect(),
            median_length_before_revive: compute_median(|row| row.move_count_before_revive),
            median_length: compute_median(|row| row.move_count),
            costliest_habit: HabitRecord::from_games(regrets.into_values().collect()),
            records: records.into_iter().sorted_by_cached_key(to_sort_key).collect(),
        }
    }

    /// Returns the index of the record for the category and the player of `game`, which it creates on first use.
    fn intern_record(&mut self, game: &GameSummary) -> u32 {
        *self.record_indices.entry((game.category_key.clone(), game.player)).or_insert_with(|| {
            self.records.push(CategoryRecord {
                category_name: game.category_name.clone(),
                category_key: game.category_key.clone(),
                player: game.player,
                game_count: 0,
                best_score: 0,
                max_move_count: 0,
                win_count: None,
            });
            self.records.len() as u32 - 1
        })
    }
}
