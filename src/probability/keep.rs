//! The sum of the highest few of many dice, without enumerating them.

use super::distribution::Distribution;
use super::{binomial_at_least, ln_binomial};

impl Distribution {
    /// The sum of the `keep` highest of `count` dice with faces `0..sides`.
    ///
    /// Split by the face of the lowest kept die and by how many dice lie above it: those are uniform
    /// on the higher faces, and the other kept dice all show that face.
    pub fn highest(count: u32, sides: u32, keep: u32) -> Self {
        let mut sum = Self { first: 0, chances: Vec::new() };
        for face in 0..sides {
            let higher_faces = sides - 1 - face;
            let (above, equal) = (f64::from(higher_faces) / f64::from(sides), 1.0 / f64::from(face + 1));
            // The chance that enough of the dice that are not above this face show it.
            let mut enough = binomial_at_least(count.into(), keep.into(), equal);
            let mut weights = Vec::new();
            for dice_above in 0..if higher_faces == 0 { 1 } else { keep } {
                weights.push(libm::exp(ln_binomial(count.into(), dice_above.into(), above)) * enough);
                let one_short =
                    ln_binomial((count - dice_above - 1).into(), (keep - dice_above - 1).into(), equal);
                enough += libm::exp(one_short) * (1.0 - equal);
            }
            // Horner's rule, with "add a die" as the variable.
            let mut extra = Self { first: 0, chances: Vec::new() };
            for weight in weights.into_iter().rev() {
                if !extra.chances.is_empty() {
                    extra = extra.plus_die(higher_faces as usize).shifted(1);
                }
                extra.add_run(0, &[1.0], weight);
            }
            sum.add_scaled(&extra, i64::from(keep) * i64::from(face), 1.0);
        }
        let total: f64 = sum.chances.iter().sum();
        sum.chances.iter_mut().for_each(|chance| *chance /= total);
        sum.trimmed()
    }
}
