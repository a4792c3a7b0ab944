//! The list of suspended and past games.

use blockwise::game::{GameHeader, GameSummary, PlayerKind};
use jiff::Timestamp;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::list_cursor::ListCommand;
use super::{CommandHandler, Screen, ScreenCommand};
use crate::config::KeyAction;
use crate::text::stage::{format_game_title, format_numbered_category};
use crate::tui::context::AppContext;
use crate::tui::effect::{LoadPurpose, StorageTask};
use crate::tui::input::{CommandList, MouseEvent};
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::layout::ScreenLayout;

enum GameListRow<'a> {
    Suspended(&'a GameHeader),
    Past(&'a GameSummary),
}

#[derive(Clone, Copy)]
pub enum GameListCommand {
    List(ListCommand),
    Load(LoadPurpose),
}

pub struct GameListScreen {
    selected_index: usize,
}

impl GameListScreen {
    pub fn new(context: &mut AppContext) -> Self {
        context.effects.request_task(StorageTask::LoadHistory);
        Self { selected_index: 0 }
    }
}

/// Iterates over the suspended games and then the past games, each latest first.
fn iter_rows(context: &AppContext) -> impl Iterator<Item = GameListRow<'_>> {
    context
        .suspended_games
        .iter()
        .map(GameListRow::Suspended)
        .chain(context.history().iter().rev().map(GameListRow::Past))
}

impl CommandHandler for GameListScreen {
    type Command = GameListCommand;

    fn list_commands(&self, context: &AppContext) -> CommandList<GameListCommand> {
        let activation_label = if self.selected_index < context.suspended_games.len() { "resume" } else { "replay" };
        ListCommand::bind_list_keys(CommandList::new(), GameListCommand::List)
            .show_in_footer(&[(KeyAction::Up, "choose")])
            .bind_and_show(&[(KeyAction::Place, GameListCommand::List(ListCommand::Activate))], activation_label)
            .bind_and_show(&[(KeyAction::Review, GameListCommand::Load(LoadPurpose::Review))], "review")
            .bind_and_show(&[(KeyAction::Export, GameListCommand::Load(LoadPurpose::Export))], "export")
    }

    fn find_mouse_command(&self, event: MouseEvent) -> Option<GameListCommand> {
        ListCommand::from_mouse(event).map(GameListCommand::List)
    }

    fn execute_command(&mut self, command: GameListCommand, context: &mut AppContext) -> ScreenCommand {
        let purpose = match command {
            GameListCommand::Load(purpose) => purpose,
            GameListCommand::List(command)
                if command.apply_to_index(&mut self.selected_index, iter_rows(context).count()) =>
            {
                LoadPurpose::Replay
            }
            GameListCommand::List(_) => return ScreenCommand::None,
        };
        let started_at = match iter_rows(context).nth(self.selected_index) {
            Some(GameListRow::Suspended(header)) if purpose == LoadPurpose::Replay => {
                return ScreenCommand::Resume(header.started_at);
            }
            Some(
                GameListRow::Suspended(&GameHeader { started_at, .. })
                | GameListRow::Past(&GameSummary { started_at, .. }),
            ) => started_at,
            None => return ScreenCommand::None,
        };
        context.effects.request_task(StorageTask::LoadGame(started_at, purpose));
        ScreenCommand::None
    }
}

impl Screen for GameListScreen {
    fn draw_screen(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        render.draw_title(layout, "Games", vec![]);
        let mut list_area = render.draw_panel(layout, layout.body);
        let heading = format!(" {:<18}{:<21}{:>9}{:>8}", "started (UTC)", "mode", "points", "moves");
        render.draw_heading(&mut list_area, &heading, "");
        if iter_rows(render.context).next().is_none() {
            render.draw_line("  Games appear here when they end, or when you leave one.".dim(), list_area);
        }
        render.draw_list(list_area, self.selected_index, iter_rows(render.context), format_row);
    }
}

fn format_row(row: GameListRow) -> Line<'static> {
    let format_prefix =
        |started_at: Timestamp, category: &str| format!("{}  {category:<21.20}", started_at.strftime("%Y-%m-%d %H:%M"));
    Line::from(match row {
        GameListRow::Suspended(header) => {
            format!("{}{:>17}", format_prefix(header.started_at, &format_game_title(&header.config)), "in progress")
        }
        GameListRow::Past(summary) => {
            let result = match (summary.is_finished, summary.is_won) {
                (false, _) => "given up".into(),
                (_, Some(is_won)) => if is_won { "won" } else { "lost" }.into(),
                (_, None) => summary.accuracy.map_or_default(|accuracy| format!("{accuracy:.0}%")),
            };
            let player =
                if summary.player == PlayerKind::Unassisted { String::new() } else { summary.player.to_string() };
            let prefix = format_prefix(
                summary.started_at,
                &format_numbered_category(&summary.category_name, summary.stage_number),
            );
            format!("{prefix}{:>9}{:>8}  {result:<9}{player}", summary.score, summary.move_count)
        }
    })
}
