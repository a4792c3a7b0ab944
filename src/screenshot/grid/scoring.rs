//! Measures the evidence that the edges of an image give for a grid.

use itertools::iproduct;

use super::edge_map::{EdgeMap, EdgeProfile};
use super::{Axis, CELL_COUNT};
use crate::engine::{Bitboard, Cell};
use crate::screenshot::aggregate::compute_mean;

/// Half the width of a line, as a fraction of a cell.
pub(super) const LINE_RADIUS: f32 = 0.07;
/// Half the width of the middle of a cell, where edges count against a grid.
pub(super) const INTERIOR_RADIUS: f32 = 0.2;
/// The contrast between a line and the adjacent cells at which a segment counts in full.
const FULL_CONTRAST: f32 = 0.25;
/// The score from which a segment is visible.
const MIN_VISIBLE_SCORE: f32 = 0.3;
/// The logarithm of the aspect ratio up to which cells count as square.
pub(super) const MAX_SQUARE_DISTORTION: f32 = 0.01;
/// The fraction of its score that a grid loses, per unit of the logarithm of its aspect ratio.
const DISTORTION_PENALTY: f32 = 4.0;
/// The weight of [`score_alignment`] in the rank of a grid. It breaks ties, since the score of a segment saturates.
const ALIGNMENT_WEIGHT: f32 = 0.04;
/// The distance in cells between the face of a raised block and the horizontal lines of the board.
const RAISED_OFFSET: f32 = 0.17;
/// The maximum score of a segment that is displaced by [`RAISED_OFFSET`].
const MAX_RAISED_SCORE: f32 = 0.7;
/// The maximum number of further rows or columns that are counted on each side of a grid.
const MAX_EXTENSION: i32 = 16;

/// A `dimension` is 0 for the horizontal axis, whose lines are vertical, and 1 for the vertical axis.
pub(super) struct GridScorer {
    pub(super) maps: [EdgeMap; 2],
}

