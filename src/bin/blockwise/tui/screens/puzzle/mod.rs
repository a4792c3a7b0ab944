//! One tray with a task: a rated puzzle, a missed one that is due again, or one of the player's own mistakes.

mod drawing;
mod exercise;

use std::collections::VecDeque;
use std::time::Duration;

use blockwise::analysis::{Attempt, Puzzle, TrayEvaluation};
use blockwise::engine::{Cell, MoveResult};
use blockwise::game::{GameState, PieceCursor};
use blockwise::progress::ProgressRecord;
use blockwise::puzzles::{Failure, diagnose_retry};

use self::exercise::{Exercise, ExerciseSource, list_due_exercises};
use super::{CommandHandler, Screen, ScreenCommand, ScreenEvent};
use crate::config::KeyAction;
use crate::tui::context::AppContext;
use crate::tui::effect::StorageEffect;
use crate::tui::input::{CommandList, Debouncer, PlacementController, PlacementInput, PlacementOutcome};
use crate::tui::job::{JobHandle, JobResult};
use crate::tui::timeline::{Banner, Timeline};
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::layout::ScreenLayout;

#[derive(Clone, Copy)]
pub enum PuzzleCommand {
    Placement(PlacementInput),
    ShowPartialHint,
    ShowSolution,
    Restart,
    Next,
    /// `Next` after a success and `Restart` after a failure, unless the debouncer rejects the key press.
    Continue,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Assistance {
    #[default]
    None,
    /// The piece to play next is shown.
    PartialHint,
    /// The solution is shown, and the cursor is on its next move.
    Solution,
}

/// One attempt at an exercise.
#[derive(Default)]
struct AttemptState {
    state: GameState,
    moves: Vec<MoveResult>,
    placement: PlacementController,
    assistance: Assistance,
    /// Present once the attempt has ended and is evaluated.
    verdict: Option<Result<(), Failure>>,
    /// The grade of an attempt at a mistake.
    evaluation: Option<TrayEvaluation>,
    job: Option<JobHandle<TrayEvaluation>>,
    timeline: Timeline,
    debouncer: Debouncer,
}

impl AttemptState {
    fn new(exercise: &Exercise) -> Self {
        let state = exercise.to_state();
        let placement = PlacementController::new(PieceCursor::from_tray(state.board, state.tray));
        Self { state, placement, ..Self::default() }
    }

    fn is_placing(&self) -> bool {
        !self.state.is_tray_empty() && !self.state.has_no_legal_move()
    }
}

pub struct PuzzleScreen {
    source: ExerciseSource,
    exercise: Exercise,
    attempt: AttemptState,
    /// All moves of a solution, once the player has asked for one.
    solution: Vec<MoveResult>,
    /// Whether the first attempt has succeeded, once that is decided.
    first_result: Option<bool>,
}

impl PuzzleScreen {
    /// Plays the player's own `mistakes` in order. Returns `None` if there are none.
    pub fn new(mistakes: Vec<Puzzle>) -> Option<Self> {
        Self::from_queue(mistakes.into_iter().map(|puzzle| Exercise::Mistake(Box::new(puzzle))).collect())
    }

    /// Plays the mistakes and the missed puzzles that are due. Returns `None` if there are none.
    pub fn create_practice(context: &AppContext) -> Option<Self> {
        Self::from_queue(list_due_exercises(context))
    }

    /// Plays puzzles near the player's rating, in turn with the exercises that are due.
    pub fn create_rated(context: &mut AppContext) -> Option<Self> {
        context.refresh_due_mistakes();
        let mut source = ExerciseSource::Rated;
        Some(Self::from_exercise(source.take_next(None, context)?, source))
    }

    fn from_queue(mut queue: VecDeque<Exercise>) -> Option<Self> {
        Some(Self::from_exercise(queue.pop_front()?, ExerciseSource::Queue(queue)))
    }

    fn from_exercise(exercise: Exercise, source: ExerciseSource) -> Self {
        Self { source, attempt: AttemptState::new(&exercise), exercise, solution: vec![], first_result: None }
    }

