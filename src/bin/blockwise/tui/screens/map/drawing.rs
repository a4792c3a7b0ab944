//! Draws a chapter's route and the details of the selected stage.

use blockwise::adventure::{ADVENTURE_COURSE, CHAPTER_LENGTH, list_chapters};
use blockwise::engine::{BOARD_SIZE, Cell};
use blockwise::game::stage::MAX_STAR_COUNT;
use itertools::{Itertools, chain};
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::MapScreen;
use super::route::{LEVEL_COUNT, locate_stage};
use super::scenery::draw_scenery;
use crate::config::KeyAction;
use crate::text::format::format_count;
use crate::text::stage::format_goal;
use crate::tui::widgets::board::BoardWidget;
use crate::tui::widgets::grid::{CellState, Grid};
use crate::tui::widgets::layout::{ScreenLayout, split_evenly, take_last_rows, take_rows};
use crate::tui::widgets::pixels::PixelRect;
use crate::tui::widgets::{HitRegion, RenderContext};

/// The rows of the sidebar below the preview.
const DETAIL_ROW_COUNT: u16 = 8;

impl MapScreen {
    pub(super) fn draw_map(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        let (progress, chapter_index) = (&render.context.progress.adventure, self.chapter_index());
        let max_star_count = ADVENTURE_COURSE.stage_count() * u32::from(MAX_STAR_COUNT);
        let star = "★".fg(render.context.settings.palette.page.warning);
        render.draw_title(
            layout,
            "Adventure",
            vec![star, format!(" {} of {max_star_count}", progress.count_stars(..)).into()],
        );
        let (chapter, mut area) = (&list_chapters()[chapter_index as usize], layout.board);
        let numbers = chapter_index * CHAPTER_LENGTH + 1..=(chapter_index + 1) * CHAPTER_LENGTH;
        render.draw_panel(layout, area);
        let stars =
            format!("★ {}/{}", progress.count_stars(numbers.clone()), CHAPTER_LENGTH * u32::from(MAX_STAR_COUNT));
        render.draw_heading(&mut area, &chapter.name, stars.fg(render.palette.warning));
        render.draw_line(chapter.idea.as_str().dim(), take_rows(&mut area, 1).inner(Margin::new(1, 0)));
        self.draw_chapter_tabs(render, take_last_rows(&mut area, 1));
        draw_scenery(render, area.into(), chapter.color_index, chapter_index);

        let markers =
            numbers.map(|number| (number, locate_marker(area, number, render.surface.is_some()))).collect_vec();
        for (&(_, from), &(number, to)) in markers.iter().tuple_windows() {
            draw_route_segment(render, from.into(), to.into(), progress.is_unlocked(number));
        }
        for (number, marker_area) in markers {
            self.draw_marker(render, marker_area, number, chapter.color_index);
        }
        self.draw_stage_details(render, layout);
    }

    fn draw_chapter_tabs(&self, render: &mut RenderContext, row: Rect) {
        for ((index, chapter), tab) in (0..).zip(list_chapters()).zip(split_evenly::<6>(row, 0)) {
            let (label, color) = (format!("{}", index + 1), render.palette.blocks[chapter.color_index]);
            let label = if index == self.chapter_index() {
                render.format_badge(&label, color)
            } else {
                render.register_hit_region(tab, HitRegion::Item((index * CHAPTER_LENGTH + 1) as usize));
                let is_unlocked = render.context.progress.adventure.is_unlocked(index * CHAPTER_LENGTH + 1);
                if is_unlocked { label.fg(color).bold() } else { label.dim() }
            };
            render.draw_line(Line::from(label).centered(), tab);
        }
    }

    /// Draws the stage's block with its number, and its stars below.
    fn draw_marker(&self, render: &mut RenderContext, area: Rect, number: u32, color_index: usize) {
        let progress = &render.context.progress.adventure;
        let (is_selected, is_unlocked) = (number == self.stage_number, progress.is_unlocked(number));
        render.register_hit_region(area, HitRegion::Item(number as usize));
        if let Some(surface) = render.surface {
            let grid = Grid::from_center(area, 1, 1, area.width);
            if is_selected {
                let block = grid.block_area(Cell::default());
                let size = block.width + 2 * (block.width / 8).max(1);
                render.fill_pixels(block.resize_centered(size, size), surface.foreground);
            }
            let state = if is_unlocked { CellState::Filled(color_index) } else { CellState::Inactive };
            render.draw_grid_cell(grid, Cell::default(), state);
            let background = if is_unlocked { surface.blocks[color_index] } else { surface.inactive_block };
            render.draw_block_label(grid.block_area(Cell::default()), &number.to_string(), background);
        } else {
            render.fill_background(area, |surface| surface.panel);
            let inner = render.draw_border(area, Line::default(), is_selected);
            let style =
                if is_unlocked { Style::from(render.palette.blocks[color_index]).bold() } else { Style::new().dim() };
            render.draw_line(
                Line::styled(number.to_string(), style).centered(),
                inner.centered_vertically(Constraint::Length(1)),
            );
        }
        if is_selected {
            render.metadata.cursor_position = Some(PixelRect::from(area).center_position());
        }
        if let Some(result) = progress.find_best_result(number) {
            let mark = if result.is_assisted { "h" } else { "" }.fg(render.palette.accent);
            let stars = Line::from_iter(chain(render.format_star_spans(result.star_count, result.is_assisted), [mark]));
            let row = Rect { y: area.bottom(), height: 1, ..area }
                .centered_horizontally(Constraint::Length(stars.width() as u16));
            render.fill_background(row, |surface| surface.inset);
            render.draw_line(stars, row);
        }
    }

