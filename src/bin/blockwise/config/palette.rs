//! The colors of a theme, resolved for one terminal.

use ratatui::style::Color;

use super::Rgb;

/// The WCAG AA ratio for text.
const MIN_TEXT_CONTRAST: f32 = 4.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Palette {
    /// For text on the terminal's own background.
    pub page: TextColors,
    /// `None` if cells are drawn as characters on the terminal's own background.
    pub surface: Option<SurfaceColors>,
}

/// [`Color::Reset`] is the terminal's default foreground.
#[derive(Clone, Copy, Debug, Default)]
pub struct TextColors {
    pub blocks: [Color; 8],
    pub accent: Color,
    pub good: Color,
    pub warning: Color,
    pub bad: Color,
}

/// The colors of the painted panels and of the sprites on them.
#[derive(Clone, Copy, Debug)]
pub struct SurfaceColors {
    pub panel: Rgb,
    /// The background of the tray and of the grid lines.
    pub inset: Rgb,
    pub selection: Rgb,
    /// The two colors of the checkerboard of empty cells.
    pub empty: [Rgb; 2],
    pub blocks: [Rgb; 8],
    pub inactive_block: Rgb,
    pub invalid: Rgb,
    pub foreground: Rgb,
    pub dim_foreground: Rgb,
    pub text: TextColors,
}

impl SurfaceColors {
    /// Derives all shades from `panel`. If `uses_gray_ramp`, the backgrounds stay distinct in 256 colors.
    pub fn new(panel: Rgb, empty: Option<Rgb>, sprites: [Color; 8], text: TextColors, uses_gray_ramp: bool) -> Self {
        let (foreground, tint, direction) = match panel.is_dark() {
            true => (Rgb([240, 243, 255]), Rgb([132, 152, 255]), 1),
            false => (Rgb([27, 32, 56]), Rgb([84, 100, 170]), -1),
        };
        let select_shade =
            |color: Rgb, ramp_offset| if uses_gray_ramp { panel.to_gray_ramp(direction * ramp_offset) } else { color };
        let empty = empty.unwrap_or(panel.mix_with(tint, 0.12));
        let selection = select_shade(panel.mix_with(tint, 0.27), 3);
        let to_rgb = |color| Rgb::from_color(color).unwrap_or(foreground);
        let to_text_color = |color| {
            let color = if panel.is_dark() { to_rgb(color).maximize_value() } else { to_rgb(color) };
            color.ensure_contrast(empty, MIN_TEXT_CONTRAST).into()
        };
        Self {
            panel: select_shade(panel, 0),
            inset: select_shade(panel.adjust_brightness(if panel.is_dark() { -0.3 } else { -0.05 }), -direction),
            selection,
            empty: [select_shade(empty, 1), select_shade(empty.mix_with(tint, 0.06), 2)],
            blocks: sprites.map(to_rgb),
            inactive_block: select_shade(panel.mix_with(tint, 0.4).mix_with(foreground, 0.13), 8),
            invalid: to_rgb(text.bad),
            foreground,
            dim_foreground: (panel.mix_with(tint, 0.5).mix_with(foreground, 0.4))
                .ensure_contrast(selection, MIN_TEXT_CONTRAST),
            text: TextColors {
                blocks: sprites.map(to_text_color),
                accent: to_text_color(text.accent),
                good: to_text_color(text.good),
                warning: to_text_color(text.warning),
                bad: to_text_color(text.bad),
            },
        }
    }
}
