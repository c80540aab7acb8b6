//! What a player does again and again: one roll of a table, or one run of a scenario.

use std::borrow::Cow;

use crate::analyze::{Analyzer, Conditions};
use crate::model::catalog::{Activity, Catalog, Given, Goal, Payment, Scenario};
use crate::model::{Id, Kind};
use crate::probability::Copies;
use crate::runtime::bonus::Bonus;

pub struct Routine<'c> {
    pub catalog: &'c Catalog,
    /// With the drop bonus that applies here.
    pub conditions: Conditions,
    pub sources: Vec<Source<'c>>,
    /// Caps apply only if this is known. A session is one run.
    pub runs_per_day: Option<u32>,
}

pub struct Source<'c> {
    pub gives: Gives<'c>,
    pub times: Copies,
}

#[expect(clippy::large_enum_variant, reason = "there is one for a goal")]
pub enum Gives<'c> {
    /// The table's drops, gold and XP. `case` has the parameters' values for this source.
    Roll {
        table: &'c Id,
        case: Cow<'c, Catalog>,
    },
    Item {
        item: &'c Id,
        amount: u64,
    },
}

impl<'c> Gives<'c> {
    fn roll(catalog: &'c Catalog, table: &'c Id, given: &Given) -> Self {
        let case = if given.over(&catalog.values) == catalog.values {
            Cow::Borrowed(catalog)
        } else {
            Cow::Owned(catalog.case(given, [(Kind::Table, table)]))
        };
        Self::Roll { table, case }
    }
}

impl Routine<'_> {
    /// The pity rules that it can come to, each once.
    pub fn rules(&self) -> Vec<Id> {
        let mut rules = Vec::new();
        for source in &self.sources {
            if let Gives::Roll { table, case } = &source.gives {
                rules.extend(case.rules_within(table).into_iter().cloned());
            }
        }
        rules.sort();
        rules.dedup();
        rules
    }
}

impl Analyzer<'_> {
    pub fn routine_of<'a>(&'a self, goal: &'a Goal) -> Routine<'a> {
        let mut routine = match &goal.activity {
            Activity::Table(table) => self.rolling(table, &goal.given),
            Activity::Scenario(id) => self.running(&self.catalog.scenarios[id], &goal.given),
        };
        if let Some(bonus) = goal.drop_bonus {
            routine.conditions.drop_bonus = bonus;
        }
        routine
    }

    pub fn rolling<'a>(&'a self, table: &'a Id, given: &Given) -> Routine<'a> {
        let roll = Source { gives: Gives::roll(self.catalog, table, given), times: Copies::of(1.0) };
        self.routine(vec![roll], self.conditions.drop_bonus, None)
    }

    /// `given` goes before the scenario's own values, and a source's go before both.
    pub fn running<'a>(&'a self, scenario: &'a Scenario, given: &Given) -> Routine<'a> {
        let given = given.over(&scenario.given);
        let sources = scenario.sources.iter().filter(|source| source.times > 0.0).map(|source| {
            let gives = match &source.payment {
                Payment::Table { table } => Gives::roll(self.catalog, table, &source.given.over(&given)),
                Payment::Item { item, amount, .. } => Gives::Item { item, amount: *amount },
            };
            Source { gives, times: Copies::of(source.times) }
        });
        let bonus = scenario.drop_bonus.unwrap_or(self.conditions.drop_bonus);
        self.routine(sources.collect(), bonus, scenario.runs_per_day)
    }

    fn routine<'a>(
        &'a self,
        sources: Vec<Source<'a>>,
        bonus: Bonus,
        runs_per_day: Option<u32>,
    ) -> Routine<'a> {
        let conditions = Conditions { drop_bonus: bonus, ..self.conditions.clone() };
        Routine { catalog: self.catalog, conditions, sources, runs_per_day }
    }
}
