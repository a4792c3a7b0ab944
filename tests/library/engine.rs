//! Moves, scoring, revives and the one-line notation.

use blockwise::engine::{Bitboard, ScoreState, Shape};
use blockwise::game::{Deal, GameState, IllegalActionError, PlayerAction};
use proptest::prelude::*;

use crate::fixtures::*;
use crate::reference::ReferenceBoard;

proptest! {
    #![proptest_config(make_proptest_config(400))]

    #[test]
    fn every_move_matches_reference_board(board in generate_board(), shape in generate_shape()) {
        for origin in Bitboard::FULL.iter_cells() {
            let expected = ReferenceBoard::new(board).place_shape(shape, origin);
            let actual = shape.find_legal_origins(board).contains(origin).then(|| shape.place_and_clear(board, origin));
            prop_assert_eq!(
                actual.map(|(board_after, lines)| (board_after, lines.count_lines())),
                expected.map(|(board_after, line_count)| (board_after.to_bitboard(), line_count))
            );
        }
    }

    #[test]
    fn notation_round_trips(position in generate_position(), combo in 0..1000_u32, has_cleared_line: bool) {
        let position = position.with_combo(combo, has_cleared_line);
        prop_assert_eq!(parse_position(&position.to_string()), position);
    }
}

#[test]
fn row_and_column_clear_simultaneously() {
    let position = parse_position(".xxxxxxx/x......./x......./x......./x......./x......./x......./x......x x");
    let mut state = GameState::new(&position, 0);
    let result = state.place_piece(0, "a1".parse().unwrap()).unwrap();
    assert_eq!((result.lines.count_lines(), result.points, state.board.count_cells()), (2, 21, 1));
}

#[test]
fn combo_resets_only_after_tray_without_clear() {
    let mut state = GameState::new(&parse_position(&format!("{EMPTY} x x combo=3 kept=yes")), 0);
    state.place_piece(0, "a1".parse().unwrap()).unwrap();
    state.place_piece(1, "b1".parse().unwrap()).unwrap();
    assert_eq!(state.score_state.combo, 3);
    state.apply_deal(Deal { shapes: [Shape::SINGLE; 3], preview: None, gems: Default::default() });
    let combos = [(0, "a2"), (1, "a3"), (2, "a4")].map(|(slot, origin)| {
        state.place_piece(slot, origin.parse().unwrap()).unwrap();
        state.score_state.combo
    });
    assert_eq!(combos, [3, 3, 0]);
}

#[test]
fn legal_moves_are_determined_after_clear() {
    let is_blocked_after = |origin: &str| {
        let mut state = GameState::new(&parse_position(CLEAR_REQUIRED_POSITION), 0);
        state.place_piece(0, origin.parse().unwrap()).unwrap();
        state.has_no_legal_move()
    };
    assert_eq!((is_blocked_after("h1"), is_blocked_after("b2")), (false, true));
}

#[test]
fn revive_empties_fullest_row_and_column_without_points() {
    let mut state = GameState::new(&parse_position(&format!("{CHECKERBOARD} xx combo=5")), 1);
    state.apply_action(PlayerAction::Revive).unwrap();
    let expected = parse_board(CHECKERBOARD) & !Bitboard::from_row(0) & !Bitboard::from_column(0);
    assert_eq!((state.board, state.score_state, state.revive_count), (expected, ScoreState::default(), 0));

    let mut state = GameState::new(&parse_position(&format!("{EMPTY} xx")), 1);
    assert_eq!(state.apply_action(PlayerAction::Revive), Err(IllegalActionError::ReviveUnavailable));
}
