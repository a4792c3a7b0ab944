//! The game on the player's own board, in every mode without a shared board.

mod autoplay;
mod commands;
mod drawing;
mod hint_controller;
mod hint_drawing;
mod opponent;
mod progress_commands;
mod risk_meter;
mod sidebar;
mod stage_drawing;
mod turn_phase;

use std::time::Duration;

use blockwise::analysis::{HintLevel, LossAnalysis};
use blockwise::bot::Effort;
use blockwise::engine::{Cell, Move, MoveResult, ShapeDistribution};
use blockwise::game::{
    CategoryKey, Deal, Game, GameEvent, GameHeader, GameState, GameStatus, PieceCursor, PlayerAction, PlayerKind, Side,
    SoloGame, deal_tray,
};

use self::autoplay::AutoplayController;
use self::hint_controller::{HintController, HintState};
use self::opponent::OpponentController;
pub use self::progress_commands::start_tutorial;
use self::risk_meter::RiskMeter;
use self::turn_phase::TurnPhase;
use super::daily::DailyParController;
use super::game_screen::EventRecorder;
use super::{GameScreen, Screen, ScreenCommand, ScreenEvent};
use crate::config::Speed;
use crate::text::stage::format_game_title;
use crate::tui::context::AppContext;
use crate::tui::input::{Debouncer, PlacementController, PlacementInput, PlacementOutcome};
use crate::tui::job::{JobHandle, JobResult};
use crate::tui::timeline::{Banner, FRAME_INTERVAL, Timeline, VisualEvent};
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::layout::ScreenLayout;

pub struct SoloScreen {
    game: SoloGame,
    category_key: CategoryKey,
    title: String,
    phase: TurnPhase,
    placement: PlacementController,
    hints: HintController,
    autoplay: AutoplayController,
    opponent: OpponentController,
    recorder: EventRecorder,
    /// `None` while the meter is off.
    risk_meter: Option<RiskMeter>,
    /// The pending deal of an adversarial dealer.
    deal_job: Option<JobHandle<Deal>>,
    timeline: Timeline,
    last_move: Option<Move>,
    is_new_high_score: bool,
    daily_par: DailyParController,
    /// Debounces the key that leaves the result of a stage.
    debouncer: Debouncer,
}

impl SoloScreen {
    pub fn new(game: SoloGame, context: &mut AppContext) -> Self {
        let mut screen = Self {
            category_key: game.header().config.to_category_key(),
            title: format_game_title(&game.header().config),
            daily_par: DailyParController::new(&game.header().config, context),
            debouncer: Debouncer::default(),
            game,
            phase: TurnPhase::Dealing,
            placement: PlacementController::default(),
            hints: HintController::default(),
            autoplay: AutoplayController::default(),
            opponent: OpponentController::default(),
            recorder: EventRecorder::default(),
            risk_meter: None,
            deal_job: None,
            timeline: Timeline::default(),
            last_move: None,
            is_new_high_score: false,
        };
        if screen.header().player == PlayerKind::Bot && screen.game.player_log().actions().is_empty() {
            screen.autoplay.start_autoplay(context);
        }
        screen.sync_with_game(context);
        screen
    }

    fn state(&self) -> &GameState {
        self.game.player_log().state()
    }

    /// Returns the moves of the hint, or those that would have avoided the loss.
    fn hinted_moves(&self) -> &[MoveResult] {
        match &self.phase {
            TurnPhase::GameOver(Some(LossAnalysis::Avoidable { solution, .. })) => solution,
            _ => self.hints.hint().map_or(&[], |hint| &hint.plan.moves),
        }
    }

    fn handle_placement(&mut self, input: PlacementInput, context: &mut AppContext) {
        let mut placement = self.placement;
        let outcome = placement.handle_input(input, self.state().board, self.state().tray);
        if outcome.is_some() && self.autoplay.is_running() {
            return self.autoplay.stop_autoplay();
        } else if self.phase != TurnPhase::Placing {
            return;
        }
        self.placement = placement;
        match outcome {
            // While a later step of the hint is shown, the cursor is hidden, so the input only returns to it.
            Some(PlacementOutcome::Confirmed(placement)) if !matches!(self.hints.state, HintState::Visible(1..)) => {
                self.recorder.has_human_move = true;
                self.place_piece(placement, context);
            }
            Some(_) => {
                self.hints.has_moved_cursor = true;
                self.hints.reset_step();
            }
            None => {}
        }
    }

