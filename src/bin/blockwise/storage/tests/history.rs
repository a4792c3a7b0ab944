//! The history, and the migration of lines without `category_key`.

use blockwise::analysis::PlayerStatistics;
use blockwise::game::GameSummary;
use blockwise::game::Habit;
use blockwise::game::mode::{DAILY, ModeOptions, NEMESIS, SHARED, VERSUS};
use itertools::Itertools;

use super::*;

fn make_summary(second: i64) -> GameSummary {
    GameSummary::from_game(&make_game(second))
}

fn append_summaries(fixture: &StorageFixture, summaries: &[GameSummary]) {
    let mut storage = fixture.open_storage();
    summaries.iter().for_each(|summary| storage.save_review(summary.clone(), vec![]));
    storage.close_storage().unwrap();
}

fn format_keyless_line(second: i64, category_name: &str) -> String {
    let totals = r#""player":"unassisted","score":275,"moves":33,"first_life":20,"finished":true"#;
    format!("\n{{\"started\":\"{}\",\"category\":\"{category_name}\",{totals}}}", make_id(second))
}

fn make_config(mode: Mode, rules: &Rules, supply: Option<&str>) -> GameConfig {
    let supply = supply.map_or(rules.supply.clone(), |name| name.parse().unwrap());
    GameConfig { rules: mode.apply_mode_constraints(rules.with_supply(supply)), ..GameConfig::new(mode, 1) }
}

#[test]
fn truncated_line_loses_no_other_line() {
    let fixture = StorageFixture::new();
    append_summaries(&fixture, &[make_summary(1)]);
    let text = fs::read_to_string(fixture.paths.history_file()).unwrap();
    fixture.write_file("history.jsonl", text + "\n{\"started\":\"20");
    let reviewed = GameSummary { accuracy: Some(50.0), ..make_summary(1) };
    append_summaries(&fixture, &[make_summary(2), reviewed.clone()]);
    let history = fixture.open_storage().create_reader().load_history();
    assert_eq!(history.games, [reviewed, make_summary(2)]);
    assert!(history.warning.unwrap().to_string().starts_with("1 damaged line"));
}

#[test]
fn history_in_utf16_accepts_new_lines() {
    let fixture = StorageFixture::new();
    fixture.write_file("history.jsonl", encode_utf16(&format_keyless_line(1, "classic")));
    append_summaries(&fixture, &[make_summary(2)]);
    let history = fixture.open_storage().create_reader().load_history();
    assert_eq!((history.games.len(), history.warning.is_none()), (2, true));
}

#[test]
fn game_abandoned_before_its_first_move_has_no_line() {
    let (fixture, game) = (StorageFixture::new(), make_empty_game(GameConfig::new(Mode::default(), 1), 1));
    let mut storage = fixture.open_with_game(&game);
    storage.finish_game(GameSummary::from_game(&game));
    storage.flush_writes().unwrap();
    assert!(storage.create_reader().load_history().games.is_empty() && !storage.has_unfinished_game());
}

#[test]
fn keyless_line_gets_the_key_of_new_games_without_its_game_file() {
    let make_mode = |definition| Mode::new(definition, ModeOptions::default()).unwrap();
    let (classic, blind) = (Rules::classic(), Rules::blind());
    let start = Some(blockwise::Position::default());
    let cases = [
        ("classic", make_config(Mode::default(), classic, None)),
        ("classic, v5", make_config(Mode::default(), classic, Some("v5"))),
        ("classic, nemesis-preview", make_config(Mode::default(), classic, Some("nemesis-preview"))),
        ("classic, blind, none", make_config(Mode::default(), blind, None)),
        ("classic, blind", make_config(Mode::default(), blind, Some("v7"))),
        ("classic, v1, from a position", GameConfig { start, ..make_config(Mode::default(), classic, Some("v1")) }),
        ("daily", make_config(make_mode(&DAILY), classic, None)),
        ("nemesis", make_config(make_mode(&NEMESIS), classic, None)),
        ("nemesis, preview", make_config(make_mode(&NEMESIS), classic, Some("nemesis-preview"))),
        ("versus greedy", make_config(make_mode(&VERSUS), classic, None)),
        ("versus greedy, blind, none", make_config(make_mode(&VERSUS), blind, None)),
        ("shared by 3, v2", make_config(make_mode(&SHARED), classic, Some("v2"))),
    ];
    let fixture = StorageFixture::new();
    fixture.write_file("history.jsonl", (1..).zip(&cases).map(|(id, case)| format_keyless_line(id, case.0)).join(""));
    let games = fixture.open_storage().create_reader().load_history().games;
    for (summary, (category_name, config)) in games.iter().zip_eq(cases) {
        assert_eq!((&summary.category_key, summary.score), (&config.to_category_key(), 275), "{category_name}");
    }
}

