//! The evaluation of every tray of a game, computed incrementally from the last tray backward.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;

use super::{Attempt, Grade, LossAnalysis, Puzzle, TrayEvaluation};
use crate::engine::MoveResult;
use crate::evaluation::WeightsSource;
use crate::game::{GameState, Habit, PlayerAction, SoloGame};

/// The maximum number of mistakes of one game that become puzzles.
const MAX_PUZZLES_PER_GAME: usize = 3;

/// The finished trays of a game, with the evaluations that are available so far.
#[derive(Clone, Debug)]
pub struct Review {
    game: SoloGame,
    loss_analysis: Option<LossAnalysis>,
    /// The action index at which each tray starts, followed by the one at which the last tray ends.
    tray_start_indices: Vec<usize>,
    /// In reverse order of play.
    evaluations: Vec<TrayEvaluation>,
}

/// The moves of one tray of a [`Review`].
#[derive(Clone, Debug)]
pub struct TrayReplay {
    /// The index of its first action in the player's log.
    pub action_index: usize,
    /// The state before its first move.
    pub start: GameState,
    /// The state after its last move.
    pub end: GameState,
    /// The player's moves.
    pub moves: Vec<MoveResult>,
}

impl Review {
    /// Creates a review in which no tray is evaluated yet.
    pub fn new(game: SoloGame) -> Self {
        let log = game.player_log();
        let tray_starts =
            log.iter_states_from(0).enumerate().dedup_by(|first, second| first.1.tray_count == second.1.tray_count);
        let mut tray_start_indices = tray_starts.map(|(action_index, _)| action_index).collect_vec();
        // A tray that is still in play is excluded.
        if !log.actions().is_empty() && (log.state().has_no_legal_move() || log.state().is_tray_empty()) {
            tray_start_indices.push(log.actions().len());
        }
        Self { loss_analysis: LossAnalysis::from_log(log), game, tray_start_indices, evaluations: vec![] }
    }

    /// Returns the game.
    pub fn game(&self) -> &SoloGame {
        &self.game
    }

    /// Returns the cause of the loss, if the player has no legal move.
    pub fn loss_analysis(&self) -> Option<&LossAnalysis> {
        self.loss_analysis.as_ref()
    }

    /// Returns the number of finished trays.
    pub fn tray_count(&self) -> usize {
        self.tray_start_indices.len() - 1
    }

    /// Returns the number of trays that are evaluated.
    pub fn evaluated_count(&self) -> usize {
        self.evaluations.len()
    }

    /// Returns whether every tray is evaluated.
    pub fn is_complete(&self) -> bool {
        self.evaluated_count() == self.tray_count()
    }

    /// Returns the moves of a tray, or `None` if `tray_index` is out of range.
    pub fn replay_tray(&self, tray_index: usize) -> Option<TrayReplay> {
        let &[action_index, end_index] = self.tray_start_indices.get(tray_index..)?.first_chunk()?;
        let log = self.game.player_log();
        let start = log.state_at(action_index);
        let mut end = start;
        let placements =
            log.actions()[action_index..end_index].iter().filter(|&&action| action != PlayerAction::Revive);
        let moves = placements.filter_map(|&action| end.apply_action(action).ok()?).collect();
        Some(TrayReplay { action_index, start, end, moves })
    }

    /// Returns the player's attempt at a tray, or `None` if `tray_index` is out of range.
    pub fn build_attempt(&self, tray_index: usize) -> Option<Attempt> {
        let TrayReplay { start, moves, .. } = self.replay_tray(tray_index)?;
        let puzzle = Puzzle::from_state(&start, &self.game.header().config);
        Some(Attempt { puzzle, moves: moves.iter().map(|step| step.placement).collect() })
    }

    /// Iterates over the unevaluated trays in the order that [`Self::append_evaluations`] expects.
    pub fn iter_pending_attempts(&self) -> impl Iterator<Item = Attempt> {
        (0..self.count_pending_trays()).rev().filter_map(|tray_index| self.build_attempt(tray_index))
    }

    /// Stores the evaluations of the first elements of [`Self::iter_pending_attempts`]. Any excess is ignored.
    pub fn append_evaluations(&mut self, evaluations: Vec<TrayEvaluation>) {
        self.evaluations.extend(evaluations.into_iter().take(self.count_pending_trays()));
    }

