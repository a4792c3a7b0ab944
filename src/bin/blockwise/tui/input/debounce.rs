//! Rejects rapidly repeated key presses, so that they cannot skip a result.

use std::time::Duration;

const DEBOUNCE_INTERVAL: Duration = Duration::from_millis(350);

/// Accepts a press only after a pause since the previous one.
#[derive(Clone, Copy, Default)]
pub struct Debouncer {
    last_press_time: Option<Duration>,
}

impl Debouncer {
    /// Records a press at `now`, and returns whether it is accepted.
    pub fn register_press(&mut self, now: Duration) -> bool {
        self.last_press_time.replace(now).is_none_or(|time| now >= time + DEBOUNCE_INTERVAL)
    }
}
