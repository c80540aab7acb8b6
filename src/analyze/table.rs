//! A table's figures.

use super::figures::table::{AttachedFigures, DropFigures, EntryFigures, TableFigures};
use super::profile::xp_spread;
use super::roll::{
    Label, Lens, Rate, Rates, Share, TOO_COSTLY, TOO_LARGE, Trial, WaitFinder, Waits, Wanted, Yield,
};
use super::{Analyzer, Spread, hit_pct, pct, tidy};
use crate::model::Id;
use crate::model::catalog::{ById, GOLD};
use crate::plan::{Node, With};
use crate::probability::{Copies, Odds};
use crate::runtime::bonus::Bonus;

const PITY_NOTE: &str = "Pity counts at its long-run rate, before caps. Waits start from a counter at zero.";
const OWNERSHIP_NOTE: &str =
    "Picks that prefer unowned items count as for a player who owns them all. Waits are a new player's.";

/// Figures for "any item of this rarity", and of this tag. Each is `None` if it would be empty.
pub struct Grouped<F> {
    pub rarities: Option<ById<F>>,
    pub tags: Option<ById<F>>,
}

/// What the things that a roll gives are worth, in gold.
struct Worth {
    /// `None` once a part of it is not known.
    total: Option<f64>,
    reason: &'static str,
}

impl Worth {
    fn add(&mut self, each: f64, share: &Share, rate: Rate) {
        if each == 0.0 {
            return;
        }
        self.total = self.total.zip(rate.mean).map(|(total, mean)| total + mean * each);
        if share.behind.unknown {
            self.reason = TOO_LARGE;
        }
    }
}

impl Analyzer<'_> {
    pub(super) fn roll_of<'t>(&self, table: &'t Id) -> Trial<'t> {
        Trial::Roll { table, bonus: self.conditions.drop_bonus }
    }

    pub fn table(&self, id: &Id) -> TableFigures {
        let table = &self.catalog.tables[id];
        let roll = self.roll_of(id);
        let given = self.rolls.averages.of(&roll);
        let mut rates = Rates::new(&self.rolls.averages, &roll, &given);
        let mut wait_finder = self.gives_waits.then(|| self.rolls.wait_finder(&roll));
        let mut newcomer = self.gives_waits.then(|| self.newcomer_at_table(id));
        let any_item = rates.any_item(&given);

        let reason = if given.any_behind.unknown { TOO_LARGE } else { TOO_COSTLY };
        let mut worth = Worth { total: Some(table.gold.mean()), reason };
        let mut items = ById::with_capacity_and_hasher(given.shares.len(), Default::default());
        for share in &given.shares {
            let rate = rates.item(share);
            worth.add(self.worth(share.item), share, rate);
            let waits = wait_finder.as_mut().map(|finder| finder.waits(share)).unwrap_or_default();
            let item = &self.catalog.items.keys()[share.item];
            let mut drop = drop_figures(share, rate, waits);
            if let Some(newcomer) = &mut newcomer {
                newcomer.complete(item, share, &mut drop);
            }
            items.insert(item.clone(), drop);
        }
        if given.attaches {
            self.add_attachments(&roll, &mut rates, &mut items, &mut worth);
        }
        let Grouped { rarities, tags } =
            self.by_group(&roll, &mut rates, wait_finder.as_mut(), |share, rate, waits| {
                let mut drop = drop_figures(share, rate, waits);
                if let Some(newcomer) = newcomer.as_mut().filter(|_| share.behind.ownership) {
                    newcomer.fill_in_waits(&self.members_of(share), &mut drop);
                }
                drop
            });
        TableFigures {
            empty_pct: any_item.map(|odds| hit_pct(odds.opposite())),
            expected_value: worth.total.map(tidy),
            gold: Spread { min: table.gold.min, max: table.gold.max, mean: table.gold.mean() },
            xp: xp_spread(&self.conditions.profile, table.xp_base, self.conditions.xp_bonus),
            entries: self.entries_at(id, &mut rates),
            items,
            rarities,
            tags,
            notes: notes(&given),
            reason: (any_item.is_none() || worth.total.is_none()).then_some(worth.reason),
        }
    }

    fn add_attachments(
        &self,
        roll: &Trial<'_>,
        rates: &mut Rates<'_>,
        items: &mut ById<DropFigures>,
        worth: &mut Worth,
    ) {
        let ids = self.catalog.items.keys();
        let attached = self.rolls.averages.through(Lens::Attachments, roll);
        if attached.any_behind.unknown {
            // Some attachments may not even be listed.
            *worth = Worth { total: None, reason: TOO_LARGE };
        }
        for share in &attached.shares {
            let pair = self.rolls.averages.pair(share);
            let rate = rates.of(Wanted::Attached(pair), share);
            worth.add(self.worth(pair.attached), share, rate);
            let figures = AttachedFigures {
                chance_pct: rate.odds.map(hit_pct),
                expected_count: rate.mean.map(tidy),
                reason: why_unknown(share, rate),
            };
            items[&ids[pair.item]].with.get_or_insert_default().insert(ids[pair.attached].clone(), figures);
        }
    }

    /// For a roll or a run. With no `wait_finder`, the waits are left null.
    pub(super) fn by_group<F>(
        &self,
        trial: &Trial<'_>,
        rates: &mut Rates<'_>,
        mut wait_finder: Option<&mut WaitFinder<'_>>,
        mut figures: impl FnMut(&Share, Rate, Waits) -> F,
    ) -> Grouped<F> {
        let mut grouped = Grouped { rarities: None, tags: None };
        let labels = &self.rolls.averages.labels().all;
        if labels.is_empty() {
            return grouped;
        }
        for share in &self.rolls.averages.through(Lens::Groups, trial).shares {
            let wanted = Wanted::Group(share.item);
            let waits = wait_finder.as_mut().map(|finder| finder.of(wanted, share)).unwrap_or_default();
            let (section, name) = match &labels[share.item] {
                Label::Rarity(name) => (&mut grouped.rarities, name),
                Label::Tag(name) => (&mut grouped.tags, name),
            };
            section
                .get_or_insert_default()
                .insert(name.clone(), figures(share, rates.of(wanted, share), waits));
        }
        grouped
    }

    /// Each item's chance, in percent, in a roll with every counter at zero. Picks count at their plain weights.
    pub fn first_roll(&self, table: &Id) -> ById<Option<f64>> {
        let roll = self.roll_of(table);
        let given = self.rolls.averages.of(&roll);
        let mut wait_finder = self.rolls.wait_finder(&roll);
        let chances = given.shares.iter().map(|share| {
            (self.catalog.items.keys()[share.item].clone(), wait_finder.first_trial(share).map(hit_pct))
        });
        chances.collect()
    }

    /// In gold, of the item at this position.
    fn worth(&self, item: usize) -> f64 {
        let is_gold = || self.catalog.items.keys()[item].as_str() == GOLD;
        self.catalog.items[item].value.unwrap_or_else(|| f64::from(is_gold()))
    }

    pub fn entries(&self, table: &Id) -> Vec<EntryFigures> {
        let roll = self.roll_of(table);
        let given = self.rolls.averages.of(&roll);
        self.entries_at(table, &mut Rates::new(&self.rolls.averages, &roll, &given))
    }

    pub(super) fn entries_at(&self, table: &Id, rates: &mut Rates<'_>) -> Vec<EntryFigures> {
        let entries = self.plan(table).entries().iter();
        entries
            .map(|entry| link_figures(entry, Some(1.0), &mut |link| self.copies_once_reached(link, rates)))
            .collect()
    }

    /// For one stack.
    pub(super) fn attached_entries(&self, with: &With) -> Vec<EntryFigures> {
        let mut copies = |link: &Node| Some(self.rolls.averages.copies(link, Bonus::NONE));
        with.list.entries().iter().map(|entry| link_figures(entry, Some(1.0), &mut copies)).collect()
    }

    fn copies_once_reached(&self, link: &Node, rates: &mut Rates<'_>) -> Option<Copies> {
        if let Node::Pity(attempt) = link
            && !rates.wins_at_own_rate(attempt)
        {
            let visits = Odds { hit: rates.visits(&attempt.won)?, miss: rates.visits(&attempt.lost)? };
            // A link that is never reached is shown at its rule's own rate.
            if visits != Odds::ZERO {
                return Some(Copies { sure: 0, one_more: visits.normalized() });
            }
        }
        Some(self.rolls.averages.copies(link, self.conditions.drop_bonus))
    }
}

