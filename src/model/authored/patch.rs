use schemars::JsonSchema;
use serde::Deserialize;

use super::{Common, Entry, Factor, Label, Notes, Varying, When};
use crate::model::Id;

/// A change to many tables at once, such as an event.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Patch {
    /// Its name. Patches add their entries in order of id.
    pub id: Id,
    /// When it is in force, such as `rune_event`. By default, always.
    pub when: Option<When>,
    /// The ids of the tables to change, with `*` for any text. Tables that extend them change too. By default, all.
    pub tables: Option<Vec<Id>>,
    /// Entries and options to leave out.
    #[serde(default)]
    pub remove: Vec<Removal>,
    /// Chances and weights to multiply.
    #[serde(default)]
    pub scale: Vec<Scaling>,
    /// Entries to add at the end of each table.
    #[serde(default)]
    pub add: Vec<Entry>,
    #[serde(flatten)]
    pub common: Common,
}

// Which entries and options are meant. Each key that is given must match.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Selector {
    /// Those that give this item.
    pub item: Option<Id>,
    /// Those that roll this table.
    pub table: Option<Id>,
    /// Those that give an item with this tag.
    pub tag: Option<Label>,
    /// Those that give an item of this rarity.
    pub rarity: Option<Label>,
}

/// What a patch leaves out, by `item`, `table`, `tag` or `rarity`.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Removal {
    #[serde(flatten)]
    pub selector: Selector,
    #[serde(flatten)]
    pub _notes: Notes,
}

/// What a patch multiplies, by `item`, `table`, `tag` or `rarity`.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Scaling {
    #[serde(flatten)]
    pub selector: Selector,
    /// What an entry's chance or an option's weight is multiplied by. Pity is left as it is.
    pub factor: Varying<Factor>,
    #[serde(flatten)]
    pub _notes: Notes,
}
