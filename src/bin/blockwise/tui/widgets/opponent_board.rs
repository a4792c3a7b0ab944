//! The opponent's board in versus, with its score and its tray.

use blockwise::engine::BOARD_SIZE;
use blockwise::game::{GameState, PieceCursor};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::RenderContext;
use super::board::BoardWidget;
use super::grid::Grid;
use super::layout::{split_columns, take_rows};
use super::thumbnail::{THUMBNAIL_HEIGHT, THUMBNAIL_WIDTH};
use crate::tui::timeline::Timeline;

const TEXT_WIDTH: u16 = 3 * THUMBNAIL_WIDTH - 1;

pub struct OpponentWidget<'a> {
    pub state: &'a GameState,
    pub player_score: u64,
    pub cursor: Option<PieceCursor>,
    pub timeline: &'a Timeline,
}

impl OpponentWidget<'_> {
    pub fn draw_opponent(&self, render: &mut RenderContext, mut area: Rect) {
        let GameState { board, colors, tray, score_state, .. } = *self.state;
        let lead = match self.player_score as i64 - score_state.score as i64 {
            0 => "level".into(),
            lead @ 1.. => format!("you lead by {lead}").fg(render.palette.good),
            lead => format!("you trail by {}", -lead).fg(render.palette.bad),
        };
        render.draw_heading(&mut area, "CPU", lead);
        let cell_size = render.fit_cell_size((area.width.saturating_sub(TEXT_WIDTH + 1) / 8).min(area.height / 4));
        let (board_area, mut text_area) = split_columns(take_rows(&mut area, (4 * cell_size).max(7)), 8 * cell_size, 1);
        if cell_size > 0 {
            let board = BoardWidget::from_colors(board, colors).with_cursor(self.cursor).with_bot_control(true);
            let grid = Grid::from_center(board_area, BOARD_SIZE, BOARD_SIZE, cell_size);
            board.with_timeline(self.timeline).draw_grid(render, grid);
        }
        let status = match score_state.combo {
            _ if self.state.has_no_legal_move() => "stuck".fg(render.palette.bad),
            0 => "".into(),
            combo => format!("combo ×{combo}").fg(render.palette.warning),
        };
        let lines = vec![Line::default(), format!("{} points", score_state.score).bold().into(), status.into()];
        render.draw_rows(take_rows(&mut text_area, 4), lines);
        render.draw_thumbnails(take_rows(&mut text_area, THUMBNAIL_HEIGHT), &tray, None);
    }
}
