//! The elements that every screen has: the title, the key hints and the notification.

use blockwise::game::{ColorMap, PlayerKind};
use itertools::{Itertools, chain};
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::layout::{ScreenLayout, split_columns, take_last_rows};
use super::text::count_wrapped_rows;
use super::text::measure_line;
use super::{HitRegion, RenderContext};
use crate::config::KeyAction;
use crate::text::format::replace_control_characters;
use crate::tui::input::KeyHint;

const LOGO: &str = "BLOCKWISE";
const HINT_GAP: u16 = 2;

impl RenderContext<'_> {
    /// `status` is right-aligned. It is on the terminal's background.
    pub fn draw_title(&mut self, layout: &ScreenLayout, title: &str, status: Vec<Span>) {
        let (logo_area, rest) = split_columns(layout.title, LOGO.len() as u16 + 2, 1);
        self.fill_background(logo_area, |surface| surface.panel);
        let letters = (0..LOGO.len())
            .map(|index| LOGO[index..=index].fg(self.palette.blocks[ColorMap::cycle_color(index)]).bold());
        self.draw_line(Line::from_iter(letters).centered(), logo_area);
        self.draw_line(title.bold(), rest);
        self.draw_line(Line::from_iter(chain!([" ".into()], status, [" ".into()])).right_aligned(), rest);
    }

    /// Returns a part of the title's status.
    pub fn format_player_badge(&self, player: PlayerKind) -> Vec<Span<'static>> {
        let page = self.context.settings.palette.page;
        match player {
            PlayerKind::Unassisted => vec![],
            PlayerKind::Assisted => vec![" ".into(), self.format_badge("assisted", page.warning)],
            PlayerKind::Bot => vec![" ".into(), self.format_badge("bot's game", page.accent)],
        }
    }

    /// Draws the keys that leave the screen or explain it at the right, and as many of the others as fit.
    pub fn draw_key_hints(&mut self, layout: &ScreenLayout, hints: &[KeyHint]) {
        let (pinned_hints, other_hints): (Vec<_>, Vec<_>) = hints
            .iter()
            .partition(|hint| matches!(hint.actions[0], KeyAction::Back | KeyAction::Help | KeyAction::Quit));
        let pinned_lines = pinned_hints.iter().map(|hint| self.format_hint(hint)).collect_vec();
        let pinned_width: u16 = pinned_lines.iter().map(|line| measure_line(line) as u16 + HINT_GAP).sum();
        let row = Rect { x: layout.footer.x + 1, width: layout.footer.width - 1, ..layout.footer };
        let (mut left_area, mut right_area) = split_columns(row, row.width.saturating_sub(pinned_width), HINT_GAP);
        other_hints.into_iter().try_for_each(|hint| self.draw_hint(hint, self.format_hint(hint), &mut left_area));
        pinned_hints
            .into_iter()
            .zip(pinned_lines)
            .try_for_each(|(hint, line)| self.draw_hint(hint, line, &mut right_area));
    }

    /// Draws `line` at the left of `area`, and removes those columns. Returns `None` if it does not fit.
    fn draw_hint(&mut self, hint: &KeyHint, line: Line, area: &mut Rect) -> Option<()> {
        let width = u16::try_from(measure_line(&line)).ok().filter(|&width| width <= area.width)?;
        let hint_area;
        (hint_area, *area) = split_columns(*area, width, HINT_GAP);
        // Each region extends to the end of the hint, so the label acts as the last key.
        let mut region = hint_area;
        for (&action, key) in hint.actions.iter().zip(&line) {
            self.register_hit_region(region, HitRegion::KeyHint(action));
            region = split_columns(region, key.width() as u16, 0).1;
        }
        self.draw_line(line, hint_area);
        Some(())
    }

    /// Returns one span for each key, followed by the label.
    fn format_hint(&self, KeyHint { actions, label }: &KeyHint) -> Line<'static> {
        let settings = &self.context.settings;
        let mut keys = actions.iter().map(|&action| settings.bindings.format_label(action)).collect_vec();
        if keys.iter().any(|key| key.chars().count() > 1) {
            keys.iter_mut().rev().skip(1).for_each(|key| key.push('/'));
        }
        let keys = keys.into_iter().map(|key| key.fg(settings.palette.page.accent).bold());
        chain(keys, [" ".into(), Span::from(*label)]).collect()
    }

    /// The notification covers the last rows of the body.
    pub fn draw_notification(&mut self, layout: &ScreenLayout) {
        if let Some(error) = &self.context.save_error {
            let text = replace_control_characters(&format!(" Cannot save: {error}"));
            self.draw_line(text.fg(self.context.settings.palette.page.warning).bold(), layout.error_row);
        }
        let Some(text) = &self.context.notification else { return };
        let (mut body, lines) =
            (layout.body, vec![replace_control_characters(text).fg(self.palette.warning).bold().into()]);
        let area = take_last_rows(&mut body, count_wrapped_rows(&lines, layout.body.width - 2));
        self.fill_background(area, |surface| surface.selection);
        self.draw_paragraph(area.inner(Margin::new(1, 0)), lines);
    }
}
