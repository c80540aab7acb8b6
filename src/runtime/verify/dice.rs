//! Dice, checks and damage models.

use super::basics::{Checked, band, ids, index, partition, slice, texts};
use crate::runtime::content::Content;
use crate::runtime::format::require;
use crate::runtime::limits::{MAX_AMOUNT, MAX_DICE, MAX_DICE_SPAN};
use crate::runtime::rows::{DiceRow, TermRow, has};

pub fn verify(content: &Content<'_>) -> Checked {
    let rows = &content.rows;
    partition(rows.dice.iter().map(|row| row.terms), rows.terms)?;
    for row in rows.dice {
        dice(content, row)?;
    }
    checks(content)?;
    damage(content)
}

fn dice(content: &Content<'_>, dice: &DiceRow) -> Checked {
    texts(content, [dice.name])?;
    let mut count = 0_u64;
    let mut span = 0_u64;
    for term in &content.rows.terms[dice.terms.range()] {
        let fudge_fits = !has(term.flags, TermRow::FUDGE) || term.sides == 3;
        require(term.sides > 0 && term.keep <= term.count && fudge_fits, "dice are malformed")?;
        count += u64::from(term.count.get());
        span = span.saturating_add(u64::from(term.keep.get().max(1)) * u64::from(term.sides.get() - 1));
    }
    let small_constant = dice.constant.get().unsigned_abs() <= MAX_AMOUNT.into();
    require(count <= MAX_DICE && span < MAX_DICE_SPAN && small_constant, "dice are too large")
}

fn checks(content: &Content<'_>) -> Checked {
    let rows = &content.rows;
    texts(content, rows.outcomes.iter().map(|outcome| outcome.name))?;
    ids(content, rows.checks, |row| row.id)?;
    for check in rows.checks {
        let rolls = slice(check.rolls, rows.dice)?;
        let againsts = slice(check.againsts, rows.dice)?;
        let outcomes = slice(check.outcomes, rows.outcomes)?;
        require(!rolls.is_empty() && !againsts.is_empty() && !outcomes.is_empty(), "a check is incomplete")?;
    }
    ids(content, rows.pairings, |row| row.id)?;
    for pairing in rows.pairings {
        index(pairing.check.get(), rows.checks)?;
        index(pairing.roll.get(), rows.dice)?;
        index(pairing.against.get(), rows.dice)?;
    }
    Ok(())
}

fn damage(content: &Content<'_>) -> Checked {
    ids(content, content.rows.damage, |row| row.id)?;
    for damage in content.rows.damage {
        band(1, damage.hit_points.get())?;
        band(0, damage.stamina.get())?;
        slice(damage.attacks, content.rows.dice)?;
    }
    Ok(())
}
