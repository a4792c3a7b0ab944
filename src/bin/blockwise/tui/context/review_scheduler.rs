//! Evaluates the trays of a review in batches on a worker thread.

use std::rc::Rc;

use blockwise::analysis::{Review, TrayEvaluation};
use blockwise::game::SoloGame;
use itertools::Itertools;

use crate::tui::effect::EffectQueue;
use crate::tui::job::{JobHandle, JobResult};

const TRAYS_PER_JOB: usize = 6;
/// A longer game is evaluated only while a screen subscribes to it, so that the end screen becomes idle quickly.
const MAX_UNSUBSCRIBED_TRAY_COUNT: usize = 400;

/// Held by a screen for as long as it shows the review.
#[derive(Clone, Default)]
pub struct ReviewSubscription(Rc<()>);

#[derive(Default)]
pub struct ReviewScheduler {
    review: Option<Review>,
    /// Finds the trays of the game, which replays all its moves.
    index_job: Option<JobHandle<Review>>,
    batch_job: Option<JobHandle<Vec<TrayEvaluation>>>,
    subscription: ReviewSubscription,
}

impl ReviewScheduler {
    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    /// Returns whether a review is requested and [`Self::review`] does not have it yet.
    pub fn is_indexing(&self) -> bool {
        self.index_job.is_some()
    }

    /// Replaces the current review unless it is of the same `game`.
    pub fn start_review(&mut self, game: SoloGame, effects: &mut EffectQueue) -> ReviewSubscription {
        if self.review.as_ref().is_none_or(|review| *review.game() != game) {
            (self.review, self.batch_job) = (None, None);
            self.index_job = Some(effects.submit_job(|_| Review::new(game)));
        }
        self.subscription.clone()
    }

    /// Submits the next batch unless one is running.
    pub fn schedule_next_batch(&mut self, effects: &mut EffectQueue) {
        let has_subscriber = Rc::strong_count(&self.subscription.0) > 1;
        if let Some(review) = self.review.as_ref().filter(|review| !review.is_complete() && self.batch_job.is_none())
            && (has_subscriber || review.tray_count() <= MAX_UNSUBSCRIBED_TRAY_COUNT)
        {
            let attempts = review.iter_pending_attempts().take(TRAYS_PER_JOB).collect_vec();
            self.batch_job = Some(effects.submit_job(move |job| {
                attempts
                    .iter()
                    .take_while(|_| !job.is_canceled())
                    .map(|attempt| attempt.evaluate_attempt(job.weights))
                    .collect()
            }));
        }
    }

    /// Returns whether `result` completes the review.
    pub fn handle_job_result(&mut self, result: &mut JobResult) -> bool {
        if let Some(review) = result.take_output(&mut self.index_job) {
            self.review = Some(review);
        }
        let Some((evaluations, review)) = result.take_output(&mut self.batch_job).zip(self.review.as_mut()) else {
            return false;
        };
        review.append_evaluations(evaluations);
        review.is_complete()
    }
}
