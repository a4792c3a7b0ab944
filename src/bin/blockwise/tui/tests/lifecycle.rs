//! Saving, records, assistance and the daily game.

use std::fs;
use std::time::Duration;

use blockwise::bot::BotKind;
use blockwise::game::mode::{CLASSIC, DAILY, ModeOptions};
use blockwise::game::{Game, GameConfig, GameHeader, Mode, PlayerKind};

use super::harness::*;
use crate::tui::app::Message;
use crate::tui::effect::StorageResult;

fn find_best_classic_score(harness: &AppHarness, player: PlayerKind) -> u64 {
    harness.app.context().statistics.find_best_score(&make_config(&CLASSIC, 0).to_category_key(), player)
}

/// Makes every write of a game file fail until the returned function is called.
fn break_storage(harness: &AppHarness) -> impl FnOnce() + use<> {
    let games_directory = harness.storage.paths().unwrap().data_directory.join("games");
    let backup_directory = games_directory.with_extension("backup");
    fs::rename(&games_directory, &backup_directory).unwrap();
    fs::write(&games_directory, "").unwrap();
    move || fs::remove_file(&games_directory).and_then(|()| fs::rename(backup_directory, games_directory)).unwrap()
}

#[test]
fn abandoned_game_is_stored_but_not_counted() {
    let mut harness = AppHarness::start_classic();
    harness.press_keys("enter n").assert_screen_contains("Give up").press_keys("y").assert_screen_contains("Score 0");
    let games = harness.storage.create_reader().load_history().games;
    assert_eq!((games.len(), games[0].is_finished, harness.app.context().statistics.game_count), (1, false, 0));
}

#[test]
fn any_assistance_excludes_a_game_from_the_unassisted_records() {
    for (keys, expected_player) in [
        ("g", PlayerKind::Unassisted),
        ("h esc", PlayerKind::Assisted),
        ("enter u", PlayerKind::Assisted),
        ("p p", PlayerKind::Assisted),
        ("m", PlayerKind::Assisted),
        ("o esc", PlayerKind::Assisted),
        ("enter enter enter v p end o esc esc esc", PlayerKind::Assisted),
    ] {
        let mut harness = AppHarness::start_classic();
        harness.press_keys(keys).play_until_blocked().press_keys("e").assert_screen_contains("Game over");
        assert_eq!(harness.storage.create_reader().load_history().games[0].player, expected_player, "{keys}");
        assert_eq!(
            find_best_classic_score(&harness, PlayerKind::Unassisted) > 0,
            expected_player == PlayerKind::Unassisted
        );
    }
}

#[test]
fn pasting_the_current_position_into_the_analysis_board_is_assistance() {
    let mut harness = AppHarness::start_classic();
    let position = harness.press_keys("enter").state().to_position().to_string();
    assert_eq!(harness.select_menu_item("Analysis").player(), PlayerKind::Unassisted);
    assert_eq!(harness.paste_text(&position).player(), PlayerKind::Assisted);
}

#[test]
fn bot_game_never_enters_the_records() {
    let mut harness = AppHarness::from_game(make_game(make_config(&CLASSIC, 1), PlayerKind::Bot));
    harness.advance_clock(4000).play_until_blocked().press_keys("e").assert_screen_contains("Game over");
    let statistics = &harness.app.context().statistics;
    assert_eq!((statistics.game_count, statistics.records.len()), (0, 0));
}

#[test]
fn switching_modes_suspends_the_game() {
    let mut harness = AppHarness::start_classic();
    let expected_state = harness.press_keys("enter enter").state();
    harness.select_menu_item("Nemesis").assert_screen_contains("nemesis").press_keys("enter");
    harness.select_menu_item("Watch").advance_clock(2000).select_menu_item("Classic");
    assert_eq!(harness.state(), expected_state);
    assert_eq!(harness.select_menu_item("Nemesis").state().move_count, 1);
}

#[test]
fn continuation_of_a_finished_game_is_not_counted_and_adds_no_duplicate_puzzle() {
    // Undo on the end screen, a take-over from the replay, and an undo whose game is suspended and resumed.
    for keys in ["u", "p enter", "u esc down down down down down enter esc"] {
        let mut harness = play_avoidable_loss();
        harness.press_keys(keys);
        if keys.ends_with("esc") {
            harness.press_keys("esc").select_menu_item("Games").press_keys("enter");
        }
        harness.press_keys("enter e").assert_screen_contains("Game over");
        let history = harness.storage.create_reader().load_history().games;
        assert_eq!(
            history.iter().map(|game| game.player).collect::<Vec<_>>(),
            [PlayerKind::Unassisted, PlayerKind::Assisted],
            "{keys}"
        );
        assert_eq!(
            (harness.app.context().statistics.game_count, harness.storage.create_reader().load_puzzles(|_| true).len()),
            (1, 1),
            "{keys}"
        );
    }
}

#[test]
fn failed_save_is_retried_without_input() {
    let mut harness = AppHarness::start_classic();
    let repair_storage = break_storage(&harness);
    harness.press_keys("enter enter").assert_screen_contains("Cannot save");
    harness.press_keys("esc").assert_screen_contains("the game is not saved").press_keys("esc").advance_clock(20_000);
    repair_storage();
    harness.advance_clock(8000).assert_screen_lacks("Cannot save");
    assert_eq!(
        (harness.storage.create_reader().load_game(START_TIME).unwrap(), harness.app.deadline()),
        (harness.app.to_game(), None)
    );
}

#[test]
fn quit_retries_a_failed_save() {
    let mut harness = AppHarness::start_classic();
    let repair_storage = break_storage(&harness);
    harness.press_keys("enter enter");
    repair_storage();
    assert!(harness.press_keys("q").has_quit);
    assert_eq!(harness.storage.create_reader().load_game(START_TIME).unwrap(), harness.app.to_game());
}

