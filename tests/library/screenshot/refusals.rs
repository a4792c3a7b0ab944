//! Screenshots that show no position.

use std::ops::Range;

use blockwise::Position;
use blockwise::engine::Bitboard;
use blockwise::screenshot::{ScreenshotError, read_screenshot};
use image::{ImageFormat, imageops};
use itertools::iproduct;
use rayon::prelude::*;

use super::drawing::Scene;
use super::drawing::canvas::{BLACK, Canvas, WHITE};
use super::drawing::skin::{BlockStyle, sample_color, sample_range};

#[track_caller]
fn assert_refused(seeds: Range<u64>, expected_errors: &[ScreenshotError], draw_scene: impl Fn(&mut Scene) + Sync) {
    seeds.into_par_iter().for_each(|seed| {
        let mut scene = Scene::new(seed);
        draw_scene(&mut scene);
        let result = read_screenshot(&scene.encode_randomly());
        assert!(result.as_ref().is_err_and(|error| expected_errors.contains(error)), "seed {seed}: {result:?}");
    });
}

#[test]
fn menu_is_refused() {
    assert_refused(1000..1008, &[ScreenshotError::NoBoard], |scene| {
        for top in [1.0, 3.0, 5.0, 7.0] {
            scene.canvas.fill_rectangle([1.0, top, 6.0, 1.4], sample_color(&mut scene.rng));
            scene.canvas.draw_number(scene.rng.sample_below(1 << 20), [2.5, top + 0.4], 0.6, WHITE);
        }
    });
}

#[test]
fn dialog_is_refused() {
    assert_refused(1100..1112, &[ScreenshotError::BoardCovered], |scene| {
        scene.draw_random_position(3);
        scene.canvas.blend_rectangle([-1.0, -5.0, 10.0, 20.0], BLACK, sample_range(&mut scene.rng, 0.0, 0.5));
        let [width, height] = [sample_range(&mut scene.rng, 4.0, 6.5), sample_range(&mut scene.rng, 2.5, 4.0)];
        scene
            .canvas
            .fill_rectangle([4.0 - width / 2.0, 4.0 - height / 2.0, width, height], sample_color(&mut scene.rng));
        scene.canvas.draw_number(1234, [3.2, 3.2], 0.5, WHITE);
        scene.canvas.fill_rectangle([3.0, 4.2, 2.0, 0.7], [60.0, 190.0, 70.0]);
    });
}

#[test]
fn board_of_another_size_is_refused() {
    for cell_count in [9, 10] {
        let error =
            ScreenshotError::UnsupportedBoardSize { row_count: cell_count.into(), column_count: cell_count.into() };
        assert_refused(1200..1205, &[error], |scene| {
            scene.draw_grid(cell_count);
            let pitch = 8.0 / f32::from(cell_count);
            for (row, column) in iproduct!(0..cell_count, 0..cell_count) {
                if scene.rng.sample_below(3) == 0 {
                    let color = scene.sample_block_color();
                    scene.skin.draw_block(
                        &mut scene.canvas,
                        [column, row].map(|index| pitch * f32::from(index)),
                        pitch,
                        color,
                    );
                }
            }
        });
    }
}

#[test]
fn piece_dragged_over_the_board_is_refused() {
    assert_refused(1300..1316, &[ScreenshotError::DragInProgress], |scene| {
        scene.draw_random_position(2);
        let origin = [(); 2].map(|()| scene.rng.sample_below(3) as f32 + sample_range(&mut scene.rng, 0.25, 0.75));
        let shape = scene.sample_shape();
        scene.draw_piece(shape, origin, 1.0);
    });
}

#[test]
fn piece_dragged_below_the_board_is_refused() {
    assert_refused(1400..1408, &[ScreenshotError::DragInProgress], |scene| {
        let piece_count = scene.rng.sample_below(3) as usize;
        scene.draw_random_position(piece_count);
        let origin = [sample_range(&mut scene.rng, 0.5, 4.5), sample_range(&mut scene.rng, 7.5, 8.8)];
        scene.draw_piece("xxx/.x.".parse().unwrap(), origin, 1.0);
    });
}

#[test]
fn piece_dragged_across_a_filled_bottom_row_is_refused() {
    assert_refused(1420..1428, &[ScreenshotError::DragInProgress], |scene| {
        let tray = scene.sample_position(2).to_tray();
        scene.draw_position(&Position::from_tray(Bitboard(0x7f << 56), tray));
        let origin = [sample_range(&mut scene.rng, 1.0, 3.0), sample_range(&mut scene.rng, 7.35, 7.6)];
        scene.draw_piece("xxx".parse().unwrap(), origin, 1.0);
    });
}

#[test]
fn piece_dragged_over_its_preview_is_not_read_as_raised_blocks() {
    assert_refused(1440..1446, &[ScreenshotError::DragInProgress], |scene| {
        scene.draw_beveled_board(Bitboard(0x0701 << 48), 1);
        scene.canvas.blend_rectangle([3.0, 5.0, 5.0, 1.0], scene.skin.block_colors[0], 0.5);
        scene.draw_piece("xxxxx".parse().unwrap(), [3.0, 5.22], 1.0);
    });
}

