//! Converts decoded input to terminal events.

use std::time::Instant;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::key_resolution::resolve_key;
use super::paste::PasteDetector;
use super::repeat::{InputSource, RepeatDetector};
use crate::terminal::event::{MouseAction, TerminalEvent};
use crate::terminal::key::Key;

pub struct EventFilter {
    source: InputSource,
    bound_keys: Vec<Key>,
    paste_detector: PasteDetector,
    repeat_detector: RepeatDetector,
}

impl EventFilter {
    pub fn new(source: InputSource, bound_keys: Vec<Key>) -> Self {
        Self {
            source,
            bound_keys,
            paste_detector: PasteDetector::default(),
            repeat_detector: RepeatDetector::new(source),
        }
    }

    /// The time at which `filter_events` must be called with no events, unless input arrives first.
    pub fn deadline(&self) -> Option<Instant> {
        self.paste_detector.deadline()
    }

    /// Takes the events that arrived at `now`, and returns the events that are ready.
    pub fn filter_events(&mut self, mut events: Vec<Event>, now: Instant) -> Vec<TerminalEvent> {
        events.retain(|event| event.as_key_event().is_none_or(is_bindable));
        if self.source == InputSource::WindowsConsole {
            events = events.into_iter().flat_map(split_alt_prefix).collect();
        }
        let events = self.paste_detector.filter_events(events, &self.bound_keys, now);
        events.into_iter().filter_map(|(event, time)| self.convert_event(event, time)).collect()
    }

    fn convert_event(&mut self, event: Event, time: Instant) -> Option<TerminalEvent> {
        match event {
            Event::Key(event) => {
                let key = resolve_key(event.into(), &self.bound_keys);
                let is_repeat = self.repeat_detector.classify_event(key, event.kind, time)?;
                Some(TerminalEvent::Key { key, is_repeat })
            }
            Event::Mouse(event) => convert_mouse_event(event),
            Event::Paste(text) => Some(TerminalEvent::Paste(text.replace("\r\n", "\n").replace('\r', "\n"))),
            Event::Resize(..) => Some(TerminalEvent::Resize),
            Event::FocusGained | Event::FocusLost => None,
        }
    }
}

/// Excludes modifier, lock and media keys and system shortcuts, which the kitty keyboard protocol also reports.
fn is_bindable(event: KeyEvent) -> bool {
    use KeyCode::{CapsLock, KeypadBegin, Media, Menu, Modifier, Null, NumLock, Pause, PrintScreen, ScrollLock};
    !event.modifiers.intersects(KeyModifiers::SUPER | KeyModifiers::HYPER)
        && !event.code.as_char().is_some_and(char::is_control)
        && !matches!(
            event.code,
            Modifier(_) | Media(_) | CapsLock | NumLock | ScrollLock | PrintScreen | Pause | Menu | KeypadBegin | Null
        )
}

/// A pseudoconsole reports Esc and an immediately following key as that key with Alt.
fn split_alt_prefix(event: Event) -> impl Iterator<Item = Event> {
    let has_prefix = event.as_key_press_event().is_some_and(|event| {
        event.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT
            && matches!(event.code, KeyCode::Char(_) | KeyCode::Enter)
    });
    has_prefix.then(|| Event::Key(KeyCode::Esc.into())).into_iter().chain([event])
}

fn convert_mouse_event(event: MouseEvent) -> Option<TerminalEvent> {
    let action = match event.kind {
        MouseEventKind::Down(MouseButton::Left) => MouseAction::Press,
        MouseEventKind::Drag(MouseButton::Left) => MouseAction::Drag,
        MouseEventKind::Up(MouseButton::Left) => MouseAction::Release,
        MouseEventKind::Moved => MouseAction::Hover,
        MouseEventKind::Down(MouseButton::Right) => MouseAction::RightPress,
        MouseEventKind::ScrollUp => MouseAction::WheelUp,
        MouseEventKind::ScrollDown => MouseAction::WheelDown,
        _ => return None,
    };
    Some(TerminalEvent::Mouse { action, position: Position::new(event.column, event.row) })
}
