//! The training loop: self-play fills a replay buffer while the learner fits the network to it.

use std::collections::VecDeque;
use std::fmt;

use itertools::Itertools;
use rayon::prelude::*;

use super::SelfPlayMetrics;
use super::example::TrainingExample;
use super::learner::{Learner, LearnerConfig};
use super::self_play::SelfPlayActor;
use super::target::TargetEstimator;
use crate::bot::cost_model::CostModel;
use crate::bot::policy::OnePlyPolicy;
use crate::engine::{Rules, StableRng};
use crate::evaluation::{Objective, ValueNetwork};
use crate::search::NextTrayContext;

const ACTOR_COUNT: u64 = 32;
const EXAMPLES_PER_ACTOR: usize = 128;
const CANDIDATE_LIMIT: usize = 16;
/// The number of stored examples whose targets each iteration computes again. Each pass over the replay buffer
/// propagates the values by one tray.
const REFRESH_COUNT: usize = 12_288;
/// The number of examples in one parallel job of target updates.
const TARGET_CHUNK_SIZE: usize = 256;
/// The constant combo that the policy assumes, because the network has no combo input.
const ASSUMED_COMBO: u32 = 500;
/// The maximum number of examples in the replay buffer, which then takes 1.4 GB.
const REPLAY_CAPACITY: usize = 8_000_000;

/// The settings that depend on the initial network.
struct Schedule {
    learner: LearnerConfig,
    /// The fraction of all examples that the replay buffer keeps. A successor is only as good as the network that
    /// selected it.
    retained_fraction: f64,
}

const INITIAL_TRAINING: Schedule =
    Schedule { learner: LearnerConfig { learning_rate_scale: 1.0, prior_strength: 1e6 }, retained_fraction: 0.3 };
const FINE_TUNING: Schedule =
    Schedule { learner: LearnerConfig { learning_rate_scale: 0.7, prior_strength: 1.1e7 }, retained_fraction: 0.95 };

/// Trains the network of one objective. A seed determines the result at any thread count.
pub struct Trainer {
    objective: Objective,
    rules: Rules,
    /// See [`Schedule::retained_fraction`].
    retained_fraction: f64,
    learner: Learner,
    /// The learner's result from the last iteration. It drives self-play and computes the targets.
    network: ValueNetwork,
    actors: Vec<SelfPlayActor>,
    replay_buffer: VecDeque<TrainingExample>,
    /// The index in `replay_buffer` of the next example whose target is computed again.
    refresh_index: usize,
    total_example_count: usize,
}

impl Trainer {
    /// Starts from `initial_network`, or from random weights if that is `None`.
    pub fn new(objective: Objective, rules: Rules, initial_network: Option<&ValueNetwork>, seed: u64) -> Self {
        // Stream indices descend from the maximum, so they are disjoint from those of the dealer.
        let create_rng = |index: u64| StableRng::new(seed, u64::MAX - index);
        let schedule = if initial_network.is_some() { FINE_TUNING } else { INITIAL_TRAINING };
        let learner = Learner::new(objective, initial_network, schedule.learner, create_rng(ACTOR_COUNT));
        Self {
            objective,
            rules,
            retained_fraction: schedule.retained_fraction,
            network: learner.export_network(),
            learner,
            actors: (0..ACTOR_COUNT).map(|index| SelfPlayActor::new(create_rng(index))).collect(),
            replay_buffer: VecDeque::new(),
            refresh_index: 0,
            total_example_count: 0,
        }
    }

    /// Returns the network after the last iteration.
    pub fn network(&self) -> &ValueNetwork {
        &self.network
    }

    /// Generates 4,096 examples, and meanwhile fits the network to the earlier ones. The learning rate decays linearly
    /// as `progress` goes from 0 to 1. Returns the metrics of the new examples.
    pub fn run_iteration(&mut self, progress: f32) -> SelfPlayMetrics {
        let progress = if progress.is_nan() { 0.0 } else { progress.clamp(0.0, 1.0) };
        let policy = OnePlyPolicy {
            network: &self.network,
            objective: self.objective,
            candidate_limit: CANDIDATE_LIMIT,
            cost_model: CostModel::new(self.objective, ASSUMED_COMBO, NextTrayContext::STEADY_STATE, &self.rules),
        };
        // The first iteration has no earlier examples.
        if self.replay_buffer.is_empty() {
            self.replay_buffer.extend(generate_examples(&mut self.actors, &policy, &self.rules, &mut []));
        }
        let refresh_range = self.refresh_index..self.replay_buffer.len().min(self.refresh_index + REFRESH_COUNT);
        let mut refreshed_examples = self.replay_buffer.range(refresh_range.clone()).copied().collect_vec();
        let ((), examples) = rayon::join(
            || self.learner.run_iteration(&self.replay_buffer, progress),
            || generate_examples(&mut self.actors, &policy, &self.rules, &mut refreshed_examples),
        );
        self.refresh_index = refresh_range.end % self.replay_buffer.len();
        self.replay_buffer.range_mut(refresh_range).set_from(refreshed_examples);
        self.network = self.learner.export_network();
        self.store_examples(&examples);
        examples.iter().map(SelfPlayMetrics::from_example).sum()
    }

    fn store_examples(&mut self, examples: &[TrainingExample]) {
        self.total_example_count += examples.len();
        self.replay_buffer.extend(examples);
        let retained_count = (self.retained_fraction * self.total_example_count as f64) as usize;
        let capacity = retained_count.clamp(examples.len(), REPLAY_CAPACITY);
        let removed_count = self.replay_buffer.len().saturating_sub(capacity);
        self.replay_buffer.drain(..removed_count);
        self.refresh_index = self.refresh_index.saturating_sub(removed_count);
    }
}

impl fmt::Debug for Trainer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Trainer").field("objective", &self.objective).finish_non_exhaustive()
    }
}

/// Returns new examples with their targets. It also updates the targets of `stored_examples`, with the same baseline.
fn generate_examples(
    actors: &mut [SelfPlayActor],
    policy: &OnePlyPolicy,
    rules: &Rules,
    stored_examples: &mut [TrainingExample],
) -> Vec<TrainingExample> {
    let generate_for_actor = |actor: &mut SelfPlayActor| {
        (0..EXAMPLES_PER_ACTOR).map(|_| actor.generate_example(policy, rules)).collect_vec()
    };
    // Small jobs let the learner's thread take a share when it finishes.
    let mut examples: Vec<_> = actors.par_iter_mut().with_max_len(1).flat_map_iter(generate_for_actor).collect();
    let estimator = TargetEstimator::new(policy.network, &examples);
    let chunks = examples.par_chunks_mut(TARGET_CHUNK_SIZE).chain(stored_examples.par_chunks_mut(TARGET_CHUNK_SIZE));
    chunks.for_each(|chunk| estimator.update_targets(chunk));
    examples
}
