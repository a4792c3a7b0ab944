//! The part of the solo game's sidebar below the tray, which depends on the phase.

use blockwise::analysis::LossAnalysis;
use blockwise::bot::BotKind;
use blockwise::game::GameStatus;
use itertools::{Itertools, chain};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::stage_drawing::format_stage_text;
use super::{HintState, SoloScreen, TurnPhase};
use crate::config::{KeyAction, Settings, Speed};
use crate::text::analysis::format_loss_summary;
use crate::text::format::format_count;
use crate::text::game::{describe_mode, format_daily_par, format_share_text};
use crate::tui::screens::GameScreen;
use crate::tui::widgets::layout::{ScreenLayout, take_rows};
use crate::tui::widgets::opponent_board::OpponentWidget;
use crate::tui::widgets::storyboard::StoryboardWidget;
use crate::tui::widgets::{HitRegion, RenderContext};

/// A player without a history sees the controls for this many moves.
const INTRODUCTION_MOVE_COUNT: u32 = 9;

impl SoloScreen {
    pub(super) fn format_bot_name(&self, settings: &Settings) -> String {
        match settings.bot {
            BotKind::Master if self.state().stage.is_none() => format!("master, to {}", settings.objective),
            bot => bot.to_string(),
        }
    }

    pub(super) fn draw_details(&self, render: &mut RenderContext, layout: &ScreenLayout, mut area: Rect) {
        let settings = &render.context.settings;
        let lines = match (&self.phase, self.hints.state) {
            (TurnPhase::GameOver(_), HintState::Visible(step_index)) => {
                render.draw_heading(&mut area, "This would have fitted", "");
                return StoryboardWidget::new(self.hinted_moves(), step_index).draw_storyboard(render, &mut area, 0);
            }
            (_, HintState::Visible(step_index)) => return self.draw_hint(render, layout, area, step_index),
            (TurnPhase::GameOver(analysis), _) if self.state().stage.is_some() => {
                // A stage deals an unsolvable tray only by its script, to which no probability applies.
                let avoidable = analysis.as_ref().filter(|analysis| matches!(analysis, LossAnalysis::Avoidable { .. }));
                let summary = avoidable.map(|analysis| format_loss_line(render, analysis));
                return self.draw_stage_loss(render, area, summary);
            }
            (TurnPhase::GameOver(analysis), _) => self.format_game_over(render, analysis.as_ref()),
            (_, HintState::Partial(level)) => return self.draw_partial_hint(render, area, level),
            (_, HintState::Pending(_)) => vec!["Thinking…".into()],
            (TurnPhase::RevivePrompt, _) => return draw_revive_prompt(render, area),
            (TurnPhase::AwaitingOpponent, _) => vec!["You are done. The CPU plays on…".into()],
            _ if self.autoplay.is_running() => {
                let speed = format!("speed {} of {}", settings.speed.level(), Speed::MAX.level());
                render.draw_heading(&mut area, "Autoplay", speed);
                if self.game.opponent_log().is_none() {
                    self.draw_plan(render, &mut area, 0, 1);
                }
                vec![self.format_bot_name(settings).dim().into()]
            }
            _ if self.game.opponent_log().is_some() && self.state().move_count > 0 => vec![],
            _ => self.format_introduction(render),
        };
        render.draw_text_block(&mut area, lines);
        if self.is_tutorial_offered(render.context) && self.phase == TurnPhase::Placing && !self.autoplay.is_running() {
            let gap = u16::from(area.height > 1);
            take_rows(&mut area, gap);
            render.draw_button(&mut area, KeyAction::Tutorial, "take the short tutorial");
        }
        take_rows(&mut area, layout.spacing);
        match self.game.opponent_log() {
            Some(log) if area.height >= 6 => {
                let (cursor, timeline) = (self.opponent.cursor, &self.opponent.timeline);
                let player_score = self.state().score_state.score;
                OpponentWidget { state: log.state(), player_score, cursor, timeline }.draw_opponent(render, area);
            }
            _ if self.is_lesson() => {}
            _ => render.draw_points_chart(area, self.game.player_log(), self.game.player_log().actions().len()),
        }
    }

