//! Solving for a pity rule's parameters.

use crate::plan::BoostedRamp;
use crate::probability::first_where;
use crate::runtime::limits::{CERTAIN, MAX_AMOUNT};
use crate::runtime::ramp::{Ramp, Slope};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    Base,
    /// Several slopes keep their proportions.
    Step,
    /// Several slopes keep their distances.
    After,
    /// Base and step together, from the first failure: the constant of a pseudo-random distribution.
    Constant,
}

/// The lowest and highest rates that some value gives.
pub struct Reach {
    pub low: f64,
    pub high: f64,
}

impl Unknown {
    /// The value of a step is the steepest slope's, and that of a start the first slope's.
    fn set(self, ramp: Ramp, value: u64) -> Ramp {
        let steepest = ramp.slopes().map(|slope| u64::from(slope.step)).max().unwrap_or(0);
        let scaled = |step: u32| {
            (u64::from(step) * value + steepest / 2).checked_div(steepest).unwrap_or(value) as u32
        };
        let moved = |start: u32| start - ramp.after_failures + value as u32;
        match self {
            Self::Base => Ramp { base: value as u32, ..ramp },
            Self::Step => with_slopes(ramp, |slope| Slope { step: scaled(slope.step), ..slope }),
            Self::After => {
                with_slopes(ramp, |slope| Slope { after_failures: moved(slope.after_failures), ..slope })
            }
            Self::Constant => Ramp { step: value as u32, hard_at: ramp.hard_at, ..Ramp::flat(value as u32) },
        }
    }

    fn highest(self, ramp: Ramp) -> u64 {
        let span = ramp.slopes().last().map_or(0, |last| last.after_failures - ramp.after_failures);
        u64::from(if self == Self::After { MAX_AMOUNT - span } else { CERTAIN })
    }
}

fn with_slopes(ramp: Ramp, change: impl Fn(Slope) -> Slope) -> Ramp {
    let mut slopes = ramp.slopes().map(change);
    let Slope { after_failures, step } = slopes.next().unwrap_or_default();
    Ramp { step, after_failures, later_slopes: slopes.collect(), ..ramp }
}

/// The ramp whose rate is nearest the target.
pub fn solve(ramp: Ramp, unknown: Unknown, target: f64) -> Result<Ramp, Reach> {
    const SLACK: f64 = 1e-12;
    let rate = |value| BoostedRamp::plain(unknown.set(ramp, value)).rate();
    // A later start lowers the rate, and everything else raises it.
    let direction = if unknown == Unknown::After { -1.0 } else { 1.0 };
    let highest = unknown.highest(ramp);
    let low = rate(0).min(rate(highest));
    let high = rate(0).max(rate(highest));
    if target < low * (1.0 - SLACK) || target > high * (1.0 + SLACK) {
        return Err(Reach { low, high });
    }
    let past = first_where(0, highest, |value| (rate(value) - target) * direction >= -target * SLACK);
    let before = past.saturating_sub(1);
    let nearest = if (rate(before) - target).abs() < (rate(past) - target).abs() { before } else { past };
    Ok(unknown.set(ramp, nearest))
}
