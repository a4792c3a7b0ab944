//! A process in a pseudoterminal, with an emulator of its screen.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, ioctl_tiocsctty, kill_process, setsid};
use rustix::pty::{grantpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcgetpgrp, tcsetwinsize};

/// Only a hang reaches this timeout.
const TIMEOUT: Duration = Duration::from_secs(30);

pub struct Pty {
    pub child: Child,
    pub output: Vec<u8>,
    emulator: vt100::Parser,
    master: Option<File>,
    slave: File,
}

impl Pty {
    /// Runs `command` as a session leader, with the pseudoterminal as its controlling terminal.
    pub fn spawn_process(command: Command) -> Self {
        Self::spawn_session(command, true)
    }

    /// Runs `command` without a controlling terminal, so that a hang-up sends no signal.
    pub fn spawn_detached(command: Command) -> Self {
        Self::spawn_session(command, false)
    }

    #[expect(unsafe_code)]
    fn spawn_session(mut command: Command, is_controlling_terminal: bool) -> Self {
        // `openpt` has no `CLOEXEC` flag on macOS, and a master that another test's child inherits never hangs up.
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let master = rustix::fs::open("/dev/ptmx", flags, Mode::empty()).unwrap();
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        let slave = File::from(rustix::fs::open(ptsname(&master, vec![]).unwrap(), flags, Mode::empty()).unwrap());
        rustix::io::ioctl_fionbio(&master, true).unwrap();
        tcsetwinsize(&master, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        let clone_slave = || slave.try_clone().unwrap();
        let terminal = clone_slave();
        // SAFETY: the closure makes only async-signal-safe system calls.
        unsafe {
            command.pre_exec(move || {
                setsid()?;
                if is_controlling_terminal { Ok(ioctl_tiocsctty(&terminal)?) } else { Ok(()) }
            });
        }
        let child = command.stdin(clone_slave()).stdout(clone_slave()).stderr(clone_slave()).spawn().unwrap();
        Self { child, output: vec![], emulator: vt100::Parser::default(), master: Some(master.into()), slave }
    }

    #[track_caller]
    pub fn send_input(&mut self, input: &str) -> &mut Self {
        let mut remaining = input.as_bytes();
        self.wait_until("the input to be written", |pty| {
            remaining = &remaining[pty.master.as_ref().unwrap().write(remaining).unwrap_or(0)..];
            remaining.is_empty()
        })
    }

    /// Presses Enter and Space alternately, so that no press is taken for auto-repeat.
    #[track_caller]
    pub fn place_pieces(&mut self, piece_count: usize) -> &mut Self {
        self.send_input(&['\r', ' '].into_iter().cycle().take(piece_count).collect::<String>())
    }

    pub fn send_signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    pub fn close_master(&mut self) -> &mut Self {
        self.master = None;
        self
    }

    pub fn resize_window(&mut self, row_count: u16, column_count: u16) -> &mut Self {
        let size = Winsize { ws_row: row_count, ws_col: column_count, ws_xpixel: 0, ws_ypixel: 0 };
        tcsetwinsize(&self.slave, size).unwrap();
        self
    }

    #[track_caller]
    pub fn wait_until(&mut self, condition: &str, mut predicate: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !predicate(self.read_output()) {
            let screen = self.read_screen();
            assert!(start.elapsed() < TIMEOUT, "timed out after {TIMEOUT:?} waiting for {condition}:\n{screen}");
            std::thread::sleep(Duration::from_millis(1));
        }
        self.read_output()
    }

    #[track_caller]
    pub fn wait_for_text(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |pty| pty.read_screen().contains(text))
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        self.wait_until("the exit", |pty| pty.child.try_wait().unwrap().is_some()).child.wait().unwrap()
    }

    pub fn read_screen(&self) -> String {
        self.emulator.screen().contents()
    }

    /// Returns the number after "move" in the first row.
    pub fn read_move_count(&self) -> Option<u32> {
        self.read_screen().lines().next()?.split("move ").nth(1)?.split(' ').next()?.parse().ok()
    }

    pub fn count_in_output(&self, sequence: &str) -> usize {
        String::from_utf8_lossy(&self.output).matches(sequence).count()
    }

    pub fn query_foreground_group(&self) -> Pid {
        tcgetpgrp(self.master.as_ref().unwrap()).unwrap()
    }

    /// Uses the master, because macOS revokes the slave when the session leader exits.
    fn query_local_modes(&self) -> LocalModes {
        tcgetattr(self.master.as_ref().unwrap()).unwrap().local_modes
    }

    pub fn is_raw(&self) -> bool {
        !self.query_local_modes().intersects(LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG)
    }

    /// Whether every mode that an escape sequence sets is at its default.
    pub fn is_screen_restored(&self) -> bool {
        let screen = self.emulator.screen();
        !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && self.count_in_output("\x1b[>31u") == self.count_in_output("\x1b[<u")
    }

    pub fn is_restored(&self) -> bool {
        self.query_local_modes().contains(LocalModes::ICANON | LocalModes::ECHO) && self.is_screen_restored()
    }

    pub fn read_output(&mut self) -> &mut Self {
        let previous_length = self.output.len();
        // The read appends the available bytes and then fails with `WouldBlock`.
        self.master.as_ref().map(|mut master| master.read_to_end(&mut self.output));
        self.emulator.process(&self.output[previous_length..]);
        self
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        self.child.kill().ok();
        // On macOS, a process does not finish exiting until its output is read or the master is closed.
        self.close_master().child.wait().ok();
    }
}
