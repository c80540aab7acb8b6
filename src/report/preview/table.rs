use std::collections::BTreeMap;

use super::Preview;
use super::chances::{chance, odds};
use crate::analyze::Spread;
use crate::analyze::figures::table::{EntryFigures, TableFigures};
use crate::analyze::profile::ProfileFigures;
use crate::analyze::routes::{Hop, Routes};
use crate::diagnostic::words::{counted, grouped};
use crate::model::catalog::{Band, Entry, Odds, Pick, Reward, Target};
use crate::model::{Id, Kind};
use crate::report::page::{Cell, Page, row};
use crate::report::style::{Style, range, whole};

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

/// Such as `herb ×1–3`, `table gems` or `one of 4`.
pub fn describe(reward: &Reward) -> String {
    let what = match &reward.target {
        Target::Nothing => return "nothing".to_owned(),
        Target::Item(item) => item.to_string(),
        Target::Table(table) => format!("table {table}"),
        Target::Pick(pick) => format!("one of {}", pick.options.len()),
    };
    if reward.count == Band::ONE {
        what
    } else {
        format!("{what} ×{}", range(reward.count.min, reward.count.max))
    }
}

fn linked(prefix: &str, reward: &Reward) -> Cell {
    let link = match &reward.target {
        Target::Item(item) => Some((Kind::Item, item.clone())),
        Target::Table(table) => Some((Kind::Table, table.clone())),
        _ => None,
    };
    Cell { link, ..format!("{prefix}{}", describe(reward)).into() }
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

        let mut items: Vec<_> = figures.items.iter().collect();
        if style != Style::Snapshot {
            items.sort_by(|a, b| a.1.likeliest_first(b.1));
        }
        let rows = items.iter().map(|(item, drop)| {
            let [p50, p90, p99] = [drop.rolls_p50, drop.rolls_p90, drop.rolls_p99].map(whole);
            row![
                Cell::linked(Kind::Item, item),
                chance(drop.chance_pct, style),
                odds(drop.chance_pct, style),
                style.optional(drop.expected_count),
                grouped(drop.max_count),
                p50,
                p90,
                p99
            ]
        });
        page.grid(["<item", "chance", "<odds", "mean", "most", "rolls for half", "90 %", "99 %"], rows);
        figures.notes.iter().for_each(|note| page.note(*note));
        omissions(figures).into_iter().for_each(|note| page.note(note));
        if style != Style::Brief {
            self.entries(page, id, figures);
        }
    }

    fn entries(&self, page: &mut Page, id: &Id, figures: &TableFigures) {
        let mut rows = Vec::new();
        for (index, (entry, figures)) in
            self.analyzer.catalog.tables[id].entries.iter().zip(&figures.entries).enumerate()
        {
            let links = entry.chain().zip(figures.chain());
            for (depth, (link, figures)) in links.enumerate() {
                self.entry(
                    &mut rows,
                    if depth == 0 { (index + 1).to_string() } else { "else".to_owned() },
                    link,
                    figures,
                );
            }
        }
        page.grid(["<entry", "<gives", "chance", "<"], rows);
    }

    fn entry(&self, rows: &mut Vec<Vec<Cell>>, position: String, entry: &Entry, figures: &EntryFigures) {
        let rule = if let Odds::Pity(rule) = &entry.odds { Some(rule) } else { None };
        let remarks =
            [rule.map(|rule| format!("pity {rule}")), (!entry.bonus).then(|| "ignores the bonus".to_owned())];
        let remarks = remarks.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let remarks = Cell { link: rule.map(|rule| (Kind::Pity, rule.clone())), ..remarks.into() };
        rows.push(row![
            position,
            linked("", &entry.reward),
            chance(figures.final_chance_pct, self.style),
            remarks
        ]);
        entry.featured.iter().for_each(|pick| self.options(rows, "↳ ", "of featured wins", pick));
        if let Target::Pick(pick) = &entry.reward.target {
            self.options(rows, "↳ ", "of picks", pick);
        }
    }

    fn options(&self, rows: &mut Vec<Vec<Cell>>, prefix: &str, remark: &str, pick: &Pick) {
        let total = f64::from(pick.total());
        let preference = if pick.prefer_unowned { ", unowned first" } else { "" };
        for option in &pick.options {
            let share = self.style.pct(f64::from(option.weight) / total * 100.0);
            rows.push(row!["", linked(prefix, &option.reward), share, format!("{remark}{preference}")]);
            if let Target::Pick(inner) = &option.reward.target {
                self.options(rows, &format!("↳ {prefix}"), "of picks", inner);
            }
        }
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
        page.grid(["<item", "mean", "<comes by"], rows);
        if !routes.is_complete {
            page.note("There are too many paths to list them all. The figures above do cover every one.");
        }
    }
}
