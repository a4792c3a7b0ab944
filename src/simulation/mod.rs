//! Seeded games played by bots, and the experiments that are built on them.

mod baseline;
mod calibration;
mod experiment;
mod particle_filter;
mod simulator;
mod summary;
mod tournament;

pub use baseline::{Baseline, TARGET_GAME_LENGTH, compute_baselines};
pub use calibration::{GradeCalibration, LossSample, measure_losses, review_bot_games, summarize_accuracy};
pub use experiment::{BotResults, SupplyExperiment, SupplyReport, SupplyVerdict};
pub use particle_filter::sample_risk_per_tray;
pub use simulator::{GameMetrics, SimulationError, SimulationStep, Simulator};
pub use summary::{RiskEstimate, SimulationSummary};
pub use tournament::{MatchupResult, SharedReport, compare_difficulties, run_shared_experiment};
