//! The analysis board: edit any position and see its best plans. As the companion, it follows a game on a phone.

mod commands;
mod drawing;
mod editor;
mod imports;
mod pointer;
mod shape_palette;

use std::sync::Arc;

use blockwise::analysis::{Solution, SolveError, Solver};
use blockwise::bot::{Bot, Effort};
use blockwise::engine::{MoveResult, Position, Rules};
use blockwise::evaluation::Objective;
use blockwise::game::{GameConfig, Mode};
use blockwise::screenshot::ScreenshotReading;
use blockwise::search::SearchOptions;
use crossterm::event::KeyCode;
use tui_input::{Input, InputRequest};

use self::editor::PositionEditor;
use self::imports::ImportController;
use self::shape_palette::ShapePalette;
use super::{Screen, ScreenCommand, ScreenEvent};
use crate::import::DirectoryWatch;
use crate::storage::DraftPosition;
use crate::terminal::Key;
use crate::tui::context::AppContext;
use crate::tui::effect::StorageEffect;
use crate::tui::input::{PlacementController, PlacementInput, PlacementOutcome};
use crate::tui::job::{JobHandle, JobResult};
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::layout::ScreenLayout;

const PLAN_COUNT: usize = 5;
const MAX_INPUT_LENGTH: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Analysis,
    /// Plays for the combo and keeps its position. It shows no points and no risk, which differ on the phone.
    Companion,
}

/// What the keys act on. While a tray is pending, the palette has them instead.
enum Focus {
    Grid,
    Plan {
        plan_index: usize,
        step_index: usize,
    },
    /// A piece that the player has placed elsewhere than planned.
    Placement(PlacementController),
    TextInput(Input),
}

impl Focus {
    const BEST_PLAN: Self = Self::Plan { plan_index: 0, step_index: 0 };
}

pub struct AnalysisScreen {
    purpose: Purpose,
    config: Arc<GameConfig>,
    editor: PositionEditor,
    focus: Focus,
    palette: ShapePalette,
    imports: ImportController,
    solution: Option<Solution>,
    job: Option<JobHandle<Result<Solution, SolveError>>>,
    /// While the mouse button is down: whether it fills cells or empties them.
    is_drag_filling: Option<bool>,
}

impl AnalysisScreen {
    pub fn new(config: Arc<GameConfig>, position: &Position, context: &mut AppContext) -> Self {
        Self::from_draft(Purpose::Analysis, config, position.into(), context)
    }

    /// Opens the last edited position under the classic rules.
    pub fn from_last_position(context: &mut AppContext) -> Self {
        Self::new(Arc::new(GameConfig::new(Mode::default(), 0)), &context.analysis_position.clone(), context)
    }

    /// Opens the stored position, and replaces it with `reading` as a step that can be undone.
    pub fn create_companion(
        reading: Option<ScreenshotReading>,
        watch: Option<DirectoryWatch>,
        context: &mut AppContext,
    ) -> Self {
        let config = GameConfig { rules: Rules::phone().clone(), ..GameConfig::new(Mode::default(), 0) };
        let mut screen = Self::from_draft(Purpose::Companion, config.into(), context.companion_position, context);
        screen.focus = Focus::BEST_PLAN;
        screen.imports.start_watch(watch, context);
        if let Some(reading) = reading {
            screen.apply_edit(context, |screen, _| screen.load_screenshot(reading));
        }
        screen
    }

    fn from_draft(purpose: Purpose, config: Arc<GameConfig>, draft: DraftPosition, context: &mut AppContext) -> Self {
        let mut screen = Self {
            purpose,
            config,
            editor: PositionEditor::new(draft),
            focus: Focus::Grid,
            palette: ShapePalette::new(),
            imports: ImportController::default(),
            solution: None,
            job: None,
            is_drag_filling: None,
        };
        screen.request_solution(context);
        screen
    }

    fn is_palette_open(&self) -> bool {
        self.editor.content.is_tray_pending
    }

    /// Returns the moves of the selected plan, or of the best one.
    fn planned_moves(&self) -> &[MoveResult] {
        let plan_index = if let Focus::Plan { plan_index, .. } = self.focus { plan_index } else { 0 };
        self.solution.as_ref().and_then(|solution| solution.plans.get(plan_index)).map_or(&[], |plan| &plan.moves)
    }

    fn is_position_searchable(&self) -> bool {
        let position = self.editor.to_position();
        position.board.validate_board().is_ok() && !position.pieces().is_empty() && !self.is_palette_open()
    }

