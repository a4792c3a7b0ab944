//! Searches for grids over all positions and cell sizes, from coarse to fine.

use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use super::scoring::{
    GridScorer, INTERIOR_RADIUS, LINE_RADIUS, MAX_SQUARE_DISTORTION, compute_distortion, score_alignment,
};
use super::{Axis, CELL_COUNT};
use crate::screenshot::aggregate::{compute_mean, find_best, sort_by_descending_score};

/// The minimum cell size in the scaled image.
const MIN_PITCH: f32 = 12.0;
/// The minimum cell size in the original image.
const MIN_SOURCE_PITCH: f32 = 8.0;
/// The ratio of consecutive cell sizes in the coarse search.
const PITCH_RATIO: f32 = 1.02;
/// The number of positions that are scored at each cell size.
const PEAKS_PER_PITCH: usize = 3;
/// The number of coarse candidates that are refined.
const CANDIDATE_COUNT: usize = 16;

pub(super) struct GridSearch<'a> {
    pub(super) scorer: &'a GridScorer,
    /// The number of pixels of the original image in one pixel of the scaled image.
    pub(super) scale: f32,
}

impl GridSearch<'_> {
    /// Returns the grids that do not overlap a better one, best first.
    pub(super) fn find_disjoint_grids(&self) -> Vec<[Axis; 2]> {
        let adjusted = self.list_candidates().into_par_iter().map(|axes| self.adjust_grid(axes, &[0.04, 0.04]));
        let refined = remove_duplicates(adjusted.collect(), 0.05).into_par_iter().map(|axes| self.refine_grid(axes));
        let ranked = sort_by_descending_score(refined.map(|axes| (self.scorer.rank_grid(axes), axes)).collect());
        suppress_non_maxima(ranked, |first, second| (0..2).all(|index| first[index].overlaps_axis(second[index])))
    }

    /// Returns the best distinct grids over all cell sizes, located to within a few pixels.
    fn list_candidates(&self) -> Vec<[Axis; 2]> {
        let min_pitch = MIN_PITCH.max(MIN_SOURCE_PITCH / self.scale);
        let max_pitch =
            self.scorer.maps[0].across_length.min(self.scorer.maps[1].across_length) as f32 / CELL_COUNT as f32;
        let pitches = std::iter::successors(Some(max_pitch), |pitch| Some(pitch / PITCH_RATIO));
        let pitches = pitches.take_while(|&pitch| pitch >= min_pitch).collect_vec();
        let candidates = pitches.into_par_iter().flat_map_iter(|pitch| self.scan_bands(pitch)).map(|axes| {
            let axes = [axes[0], self.align_rows(axes)];
            (self.scorer.score_grid(axes), axes)
        });
        let mut distinct = remove_duplicates(sort_by_descending_score(candidates.collect()), 0.3);
        distinct.truncate(CANDIDATE_COUNT);
        distinct
    }

    /// Returns the best few positions of nine vertical lines at `pitch`. Their top is accurate only to a cell.
    fn scan_bands(&self, pitch: f32) -> Vec<[Axis; 2]> {
        let map = &self.scorer.maps[0];
        let size = pitch * CELL_COUNT as f32;
        let position_count = (map.across_length as f32 - size) as usize;
        let (mut sums, mut scores) = (vec![], vec![0.0f32; position_count]);
        // The sums are offset by `margin`, so that a window may start before the first pixel.
        let margin = pitch as usize;
        let windows = (0..=2 * CELL_COUNT).map(|index| {
            let (radius, weight) = if index % 2 == 0 { (LINE_RADIUS, 1.0) } else { (INTERIOR_RADIUS, -1.125) };
            let center = margin as f32 + index as f32 * pitch / 2.0 + 0.5;
            let (start, end) = ((center - radius * pitch) as usize, (center + radius * pitch) as usize);
            (start, end, weight / (end - start).max(1) as f32)
        });
        let windows = windows.collect_vec();
        let mut peaks = vec![];
        for band_index in 0..=((map.along_length as f32 - size) / pitch) as usize {
            let top = band_index as f32 * pitch;
            sums.clear();
            sums.resize(margin, 0.0);
            sums.extend(map.select_band(top, top + size).iter_sums());
            sums.resize(sums.len() + margin, sums[sums.len() - 1]);
            scores.fill(0.0);
            for &(start, end, weight) in &windows {
                for ((score, start_sum), end_sum) in scores.iter_mut().zip(&sums[start..]).zip(&sums[end..]) {
                    *score += weight * (end_sum - start_sum);
                }
            }
            // Two halves of a wide image can each have a grid.
            for (chunk_index, chunk) in scores.chunks(size as usize).enumerate() {
                let best_score = chunk.iter().copied().fold(f32::MIN, f32::max);
                let offset = chunk.iter().position(|&score| score == best_score).unwrap_or(0);
                peaks.push((best_score, [(chunk_index * size as usize + offset) as f32, top]));
            }
        }
        let origins = suppress_non_maxima(sort_by_descending_score(peaks), |first, second| {
            (0..2).all(|index| (first[index] - second[index]).abs() < 2.5 * pitch)
        });
        origins.into_iter().take(PEAKS_PER_PITCH).map(|origin| origin.map(|origin| Axis { origin, pitch })).collect()
    }

    /// Returns the best vertical axis that has the pitch of `axes[1]`, and an origin within 1.5 cells of it.
    fn align_rows(&self, axes: [Axis; 2]) -> Axis {
        const STEPS_PER_CELL: usize = 20;
        let (profile, first_axis) = (self.scorer.select_profile(axes, 1), axes[1].shift_origin(-1.5));
        let shift_axis = |step: usize| first_axis.shift_origin(step as f32 / STEPS_PER_CELL as f32);
        let [lines, interiors] = [LINE_RADIUS, INTERIOR_RADIUS].map(|radius| {
            let steps = 0..=(CELL_COUNT as usize + 3) * STEPS_PER_CELL;
            steps.map(|step| profile.compute_strength(shift_axis(step).origin, radius * first_axis.pitch)).collect_vec()
        });
        let score_shift = |&step: &usize| {
            let compute_strengths = |strengths: &[f32], count: i32| {
                compute_mean(strengths[step..].iter().step_by(STEPS_PER_CELL).take(count as usize).copied())
            };
            compute_strengths(&lines, CELL_COUNT + 1) - compute_strengths(&interiors[STEPS_PER_CELL / 2..], CELL_COUNT)
        };
        let steps = (0..=3 * STEPS_PER_CELL).filter(|&step| self.contains_axis(shift_axis(step), 1));
        find_best(steps, score_shift).map_or(axes[1], shift_axis)
    }

    /// Returns a grid of square cells near `axes`, unless `axes` fit much better, as in a stretched image.
    ///
    /// Raised blocks have their faces on a second lattice above the lines of the board. A free pitch mixes the two.
    fn prefer_square_cells(&self, axes: [Axis; 2]) -> [Axis; 2] {
        if compute_distortion(axes) < MAX_SQUARE_DISTORTION {
            return axes;
        }
        let square_axes = [axes[0], self.align_rows([axes[0], Axis { pitch: axes[0].pitch, ..axes[1] }])];
        find_best([axes, square_axes], |&axes| self.scorer.rank_grid(axes)).unwrap_or(axes)
    }

    /// Fits both ends of each axis to a fraction of a pixel.
    fn refine_grid(&self, axes: [Axis; 2]) -> [Axis; 2] {
        let axes = self.adjust_grid(axes, &[0.015]);
        self.prefer_square_cells(self.fit_axes(self.fit_axes(axes, 0.015), 0.005))
    }

    /// Fits the axes with each of `steps`, and tries shifts by whole cells after each.
    fn adjust_grid(&self, mut axes: [Axis; 2], steps: &[f32]) -> [Axis; 2] {
        for &step in steps {
            axes = self.fit_axes(axes, step);
            let shifted_grids = iproduct!(-1..=1, -1..=1)
                .map(|(x, y)| [axes[0].shift_origin(x as f32), axes[1].shift_origin(y as f32)]);
            let shifted_grids = shifted_grids.filter(|axes| (0..2).all(|index| self.contains_axis(axes[index], index)));
            axes = find_best(shifted_grids, |&axes| self.scorer.score_grid(axes)).unwrap_or(axes);
        }
        axes
    }

    /// Moves both ends of each axis onto the lines, by up to three times `step` cells.
    fn fit_axes(&self, mut axes: [Axis; 2], step: f32) -> [Axis; 2] {
        for dimension in 0..2 {
            let (axis, profile) = (axes[dimension], self.scorer.select_profile(axes, dimension));
            let variants = iproduct!(-3..=3, -3..=3).map(|(start_steps, end_steps)| Axis {
                origin: axis.locate_offset(start_steps as f32 * step),
                pitch: axis.pitch * (1.0 + (end_steps - start_steps) as f32 * step / CELL_COUNT as f32),
            });
            axes[dimension] = find_best(variants, |&axis| score_alignment(&profile, axis)).unwrap_or(axis);
        }
        axes
    }

    fn contains_axis(&self, axis: Axis, dimension: usize) -> bool {
        axis.origin >= 0.0 && axis.locate_end() <= self.scorer.maps[dimension].across_length as f32
    }
}

/// Omits each grid whose outer lines are all within `tolerance` cells of those of an earlier one.
fn remove_duplicates(grids: Vec<[Axis; 2]>, tolerance: f32) -> Vec<[Axis; 2]> {
    let is_near = |first: Axis, second: Axis| {
        (first.origin - second.origin).abs().max((first.locate_end() - second.locate_end()).abs())
            < tolerance * first.pitch
    };
    suppress_non_maxima(grids, |first, second| is_near(first[0], second[0]) && is_near(first[1], second[1]))
}

/// Keeps each of the `ranked` items that does not conflict with a kept one before it.
fn suppress_non_maxima<T>(ranked: Vec<T>, conflicts: impl Fn(&T, &T) -> bool) -> Vec<T> {
    let mut kept = vec![];
    for item in ranked {
        if !kept.iter().any(|other| conflicts(&item, other)) {
            kept.push(item);
        }
    }
    kept
}
