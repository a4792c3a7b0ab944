//! Classifies each cell as empty or filled.

use super::samples::{BORDER_WIDTH, BoardSamples, LINE_INSET, locate_cell};
use super::skin::{BlockStyle, EmptyStyle};
use crate::engine::{BOARD_SIZE, Bitboard, Cell};
use crate::screenshot::aggregate::{compute_correlation, compute_fraction, compute_quantile};
use crate::screenshot::color::{Color, compute_distance, project_color};

/// A cell with a lower fraction of samples in the empty color is *solid*.
const MAX_SOLID_FRACTION: f32 = 0.1;
/// A cell with a higher fraction of samples in the empty color is empty, whatever covers the rest.
const MIN_EMPTY_FRACTION: f32 = 0.45;
/// A cell with a higher fraction of samples in the empty color has nothing over it.
const MIN_CLEAN_FRACTION: f32 = 0.85;
/// A cell whose correlation with a block is below this fraction of the typical one does not resemble a block.
const MIN_SIMILARITY: f32 = 0.55;
/// The fraction from which a cell closely resembles a block.
const CLOSE_SIMILARITY: f32 = 0.85;
/// The minimum excess of the template's amplitude in a block over that in an empty cell.
const MIN_BEVEL_AMPLITUDE: f32 = 0.45;
/// An obstructed cell may be filled if this fraction of its border equals that of a block.
const MIN_VISIBLE_FRACTION: f32 = 0.2;
/// The maximum distance between corresponding samples of equal blocks.
const MAX_SAMPLE_DISTANCE: u8 = 16;
/// The number of steps from an unrecognized cell within which blocks are checked for a pop-up.
const MAX_POPUP_RADIUS: usize = 3;
/// The maximum number of cells that a pop-up covers fully.
const MAX_POPUP_CELL_COUNT: u32 = 8;
/// The maximum distance from the empty color of a cell that is certainly empty.
pub(super) const MAX_SHADE_DISTANCE: u8 = 16;
/// The maximum distance from the empty color of an empty cell under a glow.
const MAX_TINT_DISTANCE: u8 = 34;
/// The maximum distance between the facing sides of adjacent empty cells on a gradient.
const MAX_GRADIENT_STEP: u8 = 10;

pub(super) struct CellClassification {
    pub(super) filled: Bitboard,
    pub(super) uncertain: Bitboard,
    /// The cells that have almost no sample in the empty color.
    pub(super) solid: Bitboard,
    /// The cells that are neither plainly empty nor a plain block.
    pub(super) unrecognized: Bitboard,
    /// The unrecognized cells, and the nearby cells that the same pop-up may cover.
    pub(super) obstructed: Bitboard,
    /// The obstructed cells, and the blocks that differ from the others.
    pub(super) irregular: Bitboard,
    pub(super) block_style: Option<BlockStyle>,
}

