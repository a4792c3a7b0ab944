//! Steps and seeks through a game.

use std::time::Duration;

use blockwise::game::{Game, PieceCursor, PlayerAction, SoloGame};
use itertools::chain;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::analysis::AnalysisScreen;
use super::plan_cursor::make_step_bindings;
use super::{CommandHandler, Screen, ScreenCommand, ScreenEvent};
use crate::config::KeyAction;
use crate::terminal::MouseAction;
use crate::text::stage::format_game_title;
use crate::tui::context::AppContext;
use crate::tui::input::{CommandList, HitTarget, MouseEvent};
use crate::tui::timeline::Timeline;
use crate::tui::widgets::board::BoardWidget;
use crate::tui::widgets::layout::{ScreenLayout, take_last_rows, take_rows};
use crate::tui::widgets::opponent_board::OpponentWidget;
use crate::tui::widgets::scoreboard::ScoreboardWidget;
use crate::tui::widgets::seats::{build_owned_board, draw_standings};
use crate::tui::widgets::tray::TrayWidget;
use crate::tui::widgets::{HitRegion, RenderContext};

/// The typical number of inputs per move of autoplay, whose pace the replay matches.
const INPUTS_PER_MOVE: u32 = 4;

#[derive(Clone, Copy)]
pub enum ReplayCommand {
    SeekBy(isize),
    SeekTo(usize),
    TogglePlayback,
    ChangeSpeed(i8),
    TakeOver,
    Analyze,
    Review,
    Export,
}

pub struct ReplayScreen {
    game: Game,
    /// The number of steps before the shown state.
    step_count: usize,
    /// `None` while playback is paused.
    next_step_time: Option<Duration>,
    timeline: Timeline,
}

impl ReplayScreen {
    pub fn new(game: Game, step_count: usize) -> Self {
        Self { game, step_count, next_step_time: None, timeline: Timeline::default() }
    }

    fn seek_to(&mut self, step_count: usize) {
        (self.step_count, self.next_step_time) = (step_count.min(self.game.count_steps()), None);
        self.timeline = Timeline::default();
    }

    fn advance_playback(&mut self, context: &AppContext) {
        let input_count = if let Game::Shared(_) = self.game { 1 } else { INPUTS_PER_MOVE };
        let interval = (input_count * context.settings.speed.interval()).max(Duration::from_millis(1));
        if let Game::Solo(game) = &self.game
            && let Some(&action) = game.player_log().actions().get(self.step_count)
            && let Ok(Some(result)) = game.player_log().state_at(self.step_count).apply_action(action)
        {
            self.timeline.animate_move(&result, context);
        }
        self.step_count = (self.step_count + 1).min(self.game.count_steps());
        self.next_step_time = (self.step_count < self.game.count_steps()).then(|| context.now() + interval);
    }

    fn draw_solo_game(&self, render: &mut RenderContext, layout: &ScreenLayout, mut area: Rect, game: &SoloGame) {
        let (state, next_action) =
            (game.player_log().state_at(self.step_count), game.player_log().actions().get(self.step_count));
        let cursor = match next_action {
            Some(&PlayerAction::Place { slot, origin }) => {
                PieceCursor::select_slot(state.board, state.tray, slot, origin)
            }
            _ => None,
        };
        let caption = match (cursor, next_action) {
            (Some(cursor), _) => render.format_move_preview(&state, cursor),
            (_, Some(_)) => "A revive comes next".into(),
            _ => "The end".into(),
        };
        let board = BoardWidget::from_state(&state).with_cursor(cursor);
        board.with_timeline(&self.timeline).draw_panel(render, layout, caption);
        let (score, timeline) = (state.score_state.score, Some(&self.timeline));
        let status = render.format_combo(&state, None, area.width);
        ScoreboardWidget { score, status, timeline, ..Default::default() }.draw_scoreboard(render, layout, &mut area);
        TrayWidget { timeline, ..TrayWidget::from_state(&state, cursor) }.draw_tray(render, layout, &mut area);
        take_rows(&mut area, layout.spacing);
        render.draw_goal_heading(&mut area, &state);
        if let Some(log) = game.opponent_log() {
            let state = &if next_action.is_some() { log.state_at(self.step_count) } else { *log.state() };
            let timeline = &Timeline::default();
            return OpponentWidget { state, player_score: score, cursor: None, timeline }.draw_opponent(render, area);
        }
        render.draw_text_block(&mut area, vec![state.to_position().to_string().dim().into()]);
        take_rows(&mut area, layout.spacing);
        render.draw_points_chart(area, game.player_log(), self.step_count);
    }

    fn draw_slider(&self, render: &mut RenderContext, area: Rect) {
        let track_width = usize::from(area.width.max(1)) - 1;
        let filled_width = track_width * self.step_count / self.game.count_steps().max(1);
        let filled = format!("{}●", "━".repeat(filled_width)).fg(render.palette.accent);
        render.draw_line(Line::from(vec![filled, "─".repeat(track_width - filled_width).dim()]), area);
        render.register_hit_region(area, HitRegion::Slider { max_value: self.game.count_steps() });
    }
}

impl CommandHandler for ReplayScreen {
    type Command = ReplayCommand;

