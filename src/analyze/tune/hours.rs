//! Solving for the chance at which players see an item within some hours.

use serde::Serialize;

use crate::analyze::{Analyzer, pct, tidy};
use crate::model::catalog::{GOLD, Payment, Scenario, Table, XP};
use crate::model::{Id, Kind};
use crate::plan::{Chance, Node};
use crate::probability::{Copies, Count, Odds, first_where};
use crate::runtime::bonus::{Bonus, percent};
use crate::runtime::limits::CERTAIN;

#[derive(Debug, Serialize)]
pub struct HoursAnswer {
    /// The whole runs that fit in the target.
    pub runs: u64,
    /// What every table's chance is multiplied by; 0 if none of them is needed.
    pub factor: f64,
    pub tables: Vec<NeededChance>,
    /// In a run, from the scenario's sources that name the item itself. The factor leaves those as they are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paid_directly_pct: Option<f64>,
}

#[derive(Debug, Serialize)]
pub struct NeededChance {
    pub table: Id,
    /// Of at least one in a roll, under the scenario's bonus.
    pub chance_pct: f64,
    pub needed_chance_pct: f64,
    /// What to type, where one plain entry is the item's only way out of the table.
    pub entry_chance_pct: Option<f64>,
    /// Whether the item is the table's own gold or XP, which no entry decides.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_own_pay: bool,
    /// A position among the scenario's sources.
    #[serde(skip)]
    pub source: usize,
    /// In billionths, what that one entry's chance now comes to.
    #[serde(skip)]
    pub entry_chance_now: Option<u64>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum HoursTrouble {
    UnderOneRun,
    NotDropped,
    BehindPity,
    BehindOwnership,
    /// Some table's chance of it is too much work to find.
    NotKnown,
    /// Even a certain drop would not be rolled often enough.
    OutOfReach,
}

/// A scenario's table that can drop the item.
struct Dropper<'s> {
    source: usize,
    table: &'s Id,
    /// Of at least one in a roll.
    chance: f64,
    rolls: Copies,
    is_own_pay: bool,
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

/// The odds in one run, from the sources that name the item itself.
fn paid_directly(scenario: &Scenario, item: &Id) -> Odds {
    let pays_it =
        |payment: &Payment| matches!(payment, Payment::Item { item: paid, amount: 1.., .. } if paid == item);
    let sources = scenario.sources.iter().filter(|source| pays_it(&source.payment));
    sources.fold(Odds::NEVER, |odds, source| odds.or(Copies::of(source.times).at_least_one()))
}

/// The odds of the item as the table's own gold or XP.
fn own_pay(table: &Table, item: &Id) -> Odds {
    match item.as_str() {
        GOLD => Count::between(table.gold.min.into(), table.gold.max.into()).tries(Odds::ALWAYS),
        XP if table.xp_base > 0 => Odds::ALWAYS,
        _ => Odds::NEVER,
    }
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
        self.staged(scenario, |analyzer, scenario| analyzer.solve_runs(scenario, item, runs, quantile))
    }

    fn solve_runs(
        &self,
        scenario: &Scenario,
        item: &Id,
        runs: u64,
        quantile: f64,
    ) -> Result<HoursAnswer, HoursTrouble> {
        let bonus = self.scenario_bonus(scenario);
        let mut droppers = self.droppers(scenario, item, bonus)?;
        let direct = paid_directly(scenario, item);
        if droppers.is_empty() && direct.hit == 0.0 {
            return Err(HoursTrouble::NotDropped);
        }
        let rarest = droppers.iter().map(|dropper| dropper.chance).fold(1.0, f64::min);

        let meets = |factor: f64| direct.or(run_odds(&droppers, factor)).repeated(runs).hit >= quantile;
        // Positive doubles are ordered as their bits are.
        let bits = first_where(0, (1.0 / rarest).to_bits(), |bits| meets(f64::from_bits(bits)));
        let factor = f64::from_bits(bits);
        if !meets(factor) {
            return Err(HoursTrouble::OutOfReach);
        }

        droppers.sort_by_key(|dropper| dropper.table);
        droppers.dedup_by_key(|dropper| dropper.table);
        let tables = droppers.iter().map(|dropper| {
            let needed = dropper.chance_times(factor);
            let entry = self.only_entry(dropper, item, bonus);
            NeededChance {
                table: dropper.table.clone(),
                chance_pct: pct(dropper.chance),
                needed_chance_pct: pct(needed),
                entry_chance_pct: entry.map(|entry| chance_to_type(needed, entry.bonus(bonus))),
                is_own_pay: dropper.is_own_pay,
                source: dropper.source,
                entry_chance_now: entry.map(|entry| entry.billionths),
            }
        });
        let paid_directly_pct = (direct.hit > 0.0).then(|| pct(direct.hit));
        Ok(HoursAnswer { runs, factor: tidy(factor), tables: tables.collect(), paid_directly_pct })
    }