pub(super) fn classify_cells(
    samples: &BoardSamples,
    empty_style: &EmptyStyle,
    has_raised_blocks: bool,
) -> CellClassification {
    let empty_fractions = empty_style.measure_empty_fractions(samples, LINE_INSET);
    let select_below = |limit: f32| select_cells(Bitboard::FULL, |cell| empty_fractions[cell.index() as usize] < limit);
    let solid = select_below(MAX_SOLID_FRACTION);
    let mostly_covered = select_below(MIN_EMPTY_FRACTION);
    let partly_covered = select_below(MIN_CLEAN_FRACTION);
    let plain = select_cells(partly_covered, |cell| samples.has_plain_face(locate_cell(cell)));

    let block_style = BlockStyle::from_samples(samples, solid);
    // Selects the cells whose correlation with a block is at least `fraction` of the typical one.
    let select_similar = |fraction: f32| {
        let style = block_style.as_ref()?;
        Some(select_cells(partly_covered, |cell| {
            style.compute_correlation(samples, locate_cell(cell)) >= fraction * style.typical_correlation
        }))
    };
    let close_matches = select_similar(CLOSE_SIMILARITY);
    let matches = select_similar(MIN_SIMILARITY);
    // The glow of a clear tints empty cells, which are then plain and duplicates of each other.
    let tinted = select_cells(matches.map_or_default(|matches| solid & !matches), |cell| {
        compute_distance(samples.compute_cell_color(cell), empty_style.color) <= MAX_TINT_DISTANCE
    });
    let solid_blocks = matches.map_or(solid, |matches| {
        select_cells(solid & !tinted, |cell| (matches | plain).contains(cell) || has_duplicate(samples, cell, solid))
    });
    // The overhang of raised blocks into an empty cell looks like a bevel.
    let bevel_only = block_style
        .as_ref()
        .filter(|_| !has_raised_blocks)
        .map_or_default(|style| find_bevel_only_blocks(samples, style, !mostly_covered));
    let blocks = solid_blocks | close_matches.unwrap_or_default() & mostly_covered | bevel_only;

    // A pop-up is contiguous, and may cover some cells so fully that they pass for blocks.
    let is_confirmed = |cell| {
        plain.contains(cell) && matches.is_none_or(|matches| matches.contains(cell))
            || close_matches.is_none_or(|matches| matches.contains(cell)) && has_duplicate(samples, cell, solid)
    };
    let unrecognized = partly_covered & !blocks;
    let mut obstructed = unrecognized;
    for _ in 0..MAX_POPUP_RADIUS {
        obstructed |= select_cells(obstructed.find_neighbors() & blocks, |cell| !is_confirmed(cell));
    }
    let visible_blocks = blocks & !obstructed;
    let shows_block_border = |cell, min_fraction| {
        visible_blocks.iter_cells().any(|block| measure_border_agreement(samples, cell, block) > min_fraction)
    };
    let possible_blocks = select_cells(obstructed & !tinted, |cell| shows_block_border(cell, MIN_VISIBLE_FRACTION));
    let likely_blocks = solid & !tinted & plain
        | mostly_covered & close_matches.unwrap_or_default()
        | select_cells(possible_blocks, |cell| shows_block_border(cell, empty_fractions[cell.index() as usize]));
    let (faint_blocks, faint_cells) = classify_faint_cells(
        samples,
        empty_style,
        block_style.as_ref(),
        !partly_covered & !blocks & !unrecognized.find_neighbors(),
    );
    let filled = visible_blocks | obstructed & likely_blocks | faint_blocks;
    // A block whose face has almost the empty color still has its bevel.
    let ambiguous = obstructed & (mostly_covered | possible_blocks | close_matches.unwrap_or_default());
    // On an almost empty board, the cells under a pop-up displace the blocks as the source of the template.
    let textured = solid & !plain;
    let may_be_popup =
        (block_style.is_none() || !visible_blocks.intersects(plain)) && textured.count_cells() <= MAX_POPUP_CELL_COUNT;
    let uncertain = ambiguous
        | if may_be_popup { textured } else { Bitboard::EMPTY }
        | faint_cells
        | find_translucent_cells(samples, empty_style, block_style.as_ref(), filled & !faint_blocks & !bevel_only)
        | empty_style.ambiguous_cells;
    let irregular = obstructed | partly_covered & !close_matches.unwrap_or(Bitboard::FULL);
    CellClassification { filled, uncertain, solid, unrecognized, obstructed, irregular, block_style }
}

fn select_cells(cells: Bitboard, predicate: impl Fn(Cell) -> bool) -> Bitboard {
    cells.iter_cells().filter(|&cell| predicate(cell)).collect()
}

/// Returns those of `cells`, whose faces have the empty color, that have the bevel of a block when the rest do not.
fn find_bevel_only_blocks(samples: &BoardSamples, style: &BlockStyle, cells: Bitboard) -> Bitboard {
    let measure_amplitude = |cell| style.measure_amplitude(samples, cell);
    let empty_amplitude = compute_quantile(cells.iter_cells().map(measure_amplitude), 0.3).max(0.0);
    select_cells(cells, |cell| {
        measure_amplitude(cell) >= empty_amplitude + MIN_BEVEL_AMPLITUDE
            && style.compute_correlation(samples, locate_cell(cell)) >= CLOSE_SIMILARITY * style.typical_correlation
    })
}

