//! One worker thread for each kind of job, so that a review never delays a hint.

use std::any::TypeId;
use std::collections::HashMap;
use std::sync::mpsc::{Sender, channel};
use std::thread;

use blockwise::evaluation::WeightsSource;

use crate::tui::job::{Job, JobResult};

pub struct WorkerPool<E> {
    /// Keyed by [`Job::output_type`].
    queues: HashMap<TypeId, Sender<Job>>,
    result_sender: Sender<E>,
    weights: WeightsSource,
}

impl<E: From<JobResult> + Send + 'static> WorkerPool<E> {
    pub fn new(result_sender: Sender<E>, weights: WeightsSource) -> Self {
        Self { queues: HashMap::new(), result_sender, weights }
    }

    /// Spawns the worker for this kind of job on first use.
    pub fn submit_job(&mut self, job: Job) {
        let queue = self.queues.entry(job.output_type()).or_insert_with(|| {
            let (job_sender, job_receiver) = channel::<Job>();
            let (result_sender, weights) = (self.result_sender.clone(), self.weights.clone());
            thread::spawn(move || {
                let mut results = job_receiver.iter().filter_map(|job| job.run_job(&weights));
                results.try_for_each(|result| result_sender.send(result.into()).ok())
            });
            job_sender
        });
        queue.send(job).ok();
    }
}
