//! Color themes, and their conversion to a terminal's color profile.

use std::str::FromStr;

use blockwise::engine::quote_truncated;
use ratatui::style::Color;
use serde::Deserialize;
use serde_with::DeserializeFromStr;
use termprofile::TermProfile;

use super::{Palette, Rgb, SurfaceColors, TextColors};
use crate::terminal::TerminalCapabilities;

pub const THEME_NAMES: [&str; 6] = ["neutral", "dark", "light", "colour-blind", "monochrome", "ascii"];

const DEFAULT_PANEL_COLOR: Rgb = Rgb([22, 27, 54]);

/// A color with an optional fallback for 16-color terminals, written `COLOR` or `COLOR or FALLBACK`.
#[derive(Clone, Copy, Debug, Default, DeserializeFromStr)]
struct ColorSpec {
    color: Color,
    fallback: Option<Color>,
}

#[derive(Debug, thiserror::Error)]
#[error("{} is not a color; write one like \"#4a86e8\" or \"blue\"", quote_truncated(.0))]
struct ParseColorError(String);

impl FromStr for ColorSpec {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse_color = |name: &str| match name.trim() {
            "default" => Ok(Color::Reset),
            name => name.parse().map_err(|_| ParseColorError(name.into())),
        };
        Ok(match text.split_once(" or ") {
            Some((color, fallback)) => Self { color: parse_color(color)?, fallback: Some(parse_color(fallback)?) },
            None => Self { color: parse_color(text)?, fallback: None },
        })
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Theme {
    blocks: Vec<ColorSpec>,
    /// The colors of the blocks on the painted board, if they differ from `blocks`.
    board_blocks: Vec<ColorSpec>,
    /// The background of the panels. The terminal's default color turns them off.
    board: Option<ColorSpec>,
    empty: ColorSpec,
    accent: ColorSpec,
    good: ColorSpec,
    warning: ColorSpec,
    bad: ColorSpec,
}

impl Theme {
    pub fn find_built_in(name: &str) -> Option<Self> {
        let text = match name.to_lowercase().as_str() {
            "neutral" | "ascii" => include_str!("../../../../assets/themes/neutral.toml"),
            "dark" => include_str!("../../../../assets/themes/dark.toml"),
            "light" => include_str!("../../../../assets/themes/light.toml"),
            "colour-blind" | "color-blind" => include_str!("../../../../assets/themes/colour-blind.toml"),
            "monochrome" => include_str!("../../../../assets/themes/monochrome.toml"),
            _ => return None,
        };
        Some(toml::from_str(text).expect("embedded themes are valid"))
    }

    pub fn to_palette(&self, capabilities: TerminalCapabilities) -> Palette {
        let resolve_color = |spec: &ColorSpec| {
            let fallback = spec.fallback.filter(|_| capabilities.color_profile == TermProfile::Ansi16);
            capabilities.adapt_color(fallback.unwrap_or(spec.color))
        };
        let to_text_colors = |resolve_color: &dyn Fn(&ColorSpec) -> Color| TextColors {
            blocks: repeat_specs(&self.blocks).each_ref().map(resolve_color),
            accent: resolve_color(&self.accent),
            good: resolve_color(&self.good),
            warning: resolve_color(&self.warning),
            bad: resolve_color(&self.bad),
        };
        let sprites = repeat_specs(if self.board_blocks.is_empty() { &self.blocks } else { &self.board_blocks });
        let has_sprites =
            capabilities.color_profile >= TermProfile::Ansi256 && sprites.iter().any(|spec| spec.color != Color::Reset);
        let surface = self.find_panel_color().filter(|_| has_sprites).map(|panel| {
            let (empty, text) = (Rgb::from_color(self.empty.color), to_text_colors(&|spec| spec.color));
            let uses_gray_ramp = capabilities.color_profile == TermProfile::Ansi256;
            SurfaceColors::new(panel, empty, sprites.map(|spec| spec.color), text, uses_gray_ramp)
        });
        Palette { page: to_text_colors(&resolve_color), surface }
    }

    /// Without `board`, the panels are a little darker than dark empty cells, and lighter than light ones.
    fn find_panel_color(&self) -> Option<Rgb> {
        match (self.board, Rgb::from_color(self.empty.color)) {
            (Some(spec), _) => Rgb::from_color(spec.color),
            (None, Some(empty)) => Some(empty.adjust_brightness(if empty.is_dark() { -0.4 } else { 0.6 })),
            (None, None) => Some(DEFAULT_PANEL_COLOR),
        }
    }
}

/// Repeats `specs` to fill all color indices.
fn repeat_specs(specs: &[ColorSpec]) -> [ColorSpec; 8] {
    let mut specs = specs.iter().copied().cycle();
    std::array::from_fn(|_| specs.next().unwrap_or_default())
}
