//! Distances and robust averages of RGB colors.

pub(super) type Color = [u8; 3];

/// Returns the largest difference in any channel.
#[inline]
pub(super) fn compute_distance(first: Color, second: Color) -> u8 {
    first[0].abs_diff(second[0]).max(first[1].abs_diff(second[1])).max(first[2].abs_diff(second[2]))
}

/// Returns the largest distance between any two of `colors`, which must not be empty.
#[inline]
pub(super) fn compute_spread(colors: &[Color]) -> u8 {
    let reduce_channels = |select: fn(u8, u8) -> u8| {
        colors.iter().fold(colors[0], |first, second| std::array::from_fn(|index| select(first[index], second[index])))
    };
    compute_distance(reduce_channels(u8::min), reduce_channels(u8::max))
}

/// The value of [`compute_luma`] for one level of gray.
pub(super) const LUMA_SCALE: u16 = 4;

/// Returns the approximate luma, from 0 to 255 times [`LUMA_SCALE`].
#[inline]
pub(super) fn compute_luma([red, green, blue]: Color) -> u16 {
    u16::from(red) + 2 * u16::from(green) + u16::from(blue)
}

/// Returns the range of the channels of `color`, from 0 for gray to 1 for a pure hue.
pub(super) fn compute_chroma([red, green, blue]: Color) -> f32 {
    f32::from(red.max(green).max(blue) - red.min(green).min(blue)) / 255.0
}

/// Returns the median of each channel, or black if there are no `colors`.
pub(super) fn compute_median_color(colors: impl IntoIterator<Item = Color>) -> Color {
    let mut colors: Vec<Color> = colors.into_iter().collect();
    let middle = colors.len() / 2;
    if colors.is_empty() {
        return Color::default();
    }
    std::array::from_fn(|channel| colors.select_nth_unstable_by_key(middle, |color| color[channel]).1[channel])
}

/// Projects `color` onto the line from `start` to `end`.
///
/// Returns the position on the line, which is 0 at `start` and 1 at `end`, and the distance from the line.
pub(super) fn project_color(color: Color, start: Color, end: Color) -> (f32, f32) {
    let subtract_start = |color: Color| [0, 1, 2].map(|index| f32::from(color[index]) - f32::from(start[index]));
    let (offset, direction) = (subtract_start(color), subtract_start(end));
    let multiply = |vector: [f32; 3]| (0..3).map(|index| vector[index] * direction[index]).sum::<f32>();
    let position = multiply(offset) / multiply(direction).max(1.0);
    (position, (0..3).map(|index| (offset[index] - position * direction[index]).abs()).fold(0.0, f32::max))
}
