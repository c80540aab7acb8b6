//! A table's page, and a profile's.

mod entries;

use std::collections::BTreeMap;

use self::entries::EntryRows;
pub use self::entries::describe;
use super::Preview;
use super::chances::{chance, odds};
use crate::analyze::Spread;
use crate::analyze::figures::table::{DropFigures, EntryFigures, TableFigures};
use crate::analyze::profile::ProfileFigures;
use crate::analyze::routes::{Hop, Routes};
use crate::diagnostic::words::{counted, grouped};
use crate::model::catalog::ById;
use crate::model::{Id, Kind};
use crate::report::page::{Cell, Column, Page, row};
use crate::report::style::{Style, range, whole};

/// More rows than this cannot be taken in at a glance.
const LONG_LIST: usize = 20;

fn spread(spread: Spread, style: Style) -> String {
    let mean = if spread.min == spread.max {
        String::new()
    } else {
        format!(" (mean {})", style.number(spread.mean))
    };
    range(spread.min, spread.max) + &mean
}

pub fn profile(page: &mut Page, figures: &ProfileFigures, style: Style) {
    let [min, max] = [figures.xp_band_min_pct, figures.xp_band_max_pct].map(|factor| style.number(factor));
    page.text(format!(
        "XP band ×{min} to ×{max}: a base of {} pays {}",
        grouped(figures.xp.base),
        spread(figures.xp.spread, style)
    ));
    page.text(format!("drop bonus capped at {}", style.pct(figures.drop_bonus_cap_pct)));
}

fn facts(figures: &TableFigures, style: Style) -> Vec<String> {
    let mut facts = Vec::new();
    for (name, paid) in [("gold", figures.gold), ("XP", figures.xp)] {
        if paid.max > 0 {
            facts.push(format!("{name} {}", spread(paid, style)));
        }
    }
    facts.push(match figures.empty_pct {
        None => "the share of rolls with no item is not known".to_owned(),
        Some(0.0) => "always drops an item".to_owned(),
        empty_pct => format!("no item in {} of rolls", chance(empty_pct, style)),
    });
    if let Some(value) = figures.expected_value.filter(|&value| value > figures.gold.mean) {
        facts.push(format!("worth {} gold a roll", style.number(value)));
    }
    facts
}

/// A sentence for each reason that figures are missing.
fn omissions(figures: &TableFigures) -> Vec<String> {
    let links = figures.entries.iter().flat_map(EntryFigures::chain);
    let mut reasons: BTreeMap<_, _> =
        links.filter_map(|link| link.reason).chain(figures.reason).map(|reason| (reason, "figure")).collect();
    let attachments = figures.items.values().flat_map(DropFigures::attachments);
    reasons.extend(attachments.filter_map(|(_, attached)| attached.reason).map(|reason| (reason, "figure")));
    for drop in figures.items.values() {
        let Some(reason) = drop.reason else { continue };
        let what = reasons.entry(reason).or_insert("wait");
        if drop.chance_pct.is_none() || drop.expected_count.is_none() {
            *what = "figure";
        }
    }
    reasons.into_iter().map(|(reason, what)| format!("A {what} is left out where {reason}.")).collect()
}

