//! `blockwise review`, `replay` and `stats`.

use std::fs;

use blockwise::Position;
use blockwise::bot::BotKind;
use blockwise::formats::history::format_history_entry;
use blockwise::game::GameSummary;
use jiff::Timestamp;
use serde_json::Value;

use crate::fixture::{CliFixture, serialize_game, simulate_game};

#[test]
fn review_and_replay_read_an_exported_game() {
    let (fixture, game) = (CliFixture::new(), simulate_game(BotKind::Random, 1, 3000));
    fixture.write_file("lost.game", serialize_game(&game));
    let review = fixture.run_json("review lost.game");
    assert!(["avoidable", "unavoidable"].contains(&review["verdict"].as_str().unwrap()));
    assert_eq!(review["trays"].as_array().unwrap().len(), game.player_log().deals().len());
    let trays = review["trays"].as_array().unwrap();
    assert!(
        trays.iter().all(|tray| tray["points_lost"].is_u64() && tray["reasons"].is_array() && tray["loss"].is_f64())
    );
    let is_mistake = |tray: &&Value| ["inaccuracy", "mistake", "blunder"].iter().any(|&grade| tray["grade"] == grade);
    let text = fixture.run_text("review lost.game");
    assert!(text.contains("Accuracy") && text.matches("  played ").count() == trays.iter().filter(is_mistake).count());
    let position: Position = fixture.run_text("replay lost.game --at 4").parse().unwrap();
    assert_eq!(position, game.player_log().state_at(4).to_position());
    fixture.assert_usage_error("replay lost.game --at 9999", "past the end");
}

#[test]
fn unfinished_game_has_a_null_verdict() {
    let fixture = CliFixture::new();
    fixture.write_file("short.game", serialize_game(&simulate_game(BotKind::Greedy, 1, 4)));
    assert_eq!(fixture.run_json("review short.game").get("verdict"), Some(&Value::Null));
}

#[test]
fn commands_default_to_the_stored_games() {
    let (fixture, game) = (CliFixture::new(), simulate_game(BotKind::Random, 1, 3000));
    let (summary, game_file) = (GameSummary::from_game(&game.clone().into()), "games/20270115-080000-000000000.game");
    fixture.write_file("history.jsonl", format_history_entry(&summary)).write_file(game_file, serialize_game(&game));
    assert_eq!(fixture.run_json("review")["score"], summary.score);
    assert_eq!(fixture.run_json("stats")["records"][0]["best_score"], summary.score);
    fixture.run_text("replay --export last.game");
    assert_eq!(fixture.read_file("last.game"), serialize_game(&game));
    fixture.assert_usage_error(&format!("replay --export {game_file} --force"), "is an input");
}

#[test]
fn showing_the_trays_of_todays_daily_seed_records_an_exposure() {
    let compute_daily_seed = || Timestamp::now().strftime("%Y%m%d").to_string().parse::<u64>().unwrap();
    for (args, tray_count) in [("replay a.game --at 4", 2), ("replay a.game --export b.game", 4), ("review a.game", 4)]
    {
        let (fixture, seed) = (CliFixture::new(), compute_daily_seed());
        fixture.write_file("a.game", serialize_game(&simulate_game(BotKind::Planner, seed, 10))).run_text(args);
        let entry = fs::metadata(fixture.resolve_path(&format!("exposure/{seed}/20270115-080000-000000000")));
        let has_date_changed = seed != compute_daily_seed();
        assert!(entry.is_ok_and(|entry| entry.len() == tray_count) || has_date_changed, "{args}");
    }
    let fixture = CliFixture::new();
    fixture.write_file("a.game", serialize_game(&simulate_game(BotKind::Planner, 1, 10))).run_text("review a.game");
    assert!(!fixture.resolve_path("exposure").exists());
}
