//! The events that a terminal session delivers.

use std::sync::Arc;

use ratatui::layout::Position;

use super::key::Key;

/// `Press`, `Drag` and `Release` refer to the left button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseAction {
    Press,
    Drag,
    Release,
    Hover,
    RightPress,
    WheelUp,
    WheelDown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TerminalEvent {
    /// `is_repeat` marks the auto-repeat of a held key, as reported by the terminal or inferred from arrival times.
    Key {
        key: Key,
        is_repeat: bool,
    },
    Mouse {
        action: MouseAction,
        position: Position,
    },
    /// Pasted text, with `\n` line endings.
    Paste(String),
    Resize,
    /// SIGTSTP.
    #[cfg_attr(not(unix), allow(dead_code))]
    SuspendRequested,
    /// SIGCONT.
    #[cfg_attr(not(unix), allow(dead_code))]
    Continued,
    /// A hang-up or a terminating signal.
    Closed,
}

pub(super) type EventHandler = Arc<dyn Fn(TerminalEvent) + Send + Sync>;
