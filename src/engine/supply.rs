//! Supplies: the dealer, its guarantee, and the modifiers of the shape weights.

use std::collections::BTreeMap;
use std::num::{NonZeroU8, NonZeroU32};
use std::str::FromStr;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Bitboard, Shape, quote_truncated};

static BUILT_IN_SUPPLIES: LazyLock<BTreeMap<String, Supply>> =
    LazyLock::new(|| toml::from_str(include_str!("../../assets/supplies.toml")).expect("embedded supplies are valid"));

/// No built-in supply has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown supply {}; choose one of {}", quote_truncated(.0), BUILT_IN_SUPPLIES.keys().join(", "))]
pub struct UnknownSupplyError(pub String);

/// The condition that a dealt tray satisfies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Guarantee {
    /// Any tray may be dealt.
    #[default]
    None,
    /// At least one piece has a legal move.
    Alive,
    /// Some order places all three pieces.
    Full,
}

/// The algorithm that selects a tray.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum DealerKind {
    /// Samples trays until one satisfies the guarantee.
    #[default]
    #[serde(rename = "random")]
    Random,
    /// Samples [`Self::CANDIDATE_TRAY_COUNT`] trays and deals one of the worst.
    #[serde(rename = "hostile")]
    Adversarial,
    /// Like [`Self::Adversarial`], and shows one piece of the next tray in advance.
    #[serde(rename = "hostile-with-preview")]
    AdversarialWithPreview,
}

impl DealerKind {
    /// The number of trays that an adversarial dealer chooses from, which sets its difficulty.
    pub const CANDIDATE_TRAY_COUNT: u32 = 48;

    /// Returns whether the dealer selects trays against the player.
    pub fn is_adversarial(self) -> bool {
        self != Self::Random
    }
}

/// A weight multiplier for awkward shapes that grows with the move count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DifficultyRamp {
    /// The multiplier starts at 1 and grows by 1 after each interval of this many moves.
    #[serde(rename = "every_moves")]
    pub move_interval: NonZeroU32,
    /// The upper bound of the multiplier.
    #[serde(rename = "up_to_times")]
    pub max_multiplier: NonZeroU8,
}

/// A weight multiplier for small shapes on a crowded board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SmallPieceBoost {
    /// Applies to shapes with at most this many cells.
    #[serde(rename = "up_to_cells")]
    pub max_cell_count: u32,
    /// Applies to boards with at least this many filled cells.
    #[serde(rename = "from_filled")]
    pub min_filled_count: u32,
    /// The multiplier.
    #[serde(rename = "times")]
    pub multiplier: NonZeroU8,
}

/// How trays are dealt. Parse a name such as `"v7"` to get a built-in supply.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Supply {
    /// The algorithm that selects a tray.
    pub dealer: DealerKind,
    /// The guarantee after the opening trays.
    pub guarantee: Guarantee,
    /// The number of trays at the start of a game that have [`Guarantee::Full`].
    #[serde(rename = "full_trays")]
    pub opening_tray_count: u32,
    /// A constant weight multiplier for awkward shapes.
    #[serde(rename = "awkward_times", skip_serializing_if = "Option::is_none")]
    pub awkward_multiplier: Option<NonZeroU8>,
    /// A growing weight multiplier for awkward shapes.
    #[serde(rename = "pressure", skip_serializing_if = "Option::is_none")]
    pub difficulty_ramp: Option<DifficultyRamp>,
    /// A weight multiplier for small shapes on a crowded board.
    #[serde(rename = "relief", skip_serializing_if = "Option::is_none")]
    pub small_piece_boost: Option<SmallPieceBoost>,
}

impl Supply {
    /// Returns the name of the equal built-in supply, or `"custom"`.
    pub fn name(&self) -> &'static str {
        BUILT_IN_SUPPLIES.iter().find(|(_, supply)| *supply == self).map_or("custom", |(name, _)| name)
    }

    /// Returns the guarantee of the tray with the zero-based `tray_index`.
    pub fn guarantee_at(&self, tray_index: u32) -> Guarantee {
        if tray_index < self.opening_tray_count { Guarantee::Full } else { self.guarantee }
    }

    /// Returns the factor on the base weight of `shape` for a deal onto `board` after `move_count` moves.
    pub(super) fn compute_weight_multiplier(
        &self,
        shape: Shape,
        is_awkward: bool,
        board: Bitboard,
        move_count: u32,
    ) -> u64 {
        let widen = |multiplier: NonZeroU8| u64::from(multiplier.get());
        let constant = self.awkward_multiplier.map_or(1, widen);
        let ramp = self
            .difficulty_ramp
            .map_or(1, |ramp| widen(ramp.max_multiplier).min(1 + u64::from(move_count / ramp.move_interval)));
        let boost = self
            .small_piece_boost
            .filter(|boost| {
                shape.count_cells() <= boost.max_cell_count && board.count_cells() >= boost.min_filled_count
            })
            .map_or(1, |boost| widen(boost.multiplier));
        boost * if is_awkward { constant * ramp } else { 1 }
    }
}

impl FromStr for Supply {
    type Err = UnknownSupplyError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        BUILT_IN_SUPPLIES.get(&name.to_lowercase()).cloned().ok_or_else(|| UnknownSupplyError(name.into()))
    }
}
