//! Parameters, and the conditions, lookups, constants and patches that go with them.

use zerocopy::little_endian::U32;

use super::writer::{Writer, append, flags, position, push, word};
use crate::model::catalog::{self, Condition, Domain, Given, Lookup, Next};
use crate::runtime::rows::{
    AxisRow, ConditionRow, ConstantRow, GivenRow, LookupRow, Number, ParamRow, PatchRow, Slice, TestRow,
};

impl<'c> Writer<'c> {
    pub fn params(&mut self) {
        for (id, param) in &self.catalog.params {
            let (kind, choices) = match &param.domain {
                Domain::Number { .. } => (ParamRow::NUMBER, Vec::new()),
                Domain::Choice { values } => {
                    (ParamRow::CHOICE, values.iter().map(|value| self.text(value)).collect())
                }
                Domain::Flag => (ParamRow::FLAG, Vec::new()),
            };
            let (min, max) = param.domain.range().into_inner();
            let row = ParamRow {
                id: self.text(id),
                kind: kind.into(),
                min: min.into(),
                max: max.into(),
                default: param.default.into(),
                choices: append(&mut self.rows.choice_names, choices),
            };
            self.rows.params.push(row);
        }
    }

    pub fn constants(&mut self) {
        for (id, constant) in &self.catalog.constants {
            let row = ConstantRow { id: self.text(id), value: constant.value.into() };
            self.rows.constants.push(row);
        }
    }

    pub fn patches(&mut self) {
        let catalog = self.catalog;
        for (id, patch) in &catalog.patches {
            // A patch outlives a table that was left out for a mistake.
            let tables = patch.tables.iter().filter_map(|table| catalog.tables.get_index_of(table));
            let row = PatchRow {
                id: self.text(id),
                when: patch.when.as_deref().map(|when| self.condition(when)).into(),
                tables: append(&mut self.rows.table_lists, tables.map(word)),
            };
            self.rows.patches.push(row);
        }
    }

    pub fn given(&mut self, given: &Given) -> Slice {
        if given.is_empty() {
            return Slice::default();
        }
        let params = &self.catalog.params;
        let rows =
            given.iter().map(|(id, value)| GivenRow { param: position(params, id), value: value.into() });
        append(&mut self.rows.given, rows)
    }

    pub fn condition(&mut self, condition: &'c Condition) -> U32 {
        if let Some(known) = self.conditions.find(condition) {
            return known;
        }
        let params = &self.catalog.params;
        let tests = condition.tests.iter().map(|test| TestRow {
            param: position(params, &test.param),
            min: test.min.into(),
            max: test.max.into(),
            inside: next(test.inside),
            outside: next(test.outside),
        });
        let row =
            ConditionRow { text: self.text(&condition.text), tests: append(&mut self.rows.tests, tests) };
        self.conditions.keep(condition, push(&mut self.rows.conditions, row))
    }

    pub fn lookup(&mut self, lookup: &'c Lookup) -> U32 {
        if let Some(known) = self.lookups.find(lookup) {
            return known;
        }
        let axes = lookup.axes.iter().map(|axis| AxisRow {
            param: position(&self.catalog.params, &axis.param),
            starts: append(&mut self.rows.axis_starts, axis.starts.iter().map(|&start| start.into())),
            flags: flags([(AxisRow::EACH_VALUE, axis.each_value)]),
        });
        let row = LookupRow {
            axes: append(&mut self.rows.axes, axes),
            values: append(&mut self.rows.lookup_values, lookup.values.iter().map(|&value| value.into())),
        };
        self.lookups.keep(lookup, push(&mut self.rows.lookups, row))
    }

    pub fn number(&mut self, number: &'c catalog::Number) -> Number {
        match number {
            catalog::Number::Fixed(fixed) => Number { fixed: (*fixed as u32).into(), ..Number::default() },
            catalog::Number::Varying(lookup) => {
                Number { lookup: Some(self.lookup(lookup)).into(), ..Number::default() }
            }
        }
    }
}

fn next(next: Next) -> U32 {
    match next {
        Next::Holds => TestRow::HOLDS.into(),
        Next::Fails => TestRow::FAILS.into(),
        Next::Test(position) => word(position),
    }
}
