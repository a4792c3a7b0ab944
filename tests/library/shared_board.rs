//! The shared board and the piece cursor that its bots move.

use blockwise::engine::{Bitboard, Cell, Move};
use blockwise::game::PieceCursor;
use blockwise::game::shared::OwnershipBoard;
use blockwise::simulation::run_shared_experiment;
use itertools::Itertools;
use proptest::prelude::*;

use crate::fixtures::*;

fn parse_cells(names: &str) -> Bitboard {
    names.split(' ').map(|name| name.parse::<Cell>().unwrap()).collect()
}

/// Returns the points of each resulting clear.
fn place_cells(board: &mut OwnershipBoard, names: &str, owner: u8) -> Vec<u64> {
    board.place_cells(parse_cells(names), owner).iter().map(|clear| clear.points).collect()
}

#[test]
fn line_scores_for_each_distinct_owner() {
    let mut board = OwnershipBoard::default();
    for (names, owner) in [("a1 b1 c1", 0), ("d1 e1", 1), ("f1", 1)] {
        place_cells(&mut board, names, owner);
    }
    assert_eq!(place_cells(&mut board, "g1 h1", 2), [24]);
}

#[test]
fn only_fragments_fall_and_can_cascade() {
    let mut board = OwnershipBoard::default();
    for (names, owner) in [("b8 c8 d8 e8 f8 g8 h8", 0), ("c5", 0), ("a1 a2", 1), ("c1 c2", 1), ("b1", 1)] {
        place_cells(&mut board, names, owner);
    }
    assert_eq!(place_cells(&mut board, "d1 e1 f1 g1 h1", 1), [8, 16]);
    assert_eq!(board.to_bitboard(), parse_cells("c4 c5"));
    assert_eq!(board.find_owner("c4".parse().unwrap()), Some(1));
}

#[test]
fn owner_aware_strategy_wins_and_all_six_seats_score() {
    let report = run_shared_experiment(&(1..=12).collect_vec()).unwrap();
    assert!(report.owner_aware_score.mean > report.shape_only_score.mean);
    assert!(report.six_seat_min_score.min > 0.0);
}

#[test]
fn events_reproduce_game_and_no_bot_starves() {
    let (mut game, mut controllers) = create_shared_game(5, 7);
    let mut snapshot = None;
    while !game.is_over() {
        controllers.play_tick(&mut game, None);
        snapshot = snapshot.or((game.state().tick() == 100).then(|| game.clone()));
    }
    assert!(game.state().seats().iter().all(|seat| seat.move_count > 16));
    let (mut replayed, _) = create_shared_game(5, 7);
    game.iter_events().for_each(|event| _ = replayed.apply_event(event).unwrap());
    assert_eq!((&replayed, Some(game.replay_until(100))), (&game, snapshot));
}

#[test]
fn seat_order_is_uniform() {
    let (mut game, mut controllers) = create_shared_game(3, 1);
    let first_seats = (0..200).map(|_| {
        controllers.play_tick(&mut game, None);
        game.state().compute_seat_order(&game.header().config)[0]
    });
    assert!(first_seats.counts().values().all(|count| (33..67).contains(count)));
}

proptest! {
    #![proptest_config(make_proptest_config(200))]

    #[test]
    fn cursor_reaches_any_legal_move_within_ten_inputs(
        board in generate_board(), shapes in prop::array::uniform3(generate_shape()), slot in 0..3_u8,
    ) {
        let (shape, tray) = (shapes[usize::from(slot)], shapes.map(Some));
        for origin in shape.find_legal_origins(board).iter_cells() {
            let (mut cursor, target) = (PieceCursor::from_tray(board, tray).unwrap(), Move { slot, shape, origin });
            prop_assert!(cursor.is_legal_on(board));
            // One selection, a move to the edge and three steps on each axis, and the placement.
            prop_assert!((0..10).any(|_| cursor.step_toward_target(target, board, tray)));
            prop_assert_eq!(cursor.0, target);
        }
    }
}
