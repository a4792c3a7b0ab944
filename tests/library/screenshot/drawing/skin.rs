//! Random colors, block styles and proportions.

use blockwise::engine::StableRng;

use super::canvas::{BLACK, Canvas, Color, WHITE, mix_colors};

/// The minimum difference in some channel between a block and the board or the background.
const MIN_BLOCK_CONTRAST: f32 = 60.0;

#[derive(Clone, Copy, Debug)]
pub enum BlockStyle {
    Beveled,
    Flat,
    Rounded,
    /// A face above its cell, and a darker front side. [`Skin::sample_skin`] does not select it.
    Raised,
}

#[derive(Clone, Debug)]
pub struct Skin {
    pub background_colors: [Color; 2],
    pub empty_color: Color,
    pub line_color: Color,
    pub line_width: f32,
    pub block_colors: Vec<Color>,
    pub block_style: BlockStyle,
    /// The size of a block in the tray, in board cells.
    pub tray_pitch: f32,
    /// The distance of the tray's center below the board, in board cells.
    pub tray_distance: f32,
    pub has_shadows: bool,
}

pub fn sample_range(rng: &mut StableRng, start: f32, end: f32) -> f32 {
    start + (end - start) * rng.sample_f32()
}

pub fn sample_color(rng: &mut StableRng) -> Color {
    [(); 3].map(|()| sample_range(rng, 0.0, 255.0))
}

impl Skin {
    pub fn sample_skin(rng: &mut StableRng) -> Self {
        let background = mix_colors(sample_color(rng), [128.0; 3], 0.3);
        let is_light = rng.sample_below(4) == 0;
        let (shade, opposite_shade) = if is_light { (WHITE, BLACK) } else { (BLACK, WHITE) };
        let empty_color = mix_colors(background, shade, sample_range(rng, 0.45, 0.8));
        let line_shade = if is_light || rng.sample_below(3) == 0 { opposite_shade } else { shade };
        let line_contrast = sample_range(rng, 8.0, 25.0);
        let line_color = [0, 1, 2]
            .map(|index| (empty_color[index] + line_contrast * (line_shade[index] - 128.0).signum()).clamp(0.0, 255.0));
        let has_contrast = |color: &Color| {
            [background, empty_color]
                .iter()
                .all(|other| (0..3).any(|index| (color[index] - other[index]).abs() > MIN_BLOCK_CONTRAST))
        };
        let color_count = if rng.sample_below(3) == 0 { 1 } else { 6 };
        let block_colors = std::iter::repeat_with(|| mix_colors(sample_color(rng), WHITE, 0.15));
        let block_colors = block_colors.filter(has_contrast).take(color_count).collect();
        let styles = [BlockStyle::Beveled, BlockStyle::Beveled, BlockStyle::Flat, BlockStyle::Rounded];
        Self {
            background_colors: [background, mix_colors(background, sample_color(rng), 0.15)],
            empty_color,
            line_color,
            line_width: sample_range(rng, 0.03, 0.08),
            block_colors,
            block_style: rng.sample_item(&styles).unwrap(),
            tray_pitch: sample_range(rng, 0.36, 0.47),
            tray_distance: sample_range(rng, 1.7, 2.6),
            has_shadows: rng.sample_below(2) == 0,
        }
    }

    pub fn draw_block(&self, canvas: &mut Canvas, [x, y]: [f32; 2], size: f32, color: Color) {
        let inset_bounds =
            |inset: f32| [x + inset * size, y + inset * size, (1.0 - 2.0 * inset) * size, (1.0 - 2.0 * inset) * size];
        match self.block_style {
            BlockStyle::Beveled => {
                canvas.fill_rectangle(inset_bounds(0.0), mix_colors(color, BLACK, 0.6));
                canvas.shade_rectangle(inset_bounds(0.02), |u, v| {
                    let (shade, fraction) = match (u > v, u + v > 1.0) {
                        (true, false) => (WHITE, 0.45),
                        (false, false) => (WHITE, 0.15),
                        (true, true) => (BLACK, 0.15),
                        (false, true) => (BLACK, 0.35),
                    };
                    (mix_colors(color, shade, fraction), 1.0)
                });
                canvas.shade_rectangle(inset_bounds(0.15), |_, v| (mix_colors(color, BLACK, 0.08 * v), 1.0));
            }
            BlockStyle::Raised => {
                canvas.fill_rectangle([x, y - 0.19 * size, size, 1.17 * size], mix_colors(color, BLACK, 0.4));
                canvas.fill_rectangle([x + 0.02 * size, y - 0.19 * size, 0.96 * size, 0.94 * size], color);
            }
            BlockStyle::Flat => canvas.fill_rectangle(inset_bounds(0.04), color),
            BlockStyle::Rounded => canvas.shade_rectangle(inset_bounds(0.04), |u, v| {
                let [u_excess, v_excess] = [u, v].map(|value| ((value - 0.5).abs() - 0.3).max(0.0));
                (mix_colors(color, WHITE, 0.15 * (1.0 - v)), f32::from(u_excess.hypot(v_excess) <= 0.2))
            }),
        }
    }
}
