//! How long a scenario takes to pay for tracks.

use std::collections::BTreeMap;

use super::{days, hours};
use crate::analyze::figures::scenario::{Days, Grind, Income};
use crate::analyze::goal::{Newcomer, Spending, TOO_MANY_STATES};
use crate::analyze::{Analyzer, tidy};
use crate::model::Id;
use crate::model::catalog::{ById, Catalog, Scenario, Track};
use crate::probability::{QUANTILES, TooCostly};

/// Each currency of a track with its costs from level 1: its own, then those under `also`.
pub fn prices(track: &Track) -> impl Iterator<Item = (&Id, &[u64])> {
    let further = track.also.iter().map(|price| (&price.currency, &price.costs[..]));
    std::iter::once((&track.currency, &track.costs[..])).chain(further)
}

/// What is owed in each currency. None of the amounts is 0.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bill<'c>(BTreeMap<&'c Id, u128>);

impl<'c> Bill<'c> {
    pub fn for_all_tracks(catalog: &'c Catalog) -> Self {
        let mut bill = Self::default();
        catalog.tracks.values().for_each(|track| bill.add_levels(track, 0..track.costs.len()));
        bill
    }

    /// Every level, and what the track requires.
    pub fn to_max(catalog: &'c Catalog, track: &'c Track) -> Self {
        let mut bill = Self::for_requirements(catalog, track);
        bill.add_levels(track, 0..track.costs.len());
        bill
    }

    /// A track that is required several times over is bought once, up to the highest level asked for.
    fn for_requirements(catalog: &'c Catalog, track: &'c Track) -> Self {
        let mut levels = BTreeMap::<&Id, u32>::new();
        let mut pending: Vec<_> = track.requires.iter().collect();
        while let Some(needed) = pending.pop() {
            let level = levels.entry(&needed.track).or_insert_with(|| {
                pending.extend(&catalog.tracks[&needed.track].requires);
                0
            });
            *level = needed.level.max(*level);
        }
        let mut bill = Self::default();
        for (other, level) in levels {
            bill.add_levels(&catalog.tracks[other], 0..level as usize);
        }
        bill
    }

    fn add_levels(&mut self, track: &'c Track, positions: std::ops::Range<usize>) {
        for (currency, costs) in prices(track) {
            let cost: u128 = costs[positions.clone()].iter().map(|&cost| u128::from(cost)).sum();
            if cost > 0 {
                *self.0.entry(currency).or_default() += cost;
            }
        }
    }

    pub fn currencies(&self) -> impl Iterator<Item = &'c Id> {
        self.0.keys().copied()
    }

    /// At mean income. Currencies are earned side by side, so the slowest decides.
    pub fn runs(&self, incomes: &ById<Income>) -> Option<f64> {
        let mut slowest = 0.0;
        for (&currency, &cost) in &self.0 {
            let per_run = incomes.get(currency)?.expected_count.filter(|&mean| mean > 0.0)?;
            slowest = tidy(cost as f64 / per_run).max(slowest);
        }
        Some(slowest)
    }

    /// Why some currency's income is not known.
    fn unknown_income(&self, incomes: &ById<Income>) -> Option<&'static str> {
        let mut incomes = self.currencies().filter_map(|currency| incomes.get(currency));
        incomes.find(|income| income.expected_count.is_none())?.reason
    }

    fn percentiles(&self, newcomer: &mut Newcomer<'_>) -> Result<[Option<u64>; 3], TooCostly> {
        let need = |(&currency, &cost): (&&'c Id, &u128)| (currency, u64::try_from(cost).unwrap_or(u64::MAX));
        let wait = newcomer.wait(&self.0.iter().map(need).collect::<Vec<_>>(), Spending::Nothing)?;
        Ok(QUANTILES.map(|share| wait.quantile(share)))
    }
}

impl Analyzer<'_> {
    /// From mean income, with no percentiles yet.
    pub(super) fn grinds(&self, scenario: &Scenario, incomes: &ById<Income>) -> ById<Grind> {
        let tracks = self.catalog.tracks.iter();
        tracks.map(|(id, track)| (id.clone(), self.grind(track, scenario, incomes))).collect()
    }

    fn grind(&self, track: &Track, scenario: &Scenario, incomes: &ById<Income>) -> Grind {
        let mut bill = Bill::for_requirements(self.catalog, track);
        let mut levels = Vec::new();
        for position in 0..track.costs.len() {
            bill.add_levels(track, position..position + 1);
            levels.push(bill.runs(incomes));
        }
        let runs_to_level: Vec<f64> = levels.into_iter().collect::<Option<_>>().unwrap_or_default();
        let hours_to_level: Vec<f64> = runs_to_level.iter().map(|&runs| hours(scenario, runs)).collect();
        let runs_to_max = runs_to_level.last().copied();
        let in_days = |runs_per_day| Days { days_to_max: runs_to_max.map(|runs| days(runs, runs_per_day)) };
        Grind {
            runs_to_max,
            hours_to_max: hours_to_level.last().copied(),
            in_days: scenario.runs_per_day.map(in_days),
            runs_p50: None,
            runs_p90: None,
            runs_p99: None,
            runs_to_level,
            hours_to_level,
            reason: bill.unknown_income(incomes),
        }
    }

    pub(super) fn add_percentiles(&self, grinds: &mut ById<Grind>, newcomer: &mut Newcomer<'_>) {
        // Tracks that cost the same are asked about once, and the cheapest first, while the budget lasts.
        let mut by_bill = BTreeMap::<_, Vec<_>>::new();
        for (id, grind) in grinds.iter_mut().filter(|(_, grind)| grind.runs_to_max.is_some()) {
            let bill = Bill::to_max(self.catalog, &self.catalog.tracks[id]);
            by_bill.entry((bill.0.len(), bill)).or_default().push(grind);
        }
        for ((_, bill), grinds) in by_bill {
            let percentiles = bill.percentiles(newcomer);
            for grind in grinds {
                [grind.runs_p50, grind.runs_p90, grind.runs_p99] = percentiles.unwrap_or_default();
                grind.reason = percentiles.is_err().then_some(TOO_MANY_STATES);
            }
        }
    }
}
