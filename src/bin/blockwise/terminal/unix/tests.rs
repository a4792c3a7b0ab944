//! The parser and the filters together, on a simulated clock.

use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ratatui::layout::Position;

use super::parser::InputParser;
use crate::terminal::input::{EventFilter, InputSource, MAX_PASTE_SIZE};
use crate::terminal::{Key, MouseAction, TerminalEvent};

const HOVER_REPORT: &str = "\x1b[<35;40;12M";
const HOVER: TerminalEvent = TerminalEvent::Mouse { action: MouseAction::Hover, position: Position::new(39, 11) };

fn parse_keys(names: &str) -> Vec<Key> {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

/// Delivers `chunks` at intervals of `interval_ms`, and handles every timeout.
fn read_chunks(chunks: &[impl AsRef<[u8]>], interval_ms: u64, bound_names: &str) -> Vec<TerminalEvent> {
    let mut parser = InputParser::default();
    let mut filter = EventFilter::new(InputSource::ByteStream, parse_keys(bound_names));
    let (mut events, mut now) = (vec![], Instant::now());
    for (index, chunk) in chunks.iter().enumerate() {
        events.extend(filter.filter_events(parser.parse_bytes(chunk.as_ref(), now), now));
        now += Duration::from_millis(interval_ms);
        while let Some(deadline) = parser.deadline().into_iter().chain(filter.deadline()).min()
            && (deadline <= now || index + 1 == chunks.len())
        {
            events.extend(filter.filter_events(parser.parse_bytes(&[], deadline), deadline));
        }
    }
    events
}

fn extract_keys(events: Vec<TerminalEvent>) -> Vec<Key> {
    let extract_key = |event| match event {
        TerminalEvent::Key { key, .. } => key,
        event => panic!("expected a key, got {event:?}"),
    };
    events.into_iter().map(extract_key).collect()
}

fn make_press(key: Key) -> TerminalEvent {
    TerminalEvent::Key { key, is_repeat: false }
}

#[test]
fn sequences_decode_to_keys_however_they_are_split() {
    for (input, expected) in [
        ("\r\n", "enter"),
        ("\n", "enter"),
        ("\r\r\n\n", "enter enter enter"),
        ("\x08\x7f", "backspace backspace"),
        ("\x1bOM\x1bOq\x1bOk\x1bOm\x1bOX", "enter 1 + - ="),
        ("\x1bOA\x1b[B\x1b[1;2C\x1b[d\x1bOa", "up down shift-right shift-left ctrl-up"),
        ("\x1b[[A\x1bOQ\x1b[15~\x1bO2P", "f1 f2 f5 shift-f1"),
        ("\x1b[Z\x1b[9;2u", "shift-tab shift-tab"),
        ("Я€", "я €"),
        ("\x1b", "esc"),
        ("\x1b\x1b", "esc esc"),
        ("\x1bq\x1b\r\x1bя", "esc q esc enter esc я"),
        ("\x1b\x1b[A", "esc up"),
        ("\x1b[", "esc ["),
        ("\x1b[]", "esc [ ]"),
        ("\x1bO", "esc o"),
        ("\x1b[?62;4cq", "q"),
        ("\x1b[<0;0;0M\x1b[<35;4q", "q"),
        // The kitty keyboard protocol: Shift itself, `?`, and their releases.
        ("\x1b[57441;2u\x1b[47:63;2;63u\x1b[47:63;2:3u\x1b[57441;1:3u", "?"),
        ("\x1b[61:43;2u\x1b[57413;129;43u\x1b[57414u\x1b[27u", "+ + enter esc"),
        ("\x1b[1103::122;;1103u\x1b[104;65;72u", "я h"),
        ("\x1b[56;;91u\x1b[0;;20320:22909u", "[ 你 好"),
        ("\x1b[113;9u\x1b[13;2u\x1b[109;5u", "enter enter"),
    ] {
        let bytes: Vec<_> = input.as_bytes().chunks(1).collect();
        for events in [read_chunks(&[input], 0, expected), read_chunks(&bytes, 20, expected)] {
            assert_eq!(extract_keys(events), parse_keys(expected), "{input:?}");
        }
    }
}

#[test]
fn ctrl_c_interrupts_in_every_encoding_and_layout() {
    for input in ["\x03", "\x1b[99;5u", "\x1b[1089::99;5u", "\x1b[27;5;99~"] {
        assert_eq!(read_chunks(&[input], 0, ""), [make_press(Key::INTERRUPT)], "{input:?}");
    }
}

#[test]
fn bindings_with_modifiers_are_decoded() {
    for (name, input) in [
        ("ctrl-h", "\x08"),
        ("ctrl-backspace", "\x08"),
        ("ctrl-j", "\n"),
        ("ctrl-m", "\r"),
        ("ctrl-i", "\t"),
        ("ctrl-[", "\x1b"),
        ("ctrl-]", "\x1d"),
        ("ctrl-\\", "\x1c"),
        ("ctrl-/", "\x1f"),
        ("ctrl-2", "\0"),
        ("ctrl-enter", "\x1b[13;5u"),
        ("ctrl-enter", "\x1b[27;5;13~"),
        ("shift-enter", "\x1b[13;2u"),
        ("ctrl-1", "\x1b[49;5u"),
        ("ctrl-1", "\x1b[27;5;49~"),
        ("shift-a", "A"),
    ] {
        assert_eq!(extract_keys(read_chunks(&[input], 0, name)), parse_keys(name), "{name}");
    }
}

#[test]
fn mouse_report_after_escape_is_not_typed() {
    assert_eq!(read_chunks(&[format!("\x1b{HOVER_REPORT}")], 0, ""), [make_press(Key::ESCAPE), HOVER]);
    assert_eq!(read_chunks(&["\x1b\x1b[MCH,"], 0, ""), [make_press(Key::ESCAPE), HOVER]);
}

#[test]
fn split_mouse_report_is_not_typed() {
    for index in 1..HOVER_REPORT.len() {
        let (head, tail) = HOVER_REPORT.split_at(index);
        assert_eq!(read_chunks(&[head, tail], 40, ""), [HOVER], "{index}");
        assert_eq!(read_chunks(&[&format!("{HOVER_REPORT}{head}"), tail], 250, ""), [HOVER, HOVER], "{index}");
        // After a timeout, a prefix that is also a valid key sequence has been delivered.
        let prefix_keys = parse_keys(["esc", "esc ["].get(index - 1).unwrap_or(&""));
        let expected: Vec<_> = prefix_keys.into_iter().map(make_press).chain([HOVER]).collect();
        assert_eq!(read_chunks(&[head, tail], 5000, ""), expected, "{index}");
    }
}

#[test]
fn keys_typed_after_escape_are_not_a_sequence() {
    assert_eq!(
        extract_keys(read_chunks(&["\x1b", "[", "A", "\x1b", "O", "P"], 100, "")),
        parse_keys("esc [ a esc o p")
    );
}

#[test]
fn kitty_event_types_determine_repeats() {
    let (press, repeat, release) = ("\x1b[13u", "\x1b[13;1:2u", "\x1b[13;1:3u");
    let expected = [false, true, true, false].map(|is_repeat| TerminalEvent::Key { key: Key::ENTER, is_repeat });
    for interval_ms in [0, 500] {
        assert_eq!(read_chunks(&[press, repeat, repeat, release, press, release], interval_ms, ""), expected);
    }
}

#[test]
fn bracketed_paste_is_one_event_of_bounded_size() {
    let input = "\x1b[200~q\r\n\x1b[Aя\r\x1b[201~\r";
    let expected = [TerminalEvent::Paste("q\n\x1b[Aя\n".into()), make_press(Key::ENTER)];
    assert_eq!(read_chunks(&input.as_bytes().chunks(1).collect::<Vec<_>>(), 20, ""), expected);
    assert_eq!(read_chunks(&["\x1b[200~q"], 0, ""), [TerminalEvent::Paste("q".into())]);
    let events = read_chunks(&[format!("\x1b[200~{}\x1b[201~", "x".repeat(2 * MAX_PASTE_SIZE))], 0, "");
    assert!(matches!(&events[..], [TerminalEvent::Paste(text)] if text.len() <= MAX_PASTE_SIZE));
}

#[test]
fn burst_of_text_is_a_paste() {
    for text in ["xxxxxx../........ xx/xx\n".into(), "Hello, world".into(), "xx....x.\n".repeat(8)] {
        let input = text.replace('\n', "\r");
        let expected = [TerminalEvent::Paste(text)];
        assert_eq!(read_chunks(&[&input], 0, "x . h"), expected);
        assert_eq!(read_chunks(&input.as_bytes().chunks(3).collect::<Vec<_>>(), 2, "x . h"), expected);
    }
}

#[test]
fn burst_of_bound_keys_stays_keys() {
    for (input, names) in [("h\r", "h enter"), ("+", "+"), ("\x1b[C", "right"), ("1.\r", "1 . enter")] {
        for count in [2, 4, 2000] {
            let events = read_chunks(&[input.repeat(count)], 0, names);
            assert_eq!(extract_keys(events), parse_keys(names).repeat(count));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn parser_recovers_from_arbitrary_bytes(
        bytes in prop::collection::vec(
            prop_oneof![1 => any::<u8>(), 6 => prop::sample::select(&b"\x1b\x1b\x1b[[[O<;:0127Mmu~"[..])],
            0..40,
        ),
    ) {
        let events = read_chunks(&[&bytes[..], b"\x03"], 5000, "");
        let is_interrupt = matches!(events.last(), Some(TerminalEvent::Key { key: Key::INTERRUPT, .. }));
        prop_assert!(is_interrupt);
    }
}