impl Preview<'_> {
    pub(super) fn table(&self, page: &mut Page, id: &Id, figures: &TableFigures) {
        let style = self.style;
        page.text(facts(figures, style).join(" · "));

        // A snapshot has every item, from which these follow.
        let is_long = style != Style::Snapshot && figures.items.len() > LONG_LIST;
        if is_long {
            self.groups(page, "rarity", &figures.rarities);
        }
        self.drops(page, "item", &figures.items, |item| Cell::linked(Kind::Item, item));
        if style == Style::Full {
            if !is_long && self.shares_a_rarity(figures) {
                self.groups(page, "rarity", &figures.rarities);
            }
            self.groups(page, "tag", &figures.tags);
        }
        super::goal::waits_with_tokens(page, figures, style);
        self.attachments(page, figures);
        figures.notes.iter().for_each(|note| page.note(*note));
        omissions(figures).into_iter().for_each(|note| page.note(note));
        if style != Style::Brief {
            self.entries(page, id, figures);
        }
        if style == Style::Full {
            self.patches(page, id);
        }
    }

    /// Otherwise each rarity only repeats the figures of an item.
    fn shares_a_rarity(&self, figures: &TableFigures) -> bool {
        let items = figures.items.keys().filter(|item| self.analyzer.catalog.items[*item].rarity.is_some());
        figures.rarities.as_ref().is_some_and(|rarities| items.count() > rarities.len())
    }

    fn groups(&self, page: &mut Page, header: &str, groups: &Option<ById<DropFigures>>) {
        if let Some(groups) = groups {
            self.drops(page, header, groups, |name| name.as_str().into());
        }
    }

    fn drops(&self, page: &mut Page, header: &str, drops: &ById<DropFigures>, name: impl Fn(&Id) -> Cell) {
        let style = self.style;
        let mut drops: Vec<_> = drops.iter().collect();
        if style != Style::Snapshot {
            drops.sort_by(|a, b| a.1.likeliest_first(b.1));
        }
        let rows = drops.iter().map(|(id, drop)| {
            let [p50, p90, p99] = [drop.rolls_p50, drop.rolls_p90, drop.rolls_p99].map(whole);
            row![
                name(id),
                chance(drop.chance_pct, style),
                odds(drop.chance_pct, style),
                style.optional(drop.expected_count),
                grouped(drop.max_count),
                p50,
                p90,
                p99
            ]
        });
        let chance = [Column::text(header), Column::number("chance"), Column::text("odds")];
        let amounts = ["mean", "most", "rolls for half", "90 %", "99 %"].map(Column::number);
        page.grid(chance.into_iter().chain(amounts), rows);
    }

    fn attachments(&self, page: &mut Page, figures: &TableFigures) {
        let style = self.style;
        let pairs = figures.items.values().flat_map(DropFigures::attachments).count();
        if style == Style::Brief && pairs > LONG_LIST {
            return page.note("Items come with attachments, which the table's own page lists.");
        }
        let mut rows = Vec::new();
        for (item, drop) in &figures.items {
            for (attached, figures) in drop.attachments() {
                rows.push(row![
                    Cell::linked(Kind::Item, item),
                    Cell::linked(Kind::Item, attached),
                    chance(figures.chance_pct, style),
                    odds(figures.chance_pct, style),
                    style.optional(figures.expected_count)
                ]);
            }
        }
        page.grid(
            [
                Column::text("item"),
                Column::text("attachment"),
                Column::number("chance"),
                Column::text("odds"),
                Column::number("mean"),
            ],
            rows,
        );
    }

    fn patches(&self, page: &mut Page, table: &Id) {
        let catalog = self.analyzer.catalog;
        for (id, patch) in catalog.patches.iter().filter(|(_, patch)| patch.tables.contains(table)) {
            page.note(match &patch.when {
                None => format!("Patch {id} applies."),
                Some(when) if when.holds(&catalog.values) => {
                    format!("Patch {id} applies, as {} holds.", when.text)
                }
                Some(when) => format!("Patch {id} would apply if {} held.", when.text),
            });
        }
    }

    fn entries(&self, page: &mut Page, id: &Id, figures: &TableFigures) {
        let mut rows = EntryRows { style: self.style, rows: Vec::new() };
        let entries = self.analyzer.catalog.tables[id].entries.iter();
        for (number, (entry, figures)) in (1..).zip(entries.zip(&figures.entries)) {
            rows.entry(number, entry, figures);
        }
        page.grid(
            [Column::text("entry"), Column::text("gives"), Column::number("chance"), Column::text("")],
            rows.rows,
        );
    }

    /// The path each item comes by. Apart from the page, since it is costly for deeply shared tables.
    pub fn routes(&self, page: &mut Page, id: &Id) {
        const SHOWN: usize = 5;
        let routes = Routes::of(self.analyzer, id);
        let mut rows = Vec::new();
        for (item, drop) in &self.figures.tables[id].items {
            let Some(found) = routes.by_item.get(item) else { continue };
            // An only route brings all of the item, even where its own share could not be told.
            let all_of_it = drop.expected_count.filter(|_| routes.is_complete && found.len() == 1);
            for (index, route) in found.iter().take(SHOWN).enumerate() {
                let hops = route.hops.iter().map(|hop| match hop {
                    Hop::Entry { position, depth } => {
                        format!("entry {}{}", position + 1, " else".repeat(*depth))
                    }
                    Hop::Pity(rule) => format!("pity {rule}"),
                    Hop::Featured => "featured".to_owned(),
                    Hop::Pick => "one of".to_owned(),
                    Hop::Table(table) => format!("table {table}"),
                });
                let name = if index == 0 { item.as_str() } else { "" };
                rows.push(row![
                    name,
                    self.style.optional(route.expected_count.or(all_of_it)),
                    hops.collect::<Vec<_>>().join(" → ")
                ]);
            }
            if let Some(rest @ [_, ..]) = found.get(SHOWN..) {
                let mean = self.style.optional(rest.iter().map(|route| route.expected_count).sum());
                rows.push(row!["", mean, counted(rest.len(), "more path")]);
            }
        }
        page.grid([Column::text("item"), Column::number("mean"), Column::text("comes by")], rows);
        if !routes.is_complete {
            page.note("There are too many paths to list them all. The figures above do cover every one.");
        }
    }
}
