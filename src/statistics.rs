//! Summary statistics of a sample.

use serde::Serialize;

/// The 97.5th percentile of the standard normal distribution.
pub(crate) const Z_95: f64 = 1.96;

/// The mean, its confidence interval, and quantiles. The field names are JSON keys.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SummaryStatistics {
    /// The arithmetic mean.
    pub mean: f64,
    /// The 95% confidence interval of the mean, by the normal approximation.
    pub ci95: [f64; 2],
    /// The sample standard deviation.
    #[serde(rename = "sd")]
    pub standard_deviation: f64,
    /// The minimum.
    pub min: f64,
    /// The 10th percentile. Quantiles are interpolated linearly.
    pub p10: f64,
    /// The median.
    pub median: f64,
    /// The 90th percentile.
    pub p90: f64,
    /// The 95th percentile.
    pub p95: f64,
    /// The 99th percentile.
    pub p99: f64,
    /// The maximum.
    pub max: f64,
}

impl SummaryStatistics {
    /// Returns `None` if `sample` is empty.
    pub fn from_sample(sample: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut sorted: Vec<f64> = sample.into_iter().collect();
        sorted.sort_by(f64::total_cmp);
        let (&min, &max) = (sorted.first()?, sorted.last()?);
        let count = sorted.len() as f64;
        let mean = sorted.iter().sum::<f64>() / count;
        let variance = sorted.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0).max(1.0);
        let standard_deviation = variance.sqrt();
        let margin = Z_95 * standard_deviation / count.sqrt();
        let [p10, median, p90, p95, p99] = [0.1, 0.5, 0.9, 0.95, 0.99].map(|fraction| {
            let rank = fraction * (count - 1.0);
            let (lower, upper) = (sorted[rank.floor() as usize], sorted[rank.ceil() as usize]);
            lower + rank.fract() * (upper - lower)
        });
        Some(Self {
            mean,
            ci95: [mean - margin, mean + margin],
            standard_deviation,
            min,
            p10,
            median,
            p90,
            p95,
            p99,
            max,
        })
    }

    /// Returns half the width of [`Self::ci95`].
    pub fn margin_of_error(&self) -> f64 {
        self.ci95[1] - self.mean
    }
}