#[test]
fn leaving_an_unsaved_game_asks_the_player() {
    let mut harness = AppHarness::start_classic();
    let repair_storage = break_storage(&harness);
    assert!(
        !harness
            .press_keys("enter q")
            .assert_screen_contains("Quit anyway")
            .press_keys("enter")
            .assert_screen_contains("Quit anyway")
            .has_quit
    );
    harness.press_keys("x").assert_screen_contains("Exported to");
    harness.press_keys("n y").assert_screen_contains("Go on anyway");
    assert_eq!((harness.state().move_count, harness.storage.create_reader().load_history().games.len()), (1, 0));
    repair_storage();
    assert_eq!(harness.press_keys("enter").state().move_count, 0);
    assert_eq!(
        (
            harness.storage.create_reader().load_game(START_TIME).unwrap().count_steps(),
            harness.storage.create_reader().load_history().games.len()
        ),
        (1, 1)
    );

    let _repair_storage = break_storage(&harness);
    assert!(harness.press_keys("enter q q").has_quit);
}

#[test]
fn finished_daily_game_has_a_share_text() {
    AppHarness::new(make_config(&DAILY, 0))
        .play_until_blocked()
        .press_keys("e")
        .assert_screen_contains("Blockwise 2027-01-15:");
}

#[test]
fn second_attempt_at_the_daily_game_is_assisted() {
    let mut harness = AppHarness::start_classic();
    harness.select_menu_item("Daily").press_keys("enter").play_until_blocked().press_keys("e");
    assert_eq!(harness.player(), PlayerKind::Unassisted);
    assert_eq!(harness.select_menu_item("Daily").press_keys("enter").player(), PlayerKind::Assisted);
}

#[test]
fn continuing_an_older_daily_game_leaves_todays_unassisted() {
    let mode = Mode::new(&DAILY, ModeOptions { today: "2027-01-14".parse().unwrap(), ..Default::default() }).unwrap();
    let mut harness = AppHarness::start_classic();
    harness.app.open_replay(simulate_game(BotKind::Greedy, GameConfig::new(mode, 0)));
    harness.press_keys("down enter").play_until_blocked().press_keys("e").assert_screen_contains("Game over");
    harness.select_menu_item("Daily").assert_screen_contains("play today's game");
    assert_eq!(harness.press_keys("enter enter").player(), PlayerKind::Unassisted);
}

#[test]
fn daily_game_is_assisted_once_another_game_has_shown_its_trays() {
    let daily_config = make_config(&DAILY, 0);
    let make_other_game = |config: &GameConfig, player| {
        Game::new(GameHeader::new(config.clone(), player, START_TIME + Duration::from_secs(60))).unwrap()
    };
    for config in [daily_config.clone(), make_config(&CLASSIC, daily_config.seed)] {
        let mut harness = AppHarness::new(daily_config.clone());
        harness.open_second_window(make_other_game(&config, PlayerKind::Bot)).advance_clock(5000);
        assert_eq!(harness.press_keys("enter").player(), PlayerKind::Assisted);
    }

    let mut harness = AppHarness::start_classic();
    harness.app.open_replay(simulate_game(BotKind::Greedy, daily_config.clone()));
    assert_eq!(harness.press_keys("esc").select_menu_item("Daily").press_keys("enter").player(), PlayerKind::Assisted);

    let mut harness = AppHarness::new(daily_config.clone());
    harness.press_keys("enter enter enter enter").select_menu_item("Replay").press_keys("esc esc");
    let mut second_window = harness.open_second_window(make_other_game(&daily_config, PlayerKind::Unassisted));
    assert_eq!(second_window.press_keys("enter").player(), PlayerKind::Assisted);
    assert_eq!(harness.press_keys("enter").player(), PlayerKind::Unassisted);
}

#[test]
fn play_continues_while_an_export_runs() {
    let mut harness = AppHarness::start_classic();
    harness.defers_jobs = true;
    assert_eq!(harness.press_keys("enter x enter").state().move_count, 2);
    assert!(harness.app.has_pending_export());
    harness.run_pending_jobs();
    assert!(!harness.assert_screen_contains("Exported to").app.has_pending_export());
}

#[test]
fn keys_typed_while_a_game_loads_apply_to_that_game() {
    let mut harness = AppHarness::start_classic();
    harness.press_keys("enter").select_menu_item("Nemesis").select_menu_item("Games").defers_jobs = true;
    harness.press_keys("enter enter").assert_screen_contains("Games").defers_jobs = false;
    let game = harness.advance_clock(0).advance_clock(10).app.to_game();
    assert_eq!((game.header().started_at, game.count_steps()), (START_TIME, 2));
}

#[test]
fn outdated_load_of_the_history_keeps_a_game_that_has_ended_since() {
    let mut harness = play_avoidable_loss();
    harness.send_message(Message::Storage(StorageResult::HistoryLoaded(vec![], Default::default())));
    assert_eq!(harness.app.context().statistics.game_count, 1);
}

#[test]
fn take_over_is_shown_before_its_save_exists_and_loses_no_event() {
    let mut harness = AppHarness::new(make_versus_config(blockwise::game::Difficulty::Greedy));
    harness.press_keys("enter enter enter").select_menu_item("Replay").press_keys("end").defers_jobs = true;
    harness.press_keys("enter enter").assert_screen_contains("move 3").defers_jobs = false;
    let game = harness.advance_clock(0).advance_clock(5000).app.to_game();
    assert!(game.count_steps() == 4 && game.header().started_at != START_TIME);
    assert_eq!(harness.storage.create_reader().load_game(game.header().started_at).unwrap(), game);
}
