//! Finds a dragged piece that is so close to the grid that each of its blocks still fills a cell.

use itertools::{Itertools, iproduct};

use super::samples::{BORDER_WIDTH, BoardSamples, locate_cell};
use super::skin::BlockStyle;
use crate::engine::{Bitboard, Cell};
use crate::screenshot::aggregate::find_best;

/// The maximum offset that is searched on each axis, in samples.
const MAX_OFFSET: isize = BORDER_WIDTH as isize;
/// The minimum correlation of a displaced block with the template, as a fraction of the typical one.
const MIN_SIMILARITY: f32 = 0.82;
/// The increase in correlation from which a block may be displaced.
const MIN_GAIN: f32 = 0.08;
/// The increase in correlation from which a block is certainly displaced.
const MIN_CERTAIN_GAIN: f32 = 0.3;
/// The number of cells over which the error of the grid's pitch can add up to an offset of one sample.
const MIN_DRIFT_DISTANCE: u8 = 3;

/// The blocks that may belong to a dragged piece.
#[derive(Default)]
pub(super) struct DragEvidence {
    pub(super) cells: Bitboard,
    /// Whether the offset is too large to be an error of the grid.
    pub(super) is_certain: bool,
}

struct BlockOffset {
    cell: Cell,
    offset: [isize; 2],
    gain: f32,
}

/// Searches `cells` for adjacent blocks that match the template better at one offset of at least `min_offset` samples.
pub(super) fn find_displacement(
    samples: &BoardSamples,
    style: &BlockStyle,
    cells: Bitboard,
    min_offset: isize,
) -> DragEvidence {
    let is_on_grid =
        |&cell: &Cell| style.compute_correlation(samples, locate_cell(cell)) > style.typical_correlation - MIN_GAIN;
    let (aligned, others): (Vec<Cell>, Vec<Cell>) = cells.iter_cells().partition(is_on_grid);
    let blocks = others.into_iter().filter_map(|cell| measure_offset(samples, style, cell));
    let blocks = blocks.filter(|block| block.has_offset(min_offset) && !block.is_pitch_error(&aligned)).collect_vec();
    let mut evidence = DragEvidence::default();
    for pair @ [first, second] in blocks.iter().array_combinations() {
        let have_same_offset = (0..2).all(|index| first.offset[index].abs_diff(second.offset[index]) <= 1);
        if have_same_offset && Bitboard::from(first.cell).find_neighbors().contains(second.cell) {
            evidence.cells |= pair.iter().map(|block| block.cell).collect();
            evidence.is_certain |=
                pair.iter().all(|block| block.gain >= MIN_CERTAIN_GAIN && block.has_offset(min_offset + 1));
        }
    }
    evidence
}

impl BlockOffset {
    fn has_offset(&self, min_offset: isize) -> bool {
        self.offset.iter().any(|offset| offset.abs() >= min_offset)
    }

    /// Returns whether the offset is one sample, far enough from the `aligned` blocks for a wrong pitch to explain it.
    fn is_pitch_error(&self, aligned: &[Cell]) -> bool {
        let is_explained = |(offset, coordinate): (isize, fn(Cell) -> u8)| {
            let is_distant = |&other: &Cell| coordinate(other).abs_diff(coordinate(self.cell)) >= MIN_DRIFT_DISTANCE;
            offset == 0 || offset.abs() == 1 && aligned.iter().all(is_distant)
        };
        self.offset.into_iter().zip([Cell::column, Cell::row]).all(is_explained)
    }
}

/// Returns `None` if the block of `cell` matches the template much better at no offset.
fn measure_offset(samples: &BoardSamples, style: &BlockStyle, cell: Cell) -> Option<BlockOffset> {
    let (x, y) = locate_cell(cell);
    let compute_correlation = |&[x_offset, y_offset]: &[isize; 2]| {
        style.compute_correlation(samples, (x.saturating_add_signed(x_offset), y.saturating_add_signed(y_offset)))
    };
    let grid_correlation = compute_correlation(&[0, 0]);
    let offsets = iproduct!(-MAX_OFFSET..=MAX_OFFSET, -MAX_OFFSET..=MAX_OFFSET).map(<[isize; 2]>::from);
    let offset = find_best(offsets, compute_correlation)?;
    let correlation = compute_correlation(&offset);
    let gain = correlation - grid_correlation;
    (gain >= MIN_GAIN && correlation >= MIN_SIMILARITY * style.typical_correlation).then_some(BlockOffset {
        cell,
        offset,
        gain,
    })
}
