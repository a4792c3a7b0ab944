//! The seed, the supply and the shape probabilities of the game in play.

use std::sync::Arc;

use blockwise::engine::{Position, ShapeDistribution, Supply};
use blockwise::game::{ColorMap, GameConfig, GameState};
use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::list_cursor::ListCommand;
use super::{CommandHandler, GameScreen, Screen, ScreenCommand};
use crate::config::KeyAction;
use crate::text::format::format_percent;
use crate::text::game::describe_supply;
use crate::tui::context::AppContext;
use crate::tui::input::{CommandList, MouseEvent};
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::layout::{ScreenLayout, split_rows, take_last_rows, take_rows};
use crate::tui::widgets::text::count_wrapped_rows;

const MIN_CARD_WIDTH: u16 = 11;
/// The number of cards per row in the narrowest window.
const MIN_COLUMN_COUNT: usize = 5;

pub struct DealInfoScreen {
    config: Arc<GameConfig>,
    distribution: ShapeDistribution,
    /// `None` on a shared board.
    position: Option<Position>,
    scroll_offset: usize,
}

impl DealInfoScreen {
    pub fn new(game: &dyn GameScreen) -> Self {
        let position = game.player_state().map(GameState::to_position);
        Self {
            config: game.header().config.clone(),
            distribution: game.compute_next_distribution(),
            position,
            scroll_offset: 0,
        }
    }

    fn draw_cards(&self, render: &mut RenderContext, area: Rect, cell_size: u16) {
        let max_height =
            self.config.rules.iter_shape_classes().map(|shape| u16::from(shape.height())).max().unwrap_or(1);
        let (card_width, card_height) =
            ((5 * cell_size + 1).max(MIN_CARD_WIDTH), (max_height * cell_size).div_ceil(2) + 2);
        let shapes = self.config.rules.iter_shape_classes().collect_vec();
        let (column_count, row_count) =
            (usize::from(area.width / card_width).max(1), usize::from(area.height / card_height));
        let first_index =
            column_count * self.scroll_offset.min(shapes.len().div_ceil(column_count).saturating_sub(row_count));
        for (index, &shape) in shapes.iter().skip(first_index).take(column_count * row_count).enumerate() {
            let (x, y) = (
                area.x + card_width * (index % column_count) as u16,
                area.y + card_height * (index / column_count) as u16,
            );
            let (shape_area, label_area) = split_rows(Rect::new(x, y, card_width, card_height), card_height - 1);
            render.draw_shape(shape_area, shape, ColorMap::shape_color(shape), cell_size);
            let label = format!(
                "{} × {}",
                shape.list_orientations().len(),
                format_percent(self.distribution.probability(shape))
            );
            render.draw_line(Line::from(label).centered(), label_area);
        }
    }
}

impl CommandHandler for DealInfoScreen {
    type Command = ListCommand;

    fn list_commands(&self, _: &AppContext) -> CommandList<ListCommand> {
        ListCommand::bind_list_keys(CommandList::new(), |command| command)
            .show_in_footer(&[(KeyAction::Up, "scroll")])
            .bind_keys(&[(KeyAction::Place, ListCommand::Activate)], "close")
    }

    fn find_mouse_command(&self, event: MouseEvent) -> Option<ListCommand> {
        ListCommand::from_mouse(event)
    }

    fn execute_command(&mut self, command: ListCommand, _: &mut AppContext) -> ScreenCommand {
        let row_count = self.config.rules.iter_shape_classes().count().div_ceil(MIN_COLUMN_COUNT);
        if command.apply_to_index(&mut self.scroll_offset, row_count) {
            ScreenCommand::Close
        } else {
            ScreenCommand::None
        }
    }
}

impl Screen for DealInfoScreen {
    fn draw_screen(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        render.draw_title(layout, "Fair dealing", vec![]);
        let GameConfig { seed, rules, .. } = &*self.config;
        // A shared board deals without a guarantee.
        let supply = if self.position.is_some() { &rules.supply } else { &Supply::default() };
        let mut area = render.draw_panel(layout, layout.body);
        let summary = vec![
            Line::from(vec![
                "Seed ".into(),
                seed.to_string().bold(),
                format!("   rules {}   supply {}", rules.name, rules.supply.name()).into(),
            ]),
            describe_supply(supply).join(" ").into(),
            "The same seed and the same moves always deal the same pieces. No bot sees a piece before you do.".into(),
        ];
        render.draw_text_block(&mut area, summary);
        if let Some(position) = &self.position {
            let lines = vec![vec!["This position ".dim(), position.to_string().into()].into()];
            let row_count = count_wrapped_rows(&lines, area.width);
            render.draw_paragraph(take_last_rows(&mut area, row_count), lines);
        }
        take_rows(&mut area, layout.spacing);
        render.draw_heading(&mut area, "Odds of one draw", "orientations × the chance of each".dim());
        let cell_size = render.fit_cell_size(layout.cell_size.div_ceil(4)).max(1);
        self.draw_cards(render, area, cell_size);
    }
}
