//! The file descriptors, attributes and input protocols of the terminal.

use std::fs::File;
use std::io::{self, Write, stdin, stdout};
use std::os::fd::AsFd;
use std::sync::{Arc, OnceLock};

use ratatui::layout::Size;
use rustix::process::getpgrp;
use rustix::termios::{OptionalActions, Termios, tcgetattr, tcgetpgrp, tcgetwinsize, tcsetattr};

/// A terminal that does not implement a protocol ignores its sequences, so no query is needed.
#[derive(Clone, Copy)]
struct InputProtocol {
    enable_sequence: &'static str,
    disable_sequence: &'static str,
}

/// All five flags: disambiguation, event types, alternate keys, all keys as sequences, and associated text.
const KITTY_KEYBOARD: InputProtocol = InputProtocol { enable_sequence: "\x1b[>31u", disable_sequence: "\x1b[<u" };
const MODIFY_OTHER_KEYS: InputProtocol = InputProtocol { enable_sequence: "\x1b[>4;2m", disable_sequence: "\x1b[>4m" };
/// Buttons and all motion, in the SGR encoding.
const MOUSE_REPORTS: InputProtocol = InputProtocol {
    enable_sequence: "\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h",
    disable_sequence: "\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l",
};

#[derive(Clone)]
pub struct Device {
    /// A duplicate of standard input. `/dev/tty` is no alternative, because macOS cannot poll it.
    input: Arc<File>,
    /// A duplicate of standard output, which bypasses the line buffer of `Stdout`.
    output: Arc<File>,
    /// Read on the first activation. Before that, the job may be in the background and see the shell's attributes.
    original_attributes: Arc<OnceLock<Termios>>,
    protocols: Vec<InputProtocol>,
}

impl Device {
    pub fn open(captures_mouse: bool, has_extended_keys: bool) -> io::Result<Self> {
        let protocols =
            [(has_extended_keys, MODIFY_OTHER_KEYS), (true, KITTY_KEYBOARD), (captures_mouse, MOUSE_REPORTS)];
        Ok(Self {
            input: Arc::new(stdin().as_fd().try_clone_to_owned()?.into()),
            output: Arc::new(stdout().as_fd().try_clone_to_owned()?.into()),
            original_attributes: Arc::default(),
            protocols: protocols.into_iter().filter_map(|(is_used, protocol)| is_used.then_some(protocol)).collect(),
        })
    }

    pub fn input(&self) -> &File {
        &self.input
    }

    pub fn is_controlling_terminal(&self) -> bool {
        tcgetpgrp(&self.input).is_ok()
    }

    /// Whether another process group owns the terminal. Reading or setting attributes would then stop the process.
    pub fn is_in_background(&self) -> bool {
        tcgetpgrp(&self.input).is_ok_and(|foreground_group| foreground_group != getpgrp())
    }

    pub fn enable_raw_mode(&self) -> io::Result<()> {
        let current_attributes = tcgetattr(&self.input)?;
        let mut attributes = self.original_attributes.get_or_init(|| current_attributes).clone();
        attributes.make_raw();
        Ok(tcsetattr(&self.input, OptionalActions::Now, &attributes)?)
    }

    /// Does nothing in the background, where the attributes belong to the shell.
    pub fn disable_raw_mode(&self) -> io::Result<()> {
        match self.original_attributes.get() {
            Some(attributes) if !self.is_in_background() => {
                Ok(tcsetattr(&self.input, OptionalActions::Now, attributes)?)
            }
            _ => Ok(()),
        }
    }

    pub fn enable_input_reports(&self) -> io::Result<()> {
        self.write_bytes(self.protocols.iter().map(|protocol| protocol.enable_sequence).collect::<String>().as_bytes())
    }

    pub fn disable_input_reports(&self) -> io::Result<()> {
        self.write_bytes(self.protocols.iter().map(|protocol| protocol.disable_sequence).collect::<String>().as_bytes())
    }

    pub fn write_bytes(&self, bytes: &[u8]) -> io::Result<()> {
        (&*self.output).write_all(bytes)
    }

    pub fn query_size(&self) -> io::Result<Size> {
        let size = tcgetwinsize(&self.input)?;
        Ok(Size::new(size.ws_col, size.ws_row))
    }
}