/// `reached` is the share of rolls that get as far as this link, and `copies_of` tells what a link gives once reached.
fn link_figures(
    link: &Node,
    reached: Option<f64>,
    copies_of: &mut dyn FnMut(&Node) -> Option<Copies>,
) -> EntryFigures {
    let copies = copies_of(link);
    let both = reached.zip(copies);
    let passed_on = both.map(|(reached, copies)| reached * copies.at_least_one().miss);
    EntryFigures {
        final_chance_pct: copies.map(copies_pct),
        expected_copies: both.map(|(reached, copies)| tidy(reached * copies.mean())),
        otherwise: link.otherwise().map(|next| Box::new(link_figures(next, passed_on, copies_of))),
        reason: both.is_none().then_some(TOO_COSTLY),
    }
}

fn copies_pct(copies: Copies) -> f64 {
    if copies.sure == 0 { hit_pct(copies.one_more) } else { pct(copies.mean()) }
}

fn drop_figures(share: &Share, rate: Rate, waits: Waits) -> DropFigures {
    let [rolls_p50, rolls_p90, rolls_p99] = waits.percentiles;
    let chance_pct = rate.odds.map(hit_pct);
    DropFigures {
        chance_pct,
        expected_count: rate.mean.map(tidy),
        max_count: rate.max,
        rolls_p50,
        rolls_p90,
        rolls_p99,
        with_tokens: None,
        reason: why_unknown(share, rate).or(waits.unknown),
        with: None,
        long_run_chance_pct: chance_pct.filter(|_| rate.is_joint),
        behind_pity: share.behind.pity,
    }
}

fn why_unknown(share: &Share, rate: Rate) -> Option<&'static str> {
    let reason = if share.behind.unknown { TOO_LARGE } else { TOO_COSTLY };
    (rate.odds.is_none() || rate.mean.is_none()).then_some(reason)
}

fn notes(given: &Yield) -> Vec<&'static str> {
    let mut notes = Vec::new();
    if given.uses_pity {
        notes.push(PITY_NOTE);
    }
    if given.shares.iter().any(|share| share.behind.ownership) {
        notes.push(OWNERSHIP_NOTE);
    }
    notes
}
