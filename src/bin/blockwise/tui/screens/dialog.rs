//! A question with a list of answers, drawn over the game.

use blockwise::game::PlayerKind;
use ratatui::layout::{Constraint, Margin};
use ratatui::style::Stylize;

use super::list_cursor::ListCommand;
use super::{CommandHandler, SaveFailureChoice, Screen, ScreenCommand};
use crate::config::KeyAction;
use crate::text::format::replace_control_characters;
use crate::tui::context::AppContext;
use crate::tui::input::{CommandList, MouseEvent};
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::layout::{ScreenLayout, take_last_rows};
use crate::tui::widgets::text::count_wrapped_rows;

const WIDTH: u16 = 50;

/// A key that selects an answer directly, with an optional footer label.
type Shortcut = (KeyAction, Option<&'static str>);

struct Answer {
    label: &'static str,
    shortcuts: &'static [Shortcut],
    make_command: fn() -> ScreenCommand,
}

pub struct Dialog {
    title: &'static str,
    message: String,
    /// The first answer is selected initially, so it must be harmless.
    answers: Vec<Answer>,
    selected_index: usize,
}

pub fn create_new_game_dialog(player: PlayerKind) -> Dialog {
    let dialog = create_restart_dialog(
        "Give up this run for a new game?",
        "Yes, start a new game",
        &[(KeyAction::Yes, Some("new game"))],
    );
    match player {
        PlayerKind::Bot => Dialog { message: "A bot's game is kept only if you have played in it.".into(), ..dialog },
        PlayerKind::Unassisted | PlayerKind::Assisted => dialog,
    }
}

pub fn create_restart_stage_dialog() -> Dialog {
    create_restart_dialog("Give up this try at the stage?", "Yes, start it again", &[(KeyAction::Yes, Some("restart"))])
}

fn create_restart_dialog(title: &'static str, confirmation: &'static str, shortcuts: &'static [Shortcut]) -> Dialog {
    let answers = vec![
        Answer {
            label: "No, keep playing",
            shortcuts: &[(KeyAction::NewGame, None), (KeyAction::Back, Some("keep playing"))],
            make_command: || ScreenCommand::Close,
        },
        Answer { label: confirmation, shortcuts, make_command: || ScreenCommand::Restart },
    ];
    Dialog { title, message: "It stays in your list of games.".into(), answers, selected_index: 0 }
}

pub fn create_save_failure_dialog(is_quitting: bool, cause: &str) -> Dialog {
    use ScreenCommand::ResolveSaveFailure;
    let (label, shortcuts): (_, &[_]) = match is_quitting {
        true => ("Quit anyway", &[(KeyAction::Quit, Some("quit anyway"))]),
        false => ("Go on anyway", &[]),
    };
    let answers = vec![
        Answer { label: "Try again", shortcuts: &[], make_command: || ResolveSaveFailure(SaveFailureChoice::Retry) },
        Answer {
            label: "Export this game and keep playing",
            shortcuts: &[(KeyAction::Export, Some("export"))],
            make_command: || ResolveSaveFailure(SaveFailureChoice::Export),
        },
        Answer { label, shortcuts, make_command: || ResolveSaveFailure(SaveFailureChoice::Proceed) },
        Answer {
            label: "Keep playing",
            shortcuts: &[(KeyAction::Back, Some("keep playing"))],
            make_command: || ScreenCommand::Close,
        },
    ];
    Dialog {
        title: "Cannot save the game",
        message: replace_control_characters(&format!("Your latest moves are not on the disk: {cause}")),
        answers,
        selected_index: 0,
    }
}

impl CommandHandler for Dialog {
    type Command = ListCommand;

    fn list_commands(&self, _: &AppContext) -> CommandList<ListCommand> {
        let mut commands = ListCommand::bind_list_keys(CommandList::new(), |command| command)
            .show_in_footer(&[(KeyAction::Up, "choose")])
            .bind_and_show(&[(KeyAction::Place, ListCommand::Activate)], "go");
        for (index, answer) in self.answers.iter().enumerate() {
            for &(action, footer_label) in answer.shortcuts {
                commands = commands
                    .bind_keys(&[(action, ListCommand::ActivateAt(index))], answer.label)
                    .show_in_footer(footer_label.map(|label| (action, label)).as_slice());
            }
        }
        commands
    }

    fn find_mouse_command(&self, event: MouseEvent) -> Option<ListCommand> {
        ListCommand::from_mouse(event)
    }

    fn execute_command(&mut self, command: ListCommand, _: &mut AppContext) -> ScreenCommand {
        let is_activated = command.apply_to_index(&mut self.selected_index, self.answers.len());
        if is_activated { (self.answers[self.selected_index].make_command)() } else { ScreenCommand::None }
    }
}

impl Screen for Dialog {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw_screen(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        let message = vec![self.message.as_str().dim().into()];
        let answer_count = self.answers.len() as u16;
        let height = 5 + count_wrapped_rows(&message, WIDTH - 6) + answer_count;
        let area = layout.body.centered(Constraint::Length(WIDTH), Constraint::Length(height));
        render.paint_pixels(layout.body.into(), |_, _, color| color.adjust_brightness(-0.45));
        render.fill_background(area, |surface| surface.panel);
        let mut inner =
            render.draw_border(area, format!(" {} ", self.title).bold().into(), true).inner(Margin::new(2, 1));
        let list_area = take_last_rows(&mut inner, answer_count);
        render.draw_paragraph(inner, message);
        render.draw_list(list_area, self.selected_index, self.answers.iter(), |answer| answer.label.into());
    }
}
