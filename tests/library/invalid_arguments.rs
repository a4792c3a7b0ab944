//! Arguments that no game produces give an error or a consistent result, and never a panic.

use blockwise::adventure::Course;
use blockwise::analysis::{Attempt, Hint, LossAnalysis, Puzzle, Review, evaluate_plan};
use blockwise::bot::{Bot, Opponent, SharedStrategy, select_shared_move};
use blockwise::engine::{Bitboard, Cell, Move, ScoreState, Shape, StableRng, Tray};
use blockwise::evaluation::{Heuristic, LinesHeuristic, RoomHeuristic, Weights, WeightsSource};
use blockwise::formats::journal::read_game;
use blockwise::game::mode::MODES;
use blockwise::game::shared::OwnershipBoard;
use blockwise::game::{
    CursorInput, Deal, Difficulty, Direction, Game, GameConfig, GameEvent, GameState, GameSummary, Mode, PieceCursor,
    PlayerAction, SeatMove, Side, deal_tray,
};
use blockwise::search::{NextTrayContext, Observation, Plan, SearchOptions, is_tray_solvable};
use blockwise::simulation::{
    SimulationSummary, SupplyExperiment, SupplyVerdict, compare_difficulties, run_shared_experiment, summarize_accuracy,
};
use blockwise::statistics::SummaryStatistics;
use blockwise::{Agent, Position, Rules, Simulator};
use jiff::Timestamp;
use proptest::prelude::*;
use proptest::sample::select;

use crate::fixtures::*;

/// Generates values near both ends of the range, which stay near them when truncated to a narrower type.
fn generate_boundary_value() -> impl Strategy<Value = u64> {
    prop_oneof![3 => 0..4_u64, 1 => 0..300_u64, 2 => u64::MAX - 2..=u64::MAX]
}

/// Includes boards with full lines.
fn generate_any_board() -> impl Strategy<Value = Bitboard> {
    let board_with_lines = (generate_board(), 0..10_u8, 0..10_u8)
        .prop_map(|(board, row, column)| board | Bitboard::from_row(row) | Bitboard::from_column(column));
    prop_oneof![6 => board_with_lines, 1 => Just(Bitboard::FULL), 1 => Just(Bitboard::EMPTY)]
}

fn generate_tray() -> impl Strategy<Value = Tray> {
    prop::array::uniform3(prop::option::weighted(0.8, generate_shape()))
}

fn generate_move() -> impl Strategy<Value = Move> {
    (generate_boundary_value(), generate_shape(), any::<u32>()).prop_map(|(slot, shape, index)| Move {
        slot: slot as u8,
        shape,
        origin: Cell::from_index(index),
    })
}

fn generate_deal() -> impl Strategy<Value = Deal> {
    (prop::array::uniform3(generate_shape()), prop::option::of(generate_shape())).prop_map(|(shapes, preview)| Deal {
        shapes,
        preview,
        gems: Default::default(),
    })
}

prop_compose! {
    fn generate_state()(
        board in generate_any_board(),
        tray in generate_tray(),
        [score, combo, move_count, tray_count, revive_count] in prop::array::uniform5(generate_boundary_value()),
        [has_cleared_line, is_reviving] in any::<[bool; 2]>(),
        last_deal in prop::option::of(generate_deal()),
    ) -> GameState {
        let score_state = ScoreState { score, combo: combo as u32, has_cleared_line };
        let (move_count, tray_count, revive_count) = (move_count as u32, tray_count as u32, revive_count as u8);
        let state = GameState { board, tray, score_state, last_deal, ..Default::default() };
        GameState { move_count, tray_count, revive_count, is_reviving, ..state }
    }
}

