//! Draws the title, the board, the score and the tray of the solo game.

use blockwise::analysis::LossAnalysis;
use blockwise::game::{GameState, PieceCursor};
use itertools::{Itertools, chain};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::{HintState, SoloScreen, TurnPhase};
use crate::text::format::format_percent;
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::board::BoardWidget;
use crate::tui::widgets::grid::CellState;
use crate::tui::widgets::layout::{ScreenLayout, take_rows};
use crate::tui::widgets::scoreboard::ScoreboardWidget;
use crate::tui::widgets::tray::TrayWidget;

/// More revives than this are shown as a number.
const MAX_HEART_COUNT: u8 = 5;

impl SoloScreen {
    pub(super) fn draw_game(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        let state = match (&self.phase, self.hints.state) {
            (TurnPhase::GameOver(Some(LossAnalysis::Avoidable { last_solvable_state, .. })), HintState::Visible(_)) => {
                last_solvable_state
            }
            _ => self.state(),
        };
        render.draw_title(layout, &self.title, self.format_status(render));
        let caption = self.format_caption(render, state);
        let grid = self.build_board(state).draw_panel(render, layout, caption);
        render.draw_marks(grid, self.find_marked_cells(), '◆');

        let mut area = render.draw_panel(layout, layout.sidebar);
        let stage = self.game.header().config.stage.as_deref();
        match stage {
            Some(stage) => self.draw_stage_header(render, layout, &mut area, stage),
            None => self.build_scoreboard(render, area).draw_scoreboard(render, layout, &mut area),
        }
        if let Some(stage) = stage.filter(|_| state.has_won_stage()) {
            return self.draw_stage_win(render, layout, area, stage);
        }
        let (board, cursor) = match (self.hints.state, self.placement.cursor) {
            (HintState::Visible(index), cursor) if let Some(step) = self.hinted_moves().get(index) => {
                (step.board_before, cursor.filter(|_| index == 0).or(Some(PieceCursor(step.placement))))
            }
            (_, cursor) => (state.board, cursor),
        };
        let mut tray = state.tray;
        if let HintState::Visible(index) = self.hints.state {
            self.hinted_moves().iter().take(index).for_each(|step| tray[usize::from(step.placement.slot)] = None);
        }
        let tray = TrayWidget { tray, board, timeline: Some(&self.timeline), ..TrayWidget::from_state(state, cursor) };
        tray.draw_tray(render, layout, &mut area);
        match stage {
            Some(stage) => self.draw_stage_status(render, &mut area, stage),
            None => render.draw_line(self.format_risk_meter(render), take_rows(&mut area, 1)),
        }
        self.draw_details(render, layout, area);
    }

    fn format_status(&self, render: &RenderContext) -> Vec<Span<'static>> {
        let (state, header) = (self.state(), self.game.header());
        let (remaining, total) = (state.revive_count, header.config.rules.revive_count);
        let hearts = match total {
            0 => String::new(),
            1..=MAX_HEART_COUNT => {
                format!("{}{}  ", "♥".repeat(remaining.into()), "♡".repeat(total.saturating_sub(remaining).into()))
            }
            _ => format!("♥×{remaining}  "),
        };
        let progress = header.config.mode.tray_limit().map(|limit| format!("tray {} of {limit}  ", state.tray_count));
        let status = [
            hearts.fg(render.context.settings.palette.page.bad),
            progress.unwrap_or_default().into(),
            format!("move {}", state.move_count).into(),
        ];
        chain(status, render.format_player_badge(header.player)).collect()
    }

    fn build_board(&self, state: &GameState) -> BoardWidget<'_> {
        let board = match (self.hints.state, &self.phase) {
            (HintState::Visible(step_index), _) => {
                let earlier_moves = self.hinted_moves().iter().take(step_index).map(|step| step.placement);
                let board = BoardWidget::from_plan(state.board, state.colors, self.hinted_moves(), step_index)
                    .with_stage(state.apply_moves(&earlier_moves.collect_vec()).0.stage);
                if step_index > 0 || self.phase != TurnPhase::Placing {
                    return board;
                }
                board
            }
            (_, TurnPhase::GameOver(_)) if !state.has_won_stage() => {
                BoardWidget::new(state.board, |_| CellState::Inactive).with_stage(state.stage)
            }
            _ => BoardWidget::from_state(state),
        };
        let board = board.with_cursor(self.placement.cursor).with_bot_control(self.autoplay.is_running());
        board.with_timeline(&self.timeline)
    }

    fn format_caption(&self, render: &RenderContext, state: &GameState) -> Line<'static> {
        match (self.hints.state, &self.phase, self.placement.cursor) {
            (HintState::Visible(1..), ..) => "As this step finds it".dim().into(),
            _ if self.autoplay.is_running() => Line::default(),
            (.., Some(cursor)) => render.format_move_preview(state, cursor),
            (_, TurnPhase::Placing, _) => "Choose a piece".into(),
            (_, TurnPhase::Dealing, _) => "Dealing…".into(),
            _ if state.has_no_legal_move() => "No piece fits".fg(render.palette.bad).into(),
            _ => Line::default(),
        }
    }

    fn build_scoreboard(&self, render: &RenderContext, area: Rect) -> ScoreboardWidget<'_> {
        let state = self.state();
        let score = state.score_state.score;
        let score_to_beat = match self.game.opponent_log() {
            Some(log) => vec!["CPU ".dim(), log.state().score_state.score.to_string().into()].into(),
            None => {
                let best_score =
                    render.context.statistics.find_best_score(&self.category_key, self.game.header().player);
                render.format_best_score(best_score, self.is_new_high_score || score > best_score)
            }
        };
        ScoreboardWidget {
            score,
            score_to_beat,
            status: match self.phase {
                TurnPhase::GameOver(_) => self.format_result(render),
                _ => self.format_combo_status(render, area.width),
            },
            preview: state.preview().filter(|_| self.phase == TurnPhase::Placing),
            timeline: Some(&self.timeline),
        }
    }

    pub(super) fn format_combo_status(&self, render: &RenderContext, width: u16) -> Line<'static> {
        let log = self.game.player_log();
        let recent_states = log.iter_states_from(log.actions().len().saturating_sub(1));
        let ended_combo = recent_states.map(|state| state.score_state.combo).next_tuple().map(|(previous, _)| previous);
        render.format_combo(self.state(), ended_combo.filter(|&combo| combo > 0), width)
    }

    /// The risk of the next tray is irrelevant while the current one cannot be placed.
    fn format_risk_meter(&self, render: &RenderContext) -> Line<'static> {
        self.risk_meter.filter(|_| !self.state().has_no_legal_move()).map_or_default(|meter| {
            let risk_after_move = meter.risk_after_move.map(|risk| format!(" → {} here", format_percent(risk)).into());
            Line::from_iter(chain!(["Risk ".dim()], render.format_risk_bar(meter.current_risk), risk_after_move))
        })
    }
}
