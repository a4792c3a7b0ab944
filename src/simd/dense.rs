//! The linear algebra of the value network. Each vector length must be a multiple of 16.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u8x64, u16x32};

pub(crate) type FloatBatch<S> = f32x16<S>;
const FLOAT_LANE_COUNT: usize = 16;

/// One cache line of signed weights, each stored with [`Self::OFFSET`] added.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct ByteRow(pub [u8; 64]);

impl ByteRow {
    pub(crate) const OFFSET: u8 = 128;
}

/// Returns `scale` times the sum of fewer than 512 `rows`. A sum outside the range of `i16` wraps around.
///
/// Adjacent bytes are added as one 16-bit word, and the high bytes once more on their own. The difference is the sum
/// of the low bytes, so no row needs to be widened.
#[inline(always)]
pub(crate) fn sum_rows<'a, S: Simd>(
    simd: S,
    rows: impl ExactSizeIterator<Item = &'a ByteRow>,
    scale: f32,
) -> [f32; 64] {
    let offset_sum = rows.len() as u16 * u16::from(ByteRow::OFFSET);
    let (mut words, mut high_bytes) = (u16x32::splat(simd, 0), u16x32::splat(simd, 0));
    for row in rows {
        let row: u16x32<S> = u8x64::from_slice(simd, &row.0).bitcast();
        words += row;
        high_bytes += row >> 8;
    }
    let (first_half, second_half) = (words - (high_bytes << 8)).interleave(high_bytes);
    let (first, second) = (first_half - offset_sum).cast_signed().widen();
    let (third, fourth) = (second_half - offset_sum).cast_signed().widen();
    let mut sums = [0.0; 64];
    for (chunk, integers) in sums.as_chunks_mut::<FLOAT_LANE_COUNT>().0.iter_mut().zip([first, second, third, fourth]) {
        (integers.to_float::<FloatBatch<S>>() * scale).store_slice(chunk);
    }
    sums
}

/// Rounds `scale × weights` to a row. Each product must be within ±127.
#[cfg(feature = "training")]
#[inline(always)]
pub(crate) fn quantize_row<S: Simd>(simd: S, weights: &[f32; 64], scale: f32) -> ByteRow {
    let mut integers = [fearless_simd::i32x16::splat(simd, 0); 4];
    for (index, integers) in integers.iter_mut().enumerate() {
        let shifted = load_floats(simd, weights, FLOAT_LANE_COUNT * index) * scale + (f32::from(ByteRow::OFFSET) + 0.5);
        *integers = shifted.to_int();
    }
    let [first, second, third, fourth] = integers;
    ByteRow(first.narrow(second).narrow(third.narrow(fourth)).cast_unsigned().to_array())
}

/// Returns `max(left + right, 0)`.
#[inline(always)]
pub(crate) fn rectify_sum<S: Simd, const N: usize>(simd: S, left: &[f32; N], right: &[f32; N]) -> [f32; N] {
    let mut result = [0.0; N];
    for index in (0..N).step_by(FLOAT_LANE_COUNT) {
        let sum = load_floats(simd, left, index) + load_floats(simd, right, index);
        // A selection, because `max` treats the sign of zero differently across instruction sets.
        let rectified = sum.simd_gt(0.0).select(sum, FloatBatch::splat(simd, 0.0));
        rectified.store_slice(&mut result[index..index + FLOAT_LANE_COUNT]);
    }
    result
}

/// Adds `factor × term` to `sum`.
#[inline(always)]
pub(crate) fn add_scaled<S: Simd, const N: usize>(simd: S, sum: &mut [f32; N], term: &[f32; N], factor: f32) {
    for index in (0..N).step_by(FLOAT_LANE_COUNT) {
        let result = load_floats(simd, sum, index) + load_floats(simd, term, index) * factor;
        result.store_slice(&mut sum[index..index + FLOAT_LANE_COUNT]);
    }
}

/// Returns the sum of the rows of `matrix`, each multiplied by its element of `factors`.
#[inline(always)]
pub(crate) fn multiply_matrix<S: Simd, const ROWS: usize, const N: usize>(
    simd: S,
    factors: &[f32; ROWS],
    matrix: &[[f32; N]; ROWS],
) -> [f32; N] {
    // Separate sums for even and odd rows halve the length of the dependency chain.
    let (mut even_sum, mut odd_sum) = ([0.0; N], [0.0; N]);
    for index in 0..ROWS / 2 {
        add_scaled(simd, &mut even_sum, &matrix[2 * index], factors[2 * index]);
        add_scaled(simd, &mut odd_sum, &matrix[2 * index + 1], factors[2 * index + 1]);
    }
    add_scaled(simd, &mut even_sum, &odd_sum, 1.0);
    even_sum
}

#[inline(always)]
pub(crate) fn compute_dot_product<S: Simd, const N: usize>(simd: S, left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut sum = FloatBatch::splat(simd, 0.0);
    for index in (0..N).step_by(FLOAT_LANE_COUNT) {
        sum += load_floats(simd, left, index) * load_floats(simd, right, index);
    }
    sum.reduce_sum()
}

#[inline(always)]
fn load_floats<S: Simd>(simd: S, floats: &[f32], index: usize) -> FloatBatch<S> {
    FloatBatch::from_slice(simd, &floats[index..index + FLOAT_LANE_COUNT])
}
