//! `blockwise sim`.

use blockwise::Position;
use blockwise::engine::Cell;
use blockwise::game::{Deal, GameState, PlayerAction};
use serde_json::Value;

use crate::fixture::CliFixture;

#[test]
fn report_is_independent_of_the_thread_count() {
    let fixture = CliFixture::new();
    for args in ["sim --bot random --games 30", "sim --rules blind --goal score --games 3 --cap 45"] {
        assert_eq!(fixture.run_json(&format!("{args} --threads 1")), fixture.run_json(&format!("{args} --threads 3")));
    }
}

#[test]
fn trace_replays_to_its_score() {
    let fixture = CliFixture::new();
    let report = fixture.run_json("sim --bot greedy --games 5 --revives 2 --trace trace.jsonl");
    let mut move_count = 0;
    for line in fixture.read_file("trace.jsonl").lines() {
        let (trace, mut state) =
            (serde_json::from_str::<Value>(line).unwrap(), GameState::new(&Position::default(), 2));
        trace["events"].as_array().unwrap().iter().for_each(|event| apply_trace_event(&mut state, event));
        assert_eq!(
            (state.score_state.score, state.has_no_legal_move(), state.revive_count),
            (trace["score"].as_u64().unwrap(), true, 0)
        );
        move_count += state.move_count;
    }
    assert_eq!(report["moves"]["mean"], f64::from(move_count) / 5.0);
}

fn apply_trace_event(state: &mut GameState, event: &Value) {
    let read_integer = |key: &str| event[key].as_i64().unwrap() as i32;
    if let Some(shapes) = event.get("deal") {
        state.apply_deal(Deal::from(serde_json::from_value::<[_; 3]>(shapes.clone()).unwrap()));
    } else if event.get("revive").is_some() {
        state.apply_action(PlayerAction::Revive).unwrap();
    } else {
        let origin = Cell::from_coordinates(read_integer("row"), read_integer("col")).unwrap();
        state.place_piece(read_integer("piece") as u8, origin).unwrap();
    }
}

#[test]
fn effort_changes_the_play_of_master_only() {
    let fixture = CliFixture::new();
    let [fast, standard] = ["fast", "standard"]
        .map(|effort| fixture.run_json(&format!("sim --rules blind --games 2 --cap 90 --effort {effort}")));
    assert!(fast["from_risk"]["deaths"] != standard["from_risk"]["deaths"] && fast["from_risk"]["deaths"].is_f64());
    assert_eq!(standard, fixture.run_json("sim --rules blind --games 2 --cap 90"));
    fixture.assert_usage_error("sim --bot planner --effort deep", "--effort applies only");
    fixture.assert_usage_error("solve --bot greedy --effort fast -", "--effort applies only");
}
