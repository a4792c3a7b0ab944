//! The landscape behind a chapter's route, computed for each pixel.

use std::f32::consts::TAU;

use blockwise::engine::StableRng;

use crate::config::Rgb;
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::pixels::PixelRect;

/// For each ridge from the farthest: its mean height from the top as a fraction, and its share of the chapter's color.
const RIDGES: [(f32, f32); 3] = [(0.3, 0.34), (0.56, 0.23), (0.82, 0.14)];
/// One star for this many pixels of the area.
const PIXELS_PER_STAR: i32 = 110;

/// Has no effect without a surface. `chapter_index` selects the shape of the ridges.
pub fn draw_scenery(render: &mut RenderContext, area: PixelRect, color_index: usize, chapter_index: u32) {
    let Some(surface) = render.surface else { return };
    let (color, mut rng) = (surface.blocks[color_index], StableRng::new(chapter_index.into(), 0));
    let tint = |weight: f32| surface.inset.mix_with(color, weight);
    let (width, height) = (area.width as f32, area.height as f32);
    render.paint_pixels(area, |_, y, _| tint(0.02 + 0.35 * y as f32 / height));
    for _ in 0..area.width * area.height / PIXELS_PER_STAR {
        let [x, y] = [area.width, area.height / 2].map(|bound| rng.sample_below(bound as u64) as i32);
        let star = PixelRect { width: 1, height: 1, ..area }.translate_by(x, y);
        let weight = 0.15 + 0.4 * rng.sample_f32();
        render.paint_pixels(star, |_, _, sky| sky.mix_with(surface.foreground, weight));
    }
    let (moon_x, moon_radius) = (width * (0.28 + 0.44 * (chapter_index % 2) as f32), 0.075 * height);
    render.paint_pixels(area, |x, y, sky| {
        let distance = (x as f32 - moon_x).hypot(y as f32 - 1.3 * moon_radius) / moon_radius;
        sky.mix_with(color.mix_with(Rgb::WHITE, 0.6), if distance < 1.0 { 0.8 } else { 0.2 * (2.0 - distance) })
    });
    // The later chapters are in the mountains.
    let is_jagged = chapter_index >= 3;
    let compute_wave =
        |phase: f32| if is_jagged { 4.0 * (phase.fract() - 0.5).abs() - 1.0 } else { (TAU * phase).sin() };
    for (mean_height, weight) in RIDGES {
        let phases = [(); 2].map(|()| rng.sample_f32());
        render.paint_pixels(area, |x, y, behind| {
            let position = x as f32 / width;
            let wave =
                0.07 * compute_wave(1.4 * position + phases[0]) + 0.025 * compute_wave(3.3 * position + phases[1]);
            match y as f32 - height * (mean_height + wave) {
                ..0.0 => behind,
                ..1.0 => tint(weight + 0.12),
                _ => tint(weight),
            }
        });
    }
}
