//! Finds puzzles among the trays of games that `greedy` and `planner` play.

use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use strum::VariantArray;

use super::sequences::visit_all_sequences;
use super::{RatedPuzzle, Task, Theme};
use crate::adventure::estimate_cover_cost;
use crate::bot::{Bot, BotKind};
use crate::engine::{Position, Rules};
use crate::search::find_best_plan;
use crate::simulation::Simulator;

const GAMES_PER_BATCH: u64 = 64;
const MOVES_PER_GAME: u32 = 90;
/// The miner finds this many candidates for each puzzle that it keeps.
const OVERSAMPLING_FACTOR: usize = 5;
const RATING_BAND_WIDTH: u32 = 100;
/// At most one sequence in this many solves a puzzle.
const MIN_SEQUENCES_PER_SOLUTION: u32 = 5;
const MIN_REQUIRED_LINE_COUNT: u32 = 2;

/// Returns `count` puzzles in ascending order of rating, from the games on consecutive seeds from `first_seed`.
///
/// The themes have equal shares, and within a theme the ratings are spread evenly. No two boards are equal under
/// rotation or reflection. `on_progress` receives the fraction of the work that is done.
pub fn mine_puzzles(count: usize, first_seed: u64, on_progress: impl Fn(f64)) -> Vec<RatedPuzzle> {
    let theme_count = Theme::VARIANTS.len();
    let candidate_count = OVERSAMPLING_FACTOR * count.div_ceil(theme_count);
    let (mut candidates, mut known_boards) = (vec![vec![]; theme_count], FxHashSet::default());
    for batch_index in 0.. {
        let is_incomplete = |&theme: &Theme| candidates[theme as usize].len() < candidate_count;
        let incomplete_themes = Theme::VARIANTS.iter().copied().filter(is_incomplete).collect_vec();
        if incomplete_themes.is_empty() {
            break;
        }
        let games = (batch_index * GAMES_PER_BATCH..(batch_index + 1) * GAMES_PER_BATCH).into_par_iter();
        let puzzles: Vec<_> =
            games.flat_map_iter(|index| mine_game(first_seed.wrapping_add(index), &incomplete_themes)).collect();
        for puzzle in puzzles {
            if known_boards.insert(puzzle.position.board.list_symmetries().into_iter().min()) {
                candidates[puzzle.task.theme as usize].push(puzzle);
            }
        }
        on_progress(candidates.iter().map(Vec::len).min().unwrap_or(0) as f64 / candidate_count as f64);
    }
    let shares = (0..theme_count).map(|index| (count + index) / theme_count);
    let selected =
        candidates.into_iter().zip(shares).flat_map(|(puzzles, share)| stratify_by_rating(puzzles).take(share));
    selected.sorted_by_key(|puzzle| (puzzle.rating, puzzle.position.board)).collect()
}

/// Orders `puzzles` so that every prefix takes equally many from each rating band, as far as the bands allow.
fn stratify_by_rating(puzzles: Vec<RatedPuzzle>) -> impl Iterator<Item = RatedPuzzle> {
    let bands = puzzles.into_iter().into_group_map_by(|puzzle| puzzle.rating / RATING_BAND_WIDTH);
    let ranked = bands.into_values().flat_map(|band| band.into_iter().enumerate());
    ranked.sorted_by_key(|(rank, puzzle)| (*rank, puzzle.rating)).map(|(_, puzzle)| puzzle)
}

/// Returns at most one puzzle for each of `themes`.
fn mine_game(seed: u64, themes: &[Theme]) -> Vec<RatedPuzzle> {
    // `greedy` reaches the crowded boards, and `planner` the nearly empty ones.
    let uses_greedy = seed.is_multiple_of(2) && themes != [Theme::EmptyBoard];
    let bot = Bot::from(if uses_greedy { BotKind::Greedy } else { BotKind::Planner });
    let simulator = Simulator { move_limit: MOVES_PER_GAME, ..Simulator::new(Rules::classic()) };
    let mut positions = vec![];
    let trace = simulator.trace_game(&bot, seed, |step| positions.extend(step.deal.map(|_| step.state.to_position())));
    trace.expect("the built-in bots play legal moves");
    let find_puzzle = |&theme: &Theme| match theme {
        // A board can rarely be emptied by its own tray, so it is paired with every tray of the game.
        Theme::EmptyBoard => iproduct!(&positions, &positions)
            .find_map(|(first, second)| create_puzzle(&Position::from_tray(first.board, second.to_tray()), theme)),
        _ => positions.iter().rev().find_map(|position| create_puzzle(position, theme)),
    };
    themes.iter().filter_map(find_puzzle).collect()
}

/// Returns `None` if `position` makes no puzzle of `theme`, or a trivial one.
fn create_puzzle(position: &Position, theme: Theme) -> Option<RatedPuzzle> {
    let filled_count = position.board.count_cells();
    let tray_cell_count: u32 = position.iter_shapes().map(|shape| shape.count_cells()).sum();
    let passes_prefilter = match theme {
        Theme::FitAll => filled_count >= 24,
        Theme::KeepCombo => filled_count >= 16 && position.combo >= 2,
        Theme::ClearLines => filled_count >= 20,
        Theme::EmptyBoard => {
            filled_count >= 10
                && estimate_cover_cost(position.board) <= tray_cell_count
                && find_best_plan(position).board.is_empty()
        }
    };
    if !passes_prefilter {
        return None;
    }
    let (mut complete_count, mut max_line_count, mut can_empty_early) = (0, 0, false);
    visit_all_sequences(position, |sequence| {
        complete_count += u32::from(sequence.is_complete());
        max_line_count = max_line_count.max(if sequence.is_complete() { sequence.line_count } else { 0 });
        can_empty_early |= sequence.has_intermediate_empty_board;
    });
    let min_line_count = match theme {
        // A player who empties the board before the last move would expect that to be a solution.
        Theme::EmptyBoard if can_empty_early => return None,
        Theme::FitAll | Theme::EmptyBoard => 0,
        Theme::KeepCombo => 1,
        Theme::ClearLines => Some(max_line_count).filter(|&count| count >= MIN_REQUIRED_LINE_COUNT)?,
    };
    let combo = if theme == Theme::KeepCombo { position.combo } else { 0 };
    let puzzle = RatedPuzzle::from_search(position.clone().with_combo(combo, false), Task { theme, min_line_count })?;
    // In the other themes, the difficulty must not be that of fitting the pieces alone.
    let compared_count = if theme == Theme::FitAll { puzzle.difficulty.sequence_count } else { complete_count };
    (MIN_SEQUENCES_PER_SOLUTION * puzzle.difficulty.solution_count <= compared_count).then_some(puzzle)
}
