//! Compares the kernels with scalar code at every level that this processor supports.

use std::cell::Cell;

use super::prelude::*;
use super::*;
use crate::engine::{Bitboard, CellSet, Rules, StableRng};

thread_local! {
    pub(super) static LEVEL: Cell<Level> = Cell::new(Level::new());
}

/// Returns the result of `compute_result` at each supported level.
pub(crate) fn run_at_every_level<T>(compute_result: impl Fn() -> T) -> Vec<T> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [Some(best), best.as_avx2().map(Level::Avx2), best.as_sse2().map(Level::Sse2)];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [Some(best)];
    let results = levels.into_iter().flatten().map(|level| {
        LEVEL.set(level);
        compute_result()
    });
    results.collect()
}

/// Applies every operation of [`CellSet`]. Each result is reduced to an integer that depends on most of its cells.
#[inline(always)]
fn apply_cell_set_operations<C: CellSet>(boards: C, layout: &ShapeLayout) -> Vec<C::Integer> {
    let (cleared, line_counts) = boards.clear_and_count_lines();
    let origins = layout.find_legal_origins(cleared);
    let [one_line, two_lines] = EdgeRunMasks::new(cleared).find_completing_origins(layout, origins);
    let transposed = boards.transpose_cells();
    let sums = [boards.wrapping_add(transposed), boards.wrapping_sub(transposed)];
    let mut results = vec![line_counts, boards.compute_semiperimeter(), C::limit_integer(boards.count_bits(), 30)];
    for cells in [
        cleared,
        origins,
        layout.find_covered_cells(origins),
        one_line,
        two_lines,
        boards.flip_rows(),
        boards.find_isolated_cells(),
        sums[0],
        sums[1],
    ] {
        results.extend([cells.map_lanes([], |cells, []| cells.0.cast_signed()), cells.weigh_nonempty(7)]);
    }
    results
}

#[test]
fn bitboard_batch_matches_scalar_bitboards() {
    run_at_every_level(|| {
        let mut rng = StableRng::new(1, 0);
        for (index, shape) in Rules::blind().iter_shapes().enumerate() {
            let boards: Lanes<Bitboard> = std::array::from_fn(|lane| {
                let (first, second) = (rng.next_u64(), rng.next_u64());
                Bitboard([first & second, first, first | second, first | second | rng.next_u64()][(index + lane) % 4])
            });
            let layout = ShapeLayout::new(shape);
            let actual: Vec<Lanes<i64>> = dispatch_simd!(simd => {
                let results = apply_cell_set_operations(BitboardBatch::from_slice(simd, &boards), &layout);
                results.into_iter().map(|integers| integers.to_array()).collect()
            });
            for (lane, board) in boards.into_iter().enumerate() {
                let expected = apply_cell_set_operations(board, &layout);
                assert_eq!(Vec::from_iter(actual.iter().map(|lanes| lanes[lane])), expected, "{board}");
                assert_eq!(expected[0], i64::from(board.find_full_lines().count_lines()), "{board}");
            }
        }
    });
}

#[test]
fn lane_masks_have_documented_bit_order() {
    run_at_every_level(|| {
        for lane_count in 0..=LANE_COUNT {
            let actual = dispatch_simd!(simd => {
                let batch = BitboardBatch::from_first_lanes(simd, lane_count);
                [batch.to_nonempty_bits(), batch.to_interleaved_nonempty_bits()]
            });
            let expected: [u8; 2] = [
                (0..lane_count).map(|lane| 1 << lane).sum(),
                (0..lane_count).map(|lane| 1 << (2 * (lane % 4) + lane / 4)).sum(),
            ];
            assert_eq!(actual, expected, "{lane_count} lanes");
        }
    });
}

#[test]
fn dense_kernels_match_scalar_arithmetic() {
    let mut rng = StableRng::new(2, 0);
    let mut rows: Vec<ByteRow> = (0..255).map(|_| ByteRow(std::array::from_fn(|_| rng.next_u64() as u8))).collect();
    rows.iter_mut().for_each(|row| row.0[..4].copy_from_slice(&[255, 255, 0, 0]));
    // Small integers make every order of summation exact.
    let matrix: [[f32; 32]; 32] = std::array::from_fn(|_| std::array::from_fn(|_| rng.sample_below(19) as f32 - 9.0));
    let [left, right, ..] = matrix;
    let expected: ([f32; 64], [f32; 32], [f32; 32], f32) = (
        std::array::from_fn(|unit| rows.iter().map(|row| f32::from(row.0[unit]) - 128.0).sum::<f32>() * 0.5),
        std::array::from_fn(|column| (0..32).map(|row| left[row] * matrix[row][column]).sum()),
        std::array::from_fn(|index| (left[index] + right[index]).max(0.0)),
        (0..32).map(|index| left[index] * right[index]).sum(),
    );
    let results = run_at_every_level(|| {
        dispatch_simd!(simd => (
            sum_rows(simd, rows.iter(), 0.5),
            multiply_matrix(simd, &left, &matrix),
            rectify_sum(simd, &left, &right),
            compute_dot_product(simd, &left, &right),
        ))
    });
    results.into_iter().for_each(|actual| assert_eq!(actual, expected));
}
