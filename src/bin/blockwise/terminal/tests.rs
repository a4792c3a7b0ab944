//! Session behavior that no input to the binary can trigger.

#[expect(dead_code, reason = "the integration tests use the rest of the harness")]
#[path = "../../../../tests/terminal/pty.rs"]
mod pty;

use pty::Pty;

use super::{TerminalCapabilities, TerminalOptions, TerminalSession};

/// Runs itself in a pseudoterminal, where it starts a session and makes a thread panic.
#[test]
fn terminal_is_restored_after_panic_on_any_thread() {
    if std::env::var_os("BLOCKWISE_TEST_PANIC").is_some() {
        let options =
            TerminalOptions { captures_mouse: true, capabilities: TerminalCapabilities::FULL, bound_keys: vec![] };
        std::mem::forget(TerminalSession::start(options, drop).unwrap());
        std::thread::spawn(|| panic!("worker failure")).join().ok();
        return;
    }
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    command.args(["after_panic_on_any_thread", "--nocapture"]).env("BLOCKWISE_TEST_PANIC", "1");
    let mut pty = Pty::spawn_process(command);
    assert_eq!(pty.wait_for_exit().code(), Some(1));
    assert!(pty.is_restored() && pty.count_in_output("\x1b[?1049h") == 1);
    assert!(pty.read_screen().contains("worker failure"));
}
