//! Draws the home screen: the logo, and the groups of entries in two columns.

use itertools::{Itertools, chain};
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::MenuScreen;
use super::entries::{MenuAction, MenuEntry, MenuGroup};
use crate::tui::widgets::layout::{ScreenLayout, split_columns, split_evenly, take_rows};
use crate::tui::widgets::{HitRegion, RenderContext};

const COLUMNS: [[MenuGroup; 2]; 2] = [[MenuGroup::Play, MenuGroup::Settings], [MenuGroup::Learn, MenuGroup::Tools]];
/// The height of an entry with its summary, and of one that also has a blank row or a large icon.
const ENTRY_HEIGHTS: [u16; 2] = [2, 3];
const MAX_LOGO_HEIGHT: u16 = 15;
const MAX_WIDTH: u16 = 150;
/// The clickable width of an arrow, with the space on each side.
const ARROW_TARGET_WIDTH: u16 = 3;

impl MenuScreen {
    pub(super) fn draw_menu(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        render.draw_title(layout, "Home", vec![]);
        let mut area = render.draw_panel(layout, layout.body).centered_horizontally(Constraint::Max(MAX_WIDTH));
        let measure_columns = |entry_height| COLUMNS.map(|groups| self.measure_column(groups, [entry_height; 2]));
        let compute_free_rows =
            |entry_height| area.height.checked_sub(measure_columns(entry_height).into_iter().max()? + 2);
        let entry_height =
            ENTRY_HEIGHTS.into_iter().rfind(|&height| compute_free_rows(height).is_some_and(|rows| rows >= 5));
        let entry_height = entry_height.unwrap_or(ENTRY_HEIGHTS[0]);
        let free_row_count = compute_free_rows(entry_height).unwrap_or(0);
        let logo_area = take_rows(&mut area, free_row_count.min(MAX_LOGO_HEIGHT + 4));
        render.draw_large_logo(Rect { height: logo_area.height.saturating_sub(1), ..logo_area }.into());

        for (groups, mut column) in COLUMNS.into_iter().zip(split_evenly::<2>(area, 2 + 2 * layout.spacing)) {
            // If the column is too long, its last group loses its summaries first.
            let heights = [[entry_height; 2], [entry_height, 1], [1, entry_height], [1; 2]]
                .into_iter()
                .find_or_last(|&heights| self.measure_column(groups, heights) <= column.height)
                .unwrap_or_default();
            let gap = u16::from(self.measure_column(groups, heights) < column.height);
            for (group, height) in groups.into_iter().zip(heights) {
                render.draw_heading(&mut column, group.into(), "");
                for (index, entry) in self.entries.iter().enumerate().filter(|(_, entry)| entry.group == group) {
                    let entry_area = take_rows(&mut column, height);
                    let text_area = render.draw_item_background(entry_area, index, index == self.selected_index);
                    draw_entry(render, text_area, entry, index);
                }
                take_rows(&mut column, gap);
            }
        }
    }

    fn measure_column(&self, groups: [MenuGroup; 2], entry_heights: [u16; 2]) -> u16 {
        let count_entries = |group| self.entries.iter().filter(|entry| entry.group == group).count() as u16;
        groups.into_iter().zip(entry_heights).map(|(group, height)| 1 + height * count_entries(group)).sum()
    }
}

fn draw_entry(render: &mut RenderContext, mut area: Rect, entry: &MenuEntry, index: usize) {
    let context = render.context;
    // Without a row between them, the icons would merge.
    if render.surface.is_some() && area.width >= 35 && area.height > 1 {
        let cell_size = if area.height > 2 { 2 } else { 1 };
        let icon_area;
        (icon_area, area) = split_columns(area, 3 * cell_size, cell_size);
        render.draw_icon(icon_area, index, cell_size);
    }
    area.width -= 1;
    let option = entry.action.format_option(context).map(|option| format!(" ◀ {option} ▶").fg(render.palette.accent));
    if let Some(option) = &option {
        let x = area.x + entry.title.len() as u16;
        for (x, offset) in [(x, -1), (x + option.width() as u16 - 2, 1)] {
            let arrow_area = Rect::new(x, area.y, ARROW_TARGET_WIDTH, 1).intersection(area);
            render.register_hit_region(arrow_area, HitRegion::OptionArrow { index, offset });
        }
    }
    let title = Line::from_iter(chain([entry.title.bold()], option));
    let is_unsaved = matches!(entry.action, MenuAction::Quit) && context.save_error.is_some();
    let summary = if is_unsaved { "the game is not saved" } else { entry.summary }.dim();
    let progress = entry.format_progress(context).map(|progress| progress.fg(render.palette.warning));
    let note = if area.height > 1 { progress.unwrap_or_default() } else { progress.unwrap_or(summary.clone()) };
    render.draw_justified(take_rows(&mut area, 1), title, note);
    render.draw_line(summary, area);
}
