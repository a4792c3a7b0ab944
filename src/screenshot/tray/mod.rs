//! Reads the pieces below a located board.

mod candidate;
mod drag;
mod segmentation;
mod shape_fit;
mod silhouette;

use itertools::{Itertools, iproduct, izip};

use super::aggregate::{compute_quantile, find_best};
use super::color::Color;
use super::grid::Grid;
use super::raster::{Raster, Rectangle};
use crate::engine::{BOARD_SIZE, TRAY_SIZE, Tray};
use candidate::{Candidate, MAX_FIT_COST, MIN_PANEL_SIZE, compute_cost, list_candidates};
use drag::{has_board_sized_block, has_protruding_blocks, is_dragged_piece};
use segmentation::GRADIENT_RADIUS;
use shape_fit::ShapeFit;

/// The number of samples on each side of a board cell. The other lengths are in board cells.
const CELL_SIZE: usize = 48;
/// The distance to the left and to the right of the board that is searched.
const SIDE_MARGIN: f32 = 1.25;
/// The distance below the board that is searched.
const AREA_HEIGHT: f32 = 5.5;
/// The distance below the board at which a second area starts. It is searched if the first has no piece.
const DISTANT_AREA_OFFSET: f32 = 3.0;
/// The distance below the board of the center of the phone game's tray.
const TYPICAL_CENTER_Y: f32 = 2.3;
/// An object whose center is farther below the board is more likely part of an advertisement.
const MAX_TYPICAL_CENTER_Y: f32 = 3.3;
/// The centers of the slots, from the left of the searched area.
const SLOT_CENTERS: [f32; TRAY_SIZE] = [SIDE_MARGIN + 1.4, SIDE_MARGIN + 4.0, SIDE_MARGIN + 6.6];
/// Half the width and height of a slot.
const SLOT_RADIUS: f32 = 1.25;
/// A piece with larger blocks has the scale of the board, which it has while it is dragged.
const MAX_TRAY_PITCH: f32 = 0.8;
/// The maximum logarithm of the ratio of two pitches in one tray.
const MAX_LOG_PITCH_RATIO: f32 = 0.25;
/// A fit with a higher cost is uncertain.
const MAX_CERTAIN_COST: f32 = 0.3;
/// A fit is uncertain if the cost of another shape is within this of its own.
const MIN_COST_MARGIN: f32 = 0.12;

#[derive(Default)]
pub(super) struct TrayReading {
    pub(super) tray: Tray,
    pub(super) uncertain_slots: [bool; TRAY_SIZE],
    pub(super) piece_colors: Vec<Color>,
    /// Whether a piece below the board has the scale of the board.
    pub(super) has_dragged_piece: bool,
}

pub(super) fn read_tray(image: &Raster, grid: &Grid) -> TrayReading {
    let reading = read_area(image, grid, 0.0);
    if reading.tray != Tray::default() || reading.has_dragged_piece {
        return reading;
    }
    // Farther down, pieces cannot be told from an advertisement, so they only make the empty slots uncertain.
    if read_area(image, grid, DISTANT_AREA_OFFSET).tray.iter().flatten().count() < 2 {
        return reading;
    }
    TrayReading { uncertain_slots: [true; TRAY_SIZE], ..reading }
}

/// Reads the area that starts `offset` cells below the board.
fn read_area(image: &Raster, grid: &Grid, offset: f32) -> TrayReading {
    let [horizontal, vertical] = grid.axes;
    let board_size = f32::from(BOARD_SIZE);
    let visible_height = (image.height as f32 - vertical.locate_offset(board_size + offset)) / vertical.pitch;
    if visible_height < 0.75 {
        return TrayReading::default();
    }
    let raster = image.resample_area(
        horizontal.to_sampling(-SIDE_MARGIN, CELL_SIZE, count_samples(board_size + 2.0 * SIDE_MARGIN)),
        vertical.to_sampling(board_size + offset, CELL_SIZE, count_samples(AREA_HEIGHT)),
    );
    let mut candidates = list_candidates(&raster);
    candidates.extend(search_empty_slots(&raster, &candidates));
    let pieces = select_pieces(&candidates);
    let tray_pitch = estimate_tray_pitch(&pieces);

    let mut reading = TrayReading::default();
    let fits = pieces.iter().map(|piece| piece.select_fit(tray_pitch)).collect_vec();
    for (slot, piece, &fit) in izip!(assign_slots(&pieces), &pieces, &fits) {
        let Some(fit) = fit else { continue };
        reading.tray[slot] = Some(fit.shape);
        // Of two pieces at different scales, either may be the wrong one.
        let matching_count = fits.iter().flatten().filter(|other| have_same_scale(fit.pitch, other.pitch)).count();
        reading.uncertain_slots[slot] = matching_count < pieces.len().min(2)
            || !is_fit_certain(piece, fit, tray_pitch)
            || is_fragment(piece, &candidates);
        reading.piece_colors.push(piece.color);
    }
    if pieces.len() < TRAY_SIZE {
        let center_y = pieces.first().map_or(TYPICAL_CENTER_Y, |piece| piece.center().1);
        let is_unassigned = |candidate: &&Candidate| !pieces.iter().any(|piece| std::ptr::eq(*piece, *candidate));
        let unassigned = candidates.iter().filter(is_unassigned).collect_vec();
        reading.has_dragged_piece = has_board_sized_block(&raster, &pieces)
            || has_protruding_blocks(&raster)
            || unassigned.iter().any(|candidate| is_dragged_piece(candidate, !pieces.is_empty()));
        for slot in (0..TRAY_SIZE).filter(|&slot| reading.tray[slot].is_none()) {
            let is_cropped = !pieces.is_empty() && visible_height < center_y + 0.3;
            reading.uncertain_slots[slot] =
                is_cropped || unassigned.iter().any(|candidate| occupies_slot(candidate, slot, center_y));
        }
    }
    reading
}

