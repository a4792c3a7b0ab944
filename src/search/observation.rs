//! The information on which a player or a bot decides.

use serde::{Deserialize, Serialize};

use super::risk::compute_tray_risk;
use crate::engine::{Bitboard, DealerKind, Guarantee, Position, Rules, Shape, ShapeDistribution, TRAY_SIZE};

/// The public inputs of the next deal. It holds neither the seed nor the dealer's random state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NextTrayContext {
    /// The number of trays dealt before it.
    pub tray_count: u32,
    /// The number of moves played before it.
    pub move_count: u32,
    /// One of its pieces, if the dealer shows one in advance.
    pub preview: Option<Shape>,
    /// The number of trays that the game still deals, including this one. `u32::MAX` stands for no limit.
    pub remaining_tray_count: u32,
}

impl NextTrayContext {
    /// The context late in a game: after the opening guarantee, and with any difficulty ramp at its maximum.
    pub const STEADY_STATE: Self =
        Self { tray_count: u32::MAX, move_count: u32::MAX, preview: None, remaining_tray_count: u32::MAX };

    /// Returns the context of the tray after this one, whose preview is not known.
    #[must_use]
    pub fn advance_tray(self) -> Self {
        Self {
            tray_count: self.tray_count.saturating_add(1),
            move_count: self.move_count.saturating_add(TRAY_SIZE as u32),
            preview: None,
            remaining_tray_count: self.remaining_tray_count.saturating_sub(1),
        }
    }

    /// Iterates endlessly over this context and those of the following trays.
    pub(crate) fn iter_contexts(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |context| Some(context.advance_tray()))
    }

    /// Returns the guarantee of the tray. A tray that is never dealt cannot fail, as if it had the full one.
    pub fn find_guarantee(self, rules: &Rules) -> Guarantee {
        if self.remaining_tray_count == 0 { Guarantee::Full } else { rules.supply.guarantee_at(self.tray_count) }
    }

    /// Returns the distribution of each piece if the tray is dealt onto `board`.
    pub fn compute_distribution(self, rules: &Rules, board: Bitboard) -> ShapeDistribution {
        rules.compute_distribution(board, self.move_count)
    }

    /// Returns the exact probability that a tray dealt onto `board` cannot be placed whole.
    ///
    /// For an adversarial dealer it is the probability that its candidates include such a tray.
    pub fn compute_risk(self, rules: &Rules, board: Bitboard) -> f64 {
        let guarantee = self.find_guarantee(rules);
        let risk = compute_tray_risk(board, &self.compute_distribution(rules, board), self.preview, guarantee);
        if rules.supply.dealer.is_adversarial() {
            1.0 - libm::pow(1.0 - risk, DealerKind::CANDIDATE_TRAY_COUNT.into())
        } else {
            risk
        }
    }
}

/// Everything that a player sees when choosing moves. Hints, bots and grading all start from this.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Observation {
    /// The board, the remaining pieces and the combo.
    pub position: Position,
    /// What is known about the tray after this one.
    pub next_tray: NextTrayContext,
}

impl Observation {
    /// Returns this observation in a game that ends after `tray_limit` trays, if that is given.
    #[must_use]
    pub fn with_tray_limit(mut self, tray_limit: Option<u32>) -> Self {
        if let Some(tray_limit) = tray_limit {
            self.next_tray.remaining_tray_count = tray_limit.saturating_sub(self.next_tray.tray_count);
        }
        self
    }
}

/// A position without a game is observed in [`NextTrayContext::STEADY_STATE`].
impl From<Position> for Observation {
    fn from(position: Position) -> Self {
        Self { position, next_tray: NextTrayContext::STEADY_STATE }
    }
}
