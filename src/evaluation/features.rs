//! The sparse input features of the value network: indices into its embedding table.
//!
//! All eight symmetries of a board activate the same multiset of features, so the network is invariant under them.

use std::sync::LazyLock;

use super::line_context::{LINE_CONTEXT_COUNT, LINE_PATTERN_COUNT, LINE_PATTERN_INDICES, list_row_contexts};
use super::mobility::{LARGE_SHAPE_COUNT, LARGE_SHAPES, compute_pair_mobility};
use crate::engine::{Bitboard, CellSet, Rules};
use crate::simd::prelude::*;
use crate::simd::{BitboardBatch, EdgeRunMasks, IntegerBatch, LANE_COUNT, Lanes, ShapeLayout};

/// A rectangle whose occupancy pattern is a feature. It is sampled at each offset within one quadrant, on each of
/// the eight symmetries.
struct NTuple {
    height: usize,
    width: usize,
}

impl NTuple {
    /// Returns the number of row offsets and of column offsets.
    const fn count_offsets_per_axis(&self) -> (usize, usize) {
        ((10 - self.height) / 2, (10 - self.width) / 2)
    }

    const fn count_offsets(&self) -> usize {
        self.count_offsets_per_axis().0 * self.count_offsets_per_axis().1
    }

    const fn count_features(&self) -> usize {
        self.count_offsets() << (self.height * self.width)
    }
}

const TUPLE_1X8: NTuple = NTuple { height: 1, width: 8 };
const TUPLE_2X5: NTuple = NTuple { height: 2, width: 5 };
const TUPLE_3X4: NTuple = NTuple { height: 3, width: 4 };
const TUPLE_COUNT: usize = TUPLE_1X8.count_offsets() + TUPLE_2X5.count_offsets() + TUPLE_3X4.count_offsets();

/// The probes are the shapes of the `blind` rules, regardless of the rules in play.
const PROBE_COUNT: usize = 41;
const PROBE_CLASS_COUNT: usize = 15;
const MOBILITY_BUCKET_COUNT: usize = 39;
/// Each mobility bucket is split by whether the probe completes a line at 0, 1 or more origins.
const MOBILITY_FEATURE_COUNT: usize = 3 * MOBILITY_BUCKET_COUNT;
const MAX_COMPLETION_COUNT: usize = 31;
const FEATURES_PER_PROBE_CLASS: usize = MOBILITY_FEATURE_COUNT + MAX_COMPLETION_COUNT + 1;

const PAIR_COUNT: usize = LARGE_SHAPE_COUNT * LARGE_SHAPE_COUNT;
/// A large shape has at most 42 legal origins, so [`compute_pair_mobility`] is in `0..44`.
const FEATURES_PER_PAIR: usize = 44;
/// Maps an index in [`LARGE_SHAPES`] to the index of the transposed shape.
const TRANSPOSED_SHAPE_INDICES: [usize; LARGE_SHAPE_COUNT] = [0, 3, 4, 1, 2];

const TUPLE_2X5_OFFSET: usize = TUPLE_1X8.count_features();
const TUPLE_3X4_OFFSET: usize = TUPLE_2X5_OFFSET + TUPLE_2X5.count_features();
const PROBE_OFFSET: usize = TUPLE_3X4_OFFSET + TUPLE_3X4.count_features();
const PERIMETER_OFFSET: usize = PROBE_OFFSET + PROBE_CLASS_COUNT * FEATURES_PER_PROBE_CLASS;
const HOLE_OFFSET: usize = PERIMETER_OFFSET + 65;
const PAIR_OFFSET: usize = HOLE_OFFSET + 33;
pub(super) const LINE_CONTEXT_OFFSET: usize = PAIR_OFFSET + PAIR_COUNT * FEATURES_PER_PAIR;

/// The number of rows of the embedding table.
pub(crate) const FEATURE_COUNT: usize = LINE_CONTEXT_OFFSET + LINE_CONTEXT_COUNT * LINE_PATTERN_COUNT;
/// The number of features that each board activates.
const ACTIVE_FEATURE_COUNT: usize =
    8 * TUPLE_COUNT + PROBE_COUNT + PROBE_CLASS_COUNT + 2 + PAIR_COUNT + 16 * LINE_CONTEXT_COUNT;

/// The orientations of each probe class.
static PROBE_CLASSES: LazyLock<Vec<Vec<ShapeLayout>>> = LazyLock::new(|| {
    let classes = Rules::blind().iter_shape_classes();
    classes.map(|shape| shape.list_orientations().into_iter().map(ShapeLayout::new).collect()).collect()
});

static LARGE_SHAPE_LAYOUTS: LazyLock<[ShapeLayout; LARGE_SHAPE_COUNT]> =
    LazyLock::new(|| LARGE_SHAPES.map(ShapeLayout::new));

/// The active features of a batch of boards.
pub(crate) struct Features {
    indices: [Lanes<u32>; ACTIVE_FEATURE_COUNT],
    len: usize,
}

impl Features {
    pub(crate) fn new() -> Self {
        Self { indices: [[0; LANE_COUNT]; ACTIVE_FEATURE_COUNT], len: 0 }
    }

