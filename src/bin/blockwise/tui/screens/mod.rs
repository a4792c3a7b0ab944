//! The screens. Each is one module that holds its state, its commands and its drawing.
//!
//! To add a screen, implement [`Screen`] and [`CommandHandler`] in a new module, and add an entry to the menu.

mod analysis;
mod daily;
mod deal_info;
mod dialog;
mod game_commands;
mod game_list;
mod game_screen;
mod help;
mod list_cursor;
mod map;
mod menu;
mod plan_cursor;
mod puzzle;
mod replay;
mod review;
mod screen;
mod shared;
mod solo;
mod statistics;

pub use analysis::AnalysisScreen;
use blockwise::game::Game;
pub use daily::DailyScreen;
pub use dialog::create_save_failure_dialog;
pub use game_screen::GameScreen;
pub use help::HelpScreen;
pub use map::MapScreen;
pub use puzzle::PuzzleScreen;
pub use replay::ReplayScreen;
pub use review::ReviewScreen;
pub use screen::{CommandHandler, SaveFailureChoice, Screen, ScreenCommand, ScreenEvent};

use super::context::AppContext;

pub fn create_game_screen(game: Game, context: &mut AppContext) -> Box<dyn GameScreen> {
    match game {
        Game::Solo(game) => Box::new(solo::SoloScreen::new(*game, context)),
        Game::Shared(game) => Box::new(shared::SharedScreen::new(*game, context)),
    }
}
