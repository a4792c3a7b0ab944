//! Bar charts and progress bars.

use blockwise::game::ActionLog;
use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};

use super::RenderContext;
use super::pixels::PixelRect;
use crate::text::chart::render_bars;

const MIN_POINTS_CHART_HEIGHT: u16 = 4;

impl RenderContext<'_> {
    /// Plots the points of the latest of the first `action_count` actions of `log`, with clears highlighted.
    pub fn draw_points_chart(&mut self, mut area: Rect, log: &ActionLog, action_count: usize) {
        if area.height < MIN_POINTS_CHART_HEIGHT || action_count == 0 {
            return;
        }
        let pitch = 2 + usize::from(area.width / 80);
        let bar_count = action_count.min(usize::from(area.width) / pitch);
        let states = log.iter_states_from(action_count - bar_count).take(bar_count + 1);
        let moves = states.tuple_windows().map(|(before, after)| {
            (after.score_state.score - before.score_state.score, after.score_state.combo > before.score_state.combo)
        });
        let moves = moves.collect_vec();
        let max_points = moves.iter().map(|&(points, _)| points).max().unwrap_or(0);
        self.draw_heading(&mut area, "Points per move", format!("top +{max_points}").dim());
        let plain_color = self.surface.map_or_default(|surface| surface.inactive_block.into());
        let to_bar = |(points, is_clear): (u64, bool)| {
            (points as f64 / max_points.max(20) as f64, if is_clear { self.palette.warning } else { plain_color })
        };
        let bars = moves.into_iter().map(to_bar).collect_vec();
        self.draw_bar_chart(area, &bars, pitch);
    }

    /// Fills `fraction` of `area` with `color`.
    pub fn draw_progress_bar(&mut self, area: PixelRect, fraction: f32, color: Color) {
        let filled_width = (fraction * area.width as f32).ceil() as i32;
        self.surface.inspect(|surface| self.fill_pixels(area, surface.selection));
        self.draw_bitmap(area, color, |x, _| x < filled_width);
    }

    /// Draws a bar for each height in `0.0..=1.0`, every `pitch` columns. Bars have a gap if `pitch` exceeds 1.
    pub fn draw_bar_chart(&mut self, area: Rect, bars: &[(f64, Color)], pitch: usize) {
        let heights = bars.iter().map(|&(height, _)| height.max(0.001)).collect_vec();
        let bar_width = (pitch - 1).max(1);
        let format_row = |row: String| {
            let symbols = row.chars().map(|symbol| format!("{:<pitch$}", symbol.to_string().repeat(bar_width)));
            symbols.zip(bars).map(|(text, &(_, color))| text.fg(color)).collect()
        };
        self.draw_rows(area, render_bars(&heights, area.height.into()).into_iter().map(format_row).collect());
    }
}