#[test]
fn piece_dragged_almost_onto_the_grid_is_refused_or_uncertain() {
    for (seed, [x_offset, y_offset]) in (1460..).zip([[0.11, 0.0], [0.0, -0.11], [-0.09, 0.09], [0.05, 0.14]].repeat(2))
    {
        let mut scene = Scene::new(seed);
        scene.skin.block_style = BlockStyle::Beveled;
        let position = scene.sample_position(2);
        let board = (position.board | Bitboard(0x7f7f << 48)) & Bitboard(0x7f7f_7f7f << 32);
        scene.draw_position(&Position::from_tray(board, position.to_tray()));
        scene.draw_piece("xxx/.x.".parse().unwrap(), [2.0 + x_offset, 1.0 + y_offset], 1.0);
        match read_screenshot(&scene.encode_randomly()) {
            Ok(reading) => assert!(reading.uncertain_cells.intersects(Bitboard::from_row(1)), "seed {seed}"),
            Err(error) => assert_eq!(error, ScreenshotError::DragInProgress, "seed {seed}"),
        }
    }
}

#[test]
fn piece_a_twenty_fifth_of_a_cell_from_the_blocks_in_its_lines_is_refused() {
    for (seed, [x_offset, y_offset]) in iproduct!(1470..1476, [[0.04, 0.0], [0.0, -0.04]]) {
        let mut scene = Scene::new(seed);
        scene.skin.block_colors.truncate(1);
        scene.draw_beveled_board(Bitboard(0x3f3f_0000_00c1_c100), 2);
        scene.draw_piece("xxx/.x.".parse().unwrap(), [2.0 + x_offset, 1.0 + y_offset], 1.0);
        let result = read_screenshot(&scene.encode_image(ImageFormat::Png));
        assert_eq!(result, Err(ScreenshotError::DragInProgress), "seed {seed}");
    }
}

#[test]
fn column_under_the_particles_of_a_clear_is_refused() {
    assert_refused(1610..1616, &[ScreenshotError::ClearInProgress], |scene| {
        scene.draw_beveled_board(Bitboard(0x0707 << 48), 2);
        for row in 1..8 {
            scene.canvas.fill_circle([5.5, row as f32 + 0.5], 0.26, [255.0, 40.0, 200.0]);
        }
    });
}

#[test]
fn full_line_of_numerous_vivid_blocks_is_refused() {
    assert_refused(1480..1486, &[ScreenshotError::ClearInProgress], |scene| {
        scene.skin.block_style = BlockStyle::Raised;
        scene.skin.block_colors = vec![[255.0, 170.0, 0.0]];
        scene.draw_position(&Position::from_tray(Bitboard(0x2e20_2e3c_7e76_ff7e), [None; 3]));
    });
}

#[test]
fn clear_in_a_stretched_thumbnail_is_refused() {
    assert_refused(1490..1494, &[ScreenshotError::ClearInProgress], |scene| {
        scene.skin.block_style = BlockStyle::Beveled;
        scene.draw_position(&Position::from_tray(Bitboard(0x7e3c_5bff_6e37_7b1d), [None; 3]));
        let Canvas { image, cell_size, .. } = &mut scene.canvas;
        let [width, height] =
            [image.width() as f32 * 11.5, image.height() as f32 * 10.75].map(|size| size / *cell_size);
        *image = imageops::resize(image, width as u32, height as u32, imageops::FilterType::Triangle);
    });
}

#[test]
fn full_line_is_refused() {
    assert_refused(1500..1506, &[ScreenshotError::ClearInProgress], |scene| {
        let position = scene.sample_position(2);
        let line = Bitboard::from_column(scene.rng.sample_below(8) as u8);
        scene.draw_position(&Position::from_tray(position.board | line, position.to_tray()));
    });
}

#[test]
fn flash_of_a_clear_is_refused() {
    assert_refused(1600..1608, &[ScreenshotError::ClearInProgress], |scene| {
        scene.draw_random_position(2);
        let (row, opacity) = (scene.rng.sample_below(8) as f32, sample_range(&mut scene.rng, 0.6, 1.0));
        scene.canvas.blend_rectangle([0.0, row, 8.0, 1.0], [255.0, 230.0, 90.0], opacity);
    });
}

#[test]
fn cropped_board_is_refused() {
    let too_few_rows = ScreenshotError::UnsupportedBoardSize { row_count: 7, column_count: 8 };
    assert_refused(1700..1706, &[ScreenshotError::BoardCropped, too_few_rows], |scene| {
        scene.draw_random_position(3);
        let canvas = &mut scene.canvas;
        let height = ((canvas.board_offset[1] + 7.2) * canvas.cell_size) as u32;
        canvas.image = imageops::crop_imm(&canvas.image, 0, 0, canvas.image.width(), height).to_image();
    });
}

#[test]
fn line_whose_blocks_vanish_in_turn_is_refused() {
    assert_refused(1620..1626, &[ScreenshotError::ClearInProgress], |scene| {
        scene.draw_beveled_board(Bitboard(0x0707 << 48) | Bitboard::from_column(5), 3);
        for (row, visible_height) in (0..).zip([0.16, 0.16, 0.2, 0.45, 0.6, 0.7]) {
            let bounds = [5.03, row as f32 + visible_height, 0.94, 0.97 - visible_height];
            scene.canvas.fill_rectangle(bounds, scene.skin.empty_color);
        }
    });
}

#[test]
fn picture_of_a_board_in_a_dialog_is_refused() {
    assert_refused(1120..1126, &[ScreenshotError::NoBoard], |scene| {
        scene.skin.line_width = 0.08;
        scene.canvas.cell_size *= 0.47;
        scene.canvas.board_offset = [5.0, 10.0];
        scene.draw_random_position(0);
    });
}
