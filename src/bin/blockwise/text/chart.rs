//! Vertical bar charts as text.

const PARTIAL_BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// Returns `height` rows, top first, with one bar for each of `fractions` in `0.0..=1.0`. Heights are rounded up.
pub fn render_bars(fractions: &[f64], height: usize) -> Vec<String> {
    let count_eighths = |fraction: f64| (fraction.clamp(0.0, 1.0) * 8.0 * height as f64).ceil() as usize;
    let render_row = |row: usize| {
        fractions
            .iter()
            .map(|&fraction| PARTIAL_BLOCKS[count_eighths(fraction).saturating_sub(8 * row).min(8)])
            .collect()
    };
    (0..height).rev().map(render_row).collect()
}

/// Like [`render_bars`], with the maximum of `values` at full height.
pub fn render_normalized_bars(values: &[f64], height: usize) -> Vec<String> {
    let max_value = values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    render_bars(&values.iter().map(|value| value / max_value).collect::<Vec<_>>(), height)
}

/// Maps a `risk` from 0.01% to 100% onto `0.0..=1.0`.
pub fn scale_risk_logarithmically(risk: f64) -> f64 {
    (1.0 + risk.log10() / 4.0).max(0.0)
}
