//! What a run pays, item by item.

use super::hours;
use crate::analyze::figures::scenario::Income;
use crate::analyze::goal::{FirstCopy, Newcomer, TOO_MANY_STATES};
use crate::analyze::roll::{Rates, TOO_COSTLY};
use crate::analyze::{Analyzer, hit_pct, tidy};
use crate::model::Id;
use crate::model::catalog::{ById, GOLD, Scenario, XP};

impl Income {
    pub(super) fn none() -> Self {
        Self { expected_count: Some(0.0), chance_pct: Some(0.0), per_hour: Some(0.0), ..Self::default() }
    }

    fn new(scenario: &Scenario, mean: Result<f64, &'static str>, first_copy: FirstCopy) -> Self {
        let [runs_p50, runs_p90, runs_p99] = first_copy.percentiles;
        let [hours_p50, hours_p90, hours_p99] =
            first_copy.percentiles.map(|runs| runs.map(|runs| hours(scenario, runs as f64)));
        Self {
            expected_count: mean.ok().map(tidy),
            chance_pct: first_copy.first.map(hit_pct),
            per_hour: mean.ok().map(|mean| tidy(mean * 60.0 / scenario.minutes)),
            runs_p50,
            runs_p90,
            runs_p99,
            hours_p50,
            hours_p90,
            hours_p99,
            reason: mean.err().or(first_copy.unknown),
        }
    }
}

impl Analyzer<'_> {
    /// The ids of everything that a run can pay.
    pub fn earned(&self, scenario: &Scenario) -> Vec<Id> {
        let mut earned = self.newcomer_in(scenario).items_behind_caps().unwrap_or_default();
        self.staged(scenario, |analyzer, scenario| {
            let paid = analyzer.rolls.averages.of(&analyzer.run(scenario));
            let shares = paid.shares.iter().filter(|share| share.gain.mean > 0.0);
            earned.extend(shares.map(|share| analyzer.item_at(share.item)));
        });
        earned
    }

    pub(in crate::analyze) fn incomes(
        &self,
        scenario: &Scenario,
        newcomer: &mut Newcomer<'_>,
    ) -> ById<Income> {
        let mut items =
            self.staged(scenario, |analyzer, staged| analyzer.incomes_before_caps(staged, newcomer));
        let behind_caps = newcomer.items_behind_caps().unwrap_or_else(|_| items.keys().cloned().collect());
        // Means come first, since the times of tracks rest on them and the budget may not last.
        let means: Vec<_> =
            behind_caps.iter().map(|item| newcomer.income(item).or(Err(TOO_MANY_STATES))).collect();
        for (item, mean) in behind_caps.into_iter().zip(means) {
            let income = Income::new(scenario, mean, newcomer.first_copy(&item));
            items.insert(item, income);
        }
        items.sort_keys();
        items
    }

    fn incomes_before_caps(&self, scenario: &Scenario, newcomer: &mut Newcomer<'_>) -> ById<Income> {
        let run = self.run(scenario);
        let paid = self.rolls.averages.of(&run);
        let mut rates = Rates::new(&self.rolls.averages, &run, &paid);
        let mut wait_finder = self.rolls.wait_finder(&run);
        let mut items = ById::default();
        for share in &paid.shares {
            let item = self.item_at(share.item);
            if share.gain.mean == 0.0 && [GOLD, XP].contains(&item.as_str()) {
                continue;
            }
            let first_copy = if share.behind.ownership {
                newcomer.first_copy(&item)
            } else {
                let waits = wait_finder.waits(share);
                FirstCopy { first: waits.first, percentiles: waits.percentiles, unknown: waits.unknown }
            };
            items.insert(item, Income::new(scenario, rates.mean(share).ok_or(TOO_COSTLY), first_copy));
        }
        items
    }
}
