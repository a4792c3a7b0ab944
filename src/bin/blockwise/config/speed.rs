//! The speed of autoplay and replay.

use std::time::Duration;

use serde::Deserialize;

const INTERVALS_MS: [u64; 7] = [480, 240, 120, 60, 25, 6, 0];

/// A level in `1..=7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "i64")]
pub struct Speed(u8);

#[derive(Debug, thiserror::Error)]
#[error("`speed` must be in 1..={max}, got {0}", max = Speed::MAX.0)]
pub struct SpeedRangeError(i64);

impl Speed {
    pub const MAX: Self = Self(INTERVALS_MS.len() as u8);

    pub fn level(self) -> u8 {
        self.0
    }

    /// The time between two inputs.
    pub fn interval(self) -> Duration {
        Duration::from_millis(INTERVALS_MS[usize::from(self.0) - 1])
    }

    /// Saturates at both ends of the range.
    pub fn add_levels(self, level_count: i8) -> Self {
        Self(self.0.saturating_add_signed(level_count).clamp(1, Self::MAX.0))
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self(3)
    }
}

impl TryFrom<i64> for Speed {
    type Error = SpeedRangeError;

    fn try_from(level: i64) -> Result<Self, Self::Error> {
        (1..=Self::MAX.0.into()).contains(&level).then_some(Self(level as u8)).ok_or(SpeedRangeError(level))
    }
}
