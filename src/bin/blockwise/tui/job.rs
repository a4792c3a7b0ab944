//! Computations that run on a worker thread.

use std::any::{Any, TypeId};
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use blockwise::evaluation::WeightsSource;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct JobId(u64);

impl JobId {
    /// Increments `self` and returns the new value.
    pub fn allocate_next(&mut self) -> Self {
        self.0 += 1;
        *self
    }
}

/// The inputs that every job gets.
pub struct JobContext<'a> {
    pub weights: &'a WeightsSource,
    cancel_flag: &'a AtomicBool,
}

impl JobContext<'_> {
    /// Returns whether the handle was dropped. A long job polls this and returns early.
    pub fn is_canceled(&self) -> bool {
        self.cancel_flag.load(Ordering::Relaxed)
    }
}

type JobFunction = dyn FnOnce(&JobContext) -> Box<dyn Any + Send> + Send;

pub struct Job {
    id: JobId,
    output_type: TypeId,
    cancel_flag: Arc<AtomicBool>,
    function: Box<JobFunction>,
}

impl Job {
    pub fn new<T: Send + 'static>(
        id: JobId,
        function: impl FnOnce(&JobContext) -> T + Send + 'static,
    ) -> (Self, JobHandle<T>) {
        let cancel_flag = Arc::<AtomicBool>::default();
        let handle = JobHandle { id, cancel_flag: cancel_flag.clone(), output_type: PhantomData };
        let function: Box<JobFunction> = Box::new(|context| Box::new(function(context)));
        (Self { id, output_type: TypeId::of::<T>(), cancel_flag, function }, handle)
    }

    /// Identifies the kind of the job.
    pub fn output_type(&self) -> TypeId {
        self.output_type
    }

    /// Returns `None` if the job was canceled before it started.
    pub fn run_job(self, weights: &WeightsSource) -> Option<JobResult> {
        let context = JobContext { weights, cancel_flag: &self.cancel_flag };
        (!context.is_canceled()).then(|| JobResult { id: self.id, output: Some((self.function)(&context)) })
    }
}

/// The claim on a job's output. Dropping it cancels the job, so a stale output is never delivered.
pub struct JobHandle<T> {
    id: JobId,
    cancel_flag: Arc<AtomicBool>,
    output_type: PhantomData<fn() -> T>,
}

impl<T> Drop for JobHandle<T> {
    fn drop(&mut self) {
        self.cancel_flag.store(true, Ordering::Relaxed);
    }
}

pub struct JobResult {
    id: JobId,
    output: Option<Box<dyn Any + Send>>,
}

impl JobResult {
    /// If `handle` refers to this result's job, clears `handle` and returns the output.
    pub fn take_output<T: 'static>(&mut self, handle: &mut Option<JobHandle<T>>) -> Option<T> {
        handle.take_if(|handle| handle.id == self.id)?;
        self.output.take()?.downcast().ok().map(|output| *output)
    }
}
