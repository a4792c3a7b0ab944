//! A session, during which the game's terminal modes are in effect.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::Command;
use crossterm::clipboard::CopyToClipboard;
use ratatui::Frame;

use super::capabilities::TerminalCapabilities;
use super::event::{EventHandler, TerminalEvent};
use super::frame_writer::FrameWriter;
use super::key::Key;
use super::modes::{ScreenOutput, enter_modes, install_panic_hook, restore_modes};
use super::platform::{Device, JobControl, spawn_input_thread};

pub struct TerminalOptions {
    pub captures_mouse: bool,
    pub capabilities: TerminalCapabilities,
    /// Distinguishes pasted text from keys, and resolves bytes that encode several keys.
    pub bound_keys: Vec<Key>,
}

/// Restores the terminal on drop, and after a panic on any thread. A process starts at most one session.
pub struct TerminalSession {
    device: Device,
    job_control: JobControl,
    frame_writer: FrameWriter<ScreenOutput>,
    was_resized: Arc<AtomicBool>,
}

impl TerminalSession {
    /// Enters raw mode and the alternate screen. `on_event` is called from background threads until the process exits.
    pub fn start(
        options: TerminalOptions,
        on_event: impl Fn(TerminalEvent) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let was_resized = Arc::new(AtomicBool::new(false));
        let resize_flag = Arc::clone(&was_resized);
        let on_event: EventHandler = Arc::new(move |event| {
            resize_flag.fetch_or(event == TerminalEvent::Resize, Ordering::Relaxed);
            on_event(event);
        });
        install_panic_hook();
        let has_extended_keys = options.bound_keys.iter().any(|key| key.requires_extended_encoding());
        let mut session = Self {
            device: Device::open(options.captures_mouse, has_extended_keys)?,
            job_control: JobControl::start(Arc::clone(&on_event))?,
            frame_writer: FrameWriter::new(ScreenOutput, options.capabilities),
            was_resized,
        };
        session.resume_terminal()?;
        spawn_input_thread(session.device.clone(), options.bound_keys, on_event)?;
        Ok(session)
    }

    pub fn draw_frame(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        // A window that shrinks and grows back between two frames has the same size but has lost content.
        if self.was_resized.swap(false, Ordering::Relaxed) {
            self.frame_writer.request_repaint();
        }
        self.frame_writer.draw_frame(self.device.query_size()?, render)
    }

    /// Asks the terminal to put `text` on its clipboard, which also works over SSH. Some terminals ignore it.
    pub fn copy_to_clipboard(&mut self, text: &str) -> io::Result<()> {
        let mut sequence = String::new();
        CopyToClipboard::to_clipboard_from(text).write_ansi(&mut sequence).map_err(io::Error::other)?;
        ScreenOutput.write_all(sequence.as_bytes())
    }

    /// Restores the terminal, stops the job, and then acts as [`Self::resume_terminal`].
    /// Without job control, the process does not stop.
    pub fn suspend_process(&mut self) -> io::Result<()> {
        restore_modes();
        self.job_control.stop_job(&self.device)?;
        self.resume_terminal()
    }

    /// Waits until the job is in the foreground, enters all modes, and makes the next frame a full repaint.
    ///
    /// If a terminating signal arrives in the background, returns without the terminal: frames are then discarded,
    /// and [`TerminalEvent::Closed`] is delivered.
    pub fn resume_terminal(&mut self) -> io::Result<()> {
        restore_modes();
        self.frame_writer.request_repaint();
        if self.job_control.wait_for_foreground(&self.device)? { enter_modes(&self.device) } else { Ok(()) }
    }
}

impl Drop for TerminalSession {
    fn drop(&mut self) {
        restore_modes();
    }
}
