//! Stage files, and the studies of stages and puzzles.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::fixture::CliFixture;

const STAGE: &str = r#"# A comment.
name = "Mine"
goal = { gems = 2 }
moves = 12
board = """
xx*xxx..
........
........
........
........
........
........
..*.....
"""
"#;

fn parse_json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn adventure_study_prints_an_object_for_each_stage_in_order() {
    let fixture = CliFixture::new();
    let reports = parse_json_lines(&fixture.run_text("lab --study adventure --bots greedy --games 1 --json"));
    assert_eq!(reports.iter().map(|report| report["stage"].as_u64().unwrap()).collect_vec(), (1..=60).collect_vec());
    let report = fixture.run_json("lab --study adventure --stage 1 --games 2");
    assert_eq!(report["win_rate"], json!({"greedy": 1.0, "planner": 1.0, "master": 1.0}));
}

#[test]
fn puzzle_study_prints_an_object_for_each_puzzle() {
    let puzzles = parse_json_lines(&CliFixture::new().run_text("lab --study puzzles --json"));
    let has_keys = |puzzle: &Value| {
        puzzle["position"].is_string() && puzzle["rating"].is_u64() && puzzle["solution"][2]["col"].is_u64()
    };
    assert!(puzzles.len() >= 1000 && puzzles.iter().all(has_keys));
    assert!(puzzles.iter().any(|puzzle| puzzle["theme"] == "fit_all"));
}

#[test]
fn stage_file_is_measured_equally_in_every_encoding() {
    let fixture = CliFixture::new();
    let windows_text = format!("\u{feff}{}", STAGE.replace('\n', "\r\n"));
    let utf16 = windows_text.encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    let reports = [STAGE.into(), windows_text.into_bytes(), utf16].map(|content| {
        fixture.write_file("mine.toml", content).run_json("lab --study adventure mine.toml --bots greedy --games 9")
    });
    assert!(reports.iter().all_equal() && reports[0]["name"] == "Mine");
}

#[test]
fn calibration_adds_a_seed_and_a_par_or_changes_nothing() {
    let fixture = CliFixture::new();
    let unwinnable = STAGE.replace("moves = 12", "moves = 1");
    fixture.write_file("mine.toml", STAGE).write_file("unwinnable.toml", &unwinnable);
    let output = fixture.build_command("lab --study adventure --calibrate mine.toml unwinnable.toml").output().unwrap();
    assert_eq!((output.status.code(), fixture.read_file("mine.toml")), (Some(1), STAGE.into()));
    let report = fixture.run_json("lab --study adventure --calibrate mine.toml");
    let (seed, par) = (report["seed"].as_str().unwrap(), &report["par"]);
    assert_eq!(fixture.read_file("mine.toml"), format!("{STAGE}seed = {seed}\npar = {par}\n"));
    let report = fixture.run_json(&format!("lab --study adventure mine.toml --bots master --games 1 --seed {seed}"));
    assert_eq!(report["median_moves"]["master"].as_f64(), par.as_f64());
}

#[test]
fn invalid_stage_file_names_the_key() {
    let fixture = CliFixture::new();
    for (original, replacement, expected) in [
        ("moves = 12", "moves = \"many\"", "`moves`"),
        ("moves = 12", "moves = 0", "`moves`"),
        ("moves = 12", "move = 12", "`move`"),
        ("moves = 12", "moves = 12\npar = 13", "`par`"),
        ("moves = 12", "gem_percent = 101", "`gem_percent`"),
        ("moves = 12", "rules = \"easy\"", "`rules`"),
        ("moves = 12", "rules = { supply = \"nemesis\", shapes = [{ cells = \"x\", weight = 1 }] }", "`rules`"),
        ("moves = 12", "trays = [\"x x\"]", "`trays[0]`"),
        ("moves = 12", "seed = -1", "`seed`"),
        ("gems = 2", "gems = 3", "`goal`"),
        ("gems = 2", "gems = -2", "`goal.gems`"),
        ("gems = 2", "coins = 2", "`goal`"),
        ("name = \"Mine\"", "", "`name`"),
        ("xx*xxx..", "xx*xxx.", "`board`"),
        ("xx*xxx..", "xx*xxxxx", "`board`"),
        ("xx*xxx..", "xx*xxx.?", "`board`"),
    ] {
        fixture.write_file("mine.toml", STAGE.replace(original, replacement));
        fixture.assert_usage_error("play --stage mine.toml", expected);
    }
}

#[test]
fn invalid_key_in_a_rules_table_names_its_own_line() {
    let fixture = CliFixture::new();
    fixture
        .write_file("mine.toml", format!("{STAGE}[rules]\nrevives = 1\nshapes = [{{ cells = \"x\", wieght = 1 }}]\n"));
    let expected = format!("line {}: unknown field `wieght`", STAGE.lines().count() + 3);
    fixture.assert_usage_error("play --stage mine.toml", &expected);
}

#[test]
fn flags_that_do_not_apply_are_usage_errors() {
    let fixture = CliFixture::new();
    for (args, expected) in [
        ("play --stage 61", "1..=60"),
        ("play --stage 0", "1..=60"),
        ("play --mode tutorial --stage 9", "1..=8"),
        ("play --mode classic --stage 1", "--stage does not apply"),
        ("play --mode adventure --seed 1", "--seed does not apply"),
        ("play --mode puzzles --stage 1", "--stage does not apply"),
        ("watch --mode puzzles", "watch does not apply"),
        ("lab --stage 1", "--stage does not apply"),
        ("lab --study puzzles --games 3", "--games does not apply"),
        ("lab --study adventure --mine 3", "--mine does not apply"),
    ] {
        fixture.assert_usage_error(args, expected);
    }
}
