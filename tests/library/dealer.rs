//! The random and the adversarial dealer.

use blockwise::bot::{Bot, BotKind};
use blockwise::engine::{Bitboard, Shape};
use blockwise::game::{Deal, GameEvent, GameState, Side, deal_tray};
use blockwise::search::is_tray_solvable;
use blockwise::simulation::SimulationSummary;
use blockwise::{Rules, Simulator};
use itertools::{Itertools, chain, iproduct};

use crate::fixtures::*;

#[test]
fn deals_of_each_seed_are_pinned() {
    let board = parse_board(CROWDED);
    let states = [(Bitboard::EMPTY, 0), (board, 3), (board, 5000)].map(|(board, tray_count)| GameState {
        board,
        tray_count,
        ..Default::default()
    });
    let rule_sets = ["v7", "v3", "nemesis", "nemesis-preview"].map(make_rules_with_supply);
    let mut lines = iproduct!(chain([Rules::blind()], &rule_sets), [0, 42, u64::MAX]).map(|(rules, seed)| {
        let deals = states.iter().map(|state| GameEvent::Deal(Side::Player, deal_tray(rules, seed, state).deal));
        format!("{} {} {seed}: {}\n", rules.name, rules.supply.name(), deals.format(", "))
    });
    assert_eq!(lines.join(""), include_str!("../data/deals.txt"));
}

#[test]
fn planner_never_loses_under_full_guarantee() {
    let rules = make_rules_with_supply("v1");
    let games =
        Simulator { move_limit: 301, ..Simulator::new(&rules) }.play_games(&Bot::from(BotKind::Planner), 1..=20);
    assert!(games.unwrap().iter().all(|game| game.has_reached_limit));
}

#[test]
fn planner_always_loses_under_default_supply() {
    let games = Simulator::new(Rules::classic()).play_games(&Bot::from(BotKind::Planner), 1..=80);
    assert!(games.unwrap().iter().all(|game| !game.has_reached_limit));
}

#[test]
fn every_deal_satisfies_its_guarantee() {
    let is_solvable = |state: &GameState, deal: &Deal| is_tray_solvable(state.board, deal.shapes.map(Some));
    for (supply_name, game_count) in [("v7", 60), ("nemesis", 4), ("nemesis-preview", 4)] {
        let rules = make_rules_with_supply(supply_name);
        let simulator = Simulator { revive_count: 2, ..Simulator::new(&rules) };
        let deals = (0..game_count).flat_map(|seed| collect_deals(simulator, BotKind::Greedy, seed)).collect_vec();
        for (state, deal) in &deals {
            assert!(deal.shapes.iter().any(|shape| shape.has_legal_origin(state.board)));
            assert!(state.tray_count >= 10 && !state.is_reviving || is_solvable(state, deal));
        }
        assert!(deals.iter().any(|(state, deal)| !is_solvable(state, deal)), "{supply_name} dealt no unsolvable tray");
    }
}

#[test]
fn shape_frequencies_match_weights() {
    const TRAY_COUNT: u32 = 20_000;
    let rules = make_rules_with_supply("none");
    let states = (0..TRAY_COUNT).map(|tray_count| GameState { tray_count, ..Default::default() });
    let counts = states.flat_map(|state| deal_tray(&rules, 9, &state).deal.shapes).counts();
    let distribution = rules.compute_distribution(Bitboard::EMPTY, 0);
    let chi_square_terms = rules.iter_shapes().map(|shape| {
        let expected = 3.0 * f64::from(TRAY_COUNT) * distribution.probability(shape);
        (counts[&shape] as f64 - expected).powi(2) / expected
    });
    // With 30 degrees of freedom, 60 is the critical value at p = 0.001.
    assert!(chi_square_terms.sum::<f64>() < 60.0);
    assert_eq!(distribution.probability(Shape::SINGLE), 8.0 / 97.0);
}

#[test]
fn unsatisfiable_guarantee_falls_back_to_single_cells() {
    for supply_name in ["v1", "nemesis", "nemesis-preview"] {
        let shapes = r#"shapes = [{ cells = "xxxxx/xxxxx/xxxxx/xxxxx/xxxxx", weight = 1 }]"#;
        let rules = toml::from_str(&format!("supply = \"{supply_name}\"\n{shapes}")).unwrap();
        let result = deal_tray(&rules, 1, &GameState::default());
        assert_eq!((result.deal.shapes, result.is_fallback), ([Shape::SINGLE; 3], true));
    }
}

#[test]
fn adversarial_dealer_shortens_games_and_preserves_bot_ranking() {
    let compute_median_length = |kind: BotKind, rules: &Rules| {
        let games = Simulator { move_limit: 150, ..Simulator::new(rules) }.play_games(&Bot::from(kind), 1..=11);
        SimulationSummary::from_games(&games.unwrap()).unwrap().move_count.median
    };
    let [greedy, planner, master] = [BotKind::Greedy, BotKind::Planner, BotKind::Master]
        .map(|kind| compute_median_length(kind, &make_rules_with_supply("nemesis")));
    assert!(12.0 <= greedy && greedy < planner && planner < master, "{greedy} {planner} {master}");
    assert!(planner <= compute_median_length(BotKind::Planner, Rules::classic()) / 2.0);
}

#[test]
fn next_tray_contains_preview() {
    let rules = make_rules_with_supply("nemesis-preview");
    let deals = collect_deals(Simulator { move_limit: 100, ..Simulator::new(&rules) }, BotKind::Planner, 3);
    assert!(deals.len() > 10);
    assert!(deals.array_windows().all(|[(_, current), (_, next)]| next.shapes.contains(&current.preview.unwrap())));
}
