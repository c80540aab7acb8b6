//! The tree of figures.

pub mod declaration;
pub mod differences;
pub mod node;
pub mod pity;
pub mod scenario;
pub mod table;
pub mod trail;

use rayon::prelude::*;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use self::declaration::declare;
use self::node::Figure;
use self::pity::PityFigures;
use self::scenario::ScenarioFigures;
use self::table::TableFigures;
use super::batches::{StreamedFigures, StreamedMap, in_batches};
use super::check::CheckFigures;
use super::context::{ConstantFigures, ParamFigures, PatchFigures};
use super::curve::CurveFigures;
use super::damage::DamageFigures;
use super::goal::GoalFigures;
use super::item::ItemFigures;
use super::offer::OfferFigures;
use super::profile::ProfileFigures;
use super::track::TrackFigures;
use super::{Analyzer, Bar, Spread};
use crate::model::catalog::ById;
use crate::model::{Id, Kind};

/// The figures under one id of the tree.
pub struct Branch {
    /// A definition's, or a pairing's.
    pub id: Id,
    pub figures: Box<dyn Figure + Send + Sync>,
}

/// Content that has none of these kinds prints as it did before there were any.
fn is_listed_when_empty(kind: Kind) -> bool {
    !matches!(kind, Kind::Param | Kind::Constant | Kind::Patch | Kind::Goal)
}

impl Analyzer<'_> {
    fn given(&self) -> Option<serde_json::Value> {
        let catalog = self.catalog;
        (!catalog.params.is_empty()).then(|| catalog.values.to_json(&catalog.params))
    }
}

macro_rules! sections {
    ($($kind:ident $section:ident: $type:ident = $method:ident,)*) => {
        #[derive(Debug, Default)]
        pub struct Figures {
            /// The values of the parameters that the figures hold for, if the content has any.
            pub given: Option<serde_json::Value>,
            $(pub $section: ById<$type>,)*
        }

        impl Serialize for Figures {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut sections = serializer.serialize_map(None)?;
                if let Some(given) = &self.given {
                    sections.serialize_entry("given", given)?;
                }
                $(if is_listed_when_empty(Kind::$kind) || !self.$section.is_empty() {
                    sections.serialize_entry(stringify!($section), &self.$section)?;
                })*
                sections.end()
            }
        }

        impl Serialize for StreamedFigures<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let Self { analyzer, wanted } = self;
                let mut sections = serializer.serialize_map(None)?;
                if let Some(given) = analyzer.given() {
                    sections.serialize_entry("given", &given)?;
                }
                $(
                    let ids = || analyzer.catalog.$section.keys().filter(|id| wanted(Kind::$kind, id));
                    let branches = |id| -> Vec<(Id, $type)> { analyzer.$method(id).under_ids(id) };
                    if is_listed_when_empty(Kind::$kind) || ids().next().is_some() {
                        let figures = StreamedMap(|| in_batches(ids(), branches).flatten());
                        sections.serialize_entry(stringify!($section), &figures)?;
                    }
                )*
                sections.end()
            }
        }

        impl Analyzer<'_> {
            /// The figures of the definitions that `wanted` accepts, on all cores.
            pub fn figures(&self, wanted: impl Fn(Kind, &Id) -> bool + Sync) -> Figures {
                Figures {given: self.given(), $(
                    $section: (self.catalog.$section.par_keys().filter(|id| wanted(Kind::$kind, id)))
                        .flat_map_iter(|id| self.$method(id).under_ids(id))
                        .collect::<Vec<_>>()
                        .into_iter()
                        .collect(),
                )*}
            }

            /// One definition's branches of the tree: one, or one for each pairing of a ladder.
            pub fn branches(&self, kind: Kind, id: &Id) -> Vec<Branch> {
                match kind {$(
                    Kind::$kind => (self.$method(id).under_ids(id).into_iter())
                        .map(|(id, figures): (Id, $type)| Branch { id, figures: Box::new(figures) })
                        .collect(),
                )*}
            }
        }
    };
}

sections! {
    Table tables: TableFigures = table,
    Profile profiles: ProfileFigures = profile,
    Pity pity: PityFigures = pity,
    Curve curves: CurveFigures = curve,
    Track tracks: TrackFigures = track,
    Scenario scenarios: ScenarioFigures = scenario,
    Offer offers: OfferFigures = offer,
    Check checks: CheckFigures = check,
    Damage damage: DamageFigures = damage,
    Item items: ItemFigures = item,
    Param params: ParamFigures = param,
    Constant constants: ConstantFigures = constant,
    Patch patches: PatchFigures = patch,
    Goal goals: GoalFigures = goal,
}

declare! {
    Spread {
        min => shown(Any, "{group}, min"),
        max => shown(Any, "{group}, max"),
        mean => gated(Any, "{group}, mean"),
    }
}

declare! {
    Bar {
        from => detail(Count, "{group}, from"),
        to => detail(Count, "{group}, to"),
        chance_pct => detail(Percent, "{group}"),
    }
}

/// Most definitions have their figures under their own id; a ladder brings ids of its own.
trait UnderIds<F> {
    fn under_ids(self, id: &Id) -> Vec<(Id, F)>;
}

impl<F> UnderIds<F> for F {
    fn under_ids(self, id: &Id) -> Vec<(Id, F)> {
        vec![(id.clone(), self)]
    }
}

impl<F> UnderIds<F> for Vec<(Id, F)> {
    fn under_ids(self, _: &Id) -> Self {
        self
    }
}
