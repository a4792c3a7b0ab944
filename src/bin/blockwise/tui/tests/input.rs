//! Keyboard and mouse handling.

use blockwise::engine::Bitboard;
use blockwise::game::mode::{CLASSIC, NEMESIS};
use blockwise::game::{Difficulty, PlayerKind};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ratatui::layout::Size;
use strum::VariantArray;

use super::harness::*;
use crate::config::KeyAction;
use crate::terminal::MouseAction;
use crate::tui::app::{InputEvent, Message};

const SLOT_POINTS: [(u16, u16); 3] = [(50, 9), (61, 9), (73, 9)];
const A1_POINT: (u16, u16) = (4, 3);
const E5_POINT: (u16, u16) = (24, 13);
const G8_POINT: (u16, u16) = (34, 20);
const BACKGROUND_POINT: (u16, u16) = (60, 20);

#[test]
fn keys_are_case_insensitive() {
    let play_keys = |keys| AppHarness::start_classic().press_keys(keys).state();
    assert_eq!(play_keys("W A H enter U D enter"), play_keys("w a h enter u d enter"));
}

#[test]
fn whole_game_is_playable_without_letters() {
    let mut harness = AppHarness::start_classic();
    for _ in 0..2 {
        harness.play_until_blocked().assert_screen_contains("Revive?").press_keys("8");
    }
    harness.play_until_blocked().assert_screen_contains("Game over").press_keys("f2").assert_screen_contains("Score 0");
    start_blocked_game().press_keys("9").assert_screen_contains("Game over");
}

#[test]
fn unbound_non_latin_letter_lists_layout_independent_keys() {
    let mut harness = AppHarness::start_classic();
    harness.press_keys("р").assert_screen_contains("any keyboard layout").assert_screen_contains("4 hint");
    harness.press_keys("z").assert_screen_lacks("any keyboard layout");
}

#[test]
fn repeated_enter_does_not_confirm_revive_or_dismiss_game_over() {
    let mut harness = start_blocked_game();
    harness.press_keys("enter space down enter enter").assert_screen_contains("Revive?");
    assert_eq!(harness.state().revive_count, 2);
    harness
        .press_keys("e enter space right enter")
        .advance_clock(2000)
        .press_keys("enter")
        .assert_screen_contains("Game over");
}

#[test]
fn auto_repeat_moves_the_piece_but_does_not_place_it() {
    let hold_key = |harness: &mut AppHarness, name: &str| {
        for index in 0..11 {
            harness.send_message(Message::Input(InputEvent::Key { key: name.parse().unwrap(), is_repeat: index > 0 }));
        }
    };
    let mut harness = AppHarness::from_position(&format!("{EMPTY_BOARD} x x x"));
    ["left", "up", "enter"].into_iter().for_each(|name| hold_key(&mut harness, name));
    assert_eq!((harness.state().move_count, harness.state().board), (1, Bitboard(1)));
}

#[test]
fn no_key_followed_by_enter_abandons_the_game() {
    let bindings = AppHarness::start_classic().settings_mut().bindings.clone();
    for key in bindings.list_bound_keys() {
        let mut harness = AppHarness::start_classic();
        harness.press_keys("enter enter").send_message(key.into()).press_keys("enter");
        assert_eq!(harness.app.to_game().header().started_at, START_TIME, "{key}");
    }
}

#[test]
fn keys_typed_before_the_hint_arrives_are_queued() {
    let mut harness = AppHarness::start_classic();
    harness.defers_jobs = true;
    harness.press_keys("enter h enter left enter").assert_screen_contains("Thinking").run_pending_jobs();
    assert_eq!(
        harness.advance_clock(10).state(),
        AppHarness::start_classic().press_keys("enter h enter left enter").state()
    );
}

#[test]
fn small_window_blocks_moves_and_stops_every_clock() {
    let (small, large) = (Size::new(40, 10), Size::new(80, 24));
    let mut harness = AppHarness::start_classic();
    harness.send_message(Message::Resize(small)).press_keys("enter h").drag_mouse(&[SLOT_POINTS[0], E5_POINT]);
    assert_eq!((harness.state().move_count, harness.player()), (0, PlayerKind::Unassisted));
    harness.send_message(Message::Resize(large)).press_keys("p").send_message(Message::Resize(small));
    assert_eq!(harness.advance_clock(9000).state().move_count, 0);
    assert!(harness.send_message(Message::Resize(large)).advance_clock(9000).state().move_count > 0);
    assert!(harness.send_message(Message::Resize(small)).press_keys("q").has_quit);

    let mut harness = AppHarness::new(make_shared_config(2));
    harness.press_keys("left").send_message(Message::Resize(small)).advance_clock(9000);
    harness.send_message(Message::Resize(large)).advance_clock(9000).assert_screen_contains("Paused");
    assert_eq!(harness.app.to_game().count_steps(), 0);
}

#[test]
fn mouse_places_by_drag_or_by_two_clicks() {
    let mut harness = AppHarness::from_position(&format!("{EMPTY_BOARD} xxx x x/x"));
    harness.drag_mouse(&[SLOT_POINTS[1], E5_POINT, A1_POINT]);
    assert_eq!((harness.state().board, harness.state().tray[1]), (Bitboard(1), None));
    harness.drag_mouse(&[SLOT_POINTS[0]]).send_mouse(MouseAction::Hover, G8_POINT).assert_screen_contains("f8: fits");
    assert_eq!(harness.drag_mouse(&[G8_POINT]).state().move_count, 2);
}

