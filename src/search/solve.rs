//! The entry points of the search.

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::packed_path::PackedPath;
use super::top_k::TopK;
use super::{OrientedPiece, Plan, SearchOptions, SearchOptionsError, beam, exact};
use crate::engine::{Bitboard, Position, Shape, TRAY_SIZE, Tray};
use crate::evaluation::{Heuristic, RoomHeuristic};

/// The maximum number of piece subsets, counting rotations, that the exact search covers.
const MAX_EXACT_SUBSET_COUNT: usize = 256;

/// The plans that a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchResult {
    /// Best first, and never empty. All place the same number of pieces: the most that the search could.
    pub plans: Vec<Plan>,
    /// Whether the search covered every plan.
    pub is_exhaustive: bool,
}

/// Returns the plans that place the most pieces and, among those, have the highest value of `heuristic`.
///
/// The search is exact for up to three pieces, and a beam search beyond.
///
/// # Errors
/// Fails if a field of `options` is out of range.
pub fn search_plans(
    position: &Position,
    options: SearchOptions,
    heuristic: &impl Heuristic,
) -> Result<SearchResult, SearchOptionsError> {
    Ok(run_search(position, options.validate_ranges()?, heuristic))
}

/// Returns the plan of the `planner` bot: the most pieces placed, then the highest [`RoomHeuristic`].
pub fn find_best_plan(position: &Position) -> Plan {
    run_search(position, SearchOptions::default(), &RoomHeuristic).plans.swap_remove(0)
}

/// Returns whether some order of moves places all pieces of `tray` on `board`.
pub fn is_tray_solvable(board: Bitboard, tray: Tray) -> bool {
    /// Every plan attains the upper bound, so the search stops at the first one.
    struct ConstantHeuristic;

    impl Heuristic for ConstantHeuristic {
        fn evaluate_board(&self, _: Bitboard, _: u32) -> i64 {
            0
        }

        fn bound_quiet_move(&self, _: Bitboard, _: u32, _: Shape) -> i64 {
            0
        }

        fn bound_clearing_move(&self, _: Bitboard, _: u32, _: Shape, _: u32) -> i64 {
            0
        }
    }

    let pieces = list_unrotated_pieces(&Position::from_tray(board, tray));
    pieces.is_empty() || {
        let mut leaves = TopK::with_deduplication(1);
        exact::search_all_orders(board, &pieces, false, &ConstantHeuristic, &mut leaves);
        !leaves.is_empty()
    }
}

/// [`search_plans`] for validated `options`.
pub(crate) fn run_search(position: &Position, options: SearchOptions, heuristic: &impl Heuristic) -> SearchResult {
    let is_exhaustive = is_exact_search_feasible(position, options);
    let mut plans = if is_exhaustive {
        collect_plans(position, options, heuristic, TopK::with_deduplication(options.plan_count)).collect()
    } else {
        beam::search_beam(position, options, heuristic)
    };
    if plans.is_empty() {
        plans.push(Plan::from_board(position.board));
    }
    SearchResult { plans, is_exhaustive }
}

/// Returns the best `plan_count` plans for a position of at most three pieces. Final boards may repeat.
pub(crate) fn collect_top_plans(
    position: &Position,
    plan_count: usize,
    heuristic: &impl Heuristic,
) -> impl Iterator<Item = Plan> {
    collect_plans(position, SearchOptions::default(), heuristic, TopK::with_capacity(plan_count))
}

/// Returns the final board and the line count of up to `board_count` plans that place all of one to three `shapes`.
/// The boards are the best distinct ones.
pub(crate) fn collect_top_outcomes(
    board: Bitboard,
    shapes: &[Shape],
    board_count: usize,
    heuristic: &impl Heuristic,
) -> (Vec<Bitboard>, Vec<u32>) {
    let pieces: ArrayVec<OrientedPiece, TRAY_SIZE> =
        (0..).zip(shapes).map(|(slot, &shape)| OrientedPiece { slot, rotation: 0, shape }).collect();
    let mut leaves = TopK::with_deduplication(board_count);
    exact::search_all_orders(board, &pieces, false, heuristic, &mut leaves);
    leaves.into_sorted_vec().into_iter().map(|leaf| (leaf.board, leaf.path.line_count())).unzip()
}

fn is_exact_search_feasible(position: &Position, options: SearchOptions) -> bool {
    let depth = options.target_depth(position);
    position.pieces().len() <= TRAY_SIZE
        || depth <= TRAY_SIZE && iter_piece_subsets(position, options, depth).nth(MAX_EXACT_SUBSET_COUNT).is_none()
}

/// Iterates over every choice of `size` pieces and of their rotations.
fn iter_piece_subsets(
    position: &Position,
    options: SearchOptions,
    size: usize,
) -> impl Iterator<Item = Vec<OrientedPiece>> {
    let available = if options.is_order_fixed { &position.pieces()[..size] } else { position.pieces() };
    available.iter().combinations(size).flat_map(move |subset| {
        let rotations = subset.into_iter().map(|&piece| OrientedPiece::list_rotations(piece, options.allows_rotation));
        rotations.multi_cartesian_product()
    })
}

/// Runs the exact search at decreasing depths until it finds a plan. Returns the content of `leaves`, best first.
fn collect_plans(
    position: &Position,
    options: SearchOptions,
    heuristic: &impl Heuristic,
    mut leaves: TopK<PackedPath>,
) -> impl Iterator<Item = Plan> {
    for depth in (1..=options.target_depth(position)).rev() {
        let mut search_subset = |pieces: &[OrientedPiece]| {
            exact::search_all_orders(position.board, pieces, options.is_order_fixed, heuristic, &mut leaves);
        };
        if depth == position.pieces().len() && !options.allows_rotation {
            search_subset(&list_unrotated_pieces(position));
        } else {
            iter_piece_subsets(position, options, depth).for_each(|pieces| search_subset(&pieces));
        }
        if !leaves.is_empty() {
            break;
        }
    }
    leaves.into_sorted_vec().into_iter().map(|leaf| leaf.path.decode_plan(position, leaf.board))
}

fn list_unrotated_pieces(position: &Position) -> ArrayVec<OrientedPiece, TRAY_SIZE> {
    position.pieces().iter().copied().map(OrientedPiece::from).collect()
}
