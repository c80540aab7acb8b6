//! Follows every reference between tables depth first, to bound a roll. A loop shows as nesting past the limit.

use super::basics::Checked;
use crate::runtime::content::Content;
use crate::runtime::format::{Sections, require};
use crate::runtime::limits::{CERTAIN, MAX_DEPTH, MAX_WORK, Workload};
use crate::runtime::rows::{EntryRow, PickRow, Reward, Slice, TableRow, extras_of, has, optional};

pub fn verify(content: &Content<'_>) -> Checked {
    let rows = &content.rows;
    let mut walk =
        Walk { rows, tables: vec![None; rows.tables.len()], picked: vec![false; rows.picks.len()] };
    for table in 0..rows.tables.len() {
        walk.table(table, 0)?;
    }
    Ok(())
}

/// What rolling something involves.
#[derive(Clone, Copy, Default)]
struct Cost {
    work: Workload,
    needs_player: bool,
    attaches: bool,
}

impl Cost {
    fn or(self, other: Self) -> Self {
        Self {
            work: self.work.or(other.work),
            needs_player: self.needs_player || other.needs_player,
            attaches: self.attaches || other.attaches,
        }
    }

    fn and(self, other: Self) -> Self {
        Self { work: self.work.and(other.work), ..self.or(other) }
    }

    fn times(self, copies: u64) -> Self {
        Self { work: self.work.times(copies), ..self }
    }
}

/// How far in the walk is.
#[derive(Clone, Copy)]
struct Depth {
    tables: u32,
    /// These two start anew in each table.
    picks: u32,
    is_attached: bool,
}

struct Walk<'w> {
    rows: &'w Sections<'w>,
    tables: Vec<Option<Cost>>,
    picked: Vec<bool>,
}

impl Walk<'_> {
    fn table(&mut self, table: usize, tables_above: u32) -> Checked<Cost> {
        if let Some(cost) = self.tables[table] {
            return Ok(cost);
        }
        require(tables_above <= MAX_DEPTH, "tables nest too deeply")?;
        let row = &self.rows.tables[table];
        let cost = self.entries(row.entries, Depth { tables: tables_above, picks: 0, is_attached: false })?;
        require(cost.work.depth <= MAX_DEPTH && cost.work.most() <= MAX_WORK, "a roll is too large")?;
        require(cost.needs_player == has(row.flags, TableRow::NEEDS_PLAYER), "a table's flags are wrong")?;
        self.tables[table] = Some(cost);
        Ok(cost)
    }

    fn entries(&mut self, list: Slice, depth: Depth) -> Checked<Cost> {
        let mut total = Cost::default();
        let mut first = list.range().start;
        for chain in self.rows.entries[list.range()].chunk_by(|_, next| has(next.flags, EntryRow::ELSE)) {
            require(!has(chain[0].flags, EntryRow::ELSE), "a table starts with an else")?;
            require(chain.len() <= MAX_DEPTH as usize, "an else chain is too long")?;
            let mut heaviest = Cost::default();
            for link in first..first + chain.len() {
                heaviest = heaviest.or(self.entry(link, depth)?);
            }
            total = total.and(heaviest);
            first += chain.len();
        }
        Ok(total)
    }

    fn entry(&mut self, index: usize, depth: Depth) -> Checked<Cost> {
        let entry = &self.rows.entries[index];
        let mut copy = self.reward(&entry.reward, depth)?;
        if let Some(featured) = optional(entry.featured) {
            copy = copy.or(self.pick(featured as usize, depth)?);
        }
        let copy = self.attach(copy, extras_of(self.rows.entry_extras, index).with, depth)?;
        let cost = copy.times(entry.chance().div_ceil(CERTAIN.into()));
        let Some(rule) = optional(entry.pity) else { return Ok(cost) };
        let capped = self.reward(&self.rows.pity[rule as usize].instead, depth)?;
        Ok(Cost { needs_player: true, ..cost.or(capped) })
    }

    fn attach(&mut self, copy: Cost, list: Slice, depth: Depth) -> Checked<Cost> {
        if list.is_empty() {
            return Ok(copy);
        }
        require(!depth.is_attached, "an attachment has attachments")?;
        let list = self.entries(list, Depth { is_attached: true, ..depth })?;
        require(!list.attaches, "an attachment has attachments")?;
        require(!list.needs_player, "an attachment depends on the player")?;
        Ok(Cost { work: copy.work.attaching(list.work), attaches: true, ..copy })
    }

    fn reward(&mut self, row: &Reward, depth: Depth) -> Checked<Cost> {
        let target = row.target.get() as usize;
        let count = u64::from(row.count_max.get());
        match row.kind.get() {
            Reward::ITEM => Ok(Cost { work: Workload::STACK, ..Cost::default() }),
            Reward::TABLE => {
                let once = self.table(target, depth.tables + 1)?;
                Ok(Cost { work: once.work.nested(), ..once }.times(count))
            }
            Reward::PICK => {
                let pick = &self.rows.picks[target];
                let is_unique = has(pick.flags, PickRow::UNIQUE);
                let picks = if is_unique { count.min(pick.options.count.get().into()) } else { count };
                Ok(self.pick(target, depth)?.times(picks))
            }
            _ => Ok(Cost::default()),
        }
    }

    fn pick(&mut self, pick: usize, depth: Depth) -> Checked<Cost> {
        require(!self.picked[pick], "a pick is used twice")?;
        self.picked[pick] = true;
        require(depth.picks < MAX_DEPTH / 2, "picks nest too deeply")?;
        let depth = Depth { picks: depth.picks + 1, ..depth };
        let row = &self.rows.picks[pick];
        let mut heaviest = Cost { needs_player: has(row.flags, PickRow::PREFER_UNOWNED), ..Cost::default() };
        for option in row.options.range() {
            let copy = self.reward(&self.rows.options[option].reward, depth)?;
            heaviest =
                heaviest.or(self.attach(copy, extras_of(self.rows.option_extras, option).with, depth)?);
        }
        Ok(Cost { work: heaviest.work.picked(), ..heaviest })
    }
}