    /// Replaces the content with the features of one to [`LANE_COUNT`] `boards`.
    #[inline(always)]
    pub(crate) fn extract_features<S: Simd>(&mut self, simd: S, boards: &[Bitboard]) {
        let mut padded = [Bitboard::FULL; LANE_COUNT];
        padded[..boards.len()].copy_from_slice(boards);
        let boards = BitboardBatch::from_slice(simd, &padded);
        self.len = 0;
        let mut transformed = boards;
        for symmetry_index in 0..8 {
            self.push_tuple_features(transformed, TUPLE_1X8, 0);
            self.push_tuple_features(transformed, TUPLE_2X5, TUPLE_2X5_OFFSET);
            self.push_tuple_features(transformed, TUPLE_3X4, TUPLE_3X4_OFFSET);
            // Alternating these two reflections enumerates all eight symmetries.
            transformed = if symmetry_index % 2 == 0 { transformed.flip_rows() } else { transformed.transpose_cells() };
        }
        let edge_runs = EdgeRunMasks::new(boards);
        self.push_probe_features(boards, &edge_runs);
        self.push_feature(PERIMETER_OFFSET, (!boards).compute_semiperimeter());
        self.push_feature(HOLE_OFFSET, (!boards).find_isolated_cells().count_bits());
        self.push_pair_features(boards, &edge_runs);
        for boards in [boards, boards.transpose_cells()] {
            self.push_row_context_features(boards);
        }
    }

    /// Iterates over the embedding rows of the active features of the board in `lane`.
    #[inline(always)]
    pub(crate) fn iter_indices(&self, lane: usize) -> impl ExactSizeIterator<Item = usize> {
        self.indices.iter().map(move |indices| indices[lane % LANE_COUNT] as usize)
    }

    /// Pushes the mobility of each probe, and the number of line-completing origins of each probe class.
    #[inline(always)]
    fn push_probe_features<S: Simd>(&mut self, boards: BitboardBatch<S>, edge_runs: &EdgeRunMasks<BitboardBatch<S>>) {
        for (probes, offset) in PROBE_CLASSES.iter().zip((PROBE_OFFSET..).step_by(FEATURES_PER_PROBE_CLASS)) {
            let mut class_completion_counts = boards.splat_cells(Bitboard::EMPTY).to_integers();
            for probe in probes {
                let origins = probe.find_legal_origins(boards);
                let [completing] = edge_runs.find_completing_origins(probe, origins);
                let (mobility, completion_counts) = (origins.count_bits(), completing.count_bits());
                class_completion_counts += completion_counts;
                // Buckets have width 1 up to a mobility of 12, and width 2 above.
                let bucket = mobility.min((mobility.cast_unsigned() >> 1).cast_signed() + 6);
                self.push_feature(offset, bucket + bucket + bucket + completion_counts.min(2));
            }
            self.push_feature(
                offset + MOBILITY_FEATURE_COUNT,
                class_completion_counts.min(MAX_COMPLETION_COUNT as i64),
            );
        }
    }

    #[inline(always)]
    fn push_pair_features<S: Simd>(&mut self, boards: BitboardBatch<S>, edge_runs: &EdgeRunMasks<BitboardBatch<S>>) {
        for (first, layout) in LARGE_SHAPE_LAYOUTS.iter().enumerate() {
            for (second, mobility) in compute_pair_mobility(layout, boards, edge_runs).into_iter().enumerate() {
                let transposed_pair = (TRANSPOSED_SHAPE_INDICES[first], TRANSPOSED_SHAPE_INDICES[second]);
                let (first, second) = (first, second).min(transposed_pair);
                self.push_feature(PAIR_OFFSET + (first * LARGE_SHAPE_COUNT + second) * FEATURES_PER_PAIR, mobility);
            }
        }
    }

    #[inline(always)]
    fn push_row_context_features<S: Simd>(&mut self, boards: BitboardBatch<S>) {
        let pattern_indices = &**LINE_PATTERN_INDICES;
        let offsets = (LINE_CONTEXT_OFFSET as u32..).step_by(LINE_PATTERN_COUNT);
        for (context, offset) in list_row_contexts(boards).into_iter().zip(offsets) {
            let (cells, marked_cells) = (context.cells.to_array(), context.marked_cells.to_array());
            let features = &mut self.indices[self.len..][..8];
            for lane in 0..LANE_COUNT {
                let (cells, marked_cells) = (cells[lane].0.to_le_bytes(), marked_cells[lane].0.to_le_bytes());
                for row in 0..8 {
                    let pattern_index = pattern_indices[usize::from(cells[row])][usize::from(marked_cells[row])];
                    features[row][lane] = offset + u32::from(pattern_index);
                }
            }
            self.len += 8;
        }
    }

    #[inline(always)]
    fn push_tuple_features<S: Simd>(&mut self, boards: BitboardBatch<S>, tuple: NTuple, mut offset: usize) {
        let (row_offset_count, column_offset_count) = tuple.count_offsets_per_axis();
        for top in 0..row_offset_count {
            for left in 0..column_offset_count {
                let mut pattern = boards.splat_cells(Bitboard::EMPTY);
                for row in 0..tuple.height {
                    let row_mask = Bitboard(((1 << tuple.width) - 1) << (row * tuple.width));
                    let bit_count = 8 * (top + row) + left - row * tuple.width;
                    pattern = pattern | boards.shift_bits_right(bit_count as u32).mask_cells(row_mask);
                }
                self.push_feature(offset, pattern.to_integers());
                offset += 1 << (tuple.height * tuple.width);
            }
        }
    }

    /// Appends one feature, whose embedding row is `offset` plus each lane of `values`.
    #[inline(always)]
    fn push_feature<S: Simd>(&mut self, offset: usize, values: IntegerBatch<S>) {
        let (low_lanes, high_lanes) = values.cast_unsigned().split();
        self.indices[self.len] = (low_lanes.narrow(high_lanes) + offset as u32).to_array();
        self.len += 1;
    }
}
