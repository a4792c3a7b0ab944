//! The learning curve's measurements of self-play.

use std::iter::Sum;

use super::example::TrainingExample;
use crate::engine::TRAY_SIZE;

/// Expected losses and combo breaks. Losses are summed exact risk, which has far lower variance than a count.
#[derive(Clone, Copy, Debug, Default)]
pub struct SelfPlayMetrics {
    tray_count: f64,
    expected_losses: f64,
    expected_combo_breaks: f64,
}

impl SelfPlayMetrics {
    pub(super) fn from_example(example: &TrainingExample) -> Self {
        Self {
            tray_count: 1.0,
            expected_losses: example.target.next_tray_risk.into(),
            expected_combo_breaks: (example.target.next_tray_break + example.unforced_break_probability).into(),
        }
    }

    /// Returns the expected number of moves per lost game.
    pub fn moves_per_loss(self) -> f64 {
        TRAY_SIZE as f64 * self.tray_count / self.expected_losses
    }

    /// Returns the expected number of trays per tray that clears no line.
    pub fn trays_per_combo_break(self) -> f64 {
        self.tray_count / self.expected_combo_breaks
    }
}

impl Sum for SelfPlayMetrics {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::default(), |sum, term| Self {
            tray_count: sum.tray_count + term.tray_count,
            expected_losses: sum.expected_losses + term.expected_losses,
            expected_combo_breaks: sum.expected_combo_breaks + term.expected_combo_breaks,
        })
    }
}
