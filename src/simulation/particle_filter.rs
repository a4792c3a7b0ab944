//! Estimates a strong bot's risk per tray under `blind`, from far fewer decisions than whole games need.
//!
//! Nearly all of the risk comes from rare boards. So a population of weighted boards, the particles, is played
//! together. Each step samples several trays for each particle, rates them with the value network, and lets the bot play
//! a subset in which dangerous trays are overrepresented. The weights undo that, up to a bias that falls with the size of the
//! population and is small if the ratings suit the bot.

use itertools::Itertools;

use crate::bot::Agent;
use crate::bot::cost_model::CostModel;
use crate::bot::policy::OnePlyPolicy;
use crate::bot::sampler::TraySampler;
use crate::engine::{Bitboard, Position, Rules, StableRng};
use crate::evaluation::{Objective, WeightsSource};
use crate::search::NextTrayContext;

const PARTICLE_COUNT: usize = 32;
const TRAYS_PER_PARTICLE: usize = 48;
/// The number of steps that are not measured. The risk keeps rising for about 30 trays after the empty board.
const BURN_IN_STEP_COUNT: usize = 40;
const MEASURED_STEP_COUNT: usize = 88;
/// The number of plans that the network rates for a sampled tray.
const CANDIDATE_LIMIT: usize = 10;
const CONTEXT: NextTrayContext = NextTrayContext::STEADY_STATE;

struct Particle {
    board: Bitboard,
    /// The weights of a population sum to 1.
    weight: f64,
}

/// A particle with a sampled tray that can be placed whole.
struct Proposal {
    position: Position,
    weight: f64,
    /// The network's estimate of the risk after the tray.
    importance: f64,
}

/// Returns one estimate of the probability that `agent` loses on a tray of a long game, from at most 4,096 decisions.
/// Different seeds give independent estimates. `agent` must place a tray whole whenever that is possible.
pub fn sample_risk_per_tray(agent: &impl Agent, seed: u64) -> f64 {
    let (weights, objective) = (WeightsSource::default(), Objective::Survive);
    let policy = OnePlyPolicy {
        network: weights.weights().network(objective),
        objective,
        cost_model: CostModel::new(objective, 0, CONTEXT, Rules::blind()),
        candidate_limit: CANDIDATE_LIMIT,
    };
    let (mut rng, mut particles) = (StableRng::new(seed, 0), vec![Particle { board: Bitboard::EMPTY, weight: 1.0 }]);
    let mut risk_sum = 0.0;
    for step in 0..BURN_IN_STEP_COUNT + MEASURED_STEP_COUNT {
        let proposals = sample_proposals(&particles, &policy, &mut rng);
        particles = resample_particles(proposals, agent, rng.sample_f32().into());
        if step >= BURN_IN_STEP_COUNT {
            let risks =
                particles.iter().map(|particle| particle.weight * CONTEXT.compute_risk(Rules::blind(), particle.board));
            risk_sum += risks.sum::<f64>();
        }
    }
    risk_sum / MEASURED_STEP_COUNT as f64
}

/// Omits the trays that lose the game, because the exact risk has counted them.
fn sample_proposals(particles: &[Particle], policy: &OnePlyPolicy, rng: &mut StableRng) -> Vec<Proposal> {
    let tray_count = TRAYS_PER_PARTICLE * PARTICLE_COUNT / particles.len().max(1);
    let mut proposals = vec![];
    for particle in particles {
        for tray in TraySampler::new(particle.board, CONTEXT, Rules::blind()).iter_trays(rng).take(tray_count) {
            proposals.extend(policy.select_outcome(particle.board, tray.shapes).map(|outcome| Proposal {
                position: Position::from_tray(particle.board, tray.shapes.map(Some)),
                weight: particle.weight * f64::from(tray.weight),
                importance: outcome.future_cost().into(),
            }));
        }
    }
    proposals
}

/// Selects proposals in proportion to weight times importance, by systematic sampling from `offset` in `0.0..1.0`, and
/// lets `agent` play them.
fn resample_particles(proposals: Vec<Proposal>, agent: &impl Agent, mut offset: f64) -> Vec<Particle> {
    let total: f64 = proposals.iter().map(|proposal| proposal.weight * proposal.importance).sum();
    let mut particles = vec![];
    for proposal in proposals.into_iter().sorted_by(|first, second| first.importance.total_cmp(&second.importance)) {
        offset += PARTICLE_COUNT as f64 * proposal.weight * proposal.importance / total;
        if offset >= 1.0 {
            let plan = agent.select_plan(&proposal.position.into(), Rules::blind());
            particles.push(Particle { board: plan.board, weight: offset.floor() / proposal.importance });
            offset = offset.fract();
        }
    }
    let weight_sum: f64 = particles.iter().map(|particle| particle.weight).sum();
    particles.iter_mut().for_each(|particle| particle.weight /= weight_sum);
    particles
}
