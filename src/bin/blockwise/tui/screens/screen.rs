//! The interface between a screen and the app.

use std::time::Duration;

use blockwise::engine::Position;
use blockwise::game::{Game, GameConfig, PlayerKind};
use jiff::Timestamp;

use super::GameScreen;
use crate::config::KeyAction;
use crate::terminal::Key;
use crate::tui::context::AppContext;
use crate::tui::input::{CommandList, HintLocation, KeyHint, MouseEvent};
use crate::tui::job::JobResult;
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::layout::ScreenLayout;

/// An event that is not a key command.
pub enum ScreenEvent {
    Mouse(MouseEvent),
    Paste(String),
    /// A key for which [`Screen::is_capturing_key`] holds.
    TextKey(Key),
    /// [`Screen::deadline`] may have passed.
    Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveFailureChoice {
    Retry,
    Export,
    /// Leaves the game although it is not saved.
    Proceed,
}

/// Creates a screen from the game in play.
pub type ScreenFactory = fn(&dyn GameScreen, &mut AppContext) -> Box<dyn Screen>;

/// A screen's request to the app.
#[must_use]
pub enum ScreenCommand {
    None,
    Close,
    Open(Box<dyn Screen>),
    OpenForGame(ScreenFactory),
    ShowHelp,
    /// Closes this screen, and sends this action to the one below.
    ForwardToParent(KeyAction),
    /// Closes all screens, and sends this action to the game.
    ForwardToGame(KeyAction),
    /// Continues an unfinished game with this config on any seed, or starts one.
    ResumeOrStart(GameConfig),
    Resume(Timestamp),
    StartGame(GameConfig, PlayerKind),
    /// Abandons the game in play for a new one of the same kind.
    Restart,
    /// Starts an assisted copy of `game` that continues after `step_count` steps.
    Fork {
        game: Game,
        step_count: usize,
    },
    Review(Game),
    Replay {
        game: Game,
        step_count: usize,
    },
    Export(Game),
    ResolveSaveFailure(SaveFailureChoice),
    Quit,
}

impl ScreenCommand {
    pub fn from_screen(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }
}

/// The commands of a screen.
pub trait CommandHandler {
    type Command: Copy;

    /// Returns the commands in the screen's current state. Dispatch, the footer and the help all use this list.
    fn list_commands(&self, context: &AppContext) -> CommandList<Self::Command>;

    /// Returns the command for a mouse `event`. Without one, the event goes to [`Screen::handle_event`].
    fn find_mouse_command(&self, _event: MouseEvent) -> Option<Self::Command> {
        None
    }

    fn execute_command(&mut self, command: Self::Command, context: &mut AppContext) -> ScreenCommand;
}

/// [`CommandHandler`] with its command type erased, so that [`Screen`] is dyn-compatible.
pub trait CommandDispatch {
    /// Returns `None` if the screen does not bind `action`.
    fn dispatch_action(&mut self, action: KeyAction, context: &mut AppContext) -> Option<ScreenCommand>;

    /// Returns `None` if the screen has no command for `event`.
    fn dispatch_mouse(&mut self, event: MouseEvent, context: &mut AppContext) -> Option<ScreenCommand>;

    fn list_key_hints(&self, location: HintLocation, context: &AppContext) -> Vec<KeyHint>;
}

impl<T: CommandHandler> CommandDispatch for T {
    fn dispatch_action(&mut self, action: KeyAction, context: &mut AppContext) -> Option<ScreenCommand> {
        let command = self.list_commands(context).find_command(action)?;
        Some(self.execute_command(command, context))
    }

    fn dispatch_mouse(&mut self, event: MouseEvent, context: &mut AppContext) -> Option<ScreenCommand> {
        let command = self.find_mouse_command(event)?;
        Some(self.execute_command(command, context))
    }

    fn list_key_hints(&self, location: HintLocation, context: &AppContext) -> Vec<KeyHint> {
        self.list_commands(context).into_key_hints(location)
    }
}

pub trait Screen: CommandDispatch {
    /// Draws everything but the footer and the notification.
    fn draw_screen(&self, render: &mut RenderContext, layout: &ScreenLayout);

    fn handle_event(&mut self, _event: ScreenEvent, _context: &mut AppContext) -> ScreenCommand {
        ScreenCommand::None
    }

    /// Every open screen is offered every result.
    fn handle_job_result(&mut self, _result: &mut JobResult, _context: &mut AppContext) {}

    /// Returns when the screen needs [`ScreenEvent::Tick`].
    fn deadline(&self, _context: &AppContext) -> Option<Duration> {
        None
    }

    /// Returns whether the screen is drawn over the game.
    fn is_dialog(&self) -> bool {
        false
    }

    /// Returns whether `key` bypasses the key bindings.
    fn is_capturing_key(&self, _key: Key) -> bool {
        false
    }

    /// Returns the position for which the screen reveals the best plan.
    fn analyzed_position(&self) -> Option<Position> {
        None
    }
}
