//! Scenarios and goals.

use super::writer::{Writer, append, flags, optional_bonus, position};
use crate::model::catalog::{Activity, Payment, ScenarioSource};
use crate::runtime::rows::{GoalRow, Reward, ScenarioExtras, ScenarioRow, SourceRow, WantRow};

impl Writer<'_> {
    pub fn scenarios(&mut self) {
        for (id, scenario) in &self.catalog.scenarios {
            let mut sources = Vec::new();
            for source in &scenario.sources {
                sources.push(self.source(source));
                let given = self.given(&source.given);
                self.rows.source_extras.push(given);
            }
            let row = ScenarioRow {
                id: self.text(id),
                minutes: scenario.minutes.into(),
                drop_bonus: optional_bonus(scenario.drop_bonus),
                sources: append(&mut self.rows.sources, sources),
            };
            let extras = ScenarioExtras {
                given: self.given(&scenario.given),
                runs_per_day: scenario.runs_per_day.unwrap_or(0).into(),
            };
            self.rows.scenarios.push(row);
            self.rows.scenario_extras.push(extras);
        }
    }

    fn source(&mut self, source: &ScenarioSource) -> SourceRow {
        let row = SourceRow { times: source.times.into(), ..SourceRow::default() };
        match &source.payment {
            Payment::Table { table } => {
                SourceRow { kind: Reward::TABLE.into(), target: position(&self.catalog.tables, table), ..row }
            }
            Payment::Item { item, amount, curve } => SourceRow {
                kind: Reward::ITEM.into(),
                target: position(&self.catalog.items, item),
                amount: (*amount).into(),
                curve: self.optional_text(curve.as_deref()),
                ..row
            },
        }
    }

    pub fn goals(&mut self) {
        let catalog = self.catalog;
        for (id, goal) in &catalog.goals {
            let target = match &goal.activity {
                Activity::Table(table) => position(&catalog.tables, table),
                Activity::Scenario(scenario) => position(&catalog.scenarios, scenario),
            };
            let wants = goal.want.iter().map(|want| WantRow {
                item: position(&catalog.items, &want.item),
                amount: want.amount.into(),
            });
            let row = GoalRow {
                id: self.text(id),
                flags: flags([
                    (GoalRow::IN_SCENARIO, matches!(goal.activity, Activity::Scenario(_))),
                    (GoalRow::HAS_PRICE, goal.price.is_some()),
                ]),
                target,
                wants: append(&mut self.rows.wants, wants),
                price: goal.price.unwrap_or(0.0).into(),
                drop_bonus: optional_bonus(goal.drop_bonus),
                given: self.given(&goal.given),
            };
            self.rows.goals.push(row);
        }
    }
}
