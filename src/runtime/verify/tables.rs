//! Each row of tables, entries, picks and options by itself. `walk` checks how they nest.

use super::basics::{Checked, band, ids, in_step, index, optional_index, partition, reward, slice};
use super::params::Largest;
use crate::runtime::content::Content;
use crate::runtime::format::require;
use crate::runtime::limits::{CERTAIN, MAX_AMOUNT, MAX_WORK};
use crate::runtime::rows::{
    EntryRow, Extras, NONE, PickRow, Reward, TableRow, extras_of, has, optional, weight_of,
};

pub fn verify(content: &Content<'_>, largest: &Largest) -> Checked {
    let rows = &content.rows;
    ids(content, rows.tables, |row| row.id)?;
    in_step(rows.table_extras, rows.tables)?;
    in_step(rows.entry_extras, rows.entries)?;
    in_step(rows.option_extras, rows.options)?;
    let attachments = rows.entry_extras.iter().chain(rows.option_extras).map(|extras| extras.with);
    partition(rows.tables.iter().map(|row| row.entries).chain(attachments), rows.entries)?;
    partition(rows.picks.iter().map(|row| row.options), rows.options)?;

    let check = Check { content, largest };
    for (position, table) in rows.tables.iter().enumerate() {
        check.pay(table, position)?;
    }
    for (position, entry) in rows.entries.iter().enumerate() {
        check.entry(entry, &extras_of(rows.entry_extras, position))?;
    }
    for pick in rows.picks {
        check.pick(pick)?;
    }
    Ok(())
}

struct Check<'k> {
    content: &'k Content<'k>,
    largest: &'k Largest,
}

impl Check<'_> {
    fn pay(&self, table: &TableRow, position: usize) -> Checked {
        band(table.gold_min.get(), table.gold_max.get())?;
        band(0, table.xp_base.get())?;
        if !has(table.flags, TableRow::VARYING_PAY) {
            return Ok(());
        }
        let pay = index(position as u32, self.content.rows.table_extras)?;
        self.largest.number_is_within(pay.gold_min, table.gold_min.get())?;
        self.largest.number_is_within(pay.gold_max, table.gold_max.get())?;
        self.largest.number_is_within(pay.xp_base, table.xp_base.get())
    }

    fn entry(&self, entry: &EntryRow, extras: &Extras) -> Checked {
        let rows = &self.content.rows;
        require(entry.leftover < CERTAIN && entry.copies <= MAX_WORK as u32, "a chance is out of range")?;
        require(has(entry.flags, EntryRow::HAS_EXTRAS) != extras.is_blank(), "an entry's flags are wrong")?;
        self.share_and_reward(entry.chance(), &entry.reward, extras)?;
        let Some(rule) = optional(entry.pity) else {
            return require(entry.featured == NONE, "featured options have no pity rule");
        };
        index(rule, rows.pity)?;
        if let Some(featured) = optional(entry.featured) {
            index(featured, rows.picks)?;
        }
        require(extras.share.get().is_none(), "a pity entry has a chance of its own")
    }

    fn pick(&self, pick: &PickRow) -> Checked {
        let rows = &self.content.rows;
        let options = &rows.options[pick.options.range()];
        let total = options.last().map_or(0, |option| option.running_total.get());
        let ascending = options.is_sorted_by_key(|option| option.running_total.get());
        require(ascending && (1..=MAX_AMOUNT).contains(&total), "a pick's weights are out of range")?;
        let mut varies = false;
        for (position, option) in options.iter().enumerate() {
            let extras = extras_of(rows.option_extras, pick.options.range().start + position);
            self.share_and_reward(weight_of(options, position).into(), &option.reward, &extras)?;
            varies |= extras.varies_share();
        }
        require(has(pick.flags, PickRow::VARIES) == varies, "a pick's flags are wrong")
    }

    /// `share` is the chance or the weight in the row.
    fn share_and_reward(&self, share: u64, row: &Reward, extras: &Extras) -> Checked {
        let rows = &self.content.rows;
        reward(self.content, row)?;
        optional_index(extras.when, rows.conditions)?;
        self.largest.lookup_is_within(extras.share, share)?;
        let Some(count) = optional_index(extras.count, rows.counts)? else { return Ok(()) };
        self.largest.number_is_within(count.min, row.count_min.get())?;
        self.largest.number_is_within(count.max, row.count_max.get())?;
        slice(count.dice, rows.dice)?;
        self.largest.number_is_within(count.which_dice, count.dice.count.get())
    }
}
