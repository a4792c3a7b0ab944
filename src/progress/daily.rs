//! The results of the daily games, and their streaks.

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

/// Returns the date that determines the daily game at `time`.
pub fn to_utc_date(time: Timestamp) -> Date {
    Offset::UTC.to_datetime(time).date()
}

/// A finished daily game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DailyResult {
    /// The score.
    pub score: u64,
    /// The number of moves.
    #[serde(rename = "moves")]
    pub move_count: u32,
    /// Whether the game was assisted.
    #[serde(rename = "assisted")]
    pub is_assisted: bool,
}

/// The first finished game of each UTC date.
#[derive(Clone, Debug, Default)]
pub struct DailyCalendar(BTreeMap<Date, DailyResult>);

impl DailyCalendar {
    /// Returns the result of `date`.
    pub fn find_result(&self, date: Date) -> Option<DailyResult> {
        self.0.get(&date).copied()
    }

    /// Returns the number of dates with a result.
    pub fn count_days(&self) -> usize {
        self.0.len()
    }

    /// Returns the number of consecutive dates with a result that end `today`, or yesterday if `today` has none yet.
    pub fn count_streak(&self, today: Date) -> usize {
        let last_date = if self.0.contains_key(&today) { Some(today) } else { today.yesterday().ok() };
        std::iter::successors(last_date, |date| date.yesterday().ok())
            .take_while(|date| self.0.contains_key(date))
            .count()
    }

    /// Returns the length of the longest streak.
    pub fn count_longest_streak(&self) -> usize {
        let is_last_of_streak = |date: &&Date| !date.tomorrow().is_ok_and(|next| self.0.contains_key(&next));
        self.0.keys().filter(is_last_of_streak).map(|&date| self.count_streak(date)).max().unwrap_or(0)
    }

    /// Results must be added in order of `started_at`.
    pub(super) fn add_result(&mut self, started_at: Timestamp, result: DailyResult) {
        self.0.entry(to_utc_date(started_at)).or_insert(result);
    }
}
