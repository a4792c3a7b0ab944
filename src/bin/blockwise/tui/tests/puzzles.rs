//! Rated puzzles, and the return of missed puzzles and mistakes.

use std::time::Duration;

use blockwise::puzzles::{RatedPuzzle, list_puzzles};

use super::harness::*;

/// Opens the puzzles, and returns the first one.
fn open_puzzles(harness: &mut AppHarness) -> &'static RatedPuzzle {
    harness.select_menu_item("Puzzles").app.context().progress.puzzles.select_puzzle(list_puzzles()).unwrap()
}

fn play_solution(harness: &mut AppHarness, puzzle: &RatedPuzzle) {
    for step in &puzzle.solution {
        let steps = " down".repeat(step.row.into()) + &" right".repeat(step.column.into());
        harness.press_keys(&format!("{} pageup home{steps} enter", step.slot + 1));
    }
    harness.assert_screen_contains("Solved!");
}

fn read_rating(harness: &AppHarness) -> u32 {
    harness.app.context().progress.puzzles.rating().value
}

#[test]
fn solution_raises_the_rating_and_leads_to_another_puzzle() {
    let mut harness = AppHarness::start_classic();
    let puzzle = open_puzzles(&mut harness);
    play_solution(&mut harness, puzzle);
    let rating = read_rating(&harness);
    harness.assert_screen_contains(&format!("+{}", rating - 1000)).assert_screen_lacks("comes back");
    harness
        .advance_clock(500)
        .press_keys("enter")
        .assert_screen_lacks("Solved!")
        .assert_screen_contains("1 of 1 solved");
}

#[test]
fn answer_can_be_played_and_counts_as_a_miss_that_returns() {
    let mut harness = AppHarness::start_classic();
    let puzzle = open_puzzles(&mut harness);
    harness
        .press_keys("h enter h enter enter")
        .assert_screen_contains("Solved!")
        .assert_screen_contains("in 10 minutes");
    let rating = read_rating(&harness);
    harness.press_keys("esc esc").select_menu_item("Practice").assert_screen_contains("Nothing is due");
    harness.press_keys("esc").advance_wall_time(Duration::from_mins(10)).select_menu_item("Practice");
    play_solution(harness.assert_screen_contains("missed before"), puzzle);
    assert!(read_rating(harness.assert_screen_contains("in 1 day")) == rating && rating < 1000);
}

#[test]
fn own_mistake_returns_at_growing_intervals_and_is_then_removed() {
    let mut harness = play_avoidable_loss();
    for day_count in [1, 3, 7, 21, 0] {
        assert_eq!(harness.storage.create_reader().load_puzzles(|_| true).len(), 1);
        harness.select_menu_item("Practice").press_keys("pageup end enter enter").assert_screen_contains("Solved!");
        assert_eq!(harness.render_text().contains(&format!("back in {day_count} day")), day_count > 0);
        harness.press_keys("esc esc").select_menu_item("Practice").assert_screen_contains("Nothing is due");
        harness.press_keys("esc").advance_wall_time(Duration::from_hours(24 * day_count));
    }
    assert_eq!(harness.storage.create_reader().load_puzzles(|_| true), []);
}

#[test]
fn own_mistake_takes_its_turn_among_the_rated_puzzles() {
    let mut harness = play_avoidable_loss();
    harness.select_menu_item("Puzzles").press_keys("n").assert_screen_contains("from your game");
    harness.press_keys("h").assert_screen_contains("h1 +11").press_keys("n").assert_screen_contains("about ");
}
