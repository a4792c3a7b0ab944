//! Each reason of a hint, checked against its position by brute force.

use std::collections::HashSet;

use blockwise::analysis::{Alternative, Hint, HintReason, evaluate_plan};
use blockwise::bot::{Agent, Bot, BotKind};
use blockwise::engine::{Bitboard, Cell, Position, Rules, Shape, StableRng};
use blockwise::game::GameState;
use blockwise::search::{Observation, Plan, find_best_plan};
use itertools::{Itertools, chain};

use crate::fixtures::CHECKERBOARD;

/// Returns whether `shapes` can be placed in this order.
fn fits_in_order(board: Bitboard, shapes: &[Shape]) -> bool {
    let Some((shape, rest)) = shapes.split_first() else { return true };
    shape
        .find_legal_origins(board)
        .iter_cells()
        .any(|origin| fits_in_order(shape.place_and_clear(board, origin).0, rest))
}

fn is_hole(board: Bitboard, cell: Cell) -> bool {
    (!board).iter_cells().filter(|&other| other.manhattan_distance(cell) <= 1).eq([cell])
}

fn generate_position(seed: u64) -> Position {
    let (mut rng, shapes) = (StableRng::new(seed, 0), Rules::blind().iter_shapes().collect_vec());
    let mut board = Bitboard::EMPTY;
    for _ in 0..rng.sample_below(40) {
        let shape = shapes[rng.sample_below(shapes.len() as u64) as usize];
        let origin = shape.find_legal_origins(board).iter_cells().nth(rng.sample_below(3) as usize);
        board = origin.map_or(board, |origin| shape.place_and_clear(board, origin).0);
    }
    let tray = [(); 3].map(|()| Some(shapes[rng.sample_below(shapes.len() as u64) as usize]));
    Position::from_tray(board, tray).with_combo(rng.sample_below(3) as u32, false)
}

#[test]
fn every_reason_is_true_of_its_position() {
    let (rules, mut kinds) = (Rules::blind(), HashSet::new());
    // Random positions rarely empty the board, or lack every other reason.
    let rare_positions = [format!("xxxxx...{} x x x", "/........".repeat(7)), format!("{CHECKERBOARD} x x x")];
    for (seed, position) in
        (0..3000).map(generate_position).chain(rare_positions.map(|text| text.parse().unwrap())).enumerate()
    {
        let observation = Observation::from(position);
        let (position, greedy_bot) = (&observation.position, Bot::from(BotKind::Greedy));
        let bot = if seed % 10 == 5 { greedy_bot.clone() } else { BotKind::Planner.into() };
        let mut hint = Hint::new(&bot, &observation, rules);
        let mut alternative = evaluate_plan(&greedy_bot.select_plan(&observation, rules), &observation, None);
        if let Some(held_move) = position.iter_legal_moves().last().filter(|_| seed % 4 == 3) {
            hint.compare_with_held_move(held_move, &observation, rules);
            if hint.alternative == Alternative::HeldPiece {
                let (state, mut held_plan) =
                    (GameState::new(position, 0).apply_moves(&[held_move]).0, Plan::from_board(position.board));
                chain([held_move], find_best_plan(&state.to_position()).moves)
                    .try_for_each(|step| held_plan.push_move(step))
                    .unwrap();
                alternative = evaluate_plan(&held_plan, &observation, Some(rules));
            }
        }
        let Hint { plan, reasons, .. } = hint;
        let orders =
            position.iter_shapes().permutations(3).filter(|order| fits_in_order(position.board, order)).collect_vec();
        let [clears, alternative_clears] =
            [&plan, &alternative].map(|plan| plan.moves.iter().filter(|step| step.lines.count_lines() > 0).count());
        let lines = (0..8).flat_map(|index| [Bitboard::from_row(index), Bitboard::from_column(index)]);
        let gaps = lines.map(|line| line & !plan.board).filter(|gap| gap.count_cells() <= 2).collect_vec();
        let is_cleared = |cells: Bitboard| {
            cells.iter_cells().all(|cell| plan.moves.iter().any(|step| step.lines.to_mask().contains(cell)))
        };
        assert!(!reasons.is_empty(), "{position}");
        for reason in reasons {
            let is_true = match reason {
                HintReason::Unsolvable => orders.is_empty(),
                HintReason::MissesSolution => !orders.is_empty() && plan.moves.len() < 3,
                HintReason::OnlyFirstPiece(slot) => {
                    orders.iter().all(|order| Some(order[0]) == position.find_shape(slot))
                }
                HintReason::AvoidsDeadEnd(cells) => {
                    alternative.moves.len() < 3
                        && alternative.moves.iter().any(|step| step.placement.to_mask() == cells)
                }
                HintReason::MorePoints(points, cells) => {
                    plan.sum_points() == alternative.sum_points() + points && is_cleared(cells)
                }
                HintReason::LowerRisk => plan.risk.unwrap() < alternative.risk.unwrap(),
                HintReason::EmptiesBoard => plan.board.is_empty(),
                HintReason::KeepsCombo(cells) => {
                    position.combo > 0 && clears > 0 && alternative_clears == 0 && is_cleared(cells)
                }
                HintReason::EndsCombo => position.combo > 0 && clears == 0,
                HintReason::MoreClears(count) => count == clears && clears > alternative_clears,
                HintReason::KeepsRoom(shape, cells) => {
                    Shape::from_cells(cells) == Some(shape)
                        && !cells.intersects(plan.board)
                        && !fits_in_order(alternative.board, &[shape])
                }
                HintReason::AvoidsHole(cell) => is_hole(alternative.board, cell) && !is_hole(plan.board, cell),
                HintReason::SetsUpLines(count, cells) => count == gaps.len() && cells == gaps.iter().copied().collect(),
                HintReason::ShorterPerimeter(length) => {
                    plan.board.compute_perimeter() + length == alternative.board.compute_perimeter()
                }
                HintReason::BuildsCombo(cells) => clears > 0 && is_cleared(cells),
                HintReason::RoomForEveryShape => rules.iter_shapes().all(|shape| fits_in_order(plan.board, &[shape])),
                HintReason::PlacesEveryPiece => plan.moves.len() == 3,
            };
            assert!(is_true, "{reason:?} in {position}");
            kinds.insert(reason.kind());
        }
    }
    assert!(kinds.len() >= 16, "{kinds:?}");
}
