//! Generators, and the one way their outputs become numbers.

use rand_core::{Rng, SeedableRng};

use super::limits::CERTAIN;

/// A source of uniform 32-bit outputs. Any `FnMut() -> u32` is one, so an engine's own generator
/// plugs in with a closure.
pub trait Generator {
    /// The next output.
    fn next_u32(&mut self) -> u32;
}

impl<F: FnMut() -> u32> Generator for F {
    fn next_u32(&mut self) -> u32 {
        self()
    }
}

/// The default generator: `ChaCha8Rng::seed_from_u64` from `rand_chacha`.
#[derive(Clone, Debug)]
pub struct ChaCha8(rand_chacha::ChaCha8Rng);

impl ChaCha8 {
    /// The generator for a seed. What a seed rolls never changes between releases.
    pub fn new(seed: u64) -> Self {
        Self(rand_chacha::ChaCha8Rng::seed_from_u64(seed))
    }

    /// One of 2^64 independent generators for a seed, such as one for each player. Stream 0 is
    /// [`ChaCha8::new`].
    pub fn with_stream(seed: u64, stream: u64) -> Self {
        let mut generator = Self::new(seed);
        generator.0.set_stream(stream);
        generator
    }
}

impl Generator for ChaCha8 {
    #[inline]
    fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }
}

/// The same outputs as Godot's `RandomNumberGenerator` with `seed` set.
#[derive(Clone, Debug)]
pub struct Pcg32(rand_pcg::Pcg32);

impl Pcg32 {
    /// The generator for a seed. For a negative Godot seed, pass `seed as u64`.
    pub fn new(seed: u64) -> Self {
        const GODOT_STREAM: u64 = 1_442_695_040_888_963_407;
        Self(rand_pcg::Pcg32::new(seed, GODOT_STREAM))
    }
}

impl Generator for Pcg32 {
    #[inline]
    fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }
}

/// Uniform in `0..bound`. Always draws; `bound` is at least 1.
#[inline]
pub fn below(rng: &mut impl Generator, bound: u32) -> u32 {
    loop {
        let output = rng.next_u32();
        let remainder = output % bound;
        // 2^32 mod bound is less than bound, so its division is seldom needed.
        if output >= bound || output >= bound.wrapping_neg() % bound {
            return remainder;
        }
    }
}

/// Uniform in `min..=max`, with no draw when the ends are equal.
#[inline]
pub fn between(rng: &mut impl Generator, min: u32, max: u32) -> u32 {
    if min == max { min } else { min + below(rng, max - min + 1) }
}

/// Whether a chance in billionths comes up, with no draw when it is 0 or 100 %.
#[inline]
pub fn succeeds(rng: &mut impl Generator, chance: u32) -> bool {
    const DISCARDED: u32 = CERTAIN.wrapping_neg() % CERTAIN;
    if chance == 0 || chance >= CERTAIN {
        return chance != 0;
    }
    loop {
        let output = rng.next_u32();
        if output >= DISCARDED {
            return output % CERTAIN < chance;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scripted(outputs: &[u32]) -> impl FnMut() -> u32 {
        let mut outputs = outputs.iter();
        move || *outputs.next().expect("drew more than the script holds")
    }

    #[test]
    fn pcg32_starts_as_godot_does() {
        let mut rng = Pcg32::new(7);
        assert_eq!([(); 3].map(|()| rng.next_u32()), [1_352_667_803, 3_706_616_521, 2_188_350_268]);
    }

    /// The value is from documentation written against an older `rand_chacha`.
    #[test]
    fn chacha8_starts_as_it_always_has() {
        let mut rng = ChaCha8::new(42);
        let [low, high] = [(); 2].map(|()| u64::from(rng.next_u32()));
        assert_eq!(high << 32 | low, 12_578_764_544_318_200_737);
    }

    #[test]
    fn outputs_under_the_threshold_are_discarded() {
        // 2^32 mod 10 is 6, and 2^32 mod 10^9 is 294,967,296.
        assert_eq!(below(&mut scripted(&[5, 6]), 10), 6);
        assert!(!succeeds(&mut scripted(&[294_967_295, 999_999_999]), 500_000_000));
        assert!(succeeds(&mut scripted(&[294_967_296]), 500_000_000));
    }

    #[test]
    fn settled_results_draw_nothing() {
        let mut rng = scripted(&[]);
        assert_eq!(between(&mut rng, 4, 4), 4);
        assert!(succeeds(&mut rng, CERTAIN));
        assert!(!succeeds(&mut rng, 0));
    }
}
