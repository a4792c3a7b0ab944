//! Antialiased drawing in units of board cells.

use image::{Rgb, RgbImage};

pub type Color = [f32; 3];

pub const BLACK: Color = [0.0; 3];
pub const WHITE: Color = [255.0; 3];

pub fn mix_colors(first: Color, second: Color, fraction: f32) -> Color {
    [0, 1, 2].map(|index| first[index] + (second[index] - first[index]) * fraction)
}

/// An image whose coordinates are board cells from the top left of the board.
pub struct Canvas {
    pub image: RgbImage,
    /// The size of a board cell in pixels.
    pub cell_size: f32,
    /// The distance of the board from the top left of the image, in cells.
    pub board_offset: [f32; 2],
}

impl Canvas {
    /// Blends in `[x, y, width, height]` the color and opacity that `shade` returns for coordinates from 0 to 1.
    pub fn shade_rectangle(&mut self, [x, y, width, height]: [f32; 4], shade: impl Fn(f32, f32) -> (Color, f32)) {
        let (left, top) = ((x + self.board_offset[0]) * self.cell_size, (y + self.board_offset[1]) * self.cell_size);
        let (right, bottom) = (left + width * self.cell_size, top + height * self.cell_size);
        let measure_coverage = |pixel: u32, start: f32, end: f32| end.min(pixel as f32 + 1.0) - start.max(pixel as f32);
        for row in top as u32..(bottom.ceil() as u32).min(self.image.height()) {
            for column in left as u32..(right.ceil() as u32).min(self.image.width()) {
                let (color, opacity) =
                    shade((column as f32 + 0.5 - left) / (right - left), (row as f32 + 0.5 - top) / (bottom - top));
                let opacity = opacity * measure_coverage(column, left, right) * measure_coverage(row, top, bottom);
                let Rgb(pixel) = self.image.get_pixel_mut(column, row);
                for channel in 0..3 {
                    let value = f32::from(pixel[channel]);
                    pixel[channel] = (value + (color[channel] - value) * opacity + 0.5) as u8;
                }
            }
        }
    }

    pub fn blend_rectangle(&mut self, bounds: [f32; 4], color: Color, opacity: f32) {
        self.shade_rectangle(bounds, |_, _| (color, opacity));
    }

    pub fn fill_rectangle(&mut self, bounds: [f32; 4], color: Color) {
        self.blend_rectangle(bounds, color, 1.0);
    }

    pub fn fill_circle(&mut self, [x, y]: [f32; 2], radius: f32, color: Color) {
        let bounds = [x - radius, y - radius, 2.0 * radius, 2.0 * radius];
        self.shade_rectangle(bounds, |u, v| (color, f32::from((u - 0.5).hypot(v - 0.5) < 0.5)));
    }

    /// Draws `number` in seven-segment digits of `height`, with its top left at `[x, y]`.
    pub fn draw_number(&mut self, number: u64, [x, y]: [f32; 2], height: f32, color: Color) {
        const DIGIT_SEGMENTS: [u8; 10] = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];
        const SEGMENT_BOUNDS: [[f32; 4]; 7] = [
            [0.0, 0.0, 0.55, 0.15],
            [0.4, 0.0, 0.15, 0.5],
            [0.4, 0.5, 0.15, 0.5],
            [0.0, 0.85, 0.55, 0.15],
            [0.0, 0.5, 0.15, 0.5],
            [0.0, 0.0, 0.15, 0.5],
            [0.0, 0.42, 0.55, 0.15],
        ];
        for (digit_index, digit) in number.to_string().bytes().enumerate() {
            for (segment_index, bounds) in SEGMENT_BOUNDS.iter().enumerate() {
                let [left, top, width, length] = bounds.map(|value| value * height);
                if DIGIT_SEGMENTS[usize::from(digit - b'0')] >> segment_index & 1 == 1 {
                    self.fill_rectangle([x + 0.7 * height * digit_index as f32 + left, y + top, width, length], color);
                }
            }
        }
    }
}
