//! Scenarios and goals.

use super::reader::{Reader, optional_bonus};
use crate::model::catalog::{Activity, ById, Goal, Payment, Scenario, ScenarioSource, Want};
use crate::runtime::rows::{GoalRow, Reward, ScenarioRow, extras_of, has};

impl Reader<'_> {
    pub fn scenarios(self) -> ById<Scenario> {
        self.by_id(self.rows.scenarios, |row| row.id, |row, index| self.scenario(row, index))
    }

    fn scenario(self, row: &ScenarioRow, index: usize) -> Scenario {
        let extras = extras_of(self.rows.scenario_extras, index);
        Scenario {
            minutes: row.minutes.get(),
            drop_bonus: optional_bonus(row.drop_bonus),
            given: self.given(extras.given),
            runs_per_day: Some(extras.runs_per_day.get()).filter(|&runs| runs > 0),
            sources: row.sources.range().map(|source| self.source(source)).collect(),
            meta: None,
        }
    }

    fn source(self, index: usize) -> ScenarioSource {
        let row = &self.rows.sources[index];
        let payment = match row.kind.get() {
            Reward::TABLE => Payment::Table { table: self.table_id(row.target) },
            _ => Payment::Item {
                item: self.item_id(row.target),
                amount: row.amount.get(),
                curve: self.curve_id(row.curve),
            },
        };
        let given = self.given(extras_of(self.rows.source_extras, index));
        ScenarioSource { payment, given, times: row.times.get(), meta: None }
    }

    pub fn goals(self) -> ById<Goal> {
        self.by_id(self.rows.goals, |row| row.id, |row, _| self.goal(row))
    }

    fn goal(self, row: &GoalRow) -> Goal {
        let activity = if has(row.flags, GoalRow::IN_SCENARIO) {
            Activity::Scenario(self.id(self.rows.scenarios[row.target.get() as usize].id))
        } else {
            Activity::Table(self.table_id(row.target))
        };
        let wants = self.rows.wants[row.wants.range()].iter();
        Goal {
            activity,
            want: wants
                .map(|want| Want { item: self.item_id(want.item), amount: want.amount.get() })
                .collect(),
            price: has(row.flags, GoalRow::HAS_PRICE).then(|| row.price.get()),
            given: self.given(row.given),
            drop_bonus: optional_bonus(row.drop_bonus),
            meta: None,
        }
    }
}
