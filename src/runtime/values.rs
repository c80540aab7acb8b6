//! Conditions and lookups, read under the values of the parameters.

use super::format::Sections;
use super::rows::{AxisRow, Number, OptionalRow, TestRow, has};

#[derive(Clone, Copy)]
pub struct Values<'v> {
    rows: &'v Sections<'v>,
    /// In the order of the parameters, each within its range. Empty for the defaults.
    given: &'v [i32],
}

impl<'v> Values<'v> {
    #[inline]
    pub fn new(rows: &'v Sections<'v>, given: &'v [i32]) -> Self {
        Self { rows, given }
    }

    #[inline]
    fn of_param(self, param: usize) -> i32 {
        self.given.get(param).copied().unwrap_or_else(|| self.rows.params[param].default.get())
    }

    /// What has no condition holds.
    #[inline]
    pub fn holds(self, condition: OptionalRow) -> bool {
        let Some(condition) = condition.get() else { return true };
        let tests = &self.rows.tests[self.rows.conditions[condition].tests.range()];
        let mut next = 0;
        while let Some(test) = tests.get(next as usize) {
            let value = self.of_param(test.param.get() as usize);
            let is_inside = test.min.get() <= value && value <= test.max.get();
            next = if is_inside { test.inside.get() } else { test.outside.get() };
        }
        next == TestRow::HOLDS
    }

    #[inline]
    pub fn look_up(self, lookup: OptionalRow) -> Option<u64> {
        let lookup = &self.rows.lookups[lookup.get()?];
        let mut case = 0;
        for axis in &self.rows.axes[lookup.axes.range()] {
            case = case * cases_of(self.rows, axis) + self.case_on(axis);
        }
        Some(self.rows.lookup_values[lookup.values.range()][case].get())
    }

    pub fn number(self, number: Number) -> u32 {
        self.look_up(number.lookup).map_or(number.fixed.get(), |value| value as u32)
    }

    fn case_on(self, axis: &AxisRow) -> usize {
        let value = self.of_param(axis.param.get() as usize);
        let starts = &self.rows.axis_starts[axis.starts.range()];
        if has(axis.flags, AxisRow::EACH_VALUE) {
            value.abs_diff(starts[0].get()) as usize
        } else {
            starts.partition_point(|start| start.get() <= value) - 1
        }
    }
}

pub fn cases_of(rows: &Sections<'_>, axis: &AxisRow) -> usize {
    if has(axis.flags, AxisRow::EACH_VALUE) {
        let param = &rows.params[axis.param.get() as usize];
        param.max.get().abs_diff(param.min.get()) as usize + 1
    } else {
        axis.starts.count.get() as usize
    }
}
