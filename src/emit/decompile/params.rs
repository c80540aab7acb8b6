//! Parameters, and the conditions, lookups, constants and patches that go with them.

use std::sync::Arc;

use zerocopy::little_endian::U32;

use super::reader::Reader;
use crate::model::catalog::{
    Axis, ById, Condition, Constant, Domain, Given, Lookup, Next, Number, Param, Patch, Test,
};
use crate::runtime::rows::{
    self, AxisRow, ConditionRow, LookupRow, OptionalRow, ParamRow, PatchRow, Slice, TestRow, has,
};

/// Conditions and lookups by row, each read once for all the tables that have it.
pub struct Shared {
    conditions: Vec<Arc<Condition>>,
    lookups: Vec<Arc<Lookup>>,
}

impl Shared {
    pub fn read(reader: Reader<'_>) -> Self {
        Self {
            conditions: reader.rows.conditions.iter().map(|row| Arc::new(reader.condition(row))).collect(),
            lookups: reader.rows.lookups.iter().map(|row| Arc::new(reader.lookup(row))).collect(),
        }
    }

    pub fn condition(&self, row: OptionalRow) -> Option<Arc<Condition>> {
        row.get().map(|row| self.conditions[row].clone())
    }

    pub fn lookup(&self, row: OptionalRow) -> Option<Arc<Lookup>> {
        row.get().map(|row| self.lookups[row].clone())
    }

    pub fn number(&self, number: rows::Number) -> Number {
        self.lookup(number.lookup).map_or(Number::Fixed(number.fixed.get().into()), Number::Varying)
    }
}

impl Reader<'_> {
    pub fn params(self) -> ById<Param> {
        self.by_id(self.rows.params, |row| row.id, |row, _| self.param(row))
    }

    fn param(self, row: &ParamRow) -> Param {
        let domain = match row.kind.get() {
            ParamRow::NUMBER => Domain::Number { min: row.min.get(), max: row.max.get() },
            ParamRow::CHOICE => {
                let names = &self.rows.choice_names[row.choices.range()];
                Domain::Choice { values: names.iter().map(|&name| self.id(name)).collect() }
            }
            _ => Domain::Flag,
        };
        Param { domain, default: row.default.get(), meta: None }
    }

    pub fn constants(self) -> ById<Constant> {
        self.by_id(
            self.rows.constants,
            |row| row.id,
            |row, _| Constant { value: row.value.get(), meta: None },
        )
    }

    pub fn patches(self, shared: &Shared) -> ById<Patch> {
        self.by_id(self.rows.patches, |row| row.id, |row, _| self.patch(row, shared))
    }

    fn patch(self, row: &PatchRow, shared: &Shared) -> Patch {
        let tables = self.rows.table_lists[row.tables.range()].iter().map(|&table| self.table_id(table));
        Patch { when: shared.condition(row.when), tables: tables.collect(), meta: None }
    }

    pub fn given(self, list: Slice) -> Given {
        self.rows.given[list.range()].iter().map(|row| (self.param_id(row.param), row.value.get())).collect()
    }

    fn condition(self, row: &ConditionRow) -> Condition {
        let tests = self.rows.tests[row.tests.range()].iter().map(|test| Test {
            param: self.param_id(test.param),
            min: test.min.get(),
            max: test.max.get(),
            inside: next(test.inside),
            outside: next(test.outside),
        });
        Condition { text: self.content.text(row.text).into(), tests: tests.collect() }
    }

    fn lookup(self, row: &LookupRow) -> Lookup {
        let axes = self.rows.axes[row.axes.range()].iter().map(|axis| Axis {
            param: self.param_id(axis.param),
            starts: self.rows.axis_starts[axis.starts.range()].iter().map(|start| start.get()).collect(),
            max: self.rows.params[axis.param.get() as usize].max.get(),
            each_value: has(axis.flags, AxisRow::EACH_VALUE),
        });
        let values = self.rows.lookup_values[row.values.range()].iter().map(|value| value.get());
        Lookup::new(axes.collect(), values.collect())
    }
}

fn next(next: U32) -> Next {
    match next.get() {
        TestRow::HOLDS => Next::Holds,
        TestRow::FAILS => Next::Fails,
        position => Next::Test(position as usize),
    }
}
