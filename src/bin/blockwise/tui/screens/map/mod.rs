//! The adventure's map: one chapter at a time, beside the selected stage.

mod drawing;
mod route;
mod scenery;

use blockwise::adventure::{ADVENTURE_COURSE, CHAPTER_LENGTH};
use blockwise::game::{Direction, GameConfig};

use super::{CommandHandler, Screen, ScreenCommand};
use crate::config::KeyAction;
use crate::terminal::MouseAction;
use crate::tui::context::AppContext;
use crate::tui::input::{ARROW_ACTIONS, CommandList, HitTarget, MouseEvent, bind_directions};
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::layout::ScreenLayout;

#[derive(Clone, Copy)]
pub enum MapCommand {
    Step(Direction),
    MoveBy(i32),
    Play,
}

pub struct MapScreen {
    stage_number: u32,
    /// The game of the selected stage.
    config: Option<GameConfig>,
}

impl MapScreen {
    /// Without a `stage_number`, selects the first stage that is not won.
    pub fn new(stage_number: Option<u32>, context: &mut AppContext) -> Self {
        context.refresh_progress();
        Self::from_selection(
            stage_number.unwrap_or_else(|| context.progress.adventure.find_next_stage(&ADVENTURE_COURSE)),
        )
    }

    fn from_selection(stage_number: u32) -> Self {
        let stage_number = stage_number.clamp(1, ADVENTURE_COURSE.stage_count());
        Self { stage_number, config: ADVENTURE_COURSE.load_stage(stage_number) }
    }

    fn chapter_index(&self) -> u32 {
        (self.stage_number - 1) / CHAPTER_LENGTH
    }
}

impl CommandHandler for MapScreen {
    type Command = MapCommand;

    fn list_commands(&self, _: &AppContext) -> CommandList<MapCommand> {
        use MapCommand::{MoveBy, Play, Step};

        let (next_chapter, previous_chapter) = (MoveBy(CHAPTER_LENGTH as i32), MoveBy(-(CHAPTER_LENGTH as i32)));
        CommandList::new()
            .bind_and_show(&bind_directions(ARROW_ACTIONS, Step), "choose")
            .bind_and_show(&[(KeyAction::Place, Play)], "play")
            .bind_and_show(&[(KeyAction::NextPiece, next_chapter)], "next chapter")
            .bind_and_show(&[(KeyAction::PreviousPiece, previous_chapter)], "previous")
            .bind_keys(
                &[(KeyAction::Top, next_chapter), (KeyAction::Bottom, previous_chapter)],
                "next, previous chapter",
            )
            .bind_keys(
                &[(KeyAction::PreviousOrigin, MoveBy(-1)), (KeyAction::NextOrigin, MoveBy(1))],
                "previous, next stage",
            )
    }

    fn find_mouse_command(&self, event: MouseEvent) -> Option<MapCommand> {
        match (event.action, event.target) {
            (MouseAction::WheelUp, _) => Some(MapCommand::MoveBy(1)),
            (MouseAction::WheelDown, _) => Some(MapCommand::MoveBy(-1)),
            (MouseAction::Press, HitTarget::Item(number)) => match number as i32 - self.stage_number as i32 {
                0 => Some(MapCommand::Play),
                offset => Some(MapCommand::MoveBy(offset)),
            },
            _ => None,
        }
    }

    fn execute_command(&mut self, command: MapCommand, context: &mut AppContext) -> ScreenCommand {
        match command {
            MapCommand::Step(direction) => {
                *self = Self::from_selection(route::find_neighbor(self.stage_number, direction))
            }
            MapCommand::MoveBy(offset) => *self = Self::from_selection(self.stage_number.saturating_add_signed(offset)),
            MapCommand::Play if context.progress.adventure.is_unlocked(self.stage_number) => {
                return self.config.clone().map_or(ScreenCommand::None, ScreenCommand::ResumeOrStart);
            }
            MapCommand::Play => context.show_notification(format!("Clear stage {} first.", self.stage_number - 1)),
        }
        ScreenCommand::None
    }
}

impl Screen for MapScreen {
    fn draw_screen(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        self.draw_map(render, layout);
    }
}
