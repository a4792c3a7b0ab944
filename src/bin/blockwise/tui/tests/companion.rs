//! The companion's loop, without image files.

use blockwise::engine::{Bitboard, Position, Rules};
use blockwise::screenshot::ScreenshotReading;
use itertools::Itertools;

use super::harness::*;
use crate::terminal::MouseAction;
use crate::tui::app::Message;

const POSITION: &str = "xxxxxxx./xxxxxx../......../......../......../......../......../x....... x xx xxx combo=4";

fn open_companion(position: &str) -> AppHarness {
    let mut harness = AppHarness::start_classic();
    harness.select_menu_item("Companion").paste_text(position);
    harness
}

fn read_position(harness: &AppHarness) -> Position {
    harness.storage.load_companion_position().unwrap().unwrap().to_position()
}

#[test]
fn next_tray_takes_seven_keys_and_carries_the_combo() {
    let mut harness = open_companion(POSITION);
    harness.assert_screen_contains("×5").assert_screen_lacks("risk").assert_screen_lacks(" +");
    harness.press_keys("enter").assert_screen_contains("Next pieces").press_keys("1 1 1 2 5 5");
    let position = read_position(harness.assert_screen_contains("Best plan"));
    let shapes = Rules::phone().iter_shapes().collect_vec();
    assert_eq!(position.to_tray(), [0, 1, 40].map(|index| Some(shapes[index])));
    assert!(position.combo > 4 && !position.has_cleared_line && position.board.count_cells() < 14, "{position}");
}

#[test]
fn palette_offers_all_41_shapes_by_number_and_by_click() {
    let mut harness = open_companion(POSITION);
    let numbers = (11..=55).filter(|number| number % 10 != 0);
    let shapes = numbers.map(|number| {
        let point = harness.press_keys("e").find_text(&number.to_string());
        harness.send_mouse(MouseAction::Press, point).press_keys(&format!("{} {} esc", number / 10, number % 10));
        let [clicked, typed, last] = read_position(&harness).to_tray();
        assert_eq!((clicked, last), (typed, None));
        typed
    });
    assert_eq!(shapes.flatten().unique().count(), 41);
}

#[test]
fn piece_placed_elsewhere_keeps_the_other_slots() {
    let mut harness = open_companion(POSITION);
    let position = read_position(harness.press_keys("2 pagedown end enter").assert_screen_contains("Step 1 of 2"));
    assert_eq!(position.board & Bitboard::from_row(7), Bitboard(0xc1 << 56));
    assert_eq!(position.to_tray().map(|shape| shape.is_some()), [true, false, true]);
}

#[test]
fn combo_is_set_by_steps_or_typed() {
    let mut harness = open_companion(POSITION);
    assert_eq!(read_position(harness.press_keys("+ + -")).combo, 5);
    assert_eq!(read_position(harness.press_keys("o 2 7 enter")).combo, 27);
}

#[test]
fn undo_reverses_each_step() {
    let mut harness = open_companion(POSITION);
    harness.press_keys("enter 1 1 1 2 1 3 + u u").assert_screen_contains("Next pieces");
    assert_eq!(read_position(harness.press_keys("u u u").assert_screen_contains("Best plan")).to_string(), POSITION);
}

#[test]
fn uncertain_parts_of_a_screenshot_are_marked_until_the_plan_is_played() {
    let (position, uncertain_cells) = (POSITION.parse().unwrap(), Bitboard(0b11 << 56));
    let mut harness = AppHarness::start_classic();
    harness.app.open_companion(
        Some(ScreenshotReading { position, uncertain_cells, uncertain_slots: [false, true, false] }),
        None,
    );
    harness.send_message(Message::Tick).assert_screen_contains("2 check ?").assert_screen_contains("marked ?");
    assert!(
        harness
            .render_text()
            .lines()
            .any(|row| row.starts_with('8') && row.chars().take(12).filter(|&c| c == '?').count() == 2)
    );
    harness.press_keys("+ u").assert_screen_contains("marked ?");
    assert_eq!(harness.storage.load_companion_position().unwrap().unwrap().uncertain_cells, uncertain_cells);
    harness.press_keys("enter 1 1 1 1 1 1").assert_screen_lacks("marked ?");
}

#[test]
fn dropped_file_that_is_missing_is_reported_and_changes_nothing() {
    let mut harness = open_companion(POSITION);
    harness.paste_text("missing.png").assert_screen_contains("Not read: missing.png");
    assert_eq!(read_position(&harness).to_string(), POSITION);
}
