use rustc_hash::FxHashMap;

use super::Preview;
use super::chances::{chance, odds};
use crate::analyze::figures::table::DropFigures;
use crate::model::{Id, Kind};
use crate::report::page::{Cell, Column, Page, row};
use crate::report::style::whole;

/// For each item, the tables that drop it.
pub type Sources<'f> = FxHashMap<&'f Id, Vec<(&'f Id, &'f DropFigures)>>;

impl Preview<'_> {
    pub(super) fn item(&self, page: &mut Page, id: &Id) {
        let item = &self.analyzer.catalog.items[id];
        let style = self.style;
        let labels = item.name.iter().chain(&item.rarity).chain(&item.tags).map(ToString::to_string);
        let facts: Vec<_> =
            labels.chain(item.value.map(|value| format!("worth {} gold", style.number(value)))).collect();
        if !facts.is_empty() {
            page.text(facts.join(" · "));
        }
        let sources = self.sources.get_or_init(|| {
            let mut sources = Sources::default();
            for (table, figures) in &self.figures.tables {
                figures
                    .items
                    .iter()
                    .for_each(|(item, drop)| sources.entry(item).or_default().push((table, drop)));
            }
            sources.values_mut().for_each(|tables| tables.sort_by(|a, b| a.1.likeliest_first(b.1)));
            sources
        });
        match sources.get(id) {
            Some(tables) => self.drops_from(page, tables),
            None => page.text("No table drops it."),
        }
        self.attached_to(page, id);
    }

    fn attached_to(&self, page: &mut Page, id: &Id) {
        let mut rows = Vec::new();
        for (table, figures) in &self.figures.tables {
            for (item, drop) in &figures.items {
                let Some(attached) = drop.with.as_ref().and_then(|with| with.get(id)) else { continue };
                rows.push(row![
                    Cell::linked(Kind::Item, item),
                    Cell::linked(Kind::Table, table),
                    chance(attached.chance_pct, self.style),
                    self.style.optional(attached.expected_count)
                ]);
            }
        }
        page.grid(
            [
                Column::text("attached to"),
                Column::text("drops from"),
                Column::number("chance"),
                Column::number("mean"),
            ],
            rows,
        );
    }

    fn drops_from(&self, page: &mut Page, tables: &[(&Id, &DropFigures)]) {
        let style = self.style;
        let rows = tables.iter().map(|(table, drop)| {
            let [p50, p99] = [drop.rolls_p50, drop.rolls_p99].map(whole);
            row![
                Cell::linked(Kind::Table, table),
                chance(drop.chance_pct, style),
                odds(drop.chance_pct, style),
                style.optional(drop.expected_count),
                p50,
                p99
            ]
        });
        page.grid(
            [
                Column::text("drops from"),
                Column::number("chance"),
                Column::text("odds"),
                Column::number("mean"),
                Column::number("rolls for half"),
                Column::number("99 %"),
            ],
            rows,
        );
    }
}
