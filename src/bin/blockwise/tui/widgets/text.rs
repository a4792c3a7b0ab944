//! Draws and styles text.
//!
//! ASCII text that fits its row is copied to the cells directly, which skips ratatui's grapheme segmentation.

use itertools::Itertools;
use ratatui::layout::{Alignment, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::RenderContext;
use super::layout::{split_columns, take_rows};
use crate::config::KeyAction;

fn is_printable_ascii(span: &Span) -> bool {
    span.content.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

fn measure_span(span: &Span) -> usize {
    if is_printable_ascii(span) { span.content.len() } else { span.width() }
}

/// Returns the width of `line` in columns.
pub fn measure_line(line: &Line) -> usize {
    line.iter().map(measure_span).sum()
}

fn build_paragraph(line: Line) -> Paragraph {
    Paragraph::new(line).wrap(Wrap { trim: false })
}

fn count_line_rows(line: &Line, width: u16) -> u16 {
    if measure_line(line) <= width.into() { 1 } else { build_paragraph(line.clone()).line_count(width) as u16 }
}

/// Returns the height of `lines` with word wrapping at `width`.
pub fn count_wrapped_rows(lines: &[Line], width: u16) -> u16 {
    lines.iter().map(|line| count_line_rows(line, width)).sum()
}

impl RenderContext<'_> {
    /// Draws `line` in the first row of `area`, truncated to the width.
    pub fn draw_line<'t>(&mut self, line: impl Into<Line<'t>>, area: Rect) {
        let (line, mut area) = (line.into(), area.intersection(self.buffer.area));
        let Some(free_width) = usize::from(area.width).checked_sub(measure_line(&line)).filter(|_| area.height > 0)
        else {
            return self.draw_widget(line, area);
        };
        area.x += match line.alignment {
            Some(Alignment::Center) => free_width / 2,
            Some(Alignment::Right) => free_width,
            Some(Alignment::Left) | None => 0,
        } as u16;
        for span in &line {
            let span_area = Rect { width: measure_span(span) as u16, height: 1, ..area };
            self.draw_span(span, line.style.patch(span.style), span_area);
            area.x = span_area.right();
        }
    }

    /// `area` is one row within the window, and has the width of `span`.
    fn draw_span(&mut self, span: &Span, style: Style, area: Rect) {
        if !is_printable_ascii(span) {
            return self.draw_widget(Span::styled(&*span.content, style), area);
        }
        for (cell, byte) in self.row_cells_mut(area, area.y).iter_mut().zip(span.content.bytes()) {
            cell.set_char(byte.into()).set_style(style);
        }
    }

    /// Draws one line per row, truncated to the width.
    pub fn draw_rows(&mut self, area: Rect, lines: Vec<Line>) {
        lines.into_iter().zip(area.rows()).for_each(|(line, row)| self.draw_paragraph_row(line, row));
    }

    /// Like [`Self::draw_line`], but rounds the offset of a centered `line` as a wrapped [`Paragraph`] does.
    fn draw_paragraph_row(&mut self, line: Line, row: Rect) {
        if line.alignment != Some(Alignment::Center) {
            return self.draw_line(line, row);
        }
        let offset = (row.width / 2).saturating_sub(measure_line(&line) as u16 / 2);
        self.draw_line(line.left_aligned(), split_columns(row, offset, 0).1);
    }

    /// Draws `lines` with word wrapping.
    pub fn draw_paragraph(&mut self, mut area: Rect, lines: Vec<Line>) {
        self.draw_text_block(&mut area, lines);
    }

    /// Draws `lines` with word wrapping at the top of `area`, and removes those rows.
    pub fn draw_text_block(&mut self, area: &mut Rect, lines: Vec<Line>) {
        for line in lines {
            match count_line_rows(&line, area.width) {
                1 => self.draw_paragraph_row(line, take_rows(area, 1)),
                row_count => self.draw_widget(build_paragraph(line), take_rows(area, row_count)),
            }
        }
    }

    /// Draws `left` and `right` at the two ends of `row`. If they overlap, `right` is omitted.
    pub fn draw_justified<'t>(&mut self, row: Rect, left: impl Into<Line<'t>>, right: impl Into<Line<'t>>) {
        let (left, right) = (left.into(), right.into());
        if measure_line(&left) + measure_line(&right) < row.width.into() {
            self.draw_line(right.right_aligned(), row);
        }
        self.draw_line(left, row);
    }

    pub fn format_key(&self, action: KeyAction) -> Span<'static> {
        self.context.settings.bindings.format_label(action).fg(self.palette.accent).bold()
    }

    /// Replaces each `{}` in `template` with the key of the next of `actions`.
    pub fn format_with_keys(&self, template: &str, actions: &[KeyAction]) -> Line<'static> {
        let literals = template.split("{}").map(|literal| Span::from(literal.to_owned()));
        literals.interleave(actions.iter().map(|&action| self.format_key(action))).collect()
    }

    pub fn format_badge(&self, text: &str, color: Color) -> Span<'static> {
        format!(" {text} ").fg(color).reversed().bold()
    }
}
