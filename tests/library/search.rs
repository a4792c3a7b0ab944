//! The exact search, the beam search, the heuristics and the exact risk.

use std::assert_matches;
use std::collections::BTreeMap;

use blockwise::analysis::SolveError;
use blockwise::bot::Bot;
use blockwise::engine::{Bitboard, GridError, Move, Shape};
use blockwise::evaluation::{Heuristic, LinearHeuristic, LinesHeuristic, RoomHeuristic};
use blockwise::game::GameState;
use blockwise::search::{
    IllegalMoveError, NextTrayContext, Plan, SearchOptions, SearchOptionsError, find_best_plan, is_tray_solvable,
    search_plans,
};
use blockwise::{Position, Rules, Solver};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use crate::fixtures::*;
use crate::reference::{ReferenceBoard, is_solvable_brute_force, visit_all_sequences};

/// Yields each position with its move count, best value, number of complete sequences, classic risk and blind risk.
fn iter_test_vectors() -> impl Iterator<Item = (Position, Vec<f64>)> {
    include_str!("../data/vectors.txt").lines().map(|line| {
        let (position, values) = line.split_once(" => ").unwrap();
        (parse_position(position), values.split(' ').map(|value| value.parse().unwrap()).collect())
    })
}

fn compute_risk(rules: &Rules, board: Bitboard, preview: Option<Shape>) -> f64 {
    NextTrayContext { preview, ..NextTrayContext::STEADY_STATE }.compute_risk(rules, board)
}

/// Returns the fraction of the trays of `first_shape` and two of `shapes` that are unsolvable.
fn compute_unsolvable_fraction(board: Bitboard, first_shape: Shape, shapes: &[Shape]) -> f64 {
    let trays = iproduct!(shapes, shapes).map(|(&second, &third)| [first_shape, second, third].map(Some));
    trays.filter(|&tray| !is_tray_solvable(board, tray)).count() as f64 / shapes.len().pow(2) as f64
}

#[test]
fn default_solver_assumes_the_classic_rules() {
    assert_eq!(Solver::default().resolve_rules(), Rules::classic());
    assert_eq!(Solver::new(Rules::blind()).resolve_rules(), Rules::blind());
}

#[test]
fn best_values_and_move_counts_match_test_vectors() {
    for (position, expected) in iter_test_vectors() {
        let (plan, shapes) = (find_best_plan(&position), position.iter_shapes().collect_vec());
        let mut sequence_count = 0.0;
        visit_all_sequences(position.board, &shapes, false, &mut |result| {
            sequence_count += f64::from(result.move_count == shapes.len());
        });
        let value = RoomHeuristic.evaluate_board(plan.board, plan.line_count);
        assert_eq!([plan.moves.len() as f64, value as f64, sequence_count], expected[..3], "{position}");
    }
}

#[test]
fn risks_match_test_vectors() {
    for (position, values) in iter_test_vectors() {
        for (rules, expected) in [(Rules::classic(), values[3]), (Rules::blind(), values[4])] {
            assert!((compute_risk(rules, position.board, None) - expected).abs() < 1e-8, "{position} {}", rules.name);
        }
    }
}

/// Has only negative values and bounds only quiet moves, which is the worst case for pruning.
struct NegativePerimeterHeuristic;

impl Heuristic for NegativePerimeterHeuristic {
    fn evaluate_board(&self, board: Bitboard, _: u32) -> i64 {
        -i64::from((!board).compute_perimeter())
    }

    fn bound_quiet_move(&self, board: Bitboard, line_count: u32, last_shape: Shape) -> i64 {
        self.evaluate_board(board, line_count) + i64::from(last_shape.mask().compute_perimeter())
    }
}

fn assert_matches_brute_force(position: &Position, options: SearchOptions, heuristic: &impl Heuristic) {
    let mut best_values: BTreeMap<(usize, Bitboard), i64> = BTreeMap::new();
    let rotations =
        position.iter_shapes().map(|shape| if options.allows_rotation { shape.list_rotations() } else { vec![shape] });
    for shapes in rotations.multi_cartesian_product() {
        visit_all_sequences(position.board, &shapes, options.is_order_fixed, &mut |result| {
            let best_value = best_values.entry((result.move_count, result.board)).or_insert(i64::MIN);
            *best_value = heuristic.evaluate_board(result.board, result.line_count).max(*best_value);
        });
    }
    let depth = best_values.keys().map(|key| key.0).max().unwrap().min(options.max_depth);
    let leaves = best_values.iter().filter(|(key, _)| key.0 == depth).map(|(_, &value)| (depth, value));
    let plans = search_plans(position, options, heuristic).unwrap().plans;
    let actual = plans.iter().map(|plan| (plan.moves.len(), heuristic.evaluate_board(plan.board, plan.line_count)));
    assert_eq!(actual.collect_vec(), leaves.k_largest(options.plan_count).collect_vec(), "{position} {options:?}");
}

