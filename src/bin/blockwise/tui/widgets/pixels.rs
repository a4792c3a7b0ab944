//! Pixels in half blocks: a character cell is one pixel wide and two pixels high.

use std::num::NonZeroU16;

use ratatui::buffer::{Cell, CellDiffOption};
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use super::RenderContext;
use crate::config::Rgb;

const UPPER_HALF_BLOCK: &str = "▀";
pub(super) const BLANK_CELL: Cell = force_single_width(Cell::EMPTY);
const HALF_BLOCK_CELL: Cell = force_single_width(Cell::new(UPPER_HALF_BLOCK));

/// The diff of two frames skips the Unicode width lookup for a cell with a forced width.
const fn force_single_width(mut cell: Cell) -> Cell {
    cell.diff_option = CellDiffOption::ForcedWidth(NonZeroU16::MIN);
    cell
}

/// A rectangle in the pixels of the window. It may extend past the window.
#[derive(Clone, Copy, Debug)]
pub struct PixelRect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl From<Rect> for PixelRect {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self { x: x.into(), y: 2 * i32::from(y), width: width.into(), height: 2 * i32::from(height) }
    }
}

impl PixelRect {
    /// Returns the rectangle of this size that has the same center.
    pub fn resize_centered(self, width: i32, height: i32) -> Self {
        Self { x: self.x + (self.width - width) / 2, y: self.y + (self.height - height) / 2, width, height }
    }

    pub fn translate_by(self, x_offset: i32, y_offset: i32) -> Self {
        Self { x: self.x + x_offset, y: self.y + y_offset, ..self }
    }

    /// Returns the character cell that contains the center.
    pub fn center_position(self) -> Position {
        let (x, y) = (self.x + (self.width - 1) / 2, (self.y + (self.height - 1) / 2) / 2);
        Position::new(x.max(0) as u16, y.max(0) as u16)
    }

    /// Returns the character cells that contain at least one of the pixels.
    pub fn to_rect(self) -> Rect {
        let [left, top, right, bottom] =
            [self.x, self.y.div_euclid(2), self.x + self.width, (self.y + self.height + 1).div_euclid(2)]
                .map(|coordinate| coordinate.max(0) as u16);
        Rect::new(left, top, right.saturating_sub(left), bottom.saturating_sub(top))
    }
}

impl RenderContext<'_> {
    /// Replaces each pixel of `area` with `shade(x, y, current_color)`, where `x` and `y` are relative to `area`.
    /// Pixels outside the panels are left alone.
    pub fn paint_pixels(&mut self, area: PixelRect, shade: impl Fn(i32, i32, Rgb) -> Rgb) {
        self.update_cells(area, |cell, x, rows| {
            let top = if cell.symbol() == UPPER_HALF_BLOCK { cell.fg } else { cell.bg };
            let [Color::Rgb(r0, g0, b0), Color::Rgb(r1, g1, b1)] = [top, cell.bg] else { return };
            let current = [Rgb([r0, g0, b0]), Rgb([r1, g1, b1])];
            let top = rows[0].map_or(current[0], |y| shade(x, y, current[0]));
            let bottom = rows[1].map_or(current[1], |y| shade(x, y, current[1]));
            if [top, bottom] != current {
                *cell = if top == bottom { BLANK_CELL } else { HALF_BLOCK_CELL };
                (cell.fg, cell.bg) = (if top == bottom { Color::Reset } else { top.into() }, bottom.into());
            }
        });
    }

    /// Like [`Self::paint_pixels`] with a constant `color`.
    pub fn fill_pixels(&mut self, area: PixelRect, color: Rgb) {
        // A character cell that is covered completely does not depend on its content, which makes it much faster.
        let (top_height, bottom_height) = (area.y.rem_euclid(2), (area.y + area.height).rem_euclid(2));
        let interior = PixelRect { y: area.y + top_height, height: area.height - top_height - bottom_height, ..area };
        self.update_cells(interior, |cell, _, _| {
            if matches!(cell.bg, Color::Rgb(..)) {
                *cell = BLANK_CELL;
                cell.bg = color.into();
            }
        });
        for (y, height) in [(area.y, top_height), (interior.y + interior.height, bottom_height)] {
            if height > 0 && area.height > 0 {
                self.paint_pixels(PixelRect { y, height, ..area }, |_, _, _| color);
            }
        }
    }

    /// Draws the pixels of `area` for which `is_set(x, y)` holds. It needs no panel.
    pub fn draw_bitmap(&mut self, area: PixelRect, color: Color, is_set: impl Fn(i32, i32) -> bool) {
        match self.surface.and(Rgb::from_color(color)) {
            Some(color) => self.paint_pixels(area, |x, y, current| if is_set(x, y) { color } else { current }),
            None => self.update_cells(area, |cell, x, rows| {
                let [top, bottom] = rows.map(|y| usize::from(y.is_some_and(|y| is_set(x, y))));
                cell.set_char([' ', '▀', '▄', '█'][top + 2 * bottom]).set_fg(color);
            }),
        }
    }

    /// Calls `update` for each visible character cell of `area`, with the relative coordinates of its two pixels.
    /// A pixel outside `area` is `None`.
    fn update_cells(&mut self, area: PixelRect, update: impl Fn(&mut Cell, i32, [Option<i32>; 2])) {
        let visible = area.to_rect().intersection(self.clip_area);
        for row in visible.top()..visible.bottom() {
            let top = 2 * i32::from(row) - area.y;
            let rows = [(top >= 0).then_some(top), (top + 1 < area.height).then_some(top + 1)];
            for (x, cell) in (i32::from(visible.x) - area.x..).zip(self.row_cells_mut(visible, row)) {
                update(cell, x, rows);
            }
        }
    }
}