impl GridScorer {
    pub(super) fn select_profile(&self, axes: [Axis; 2], dimension: usize) -> EdgeProfile<'_> {
        self.maps[dimension].select_band(axes[1 - dimension].origin, axes[1 - dimension].locate_end())
    }

    /// Returns the evidence for the part of line `line_index` that borders cell `cell_index` of the other axis.
    pub(super) fn score_segment(&self, axes: [Axis; 2], dimension: usize, line_index: i32, cell_index: i32) -> f32 {
        let other_axis = axes[1 - dimension].shift_origin(cell_index as f32);
        let profile = self.maps[dimension].select_band(other_axis.locate_offset(0.15), other_axis.locate_offset(0.85));
        (compute_line_contrast(&profile, axes[dimension], line_index) / FULL_CONTRAST).clamp(-1.0, 1.0)
    }

    /// Like [`Self::score_segment`], but also accepts a horizontal segment that a raised block displaces.
    fn score_raised_segment(&self, axes: [Axis; 2], dimension: usize, line_index: i32, cell_index: i32) -> f32 {
        let score_offset = |offset: f32| {
            self.score_segment([axes[0], axes[1].shift_origin(offset)], dimension, line_index, cell_index)
        };
        let score = score_offset(0.0);
        if dimension == 0 || score >= MAX_RAISED_SCORE {
            return score;
        }
        score.max(MAX_RAISED_SCORE * score_offset(-RAISED_OFFSET).max(score_offset(RAISED_OFFSET)))
    }

    /// Returns the score by which grids are compared, which admits raised blocks.
    pub(super) fn score_grid(&self, axes: [Axis; 2]) -> f32 {
        self.score_lines(axes, Self::score_raised_segment)
    }

    /// Returns the mean evidence for the lines. The weaker half counts twice, against a grid of half the true pitch.
    pub(super) fn score_lines(
        &self,
        axes: [Axis; 2],
        score_segment: impl Fn(&Self, [Axis; 2], usize, i32, i32) -> f32,
    ) -> f32 {
        let scores = [0, 1].map(|dimension| {
            let mut line_scores: [f32; CELL_COUNT as usize + 1] = std::array::from_fn(|line_index| {
                compute_mean((0..CELL_COUNT).map(|cell| score_segment(self, axes, dimension, line_index as i32, cell)))
            });
            line_scores.sort_by(f32::total_cmp);
            compute_mean(line_scores.iter().chain(&line_scores[..4]).copied())
        });
        (scores[0] + scores[1] + scores[0].min(scores[1])) / 3.0
    }

    /// Returns the score of a grid, adjusted for the accuracy of its lines and for cells that are not square.
    pub(super) fn rank_grid(&self, axes: [Axis; 2]) -> f32 {
        let alignment =
            compute_mean([0, 1].map(|index| score_alignment(&self.select_profile(axes, index), axes[index])));
        let penalty = DISTORTION_PENALTY * (compute_distortion(axes) - MAX_SQUARE_DISTORTION).max(0.0);
        self.score_grid(axes) * (1.0 - penalty) + ALIGNMENT_WEIGHT * alignment
    }

    pub(super) fn find_unlined_cells(&self, axes: [Axis; 2]) -> Bitboard {
        let is_unlined = |cell: &Cell| {
            let indices = [cell.column(), cell.row()].map(i32::from);
            let sides = iproduct!(0..2, 0..2).map(|(dimension, offset)| {
                self.score_segment(axes, dimension, indices[dimension] + offset, indices[1 - dimension])
            });
            sides.filter(|&score| score > MIN_VISIBLE_SCORE).count() <= 1
        };
        Bitboard::FULL.iter_cells().filter(is_unlined).collect()
    }

    /// Counts the cells of `dimension`, through which lines run, which may be more or fewer than those of the grid.
    pub(super) fn measure_extent(&self, axes: [Axis; 2], dimension: usize) -> usize {
        let score_strip = |cell_index| {
            compute_mean(
                (1..CELL_COUNT).map(|line_index| self.score_segment(axes, 1 - dimension, line_index, cell_index)),
            )
        };
        let threshold = 0.6 * compute_mean((0..CELL_COUNT).map(score_strip));
        let score_far_line = |line_index| {
            compute_mean((0..CELL_COUNT).map(|index| self.score_segment(axes, dimension, line_index, index)))
        };
        let is_part_of_grid = |cell_index: i32, far_line_index: i32| {
            score_strip(cell_index) > threshold && score_far_line(far_line_index) > threshold / 2.0
        };
        let before_count = (1..=MAX_EXTENSION).take_while(|&offset| is_part_of_grid(-offset, -offset)).count();
        let after_count =
            (CELL_COUNT..CELL_COUNT + MAX_EXTENSION).take_while(|&index| is_part_of_grid(index, index + 1)).count();
        let is_outside = |cell_index: i32, far_line_index: i32| {
            score_strip(cell_index) < threshold / 3.0 && score_far_line(far_line_index) < threshold / 2.0
        };
        let missing_count = (0..CELL_COUNT / 2).take_while(|&index| is_outside(index, index)).count()
            + (CELL_COUNT / 2..CELL_COUNT).rev().take_while(|&index| is_outside(index, index + 1)).count();
        before_count + CELL_COUNT as usize + after_count - missing_count
    }
}

pub(super) fn compute_distortion(axes: [Axis; 2]) -> f32 {
    (axes[1].pitch / axes[0].pitch).ln().abs()
}

/// Returns the edge strength on a line minus that in the middle of the adjacent cells of the grid.
fn compute_line_contrast(profile: &EdgeProfile, axis: Axis, line_index: i32) -> f32 {
    let compute_strength =
        |cell_offset: f32, radius: f32| profile.compute_strength(axis.locate_offset(cell_offset), radius * axis.pitch);
    let line = line_index as f32;
    let before = if line_index <= 0 { line + 0.5 } else { line - 0.5 };
    let after = if line_index >= CELL_COUNT { line - 0.5 } else { line + 0.5 };
    compute_strength(line, LINE_RADIUS)
        - (compute_strength(before, INTERIOR_RADIUS) + compute_strength(after, INTERIOR_RADIUS)) / 2.0
}

/// Weights edges by a triangular kernel around each line, which centers the line between the sides of a gap or a bevel.
///
/// The outer lines have a low weight, because a frame makes their edges asymmetric.
pub(super) fn score_alignment(profile: &EdgeProfile, axis: Axis) -> f32 {
    let score_line = |line_index: i32| {
        let strengths = [0.04, 0.08, 0.13]
            .map(|radius| profile.compute_strength(axis.locate_offset(line_index as f32), radius * axis.pitch));
        strengths.iter().sum::<f32>() * if line_index % CELL_COUNT == 0 { 0.25 } else { 1.0 }
    };
    (0..=CELL_COUNT).map(score_line).sum()
}
