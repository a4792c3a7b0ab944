//! Divides the window.

use ratatui::layout::{Constraint, Layout, Rect, Size};

pub const MIN_WINDOW_SIZE: Size = Size::new(62, 22);
/// The columns of the board's panel beside the grid: the row labels and a margin.
const BOARD_MARGIN_WIDTH: u16 = 3;
/// The rows of the board's panel outside the grid: the column labels and the caption.
const BOARD_MARGIN_HEIGHT: u16 = 2;
pub const GUTTER_WIDTH: u16 = 1;

pub fn is_window_usable(size: Size) -> bool {
    size.width >= MIN_WINDOW_SIZE.width && size.height >= MIN_WINDOW_SIZE.height
}

pub struct ScreenLayout {
    pub title: Rect,
    pub body: Rect,
    /// Empty unless there is a lasting error to show.
    pub error_row: Rect,
    pub footer: Rect,
    /// `board` and `sidebar` subdivide `body`.
    pub board: Rect,
    pub sidebar: Rect,
    /// The size of a board cell in pixels.
    pub cell_size: u16,
    /// The number of blank rows between the sections of a panel.
    pub spacing: u16,
}

impl ScreenLayout {
    /// Unless `has_sprites`, cells are characters, so their size is even and the tray's slots have borders.
    pub fn new(window: Rect, has_sprites: bool, has_error_row: bool) -> Self {
        let [title, body, error_row, footer] = window.layout(&Layout::vertical([
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(has_error_row.into()),
            Constraint::Length(1),
        ]));
        let (size_step, min_sidebar_width) = if has_sprites { (1, 34) } else { (2, 41) };
        let compute_free_width = |size: u16| body.width.saturating_sub(8 * size + BOARD_MARGIN_WIDTH + GUTTER_WIDTH);
        let is_fitting = |&size: &u16| {
            compute_free_width(size) >= (5 * size).max(min_sidebar_width)
                && 4 * size + BOARD_MARGIN_HEIGHT <= body.height
        };
        let cell_size = (2..=32).step_by(size_step).rfind(is_fitting).unwrap_or(2);
        let sidebar_width = compute_free_width(cell_size).min((6 * cell_size).max(46));
        let (board, sidebar) = split_columns(body, body.width - sidebar_width - GUTTER_WIDTH, GUTTER_WIDTH);
        let spacing = (body.height.saturating_sub(4) / 28).min(cell_size / 4);
        Self { title, body, error_row, footer, board, sidebar, cell_size, spacing }
    }
}

/// Returns the first `row_count` rows of `area`, and the rest.
pub fn split_rows(area: Rect, row_count: u16) -> (Rect, Rect) {
    let height = row_count.min(area.height);
    (Rect { height, ..area }, Rect { y: area.y + height, height: area.height - height, ..area })
}

/// Removes the first `row_count` rows from `area`, and returns them.
pub fn take_rows(area: &mut Rect, row_count: u16) -> Rect {
    let rows;
    (rows, *area) = split_rows(*area, row_count);
    rows
}

/// Removes the last `row_count` rows from `area`, and returns them.
pub fn take_last_rows(area: &mut Rect, row_count: u16) -> Rect {
    let rows;
    (*area, rows) = split_rows(*area, area.height.saturating_sub(row_count));
    rows
}

/// Returns the first `column_count` columns of `area`, and the rest after `gap` columns.
pub fn split_columns(area: Rect, column_count: u16, gap: u16) -> (Rect, Rect) {
    let offset = (column_count + gap).min(area.width);
    (
        Rect { width: column_count.min(area.width), ..area },
        Rect { x: area.x + offset, width: area.width - offset, ..area },
    )
}

/// Divides `area` into `N` columns of equal width.
pub fn split_evenly<const N: usize>(area: Rect, gap: u16) -> [Rect; N] {
    area.layout(&Layout::horizontal([Constraint::Fill(1); N]).spacing(gap))
}
