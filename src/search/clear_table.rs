//! Which trays can complete a line, and so keep the combo.
//!
//! A tray counts if up to three of its pieces each have a legal placement whose cells in one line together fill the
//! gaps of that line. Collisions of those pieces outside the line are ignored, as is a row of a shape that has a gap.

use arrayvec::ArrayVec;

use super::shape_catalog::ShapeCatalog;
use super::shape_set::ShapeSet;
use crate::engine::{BOARD_SIZE, Bitboard, CellSet, Shape, ShapeDistribution, TRAY_SIZE};
use crate::simd::{BitboardBatch, LANE_COUNT, Simd, dispatch_simd};

const MAX_RUN_LENGTH: usize = Shape::MAX_SIZE as usize;
const LINE_LENGTH: usize = BOARD_SIZE as usize;

/// For each start and length of a run of cells in one line, the shapes that can cover exactly those.
type RunCovers = [[u128; MAX_RUN_LENGTH]; LINE_LENGTH];

/// The trays that can complete a line on one board. A shape is identified by its index in the distribution.
pub(crate) struct ClearTable {
    /// The shapes that complete a line on their own.
    singles: u128,
    /// For each shape, those that complete a line together with it.
    pairs: Vec<u128>,
    /// Three shapes complete a line if each is in another set of one element.
    triples: Vec<[u128; TRAY_SIZE]>,
    /// The probability that three independent draws cannot complete a line.
    pub break_probability: f32,
}

impl ClearTable {
    pub(crate) fn new(board: Bitboard, distribution: &ShapeDistribution) -> Self {
        let shapes = &distribution.shapes;
        let mut table = Self { singles: 0, pairs: vec![0; shapes.len()], triples: vec![], break_probability: 0.0 };
        let covers = dispatch_simd!(simd => collect_run_covers(simd, board, &ShapeCatalog::load_cached(shapes)));
        let gaps = [!board, !board.transpose_cells()].map(|empty| empty.0.to_le_bytes());
        let iter_lines = || gaps.as_flattened().iter().zip(&covers);
        for (&gap, covers) in iter_lines() {
            let is_one_run = (gap >> gap.trailing_zeros().min(7)).trailing_ones() == gap.count_ones();
            if is_one_run && (1..=MAX_RUN_LENGTH as u32).contains(&gap.count_ones()) {
                table.singles |= covers[gap.trailing_zeros() as usize][gap.count_ones() as usize - 1];
            }
        }
        for (&gap, covers) in iter_lines() {
            table.insert_partitions(gap, covers, &mut ArrayVec::new());
        }
        Self { break_probability: table.compute_break_probability(&distribution.weights), ..table }
    }

    /// Inserts each partition of the cells of `gap` into runs, after the runs that `chosen` covers. Partitions that
    /// need one of `singles` are redundant.
    fn insert_partitions(&mut self, gap: u8, covers: &RunCovers, chosen: &mut ArrayVec<u128, TRAY_SIZE>) {
        let Some(start) = gap.lowest_one() else {
            match chosen[..] {
                [first, second] => {
                    first.iter_indices().for_each(|index| self.pairs[index] |= second);
                    second.iter_indices().for_each(|index| self.pairs[index] |= first);
                }
                [first, second, third] => self.triples.push([first, second, third]),
                _ => (),
            }
            return;
        };
        for (length, &shapes) in (1..).zip(&covers[start as usize]) {
            if shapes & !self.singles != 0 && chosen.try_push(shapes & !self.singles).is_ok() {
                self.insert_partitions(gap & u8::MAX.unbounded_shl(start + length), covers, chosen);
                chosen.pop();
            }
        }
    }

    pub(crate) fn can_clear(&self, indices: [usize; TRAY_SIZE]) -> bool {
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].into_iter().any(|order| {
            let [first, second, third] = order.map(|slot: usize| indices[slot]);
            self.singles.contains(first)
                || self.pairs[first].contains(second)
                || self.triples.iter().any(|[a, b, c]| a.contains(first) && b.contains(second) && c.contains(third))
        })
    }

    fn compute_break_probability(&self, weights: &[u64]) -> f32 {
        let open_shapes = u128::from_count(weights.len()) & !self.singles;
        let (mut weight_sum, mut completions) = (0.0, Vec::with_capacity(2 * TRAY_SIZE * self.triples.len()));
        // Each tray is counted once, with its shapes in ascending order.
        for first in open_shapes.iter_indices() {
            let seconds = open_shapes.remove_below(first) & !self.pairs[first];
            completions.clear();
            for &[a, b, c] in &self.triples {
                for (own, left, right) in [(a, b, c), (b, c, a), (c, a, b)] {
                    if own.contains(first) && left & seconds != 0 && right & seconds != 0 {
                        completions.extend([(left, right), (right, left)]);
                    }
                }
            }
            for second in seconds.iter_indices() {
                let mut thirds = seconds.remove_below(second) & !self.pairs[second];
                for &(own, others) in &completions {
                    if thirds == 0 {
                        break;
                    }
                    thirds &= if own.contains(second) { !others } else { u128::MAX };
                }
                for third in thirds.iter_indices() {
                    let order_count = [6.0, 3.0, 1.0][usize::from(first == second) + usize::from(second == third)];
                    weight_sum += order_count * weights[first] as f32 * weights[second] as f32 * weights[third] as f32;
                }
            }
        }
        let total_weight = weights.iter().sum::<u64>() as f32;
        weight_sum / total_weight / total_weight / total_weight
    }
}

