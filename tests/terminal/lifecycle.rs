//! Restoration of the terminal on every exit path, and idleness.

use rustix::process::Signal;

use crate::fixture::{BINARY, HomeFixture};
use crate::pty::Pty;

#[test]
fn terminal_is_restored_after_quit_key_or_signal() {
    let home = HomeFixture::new();
    for key in ["q", "\x03", "\x1b[99;5u"] {
        let mut pty = home.spawn_game(&[]);
        assert!(!pty.wait_for_text("Score 0").is_restored());
        assert_eq!(pty.count_in_output("\x1b[>31u"), 1);
        assert!(pty.send_input(key).wait_for_exit().success() && pty.is_restored());
    }
    for signal in [Signal::TERM, Signal::INT, Signal::HUP, Signal::QUIT] {
        let mut pty = home.spawn_game(&["watch"]);
        pty.wait_for_text("Score").send_signal(signal).wait_for_exit();
        assert!(pty.is_restored(), "{signal:?}");
    }
}

#[test]
fn version_and_config_error_leave_terminal_unchanged() {
    let home = HomeFixture::from_config("speed = 0");
    for (arguments, status, text) in [(&["--version"][..], 0, "blockwise 0."), (&[], 2, "line 1: `speed`")] {
        let mut pty = home.spawn_game(arguments);
        assert_eq!(pty.wait_for_exit().code(), Some(status));
        assert!(pty.is_restored() && pty.count_in_output(text) > 0);
    }
}

#[test]
fn process_exits_on_hang_up_with_or_without_sighup() {
    for spawn in [Pty::spawn_process, Pty::spawn_detached] {
        for arguments in [&[][..], &["watch"]] {
            let home = HomeFixture::new();
            let mut pty = spawn(home.make_command(BINARY, arguments));
            assert!(pty.wait_for_text("Score").close_master().wait_for_exit().code().is_some());
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn idle_game_neither_draws_nor_wakes() {
    let home = HomeFixture::new();
    let mut pty = home.spawn_game(&[]);
    pty.wait_for_text("Score").send_input("h\r").wait_for_text("move 1");
    let sample_activity = |pty: &mut Pty| {
        let mut counters = vec![];
        for thread in std::fs::read_dir(format!("/proc/{}/task", pty.child.id())).unwrap() {
            let directory = thread.unwrap().path();
            let read_file = |name| std::fs::read_to_string(directory.join(name)).unwrap_or_default();
            counters.push(read_file("stat"));
            counters
                .extend(read_file("status").lines().filter(|line| line.contains("ctxt_switches")).map(String::from));
        }
        (counters, pty.read_output().output.len())
    };
    pty.wait_until("one second without activity", |pty| {
        let previous_activity = sample_activity(pty);
        std::thread::sleep(std::time::Duration::from_secs(1));
        sample_activity(pty) == previous_activity
    });
}
