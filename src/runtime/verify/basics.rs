//! The checks that rows of every section need.

use crate::runtime::bonus::Bonus;
use crate::runtime::content::Content;
use crate::runtime::format::{LoadError, require};
use crate::runtime::limits::MAX_AMOUNT;
use crate::runtime::rows::{OptionalRow, Reward, Slice, Text};

pub type Checked<T = ()> = Result<T, LoadError>;

pub fn texts(content: &Content<'_>, texts: impl IntoIterator<Item = Text>) -> Checked {
    require(texts.into_iter().all(|text| content.checked_text(text).is_some()), "text is out of place")
}

pub fn ids<R>(content: &Content<'_>, rows: &[R], id_of: impl Fn(&R) -> Text) -> Checked {
    let mut previous = "";
    for row in rows {
        let id = content.text(id_of(row));
        require(id > previous, "ids are missing or out of order")?;
        previous = id;
    }
    Ok(())
}

pub fn index<R>(index: u32, rows: &[R]) -> Checked<&R> {
    rows.get(index as usize).ok_or(LoadError::Damaged("an index is out of range"))
}

pub fn optional_index<R>(row: OptionalRow, rows: &[R]) -> Checked<Option<&R>> {
    row.get().map(|row| index(row as u32, rows)).transpose()
}

/// Indexes that name no row twice, and keep the order of the rows.
pub fn ascending_indexes<R>(indexes: impl Iterator<Item = u32>, rows: &[R]) -> Checked {
    let mut previous = None;
    for row in indexes {
        index(row, rows)?;
        require(previous < Some(row), "a list is out of order")?;
        previous = Some(row);
    }
    Ok(())
}

pub fn slice<R>(slice: Slice, rows: &[R]) -> Checked<&[R]> {
    rows.get(slice.range()).ok_or(LoadError::Damaged("a list is out of range"))
}

/// Each row belongs to one list. Owners that shared rows could make a small file slow to check.
pub fn partition<R>(lists: impl Iterator<Item = Slice>, rows: &[R]) -> Checked {
    let mut ranges = Vec::new();
    for list in lists {
        if !slice(list, rows)?.is_empty() {
            ranges.push(list.range());
        }
    }
    ranges.sort_unstable_by_key(|range| range.start);
    let mut end = 0;
    for range in ranges {
        require(range.start == end, "lists overlap or leave gaps")?;
        end = range.end;
    }
    require(end == rows.len(), "lists do not fill their section")
}

pub fn in_step<X, R>(extras: &[X], rows: &[R]) -> Checked {
    require(extras.is_empty() || extras.len() == rows.len(), "a section of extras has the wrong length")
}

pub fn band(min: u32, max: u32) -> Checked {
    require(min <= max && max <= MAX_AMOUNT, "a band is out of range")
}

pub fn bonus(hundredths: i32) -> Checked {
    require(Bonus::from_hundredths(hundredths).hundredths() == hundredths, "a bonus is out of range")
}

pub fn reward(content: &Content<'_>, reward: &Reward) -> Checked {
    band(reward.count_min.get(), reward.count_max.get())?;
    let target = reward.target.get();
    match reward.kind.get() {
        Reward::NOTHING => Ok(()),
        Reward::ITEM => index(target, content.rows.items).map(drop),
        Reward::TABLE => index(target, content.rows.tables).map(drop),
        Reward::PICK => index(target, content.rows.picks).map(drop),
        _ => Err(LoadError::Damaged("a reward is of no known kind")),
    }
}