/// Returns the covers of the eight rows, and then those of the eight columns.
#[inline(always)]
fn collect_run_covers<S: Simd>(simd: S, board: Bitboard, catalog: &ShapeCatalog) -> [RunCovers; 2 * LINE_LENGTH] {
    let mut covers = [[[0; MAX_RUN_LENGTH]; LINE_LENGTH]; 2 * LINE_LENGTH];
    for (batch_index, batch) in catalog.layouts.chunks(LANE_COUNT).enumerate() {
        // For each axis, length and shape: the first cells of the runs that the shape can cover.
        let mut starts = [[[Bitboard::EMPTY; LANE_COUNT]; MAX_RUN_LENGTH]; 2];
        for (lane, layout) in batch.iter().enumerate() {
            let origins = layout.shape.find_legal_origins(board);
            for (axis, spans) in layout.spans.iter().enumerate() {
                for &(first, last) in spans {
                    let distance = (last - first) as u8;
                    let length = [distance, distance / BOARD_SIZE][axis] + 1;
                    let run = [Bitboard::from_rectangle(1, length), Bitboard::from_rectangle(length, 1)][axis];
                    if run.0 << first & !layout.shape.mask().0 == 0 {
                        starts[axis][usize::from(length) - 1][lane] |= Bitboard(origins.0 << first);
                    }
                }
            }
        }
        for (axis, starts) in starts.iter().enumerate() {
            for (length_index, starts) in starts.iter().enumerate() {
                let lanes = BitboardBatch::from_slice(simd, starts);
                for start in Bitboard::from_iter(*starts).iter_cells() {
                    let (line, offset) =
                        [(start.row(), start.column()), (BOARD_SIZE + start.column(), start.row())][axis];
                    let shapes: &mut u128 = &mut covers[usize::from(line)][usize::from(offset)][length_index];
                    *shapes |=
                        u128::from(lanes.mask_cells(start.into()).to_nonempty_bits()) << (LANE_COUNT * batch_index);
                }
            }
        }
    }
    covers
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::engine::{Position, Rules, StableRng};
    use crate::evaluation::LinesHeuristic;
    use crate::search::{SearchOptions, run_search};

    #[test]
    fn table_agrees_with_search_and_with_its_probability() {
        let distribution = Rules::blind().compute_distribution(Bitboard::EMPTY, 0);
        let (shapes, mut rng) = (&distribution.shapes, StableRng::new(1, 0));
        let (mut break_count, mut missed_break_count) = (0, 0);
        for _ in 0..12 {
            let board = Bitboard(rng.next_u64() & rng.next_u64() & rng.next_u64());
            let table = ClearTable::new(board, &distribution);
            let all_trays = iproduct!(0..shapes.len(), 0..shapes.len(), 0..shapes.len()).map(<[usize; 3]>::from);
            let expected: f64 = all_trays
                .filter(|&indices| !table.can_clear(indices))
                .map(|indices| indices.map(|index| distribution.probability(shapes[index])).iter().product::<f64>())
                .sum();
            assert!((f64::from(table.break_probability) - expected).abs() < 1e-4);
            for _ in 0..60 {
                let indices = std::array::from_fn(|_| rng.sample_below(shapes.len() as u64) as usize);
                let position = Position::from_tray(board, indices.map(|index| Some(shapes[index])));
                let plan = &run_search(&position, SearchOptions::default(), &LinesHeuristic).plans[0];
                assert!(plan.line_count == 0 || table.can_clear(indices), "{position}");
                break_count += u32::from(plan.line_count == 0);
                missed_break_count += u32::from(plan.line_count == 0 && table.can_clear(indices));
            }
        }
        assert!(break_count > 20 && 3 * missed_break_count < break_count, "{missed_break_count} of {break_count}");
    }
}
