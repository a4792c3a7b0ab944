//! Records, trends and game lengths.

use blockwise::analysis::{HabitRecord, PlayerStatistics, Puzzle};
use blockwise::engine::Rules;
use blockwise::simulation::{Baseline, compute_baselines};
use itertools::{Itertools, chain};
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::list_cursor::ListCommand;
use super::{CommandHandler, PuzzleScreen, Screen, ScreenCommand};
use crate::config::KeyAction;
use crate::text::statistics::{NO_TREND_MESSAGE, format_habit, format_record_name};
use crate::tui::context::AppContext;
use crate::tui::effect::StorageTask;
use crate::tui::input::{CommandList, MouseEvent};
use crate::tui::job::{JobHandle, JobResult};
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::layout::{GUTTER_WIDTH, ScreenLayout, split_columns, split_evenly, take_rows};
use crate::tui::widgets::scoreboard::count_digit_rows;
use crate::tui::widgets::text::count_wrapped_rows;

pub struct StatisticsScreen {
    selected_index: usize,
    baselines: Vec<Baseline>,
    baseline_job: Option<JobHandle<Vec<Baseline>>>,
}

impl StatisticsScreen {
    pub fn new(context: &mut AppContext) -> Self {
        context.refresh_due_mistakes();
        context.effects.request_task(StorageTask::LoadHistory);
        Self {
            selected_index: 0,
            baselines: vec![],
            baseline_job: Some(context.effects.submit_job(|_| compute_baselines())),
        }
    }

    /// Compares the player's median with that of the bots under the classic rules.
    fn draw_game_lengths(&self, render: &mut RenderContext, mut area: Rect) {
        render.draw_heading(&mut area, "Median run", "moves".dim());
        let baselines = self.baselines.iter().filter(|baseline| baseline.supply == Rules::classic().supply.name());
        let player =
            render.context.statistics.median_length.map(|median| ("you".into(), median, render.palette.warning));
        let bots =
            baselines.map(|baseline| (format!("{} bot", baseline.bot), baseline.median_length, render.palette.accent));
        let rows = chain(player, bots).collect_vec();
        let max_length = rows.iter().map(|&(_, length, _)| length).fold(1.0, f64::max);
        let mut area = area.inner(Margin::new(1, 0));
        let row_pitch = (area.height / 3).max(1);
        for (name, length, color) in rows {
            let row = take_rows(&mut area, row_pitch).centered_vertically(Constraint::Length(1));
            let (name_area, bar_area) = split_columns(row, 12, 0);
            let bar_width = (length / max_length * f64::from(bar_area.width.saturating_sub(5))).ceil() as usize;
            render.draw_line(Line::from(name), name_area);
            render
                .draw_line(Line::from(vec!["▆".repeat(bar_width).fg(color), format!(" {length:.0}").bold()]), bar_area);
        }
    }

    fn draw_records(&self, render: &mut RenderContext, mut area: Rect) {
        let records = &render.context.statistics.records;
        let format_columns =
            |[games, best, longest, wins]: [&str; 4]| format!("{games:>6}{best:>11}{longest:>9}{wins:>5}");
        let heading = format_columns(["games", "best", "longest", "won"]);
        let name_width = usize::from(area.width).saturating_sub(heading.len() + 3);
        render.draw_heading(&mut area, "Records", heading.dim());
        render.draw_list(area, self.selected_index, records.iter(), |record| {
            let (name, wins) =
                (format_record_name(record, records), record.win_count.map_or_default(|count| count.to_string()));
            let [games, best, longest] = [record.game_count as u64, record.best_score, record.max_move_count.into()]
                .map(|value| value.to_string());
            format!("{name:<name_width$.name_width$}{}", format_columns([&games, &best, &longest, &wins])).into()
        });
    }
}

fn draw_totals(render: &mut RenderContext, area: Rect, statistics: &PlayerStatistics) {
    let accuracies = &statistics.accuracy_trend;
    let accuracy = (!accuracies.is_empty()).then(|| accuracies.iter().sum::<f32>() / accuracies.len() as f32);
    let totals = [
        ("Games finished", Some(statistics.game_count as u64), "", render.palette.accent),
        ("Recent best", statistics.score_trend.iter().copied().max(), "", render.palette.warning),
        ("Recent accuracy", accuracy.map(|accuracy| accuracy.round() as u64), "%", render.palette.good),
    ];
    for ((title, value, suffix, color), mut area) in totals.into_iter().zip(split_evenly::<3>(area, GUTTER_WIDTH)) {
        render.draw_heading(&mut area, title, "");
        let area = area.inner(Margin::new(1, 0));
        match value {
            Some(value) => render.draw_large_number(area, value, suffix, color),
            None => render.draw_rows(area, vec![Line::default(), "none yet".dim().into()]),
        }
    }
}

