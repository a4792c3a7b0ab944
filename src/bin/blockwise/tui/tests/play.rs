//! Hints, autoplay, undo and the opponents.

use blockwise::game::Difficulty;
use blockwise::game::mode::{CLASSIC, NEMESIS};
use blockwise::search::find_best_plan;

use super::harness::*;

#[test]
fn risk_meter_is_hidden_while_no_piece_fits() {
    let mut harness = AppHarness::start_classic();
    harness.press_keys("m").assert_screen_contains("Risk ");
    harness
        .play_until_blocked()
        .advance_clock(5000)
        .assert_screen_contains("No piece fits")
        .assert_screen_lacks("Risk ");
    harness.press_keys("r").advance_clock(5000).assert_screen_contains("Risk ");
    let mut harness = AppHarness::from_position(CLEAR_REQUIRED_POSITION);
    harness
        .press_keys("m enter e h")
        .advance_clock(5000)
        .assert_screen_contains("would have fitted")
        .assert_screen_lacks("Risk ");
}

#[test]
fn next_piece_is_selected_at_a_legal_origin() {
    let mut harness = AppHarness::start_classic();
    while !harness.state().has_no_legal_move() {
        let move_count = harness.state().move_count;
        assert_eq!(harness.press_keys("enter").state().move_count, move_count + 1);
    }
    assert!(harness.state().move_count > 6);
}

#[test]
fn game_continues_if_a_clear_makes_room() {
    let mut harness = AppHarness::from_position(CLEAR_REQUIRED_POSITION);
    harness.assert_screen_contains("no room").press_keys("pageup end").assert_screen_contains("h1: clears row 1, +11");
    assert_eq!(harness.press_keys("enter").assert_screen_lacks("Revive?").press_keys("enter").state().move_count, 2);
}

#[test]
fn keys_act_during_an_animation_and_the_app_then_becomes_idle() {
    let mut harness = AppHarness::from_position(CLEAR_REQUIRED_POSITION);
    assert!(harness.press_keys("h enter").app.deadline().is_some());
    assert_eq!(harness.press_keys("enter").state().move_count, 2);
    assert_eq!(harness.advance_clock(1300).app.deadline(), None);
    let mut harness = AppHarness::from_position(CLEAR_REQUIRED_POSITION);
    harness.settings_mut().is_animation_enabled = false;
    assert_eq!(harness.press_keys("h enter").app.deadline(), None);
}

#[test]
fn hint_shows_each_step_and_enter_plays_it() {
    let mut harness = AppHarness::from_position(CLEAR_REQUIRED_POSITION);
    harness
        .press_keys("h")
        .assert_screen_contains("h1 +11")
        .assert_screen_contains("row 1")
        .assert_screen_contains("only if piece 1")
        .assert_screen_contains("assisted");
    assert_eq!(
        harness.press_keys("]").assert_screen_contains("As this step finds it").press_keys("enter").state().move_count,
        0
    );
    let expected_board = find_best_plan(&harness.state().to_position()).board;
    assert_eq!(harness.press_keys("h enter h enter").state().board, expected_board);
    AppHarness::from_position(&format!("{CHECKERBOARD} x xxx/xxx/xxx"))
        .press_keys("h")
        .assert_screen_contains("No order places all the");
}

#[test]
fn hint_is_explained_against_the_origin_of_the_held_piece() {
    let position = format!("xxxxxxx.{}/x....... x combo=4", "/........".repeat(6));
    AppHarness::from_position(&position).press_keys("h").assert_screen_lacks("your");
    AppHarness::from_position(&position).press_keys("down h").assert_screen_contains("keeps the combo, unlike your");
}

#[test]
fn partial_hints_reveal_the_piece_then_the_line_then_the_move() {
    let mut harness = AppHarness::from_position(CLEAR_REQUIRED_POSITION);
    harness.press_keys("t").assert_screen_contains("Start with piece 1").assert_screen_contains("assisted");
    harness.assert_screen_lacks("h1").assert_screen_lacks("row 1");
    harness.press_keys("t").assert_screen_contains("Clear row 1 with piece 1").assert_screen_lacks("h1");
    assert_eq!(harness.render_text().matches('◆').count(), 8);
    harness.press_keys("t").assert_screen_contains("Put piece 1 at h1").assert_screen_lacks("Last");
    harness.press_keys("enter").assert_screen_contains("Score 11").assert_screen_lacks("Last");
}

