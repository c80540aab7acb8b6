//! Whether a measured count fits a theory. Each test gives a two-sided p-value.

use super::waiting::{Schedule, horizon, wait};
use super::{Distribution, binomial_at_least};

/// Standard deviations either side of the mean that hold 95 %.
pub const Z_95: f64 = 1.959_963_984_540_054;

fn normal_below(z: f64) -> f64 {
    libm::erfc(-z / std::f64::consts::SQRT_2) / 2.0
}

fn two_sided(at_least: f64, at_most: f64) -> f64 {
    (2.0 * at_least.min(at_most)).clamp(0.0, 1.0)
}

/// The 95 % Wilson interval of a rate. `dispersion` is the count's variance over a binomial's.
pub fn rate_interval(trials: u64, hits: u64, dispersion: f64) -> (f64, f64) {
    let (rate, widening) = (hits as f64 / trials as f64, Z_95 * Z_95 * dispersion / trials as f64);
    let half = (widening * rate * (1.0 - rate) + widening * widening / 4.0).sqrt();
    let [low, high] = [-half, half].map(|offset| (rate + widening / 2.0 + offset) / (1.0 + widening));
    (if hits == 0 { 0.0 } else { low }, if hits == trials { 1.0 } else { high })
}

pub fn normal_test(observed: f64, mean: f64, variance: f64) -> f64 {
    // One whole count of slack, for a count's steps and for a cycle that the sample cuts short.
    let gap = ((observed - mean).abs() - 1.0).max(0.0);
    if gap == 0.0 { 1.0 } else { 2.0 * normal_below(-gap / variance.sqrt()) }
}

pub fn binomial_test(trials: u64, hits: u64, chance: f64) -> f64 {
    let (mean, variance) = (trials as f64 * chance, trials as f64 * chance * (1.0 - chance));
    if variance > 1e7 {
        return normal_test(hits as f64, mean, variance);
    }
    two_sided(binomial_at_least(trials, hits, chance), 1.0 - binomial_at_least(trials, hits + 1, chance))
}

/// Wins of one counter that starts at zero. There are `k` or more when the first `k` waits fit in the attempts.
pub fn renewal_test(schedule: &impl Schedule, attempts: u64, wins: u64) -> f64 {
    let Some(wait) = wait(schedule) else { return f64::from(wins == 0) };
    let fits = |wins: u64| match exact_fit(schedule, attempts, wins) {
        Some(chance) => chance,
        None if wait.variance == 0.0 => f64::from(wins as f64 * wait.mean <= attempts as f64),
        // A gamma with the sum's mean and variance, by the Wilson–Hilferty cube root.
        None => {
            let spread = wait.variance / (9.0 * wins as f64 * wait.mean * wait.mean);
            normal_below(
                (libm::cbrt((attempts as f64 + 0.5) / (wins as f64 * wait.mean)) - 1.0 + spread)
                    / spread.sqrt(),
            )
        }
    };
    two_sided(fits(wins), 1.0 - fits(wins + 1))
}

fn exact_fit(schedule: &impl Schedule, attempts: u64, wins: u64) -> Option<f64> {
    let ends = schedule.odds(horizon(schedule)).miss == 0.0;
    let longest = if ends { attempts.min(horizon(schedule) + 1) } else { attempts };
    if wins.saturating_mul(attempts).saturating_mul(longest) > 50_000_000 {
        return None;
    }
    let chances = (0..if wins == 0 { 0 } else { longest }).scan(1.0, |waiting, failures| {
        let odds = schedule.odds(failures);
        Some(std::mem::replace(waiting, *waiting * odds.miss) * odds.hit)
    });
    let (one_wait, mut total) =
        (Distribution { first: 1, chances: chances.collect() }, Distribution::constant(0));
    for _ in 0..wins {
        total = total.plus(&one_wait);
        total.chances.truncate((attempts as i64 + 1 - total.first).max(0) as usize);
    }
    Some(total.chances.iter().sum())
}
