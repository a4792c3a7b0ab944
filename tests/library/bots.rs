//! The built-in bots, their hints and their weights.

use blockwise::analysis::{Hint, HintReason};
use blockwise::bot::{Bot, BotKind, Effort};
use blockwise::evaluation::{Objective, RoomHeuristic, Weights, WeightsError, WeightsSource};
use blockwise::game::GameState;
use blockwise::search::{NextTrayContext, Observation, SearchOptions, find_best_plan};
use blockwise::simulation::SimulationSummary;
use blockwise::{Agent, Rules, Simulator};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use crate::fixtures::*;

proptest! {
    #![proptest_config(make_proptest_config(60))]

    #[test]
    fn master_places_maximum_number_of_pieces(position in generate_position(), maximizes_score: bool) {
        let objective = if maximizes_score { Objective::Score } else { Objective::Survive };
        let bot = Bot { objective, ..Bot::default() };
        let observation = Observation::from(position.clone());
        let options = SearchOptions { plan_count: 4, ..Default::default() };
        let plans = bot.search_plans(&observation, Rules::blind, options, &RoomHeuristic).unwrap().plans;
        prop_assert_eq!(&plans[0], &bot.select_plan(&observation, Rules::blind()));
        prop_assert!(plans.iter().all(|plan| plan.moves.len() == find_best_plan(&position).moves.len()));
        prop_assert!(plans.iter().map(|plan| plan.board).all_unique());
    }

    #[test]
    fn hint_predicts_results_of_its_moves(position in generate_position(), combo in 0..9_u32, bot_index in 0..4_usize) {
        let mut state = GameState::new(&position.with_combo(combo, false), 0);
        state.tray.rotate_right(1);
        let hint = Hint::new(&Bot::from(BOT_KINDS[bot_index]), &state.to_observation(), Rules::classic());
        for result in hint.plan.moves {
            prop_assert_eq!(state.place_piece(result.placement.slot, result.placement.origin), Ok(result));
        }
        prop_assert!(state.is_tray_empty() || state.has_no_legal_move());
    }

    #[test]
    fn network_is_invariant_under_symmetries(board in generate_board()) {
        let weights = WeightsSource::default();
        let estimates = weights.weights().network(Objective::Survive).evaluate_boards(&board.list_symmetries());
        prop_assert!(estimates.iter().all_equal());
    }
}

#[test]
fn master_survives_longer_than_planner_and_follows_objective() {
    let summarize_games = |kind, objective| {
        let simulator = Simulator { move_limit: 300, ..Simulator::new(Rules::blind()) };
        let games = simulator.play_games(&Bot { kind, objective, ..Bot::default() }, 500..506).unwrap();
        SimulationSummary::from_games(&games).unwrap()
    };
    let [planner, master] = [BotKind::Planner, BotKind::Master].map(|kind| summarize_games(kind, Objective::Survive));
    assert!(master.limit_reached_count >= 5 && planner.limit_reached_count <= 1);
    assert!(summarize_games(BotKind::Master, Objective::Score).score.mean > 1.5 * master.score.mean);
}

#[test]
fn master_places_whole_trays_at_any_tray_limit() {
    let bot = Bot { objective: Objective::Score, effort: Effort::Deep, ..Bot::default() };
    let position = parse_position(&format!("{EMPTY} xx/xx xxx x./xx combo=50"));
    for (rules, tray_limit) in iproduct!([Rules::blind(), Rules::classic(), Rules::phone()], 1..=10) {
        let next_tray = NextTrayContext { tray_count: 1, move_count: 3, ..NextTrayContext::STEADY_STATE };
        let observation = Observation { position: position.clone(), next_tray }.with_tray_limit(Some(tray_limit));
        assert!(bot.select_plan(&observation, rules).is_complete(&position), "{} {tray_limit}", rules.name);
    }
}

