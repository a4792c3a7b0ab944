//! RGB colors and their arithmetic.

use palette::Srgb;
use palette::color_difference::Wcag21RelativeContrast;
use ratatui::style::Color;
use termprofile::AdaptableColor;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const BLACK: Self = Self([0; 3]);
    pub const WHITE: Self = Self([255; 3]);

    /// Returns `None` for [`Color::Reset`]. A named color takes its value in the standard 256-color table.
    pub fn from_color(color: Color) -> Option<Self> {
        let index = color.as_ansi_256().or_else(|| color.as_ansi_16().map(Into::into));
        let rgb = color.as_rgb().or_else(|| index.map(termprofile::ansi256_to_rgb))?;
        Some(Self([rgb.r(), rgb.g(), rgb.b()]))
    }

    /// Interpolates from `self` at `weight` 0 to `other` at `weight` 1.
    #[inline]
    pub fn mix_with(self, other: Self, weight: f32) -> Self {
        let weight = weight.clamp(0.0, 1.0);
        let [from, to] = [self, other].map(|color| color.0.map(f32::from));
        Self(std::array::from_fn(|channel| (from[channel] + (to[channel] - from[channel]) * weight + 0.5) as u8))
    }

    /// Mixes with white if `amount` is positive, and with black if it is negative.
    pub fn adjust_brightness(self, amount: f32) -> Self {
        self.mix_with(if amount > 0.0 { Self::WHITE } else { Self::BLACK }, amount.abs())
    }

    /// Scales the channels until the largest is at its maximum, which keeps the hue and the saturation.
    pub fn maximize_value(self) -> Self {
        let max_channel = u32::from(self.0.into_iter().fold(1, u8::max));
        Self(self.0.map(|channel| (u32::from(channel) * 255 / max_channel) as u8))
    }

    /// Returns the WCAG contrast ratio, in `1.0..=21.0`.
    pub fn compute_contrast(self, other: Self) -> f32 {
        let [first, second] = [self, other].map(|color| Srgb::from(color.0).into_format::<f32>());
        first.relative_contrast(second)
    }

    pub fn is_dark(self) -> bool {
        self.compute_contrast(Self::WHITE) > self.compute_contrast(Self::BLACK)
    }

    /// Lightens or darkens `self` until its contrast with `background` is at least `min_contrast`.
    pub fn ensure_contrast(self, background: Self, min_contrast: f32) -> Self {
        let extreme = if background.is_dark() { Self::WHITE } else { Self::BLACK };
        let mut candidates = (0..20_u8).map(|step| self.mix_with(extreme, f32::from(step) / 20.0));
        candidates.find(|color| color.compute_contrast(background) >= min_contrast).unwrap_or(extreme)
    }

    /// Returns the nearest entry of the gray ramp of the 256-color table, moved by `step_offset` entries.
    pub fn to_gray_ramp(self, step_offset: i32) -> Self {
        let mean = self.0.into_iter().map(i32::from).sum::<i32>() / 3;
        Self([(8 + 10 * ((mean - 3) / 10 + step_offset).clamp(0, 23)) as u8; 3])
    }
}

impl From<Rgb> for Color {
    fn from(Rgb([red, green, blue]): Rgb) -> Self {
        Self::Rgb(red, green, blue)
    }
}