#[test]
fn drop_near_a_legal_origin_snaps_to_it() {
    let mut harness = AppHarness::from_position(&format!("xx....../x.......{} x x", &EMPTY_BOARD[17..]));
    harness.drag_mouse(&[SLOT_POINTS[0], A1_POINT]);
    assert_eq!(harness.state().board, Bitboard(0x0303));
}

#[test]
fn choosing_a_piece_moves_it_to_the_nearest_legal_origin() {
    let mut harness = AppHarness::from_position(&format!("xx....../xx......{} x x/x", &EMPTY_BOARD[17..]));
    for key in ["1", "2", "tab"] {
        harness.press_keys("pageup home").assert_screen_contains("does not fit");
        harness.press_keys(key).assert_screen_contains(": fits");
    }
}

#[test]
fn click_on_the_storyboard_shows_that_step() {
    let mut harness = AppHarness::start_classic();
    let point = harness.press_keys("h").find_text("Last");
    harness.send_mouse(MouseAction::Press, point).assert_screen_contains("▶ Last");
}

#[test]
fn first_click_only_positions_and_release_outside_deselects() {
    let mut harness = AppHarness::from_position(&format!("{EMPTY_BOARD} xxx x x/x"));
    assert_eq!(harness.drag_mouse(&[E5_POINT]).state().move_count, 0);
    harness.drag_mouse(&[SLOT_POINTS[0], BACKGROUND_POINT]).assert_screen_contains("Choose a piece");
}

#[test]
fn drag_that_starts_off_a_piece_places_nothing() {
    for start_point in [SLOT_POINTS[2], BACKGROUND_POINT] {
        let mut harness = AppHarness::from_position(&format!("{EMPTY_BOARD} xxx x"));
        assert_eq!(harness.drag_mouse(&[start_point, E5_POINT]).state().move_count, 0);
        assert_eq!(harness.drag_mouse(&[SLOT_POINTS[0]]).drag_mouse(&[start_point, E5_POINT]).state().move_count, 0);
    }
    let mut harness = AppHarness::start_classic();
    harness.drag_mouse(&[SLOT_POINTS[0]]).select_menu_item("Continue").send_mouse(MouseAction::Drag, E5_POINT);
    assert_eq!(harness.send_mouse(MouseAction::Release, E5_POINT).state().move_count, 0);
}

#[test]
fn fast_drag_on_the_analysis_board_paints_every_cell() {
    let mut harness = AppHarness::start_classic();
    harness
        .select_menu_item("Analysis")
        .drag_mouse(&[A1_POINT, (G8_POINT.0, A1_POINT.1)])
        .assert_screen_contains("xxxxxxx./");
    harness.press_keys("u").assert_screen_lacks("x./");
}

#[test]
fn click_on_an_option_arrow_changes_the_option_and_starts_nothing() {
    let mut harness = AppHarness::start_classic();
    let (x, y) = harness.press_keys("esc").find_text("◀ greedy ▶");
    harness.drag_mouse(&[(x + 9, y)]).assert_screen_contains("Versus ◀ planner ▶");
    harness.drag_mouse(&[(x, y)]).drag_mouse(&[(x, y)]).assert_screen_contains("Versus ◀ rookie ▶");
    harness.click_text("Versus").assert_screen_contains("versus rookie");
}

#[test]
fn each_key_of_a_group_in_the_footer_can_be_clicked() {
    let mut harness = AppHarness::start_classic();
    harness.press_keys("p").click_text("+ speed").assert_screen_contains("speed 4 of 7");
    harness.click_text("-+").click_text("-+").assert_screen_contains("speed 2 of 7");
}

#[test]
fn click_on_a_line_of_the_help_performs_its_action() {
    let mut harness = AppHarness::start_classic();
    harness.press_keys("enter").click_text("? help").click_text("u Bksp").assert_screen_contains("move 0");
}

#[test]
fn click_dismisses_a_notification() {
    let mut harness = AppHarness::start_classic();
    harness.press_keys("u").assert_screen_contains("no move to undo");
    harness.drag_mouse(&[SLOT_POINTS[0]]).assert_screen_lacks("no move to undo");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn random_input_never_panics_and_the_save_matches_the_game(
        mode_index in 0..4_usize,
        inputs in prop::collection::vec((0..60_usize, 0..80_u16, 0..24_u16), 250),
    ) {
        use MouseAction::*;
        let configs = [
            make_config(&CLASSIC, 1),
            make_config(&NEMESIS, 1),
            make_versus_config(Difficulty::Rookie),
            make_shared_config(3),
        ];
        let mouse_actions = [Press, Drag, Release, Hover, RightPress, WheelUp];
        let mut harness = AppHarness::new(configs[mode_index].clone());
        for (choice, x, y) in inputs {
            match KeyAction::VARIANTS.get(choice) {
                Some(&action) => {
                    let key = harness.settings_mut().bindings.keys(action)[0];
                    harness.send_message(key.into())
                }
                None if choice < 46 => harness.send_mouse(mouse_actions[choice % 6], (x, y)),
                None if choice < 50 => harness.advance_clock(y.into()),
                None => harness.press_keys("enter"),
            };
            harness.render_frame(2 * x, 2 * y);
        }
        let game = harness.app.to_game();
        if game.header().player != PlayerKind::Bot {
            prop_assert_eq!(harness.storage.create_reader().load_game(game.header().started_at).unwrap(), game);
        }
    }
}