    fn draw_stage_details(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        let mut area = render.draw_panel(layout, layout.sidebar);
        let Some((config, stage)) = self.config.as_ref().and_then(|config| Some((config, config.stage.as_ref()?)))
        else {
            return;
        };
        render.draw_heading(&mut area, &format!("{}. {}", self.stage_number, stage.name), "");
        let max_size = (area.width / 8).min(area.height.saturating_sub(DETAIL_ROW_COUNT + 1) / 4).min(layout.cell_size);
        let cell_size = render.fit_cell_size(max_size).max(2);
        let grid = Grid::from_center(take_rows(&mut area, 4 * cell_size + 2), BOARD_SIZE, BOARD_SIZE, cell_size);
        BoardWidget::from_state(&config.create_initial_state()).draw_grid(render, grid);

        let progress = &render.context.progress.adventure;
        let limit = stage.move_limit.map_or_default(|limit| format!(" in {}", format_count(limit, "move")));
        let thresholds = [MAX_STAR_COUNT, MAX_STAR_COUNT - 1].into_iter().filter_map(|star_count| {
            let [stars, _] = render.format_star_spans(star_count, false);
            Some([stars, format!(" {}  ", stage.compute_star_limit(star_count)?).into()])
        });
        let par = stage.par.map(|par| format!("par {par}").dim());
        let best = progress.find_best_result(self.stage_number).map_or("Not cleared yet".dim().into(), |result| {
            let note = format!(
                " in {}{}",
                format_count(result.move_count, "move"),
                if result.is_assisted { ", assisted" } else { "" }
            );
            Line::from_iter(chain!(
                ["Best ".dim()],
                render.format_star_spans(result.star_count, result.is_assisted),
                [note.into()]
            ))
        });
        let moves = Line::from_iter(chain!(["Moves ".dim()], thresholds.flatten(), par));
        render.draw_text_block(&mut area, vec![(format_goal(stage.goal) + &limit).bold().into(), moves, best]);
        take_rows(&mut area, 1);
        if progress.is_unlocked(self.stage_number) {
            render.draw_button(&mut area, KeyAction::Place, "play");
        } else {
            let text = format!("Locked: clear stage {} first", self.stage_number - 1);
            render.draw_line(Line::from(text.fg(render.palette.warning)).centered(), area);
        }
    }
}

/// Returns the square of a stage within the map's `area`. Without sprites it needs rows for a border.
fn locate_marker(area: Rect, stage_number: u32, has_sprites: bool) -> Rect {
    let (level, percent) = locate_stage(stage_number);
    let min_height = if has_sprites && area.width < 36 { 2 } else { 3 };
    let height = (area.height / 7).min(area.width / 14).max(min_height);
    let (width, level_height) = (2 * height, area.height.saturating_sub(1) / LEVEL_COUNT as u16);
    let margin = area.width / 20;
    let x = area.x + margin + (i32::from(area.width.saturating_sub(width + 2 * margin)) * percent / 100) as u16;
    let level_bottom = area.bottom() - level_height * (level % LEVEL_COUNT) as u16;
    Rect::new(x, level_bottom - level_height + level_height.saturating_sub(height + 1) / 2, width, height)
}

/// Connects the centers of two markers. The segment to a locked stage is dotted.
fn draw_route_segment(render: &mut RenderContext, from: PixelRect, to: PixelRect, is_unlocked: bool) {
    let step_count = (to.x - from.x).abs().max((to.y - from.y).abs()).max(1);
    let size = (from.width / 5).max(1) + i32::from(is_unlocked);
    for step in (0..step_count).step_by(if is_unlocked { 1 } else { 2 * size as usize }) {
        let [x, y] = [to.x - from.x, to.y - from.y].map(|distance| distance * step / step_count);
        let dot = from.resize_centered(size, size).translate_by(x, y);
        match render.surface {
            Some(surface) => {
                render.fill_pixels(dot, if is_unlocked { surface.dim_foreground } else { surface.inactive_block })
            }
            None => render.set_cell(dot.center_position(), '·', Style::new().dim()),
        }
    }
}
