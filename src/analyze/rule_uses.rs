//! Where a pity rule is attempted, and what it features there.

use indexmap::IndexSet;

use super::Analyzer;
use super::breakdown::option_chances;
use crate::model::Id;
use crate::plan::{Attempt, Node};
use crate::runtime::bonus::Bonus;
use crate::runtime::pity::Ramp;

/// One entry, or one `else`, that names a rule.
pub struct RuleUse<'p> {
    pub table: &'p Id,
    pub attempt: &'p Attempt,
}

impl<'p> RuleUse<'p> {
    /// The draw that decides whether a win here is featured.
    pub fn featured(&self) -> Option<&'p Attempt> {
        match &self.attempt.won {
            Node::Pity(featured) => Some(featured),
            _ => None,
        }
    }
}

impl Ramp {
    /// Whether failures ever change the chance, with no bonus.
    pub fn moves(self) -> bool {
        self.chance(0, Bonus::NONE) != self.chance(u32::MAX.into(), Bonus::NONE)
    }
}

impl Analyzer<'_> {
    pub fn uses_of(&self, rule: &Id) -> Vec<RuleUse<'_>> {
        let mut uses = Vec::new();
        for table in self.catalog.tables.keys() {
            for link in self.plan(table).entries().iter().flat_map(Node::links) {
                if let Node::Pity(attempt) = link
                    && attempt.rule == *rule
                {
                    uses.push(RuleUse { table, attempt });
                }
            }
        }
        uses
    }

    /// The items that a featured win can give.
    pub fn featured_items<'a>(&'a self, featured: &'a Attempt) -> IndexSet<&'a Id> {
        let mut items = IndexSet::new();
        self.add_items(&featured.won, &mut items);
        items
    }

    fn add_items<'a>(&'a self, reward: &'a Node, items: &mut IndexSet<&'a Id>) {
        match reward {
            Node::Item { item, count } if count.max() > 0 => drop(items.insert(item)),
            Node::Repeat { times, body } if times.max() > 0 => self.add_items(body, items),
            Node::Pick(pick) => option_chances(pick).for_each(|(option, _)| self.add_items(option, items)),
            Node::Table(table) => {
                let possible =
                    self.rolls.averages.of_nested(table).shares.iter().filter(|share| share.gain.max > 0);
                let known = possible.filter_map(|share| self.catalog.items.get_index(share.item));
                items.extend(known.map(|(item, _)| item));
            }
            _ => {}
        }
    }
}
