//! Statistics over simulated games.

use serde::Serialize;

use super::GameMetrics;
use crate::statistics::{SummaryStatistics, Z_95};

/// The aggregate of several games. The serialized field names are JSON keys of `sim` and `lab`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SimulationSummary {
    /// The number of games.
    #[serde(rename = "games")]
    pub game_count: usize,
    /// The number of moves per game.
    #[serde(rename = "moves")]
    pub move_count: SummaryStatistics,
    /// The score per game.
    pub score: SummaryStatistics,
    /// The number of trays per game.
    #[serde(rename = "trays")]
    pub tray_count: SummaryStatistics,
    /// The number of games that reached the move limit.
    #[serde(rename = "capped")]
    pub limit_reached_count: usize,
    /// The number of games that were lost.
    #[serde(rename = "deaths")]
    pub loss_count: usize,
    /// The moves of all games divided by `loss_count`, or `None` if that is 0.
    #[serde(rename = "moves_per_death")]
    pub moves_per_loss: Option<f64>,
    /// The 95% confidence interval of `moves_per_loss`, assuming a constant hazard rate.
    #[serde(rename = "moves_per_death_ci95")]
    pub moves_per_loss_ci95: Option<[f64; 2]>,
    /// `None` unless at least two games summed their risk, and the sum is positive.
    #[serde(rename = "from_risk", skip_serializing_if = "Option::is_none")]
    pub risk_estimate: Option<RiskEstimate>,
    /// The number of fallback deals in all games.
    #[serde(rename = "fallbacks")]
    pub fallback_count: u64,
}

impl SimulationSummary {
    /// Returns `None` if `games` is empty.
    pub fn from_games(games: &[GameMetrics]) -> Option<Self> {
        let summarize_field =
            |read_field: fn(&GameMetrics) -> f64| SummaryStatistics::from_sample(games.iter().map(read_field));
        let move_count = summarize_field(|game| game.move_count.into())?;
        let loss_count = games.iter().filter(|game| !game.has_reached_limit).count();
        let moves_per_loss = (loss_count > 0).then(|| move_count.mean * games.len() as f64 / loss_count as f64);
        let interval_factor = libm::exp(Z_95 / (loss_count as f64).sqrt());
        Some(Self {
            game_count: games.len(),
            move_count,
            score: summarize_field(|game| game.score as f64)?,
            tray_count: summarize_field(|game| game.tray_count.into())?,
            limit_reached_count: games.len() - loss_count,
            loss_count,
            moves_per_loss,
            moves_per_loss_ci95: moves_per_loss.map(|mean| [mean / interval_factor, mean * interval_factor]),
            risk_estimate: RiskEstimate::from_games(games),
            fallback_count: games.iter().map(|game| u64::from(game.fallback_count)).sum(),
        })
    }
}

/// The loss rate by the sum of the exact risk before each deal, which varies less than a count of losses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RiskEstimate {
    /// The sum over all games.
    #[serde(rename = "deaths")]
    pub expected_loss_count: f64,
    /// The moves of all games divided by `expected_loss_count`.
    #[serde(rename = "moves_per_death")]
    pub moves_per_loss: f64,
    /// The 95% confidence interval of `moves_per_loss`, by the delta method on its logarithm.
    #[serde(rename = "moves_per_death_ci95")]
    pub moves_per_loss_ci95: [f64; 2],
}

impl RiskEstimate {
    fn from_games(games: &[GameMetrics]) -> Option<Self> {
        let expected_loss_count: f64 = games.iter().map(|game| game.summed_risk).sum();
        if games.len() < 2 || expected_loss_count == 0.0 {
            return None;
        }
        let moves_per_loss = games.iter().map(|game| f64::from(game.move_count)).sum::<f64>() / expected_loss_count;
        let residuals = games.iter().map(|game| game.summed_risk - f64::from(game.move_count) / moves_per_loss);
        let margin = SummaryStatistics::from_sample(residuals)?.margin_of_error();
        let factor = libm::exp(margin * games.len() as f64 / expected_loss_count);
        Some(Self {
            expected_loss_count,
            moves_per_loss,
            moves_per_loss_ci95: [moves_per_loss / factor, moves_per_loss * factor],
        })
    }
}
