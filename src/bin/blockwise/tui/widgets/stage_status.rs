//! The goal of a stage , with its progress and its remaining moves.

use blockwise::game::GameState;
use blockwise::game::stage::{Goal, StageState};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::RenderContext;
use super::font::{GLYPH_HEIGHT, PixelText};
use super::pixels::PixelRect;
use super::special_cells::GEM_COLOR_INDEX;
use crate::text::format::format_count;
use crate::text::stage::format_goal;

/// A move limit is highlighted from this number of remaining moves.
const LOW_MOVE_COUNT: u32 = 5;

/// Returns the progress as text, and as a fraction of the goal if it has a count.
fn format_progress(state: &GameState, stage: &StageState) -> (String, Option<f32>) {
    let (progress, target) = (stage.measure_progress(&state.score_state).min(stage.goal.target()), stage.goal.target());
    match stage.goal {
        Goal::EmptyBoard => (format!("{} left", state.board.count_cells()), None),
        _ => (format!("{progress}/{target}"), Some(progress as f32 / target as f32)),
    }
}

impl RenderContext<'_> {
    /// Draws the goal with its progress in one row, and removes that row.
    pub fn draw_goal_heading(&mut self, area: &mut Rect, state: &GameState) {
        if let Some(stage) = &state.stage {
            self.draw_heading(area, &format_goal(stage.goal), format_progress(state, stage).0.bold());
        }
    }

    /// Draws the progress in large digits, beside a bar.
    pub fn draw_goal_progress(&mut self, area: Rect, state: &GameState) {
        let Some(stage) = &state.stage else { return };
        let ((label, fraction), pixels) = (format_progress(state, stage), PixelRect::from(area));
        let Some(text) = PixelText::fit_to_width(&label.to_uppercase(), pixels.height / GLYPH_HEIGHT, pixels.width)
        else {
            return;
        };
        let color = match stage.goal {
            _ if stage.is_won => self.palette.good,
            Goal::Gems(_) => self.palette.blocks[GEM_COLOR_INDEX],
            _ => self.palette.warning,
        };
        let pixels =
            pixels.resize_centered(pixels.width, text.height()).translate_by(0, (pixels.height - text.height()) % 2);
        self.draw_pixel_text(pixels, &text, self.foreground_color());
        let offset = text.width() + 2 * text.height() / GLYPH_HEIGHT;
        let bar = PixelRect { x: pixels.x + offset, width: pixels.width - offset, ..pixels };
        if let Some(fraction) = fraction.filter(|_| bar.width > 2) {
            self.draw_progress_bar(bar.resize_centered(bar.width, 3 * bar.height / GLYPH_HEIGHT), fraction, color);
        }
    }

    pub fn format_remaining_moves(&self, stage: &StageState) -> Line<'static> {
        stage.remaining_move_count.filter(|_| !stage.is_won).map_or_default(|count| {
            let text = format!("{} left", format_count(count, "move")).bold();
            if count <= LOW_MOVE_COUNT { text.fg(self.palette.bad) } else { text }.into()
        })
    }
}
