//! A linear combination of board features with user-supplied weights.

use serde::Deserialize;

use super::{Heuristic, LinesHeuristic, RoomHeuristic};
use crate::engine::{Bitboard, CellSet, Shape};

const MAX_WEIGHT: f64 = 1e6;

#[derive(Debug, thiserror::Error)]
#[error("a weight must be a number from -{MAX_WEIGHT} to {MAX_WEIGHT}, got {0}")]
struct WeightRangeError(f64);

/// A weight in millionths. Integer arithmetic makes ties between plans exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "f64")]
struct FixedPointWeight(i64);

impl TryFrom<f64> for FixedPointWeight {
    type Error = WeightRangeError;

    fn try_from(weight: f64) -> Result<Self, Self::Error> {
        let is_in_range = weight.abs() <= MAX_WEIGHT;
        is_in_range.then(|| Self((weight * LinearHeuristic::SCALE).round() as i64)).ok_or(WeightRangeError(weight))
    }
}

/// A weighted sum of features, deserialized from a heuristic file. A missing key has weight 0.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LinearHeuristic {
    lines: FixedPointWeight,
    empty_cells: FixedPointWeight,
    nearly_full_lines: FixedPointWeight,
    holes: FixedPointWeight,
    room: FixedPointWeight,
    #[serde(rename = "dead_zones")]
    narrow_cells: FixedPointWeight,
    fitting_shapes: FixedPointWeight,
    #[serde(skip)]
    probe_shapes: Vec<Shape>,
}

impl LinearHeuristic {
    /// Sets the shapes that the feature `fitting_shapes` counts.
    #[must_use]
    pub fn with_probe_shapes(self, shapes: impl IntoIterator<Item = Shape>) -> Self {
        Self { probe_shapes: shapes.into_iter().filter(|_| self.fitting_shapes.0 != 0).collect(), ..self }
    }
}

/// Returns the empty cells that no empty 2×2 square covers.
#[inline(always)]
fn find_narrow_cells<C: CellSet>(board: C) -> C {
    let square_origins = Shape::from_rectangle(2, 2).find_legal_origins_in(board);
    let top_rows = square_origins | square_origins.shift_right(1);
    !(board | top_rows | top_rows.shift_down(1))
}

impl Heuristic for LinearHeuristic {
    const SCALE: f64 = 1e6;
    const RELATIVE_COST: usize = 12;

    #[inline(always)]
    fn evaluate_board(&self, board: Bitboard, line_count: u32) -> i64 {
        self.evaluate_lanes(board, line_count.min(u16::MAX.into()).into())
    }

    #[inline(always)]
    fn evaluate_lanes<C: CellSet>(&self, boards: C, line_counts: C::Integer) -> C::Integer {
        let mut value = line_counts * self.lines.0
            + (!boards).count_bits() * self.empty_cells.0
            + LinesHeuristic::count_nearly_full_lines(boards) * self.nearly_full_lines.0
            + (!boards).find_isolated_cells().count_bits() * self.holes.0
            + RoomHeuristic::weigh_fitting_probes(boards, self.room.0)
            + find_narrow_cells(boards).count_bits() * self.narrow_cells.0;
        for shape in &self.probe_shapes {
            value = value + shape.find_legal_origins_in(boards).weigh_nonempty(self.fitting_shapes.0);
        }
        value
    }
}