    /// Only the first result of an exercise is recorded.
    fn record_result(&mut self, is_solved: bool, context: &mut AppContext) {
        if self.first_result.is_some() {
            return;
        }
        self.first_result = Some(is_solved);
        let Some(event) = self.exercise.to_progress_event(is_solved, context) else { return };
        context.record_progress(ProgressRecord { time: context.clock.wall_time, event });
        if let Exercise::Mistake(puzzle) = &self.exercise {
            context.due_mistakes.retain(|due| due.position != puzzle.position);
            if context.progress.mistakes.is_retired(&puzzle.position.to_string()) {
                context.effects.request_storage(StorageEffect::RemovePuzzle(puzzle.clone()));
            }
        }
    }

    fn handle_placement(&mut self, input: PlacementInput, context: &mut AppContext) {
        let AttemptState { state, placement: controller, moves, timeline, assistance, debouncer, .. } =
            &mut self.attempt;
        let Some(PlacementOutcome::Confirmed(placement)) = controller.handle_input(input, state.board, state.tray)
        else {
            return;
        };
        let Ok(Some(result)) = state.apply_action(placement.into()) else { return };
        timeline.animate_move(&result, context);
        debouncer.register_press(context.now());
        controller.cursor = PieceCursor(placement).select_next_piece(state.board, state.tray);
        moves.push(result);
        if *assistance == Assistance::PartialHint || !self.solution.starts_with(moves) {
            *assistance = Assistance::None;
        }
        self.follow_solution();
        match self.exercise.rated_puzzle() {
            _ if self.attempt.is_placing() => {}
            Some(puzzle) => self.finish_attempt(puzzle.diagnose_failure(&self.attempt.moves), context),
            None => self.request_evaluation(context),
        }
    }

    fn finish_attempt(&mut self, failure: Option<Failure>, context: &mut AppContext) {
        self.attempt.verdict = Some(failure.map_or(Ok(()), Err));
        if let Some(step) = self.attempt.moves.last().filter(|_| failure.is_none()) {
            self.attempt.timeline.show_banner(Banner::Solved, step.placement, context);
        }
        self.record_result(failure.is_none(), context);
    }

    fn request_evaluation(&mut self, context: &mut AppContext) {
        if let Exercise::Mistake(puzzle) = &self.exercise {
            let attempt = Attempt {
                puzzle: Puzzle::clone(puzzle),
                moves: self.attempt.moves.iter().map(|step| step.placement).collect(),
            };
            self.attempt.job = Some(context.effects.submit_job(move |job| attempt.evaluate_attempt(job.weights)));
        }
    }

    /// Continues from the moves played if a solution does, and otherwise starts a new attempt.
    fn show_assistance(&mut self, assistance: Assistance, context: &mut AppContext) {
        self.record_result(false, context);
        if let Some(puzzle) = self.exercise.rated_puzzle() {
            let find_solution = |played: &[MoveResult]| {
                let moves = played.iter().map(|step| step.placement).chain(puzzle.find_solution(played)?);
                Some(puzzle.to_state().apply_moves(&Vec::from_iter(moves)).1)
            };
            self.solution = find_solution(&self.attempt.moves).or_else(|| find_solution(&[])).unwrap_or_default();
        }
        if !self.attempt.is_placing() || !self.solution.starts_with(&self.attempt.moves) {
            self.attempt = AttemptState::new(&self.exercise);
        }
        if self.solution.is_empty() {
            self.request_evaluation(context);
        }
        self.attempt.assistance = assistance;
        self.follow_solution();
    }

    /// Moves the cursor as far as the assistance reveals.
    fn follow_solution(&mut self) {
        let AttemptState { state, moves, placement, assistance, .. } = &mut self.attempt;
        let Some(step) = self.solution.get(moves.len()) else { return };
        *placement = PlacementController::new(match assistance {
            Assistance::None => return,
            Assistance::PartialHint => {
                PieceCursor::select_slot(state.board, state.tray, step.placement.slot, Cell::CENTER)
            }
            Assistance::Solution => Some(PieceCursor(step.placement)),
        });
    }

    /// Taking back moves after which no solution remains counts as a miss.
    fn restart_attempt(&mut self, context: &mut AppContext) {
        if self.exercise.rated_puzzle().is_some_and(|puzzle| puzzle.find_solution(&self.attempt.moves).is_none()) {
            self.record_result(false, context);
        }
        self.attempt = AttemptState::new(&self.exercise);
    }

