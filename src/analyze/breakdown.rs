//! A table's chances step by step, as they are published to players. A chance that is `None` could
//! not be computed exactly.

use super::figures::table::{DropFigures, EntryFigures, TableFigures};
use super::{Analyzer, pct, tidy};
use crate::model::Id;
use crate::plan::{Attempt, Node, Pick, With};
use crate::runtime::bonus::Bonus;

/// An item's chance in a whole roll.
pub struct ItemChance<'f> {
    pub item: &'f Id,
    pub chance_pct: Option<f64>,
    pub max_count: u64,
    /// Whether it comes `max_count` at a time whenever it comes.
    pub count_is_fixed: bool,
}

/// What a whole roll gives.
pub struct Overall<'f> {
    /// The likeliest first.
    pub items: Vec<ItemChance<'f>>,
    pub empty_pct: Option<f64>,
}

pub enum EntryChances<'p> {
    /// An entry with no `else`. Its amounts are independent of each other.
    Alone(LinkChances<'p>),
    /// An `else` chain, of which exactly one amount of one link happens, or else nothing.
    Tiers { links: Vec<LinkChances<'p>>, nothing_pct: Option<f64> },
}

pub struct LinkChances<'p> {
    pub link: &'p Node,
    /// Empty if the link never succeeds.
    pub amounts: Vec<Amount>,
}

/// So many copies of what a link gives.
pub struct Amount {
    pub copies: u64,
    pub chance_pct: Option<f64>,
}

impl Amount {
    /// Only a pity attempt can be unknown, and it gives one copy.
    const UNKNOWN: Self = Self { copies: 1, chance_pct: None };
}

impl<'f> Overall<'f> {
    pub fn of(figures: &'f TableFigures) -> Self {
        let mut items: Vec<_> = figures.items.iter().map(|(item, drop)| item_chance(item, drop)).collect();
        items.sort_by(|a, b| b.chance_pct.unwrap_or(0.0).total_cmp(&a.chance_pct.unwrap_or(0.0)));
        Self { items, empty_pct: figures.empty_pct }
    }
}

fn item_chance<'f>(item: &'f Id, drop: &DropFigures) -> ItemChance<'f> {
    let mean_when_dropped = drop.expected_count.zip(drop.chance_pct).map(|(mean, pct)| mean / (pct / 100.0));
    let always_most = mean_when_dropped.is_some_and(|mean| mean / drop.max_count as f64 > 1.0 - 1e-12);
    ItemChance {
        item,
        // A page that was published with no pity must keep passing its check, so there it stays at 14 digits.
        chance_pct: if drop.behind_pity { drop.chance_pct } else { drop.chance_pct.map(tidy) },
        max_count: drop.max_count,
        count_is_fixed: drop.max_count == 1 || always_most,
    }
}

impl Analyzer<'_> {
    pub fn plan(&self, table: &Id) -> &Node {
        self.rolls.averages.plans.table(table)
    }

    /// For a roll of this table by itself.
    pub fn entry_chances(&self, table: &Id) -> Vec<EntryChances<'_>> {
        chances_of(self.plan(table), self.entries(table))
    }

    /// For one stack.
    pub fn attachment_chances<'p>(&self, with: &'p With) -> Vec<EntryChances<'p>> {
        chances_of(&with.list, self.attached_entries(with))
    }

    /// The long-run share of wins that go to the featured pick, with the guarantee counted in.
    pub fn featured_pct(&self, featured: &Attempt) -> f64 {
        pct(self.rolls.averages.rate(featured.schedule(Bonus::NONE)).hit)
    }
}

fn chances_of(list: &Node, figures: Vec<EntryFigures>) -> Vec<EntryChances<'_>> {
    let chances = list.entries().iter().zip(figures).map(|(entry, figures)| match entry.otherwise() {
        Some(_) => tiers(entry, &figures),
        None => EntryChances::Alone(LinkChances { link: entry, amounts: independent_amounts(&figures) }),
    });
    chances.collect()
}

/// Each option that can be picked, with its chance in percent.
pub fn option_chances(pick: &Pick) -> impl Iterator<Item = (&Node, f64)> {
    let total = pick.total_weight();
    pick.possible().map(move |option| (&option.node, f64::from(option.weight) / total * 100.0))
}

/// The sure copies, and the chance of one more.
fn independent_amounts(figures: &EntryFigures) -> Vec<Amount> {
    let Some(chance_pct) = figures.final_chance_pct else { return vec![Amount::UNKNOWN] };
    let sure = (chance_pct / 100.0).floor();
    let mut amounts = Vec::new();
    if sure > 0.0 {
        amounts.push(Amount { copies: sure as u64, chance_pct: Some(100.0) });
    }
    if chance_pct > sure * 100.0 {
        amounts.push(Amount { copies: 1, chance_pct: Some(chance_pct - sure * 100.0) });
    }
    amounts
}

fn tiers<'p>(entry: &'p Node, figures: &EntryFigures) -> EntryChances<'p> {
    let mut reached_pct = Some(100.0);
    let mut links = Vec::new();
    for (link, figures) in entry.links().zip(figures.chain()) {
        let known = reached_pct.zip(figures.final_chance_pct.map(|pct| pct / 100.0));
        let amounts = match known {
            Some((reached_pct, copies)) => exclusive_amounts(reached_pct, copies),
            None => vec![Amount::UNKNOWN],
        };
        links.push(LinkChances { link, amounts });
        reached_pct = known.map(|(reached_pct, copies)| reached_pct * (1.0 - copies.min(1.0)));
    }
    EntryChances::Tiers { links, nothing_pct: reached_pct }
}

/// A mean of 2.3 copies is two in 70 % of the rolls that reach the link, and three in the rest.
fn exclusive_amounts(reached_pct: f64, copies: f64) -> Vec<Amount> {
    let one_more = if copies > 1.0 { copies.fract() } else { 0.0 };
    let fewer_pct = reached_pct * copies.min(1.0) * (1.0 - one_more);
    let amounts = [(copies.floor().max(1.0), fewer_pct), (copies.ceil(), reached_pct * one_more)];
    let possible = amounts.into_iter().filter(|(_, chance_pct)| *chance_pct > 0.0);
    possible
        .map(|(copies, chance_pct)| Amount { copies: copies as u64, chance_pct: Some(chance_pct) })
        .collect()
}
