//! Parameters, and the conditions, lookups, constants and patches that go with them.

use super::basics::{Checked, ascending_indexes, ids, index, optional_index, partition, texts};
use crate::runtime::content::Content;
use crate::runtime::format::require;
use crate::runtime::limits::{MAX_AMOUNT, MAX_CASES};
use crate::runtime::rows::{AxisRow, LookupRow, Number, OptionalRow, ParamRow, TestRow};
use crate::runtime::values::cases_of;

/// The largest value of each lookup, found once however many rows share it.
pub struct Largest(Vec<u64>);

impl Largest {
    /// Limits are checked against a row's plain field, so no lookup may exceed it.
    pub fn lookup_is_within(&self, lookup: OptionalRow, limit: u64) -> Checked {
        let largest = optional_index(lookup, &self.0)?;
        require(largest.is_none_or(|&largest| largest <= limit), "a lookup exceeds its row")
    }

    pub fn number_is_within(&self, number: Number, limit: u32) -> Checked {
        require(number.fixed <= limit, "a number exceeds its row")?;
        self.lookup_is_within(number.lookup, limit.into())
    }
}

pub fn verify(content: &Content<'_>) -> Checked<Largest> {
    params(content)?;
    conditions(content)?;
    constants_and_patches(content)?;
    lookups(content)
}

fn params(content: &Content<'_>) -> Checked {
    let rows = &content.rows;
    ids(content, rows.params, |row| row.id)?;
    texts(content, rows.choice_names.iter().copied())?;
    partition(rows.params.iter().map(|row| row.choices), rows.choice_names)?;
    for param in rows.params {
        let (min, max) = param.range().into_inner();
        let fits_its_kind = match param.kind.get() {
            ParamRow::NUMBER => min.unsigned_abs().max(max.unsigned_abs()) <= MAX_AMOUNT,
            ParamRow::CHOICE => min == 0 && i64::from(max) + 1 == i64::from(param.choices.count.get()),
            ParamRow::FLAG => min == 0 && max == 1,
            _ => false,
        };
        require(fits_its_kind && param.range().contains(&param.default.get()), "a parameter is malformed")?;
    }
    for given in rows.given {
        let param = index(given.param.get(), rows.params)?;
        require(param.range().contains(&given.value.get()), "a given value is out of range")?;
    }
    Ok(())
}

fn conditions(content: &Content<'_>) -> Checked {
    let rows = &content.rows;
    partition(rows.conditions.iter().map(|row| row.tests), rows.tests)?;
    for condition in rows.conditions {
        texts(content, [condition.text])?;
        let tests = &rows.tests[condition.tests.range()];
        for (position, test) in tests.iter().enumerate() {
            index(test.param.get(), rows.params)?;
            for next in [test.inside.get(), test.outside.get()] {
                let ends = [TestRow::HOLDS, TestRow::FAILS].contains(&next);
                let goes_forward = (position + 1..tests.len()).contains(&(next as usize));
                require(ends || goes_forward, "a condition might never end")?;
            }
        }
    }
    Ok(())
}

fn constants_and_patches(content: &Content<'_>) -> Checked {
    let rows = &content.rows;
    ids(content, rows.constants, |row| row.id)?;
    require(rows.constants.iter().all(|row| row.value.get().is_finite()), "a constant is not a number")?;
    ids(content, rows.patches, |row| row.id)?;
    partition(rows.patches.iter().map(|row| row.tables), rows.table_lists)?;
    for patch in rows.patches {
        optional_index(patch.when, rows.conditions)?;
        let tables = &rows.table_lists[patch.tables.range()];
        ascending_indexes(tables.iter().map(|table| table.get()), rows.tables)?;
    }
    Ok(())
}

fn lookups(content: &Content<'_>) -> Checked<Largest> {
    let rows = &content.rows;
    partition(rows.lookups.iter().map(|row| row.axes), rows.axes)?;
    partition(rows.lookups.iter().map(|row| row.values), rows.lookup_values)?;
    partition(rows.axes.iter().map(|row| row.starts), rows.axis_starts)?;
    let largest = rows.lookups.iter().map(|row| lookup(content, row));
    largest.collect::<Checked<_>>().map(Largest)
}

/// Returns its largest value.
fn lookup(content: &Content<'_>, lookup: &LookupRow) -> Checked<u64> {
    let rows = &content.rows;
    let axes = &rows.axes[lookup.axes.range()];
    ascending_indexes(axes.iter().map(|axis| axis.param.get()), rows.params)?;
    let mut cases = 1_usize;
    for row in axes {
        axis(content, row)?;
        cases = cases.saturating_mul(cases_of(rows, row));
    }
    let values = &rows.lookup_values[lookup.values.range()];
    require(!axes.is_empty() && cases <= MAX_CASES && cases == values.len(), "a lookup has the wrong size")?;
    Ok(values.iter().map(|value| value.get()).max().unwrap_or(0))
}

fn axis(content: &Content<'_>, axis: &AxisRow) -> Checked {
    let param = &content.rows.params[axis.param.get() as usize];
    let starts = &content.rows.axis_starts[axis.starts.range()];
    let covers_the_param = starts.first() == Some(&param.min)
        && starts.is_sorted_by(|earlier, later| earlier < later)
        && starts.last().is_some_and(|last| *last <= param.max);
    require(covers_the_param, "a lookup does not cover its parameter")
}
