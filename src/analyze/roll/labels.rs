//! The rarities and tags that sort items into groups.

use std::collections::BTreeSet;

use crate::model::Id;
use crate::model::catalog::{Catalog, Item};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    Rarity(Id),
    Tag(Id),
}

pub struct Labels {
    /// In order. A group is known by its position here.
    pub all: Vec<Label>,
    /// By the item's position.
    groups: Vec<Vec<usize>>,
}

impl Labels {
    pub fn of(catalog: &Catalog) -> Self {
        let all: BTreeSet<Label> = catalog.items.values().flat_map(labels_of).collect();
        let all: Vec<Label> = all.into_iter().collect();
        let positions =
            |item| labels_of(item).iter().filter_map(|label| all.binary_search(label).ok()).collect();
        let groups = catalog.items.values().map(positions).collect();
        Self { all, groups }
    }

    /// In order. Gold and XP may have a position past the items, and are then in no group.
    pub fn groups_of(&self, item: usize) -> &[usize] {
        self.groups.get(item).map_or(&[], Vec::as_slice)
    }
}

fn labels_of(item: &Item) -> BTreeSet<Label> {
    let rarity = item.rarity.iter().map(|rarity| Label::Rarity(Id::new(rarity)));
    rarity.chain(item.tags.iter().map(|tag| Label::Tag(Id::new(tag)))).collect()
}
