//! Content as resolved: names checked, chances in billionths, costs as plain numbers. This is
//! exactly what ships, so every figure is computed from here.

mod check;
mod condition;
mod goal;
mod item;
mod lookup;
mod params;
mod pity;
mod profile;
mod progression;
mod specialise;
mod table;
mod users;
mod walk;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use serde::Serialize;

pub use self::check::{Attack, Check, Damage, Outcome, Pairing, Rung};
pub use self::condition::{Condition, Next, Region, Search, Test, nearest_defaults};
pub use self::goal::{Activity, Goal, Want};
pub use self::item::Item;
pub use self::lookup::{Axis, Lookup, Number, region_of};
pub use self::params::{Constant, Domain, Given, Misfit, Param, Patch};
pub use self::pity::{Cap, Featured, Pity};
pub use self::profile::Profile;
pub use self::progression::{
    Curve, Offer, Payment, Price, Requirement, Scenario, ScenarioSource, Tokens, Track,
};
pub use self::table::{
    Band, Choice, Entry, Origin, Pick, Reward, Table, Target, Trigger, VaryingCount, VaryingPay,
};
pub use self::users::{Use, with_users};
pub use self::walk::Part;
use super::id::Id;
use super::kind::{Kind, with_kinds};
use crate::tree::Value;

/// Ordered by id.
pub type ById<T> = IndexMap<Id, T, FxBuildHasher>;
/// The designer's own data, which only the JSON export keeps.
pub type Meta = Option<Box<Value>>;
pub type Reference<'c> = (Kind, &'c Id);

/// Items that need no declaring, and add to the tables' own gold and XP in scenarios.
pub const GOLD: &str = "gold";
pub const XP: &str = "xp";

pub trait Refers {
    /// Calls `visit` with every definition this one names.
    fn each_reference<'c>(&'c self, _visit: &mut dyn FnMut(Reference<'c>)) {}
}

macro_rules! catalog {
    ($($kind:ident $section:ident $noun:literal,)*) => {
        /// Holds no dangling reference and no loop: what depends on a broken definition is left out.
        #[derive(Clone, Debug, Default, PartialEq, Serialize)]
        pub struct Catalog {
            $(pub $section: ById<$kind>,)*
            /// A value for every parameter, under which `tables` are written out: at first, the defaults.
            #[serde(skip)]
            pub values: Given,
        }

        impl Catalog {
            pub fn ids(&self, kind: Kind) -> Vec<&Id> {
                match kind { $(Kind::$kind => self.$section.keys().collect(),)* }
            }

            pub fn get(&self, kind: Kind, id: &str) -> Option<&dyn Refers> {
                match kind { $(Kind::$kind => self.$section.get(id).map(|found| found as &dyn Refers),)* }
            }

            pub fn has_same(&self, other: &Self, kind: Kind, id: &str) -> bool {
                match kind { $(Kind::$kind => self.$section.get(id) == other.$section.get(id),)* }
            }

            pub fn retain(&mut self, keep: impl Fn(Kind, &Id) -> bool) {
                $(self.$section.retain(|id, _| keep(Kind::$kind, id));)*
            }
        }
    };
}
with_kinds!(catalog);

impl Catalog {
    pub fn all(&self) -> impl Iterator<Item = Reference<'_>> {
        Kind::ALL.iter().flat_map(|&kind| self.ids(kind).into_iter().map(move |id| (kind, id)))
    }

    pub fn references(&self, (kind, id): Reference<'_>) -> Vec<Reference<'_>> {
        let mut found = Vec::new();
        if let Some(definition) = self.get(kind, id) {
            definition.each_reference(&mut |reference| found.push(reference));
        }
        found
    }

    /// The pity rules that a roll of the table can reach.
    pub fn rules_within<'c>(&'c self, table: &'c Id) -> Vec<&'c Id> {
        let reached = self.reached_from([(Kind::Table, table)]);
        reached.into_iter().filter_map(|(kind, id)| (kind == Kind::Pity).then_some(id)).collect()
    }

    /// These definitions, and all but items that they depend on however indirectly.
    pub fn reached_from<'c>(
        &'c self,
        starts: impl IntoIterator<Item = Reference<'c>>,
    ) -> IndexSet<Reference<'c>, FxBuildHasher> {
        let mut reached: IndexSet<_, _> = starts.into_iter().collect();
        let mut followed = 0;
        while let Some(&next) = reached.get_index(followed) {
            reached.extend(self.references(next).into_iter().filter(|(kind, _)| *kind != Kind::Item));
            followed += 1;
        }
        reached
    }

    /// The profile named `default`, else the only one, else the built-in defaults.
    pub fn default_profile(&self) -> Profile {
        let only = self.profiles.values().next().filter(|_| self.profiles.len() == 1);
        self.profiles.get("default").or(only).cloned().unwrap_or_default()
    }

    /// The name players see.
    pub fn item_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.items.get(id).and_then(|item| item.name.as_deref()).unwrap_or(id)
    }
}
