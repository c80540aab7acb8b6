//! Content as designers write it. Doc comments here become the descriptions that editors show.

mod check;
mod common;
mod curve;
mod damage;
mod goal;
mod item;
mod node;
mod offer;
mod params;
mod patch;
mod pity;
mod profile;
mod scalar;
mod scenario;
mod table;
mod track;
mod varying;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

pub use self::check::{Check, Outcome, Side};
pub use self::common::{Common, Expectation, Notes};
pub use self::curve::{Curve, Shape};
pub use self::damage::Damage;
pub use self::goal::Goal;
pub use self::item::Item;
pub use self::node::{Gives, Node, walk_list};
pub use self::offer::{Offer, Tokens};
pub use self::params::{Constant, Param};
pub use self::patch::{Patch, Selector};
pub use self::pity::{Period, Pity};
pub use self::profile::Profile;
pub use self::scalar::{Chance, Count, Expression, Label};
pub use self::scenario::{Scenario, ScenarioSource};
pub use self::table::{Choice, Entry, Table, VERSION_1_MARK};
pub use self::track::{Cost, Effect, Track};
pub use self::varying::{Amount, Factor, Given, Pairs, Varying, Weight, When, Working, spelled};
use super::id::Id;
use super::kind::{Kind, with_kinds};
use crate::diagnostic::{Cursor, Place};
use crate::tree::{DecodeError, Value};

/// It is the same allocation for as long as its file is unchanged.
pub type Written<T> = Arc<Definition<T>>;

/// A definition, and where it was written.
#[derive(Debug)]
pub struct Definition<T> {
    pub place: Place,
    pub id: Id,
    /// False when parts were left out because they failed the schema.
    pub whole: bool,
    pub body: T,
}

impl<T> Definition<T> {
    pub fn at(&self) -> Cursor<'_> {
        Cursor::At(&self.place)
    }
}

/// What every definition has, whatever its kind.
#[derive(Clone, Copy)]
pub struct Header<'d> {
    pub kind: Kind,
    pub id: &'d Id,
    pub place: &'d Place,
    pub common: &'d Common,
}

macro_rules! definitions {
    ($($kind:ident $section:ident $noun:literal,)*) => {
        /// A content file: any of these sections, each a list of definitions.
        #[derive(JsonSchema)]
        #[schemars(deny_unknown_fields)]
        #[expect(dead_code, reason = "only its schema is used; definitions are decoded one by one")]
        pub struct File {
            /// Where an editor finds this schema. lootc ignores it.
            #[schemars(rename = "$schema")]
            schema: Option<String>,
            /// The content format: 2, or 1 for weighted tables that `lootc migrate` converts.
            #[schemars(range(min = 1, max = 2))]
            version: Option<u32>,
            $(
                #[schemars(description = concat!("Each ", $noun, " defined in this file."))]
                $section: Option<Vec<$kind>>,
            )*
        }

        /// Every definition that could be read, in the order of the files.
        #[derive(Clone, Debug, Default)]
        pub struct Definitions { $(pub $section: Vec<Written<$kind>>,)* }

        impl Definitions {
            pub fn decode(&mut self, kind: Kind, value: &Value, place: &Place, whole: bool) -> Result<(), DecodeError> {
                match kind {$(
                    Kind::$kind => {
                        let body = $kind::deserialize(value)?;
                        self.$section.push(Arc::new(Definition { place: place.clone(), id: body.id.clone(), whole, body }));
                    }
                )*}
                Ok(())
            }

            pub fn append(&mut self, mut other: Self) {
                $(self.$section.append(&mut other.$section);)*
            }

            pub fn headers(&self) -> impl Iterator<Item = Header<'_>> {
                std::iter::empty()$(.chain(self.$section.iter().map(|written| Header {
                    kind: Kind::$kind,
                    id: &written.id,
                    place: &written.place,
                    common: &written.body.common,
                })))*
            }
        }
    };
}
with_kinds!(definitions);

impl Definitions {
    /// Takes each table as version 1 unless it says its version or uses something that only version 2 has.
    /// For definitions that were just read, and are not yet shared.
    pub fn assume_legacy(&mut self, are_versions_inferred: bool) {
        for table in self.tables.iter_mut().filter_map(Arc::get_mut).map(|table| &mut table.body) {
            let says_its_version = table.version.is_some() && !are_versions_inferred;
            let could_be_legacy = table.entries.iter().all(|entry| entry.version_2_key().is_none());
            if could_be_legacy && !says_its_version && !table.entries.is_empty() {
                table.version = Some(1);
            }
        }
    }
}