    /// Shows `level` of the hint and moves the cursor as far as it reveals, or waits for the hint.
    fn show_hint(&mut self, level: HintLevel) {
        let Some(first_move) = self.hints.show_hint(level) else { return };
        if let Some(PieceCursor(held_move)) = self.placement.cursor
            && std::mem::take(&mut self.hints.has_moved_cursor)
            && level == HintLevel::Plan
        {
            self.hints.compare_with_held_move(held_move, &self.game);
        }
        let (state, origin) = (self.state(), self.placement.cursor.map_or(Cell::CENTER, |cursor| cursor.0.origin));
        self.placement = PlacementController::new(match level {
            HintLevel::Piece | HintLevel::Region => {
                PieceCursor::select_slot(state.board, state.tray, first_move.slot, origin)
            }
            HintLevel::Move | HintLevel::Plan => Some(PieceCursor(first_move)),
        });
    }

    fn make_autoplay_input(&mut self, context: &mut AppContext) {
        match (&self.phase, self.hints.first_move()) {
            (TurnPhase::RevivePrompt, _) => {
                self.apply_and_sync(GameEvent::Action(Side::Player, PlayerAction::Revive), context)
            }
            (TurnPhase::Placing, Some(target)) => {
                let (state, previous_cursor) = (self.game.player_log().state(), self.placement.cursor);
                if AutoplayController::move_cursor(&mut self.placement.cursor, target, state, context.settings.speed) {
                    self.place_piece(target, context);
                } else if let Some(PieceCursor(previous)) = previous_cursor {
                    self.timeline.start_event(VisualEvent::CursorMoved(previous), context);
                }
            }
            _ => {}
        }
    }

    fn place_piece(&mut self, placement: Move, context: &mut AppContext) {
        let gems = self.state().stage.map(|stage| stage.gems | stage.locate_piece_gem(placement));
        let Some(result) = self.apply_event(GameEvent::Action(Side::Player, placement.into())) else { return };
        self.debouncer.register_press(context.now());
        self.last_move = Some(placement);
        self.timeline.animate_move(&result, context);
        if let Some(collected) = gems.map(|gems| gems & !result.board_after).filter(|gems| !gems.is_empty()) {
            self.timeline.start_event(VisualEvent::GemsCollected(collected), context);
        }
        let best_score = context.statistics.find_best_score(&self.category_key, self.header().player);
        if !self.is_new_high_score && gems.is_none() && (1..self.state().score_state.score).contains(&best_score) {
            self.is_new_high_score = true;
            self.timeline.show_banner(Banner::NewBest, placement, context);
        }
        let was_hint_shown = matches!(self.hints.state, HintState::Visible(_));
        let is_hint_continued = self.hints.advance_after_move(result, *self.state());
        self.sync_with_game(context);
        if was_hint_shown && is_hint_continued {
            self.show_hint(HintLevel::Plan);
        }
    }

    fn undo_action(&mut self, context: &mut AppContext) {
        let Some(&action) = self.game.player_log().actions().last() else {
            return context.show_notification("There is no move to undo.");
        };
        self.autoplay.stop_autoplay();
        (self.last_move, self.timeline, self.is_new_high_score) = (None, Timeline::default(), false);
        self.apply_and_sync(GameEvent::Undo, context);
        if let PlayerAction::Place { slot, origin } = action {
            self.placement.cursor = PieceCursor::select_slot(self.state().board, self.state().tray, slot, origin);
        }
    }

    /// Applies and records `event` if it is legal. Returns the result of a placement.
    fn apply_event(&mut self, event: GameEvent) -> Option<MoveResult> {
        let result = self.game.apply_event(event).ok()?;
        self.recorder.record_event(event);
        result
    }

    fn apply_and_sync(&mut self, event: GameEvent, context: &mut AppContext) {
        self.apply_event(event);
        self.sync_with_game(context);
    }

    /// Follows any change of the player's board: deals, updates the phase and the cursor, and requests the bots' plans.
    fn sync_with_game(&mut self, context: &mut AppContext) {
        let (config, state) = (self.header().config.clone(), *self.state());
        self.deal_job = None;
        if config.rules.supply.dealer.is_adversarial() && self.game.player_log().is_deal_pending() {
            self.deal_job =
                Some(context.effects.submit_job(move |_| deal_tray(&config.rules, config.seed, &state).deal));
        } else if let Some(deal) = self.game.player_log().compute_pending_deal() {
            self.apply_event(GameEvent::Deal(Side::Player, deal));
        }
        let GameState { board, tray, .. } = *self.state();
        self.update_phase(context);
        if self.last_move.is_some() && tray.iter().all(Option::is_some) {
            self.timeline.start_event(VisualEvent::TrayDealt, context);
        }
        let cursor = self
            .last_move
            .map_or(PieceCursor::from_tray(board, tray), |last| PieceCursor(last).select_next_piece(board, tray));
        self.placement = PlacementController::new(cursor.filter(|_| self.phase == TurnPhase::Placing));
        self.hints.state = HintState::Hidden;
        if self.game.player_log().is_over() {
            self.autoplay.stop_autoplay();
        }
        self.request_hint(context);
        self.sync_opponent(context);
    }

