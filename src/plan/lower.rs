//! From a catalog's entries to a plan. Names are not followed, so this is safe on a catalog that
//! still has loops or dangling references.

use super::counter::{Counter, Counts};
use super::node::{Attempt, Chance, Node, Pick, Weighted};
use crate::model::Id;
use crate::model::catalog::{self, Band, Catalog, Entry, Reward, Table, Target};
use crate::probability::Count;
use crate::runtime::limits::CERTAIN;

/// A [`Node::All`] of one node for each entry.
pub fn table(catalog: &Catalog, table: &Table) -> Node {
    Node::All(table.entries.iter().map(|written| entry(catalog, written)).collect())
}

pub fn entry(catalog: &Catalog, entry: &Entry) -> Node {
    match &entry.odds {
        catalog::Odds::Flat(billionths) => chance(catalog, entry, *billionths),
        catalog::Odds::Pity(rule) => attempt(catalog, entry, rule),
    }
}

fn otherwise(catalog: &Catalog, link: &Entry) -> Node {
    link.otherwise.as_ref().map_or(Node::Nothing, |next| entry(catalog, next))
}

fn chance(catalog: &Catalog, entry: &Entry, billionths: u64) -> Node {
    Node::Chance(Box::new(Chance {
        billionths,
        takes_bonus: entry.bonus,
        won: reward(&entry.reward),
        lost: otherwise(catalog, entry),
    }))
}

fn attempt(catalog: &Catalog, entry: &Entry, id: &Id) -> Node {
    let Some((position, _, rule)) = catalog.pity.get_full(id) else {
        // The unknown rule has its own finding, and the table will be left out. Its size is still checked.
        return chance(catalog, entry, CERTAIN.into());
    };
    let usual = reward(&entry.reward);
    let won = match entry.featured.as_ref().zip(rule.featured) {
        Some((options, featured)) => Node::Pity(Box::new(Attempt {
            rule: id.clone(),
            counter: Counter { rule: position, counts: Counts::UnfeaturedWins },
            ramp: featured.ramp(),
            takes_bonus: false,
            won: pick(options),
            lost: usual,
        })),
        None => usual,
    };
    Node::Pity(Box::new(Attempt {
        rule: id.clone(),
        counter: Counter { rule: position, counts: Counts::Failures },
        ramp: rule.ramp,
        takes_bonus: entry.bonus,
        won,
        lost: otherwise(catalog, entry),
    }))
}

pub fn reward(reward: &Reward) -> Node {
    let count = Count::between(reward.count.min.into(), reward.count.max.into());
    let once = match &reward.target {
        Target::Nothing => return Node::Nothing,
        Target::Item(item) => return Node::Item { item: item.clone(), count },
        Target::Table(table) => Node::Table(table.clone()),
        Target::Pick(options) => pick(options),
    };
    if reward.count == Band::ONE { once } else { Node::Repeat { times: count, body: Box::new(once) } }
}

fn pick(pick: &catalog::Pick) -> Node {
    let options =
        pick.options.iter().map(|option| Weighted { weight: option.weight, node: reward(&option.reward) });
    Node::Pick(Box::new(Pick {
        options: options.collect(),
        name: pick.name.clone(),
        prefer_unowned: pick.prefer_unowned,
    }))
}
