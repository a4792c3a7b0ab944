//! The bytes that the game writes.

use crate::fixture::{BINARY, HomeFixture};
use crate::pty::Pty;

/// Returns the output of a game that quits after its first frame.
fn capture_output(variables: &[(&str, &str)]) -> String {
    let home = HomeFixture::new();
    let mut command = home.make_command(BINARY, &[]);
    command.envs(variables.iter().copied());
    let mut pty = Pty::spawn_process(command);
    pty.wait_for_text("quit").send_input("q").wait_for_exit();
    String::from_utf8(pty.output.clone()).unwrap()
}

fn list_sgr_parameters(output: &str) -> Vec<u8> {
    let sequences = output.split("\x1b[").filter_map(|sequence| {
        sequence.split_once('m').filter(|(list, _)| list.bytes().all(|byte| byte.is_ascii_digit() || byte == b';'))
    });
    sequences.flat_map(|(list, _)| list.split(';')).filter_map(|parameter| parameter.parse().ok()).collect()
}

#[test]
fn colors_and_charset_match_terminal() {
    assert!(capture_output(&[("COLORTERM", "truecolor")]).contains("38;2;"));

    let indexed = capture_output(&[]);
    assert!(!indexed.contains("38;2;"));
    assert!(list_sgr_parameters(&indexed).windows(3).any(|parameters| matches!(parameters, [38, 5, 16..=255])));

    let console = capture_output(&[("TERM", "linux")]);
    let parameters = list_sgr_parameters(&console);
    assert!(console.is_ascii() && !parameters.contains(&38) && !parameters.contains(&48));
    assert!(parameters.iter().any(|parameter| (30..=37).contains(parameter)));

    assert!(capture_output(&[("LANG", "ja_JP.UTF-8")]).is_ascii());

    let colorless = capture_output(&[("NO_COLOR", "1")]);
    let parameters = list_sgr_parameters(&colorless);
    assert!(colorless.contains('█') && parameters.contains(&1) && parameters.iter().all(|&parameter| parameter < 30));
}

#[test]
fn frames_are_synchronized_and_terminal_is_never_queried() {
    let output = capture_output(&[]);
    let frame_count = output.matches("\x1b[?2026h").count();
    assert!(frame_count > 0 && output.matches("\x1b[?2026l").count() == frame_count);
    assert!(["\x1b[6n", "\x1b[c", "\x1b[?u", "$p"].iter().all(|query| !output.contains(query)));
}

#[test]
fn prompt_is_below_game_without_alternate_screen() {
    let output = capture_output(&[]).replace("\x1b[?1049h", "").replace("\x1b[?1049l", "");
    let mut emulator = vt100::Parser::default();
    emulator.process(format!("{output}prompt>").as_bytes());
    let screen = emulator.screen().contents();
    assert!(screen.contains("quit"));
    assert_eq!((screen.lines().last(), emulator.screen().cursor_position().0), (Some("prompt>"), 23));
}

#[test]
fn resize_repaints_screen() {
    let home = HomeFixture::new();
    let mut pty = home.spawn_game(&[]);
    let clear_count = pty.wait_for_text("quit").count_in_output("\x1b[2J");
    pty.resize_window(10, 40).resize_window(24, 80);
    pty.wait_until("a repaint", |pty| pty.count_in_output("\x1b[2J") > clear_count).wait_for_text("quit");
}
