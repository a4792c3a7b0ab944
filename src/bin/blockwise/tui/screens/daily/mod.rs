//! The daily game's home: the calendar, the streak, and today's result beside the bots' scores.

mod calendar;
mod par;

use blockwise::game::mode::DAILY;
use blockwise::game::{GameConfig, Mode};
use blockwise::progress::{DailyPar, DailyResult};
use jiff::ToSpan;
use jiff::civil::Date;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

pub use self::par::DailyParController;
use super::{CommandHandler, Screen, ScreenCommand};
use crate::config::KeyAction;
use crate::text::format::format_count;
use crate::text::game::format_extended_share_text;
use crate::tui::context::AppContext;
use crate::tui::effect::TerminalEffect;
use crate::tui::input::CommandList;
use crate::tui::job::JobResult;
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::layout::{ScreenLayout, split_columns, take_rows};
use crate::tui::widgets::pixels::PixelRect;
use crate::tui::widgets::scoreboard::count_digit_rows;

#[derive(Clone, Copy)]
pub enum DailyCommand {
    Play,
    CopyShareText,
    ChangeMonth(i32),
}

pub struct DailyScreen {
    /// The date of `par`.
    today: Date,
    /// The first day of the month that the calendar shows.
    month: Date,
    par: DailyParController,
}

pub fn copy_share_text(date: Date, result: DailyResult, par: Option<DailyPar>, context: &mut AppContext) {
    let text = format_extended_share_text(date, result, par, context.progress.daily.count_streak(date));
    context.show_notification(format!("Sent to the clipboard: {text}"));
    context.effects.request_terminal(TerminalEffect::CopyText(text));
}

fn create_daily_config(context: &AppContext) -> Option<GameConfig> {
    Some(GameConfig::new(Mode::new(&DAILY, context.clock.to_mode_options()).ok()?, 0))
}

impl DailyScreen {
    pub fn new(context: &mut AppContext) -> Self {
        context.refresh_progress();
        let today = context.clock.compute_date();
        let par = create_daily_config(context).map_or_default(|config| DailyParController::new(&config, context));
        Self { today, month: today.first_of_month(), par }
    }

    fn get_play_label(&self, context: &AppContext) -> &'static str {
        match context.progress.daily.find_result(self.today) {
            Some(_) => "try again",
            None => "play today's game",
        }
    }

    fn draw_summary(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        let (calendar, mut area) = (&render.context.progress.daily, render.draw_panel(layout, layout.sidebar));
        let (streak, result) = (calendar.count_streak(self.today) as u64, calendar.find_result(self.today));
        render.draw_heading(&mut area, "Streak", format_count(streak, "day").bold());
        let color = if streak > 0 { render.palette.warning } else { render.foreground_color() };
        render.draw_large_number(take_rows(&mut area, count_digit_rows(layout)), streak, "", color);
        let totals = format!(
            "Longest {}, {} played",
            calendar.count_longest_streak(),
            format_count(calendar.count_days() as u64, "day")
        );
        render.draw_text_block(&mut area, vec![totals.dim().into(), Line::default()]);

        render.draw_heading(&mut area, "Today", format!("{} UTC", self.today).dim());
        take_rows(&mut area, layout.spacing);
        let status = result.map_or("Finish today's game to add a day.".into(), |result| {
            let note = if result.is_assisted { ", assisted" } else { "" };
            format!("{} in {}{note}", format_count(result.score, "point"), format_count(result.move_count, "move"))
        });
        render.draw_text_block(&mut area, vec![status.bold().into(), Line::default()]);
        if let Some(par) = self.par.par() {
            draw_score_bars(render, &mut area, result, par);
        }
        take_rows(&mut area, 1);
        if result.is_some() {
            render.draw_button(&mut area, KeyAction::Copy, "copy the result");
            take_rows(&mut area, 1);
        }
        render.draw_button(&mut area, KeyAction::Place, self.get_play_label(render.context));
        let note = if result.is_some() { "The first result stands." } else { "Everyone gets the same seed." };
        render.draw_line(Line::from(note.dim()).centered(), area);
    }
}

/// Compares the player's score with those of the bots on the same seed.
fn draw_score_bars(render: &mut RenderContext, area: &mut Rect, result: Option<DailyResult>, par: DailyPar) {
    let scores = [
        ("You", result.map(|result| result.score), render.palette.good),
        ("greedy", Some(par.greedy_score), render.palette.accent),
        ("planner", Some(par.planner_score), render.palette.accent),
    ];
    let max_score = scores.iter().filter_map(|&(_, score, _)| score).fold(1, u64::max);
    for (name, score, color) in scores {
        let (label_area, bar_area) = split_columns(take_rows(area, 1), 15, 1);
        render.draw_justified(label_area, name, score.map_or("–".into(), |score| score.to_string()).bold());
        let fraction = score.unwrap_or(0) as f32 / max_score as f32;
        render.draw_progress_bar(PixelRect { height: 1, ..bar_area.into() }.translate_by(0, 1), fraction, color);
    }
}

impl CommandHandler for DailyScreen {
    type Command = DailyCommand;

    fn list_commands(&self, context: &AppContext) -> CommandList<DailyCommand> {
        use DailyCommand::*;
        let has_result = context.progress.daily.find_result(self.today).is_some();
        CommandList::new()
            .bind_and_show(&[(KeyAction::Place, Play)], self.get_play_label(context))
            .bind_keys_if(has_result, &[(KeyAction::Copy, CopyShareText)], "copy the result")
            .show_in_footer(&[(KeyAction::Copy, "copy")])
            .bind_and_show(&[(KeyAction::Left, ChangeMonth(-1)), (KeyAction::Right, ChangeMonth(1))], "month")
    }

    fn execute_command(&mut self, command: DailyCommand, context: &mut AppContext) -> ScreenCommand {
        match command {
            DailyCommand::Play => {
                return create_daily_config(context).map_or(ScreenCommand::None, ScreenCommand::ResumeOrStart);
            }
            DailyCommand::CopyShareText => {
                let result = context.progress.daily.find_result(self.today);
                result.inspect(|&result| copy_share_text(self.today, result, self.par.par(), context));
            }
            DailyCommand::ChangeMonth(offset) => {
                self.month = self.month.saturating_add(offset.months()).min(self.today).first_of_month();
            }
        }
        ScreenCommand::None
    }
}

impl Screen for DailyScreen {
    fn handle_job_result(&mut self, result: &mut JobResult, _: &mut AppContext) {
        self.par.handle_job_result(result);
    }

    fn draw_screen(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        render.draw_title(layout, "Daily", vec![]);
        let area = render.draw_panel(layout, layout.board);
        calendar::draw_calendar(render, area, self.month, self.today);
        self.draw_summary(render, layout);
    }
}
