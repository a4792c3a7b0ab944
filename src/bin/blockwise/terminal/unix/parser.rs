//! Splits the input stream into characters, escape sequences and bracketed pastes, wherever reads divide it.

use std::time::{Duration, Instant};

use crossterm::event::Event;

use super::decoder::decode_sequence;
use crate::terminal::input::MAX_PASTE_SIZE;

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
const MAX_SEQUENCE_LENGTH: usize = 4096;
/// The time after which a lone ESC is the Esc key.
const ESCAPE_TIMEOUT: Duration = Duration::from_millis(50);
/// Replaces `ESCAPE_TIMEOUT` where a split sequence is likelier than a key: after `ESC [`, or amid mouse reports.
const SPLIT_SEQUENCE_TIMEOUT: Duration = Duration::from_millis(300);
/// The time after which an unterminated sequence is discarded, or an unterminated paste is delivered.
const TRUNCATION_TIMEOUT: Duration = Duration::from_secs(2);

enum PrefixStatus {
    Incomplete,
    Complete,
    /// The last byte cannot continue the preceding bytes.
    Invalid,
}

#[derive(Default)]
pub(super) struct InputParser {
    /// The start of an incomplete character, sequence or paste.
    pending: Vec<u8>,
    /// The number of bytes of `pending` that a timeout has delivered as keys. They remain in `pending`, so that the
    /// late remainder of a sequence is not read as keys.
    delivered_count: usize,
    deadline: Option<Instant>,
    last_mouse_time: Option<Instant>,
    carriage_return_time: Option<Instant>,
}

impl InputParser {
    /// The time at which `parse_bytes` must be called with no bytes, unless input arrives first.
    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    pub fn parse_bytes(&mut self, bytes: &[u8], now: Instant) -> Vec<Event> {
        let mut events = vec![];
        if bytes.is_empty() {
            if self.deadline.take_if(|deadline| *deadline <= now).is_some() {
                self.handle_timeout(&mut events);
            }
            return events;
        }
        for &byte in bytes {
            if self.pending.starts_with(PASTE_START) {
                self.push_paste_byte(byte, &mut events);
            } else if !self.detect_crlf(byte, now) {
                self.push_byte(byte, &mut events);
            }
        }
        if events.iter().any(Event::is_mouse) {
            self.last_mouse_time = Some(now);
        }
        self.deadline = self.select_timeout(now).map(|timeout| now + timeout);
        events
    }

    /// Returns whether `byte` is the LF of a CR LF pair.
    fn detect_crlf(&mut self, byte: u8, now: Instant) -> bool {
        let previous_time = std::mem::replace(&mut self.carriage_return_time, (byte == b'\r').then_some(now));
        byte == b'\n' && previous_time.is_some_and(|time| now - time < SPLIT_SEQUENCE_TIMEOUT)
    }

    fn select_timeout(&self, now: Instant) -> Option<Duration> {
        let is_mouse_active = self.last_mouse_time.is_some_and(|time| now - time < ESCAPE_TIMEOUT);
        match self.pending[..] {
            // An SGR mouse report needs no timeout, because any byte outside its syntax ends it.
            [] | [ESC, b'[', b'<', ..] => None,
            [ESC] if is_mouse_active => Some(SPLIT_SEQUENCE_TIMEOUT),
            [ESC, _] if self.delivered_count == 0 => Some(SPLIT_SEQUENCE_TIMEOUT),
            [ESC] | [ESC, _] => Some(ESCAPE_TIMEOUT),
            _ => Some(TRUNCATION_TIMEOUT),
        }
    }

    fn handle_timeout(&mut self, events: &mut Vec<Event>) {
        if self.pending.starts_with(PASTE_START) {
            self.finish_paste(events);
        } else if !self.deliver_prefix_as_keys(events) {
            self.clear_pending();
        }
    }