    /// Evaluates all pending trays in parallel, and calls `on_progress` after each.
    pub fn evaluate_remaining_trays(&mut self, weights: &WeightsSource, on_progress: impl Fn() + Sync) {
        let attempts =
            (0..self.count_pending_trays()).into_par_iter().rev().filter_map(|index| self.build_attempt(index));
        self.append_evaluations(
            attempts.map(|attempt| attempt.evaluate_attempt(weights)).inspect(|_| on_progress()).collect(),
        );
    }

    /// Returns the evaluation of a tray, or `None` if it is pending or `tray_index` is out of range.
    pub fn evaluation(&self, tray_index: usize) -> Option<&TrayEvaluation> {
        self.evaluations.get(self.tray_count().checked_sub(tray_index)?.checked_sub(1)?)
    }

    /// Iterates over the evaluated trays with their indices, in the order of play.
    pub fn iter_evaluations(&self) -> impl DoubleEndedIterator<Item = (usize, &TrayEvaluation)> + Clone {
        (self.count_pending_trays()..self.tray_count()).zip(self.evaluations.iter().rev())
    }

    /// Splits the trays into at most `bucket_count` equal buckets. Returns the highest risk and worst grade of each.
    pub fn aggregate_by_bucket(&self, bucket_count: usize) -> Vec<(f32, Grade)> {
        let bucket_count = bucket_count.max(1).min(self.tray_count());
        let mut buckets = vec![(0.0_f32, Grade::Best); bucket_count];
        for (tray_index, evaluation) in self.iter_evaluations() {
            let (risk, grade) = &mut buckets[tray_index * bucket_count / self.tray_count()];
            (*risk, *grade) = (risk.max(evaluation.risk), evaluation.grade().max(*grade));
        }
        buckets
    }

    /// Returns the mean accuracy of the evaluated, solvable trays, in `0.0..=100.0`. Trivial trays count only if there
    /// is no other.
    pub fn compute_accuracy(&self) -> Option<f32> {
        let is_all_trivial =
            self.evaluations.iter().all(|evaluation| evaluation.is_trivial || evaluation.is_unsolvable);
        let counted = self.evaluations.iter().filter(|evaluation| is_all_trivial || !evaluation.is_trivial);
        let accuracies = counted.filter_map(TrayEvaluation::compute_accuracy);
        let (sum, count) =
            accuracies.fold((0.0, 0.0), |(sum, count), accuracy| (sum + f64::from(accuracy), count + 1.0));
        (count > 0.0).then(|| (sum / count) as f32)
    }

    /// Returns the number of solvable trays that have `grade`.
    pub fn count_grade(&self, grade: Grade) -> usize {
        self.evaluations.iter().filter(|evaluation| !evaluation.is_unsolvable && evaluation.grade() == grade).count()
    }

    /// Returns the indices of the evaluated trays that are graded worse than [`Grade::Good`], highest regret first.
    pub fn rank_mistakes(&self) -> Vec<usize> {
        let mistakes = self.iter_evaluations().filter(|(_, evaluation)| !evaluation.is_acceptable());
        mistakes.sorted_by(|first, second| second.1.regret.total_cmp(&first.1.regret)).map(|(index, _)| index).collect()
    }

    /// Returns the total regret for each kind of mistake that occurred.
    pub fn sum_regret_by_habit(&self) -> BTreeMap<Habit, f32> {
        let mistakes =
            self.evaluations.iter().filter_map(|evaluation| Some((evaluation.classify_habit()?, evaluation.regret)));
        mistakes.into_grouping_map().sum().into_iter().collect()
    }

    /// Returns the mistakes and blunders with the highest regret, at most three, among the trays that start after at
    /// least `min_move_count` moves.
    pub fn select_puzzles(&self, min_move_count: u32) -> Vec<Puzzle> {
        let puzzles = self.rank_mistakes().into_iter().map_while(|tray_index| {
            let evaluation = self.evaluation(tray_index).filter(|evaluation| evaluation.grade() >= Grade::Mistake)?;
            Some(Puzzle { habit: evaluation.classify_habit(), ..self.build_attempt(tray_index)?.puzzle })
        });
        puzzles.filter(|puzzle| puzzle.move_count >= min_move_count).take(MAX_PUZZLES_PER_GAME).collect()
    }

    fn count_pending_trays(&self) -> usize {
        self.tray_count() - self.evaluated_count()
    }
}
