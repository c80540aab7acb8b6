//! Solving for a pity rule's parameters, and for the chance that meets a target in hours.

use serde::Serialize;

use super::pity::Rising;
use super::{Analyzer, pct, tidy};
use crate::model::Id;
use crate::model::catalog::{self, Band, Payment, Scenario, Table, Target};
use crate::probability::{Odds, first_where};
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
    let rate = |value| Rising::plain(unknown.set(ramp, value)).rate();
    // A later start lowers the rate, and everything else raises it.
    let (highest, direction) =
        if unknown == Unknown::After { (MAX_AMOUNT.into(), -1.0) } else { (CERTAIN.into(), 1.0) };
    let (low, high) = (rate(0).min(rate(highest)), rate(0).max(rate(highest)));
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

impl Analyzer<'_> {
    /// The chances at which `quantile` of players have seen the item within `hours`.
    pub fn solve_hours(
        &self,
        scenario: &Scenario,
        item: &Id,
        hours: f64,
        quantile: f64,
    ) -> Result<HoursAnswer, HoursTrouble> {
        let runs = Some(tidy(hours * 60.0 / scenario.minutes) as u64)
            .filter(|&runs| runs > 0)
            .ok_or(HoursTrouble::UnderOneRun)?;
        let position = self.catalog.items.get_index_of(item).ok_or(HoursTrouble::NotDropped)?;
        let (bonus, mut sources) = (self.scenario_bonus(scenario), Vec::new());
        for source in scenario.sources.iter().filter(|source| source.times > 0.0) {
            let Payment::Table { table } = &source.payment else { continue };
            match self.table_yield(&self.catalog.tables[table], bonus).share(position) {
                Some(share) if share.behind_pity => return Err(HoursTrouble::BehindPity),
                Some(share) if share.odds.hit > 0.0 => {
                    sources.push((table, share.odds.hit, source.repeats()))
                }
                _ => {}
            }
        }
        let rarest =
            sources.iter().map(|(_, chance, _)| *chance).reduce(f64::min).ok_or(HoursTrouble::NotDropped)?;
        let meets = |factor: f64| {
            let run = sources.iter().fold(Odds::NEVER, |run, (_, chance, (whole, extra))| {
                let chance = (chance * factor).min(1.0);
                run.or(Odds::of(chance).repeated(*whole)).or(Odds::of(chance * extra.hit))
            });
            run.repeated(runs).hit >= quantile
        };
        // Positive doubles are ordered as their bits are.
        let factor =
            f64::from_bits(first_where(1, (1.0 / rarest).to_bits(), |bits| meets(f64::from_bits(bits))));
        if !meets(factor) {
            return Err(HoursTrouble::OutOfReach);
        }
        sources.sort_by_key(|(table, ..)| *table);
        sources.dedup_by_key(|(table, ..)| *table);
        let tables = sources.iter().map(|&(table, chance, _)| {
            let needed = (chance * factor).min(1.0);
            let entry_chance_pct =
                self.entry_chance(&self.catalog.tables[table], item, chance, needed, bonus);
            NeededChance {
                table: table.clone(),
                chance_pct: pct(chance),
                needed_chance_pct: pct(needed),
                entry_chance_pct,
            }
        });
        Ok(HoursAnswer { runs, factor: tidy(factor), tables: tables.collect() })
    }

    fn entry_chance(&self, table: &Table, item: &Id, now: f64, needed: f64, bonus: Bonus) -> Option<f64> {
        let entry = table.entries.iter().find(|entry| {
            let (whole, extra) = self.entry_copies(entry, bonus);
            matches!((&entry.odds, &entry.reward.target, entry.reward.count), (catalog::Odds::Flat(_), Target::Item(id), Band { min: 1.., .. }) if id == item)
                && (if whole > 0 { 1.0 } else { extra.hit } / now - 1.0).abs() < 1e-12
        })?;
        let billionths = (needed * f64::from(CERTAIN)).ceil() as u64;
        Some(percent(first_where(0, 10_000 * u64::from(CERTAIN), |typed| {
            entry.applied(bonus).scale(typed) >= billionths
        })))
    }
}