/// Returns the objects in the slots in which `candidates` have no piece.
///
/// Segmentation misses a piece that a thin line, such as a pointer's trace, joins to the board or to another piece.
fn search_empty_slots(raster: &Raster, candidates: &[Candidate]) -> Vec<Candidate> {
    let pieces = select_pieces(candidates);
    let Some(first_piece) = pieces.first() else { return vec![] };
    let select_range = |center: f32| {
        let [start, end] = [center - SLOT_RADIUS, center + SLOT_RADIUS].map(count_samples);
        start..end
    };
    let areas =
        SLOT_CENTERS.map(|x| Rectangle { columns: select_range(x), rows: select_range(first_piece.center().1) });
    let is_free = |area: &&Rectangle| {
        !candidates.iter().any(|candidate| !candidate.fits.is_empty() && candidate.bounds.intersects(area))
    };
    let find_object = |area: &Rectangle| {
        // An object that spans the slot is the side of a panel.
        let bounds = Some(Candidate::from_area(raster, area)?.bounds).filter(|bounds| bounds.width() < area.width())?;
        // The contrast of a small piece can be measured only in a tight area.
        Candidate::from_area(raster, &bounds.add_margin(GRADIENT_RADIUS))
    };
    areas.iter().filter(is_free).filter_map(find_object).collect()
}

/// Converts a `length` in board cells to samples.
fn count_samples(length: f32) -> usize {
    (length * CELL_SIZE as f32) as usize
}

/// Returns the most plausible row of at most three pieces of similar scale, from left to right.
fn select_pieces(candidates: &[Candidate]) -> Vec<&Candidate> {
    let score_piece = |candidate: &Candidate| {
        let fit = candidate.select_fit(None).filter(|fit| fit.pitch < MAX_TRAY_PITCH)?;
        let (x, y) = candidate.center();
        // A tray can be wider than its board, but a button beside it has no seams.
        let max_center_offset = if fit.has_clear_seams() { 4.5 } else { 3.6 };
        let is_in_area = (x - SLOT_CENTERS[1]).abs() < max_center_offset && (0.6..AREA_HEIGHT - 1.2).contains(&y);
        let size_weight = if fit.shape.count_cells() > 1 { 1.0 } else { 0.6 };
        let position_weight = if y < MAX_TYPICAL_CENTER_Y { 1.0 } else { 0.25 };
        is_in_area.then(|| (MAX_FIT_COST - compute_cost(fit, None)) * size_weight * position_weight)
    };
    let scored = candidates.iter().filter_map(|candidate| Some((candidate, score_piece(candidate)?)));
    let scored = scored.sorted_by(|first, second| second.1.total_cmp(&first.1)).take(12).collect_vec();
    let are_compatible = |first: &Candidate, second: &Candidate| {
        let ((first_x, first_y), (second_x, second_y)) = (first.center(), second.center());
        let have_similar_pitch =
            iproduct!(&first.fits, &second.fits).any(|(first, second)| (first.pitch / second.pitch).ln().abs() < 0.4);
        let is_aligned = (first_y - second_y).abs() < 0.5
            || first.bounds.rows.start.abs_diff(second.bounds.rows.start) < CELL_SIZE / 8;
        (first_x - second_x).abs() > 1.2 && is_aligned && have_similar_pitch
    };
    let rows = (1..=TRAY_SIZE).flat_map(|count| scored.iter().combinations(count));
    let rows =
        rows.filter(|row| row.iter().array_combinations().all(|[first, second]| are_compatible(first.0, second.0)));
    // Far below the board, only several pieces with clear seams are distinguished from an advertisement.
    let has_seams = |piece: &Candidate| piece.select_fit(None).is_some_and(ShapeFit::has_clear_seams);
    let rows = rows.filter(|row| {
        row[0].0.center().1 < MAX_TYPICAL_CENTER_Y || row.iter().filter(|entry| has_seams(entry.0)).count() >= 2
    });
    let row = find_best(rows, |row| row.iter().map(|entry| entry.1).sum()).unwrap_or_default();
    row.into_iter().map(|entry| entry.0).sorted_by_key(|piece| piece.bounds.columns.start).collect()
}

