//! Validates the grading: a stronger bot must get a higher accuracy, and a stated loss must agree with play.

use itertools::Itertools;
use jiff::Timestamp;
use rayon::prelude::*;
use serde::Serialize;

use super::Simulator;
use crate::analysis::{Grade, Review, SURVIVAL_HORIZON};
use crate::bot::{Agent, Bot};
use crate::engine::{Rules, StableRng};
use crate::game::{GameConfig, GameHeader, GameState, Mode, PlayerKind, SoloGame, deal_tray};
use crate::statistics::SummaryStatistics;

/// The length of a long game by a person.
const MOVE_LIMIT: u32 = 150;
/// The number of play-outs from each of the two boards of a tray.
const PLAYOUT_COUNT: u32 = 6;

/// The loss that the review states for one tray, and the loss in play-outs.
#[derive(Clone, Copy, Debug)]
pub struct LossSample {
    /// The tray's grade.
    pub grade: Grade,
    /// [`TrayEvaluation::survival_loss`](crate::analysis::TrayEvaluation::survival_loss).
    pub stated_loss: f64,
    /// The difference in survival between the safest plan and the moves played.
    pub measured_loss: f64,
}

/// The [`LossSample`]s of one grade. The serialized field names are JSON keys of `lab`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct GradeCalibration {
    /// The grade.
    pub grade: Grade,
    /// The number of samples.
    #[serde(rename = "trays")]
    pub tray_count: usize,
    /// The mean stated loss.
    #[serde(rename = "stated")]
    pub stated_loss: f64,
    /// The mean measured loss.
    #[serde(rename = "measured")]
    pub measured_loss: f64,
    /// Half the width of the 95% confidence interval of the difference of the two means.
    #[serde(rename = "margin")]
    pub margin_of_error: f64,
}

impl GradeCalibration {
    /// Returns one element for each grade that occurs in `samples`, in ascending order.
    pub fn from_samples(samples: impl IntoIterator<Item = LossSample>) -> Vec<Self> {
        let groups = samples.into_iter().into_group_map_by(|sample| sample.grade);
        let calibrations = groups.into_iter().sorted_by_key(|&(grade, _)| grade).filter_map(|(grade, samples)| {
            let stated_loss = SummaryStatistics::from_sample(samples.iter().map(|sample| sample.stated_loss))?.mean;
            let errors =
                SummaryStatistics::from_sample(samples.iter().map(|sample| sample.measured_loss - sample.stated_loss))?;
            let (measured_loss, margin_of_error) = (stated_loss + errors.mean, errors.margin_of_error());
            Some(Self { grade, tray_count: samples.len(), stated_loss, measured_loss, margin_of_error })
        });
        calibrations.collect()
    }
}

/// Plays and reviews a game of `bot` without revives for each of `seeds`, with the bot's weights.
pub fn review_bot_games(bot: &Bot, rules: &Rules, seeds: &[u64]) -> Vec<Review> {
    let simulator = Simulator { move_limit: MOVE_LIMIT, ..Simulator::new(rules) };
    let reviews = seeds.iter().filter_map(|&seed| {
        let config = GameConfig { rules: rules.clone(), ..GameConfig::new(Mode::default(), seed) };
        let mut game = SoloGame::new(GameHeader::new(config, PlayerKind::Bot, Timestamp::UNIX_EPOCH));
        simulator.trace_game(bot, seed, |step| _ = game.apply_event(step.event)).ok()?;
        let mut review = Review::new(game);
        review.evaluate_remaining_trays(&bot.weights, || ());
        Some(review)
    });
    reviews.collect()
}

/// Returns `None` if no review has an accuracy.
pub fn summarize_accuracy(reviews: &[Review]) -> Option<SummaryStatistics> {
    SummaryStatistics::from_sample(reviews.iter().filter_map(|review| review.compute_accuracy().map(f64::from)))
}

/// Measures the last completed tray of each grade in `review`. It shares no sampling code with the grading: `master`
/// plays on the real dealer's trays, and the exact risk before each deal is summed.
pub fn measure_losses(review: &Review, master: &Bot) -> Vec<LossSample> {
    let config = &review.game().header().config;
    let trays = review
        .iter_evaluations()
        .rev()
        .filter_map(|(index, evaluation)| Some((review.replay_tray(index)?, evaluation)));
    let trays = trays.filter(|(tray, _)| tray.moves.len() == tray.start.tray.iter().flatten().count());
    let trays = trays.unique_by(|(_, evaluation)| evaluation.grade()).collect_vec();
    let samples = trays.into_par_iter().map(|(tray, evaluation)| {
        let safest = master.select_plan(&config.observe_state(&tray.start), &config.rules);
        let ends = [tray.end, tray.start.apply_moves(&safest.moves).0];
        let mut rng = StableRng::new(config.seed, u64::MAX - u64::from(tray.start.tray_count));
        let differences = (0..PLAYOUT_COUNT).filter(|_| ends[0].board != ends[1].board).map(|_| {
            let seed = rng.next_u64();
            let [played_risk, safest_risk] = ends.map(|end| sum_playout_risk(end, master, &config.rules, seed));
            played_risk - safest_risk
        });
        let measured_loss = differences.sum::<f64>() / f64::from(PLAYOUT_COUNT);
        LossSample { grade: evaluation.grade(), stated_loss: evaluation.survival_loss.into(), measured_loss }
    });
    samples.collect()
}

/// Returns an unbiased sample of the probability of a loss within [`SURVIVAL_HORIZON`] trays after `state`.
fn sum_playout_risk(mut state: GameState, master: &Bot, rules: &Rules, seed: u64) -> f64 {
    let mut summed_risk = state.next_tray_context().compute_risk(rules, state.board);
    for _ in 1..SURVIVAL_HORIZON {
        state.apply_deal(deal_tray(rules, seed, &state).deal);
        state = state.apply_moves(&master.select_plan(&state.to_observation(), rules).moves).0;
        if !state.is_tray_empty() {
            break;
        }
        summed_risk += state.next_tray_context().compute_risk(rules, state.board);
    }
    summed_risk
}
