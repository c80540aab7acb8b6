//! The rarities and tags that some item has on one side only. Their figures move though no drop does.

use rustc_hash::FxHashSet;

use crate::analyze::figures::trail::Trail;
use crate::model::Id;
use crate::model::catalog::Catalog;

pub struct Relabelled(FxHashSet<Id>);

impl Relabelled {
    pub fn between(old: &Catalog, new: &Catalog) -> Self {
        let mut labels = FxHashSet::default();
        for (id, after) in &new.items {
            let Some(before) = old.items.get(id) else { continue };
            if before.rarity != after.rarity {
                labels.extend(before.rarity.iter().chain(&after.rarity).map(|rarity| Id::new(rarity)));
            }
            let tags = before.tags.iter().chain(&after.tags);
            let on_one_side = tags.filter(|tag| before.tags.contains(tag) != after.tags.contains(tag));
            labels.extend(on_one_side.map(|tag| Id::new(tag)));
        }
        Self(labels)
    }

    pub fn has_group_of(&self, figure: &Trail) -> bool {
        figure.group().is_some_and(|group| self.0.contains(group))
    }
}
