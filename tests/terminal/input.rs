//! Keys, pastes and mouse reports.

use crate::fixture::HomeFixture;

/// The 1×4 piece fits only after the single cell clears the top row at h1.
const CLEAR_REQUIRED_POSITION: &str = "xxxxxxx./x.x.x.xx/.x.x.x.x/x.x.x.x./.x.x.x.x/x.x.x.x./.x.x.x.x/x.x.x.x. x xxxx";

/// Sends `input` and `q` to a new game, and returns the move count of the resumed game.
fn count_saved_moves(config: &str, input: &str) -> u32 {
    let home = HomeFixture::from_config(config);
    let mut pty = home.spawn_game(&["play", "--seed", "1"]);
    // The arrow key ends a burst of characters.
    assert!(pty.wait_for_text("Score 0").send_input(&format!("{input}\x1b[Aq")).wait_for_exit().success());
    home.spawn_game(&[]).wait_for_text("quit").read_move_count().unwrap()
}

#[test]
fn mouse_drag_places_piece() {
    let home = HomeFixture::new();
    let mut pty = home.spawn_game(&["play", "--position", CLEAR_REQUIRED_POSITION]);
    pty.wait_for_text("Score 0").send_input("\x1b[<0;51;10M\x1b[<32;40;4M\x1b[<0;40;4m").wait_for_text("Score 11");
}

#[test]
fn held_enter_places_one_piece() {
    assert_eq!(count_saved_moves("", &"\r".repeat(15)), 1);
    assert_eq!(count_saved_moves("", &format!("\x1b[13u{}\x1b[13;1:3u", "\x1b[13;1:2u".repeat(15))), 1);
}

#[test]
fn presses_separated_by_releases_all_count() {
    assert_eq!(count_saved_moves("", &"\x1b[13u\x1b[13;1:3u".repeat(3)), 3);
}

#[test]
fn every_encoding_of_enter_places_one_piece() {
    for input in ["\n", "\r\n", "\x1bOM"] {
        assert_eq!(count_saved_moves("", input), 1, "{input:?}");
    }
}

#[test]
fn paste_places_no_piece() {
    for input in ["some pasted text\rand more\r", "\x1b[200~\r \r\x1b[201~"] {
        assert_eq!(count_saved_moves("", input), 0, "{input:?}");
    }
}

#[test]
fn mouse_report_after_escape_types_no_key() {
    let config = "[keys]\nback = []\nplace = [\"3\", \"5\", \"4\", \"m\"]";
    assert_eq!(count_saved_moves(config, "\x1b\x1b[<35;40;12M"), 0);
}

#[test]
fn large_burst_does_not_stall() {
    assert_eq!(count_saved_moves("", &format!("{}\r", "\x1b[C\x1b[D".repeat(1000))), 1);
}

#[test]
fn modify_other_keys_is_enabled_only_for_bindings_that_require_it() {
    for (name, input, expected_count) in [("ctrl-1", "\x1b[27;5;49~", 1), ("shift-tab", "\x1b[Z", 0)] {
        let home = HomeFixture::from_config(&format!("[keys]\nplace = \"{name}\""));
        let mut pty = home.spawn_game(&[]);
        pty.wait_for_text("Score 0").send_input(input).wait_for_text("move 1").send_input("q").wait_for_exit();
        assert_eq!(["\x1b[>4;2m", "\x1b[>4m"].map(|sequence| pty.count_in_output(sequence)), [expected_count; 2]);
    }
}
