//! The score as text and in large digits, and the state of the combo.

use blockwise::engine::Shape;
use blockwise::game::GameState;
use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use super::RenderContext;
use super::font::{GLYPH_HEIGHT, PixelText};
use super::layout::{ScreenLayout, split_columns, take_rows};
use super::pixels::PixelRect;
use super::thumbnail::THUMBNAIL_WIDTH;
use crate::text::format::{format_abbreviated, format_count};
use crate::tui::timeline::{Timeline, VisualEvent, apply_ease_out};

const PREVIEW_LABEL: &str = "next ";

#[derive(Default)]
pub struct ScoreboardWidget<'a> {
    pub score: u64,
    /// The record, or the score of the opponent.
    pub score_to_beat: Line<'static>,
    /// The row below the digits.
    pub status: Line<'static>,
    /// The piece of the next tray that the dealer shows.
    pub preview: Option<Shape>,
    pub timeline: Option<&'a Timeline>,
}

impl ScoreboardWidget<'_> {
    /// Draws at the top of `area`, and removes those rows. Only the large digits count up; the text is exact.
    pub fn draw_scoreboard(self, render: &mut RenderContext, layout: &ScreenLayout, area: &mut Rect) {
        render.draw_justified(take_rows(area, 1), format_score(self.score), self.score_to_beat);
        let pending_points = render.sample_timeline(self.timeline).into_iter().map(|(event, progress)| match event {
            VisualEvent::ScoreIncreased(points) => (points as f32 * (1.0 - apply_ease_out(progress))) as u64,
            _ => 0,
        });
        let displayed_score = self.score.saturating_sub(pending_points.sum());
        let has_digits_or_preview = !render.is_ascii || self.preview.is_some();
        let row_count = if has_digits_or_preview { count_digit_rows(layout) } else { 0 };
        let mut digit_area = take_rows(area, row_count);
        if let Some(shape) = self.preview {
            let preview_width = PREVIEW_LABEL.len() as u16 + THUMBNAIL_WIDTH;
            let preview_area;
            (digit_area, preview_area) = split_columns(digit_area, digit_area.width.saturating_sub(preview_width), 1);
            let (label_area, shape_area) = split_columns(preview_area, PREVIEW_LABEL.len() as u16, 0);
            render.draw_rows(label_area, vec![Line::default(), PREVIEW_LABEL.dim().into()]);
            render.draw_thumbnails(shape_area, &[Some(shape)], None);
        }
        let color = if displayed_score < self.score { render.palette.warning } else { render.foreground_color() };
        if !render.is_ascii {
            render.draw_large_number(digit_area, displayed_score, "", color);
        }
        render.draw_line(self.status, take_rows(area, 1));
        take_rows(area, layout.spacing);
    }
}

pub fn format_score(score: u64) -> Line<'static> {
    vec!["Score ".dim(), score.to_string().bold()].into()
}

/// Returns the height of large digits in rows.
pub fn count_digit_rows(layout: &ScreenLayout) -> u16 {
    let scale = (layout.body.height / 16).min(layout.cell_size / 3).max(1);
    5 * scale / 2 + 1
}

impl RenderContext<'_> {
    /// Draws `number` and `suffix` as large as fits in `area`, abbreviated if necessary. In ASCII mode it is text.
    pub fn draw_large_number(&mut self, area: Rect, number: u64, suffix: &str, color: Color) {
        let label = format_abbreviated(number, (usize::from(area.width) + 1) / 4) + suffix;
        let pixels = PixelRect::from(area);
        match PixelText::fit_to_width(&label, pixels.height / GLYPH_HEIGHT, pixels.width).filter(|_| !self.is_ascii) {
            Some(text) => {
                self.draw_pixel_text(pixels.translate_by(0, (pixels.height - text.height()) / 2), &text, color)
            }
            None => self.draw_line(label.fg(color).bold(), area),
        }
    }

    pub fn format_best_score(&self, best_score: u64, is_new_best: bool) -> Line<'static> {
        match best_score {
            0 => Line::default(),
            _ if is_new_best => "New best".fg(self.palette.good).bold().into(),
            _ => vec!["Best ".dim(), best_score.to_string().into()].into(),
        }
    }

    /// `ended_combo` is the length of a combo that the last move ended.
    pub fn format_combo(&self, state: &GameState, ended_combo: Option<u32>, width: u16) -> Line<'static> {
        let (combo, move_count) = (state.score_state.combo, state.count_moves_to_keep_combo());
        match ended_combo {
            _ if combo > 0 => {}
            Some(length) => return format!("Combo ×{length} ended").fg(self.palette.bad).into(),
            None => return "Clear a line to start a combo".dim().into(),
        }
        let color = if move_count == 1 { self.palette.bad } else { self.palette.warning };
        let mut spans: Vec<Span> = vec![
            format!("Combo ×{combo} ").fg(self.palette.warning).bold(),
            format!("{} ", "●".repeat(move_count as usize)).fg(color),
            format!("{} to keep it", format_count(move_count, "move")).into(),
        ];
        if spans.iter().map(Span::width).sum::<usize>() > width.into() {
            spans.remove(1);
        }
        spans.into()
    }
}
