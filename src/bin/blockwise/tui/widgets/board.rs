//! A board that is composed in layers: its cells, a planned move, the held piece and the animations.

use blockwise::engine::{BOARD_SIZE, Bitboard, Cell, LineSet, Move, MoveResult};
use blockwise::game::stage::StageState;
use blockwise::game::{ColorMap, GameState, PieceCursor};
use ratatui::layout::{Constraint, Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::board_effects::compute_fade;
use super::grid::{CellState, Grid};
use super::layout::ScreenLayout;
use super::pixels::PixelRect;
use super::{HitRegion, RenderContext};
use crate::config::SurfaceColors;
use crate::tui::timeline::{Timeline, VisualEvent, apply_ease_out};

#[derive(Clone, Copy)]
struct HeldPiece {
    placement: Move,
    color_index: usize,
}

pub struct BoardWidget<'a> {
    occupancy: Bitboard,
    cells: [CellState; 64],
    held_piece: Option<HeldPiece>,
    /// The cells of each ghost, with its color index.
    ghosts: Vec<(Bitboard, usize)>,
    /// Whether a bot holds the piece, which then passes over filled cells without a warning.
    is_held_by_bot: bool,
    timeline: Option<&'a Timeline>,
    stage: Option<StageState>,
}

impl<'a> BoardWidget<'a> {
    /// `get_filled_state` is called for each cell of `occupancy`.
    pub fn new(occupancy: Bitboard, get_filled_state: impl Fn(Cell) -> CellState) -> Self {
        let cells = std::array::from_fn(|index| {
            let cell = Cell::from_index(index as u32);
            if occupancy.contains(cell) { get_filled_state(cell) } else { CellState::Empty }
        });
        Self { occupancy, cells, held_piece: None, ghosts: vec![], is_held_by_bot: false, timeline: None, stage: None }
    }

    pub fn from_colors(occupancy: Bitboard, colors: ColorMap) -> Self {
        Self::new(occupancy, |cell| CellState::Filled(colors.color_index(cell)))
    }

    pub fn from_state(state: &GameState) -> Self {
        Self::from_colors(state.board, state.colors).with_stage(state.stage)
    }

    /// Shows the gems and the ice of `stage`.
    pub fn with_stage(self, stage: Option<StageState>) -> Self {
        Self { stage, ..self }
    }

    /// Shows the board before the move at `step_index`, with that move held and its lines highlighted.
    pub fn from_plan(occupancy: Bitboard, mut colors: ColorMap, moves: &[MoveResult], step_index: usize) -> Self {
        let Some(step) = moves.get(step_index) else { return Self::from_colors(occupancy, colors) };
        moves[..step_index].iter().for_each(|result| colors.paint_move(result.placement));
        let (mut board, color_index) =
            (Self::from_colors(step.board_before, colors), ColorMap::shape_color(step.placement.shape));
        board.set_cells(step.lines.to_mask(), CellState::PendingClear(color_index));
        board.add_ghost(step.placement.to_mask(), color_index, None);
        board.with_cursor(Some(PieceCursor(step.placement)))
    }

    /// Holds the piece of `cursor`, in the color of its shape. `None` keeps the held piece.
    pub fn with_cursor(self, cursor: Option<PieceCursor>) -> Self {
        let color_index = cursor.map_or(0, |cursor| ColorMap::shape_color(cursor.0.shape));
        self.with_colored_cursor(cursor, color_index)
    }

    pub fn with_colored_cursor(self, cursor: Option<PieceCursor>, color_index: usize) -> Self {
        let held_piece = cursor.map(|PieceCursor(placement)| HeldPiece { placement, color_index });
        Self { held_piece: held_piece.or(self.held_piece), ..self }
    }

    pub fn with_bot_control(self, is_held_by_bot: bool) -> Self {
        Self { is_held_by_bot, ..self }
    }

    pub fn with_timeline(self, timeline: &'a Timeline) -> Self {
        Self { timeline: Some(timeline), ..self }
    }

    pub fn set_cells(&mut self, cells: Bitboard, state: CellState) {
        cells.iter_cells().for_each(|cell| self.cells[cell.index() as usize] = state);
    }

    /// Marks the empty ones of `cells`.
    pub fn add_ghost(&mut self, cells: Bitboard, color_index: usize, label: Option<char>) {
        self.set_cells(cells & !self.occupancy, CellState::Ghost(color_index, label));
        self.ghosts.push((cells & !self.occupancy, color_index));
    }

    /// Draws the board's panel with its labels and `caption`, and registers the board for the mouse.
    pub fn draw_panel(self, render: &mut RenderContext, layout: &ScreenLayout, caption: Line) -> Grid {
        let (panel, size) = (layout.board, layout.cell_size);
        let (width, height) = (8 * size, 4 * size);
        let area = Rect::new(
            panel.x + (panel.width - width).div_ceil(2),
            panel.y + (panel.height - height) / 2,
            width,
            height,
        );
        let grid = Grid::from_center(area, BOARD_SIZE, BOARD_SIZE, size);
        let frame = Rect::new(area.x - 2, area.y - 1, width + 3, height + 2);
        render.draw_panel(layout, panel);
        if render.surface.is_none() {
            render.draw_border(frame, Line::default(), false);
        }
        for index in 0..BOARD_SIZE {
            let center = grid.cell_area(Cell::from_index(9 * u32::from(index))).center_position();
            let (letter, digit) = (Cell::from_index(index.into()).column_letter(), char::from(b'1' + index));
            render.set_cell(Position::new(center.x, frame.y), letter, Style::new().dim());
            render.set_cell(Position::new(frame.x, center.y), digit, Style::new().dim());
        }
        let caption_row = Rect { y: area.bottom(), height: 1, ..panel };
        let caption_area = caption_row.centered_horizontally(Constraint::Length(caption.width() as u16));
        render.fill_background(caption_area, |surface| surface.panel);
        render.draw_line(caption, caption_area);
        render.register_hit_region(frame.outer(Margin::new(1, 0)).intersection(panel), HitRegion::Board(grid));
        if let Some(HeldPiece { placement, .. }) = self.held_piece {
            let first_cell = placement.to_mask().iter_cells().next().unwrap_or_default();
            render.metadata.cursor_position = Some(grid.cell_area(first_cell).center_position());
        }
        self.draw_grid(render, grid);
        grid
    }

