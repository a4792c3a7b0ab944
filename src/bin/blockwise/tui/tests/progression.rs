//! The tutorial, the adventure and the daily streak.

use std::time::Duration;

use blockwise::adventure::{ADVENTURE_COURSE, TUTORIAL_COURSE};
use blockwise::bot::BotKind;
use blockwise::game::mode::{CLASSIC, DAILY};
use blockwise::game::{GameSummary, Mode, PlayerKind};
use blockwise::progress::DailyPar;

use super::harness::*;
use crate::tui::input::HitTarget;

/// The moves of each lesson, as a slot and the center of the piece in cells.
const LESSON_MOVES: [&[(u8, f32, f32)]; 8] = [
    &[(0, 1.0, 1.0), (1, 3.5, 1.5), (2, 6.0, 6.0)],
    &[(0, 5.5, 4.5)],
    &[(1, 5.0, 5.0)],
    &[(1, 3.5, 3.5), (0, 4.0, 4.0), (2, 0.5, 1.5)],
    &[(0, 2.5, 4.0), (1, 4.5, 4.5), (2, 6.5, 4.5)],
    &[(0, 1.0, 1.0), (1, 0.5, 6.0), (2, 7.5, 2.5), (0, 4.5, 4.5)],
    &[],
    &[(0, 3.5, 2.0), (1, 3.5, 6.0)],
];

fn drag_piece(harness: &mut AppHarness, (slot, row, column): (u8, f32, f32)) {
    let (buffer, hit_map) = harness.render_frame(80, 24);
    let find_nearest = |measure: &dyn Fn(HitTarget) -> Option<f32>| {
        let distances =
            buffer.area.positions().filter_map(|position| Some((measure(hit_map.hit_test(position))?, position)));
        distances.min_by(|first, second| first.0.total_cmp(&second.0)).unwrap().1.into()
    };
    let from =
        find_nearest(&|target| matches!(target, HitTarget::Slot { slot: other, .. } if other == slot).then_some(0.0));
    let to = find_nearest(&|target| match target {
        HitTarget::Board { row: y, column: x } => Some((y - row).hypot(x - column)),
        _ => None,
    });
    harness.drag_mouse(&[from, to]);
}

#[test]
fn tutorial_is_offered_with_one_key_and_leads_into_classic() {
    let mut harness = AppHarness::start_classic();
    harness.assert_screen_contains("i take the short tutorial").press_keys("i");
    for number in 1..=TUTORIAL_COURSE.stage_count() {
        harness.assert_screen_contains(&format!("Lesson {number} of 8")).assert_screen_lacks("{").play_hinted_moves();
        harness.assert_screen_contains("complete").advance_clock(500).press_keys("enter");
    }
    assert_eq!((harness.solo_game().header().config.mode, harness.state().move_count), (Mode::default(), 0));
    assert_eq!(harness.assert_screen_lacks("tutorial").player(), PlayerKind::Unassisted);
}

#[test]
fn tutorial_can_be_completed_with_the_mouse_alone() {
    let mut harness = AppHarness::start_classic();
    harness.click_text("take the short tutorial");
    for moves in LESSON_MOVES {
        if harness.state().has_no_legal_move() {
            harness.click_text("(or 8) revive");
        }
        moves.iter().for_each(|&step| drag_piece(&mut harness, step));
        if moves.is_empty() {
            harness.click_text("h hint").click_text("play it").click_text("play it").click_text("play it");
        }
        let label = if harness.render_text().contains("Tutorial complete") { "play classic" } else { "next lesson" };
        harness.advance_clock(500).click_text(label);
    }
    assert_eq!(
        (harness.solo_game().header().config.mode, harness.app.context().progress.tutorial.count_wins()),
        (Mode::default(), 8)
    );
}

#[test]
fn repeated_enter_does_not_skip_the_result() {
    let mut harness = AppHarness::new(TUTORIAL_COURSE.load_stage(1).unwrap());
    (0..12).for_each(|_| _ = harness.advance_clock(150).press_keys("enter"));
    harness
        .assert_screen_contains("Lesson complete")
        .advance_clock(500)
        .press_keys("enter")
        .assert_screen_contains("Lesson 2");
}

