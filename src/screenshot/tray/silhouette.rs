//! Separates an object from the background around it.

use crate::screenshot::aggregate::{compute_fraction, compute_quantile};
use crate::screenshot::color::{Color, compute_distance, compute_median_color, project_color};
use crate::screenshot::raster::{Raster, Rectangle};

/// The minimum distance of a foreground sample from the background color.
const MIN_CONTRAST: f32 = 11.0;
/// The maximum distance of a shadow from a darker shade of the background.
const MAX_SHADOW_RESIDUAL: f32 = 9.0;
/// The minimum number of foreground samples in a row or column of the bounding box.
const MIN_LINE_SAMPLE_COUNT: usize = 4;
/// A power of 2 that exceeds the face of a block in the tray, and is smaller than the block.
const CLOSING_SIZE: usize = 16;

/// The foreground samples of an object.
pub(super) struct Silhouette {
    /// The bounding box of the foreground.
    pub(super) bounds: Rectangle,
    /// The median color of the foreground.
    pub(super) color: Color,
    /// Whether the surrounding samples all have about the background color.
    pub(super) is_isolated: bool,
    /// Whether the foreground includes areas in the background color that an outline encloses.
    pub(super) has_filled_holes: bool,
    /// Row-major over `bounds`.
    mask: Vec<bool>,
}

impl Silhouette {
    /// Returns the silhouettes of the object in `area` without and with what may be its shadow.
    ///
    /// Both are needed because a gray piece on a lighter gray background has the color of a shadow.
    /// If the faces of the blocks have about the background color, a third one is all that their outlines enclose.
    pub(super) fn extract_variants(raster: &Raster, area: &Rectangle) -> Vec<Self> {
        let surroundings = area.add_margin(1).iter_points().filter(|&(x, y)| !area.contains(x, y));
        let surroundings = surroundings.map(|(x, y)| raster.pixel(x, y));
        let background = compute_median_color(surroundings.clone());
        let measure_contrast = |color| f32::from(compute_distance(color, background));
        let noise = compute_quantile(surroundings.clone().map(measure_contrast), 0.75);
        let contrast = compute_quantile(area.iter_points().map(|(x, y)| measure_contrast(raster.pixel(x, y))), 0.85);
        let threshold = MIN_CONTRAST.max(1.5 * noise).max(0.35 * contrast);
        let is_isolated = contrast > 2.5 * noise
            && compute_fraction(surroundings.map(|color| measure_contrast(color) > threshold.max(0.5 * contrast)))
                < 0.06;
        let is_shadow = |color| {
            let (brightness, residual) = project_color(color, [0; 3], background);
            (0.4..1.0).contains(&brightness) && residual < MAX_SHADOW_RESIDUAL
        };
        let select_samples = |is_foreground: &dyn Fn(Color) -> bool| -> Vec<bool> {
            area.iter_points().map(|(x, y)| is_foreground(raster.pixel(x, y))).collect()
        };
        let extract_variant = |mask: Vec<bool>| Self::from_mask(raster, area, is_isolated, &mask);
        let masks = [true, false].map(|excludes_shadow| {
            select_samples(&|color| measure_contrast(color) > threshold && !(excludes_shadow && is_shadow(color)))
        });
        let whole_count = masks[1].iter().filter(|&&is_foreground| is_foreground).count();
        let mut variants: Vec<Self> = masks.into_iter().filter_map(extract_variant).collect();
        // A shadow is a small part of an object.
        if let [without_shadow, whole] = &variants[..]
            && 2 * without_shadow.count_samples() < whole.count_samples()
        {
            variants.remove(0);
        }
        let outline = select_samples(&|color| measure_contrast(color) > MIN_CONTRAST.max(1.5 * noise));
        let enclosed = extract_variant(close_mask(&outline, area.width()));
        let enclosed = enclosed.filter(|silhouette| 4 * silhouette.count_samples() > 5 * whole_count);
        variants.extend(enclosed.map(|silhouette| Self { has_filled_holes: true, ..silhouette }));
        variants
    }

    /// `mask` marks the foreground samples of `area`, in row-major order.
    fn from_mask(raster: &Raster, area: &Rectangle, is_isolated: bool, mask: &[bool]) -> Option<Self> {
        let is_foreground =
            |(x, y): (usize, usize)| mask[(y - area.rows.start) * area.width() + x - area.columns.start];
        let (mut column_counts, mut row_counts) = (vec![0; area.width()], vec![0; area.height()]);
        let mut colors = vec![];
        for (x, y) in area.iter_points().filter(|&point| is_foreground(point)) {
            column_counts[x - area.columns.start] += 1;
            row_counts[y - area.rows.start] += 1;
            colors.push(raster.pixel(x, y));
        }
        let trim_range = |counts: &[usize], start: usize| {
            let is_occupied = |&count: &usize| count >= MIN_LINE_SAMPLE_COUNT;
            Some(start + counts.iter().position(is_occupied)?..start + counts.iter().rposition(is_occupied)? + 1)
        };
        let bounds = Rectangle {
            columns: trim_range(&column_counts, area.columns.start)?,
            rows: trim_range(&row_counts, area.rows.start)?,
        };
        let mask = bounds.iter_points().map(is_foreground).collect();
        Some(Self { bounds, color: compute_median_color(colors), is_isolated, has_filled_holes: false, mask })
    }

    pub(super) fn count_samples(&self) -> usize {
        self.mask.iter().filter(|&&is_foreground| is_foreground).count()
    }

    /// Returns whether the sample at `(x, y)` of the raster is foreground.
    pub(super) fn contains(&self, x: usize, y: usize) -> bool {
        self.bounds.contains(x, y)
            && self.mask[(y - self.bounds.rows.start) * self.bounds.width() + x - self.bounds.columns.start]
    }
}

/// Returns the morphological closing of the row-major `mask` by a square of [`CLOSING_SIZE`].
fn close_mask(mask: &[bool], width: usize) -> Vec<bool> {
    let stride = width + CLOSING_SIZE;
    let mut padded = vec![false; stride * (mask.len() / width + CLOSING_SIZE)];
    padded.chunks_mut(stride).zip(mask.chunks(width)).for_each(|(target, row)| target[..width].copy_from_slice(row));
    // Each shift doubles the width or the height of the structuring element.
    let shifts = (0..CLOSING_SIZE.ilog2()).flat_map(|exponent| [1 << exponent, stride << exponent]);
    for shift in shifts.clone() {
        let source = padded.clone();
        padded[shift..].iter_mut().zip(source).for_each(|(sample, shifted)| *sample |= shifted);
    }
    for shift in shifts {
        let source = padded[shift..].to_vec();
        padded.iter_mut().zip(source).for_each(|(sample, shifted)| *sample &= shifted);
    }
    padded.chunks(stride).flat_map(|row| &row[..width]).copied().take(mask.len()).collect()
}