fn draw_score_trend(render: &mut RenderContext, mut area: Rect, scores: &[u64]) {
    render.draw_heading(&mut area, "Recent games", scores.last().map_or_default(|score| format!("last {score}")).dim());
    let area = area.inner(Margin::new(1, 0));
    let Some(&max_score) = scores.iter().max() else {
        return render.draw_paragraph(area, vec![NO_TREND_MESSAGE.dim().into()]);
    };
    let bars = scores.iter().tail(area.width.into()).map(|&score| {
        let color = if score == max_score { render.palette.warning } else { render.palette.accent };
        (score as f64 / max_score.max(1) as f64, color)
    });
    let bars = bars.collect_vec();
    render.draw_bar_chart(area, &bars, (usize::from(area.width) / bars.len()).clamp(1, 6));
}

fn draw_habit(render: &mut RenderContext, area: &mut Rect, record: HabitRecord) {
    let [name, advice, share] = format_habit(record);
    let is_wide = usize::from(area.width) > share.len() + 24;
    render.draw_heading(area, "Costliest habit", if is_wide { share } else { String::new() }.dim());
    let mut text_area = area.inner(Margin::new(1, 0));
    let lines = vec![Line::from(vec![format!("{name}. ").fg(render.palette.warning).bold(), advice.into()])];
    let row_count = count_wrapped_rows(&lines, text_area.width);
    render.draw_text_block(&mut text_area, lines);
    take_rows(area, row_count);
}

/// Returns the player's own mistakes of the costliest habit that are due.
fn list_habit_mistakes(context: &AppContext) -> Vec<Puzzle> {
    let habit = context.statistics.costliest_habit.map(|record| record.habit);
    context.due_mistakes.iter().filter(|puzzle| habit.is_some() && puzzle.habit == habit).cloned().collect()
}

impl CommandHandler for StatisticsScreen {
    type Command = ListCommand;

    fn list_commands(&self, context: &AppContext) -> CommandList<ListCommand> {
        let footer = (context.statistics.records.len() > 2).then_some((KeyAction::Up, "more records"));
        let commands =
            ListCommand::bind_list_keys(CommandList::new(), |command| command).show_in_footer(footer.as_slice());
        if list_habit_mistakes(context).is_empty() {
            commands.bind_keys(&[(KeyAction::Place, ListCommand::Activate)], "close")
        } else {
            commands.bind_and_show(&[(KeyAction::Place, ListCommand::Activate)], "practice this habit")
        }
    }

    fn find_mouse_command(&self, event: MouseEvent) -> Option<ListCommand> {
        ListCommand::from_mouse(event)
    }

    fn execute_command(&mut self, command: ListCommand, context: &mut AppContext) -> ScreenCommand {
        command.apply_to_index(&mut self.selected_index, context.statistics.records.len());
        match command {
            ListCommand::Activate => {
                PuzzleScreen::new(list_habit_mistakes(context)).map_or(ScreenCommand::Close, ScreenCommand::from_screen)
            }
            _ => ScreenCommand::None,
        }
    }
}

impl Screen for StatisticsScreen {
    fn handle_job_result(&mut self, result: &mut JobResult, _: &mut AppContext) {
        self.baselines.extend(result.take_output(&mut self.baseline_job).into_iter().flatten());
    }

    fn draw_screen(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        let statistics = &render.context.statistics;
        render.draw_title(layout, "Statistics", vec![]);
        let mut area = render.draw_panel(layout, layout.body);
        draw_totals(render, take_rows(&mut area, count_digit_rows(layout) + 2), statistics);
        take_rows(&mut area, layout.spacing);
        if let Some(record) = statistics.costliest_habit {
            draw_habit(render, &mut area, record);
            take_rows(&mut area, 1);
        }
        let chart_height = area.height / 2;
        let [trend_area, length_area] = split_evenly(take_rows(&mut area, chart_height), GUTTER_WIDTH);
        draw_score_trend(render, trend_area, &statistics.score_trend);
        self.draw_game_lengths(render, length_area);
        take_rows(&mut area, 1);
        self.draw_records(render, area);
    }
}
