//! Tables, their entries and their picks. Beside a lookup, a row's own number is only a bound, so the
//! catalog's comes from the lookup.

use std::sync::Arc;

use super::params::Shared;
use super::reader::Reader;
use crate::model::catalog::{
    Band, ById, Choice, Entry, Given, Pick, Reward, Table, Target, Trigger, VaryingCount, VaryingPay,
};
use crate::runtime::rows::{
    self, CountRow, EntryRow, Extras, NameRow, PickRow, Slice, TableRow, extras_of, has, optional, weight_of,
};

/// `values` has every parameter.
pub fn read(reader: Reader<'_>, shared: &Shared, values: &Given) -> ById<Table> {
    let tables = Tables { reader, shared };
    let read_table = |row: &TableRow, index| tables.template(row, index).into_shipped(values);
    reader.by_id(reader.rows.tables, |row| row.id, read_table)
}

struct Tables<'t> {
    reader: Reader<'t>,
    shared: &'t Shared,
}

impl Tables<'_> {
    fn template(&self, row: &TableRow, index: usize) -> Table {
        let table = Table {
            name: self.reader.name(NameRow::TABLE, index),
            gold: Band { min: row.gold_min.get(), max: row.gold_max.get() },
            xp_base: row.xp_base.get(),
            entries: self.entries(row.entries).into(),
            ..Table::default()
        };
        if !has(row.flags, TableRow::VARYING_PAY) {
            return table;
        }
        let pay = self.varying_pay(index);
        let gold = Band::between(pay.gold_min.largest(), pay.gold_max.largest());
        Table { gold, xp_base: pay.xp_base.largest() as u32, varying_pay: Some(pay), ..table }
    }

    fn varying_pay(&self, table: usize) -> Box<VaryingPay> {
        let pay = &self.reader.rows.table_extras[table];
        Box::new(VaryingPay {
            gold_min: self.shared.number(pay.gold_min),
            gold_max: self.shared.number(pay.gold_max),
            xp_base: self.shared.number(pay.xp_base),
        })
    }

    /// It reads backwards, since a link holds the rest of its chain.
    fn entries(&self, list: Slice) -> Vec<Entry> {
        let mut entries = Vec::new();
        let mut rest_of_chain = None;
        for index in list.range().rev() {
            let entry = Entry { otherwise: rest_of_chain.take(), ..self.entry(index) };
            if has(self.reader.rows.entries[index].flags, EntryRow::ELSE) {
                rest_of_chain = Some(Box::new(entry));
            } else {
                entries.push(entry);
            }
        }
        entries.reverse();
        entries
    }

    fn entry(&self, index: usize) -> Entry {
        let rows = self.reader.rows;
        let row = &rows.entries[index];
        let extras = extras_of(rows.entry_extras, index);
        let varying_chance = self.shared.lookup(extras.share);
        let odds = match optional(row.pity) {
            Some(rule) => Trigger::Pity(self.reader.id(rows.pity[rule as usize].id)),
            None => Trigger::Flat(varying_chance.as_ref().map_or(row.chance(), |chance| chance.largest())),
        };
        Entry {
            when: self.shared.condition(extras.when),
            varying_chance,
            bonus: !has(row.flags, EntryRow::IGNORES_BONUS),
            featured: optional(row.featured).map(|pick| self.pick(pick as usize)),
            with: self.entries(extras.with).into(),
            ..Entry::new(odds, self.reward(&row.reward, &extras))
        }
    }

    fn reward(&self, row: &rows::Reward, extras: &Extras) -> Reward {
        let mut reward = self.reader.named_reward(row);
        if row.kind == rows::Reward::PICK {
            reward.target = Target::Pick(self.pick(row.target.get() as usize));
        }
        let Some(count) = extras.count.get() else { return reward };
        let count = self.count(&self.reader.rows.counts[count]);
        let varies =
            [&count.min, &count.max, &count.which_dice].iter().any(|number| number.lookup().is_some());
        if varies {
            let band = Band::between(count.min.largest(), count.max.largest());
            return Reward { count: band, varying_count: Some(Arc::new(count)), ..reward };
        }
        let position = count.which_dice.largest().checked_sub(1);
        Reward { dice: position.map(|position| count.dice[position as usize].clone()), ..reward }
    }

    fn count(&self, row: &CountRow) -> VaryingCount {
        let dice = &self.reader.rows.dice[row.dice.range()];
        VaryingCount {
            min: self.shared.number(row.min),
            max: self.shared.number(row.max),
            which_dice: self.shared.number(row.which_dice),
            dice: dice.iter().map(|dice| Arc::new(self.reader.dice(dice))).collect(),
        }
    }

    fn pick(&self, index: usize) -> Box<Pick> {
        let rows = self.reader.rows;
        let row = &rows.picks[index];
        let options = &rows.options[row.options.range()];
        let choice = |position: usize| {
            let extras = extras_of(rows.option_extras, row.options.range().start + position);
            let varying_weight = self.shared.lookup(extras.share);
            let largest_weight = varying_weight.as_ref().map(|weight| weight.largest() as u32);
            let weight = largest_weight.unwrap_or_else(|| weight_of(options, position));
            Choice {
                when: self.shared.condition(extras.when),
                varying_weight,
                with: self.entries(extras.with).into(),
                ..Choice::new(weight, self.reward(&options[position].reward, &extras))
            }
        };
        Box::new(Pick {
            name: self.reader.name(NameRow::PICK, index),
            prefer_unowned: has(row.flags, PickRow::PREFER_UNOWNED),
            unique: has(row.flags, PickRow::UNIQUE),
            options: (0..options.len()).map(choice).collect(),
        })
    }
}