#[test]
fn hinted_win_is_marked_stored_and_unlocks_the_next_stage() {
    let mut harness = AppHarness::new(ADVENTURE_COURSE.load_stage(1).unwrap());
    let mut second_window = harness.open_second_window(make_game(make_config(&CLASSIC, 1), PlayerKind::Bot));
    harness.press_keys("m right enter").assert_screen_contains("Clear stage 1 first").press_keys("esc");
    harness.settings_mut().bot = BotKind::Master;
    harness.play_hinted_moves().assert_screen_contains("Stage cleared").assert_screen_contains("marked as assisted");
    harness.advance_clock(500).press_keys("enter").assert_screen_contains("adventure 2: Tulip");
    second_window.select_menu_item("Adventure").assert_screen_contains("★★★h").assert_screen_contains("3 of 180");
}

#[test]
fn lost_stage_is_retried_at_once_with_the_same_tray() {
    let mut harness = AppHarness::new(make_stage_config());
    let initial_state = harness.state();
    harness.press_keys(&["enter"; 9].join(" ")).assert_screen_contains("No moves are left");
    assert_eq!((harness.press_keys("r").state(), harness.player()), (initial_state, PlayerKind::Unassisted));
    assert_eq!(harness.app.context().progress.adventure.count_wins(), 0);
}

#[test]
fn win_of_a_bot_or_of_an_own_stage_earns_no_progress() {
    let own_mode = serde_json::from_str(r#"{"adventure":{"stage":null}}"#).unwrap();
    let own_stage = blockwise::game::GameConfig { mode: own_mode, ..make_stage_config() };
    for (config, player) in [(own_stage, PlayerKind::Unassisted), (make_stage_config(), PlayerKind::Bot)] {
        let mut harness = AppHarness::from_game(make_game(config, player));
        harness.play_hinted_moves().assert_screen_contains("Stage cleared");
        assert!(harness.storage.create_reader().load_progress().records.is_empty());
    }
}

#[test]
fn map_is_navigated_by_direction_and_by_chapter() {
    let mut harness = AppHarness::start_classic();
    harness.select_menu_item("Adventure");
    for (keys, expected) in [
        ("left down", "1. First"),
        ("up", "7. Butterfly"),
        ("right", "6. Mush"),
        ("tab", "16. Scarab"),
        ("up up", "22. Sea"),
    ] {
        harness.press_keys(keys).assert_screen_contains(expected);
    }
}

#[test]
fn daily_result_and_par_are_shown_before_a_second_try_and_are_copied() {
    let mut harness = AppHarness::new(make_config(&DAILY, 0));
    let DailyPar { greedy_score, planner_score } = DailyPar::from_config(&make_config(&DAILY, 0));
    let greedy_game = GameSummary::from_game(&simulate_game(BotKind::Greedy, make_config(&DAILY, 0)));
    assert_eq!(greedy_score, greedy_game.score);
    let state = harness.play_until_blocked().press_keys("e").assert_screen_contains("Streak: 1 day").state();
    let result = format!("{} points in {} moves", state.score_state.score, state.move_count);
    harness
        .press_keys("n")
        .select_menu_item("Daily")
        .assert_screen_contains(&result)
        .assert_screen_contains("try again");
    let expected = format!(
        "Blockwise 2027-01-15: {result}, unassisted. \
         Par: greedy {greedy_score}, planner {planner_score}. Streak: 1 day."
    );
    assert_eq!(harness.press_keys("c").copied_text, Some(expected));
    harness.press_keys("esc esc").advance_wall_time(Duration::from_hours(24)).select_menu_item("Daily");
    harness.assert_screen_contains("●15").press_keys("enter").play_until_blocked().press_keys("e");
    harness.assert_screen_contains("Streak: 2 days");
}

#[test]
fn daily_games_of_the_history_count_toward_the_streak() {
    let harness = AppHarness::start_classic();
    let line = concat!(
        r#"{"started":"2027-01-14T18:00:00Z","category":"daily","player":"unassisted","#,
        r#""score":275,"moves":33,"first_life":20,"finished":true}"#
    );
    std::fs::write(harness.storage.paths().unwrap().data_directory.join("history.jsonl"), line).unwrap();
    let mut second_window = harness.open_second_window(make_game(make_config(&CLASSIC, 2), PlayerKind::Bot));
    second_window.press_keys("esc").assert_screen_contains("1 day, play today");
}

#[test]
fn lesson_is_listed_but_has_no_record_and_is_not_a_finished_game() {
    let mut harness = AppHarness::new(TUTORIAL_COURSE.load_stage(1).unwrap());
    harness.play_hinted_moves().select_menu_item("Games").assert_screen_contains("tutorial 1");
    let statistics = &harness.app.context().statistics;
    assert_eq!((statistics.game_count, statistics.records.len()), (0, 0));
}
