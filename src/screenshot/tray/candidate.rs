//! The objects below the board, each with the shapes that fit it.

use super::CELL_SIZE;
use super::segmentation::Gradients;
use super::shape_fit::{ShapeFit, list_fits};
use super::silhouette::Silhouette;
use crate::screenshot::aggregate::find_best;
use crate::screenshot::color::Color;
use crate::screenshot::raster::{Raster, Rectangle};

/// The gradient thresholds. A low one finds faint pieces, and a high one separates pieces from texture and artifacts.
const THRESHOLDS: [u8; 4] = [12, 22, 38, 64];
/// The maximum number of objects that are fitted at each threshold, largest first, which bounds the time.
const MAX_OBJECT_COUNT: usize = 24;
/// The maximum [`ShapeFit::error`] of a piece.
const MAX_FIT_ERROR: f32 = 0.42;
/// The maximum result of [`compute_cost`] for a piece.
pub(super) const MAX_FIT_COST: f32 = 0.75;
/// A piece with a lower cost is not fitted again at higher thresholds.
const MAX_CLEAN_COST: f32 = 0.1;
/// An object that is wider and taller than this, and has no seams, is the panel of a slot.
pub(super) const MIN_PANEL_SIZE: usize = 7 * CELL_SIZE / 4;
/// The size of a block in the phone game's tray, as a fraction of a board cell.
const TYPICAL_PITCH: f32 = 0.45;

/// An object that may be a piece.
pub(super) struct Candidate {
    pub(super) bounds: Rectangle,
    pub(super) color: Color,
    /// The fraction of `bounds` that is foreground.
    pub(super) density: f32,
    /// Empty if the object is no piece.
    pub(super) fits: Vec<ShapeFit>,
}

impl Candidate {
    /// Returns `None` if `area` has no foreground.
    pub(super) fn from_area(raster: &Raster, area: &Rectangle) -> Option<Self> {
        let variants = Silhouette::extract_variants(raster, area);
        let isolated_variants = variants.iter().filter(|silhouette| silhouette.is_isolated);
        let mut fits: Vec<_> = isolated_variants.flat_map(|silhouette| list_fits(raster, silhouette)).collect();
        let is_large = area.width().min(area.height()) > MIN_PANEL_SIZE;
        fits.retain(|fit| {
            compute_cost(fit, None) < MAX_FIT_COST && fit.error < MAX_FIT_ERROR && !(is_large && fit.seam_score < 0.2)
        });
        let silhouette = variants.into_iter().next()?;
        let density = silhouette.count_samples() as f32 / silhouette.bounds.area() as f32;
        Some(Self { bounds: silhouette.bounds, color: silhouette.color, density, fits })
    }

    /// Returns the fit with the lowest cost, given the `tray_pitch` of the other pieces if it is known.
    pub(super) fn select_fit(&self, tray_pitch: Option<f32>) -> Option<&ShapeFit> {
        find_best(&self.fits, |fit| -compute_cost(fit, tray_pitch))
    }

    /// Returns the lowest cost of a fit, which is infinite if there is none.
    fn compute_min_cost(&self) -> f32 {
        self.select_fit(None).map_or(f32::INFINITY, |fit| compute_cost(fit, None))
    }

    /// Returns the center in board cells from the top left of the raster.
    pub(super) fn center(&self) -> (f32, f32) {
        let (x, y) = self.bounds.center();
        (x / CELL_SIZE as f32, y / CELL_SIZE as f32)
    }
}

/// Returns the cost of `fit` given the `tray_pitch` of the other pieces. It is about 0 for an exact fit.
pub(super) fn compute_cost(fit: &ShapeFit, tray_pitch: Option<f32>) -> f32 {
    let (expected_pitch, weight) = tray_pitch.map_or((TYPICAL_PITCH, 0.3), |pitch| (pitch, 0.8));
    let pitch_cost = (weight * (fit.pitch / expected_pitch).ln().abs()).min(0.3);
    fit.error + pitch_cost - 0.3 * fit.seam_score + if fit.is_standard { 0.0 } else { 0.3 }
}

/// Returns the objects in `raster`. Those that have a fit do not overlap each other.
pub(super) fn list_candidates(raster: &Raster) -> Vec<Candidate> {
    let gradients = Gradients::new(raster);
    let (mut pieces, mut others): (Vec<Candidate>, Vec<Candidate>) = (vec![], vec![]);
    for threshold in THRESHOLDS {
        let mut areas = gradients.find_objects(threshold);
        areas.retain(|area| area.width() < 6 * CELL_SIZE);
        areas.sort_by_key(|area| std::cmp::Reverse(area.area()));
        areas.truncate(MAX_OBJECT_COUNT);
        for area in areas {
            if pieces.iter().any(|piece| piece.bounds.intersects(&area) && piece.compute_min_cost() < MAX_CLEAN_COST) {
                continue;
            }
            let Some(candidate) = Candidate::from_area(raster, &area) else { continue };
            let overlaps = |piece: &Candidate| piece.bounds.intersects(&candidate.bounds);
            // A part of a piece may fit better than the whole, so a smaller object needs a much lower cost.
            let is_better = |piece: &Candidate| {
                let is_part = 3 * candidate.bounds.area() < 2 * piece.bounds.area();
                candidate.compute_min_cost() + if is_part { 0.4 } else { 0.0 } < piece.compute_min_cost()
            };
            if !candidate.fits.is_empty() && pieces.iter().filter(|piece| overlaps(piece)).all(is_better) {
                pieces.retain(|piece| !overlaps(piece));
                pieces.push(candidate);
            } else if candidate.fits.is_empty() {
                others.push(candidate);
            }
        }
    }
    pieces.extend(others);
    pieces
}
