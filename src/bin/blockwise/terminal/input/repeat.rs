//! Distinguishes the auto-repeat of a held key from separate presses.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use crossterm::event::KeyEventKind;

use crate::terminal::key::Key;

/// Presses of one key at a shorter interval are always auto-repeat.
const FAST_REPEAT_INTERVAL: Duration = Duration::from_millis(65);
/// Slow auto-repeat (90 ms by default on macOS) overlaps with fast tapping. It is recognized only after the
/// initial delay or after another repeat.
const SLOW_REPEAT_INTERVAL: Duration = Duration::from_millis(100);
/// The range of the time between a press and its first auto-repeat.
const INITIAL_DELAY: RangeInclusive<Duration> = Duration::from_millis(200)..=Duration::from_millis(1100);
/// After `STEADY_REPEAT_COUNT` consecutive repeats, one interval below this limit is attributed to latency.
const MAX_LATENCY_INTERVAL: Duration = Duration::from_millis(200);
const STEADY_REPEAT_COUNT: u32 = 3;
/// A release that follows its press sooner was synthesized by a pseudoconsole.
const MIN_PRESS_DURATION: Duration = Duration::from_millis(2);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputSource {
    /// Reports repeats and releases under the kitty keyboard protocol, and otherwise only presses.
    #[cfg_attr(not(unix), allow(dead_code))]
    ByteStream,
    /// Reports releases, and reports repeats as presses.
    WindowsConsole,
}

/// The latest press, until its release.
struct Press {
    key: Key,
    time: Instant,
    repeat_count: u32,
    follows_initial_delay: bool,
}

pub(super) struct RepeatDetector {
    source: InputSource,
    /// Whether a second press without a release is always a repeat.
    has_reliable_releases: bool,
    last_press: Option<Press>,
}

impl RepeatDetector {
    pub fn new(source: InputSource) -> Self {
        Self { source, has_reliable_releases: source == InputSource::WindowsConsole, last_press: None }
    }

    /// Returns whether the event is a repeat, or `None` for a release.
    pub fn classify_event(&mut self, key: Key, kind: KeyEventKind, time: Instant) -> Option<bool> {
        match kind {
            KeyEventKind::Press => Some(self.record_press(key, time)),
            KeyEventKind::Repeat => Some(true),
            KeyEventKind::Release => {
                self.record_release(key, time);
                None
            }
        }
    }

    fn record_release(&mut self, key: Key, time: Instant) {
        let Some(press) = self.last_press.as_ref().filter(|press| press.key == key) else { return };
        if self.source == InputSource::WindowsConsole {
            self.has_reliable_releases = time - press.time >= MIN_PRESS_DURATION;
            if !self.has_reliable_releases {
                return;
            }
        }
        self.last_press = None;
    }

    /// Returns whether the press is a repeat.
    fn record_press(&mut self, key: Key, time: Instant) -> bool {
        let mut press = Press { key, time, repeat_count: 0, follows_initial_delay: false };
        let mut is_repeat = false;
        if let Some(previous) = self.last_press.take().filter(|previous| previous.key == key) {
            let interval = time - previous.time;
            let is_slow_repeat_possible = previous.follows_initial_delay || previous.repeat_count > 0;
            if interval < if is_slow_repeat_possible { SLOW_REPEAT_INTERVAL } else { FAST_REPEAT_INTERVAL } {
                press.repeat_count = previous.repeat_count.saturating_add(1);
            }
            let is_delayed_repeat = previous.repeat_count >= STEADY_REPEAT_COUNT && interval < MAX_LATENCY_INTERVAL;
            press.follows_initial_delay = is_delayed_repeat || INITIAL_DELAY.contains(&interval);
            // The upper bound recovers from a release that was delivered to another window.
            let is_unreleased = self.has_reliable_releases && interval <= *INITIAL_DELAY.end();
            is_repeat = press.repeat_count > 0 || is_delayed_repeat || is_unreleased;
        }
        self.last_press = Some(press);
        is_repeat
    }
}