#[test]
fn ambiguous_category_name_is_resolved_by_the_header_once() {
    let mut edited_rules = Rules::blind().clone();
    edited_rules.revive_count = 9;
    let own_rules = toml::from_str(r#"shapes = [{ cells = "x", weight = 1 }]"#).unwrap();
    let mut custom_supply_rules = Rules::classic().clone();
    custom_supply_rules.supply.opening_tray_count = 3;
    let cases = [
        ("classic, blind, none", Rules::blind()),
        ("classic, blind, none", &edited_rules),
        ("classic, custom (own rules), none", &own_rules),
        ("classic, custom", &custom_supply_rules),
    ];
    let fixture = StorageFixture::new();
    let mut expected_keys = vec![];
    for (id, (_, rules)) in (1..).zip(cases) {
        let game = make_empty_game(make_config(Mode::default(), rules, None), id);
        expected_keys.push(game.header().config.to_category_key());
        fixture.open_with_game(&game);
    }
    fixture.write_file("history.jsonl", (1..).zip(cases).map(|(id, case)| format_keyless_line(id, case.0)).join(""));
    let load_keys =
        || fixture.open_storage().create_reader().load_history().games.into_iter().map(|game| game.category_key);
    assert!(expected_keys.iter().all_unique());
    assert_eq!(load_keys().collect_vec(), expected_keys);
    fs::remove_dir_all(fixture.paths.data_directory.join("games")).unwrap();
    assert_eq!(load_keys().collect_vec(), expected_keys);
}

#[test]
fn unknown_rules_without_a_game_file_are_grouped_by_name() {
    let fixture = StorageFixture::new();
    let names = ["classic, a (own rules)", "classic, a (own rules)", "classic, b (own rules)", "classic"];
    fixture.write_file("history.jsonl", (1..).zip(names).map(|(id, name)| format_keyless_line(id, name)).join(""));
    let keys = fixture
        .open_storage()
        .create_reader()
        .load_history()
        .games
        .into_iter()
        .map(|game| game.category_key)
        .collect_vec();
    assert!(keys[0] == keys[1] && keys[1..].iter().all_unique());
}

#[test]
fn streamed_statistics_equal_those_of_the_loaded_history() {
    let fixture = StorageFixture::new();
    let make_finished = |second| GameSummary { is_finished: true, score: second as u64, ..make_summary(second) };
    let make_reviewed = |second| GameSummary {
        accuracy: Some(second as f32),
        regret_by_habit: [(if second < 5 { Habit::Hole } else { Habit::NoRoom }, 0.5)].into(),
        ..make_finished(second)
    };
    append_summaries(&fixture, &(1..=14).map(make_finished).chain((1..=14).rev().map(make_reviewed)).collect_vec());
    let (statistics, _) = crate::storage::load_statistics(&fixture.paths);
    let history = fixture.open_storage().create_reader().load_history();
    assert_eq!(statistics, PlayerStatistics::from_history(&history.games));
    assert_eq!((statistics.game_count, statistics.costliest_habit.unwrap().regret_fraction), (14, 1.0));
}
