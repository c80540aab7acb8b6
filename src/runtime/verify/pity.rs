//! Pity rules.

use super::basics::{Checked, ascending_indexes, ids, in_step, partition, reward, slice};
use crate::runtime::content::Content;
use crate::runtime::format::require;
use crate::runtime::limits::{CERTAIN, MAX_LEVELS, MAX_SLOPES};
use crate::runtime::rows::{PityExtras, PityRow, Reward, extras_of, optional};

pub fn verify(content: &Content<'_>) -> Checked {
    let rows = &content.rows;
    ids(content, rows.pity, |row| row.id)?;
    in_step(rows.pity_extras, rows.pity)?;
    partition(rows.pity_extras.iter().map(|extras| extras.later_slopes), rows.slopes)?;
    partition(rows.pity_extras.iter().flat_map(|extras| [extras.resets, extras.advances]), rows.rule_lists)?;
    for (index, row) in rows.pity.iter().enumerate() {
        let extras = extras_of(rows.pity_extras, index);
        rule(content, row)?;
        slopes(content, row, &extras)?;
        links(content, index, &extras)?;
    }
    Ok(())
}

fn rule(content: &Content<'_>, rule: &PityRow) -> Checked {
    let chances = [Some(rule.base.get()), Some(rule.step.get()), optional(rule.featured_chance)];
    require(chances.into_iter().flatten().all(|chance| chance <= CERTAIN), "a chance is over 100 %")?;
    let guarantee = optional(rule.guarantee_after);
    require(guarantee.is_none_or(|misses| misses <= MAX_LEVELS), "a guarantee is too far off")?;
    require(rule.cap_period <= PityRow::PER_SESSION, "a cap has no known period")?;
    require(rule.instead.kind != Reward::PICK, "a cap's substitute is a pick")?;
    reward(content, &rule.instead)?;
    slice(rule.choices, content.rows.item_lists).map(drop)
}

fn slopes(content: &Content<'_>, rule: &PityRow, extras: &PityExtras) -> Checked {
    let later = &content.rows.slopes[extras.later_slopes.range()];
    require(later.len() < MAX_SLOPES, "a pity rule has too many slopes")?;
    let mut previous = rule.after_failures;
    for slope in later {
        require(slope.after_failures > previous && slope.step <= CERTAIN, "a slope is out of range")?;
        previous = slope.after_failures;
    }
    Ok(())
}

fn links(content: &Content<'_>, own: usize, extras: &PityExtras) -> Checked {
    let rows = &content.rows;
    let resets = &rows.rule_lists[extras.resets.range()];
    let advances = &rows.rule_lists[extras.advances.range()];
    for list in [resets, advances] {
        ascending_indexes(list.iter().map(|rule| rule.get()), rows.pity)?;
        require(list.iter().all(|rule| rule.get() as usize != own), "a pity rule acts on itself")?;
    }
    let does_both = resets.iter().any(|rule| advances.binary_search(rule).is_ok());
    require(!does_both, "a pity rule both resets and advances another")
}