/// Returns the blocks and the uncertain cells among those of `cells` whose color is near the empty color but distinct.
///
/// A dark block on a dark board is such a cell. So is a square of a checkerboard pattern, which is empty.
fn classify_faint_cells(
    samples: &BoardSamples,
    empty_style: &EmptyStyle,
    block_style: Option<&BlockStyle>,
    cells: Bitboard,
) -> (Bitboard, Bitboard) {
    const CHECKERBOARD: Bitboard = Bitboard(0xaa55_aa55_aa55_aa55);
    let mut empty = select_cells(cells, |cell| {
        compute_distance(samples.compute_cell_color(cell), empty_style.color) <= MAX_SHADE_DISTANCE
    });
    // A gradient changes the empty color a little from each cell to the next.
    for _ in 0..BOARD_SIZE {
        empty |= select_cells(cells & !empty, |cell| {
            let mut neighbors = (Bitboard::from(cell).find_neighbors() & empty).iter_cells();
            neighbors.any(|neighbor| {
                compute_distance(samples.read_side_color(cell, neighbor), samples.read_side_color(neighbor, cell))
                    <= MAX_GRADIENT_STEP
            })
        });
    }
    let faint = cells & !empty;
    if [CHECKERBOARD, !CHECKERBOARD].iter().any(|&squares| faint == cells & squares) {
        return (Bitboard::EMPTY, Bitboard::EMPTY);
    }
    let Some(style) = block_style else { return (Bitboard::EMPTY, faint) };
    let measure_similarity = |cell| style.compute_correlation(samples, locate_cell(cell)) / style.typical_correlation;
    let empty_similarity = compute_quantile(empty.iter_cells().map(measure_similarity), 0.5);
    let blocks = select_cells(faint, |cell| measure_similarity(cell) >= MIN_SIMILARITY);
    let certain_blocks =
        select_cells(blocks, |cell| measure_similarity(cell) >= CLOSE_SIMILARITY.max(empty_similarity + 0.2));
    (blocks, faint & !certain_blocks)
}

/// Returns the fraction of the samples along the sides of `first` that equal the corresponding ones of `second`.
fn measure_border_agreement(samples: &BoardSamples, first: Cell, second: Cell) -> f32 {
    let [first, second] = [first, second].map(|cell| samples.iter_ring(locate_cell(cell), 1, BORDER_WIDTH));
    compute_fraction(first.zip(second).map(|(first, second)| compute_distance(first, second) <= MAX_SAMPLE_DISTANCE))
}

/// Returns whether another of the `solid` cells has the same color and border, as blocks of a second style do.
fn has_duplicate(samples: &BoardSamples, cell: Cell, solid: Bitboard) -> bool {
    let (color, border) = (samples.compute_cell_color(cell), samples.list_border_lumas(locate_cell(cell)));
    solid.iter_cells().filter(|&other| other != cell).any(|other| {
        compute_correlation(&border, &samples.list_border_lumas(locate_cell(other))) > 0.85
            && compute_distance(color, samples.compute_cell_color(other)) < 16
    })
}

/// Returns the `filled` cells that blend another block with the empty color, as the preview of a placement does.
///
/// Blending also weakens the bevel, which distinguishes such a cell from a block in a darker shade.
fn find_translucent_cells(
    samples: &BoardSamples,
    empty_style: &EmptyStyle,
    block_style: Option<&BlockStyle>,
    filled: Bitboard,
) -> Bitboard {
    let measure_cell = |cell| {
        (cell, samples.compute_cell_color(cell), block_style.map(|style| style.measure_amplitude(samples, cell)))
    };
    let blocks: Vec<_> = filled.iter_cells().map(measure_cell).collect();
    let is_blend = |&&(_, color, amplitude): &&(Cell, Color, Option<f32>)| {
        blocks.iter().any(|&(_, opaque_color, opaque_amplitude)| {
            let (opacity, residual) = project_color(color, empty_style.color, opaque_color);
            let is_weaker = amplitude.zip(opaque_amplitude).is_none_or(|(own, opaque)| own < (opacity + 0.2) * opaque);
            (0.1..0.65).contains(&opacity) && residual < 4.0 && is_weaker
        })
    };
    blocks.iter().filter(is_blend).map(|&(cell, ..)| cell).collect()
}
