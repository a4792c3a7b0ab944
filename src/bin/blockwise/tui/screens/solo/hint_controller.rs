//! Caches the bot's plan for the current state, and tracks whether it is shown.

use blockwise::adventure::StageBot;
use blockwise::analysis::{Hint, HintLevel};
use blockwise::bot::{Bot, BotKind, Effort};
use blockwise::engine::{Move, MoveResult};
use blockwise::evaluation::Objective;
use blockwise::game::{GameState, SoloGame};

use crate::tui::context::AppContext;
use crate::tui::job::{JobHandle, JobResult};
use crate::tui::screens::list_cursor::cycle_index;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HintState {
    #[default]
    Hidden,
    /// The player has asked for this level, and the job has not finished.
    Pending(HintLevel),
    /// A level below [`HintLevel::Plan`] is shown.
    Partial(HintLevel),
    /// The step with this index is shown.
    Visible(usize),
}

/// The inputs that determine a hint within one game.
#[derive(Clone, Copy, PartialEq)]
struct HintRequest {
    state: GameState,
    bot: BotKind,
    objective: Objective,
}

#[derive(Default)]
pub struct HintController {
    pub state: HintState,
    /// Whether the player has moved the cursor since the last move or hint.
    pub has_moved_cursor: bool,
    /// The request that `hint` or `job` answers.
    request: Option<HintRequest>,
    hint: Option<Hint>,
    /// The moves that have been played and removed from the plan of `hint`.
    played_moves: Vec<MoveResult>,
    job: Option<JobHandle<Hint>>,
}

impl HintController {
    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }

    pub fn played_moves(&self) -> &[MoveResult] {
        if self.hint.is_some() { &self.played_moves } else { &[] }
    }

    pub fn first_move(&self) -> Option<Move> {
        Some(self.hint()?.plan.moves.first()?.placement)
    }

    /// Submits a job unless the cache is for the current state and settings.
    pub fn request_hint(&mut self, game: &SoloGame, effort: Effort, context: &mut AppContext) {
        let (state, bot, objective) = (*game.player_log().state(), context.settings.bot, context.settings.objective);
        if self.request.replace(HintRequest { state, bot, objective }) == self.request {
            return;
        }
        let config = game.header().config.clone();
        self.hint = None;
        self.job = Some(context.effects.submit_job(move |job| {
            if state.stage.is_some() {
                return Hint::from_stage(&StageBot { kind: bot, weights: job.weights.clone() }, &state, &config.rules);
            }
            Hint::new(
                &Bot { kind: bot, objective, effort, weights: job.weights.clone() },
                &config.observe_state(&state),
                &config.rules,
            )
        }));
        self.state = match self.state {
            HintState::Hidden => HintState::Hidden,
            HintState::Pending(level) | HintState::Partial(level) => HintState::Pending(level),
            HintState::Visible(_) => HintState::Pending(HintLevel::Plan),
        };
    }

    pub fn handle_job_result(&mut self, result: &mut JobResult) {
        if let Some(hint) = result.take_output(&mut self.job) {
            (self.hint, self.played_moves) = (Some(hint), vec![]);
        }
    }

    /// Shows `level` and returns the first move, or enters [`HintState::Pending`].
    pub fn show_hint(&mut self, level: HintLevel) -> Option<Move> {
        self.state = match level {
            _ if self.hint.is_none() => HintState::Pending(level),
            HintLevel::Plan => HintState::Visible(0),
            _ => HintState::Partial(level),
        };
        self.first_move()
    }

    /// Explains the hint against `held_move` instead of the greedy bot's moves.
    pub fn compare_with_held_move(&mut self, held_move: Move, game: &SoloGame) {
        let (config, state) = (&game.header().config, game.player_log().state());
        if let Some(hint) = self.hint.as_mut().filter(|_| state.stage.is_none()) {
            hint.compare_with_held_move(held_move, &config.observe_state(state), &config.rules);
        }
    }

    /// Returns the level of the next partial hint.
    pub fn next_level(&self) -> HintLevel {
        match self.state {
            HintState::Partial(HintLevel::Piece) => HintLevel::Region,
            HintState::Partial(_) => HintLevel::Move,
            _ => HintLevel::Piece,
        }
    }

    /// Keeps the rest of the plan if `result` was its first move, and returns whether it did. `state` follows `result`.
    pub fn advance_after_move(&mut self, result: MoveResult, state: GameState) -> bool {
        (self.job, self.has_moved_cursor) = (None, false);
        self.hint = self.hint.take().filter(|hint| hint.plan.moves.len() > 1 && hint.plan.moves[0] == result);
        self.request = self.request.filter(|_| self.hint.is_some()).map(|request| HintRequest { state, ..request });
        self.played_moves.extend(self.hint.as_mut().map(|hint| hint.plan.moves.remove(0)));
        self.hint.is_some()
    }

    /// `storyboard_index` counts the played moves too.
    pub fn select_step(&mut self, storyboard_index: usize) {
        if let HintState::Visible(_) = self.state {
            self.state = HintState::Visible(storyboard_index.saturating_sub(self.played_moves().len()));
        }
    }

    pub fn reset_step(&mut self) {
        self.cycle_step(0, 1);
    }

    pub fn cycle_step(&mut self, offset: isize, step_count: usize) {
        if let HintState::Visible(step_index) = &mut self.state {
            *step_index = cycle_index(*step_index, offset, step_count);
        }
    }
}