    fn list_commands(&self, _: &AppContext) -> CommandList<ReplayCommand> {
        use ReplayCommand::*;
        let make_seeks =
            |backward, forward, distance: isize| [(backward, SeekBy(-distance)), (forward, SeekBy(distance))];
        CommandList::new()
            .bind_and_show(&make_seeks(KeyAction::Left, KeyAction::Right, 1), "step")
            .bind_keys(&make_step_bindings(SeekBy), "step")
            .bind_and_show(
                &[(KeyAction::Autoplay, TogglePlayback)],
                if self.next_step_time.is_some() { "pause" } else { "play" },
            )
            .bind_keys(&[(KeyAction::Pause, TogglePlayback)], "play, pause")
            .bind_and_show(&[(KeyAction::Place, TakeOver)], "take over")
            .bind_and_show(&[(KeyAction::Slower, ChangeSpeed(-1)), (KeyAction::Faster, ChangeSpeed(1))], "speed")
            .bind_and_show(&make_seeks(KeyAction::Up, KeyAction::Down, 10), "ten")
            .bind_and_show(
                &make_seeks(KeyAction::Top, KeyAction::Bottom, self.game.count_steps().div_ceil(10) as isize),
                "seek",
            )
            .bind_and_show(&make_seeks(KeyAction::FarLeft, KeyAction::FarRight, isize::MAX), "ends")
            .bind_and_show(&[(KeyAction::Analyze, Analyze)], "analyze")
            .bind_and_show(&[(KeyAction::Review, Review)], "review")
            .bind_and_show(&[(KeyAction::Export, Export)], "export")
    }

    fn find_mouse_command(&self, event: MouseEvent) -> Option<ReplayCommand> {
        match (event.action, event.target) {
            (MouseAction::WheelUp, _) => Some(ReplayCommand::SeekBy(-1)),
            (MouseAction::WheelDown, _) => Some(ReplayCommand::SeekBy(1)),
            (MouseAction::Press | MouseAction::Drag, HitTarget::Item(step_count)) => {
                Some(ReplayCommand::SeekTo(step_count))
            }
            _ => None,
        }
    }

    fn execute_command(&mut self, command: ReplayCommand, context: &mut AppContext) -> ScreenCommand {
        let is_at_end = self.step_count == self.game.count_steps();
        match (command, &self.game) {
            (ReplayCommand::SeekBy(offset), _) => self.seek_to(self.step_count.saturating_add_signed(offset)),
            (ReplayCommand::SeekTo(step_count), _) => self.seek_to(step_count),
            (ReplayCommand::TogglePlayback, _) => {
                self.next_step_time = self.next_step_time.is_none().then_some(context.now());
                self.step_count = if is_at_end { 0 } else { self.step_count };
            }
            (ReplayCommand::ChangeSpeed(offset), _) => context.change_speed(offset),
            (ReplayCommand::TakeOver, game)
                if is_at_end && game.fork_at(self.step_count, context.clock.wall_time).is_over() =>
            {
                context.show_notification("The game is over here. Step back to take over.");
            }
            (ReplayCommand::TakeOver, game) => {
                return ScreenCommand::Fork { game: game.clone(), step_count: self.step_count };
            }
            (ReplayCommand::Analyze, Game::Solo(game)) => {
                let position = game.player_log().state_at(self.step_count).to_position();
                return ScreenCommand::from_screen(AnalysisScreen::new(
                    game.header().config.clone(),
                    &position,
                    context,
                ));
            }
            (ReplayCommand::Analyze, Game::Shared(_)) => context.show_notification("A shared game has no analysis."),
            (ReplayCommand::Review, game) => return ScreenCommand::Review(game.clone()),
            (ReplayCommand::Export, game) => return ScreenCommand::Export(game.clone()),
        }
        ScreenCommand::None
    }
}

impl Screen for ReplayScreen {
    fn handle_event(&mut self, event: ScreenEvent, context: &mut AppContext) -> ScreenCommand {
        if matches!(event, ScreenEvent::Tick) && self.next_step_time.is_some_and(|time| time <= context.now()) {
            self.advance_playback(context);
        }
        ScreenCommand::None
    }

    fn deadline(&self, context: &AppContext) -> Option<Duration> {
        chain(self.next_step_time, self.timeline.deadline(context.now())).min()
    }

    fn draw_screen(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        let header = self.game.header();
        let progress = format!(
            "{} of {}  speed {}",
            self.step_count,
            self.game.count_steps(),
            render.context.settings.speed.level()
        );
        let status = chain([progress.into()], render.format_player_badge(header.player)).collect();
        render.draw_title(layout, &format!("Replay: {}", format_game_title(&header.config)), status);
        let mut area = render.draw_panel(layout, layout.sidebar);
        self.draw_slider(render, take_last_rows(&mut area, 1));
        match &self.game {
            Game::Solo(game) => self.draw_solo_game(render, layout, area, game),
            Game::Shared(game) => {
                let game = game.replay_until(self.step_count as u32);
                let (state, seat) = (game.state(), &game.state().seats()[0]);
                build_owned_board(state).draw_panel(render, layout, Line::default());
                ScoreboardWidget { score: seat.score, ..Default::default() }.draw_scoreboard(render, layout, &mut area);
                let tray = TrayWidget { tray: seat.tray, board: state.board().to_bitboard(), ..Default::default() };
                tray.draw_tray(render, layout, &mut area);
                draw_standings(render, &mut area, state);
            }
        }
    }
}