#[test]
fn hint_reports_reasons_and_risk() {
    let compute_hint = |text: &str| {
        let state = GameState { tray_count: 20, ..GameState::new(&parse_position(text), 0) };
        Hint::new(&Bot::default(), &state.to_observation(), Rules::classic())
    };
    let hint = compute_hint(&format!("{CLEAR_REQUIRED_POSITION} combo=4"));
    assert_eq!(hint.reasons[0], HintReason::OnlyFirstPiece(0));
    assert!(hint.plan.risk.unwrap() > 0.0);
    assert_eq!(compute_hint(&format!("{CHECKERBOARD} x xxx/xxx/xxx")).reasons, [HintReason::Unsolvable]);
}

#[test]
fn corrupt_weights_are_rejected() {
    let mut bytes = WeightsSource::default().weights().to_bytes();
    assert!(bytes.len() == Weights::FILE_SIZE && Weights::from_bytes(&bytes).is_ok());
    assert_eq!(Weights::from_bytes(&bytes[..bytes.len() - 1]).err(), Some(WeightsError::Corrupt));
    bytes[100_000] ^= 1;
    assert_eq!(Weights::from_bytes(&bytes).err(), Some(WeightsError::Corrupt));
    assert_eq!(Weights::from_bytes(b"hello").err(), Some(WeightsError::InvalidMagic));
}

#[test]
fn weights_of_format_2_are_migrated_with_equal_outputs() {
    const FEATURE_COUNT: usize = 49_513;
    const ACTIVE_FEATURE_COUNT: f32 = 251.0;
    let make_weight = |index: usize| (index * 7 % 11) as f32 / 20.0 - 0.25;
    let row: [i8; 32] = std::array::from_fn(|unit| unit as i8 % 7 - 3);
    let dense = (0..32 + 33 * 32 + 3 * 33).map(make_weight).collect_vec();
    let mut network = row.map(i8::cast_unsigned).repeat(FEATURE_COUNT);
    network.extend(dense.iter().flat_map(|weight| weight.to_le_bytes()));
    let mut bytes = [&b"blockwise weights 2\n"[..], &network, &network].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());

    let compute_input =
        |unit: usize| (ACTIVE_FEATURE_COUNT * f32::from(row[unit]) / 2048.0 + dense[unit]).max(0.0).powi(2);
    let compute_hidden = |index: usize| {
        (dense[33 * 32 + index] + (0..32).map(|unit| compute_input(unit) * dense[32 * (unit + 1) + index]).sum::<f32>())
            .max(0.0)
    };
    let expected = [0, 1, 2].map(|output| {
        (dense[37 * 32 + output]
            + (0..32).map(|index| compute_hidden(index) * dense[32 * (34 + output) + index]).sum::<f32>())
        .exp()
    });
    let weights = Weights::from_bytes(&Weights::from_bytes(&bytes).unwrap().to_bytes()).unwrap();
    let estimate = weights.network(Objective::Score).evaluate_boards(&[parse_board(CHECKERBOARD)])[0];
    for (actual, expected) in
        [estimate.next_tray_risk, estimate.future_risk, estimate.total_breaks()].into_iter().zip(expected)
    {
        assert!((actual / expected - 1.0).abs() < 1e-4, "{actual} != {expected}");
    }
}

#[test]
fn summed_risk_agrees_with_counted_losses() {
    let simulator = Simulator { sums_risk: true, ..Simulator::new(Rules::blind()) };
    let games = simulator.play_games(&Bot::from(BotKind::Planner), 0..120).unwrap();
    let summary = SimulationSummary::from_games(&games).unwrap();
    let (estimate, [low, high]) = (summary.risk_estimate.unwrap(), summary.moves_per_loss_ci95.unwrap());
    assert!((low..high).contains(&estimate.moves_per_loss), "{summary:?}");
    assert!(estimate.moves_per_loss_ci95[1] - estimate.moves_per_loss_ci95[0] < high - low);
}
