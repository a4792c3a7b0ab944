//! The parts of the sidebar that a stage or a lesson has: the goal, the par, the advice and the result.

use blockwise::adventure::TUTORIAL_COURSE;
use blockwise::game::stage::{Goal, Stage};
use blockwise::game::{GameState, PlayerKind};
use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::SoloScreen;
use super::progress_commands::Continuation;
use crate::config::KeyAction;
use crate::text::format::format_count;
use crate::tui::screens::GameScreen;
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::layout::{ScreenLayout, take_rows};
use crate::tui::widgets::scoreboard::{count_digit_rows, format_score};

/// Replaces each `{action}` of `text` with the key of that action. White space becomes single spaces.
pub fn format_stage_text(render: &RenderContext, text: &str) -> Line<'static> {
    let text = text.split_whitespace().join(" ");
    let format_part = |part: &str| -> Vec<Span> {
        let placeholder = part.strip_suffix('}').and_then(|part| part.rsplit_once('{'));
        match placeholder.and_then(|(literal, name)| Some((literal, KeyAction::from_name(name)?))) {
            Some((literal, action)) => vec![literal.to_owned().into(), render.format_key(action)],
            None => vec![part.to_owned().into()],
        }
    };
    text.split_inclusive('}').flat_map(format_part).collect()
}

impl SoloScreen {
    /// Draws what precedes the tray at the top of `area`, and removes those rows.
    pub(super) fn draw_stage_header(
        &self,
        render: &mut RenderContext,
        layout: &ScreenLayout,
        area: &mut Rect,
        stage: &Stage,
    ) {
        let state = self.state();
        let score = format_score(state.score_state.score);
        let remaining_moves = state.stage.map_or_default(|stage| render.format_remaining_moves(&stage));
        render.draw_justified(take_rows(area, 1), score, remaining_moves);
        if self.is_lesson() {
            let (number, count) =
                (self.header().config.mode.stage_number().unwrap_or(0), TUTORIAL_COURSE.stage_count());
            let dots = (1..=count).map(|index| if index <= number { "●".fg(render.palette.good) } else { "○".dim() });
            render.draw_heading(area, &format!("Lesson {number} of {count}"), Line::from_iter(dots));
            take_rows(area, layout.spacing);
            render.draw_text_block(area, vec![format_stage_text(render, &stage.text).bold()]);
            take_rows(area, 1);
            render.draw_goal_heading(area, state);
        } else {
            render.draw_goal_heading(area, state);
            if !render.is_ascii {
                render.draw_goal_progress(take_rows(area, count_digit_rows(layout)), state);
            }
            if !self.is_over() {
                render.draw_line(self.format_combo_status(render, area.width), take_rows(area, 1));
            }
        }
        take_rows(area, layout.spacing);
    }

    /// Draws the row below the tray, and removes it. A lesson in play has one only if it is about the combo.
    pub(super) fn draw_stage_status(&self, render: &mut RenderContext, area: &mut Rect, stage: &Stage) {
        let status = match stage.goal {
            _ if !self.is_lesson() => self.format_attainable_stars(render, stage),
            Goal::Combo(_) => self.format_combo_status(render, area.width),
            _ if self.is_over() => Line::default(),
            _ => return,
        };
        render.draw_line(status, take_rows(area, 1));
    }

    /// Returns the stars that a win by the next move would earn, and until when.
    fn format_attainable_stars(&self, render: &RenderContext, stage: &Stage) -> Line<'static> {
        let star_count = stage.count_stars(self.state().move_count + 1).filter(|_| !self.is_over());
        star_count.zip(stage.par).map_or_default(|(star_count, par)| {
            let deadline =
                stage.compute_star_limit(star_count).map_or(" for a win".into(), |limit| format!(" by move {limit}"));
            let stars = render.format_star_spans(star_count, self.header().player != PlayerKind::Unassisted);
            stars.into_iter().chain([deadline.into(), format!(" · par {par}").dim()]).collect()
        })
    }

    pub(super) fn draw_stage_win(
        &self,
        render: &mut RenderContext,
        layout: &ScreenLayout,
        mut area: Rect,
        stage: &Stage,
    ) {
        let (move_count, is_assisted) = (self.state().move_count, self.header().player != PlayerKind::Unassisted);
        let title = match self.find_continuation() {
            Continuation::Classic => "Tutorial complete",
            _ if self.is_lesson() => "Lesson complete",
            _ => "Stage cleared",
        };
        take_rows(&mut area, 1);
        render
            .draw_line(Line::from(render.format_badge(title, render.palette.good)).centered(), take_rows(&mut area, 1));
        take_rows(&mut area, 1 + layout.spacing);
        let mut lines = vec![];
        if let Some((star_count, par)) = stage.count_stars(move_count).zip(stage.par) {
            let max_row_count = area.height.saturating_sub(7);
            render.draw_large_stars(&mut area, star_count, is_assisted, max_row_count);
            take_rows(&mut area, 1 + layout.spacing);
            lines.push(Line::from(format!("{}, par {par}", format_count(move_count, "move"))).bold());
            let next_limit = stage.compute_star_limit(star_count + 1).filter(|&limit| limit < move_count);
            lines.extend(next_limit.map(|limit| format!("Win by move {limit} for another star.").into()));
        }
        lines.extend(
            (is_assisted && !self.is_lesson())
                .then(|| "Won with help: marked as assisted.".fg(render.palette.accent).into()),
        );
        lines
            .extend((self.find_continuation() == Continuation::Classic).then(|| "Now last as long as you can.".into()));
        render.draw_text_block(&mut area, lines.into_iter().map(Line::centered).collect());
        self.draw_continuation_button(render, area);
    }

    /// `summary` is the sentence of the loss analysis.
    pub(super) fn draw_stage_loss(&self, render: &mut RenderContext, mut area: Rect, summary: Option<Line<'static>>) {
        let cause = if is_out_of_moves(self.state()) { " No moves are left." } else { " No piece fits." };
        let title = Line::from(vec![render.format_badge("Game over", render.palette.bad), cause.bold()]);
        render.draw_text_block(&mut area, [title].into_iter().chain(summary).collect());
        self.draw_continuation_button(render, area);
    }

    fn draw_continuation_button(&self, render: &mut RenderContext, mut area: Rect) {
        let gap = u16::from(area.height > 1);
        take_rows(&mut area, gap);
        render.draw_button(&mut area, KeyAction::Place, self.get_continuation_label());
    }
}

fn is_out_of_moves(state: &GameState) -> bool {
    state.stage.is_some_and(|stage| stage.remaining_move_count == Some(0))
}
