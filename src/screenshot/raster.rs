//! An opaque RGB image, and its resampling.

use std::ops::Range;

use rayon::prelude::*;

use super::color::Color;

/// The sum of the fixed-point weights of a [`Kernel`].
const WEIGHT_SUM: u32 = 256;
/// A result with fewer than twice this many rows is computed on the calling thread.
const MIN_ROWS_PER_TASK: usize = 96;

/// A row-major image.
pub(super) struct Raster {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) pixels: Vec<Color>,
}

/// Consecutive intervals of equal length on one axis, in pixels of the source.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sampling {
    pub(super) start: f32,
    pub(super) step: f32,
    pub(super) count: usize,
}

/// The source pixels that contribute to one sample.
struct Kernel {
    first_index: usize,
    weights: Vec<u16>,
}

/// A rectangle of pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Rectangle {
    pub(super) columns: Range<usize>,
    pub(super) rows: Range<usize>,
}

impl Raster {
    /// Returns the pixel nearest to `(x, y)`. The raster must not be empty.
    #[inline]
    pub(super) fn pixel(&self, x: usize, y: usize) -> Color {
        self.pixels[y.min(self.height - 1) * self.width + x.min(self.width - 1)]
    }

    /// Averages the pixels in each interval, or interpolates if it is shorter than a pixel.
    ///
    /// Samples outside the raster, which must not be empty, repeat its border.
    pub(super) fn resample_area(&self, horizontal: Sampling, vertical: Sampling) -> Self {
        let column_kernels = list_kernels(horizontal, self.width);
        let left = column_kernels.iter().map(|kernel| kernel.first_index).min().unwrap_or(0);
        let right = column_kernels.iter().map(|kernel| kernel.first_index + kernel.weights.len()).max().unwrap_or(0);
        let resample_row = |row_sums: &mut Vec<[u16; 3]>, (target_row, row_kernel): (&mut [Color], Kernel)| {
            row_sums.fill([0; 3]);
            for (y, weight) in (row_kernel.first_index..).zip(row_kernel.weights) {
                let row = self.pixels[y * self.width..][left..right].as_flattened();
                for (sum, &value) in row_sums.as_flattened_mut().iter_mut().zip(row) {
                    *sum += weight * u16::from(value);
                }
            }
            for (target, kernel) in target_row.iter_mut().zip(&column_kernels) {
                let mut sum = [WEIGHT_SUM.pow(2) / 2; 3];
                for (&weight, color) in kernel.weights.iter().zip(&row_sums[kernel.first_index - left..]) {
                    for channel in 0..3 {
                        sum[channel] += u32::from(weight) * u32::from(color[channel]);
                    }
                }
                *target = sum.map(|value| (value / WEIGHT_SUM.pow(2)) as u8);
            }
        };
        let mut pixels = vec![Color::default(); horizontal.count * vertical.count];
        let rows = pixels.par_chunks_mut(horizontal.count).zip(list_kernels(vertical, self.height));
        rows.with_min_len(MIN_ROWS_PER_TASK).for_each_init(|| vec![[0; 3]; right - left], resample_row);
        Self { width: horizontal.count, height: vertical.count, pixels }
    }
}

fn list_kernels(sampling: Sampling, source_length: usize) -> Vec<Kernel> {
    let (length, footprint) = (source_length as f32, sampling.step.max(1.0));
    // Kernels of equal length make the loop over their weights predictable.
    let weight_count = (footprint.ceil() as usize + 1).min(source_length);
    let make_kernel = |index: usize| {
        let center = sampling.start + (index as f32 + 0.5) * sampling.step;
        let start = (center - footprint / 2.0).clamp(0.0, length - 1.0);
        let end = (center + footprint / 2.0).min(length).max(start + 1.0);
        // Rounding the cumulative weights keeps their sum exact.
        let sum_weights_before = |pixel: usize| {
            (((pixel as f32).clamp(start, end) - start) / (end - start) * WEIGHT_SUM as f32 + 0.5) as u16
        };
        let compute_weight = |pixel: usize| sum_weights_before(pixel + 1) - sum_weights_before(pixel);
        let first_index = (start as usize).min(source_length - weight_count);
        Kernel { first_index, weights: (first_index..first_index + weight_count).map(compute_weight).collect() }
    };
    (0..sampling.count).map(make_kernel).collect()
}

impl Rectangle {
    pub(super) fn width(&self) -> usize {
        self.columns.len()
    }

    pub(super) fn height(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn area(&self) -> usize {
        self.width() * self.height()
    }

    pub(super) fn center(&self) -> (f32, f32) {
        ((self.columns.start + self.columns.end) as f32 / 2.0, (self.rows.start + self.rows.end) as f32 / 2.0)
    }

    pub(super) fn contains(&self, x: usize, y: usize) -> bool {
        self.columns.contains(&x) && self.rows.contains(&y)
    }

    pub(super) fn intersects(&self, other: &Self) -> bool {
        let overlaps =
            |first: &Range<usize>, second: &Range<usize>| first.start < second.end && second.start < first.end;
        overlaps(&self.columns, &other.columns) && overlaps(&self.rows, &other.rows)
    }

    /// Returns the bounding box of both rectangles.
    pub(super) fn compute_union(&self, other: &Self) -> Self {
        let join =
            |first: &Range<usize>, second: &Range<usize>| first.start.min(second.start)..first.end.max(second.end);
        Self { columns: join(&self.columns, &other.columns), rows: join(&self.rows, &other.rows) }
    }

    /// Returns this rectangle with `margin` more pixels on each side, as far as coordinates stay nonnegative.
    pub(super) fn add_margin(&self, margin: usize) -> Self {
        let extend_range = |range: &Range<usize>| range.start.saturating_sub(margin)..range.end + margin;
        Self { columns: extend_range(&self.columns), rows: extend_range(&self.rows) }
    }

    /// Iterates over the `(x, y)` of the pixels in row-major order.
    pub(super) fn iter_points(&self) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
        let columns = self.columns.clone();
        self.rows.clone().flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }
}
