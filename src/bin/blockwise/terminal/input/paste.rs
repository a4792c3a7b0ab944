//! Recognizes a paste that arrives as a burst of keys.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use itertools::Itertools;

use crate::terminal::key::Key;

/// Pasted text is truncated to about this many bytes.
pub const MAX_PASTE_SIZE: usize = 1 << 20;
/// Characters at a shorter interval belong to one burst.
const BURST_TIMEOUT: Duration = Duration::from_millis(10);
/// Replaces `BURST_TIMEOUT` once a burst is recognized as a paste, which can arrive in chunks.
const PASTE_TIMEOUT: Duration = Duration::from_millis(100);
/// A shorter burst is typing, even if it contains an unbound key.
const MIN_PASTE_LENGTH: usize = 5;
/// A burst with this many distinct letters is text, even if all of them are bound.
const MIN_PROSE_LETTER_COUNT: usize = 8;
/// The cell characters of a board that are also default key bindings.
const CELL_CHARACTERS: &str = "xXoO.-_01";

pub(super) type TimedEvent = (Event, Instant);

/// Buffers each burst of characters until it ends. A single key is passed on without delay.
#[derive(Default)]
pub(super) struct PasteDetector {
    events: Vec<TimedEvent>,
    text: String,
    is_paste: bool,
    last_character_time: Option<Instant>,
}

impl PasteDetector {
    pub fn deadline(&self) -> Option<Instant> {
        let timeout = if self.is_paste { PASTE_TIMEOUT } else { BURST_TIMEOUT };
        self.last_character_time.filter(|_| !self.text.is_empty()).map(|time| time + timeout)
    }

    /// Takes the events that arrived at `now`, and returns the events that are ready.
    pub fn filter_events(&mut self, events: Vec<Event>, bound_keys: &[Key], now: Instant) -> Vec<TimedEvent> {
        let mut output = vec![];
        let continues_burst = self.last_character_time.is_some_and(|time| now - time < BURST_TIMEOUT);
        for event in events {
            if let Some(character) = event.as_key_event().and_then(convert_to_character) {
                self.last_character_time = Some(now);
                if self.text.len() >= MAX_PASTE_SIZE && self.is_paste {
                    continue;
                }
                self.text.push(character);
            } else if self.text.is_empty() || !event.is_key_release() {
                self.finish_burst(bound_keys, &mut output);
                output.push((event, now));
                continue;
            }
            if !self.is_paste {
                self.events.push((event, now));
            }
        }
        self.is_paste = self.is_paste || is_pasted_text(&self.text, bound_keys);
        let is_single_key = !continues_burst && self.text.chars().nth(1).is_none();
        let is_oversized = !self.is_paste && self.text.len() >= MAX_PASTE_SIZE;
        if is_single_key || is_oversized || self.deadline().is_some_and(|deadline| deadline <= now) {
            self.finish_burst(bound_keys, &mut output);
        }
        output
    }

    fn finish_burst(&mut self, bound_keys: &[Key], output: &mut Vec<TimedEvent>) {
        let (text, events) = (std::mem::take(&mut self.text), std::mem::take(&mut self.events));
        let is_paste = std::mem::take(&mut self.is_paste) || is_pasted_text(&text, bound_keys);
        match self.last_character_time {
            Some(time) if is_paste => output.push((Event::Paste(text), time)),
            _ => output.extend(events),
        }
    }
}

/// Returns the character of pasted text that would produce `event`.
fn convert_to_character(event: KeyEvent) -> Option<char> {
    let key = Key::from(event);
    match event.code {
        _ if event.kind != KeyEventKind::Press => None,
        KeyCode::Enter => Some('\n'),
        KeyCode::Char('j') if key == Key::from_control('j') => Some('\n'),
        KeyCode::Tab if event.modifiers.is_empty() => Some('\t'),
        KeyCode::Char(character) => key.character().map(|_| character),
        _ => None,
    }
}

fn is_pasted_text(text: &str, bound_keys: &[Key]) -> bool {
    let is_unbound = |character: char| {
        !character.is_whitespace() && !bound_keys.contains(&Key::new(KeyCode::Char(character), KeyModifiers::NONE))
    };
    let is_prose = || {
        text.chars().filter(|character| character.is_alphabetic()).unique().nth(MIN_PROSE_LETTER_COUNT - 1).is_some()
    };
    text.chars().nth(MIN_PASTE_LENGTH - 1).is_some()
        && (text.chars().any(is_unbound) || is_prose() || contains_board(text))
}

/// Whether `text` has the rows of a board, which can consist entirely of bound keys.
fn contains_board(text: &str) -> bool {
    let board_size = blockwise::engine::BOARD_SIZE as usize;
    let is_row =
        |line: &&str| line.chars().filter(|&character| CELL_CHARACTERS.contains(character)).count() >= board_size;
    text.lines().filter(is_row).count() >= board_size
}
