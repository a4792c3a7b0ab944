//! The Windows console, through crossterm.

use std::io::{self, Write, stdout};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use crossterm::{execute, terminal};
use ratatui::layout::Size;

use super::event::{EventHandler, TerminalEvent};
use super::input::{EventFilter, InputSource};
use super::key::Key;

#[derive(Clone)]
pub(super) struct Device {
    captures_mouse: bool,
}

impl Device {
    /// The console reports every key combination, so `_has_extended_keys` needs no mode.
    pub fn open(captures_mouse: bool, _has_extended_keys: bool) -> io::Result<Self> {
        // This call enables virtual terminal processing.
        if crossterm::ansi_support::supports_ansi() {
            Ok(Self { captures_mouse })
        } else {
            Err(io::Error::new(io::ErrorKind::Unsupported, "the console does not support escape sequences"))
        }
    }

    pub fn enable_raw_mode(&self) -> io::Result<()> {
        terminal::enable_raw_mode()
    }

    pub fn disable_raw_mode(&self) -> io::Result<()> {
        terminal::disable_raw_mode()
    }

    pub fn enable_input_reports(&self) -> io::Result<()> {
        if self.captures_mouse { execute!(stdout(), EnableMouseCapture) } else { Ok(()) }
    }

    pub fn disable_input_reports(&self) -> io::Result<()> {
        if self.captures_mouse { execute!(stdout(), DisableMouseCapture) } else { Ok(()) }
    }

    /// Uses `Stdout` because it converts UTF-8 to the console's UTF-16.
    pub fn write_bytes(&self, bytes: &[u8]) -> io::Result<()> {
        let mut output = stdout().lock();
        output.write_all(bytes)?;
        output.flush()
    }

    pub fn query_size(&self) -> io::Result<Size> {
        terminal::size().map(Size::from)
    }
}

/// Windows has no job control, so the process is always in the foreground.
pub(super) struct JobControl;

impl JobControl {
    pub fn start(_: EventHandler) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn stop_job(&self, _: &Device) -> io::Result<()> {
        Ok(())
    }

    pub fn wait_for_foreground(&self, _: &Device) -> io::Result<bool> {
        Ok(true)
    }
}

pub(super) fn spawn_input_thread(_: Device, bound_keys: Vec<Key>, on_event: EventHandler) -> io::Result<()> {
    let read_input = move || {
        let mut filter = EventFilter::new(InputSource::WindowsConsole, bound_keys);
        while let Ok(events) = read_available_events(filter.deadline()) {
            filter.filter_events(events, Instant::now()).into_iter().for_each(&*on_event);
        }
        on_event(TerminalEvent::Closed);
    };
    thread::Builder::new().name("input".into()).spawn(read_input).map(drop)
}

/// Blocks until an event is available or `deadline` passes, and returns all available events.
fn read_available_events(deadline: Option<Instant>) -> io::Result<Vec<Event>> {
    if let Some(deadline) = deadline
        && !event::poll(deadline.saturating_duration_since(Instant::now()))?
    {
        return Ok(vec![]);
    }
    let mut events = vec![event::read()?];
    while event::poll(Duration::ZERO)? {
        events.push(event::read()?);
    }
    Ok(events)
}
