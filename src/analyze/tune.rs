//! Solving for a pity rule's parameters, and for the chance that meets a target in hours.

use serde::Serialize;

use super::{Analyzer, pct, tidy};
use crate::model::Id;
use crate::model::catalog::{Payment, Scenario};
use crate::plan::{BoostedRamp, Node};
use crate::probability::{Copies, Odds, first_where};
use crate::runtime::bonus::{Bonus, percent};
use crate::runtime::limits::{CERTAIN, MAX_AMOUNT};
use crate::runtime::pity::Ramp;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    Base,
    Step,
    After,
    /// Base and step together, from the first failure: the constant of a pseudo-random distribution.
    Constant,
}

impl Unknown {
    pub const ALL: [Self; 4] = [Self::Base, Self::Step, Self::After, Self::Constant];

    fn set(self, ramp: Ramp, value: u64) -> Ramp {
        let value = value as u32;
        match self {
            Self::Base => Ramp { base: value, ..ramp },
            Self::Step => Ramp { step: value, ..ramp },
            Self::After => Ramp { after_failures: value, ..ramp },
            Self::Constant => Ramp { base: value, step: value, after_failures: 0, ..ramp },
        }
    }
}

/// The ramp whose rate is nearest the target; or the lowest and highest rates that can be reached.
pub fn solve(ramp: Ramp, unknown: Unknown, target: f64) -> Result<Ramp, (f64, f64)> {
    const SLACK: f64 = 1e-12;
    let rate = |value| BoostedRamp::plain(unknown.set(ramp, value)).rate();
    // A later start lowers the rate, and everything else raises it.
    let direction = if unknown == Unknown::After { -1.0 } else { 1.0 };
    let highest = u64::from(if unknown == Unknown::After { MAX_AMOUNT } else { CERTAIN });
    let low = rate(0).min(rate(highest));
    let high = rate(0).max(rate(highest));
    if target < low * (1.0 - SLACK) || target > high * (1.0 + SLACK) {
        return Err((low, high));
    }
    let past = first_where(0, highest, |value| (rate(value) - target) * direction >= -target * SLACK);
    let before = past.saturating_sub(1);
    let nearest = if (rate(before) - target).abs() < (rate(past) - target).abs() { before } else { past };
    Ok(unknown.set(ramp, nearest))
}

#[derive(Debug, Serialize)]
pub struct HoursAnswer {
    /// The whole runs that fit in the target.
    pub runs: u64,
    /// What every source's chance is multiplied by.
    pub factor: f64,
    pub tables: Vec<NeededChance>,
}

#[derive(Debug, Serialize)]
pub struct NeededChance {
    pub table: Id,
    /// Of at least one in a roll, under the scenario's bonus.
    pub chance_pct: f64,
    pub needed_chance_pct: f64,
    /// What to type, where one plain entry is the item's only way out of the table.
    pub entry_chance_pct: Option<f64>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum HoursTrouble {
    UnderOneRun,
    NotDropped,
    BehindPity,
    /// Even a certain drop would not be rolled often enough.
    OutOfReach,
}

/// A scenario's table that can drop the item.
struct Dropper<'s> {
    table: &'s Id,
    /// Of at least one in a roll.
    chance: f64,
    rolls: Copies,
}

impl Dropper<'_> {
    fn chance_times(&self, factor: f64) -> f64 {
        (self.chance * factor).min(1.0)
    }
}

/// The odds of the item in one run, with every chance multiplied by `factor`.
fn run_odds(droppers: &[Dropper<'_>], factor: f64) -> Odds {
    let mut run = Odds::NEVER;
    for dropper in droppers {
        let chance = dropper.chance_times(factor);
        run = run.or(Odds::of(chance).repeated(dropper.rolls.sure));
        run = run.or(Odds::of(chance * dropper.rolls.one_more.hit));
    }
    run
}

impl Analyzer<'_> {
    /// The chances at which `quantile` of players have seen the item within `hours`.
    pub fn solve_hours(
        &self,
        scenario: &Scenario,
        item: &Id,
        hours: f64,
        quantile: f64,
    ) -> Result<HoursAnswer, HoursTrouble> {
        let runs = tidy(hours * 60.0 / scenario.minutes) as u64;
        if runs == 0 {
            return Err(HoursTrouble::UnderOneRun);
        }
        let bonus = self.scenario_bonus(scenario);
        let mut droppers = self.droppers(scenario, item, bonus)?;
        let chances = droppers.iter().map(|dropper| dropper.chance);
        let rarest = chances.reduce(f64::min).ok_or(HoursTrouble::NotDropped)?;

        let meets = |factor: f64| run_odds(&droppers, factor).repeated(runs).hit >= quantile;
        // Positive doubles are ordered as their bits are.
        let bits = first_where(1, (1.0 / rarest).to_bits(), |bits| meets(f64::from_bits(bits)));
        let factor = f64::from_bits(bits);
        if !meets(factor) {
            return Err(HoursTrouble::OutOfReach);
        }

        droppers.sort_by_key(|dropper| dropper.table);
        droppers.dedup_by_key(|dropper| dropper.table);
        let tables = droppers.iter().map(|dropper| NeededChance {
            table: dropper.table.clone(),
            chance_pct: pct(dropper.chance),
            needed_chance_pct: pct(dropper.chance_times(factor)),
            entry_chance_pct: self.entry_chance_pct(dropper, item, factor, bonus),
        });
        Ok(HoursAnswer { runs, factor: tidy(factor), tables: tables.collect() })
    }

    fn droppers<'s>(
        &self,
        scenario: &'s Scenario,
        item: &Id,
        bonus: Bonus,
    ) -> Result<Vec<Dropper<'s>>, HoursTrouble> {
        let position = self.catalog.items.get_index_of(item).ok_or(HoursTrouble::NotDropped)?;
        let mut droppers = Vec::new();
        for source in scenario.sources.iter().filter(|source| source.times > 0.0) {
            let Payment::Table { table } = &source.payment else { continue };
            let given = self.rolls.averages.of_table(table, bonus);
            let Some(share) = given.share(position) else { continue };
            if share.behind.pity {
                return Err(HoursTrouble::BehindPity);
            }
            if share.gain.odds.hit > 0.0 {
                droppers.push(Dropper {
                    table,
                    chance: share.gain.odds.hit,
                    rolls: Copies::of(source.times),
                });
            }
        }
        Ok(droppers)
    }

    /// What to type, if one plain entry accounts for all of the item's chance.
    fn entry_chance_pct(&self, dropper: &Dropper<'_>, item: &Id, factor: f64, bonus: Bonus) -> Option<f64> {
        for entry in self.rolls.averages.plans.table(dropper.table).entries() {
            let Node::Chance(chance) = entry else { continue };
            let gives_item =
                matches!(&chance.won, Node::Item { item: given, count } if given == item && count.min() > 0);
            let share_of_chance = chance.copies(bonus).at_least_one().hit / dropper.chance;
            if gives_item && (share_of_chance - 1.0).abs() < 1e-12 {
                let needed = (dropper.chance_times(factor) * f64::from(CERTAIN)).ceil() as u64;
                let is_enough = |typed| chance.bonus(bonus).scale(typed) >= needed;
                return Some(percent(first_where(0, 10_000 * u64::from(CERTAIN), is_enough)));
            }
        }
        None
    }
}
