//! Estimates by play-outs the probability that a board is lost within the next trays.
//!
//! A population of weighted boards advances one tray at a time. Each tray adds the exact risk of every board, so no
//! loss has to be sampled. Dangerous boards and hard trays are oversampled, and the weights correct for it.

use crate::bot::cost_model::CostModel;
use crate::bot::policy::OnePlyPolicy;
use crate::bot::sampler::TraySampler;
use crate::engine::{Bitboard, DealerKind, Guarantee, Rules, StableRng, TRAY_SIZE, insert_preview};
use crate::evaluation::{Objective, ValueNetwork};
use crate::search::{NextTrayContext, TrayValue};

/// The number of trays over which survival is measured.
pub const SURVIVAL_HORIZON: usize = 5;
const CANDIDATE_LIMIT: usize = 16;
/// The population grows within this range with the square root of the network's estimate of the later risk.
const POPULATION_SIZE_RANGE: [f32; 2] = [8.0, 48.0];
const POPULATION_SIZE_FACTOR: f32 = 300.0;
/// A deal by an adversarial dealer costs as much as this many random ones.
const ADVERSARIAL_DEAL_COST: usize = 4;

#[derive(Clone, Copy)]
struct Particle {
    board: Bitboard,
    /// The probability that this board stands for.
    weight: f64,
    /// The factor by which the board is oversampled.
    importance: f64,
}

/// Returns the probability that a player who plays to survive fails to place one of the next [`SURVIVAL_HORIZON`]
/// trays. `network` is that of [`Objective::Survive`].
pub(super) fn estimate_loss_probability(
    board: Bitboard,
    next_tray: NextTrayContext,
    rules: &Rules,
    network: &ValueNetwork,
) -> f64 {
    let contexts = next_tray.iter_contexts().take(SURVIVAL_HORIZON).collect::<Vec<_>>();
    let Some(last_risky_index) = contexts.iter().rposition(|context| context.find_guarantee(rules) != Guarantee::Full)
    else {
        return 0.0;
    };
    let [min_size, max_size] = POPULATION_SIZE_RANGE;
    let size =
        (POPULATION_SIZE_FACTOR * network.evaluate_boards(&[board])[0].future_risk.sqrt()).clamp(min_size, max_size);
    let size =
        if rules.supply.dealer.is_adversarial() { max_size as usize / ADVERSARIAL_DEAL_COST } else { size as usize };

    let (mut population, mut loss_probability) = (vec![Particle { board, weight: 1.0, importance: 1.0 }], 0.0);
    for (tray_index, &context) in contexts[..=last_risky_index].iter().enumerate() {
        let risks = population.iter().map(|particle| particle.weight * context.compute_risk(rules, particle.board));
        loss_probability += risks.sum::<f64>();
        if tray_index < last_risky_index {
            let cost_model = CostModel::new(Objective::Survive, 0, context.advance_tray(), rules);
            let policy =
                OnePlyPolicy { network, objective: Objective::Survive, cost_model, candidate_limit: CANDIDATE_LIMIT };
            let mut rng = StableRng::new(board.0, tray_index as u64);
            let parents = resample_population(&population, size, &mut rng);
            let children =
                parents.into_iter().filter_map(|parent| play_tray(parent, context, rules, &policy, &mut rng));
            population = children.collect();
            // The probability of surviving is known exactly, which also accounts for the trays that the dealer rejects.
            let scale = (1.0 - loss_probability) / population.iter().map(|particle| particle.weight).sum::<f64>();
            population.iter_mut().for_each(|particle| particle.weight *= scale);
        }
    }
    loss_probability.clamp(0.0, 1.0)
}

/// Systematic resampling in proportion to weight times importance.
fn resample_population(population: &[Particle], size: usize, rng: &mut StableRng) -> Vec<Particle> {
    let step = population.iter().map(|particle| particle.weight * particle.importance).sum::<f64>() / size as f64;
    let (mut resampled, mut copy_count) = (Vec::with_capacity(size), f64::from(rng.sample_f32()));
    for &particle in population {
        copy_count += particle.weight * particle.importance / step;
        resampled.extend(std::iter::repeat_n(
            Particle { weight: step / particle.importance, ..particle },
            copy_count as usize,
        ));
        copy_count = copy_count.fract();
    }
    resampled
}

/// Returns `None` if the sampled tray is unsolvable.
fn play_tray(
    parent: Particle,
    context: NextTrayContext,
    rules: &Rules,
    policy: &OnePlyPolicy,
    rng: &mut StableRng,
) -> Option<Particle> {
    let sampler = TraySampler::new(parent.board, context, rules);
    let (shapes, tray_weight) = if rules.supply.dealer.is_adversarial() {
        let candidates = (0..DealerKind::CANDIDATE_TRAY_COUNT).map(|_| {
            let shapes = insert_preview(context.preview, sampler.distribution.sample_tray(rng));
            (TrayValue::from_tray(parent.board, shapes), shapes)
        });
        (candidates.filter(|(value, _)| value.placed_count == TRAY_SIZE).min()?.1, 1.0)
    } else {
        let tray = sampler.sample_tray(rng);
        (tray.shapes, tray.weight)
    };
    let outcome = policy.select_outcome(parent.board, shapes)?;
    // The offset keeps the importance positive where a guarantee makes the cost 0.
    let importance = f64::from(outcome.future_cost() + f32::EPSILON).sqrt();
    Some(Particle { board: outcome.board, weight: parent.weight * f64::from(tray_weight), importance })
}
