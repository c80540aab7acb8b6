//! Cuts what a check can roll into regions that each come to one outcome.

use crate::model::catalog::{Check, Pairing};

/// Both ends are included.
#[derive(Clone, Copy)]
pub struct Interval {
    pub min: i64,
    pub max: i64,
}

/// Rolls and margins that all come to one outcome, or to none.
pub struct Region {
    pub rolls: Interval,
    pub margins: Interval,
    pub outcome: Option<usize>,
}

#[derive(Clone, Copy)]
struct Bounds {
    min: Option<i64>,
    max: Option<i64>,
}

impl Bounds {
    fn hold_at(self, value: i64) -> bool {
        self.min.is_none_or(|min| min <= value) && self.max.is_none_or(|max| value <= max)
    }
}

impl Interval {
    /// Cut wherever one of the bounds starts or stops holding.
    fn cut_by(self, bounds: impl Iterator<Item = Bounds>) -> Vec<Self> {
        let cuts = bounds.flat_map(|bounds| [bounds.min, bounds.max.map(|max| max + 1)]).flatten();
        let mut starts: Vec<_> = cuts.filter(|&cut| self.min < cut && cut <= self.max).collect();
        starts.extend([self.min, self.max + 1]);
        starts.sort_unstable();
        starts.dedup();
        starts.windows(2).map(|pair| Self { min: pair[0], max: pair[1] - 1 }).collect()
    }
}

/// Every region can be rolled, however small its chance, since dice leave no gaps in their totals.
pub fn regions(check: &Check, pairing: &Pairing) -> Vec<Region> {
    let outcomes = &check.outcomes;
    let on_roll =
        |outcome: usize| Bounds { min: outcomes[outcome].roll_min, max: outcomes[outcome].roll_max };
    let on_margin =
        |outcome: usize| Bounds { min: outcomes[outcome].margin_min, max: outcomes[outcome].margin_max };
    let (roll_min, roll_max) = check.rolls[pairing.roll].dice.range();
    let (against_min, against_max) = check.againsts[pairing.against].dice.range();
    let all_rolls = Interval { min: roll_min, max: roll_max };

    let mut regions = Vec::new();
    for rolls in all_rolls.cut_by((0..outcomes.len()).map(on_roll)) {
        let open: Vec<_> =
            (0..outcomes.len()).filter(|&outcome| on_roll(outcome).hold_at(rolls.min)).collect();
        let all_margins = Interval { min: rolls.min - against_max, max: rolls.max - against_min };
        for margins in all_margins.cut_by(open.iter().copied().map(on_margin)) {
            let outcome = open.iter().copied().find(|&outcome| on_margin(outcome).hold_at(margins.min));
            regions.push(Region { rolls, margins, outcome });
        }
    }
    regions
}