#[test]
fn goal_is_score_until_it_is_changed_and_the_change_is_stored() {
    use blockwise::evaluation::Objective;
    let mut harness = AppHarness::start_classic();
    assert_eq!(harness.settings_mut().objective, Objective::Score);
    let capabilities = harness.press_keys("g").settings_mut().capabilities;
    let settings =
        crate::config::Settings::load_settings(Some(&harness.storage.paths().unwrap().config_file), capabilities);
    assert_eq!(settings.unwrap().objective, Objective::Survive);
}

#[test]
fn autoplay_makes_one_input_at_a_time_and_any_move_stops_it() {
    let mut harness = AppHarness::start_classic();
    assert_eq!(harness.press_keys("p").advance_clock(130).state().move_count, 0);
    let move_count = harness.advance_clock(3000).state().move_count;
    assert!((3..12).contains(&move_count), "{move_count}");
    assert_eq!(harness.press_keys("enter").advance_clock(3000).state().move_count, move_count);
    assert!(harness.press_keys("p + + + +").advance_clock(30).state().move_count > move_count + 20);
}

#[test]
fn plan_for_an_earlier_board_is_never_played() {
    let mut harness = AppHarness::start_classic();
    harness.defers_jobs = true;
    harness.press_keys("enter");
    let stale_result = harness.pending_jobs.pop().unwrap().run_job(&Default::default()).unwrap();
    harness.press_keys("enter p").send_message(crate::tui::app::Message::Job(stale_result));
    assert_eq!(harness.advance_clock(5000).state().move_count, 2);
}

#[test]
fn superseded_job_is_canceled() {
    let mut harness = AppHarness::start_classic();
    harness.defers_jobs = true;
    harness.press_keys("enter enter");
    let has_run: Vec<bool> =
        harness.pending_jobs.drain(..).map(|job| job.run_job(&Default::default()).is_some()).collect();
    assert_eq!(has_run, [false, true]);
}

#[test]
fn undo_deals_the_same_pieces() {
    for mode in [&CLASSIC, &NEMESIS] {
        let mut harness = AppHarness::new(make_config(mode, 4));
        let expected_state = harness.press_keys("enter enter enter").state();
        assert_eq!(harness.press_keys("u").state().move_count, 2);
        assert_eq!(harness.press_keys("enter").state(), expected_state);
    }
}

#[test]
fn game_over_shows_the_loss_analysis_and_its_solution() {
    play_avoidable_loss()
        .assert_screen_contains("move 1. h shows how")
        .press_keys("h")
        .assert_screen_contains("h1 +11");
    start_blocked_game().press_keys("e").assert_screen_contains("No order fitted").assert_screen_lacks("was 0%");
}

#[test]
fn opponent_never_leads_and_continues_after_the_player_is_blocked() {
    let mut harness = AppHarness::new(make_versus_config(Difficulty::Planner));
    let game = harness.press_keys("enter enter").advance_clock(9000).solo_game();
    let opponent_log = game.opponent_log().unwrap();
    assert_eq!(
        (opponent_log.state().move_count, opponent_log.deals(), harness.app.deadline()),
        (2, game.player_log().deals(), None)
    );
    assert_eq!(harness.press_keys("u").solo_game().opponent_log().unwrap().state().move_count, 1);
    harness
        .play_until_blocked()
        .advance_clock(60_000)
        .assert_screen_contains("Game over")
        .assert_screen_contains("The CPU wins");
}

#[test]
fn shared_board_waits_for_the_player_and_pauses() {
    let mut harness = AppHarness::new(make_shared_config(2));
    let read_tick = |harness: &AppHarness| harness.app.to_game().count_steps();
    assert_eq!(read_tick(harness.advance_clock(5000).assert_screen_contains("Paused")), 0);
    assert_eq!(read_tick(harness.press_keys("h enter").advance_clock(9100)), 11);
    assert_eq!(read_tick(harness.press_keys("f").advance_clock(4000)), 11);
    harness.press_keys("p").advance_clock(60_000).assert_screen_contains("Game over");
    harness.press_keys("p end").assert_screen_contains("200 of 200");
}

#[test]
fn fastest_autoplay_is_not_animated() {
    let mut harness = AppHarness::start_classic();
    let frame = harness.press_keys("p + + + +").advance_clock(30).press_keys("p").render_frame(80, 24).0;
    assert_eq!(harness.advance_clock(2000).render_frame(80, 24).0, frame);
}
