//! Draws the puzzle screen.

use blockwise::engine::Bitboard;
use blockwise::puzzles::{Failure, FailureCause, Theme};
use itertools::{Itertools, chain};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::exercise::{Exercise, ExerciseSource};
use super::{Assistance, AttemptState, PuzzleScreen};
use crate::config::KeyAction;
use crate::text::format::format_count;
use crate::text::puzzle::{format_failure, format_interval, format_task, get_theme_title};
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::board::BoardWidget;
use crate::tui::widgets::layout::{ScreenLayout, split_columns, take_rows};
use crate::tui::widgets::scoreboard::count_digit_rows;
use crate::tui::widgets::storyboard::StoryboardWidget;
use crate::tui::widgets::text::count_wrapped_rows;
use crate::tui::widgets::tray::TrayWidget;

/// The rows between the tray and the history, which hold the verdict.
const VERDICT_ROW_COUNT: u16 = 5;
/// The lowest rating of the history is drawn at this fraction of the chart's height.
const MIN_BAR_FRACTION: f64 = 0.15;

impl PuzzleScreen {
    pub(super) fn draw_puzzle(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        let AttemptState { state, placement, timeline, moves, assistance, verdict, .. } = &self.attempt;
        let remaining = match &self.source {
            ExerciseSource::Queue(queue) if !queue.is_empty() => {
                vec![format!("{} more to practice", queue.len()).dim()]
            }
            _ => vec![],
        };
        render.draw_title(layout, if self.exercise.rated_puzzle().is_some() { "Puzzles" } else { "Retry" }, remaining);
        let caption = placement.cursor.map_or_default(|cursor| render.format_move_preview(state, cursor));
        let board = BoardWidget::from_state(state).with_cursor(placement.cursor).with_timeline(timeline);
        let grid = board.draw_panel(render, layout, caption);
        // The marks show the piece of the move that caused the failure.
        let decisive_move =
            verdict.and_then(Result::err).and_then(|failure| moves.get(find_decisive_move_number(failure)? - 1));
        render.draw_marks(grid, decisive_move.map_or(Bitboard::EMPTY, |step| step.placement.to_mask()), '×');

        let mut area = render.draw_panel(layout, layout.sidebar);
        let is_rated = matches!(self.source, ExerciseSource::Rated);
        if is_rated {
            self.draw_rating(render, layout, &mut area);
        }
        self.draw_task(render, layout, &mut area);
        TrayWidget::from_state(state, placement.cursor).draw_tray(render, layout, &mut area);
        take_rows(&mut area, layout.spacing);
        if *assistance == Assistance::Solution && verdict.is_none() {
            render.draw_heading(&mut area, "The answer", render.format_with_keys("{} plays it", &[KeyAction::Place]));
            return StoryboardWidget::new(&self.solution, moves.len()).draw_storyboard(render, &mut area, 0);
        }
        let lines = self.format_status(render);
        let row_count = count_wrapped_rows(&lines, area.width).max(VERDICT_ROW_COUNT + layout.spacing);
        render.draw_paragraph(take_rows(&mut area, row_count), lines);
        if is_rated {
            draw_rating_history(render, area);
        }
    }

    fn draw_rating(&self, render: &mut RenderContext, layout: &ScreenLayout, area: &mut Rect) {
        let progress = &render.context.progress.puzzles;
        let rating = progress.rating();
        let change = progress.list_rating_history().into_iter().rev().next_tuple().map(|(last, previous)| {
            let change = i64::from(last) - i64::from(previous);
            format!("{change:+}").fg(if change < 0 { render.palette.bad } else { render.palette.good }).bold()
        });
        let change = change.filter(|_| self.first_result.is_some() && matches!(self.exercise, Exercise::New(_)));
        let label =
            vec!["Your rating ".dim(), rating.value.to_string().bold(), format!(" ±{}", rating.deviation).dim()];
        render.draw_justified(take_rows(area, 1), label, change.unwrap_or_default());
        if render.surface.is_some() {
            let color = render.foreground_color();
            render.draw_large_number(take_rows(area, count_digit_rows(layout)), rating.value.into(), "", color);
        }
        take_rows(area, layout.spacing);
    }

