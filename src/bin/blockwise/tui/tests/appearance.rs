//! Colors, cell states, the layout, the animations and the terminal's cursor.

use blockwise::engine::Cell;
use itertools::{Itertools, iproduct};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier};
use termprofile::TermProfile;

use super::harness::*;
use super::rendering::visit_all_screens;
use crate::config::{Charset, Rgb, Settings};
use crate::terminal::TerminalCapabilities;
use crate::tui::input::HitTarget;
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::grid::{CellState, Grid};
use crate::tui::widgets::layout::ScreenLayout;

fn apply_color_profile(harness: &mut AppHarness, color_profile: TermProfile) {
    *harness.settings_mut() =
        Settings::load_settings(None, TerminalCapabilities { color_profile, has_unicode: true }).unwrap();
}

fn find_cursor_target(harness: &AppHarness) -> HitTarget {
    let metadata = harness.app.draw_buffer(&mut Buffer::empty(Rect::new(0, 0, 80, 24)));
    metadata.hit_map.hit_test(metadata.cursor_position.unwrap())
}

#[test]
fn board_grows_with_the_window_and_the_panels_fill_it() {
    for (width, height, expected_size) in [(62, 22, 3), (80, 24, 5), (120, 40, 8), (160, 48, 11), (240, 70, 16)] {
        let layout = ScreenLayout::new(Rect::new(0, 0, width, height), true, false);
        assert_eq!(
            (layout.cell_size, layout.board.union(layout.sidebar)),
            (expected_size, Rect::new(0, 1, width, height - 2))
        );
    }
}

#[test]
fn largest_piece_is_whole_in_the_tray_even_at_the_end() {
    let mut harness = AppHarness::from_position(&format!("{CHECKERBOARD} xxxxx x/x/x/x/x xxx/xxx/xxx"));
    harness.settings_mut().charset = Charset::Ascii;
    for (keys, (width, height)) in iproduct!(["left", "e"], [(62, 22), (80, 24)]) {
        let (buffer, hit_map) = harness.press_keys(keys).render_frame(width, height);
        let is_piece = |&position: &Position| {
            matches!(hit_map.hit_test(position), HitTarget::Slot { .. }) && buffer[position].symbol() == "%"
        };
        assert_eq!(buffer.area.positions().filter(is_piece).count(), 2 * (5 + 5 + 9));
    }
}

#[test]
fn background_is_painted_only_on_panels() {
    visit_all_screens(|name, harness| {
        let buffer = harness.render_frame(80, 24).0;
        assert!((0..80).all(|x| buffer[(x, 23)].bg == Color::Reset) && buffer[(40, 0)].bg == Color::Reset, "{name}");
    });
    let mut harness = AppHarness::start_classic();
    apply_color_profile(&mut harness, TermProfile::Ansi16);
    assert!(harness.press_keys("h").render_frame(80, 24).0.content.iter().all(|cell| cell.bg == Color::Reset));
}

#[test]
fn text_is_legible_on_panels_and_on_dark_light_and_solarized_terminals() {
    let terminal_backgrounds = [Rgb::BLACK, Rgb::WHITE, Rgb([0, 43, 54]), Rgb([253, 246, 227])];
    visit_all_screens(|name, harness| {
        let buffer = harness.render_frame(80, 24).0;
        for cell in buffer.content.iter().filter(|cell| cell.symbol().chars().all(char::is_alphanumeric)) {
            let Some(foreground) = Rgb::from_color(cell.fg) else {
                assert_eq!(cell.bg, Color::Reset, "{name}: {cell:?}");
                continue;
            };
            let backgrounds = Rgb::from_color(cell.bg).map_or(terminal_backgrounds.to_vec(), |color| vec![color]);
            assert!(backgrounds.iter().all(|&color| foreground.compute_contrast(color) >= 2.8), "{name}: {cell:?}");
        }
    });
}

#[test]
fn cell_states_differ_by_their_characters_without_color() {
    use CellState::*;
    let states = [Empty, Filled(1), Held(1), InvalidPreview, Collision, PendingClear(1), Ghost(1, None), Inactive];
    for (charset, cell_size) in iproduct!([Charset::Unicode, Charset::Ascii], [2, 4, 6]) {
        let mut harness = AppHarness::start_classic();
        apply_color_profile(&mut harness, TermProfile::NoColor);
        harness.settings_mut().charset = charset;
        let render_state = |state| {
            let mut buffer = Buffer::empty(Rect::new(0, 0, cell_size, cell_size / 2));
            let grid = Grid::from_center(buffer.area, 1, 1, cell_size);
            RenderContext::new(&mut buffer, harness.app.context()).draw_grid_cell(grid, Cell::default(), state);
            buffer.content.iter().map(|cell| cell.symbol()).join("")
        };
        assert!(states.map(render_state).iter().all_unique(), "{:?}", states.map(render_state));
    }
}

