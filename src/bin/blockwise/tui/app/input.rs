//! Routes keys, clicks and pasted text to the top screen or to a global command.

use itertools::Itertools;

use super::App;
use crate::config::KeyAction;
use crate::terminal::{Key, MouseAction};
use crate::tui::input::{CommandList, HintLocation, HitTarget, KeyHint, MouseEvent};
use crate::tui::screens::{ScreenCommand, ScreenEvent};

pub enum InputEvent {
    Key { key: Key, is_repeat: bool },
    Mouse(MouseEvent),
    Paste(String),
}

/// The commands that apply on every screen that does not bind their keys itself.
#[derive(Clone, Copy)]
enum GlobalCommand {
    CloseScreen,
    ShowHelp,
    Quit,
}

impl App {
    fn list_global_commands(&self) -> CommandList<GlobalCommand> {
        let commands = CommandList::new()
            .bind_keys(&[(KeyAction::Back, GlobalCommand::CloseScreen)], "back")
            .bind_keys(&[(KeyAction::Help, GlobalCommand::ShowHelp)], "this help")
            .bind_keys(&[(KeyAction::Quit, GlobalCommand::Quit)], "save and quit");
        if self.screen_stack.is_empty() {
            commands.show_in_footer(&[(KeyAction::Help, "help"), (KeyAction::Quit, "quit")])
        } else {
            commands.show_in_footer(&[(KeyAction::Back, "back"), (KeyAction::Help, "help")])
        }
    }

    /// Returns the top screen's hints, followed by those of the global commands that it does not override.
    pub(super) fn list_key_hints(&self, location: HintLocation) -> Vec<KeyHint> {
        let mut hints = self.top_screen().list_key_hints(location, &self.context);
        let mut global_hints = self.list_global_commands().into_key_hints(location);
        global_hints.retain(|global| hints.iter().all(|hint| !hint.actions.contains(&global.actions[0])));
        hints.extend(global_hints);
        hints
    }

    pub(super) fn handle_input(&mut self, event: InputEvent) {
        match event {
            InputEvent::Key { key, .. } if self.is_window_usable && self.top_screen().is_capturing_key(key) => {
                self.send_screen_event(ScreenEvent::TextKey(key));
            }
            InputEvent::Key { key, is_repeat } => self.handle_key(key, is_repeat),
            _ if !self.is_window_usable => {}
            InputEvent::Mouse(event) => self.handle_mouse(event),
            InputEvent::Paste(text) => self.send_screen_event(ScreenEvent::Paste(text)),
        }
    }

    fn handle_mouse(&mut self, event: MouseEvent) {
        if event.action == MouseAction::Press {
            self.context.notification = None;
            if let HitTarget::KeyHint(action) = event.target {
                return self.handle_action(action);
            }
        }
        let (screen, context) = self.split_top_screen();
        match screen.dispatch_mouse(event, context) {
            Some(command) => self.execute_screen_command(command),
            None => self.send_screen_event(ScreenEvent::Mouse(event)),
        }
    }

    fn handle_key(&mut self, key: Key, is_repeat: bool) {
        match self.context.settings.bindings.find_action(key) {
            // A held key must not repeat an action that commits something.
            Some(KeyAction::Place | KeyAction::Export | KeyAction::Copy | KeyAction::Quit) if is_repeat => {}
            Some(action) if self.is_window_usable || action == KeyAction::Quit => {
                self.context.notification = None;
                self.handle_action(action);
            }
            Some(_) => {}
            None => {
                let letter = key.character().filter(|character| character.is_alphabetic() && !character.is_ascii());
                self.context.notification = letter.map(|letter| self.format_layout_help(letter));
            }
        }
    }

    /// Lists the first key of the main actions that is not a letter.
    fn format_layout_help(&self, letter: char) -> String {
        let actions = [
            (KeyAction::Place, "place"),
            (KeyAction::Hint, "hint"),
            (KeyAction::Autoplay, "autoplay"),
            (KeyAction::Undo, "undo"),
            (KeyAction::Revive, "revive"),
            (KeyAction::Resign, "end"),
            (KeyAction::NewGame, "new game"),
            (KeyAction::Back, "home"),
        ];
        let hints = actions.into_iter().filter_map(|(action, label)| {
            let keys = self.context.settings.bindings.keys(action);
            Some(format!("{} {label}", keys.iter().find(|key| !key.character().is_some_and(char::is_alphabetic))?))
        });
        format!("\"{letter}\" is not bound. In any keyboard layout: arrows move, {}.", hints.format(", "))
    }

    pub(super) fn handle_action(&mut self, action: KeyAction) {
        let (screen, context) = self.split_top_screen();
        let command = screen.dispatch_action(action, context).unwrap_or_else(|| {
            match self.list_global_commands().find_command(action) {
                Some(GlobalCommand::CloseScreen) => ScreenCommand::Close,
                Some(GlobalCommand::ShowHelp) => ScreenCommand::ShowHelp,
                Some(GlobalCommand::Quit) => ScreenCommand::Quit,
                None => ScreenCommand::None,
            }
        });
        self.execute_screen_command(command);
    }
}