    fn draw_task(&self, render: &mut RenderContext, layout: &ScreenLayout, area: &mut Rect) {
        let (title, note, task) = match &self.exercise {
            Exercise::New(puzzle) => {
                (get_theme_title(puzzle.task.theme), format!("about {}", puzzle.rating), format_task(puzzle))
            }
            Exercise::Repeated(puzzle) => {
                (get_theme_title(puzzle.task.theme), "missed before".into(), format_task(puzzle))
            }
            Exercise::Mistake(puzzle) if puzzle.stage_start.is_some() => {
                render.draw_goal_heading(area, &self.attempt.state);
                return render
                    .draw_text_block(area, vec!["Play this tray for the best chance to win the stage.".into()]);
            }
            Exercise::Mistake(_) => (
                "Your task",
                "from your game".into(),
                "Place the whole tray. Clear what you can, and leave room.".into(),
            ),
        };
        render.draw_heading(area, title, note.dim());
        render.draw_text_block(area, vec![task.into()]);
        take_rows(area, layout.spacing);
    }

    fn format_status(&self, render: &RenderContext) -> Vec<Line<'static>> {
        let AttemptState { state, moves, assistance, verdict, evaluation, .. } = &self.attempt;
        let verdict = match verdict {
            Some(Ok(())) => vec![render.format_badge("Solved!", render.palette.good)],
            Some(Err(failure)) => {
                vec![
                    render.format_badge("Not yet", render.palette.bad),
                    format!(" {}", format_failure(*failure)).into(),
                ]
            }
            None => {
                let partial_hint = self.solution.get(moves.len()).filter(|_| *assistance == Assistance::PartialHint);
                let partial_hint =
                    partial_hint.map(|step| format!("Play piece {} next.", step.placement.slot + 1).bold().into());
                let task = self
                    .exercise
                    .rated_puzzle()
                    .map(|puzzle| puzzle.task)
                    .filter(|task| task.theme == Theme::ClearLines);
                let line_count: u32 = moves.iter().map(|step| step.lines.count_lines()).sum();
                let lines =
                    task.map(|task| format!("{line_count} of {} cleared", format_count(task.min_line_count, "line")));
                return chain(lines.map(|text| text.dim().into()), partial_hint).collect();
            }
        };
        let (schedule, key) = self.exercise.locate_in_schedule(&render.context.progress);
        let interval = schedule.find_due_time(&key).map(|time| time.duration_since(render.context.clock.wall_time));
        let repetition =
            interval.map(|interval| format!("It comes back in {}.", format_interval(interval)).dim().into());
        let grade = evaluation.as_ref().filter(|_| state.is_tray_empty());
        let grade = grade.map_or_default(|evaluation| render.format_grade(evaluation, state));
        chain!([verdict.into()], grade, repetition).collect()
    }
}

/// Returns the one-based number of the move that caused `failure`.
fn find_decisive_move_number(failure: Failure) -> Option<usize> {
    match failure.cause {
        FailureCause::PieceBlocked { since_move_number, .. } => failure.decisive_move_number.or(since_move_number),
        _ => failure.decisive_move_number,
    }
}

/// Plots the latest ratings that fit, with rises and falls in different colors.
fn draw_rating_history(render: &mut RenderContext, mut area: Rect) {
    let progress = &render.context.progress.puzzles;
    if progress.attempted_count() == 0 || area.height < 2 {
        return;
    }
    let solved = format!("{} of {} solved", progress.solved_count(), progress.attempted_count());
    render.draw_heading(&mut area, "History", solved.dim());
    let (axis_area, plot_area) = split_columns(area, 4, 1);
    let pitch = if 2 * (progress.attempted_count() + 1) <= plot_area.width.into() { 2 } else { 1 };
    let ratings = progress.list_rating_history().into_iter().tail(usize::from(plot_area.width) / pitch).collect_vec();
    let (min, max) = ratings.iter().copied().minmax().into_option().unwrap_or_default();
    let bars = ratings.iter().zip(chain(ratings.first(), &ratings)).map(|(&rating, &previous)| {
        let fraction = f64::from(rating - min) / f64::from((max - min).max(1));
        let color = [render.palette.bad, render.palette.accent, render.palette.good]
            [(rating.cmp(&previous) as i8 + 1) as usize];
        (MIN_BAR_FRACTION + (1.0 - MIN_BAR_FRACTION) * fraction, color)
    });
    render.draw_bar_chart(plot_area, &bars.collect_vec(), pitch);
    let labels = (1..=area.height).map(|row| match row {
        1 => max.to_string(),
        _ if row == area.height => min.to_string(),
        _ => String::new(),
    });
    render.draw_rows(axis_area, labels.map(|label| label.dim().into()).collect());
}