#[test]
fn checkerboard_stays_visible_in_256_colors() {
    let mut harness = AppHarness::start_classic();
    apply_color_profile(&mut harness, TermProfile::Ansi256);
    let settings = harness.settings_mut();
    let surface = settings.palette.surface.unwrap();
    let shades = [surface.inset, surface.panel, surface.empty[0], surface.empty[1], surface.selection];
    assert!(shades.map(|color| settings.capabilities.adapt_color(color.into())).iter().all_unique());
}

#[test]
fn score_text_is_exact_while_the_large_digits_count_up() {
    let mut harness = AppHarness::from_position(&format!("xxxxxxx.{} x xx xxx", &EMPTY_BOARD[8..]));
    let read_digits =
        |harness: &AppHarness| (45..60).map(|x| harness.render_frame(80, 24).0[(x, 3)].clone()).collect_vec();
    let initial_digits = read_digits(harness.press_keys("pageup end enter").assert_screen_contains("Score 311"));
    assert_ne!(read_digits(harness.advance_clock(2000)), initial_digits);
}

#[test]
fn disabled_animation_draws_the_final_frame_at_once() {
    let play_clear = |is_animation_enabled| {
        let mut harness = AppHarness::from_position(&format!("xxxxxxx.{} x", &EMPTY_BOARD[8..]));
        harness.settings_mut().is_animation_enabled = is_animation_enabled;
        let first_frame = harness.press_keys("pageup end enter").render_frame(80, 24).0;
        (first_frame, harness.advance_clock(2000).render_frame(80, 24).0)
    };
    let [(animated_first, animated_last), (static_first, _)] = [true, false].map(play_clear);
    assert!(animated_first != animated_last && static_first == animated_last);
}

#[test]
fn banners_mark_an_empty_board_and_a_long_combo() {
    for (position, expected) in [("........ x", "ALL CLEAR"), ("x....... x combo=4", "COMBO 5")] {
        let mut harness = AppHarness::from_position(&format!("xxxxxxx.{}{position}", &EMPTY_BOARD[8..63]));
        harness.settings_mut().charset = Charset::Ascii;
        harness.press_keys("pageup end enter").assert_screen_contains(expected);
        harness.advance_clock(2000).assert_screen_lacks(expected);
    }
}

#[test]
fn combo_counts_down_the_moves_that_keep_it_and_reports_its_end() {
    let mut harness = AppHarness::from_position(&format!("{EMPTY_BOARD} x x x combo=7"));
    for expected in ["3 moves to keep it", "2 moves to keep it", "1 move to keep it"] {
        harness.assert_screen_contains("Combo ×7").assert_screen_contains(expected).press_keys("enter");
    }
    harness.assert_screen_contains("Combo ×7 ended").press_keys("enter").assert_screen_lacks("ended");
    let mut harness = AppHarness::from_position(&format!("xxxxxxx.{} x x x", &EMPTY_BOARD[8..]));
    harness.press_keys("pageup end enter").assert_screen_contains("5 moves to keep it");
}

#[test]
fn terminal_cursor_follows_the_held_piece_and_the_selected_item() {
    let mut harness = AppHarness::from_position(&format!("{EMPTY_BOARD} x"));
    let HitTarget::Board { row, column } = find_cursor_target(harness.press_keys("pageup home down right right"))
    else {
        panic!("expected the cursor on the board")
    };
    assert_eq!((row as u8, column as u8), (1, 2));
    assert_eq!(find_cursor_target(harness.press_keys("esc down down")), HitTarget::Item(2));
}

#[test]
fn no_screen_shows_design_terms_or_dim_text_on_a_panel() {
    visit_all_screens(|name, harness| {
        let (text, buffer) = (harness.render_text_at(160, 48), harness.render_frame(160, 48).0);
        assert!(name == "deal_info" || !(text.contains("design target") || text.contains("supply v")), "{text}");
        assert!(buffer.content.iter().all(|cell| cell.bg == Color::Reset || !cell.modifier.contains(Modifier::DIM)));
    });
}

#[test]
fn wide_character_on_a_panel_takes_two_columns_in_the_frame_diff() {
    let mut config = make_stage_config();
    std::sync::Arc::make_mut(config.stage.as_mut().unwrap()).text = "宝石".into();
    let frame = AppHarness::new(config).render_frame(80, 24).0;
    let updates = Buffer::empty(frame.area).diff(&frame);
    assert!(updates.array_windows().any(|[first, second]| (first.2.symbol(), second.2.symbol()) == ("宝", "石")));
}
