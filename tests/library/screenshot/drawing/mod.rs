//! Draws screenshots of a phone game in seeded random skins and sizes.

pub mod canvas;
pub mod skin;

use std::io::Cursor;

use blockwise::engine::{Bitboard, Shape, StableRng};
use blockwise::{Position, Rules};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat, RgbImage};

use canvas::{BLACK, Canvas, Color, WHITE, mix_colors};
use skin::{BlockStyle, Skin, sample_color, sample_range};

/// A screenshot that is being drawn.
pub struct Scene {
    pub rng: StableRng,
    pub skin: Skin,
    pub canvas: Canvas,
}

impl Scene {
    /// Draws the background, the score and an advertisement.
    pub fn new(seed: u64) -> Self {
        let mut rng = StableRng::new(seed, 0);
        let skin = Skin::sample_skin(&mut rng);
        let cell_size = sample_range(&mut rng, 32.0, 80.0);
        let board_offset = [sample_range(&mut rng, 0.3, 0.8), sample_range(&mut rng, 2.5, 4.5)];
        let size = [8.0 + 2.0 * board_offset[0], board_offset[1] + 14.2];
        let image = RgbImage::new((size[0] * cell_size) as u32, (size[1] * cell_size) as u32);
        let mut canvas = Canvas { image, cell_size, board_offset };
        let [top_color, bottom_color] = skin.background_colors;
        let bounds = [-board_offset[0], -board_offset[1], size[0], size[1]];
        canvas.shade_rectangle(bounds, |_, v| (mix_colors(top_color, bottom_color, v), 1.0));
        canvas.draw_number(rng.sample_below(100_000), [2.5, -1.8], 0.9, WHITE);

        let banner_top = 8.0 + skin.tray_distance + sample_range(&mut rng, 1.6, 2.4);
        canvas.fill_rectangle([0.4, banner_top, 7.2, 1.1], sample_color(&mut rng));
        canvas.fill_rectangle([0.6, banner_top + 0.15, 0.8, 0.8], sample_color(&mut rng));
        canvas.draw_number(rng.sample_below(1 << 30), [2.0, banner_top + 0.3], 0.5, sample_color(&mut rng));
        Self { rng, skin, canvas }
    }

    /// Draws a random position with `piece_count` pieces, and returns it with the scene.
    pub fn with_random_position(seed: u64, piece_count: usize) -> (Self, Position) {
        let mut scene = Self::new(seed);
        let position = scene.draw_random_position(piece_count);
        (scene, position)
    }

    /// Like [`Self::with_random_position`], with blocks in `block_style`.
    pub fn with_block_style(seed: u64, piece_count: usize, block_style: BlockStyle) -> (Self, Position) {
        let mut scene = Self::new(seed);
        scene.skin.block_style = block_style;
        let position = scene.draw_random_position(piece_count);
        (scene, position)
    }

    /// Draws `board` in beveled blocks with `piece_count` random pieces, and returns the position.
    pub fn draw_beveled_board(&mut self, board: Bitboard, piece_count: usize) -> Position {
        self.skin.block_style = BlockStyle::Beveled;
        let position = Position::from_tray(board, self.sample_position(piece_count).to_tray());
        self.draw_position(&position);
        position
    }

    pub fn draw_random_position(&mut self, piece_count: usize) -> Position {
        let position = self.sample_position(piece_count);
        self.draw_position(&position);
        position
    }

    pub fn sample_position(&mut self, piece_count: usize) -> Position {
        let density = sample_range(&mut self.rng, -0.1, 0.75);
        let board: Bitboard = Bitboard::FULL.iter_cells().filter(|_| self.rng.sample_f32() < density).collect();
        let mut tray = [(); 3].map(|()| Some(self.sample_shape()));
        let first_empty_slot = self.rng.sample_below(3) as usize;
        (piece_count..3).for_each(|index| tray[(first_empty_slot + index) % 3] = None);
        Position::from_tray(board.clear_lines().0, tray)
    }

