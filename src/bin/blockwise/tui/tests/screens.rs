//! The screens above the game.

use blockwise::bot::BotKind;
use blockwise::game::mode::CLASSIC;
use blockwise::game::{Game, PlayerKind};

use super::harness::*;

#[test]
fn mistake_is_reviewed_queued_retried_and_solved() {
    let mut harness = play_avoidable_loss();
    harness
        .press_keys("v")
        .assert_screen_contains("1 blunder")
        .assert_screen_contains("Tray 1")
        .assert_screen_contains("your move")
        .press_keys("tab")
        .assert_screen_contains("Yours: stuck")
        .assert_screen_contains("Better:");
    assert_eq!(harness.press_keys("esc").storage.create_reader().load_puzzles(|_| true).len(), 1);
    harness.select_menu_item("Practice").assert_screen_contains("Retry");
    harness.press_keys("enter").assert_screen_contains("Not yet").assert_screen_lacks("h1 +11");
    harness.assert_screen_contains("No move made room for");
    harness.press_keys("u pageup end enter enter").assert_screen_contains("Solved!");
    harness.press_keys("esc esc").select_menu_item("Practice").assert_screen_contains("Nothing is due");
}

#[test]
fn statistics_name_the_costliest_habit_and_open_its_practice() {
    let mut harness = play_avoidable_loss();
    harness
        .press_keys("v esc")
        .select_menu_item("Statistics")
        .assert_screen_contains("Getting stuck on a tray that fits");
    harness.assert_screen_contains("practice this habit").press_keys("enter").assert_screen_contains("Retry");
}

#[test]
fn replay_seeks_and_can_be_taken_over() {
    let Game::Solo(game) = simulate_game(BotKind::Planner, make_config(&CLASSIC, 2)) else { unreachable!() };
    let mut harness = AppHarness::start_classic();
    harness.app.open_replay(Game::Solo(game.clone()));
    harness
        .press_keys("end")
        .assert_screen_contains("The end")
        .press_keys("enter")
        .assert_screen_contains("The game is over here");
    harness
        .press_keys("home down down left")
        .assert_screen_contains("19 of")
        .press_keys("p")
        .advance_clock(500)
        .press_keys("enter");
    assert_eq!((harness.state(), harness.player()), (game.player_log().state_at(21), PlayerKind::Assisted));
}

#[test]
fn analysis_board_accepts_a_painted_or_pasted_position() {
    let mut harness = AppHarness::start_classic();
    harness.select_menu_item("Analysis").press_keys("enter right enter tab enter down enter");
    harness.assert_screen_contains("xx....../").assert_screen_contains(" x/x").assert_screen_contains("Best plans");
    harness.paste_text("nonsense").assert_screen_contains("Not a position");
    harness.paste_text(CLEAR_REQUIRED_POSITION).assert_screen_contains("1→h1 2→");
    assert_eq!(harness.press_keys("p").state().to_position().to_string(), CLEAR_REQUIRED_POSITION);
}

#[test]
fn analysis_board_undoes_each_edit_and_keeps_its_position_when_closed() {
    let mut harness = AppHarness::start_classic();
    harness
        .select_menu_item("Analysis")
        .press_keys("enter right enter right enter")
        .assert_screen_contains("xxx...../");
    harness.press_keys("u").assert_screen_contains("xx....../");
    harness.press_keys("n").assert_screen_lacks("xx....../").paste_text(CLEAR_REQUIRED_POSITION);
    harness.press_keys("u u").assert_screen_contains("xx....../");
    harness.press_keys("esc esc").select_menu_item("Analysis").assert_screen_contains("xx....../");
}

#[test]
fn invalid_typed_position_stays_editable() {
    let mut harness = AppHarness::start_classic();
    let keys = format!("o {} space x x", EMPTY_BOARD[1..].chars().map(String::from).collect::<Vec<_>>().join(" "));
    harness.select_menu_item("Analysis").press_keys(&keys).press_keys("enter").assert_screen_contains("Not a position");
    harness.press_keys("home x enter").assert_screen_contains("x......./").assert_screen_contains("Best plans");
}

#[test]
fn help_lists_the_keys_of_the_screen_below() {
    let mut harness = AppHarness::start_classic();
    harness.press_keys("?").assert_screen_contains("risk meter").assert_screen_lacks("take over").press_keys("?");
    harness
        .select_menu_item("Replay")
        .press_keys("?")
        .assert_screen_contains("take over")
        .assert_screen_lacks("  risk meter");
}

#[test]
fn statistics_screen_shows_the_baselines() {
    AppHarness::start_classic().select_menu_item("Statistics").assert_screen_contains("planner bot");
}
