//! The rules in brief, and the keys of the screen below.

use blockwise::engine::{BOARD_SIZE, Bitboard, Piece};
use blockwise::game::{ColorMap, PieceCursor};
use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::{CommandHandler, Screen, ScreenCommand};
use crate::config::KeyAction;
use crate::terminal::MouseAction;
use crate::tui::context::AppContext;
use crate::tui::input::{CommandList, HitTarget, KeyHint, MouseEvent};
use crate::tui::widgets::board::BoardWidget;
use crate::tui::widgets::grid::Grid;
use crate::tui::widgets::layout::{ScreenLayout, split_columns, split_evenly, split_rows, take_rows};
use crate::tui::widgets::{HitRegion, RenderContext};

const RULES: &str = "Place the three pieces in any order. Full rows and columns clear, and each clear grows the combo \
    that multiplies its points. Hints, clues, undo, autoplay, analysis and the risk meter mark a run as assisted.";

#[derive(Clone, Copy)]
pub enum HelpCommand {
    Close,
    /// Closes the help, and performs this action on the screen that it describes.
    Forward(KeyAction),
}

pub struct HelpScreen {
    hints: Vec<KeyHint>,
}

impl HelpScreen {
    pub fn new(hints: Vec<KeyHint>) -> Self {
        Self { hints }
    }
}

impl CommandHandler for HelpScreen {
    type Command = HelpCommand;

    fn list_commands(&self, _: &AppContext) -> CommandList<HelpCommand> {
        CommandList::new()
            .bind_keys(&[(KeyAction::Place, HelpCommand::Close)], "close")
            .bind_and_show(&[(KeyAction::Help, HelpCommand::Close)], "close")
    }

    fn find_mouse_command(&self, event: MouseEvent) -> Option<HelpCommand> {
        let (MouseAction::Press, HitTarget::Item(index)) = (event.action, event.target) else { return None };
        match self.hints.get(index)?.actions[..] {
            [action] => Some(HelpCommand::Forward(action)),
            _ => None,
        }
    }

    fn execute_command(&mut self, command: HelpCommand, _: &mut AppContext) -> ScreenCommand {
        match command {
            HelpCommand::Close => ScreenCommand::Close,
            HelpCommand::Forward(action) => ScreenCommand::ForwardToParent(action),
        }
    }
}

impl Screen for HelpScreen {
    fn draw_screen(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        render.draw_title(layout, "Help", vec![]);
        let mut keys_area = render.draw_panel(layout, layout.body);
        if keys_area.height > 20 {
            render.draw_heading(&mut keys_area, "Rules", "");
        }
        render.draw_text_block(&mut keys_area, vec![RULES.into()]);
        take_rows(&mut keys_area, layout.spacing);
        render.draw_heading(&mut keys_area, "Keys of this screen", "");
        let key_row_count = self.hints.len().div_ceil(2) as u16;
        draw_legend(render, split_rows(keys_area, key_row_count + 1).1);
        let bindings = &render.context.settings.bindings;
        let format_keys = |hint: &KeyHint| match hint.actions[..] {
            [action] => bindings.keys(action).iter().join(" "),
            _ => hint.actions.iter().map(|&action| bindings.format_label(action)).join(" "),
        };
        let columns = <[_; 2]>::from(split_columns(keys_area, keys_area.width / 2 + 2, 0));
        let row_count = usize::from(key_row_count).max(1);
        for ((hints, area), first_index) in self.hints.chunks(row_count).zip(columns).zip([0, row_count]) {
            for (index, row) in (first_index..first_index + hints.len()).zip(area.rows()) {
                render.register_hit_region(row, HitRegion::Item(index));
            }
            let width = 1 + hints.iter().map(|hint| format_keys(hint).chars().count()).max().unwrap_or(0);
            let accent = render.palette.accent;
            let lines = hints.iter().map(|hint| {
                Line::from(vec![format!("{:<width$}", format_keys(hint)).fg(accent).bold(), hint.label.into()])
            });
            render.draw_rows(area, lines.collect());
        }
    }
}

/// Draws a board for each state of the held piece, if there is room.
fn draw_legend(render: &mut RenderContext, area: Rect) {
    const BOARD: Bitboard = Bitboard(0xc3e7_0303_0000_0000);
    let cell_size = render.fit_cell_size((area.width / 27).min(area.height.saturating_sub(1) / 4));
    let Some(shape) = "xx/xx".parse().ok().filter(|_| cell_size >= 3) else { return };
    let examples = [("It fits", 1, 4), ("It clears a line", 5, 3), ("It does not fit", 4, 1)];
    for ((label, row, column), mut area) in examples.into_iter().zip(split_evenly::<3>(area, 1)) {
        let cursor = PieceCursor::from_clamped_coordinates(Piece { slot: 0, shape }, row, column);
        render.draw_heading(&mut area, label, "");
        let board = BoardWidget::from_colors(BOARD, ColorMap::default()).with_cursor(Some(cursor));
        board.draw_grid(render, Grid::from_center(area, BOARD_SIZE, BOARD_SIZE, cell_size));
    }
}
