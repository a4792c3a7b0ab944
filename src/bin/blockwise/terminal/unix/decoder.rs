//! Decodes one complete character or escape sequence. `terminput` decodes all but the forms handled here.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

/// Returns no event for an unknown sequence, and several for a key that types several characters.
pub(super) fn decode_sequence(sequence: &[u8]) -> Vec<Event> {
    let Ok(text) = str::from_utf8(sequence) else { return decode_standard(sequence) };
    match sequence {
        // The keypad in application mode, whose final byte is the typed character plus 0x40.
        [0x1b, b'O', final_byte @ (b'M' | b'j'..=b'y')] => decode_standard(&[final_byte - 0x40]),
        b"\x1bOX" => decode_standard(b"="),
        // SS3 with a modifier parameter.
        [0x1b, b'O', modifiers, final_byte] => decode_standard(&[0x1b, b'[', b'1', b';', *modifiers, *final_byte]),
        // The arrow keys of rxvt with Shift and with Ctrl.
        [0x1b, introducer, final_byte @ b'a'..=b'd'] => {
            let modifiers = if *introducer == b'[' { b'2' } else { b'5' };
            decode_standard(&[0x1b, b'[', b'1', b';', modifiers, final_byte.to_ascii_uppercase()])
        }
        [0x1b, b'[', b'0'..=b'9' | b'<', .., final_byte] => {
            let parameters: Vec<&str> = text[2..text.len() - 1].split(';').collect();
            match (final_byte, parameters.as_slice()) {
                (b'u', _) => decode_kitty_key(sequence, &parameters),
                // xterm's modifyOtherKeys.
                (b'~', ["27", modifiers, code]) => decode_standard(format!("\x1b[{code};{modifiers}u").as_bytes()),
                // Mouse coordinates start at 1, and `terminput` overflows on 0.
                (b'M' | b'm', [_, coordinates @ ..]) if coordinates.iter().any(|value| value.parse() == Ok(0)) => {
                    vec![]
                }
                _ => decode_standard(sequence),
            }
        }
        _ => decode_standard(sequence),
    }
}

fn decode_standard(sequence: &[u8]) -> Vec<Event> {
    let event = terminput::Event::parse_from(sequence).ok().flatten();
    event.and_then(|event| terminput_crossterm::to_crossterm(event).ok()).into_iter().collect()
}

/// Applies the base-layout key and the associated text of `CSI code:shifted:base ; modifiers:kind ; text u`.
fn decode_kitty_key(sequence: &[u8], parameters: &[&str]) -> Vec<Event> {
    let parse_code_point =
        |digits: &str| digits.parse().ok().and_then(char::from_u32).filter(|code| !code.is_control());
    let events = decode_standard(sequence);
    let [Event::Key(event @ KeyEvent { code: KeyCode::Char(character), .. })] = events[..] else { return events };
    let replace_character = |character| Event::Key(KeyEvent { code: KeyCode::Char(character), ..event });
    if event.modifiers.contains(KeyModifiers::CONTROL) {
        // In a non-Latin layout, Ctrl-C is identified by the key's position.
        let base_character = parameters[0].split(':').nth(2).and_then(parse_code_point);
        return vec![replace_character(base_character.filter(|_| !character.is_ascii()).unwrap_or(character))];
    }
    match parameters.get(2) {
        // The text includes the effects of AltGr, dead keys and input methods.
        Some(text) if !text.is_empty() => text.split(':').filter_map(parse_code_point).map(replace_character).collect(),
        _ => events,
    }
}
