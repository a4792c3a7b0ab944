//! Trains the value network by self-play and temporal-difference learning.

mod adam;
mod example;
mod float_network;
mod learner;
mod metrics;
mod self_play;
mod target;
mod trainer;

pub use metrics::SelfPlayMetrics;
pub use trainer::Trainer;
