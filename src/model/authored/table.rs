use schemars::JsonSchema;
use serde::Deserialize;

use super::{Chance, Common, Count, Label, Notes, Written};
use crate::diagnostic::Cursor;
use crate::model::Id;

/// A loot table. Its entries do not compete: each rolls on its own, in the order written.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Table {
    /// The name that game code and other tables use.
    pub id: Id,
    /// What players see in place of the id, on the odds page.
    pub name: Option<Label>,
    /// What can drop.
    #[serde(default)]
    pub entries: Vec<Entry>,
    /// The least gold paid. Default 0.
    #[schemars(with = "Count", default, skip_serializing)]
    pub gold_min: Option<Count>,
    /// The most gold paid. Default 0.
    #[schemars(with = "Count", default, skip_serializing)]
    pub gold_max: Option<Count>,
    /// The XP paid, before the profile's band and the player's bonus.
    pub xp_base: Option<Count>,
    /// The table's format: 2, or 1 for a weighted table that `lootc migrate` converts.
    #[schemars(range(min = 1, max = 2))]
    pub version: Option<u32>,
    /// Version 1 only: how many weighted picks a roll makes. `lootc migrate` replaces it.
    #[schemars(with = "Count", default, skip_serializing)]
    pub rolls: Option<Count>,
    /// Version 1 only: the chance that the picks are made at all. Default 100.
    #[schemars(with = "Chance", default, skip_serializing)]
    pub chance_pct: Option<Chance>,
    #[serde(flatten)]
    pub common: Common,
}

/// One independent roll. It gives an `item`, rolls another `table`, or picks `one_of` several options.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Entry {
    /// The item it gives.
    pub item: Option<Id>,
    /// Another table to roll. That table's gold and XP are not paid.
    pub table: Option<Id>,
    /// Options of which each pick gives exactly one.
    pub one_of: Option<Box<[Choice]>>,
    /// What players see for this `one_of`, on the odds page.
    pub name: Option<Label>,
    /// The chance, such as `12.5`, `"12.5%"` or `"1/128"`. Default 100. Each whole 100 is a sure copy.
    #[schemars(with = "Chance", default, skip_serializing)]
    pub chance_pct: Option<Chance>,
    /// The least in each stack, or the fewest rolls or picks. Default 1.
    #[schemars(with = "Count", default, skip_serializing)]
    pub count_min: Option<Count>,
    /// The most in each stack, or the most rolls or picks. Default 1.
    #[schemars(with = "Count", default, skip_serializing)]
    pub count_max: Option<Count>,
    /// Set to false to ignore the player's drop bonus. Default true.
    #[schemars(with = "bool", default, skip_serializing)]
    pub bonus: Option<bool>,
    /// A pity rule that decides the chance, instead of `chance_pct`.
    pub pity: Option<Id>,
    /// What a win gives at the pity rule's `featured` chance.
    pub featured: Option<Box<[Choice]>>,
    /// Set to true to pick among the items the player lacks.
    #[serde(default)]
    pub prefer_unowned: bool,
    /// An entry that is rolled only when this one gives no copy.
    #[serde(rename = "else")]
    pub otherwise: Option<Box<Entry>>,
    /// Version 1 only: this entry's share of each pick. `lootc migrate` replaces it.
    #[schemars(with = "f64", default, skip_serializing, range(min = 0))]
    pub weight: Option<f64>,
    #[serde(flatten)]
    pub notes: Notes,
}

/// One option of a pick: an `item`, a `table`, a further `one_of`, or `nothing`.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Choice {
    /// The item it gives.
    pub item: Option<Id>,
    /// Another table to roll.
    pub table: Option<Id>,
    /// Options to pick from in turn.
    pub one_of: Option<Box<[Choice]>>,
    /// What players see for this `one_of`, on the odds page.
    pub name: Option<Label>,
    /// Set to true for the option that gives nothing.
    #[serde(default)]
    pub nothing: bool,
    /// Its share of the pick, against the other options' weights. Default 1.
    #[schemars(with = "f64", default, skip_serializing, range(min = 0))]
    pub weight: Option<f64>,
    /// The least in the stack, or the fewest rolls or picks. Default 1.
    #[schemars(with = "Count", default, skip_serializing)]
    pub count_min: Option<Count>,
    /// The most in the stack, or the most rolls or picks. Default 1.
    #[schemars(with = "Count", default, skip_serializing)]
    pub count_max: Option<Count>,
    #[serde(flatten)]
    pub notes: Notes,
}

