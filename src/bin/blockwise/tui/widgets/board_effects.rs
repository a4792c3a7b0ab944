//! The animations that are drawn over a board's cells.

use blockwise::engine::{Bitboard, Cell, StableRng};
use itertools::iproduct;
use ratatui::layout::Rect;

use super::RenderContext;
use super::font::PixelText;
use super::grid::Grid;
use super::pixels::PixelRect;
use crate::config::{Rgb, SurfaceColors};
use crate::tui::timeline::{Banner, VisualEvent, apply_ease_out};

const PARTICLES_PER_CELL: usize = 3;
/// On a smaller board, points and banners are omitted.
const MIN_LABELED_WIDTH: i32 = 16;

/// Returns the progress of the fade of `cell` at `progress` of a clear. It is negative before the sweep arrives.
pub fn compute_fade(cell: Cell, center: Cell, progress: f32) -> f32 {
    3.6 * progress - 0.11 * f32::from(cell.manhattan_distance(center))
}

impl RenderContext<'_> {
    pub(super) fn draw_placement_flashes(&mut self, grid: Grid, occupancy: Bitboard, events: &[(VisualEvent, f32)]) {
        for &(event, progress) in events {
            let VisualEvent::PiecePlaced(cells) = event else { continue };
            for cell in (cells & occupancy).iter_cells() {
                self.paint_pixels(grid.cell_area(cell), |_, _, color| color.adjust_brightness(0.6 * (1.0 - progress)));
            }
        }
    }

    pub(super) fn draw_board_effects(&mut self, grid: Grid, events: &[(VisualEvent, f32)]) {
        let (mut latest_points, mut latest_banner) = (None, None);
        for &(event, progress) in events {
            match event {
                VisualEvent::LinesCleared { cells, center, color_index, points } => {
                    if let Some(surface) = self.surface {
                        self.draw_particles(grid, cells, center, surface.blocks[color_index], progress);
                    }
                    latest_points = Some((center, points, progress));
                }
                VisualEvent::GemsCollected(cells) => {
                    let offset = (1.5 * grid.cell_size as f32 * progress * progress) as i32;
                    for cell in cells.iter_cells() {
                        self.draw_blended_gem(grid.block_area(cell).translate_by(0, -offset), 4.0 * (1.0 - progress));
                    }
                }
                VisualEvent::BannerShown(banner, cell) => latest_banner = Some((banner, cell, progress)),
                _ => {}
            }
        }
        // Overlapping numbers are illegible, so only the latest is drawn.
        latest_points.inspect(|&(center, points, progress)| self.draw_rising_points(grid, center, points, progress));
        latest_banner.inspect(|&(banner, cell, progress)| self.draw_banner(grid, banner, cell, progress));
    }

    /// The particles follow parabolas that depend only on their cell, so that a frame needs no state.
    fn draw_particles(&mut self, grid: Grid, cells: Bitboard, center: Cell, color: Rgb, progress: f32) {
        let (cell_size, size) = (grid.cell_size as f32, (grid.cell_size / 5).max(1));
        for cell in cells.iter_cells() {
            let age = (compute_fade(cell, center, progress) - 0.3) / 2.0;
            let mut rng = StableRng::new(cells.0, cell.index().into());
            for _ in (0..PARTICLES_PER_CELL).filter(|_| (0.0..1.0).contains(&age)) {
                let [horizontal, vertical] = [(); 2].map(|()| rng.sample_below(200) as f32 / 100.0 - 1.0);
                let offsets = [1.6 * horizontal * age, (1.5 * vertical - 1.5) * age + 2.5 * age * age];
                let [x, y] = offsets.map(|offset| (offset * cell_size) as i32);
                let area = grid.cell_area(cell).resize_centered(size, size).translate_by(x, y);
                let color = color.adjust_brightness(0.6 * (1.0 - age));
                self.paint_pixels(area, |_, _, current| color.mix_with(current, age * age));
            }
        }
    }

    fn draw_rising_points(&mut self, grid: Grid, center: Cell, points: u64, progress: f32) {
        let (label, size) = (format!("+{points}"), grid.cell_size);
        let start = grid.cell_area(center).translate_by(0, -(1.5 * size as f32 * apply_ease_out(progress)) as i32);
        let Some((surface, text)) = self.fit_pixel_text(grid, &label, (size + 2) / 6) else {
            return self.draw_board_label(grid, start, &label);
        };
        let mut area = start.resize_centered(text.width() + 2, text.height() + 2);
        area.x = area.x.min(grid.area.x + grid.area.width - area.width).max(grid.area.x);
        area.y = area.y.max(grid.area.y);
        let opacity = (4.0 * (1.0 - progress)).min(1.0);
        self.paint_pixels(area, |x, y, current| {
            let is_set = |(x_offset, y_offset)| text.find_character(x - x_offset, y - y_offset).is_some();
            match is_set((1, 1)) {
                true => current.mix_with(surface.foreground, opacity),
                false if iproduct!(0..3, 0..3).any(is_set) => current.mix_with(surface.inset, opacity),
                false => current,
            }
        });
    }

    /// The band opens, a highlight crosses its text, and it closes.
    fn draw_banner(&mut self, grid: Grid, banner: Banner, uncovered_cell: Cell, progress: f32) {
        let (label, color) = match banner {
            Banner::Combo(combo) => (format!("COMBO {combo}"), self.palette.warning),
            Banner::EmptyBoard => ("ALL CLEAR".into(), self.palette.good),
            Banner::NewBest => ("NEW BEST".into(), self.palette.blocks[7]),
            Banner::GameOver => ("GAME OVER".into(), self.palette.bad),
            Banner::StageCleared => ("CLEARED".into(), self.palette.good),
            Banner::Solved => ("SOLVED".into(), self.palette.good),
            Banner::Victory => ("YOU WIN".into(), self.palette.good),
        };
        let half_height = grid.area.height / 2;
        let half = PixelRect { height: half_height, ..grid.area }
            .translate_by(0, if uncovered_cell.row() < 4 { half_height } else { 0 });
        let Some(((surface, text), color)) =
            self.fit_pixel_text(grid, &label, grid.cell_size / 4).zip(Rgb::from_color(color))
        else {
            return self.draw_board_label(grid, half, &label);
        };
        let full_height = text.height() * 9 / 5 + 2;
        let height = (full_height as f32 * apply_ease_out((8.0 * progress).min(8.0 * (1.0 - progress)))) as i32;
        let (band, text_area) =
            (half.resize_centered(half.width, height), half.resize_centered(text.width(), text.height()));
        self.paint_pixels(band, |x, y, current| {
            let highlight = 1.0 - (((x + y) as f32 / band.width as f32) - (2.4 * progress - 0.4)).abs() * 5.0;
            match text.find_character(band.x + x - text_area.x, band.y + y - text_area.y) {
                _ if y == 0 || y == height - 1 => color,
                Some(_) => color.mix_with(surface.foreground, highlight),
                None => current.mix_with(surface.inset, 0.9),
            }
        });
    }

    fn fit_pixel_text(&self, grid: Grid, text: &str, max_scale: i32) -> Option<(SurfaceColors, PixelText)> {
        self.surface.copied().zip(PixelText::fit_to_width(text, max_scale, grid.area.width - 2))
    }

    /// Draws `label` in characters at the center of `area`, moved to lie within the grid.
    fn draw_board_label(&mut self, grid: Grid, area: PixelRect, label: &str) {
        if grid.area.width >= MIN_LABELED_WIDTH {
            let (center, width) = (area.center_position(), label.len() as u16 + 2);
            let row = Rect::new(center.x.saturating_sub(width / 2), center.y, width, 1).clamp(grid.area.to_rect());
            self.fill_background(row, |surface| surface.inset);
            self.draw_line(self.format_badge(label, self.palette.good), row);
        }
    }
}
