//! Saved games across kills, concurrent processes and storage failures.

use rustix::process::Signal;

use crate::fixture::{BINARY, HomeFixture};
use crate::pty::Pty;

const FAST_AUTOPLAY_CONFIG: &str = "bot = \"planner\"\nspeed = 7";
const QUIT_ANYWAY_KEYS: &str = "\x1b[B\x1b[B\r";

fn count_exported_games(home: &HomeFixture) -> usize {
    let file_names = std::fs::read_dir(home.path()).unwrap().map(|entry| entry.unwrap().file_name());
    file_names.filter(|name| name.to_string_lossy().ends_with(".game")).count()
}

#[test]
fn sigkill_loses_no_displayed_move() {
    let home = HomeFixture::from_config(FAST_AUTOPLAY_CONFIG);
    home.spawn_game(&["play", "--supply", "v1"]).wait_for_text("Score").place_pieces(1).wait_for_text("move 1");
    let mut displayed_count = 1;
    for _ in 0..200 {
        let mut pty = home.spawn_game(&[]);
        let resumed_count = pty.wait_for_text("quit").read_move_count().unwrap();
        assert!(resumed_count >= displayed_count, "{resumed_count} < {displayed_count}");
        // Autoplay at the maximum speed saves continuously.
        pty.send_input("p").wait_until("a move", |pty| pty.read_move_count() > Some(resumed_count));
        pty.send_signal(Signal::KILL).wait_for_exit();
        displayed_count = pty.read_move_count().unwrap_or(resumed_count);
    }
}

#[test]
fn watching_or_another_seed_keeps_suspended_game() {
    let home = HomeFixture::new();
    let quit_game = |pty: &mut Pty| assert!(pty.send_input("q").wait_for_exit().success());
    quit_game(home.spawn_game(&["play", "--seed", "1"]).wait_for_text("Score").place_pieces(2).wait_for_text("move 2"));
    let mut watcher = home.spawn_game(&["watch", "--bot", "greedy"]);
    quit_game(watcher.wait_for_text("Score").send_input("++++").wait_for_text("Game over"));
    quit_game(home.spawn_game(&["play", "--mode", "nemesis"]).wait_for_text("move 0"));
    quit_game(home.spawn_game(&[]).wait_for_text("move 2"));
    quit_game(
        home.spawn_game(&["play", "--seed", "2"]).wait_for_text("move 0").place_pieces(1).wait_for_text("move 1"),
    );
    home.spawn_game(&["play", "--seed", "1"]).wait_for_text("move 2");
    assert_eq!(home.run_json("stats")["games"], 0);
}

#[test]
fn concurrent_processes_keep_separate_games_and_both_scores() {
    let home = HomeFixture::new();
    let mut first = home.spawn_game(&[]);
    first.wait_for_text("Score").place_pieces(2).wait_for_text("move 2");
    let mut second = home.spawn_game(&[]);
    second.wait_for_text("move 0");
    for pty in [&mut first, &mut second] {
        pty.place_pieces(300).wait_for_text("Revive?").send_input("e").wait_for_text("Game over");
    }
    assert_eq!(home.run_json("stats")["games"], 2);
    assert!(home.run_json("review")["verdict"].is_string());
}

#[test]
fn unwritable_home_is_reported_and_play_continues() {
    let home = HomeFixture::new();
    std::fs::write(home.path().join("file"), "").unwrap();
    let mut command = home.make_command(BINARY, &[]);
    command.env("BLOCKWISE_HOME", home.path().join("file/home"));
    let mut pty = Pty::spawn_process(command);
    pty.wait_for_text("Cannot save").place_pieces(1).wait_for_text("move 1");
    assert_eq!(
        pty.send_input("q").wait_for_text("Quit anyway").send_input(QUIT_ANYWAY_KEYS).wait_for_exit().code(),
        Some(1)
    );
    // The game is exported to the working directory instead.
    assert_eq!(count_exported_games(&home), 1);
}

#[test]
fn full_disk_leaves_resumable_save() {
    let home = HomeFixture::from_config(FAST_AUTOPLAY_CONFIG);
    let command = home.make_command("sh", &["-c", "ulimit -f 4; exec \"$0\" play --supply v1", BINARY]);
    let mut pty = Pty::spawn_process(command);
    pty.wait_for_text("Score").send_input("p").wait_for_text("Cannot save");
    assert_eq!(
        pty.send_input("q").wait_for_text("Quit anyway").send_input(QUIT_ANYWAY_KEYS).wait_for_exit().code(),
        Some(1)
    );
    assert!(home.spawn_game(&[]).wait_for_text("quit").read_move_count() > Some(50));
}

#[test]
fn quit_waits_for_a_running_export() {
    let home = HomeFixture::new();
    assert!(home.spawn_game(&[]).wait_for_text("Score").send_input("x\x03").wait_for_exit().success());
    assert_eq!(count_exported_games(&home), 1);
}
