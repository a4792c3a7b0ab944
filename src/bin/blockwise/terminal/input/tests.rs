use std::iter::repeat_n;
use std::time::{Duration, Instant};

use crossterm::event::KeyEventKind::{Press, Release};
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::{EventFilter, InputSource};
use crate::terminal::{Key, TerminalEvent};

fn make_event(code: KeyCode, kind: KeyEventKind) -> Event {
    Event::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind))
}

/// Counts the non-repeat presses in a sequence of Enter events, each with its delay in milliseconds.
fn count_presses(source: InputSource, events: impl IntoIterator<Item = (u64, KeyEventKind)>) -> usize {
    let (mut filter, mut now, mut output) = (EventFilter::new(source, vec![]), Instant::now(), vec![]);
    for (delay_ms, kind) in events {
        now += Duration::from_millis(delay_ms);
        output.extend(filter.filter_events(vec![make_event(KeyCode::Enter, kind)], now));
    }
    output.extend(filter.filter_events(vec![], now + Duration::from_secs(1)));
    output.iter().filter(|event| matches!(event, TerminalEvent::Key { is_repeat: false, .. })).count()
}

fn count_legacy_presses(delays_ms: impl IntoIterator<Item = u64>) -> usize {
    count_presses(InputSource::ByteStream, delays_ms.into_iter().map(|delay_ms| (delay_ms, Press)))
}

#[test]
fn held_key_yields_two_presses_at_any_repeat_rate() {
    for initial_delay_ms in [200, 250, 500, 660, 1000] {
        for interval_ms in [0, 15, 33, 40, 83, 92] {
            assert_eq!(count_legacy_presses([0, initial_delay_ms].into_iter().chain(repeat_n(interval_ms, 50))), 2);
        }
    }
}

#[test]
fn latency_during_a_held_key_yields_no_press() {
    assert_eq!(count_legacy_presses([0, 500, 33, 33, 33, 165, 0, 0, 0, 0, 33, 130, 1, 33]), 2);
}

#[test]
fn eight_presses_per_second_all_count() {
    assert_eq!(count_legacy_presses([125, 90, 160, 75, 175, 110, 140, 125].repeat(5)), 40);
    let held_key = [0, 500, 33, 33, 33, 33];
    assert_eq!(count_legacy_presses(held_key.into_iter().chain([300]).chain(repeat_n(125, 7))), 2 + 8);
}

#[test]
fn windows_releases_determine_repeats_and_never_act() {
    let held_key = [(0, Press), (500, Press), (33, Press), (20, Release)];
    assert_eq!(count_presses(InputSource::WindowsConsole, held_key), 1);
    assert_eq!(count_presses(InputSource::WindowsConsole, [(20, Press), (20, Release)].repeat(5)), 5);
}

#[test]
fn synthesized_windows_releases_do_not_hide_a_held_key() {
    let events = [0, 500, 33, 33, 33].into_iter().flat_map(|delay_ms| [(delay_ms, Press), (0, Release)]);
    assert_eq!(count_presses(InputSource::WindowsConsole, events), 2);
}

#[test]
fn windows_key_pairs_become_a_paste() {
    let (mut filter, now) = (EventFilter::new(InputSource::WindowsConsole, vec![]), Instant::now());
    let codes = "xx/X.".chars().map(KeyCode::Char).chain([KeyCode::Enter]);
    let events = codes.flat_map(|code| [make_event(code, Press), make_event(code, Release)]).collect();
    assert_eq!(filter.filter_events(events, now), []);
    assert_eq!(filter.filter_events(vec![], filter.deadline().unwrap()), [TerminalEvent::Paste("xx/X.\n".into())]);
    assert_eq!(filter.deadline(), None);
}

#[test]
fn windows_alt_prefix_is_escape_and_alt_graph_is_text() {
    let key = "q".parse().unwrap();
    for (modifiers, expected) in
        [(KeyModifiers::ALT, &[Key::ESCAPE, key][..]), (KeyModifiers::ALT | KeyModifiers::CONTROL, &[key])]
    {
        let mut filter = EventFilter::new(InputSource::WindowsConsole, vec![]);
        let events =
            filter.filter_events(vec![Event::Key(KeyEvent::new(KeyCode::Char('q'), modifiers))], Instant::now());
        assert_eq!(
            events,
            expected.iter().map(|&key| TerminalEvent::Key { key, is_repeat: false }).collect::<Vec<_>>()
        );
    }
}

#[test]
fn single_key_is_delivered_without_a_timeout() {
    let mut filter = EventFilter::new(InputSource::ByteStream, vec![]);
    assert_eq!(filter.filter_events(vec![make_event(KeyCode::Char('z'), Press)], Instant::now()).len(), 1);
    assert_eq!(filter.deadline(), None);
}
