//! The loop that executes effects, shared by the terminal, the benchmark and the tests.

use std::collections::VecDeque;

use super::storage_executor::execute_storage_effects;
use crate::storage::Storage;
use crate::tui::app::{App, Message};
use crate::tui::context::ClockSnapshot;
use crate::tui::effect::{Effect, TerminalEffect};
use crate::tui::job::Job;

/// Delivers `message`, and the results of the storage effects that it causes, until none is left. Returns the effects
/// for the terminal. Without `storage`, storage effects are discarded.
pub fn dispatch_message(
    app: &mut App,
    message: Message,
    clock: ClockSnapshot,
    mut storage: Option<&mut Storage>,
    mut submit_job: impl FnMut(Job),
) -> Vec<TerminalEffect> {
    let mut messages = VecDeque::from([message]);
    let mut terminal_effects = vec![];
    while let Some(message) = messages.pop_front() {
        let mut storage_effects = vec![];
        for effect in app.handle_message(message, clock) {
            match effect {
                Effect::Storage(effect) => storage_effects.push(effect),
                Effect::Job(job) => submit_job(job),
                Effect::Terminal(effect) => terminal_effects.push(effect),
            }
        }
        if let Some(storage) = &mut storage {
            messages.extend(execute_storage_effects(storage, storage_effects).into_iter().map(Message::Storage));
        }
    }
    terminal_effects
}
