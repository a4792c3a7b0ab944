//! Suspension and continuation, with and without a job-control shell.

use rustix::process::{Signal, kill_process_group, test_kill_process_group};

use crate::fixture::{BINARY, HomeFixture};
use crate::pty::Pty;

const CTRL_Z: &str = "\x1a";
const DIRECT_COMMAND: &str = "\"$GAME\"";
const WRAPPER_COMMAND: &str = "sh -c '\"$GAME\"; true'";

/// Types `command_line` into an interactive shell. With `-b`, the shell reports job changes immediately.
fn spawn_shell(home: &HomeFixture, command_line: &str) -> Pty {
    let mut command = home.make_command("bash", &["--norc", "--noprofile", "--noediting", "-b", "-i"]);
    command.env("GAME", BINARY).env("PS1", "prompt> ");
    let mut pty = Pty::spawn_process(command);
    pty.wait_for_text("prompt>").send_input(&format!("{command_line}\n"));
    pty
}

#[track_caller]
fn assert_game_resumes(pty: &mut Pty) {
    pty.send_input("fg\n").wait_until("raw mode", |pty| pty.is_raw());
    pty.wait_for_text("Score 0").place_pieces(1).wait_for_text("move 1");
    pty.send_input("q").wait_until("the restored terminal", |pty| pty.is_restored());
}

#[test]
fn ctrl_z_stops_whole_job_and_fg_repaints() {
    for command_line in [DIRECT_COMMAND, WRAPPER_COMMAND] {
        let home = HomeFixture::new();
        let mut pty = spawn_shell(&home, command_line);
        assert!(pty.wait_for_text("Score 0").send_input(CTRL_Z).wait_for_text("Stopped").is_restored());
        assert_game_resumes(&mut pty);
    }
}

#[test]
fn ctrl_z_without_job_control_does_not_freeze() {
    for spawn in [Pty::spawn_process, Pty::spawn_detached] {
        let home = HomeFixture::new();
        let mut pty = spawn(home.make_command("sh", &["-c", "\"$0\"; true", BINARY]));
        pty.wait_for_text("Score 0").send_input(CTRL_Z);
        pty.wait_until("the second activation", |pty| pty.count_in_output("\x1b[?1049h") == 2);
        assert!(pty.place_pieces(1).wait_for_text("move 1").send_input("q").wait_for_exit().success());
    }
}

#[test]
fn kill_ends_stopped_process() {
    for signal in [None, Some(Signal::TSTP), Some(Signal::STOP)] {
        let home = HomeFixture::new();
        let mut pty = spawn_shell(&home, DIRECT_COMMAND);
        let group = pty.wait_for_text("Score 0").query_foreground_group();
        match signal {
            Some(signal) => kill_process_group(group, signal).unwrap(),
            None => _ = pty.send_input(CTRL_Z),
        }
        pty.wait_for_text("Stopped").send_input("kill %1\n");
        assert!(pty.wait_until("the exit", |_| test_kill_process_group(group).is_err()).is_restored());
    }
}

#[test]
fn fg_after_external_stop_restores_raw_mode() {
    for signal in [Signal::STOP, Signal::TSTP] {
        let home = HomeFixture::new();
        let mut pty = spawn_shell(&home, DIRECT_COMMAND);
        kill_process_group(pty.wait_for_text("Score 0").query_foreground_group(), signal).unwrap();
        assert!(!pty.wait_for_text("Stopped").is_raw());
        assert_game_resumes(&mut pty);
    }
}

#[test]
fn background_job_stops_without_taking_terminal() {
    let home = HomeFixture::new();
    let mut pty = spawn_shell(&home, &format!("{DIRECT_COMMAND} &"));
    pty.wait_for_text("Stopped").send_input("bg\n");
    assert!(pty.wait_until("the second stop", |pty| pty.count_in_output("Stopped") == 2).is_restored());
    assert_game_resumes(&mut pty);
}
