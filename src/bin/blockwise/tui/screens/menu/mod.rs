//! The home screen, which leads to every other screen.

mod drawing;
mod entries;
mod progress;

use blockwise::game::{GameConfig, PlayerKind};
use strum::{EnumCount, VariantArray};

use self::entries::{ConfigChoice, MenuAction, MenuEntry, MenuGroup, list_entries};
use super::list_cursor::{ListCommand, cycle_index};
use super::solo::start_tutorial;
use super::{CommandHandler, GameScreen, PuzzleScreen, Screen, ScreenCommand};
use crate::config::{Charset, KeyAction, Setting};
use crate::terminal::MouseAction;
use crate::tui::context::AppContext;
use crate::tui::effect::StorageEffect;
use crate::tui::input::{CommandList, HitTarget, MouseEvent};
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::layout::ScreenLayout;

#[derive(Clone, Copy)]
pub enum MenuCommand {
    List(ListCommand),
    CycleOption(isize),
    /// Selects the entry with this index, and cycles its option by this offset.
    CycleOptionAt(usize, isize),
    CycleGroup(isize),
}

pub struct MenuScreen {
    entries: Vec<MenuEntry>,
    selected_index: usize,
}

impl MenuScreen {
    pub fn new(game: &dyn GameScreen, context: &mut AppContext) -> Self {
        context.refresh_due_mistakes();
        context.refresh_progress();
        Self { entries: list_entries(game, context), selected_index: 0 }
    }

    fn cycle_group(&mut self, offset: isize) {
        let group_index = cycle_index(self.entries[self.selected_index].group as usize, offset, MenuGroup::COUNT);
        self.selected_index = self.entries.iter().position(|entry| entry.group as usize == group_index).unwrap_or(0);
    }
}

impl ConfigChoice {
    fn build_config(&self, context: &mut AppContext) -> GameConfig {
        let (_, config) = &self.options[self.selected_index];
        GameConfig { seed: config.mode.fixed_seed().unwrap_or_else(|| context.generate_seed()), ..config.clone() }
    }
}

impl MenuAction {
    fn cycle_option(&mut self, offset: isize, context: &mut AppContext) {
        let settings = &mut context.settings;
        let setting = match self {
            Self::Play(choice) | Self::Watch(choice) => {
                return choice.selected_index = cycle_index(choice.selected_index, offset, choice.options.len());
            }
            Self::CycleTheme => {
                settings.cycle_theme(offset);
                Setting::Theme(settings.theme_name.clone())
            }
            Self::CycleCharset => {
                settings.charset =
                    Charset::VARIANTS[cycle_index(settings.charset as usize, offset, Charset::VARIANTS.len())];
                Setting::Charset(settings.charset)
            }
            Self::ToggleAnimation => {
                settings.is_animation_enabled.toggle();
                Setting::Animation(settings.is_animation_enabled)
            }
            _ => return,
        };
        context.effects.request_storage(StorageEffect::WriteSetting(setting));
    }

    fn activate_entry(&mut self, context: &mut AppContext) -> ScreenCommand {
        match self {
            Self::Close => return ScreenCommand::Close,
            Self::ForwardToGame(action) => return ScreenCommand::ForwardToGame(*action),
            Self::Open(create_screen) => return ScreenCommand::OpenForGame(*create_screen),
            Self::Play(choice) => return ScreenCommand::ResumeOrStart(choice.build_config(context)),
            Self::Watch(choice) => return ScreenCommand::StartGame(choice.build_config(context), PlayerKind::Bot),
            Self::Quit => return ScreenCommand::Quit,
            Self::Tutorial => return start_tutorial(context),
            Self::Puzzles => {
                return PuzzleScreen::create_rated(context).map_or(ScreenCommand::None, ScreenCommand::from_screen);
            }
            Self::Practice => match PuzzleScreen::create_practice(context) {
                Some(screen) => return ScreenCommand::from_screen(screen),
                None => context.show_notification("Nothing is due. Your mistakes and missed puzzles come back here."),
            },
            Self::CycleTheme | Self::CycleCharset | Self::ToggleAnimation => self.cycle_option(1, context),
        }
        ScreenCommand::None
    }

    fn format_option(&self, context: &AppContext) -> Option<String> {
        match self {
            Self::Play(choice) | Self::Watch(choice) if choice.options.len() > 1 => {
                Some(choice.options[choice.selected_index].0.clone())
            }
            Self::CycleTheme => Some(context.settings.theme_name.clone()),
            Self::CycleCharset => Some(context.settings.charset.to_string()),
            Self::ToggleAnimation => Some(if context.settings.is_animation_enabled { "on" } else { "off" }.into()),
            _ => None,
        }
    }
}

impl CommandHandler for MenuScreen {
    type Command = MenuCommand;

    fn list_commands(&self, _: &AppContext) -> CommandList<MenuCommand> {
        ListCommand::bind_list_keys(CommandList::new(), MenuCommand::List)
            .show_in_footer(&[(KeyAction::Up, "choose")])
            .bind_and_show(
                &[(KeyAction::Left, MenuCommand::CycleOption(-1)), (KeyAction::Right, MenuCommand::CycleOption(1))],
                "change",
            )
            .bind_and_show(&[(KeyAction::NextPiece, MenuCommand::CycleGroup(1))], "next group")
            .bind_keys(&[(KeyAction::PreviousPiece, MenuCommand::CycleGroup(-1))], "previous group")
            .bind_and_show(&[(KeyAction::Place, MenuCommand::List(ListCommand::Activate))], "go")
    }

    fn find_mouse_command(&self, event: MouseEvent) -> Option<MenuCommand> {
        match (event.action, event.target) {
            (MouseAction::Press, HitTarget::OptionArrow { index, offset }) => {
                Some(MenuCommand::CycleOptionAt(index, offset))
            }
            _ => ListCommand::from_mouse(event).map(MenuCommand::List),
        }
    }

    fn execute_command(&mut self, command: MenuCommand, context: &mut AppContext) -> ScreenCommand {
        match command {
            MenuCommand::List(ListCommand::MoveBy(offset @ (-1 | 1))) => {
                self.selected_index = cycle_index(self.selected_index, offset, self.entries.len())
            }
            MenuCommand::CycleOptionAt(index, offset) => {
                self.selected_index = index;
                self.entries[index].action.cycle_option(offset, context);
            }
            MenuCommand::List(command) if command.apply_to_index(&mut self.selected_index, self.entries.len()) => {
                return self.entries[self.selected_index].action.activate_entry(context);
            }
            MenuCommand::List(_) => {}
            MenuCommand::CycleGroup(offset) => self.cycle_group(offset),
            // An entry without options has no use for the horizontal keys, so they change the column.
            MenuCommand::CycleOption(_)
                if self.entries[self.selected_index].action.format_option(context).is_none() =>
            {
                self.cycle_group(2)
            }
            MenuCommand::CycleOption(offset) => self.entries[self.selected_index].action.cycle_option(offset, context),
        }
        ScreenCommand::None
    }
}

impl Screen for MenuScreen {
    fn draw_screen(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        self.draw_menu(render, layout);
    }
}
