//! The game on a shared board, whose clock runs whether or not the player moves.

mod drawing;

use std::time::Duration;

use blockwise::bot::{SeatControllers, SharedStrategy, select_shared_move};
use blockwise::engine::{Move, ShapeDistribution};
use blockwise::game::shared::{LineClear, SharedGame};
use blockwise::game::{Game, GameEvent, GameHeader, PieceCursor, PlayerKind, SeatMove};

use super::game_commands::GameCommand;
use super::game_screen::EventRecorder;
use super::{CommandHandler, GameScreen, Screen, ScreenCommand, ScreenEvent};
use crate::config::KeyAction;
use crate::tui::context::AppContext;
use crate::tui::input::{CommandList, PlacementController, PlacementInput, PlacementOutcome};
use crate::tui::timeline::{Timeline, VisualEvent};
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::layout::ScreenLayout;
use crate::tui::widgets::seats::get_seat_color;

/// A bot makes one input per tick, so it places a piece about every three seconds, as a person does.
const TICK_INTERVAL: Duration = Duration::from_millis(900);
const PLAYER_SEAT: u8 = 0;

#[derive(Clone, Copy)]
pub enum SharedCommand {
    Placement(PlacementInput),
    Game(GameCommand),
    ShowHint,
    ToggleAutoplay,
    TogglePause,
    ChangeSpeed(i8),
}

pub struct SharedScreen {
    game: SharedGame,
    controllers: SeatControllers,
    placement: PlacementController,
    recorder: EventRecorder,
    is_autoplay_running: bool,
    hinted_move: Option<Move>,
    timeline: Timeline,
    /// The seat and the clears of the latest move that scored.
    last_clear: Option<(u8, Vec<LineClear>)>,
    /// `None` while the clock is paused.
    next_tick_time: Option<Duration>,
}

impl SharedScreen {
    /// A person's game starts paused.
    pub fn new(game: SharedGame, context: &AppContext) -> Self {
        let is_autoplay_running = game.header().player == PlayerKind::Bot;
        Self {
            controllers: SeatControllers::new(game.state(), |seat| {
                (seat != PLAYER_SEAT || is_autoplay_running).then_some(SharedStrategy::OwnerAware)
            }),
            next_tick_time: (is_autoplay_running && !game.is_over()).then(|| context.next_input_time()),
            game,
            placement: PlacementController::default(),
            recorder: EventRecorder::default(),
            is_autoplay_running,
            hinted_move: None,
            timeline: Timeline::default(),
            last_clear: None,
        }
    }

    fn tick_interval(&self, context: &AppContext) -> Duration {
        if self.is_autoplay_running { context.settings.speed.interval() } else { TICK_INTERVAL }
    }

    fn schedule_tick(&mut self, context: &AppContext) {
        self.next_tick_time = (!self.game.is_over()).then(|| context.now() + self.tick_interval(context));
    }

    fn handle_placement(&mut self, input: PlacementInput, context: &AppContext) {
        let state = self.game.state();
        self.placement.cursor = self.controllers.cursor(PLAYER_SEAT);
        let Some(outcome) = self.placement.handle_input(input, state.board().to_bitboard(), state.seats()[0].tray)
        else {
            return;
        };
        if self.is_autoplay_running {
            return self.toggle_autoplay(context);
        }
        let Some(cursor) = self.placement.cursor else { return };
        self.controllers.set_player_cursor(cursor);
        match outcome {
            // The tick is played early, so that the piece is placed without delay.
            PlacementOutcome::Confirmed(placement) => {
                self.recorder.has_human_move = true;
                self.play_tick(Some(placement), context);
            }
            PlacementOutcome::CursorChanged if self.next_tick_time.is_none() => self.schedule_tick(context),
            PlacementOutcome::CursorChanged => {}
        }
    }

    fn toggle_autoplay(&mut self, context: &AppContext) {
        self.is_autoplay_running.toggle();
        self.mark_assisted();
        self.controllers.set_player_strategy(self.is_autoplay_running.then_some(SharedStrategy::OwnerAware));
        self.schedule_tick(context);
    }

    fn play_tick(&mut self, player_move: Option<Move>, context: &AppContext) {
        for (event, clears) in self.controllers.play_tick(&mut self.game, player_move) {
            self.recorder.record_event(event);
            let GameEvent::SeatMove(SeatMove { seat, placement }) = event else { continue };
            self.hinted_move.take_if(|hinted| {
                seat == PLAYER_SEAT || hinted.to_mask().intersects(placement.to_mask()) || !clears.is_empty()
            });
            self.timeline.start_event(VisualEvent::PiecePlaced(placement.to_mask()), context);
            if !clears.is_empty() {
                let (cells, points) =
                    (clears.iter().map(|clear| clear.lines.to_mask()).collect(), LineClear::sum_points(&clears));
                self.timeline
                    .start_event(VisualEvent::from_clear(placement, cells, get_seat_color(seat), points), context);
                if seat == PLAYER_SEAT {
                    self.timeline.start_event(VisualEvent::ScoreIncreased(points), context);
                }
                self.last_clear = Some((seat, clears));
            }
        }
        self.schedule_tick(context);
    }
}