proptest! {
    #![proptest_config(make_proptest_config(120))]

    #[test]
    fn top_plans_match_brute_force(
        position in generate_position(), plan_count in 1..30_usize, is_order_fixed: bool, max_depth in 1..8_usize,
    ) {
        let allows_rotation = position.board.count_cells() > 30;
        let options = SearchOptions { plan_count, is_order_fixed, max_depth, allows_rotation };
        assert_matches_brute_force(&position, options, &RoomHeuristic);
        assert_matches_brute_force(&position, options, &NegativePerimeterHeuristic);
        prop_assert_eq!(
            is_tray_solvable(position.board, position.to_tray()),
            is_solvable_brute_force(position.board, position.iter_shapes())
        );
    }

    #[test]
    fn risk_equals_fraction_of_unsolvable_trays(board in generate_board(), shape in generate_shape()) {
        let rules: Rules = toml::from_str(&format!(r#"shapes = [{{ cells = "{shape}", weight = 1 }}]"#)).unwrap();
        let shapes = shape.list_orientations();
        let fractions = shapes.iter().map(|&first| compute_unsolvable_fraction(board, first, &shapes));
        prop_assert!((compute_risk(&rules, board, None) - fractions.sum::<f64>() / shapes.len() as f64).abs() < 1e-12);
        let expected = compute_unsolvable_fraction(board, shape, &shapes);
        prop_assert!((compute_risk(&rules, board, Some(shape)) - expected).abs() < 1e-12);
    }

    #[test]
    fn plans_refer_to_tray_slots(
        board in generate_board(),
        tray in prop::array::uniform3(prop::option::of(generate_shape())),
        is_order_fixed: bool,
    ) {
        let position = Position::from_tray(board, tray);
        let options = SearchOptions { plan_count: 2, is_order_fixed, ..Default::default() };
        for kind in BOT_KINDS {
            let solver = Solver::new(Rules::classic()).with_bot(kind.into()).with_options(options);
            for plan in solver.solve_position(&position).unwrap().plans {
                let mut state = GameState::new(&position, 0);
                for result in plan.moves {
                    prop_assert_eq!(state.place_piece(result.placement.slot, result.placement.origin), Ok(result));
                }
                prop_assert_eq!(state.is_tray_empty(), plan.is_complete);
                prop_assert!(is_order_fixed || plan.is_complete || state.has_no_legal_move());
            }
        }
    }
}

#[test]
fn beam_search_returns_legal_plans_that_are_not_exhaustive() {
    let position = parse_position(&format!("{EMPTY} xxx/xxx/xxx xxxxx x/x/x/x xx/xx xxx/.x. x xx./.xx xxx/xxx"));
    let result =
        search_plans(&position, SearchOptions { plan_count: 3, ..Default::default() }, &RoomHeuristic).unwrap();
    assert!(!result.is_exhaustive);
    assert_eq!(result.plans.iter().unique_by(|plan| plan.board).count(), 3);
    for plan in result.plans {
        assert_eq!(plan.moves.iter().map(|placement| placement.slot).sorted().collect_vec(), (0..8).collect_vec());
        assert!(plan.moves.iter().all(|placement| position.find_shape(placement.slot) == Some(placement.shape)));
        let apply_move =
            |board: ReferenceBoard, placement: &Move| board.place_shape(placement.shape, placement.origin).unwrap().0;
        assert_eq!(plan.moves.iter().fold(ReferenceBoard::new(position.board), apply_move).to_bitboard(), plan.board);
    }
}

#[test]
fn beam_search_returns_many_plans_at_a_limited_depth() {
    let position = parse_position(&format!("{EMPTY} xxx/xxx/xxx xxxxx x/x/x/x xx/xx xxx/.x. x xx./.xx xxx/xxx"));
    let options = SearchOptions { plan_count: 2000, max_depth: 4, ..Default::default() };
    let plans = search_plans(&position, options, &RoomHeuristic).unwrap().plans;
    assert_eq!(plans.iter().filter(|plan| plan.moves.len() == 4).unique_by(|plan| plan.board).count(), 2000);
}

#[test]
fn lines_heuristic_has_documented_value() {
    let position = parse_position(&format!("{EMPTY} xx/xx xxx x./x./xx"));
    let options = SearchOptions { is_order_fixed: true, ..Default::default() };
    let plan = search_plans(&position, options, &LinesHeuristic).unwrap().plans.remove(0);
    assert_eq!(LinesHeuristic.evaluate_board(plan.board, plan.line_count), 58);
}

#[test]
fn each_key_of_heuristic_file_weights_its_feature() {
    let board = parse_board("xxxxxxx./.xxxxx.x/xxxxxx.x/......../......../......../......../........");
    let evaluate_feature = |key: &str| {
        let heuristic: LinearHeuristic = toml::from_str(&format!("{key} = 1")).unwrap();
        heuristic.with_probe_shapes(["x", "x/x/x/x/x", "xxxxx"].map(parse_shape)).evaluate_board(board, 4) / 1_000_000
    };
    let keys = ["lines", "empty_cells", "nearly_full_lines", "holes", "room", "dead_zones", "fitting_shapes"];
    assert_eq!(keys.map(evaluate_feature), [4, 44, 2, 2, 3, 4, 3]);
}

/// Returns rules with more than 64 orientations, all of them awkward. Class `i` weighs `compute_weight(i)`.
fn make_large_rules(supply: &str, compute_weight: impl Fn(u32) -> u32) -> Rules {
    let shapes = "xxx/x.. xxxx/x... xxxx/.x.. xxx/xx. xxx./..xx .xx/xx./.x. xxxx/xx.. xxxxx/x.... xxx/xx./.x. x";
    let mut classes = (0..).zip(shapes.split(' ')).map(|(index, shape)| {
        format!(r#"{{ cells = "{shape}", weight = {}, awkward = true }}"#, compute_weight(index))
    });
    toml::from_str(&format!("shapes = [{}]\n[supply]\n{supply}", classes.join(", "))).unwrap()
}

#[test]
fn risk_is_exact_for_more_than_64_shapes() {
    let (rules, board) = (make_large_rules("", |_| 1), parse_board(CROWDED));
    let shapes = rules.iter_shapes().collect_vec();
    let expected = compute_unsolvable_fraction(board, shapes[0], &shapes);
    assert!(shapes.len() > 64 && expected > 0.0);
    assert!((compute_risk(&rules, board, Some(shapes[0])) - expected).abs() < 1e-12);
}

#[test]
fn risk_depends_only_on_weight_ratios() {
    let max_multipliers = "awkward_times = 255\npressure = { every_moves = 1, up_to_times = 255 }\n\
                           relief = { up_to_cells = 25, from_filled = 0, times = 255 }";
    for (guarantee, preview) in iproduct!(["none", "alive"], [None, Some(parse_shape("xxx/x.."))]) {
        let supply = format!("guarantee = \"{guarantee}\"");
        let small_rules = make_large_rules(&supply, |index| 1 + index);
        let large_rules = make_large_rules(&format!("{supply}\n{max_multipliers}"), |index| 100_000 * (1 + index));
        let [expected, actual] =
            [small_rules, large_rules].map(|rules| compute_risk(&rules, parse_board(CROWDED), preview));
        assert!((0.01..0.99).contains(&expected) && (actual - expected).abs() < 1e-12, "{actual} != {expected}");
    }
}

#[test]
fn options_out_of_range_are_errors() {
    let (position, defaults) = (parse_position(CLEAR_REQUIRED_POSITION), SearchOptions::default());
    for (options, expected) in [
        (SearchOptions { plan_count: 0, ..defaults }, SearchOptionsError::InvalidPlanCount(0)),
        (SearchOptions { plan_count: 10_001, ..defaults }, SearchOptionsError::InvalidPlanCount(10_001)),
        (SearchOptions { max_depth: 0, ..defaults }, SearchOptionsError::ZeroDepth),
    ] {
        assert_eq!(search_plans(&position, options, &RoomHeuristic), Err(expected));
        for kind in BOT_KINDS {
            let solver = Solver::new(Rules::classic()).with_bot(Bot::from(kind)).with_options(options);
            assert_eq!(solver.solve_position(&position), Err(SolveError::InvalidOptions(expected)));
        }
    }
}

#[test]
fn solver_rejects_board_with_full_line() {
    let solver = Solver::new(Rules::classic());
    let position = Position::new(Bitboard::from_row(2), [Shape::SINGLE]).unwrap();
    assert_eq!(solver.solve_position(&position), Err(SolveError::InvalidBoard(GridError::FullRow(3))));
    assert_matches!(
        solver.compute_risk(Bitboard::from_column(1)),
        Err(SolveError::InvalidBoard(GridError::FullColumn('b')))
    );
}

#[test]
fn plan_rejects_illegal_move() {
    let make_move = |slot, origin: &str| Move { slot, shape: parse_shape("xx"), origin: origin.parse().unwrap() };
    let mut plan = Plan::from_board(Bitboard::EMPTY);
    plan.push_move(make_move(0, "a1")).unwrap();
    for placement in [make_move(0, "a2"), make_move(12, "a2"), make_move(1, "b1"), make_move(1, "h2")] {
        assert_eq!(plan.push_move(placement), Err(IllegalMoveError(placement)));
    }
    assert_eq!(plan.moves.len(), 1);
}
