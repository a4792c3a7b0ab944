//! The tray and its slots.

use blockwise::engine::{Bitboard, Shape, TRAY_SIZE, Tray};
use blockwise::game::stage::TrayGems;
use blockwise::game::{ColorMap, GameState, PieceCursor};
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::grid::{CellState, Grid};
use super::layout::{ScreenLayout, split_evenly, split_rows, take_rows};
use super::pixels::PixelRect;
use super::{HitRegion, RenderContext};
use crate::config::KeyAction;
use crate::tui::timeline::{Timeline, VisualEvent, apply_ease_out};

#[derive(Default)]
pub struct TrayWidget<'a> {
    pub tray: Tray,
    /// A piece that has no legal origin on this board is marked.
    pub board: Bitboard,
    pub gems: TrayGems,
    pub cursor: Option<PieceCursor>,
    pub timeline: Option<&'a Timeline>,
}

impl TrayWidget<'_> {
    pub fn from_state(state: &GameState, cursor: Option<PieceCursor>) -> Self {
        let gems = state.stage.map_or_default(|stage| stage.tray_gems);
        Self { tray: state.tray, board: state.board, gems, cursor, timeline: None }
    }

    /// Draws at the top of `area`, and removes those rows.
    pub fn draw_tray(&self, render: &mut RenderContext, layout: &ScreenLayout, area: &mut Rect) {
        let (slot_areas, cell_size) = render.take_slot_areas(layout, area);
        let deal_progress = render
            .sample_timeline(self.timeline)
            .into_iter()
            .rev()
            .find_map(|(event, progress)| (event == VisualEvent::TrayDealt).then_some(progress));
        for ((slot, shape), slot_area) in (0..).zip(self.tray).zip(slot_areas) {
            let is_unplaceable = shape.is_some_and(|shape| !shape.has_legal_origin(self.board));
            let is_selected = self.cursor.is_some_and(|cursor| cursor.0.slot == slot);
            let note = if is_unplaceable { "no room" } else { "" };
            let slot_grid = render.draw_slot(slot_area, cell_size, slot, is_selected, note);
            let Some(shape) = shape else { continue };
            let remaining =
                deal_progress.map_or(0.0, |progress| 1.0 - apply_ease_out(1.4 * progress - 0.2 * f32::from(slot)));
            let grid = Grid::from_center(slot_grid.area, shape.width(), shape.height(), cell_size)
                .translate_by((remaining * f32::from(slot_area.width)) as i32, 0);
            let gem = Bitboard::from_iter(self.gems[usize::from(slot)]);
            // The gem of a small cell is a character, so the cell must not straddle two rows.
            let grid = grid.translate_by(0, if gem.is_empty() || cell_size > 2 { 0 } else { -(grid.area.y % 2) });
            let state =
                if is_unplaceable { CellState::Inactive } else { CellState::Filled(ColorMap::shape_color(shape)) };
            render.draw_clipped(slot_grid.area.to_rect(), |render| {
                shape.mask().iter_cells().for_each(|cell| render.draw_grid_cell(grid, cell, state));
                render.draw_special_cells(grid, gem, Bitboard::EMPTY);
            });
        }
    }
}

impl RenderContext<'_> {
    /// Removes the tray's rows from the top of `area`. Returns the area of each slot, and the size of its cells.
    pub fn take_slot_areas(&self, layout: &ScreenLayout, area: &mut Rect) -> ([Rect; TRAY_SIZE], u16) {
        let border_width = if self.surface.is_some() { 0 } else { 1 };
        let max_size = area.width.saturating_sub(6 * border_width + 2 * layout.spacing.min(1)) / 15;
        let cell_size = self.fit_cell_size(max_size.min(layout.body.height / 10)).max(2);
        let tray_area = take_rows(area, (5 * cell_size).div_ceil(2) + 1 + border_width.max(layout.spacing.min(1)));
        (split_evenly(tray_area, layout.spacing.min(1 - border_width)), cell_size)
    }

    /// Draws the background and the label of a slot, and returns its 5×5 grid.
    pub fn draw_slot(&mut self, area: Rect, cell_size: u16, slot: u8, is_selected: bool, warning: &str) -> Grid {
        let key = self.format_key([KeyAction::Piece1, KeyAction::Piece2, KeyAction::Piece3][usize::from(slot)]);
        let label = Line::from(vec![" ".into(), key, " ".into(), warning.fg(self.palette.bad)]);
        let content_area = if self.surface.is_some() {
            self.fill_background(area, if is_selected { |surface| surface.selection } else { |surface| surface.inset });
            let (label_row, content_area) = split_rows(area, 1);
            self.draw_line(label, label_row);
            content_area
        } else {
            self.draw_border(area, label, is_selected);
            area.inner(Margin::new(1, 1))
        };
        let top_area = PixelRect { height: 5 * i32::from(cell_size), ..content_area.into() };
        let grid = Grid::from_center(top_area, Shape::MAX_SIZE, Shape::MAX_SIZE, cell_size);
        self.register_hit_region(area, HitRegion::Slot(slot, grid));
        grid
    }
}
