//! Draws the shared board.

use blockwise::game::shared::LineClear;
use itertools::chain;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::{PLAYER_SEAT, SharedScreen};
use crate::text::format::format_count;
use crate::text::game::describe_mode;
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::layout::{ScreenLayout, take_rows};
use crate::tui::widgets::scoreboard::ScoreboardWidget;
use crate::tui::widgets::seats::{build_owned_board, draw_standings, get_seat_color, get_seat_initial, get_seat_name};
use crate::tui::widgets::text::count_wrapped_rows;
use crate::tui::widgets::tray::TrayWidget;

impl SharedScreen {
    pub(super) fn draw_game(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        let (state, header) = (self.game.state(), self.game.header());
        let seconds = (self.game.count_remaining_ticks() * self.tick_interval(render.context)).as_secs();
        let status = chain(
            [format!("{}:{:02} left", seconds / 60, seconds % 60).bold()],
            render.format_player_badge(header.player),
        );
        render.draw_title(layout, &header.config.to_category_name(), status.collect());

        let (mut board, seat) = (build_owned_board(state), &state.seats()[0]);
        let find_cursor = |seat: u8| self.controllers.cursor(seat).filter(|_| !self.game.is_over());
        for (seat, cursor) in (1..state.seats().len() as u8).filter_map(|seat| Some((seat, find_cursor(seat)?))) {
            let label = get_seat_initial(seat).to_ascii_lowercase();
            board.add_ghost(cursor.0.to_mask(), get_seat_color(seat), Some(label));
        }
        let (cursor, caption) = (find_cursor(PLAYER_SEAT), self.format_caption(render));
        let board = board.with_colored_cursor(cursor, get_seat_color(PLAYER_SEAT));
        board
            .with_bot_control(self.is_autoplay_running)
            .with_timeline(&self.timeline)
            .draw_panel(render, layout, caption);

        let best_score = render.context.statistics.find_best_score(&header.config.to_category_key(), header.player);
        let mut area = render.draw_panel(layout, layout.sidebar);
        let scoreboard = ScoreboardWidget {
            score: seat.score,
            score_to_beat: render.format_best_score(best_score, seat.score > best_score),
            status: self.format_status(render),
            preview: None,
            timeline: Some(&self.timeline),
        };
        scoreboard.draw_scoreboard(render, layout, &mut area);
        let tray = TrayWidget { tray: seat.tray, board: state.board().to_bitboard(), cursor, ..Default::default() };
        tray.draw_tray(render, layout, &mut area);
        take_rows(&mut area, layout.spacing);
        draw_standings(render, &mut area, state);
        let description = vec![Line::default(), describe_mode(header.config.mode).unwrap_or_default().dim().into()];
        if count_wrapped_rows(&description, area.width) <= area.height {
            render.draw_paragraph(area, description);
        }
    }

    fn format_caption(&self, render: &RenderContext) -> Line<'static> {
        let state = self.game.state();
        let (occupancy, seat) = (state.board().to_bitboard(), &state.seats()[0]);
        let preview = match self.controllers.cursor(PLAYER_SEAT) {
            _ if self.game.is_over() || self.is_autoplay_running => "".into(),
            _ if seat.has_no_legal_move(occupancy) => {
                format!("New tray in {}", format_count(seat.ticks_until_redeal(), "tick")).fg(render.palette.bad)
            }
            Some(cursor) if cursor.is_legal_on(occupancy) => {
                let label = if self.hinted_move == Some(cursor.0) { "Hint " } else { "" };
                match LineClear::sum_points(&state.board().simulate_placement(cursor.0.to_mask(), PLAYER_SEAT).0) {
                    0 => format!("{label}{}: fits", cursor.0.origin).into(),
                    points => format!("{label}{}: clears, +{points}", cursor.0.origin).fg(render.palette.good).bold(),
                }
            }
            _ => "does not fit".fg(render.palette.bad),
        };
        preview.into()
    }

    fn format_status(&self, render: &RenderContext) -> Line<'static> {
        let seats = self.game.state().seats();
        let rank = 1 + seats[1..].iter().filter(|seat| seat.score >= seats[0].score).count();
        let last_clear = self.last_clear.as_ref().map(|&(seat, ref clears)| {
            let cascade = if clears.len() > 1 { ", a cascade" } else { "" };
            format!("{} +{}{cascade}", get_seat_name(seat), LineClear::sum_points(clears))
                .fg(render.palette.blocks[get_seat_color(seat)])
        });
        match self.next_tick_time {
            _ if self.game.is_over() => {
                let result = if rank == 1 { " You win!".into() } else { format!(" Place {rank} of {}.", seats.len()) };
                Line::from(vec![render.format_badge("Game over", render.palette.bad), result.bold()])
            }
            None => Line::from(vec![
                render.format_badge("Paused", render.palette.warning),
                " Move to start the clock".into(),
            ]),
            Some(_) if self.is_autoplay_running => {
                chain([render.format_badge("Autoplay", render.palette.accent), " ".into()], last_clear).collect()
            }
            Some(_) => Line::from_iter(last_clear),
        }
    }
}
