//! The strength of straight edges in one direction, as a summed-area table.

use crate::screenshot::color::{LUMA_SCALE, compute_luma};
use crate::screenshot::raster::Raster;

/// The number of pixels along an edge that are averaged to suppress noise.
const SMOOTHING_LENGTH: usize = 5;
/// The second difference of luma that counts as no edge.
const NOISE_LEVEL: f32 = 0.4;
/// The second difference at which an edge has most of its strength. It is low so that faint grid lines count.
const FAINT_LEVEL: f32 = 2.5;
/// The second difference at which an edge has strength 1.
const STRONG_LEVEL: f32 = 30.0;
/// The stored value of strength 1.
const FIXED_POINT_SCALE: f32 = 255.0;
/// The integer value of a second difference of one level.
const DIFFERENCE_SCALE: usize = 2 * SMOOTHING_LENGTH * LUMA_SCALE as usize;
/// The number of integer second differences that are tabulated. All greater ones have strength 1.
const STRENGTH_TABLE_SIZE: usize = (STRONG_LEVEL as usize + 1) * DIFFERENCE_SCALE;

/// Edge strengths from 0 to 1. An edge runs *along* one axis, and its position is measured *across* the other.
pub(super) struct EdgeMap {
    pub(super) across_length: usize,
    pub(super) along_length: usize,
    /// `along_length + 1` rows of `across_length + 1` sums.
    sums: Vec<i32>,
}

/// The mean edge strength at each position across a band of an [`EdgeMap`].
pub(super) struct EdgeProfile<'a> {
    start_sums: &'a [i32],
    end_sums: &'a [i32],
    scale: f32,
}

impl EdgeMap {
    /// Returns the maps of the vertical and of the horizontal edges of `raster`, which must not be empty.
    pub(super) fn from_raster(raster: &Raster) -> [Self; 2] {
        let lumas: Vec<u16> = raster.pixels.iter().copied().map(compute_luma).collect();
        let create_transposed_map = || {
            let columns = (0..raster.width).map(|x| lumas[x..].iter().step_by(raster.width));
            let mut transposed = Vec::with_capacity(lumas.len());
            columns.for_each(|column| transposed.extend(column));
            Self::from_lumas(&transposed, raster.height)
        };
        rayon::join(|| Self::from_lumas(&lumas, raster.width), create_transposed_map).into()
    }

    fn from_lumas(lumas: &[u16], across_length: usize) -> Self {
        let (along_length, stride) = (lumas.len() / across_length, across_length + 1);
        let strength_table: [i32; STRENGTH_TABLE_SIZE] =
            std::array::from_fn(|index| convert_to_strength(index as f32 / DIFFERENCE_SCALE as f32));
        let mut sums = vec![0; stride * (along_length + 1)];
        let (mut smoothed, mut differences) = (vec![0; across_length], vec![0; across_length]);
        for along in 0..along_length {
            smoothed.fill(0);
            for offset in 0..SMOOTHING_LENGTH {
                let row_index = (along + offset).saturating_sub(SMOOTHING_LENGTH / 2).min(along_length - 1);
                for (sum, luma) in smoothed.iter_mut().zip(&lumas[row_index * across_length..]) {
                    *sum += luma;
                }
            }
            // The second difference is 0 on a smooth gradient.
            for (difference, [before, _, center, _, after]) in differences[2..].iter_mut().zip(smoothed.array_windows())
            {
                *difference = u16::abs_diff(2 * center, before + after).min(STRENGTH_TABLE_SIZE as u16 - 1);
            }
            let (previous_row, row) = sums[along * stride..].split_at_mut(stride);
            let mut row_sum = 0;
            for ((sum, previous_sum), &difference) in row[1..].iter_mut().zip(&previous_row[1..]).zip(&differences) {
                row_sum += strength_table[usize::from(difference)];
                *sum = previous_sum + row_sum;
            }
        }
        Self { across_length, along_length, sums }
    }

    /// Returns the profile of the band from `start` to `end` along the edges. Outside the map, strength is 0.
    #[inline]
    pub(super) fn select_band(&self, start: f32, end: f32) -> EdgeProfile<'_> {
        let stride = self.across_length + 1;
        let find_row = |along: f32| &self.sums[clamp_index(along + 0.5, self.along_length) * stride..][..stride];
        let scale = 1.0 / (FIXED_POINT_SCALE * (end - start));
        EdgeProfile { start_sums: find_row(start), end_sums: find_row(end), scale }
    }
}

impl EdgeProfile<'_> {
    /// Returns the mean strength within `radius` of `center`.
    #[inline]
    pub(super) fn compute_strength(&self, center: f32, radius: f32) -> f32 {
        (self.interpolate_sum(center + radius) - self.interpolate_sum(center - radius)) / (2.0 * radius)
    }

    /// Iterates over the sum of the strengths before each whole position.
    pub(super) fn iter_sums(&self) -> impl Iterator<Item = f32> {
        self.end_sums.iter().zip(self.start_sums).map(|(end, start)| (end - start) as f32 * self.scale)
    }

    #[inline]
    fn interpolate_sum(&self, position: f32) -> f32 {
        let index = clamp_index(position, self.end_sums.len() - 2);
        let read_sum = |index: usize| (self.end_sums[index] - self.start_sums[index]) as f32;
        let (before, after) = (read_sum(index), read_sum(index + 1));
        (before + (after - before) * (position - index as i32 as f32).clamp(0.0, 1.0)) * self.scale
    }
}

/// Returns the stored strength of an edge whose `second_difference` is in levels of luma.
fn convert_to_strength(second_difference: f32) -> i32 {
    let signal = (second_difference - NOISE_LEVEL).max(0.0);
    ((0.75 * (signal / FAINT_LEVEL).min(1.0) + 0.25 * (signal / STRONG_LEVEL).min(1.0)) * FIXED_POINT_SCALE) as i32
}

/// Truncates `position` to an index in `0..=max_index`. On x86-64, `i32` converts much faster than `usize`.
#[inline]
fn clamp_index(position: f32, max_index: usize) -> usize {
    ((position as i32).max(0) as usize).min(max_index)
}
