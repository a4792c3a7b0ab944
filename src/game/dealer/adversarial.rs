//! The adversarial dealer: samples candidate trays, solves each exactly, and deals the one with the lowest value.
//!
//! Minimizing over all possible trays would open every game with three 3×3 squares, and end almost every game on the
//! eleventh tray regardless of the player's skill.

use itertools::Itertools;

use crate::engine::{
    Bitboard, DealerKind, Guarantee, Position, Shape, ShapeDistribution, StableRng, Supply, TRAY_SIZE, insert_preview,
};
use crate::evaluation::RoomHeuristic;
use crate::game::{Deal, GameState};
use crate::search::{SearchOptions, TrayValue, run_search};

/// The weights of the three lowest-valued trays if the lowest one repeats a piece of the previous tray.
const RANK_WEIGHTS: [u64; 3] = [4, 2, 1];
/// The number of shapes that are sampled as candidates for the preview.
const PREVIEW_SAMPLE_COUNT: usize = 10;
/// The number of the player's best plans against which each preview candidate is evaluated.
const REPLY_COUNT: usize = 3;
/// The number of sampled pairs that complete a preview candidate to a tray.
const PAIR_SAMPLE_COUNT: usize = 16;

type TrayShapes = [Shape; TRAY_SIZE];

/// Returns `None` if no candidate satisfies `guarantee`. Adds the number of candidates to `sample_count`.
pub(super) fn select_deal(
    supply: &Supply,
    state: &GameState,
    distribution: &ShapeDistribution,
    guarantee: Guarantee,
    rng: &mut StableRng,
    sample_count: &mut u32,
) -> Option<Deal> {
    let mut rank_candidates = |preview: Option<Shape>| {
        *sample_count += DealerKind::CANDIDATE_TRAY_COUNT;
        let trays =
            (0..DealerKind::CANDIDATE_TRAY_COUNT).map(|_| insert_preview(preview, distribution.sample_tray(rng)));
        Some(rank_trays_ascending(state.board, trays, guarantee)).filter(|ranked| !ranked.is_empty())
    };
    // The guarantee takes precedence over the preview.
    let ranked = rank_candidates(state.preview()).or_else(|| rank_candidates(None))?;
    let is_repeated = |shape: &Shape| state.last_deal.is_some_and(|deal| deal.shapes.contains(shape));
    let choice_count = if ranked[0].1.iter().any(is_repeated) { ranked.len().min(RANK_WEIGHTS.len()) } else { 1 };
    let (_, shapes) = ranked[rng.sample_weighted_index(&RANK_WEIGHTS[..choice_count])];
    let preview = (supply.dealer == DealerKind::AdversarialWithPreview).then(|| {
        let next_guarantee = supply.guarantee_at(state.tray_count.saturating_add(1));
        select_minimax_preview(&Position::from_tray(state.board, shapes.map(Some)), distribution, next_guarantee, rng)
    });
    Some(Deal { preview: preview.flatten(), ..shapes.into() })
}

/// Returns the preview that minimizes the value of the next tray under the player's best reply to `position`.
fn select_minimax_preview(
    position: &Position,
    distribution: &ShapeDistribution,
    guarantee: Guarantee,
    rng: &mut StableRng,
) -> Option<Shape> {
    let options = SearchOptions { plan_count: REPLY_COUNT, ..SearchOptions::default() };
    let replies = run_search(position, options, &RoomHeuristic).plans;
    let trays = (0..PAIR_SAMPLE_COUNT).map(|_| distribution.sample_tray(rng)).collect_vec();
    // Returns `None` if some reply leaves no tray that holds `preview` and satisfies the guarantee.
    let evaluate_preview = |preview: Shape| {
        let min_values = replies.iter().map(|reply| {
            let trays = trays.iter().map(|&tray| insert_preview(Some(preview), tray));
            rank_trays_ascending(reply.board, trays, guarantee).first().map(|&(value, _)| value)
        });
        min_values.collect::<Option<Vec<_>>>()?.into_iter().max()
    };
    let previews = (0..PREVIEW_SAMPLE_COUNT).map(|_| distribution.sample_shape(rng)).unique();
    let max_value = TrayValue { placed_count: usize::MAX, heuristic_value: 0 };
    previews.min_by_key(|&preview| evaluate_preview(preview).unwrap_or(max_value))
}

/// Returns the distinct `trays` that satisfy `guarantee`, in ascending order of value.
fn rank_trays_ascending(
    board: Bitboard,
    trays: impl Iterator<Item = TrayShapes>,
    guarantee: Guarantee,
) -> Vec<(TrayValue, TrayShapes)> {
    let min_placed_count = match guarantee {
        Guarantee::None => 0,
        Guarantee::Alive => 1,
        Guarantee::Full => TRAY_SIZE,
    };
    let evaluated = trays
        .unique_by(|tray| tray.iter().copied().sorted().collect_vec())
        .map(|tray| (TrayValue::from_tray(board, tray), tray));
    evaluated.filter(|(value, _)| value.placed_count >= min_placed_count).sorted_by_key(|&(value, _)| value).collect()
}
