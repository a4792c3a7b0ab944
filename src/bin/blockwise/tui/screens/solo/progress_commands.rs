//! What follows a stage or a daily game: the retry, the next stage, the map and the calendar.

use blockwise::adventure::{CHAPTER_LENGTH, Course, TUTORIAL_COURSE};
use blockwise::game::{GameConfig, Mode};

use super::SoloScreen;
use crate::config::KeyAction;
use crate::text::game::find_daily_result;
use crate::tui::context::AppContext;
use crate::tui::input::CommandList;
use crate::tui::screens::daily::{DailyScreen, copy_share_text};
use crate::tui::screens::dialog::create_restart_stage_dialog;
use crate::tui::screens::{GameScreen, MapScreen, ScreenCommand};

#[derive(Clone, Copy)]
pub enum ProgressCommand {
    /// Like `Continue`, unless the debouncer rejects the key press.
    DebouncedContinue,
    Continue,
    Retry,
    ConfirmRetry,
    OpenMap,
    OpenCalendar,
    CopyShareText,
    StartTutorial,
}

/// Where the main key of a finished stage leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Continuation {
    Retry,
    NextStage(u32),
    /// The map, with this stage selected.
    Map(u32),
    Classic,
}

/// Starts the first lesson that is not complete.
pub fn start_tutorial(context: &AppContext) -> ScreenCommand {
    let number = context.progress.tutorial.find_next_stage(&TUTORIAL_COURSE);
    TUTORIAL_COURSE.load_stage(number).map_or(ScreenCommand::None, ScreenCommand::ResumeOrStart)
}

impl SoloScreen {
    pub(super) fn is_lesson(&self) -> bool {
        self.header().config.mode.definition() == TUTORIAL_COURSE.mode()
    }

    /// A new player is offered the tutorial before the first move of a classic game, so that a mistyped key cannot
    /// interrupt a run.
    pub(super) fn is_tutorial_offered(&self, context: &AppContext) -> bool {
        context.history().is_empty() && self.state().move_count == 0 && self.header().config.mode == Mode::default()
    }

    fn find_course(&self) -> Option<(&'static Course, u32)> {
        let mode = self.header().config.mode;
        Course::from_mode(mode.definition()).zip(mode.stage_number())
    }

    pub(super) fn find_continuation(&self) -> Continuation {
        match self.find_course().filter(|_| self.state().has_won_stage()) {
            None => Continuation::Retry,
            Some((course, number)) if self.is_lesson() && number >= course.stage_count() => Continuation::Classic,
            Some((course, number)) if number >= course.stage_count() => Continuation::Map(number),
            Some((_, number)) if number.is_multiple_of(CHAPTER_LENGTH) => Continuation::Map(number + 1),
            Some((_, number)) => Continuation::NextStage(number + 1),
        }
    }

    pub(super) fn get_continuation_label(&self) -> &'static str {
        match self.find_continuation() {
            Continuation::Retry => "try again",
            Continuation::NextStage(_) if self.is_lesson() => "next lesson",
            Continuation::NextStage(_) => "next stage",
            Continuation::Map(_) => "on to the map",
            Continuation::Classic => "play classic",
        }
    }

    /// These bindings precede all others of the screen.
    pub(super) fn bind_progress_keys<C: Copy>(
        &self,
        to_command: fn(ProgressCommand) -> C,
        context: &AppContext,
    ) -> CommandList<C> {
        use ProgressCommand::*;
        let (mut commands, is_stage) = (CommandList::new(), self.state().stage.is_some());
        if is_stage && self.is_over() {
            commands = commands
                .bind_and_show(&[(KeyAction::Place, to_command(DebouncedContinue))], self.get_continuation_label())
                .bind_keys(&[(KeyAction::Revive, to_command(Retry))], "retry at once")
                .show_in_footer(self.state().has_won_stage().then_some((KeyAction::Revive, "retry")).as_slice())
                .bind_keys(&[(KeyAction::NewGame, to_command(Continue))], self.get_continuation_label());
        } else if is_stage {
            commands = commands.bind_keys(&[(KeyAction::NewGame, to_command(ConfirmRetry))], "restart the stage");
        } else if self.header().config.mode.date().is_some() && self.is_over() {
            commands = commands
                .bind_and_show(&[(KeyAction::Copy, to_command(CopyShareText))], "copy result")
                .bind_and_show(&[(KeyAction::RiskMeter, to_command(OpenCalendar))], "calendar");
        } else if self.is_tutorial_offered(context) {
            commands = commands.bind_keys(&[(KeyAction::Tutorial, to_command(StartTutorial))], "tutorial");
        }
        if is_stage && !self.is_lesson() {
            commands = commands.bind_keys(&[(KeyAction::RiskMeter, to_command(OpenMap))], "the map");
        }
        commands
    }

    pub(super) fn execute_progress_command(
        &mut self,
        command: ProgressCommand,
        context: &mut AppContext,
    ) -> ScreenCommand {
        let mode = self.header().config.mode;
        match command {
            ProgressCommand::DebouncedContinue if !self.debouncer.register_press(context.now()) => ScreenCommand::None,
            ProgressCommand::DebouncedContinue | ProgressCommand::Continue => match self.find_continuation() {
                Continuation::Retry => ScreenCommand::Restart,
                Continuation::NextStage(number) => {
                    (self.find_course().and_then(|(course, _)| course.load_stage(number)))
                        .map_or(ScreenCommand::None, ScreenCommand::ResumeOrStart)
                }
                Continuation::Map(number) => ScreenCommand::from_screen(MapScreen::new(Some(number), context)),
                Continuation::Classic => {
                    ScreenCommand::ResumeOrStart(GameConfig::new(Mode::default(), context.generate_seed()))
                }
            },
            ProgressCommand::Retry => ScreenCommand::Restart,
            ProgressCommand::ConfirmRetry => ScreenCommand::from_screen(create_restart_stage_dialog()),
            ProgressCommand::OpenMap => ScreenCommand::from_screen(MapScreen::new(mode.stage_number(), context)),
            ProgressCommand::OpenCalendar => ScreenCommand::from_screen(DailyScreen::new(context)),
            ProgressCommand::CopyShareText => {
                let result = find_daily_result(&self.game);
                result.inspect(|&(date, result)| copy_share_text(date, result, self.daily_par.par(), context));
                ScreenCommand::None
            }
            ProgressCommand::StartTutorial => start_tutorial(context),
        }
    }
}