    pub fn sample_shape(&mut self) -> Shape {
        self.rng.sample_item(&Rules::phone().iter_shapes().collect::<Vec<_>>()).unwrap()
    }

    pub fn sample_block_color(&mut self) -> Color {
        self.rng.sample_item(&self.skin.block_colors).unwrap()
    }

    /// Draws an empty board that has `cell_count` cells on each side, in the area of an 8×8 one.
    pub fn draw_grid(&mut self, cell_count: u8) {
        let (pitch, Skin { line_color, line_width, empty_color, .. }) = (8.0 / f32::from(cell_count), &self.skin);
        self.canvas
            .fill_rectangle([-0.1, -0.1, 8.2, 8.2], mix_colors(*empty_color, self.skin.background_colors[0], 0.5));
        self.canvas.fill_rectangle([0.0, 0.0, 8.0, 8.0], *empty_color);
        for line_index in 0..=cell_count {
            let start = f32::from(line_index) * pitch - line_width / 2.0;
            self.canvas.fill_rectangle([start, 0.0, *line_width, 8.0], *line_color);
            self.canvas.fill_rectangle([0.0, start, 8.0, *line_width], *line_color);
        }
    }

    pub fn draw_position(&mut self, position: &Position) {
        self.draw_grid(8);
        for cell in position.board.iter_cells() {
            let color = self.sample_block_color();
            self.skin.draw_block(&mut self.canvas, [cell.column().into(), cell.row().into()], 1.0, color);
        }
        let pitch = self.skin.tray_pitch;
        for piece in position.pieces() {
            let x = 1.35 + 2.65 * f32::from(piece.slot) - pitch * f32::from(piece.shape.width()) / 2.0;
            let y = 8.0 + self.skin.tray_distance - pitch * f32::from(piece.shape.height()) / 2.0;
            self.draw_piece(piece.shape, [x, y], pitch);
        }
    }

    /// Draws `shape` with its top left at `[x, y]` and blocks of size `pitch`.
    pub fn draw_piece(&mut self, shape: Shape, [x, y]: [f32; 2], pitch: f32) {
        let color = self.sample_block_color();
        let origins = || {
            shape
                .mask()
                .iter_cells()
                .map(|cell| [x + pitch * f32::from(cell.column()), y + pitch * f32::from(cell.row())])
        };
        for [x, y] in origins().filter(|_| self.skin.has_shadows) {
            self.canvas.blend_rectangle([x + 0.09, y + 0.09, pitch, pitch], BLACK, 0.25);
        }
        origins().for_each(|origin| self.skin.draw_block(&mut self.canvas, origin, pitch, color));
    }

    /// Draws `number` with its top left at `origin`, over a glow of `length` by 1.4 cells.
    pub fn draw_popup(&mut self, number: u64, [x, y]: [f32; 2], length: f32) {
        let shade = |u: f32, v: f32| ([230.0, 40.0, 30.0], (4.0 * u.min(v).min(1.0 - u).min(1.0 - v)).min(0.9));
        self.canvas.shade_rectangle([x - 0.3, y - 0.3, length, 1.4], shade);
        self.canvas.draw_number(number, [x, y], 0.8, WHITE);
    }

    /// Encodes the image as a PNG, or as a JPEG of a random quality from 60 to 95.
    pub fn encode_randomly(&mut self) -> Vec<u8> {
        if self.rng.sample_below(3) == 0 {
            return self.encode_image(ImageFormat::Png);
        }
        let mut bytes = vec![];
        let encoder = JpegEncoder::new_with_quality(&mut bytes, 60 + self.rng.sample_below(36) as u8);
        self.canvas.image.write_with_encoder(encoder).unwrap();
        bytes
    }

    pub fn encode_image(&self, format: ImageFormat) -> Vec<u8> {
        encode_image(&self.canvas.image.clone().into(), format)
    }
}

pub fn encode_image(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(vec![]);
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}