    /// Skipping an exercise counts as a miss.
    fn open_next_exercise(&mut self, context: &mut AppContext) -> ScreenCommand {
        self.record_result(false, context);
        let Some(exercise) = self.source.take_next(Some(&self.exercise), context) else { return ScreenCommand::Close };
        *self = Self::from_exercise(exercise, std::mem::replace(&mut self.source, ExerciseSource::Rated));
        ScreenCommand::None
    }

    fn get_next_label(&self) -> &'static str {
        match &self.source {
            ExerciseSource::Queue(queue) if queue.is_empty() => "done",
            _ if self.first_result.is_none() => "give up",
            _ => "next",
        }
    }

    fn get_continue_label(&self) -> &'static str {
        if self.attempt.verdict == Some(Ok(())) { self.get_next_label() } else { "try again" }
    }
}

impl CommandHandler for PuzzleScreen {
    type Command = PuzzleCommand;

    fn list_commands(&self, _: &AppContext) -> CommandList<PuzzleCommand> {
        use PuzzleCommand::*;
        let (commands, footer): (_, &[_]) = match self.attempt.verdict {
            _ if self.attempt.is_placing() => (
                PlacementController::bind_placement_keys(CommandList::new(), Placement)
                    .show_in_footer(&[(KeyAction::Left, "move"), (KeyAction::Place, "place")]),
                &[(KeyAction::Undo, "reset"), (KeyAction::PartialHint, "clue"), (KeyAction::Hint, "answer")],
            ),
            None => (CommandList::new(), &[]),
            Some(verdict) => (
                CommandList::new().bind_and_show(&[(KeyAction::Place, Continue)], self.get_continue_label()),
                if verdict.is_ok() { &[(KeyAction::Undo, "play it again")] } else { &[(KeyAction::Hint, "answer")] },
            ),
        };
        let next_label = (self.attempt.verdict != Some(Ok(()))).then(|| (KeyAction::NewGame, self.get_next_label()));
        commands
            .bind_keys(&[(KeyAction::Undo, Restart)], "try again")
            .bind_keys(&[(KeyAction::PartialHint, ShowPartialHint)], "the next piece; a miss")
            .bind_keys(&[(KeyAction::Hint, ShowSolution)], "the answer; a miss")
            .bind_keys(&[(KeyAction::NewGame, Next)], "next puzzle")
            .show_in_footer(footer)
            .show_in_footer(next_label.as_slice())
    }

    fn execute_command(&mut self, command: PuzzleCommand, context: &mut AppContext) -> ScreenCommand {
        match command {
            PuzzleCommand::Placement(input) => self.handle_placement(input, context),
            PuzzleCommand::ShowPartialHint => self.show_assistance(Assistance::PartialHint, context),
            PuzzleCommand::ShowSolution => self.show_assistance(Assistance::Solution, context),
            PuzzleCommand::Continue if !self.attempt.debouncer.register_press(context.now()) => {}
            PuzzleCommand::Continue if self.attempt.verdict == Some(Ok(())) => {
                return self.open_next_exercise(context);
            }
            PuzzleCommand::Continue | PuzzleCommand::Restart => self.restart_attempt(context),
            PuzzleCommand::Next => return self.open_next_exercise(context),
        }
        ScreenCommand::None
    }
}

impl Screen for PuzzleScreen {
    fn handle_event(&mut self, event: ScreenEvent, context: &mut AppContext) -> ScreenCommand {
        if let ScreenEvent::Mouse(event) = event
            && self.attempt.is_placing()
        {
            self.handle_placement(PlacementInput::Mouse(event), context);
        }
        ScreenCommand::None
    }

    fn handle_job_result(&mut self, result: &mut JobResult, context: &mut AppContext) {
        let Some(evaluation) = result.take_output(&mut self.attempt.job) else { return };
        let Exercise::Mistake(puzzle) = &self.exercise else { return };
        self.solution.clone_from(&evaluation.best_moves);
        if !self.attempt.is_placing() {
            self.finish_attempt(diagnose_retry(puzzle, &self.attempt.moves, &evaluation), context);
            self.attempt.evaluation = Some(evaluation);
        }
        self.follow_solution();
    }

    fn draw_screen(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        self.draw_puzzle(render, layout);
    }

    fn deadline(&self, context: &AppContext) -> Option<Duration> {
        self.attempt.timeline.deadline(context.now())
    }
}
