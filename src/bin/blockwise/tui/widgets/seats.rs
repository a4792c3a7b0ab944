//! The seats of a shared board: their names, colors and standings.

use blockwise::game::shared::{MAX_SEAT_COUNT, SharedState};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::RenderContext;
use super::board::BoardWidget;
use super::grid::CellState;
use super::layout::{split_columns, take_rows};
use super::thumbnail::{THUMBNAIL_HEIGHT, THUMBNAIL_WIDTH};

/// The name and the color index of each seat.
const SEATS: [(&str, usize); MAX_SEAT_COUNT] = [("You", 4), ("A", 1), ("B", 3), ("C", 6), ("D", 5), ("E", 2)];

pub fn get_seat_name(seat: u8) -> &'static str {
    SEATS[usize::from(seat)].0
}

pub fn get_seat_initial(seat: u8) -> char {
    get_seat_name(seat).chars().next().unwrap_or(' ')
}

pub fn get_seat_color(seat: u8) -> usize {
    SEATS[usize::from(seat)].1
}

pub fn build_owned_board(state: &SharedState) -> BoardWidget<'static> {
    BoardWidget::new(state.board().to_bitboard(), |cell| {
        state
            .board()
            .find_owner(cell)
            .map_or(CellState::Empty, |seat| CellState::Labeled(get_seat_color(seat), get_seat_initial(seat)))
    })
}

/// Draws each seat's score, and the bots' trays if they fit, at the top of `area`, and removes those rows.
pub fn draw_standings(render: &mut RenderContext, area: &mut Rect, state: &SharedState) {
    render.draw_heading(area, "Standings", "");
    let has_room_for_trays = area.height > THUMBNAIL_HEIGHT * (state.seats().len() as u16 - 1);
    let top_score = state.seats().iter().map(|seat| seat.score).max().filter(|&score| score > 0);
    for (seat, seat_state) in (0..).zip(state.seats()) {
        let color = render.palette.blocks[get_seat_color(seat)];
        let status = match seat_state.has_no_legal_move(state.board().to_bitboard()) {
            true => " stuck".fg(render.palette.bad),
            false => if Some(seat_state.score) == top_score { " leads" } else { "" }.fg(render.palette.good),
        };
        let shows_tray = has_room_for_trays && seat > 0;
        let row_area = take_rows(area, if shows_tray { THUMBNAIL_HEIGHT } else { 1 });
        let (text_area, tray_area) =
            split_columns(row_area, row_area.width.saturating_sub(3 * THUMBNAIL_WIDTH).min(18), 0);
        let name = render.format_badge(&format!("{:<3}", get_seat_name(seat)), color);
        render.draw_rows(text_area, vec![Line::from(vec![name, format!(" {:>4}", seat_state.score).bold(), status])]);
        if shows_tray {
            render.draw_thumbnails(tray_area, &seat_state.tray, Some(get_seat_color(seat)));
        }
    }
}