    fn format_introduction(&self, render: &RenderContext) -> Vec<Line<'static>> {
        use KeyAction::{Down, Hint, Left, NextPiece, PartialHint, Place, Right, Up};
        match describe_mode(self.header().config.mode) {
            Some(description) => chain([description.dim().into()], self.format_par_line()).collect(),
            None if self.is_lesson() => vec![],
            None if let Some(stage) = &self.header().config.stage => vec![format_stage_text(render, &stage.text)],
            None if render.context.history().is_empty() && self.state().move_count < INTRODUCTION_MOVE_COUNT => vec![
                "Fill a row or column to clear it.".bold().into(),
                render.format_with_keys("{}{}{}{} or the mouse move a piece.", &[Left, Up, Down, Right]),
                render.format_with_keys("{} places it; {} swaps it.", &[Place, NextPiece]),
                "Place all three for three more.".into(),
                render.format_with_keys(
                    "{} shows the best plan, {} a clue. Both mark the run as assisted.",
                    &[Hint, PartialHint],
                ),
            ],
            None => vec![format!("Hints: {}", self.format_bot_name(&render.context.settings)).dim().into()],
        }
    }

    pub(super) fn format_result(&self, render: &RenderContext) -> Line<'static> {
        let palette = render.palette;
        let result = match self.game.status() {
            GameStatus::Won => " You win!".fg(palette.good),
            GameStatus::Drawn => " A draw.".into(),
            _ if self.game.opponent_log().is_some() => " The CPU wins.".into(),
            _ if self.is_new_high_score => " A new best!".fg(palette.good),
            _ => format!(" after {}", format_count(self.state().move_count, "move")).into(),
        };
        vec![render.format_badge("Game over", palette.bad), result.bold()].into()
    }

    fn format_game_over(&self, render: &RenderContext, analysis: Option<&LossAnalysis>) -> Vec<Line<'static>> {
        let summary = analysis.map(|analysis| format_loss_line(render, analysis));
        let accuracy = render.context.find_summary(self.header().started_at).and_then(|summary| summary.accuracy);
        let accuracy = accuracy.map(|accuracy| {
            render.format_with_keys(&format!("Accuracy {accuracy:.0}%. {{}} reviews it."), &[KeyAction::Review])
        });
        let share_text = format_share_text(&self.game).map(|text| text.fg(render.palette.accent).into());
        let streak = self.header().config.mode.date().map(|date| render.context.progress.daily.count_streak(date));
        let streak = streak.map(|streak| {
            let template = format!("Streak: {}. {{}} copies it all.", format_count(streak as u64, "day"));
            render.format_with_keys(&template, &[KeyAction::Copy])
        });
        chain!(share_text, self.format_par_line(), streak, summary, accuracy).collect_vec()
    }

    fn format_par_line(&self) -> Option<Line<'static>> {
        self.daily_par.par().map(|par| format_daily_par(par).into())
    }
}

fn format_loss_line(render: &RenderContext, analysis: &LossAnalysis) -> Line<'static> {
    let text = format_loss_summary(analysis);
    match analysis {
        LossAnalysis::Avoidable { .. } => render.format_with_keys(&(text + " {} shows how."), &[KeyAction::Hint]),
        LossAnalysis::Unavoidable { .. } => text.into(),
    }
}

fn draw_revive_prompt(render: &mut RenderContext, mut area: Rect) {
    let format_choice = |action, label: &str| {
        let alternative =
            render.context.settings.bindings.keys(action).get(1).map_or_default(|key| format!(" (or {key})"));
        render.format_with_keys(&format!("{{}}{alternative} {label}"), &[action])
    };
    let lines = vec![
        render.format_badge("Revive?", render.palette.warning).into(),
        "It empties the fullest row and column, ends the combo and deals a tray that fits.".into(),
        Line::default(),
    ];
    let choices = [(KeyAction::Revive, "revive"), (KeyAction::Resign, "end the run")];
    let choices = choices.map(|(action, label)| (action, format_choice(action, label)));
    render.metadata.cursor_position = Some(area.as_position());
    render.draw_text_block(&mut area, lines);
    for (action, line) in choices {
        let row = Rect { width: area.width.min(line.width() as u16), ..take_rows(&mut area, 1) };
        render.register_hit_region(row, HitRegion::KeyHint(action));
        render.draw_line(line, row);
    }
}
