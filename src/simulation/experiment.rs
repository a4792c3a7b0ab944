//! Measures whether a supply produces a good game.

use rayon::prelude::*;
use serde::Serialize;

use super::{GameMetrics, SimulationError, SimulationSummary, Simulator};
use crate::bot::{Bot, BotKind};
use crate::statistics::SummaryStatistics;

/// The limit on the 95th percentile of trays sampled per deal. At 5 µs per exact search it corresponds to 0.2 ms, and
/// unlike a time it is independent of the machine and its load.
const DEAL_SAMPLE_LIMIT: f64 = 40.0;
/// Planning must multiply the median game length by at least this.
const MIN_SKILL_GAP: f64 = 2.0;
/// The `greedy` bot must survive the ten opening trays in the median game.
const MIN_GREEDY_LENGTH: f64 = 30.0;

/// The classification of a supply. The string forms are the `verdict` values of `lab`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, serde_with::SerializeDisplay)]
pub enum SupplyVerdict {
    /// A `planner` game reached the move limit.
    #[strum(to_string = "rejected: cannot be lost")]
    Unlosable,
    /// A random dealer samples too many trays per deal.
    #[strum(to_string = "rejected: slow to deal")]
    SlowDealer,
    /// The experiment lacks the `greedy` or the `planner` bot.
    #[strum(to_string = "none: needs greedy and planner")]
    Undetermined,
    /// The `greedy` bot's games are too short.
    #[strum(to_string = "weak: too harsh")]
    TooHard,
    /// The skill gap is too small.
    #[strum(to_string = "weak: small skill gap")]
    SmallSkillGap,
    /// No criterion is violated.
    #[strum(to_string = "good")]
    Good,
}

/// The bots and seeds on which supplies are compared.
#[derive(Clone, Debug)]
pub struct SupplyExperiment {
    /// Each bot with its number of games.
    pub bots: Vec<(Bot, u32)>,
    /// The seed of each bot's first game. Later games use consecutive seeds.
    pub first_seed: u64,
}

/// The games of one bot under one supply.
#[derive(Clone, Debug, Serialize)]
pub struct BotResults {
    /// The bot.
    pub bot: BotKind,
    /// The aggregate of its games.
    #[serde(flatten)]
    pub summary: SimulationSummary,
    /// The number of moves of each game, in seed order.
    #[serde(rename = "run_lengths")]
    pub game_lengths: Vec<u32>,
}

/// The result for one supply. The serialized field names are JSON keys of `lab`.
#[derive(Clone, Debug, Serialize)]
pub struct SupplyReport {
    /// The name that was passed to [`SupplyExperiment::run_experiment`].
    pub name: String,
    /// The results of each bot.
    pub bots: Vec<BotResults>,
    /// The median game length of `planner` divided by that of `greedy`.
    pub skill_gap: Option<f64>,
    /// The 95th percentile of the time per deal. It does not affect `verdict`.
    pub deal_p95_micros: f64,
    /// The 95th percentile of the number of trays sampled per deal.
    pub deal_p95_samples: f64,
    /// The fraction of deals that were the fallback.
    #[serde(rename = "fallback_share")]
    pub fallback_fraction: f64,
    /// The classification.
    pub verdict: SupplyVerdict,
}

impl SupplyExperiment {
    /// Plays all games in `simulator` in parallel, and calls `on_progress` after each.
    ///
    /// # Errors
    /// Fails if a bot returns an illegal plan.
    pub fn run_experiment(
        &self,
        name: &str,
        simulator: Simulator,
        on_progress: impl Fn() + Sync,
    ) -> Result<SupplyReport, SimulationError> {
        let (mut bots, mut deal_costs, mut tray_count) = (vec![], vec![], 0);
        for (bot, game_count) in &self.bots {
            let play_game = |game_index: u32| {
                let mut costs = vec![];
                let metrics = simulator.trace_game(bot, self.first_seed.wrapping_add(game_index.into()), |step| {
                    costs.extend(step.deal.map(|(result, duration)| (result.sample_count, duration.as_secs_f32())));
                })?;
                on_progress();
                Ok((metrics, costs))
            };
            let (games, costs): (Vec<GameMetrics>, Vec<_>) =
                (0..*game_count).into_par_iter().map(play_game).collect::<Result<_, SimulationError>>()?;
            let game_lengths = games.iter().map(|game| game.move_count).collect();
            bots.extend(SimulationSummary::from_games(&games).map(|summary| BotResults {
                bot: bot.kind,
                summary,
                game_lengths,
            }));
            tray_count += games.iter().map(|game| u64::from(game.tray_count)).sum::<u64>();
            deal_costs.extend(costs.into_iter().flatten());
        }
        let compute_p95 = |read_cost: fn(&(u32, f32)) -> f64| {
            SummaryStatistics::from_sample(deal_costs.iter().map(read_cost)).map_or(0.0, |statistics| statistics.p95)
        };
        let deal_p95_samples = compute_p95(|&(sample_count, _)| sample_count.into());
        let fallback_count = bots.iter().map(|results| results.summary.fallback_count).sum::<u64>();
        // An adversarial dealer samples a fixed number of candidates, so the limit does not apply to it.
        let is_dealer_slow = !simulator.rules.supply.dealer.is_adversarial() && deal_p95_samples >= DEAL_SAMPLE_LIMIT;
        let (skill_gap, verdict) = classify_supply(&bots, is_dealer_slow);
        Ok(SupplyReport {
            name: name.into(),
            bots,
            skill_gap,
            deal_p95_micros: compute_p95(|&(_, seconds)| 1e6 * f64::from(seconds)),
            deal_p95_samples,
            fallback_fraction: fallback_count as f64 / tray_count.max(1) as f64,
            verdict,
        })
    }
}

/// Returns the skill gap and the verdict.
fn classify_supply(bots: &[BotResults], is_dealer_slow: bool) -> (Option<f64>, SupplyVerdict) {
    let find_summary = |kind: BotKind| bots.iter().find(|results| results.bot == kind).map(|results| &results.summary);
    let (greedy, planner) = (find_summary(BotKind::Greedy), find_summary(BotKind::Planner));
    let skill_gap =
        planner.zip(greedy).map(|(planner, greedy)| planner.move_count.median / greedy.move_count.median.max(1.0));
    let verdict = match skill_gap {
        _ if planner.is_some_and(|planner| planner.limit_reached_count > 0) => SupplyVerdict::Unlosable,
        _ if is_dealer_slow => SupplyVerdict::SlowDealer,
        None => SupplyVerdict::Undetermined,
        _ if greedy.is_some_and(|greedy| greedy.move_count.median < MIN_GREEDY_LENGTH) => SupplyVerdict::TooHard,
        Some(..MIN_SKILL_GAP) => SupplyVerdict::SmallSkillGap,
        Some(_) => SupplyVerdict::Good,
    };
    (skill_gap, verdict)
}
