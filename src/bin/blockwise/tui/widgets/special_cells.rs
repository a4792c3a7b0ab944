//! Gems and ice, which are drawn over the blocks that hold them.

use blockwise::engine::{Bitboard, Cell};
use ratatui::style::Style;

use super::RenderContext;
use super::grid::Grid;
use super::pixels::PixelRect;
use crate::config::{Rgb, SurfaceColors};

pub const GEM_COLOR_INDEX: usize = 7;
const ICE_COLOR_INDEX: usize = 2;
/// Below this size in pixels, a gem or ice is marked by a character.
const MIN_SPRITE_SIZE: i32 = 3;

/// Returns the color of the pixel at `x` and `y` of a faceted diamond, or `None` outside it.
fn shade_gem(surface: &SurfaceColors, size: i32, x: i32, y: i32) -> Option<Rgb> {
    // The offsets from the center are in half pixels.
    let (horizontal, vertical) = (2 * x + 1 - size, 2 * y + 1 - size);
    let (distance, radius) = (horizontal.abs() + vertical.abs(), size - size % 2 - 2 * (size / 8));
    let brightness = match (horizontal <= 0, vertical <= 0) {
        _ if 3 * distance <= radius => 0.85,
        (true, true) => 0.5,
        (false, true) => 0.2,
        (true, false) => 0.0,
        (false, false) => -0.2,
    };
    (distance <= radius).then(|| surface.blocks[GEM_COLOR_INDEX].maximize_value().adjust_brightness(brightness))
}

/// A pale block with a bright frame and a diagonal streak.
fn shade_ice(surface: &SurfaceColors, size: i32, x: i32, y: i32) -> Rgb {
    let (last, stroke_width) = (size - 1, (size / 6).max(1));
    let brightness = match (x.min(y), x.max(y)) {
        (_, max) if max > last - stroke_width => 0.15,
        (min, _) if min < stroke_width => 0.85,
        _ if (x + y - last).abs() < stroke_width => 0.95,
        _ => 0.55,
    };
    surface.blocks[ICE_COLOR_INDEX].maximize_value().adjust_brightness(brightness)
}

impl RenderContext<'_> {
    pub fn draw_special_cells(&mut self, grid: Grid, gems: Bitboard, ice: Bitboard) {
        for cell in (gems | ice).iter_cells() {
            let (has_gem, has_ice) = (gems.contains(cell), ice.contains(cell));
            match self.surface {
                Some(surface) if grid.cell_size >= MIN_SPRITE_SIZE => {
                    self.draw_special_sprite(surface, grid, cell, has_gem, has_ice);
                }
                _ => self.draw_special_symbol(grid.cell_area(cell), has_gem, has_ice),
            }
        }
    }

    /// Draws a gem alone, blended with what is under it.
    pub fn draw_blended_gem(&mut self, area: PixelRect, opacity: f32) {
        let Some(surface) = self.surface else { return };
        self.paint_pixels(area, |x, y, current| {
            shade_gem(surface, area.width, x, y).map_or(current, |color| current.mix_with(color, opacity))
        });
    }

    fn draw_special_sprite(&mut self, surface: &SurfaceColors, grid: Grid, cell: Cell, has_gem: bool, has_ice: bool) {
        let area = grid.block_area(cell);
        self.paint_pixels(area, |x, y, current| {
            let gem = shade_gem(surface, area.width, x, y).filter(|_| has_gem);
            match (gem, has_ice) {
                (Some(color), true) => color.mix_with(surface.blocks[GEM_COLOR_INDEX].adjust_brightness(-0.15), 0.65),
                (Some(color), false) => color,
                (None, true) => shade_ice(surface, area.width, x, y),
                (None, false) => current.adjust_brightness(-0.4),
            }
        });
    }

    fn draw_special_symbol(&mut self, area: PixelRect, has_gem: bool, has_ice: bool) {
        let (symbol, color_index) = match (has_gem, has_ice) {
            (true, true) => ('◇', ICE_COLOR_INDEX),
            (true, false) => ('◆', GEM_COLOR_INDEX),
            _ => ('2', ICE_COLOR_INDEX),
        };
        let style = match self.surface {
            Some(surface) => {
                let (background, foreground) = match has_ice {
                    true => (surface.blocks[color_index].adjust_brightness(0.6), Rgb::BLACK),
                    false => (surface.blocks[color_index].adjust_brightness(-0.3), Rgb::WHITE),
                };
                self.fill_pixels(area, background);
                Style::new().fg(foreground.into()).bg(background.into())
            }
            None => Style::from(self.palette.blocks[color_index]).bold(),
        };
        self.set_cell(area.center_position(), symbol, style);
    }
}
