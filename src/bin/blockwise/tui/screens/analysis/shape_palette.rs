//! All shapes of the phone game in a table. A shape's number is its row followed by its column.

use blockwise::engine::{Rules, Shape, TRAY_SIZE, Tray};
use blockwise::game::{ColorMap, Direction};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::tui::widgets::layout::{ScreenLayout, split_columns, take_rows};
use crate::tui::widgets::{HitRegion, RenderContext};

const COLUMN_COUNT: usize = 9;

pub struct ShapePalette {
    shapes: Vec<Shape>,
    selected_index: usize,
    /// The index of the row whose digit was typed.
    typed_row: Option<usize>,
}

impl ShapePalette {
    pub fn new() -> Self {
        Self { shapes: Rules::phone().iter_shapes().collect(), selected_index: 0, typed_row: None }
    }

    pub fn selected_index(&self) -> usize {
        self.selected_index
    }

    pub fn select_shape(&mut self, index: usize) -> Shape {
        (self.selected_index, self.typed_row) = (index, None);
        self.shapes[index]
    }

    /// Returns the shape if `digit` completes its number. A digit that fits no number cancels the entry.
    pub fn enter_digit(&mut self, digit: char) -> Option<Shape> {
        let offset = digit.to_digit(10)?.checked_sub(1).map(|offset| offset as usize);
        let Some(row) = self.typed_row.take() else {
            self.typed_row = offset.filter(|row| row * COLUMN_COUNT < self.shapes.len());
            return None;
        };
        let index = Some(row * COLUMN_COUNT + offset?).filter(|&index| index < self.shapes.len())?;
        Some(self.select_shape(index))
    }

    /// Returns whether a digit was pending.
    pub fn cancel_digit(&mut self) -> bool {
        self.typed_row.take().is_some()
    }

    pub fn move_selection(&mut self, direction: Direction) {
        let (row_offset, column_offset) = direction.to_offset();
        let offset = row_offset as isize * COLUMN_COUNT as isize + column_offset as isize;
        let index = self.selected_index.checked_add_signed(offset).filter(|&index| index < self.shapes.len());
        self.select_shape(index.unwrap_or(self.selected_index));
    }

    /// Draws the table, and beside it the pieces of `tray` that are chosen.
    pub fn draw_palette(&self, render: &mut RenderContext, layout: &ScreenLayout, tray: Tray) {
        let area = render.draw_panel(layout, layout.body);
        let row_count = self.shapes.len().div_ceil(COLUMN_COUNT);
        let (card_width, card_height) = (area.width / (COLUMN_COUNT as u16 + 1), area.height / row_count as u16);
        let max_size = ((card_width - 1) / 5).min(2 * (card_height - 1) / 5);
        let cell_size = render.fit_cell_size(max_size).max(1);
        let (table_area, tray_area) = split_columns(area, card_width * COLUMN_COUNT as u16, 0);
        for (index, &shape) in self.shapes.iter().enumerate() {
            let (row, column) = (index / COLUMN_COUNT, index % COLUMN_COUNT);
            let (x, y) = (table_area.x + card_width * column as u16, table_area.y + card_height * row as u16);
            let mut card = Rect::new(x, y, card_width, card_height);
            render.register_hit_region(card, HitRegion::Item(index));
            if (row + column) % 2 == 1 {
                render.fill_background(card, |surface| surface.inset);
            }
            let number = format!("{}{}", row + 1, column + 1);
            let label = match self.typed_row.map_or(index == self.selected_index, |typed_row| typed_row == row) {
                true => {
                    render.fill_background(card, |surface| surface.selection);
                    render.metadata.cursor_position = Some(card.as_position());
                    render.format_badge(&number, render.palette.accent)
                }
                false => number.dim(),
            };
            render.draw_shape(take_rows(&mut card, card_height - 1), shape, ColorMap::shape_color(shape), cell_size);
            render.draw_line(Line::from(label).centered(), card);
        }
        render.fill_background(tray_area, |surface| surface.empty[0]);
        let slot_areas = tray_area.layout::<TRAY_SIZE>(&Layout::vertical([Constraint::Fill(1); TRAY_SIZE]));
        for ((shape, mut area), label) in tray.into_iter().zip(slot_areas).zip(["Left", "Middle", "Right"]) {
            render.draw_line(Line::from(label).bold().centered(), take_rows(&mut area, 1));
            let cell_size = render.fit_cell_size((area.width / 5).min(2 * area.height / 5)).max(1);
            shape.inspect(|&shape| render.draw_shape(area, shape, ColorMap::shape_color(shape), cell_size));
        }
    }
}
