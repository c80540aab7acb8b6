use crate::model::authored::{self, Label};
use crate::model::catalog::Item;

pub fn item(written: &authored::Item) -> Item {
    let text = |label: &Label| label.0.clone();
    Item {
        declared: true,
        name: written.name.as_ref().map(text).filter(|name| !name.is_empty()),
        rarity: written.rarity.as_ref().map(text).filter(|rarity| !rarity.is_empty()),
        tags: written.tags.iter().map(text).collect(),
        // Adding 0 turns -0 into 0, so that equal values compile to equal bytes.
        value: written.value.map(|value| value + 0.0),
        meta: written.common.notes.meta.clone(),
    }
}