    fn request_solution(&mut self, context: &mut AppContext) {
        let (config, position, is_companion) =
            (self.config.clone(), self.editor.to_position(), self.purpose == Purpose::Companion);
        let objective = if is_companion { Objective::Score } else { context.settings.objective };
        self.solution = None;
        if let Focus::Plan { .. } = self.focus {
            self.focus = Focus::BEST_PLAN;
        }
        self.job = self.is_position_searchable().then(|| {
            context.effects.submit_job(move |job| {
                let bot = Bot { objective, effort: Effort::Deep, weights: job.weights.clone(), ..Bot::default() };
                let options = SearchOptions { plan_count: PLAN_COUNT, ..SearchOptions::default() };
                let solver = Solver::new(&config.rules).with_bot(bot).with_options(options);
                solver.with_risk(!is_companion).solve_position(&position)
            })
        });
    }

    /// Runs `edit`. If it changed the position, stores that and requests a new solution.
    fn apply_edit(&mut self, context: &mut AppContext, edit: impl FnOnce(&mut Self, &mut AppContext)) {
        let previous_content = self.editor.content;
        edit(self, context);
        let content = self.editor.content;
        if content == previous_content {
            return;
        }
        match self.purpose {
            Purpose::Analysis => context.analysis_position = content.to_position(),
            Purpose::Companion => {
                context.companion_position = content;
                context.effects.request_storage(StorageEffect::SaveCompanionPosition(content));
            }
        }
        self.request_solution(context);
    }

    fn handle_placement(&mut self, input: PlacementInput) {
        let mut controller =
            if let Focus::Placement(controller) = self.focus { controller } else { Default::default() };
        let state = self.editor.to_state();
        let outcome = controller.handle_input(input, state.board, state.tray);
        self.focus = match outcome {
            Some(PlacementOutcome::Confirmed(placement)) => {
                self.editor.begin_edit().apply_moves([placement]);
                Focus::BEST_PLAN
            }
            _ if controller.cursor.is_none() => Focus::BEST_PLAN,
            _ => Focus::Placement(controller),
        };
    }

    fn handle_text_key(&mut self, key: Key, context: &mut AppContext) {
        let Focus::TextInput(input) = &mut self.focus else {
            let shape = key.character().and_then(|digit| self.palette.enter_digit(digit));
            return shape.into_iter().for_each(|shape| self.editor.begin_edit().add_piece(shape));
        };
        let request = match (key.code(), key.character()) {
            (KeyCode::Esc, _) => return self.focus = self.get_default_focus(),
            (KeyCode::Enter, _) => {
                let text = input.value().to_owned();
                return self.load_text(&text, context);
            }
            (KeyCode::Backspace, _) => InputRequest::DeletePrevChar,
            (KeyCode::Delete, _) => InputRequest::DeleteNextChar,
            (KeyCode::Left, _) => InputRequest::GoToPrevChar,
            (KeyCode::Right, _) => InputRequest::GoToNextChar,
            (KeyCode::Home, _) => InputRequest::GoToStart,
            (KeyCode::End, _) => InputRequest::GoToEnd,
            (_, Some(character)) if input.value().len() < MAX_INPUT_LENGTH => InputRequest::InsertChar(character),
            _ => return,
        };
        input.handle(request);
    }

    fn get_default_focus(&self) -> Focus {
        if self.purpose == Purpose::Companion { Focus::BEST_PLAN } else { Focus::Grid }
    }
}

impl Screen for AnalysisScreen {
    fn draw_screen(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        self.draw_analysis(render, layout);
    }

    fn handle_event(&mut self, event: ScreenEvent, context: &mut AppContext) -> ScreenCommand {
        self.apply_edit(context, |screen, context| match event {
            ScreenEvent::Mouse(event) => screen.handle_mouse(event),
            ScreenEvent::Paste(text) => screen.load_text(&text, context),
            ScreenEvent::TextKey(key) => screen.handle_text_key(key, context),
            ScreenEvent::Tick => {}
        });
        ScreenCommand::None
    }

    fn handle_job_result(&mut self, result: &mut JobResult, context: &mut AppContext) {
        if let Some(solution) = result.take_output(&mut self.job) {
            self.solution = solution.ok();
        }
        self.apply_edit(context, |screen, context| screen.handle_import_result(result, context));
    }

    fn is_capturing_key(&self, key: Key) -> bool {
        let is_digit = key.character().is_some_and(|character| character.is_ascii_digit());
        matches!(self.focus, Focus::TextInput(_)) || self.is_palette_open() && is_digit
    }

    fn analyzed_position(&self) -> Option<Position> {
        Some(self.editor.to_position())
    }
}