    fn droppers<'s>(
        &self,
        scenario: &'s Scenario,
        item: &Id,
        bonus: Bonus,
    ) -> Result<Vec<Dropper<'s>>, HoursTrouble> {
        let position = self.catalog.items.get_index_of(item);
        let mut droppers = Vec::new();
        for (index, source) in scenario.sources.iter().enumerate().filter(|(_, source)| source.times > 0.0) {
            let Payment::Table { table } = &source.payment else { continue };
            let yielded = self.rolls.averages.of_table(table, bonus);
            let share = position.and_then(|position| yielded.share(position));
            let is_behind_a_cap = scenario.runs_per_day.is_some() && self.a_cap_gives(table, item);
            if is_behind_a_cap || share.is_some_and(|share| share.behind.pity) {
                return Err(HoursTrouble::BehindPity);
            }
            if share.is_some_and(|share| share.behind.ownership) {
                return Err(HoursTrouble::BehindOwnership);
            }
            if share.is_some_and(|share| share.behind.unknown) {
                return Err(HoursTrouble::NotKnown);
            }
            let own_pay = own_pay(&self.catalog.tables[table], item);
            let chance = share.map_or(Odds::NEVER, |share| share.gain.odds).or(own_pay).hit;
            if chance > 0.0 {
                droppers.push(Dropper {
                    source: index,
                    table,
                    chance,
                    rolls: Copies::of(source.times),
                    is_own_pay: own_pay.hit > 0.0,
                });
            }
        }
        Ok(droppers)
    }

    /// Whether a roll of the table can give the item instead of a win that is over a cap.
    fn a_cap_gives(&self, table: &Id, item: &Id) -> bool {
        let catalog = self.catalog;
        let reached = catalog.reached_from([(Kind::Table, table)]);
        let rules = reached.iter().filter(|(kind, _)| *kind == Kind::Pity);
        let behind_rules = catalog.reached_from(rules.copied());
        behind_rules.iter().any(|&definition| catalog.references(definition).contains(&(Kind::Item, item)))
    }

    /// The one plain entry that accounts for all of the item's chance.
    fn only_entry(&self, dropper: &Dropper<'_>, item: &Id, bonus: Bonus) -> Option<&Chance> {
        for entry in self.rolls.averages.plans.table(dropper.table).entries() {
            let Node::Chance(chance) = entry else { continue };
            let gives_item = matches!(chance.won.bare(), Node::Item { item: won, count } if won == item && count.min() > 0);
            let share_of_chance = chance.copies(bonus).at_least_one().hit / dropper.chance;
            if gives_item && !dropper.is_own_pay && (share_of_chance - 1.0).abs() < 1e-12 {
                return Some(chance);
            }
        }
        None
    }
}

/// In percent, the least that the bonus brings to the needed share of rolls.
fn chance_to_type(needed: f64, bonus: Bonus) -> f64 {
    let needed = (needed * f64::from(CERTAIN)).ceil() as u64;
    percent(first_where(0, 10_000 * u64::from(CERTAIN), |typed| bonus.scale(typed) >= needed))
}
