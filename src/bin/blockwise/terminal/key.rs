//! A normalized key, with its config name and its on-screen label.

use std::fmt::{self, Display};
use std::str::FromStr;

use blockwise::engine::quote_truncated;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use serde_with::DeserializeFromStr;

/// The config name, the on-screen label and the code of each named key.
const NAMED_KEYS: [(&str, &str, KeyCode); 16] = [
    ("up", "↑", KeyCode::Up),
    ("down", "↓", KeyCode::Down),
    ("left", "←", KeyCode::Left),
    ("right", "→", KeyCode::Right),
    ("enter", "Enter", KeyCode::Enter),
    ("space", "Space", KeyCode::Char(' ')),
    ("tab", "Tab", KeyCode::Tab),
    ("backtab", "Shift-Tab", KeyCode::BackTab),
    ("esc", "Esc", KeyCode::Esc),
    ("backspace", "Bksp", KeyCode::Backspace),
    ("delete", "Del", KeyCode::Delete),
    ("insert", "Ins", KeyCode::Insert),
    ("home", "Home", KeyCode::Home),
    ("end", "End", KeyCode::End),
    ("pageup", "PgUp", KeyCode::PageUp),
    ("pagedown", "PgDn", KeyCode::PageDown),
];
const MODIFIERS: [(&str, KeyModifiers); 2] = [("Ctrl", KeyModifiers::CONTROL), ("Shift", KeyModifiers::SHIFT)];

/// A key with its modifiers. Letters are stored in lowercase, so Shift and Caps Lock do not affect them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, DeserializeFromStr)]
pub struct Key {
    code: KeyCode,
    modifiers: KeyModifiers,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseKeyError {
    #[error("{} is not a key; write one like \"x\", \"enter\", \"f5\" or \"ctrl-n\"", quote_truncated(.0))]
    UnknownName(String),
    #[error("Ctrl-C and Ctrl-Z cannot be rebound")]
    Reserved,
}

impl Key {
    pub const INTERRUPT: Self = Self::from_control('c');
    pub const SUSPEND: Self = Self::from_control('z');
    pub const ENTER: Self = Self::from_code(KeyCode::Enter);
    pub const ESCAPE: Self = Self::from_code(KeyCode::Esc);
    pub const BACKSPACE: Self = Self::from_code(KeyCode::Backspace);

    /// Maps all combinations that a legacy terminal encodes alike to one value.
    pub(super) fn new(code: KeyCode, modifiers: KeyModifiers) -> Self {
        let control = modifiers & KeyModifiers::CONTROL;
        let shift = modifiers & KeyModifiers::SHIFT;
        match code {
            KeyCode::Char(character) => match character.to_lowercase().next().unwrap_or(character) {
                'm' if !control.is_empty() => Self::ENTER,
                'i' if !control.is_empty() => Self::from_code(KeyCode::Tab),
                '[' if !control.is_empty() => Self::ESCAPE,
                lowercase => Self { code: KeyCode::Char(lowercase), modifiers: control },
            },
            KeyCode::Tab if !shift.is_empty() => Self { code: KeyCode::BackTab, modifiers: control },
            KeyCode::BackTab => Self { code, modifiers: control },
            _ => Self { code, modifiers: control | shift },
        }
    }

    pub(super) const fn from_code(code: KeyCode) -> Self {
        Self { code, modifiers: KeyModifiers::NONE }
    }

    pub(super) const fn from_control(character: char) -> Self {
        Self { code: KeyCode::Char(character), modifiers: KeyModifiers::CONTROL }
    }

    pub fn code(self) -> KeyCode {
        self.code
    }

    /// The character that the key types, in lowercase.
    pub fn character(self) -> Option<char> {
        self.code.as_char().filter(|_| self.modifiers.is_empty())
    }

    /// Returns the other config name that parses to this key.
    pub fn find_alias(self) -> Option<&'static str> {
        ["ctrl-m", "ctrl-i", "ctrl-[", "shift-tab"].into_iter().find(|alias| alias.parse() == Ok(self))
    }

    /// Whether the legacy encoding has no sequence of its own for this key, as for Ctrl-Enter and Ctrl-1.
    pub fn requires_extended_encoding(self) -> bool {
        use KeyCode::{BackTab, Backspace, Char, Enter, Esc, Tab};
        !self.modifiers.is_empty()
            && match self.code {
                Char(character) => !matches!(character, 'a'..='z' | '4'..='7' | ' '),
                code => matches!(code, Enter | Tab | BackTab | Backspace | Esc),
            }
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        // Windows reports AltGr, which types characters such as `[`, as Ctrl with Alt.
        let is_alt_graph = event.modifiers.contains(KeyModifiers::CONTROL | KeyModifiers::ALT);
        Self::new(event.code, if is_alt_graph { KeyModifiers::NONE } else { event.modifiers })
    }
}

impl FromStr for Key {
    type Err = ParseKeyError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lowercase = text.to_lowercase();
        let (mut name, mut modifiers) = (lowercase.as_str(), KeyModifiers::NONE);
        for (prefix, modifier) in MODIFIERS {
            let suffix = name.strip_prefix(&prefix.to_lowercase()).and_then(|suffix| suffix.strip_prefix(['-', '+']));
            if let Some(suffix) = suffix {
                (name, modifiers) = (suffix, modifiers | modifier);
            }
        }
        let parse_function_key =
            || name.strip_prefix('f')?.parse().ok().filter(|number| (1..=12).contains(number)).map(KeyCode::F);
        let parse_character =
            || name.parse().ok().filter(|character: &char| !character.is_control()).map(KeyCode::Char);
        let code = NAMED_KEYS
            .iter()
            .find_map(|&(config_name, _, code)| (config_name == name).then_some(code))
            .or_else(parse_function_key)
            .or_else(parse_character)
            .ok_or_else(|| ParseKeyError::UnknownName(text.into()))?;
        match Self::new(code, modifiers) {
            Self::INTERRUPT | Self::SUSPEND => Err(ParseKeyError::Reserved),
            key => Ok(key),
        }
    }
}

impl Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (prefix, _) in MODIFIERS.iter().filter(|(_, modifier)| self.modifiers.contains(*modifier)) {
            write!(formatter, "{prefix}-")?;
        }
        match NAMED_KEYS.iter().find(|(_, _, code)| *code == self.code) {
            Some((_, label, _)) => formatter.write_str(label),
            None => self.code.fmt(formatter),
        }
    }
}