    /// Draws the cells alone.
    pub fn draw_grid(mut self, render: &mut RenderContext, grid: Grid) {
        let events = render.sample_timeline(self.timeline);
        self.apply_clear_events(&events);
        let pending_lines = match self.held_piece {
            Some(HeldPiece { placement, .. }) if placement.is_legal_on(self.occupancy) => {
                (self.occupancy | placement.to_mask()).find_full_lines()
            }
            _ => LineSet::default(),
        };
        if let (Some(piece), None) = (self.held_piece, render.surface) {
            self.set_cells(pending_lines.to_mask(), CellState::PendingClear(piece.color_index));
        }
        render.draw_clipped(grid.area.to_rect(), |render| {
            for (cell, &state) in Bitboard::FULL.iter_cells().zip(&self.cells) {
                render.draw_grid_cell(grid, cell, state);
            }
            self.stage.inspect(|stage| render.draw_special_cells(grid, stage.gems, stage.ice));
            if let Some(surface) = render.surface {
                self.ghosts.iter().for_each(|&(cells, index)| render.draw_outline(grid, cells, surface.blocks[index]));
                render.draw_placement_flashes(grid, self.occupancy, &events);
                draw_strikethroughs(render, surface, grid, pending_lines);
            }
            self.draw_held_piece(render, grid, &events);
            render.draw_board_effects(grid, &events);
        });
    }

    /// Cells that have been filled since a clear are not animated.
    fn apply_clear_events(&mut self, events: &[(VisualEvent, f32)]) {
        for &(event, progress) in events {
            let VisualEvent::LinesCleared { cells, center, color_index, .. } = event else { continue };
            for cell in (cells & !self.occupancy).iter_cells() {
                match compute_fade(cell, center, progress) {
                    ..0.0 => self.set_cells(cell.into(), CellState::Filled(color_index)),
                    fade @ ..1.0 => self.set_cells(cell.into(), CellState::Clearing(color_index, fade)),
                    _ => {}
                }
            }
        }
    }

    fn draw_held_piece(&self, render: &mut RenderContext, mut grid: Grid, events: &[(VisualEvent, f32)]) {
        let Some(HeldPiece { placement, color_index }) = self.held_piece else { return };
        let cursor_motion = events.iter().rev().find_map(|&(event, progress)| match event {
            VisualEvent::CursorMoved(from) if from.slot == placement.slot => Some((from.origin, progress)),
            _ => None,
        });
        if let Some((from, progress)) = cursor_motion.filter(|_| render.surface.is_some()) {
            let (start, end) = (grid.cell_area(from), grid.cell_area(placement.origin));
            let interpolate = |distance: i32| (distance as f32 * (1.0 - apply_ease_out(progress))) as i32;
            grid = grid.translate_by(interpolate(start.x - end.x), interpolate(start.y - end.y));
        }
        let is_valid = self.is_held_by_bot || placement.is_legal_on(self.occupancy);
        for cell in placement.to_mask().iter_cells() {
            let state = match self.occupancy.contains(cell) {
                _ if is_valid => CellState::Held(color_index),
                true => CellState::Collision,
                false => CellState::InvalidPreview,
            };
            render.draw_grid_cell(grid, cell, state);
        }
        if let Some(surface) = render.surface {
            let (cells, color) = match is_valid {
                true => (placement.to_mask(), surface.foreground),
                false => (placement.to_mask() & !self.occupancy, surface.invalid),
            };
            render.draw_outline(grid, cells, color);
        }
        let gem = self.stage.map_or_default(|stage| stage.locate_piece_gem(placement));
        render.draw_special_cells(grid, if is_valid { gem } else { gem & !self.occupancy }, Bitboard::EMPTY);
    }
}

/// Strikes through `lines`. That changes fewer characters than a fill, which keeps a frame small.
fn draw_strikethroughs(render: &mut RenderContext, surface: &SurfaceColors, grid: Grid, lines: LineSet) {
    let (size, color) = (grid.cell_size, surface.foreground);
    let thickness = (size / 5).max(1);
    let to_offset = |index: u8| size * i32::from(index) + (size - thickness) / 2;
    for row in lines.iter_rows().filter(|_| size > 2) {
        render.fill_pixels(PixelRect { height: thickness, ..grid.area }.translate_by(0, to_offset(row)), color);
    }
    for column in lines.iter_columns().filter(|_| size > 2) {
        render.fill_pixels(PixelRect { width: thickness, ..grid.area }.translate_by(to_offset(column), 0), color);
    }
}
