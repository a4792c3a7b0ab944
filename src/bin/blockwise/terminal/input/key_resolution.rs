//! Resolves input that can denote several keys, using the bindings.

use crossterm::event::{KeyCode, KeyModifiers};

use crate::terminal::key::Key;

/// Returns `key` if it is bound, or else the key that a legacy terminal encodes with the same byte.
pub(super) fn resolve_key(key: Key, bound_keys: &[Key]) -> Key {
    if bound_keys.contains(&key) {
        return key;
    }
    let select_bound = |codes: &[KeyCode], default_key: Key| {
        let mut candidates = codes.iter().map(|&code| Key::new(code, KeyModifiers::CONTROL));
        candidates.find(|candidate| bound_keys.contains(candidate)).unwrap_or(default_key)
    };
    match key.code() {
        KeyCode::Char(character) if key == Key::from_control(character) => match character {
            'h' => select_bound(&[KeyCode::Backspace], Key::BACKSPACE),
            'j' => select_bound(&[KeyCode::Enter], Key::ENTER),
            ' ' => select_bound(&['2', '@'].map(KeyCode::Char), key),
            '4' => select_bound(&[KeyCode::Char('\\')], key),
            '5' => select_bound(&[KeyCode::Char(']')], key),
            '6' => select_bound(&[KeyCode::Char('^')], key),
            '7' => select_bound(&['_', '/', '-'].map(KeyCode::Char), key),
            _ => key,
        },
        code @ (KeyCode::Enter | KeyCode::Backspace | KeyCode::Esc) => Key::from_code(code),
        _ => key,
    }
}
