//! `blockwise solve`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::fixture::{CliFixture, EMPTY_BOARD};

/// No two empty cells are adjacent, so only single cells fit.
const CHECKERBOARD: &str = "x.x.x.x./.x.x.x.x/x.x.x.x./.x.x.x.x/x.x.x.x./.x.x.x.x/x.x.x.x./.x.x.x.x";
/// The 1×4 fits only after the single cell at h1 has cleared the top row.
const CLEAR_REQUIRED_POSITION: &str = "xxxxxxx./x.x.x.xx/.x.x.x.x/x.x.x.x./.x.x.x.x/x.x.x.x./.x.x.x.x/x.x.x.x. x xxxx";

#[test]
fn plan_is_printed_as_json_or_drawn() {
    let (fixture, position) = (CliFixture::new(), format!("xxxxxx..{} xx xx/xx x./x./xx", &EMPTY_BOARD[8..]));
    let report = fixture.run_json(&format!("solve {position} --bot planner --risk --top 3"));
    assert_eq!([&report["placed"], &report["value"], &report["risk"]], [&json!(3), &json!(13.6), &json!(0.0)]);
    assert_eq!(report["plans"].as_array().unwrap().len(), 3);
    assert!(fixture.run_text(&format!("solve {CLEAR_REQUIRED_POSITION}")).contains("1 = = = = = = = @"));
    assert!(fixture.run_text(&format!("solve {CHECKERBOARD} x xxx/xxx")).contains("Not all pieces can be placed"));
    assert!(fixture.run_text(&format!("solve {CHECKERBOARD} x x x x")).contains("not proven best"));
}

#[test]
fn json_line_has_stable_keys_in_a_stable_order() {
    let text = CliFixture::new().run_text(&format!("solve xxxxxx..{} xx --risk --json", &EMPTY_BOARD[8..]));
    let moves = r#"[{"piece":0,"row":0,"col":6,"lines":1,"shape":"xx"}]"#;
    let figures = r#""value":16.0,"risk":0.0,"points":312,"exact":true"#;
    let reasons = r#""reasons":[{"kind":"empties_board","text":"It empties the board.","cells":[]},"#;
    let expected_start = format!(r#"{{"placed":1,"moves":{moves},"board":"{EMPTY_BOARD}",{figures},{reasons}"#);
    assert!(text.starts_with(&expected_start) && text.contains(r#""cells":["a1","b1","#), "{text}");
}

#[test]
fn json_has_slots_and_line_counts_of_two_digits() {
    let fixture = CliFixture::new();
    let report = fixture.run_json(&format!("solve {EMPTY_BOARD} {} --in-order --bot planner", ["x"; 12].join(" ")));
    let slots: Vec<_> = report["moves"].as_array().unwrap().iter().map(|entry| entry["piece"].clone()).collect();
    assert_eq!(slots, (0..12).map(Value::from).collect::<Vec<_>>());

    let board = [&[".....xxx"; 5][..], &["xxxxx..."; 3]].concat().join("/");
    let report = fixture.run_json(&format!("solve {board} {} --bot planner", ["xxxxx"; 5].join("/")));
    assert_eq!(report["moves"][0]["lines"], 10);
}

#[test]
fn heuristic_sets_the_value_for_any_bot() {
    let fixture = CliFixture::new();
    let report = fixture.run_json(&format!("solve {EMPTY_BOARD} xx/xx xxx x./x./xx --in-order --heuristic lines"));
    assert_eq!(report["value"], 58.0);
    fixture.write_file("weights.toml", "empty_cells = 0.5");
    for bot_flag in ["", "--bot master", "--bot RANDOM"] {
        let report = fixture.run_json(&format!("solve {EMPTY_BOARD} xx --heuristic weights.toml {bot_flag}"));
        assert_eq!(report["value"], 31.0, "{bot_flag}");
    }
}

#[test]
fn each_position_is_answered_before_the_next_is_read() {
    let fixture = CliFixture::new();
    let mut command = fixture.build_command("solve - --json");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let multiline_input = format!("{}\nx\n{}", EMPTY_BOARD.replace('/', "\n"), &EMPTY_BOARD[..9]);
    for (text, placed_count) in [(format!("{EMPTY_BOARD} x x\n\n"), 2), (multiline_input, 1)] {
        input.write_all(text.as_bytes()).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&output.next().unwrap().unwrap()).unwrap()["placed"], placed_count);
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn arguments_are_split_only_at_a_board() {
    let fixture = CliFixture::new();
    let list_placed_counts = |arguments: &[&str]| -> Vec<Value> {
        let output = fixture.build_command("solve --bot planner --json").args(arguments).output().unwrap();
        let lines = output.stdout.lines();
        lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap()["placed"].take()).collect()
    };
    assert_eq!(list_placed_counts(&[&format!("{EMPTY_BOARD} x"), "x/x/x/x/x x/x/x/x"]), [3]);
    assert_eq!(list_placed_counts(&[EMPTY_BOARD, "x", EMPTY_BOARD, "x", "xx"]), [1, 2]);
    assert_eq!(list_placed_counts(&[&EMPTY_BOARD.replace('/', "\n"), "x", "xx"]), [2]);
}

#[test]
fn invalid_argument_suppresses_every_answer() {
    let fixture = CliFixture::new();
    fixture.assert_usage_error(&format!("solve {EMPTY_BOARD} x x/x/x/x/x/x/x/x"), "line 2");
    fixture.assert_usage_error(&format!("solve {EMPTY_BOARD} x x{} x", &EMPTY_BOARD[10..]), "line 2");
    fixture.assert_usage_error(&format!("solve {EMPTY_BOARD} x -"), "standard input");
}
