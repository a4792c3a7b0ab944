//! The built-in puzzles, the miner, and the diagnosis of a failed attempt.

use blockwise::engine::{Bitboard, Cell, MoveResult, Piece};
use blockwise::game::GameState;
use blockwise::puzzles::{Failure, FailureCause, RatedPuzzle, Task, Theme, list_puzzles, mine_puzzles};
use itertools::Itertools;
use strum::VariantArray;

use crate::fixtures::*;

fn create_puzzle(position: &str, theme: Theme, min_line_count: u32) -> RatedPuzzle {
    RatedPuzzle::from_search(parse_position(position), Task { theme, min_line_count }).unwrap()
}

fn play_moves(puzzle: &RatedPuzzle, moves: [(u8, &str); 3]) -> Vec<MoveResult> {
    let mut state = puzzle.to_state();
    moves.into_iter().map_while(|(slot, origin)| state.place_piece(slot, origin.parse().unwrap()).ok()).collect()
}

/// Plays every sequence through the game's own rules, and counts those that the puzzle accepts.
fn count_accepted_sequences(puzzle: &RatedPuzzle, state: GameState, moves: &mut Vec<MoveResult>) -> u32 {
    let position = state.to_position();
    if position.iter_legal_moves().next().is_none() {
        return puzzle.diagnose_failure(moves).is_none().into();
    }
    let counts = position.iter_legal_moves().map(|placement| {
        let (next_state, results) = state.apply_moves(&[placement]);
        moves.extend(results);
        let count = count_accepted_sequences(puzzle, next_state, moves);
        moves.pop();
        count
    });
    counts.sum()
}

#[test]
fn every_listed_solution_meets_its_task() {
    for puzzle in list_puzzles() {
        let (mut state, mut line_count) = (puzzle.to_state(), 0);
        for step in &puzzle.solution {
            let origin = Cell::from_coordinates(step.row.into(), step.column.into()).unwrap();
            line_count += state.place_piece(step.slot, origin).unwrap().lines.count_lines();
        }
        let is_met = match puzzle.task.theme {
            Theme::FitAll => true,
            Theme::KeepCombo => puzzle.position.combo > 0 && state.score_state.combo > puzzle.position.combo,
            Theme::ClearLines => puzzle.task.min_line_count >= 2 && line_count >= puzzle.task.min_line_count,
            Theme::EmptyBoard => state.board.is_empty(),
        };
        assert!(is_met && state.move_count == 3, "{}", puzzle.position);
        assert_eq!(puzzle.rating, puzzle.difficulty.estimate_rating());
    }
}

#[test]
fn collection_has_every_theme_and_no_symmetric_boards() {
    let counts = list_puzzles().iter().counts_by(|puzzle| puzzle.task.theme);
    assert!(Theme::VARIANTS.iter().all(|theme| counts[theme] >= 250), "{counts:?}");
    assert!(list_puzzles().iter().map(|puzzle| puzzle.position.board.list_symmetries().into_iter().min()).all_unique());
}

#[test]
fn exactly_the_solutions_that_the_search_counts_are_accepted() {
    for &theme in Theme::VARIANTS {
        let puzzles = list_puzzles().iter().filter(|puzzle| puzzle.task.theme == theme);
        for puzzle in puzzles.k_smallest_by_key(2, |puzzle| puzzle.difficulty.sequence_count) {
            assert_eq!(RatedPuzzle::from_search(puzzle.position.clone(), puzzle.task).as_ref(), Some(puzzle));
            if puzzle.difficulty.sequence_count < 5000 {
                let count = count_accepted_sequences(puzzle, puzzle.to_state(), &mut vec![]);
                assert_eq!(count, puzzle.difficulty.solution_count, "{}", puzzle.position);
            }
        }
    }
}

#[test]
fn miner_returns_solvable_puzzles_of_each_theme() {
    let puzzles = mine_puzzles(4, 77, |_| ());
    assert_eq!(puzzles.iter().map(|puzzle| puzzle.task.theme).unique().count(), 4);
    for puzzle in puzzles {
        let moves = puzzle.to_state().apply_moves(&puzzle.find_solution(&[]).unwrap()).1;
        assert_eq!(puzzle.diagnose_failure(&moves), None);
    }
}

#[test]
fn failure_names_the_blocked_piece_and_the_move() {
    let board = "x.xx.x.x/.x.x.xx./x.x.xx.x/xx...xxx/.xx..xx./x.xx.x.x/.x.xx.x./x.x.x.x.";
    let puzzle = create_puzzle(&format!("{board} xx/xx xxx x"), Theme::FitAll, 0);
    let cause =
        FailureCause::PieceBlocked { piece: Piece { slot: 1, shape: parse_shape("xxx") }, since_move_number: Some(2) };
    let moves = play_moves(&puzzle, [(2, "b1"), (0, "d4"), (1, "c4")]);
    assert_eq!(puzzle.diagnose_failure(&moves), Some(Failure { cause, decisive_move_number: Some(2) }));
    assert_eq!(puzzle.find_solution(&moves), None);
}

#[test]
fn failure_names_the_unmet_condition() {
    let position = "xxxxxx../xxxxxx../......../......../......../......../......../........ xx x x combo=4";
    let (no_clear, one_clear) = ([(0, "a8"), (1, "a7"), (2, "a6")], [(0, "g1"), (1, "g2"), (2, "a8")]);
    let remaining_cells = Bitboard::from_row(1) & !Bitboard::from_column(7) | Bitboard(1 << 56);
    for (theme, min_line_count, moves, cause, move_number) in [
        (Theme::KeepCombo, 1, no_clear, FailureCause::ComboEnded(4), 2),
        (Theme::ClearLines, 2, one_clear, FailureCause::TooFewLines { cleared_count: 1, required_count: 2 }, 3),
        (Theme::EmptyBoard, 0, one_clear, FailureCause::CellsRemain(remaining_cells), 3),
    ] {
        let puzzle = create_puzzle(position, theme, min_line_count);
        let expected = Failure { cause, decisive_move_number: Some(move_number) };
        assert_eq!(puzzle.diagnose_failure(&play_moves(&puzzle, moves)), Some(expected));
    }
}
