//! The commands that every game screen has.

use super::dialog::create_new_game_dialog;
use super::menu::MenuScreen;
use super::{GameScreen, ScreenCommand};
use crate::config::KeyAction;
use crate::tui::context::AppContext;
use crate::tui::input::CommandList;

#[derive(Clone, Copy)]
pub enum GameCommand {
    NewGame,
    Review,
    Replay,
    Export,
    OpenMenu,
}

impl GameCommand {
    /// Binds the keys that `commands` does not bind yet. `to_command` wraps them in the screen's command type.
    pub fn bind_game_keys<C: Copy>(
        mut commands: CommandList<C>,
        is_over: bool,
        to_command: fn(Self) -> C,
    ) -> CommandList<C> {
        if is_over {
            commands = commands.bind_keys(&[(KeyAction::Autoplay, to_command(Self::Replay))], "replay this game");
        }
        if commands.find_command(KeyAction::Back).is_none() {
            commands = commands.bind_keys(&[(KeyAction::Back, to_command(Self::OpenMenu))], "home screen");
        }
        if commands.find_command(KeyAction::NewGame).is_none() {
            commands = commands.bind_keys(&[(KeyAction::NewGame, to_command(Self::NewGame))], "new game");
        }
        commands
            .bind_keys(&[(KeyAction::Review, to_command(Self::Review))], "review this game")
            .bind_keys(&[(KeyAction::Export, to_command(Self::Export))], "export this game")
    }

    pub fn execute_for_game(self, game: &dyn GameScreen, context: &mut AppContext) -> ScreenCommand {
        match self {
            Self::NewGame if game.is_over() => ScreenCommand::Restart,
            Self::NewGame => ScreenCommand::from_screen(create_new_game_dialog(game.header().player)),
            Self::Review => ScreenCommand::Review(game.to_game()),
            Self::Replay => ScreenCommand::Replay { game: game.to_game(), step_count: 0 },
            Self::Export => ScreenCommand::Export(game.to_game()),
            Self::OpenMenu => ScreenCommand::from_screen(MenuScreen::new(game, context)),
        }
    }
}