impl CommandHandler for SharedScreen {
    type Command = SharedCommand;

    fn list_commands(&self, _: &AppContext) -> CommandList<SharedCommand> {
        use KeyAction::*;
        let mut commands = CommandList::new();
        if !self.is_over() {
            commands = PlacementController::bind_placement_keys(commands, SharedCommand::Placement)
                .bind_keys(&[(Hint, SharedCommand::ShowHint)], "hint: the best move")
                .bind_keys(&[(Pause, SharedCommand::TogglePause)], "pause")
                .bind_keys(&[(Autoplay, SharedCommand::ToggleAutoplay)], "autoplay on, off")
                .bind_keys(
                    &[(Slower, SharedCommand::ChangeSpeed(-1)), (Faster, SharedCommand::ChangeSpeed(1))],
                    "slower, faster",
                );
        }
        let footer_labels: &[_] = match (self.is_over(), self.is_autoplay_running) {
            (true, _) => &[(NewGame, "new game"), (Autoplay, "replay"), (Export, "export")],
            (_, true) => &[(Autoplay, "take over"), (Pause, "pause"), (Faster, "speed")],
            _ => &[
                (Left, "move"),
                (Place, "place"),
                (Piece1, "piece"),
                (Hint, "hint"),
                (Pause, "pause"),
                (NextOrigin, "next spot"),
                (Autoplay, "autoplay"),
                (NewGame, "new"),
            ],
        };
        GameCommand::bind_game_keys(commands, self.is_over(), SharedCommand::Game)
            .show_in_footer(footer_labels)
            .show_in_footer(&[(Back, "home")])
    }

    fn execute_command(&mut self, command: SharedCommand, context: &mut AppContext) -> ScreenCommand {
        match command {
            SharedCommand::Game(command) => return command.execute_for_game(self, context),
            SharedCommand::Placement(input) => self.handle_placement(input, context),
            SharedCommand::ShowHint => {
                self.mark_assisted();
                let cursor = self.controllers.cursor(PLAYER_SEAT);
                self.hinted_move = cursor.and_then(|cursor| {
                    select_shared_move(self.game.state(), PLAYER_SEAT, SharedStrategy::OwnerAware, cursor)
                });
                self.hinted_move.inspect(|&hinted| self.controllers.set_player_cursor(PieceCursor(hinted)));
            }
            SharedCommand::ToggleAutoplay => self.toggle_autoplay(context),
            SharedCommand::TogglePause if self.next_tick_time.is_some() => self.next_tick_time = None,
            SharedCommand::TogglePause => self.schedule_tick(context),
            SharedCommand::ChangeSpeed(offset) => context.change_speed(offset),
        }
        ScreenCommand::None
    }
}

impl Screen for SharedScreen {
    fn draw_screen(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        self.draw_game(render, layout);
    }

    fn handle_event(&mut self, event: ScreenEvent, context: &mut AppContext) -> ScreenCommand {
        match event {
            ScreenEvent::Mouse(event) if !self.is_over() => {
                self.handle_placement(PlacementInput::Mouse(event), context)
            }
            ScreenEvent::Tick if self.next_tick_time.is_some_and(|time| time <= context.now()) => {
                self.play_tick(None, context)
            }
            _ => {}
        }
        ScreenCommand::None
    }

    fn deadline(&self, context: &AppContext) -> Option<Duration> {
        self.next_tick_time.into_iter().chain(self.timeline.deadline(context.now())).min()
    }
}

impl GameScreen for SharedScreen {
    fn header(&self) -> &GameHeader {
        self.game.header()
    }

    fn to_game(&self) -> Game {
        self.game.clone().into()
    }

    fn is_over(&self) -> bool {
        self.game.is_over()
    }

    fn recorder_mut(&mut self) -> &mut EventRecorder {
        &mut self.recorder
    }

    fn mark_assisted(&mut self) {
        if self.header().player == PlayerKind::Unassisted
            && !self.is_over()
            && self.game.apply_event(GameEvent::Assisted).is_ok()
        {
            self.recorder.record_event(GameEvent::Assisted);
        }
    }

    fn compute_next_distribution(&self) -> ShapeDistribution {
        let state = self.game.state();
        self.header().config.rules.compute_distribution(state.board().to_bitboard(), state.seats()[0].move_count)
    }

    fn pause_clock(&mut self) {
        self.next_tick_time.take_if(|_| !self.is_autoplay_running);
    }
}
