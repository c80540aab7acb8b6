//! A scenario's figures: what a run pays, and how long each track takes on that income.

use rustc_hash::FxHashMap;

use super::figures::scenario::{Grind, Income, ScenarioFigures};
use super::profile::xp_spread;
use super::roll::{Rates, Source, TOO_COSTLY, Trial, Yield};
use super::{Analyzer, hit_pct, tidy};
use crate::model::Id;
use crate::model::catalog::{ById, GOLD, Payment, Scenario, ScenarioSource, Table, Track, XP};
use crate::probability::{Copies, Count, Gain};
use crate::runtime::bonus::Bonus;

impl Analyzer<'_> {
    /// The scenario's own bonus, else the one being previewed.
    pub fn scenario_bonus(&self, scenario: &Scenario) -> Bonus {
        scenario.drop_bonus.unwrap_or(self.conditions.drop_bonus)
    }

    /// The ids of everything that a run can pay.
    pub fn earned(&self, scenario: &Scenario) -> Vec<Id> {
        let paid = self.rolls.averages.of(&self.run(scenario));
        let earned = paid.shares.iter().filter(|share| share.gain.mean > 0.0);
        earned.map(|share| self.item_at(share.item)).collect()
    }

    pub fn scenario(&self, id: &Id) -> ScenarioFigures {
        let scenario = &self.catalog.scenarios[id];
        let items = self.incomes(scenario);
        let income_of = |currency: &str| {
            items.get(currency).cloned().unwrap_or(Income {
                expected_count: Some(0.0),
                chance_pct: Some(0.0),
                per_hour: Some(0.0),
                ..Income::default()
            })
        };
        let tracks =
            self.catalog.tracks.iter().map(|(id, track)| (id.clone(), grind(track, scenario, &items)));
        let tracks: ById<Grind> = tracks.collect();
        let runs_to_max_all = self.runs_to_max_all(&items);
        ScenarioFigures {
            minutes: scenario.minutes,
            drop_bonus_pct: self.scenario_bonus(scenario).pct(),
            gold: income_of(GOLD),
            xp: income_of(XP),
            reason: tracks.values().find_map(|grind| grind.reason),
            tracks,
            runs_to_max_all,
            hours_to_max_all: runs_to_max_all.map(|runs| hours(scenario, runs)),
            items,
        }
    }

    fn incomes(&self, scenario: &Scenario) -> ById<Income> {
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
            let mean = rates.mean(share);
            let waits = wait_finder.waits(share);
            let [runs_p50, runs_p90, runs_p99] = waits.percentiles;
            let [hours_p50, hours_p90, hours_p99] =
                waits.percentiles.map(|runs| runs.map(|runs| hours(scenario, runs as f64)));
            let income = Income {
                expected_count: mean.map(tidy),
                chance_pct: waits.first.map(hit_pct),
                per_hour: mean.map(|mean| tidy(mean * 60.0 / scenario.minutes)),
                runs_p50,
                runs_p90,
                runs_p99,
                hours_p50,
                hours_p90,
                hours_p99,
                reason: if mean.is_none() { Some(TOO_COSTLY) } else { waits.unknown },
            };
            items.insert(item, income);
        }
        items.sort_keys();
        items
    }

    /// Currencies are earned side by side, so the slowest decides.
    fn runs_to_max_all(&self, incomes: &ById<Income>) -> Option<f64> {
        let mut totals = FxHashMap::<&Id, f64>::default();
        for track in self.catalog.tracks.values() {
            *totals.entry(&track.currency).or_default() +=
                track.costs.iter().map(|&cost| cost as f64).sum::<f64>();
        }
        let mut slowest = 0.0;
        for (currency, cost) in totals {
            slowest = runs_to_earn(cost, incomes.get(currency))?.max(slowest);
        }
        Some(slowest)
    }

    fn run<'s>(&self, scenario: &'s Scenario) -> Trial<'s> {
        let sources = scenario.sources.iter().map(|source| self.source(source)).collect();
        Trial::Run { sources, bonus: self.scenario_bonus(scenario) }
    }

    fn source<'s>(&self, source: &'s ScenarioSource) -> Source<'s> {
        let times = Copies::of(source.times);
        match &source.payment {
            Payment::Table { table } => {
                Source { table: Some(table), pay: self.gold_and_xp(&self.catalog.tables[table]), times }
            }
            Payment::Item { item, amount, .. } => {
                let gain = Gain::ONE.repeated(&Count::exactly(*amount));
                Source {
                    table: None,
                    pay: Yield::stack(self.rolls.averages.item_position(item), gain),
                    times,
                }
            }
        }
    }

    fn gold_and_xp(&self, table: &Table) -> Yield {
        let between = |min: u32, max: u32| Gain::ONE.repeated(&Count::between(min.into(), max.into()));
        let xp = xp_spread(&self.conditions.profile, table.xp_base, self.conditions.xp_bonus);
        Yield::each([
            Yield::stack(self.currency_position(GOLD), between(table.gold.min, table.gold.max)),
            Yield::stack(self.currency_position(XP), Gain { mean: xp.mean, ..between(xp.min, xp.max) }),
        ])
    }

    /// The position of `gold` or `xp` among the items, or one past them when nothing names it.
    fn currency_position(&self, id: &str) -> usize {
        self.catalog.items.get_index_of(id).unwrap_or(self.catalog.items.len() + usize::from(id == XP))
    }

    fn item_at(&self, position: usize) -> Id {
        match self.catalog.items.get_index(position) {
            Some((id, _)) => id.clone(),
            None if position == self.currency_position(GOLD) => Id::new(GOLD),
            None => Id::new(XP),
        }
    }
}

fn hours(scenario: &Scenario, runs: f64) -> f64 {
    tidy(runs * scenario.minutes / 60.0)
}

fn runs_to_earn(cost: f64, income: Option<&Income>) -> Option<f64> {
    if cost == 0.0 {
        return Some(0.0);
    }
    let per_run = income?.expected_count?;
    (per_run > 0.0).then(|| tidy(cost / per_run))
}

fn grind(track: &Track, scenario: &Scenario, incomes: &ById<Income>) -> Grind {
    let mut spent = 0.0;
    let levels = track.costs.iter().map(|&cost| {
        spent += cost as f64;
        runs_to_earn(spent, incomes.get(&track.currency))
    });
    let runs_to_level: Vec<f64> = levels.collect::<Option<_>>().unwrap_or_default();
    let hours_to_level: Vec<f64> = runs_to_level.iter().map(|&runs| hours(scenario, runs)).collect();
    let income_is_unknown =
        incomes.get(&track.currency).is_some_and(|income| income.expected_count.is_none());
    Grind {
        reason: (income_is_unknown && runs_to_level.is_empty()).then_some(TOO_COSTLY),
        runs_to_max: runs_to_level.last().copied(),
        hours_to_max: hours_to_level.last().copied(),
        runs_to_level,
        hours_to_level,
    }
}