    /// If `pending` is ESC or ESC with one byte, delivers its undelivered bytes as keys and returns true.
    fn deliver_prefix_as_keys(&mut self, events: &mut Vec<Event>) -> bool {
        let is_ambiguous = matches!(self.pending[..], [ESC] | [ESC, _]);
        if is_ambiguous {
            events.extend(self.pending[self.delivered_count..].iter().flat_map(|&byte| decode_sequence(&[byte])));
            self.delivered_count = self.pending.len();
        }
        is_ambiguous
    }

    fn clear_pending(&mut self) {
        self.pending.clear();
        self.delivered_count = 0;
    }

    fn push_byte(&mut self, byte: u8, events: &mut Vec<Event>) {
        self.pending.push(byte);
        match self.classify_pending() {
            PrefixStatus::Incomplete => {}
            PrefixStatus::Complete => {
                events.extend(decode_sequence(&self.pending));
                self.clear_pending();
            }
            PrefixStatus::Invalid => {
                self.pending.pop();
                let has_prefix = !self.pending.is_empty();
                self.deliver_prefix_as_keys(events);
                self.clear_pending();
                if has_prefix {
                    self.push_byte(byte, events);
                }
            }
        }
    }

    fn classify_pending(&self) -> PrefixStatus {
        use PrefixStatus::{Complete, Incomplete, Invalid};
        match self.pending[..] {
            _ if self.pending.len() > MAX_SEQUENCE_LENGTH => Invalid,
            _ if self.pending == PASTE_START => Incomplete,
            [ESC] | [ESC, b'[' | b'O'] | [ESC, b'[', b'<'] => Incomplete,
            // After Esc and a second key were delivered, only a mouse report continues the sequence.
            [ESC, _, _] if self.delivered_count == 2 => Invalid,
            [ESC, _, b'[' | b'a'..=b'z'] if self.delivered_count == 1 => Invalid,
            [ESC, b'O', b'2'..=b'8'] => Incomplete,
            [ESC, b'O', .., b'A'..=b'Z' | b'a'..=b'd' | b'j'..=b'y'] => Complete,
            // An X10 mouse report has three arbitrary bytes, and a function key of the Linux console has one.
            [ESC, b'[', b'M', _, _, _] | [ESC, b'[', b'[', b'A'..=b'E'] => Complete,
            [ESC, b'[', b'M', ..] | [ESC, b'[', b'['] => Incomplete,
            [ESC, b'[', b'<', .., b'M' | b'm'] => Complete,
            [ESC, b'[', b'<', .., b'0'..=b'9' | b';' | b'-'] => Incomplete,
            [ESC, b'[', b'<' | b'[', ..] => Invalid,
            [ESC, b'[', b'0'..=b'9' | b';' | b'?' | b'>'] => Incomplete,
            // rxvt ends shifted keys with `$`.
            [ESC, b'[', b'A'..=b'Z' | b'a'..=b'd'] | [ESC, b'[', _, .., b'@'..=b'~' | b'$'] => Complete,
            [ESC, b'[', _, .., b' '..=b'?'] => Incomplete,
            [ESC, ..] => Invalid,
            _ => match str::from_utf8(&self.pending) {
                Ok(_) => Complete,
                Err(error) if error.error_len().is_none() => Incomplete,
                Err(_) => Invalid,
            },
        }
    }

    fn push_paste_byte(&mut self, byte: u8, events: &mut Vec<Event>) {
        self.pending.push(byte);
        if self.pending.ends_with(PASTE_END) {
            self.pending.truncate(self.pending.len() - PASTE_END.len());
            self.finish_paste(events);
        } else if self.pending.len() > MAX_PASTE_SIZE + PASTE_END.len() {
            // Beyond the limit, only the bytes that can be part of `PASTE_END` are kept.
            self.pending.remove(MAX_PASTE_SIZE);
        }
    }

    fn finish_paste(&mut self, events: &mut Vec<Event>) {
        events.push(Event::Paste(String::from_utf8_lossy(&self.pending[PASTE_START.len()..]).into_owned()));
        self.clear_pending();
    }
}
