//! Properties that hold on every screen, and the snapshots.

use blockwise::adventure::TUTORIAL_COURSE;
use blockwise::engine::DealerKind;
use blockwise::game::Difficulty;
use blockwise::game::mode::{DAILY, NEMESIS};
use itertools::{Itertools, iproduct};

use super::harness::*;
use crate::config::Charset;

/// Visits every screen in a state that has content, with the name of its snapshot.
pub fn visit_all_screens(mut visit: impl FnMut(&str, &mut AppHarness)) {
    let mut harness = AppHarness::start_classic();
    let repeated_enter = ["enter"; 80].join(" ");
    for (name, keys) in [
        ("risk_meter", "m"),
        ("hint", "enter h"),
        ("hint_second_step", "] b"),
        ("autoplay", "esc p"),
        ("confirm_new_game", "p n"),
        ("help", "esc ?"),
        ("analysis", "esc o h"),
        ("analysis_text_input", "o x"),
        ("after_analysis", "esc esc"),
        ("revive_prompt", &repeated_enter),
        ("game_over", "e"),
        ("game_over_solution", "h"),
        ("review", "v"),
        ("review_trays", "tab"),
        ("puzzle", "enter"),
        ("puzzle_solution", "h"),
        ("replay", "esc p down"),
        ("after_replay", "esc esc esc"),
        ("menu", "esc"),
    ] {
        visit(name, harness.press_keys(keys));
    }
    for (name, title) in [("game_list", "Games"), ("statistics", "Statistics"), ("deal_info", "Fair dealing")] {
        visit(name, harness.press_keys("esc").select_menu_item(title));
        harness.press_keys("esc");
    }
    visit("companion_empty", harness.press_keys("esc").select_menu_item("Companion"));
    visit("companion_palette", harness.press_keys("enter 1 4 3"));
    visit("companion_plan", harness.press_keys("3 1 9"));
    let mut harness = AppHarness::start_classic();
    visit("rated_puzzle", harness.select_menu_item("Puzzles"));
    visit("rated_puzzle_failure", harness.press_keys("enter enter enter").advance_clock(2000));
    let mut harness = AppHarness::new(make_config(&DAILY, 0));
    visit("daily_result", harness.play_until_blocked().press_keys("e").advance_clock(2000));
    visit("daily_calendar", harness.press_keys("m"));
    visit("lesson", &mut AppHarness::new(TUTORIAL_COURSE.load_stage(4).unwrap()));
    let mut harness = AppHarness::new(make_stage_config());
    visit("stage", &mut harness);
    visit("stage_hint", harness.press_keys("h"));
    visit("stage_cleared", harness.play_hinted_moves().advance_clock(2000));
    visit("stage_replay", harness.press_keys("p"));
    visit("map", harness.press_keys("esc m"));
    let mut nemesis_config = make_config(&NEMESIS, 1);
    nemesis_config.rules.supply.dealer = DealerKind::AdversarialWithPreview;
    for (name, config) in [
        ("nemesis", nemesis_config),
        ("versus", make_versus_config(Difficulty::Greedy)),
        ("shared", make_shared_config(5)),
    ] {
        let mut harness = AppHarness::new(config);
        visit(name, harness.press_keys("p").advance_clock(3000).press_keys("p h"));
        visit(&format!("{name}_replay"), harness.press_keys("[ u").select_menu_item("Replay").press_keys("down"));
    }
}

/// The first frame of a snapshot has sprites, and the others have characters, which show each cell's state.
#[test]
fn every_screen_matches_its_snapshot() {
    let snapshot_path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshots");
    visit_all_screens(|name, harness| {
        let sprite_frame = harness.render_text();
        let palette = std::mem::take(&mut harness.settings_mut().palette);
        let frames = [sprite_frame, harness.render_text_at(62, 22), harness.render_text_at(120, 40)].concat();
        harness.settings_mut().palette = palette;
        insta::with_settings!({
            snapshot_path => snapshot_path, prepend_module_to_snapshot => false, omit_expression => true
        }, {
            insta::assert_snapshot!(name, frames.lines().map(str::trim_end).join("\n"));
        });
    });
}

#[test]
fn every_screen_renders_at_every_size() {
    let widths = [0, 1, 2, 20, 61, 62, 63, 77, 78, 80, 95, 121, 250];
    visit_all_screens(|_, harness| {
        for (width, height) in iproduct!(widths, [0, 1, 2, 21, 22, 23, 24, 31, 70]) {
            let text = harness.render_text_at(width, height);
            let is_usable = width >= 62 && height >= 22;
            assert_eq!(text.contains("BLOCKWISE"), is_usable, "{text}");
            assert!(is_usable || width < 20 || height == 0 || text.contains("Window too small"), "{text}");
        }
    });
}

#[test]
fn ascii_mode_has_a_fallback_for_every_character() {
    visit_all_screens(|_, harness| {
        let question_mark_count = harness.render_text().matches('?').count();
        harness.settings_mut().charset = Charset::Ascii;
        let text = harness.render_text();
        assert!(text.is_ascii() && text.matches('?').count() == question_mark_count, "{text}");
        harness.settings_mut().charset = Charset::Unicode;
    });
}
