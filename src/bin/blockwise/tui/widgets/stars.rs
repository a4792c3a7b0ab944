//! The stars of a stage, as text and as sprites.

use blockwise::game::stage::MAX_STAR_COUNT;
use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use super::RenderContext;
use super::layout::take_rows;
use super::pixels::PixelRect;
use crate::text::stage::format_stars;

const STAR_BITMAP: [&str; 8] =
    ["....#....", "....#....", "...###...", "#########", ".#######.", "..#####..", "..##.##..", ".##...##."];
const STAR_WIDTH: i32 = 9;
const STAR_HEIGHT: i32 = 8;

impl RenderContext<'_> {
    /// The stars of an assisted win have another color.
    pub fn format_star_spans(&self, star_count: u8, is_assisted: bool) -> [Span<'static>; 2] {
        let [earned, missing] = format_stars(star_count);
        [earned.fg(self.get_star_color(is_assisted)), missing.dim()]
    }

    /// Draws three large stars at the top of `area`, and removes those rows. A missing star is dim or dotted.
    pub fn draw_large_stars(&mut self, area: &mut Rect, star_count: u8, is_assisted: bool, max_row_count: u16) {
        let pitch = STAR_WIDTH + 2;
        let scale = (i32::from(area.width) / (3 * pitch)).min(2 * i32::from(max_row_count) / STAR_HEIGHT);
        if self.is_ascii || scale == 0 {
            let line = Line::from_iter(self.format_star_spans(star_count, is_assisted));
            return self.draw_line(line.centered(), take_rows(area, 1));
        }
        let row = PixelRect::from(take_rows(area, (scale * STAR_HEIGHT / 2) as u16));
        for index in 0..MAX_STAR_COUNT {
            let star = row.resize_centered(scale * STAR_WIDTH, row.height);
            let is_earned = index < star_count;
            let color = match self.surface {
                _ if is_earned => self.get_star_color(is_assisted),
                Some(surface) => surface.selection.into(),
                None => Color::Reset,
            };
            let is_solid = is_earned || self.surface.is_some();
            self.draw_bitmap(star.translate_by((i32::from(index) - 1) * scale * pitch, 0), color, |x, y| {
                STAR_BITMAP[(y / scale) as usize].as_bytes()[(x / scale) as usize] == b'#'
                    && (is_solid || (x + y) % 2 == 0)
            });
        }
    }

    fn get_star_color(&self, is_assisted: bool) -> Color {
        if is_assisted { self.palette.accent } else { self.palette.warning }
    }
}
