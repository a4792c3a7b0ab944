//! Panels, and the headings, buttons, borders and lists on them.

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType};

use super::layout::{ScreenLayout, split_columns, take_rows};
use super::pixels::BLANK_CELL;
use super::{HitRegion, RenderContext};
use crate::config::{KeyAction, Rgb, SurfaceColors};

impl RenderContext<'_> {
    /// Erases `area`, and paints it in the color that `select_color` returns if there is a surface.
    pub fn fill_background(&mut self, area: Rect, select_color: fn(&SurfaceColors) -> Rgb) {
        let colors = self.surface.map_or_default(|surface| (surface.foreground.into(), select_color(surface).into()));
        let area = area.intersection(self.buffer.area);
        for row in area.top()..area.bottom() {
            for cell in self.row_cells_mut(area, row) {
                *cell = BLANK_CELL;
                (cell.fg, cell.bg) = colors;
            }
        }
    }

    /// Returns the area inside the panel's padding.
    pub fn draw_panel(&mut self, layout: &ScreenLayout, area: Rect) -> Rect {
        self.fill_background(area, |surface| surface.panel);
        area.inner(Margin::new(1 + layout.spacing, layout.spacing))
    }

    /// Draws a heading in the first row of `area`, and removes that row. `note` is right-aligned.
    pub fn draw_heading<'t>(&mut self, area: &mut Rect, title: &'t str, note: impl Into<Line<'t>>) {
        let row = take_rows(area, 1);
        self.fill_background(row, |surface| surface.inset);
        let title = title.fg(self.palette.accent).bold();
        let title = if self.surface.is_some() { title } else { title.underlined() };
        self.draw_justified(row.inner(Margin::new(1, 0)), title, note);
    }

    /// Draws a centered button that acts as the key of `action` in the first row of `area`, and removes that row.
    pub fn draw_button(&mut self, area: &mut Rect, action: KeyAction, label: &str) {
        let line = Line::from(vec!["  ".into(), self.format_key(action), format!(" {label}  ").bold()]);
        let button = take_rows(area, 1).centered_horizontally(Constraint::Length(line.width() as u16));
        self.fill_background(button, |surface| surface.selection);
        self.draw_line(line, button);
        self.register_hit_region(button, HitRegion::KeyHint(action));
    }

    /// Returns the area inside the border.
    pub fn draw_border(&mut self, area: Rect, title: Line, is_selected: bool) -> Rect {
        let block = match is_selected {
            true => Block::bordered().border_type(BorderType::Thick).border_style(self.palette.accent),
            false => Block::bordered().border_type(BorderType::Rounded).border_style(Style::new().dim()),
        };
        let inner = block.inner(area);
        self.draw_widget(block.title(title.not_dim().centered()), area);
        inner
    }

    /// Registers `area` as the list item with this `index`, and marks it if it is selected. Call it before drawing
    /// the item's content. Returns the area after the marker.
    pub fn draw_item_background(&mut self, area: Rect, index: usize, is_selected: bool) -> Rect {
        self.register_hit_region(area, HitRegion::Item(index));
        if is_selected {
            self.fill_background(area, |surface| surface.selection);
            self.set_cell(area.as_position(), '▶', self.palette.accent.into());
            self.metadata.cursor_position = Some(area.as_position());
        }
        split_columns(area, 2, 0).1
    }

    /// Draws the page of `items` that contains `selected_index`.
    pub fn draw_list<T>(
        &mut self,
        area: Rect,
        selected_index: usize,
        items: impl Iterator<Item = T>,
        format_item: impl Fn(T) -> Line<'static>,
    ) {
        let height = usize::from(area.height.max(1));
        for ((index, item), row) in items.enumerate().skip(selected_index / height * height).zip(area.rows()) {
            let (is_selected, line) = (index == selected_index, format_item(item));
            let text_area = self.draw_item_background(row, index, is_selected);
            self.draw_line(if is_selected { line.bold() } else { line }, text_area);
        }
    }
}
