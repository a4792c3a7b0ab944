//! `blockwise solve --image`.

#[allow(dead_code, reason = "the library's tests use the rest")]
#[path = "../library/screenshot/drawing/mod.rs"]
mod drawing;

use std::fs::File;

use blockwise::Position;
use blockwise::engine::Bitboard;
use image::ImageFormat;
use serde_json::{Value, json};

use crate::fixture::{CliFixture, EMPTY_BOARD};
use drawing::Scene;
use drawing::canvas::WHITE;

const BOARD: &str = "xxxxxx../x......./......../......../......../......../..xx..../..xx....";

/// Draws `BOARD` with a piece in each slot whose notation is not empty.
fn draw_scene(tray: [&str; 3]) -> Scene {
    let mut scene = Scene::new(1);
    scene.draw_position(&Position::from_tray(BOARD.parse::<Bitboard>().unwrap(), tray.map(|shape| shape.parse().ok())));
    scene
}

fn make_fixture(scene: &Scene) -> CliFixture {
    let fixture = CliFixture::new();
    fixture.write_file("a.png", scene.encode_image(ImageFormat::Png));
    fixture
}

#[test]
fn companion_refuses_a_missing_image_or_directory_before_it_needs_a_terminal() {
    for args in ["companion missing.png", "companion --watch missing"] {
        CliFixture::new().assert_usage_error(args, "missing");
    }
}

#[test]
fn image_is_solved_like_its_position_line_under_phone_rules_for_score() {
    let fixture = make_fixture(&draw_scene(["", "x./xx", "xx"]));
    for (image_flags, line_flags) in [
        ("", "--rules phone --goal score"),
        ("--goal survive --rules blind --risk --top 2", "--goal survive --rules blind --risk --top 2"),
        ("--bot planner --depth 1", "--bot planner --depth 1"),
    ] {
        let mut expected = fixture.run_json(&format!("solve {BOARD} x./xx xx {line_flags}"));
        expected["position"] = json!(format!("{BOARD} x./xx xx"));
        expected["slots"] = json!([1, 2]);
        expected["uncertain"] = json!([]);
        assert_eq!(fixture.run_json(&format!("solve --image a.png {image_flags}")), expected);
    }
}

#[test]
fn text_shows_the_reading_and_the_combo_but_no_points() {
    let text = make_fixture(&draw_scene(["", "x./xx", "xx"])).run_text("solve --image a.png");
    assert!(text.starts_with(&format!("{BOARD} x./xx xx\n")), "{text}");
    assert!(text.contains("piece 1 (middle)") && text.contains("1 line, combo +1"), "{text}");
    assert!(!["point", "risk", "Uncertain"].iter().any(|word| text.contains(word)), "{text}");
}

#[test]
fn uncertain_parts_are_reported() {
    let mut scene = draw_scene(["", "xx", "x.x/xxx"]);
    scene.canvas.fill_circle([4.5, 3.5], 0.36, WHITE);
    let fixture = make_fixture(&scene);
    assert_eq!(fixture.run_json("solve --image a.png")["uncertain"], json!(["e4", "piece 2"]));
    let text = fixture.run_text("solve --image a.png");
    assert!(text.contains("e4, piece 2.") && text.contains("piece 2? (right)"), "{text}");
}

#[test]
fn board_without_pieces_is_reported() {
    let fixture = make_fixture(&draw_scene([""; 3]));
    let report = fixture.run_json("solve --image a.png");
    assert_eq!([&report["position"], &report["placed"]], [&json!(BOARD), &json!(0)]);
    assert!(fixture.run_text("solve --image a.png").contains("No piece was found"));
}

#[test]
fn image_is_read_from_standard_input() {
    let fixture = make_fixture(&draw_scene(["xx", "", ""]));
    let input = File::open(fixture.resolve_path("a.png")).unwrap();
    let output = fixture.build_command("solve --image - --json").stdin(input).output().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["position"], format!("{BOARD} xx"));
}

#[test]
fn unreadable_image_and_conflicting_input_are_usage_errors() {
    let scene = Scene::new(1);
    let fixture = make_fixture(&scene);
    fixture.write_file("text.png", EMPTY_BOARD).write_file("cut.jpg", &scene.encode_image(ImageFormat::Jpeg)[..2000]);
    File::create(fixture.resolve_path("large.png")).unwrap().set_len(33 << 20).unwrap();
    for (args, expected_message) in [
        ("a.png", "a.png: no 8×8 board"),
        ("text.png", "not a PNG, JPEG or WebP"),
        ("cut.jpg", "truncated"),
        ("large.png", "32 MiB"),
        ("missing.png", "missing.png"),
        ("a.png --file text.png", "--file"),
        (&format!("a.png {EMPTY_BOARD} x"), "POSITION"),
        ("a.png --bot planner --goal score", "--goal"),
    ] {
        fixture.assert_usage_error(&format!("solve --image {args}"), expected_message);
    }
}
