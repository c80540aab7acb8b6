//! The tree of figures.

pub mod declaration;
pub mod differences;
pub mod node;
pub mod pity;
pub mod scenario;
pub mod table;
pub mod trail;

use rayon::prelude::*;
use serde::Serialize;

use self::declaration::declare;
use self::node::Figure;
use self::pity::PityFigures;
use self::scenario::ScenarioFigures;
use self::table::TableFigures;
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

macro_rules! sections {
    ($($(#[$attribute:meta])* $kind:ident $section:ident: $type:ident = $method:ident,)*) => {
        #[derive(Debug, Default, Serialize)]
        pub struct Figures {
            /// The values of the parameters that the figures hold for, if the content has any.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub given: Option<serde_json::Value>,
            $($(#[$attribute])* pub $section: ById<$type>,)*
        }

        impl Analyzer<'_> {
            /// The figures of the definitions that `wanted` accepts, on all cores.
            pub fn figures(&self, wanted: impl Fn(Kind, &Id) -> bool + Sync) -> Figures {
                let catalog = self.catalog;
                let given = (!catalog.params.is_empty()).then(|| catalog.values.to_json(&catalog.params));
                Figures {given, $(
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
    #[serde(skip_serializing_if = "ById::is_empty")]
    Param params: ParamFigures = param,
    #[serde(skip_serializing_if = "ById::is_empty")]
    Constant constants: ConstantFigures = constant,
    #[serde(skip_serializing_if = "ById::is_empty")]
    Patch patches: PatchFigures = patch,
    #[serde(skip_serializing_if = "ById::is_empty")]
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
