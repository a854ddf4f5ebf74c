//! Statistics of a sample that is sorted, so that none depends on the order of the rows.

use crate::random::Random;

pub(super) fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

pub(super) fn median(values: &[f64]) -> Option<f64> {
    let upper = *values.get(values.len() / 2)?;
    Some(upper.midpoint(values[(values.len() - 1) / 2]))
}

pub(super) fn geometric_mean(values: &[f64]) -> Option<f64> {
    let logarithms: Vec<_> = values.iter().map(|value| value.ln()).collect();
    // Rounding must not take the mean of equal values off them.
    Some(mean(&logarithms)?.exp().max(values[0]).min(values[values.len() - 1]))
}

/// The middle 95% of the means of resamples: Efron's percentile bootstrap.
pub(super) fn interval(values: &[f64]) -> Option<[f64; 2]> {
    /// Large samples get fewer resamples, to keep within about so many draws.
    const DRAWS: usize = 5_000_000;
    let resamples = DRAWS.checked_div(values.len())?.clamp(200, 10_000);
    let resampled = |random: &mut Random| {
        let sum: f64 = values.iter().map(|_| values[random.below(values.len())]).sum();
        sum / values.len() as f64
    };
    let mut means: Vec<_> = Random::stream(1, resampled).take(resamples).collect();
    means.sort_by(f64::total_cmp);
    let tail = resamples / 40;
    Some([means[tail], means[resamples - 1 - tail]])
}
