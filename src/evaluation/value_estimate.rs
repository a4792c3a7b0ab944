//! The output of the value network.

use super::network::OUTPUT_COUNT;

/// The expected outcomes of playing on from a board between two trays.
///
/// The future terms sum over all later trays, less a constant that is equal for all boards. So only their differences
/// are expected counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ValueEstimate {
    /// The probability that the next tray cannot be placed whole.
    pub next_tray_risk: f32,
    /// The risk of all later trays.
    pub future_risk: f32,
    /// The probability that the shapes of the next tray cannot complete any line.
    pub next_tray_break: f32,
    /// The number of all other trays that clear no line.
    pub future_breaks: f32,
}

impl ValueEstimate {
    /// Converts the network's outputs, which are natural logarithms.
    #[inline(always)]
    pub(crate) fn from_log_outputs(outputs: [f32; OUTPUT_COUNT]) -> Self {
        let [next_tray_risk, future_risk, next_tray_break, future_breaks] =
            outputs.map(|output| libm::expf(output.clamp(-20.0, 2.0)));
        Self { next_tray_risk, future_risk, next_tray_break, future_breaks }
    }

    /// Returns the risk of all trays to come.
    pub fn total_risk(self) -> f32 {
        self.next_tray_risk + self.future_risk
    }

    /// Returns the number of trays to come that clear no line.
    pub fn total_breaks(self) -> f32 {
        self.next_tray_break + self.future_breaks
    }
}