/// The fields that say what an entry, an option or a cap's substitute gives.
#[derive(Clone, Copy)]
pub struct Gives<'a> {
    pub item: Option<&'a Id>,
    pub table: Option<&'a Id>,
    pub one_of: Option<&'a [Choice]>,
    pub name: Option<&'a Label>,
    pub count_min: Option<Count>,
    pub count_max: Option<Count>,
}

impl Gives<'_> {
    pub fn is_nothing(self) -> bool {
        self.item.is_none() && self.table.is_none() && self.one_of.is_none()
    }
}

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Entry(&'a Entry),
    /// With all the options of its pick.
    Choice(&'a Choice, &'a [Choice]),
}

impl<'a> Node<'a> {
    pub fn gives(self) -> Gives<'a> {
        let (Self::Entry(Entry { item, table, one_of, name, count_min, count_max, .. })
        | Self::Choice(Choice { item, table, one_of, name, count_min, count_max, .. }, _)) = self;
        let (item, table, one_of) = (item.as_ref(), table.as_ref(), one_of.as_deref());
        Gives { item, table, one_of, name: name.as_ref(), count_min: *count_min, count_max: *count_max }
    }

    fn walk(self, at: &Cursor<'_>, visit: &mut impl FnMut(Node<'a>, &Cursor<'_>)) {
        visit(self, at);
        let entry = if let Self::Entry(entry) = self { Some(entry) } else { None };
        let featured = entry.and_then(|entry| entry.featured.as_deref());
        for (key, choices) in [("featured", featured), ("one_of", self.gives().one_of)] {
            let choices = choices.unwrap_or_default();
            for (index, choice) in choices.iter().enumerate() {
                Self::Choice(choice, choices).walk(&at.nth(key, index), visit);
            }
        }
        if let Some(otherwise) = entry.and_then(|entry| entry.otherwise.as_deref()) {
            Self::Entry(otherwise).walk(&at.key("else"), visit);
        }
    }
}

impl Entry {
    /// It does nothing and draws nothing.
    pub fn is_null(&self) -> bool {
        Node::Entry(self).gives().is_nothing() && self.featured.is_none()
    }

    /// A key that only a version 2 entry can have.
    pub fn version_2_key(&self) -> Option<&'static str> {
        let keys = [
            ("chance_pct", self.chance_pct.is_some()),
            ("pity", self.pity.is_some()),
            ("else", self.otherwise.is_some()),
            ("one_of", self.one_of.is_some()),
            ("bonus", self.bonus.is_some()),
            ("featured", self.featured.is_some()),
            ("prefer_unowned", self.prefer_unowned),
        ];
        keys.into_iter().find_map(|(key, present)| present.then_some(key))
    }
}

impl Table {
    /// Whether it is a weighted version 1 table.
    pub fn is_legacy(&self) -> bool {
        self.version == Some(1)
            || self.rolls.is_some()
            || self.entries.iter().any(|entry| entry.weight.is_some())
    }

    /// Whether it is version 1 and also uses something that only version 2 has.
    pub fn is_mixed(&self) -> bool {
        self.is_legacy() && self.entries.iter().any(|entry| entry.version_2_key().is_some())
    }
}

impl Written<Table> {
    /// Visits every entry and option, those under `else` and in nested picks included.
    pub fn walk<'a>(&'a self, mut visit: impl FnMut(Node<'a>, &Cursor<'_>)) {
        for (index, entry) in self.body.entries.iter().enumerate() {
            Node::Entry(entry).walk(&self.at().nth("entries", index), &mut visit);
        }
    }
}
