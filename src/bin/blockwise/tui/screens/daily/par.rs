//! Computes the bots' scores on a daily seed in a job.

use blockwise::game::GameConfig;
use blockwise::progress::DailyPar;

use crate::tui::context::AppContext;
use crate::tui::job::{JobHandle, JobResult};

#[derive(Default)]
pub struct DailyParController {
    par: Option<DailyPar>,
    job: Option<JobHandle<DailyPar>>,
}

impl DailyParController {
    /// Submits no job unless `config` is that of a daily game.
    pub fn new(config: &GameConfig, context: &mut AppContext) -> Self {
        let config = config.mode.date().map(|_| config.clone());
        Self {
            par: None,
            job: config.map(|config| context.effects.submit_job(move |_| DailyPar::from_config(&config))),
        }
    }

    pub fn par(&self) -> Option<DailyPar> {
        self.par
    }

    pub fn handle_job_result(&mut self, result: &mut JobResult) {
        self.par = result.take_output(&mut self.job).or(self.par);
    }
}