/// Returns the median pitch of the pieces that are not squares, whose outline does not determine the number of blocks.
fn estimate_tray_pitch(pieces: &[&Candidate]) -> Option<f32> {
    let is_square = |fit: &ShapeFit| {
        fit.shape.width() == fit.shape.height() && fit.shape.count_cells() == u32::from(fit.shape.width()).pow(2)
    };
    let fits = pieces.iter().filter_map(|piece| piece.select_fit(None));
    let pitches = fits.filter(|fit| !is_square(fit)).map(|fit| fit.pitch).collect_vec();
    (!pitches.is_empty()).then(|| compute_quantile(pitches, 0.5))
}

/// Returns the ascending slots that are nearest to `pieces`.
fn assign_slots(pieces: &[&Candidate]) -> Vec<usize> {
    let sum_distances = |slots: &Vec<usize>| -> f32 {
        slots.iter().zip(pieces).map(|(&slot, piece)| (piece.center().0 - SLOT_CENTERS[slot]).abs()).sum()
    };
    find_best((0..TRAY_SIZE).combinations(pieces.len()), |slots| -sum_distances(slots)).unwrap_or_default()
}

fn have_same_scale(first_pitch: f32, second_pitch: f32) -> bool {
    (first_pitch / second_pitch).ln().abs() < MAX_LOG_PITCH_RATIO
}

fn is_fit_certain(piece: &Candidate, fit: &ShapeFit, tray_pitch: Option<f32>) -> bool {
    let cost = compute_cost(fit, tray_pitch);
    let is_close_alternative =
        |other: &ShapeFit| other.shape != fit.shape && compute_cost(other, tray_pitch) < cost + MIN_COST_MARGIN;
    let has_expected_pitch = match tray_pitch {
        Some(pitch) => have_same_scale(fit.pitch, pitch),
        None => fit.shape.count_cells() > 1 || fit.pitch > 0.3,
    };
    fit.is_standard
        && cost < MAX_CERTAIN_COST
        && has_expected_pitch
        && piece.center().1 < MAX_TYPICAL_CENTER_Y
        && !piece.fits.iter().any(is_close_alternative)
}

/// Returns whether `piece` may be part of a larger one: another block lies next to it, or a larger object overlaps it.
fn is_fragment(piece: &Candidate, candidates: &[Candidate]) -> bool {
    let is_other_part = |other: &Candidate| {
        let union = other.bounds.compute_union(&piece.bounds);
        let growth = (union.width() - piece.bounds.width()).max(union.height() - piece.bounds.height());
        match other.fits.is_empty() {
            false => other.bounds.intersects(&piece.bounds.add_margin(CELL_SIZE / 6)),
            true => {
                other.bounds.intersects(&piece.bounds)
                    && growth > CELL_SIZE / 3
                    && union.width().min(union.height()) <= MIN_PANEL_SIZE
            }
        }
    };
    candidates.iter().any(|other| !std::ptr::eq(piece, other) && is_other_part(other))
}

/// Returns whether `candidate` lies where the piece of `slot` would be, and is no empty panel.
fn occupies_slot(candidate: &Candidate, slot: usize, center_y: f32) -> bool {
    let bounds = &candidate.bounds;
    let is_panel = bounds.width().min(bounds.height()) > MIN_PANEL_SIZE
        && !(0.15..0.9).contains(&candidate.density)
        && bounds.height() < 7 * CELL_SIZE / 2;
    let [x, y] = [SLOT_CENTERS[slot], center_y].map(count_samples);
    let (candidate_x, candidate_y) = candidate.center();
    let is_beyond_outer_slot = !candidate.fits.is_empty()
        && (candidate_y - center_y).abs() < 0.1
        && (candidate_x - SLOT_CENTERS[slot]) * (SLOT_CENTERS[slot] - SLOT_CENTERS[1]) > 0.0;
    is_beyond_outer_slot
        || !is_panel
            && bounds.width().min(bounds.height()) >= CELL_SIZE / 8
            && bounds.add_margin(CELL_SIZE / 2).contains(x, y)
}