fn generate_event() -> impl Strategy<Value = GameEvent> {
    let generate_side = || select(vec![Side::Player, Side::Opponent]);
    prop_oneof![
        3 => (generate_side(), generate_deal()).prop_map(|(side, deal)| GameEvent::Deal(side, deal)),
        20 => (generate_side(), generate_move())
            .prop_map(|(side, placement)| GameEvent::Action(side, placement.into())),
        1 => generate_side().prop_map(|side| GameEvent::Action(side, PlayerAction::Revive)),
        1 => select(vec![GameEvent::Undo, GameEvent::Assisted, GameEvent::Resign]),
        1 => generate_boundary_value().prop_map(|tick| GameEvent::Tick(tick as u32)),
        5 => (generate_boundary_value(), generate_move())
            .prop_map(|(seat, placement)| GameEvent::SeatMove(SeatMove { seat: seat as u8, placement })),
    ]
}

fn generate_rules() -> impl Strategy<Value = Rules> {
    select(vec!["none", "v1", "v2", "v6", "v7", "nemesis", "nemesis-preview"]).prop_map(make_rules_with_supply)
}

proptest! {
    #![proptest_config(make_proptest_config(150))]

    #[test]
    fn bitboard_operations_accept_any_distance(
        board in generate_any_board(), distance: u8, bound in generate_boundary_value(),
    ) {
        for shift in [Bitboard::shift_up, Bitboard::shift_down, Bitboard::shift_left, Bitboard::shift_right] {
            let max_cell_count = if distance < 8 { board.count_cells() } else { 0 };
            prop_assert!(shift(board, distance).count_cells() <= max_cell_count);
        }
        let area = u32::from(distance.min(8) * (bound as u8).min(8));
        prop_assert_eq!(Bitboard::from_rectangle(distance, bound as u8).count_cells(), area);
        prop_assert_eq!((Bitboard::from_row(distance) | Bitboard::from_column(distance)).is_empty(), distance >= 8);
        prop_assert_eq!(Cell::from_coordinates(bound as i32, i32::MIN), None);
        prop_assert!(StableRng::new(bound, bound).sample_below(bound) < bound.max(1));
        prop_assert!(Shape::from_cells(board).is_none_or(|shape| shape.count_cells() == board.count_cells()));
        prop_assert!(RoomHeuristic.evaluate_board(board, u32::MAX) > 0);
        prop_assert!(LinesHeuristic.evaluate_board(board, u32::MAX) > 0);
    }

    #[test]
    fn illegal_action_leaves_state_unchanged(state in generate_state(), placement in generate_move()) {
        let legal_move = state.to_position().iter_legal_moves().next();
        for action in [placement.into(), PlayerAction::Revive].into_iter().chain(legal_move.map(Into::into)) {
            let mut result_state = state;
            prop_assert_eq!(result_state.apply_action(action).is_err(), result_state == state);
        }
    }

    #[test]
    fn dealer_and_risk_accept_any_state(
        mut state in generate_state(), rules in generate_rules(), seed in generate_boundary_value(),
    ) {
        prop_assert!((0.0..=1.0).contains(&state.next_tray_context().compute_risk(&rules, state.board)));
        let result = deal_tray(&rules, seed, &state);
        state.apply_deal(result.deal);
        prop_assert!(result.sample_count > 0 && !state.is_tray_empty());
        prop_assert!(!is_tray_solvable(state.board, state.tray) || !state.has_no_legal_move());
    }

    #[test]
    fn bots_return_legal_plans_for_any_state(
        state in generate_state(),
        rules in generate_rules(),
        kind in select(BOT_KINDS.to_vec()),
        [plan_count, max_depth] in prop::array::uniform2(generate_boundary_value().prop_map(|value| value as usize)),
        [is_order_fixed, allows_rotation] in any::<[bool; 2]>(),
    ) {
        let (observation, bot) = (state.to_observation(), Bot::from(kind));
        let options = SearchOptions { plan_count, max_depth, is_order_fixed, allows_rotation };
        let result = bot.search_plans(&observation, || &rules, options, &RoomHeuristic);
        prop_assert_eq!(result.is_ok(), (1..=SearchOptions::MAX_PLAN_COUNT).contains(&plan_count) && max_depth > 0);
        let rookie = Opponent { difficulty: Difficulty::Rookie, weights: WeightsSource::default() };
        let rookie_plan = rookie.select_plan(&observation, &rules);
        for plan in result.into_iter().flat_map(|result| result.plans).chain([rookie_plan]) {
            let mut replayed = Plan::from_board(state.board);
            prop_assert!(plan.moves.iter().all(|&placement| replayed.push_move(placement).is_ok()));
            prop_assert_eq!(replayed, plan);
        }
        prop_assert!(Hint::new(&bot, &observation, &rules).plan.risk.is_some());
    }

    #[test]
    fn master_and_grading_accept_any_piece_count(
        board in generate_any_board(), shapes in prop::collection::vec(generate_shape(), 0..=14),
        count in generate_boundary_value(),
    ) {
        // The second mask keeps the beam search small.
        let position = Position::new(board | parse_board(CHECKERBOARD), shapes.clone());
        prop_assert_eq!(position.is_ok(), shapes.len() <= 12);
        let (config, count) = (GameConfig::new(Mode::default(), 1).into(), count as u32);
        let position = position.unwrap_or_default().with_combo(count, false);
        let preview = shapes.first().copied();
        let (tray_count, move_count) = (count, count);
        let puzzle = Puzzle { config, position, tray_count, move_count, preview, habit: None, stage_start: None };
        let moves = puzzle.position.iter_legal_moves().take(shapes.len()).collect();
        let attempt = Attempt { puzzle, moves };
        let evaluation = attempt.evaluate_attempt(&WeightsSource::default());
        prop_assert!((0.0..=1.0).contains(&evaluation.regret));
    }

    #[test]
    fn unvalidated_plan_can_be_extended_and_evaluated(
        state in generate_state(), moves in prop::collection::vec(generate_move(), 0..=12),
        line_count in generate_boundary_value(),
    ) {
        let mut plan = Plan::from_board(parse_position(CLEAR_REQUIRED_POSITION).board);
        plan.moves.extend(moves.iter().copied());
        plan.line_count = line_count as u32;
        let is_pushed = plan.push_move(Move { slot: 11, shape: Shape::SINGLE, origin: Cell::from_index(7) }).is_ok();
        let observation = Observation { position: state.to_position(), next_tray: NextTrayContext::STEADY_STATE };
        let mut evaluated = evaluate_plan(&plan, &observation, Some(Rules::blind()));
        prop_assert_eq!(evaluated.moves.len(), moves.len() + usize::from(is_pushed));
        evaluated.moves.iter_mut().for_each(|result| result.points = u64::MAX);
        prop_assert_eq!(evaluated.sum_points(), u64::MAX);
    }

    #[test]
    fn cursor_accepts_any_move(
        state in generate_state(), start in generate_move(), target in generate_move(), coordinate: i32,
    ) {
        let (cursor, GameState { board, tray, .. }) = (PieceCursor(start), state);
        let clamped = PieceCursor::from_clamped_coordinates(cursor.piece(), coordinate, coordinate);
        prop_assert!(clamped.is_legal_on(Bitboard::EMPTY));
        prop_assert!(cursor.select_next_piece(board, tray).is_none_or(|next| next.is_legal_on(board)));
        for input in [
            CursorInput::SelectSlot(target.slot), CursorInput::NextPiece, CursorInput::PreviousPiece,
            CursorInput::NextOrigin, CursorInput::PreviousOrigin, CursorInput::Step(Direction::Down),
            CursorInput::MoveToEdge(Direction::Right),
        ] {
            let result = cursor.apply_input(input, board, tray);
            prop_assert!(result == cursor || result.is_legal_on(Bitboard::EMPTY));
        }
        let mut cursor = cursor;
        prop_assert!((0..12).any(|_| cursor.step_toward_target(target, board, tray)));
    }

    #[test]
    fn shared_board_accepts_any_cells_seat_and_cursor(
        masks in prop::collection::vec((generate_any_board(), any::<u8>()), 1..6), placement in generate_move(),
    ) {
        let mut board = OwnershipBoard::default();
        for (cells, owner) in masks {
            let expected = board.simulate_placement(cells, owner);
            prop_assert_eq!((board.place_cells(cells, owner), board.to_bitboard()), expected);
        }
        let (mut game, _) = create_shared_game(2, 1);
        let selected =
            select_shared_move(game.state(), placement.slot, SharedStrategy::OwnerAware, PieceCursor(placement));
        prop_assert_eq!(selected.is_some(), placement.slot < 3);
        // The controllers belong to games with fewer and with more seats.
        for (tick, (_, mut controllers)) in [(1, create_shared_game(1, 2)), (2, create_shared_game(5, 2))] {
            controllers.set_player_cursor(PieceCursor(placement));
            controllers.play_tick(&mut game, Some(placement));
            prop_assert_eq!((game.state().tick(), controllers.cursor(u8::MAX)), (tick, None));
        }
    }

    #[test]
    fn game_accepts_any_events_and_indices(
        definition in select(MODES),
        events in prop::collection::vec(generate_event(), 0..200),
        index in generate_boundary_value().prop_map(|value| value as usize),
    ) {
        let stage = Course::from_mode(definition).and_then(|course| course.load_stage(course.stage_count() - 1));
        let config = stage.unwrap_or_else(|| GameConfig::new(Mode::new(definition, Default::default()).unwrap(), 1));
        let mut game = Game::new(make_header(config)).unwrap();
        for event in events {
            let previous = game.clone();
            prop_assert!(game.apply_event(event).is_ok() || game == previous);
        }
        prop_assert_eq!(&read_game(serialize_game(&game).as_bytes()).unwrap(), &game);
        prop_assert_eq!(game.fork_at(index, Timestamp::MAX).count_steps(), index.min(game.count_steps()));
        prop_assert_eq!(GameSummary::from_game(&game).is_finished, game.is_over());
        if let Game::Solo(game) = game {
            let log = game.player_log();
            prop_assert!(log.state_at(index).move_count <= log.state().move_count);
            prop_assert_eq!(LossAnalysis::from_log(log).is_some(), log.state().has_no_legal_move());
            let mut review = Review::new(*game);
            review.evaluate_remaining_trays(&WeightsSource::default(), || ());
            review.append_evaluations(review.evaluation(0).into_iter().cloned().collect());
            let is_in_range = index < review.tray_count();
            prop_assert_eq!(review.build_attempt(index).is_some(), is_in_range);
            prop_assert_eq!(review.evaluation(index).is_some(), is_in_range);
            prop_assert_eq!(review.aggregate_by_bucket(index).len(), index.max(1).min(review.tray_count()));
            prop_assert!(review.is_complete() && review.select_puzzles(index as u32).len() <= 3);
        }
    }
}

#[test]
fn empty_inputs_have_no_result() {
    assert!(SummaryStatistics::from_sample([]).is_none() && SimulationSummary::from_games(&[]).is_none());
    assert!(compare_difficulties(&[], &WeightsSource::default()).is_none() && run_shared_experiment(&[]).is_none());
    assert!(summarize_accuracy(&[]).is_none() && Weights::from_bytes(&[]).is_err());
    assert!(SummaryStatistics::from_sample([f64::NAN, f64::INFINITY]).unwrap().mean.is_nan());

    let simulator = Simulator { move_limit: 0, revive_count: u8::MAX, ..Simulator::new(Rules::classic()) };
    let experiment = SupplyExperiment { bots: vec![(Bot::default(), 0), (Bot::default(), 2)], first_seed: u64::MAX };
    assert_eq!(experiment.run_experiment("", simulator, || ()).unwrap().verdict, SupplyVerdict::Undetermined);
}
