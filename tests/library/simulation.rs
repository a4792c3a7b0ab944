//! Custom agents in the simulator, and the experiments.

use blockwise::bot::{Bot, BotKind};
use blockwise::engine::{Cell, Move, Shape};
use blockwise::evaluation::WeightsSource;
use blockwise::game::IllegalActionError;
use blockwise::search::{Observation, Plan};
use blockwise::simulation::{
    SimulationError, SupplyExperiment, SupplyVerdict, compare_difficulties, sample_risk_per_tray,
};
use blockwise::{Agent, Rules, Simulator};
use itertools::Itertools;

use crate::fixtures::*;

/// Maps the first legal move to the moves of its plan, and does not validate them.
struct ScriptedAgent(fn(Move) -> Vec<Move>);

impl Agent for ScriptedAgent {
    fn select_plan(&self, observation: &Observation, _: &Rules) -> Plan {
        let mut plan = Plan::from_board(observation.position.board);
        plan.moves.extend(self.0(observation.position.iter_legal_moves().next().unwrap()));
        plan
    }
}

fn make_square_rules() -> Rules {
    toml::from_str(r#"shapes = [{ cells = "xx/xx", weight = 1 }]"#).unwrap()
}

#[test]
fn agent_with_partial_plans_is_called_until_move_limit() {
    let rules = make_square_rules();
    let metrics =
        Simulator { move_limit: 40, ..Simulator::new(&rules) }.play_game(&ScriptedAgent(|first| vec![first]), 1);
    assert_eq!(metrics.map(|game| (game.move_count, game.tray_count, game.has_reached_limit)), Ok((40, 14, true)));
}

#[test]
fn illegal_and_empty_plans_are_errors() {
    let rules = make_square_rules();
    let make_collision = |index| IllegalActionError::Collision(parse_shape("xx/xx"), Cell::from_index(index)).into();
    for (agent, expected) in [
        (ScriptedAgent(|_| vec![]), SimulationError::EmptyPlan),
        (ScriptedAgent(|first| vec![first, first]), IllegalActionError::MissingPiece(0).into()),
        (ScriptedAgent(|first| vec![Move { slot: 255, ..first }]), IllegalActionError::MissingPiece(255).into()),
        (
            ScriptedAgent(|first| vec![Move { shape: Shape::SINGLE, ..first }]),
            IllegalActionError::MissingPiece(0).into(),
        ),
        (ScriptedAgent(|first| vec![first, Move { slot: 1, ..first }]), make_collision(0)),
        (ScriptedAgent(|first| vec![Move { origin: Cell::from_index(63), ..first }]), make_collision(63)),
    ] {
        assert_eq!(Simulator::new(&rules).play_games(&agent, 1..=2), Err(expected));
    }
}

#[test]
fn supply_verdict_depends_on_game_lengths_and_sample_counts() {
    let compute_verdict = |supply_name: &str, kinds: &[BotKind], game_count, move_limit| {
        let bots = kinds.iter().map(|&kind| (Bot::from(kind), game_count)).collect();
        let rules = make_rules_with_supply(supply_name);
        let simulator = Simulator { move_limit, ..Simulator::new(&rules) };
        SupplyExperiment { bots, first_seed: 1 }.run_experiment(supply_name, simulator, || ()).unwrap().verdict
    };
    let kinds = [BotKind::Greedy, BotKind::Planner];
    assert_eq!(compute_verdict("v7", &kinds, 60, 3000), SupplyVerdict::Good);
    assert_eq!(compute_verdict("nemesis", &kinds, 4, 3000), SupplyVerdict::TooHard);
    assert_eq!(compute_verdict("v1", &kinds, 2, 90), SupplyVerdict::Unlosable);
    assert_eq!(compute_verdict("v7", &kinds[..1], 4, 3000), SupplyVerdict::Undetermined);
}

#[test]
fn each_difficulty_outscores_next_lower_one() {
    let matchups = compare_difficulties(&(1..=24).collect_vec(), &WeightsSource::default()).unwrap();
    assert_eq!(matchups.len(), 3);
    assert!(matchups.iter().all(|matchup| matchup.wins.mean > 0.55), "{matchups:?}");
}

#[test]
fn particle_filter_agrees_with_counted_deaths() {
    let bot = Bot::from(BotKind::Planner);
    let games = Simulator::new(Rules::blind()).play_games(&bot, 0..6000).unwrap();
    // The first trays of a game are safer than those of a long game.
    let late_tray_counts = games.iter().filter_map(|game| game.tray_count.checked_sub(25).filter(|&count| count > 0));
    let late_tray_counts = late_tray_counts.collect_vec();
    let expected = late_tray_counts.len() as f64 / f64::from(late_tray_counts.iter().sum::<u32>());
    let actual = (0..2).map(|seed| sample_risk_per_tray(&bot, seed)).sum::<f64>() / 2.0;
    // The filter is noisy for a bot that plays much worse than the network that rates its trays.
    assert!((actual / expected - 1.0).abs() < 0.3, "estimated {actual}, counted {expected}");
}
