//! The frame buffer with the theme and the key bindings.

use std::time::Duration;

use ratatui::buffer::{Buffer, Cell, CellDiffOption};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::widgets::Widget;

use super::{HitMap, HitRegion};
use crate::config::{SurfaceColors, TextColors};
use crate::tui::context::AppContext;
use crate::tui::timeline::{Timeline, VisualEvent};

/// What a frame contains besides its cells.
#[derive(Default)]
pub struct FrameMetadata {
    pub hit_map: HitMap,
    /// The held piece or the selected item, for screen readers and magnifiers.
    pub cursor_position: Option<Position>,
}

pub struct RenderContext<'a> {
    pub context: &'a AppContext,
    /// For text on a panel.
    pub palette: TextColors,
    pub surface: Option<&'a SurfaceColors>,
    pub is_ascii: bool,
    /// The time at which timelines are sampled.
    pub animation_time: Duration,
    pub metadata: FrameMetadata,
    pub(super) buffer: &'a mut Buffer,
    pub(super) clip_area: Rect,
}

impl<'a> RenderContext<'a> {
    pub fn new(buffer: &'a mut Buffer, context: &'a AppContext) -> Self {
        let (palette, is_ascii) = (&context.settings.palette, context.settings.is_ascii());
        let surface = palette.surface.as_ref().filter(|_| !is_ascii);
        Self {
            context,
            palette: surface.map_or(palette.page, |surface| surface.text),
            surface,
            is_ascii,
            animation_time: context.now(),
            metadata: FrameMetadata::default(),
            clip_area: buffer.area,
            buffer,
        }
    }

    /// Gives dim text on panels a color of known contrast, since terminals differ in how they dim.
    pub fn finish_frame(self) -> FrameMetadata {
        if let Some(surface) = self.surface {
            let is_dim_on_panel = |cell: &&mut Cell| cell.modifier.contains(Modifier::DIM) && cell.bg != Color::Reset;
            for cell in self.buffer.content.iter_mut().filter(is_dim_on_panel) {
                cell.set_style(Style::new().not_dim().fg(surface.dim_foreground.into()));
            }
        }
        self.metadata
    }

    pub fn register_hit_region(&mut self, area: Rect, region: HitRegion) {
        self.metadata.hit_map.0.push((area, region));
    }

    /// Calls `draw`, whose pixels and cells are confined to `area`.
    pub fn draw_clipped(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        let outer_area = self.clip_area;
        self.clip_area = outer_area.intersection(area);
        draw(self);
        self.clip_area = outer_area;
    }

    pub fn sample_timeline(&self, timeline: Option<&Timeline>) -> Vec<(VisualEvent, f32)> {
        timeline.map_or_default(|timeline| timeline.sample_events(self.animation_time).collect())
    }

    /// The widget may draw wide characters, so the cells of `area` lose their forced width.
    pub fn draw_widget(&mut self, widget: impl Widget, area: Rect) {
        let area = area.intersection(self.buffer.area);
        for row in area.top()..area.bottom() {
            self.row_cells_mut(area, row).iter_mut().for_each(|cell| cell.diff_option = CellDiffOption::None);
        }
        widget.render(area, self.buffer);
    }

    /// Keeps the cell's background unless `style` has one.
    pub fn set_cell(&mut self, position: Position, symbol: char, style: Style) {
        if self.clip_area.contains(position) {
            let foreground = self.foreground_color();
            let cell = &mut self.buffer[position];
            (cell.fg, cell.modifier) = (foreground, Modifier::empty());
            cell.set_char(symbol).set_style(style);
        }
    }

    /// Returns the cells of `area` in `row`. Both must be within the window.
    pub(super) fn row_cells_mut(&mut self, area: Rect, row: u16) -> &mut [Cell] {
        let start = if area.is_empty() { 0 } else { self.buffer.index_of(area.x, row) };
        &mut self.buffer.content[start..][..area.width.into()]
    }

    pub fn foreground_color(&self) -> Color {
        self.surface.map_or_default(|surface| surface.foreground.into())
    }
}
