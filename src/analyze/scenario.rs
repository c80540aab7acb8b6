use rustc_hash::FxHashMap;

use super::counters::{Event, Tracer};
use super::figures::scenario::{Grind, Income, ScenarioFigures};
use super::profile::xp_spread;
use super::yields::Yield;
use super::{Analyzer, hit_pct, tidy};
use crate::model::Id;
use crate::model::catalog::{ById, GOLD, Payment, Scenario, ScenarioSource, XP};
use crate::probability::{Odds, TooCostly};
use crate::runtime::bonus::Bonus;

impl ScenarioSource {
    /// `times` as whole repeats and the odds of one more.
    pub fn repeats(&self) -> (u64, Odds) {
        (self.times as u64, Odds::of(self.times.fract()))
    }
}

impl Analyzer<'_> {
    /// The scenario's own bonus, else the one being previewed.
    pub fn scenario_bonus(&self, scenario: &Scenario) -> Bonus {
        scenario.drop_bonus.unwrap_or(self.conditions.drop_bonus)
    }

    /// The position of `gold` or `xp` among the items, or one past them when nothing names it.
    fn currency_position(&self, id: &str) -> usize {
        self.catalog.items.get_index_of(id).unwrap_or(self.catalog.items.len() + usize::from(id == XP))
    }

    fn item_at(&self, position: usize) -> Id {
        let unnamed = || Id::new(if position == self.catalog.items.len() { GOLD } else { XP });
        self.catalog.items.get_index(position).map_or_else(unnamed, |(id, _)| id.clone())
    }

    /// What one go at a source pays apart from a table's drops.
    fn sure_pay(&self, source: &ScenarioSource) -> Yield {
        let table = match &source.payment {
            Payment::Item { item, amount, .. } => {
                return Yield::stack(self.item_position(item), *amount, *amount);
            }
            Payment::Table { table } => &self.catalog.tables[table],
        };
        let xp = xp_spread(&self.conditions.profile, table.xp_base, self.conditions.xp_bonus);
        let mut xp_paid = Yield::stack(self.currency_position(XP), xp.min.into(), xp.max.into());
        xp_paid.shares[0].mean = xp.mean;
        let gold_paid =
            Yield::stack(self.currency_position(GOLD), table.gold.min.into(), table.gold.max.into());
        Yield::each([gold_paid, xp_paid])
    }

    fn run_yield(&self, scenario: &Scenario) -> Yield {
        Yield::each(scenario.sources.iter().map(|source| {
            let drops = match &source.payment {
                Payment::Table { table } => {
                    Some(self.table_yield(&self.catalog.tables[table], self.scenario_bonus(scenario)))
                }
                Payment::Item { .. } => None,
            };
            let (whole, extra) = source.repeats();
            Yield::each(drops.into_iter().chain([self.sure_pay(source)])).copies(whole, extra, None)
        }))
    }

    fn run_event(
        &self,
        scenario: &Scenario,
        item: usize,
        tracer: &mut Tracer<'_>,
    ) -> Result<Event, TooCostly> {
        let sources = scenario.sources.iter().map(|source| {
            let sure =
                Event::Fixed(self.sure_pay(source).share(item).map_or(Odds::NEVER, |share| share.odds));
            let drops = match &source.payment {
                Payment::Table { table } if item < self.catalog.items.len() => {
                    tracer.trace(item, &self.catalog.tables[table], self.scenario_bonus(scenario))?
                }
                _ => Event::NEVER,
            };
            let ((whole, extra), once) = (source.repeats(), Event::each([drops, sure]));
            Ok(Event::each([
                once.clone().repeat(whole, whole),
                Event::one_of([(extra.hit, once), (extra.miss, Event::NEVER)]),
            ]))
        });
        sources.collect::<Result<Vec<_>, _>>().map(Event::each)
    }

    /// The ids of everything that a run can pay.
    pub fn earned(&self, scenario: &Scenario) -> Vec<Id> {
        self.run_yield(scenario)
            .shares
            .iter()
            .filter(|share| share.mean > 0.0)
            .map(|share| self.item_at(share.item))
            .collect()
    }

    pub fn scenario(&self, id: &Id) -> ScenarioFigures {
        let scenario = &self.catalog.scenarios[id];
        let hours = |runs: f64| tidy(runs * scenario.minutes / 60.0);
        let (mut items, mut tracer) = (ById::default(), Tracer::new(self));
        for share in &self.run_yield(scenario).shares {
            let waits = tracer.waits(share, |tracer| self.run_event(scenario, share.item, tracer));
            let [runs_p50, runs_p90, runs_p99] = waits.percentiles;
            let [hours_p50, hours_p90, hours_p99] =
                waits.percentiles.map(|runs| runs.map(|runs| hours(runs as f64)));
            let income = Income {
                expected_count: tidy(share.mean),
                chance_pct: waits.first.map(hit_pct),
                per_hour: tidy(share.mean * 60.0 / scenario.minutes),
                runs_p50,
                runs_p90,
                runs_p99,
                hours_p50,
                hours_p90,
                hours_p99,
                reason: waits.unknown,
            };
            items.insert(self.item_at(share.item), income);
        }
        items.retain(|id: &Id, income| income.expected_count > 0.0 || ![GOLD, XP].contains(&id.as_str()));
        items.sort_keys();

        let runs_for =
            |cost: f64, currency: &Id| match items.get(currency).map(|income| income.expected_count) {
                _ if cost == 0.0 => Some(0.0),
                income => income.filter(|&income| income > 0.0).map(|income| tidy(cost / income)),
            };
        let mut totals = FxHashMap::<_, f64>::default();
        let tracks = self.catalog.tracks.iter().map(|(id, track)| {
            let mut spent = 0.0;
            let steps = track.costs.iter().map(|&cost| {
                spent += cost as f64;
                runs_for(spent, &track.currency)
            });
            let runs_to_level: Vec<_> =
                steps.collect::<Vec<_>>().into_iter().collect::<Option<_>>().unwrap_or_default();
            *totals.entry(&track.currency).or_default() += spent;
            let runs_to_max = runs_to_level.last().copied();
            let hours_to_level = runs_to_level.iter().copied().map(hours).collect();
            (
                id.clone(),
                Grind { runs_to_max, hours_to_max: runs_to_max.map(hours), runs_to_level, hours_to_level },
            )
        });
        let tracks = tracks.collect();
        // Currencies are earned side by side, so the slowest decides.
        let all = totals
            .into_iter()
            .try_fold(0.0, |slowest, (currency, cost)| Some(runs_for(cost, currency)?.max(slowest)));
        let [gold, xp] = [GOLD, XP].map(|id| {
            items.get(id).cloned().unwrap_or(Income { chance_pct: Some(0.0), ..Income::default() })
        });
        ScenarioFigures {
            minutes: scenario.minutes,
            drop_bonus_pct: self.scenario_bonus(scenario).pct(),
            items,
            gold,
            xp,
            tracks,
            runs_to_max_all: all,
            hours_to_max_all: all.map(hours),
        }
    }
}
