//! How a pity rule's chance rises. The preview and the game both read chances from here.

use super::bonus::Bonus;
use super::limits::{CERTAIN, MAX_SLOPES};

/// Chances are in billionths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ramp {
    pub base: u32,
    /// These two are the first slope.
    pub step: u32,
    pub after_failures: u32,
    pub later_slopes: Slopes,
    pub hard_at: Option<u32>,
}

/// Each failure in a row past `after_failures` adds `step`, until the next slope begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Slope {
    pub after_failures: u32,
    pub step: u32,
}

/// Each begins after more failures than the one before. They are held in place, so that a roll allocates nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Slopes {
    slopes: [Slope; MAX_SLOPES - 1],
    count: usize,
}

impl std::ops::Deref for Slopes {
    type Target = [Slope];

    fn deref(&self) -> &[Slope] {
        &self.slopes[..self.count]
    }
}

/// The schema and the loader see to it that there are no more than fit.
impl FromIterator<Slope> for Slopes {
    fn from_iter<I: IntoIterator<Item = Slope>>(given: I) -> Self {
        let mut all = Self::default();
        for (place, slope) in all.slopes.iter_mut().zip(given) {
            *place = slope;
            all.count += 1;
        }
        all
    }
}

impl Ramp {
    pub fn slopes(&self) -> impl Iterator<Item = Slope> {
        let first = Slope { after_failures: self.after_failures, step: self.step };
        std::iter::once(first).chain(self.later_slopes.iter().copied())
    }

    /// The chance after this many failures in a row.
    pub fn chance(&self, failures: u64, bonus: Bonus) -> u32 {
        if self.hard_at.is_some_and(|attempt| failures + 1 >= attempt.into()) {
            return CERTAIN;
        }
        let mut chance = u64::from(self.base);
        for (position, slope) in self.slopes().enumerate() {
            let end = self
                .later_slopes
                .get(position)
                .map_or(failures, |next| failures.min(next.after_failures.into()));
            let steps = end.saturating_sub(slope.after_failures.into());
            chance = chance.saturating_add(steps.saturating_mul(slope.step.into()));
        }
        bonus.scale(chance.min(CERTAIN.into())).min(CERTAIN.into()) as u32
    }
}
