//! Draws a hint in the sidebar: the storyboard with its reasons, or the part that a partial hint reveals.

use blockwise::analysis::{Hint, HintLevel, StagePlanEffect};
use blockwise::engine::Bitboard;
use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::{HintState, SoloScreen};
use crate::config::KeyAction;
use crate::text::analysis::{format_partial_hint, format_reason, format_risk_sentence};
use crate::text::stage::format_plan_effect;
use crate::tui::screens::GameScreen;
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::layout::{ScreenLayout, take_rows};
use crate::tui::widgets::storyboard::StoryboardWidget;
use crate::tui::widgets::text::count_wrapped_rows;

const REASON_ROW_COUNT: u16 = 3;
const MAX_REASON_COUNT: usize = 2;

impl SoloScreen {
    /// Returns the cells that the shown hint refers to.
    pub(super) fn find_marked_cells(&self) -> Bitboard {
        self.hints.hint().map_or_default(|hint| match self.hints.state {
            HintState::Partial(HintLevel::Region) => hint.find_target_region().unwrap_or_default(),
            HintState::Visible(0) if self.hints.played_moves().is_empty() => {
                hint.reasons.first().map_or_default(|reason| reason.cells())
            }
            _ => Bitboard::EMPTY,
        })
    }

    /// Keeps the moves that were played in the storyboard, so that it does not change from move to move.
    pub(super) fn draw_plan(
        &self,
        render: &mut RenderContext,
        area: &mut Rect,
        step_index: usize,
        reserved_row_count: u16,
    ) {
        let played_moves = self.hints.played_moves();
        let moves = [played_moves, self.hinted_moves()].concat();
        let storyboard = StoryboardWidget {
            blocked_board: self.hints.hint().filter(|hint| !hint.plan.is_complete).map(|hint| hint.plan.board),
            ..StoryboardWidget::new(&moves, played_moves.len() + step_index)
        };
        storyboard.draw_storyboard(render, area, reserved_row_count);
    }

    pub(super) fn draw_hint(
        &self,
        render: &mut RenderContext,
        layout: &ScreenLayout,
        mut area: Rect,
        step_index: usize,
    ) {
        let Some(Hint { plan, reasons, alternative }) = self.hints.hint() else { return };
        if layout.spacing > 0 || render.surface.is_none() {
            render.draw_heading(&mut area, "Hint", self.format_bot_name(&render.context.settings).dim());
            take_rows(&mut area, layout.spacing);
        }
        self.draw_plan(render, &mut area, step_index, REASON_ROW_COUNT);
        take_rows(&mut area, layout.spacing);
        let dealer = self.header().config.rules.supply.dealer;
        let risk = plan.risk.filter(|_| plan.is_complete).map(|risk| format_risk_sentence(risk, dealer));
        // The effect is that of the whole plan, as the storyboard shows it.
        let (log, played_moves) = (self.game.player_log(), self.hints.played_moves());
        let start = log.state_at(log.actions().len().saturating_sub(played_moves.len()));
        let moves = played_moves.iter().chain(&plan.moves).map(|step| step.placement).collect_vec();
        let effect = StagePlanEffect::from_moves(&start, &moves).zip(start.stage);
        let sentences: Vec<_> = match effect {
            Some((effect, stage)) => vec![format_plan_effect(effect, stage.goal)],
            None => reasons
                .iter()
                .take(MAX_REASON_COUNT)
                .map(|&reason| format_reason(reason, *alternative))
                .chain(risk)
                .collect(),
        };
        // Only whole sentences are shown, except for the first one.
        let candidates = (1..=sentences.len()).rev().map(|count| vec![Line::from(sentences[..count].join(" "))]);
        let lines = candidates.find_or_last(|lines| count_wrapped_rows(lines, area.width) <= area.height);
        render.draw_paragraph(area, lines.unwrap_or_default());
    }

    pub(super) fn draw_partial_hint(&self, render: &mut RenderContext, mut area: Rect, level: HintLevel) {
        let Some(hint) = self.hints.hint() else { return };
        render.draw_heading(&mut area, "Hint", "");
        let prompt = match level {
            HintLevel::Move => render.format_with_keys("{} shows the whole plan.", &[KeyAction::Hint]),
            _ => render.format_with_keys("{} tells you more.", &[KeyAction::PartialHint]),
        };
        render.draw_paragraph(area, vec![format_partial_hint(hint, level).bold().into(), Line::default(), prompt]);
    }
}
