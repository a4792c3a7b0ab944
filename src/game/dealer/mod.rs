//! Deals the next tray. The deals of a seed must not change between releases.

mod adversarial;

use super::state::has_legal_move;
use super::{Deal, GameState};
use crate::engine::{Guarantee, Rules, Shape, StableRng, TRAY_SIZE, Tray};
use crate::search::is_tray_solvable;

const MAX_SAMPLE_ATTEMPTS: u32 = 200;

/// A deal and how the dealer arrived at it.
#[derive(Clone, Copy, Debug)]
pub struct DealResult {
    /// The tray.
    pub deal: Deal,
    /// Whether no sampled tray satisfied the guarantee, so that the deal is three single cells.
    pub is_fallback: bool,
    /// The number of trays that the dealer sampled: a measure of its work that is independent of the machine.
    pub sample_count: u32,
}

/// Returns the tray that follows `state` in the game with this `seed`.
pub fn deal_tray(rules: &Rules, seed: u64, state: &GameState) -> DealResult {
    let mut rng = StableRng::new(seed, state.tray_count.into());
    let guarantee = if state.is_reviving { Guarantee::Full } else { rules.supply.guarantee_at(state.tray_count) };
    let distribution = rules.compute_distribution(state.board, state.move_count);
    let mut sample_count = 0;
    let deal = if rules.supply.dealer.is_adversarial() {
        adversarial::select_deal(&rules.supply, state, &distribution, guarantee, &mut rng, &mut sample_count)
    } else {
        let mut trays =
            (0..MAX_SAMPLE_ATTEMPTS).map(|_| distribution.sample_tray(&mut rng)).inspect(|_| sample_count += 1);
        let shapes = trays.find(|shapes| satisfies_guarantee(guarantee, state, shapes.map(Some)));
        shapes.map(Deal::from)
    };
    let fallback = Deal::from([Shape::SINGLE; TRAY_SIZE]);
    DealResult { deal: add_gems(deal.unwrap_or(fallback), seed, state), is_fallback: deal.is_none(), sample_count }
}

/// Samples the gems of `deal` from a stream of their own, so that they do not depend on rejected trays.
pub(super) fn add_gems(deal: Deal, seed: u64, state: &GameState) -> Deal {
    let Some(stage) = state.stage.filter(|stage| stage.gem_percent > 0) else { return deal };
    let mut rng = StableRng::new(!seed, state.tray_count.into());
    let gems = deal.shapes.map(|shape| {
        let has_gem = rng.sample_below(100) < stage.gem_percent.into();
        shape.mask().iter_cells().nth(rng.sample_below(shape.count_cells().into()) as usize).filter(|_| has_gem)
    });
    Deal { gems, ..deal }
}

fn satisfies_guarantee(guarantee: Guarantee, state: &GameState, tray: Tray) -> bool {
    match guarantee {
        Guarantee::None => true,
        Guarantee::Alive => has_legal_move(state.board, tray),
        Guarantee::Full => match state.stage.filter(|stage| !stage.ice.is_empty()) {
            Some(stage) => stage.is_tray_solvable(state.board, tray),
            None => is_tray_solvable(state.board, tray),
        },
    }
}
