//! A scenario's figures: what a run pays, and how long each track takes on that income.

mod grind;
mod income;
mod run;
mod staged;

pub use self::grind::{Bill, prices};
use self::income::Incomes;
use super::figures::scenario::{DaysForAll, Income, ScenarioFigures};
use super::goal::Newcomer;
use super::{Analyzer, tidy};
use crate::model::Id;
use crate::model::catalog::{GOLD, Given, Scenario, XP};

impl Analyzer<'_> {
    pub fn scenario(&self, id: &Id) -> ScenarioFigures {
        let scenario = &self.catalog.scenarios[id];
        let mut newcomer = self.newcomer_in(scenario);
        let Incomes { items, groups } = self.incomes(scenario, &mut newcomer);
        let income_of = |currency: &str| items.get(currency).cloned().unwrap_or_else(Income::none);
        let runs_to_max_all = Bill::for_all_tracks(self.catalog).runs(&items);
        let days = |runs_per_day| DaysForAll {
            days_to_max_all: runs_to_max_all.map(|runs| days(runs, runs_per_day)),
        };
        let mut tracks = self.grinds(scenario, &items);
        let reason = tracks.values().find_map(|grind| grind.reason);
        if self.gives_waits {
            self.add_percentiles(&mut tracks, &mut self.newcomer_in(scenario));
        }
        ScenarioFigures {
            minutes: scenario.minutes,
            drop_bonus_pct: self.scenario_bonus(scenario).pct(),
            runs_per_day: scenario.runs_per_day,
            caps: newcomer.caps().to_vec(),
            gold: income_of(GOLD),
            xp: income_of(XP),
            tracks,
            runs_to_max_all,
            hours_to_max_all: runs_to_max_all.map(|runs| hours(scenario, runs)),
            in_days: scenario.runs_per_day.map(days),
            reason,
            items,
            rarities: groups.rarities,
            tags: groups.tags,
        }
    }

    pub(super) fn newcomer_in<'a>(&'a self, scenario: &'a Scenario) -> Newcomer<'a> {
        Newcomer::new(self.running(scenario, &Given::default()))
    }
}

fn hours(scenario: &Scenario, runs: f64) -> f64 {
    tidy(runs * scenario.minutes / 60.0)
}

fn days(runs: f64, runs_per_day: u32) -> f64 {
    tidy(runs / f64::from(runs_per_day))
}
