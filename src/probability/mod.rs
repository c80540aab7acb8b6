//! Distributions and chains. Nothing here knows of loot.
//!
//! Sums have only positive terms, so a small chance keeps its digits, and anything beyond `+ − × ÷`
//! comes from libm, so results are the same on every platform.

mod budget;
pub mod chain;
pub mod collect;
mod count;
mod distribution;
pub mod event;
mod gain;
mod keep;
pub mod long_run;
mod markov;
mod odds;
pub mod renewal;
pub mod significance;
mod urn;
pub mod waiting;

pub use budget::{Budget, TooCostly, Work};
pub use count::{Copies, Count};
pub use distribution::{Distribution, Ranges};
pub use gain::{Gain, Mixture};
pub use odds::{Odds, QUANTILES};
pub use urn::Urn;

/// The first number in `low..=high` for which `holds` does, given that it then keeps holding; `high` if none.
pub fn first_where(mut low: u64, mut high: u64, mut holds: impl FnMut(u64) -> bool) -> u64 {
    while low < high {
        let middle = low + (high - low) / 2;
        if holds(middle) { high = middle } else { low = middle + 1 }
    }
    low
}

/// The natural logarithm of the chance of exactly `hits` in `trials`.
fn ln_binomial(trials: f64, hits: f64, chance: f64) -> f64 {
    let ln_power = |ln_base: f64, exponent: f64| if exponent == 0.0 { 0.0 } else { exponent * ln_base };
    let (few, many) = (hits.min(trials - hits), hits.max(trials - hits));
    // ln(trials! / many!). For large numbers Stirling's series gives the difference itself, where
    // subtracting two huge logarithms would leave only noise.
    let ln_falling = if many < 1e3 {
        libm::lgamma(trials + 1.0) - libm::lgamma(many + 1.0)
    } else {
        let correction = |n: f64| (1.0 - 1.0 / (30.0 * n * n)) / (12.0 * n);
        (many + 0.5) * libm::log1p(few / many) + few * (libm::log(trials) - 1.0) + correction(trials)
            - correction(many)
    };
    ln_falling - libm::lgamma(few + 1.0)
        + ln_power(libm::log(chance), hits)
        + ln_power(libm::log1p(-chance), trials - hits)
}

/// The chance of `hits` or more in `trials`.
pub fn binomial_at_least(trials: u64, hits: u64, chance: f64) -> f64 {
    let (n, k) = (trials as f64, hits as f64);
    if hits == 0 || hits > trials || chance <= 0.0 || chance >= 1.0 {
        return f64::from(hits == 0 || (hits <= trials && chance >= 1.0));
    }
    // Summed away from the mean, where the terms shrink quickly.
    let upward = k > n * chance;
    let (mut at, ratio) = (if upward { k } else { k - 1.0 }, chance / (1.0 - chance));
    let (mut term, mut sum) = (libm::exp(ln_binomial(n, at, chance)), 0.0);
    while term > sum * 1e-18 {
        sum += term;
        term *= if upward { (n - at) / (at + 1.0) * ratio } else { at / (n - at + 1.0) / ratio };
        at += if upward { 1.0 } else { -1.0 };
    }
    if upward { sum } else { 1.0 - sum }
}
