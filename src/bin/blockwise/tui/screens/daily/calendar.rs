//! One month, with the result of each day.

use blockwise::progress::DailyResult;
use jiff::ToSpan;
use jiff::civil::Date;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::text::format::format_abbreviated;
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::layout::{take_last_rows, take_rows};

const WEEKDAY_NAMES: [&str; 7] = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];
const MAX_WEEK_COUNT: u16 = 6;

/// `month` is the first day of the month.
pub fn draw_calendar(render: &mut RenderContext, mut area: Rect, month: Date, today: Date) {
    render.draw_heading(&mut area, &month.strftime("%B %Y").to_string(), "");
    let legend = vec!["● played  ".fg(render.palette.good), "○ assisted".fg(render.palette.warning)];
    render.draw_line(Line::from(legend).centered(), take_last_rows(&mut area, 1));
    let header = take_rows(&mut area, 1);
    let column_pitch = (area.width + 1) / 7;
    let row_pitch = (area.height / MAX_WEEK_COUNT).min(column_pitch.div_ceil(2) + 1);
    let left = area.x + (area.width + 1 - 7 * column_pitch) / 2;
    let locate_column =
        |index: u16| Rect { x: left + index * column_pitch, width: (column_pitch - 1).max(3), ..header };
    for (index, name) in (0..).zip(WEEKDAY_NAMES) {
        render.draw_line(Line::from(name.dim()).centered(), locate_column(index));
    }
    let first_index = month.weekday().to_monday_zero_offset() as u16;
    for (index, date) in (first_index..).zip(month.series(1.day()).take(month.days_in_month() as usize)) {
        let tile =
            Rect { y: area.y + index / 7 * row_pitch, height: (row_pitch - 1).max(2), ..locate_column(index % 7) };
        draw_day(render, tile, date, render.context.progress.daily.find_result(date), today);
    }
}

fn draw_day(render: &mut RenderContext, tile: Rect, date: Date, result: Option<DailyResult>, today: Date) {
    let day = date.day().to_string();
    let lines = match result {
        Some(DailyResult { score, is_assisted, .. }) => {
            let (marker, color) =
                if is_assisted { ('○', render.palette.warning) } else { ('●', render.palette.good) };
            render.draw_widget(ratatui::widgets::Block::new().fg(color).reversed(), tile);
            vec![format!("{marker}{day}").bold(), format_abbreviated(score, tile.width.into()).into()]
        }
        None if date == today => {
            render.fill_background(tile, |surface| surface.selection);
            vec![day.bold(), if tile.width >= 5 { "today" } else { "▲" }.fg(render.palette.accent)]
        }
        None => {
            render
                .fill_background(tile, if date < today { |surface| surface.empty[0] } else { |surface| surface.inset });
            vec![day.dim(), "".into()]
        }
    };
    let lines = lines.into_iter().map(|span| Line::from(span).centered()).collect();
    render.draw_rows(tile.centered_vertically(Constraint::Length(2)), lines);
}
