//! Screenshots that show a position.

use blockwise::engine::Bitboard;
use blockwise::screenshot::{ScreenshotReading, read_screenshot};
use blockwise::{Position, Rules};
use image::{ImageFormat, Rgb, RgbImage, imageops};
use itertools::Itertools;
use rayon::prelude::*;

use super::drawing::Scene;
use super::drawing::canvas::WHITE;
use super::drawing::skin::{BlockStyle, sample_color, sample_range};

/// The numbers of readings that differ from the drawn position, and of those that have an uncertain part.
#[derive(Debug)]
struct ReadingCounts {
    wrong_count: usize,
    flagged_count: usize,
}

/// Reads the scene of each seed. Asserts that none is refused, and that every difference is marked uncertain.
fn read_scenes(
    seeds: impl Iterator<Item = u64>,
    draw_scene: impl Fn(u64) -> (Scene, Position) + Sync,
) -> ReadingCounts {
    let read_scene = |seed| {
        let (mut scene, expected) = draw_scene(seed);
        let reading = read_screenshot(&scene.encode_randomly()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        let wrong_cells = Bitboard(reading.position.board.0 ^ expected.board.0);
        let is_correct_or_uncertain =
            |slot| reading.uncertain_slots[slot] || reading.position.to_tray()[slot] == expected.to_tray()[slot];
        assert!(
            (wrong_cells & !reading.uncertain_cells).is_empty() && (0..3).all(is_correct_or_uncertain),
            "seed {seed}: expected {expected}, got {reading:?}"
        );
        (reading.position != expected, !reading.list_uncertain_parts().is_empty())
    };
    let results: Vec<_> = seeds.collect_vec().into_par_iter().map(read_scene).collect();
    ReadingCounts {
        wrong_count: results.iter().filter(|result| result.0).count(),
        flagged_count: results.iter().filter(|result| result.1).count(),
    }
}

#[test]
fn random_skins_are_read_exactly_with_pieces_in_their_slots() {
    let counts = read_scenes((0..45).filter(|seed| seed % 5 < 4), |seed| {
        Scene::with_random_position(seed, [3, 3, 2, 1][seed as usize % 5])
    });
    assert!(counts.wrong_count == 0 && counts.flagged_count <= 3, "{counts:?}");
    // Below an empty tray, the advertisement may make the slots uncertain.
    assert_eq!(read_scenes((4..45).step_by(5), |seed| Scene::with_random_position(seed, 0)).wrong_count, 0);
}

#[test]
fn every_shape_is_read() {
    let shapes = Rules::phone().iter_shapes().collect_vec();
    let counts = read_scenes(0..14, |index| {
        let mut scene = Scene::new(100 + index);
        let board = scene.sample_position(0).board;
        let position = Position::new(board, shapes.iter().copied().skip(3 * index as usize).take(3)).unwrap();
        scene.draw_position(&position);
        (scene, position)
    });
    assert_eq!(counts.wrong_count, 0);
}

#[test]
fn raised_blocks_are_read() {
    let counts = read_scenes(150..166, |seed| Scene::with_block_style(seed, 1 + seed as usize % 3, BlockStyle::Raised));
    assert!(counts.wrong_count == 0 && counts.flagged_count <= 3, "{counts:?}");
}

#[test]
fn pieces_in_the_background_color_are_read_by_their_bevels() {
    let counts = read_scenes(170..180, |seed| {
        let mut scene = Scene::new(seed);
        let background = [150.0, 140.0, 170.0];
        scene.canvas.fill_rectangle([-1.0, 8.0, 10.0, 7.0], background);
        scene.skin.block_colors = vec![background];
        let position = scene.draw_beveled_board(Bitboard::EMPTY, 3);
        (scene, position)
    });
    assert_eq!(counts.wrong_count, 0);
}

#[test]
fn blocks_in_the_empty_color_are_read_by_their_bevels() {
    let counts = read_scenes(180..190, |seed| {
        let mut scene = Scene::new(seed);
        (scene.skin.empty_color, scene.skin.line_color) = ([70.0; 3], [58.0; 3]);
        let mut position = scene.draw_beveled_board(Bitboard(0x7e3c << 48), 3);
        for column in 2..5 {
            scene.skin.draw_block(&mut scene.canvas, [column as f32, 1.0], 1.0, [74.0; 3]);
            position.board |= Bitboard(1 << (8 + column));
        }
        (scene, position)
    });
    assert_eq!(counts.wrong_count, 0);
}

#[test]
fn blocks_at_opposite_ends_of_the_board_are_not_taken_for_a_drag() {
    let counts = read_scenes(0..24, |seed| {
        let mut scene = Scene::new(seed);
        let position = scene.draw_beveled_board(Bitboard(0x0c0c_0000_0000_013f), 2);
        (scene, position)
    });
    assert_eq!((counts.wrong_count, counts.flagged_count), (0, 0));
}

#[test]
fn tray_that_is_wider_than_the_board_is_read() {
    let counts = read_scenes(190..196, |seed| {
        let mut scene = Scene::new(seed);
        let board = scene.draw_beveled_board(Bitboard(0x7e3c << 48), 0).board;
        let shape = "x/x/x".parse().unwrap();
        for x in [-0.1, 7.65] {
            scene.draw_piece(shape, [x, 9.4], 0.45);
        }
        (scene, Position::from_tray(board, [Some(shape), None, Some(shape)]))
    });
    assert_eq!(counts.wrong_count, 0);
}

#[test]
fn tray_far_below_the_board_makes_the_slots_uncertain() {
    let counts = read_scenes(196..200, |seed| {
        let mut scene = Scene::new(seed);
        scene.canvas.fill_rectangle([-1.0, 8.0, 10.0, 7.0], scene.skin.background_colors[1]);
        scene.skin.tray_distance = 4.7;
        let position = scene.sample_position(3);
        scene.draw_position(&position);
        (scene, position)
    });
    assert_eq!(counts.flagged_count, 4);
}

#[test]
fn piece_that_a_diagonal_pointer_trace_joins_to_the_board_is_read() {
    let counts = read_scenes(220..228, |seed| {
        let mut scene = Scene::new(seed);
        scene.skin.tray_distance = 2.3;
        let position = scene.draw_beveled_board(Bitboard(0x7e3c), 3);
        let shade_diagonal = |u: f32, v: f32| ([0.0, 60.0, 255.0], 0.7 * f32::from((u - v).abs() < 0.005));
        scene.canvas.shade_rectangle([3.65, 7.3, 3.0, 3.0], shade_diagonal);
        (scene, position)
    });
    assert!(counts.wrong_count <= 1, "{counts:?}");
}

#[test]
fn gems_do_not_change_the_reading() {
    let counts = read_scenes(200..212, |seed| {
        let (mut scene, position) = Scene::with_random_position(seed, 3);
        for cell in position.board.iter_cells().step_by(3) {
            let center = [f32::from(cell.column()) + 0.5, f32::from(cell.row()) + 0.5];
            scene.canvas.fill_circle(center, 0.28, [255.0, 200.0, 40.0]);
            scene.canvas.fill_circle(center, 0.12, WHITE);
        }
        (scene, position)
    });
    assert_eq!(counts.wrong_count, 0);
}

#[test]
fn score_popup_causes_no_silent_error() {
    let counts = read_scenes(300..316, |seed| {
        let (mut scene, position) = Scene::with_random_position(seed, 3);
        let origin = [sample_range(&mut scene.rng, 0.0, 6.0), sample_range(&mut scene.rng, 0.0, 7.0)];
        scene.canvas.draw_number(100 + seed, origin, 0.75, [255.0, 240.0, 120.0]);
        (scene, position)
    });
    assert!(counts.wrong_count <= 2, "{counts:?}");
}

#[test]
fn popup_on_an_almost_empty_board_causes_no_silent_error() {
    let counts = read_scenes(320..328, |seed| {
        let mut scene = Scene::new(seed);
        let board = Bitboard([0, 0x03 << 56][seed as usize % 2]);
        let position = Position::from_tray(board, scene.sample_position(3).to_tray());
        scene.draw_position(&position);
        scene.draw_popup(88_888, [2.2, 3.1], 3.4);
        (scene, position)
    });
    assert_eq!(counts.flagged_count, 8);
}

#[test]
fn popup_over_seven_cells_of_a_row_is_not_a_clear() {
    let counts = read_scenes(330..336, |seed| {
        let mut scene = Scene::new(seed);
        let position = scene.draw_beveled_board(Bitboard(0x7e3c << 48), 3);
        scene.canvas.draw_number(234_567_892_345, [0.1, 2.1], 0.82, [255.0, 60.0, 200.0]);
        (scene, position)
    });
    assert_eq!(counts.wrong_count, 0);
}

#[test]
fn partly_hidden_block_is_guessed_from_its_visible_sides() {
    let counts = read_scenes(340..348, |seed| {
        let mut scene = Scene::new(seed);
        scene.skin.block_colors.truncate(1);
        let position = scene.draw_beveled_board(Bitboard(0x7e3c_0000_0008_0000), 3);
        let popup_color = scene.skin.empty_color.map(|channel| (channel + 128.0) % 256.0);
        scene.canvas.fill_circle([3.4, 2.85], 0.45, popup_color);
        scene.canvas.fill_circle([3.3, 2.5], 0.2, scene.skin.empty_color);
        (scene, position)
    });
    assert_eq!(counts.wrong_count, 0);
}

#[test]
fn fading_glow_of_a_clear_is_not_read_as_blocks() {
    let counts = read_scenes(350..356, |seed| {
        let mut scene = Scene::new(seed);
        let position = scene.draw_beveled_board(Bitboard(0x7e3c << 48), 3);
        let glow_color = scene.skin.empty_color.map(|channel| channel + 22.0 * (128.0 - channel).signum());
        scene.canvas.fill_rectangle([1.0, 2.0, 6.0, 1.0], glow_color);
        for x in 1..7u8 {
            scene.canvas.blend_rectangle([f32::from(x) - 0.1, 2.3, 0.4, 0.4], [60.0, 200.0, 60.0], 0.6);
        }
        (scene, position)
    });
    assert_eq!(counts.wrong_count, 0);
}

#[test]
fn phone_is_found_in_a_desktop() {
    let counts = read_scenes(400..406, |seed| {
        let (mut scene, position) = Scene::with_random_position(seed, 3);
        let phone = &scene.canvas.image;
        let wallpaper = Rgb(sample_color(&mut scene.rng).map(|channel| channel as u8));
        let mut desktop = RgbImage::from_pixel(2 * phone.height(), phone.height() * 9 / 8, wallpaper);
        let left = scene.rng.sample_below((desktop.width() - phone.width()).into());
        imageops::replace(&mut desktop, phone, left as i64, 30);
        scene.canvas.image = desktop;
        (scene, position)
    });
    assert_eq!(counts.wrong_count, 0);
}

#[test]
fn board_without_a_tray_is_read() {
    let counts = read_scenes(500..508, |seed| {
        let (mut scene, position) = Scene::with_random_position(seed, 0);
        let [left, top] = scene.canvas.board_offset.map(|offset| (offset * scene.canvas.cell_size) as u32);
        let size = (8.0 * scene.canvas.cell_size) as u32;
        scene.canvas.image = imageops::crop_imm(&scene.canvas.image, left, top, size, size).to_image();
        (scene, position)
    });
    assert_eq!(counts.wrong_count, 0);
}

#[test]
fn hidden_cell_and_unreadable_piece_are_uncertain() {
    let mut scene = Scene::new(1);
    let position = Position::from_tray(Bitboard(0x0f0f << 48), ["xx".parse().ok(), None, "x.x/xxx".parse().ok()]);
    scene.draw_position(&position);
    scene.canvas.fill_circle([2.5, 1.5], 0.36, WHITE);
    scene.canvas.draw_number(27, [3.4, 7.6 + scene.skin.tray_distance], 0.8, WHITE);
    let reading = read_screenshot(&scene.encode_image(ImageFormat::Png)).unwrap();
    assert_eq!(reading.uncertain_slots, [false, true, true]);
    assert_eq!(reading.list_uncertain_parts()[0], "c2");
}

#[test]
fn uncertain_pieces_are_numbered_as_in_the_notation() {
    let position = Position::from_tray(Bitboard::EMPTY, [None, None, "xx".parse().ok()]);
    for (uncertain_slots, expected_parts) in [
        ([false, false, true], &["b1", "piece 1"][..]),
        ([false, true, false], &["b1", "piece 2"]),
        ([true, true, true], &["b1", "piece 1", "piece 2", "piece 3"]),
    ] {
        let reading = ScreenshotReading { position: position.clone(), uncertain_cells: Bitboard(2), uncertain_slots };
        assert_eq!(reading.list_uncertain_parts(), expected_parts);
        assert_eq!(reading.to_compact_position(), position.to_string().parse().unwrap());
    }
}