    fn sync_opponent(&mut self, context: &mut AppContext) {
        if let Some(deal) = self.game.opponent_log().and_then(|log| log.compute_pending_deal()) {
            self.apply_event(GameEvent::Deal(Side::Opponent, deal));
        }
        self.opponent.sync_with_game(&self.game, context);
        if self.phase == TurnPhase::AwaitingOpponent {
            self.update_phase(context);
        }
    }

    fn update_phase(&mut self, context: &AppContext) {
        self.phase = TurnPhase::from_game(&self.game);
        if let (TurnPhase::GameOver(_), Some(last_move)) = (&self.phase, self.last_move) {
            let banner = match self.game.status() {
                GameStatus::Won if self.state().stage.is_some() => Banner::StageCleared,
                GameStatus::Won => Banner::Victory,
                _ => Banner::GameOver,
            };
            self.timeline.show_banner(banner, last_move, context);
        }
    }

    /// Computes the hint in advance, so that it is usually ready when the player asks for it.
    fn request_hint(&mut self, context: &mut AppContext) {
        if self.phase == TurnPhase::Placing {
            let is_max_speed = self.autoplay.is_running() && context.settings.speed == Speed::MAX;
            let effort = if is_max_speed { Effort::Standard } else { Effort::Deep };
            self.hints.request_hint(&self.game, effort, context);
        }
    }

    fn update_risk_meter(&mut self) {
        if let Some(meter) = &mut self.risk_meter {
            meter.update_risk(&self.game.header().config, self.game.player_log().state(), self.placement.cursor);
        }
    }

    fn handle_tick(&mut self, context: &mut AppContext) {
        if let Some(placement) = self.opponent.make_input(&self.game, context.now()) {
            if let Some(result) = self.apply_event(GameEvent::Action(Side::Opponent, placement.into())) {
                self.opponent.timeline.animate_move(&result, context);
            }
            self.sync_opponent(context);
        }
        if self.autoplay.take_due_input(context) {
            self.make_autoplay_input(context);
            // With several inputs per frame, overlapping animations would hide the board and the tray.
            if self.autoplay.is_running() && context.settings.speed.interval() < FRAME_INTERVAL {
                self.timeline = Timeline::default();
            }
        }
    }
}

impl Screen for SoloScreen {
    fn draw_screen(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        self.draw_game(render, layout);
    }

    fn handle_event(&mut self, event: ScreenEvent, context: &mut AppContext) -> ScreenCommand {
        match event {
            ScreenEvent::Mouse(event) if let Some(index) = event.to_clicked_step() => self.hints.select_step(index),
            ScreenEvent::Mouse(event) => self.handle_placement(PlacementInput::Mouse(event), context),
            ScreenEvent::Tick => self.handle_tick(context),
            ScreenEvent::Paste(_) | ScreenEvent::TextKey(_) => {}
        }
        self.update_risk_meter();
        ScreenCommand::None
    }

    fn handle_job_result(&mut self, result: &mut JobResult, context: &mut AppContext) {
        self.opponent.handle_job_result(result);
        self.hints.handle_job_result(result);
        self.daily_par.handle_job_result(result);
        if let HintState::Pending(level) = self.hints.state {
            self.show_hint(level);
        }
        if let Some(deal) = result.take_output(&mut self.deal_job) {
            self.apply_and_sync(GameEvent::Deal(Side::Player, deal), context);
        }
        self.update_risk_meter();
    }

    fn deadline(&self, context: &AppContext) -> Option<Duration> {
        let can_autoplay =
            self.phase == TurnPhase::RevivePrompt || self.phase == TurnPhase::Placing && self.hints.hint().is_some();
        let deadlines = [
            self.autoplay.deadline().filter(|_| can_autoplay),
            self.opponent.deadline(&self.game),
            self.timeline.deadline(context.now()),
            self.opponent.timeline.deadline(context.now()),
        ];
        deadlines.into_iter().flatten().min()
    }
}

impl GameScreen for SoloScreen {
    fn header(&self) -> &GameHeader {
        self.game.header()
    }

    fn to_game(&self) -> Game {
        self.game.clone().into()
    }

    fn is_over(&self) -> bool {
        self.game.status() != GameStatus::InProgress
    }

    fn recorder_mut(&mut self) -> &mut EventRecorder {
        &mut self.recorder
    }

    fn mark_assisted(&mut self) {
        if self.header().player == PlayerKind::Unassisted && !self.game.player_log().is_over() {
            self.apply_event(GameEvent::Assisted);
            self.is_new_high_score = false;
        }
    }

    fn compute_next_distribution(&self) -> ShapeDistribution {
        self.state().next_tray_context().compute_distribution(&self.header().config.rules, self.state().board)
    }

    fn player_state(&self) -> Option<&GameState> {
        Some(self.state())
    }

    fn is_waiting_for_job(&self) -> bool {
        !self.autoplay.is_running()
            && (self.phase == TurnPhase::Dealing || matches!(self.hints.state, HintState::Pending(_)))
    }
}
