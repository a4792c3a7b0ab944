//! The first screen of each mode that depends on the stored progress.

use std::fs;

use blockwise::formats::progress::format_progress_entry;
use blockwise::progress::{DailyResult, ProgressEvent, ProgressRecord};
use jiff::Timestamp;

use crate::fixture::HomeFixture;

#[test]
fn modes_open_where_the_stored_progress_ends() {
    let home = HomeFixture::new();
    fs::write(home.path().join("progress.jsonl"), include_str!("../../saves/progress.jsonl")).unwrap();
    for (mode, expected) in [("tutorial", "Lesson 2 of 8"), ("adventure", "2. Tulip"), ("puzzles", "1 of 1 solved")] {
        assert!(
            home.spawn_game(&["play", "--mode", mode])
                .wait_for_text(expected)
                .send_input("q")
                .wait_for_exit()
                .success()
        );
    }
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "replaces the content of the user's clipboard")]
fn finished_daily_game_shows_its_result_and_copies_it() {
    let home = HomeFixture::new();
    let event = ProgressEvent::Daily(DailyResult { score: 321, move_count: 30, is_assisted: false });
    let entry = format_progress_entry(&ProgressRecord { time: Timestamp::now(), event });
    fs::write(home.path().join("progress.jsonl"), entry).unwrap();
    let mut game = home.spawn_game(&["play", "--mode", "daily"]);
    game.wait_for_text("321 points in 30 moves").send_input("c").wait_for_text("Sent to the clipboard");
    // The text is in Base64, and starts with "Blockwise".
    assert_eq!(game.count_in_output("\x1b]52;c;QmxvY2t3aXNl"), 1);
}
