//! The part of a gain's spectrum that outlasts many trials, and the chances of their total from it.

use std::f64::consts::{PI, TAU};

use super::fourier::{self, Complex, Fourier};
use crate::probability::{Budget, Distribution, TooCostly};

/// The logarithm of a chance that moves no figure.
pub const LN_NEGLIGIBLE: f64 = -38.0;

struct Wave {
    frequency: i128,
    ln_size: f64,
    angle: f64,
}

/// From the lower half of the spectrum, the slowest to die out first.
pub struct Waves {
    length: i128,
    waves: Vec<Wave>,
}

/// Those above `smallest` in size, by transforming the whole gain.
fn transformed(
    gain: &Distribution,
    length: u64,
    smallest: f64,
    budget: &mut Budget,
) -> Result<Vec<Wave>, TooCostly> {
    let spectrum = Fourier::of_at_least(length)?.spectrum(&gain.chances, budget)?;
    let mut waves = Vec::new();
    for (frequency, value) in (0..).zip(&spectrum[..=spectrum.len() / 2]).skip(1) {
        if value.squared_size() > smallest * smallest {
            let ln_size = libm::log(value.squared_size()) / 2.0;
            waves.push(Wave { frequency, ln_size, angle: libm::atan2(value.im, value.re) });
        }
    }
    Ok(waves)
}

/// The same without a transform. The size changes with the angle no faster than the gain's standard
/// deviation, so a small one rules out its neighbours.
fn scanned(
    gain: &Distribution,
    length: u64,
    smallest: f64,
    budget: &mut Budget,
) -> Result<Vec<Wave>, TooCostly> {
    const ROUNDING: f64 = 1e-10;
    let spacing = TAU / length as f64;
    let steepest = gain.standard_deviation() * spacing;
    let mut waves = Vec::new();
    let mut frequency = 1;
    while frequency <= length / 2 {
        budget.spend(2 * gain.chances.len() + 20)?;
        let turn = Complex::at_angle(spacing * frequency as f64);
        let add = |sum: Complex, chance: &f64| sum.times(turn).plus_scaled(*chance, Complex::ONE);
        let size = gain.chances.iter().rev().fold(Complex::default(), add).squared_size().sqrt();
        let gap = smallest - ROUNDING - size;
        if gap <= 0.0 {
            budget.spend(20 * gain.chances.len())?;
            waves.push(precise_wave(gain, frequency, spacing));
        }
        frequency += ((gap / steepest) as u64).clamp(1, length);
    }
    Ok(waves)
}

/// Keeps the digits of how far its size falls short of 1, since that is multiplied by every trial.
fn precise_wave(gain: &Distribution, frequency: u64, spacing: f64) -> Wave {
    let angle = spacing * frequency as f64;
    let middle = gain.mean();
    let mut shortfall = 0.0;
    let mut sideways = 0.0;
    for (value, chance) in gain.iter() {
        let (sine, cosine) = libm::sincos(angle * (value as f64 - middle) / 2.0);
        shortfall += chance * 2.0 * sine * sine;
        sideways += chance * 2.0 * sine * cosine;
    }
    Wave {
        frequency: frequency.into(),
        ln_size: libm::log1p((shortfall * (shortfall - 2.0) + sideways * sideways).max(-1.0)) / 2.0,
        angle: angle * middle + libm::atan2(sideways, 1.0 - shortfall),
    }
}

impl Waves {
    /// The gain starts at 0, and the totals that are asked about span less than `width`.
    pub fn of(
        gain: &Distribution,
        width: u64,
        fewest_trials: u64,
        budget: &mut Budget,
    ) -> Result<Self, TooCostly> {
        /// Fewer trials than this leave too many waves to look for one by one.
        const MANY_TRIALS: u64 = 100;
        const WIDEST: u64 = 1 << 40;
        if width > WIDEST {
            return Err(TooCostly);
        }
        let length = width.next_power_of_two();
        let smallest = libm::exp(LN_NEGLIGIBLE / fewest_trials as f64);
        let cost_of_scan = (8.0 * gain.standard_deviation() + 1_000.0) * gain.chances.len() as f64;
        let is_scan_quicker =
            fewest_trials > MANY_TRIALS && cost_of_scan < fourier::cost(length as usize) as f64;
        let find = if is_scan_quicker { scanned } else { transformed };
        let mut waves = find(gain, length, smallest, budget)?;
        waves.sort_by(|a, b| b.ln_size.total_cmp(&a.ln_size));
        Ok(Self { length: length.into(), waves })
    }

    /// That the total of so many trials is in `from..to`.
    pub fn chance_within(
        &self,
        trials: u64,
        from: i64,
        to: i64,
        budget: &mut Budget,
    ) -> Result<f64, TooCostly> {
        let width = i128::from(to - from).clamp(0, self.length);
        let twice_the_middle = 2 * i128::from(from) + width - 1;
        let half_turns = |count: i128| PI * (count % (2 * self.length)) as f64 / self.length as f64;
        let trials = trials as f64;
        let mut sum = width as f64;
        for wave in self.waves.iter().take_while(|wave| wave.ln_size * trials > LN_NEGLIGIBLE) {
            budget.spend(40)?;
            let window =
                libm::sin(half_turns(wave.frequency * width)) / libm::sin(half_turns(wave.frequency));
            let phase = wave.angle * trials - half_turns(wave.frequency * twice_the_middle);
            // The upper half of the spectrum mirrors the lower.
            let copies = if 2 * wave.frequency == self.length { 1.0 } else { 2.0 };
            sum += copies * libm::exp(wave.ln_size * trials) * libm::cos(phase) * window;
        }
        Ok(sum / self.length as f64)
    }
}
