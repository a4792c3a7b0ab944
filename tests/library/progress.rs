//! Stars, streaks, the puzzle rating, the repetition schedule, and the progress file.

use blockwise::formats::progress::{format_progress_entry, read_progress};
use blockwise::progress::{DailyResult, PlayerProgress, ProgressEvent, ProgressRecord, StageResult};
use blockwise::puzzles::list_puzzles;
use itertools::Itertools;
use jiff::civil::date;
use jiff::{SignedDuration, Timestamp};

use crate::fixtures::encode_utf16;

const EXAMPLE_FILE: &str = include_str!("../../saves/progress.jsonl");

/// The time is `hour` hours after the start of 2027.
fn add_event(progress: &mut PlayerProgress, hour: i64, event: ProgressEvent) -> Timestamp {
    let time = "2027-01-01T00:00:00Z".parse::<Timestamp>().unwrap() + SignedDuration::from_hours(hour);
    progress.merge_records([ProgressRecord { time, event }]);
    time
}

fn make_attempt(position: &str, rating: u32, is_solved: bool) -> ProgressEvent {
    ProgressEvent::Puzzle { position: position.into(), rating, is_solved }
}

#[test]
fn example_file_loads_in_every_encoding_and_is_written_identically() {
    let parsed = read_progress(EXAMPLE_FILE.as_bytes()).unwrap();
    assert_eq!(parsed.records.iter().map(format_progress_entry).join("").trim(), EXAMPLE_FILE.trim());
    for content in [encode_utf16(EXAMPLE_FILE), format!("\u{feff}{}", EXAMPLE_FILE.replace('\n', "\r\n")).into()] {
        assert_eq!(read_progress(&content[..]).unwrap(), parsed);
    }
    let mut progress = PlayerProgress::default();
    progress.merge_records(parsed.records);
    assert_eq!((progress.adventure.count_stars(..), progress.daily.count_streak(date(2027, 1, 8))), (2, 2));
}

#[test]
fn damaged_and_newer_lines_are_counted_and_skipped() {
    let text = format!("{{\"version\":1,\"ti\n{EXAMPLE_FILE}{{\"version\":2,\"kind\":\"medal\"}}\n");
    let parsed = read_progress(text.as_bytes()).unwrap();
    assert_eq!((parsed.records.len(), parsed.invalid_line_count, parsed.unsupported_line_count), (6, 1, 1));
}

#[test]
fn best_result_has_the_most_stars_and_then_no_assistance() {
    let mut progress = PlayerProgress::default();
    let results =
        [(2, 20, false), (3, 9, true), (3, 12, false), (1, 30, false)].map(|(star_count, move_count, is_assisted)| {
            StageResult { stage_number: 1, star_count, move_count, is_assisted }
        });
    for (hour, expected_index) in [0, 1, 2, 2].into_iter().enumerate() {
        add_event(&mut progress, hour as i64, ProgressEvent::Stage(results[hour]));
        assert_eq!(progress.adventure.find_best_result(1), Some(results[expected_index]));
    }
    assert_eq!([1, 2, 3].map(|number| progress.adventure.is_unlocked(number)), [true, true, false]);
}

#[test]
fn streak_lasts_until_a_whole_day_is_missed_and_the_first_result_is_kept() {
    let mut progress = PlayerProgress::default();
    for hour in [23, 24, 71, 30, 96, 120] {
        let result = DailyResult { score: hour as u64, move_count: 1, is_assisted: false };
        add_event(&mut progress, hour, ProgressEvent::Daily(result));
    }
    let calendar = &progress.daily;
    assert_eq!([3, 4, 5, 6, 7, 8].map(|day| calendar.count_streak(date(2027, 1, day))), [3, 3, 1, 2, 2, 0]);
    assert_eq!((calendar.count_longest_streak(), calendar.find_result(date(2027, 1, 2)).unwrap().score), (3, 24));
}

#[test]
fn only_the_first_attempt_at_a_puzzle_changes_the_rating() {
    let mut progress = PlayerProgress::default();
    for (hour, position, is_solved) in [(0, "a", true), (1, "b", false), (2, "b", true), (3, "a", false)] {
        add_event(&mut progress, hour, make_attempt(position, 1000, is_solved));
    }
    let history = progress.puzzles.list_rating_history();
    assert!(history.len() == 3 && history[1] > history[0] && history[2] < history[1], "{history:?}");
    assert!(progress.puzzles.rating().deviation < 250);
}

#[test]
fn rating_converges_to_the_level_of_the_player_and_puzzles_follow_it() {
    let mut progress = PlayerProgress::default();
    for hour in 0..60 {
        let puzzle = progress.puzzles.select_puzzle(list_puzzles()).unwrap();
        assert!(puzzle.rating.abs_diff(progress.puzzles.rating().value) <= 200);
        add_event(
            &mut progress,
            hour,
            make_attempt(&puzzle.position.to_string(), puzzle.rating, puzzle.rating <= 1600),
        );
    }
    assert_eq!(progress.puzzles.attempted_count(), 60);
    assert!(progress.puzzles.rating().value.abs_diff(1600) < 60, "{:?}", progress.puzzles.rating());
}

#[test]
fn missed_puzzle_is_due_at_increasing_intervals_until_it_is_retired() {
    let mut progress = PlayerProgress::default();
    let attempts =
        [(0, true), (1, false), (2, true), (3, true), (26, true), (98, false), (99, true), (123, true), (195, true)];
    let minutes = attempts.into_iter().chain([(363, true), (867, true)]).map(|(hour, is_solved)| {
        let time = add_event(&mut progress, hour, make_attempt("a", 1000, is_solved));
        progress.puzzles.missed.find_due_time("a").map(|due_time| due_time.duration_since(time).as_mins())
    });
    let day = 24 * 60;
    let expected = [10, day, day - 60, 3 * day, 10, day, 3 * day, 7 * day, 21 * day].map(Some);
    assert_eq!(minutes.collect_vec(), [&[None][..], &expected, &[None]].concat());
    assert!(progress.puzzles.missed.is_retired("a"));
}
