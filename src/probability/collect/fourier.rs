//! The discrete Fourier transform. It is written out here, since the crates for it pick their
//! arithmetic by processor, and figures must be the same on every platform.

use std::f64::consts::TAU;

use crate::probability::{Budget, TooCostly};

/// Bounds the memory of one transform.
const LONGEST: usize = 1 << 22;

#[derive(Clone, Copy, Debug, Default)]
pub struct Complex {
    pub re: f64,
    pub im: f64,
}

impl Complex {
    pub const ONE: Self = Self { re: 1.0, im: 0.0 };

    pub fn at_angle(angle: f64) -> Self {
        let (im, re) = libm::sincos(angle);
        Self { re, im }
    }

    pub fn times(self, other: Self) -> Self {
        Self { re: self.re * other.re - self.im * other.im, im: self.re * other.im + self.im * other.re }
    }

    /// Plus `factor` times `other`.
    pub fn plus_scaled(self, factor: f64, other: Self) -> Self {
        Self { re: self.re + factor * other.re, im: self.im + factor * other.im }
    }

    pub fn squared_size(self) -> f64 {
        self.re * self.re + self.im * self.im
    }

    pub fn power(self, exponent: u64) -> Self {
        if exponent == 0 {
            return Self::ONE;
        }
        let half = self.power(exponent / 2);
        if exponent.is_multiple_of(2) { half.times(half) } else { half.times(half).times(self) }
    }
}

pub fn cost(length: usize) -> usize {
    2 * length * (length.ilog2() as usize + 4)
}

/// Transforms of one length.
pub struct Fourier {
    /// The first half of the roots of unity.
    roots: Vec<Complex>,
}

impl Fourier {
    pub fn of_at_least(length: u64) -> Result<Self, TooCostly> {
        if length > LONGEST as u64 {
            return Err(TooCostly);
        }
        let length = (length as usize).next_power_of_two().max(2);
        let root = |position: usize| Complex::at_angle(TAU * position as f64 / length as f64);
        Ok(Self { roots: (0..length / 2).map(root).collect() })
    }

    pub fn length(&self) -> usize {
        2 * self.roots.len()
    }

    /// For each frequency `k`, the sum of `chances[x] × e^(2πi k x / length)`.
    pub fn spectrum(&self, chances: &[f64], budget: &mut Budget) -> Result<Vec<Complex>, TooCostly> {
        let mut values = vec![Complex::default(); self.length()];
        for (position, chance) in chances.iter().enumerate() {
            values[position % self.length()].re += chance;
        }
        self.transform(values, budget)
    }

    /// The inverse of [`Self::spectrum`]. What is no more than rounding noise becomes 0.
    pub fn chances(&self, mut spectrum: Vec<Complex>, budget: &mut Budget) -> Result<Vec<f64>, TooCostly> {
        const NOISE: f64 = 4e-16;
        let length = self.length() as f64;
        let noise = NOISE * spectrum.iter().map(|value| value.squared_size().sqrt()).sum::<f64>();
        spectrum.iter_mut().for_each(|value| value.im = -value.im);
        let values = self.transform(spectrum, budget)?;
        Ok(values.iter().map(|value| if value.re > noise { value.re / length } else { 0.0 }).collect())
    }

    fn transform(&self, mut values: Vec<Complex>, budget: &mut Budget) -> Result<Vec<Complex>, TooCostly> {
        let length = self.length();
        budget.spend(cost(length))?;
        for position in 0..length {
            let mirrored = position.reverse_bits() >> (usize::BITS - length.ilog2());
            if position < mirrored {
                values.swap(position, mirrored);
            }
        }
        for half in (0..length.ilog2()).map(|stage| 1 << stage) {
            for block in values.chunks_mut(2 * half) {
                let (evens, odds) = block.split_at_mut(half);
                let roots = self.roots.iter().step_by(length / (2 * half));
                for ((even, odd), root) in evens.iter_mut().zip(odds).zip(roots) {
                    let turned = odd.times(*root);
                    *odd = even.plus_scaled(-1.0, turned);
                    *even = even.plus_scaled(1.0, turned);
                }
            }
        }
        Ok(values)
    }
}

pub fn convolved(a: &[f64], b: &[f64], budget: &mut Budget) -> Result<Vec<f64>, TooCostly> {
    let length = a.len() + b.len() - 1;
    let fourier = Fourier::of_at_least(length as u64)?;
    let factors = fourier.spectrum(a, budget)?.into_iter().zip(fourier.spectrum(b, budget)?);
    let mut sum = fourier.chances(factors.map(|(a, b)| a.times(b)).collect(), budget)?;
    sum.truncate(length);
    Ok(sum)
}
