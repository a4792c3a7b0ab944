//! Infers from the board itself what an empty cell and a block look like.

use itertools::Itertools;

use super::samples::{BoardSamples, LINE_INSET, locate_cell};
use crate::engine::{Bitboard, Cell};
use crate::screenshot::aggregate::{
    compute_correlation, compute_fraction, compute_mean, compute_quantile, compute_slope,
};
use crate::screenshot::color::{Color, compute_chroma, compute_distance, compute_median_color};

/// The maximum distance between cell colors of one cluster.
const CLUSTER_RADIUS: u8 = 14;
/// The range of the maximum distance of an empty cell's samples from the empty color.
const MIN_TOLERANCE: f32 = 12.0;
const MAX_TOLERANCE: f32 = 34.0;
/// Another color whose cost is within this of the lowest may be the empty color instead.
const AMBIGUITY_MARGIN: f32 = 0.5;

/// The appearance of empty cells.
pub(super) struct EmptyStyle {
    pub(super) color: Color,
    /// The maximum distance of a sample from `color`.
    pub(super) tolerance: u8,
    /// The cells that change if the second most likely color is the empty one, if it is almost as likely.
    pub(super) ambiguous_cells: Bitboard,
}

impl EmptyStyle {
    /// Selects the color whose cells are flat, numerous, muted, close to their grid lines, and unlike `piece_colors`.
    pub(super) fn from_samples(samples: &BoardSamples, piece_colors: &[Color]) -> Self {
        let cells = Bitboard::FULL.iter_cells();
        let colors = cells.map(|cell| samples.compute_cell_color(cell)).collect_vec();
        let read_color = |cell: Cell| colors[cell.index() as usize];
        let select_cluster = |center: Color, radius: u8| -> Bitboard {
            Bitboard::FULL.iter_cells().filter(|&cell| compute_distance(read_color(cell), center) <= radius).collect()
        };
        let cell_costs =
            Bitboard::FULL.iter_cells().map(|cell| compute_cell_cost(samples, cell, read_color(cell))).collect_vec();
        let rank_cluster = |cluster: Bitboard| {
            let color = compute_median_color(cluster.iter_cells().map(read_color));
            let is_piece_color = piece_colors.iter().any(|&other| compute_distance(color, other) <= CLUSTER_RADIUS);
            let cost = compute_quantile(cluster.iter_cells().map(|cell| cell_costs[cell.index() as usize]), 0.4)
                - 0.8 * (cluster.count_cells() as f32).ln()
                + 2.0 * compute_chroma(color)
                + 2.0 * f32::from(is_piece_color)
                + f32::from(!(!cluster).find_full_lines().is_empty());
            (cost, color, cluster)
        };
        let clusters = colors.iter().map(|&color| select_cluster(color, CLUSTER_RADIUS)).unique();
        let ranking = clusters.map(rank_cluster).sorted_by(|first, second| first.0.total_cmp(&second.0)).collect_vec();
        let (lowest_cost, color, cluster) = ranking[0];

        // Cells with a higher cost than the empty ones are blocks, and the tolerance stays well below their distance.
        let read_cost = |cell: Cell| cell_costs[cell.index() as usize];
        let empty_cost = compute_quantile(cluster.iter_cells().map(read_cost), 0.5);
        let blocks = (!cluster).iter_cells().filter(|&cell| {
            let distance = compute_distance(read_color(cell), color);
            f32::from(distance) > MAX_TOLERANCE || read_cost(cell) > empty_cost + 1.5
        });
        let distances = blocks.map(|cell| f32::from(compute_distance(read_color(cell), color))).collect_vec();
        let tolerance = if distances.is_empty() { MAX_TOLERANCE } else { 0.55 * compute_quantile(distances, 0.12) };
        let tolerance = tolerance.clamp(MIN_TOLERANCE, MAX_TOLERANCE) as u8;

        let runner_up = ranking.iter().find(|entry| compute_distance(entry.1, color) > tolerance);
        let runner_up = runner_up.filter(|entry| entry.0 < lowest_cost + AMBIGUITY_MARGIN);
        Self { color, tolerance, ambiguous_cells: runner_up.map_or_default(|entry| entry.2 | cluster) }
    }

    pub(super) fn matches_color(&self, color: Color) -> bool {
        compute_distance(color, self.color) <= self.tolerance
    }

    /// Returns, by the index of each cell, the fraction of its samples that have the empty color. It omits `inset`
    /// samples on each side.
    pub(super) fn measure_empty_fractions(&self, samples: &BoardSamples, inset: usize) -> Vec<f32> {
        let measure_fraction =
            |cell| compute_fraction(samples.iter_colors(cell, inset).map(|color| self.matches_color(color)));
        Bitboard::FULL.iter_cells().map(measure_fraction).collect()
    }
}

/// Returns a cost that is low if `cell` is flat and its grid lines are faint.
fn compute_cell_cost(samples: &BoardSamples, cell: Cell, color: Color) -> f32 {
    let measure_deviation = |sample| f32::from(compute_distance(sample, color));
    let roughness = compute_mean(samples.iter_colors(cell, LINE_INSET).map(measure_deviation));
    let line_contrast = compute_quantile(samples.iter_ring(locate_cell(cell), 0, 1).map(measure_deviation), 0.5);
    (2.0 + roughness).ln() + 0.7 * (6.0 + line_contrast).ln()
}

/// The pattern of luma along the sides of a block, such as a bevel, in any color.
pub(super) struct BlockStyle {
    template: Vec<f32>,
    /// The median correlation of the blocks with `template`.
    pub(super) typical_correlation: f32,
}

impl BlockStyle {
    /// Returns `None` if `blocks` are too few or have no common pattern.
    pub(super) fn from_samples(samples: &BoardSamples, blocks: Bitboard) -> Option<Self> {
        let borders = blocks.iter_cells().map(|cell| samples.list_border_lumas(locate_cell(cell))).collect_vec();
        let means = borders.iter().map(|border| compute_mean(border.iter().copied())).collect_vec();
        let compute_median =
            |index| compute_quantile(borders.iter().zip(&means).map(|(border, mean)| border[index] - mean), 0.5);
        let template = (0..borders.first()?.len()).map(compute_median).collect_vec();
        let typical_correlation =
            compute_quantile(borders.iter().map(|border| compute_correlation(border, &template)), 0.5);
        (borders.len() >= 3 && typical_correlation > 0.7).then_some(Self { template, typical_correlation })
    }

    /// Returns the amplitude of the template in `cell`, which is about 1 for a block and 0 for a flat cell.
    pub(super) fn measure_amplitude(&self, samples: &BoardSamples, cell: Cell) -> f32 {
        compute_slope(&self.template, &samples.list_border_lumas(locate_cell(cell)))
    }

    /// Returns the correlation of the cell-sized square at `origin` with a block.
    pub(super) fn compute_correlation(&self, samples: &BoardSamples, origin: (usize, usize)) -> f32 {
        compute_correlation(&samples.list_border_lumas(origin), &self.template)
    }
}
