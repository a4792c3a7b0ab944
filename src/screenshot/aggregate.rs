//! Aggregates of samples. Those that return a number return 0 for no samples.

pub(super) fn compute_mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0usize), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1) as f32
}

/// Returns the fraction of `conditions` that are true.
pub(super) fn compute_fraction(conditions: impl IntoIterator<Item = bool>) -> f32 {
    compute_mean(conditions.into_iter().map(f32::from))
}

/// Returns the value that a `fraction` in `0.0..1.0` of the `values` are below.
pub(super) fn compute_quantile(values: impl IntoIterator<Item = f32>, fraction: f32) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    let index = (values.len() as f32 * fraction) as usize;
    if index < values.len() { *values.select_nth_unstable_by(index, f32::total_cmp).1 } else { 0.0 }
}

/// Returns the item with the highest score.
pub(super) fn find_best<T>(items: impl IntoIterator<Item = T>, mut compute_score: impl FnMut(&T) -> f32) -> Option<T> {
    let scored_items = items.into_iter().map(|item| (compute_score(&item), item));
    scored_items.max_by(|first, second| first.0.total_cmp(&second.0)).map(|(_, item)| item)
}

/// Returns the items of `(score, item)` pairs, the highest score first. The sort is stable.
pub(super) fn sort_by_descending_score<T>(mut scored_items: Vec<(f32, T)>) -> Vec<T> {
    scored_items.sort_by(|first, second| second.0.total_cmp(&first.0));
    scored_items.into_iter().map(|(_, item)| item).collect()
}

/// Returns the Pearson correlation of two slices of equal length, or 0 if one is constant.
pub(super) fn compute_correlation(first: &[f32], second: &[f32]) -> f32 {
    let (covariance, variances) = sum_centered_products(first, second);
    covariance / (variances[0] * variances[1]).sqrt().max(1e-3)
}

/// Returns the least-squares slope of `responses` over `predictors`, or 0 if `predictors` are constant.
pub(super) fn compute_slope(predictors: &[f32], responses: &[f32]) -> f32 {
    let (covariance, variances) = sum_centered_products(predictors, responses);
    covariance / variances[0].max(1e-3)
}

/// Returns the covariance and both variances, each multiplied by the length.
fn sum_centered_products(first: &[f32], second: &[f32]) -> (f32, [f32; 2]) {
    let means = [first, second].map(|values| compute_mean(values.iter().copied()));
    let (mut covariance, mut variances) = (0.0, [0.0; 2]);
    for (first, second) in first.iter().zip(second) {
        let (first, second) = (first - means[0], second - means[1]);
        covariance += first * second;
        variances = [variances[0] + first * first, variances[1] + second * second];
    }
    (covariance, variances)
}
