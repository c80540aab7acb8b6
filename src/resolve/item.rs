use crate::model::authored::{self, Label};
use crate::model::catalog::Item;

pub fn item(written: &authored::Item) -> Item {
    Item {
        declared: true,
        name: unless_empty(written.name.as_ref()),
        rarity: unless_empty(written.rarity.as_ref()),
        tags: written.tags.iter().map(|tag| tag.0.clone()).collect(),
        // Adding 0 turns -0 into 0, so that equal values compile to equal bytes.
        value: written.value.map(|value| value + 0.0),
        meta: written.common.notes.meta.clone(),
    }
}

/// The compiled form cannot tell empty text from none.
pub fn unless_empty(label: Option<&Label>) -> Option<Box<str>> {
    label.map(|label| label.0.clone()).filter(|text| !text.is_empty())
}
