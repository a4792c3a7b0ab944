//! Spaced repetition: a missed position is due again at increasing intervals.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};

/// The time until a position is due again, by its number of solved repetitions since the last miss.
const INTERVALS: [SignedDuration; 5] = [
    SignedDuration::from_mins(10),
    SignedDuration::from_hours(24),
    SignedDuration::from_hours(3 * 24),
    SignedDuration::from_hours(7 * 24),
    SignedDuration::from_hours(21 * 24),
];

#[derive(Clone, Copy, Debug)]
struct Repetition {
    solved_count: usize,
    /// `None` once the position is solved after every interval.
    due_time: Option<Timestamp>,
}

/// When each position is due, by its notation.
#[derive(Clone, Debug, Default)]
pub struct RepetitionSchedule(BTreeMap<String, Repetition>);

impl RepetitionSchedule {
    /// Returns when `position` is due, or `None` if it is not scheduled or is retired.
    pub fn find_due_time(&self, position: &str) -> Option<Timestamp> {
        self.0.get(position)?.due_time
    }

    /// Returns whether `position` is scheduled and due at `now`.
    pub fn is_due(&self, position: &str, now: Timestamp) -> bool {
        self.find_due_time(position).is_some_and(|due_time| due_time <= now)
    }

    /// Returns whether `position` has been solved after every interval.
    pub fn is_retired(&self, position: &str) -> bool {
        self.0.get(position).is_some_and(|repetition| repetition.due_time.is_none())
    }

    /// Iterates over the scheduled positions for which [`Self::is_due`] at `now` equals `is_due`.
    pub fn iter_positions(&self, now: Timestamp, is_due: bool) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str).filter(move |position| self.is_due(position, now) == is_due)
    }

    /// A miss restarts the intervals. A solution advances them, unless it comes before the position is due.
    pub(super) fn add_attempt(&mut self, position: &str, is_solved: bool, time: Timestamp) {
        let repetition = self.0.entry(position.into()).or_insert(Repetition { solved_count: 0, due_time: Some(time) });
        if is_solved && repetition.due_time.is_none_or(|due_time| time < due_time) {
            return;
        }
        let solved_count = if is_solved { repetition.solved_count + 1 } else { 0 };
        let due_time = INTERVALS.get(solved_count).and_then(|&interval| time.checked_add(interval).ok());
        *repetition = Repetition { solved_count, due_time };
    }
}
