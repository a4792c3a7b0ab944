//! The workloads that `blockwise bench` times from an event to the bytes of its frame.

use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;

use anyhow::Result;
use blockwise::evaluation::WeightsSource;
use blockwise::game::{Game, GameConfig, GameHeader, Mode, PlayerKind};
use itertools::Itertools;
use jiff::Timestamp;
use ratatui::layout::Size;

use super::app::Message;
use super::job::Job;
use super::runtime::dispatch_message;
use super::timeline::FRAME_INTERVAL;
use super::{App, AppContext, ClockSnapshot, SaveState};
use crate::config::Settings;
use crate::terminal::{FrameWriter, Key, TerminalCapabilities};

const KEY_NAMES: [&str; 6] = ["left", "up", "tab", ".", "enter", "u"];
const ARROW_NAMES: [&str; 4] = ["left", "up", "right", "down"];

/// Counts the bytes that are written to it.
struct ByteCounter(Rc<Cell<usize>>);

impl Write for ByteCounter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(|count| count + bytes.len());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct ScreenBenchmark {
    app: App,
    writer: FrameWriter<ByteCounter>,
    byte_count: Rc<Cell<usize>>,
    clock: ClockSnapshot,
    size: Size,
    keys: Vec<Key>,
    pending_jobs: Vec<Job>,
}

impl ScreenBenchmark {
    pub fn new(width: u16, height: u16) -> Result<Self> {
        let header =
            GameHeader::new(GameConfig::new(Mode::default(), 1), PlayerKind::Unassisted, Timestamp::UNIX_EPOCH);
        let (clock, byte_count) = (ClockSnapshot::default(), Rc::default());
        let context = AppContext::new(Settings::load_settings(None, TerminalCapabilities::FULL)?, clock, 1);
        Ok(Self {
            app: App::new(context, Game::new(header)?, SaveState::Deferred),
            writer: FrameWriter::new(ByteCounter(Rc::clone(&byte_count)), TerminalCapabilities::FULL),
            byte_count,
            clock,
            size: Size::new(width, height),
            keys: KEY_NAMES.into_iter().map(str::parse).try_collect()?,
            pending_jobs: vec![],
        })
    }

    /// Handles the next key of a fixed cycle and encodes the frame. Returns whether that succeeded.
    pub fn process_next_key(&mut self) -> bool {
        self.keys.rotate_left(1);
        self.clock.elapsed += FRAME_INTERVAL;
        self.process_message(self.keys[KEY_NAMES.len() - 1].into()).is_ok()
    }

    /// Advances the clock by one frame of animation, and encodes that frame.
    pub fn process_next_tick(&mut self) -> io::Result<usize> {
        self.clock.elapsed += FRAME_INTERVAL;
        self.process_message(Message::Tick)
    }

    pub fn press_key(&mut self, name: &str) -> Result<usize> {
        Ok(self.process_message(name.parse::<Key>()?.into())?)
    }

    /// Does the work of the background threads, which is not part of a frame's time.
    pub fn run_pending_jobs(&mut self) -> io::Result<()> {
        for job in std::mem::take(&mut self.pending_jobs) {
            if let Some(result) = job.run_job(&WeightsSource::default()) {
                self.process_message(Message::Job(result))?;
            }
        }
        Ok(())
    }

    /// Follows the hints for `move_count` moves. Before each, moves the piece in a loop around the hinted origin.
    /// Returns the size in bytes of the frame of each of those steps.
    pub fn measure_step_sizes(&mut self, move_count: usize) -> Result<Vec<usize>> {
        let mut sizes = vec![];
        self.app.context.settings.is_animation_enabled = false;
        for _ in 0..move_count {
            self.press_key("h")?;
            self.run_pending_jobs()?;
            self.press_key("esc")?;
            for name in ARROW_NAMES {
                sizes.push(self.press_key(name)?);
            }
            self.press_key("h")?;
            self.press_key("enter")?;
        }
        sizes.retain(|&size| size > 0);
        Ok(sizes)
    }

    /// Returns the size of the frame in bytes.
    fn process_message(&mut self, message: Message) -> io::Result<usize> {
        dispatch_message(&mut self.app, message, self.clock, None, |job| self.pending_jobs.push(job));
        self.writer.draw_frame(self.size, |frame| drop(self.app.draw_frame(frame)))?;
        Ok(self.byte_count.take())
    }
}
