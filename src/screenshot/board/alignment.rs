//! Finds a dragged piece that is within a few pixels of its cells, by comparing blocks with each other.
//!
//! The placed blocks of a column have the same horizontal position to a tenth of a pixel, whatever the error of the
//! grid and the rounding of the renderer. The same holds for the vertical position in a row.

use itertools::{Itertools, iproduct};

use crate::engine::{BOARD_SIZE, Bitboard, Cell, Rules};
use crate::screenshot::aggregate::{compute_correlation, find_best};
use crate::screenshot::color::{LUMA_SCALE, compute_luma};
use crate::screenshot::grid::Grid;
use crate::screenshot::raster::{Raster, Sampling};

/// The number of samples across a cell.
const PROFILE_LENGTH: usize = 64;
/// The number of samples at each end of a profile that may belong to the adjacent cell.
const PROFILE_MARGIN: usize = 3;
/// The width of the band through the center of a cell that a profile averages, in cells.
const BAND_WIDTH: f32 = 0.4;
/// The minimum change of luma over three samples at a bevel.
const MIN_BEVEL_STEP: f32 = 12.0 * LUMA_SCALE as f32;
/// The range of the shift of a dragged block, in samples. Blocks of two colors can differ by one sample.
const MIN_SHIFT: isize = 2;
const MAX_SHIFT: isize = 7;
/// Two profiles are aligned if their mismatch, which is 1 minus their correlation, is at most this without a shift.
const MAX_ALIGNED_MISMATCH: f32 = 0.06;
/// The bounds on the mismatch before and after a significant shift.
const MIN_UNSHIFTED_MISMATCH: f32 = 0.3;
const MAX_SHIFTED_MISMATCH: f32 = 0.1;

/// The other blocks in the line of a block, by its shift against them.
#[derive(Clone, Copy, Default)]
struct Comparison {
    aligned: Bitboard,
    /// The blocks from which it has a negative shift, and those from which it has a positive one.
    shifted: [Bitboard; 2],
}

/// Returns the largest set of `blocks` that are shifted in one direction, and that one piece can cover.
///
/// No block of that piece may be aligned with a block outside it.
pub(super) fn find_misaligned_blocks(image: &Raster, grid: &Grid, blocks: Bitboard) -> Bitboard {
    let comparisons = [0, 1].map(|dimension| compare_blocks(image, grid, blocks, dimension));
    let pieces = Rules::phone()
        .iter_shapes()
        .flat_map(|shape| shape.find_legal_origins(!blocks).iter_cells().map(move |origin| shape.mask_at(origin)));
    let select_shifted = |(piece, comparisons, sign_index): (Bitboard, &Vec<Comparison>, usize)| {
        let mut shifted_blocks = Bitboard::EMPTY;
        for cell in piece.iter_cells() {
            let Comparison { aligned, shifted } = comparisons[cell.index() as usize];
            if (aligned | shifted[1 - sign_index]).intersects(!piece) {
                return Bitboard::EMPTY;
            } else if shifted[sign_index].intersects(!piece) {
                shifted_blocks |= Bitboard::from(cell);
            }
        }
        shifted_blocks
    };
    let candidates = iproduct!(pieces, &comparisons, 0..2).map(select_shifted);
    candidates.max_by_key(|cells| cells.count_cells()).unwrap_or_default()
}

/// Returns the comparison along `dimension` for each cell, by its index.
fn compare_blocks(image: &Raster, grid: &Grid, blocks: Bitboard, dimension: usize) -> Vec<Comparison> {
    let mut comparisons = vec![Comparison::default(); usize::from(BOARD_SIZE).pow(2)];
    for line in (0..BOARD_SIZE).map([Bitboard::from_column, Bitboard::from_row][dimension]) {
        let profiles = (blocks & line).iter_cells().map(|cell| (cell, sample_profile(image, grid, cell, dimension)));
        // The position of a flat face cannot be measured.
        let profiles = profiles.filter(|(_, profile)| profile.iter().any(|step| step.abs() >= MIN_BEVEL_STEP));
        for [(first, first_profile), (second, second_profile)] in profiles.collect_vec().iter().array_combinations() {
            let Some(shift) = measure_shift(first_profile, second_profile) else { continue };
            for (cell, &other, shift) in [(first, second, shift), (second, first, -shift)] {
                let Comparison { aligned, shifted } = &mut comparisons[cell.index() as usize];
                *if shift == 0 { aligned } else { &mut shifted[usize::from(shift > 0)] } |= Bitboard::from(other);
            }
        }
    }
    comparisons
}

/// Returns the derivative of luma along `dimension` through the center of `cell`.
fn sample_profile(image: &Raster, grid: &Grid, cell: Cell, dimension: usize) -> Vec<f32> {
    let [horizontal, vertical] = [(0, cell.column()), (1, cell.row())].map(|(index, cell_offset)| {
        let axis = grid.axes[index].shift_origin(cell_offset.into());
        if index == dimension {
            axis.to_sampling(0.0, PROFILE_LENGTH, PROFILE_LENGTH)
        } else {
            Sampling { start: axis.locate_offset((1.0 - BAND_WIDTH) / 2.0), step: BAND_WIDTH * axis.pitch, count: 1 }
        }
    });
    let colors = image.resample_area(horizontal, vertical).pixels;
    let windows = colors[PROFILE_MARGIN..PROFILE_LENGTH - PROFILE_MARGIN].array_windows();
    windows.map(|&[before, _, _, after]| f32::from(compute_luma(after)) - f32::from(compute_luma(before))).collect()
}

/// Returns the shift of `first` against `second` in samples, or `None` if neither is a translated copy of the other.
fn measure_shift(first: &[f32], second: &[f32]) -> Option<isize> {
    let measure_mismatch = |shift: isize| {
        let (leading, trailing) = if shift > 0 { (first, second) } else { (second, first) };
        1.0 - compute_correlation(&leading[shift.unsigned_abs()..], &trailing[..trailing.len() - shift.unsigned_abs()])
    };
    let mismatch = measure_mismatch(0);
    if mismatch <= MAX_ALIGNED_MISMATCH {
        return Some(0);
    }
    let shift = find_best(-MAX_SHIFT..=MAX_SHIFT, |&shift| -measure_mismatch(shift))?;
    let is_significant = shift.abs() >= MIN_SHIFT
        && mismatch >= MIN_UNSHIFTED_MISMATCH
        && measure_mismatch(shift) <= MAX_SHIFTED_MISMATCH;
    (shift == 0 || is_significant).then_some(shift)
}
