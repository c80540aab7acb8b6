//! Compiled definitions in the form that a designer would write them.
//!
//! Every struct is taken apart without `..`, so a field that is added to the catalog does not
//! compile until it says here how it reaches players.

mod dice;
mod pity;
mod progression;
mod table;
mod varying;

use self::varying::In;
use super::shape::{Bearing, Field, Shape};
use crate::model::catalog::*;
use crate::model::{Id, Kind};
use crate::runtime::bonus::percent;
use crate::runtime::profile;
use crate::tree::Value;

/// `None` if the catalog has no such definition.
pub fn form_of(catalog: &Catalog, kind: Kind, id: &str) -> Option<Shape> {
    let params = &catalog.params;
    match kind {
        Kind::Item => catalog.items.get(id).form(),
        Kind::Table => catalog.tables.get(id).map(|table| In(params, table)).form(),
        Kind::Profile => catalog.profiles.get(id).form(),
        Kind::Pity => catalog.pity.get(id).map(|rule| In(params, rule)).form(),
        Kind::Curve => catalog.curves.get(id).form(),
        Kind::Track => catalog.tracks.get(id).form(),
        Kind::Scenario => catalog.scenarios.get(id).map(|scenario| In(params, scenario)).form(),
        Kind::Offer => catalog.offers.get(id).form(),
        Kind::Check => catalog.checks.get(id).form(),
        Kind::Damage => catalog.damage.get(id).form(),
        Kind::Param => catalog.params.get(id).form(),
        Kind::Constant => catalog.constants.get(id).form(),
        Kind::Patch => catalog.patches.get(id).form(),
        Kind::Goal => catalog.goals.get(id).map(|goal| In(params, goal)).form(),
    }
}

trait Form {
    /// `None` for what would be left unwritten.
    fn form(&self) -> Option<Shape>;
}

#[derive(Clone, Default)]
struct Fields(Vec<Field>);

impl Fields {
    fn with(mut self, bearing: Bearing, key: &str, value: impl Form) -> Self {
        self.0.extend(value.form().map(|shape| Field { key: key.into(), bearing, shape }));
        self
    }

    fn measured(self, key: &str, value: impl Form) -> Self {
        self.with(Bearing::Measured, key, value)
    }

    fn told(self, key: &str, value: impl Form) -> Self {
        self.with(Bearing::Told, key, value)
    }

    fn felt(self, key: &str, value: impl Form) -> Self {
        self.with(Bearing::Felt, key, value)
    }

    fn derived(self, key: &str, value: impl Form) -> Self {
        self.with(Bearing::Derived, key, value)
    }

    fn done(self) -> Option<Shape> {
        Some(Shape::Map(self.0))
    }
}

impl Form for Item {
    fn form(&self) -> Option<Shape> {
        let Self { declared, name, rarity, tags, value, meta } = self;
        // A free name is no definition: it comes and goes with the entries that use it.
        if *self == Self::default() {
            return None;
        }
        let fields = Fields::default().told("name", name).told("rarity", rarity).told("tags", tags);
        fields
            .measured("value", value)
            .told("meta", meta)
            .told("declared", (!declared).then_some(false))
            .done()
    }
}

impl Form for Profile {
    fn form(&self) -> Option<Shape> {
        let Self { rules: profile::Profile { xp_min, xp_max, drop_bonus_cap }, chance_cap, revision, meta } =
            self;
        let exactly = |factor: &profile::Factor| {
            let [whole, first, second, third] = factor.0;
            let digits = format!("{whole}.{first:09}{second:09}{third:09}");
            Box::<str>::from(digits.trim_end_matches('0').trim_end_matches('.'))
        };
        Fields::default()
            .measured("xp_band_min_pct", exactly(xp_min))
            .measured("xp_band_max_pct", exactly(xp_max))
            .measured("drop_bonus_cap_pct", drop_bonus_cap.pct())
            .told("chance_cap_pct", percent(*chance_cap))
            .told("revision", revision)
            .told("meta", meta)
            .done()
    }
}

impl Form for Param {
    fn form(&self) -> Option<Shape> {
        let Self { domain, default, meta } = self;
        // Values of different kinds cannot be compared, so no figure shows what a new kind does.
        let fields = match domain {
            Domain::Number { min, max } => Fields::default()
                .felt("kind", "number")
                .measured("min", i64::from(*min))
                .measured("max", i64::from(*max)),
            Domain::Choice { values } => Fields::default().felt("kind", "choice").measured("values", values),
            Domain::Flag => Fields::default().felt("kind", "flag"),
        };
        fields.measured("default", &*domain.spell(*default)).told("meta", meta).done()
    }
}

impl Form for Constant {
    fn form(&self) -> Option<Shape> {
        let Self { value, meta } = self;
        Fields::default().measured("value", value).told("meta", meta).done()
    }
}

impl Form for Patch {
    fn form(&self) -> Option<Shape> {
        let Self { when, tables, meta } = self;
        Fields::default().measured("when", when).told("tables", tables).told("meta", meta).done()
    }
}

macro_rules! scalars {
    ($($($type:ty),+ => |$value:ident| $scalar:expr;)*) => {$($(
        impl Form for $type {
            fn form(&self) -> Option<Shape> {
                let $value = self;
                Some(Shape::Scalar($scalar))
            }
        }
    )+)*};
}

scalars! {
    bool => |flag| Value::Bool(*flag);
    u32 => |whole| Value::Int((*whole).into());
    i64 => |whole| Value::Int(*whole);
    u64 => |whole| i64::try_from(*whole).map_or(Value::Float(*whole as f64), Value::Int);
    f64 => |number| Value::number(*number);
    str, Id => |text| Value::text(text);
}

impl Form for Shape {
    fn form(&self) -> Option<Shape> {
        Some(self.clone())
    }
}

impl Form for Value {
    fn form(&self) -> Option<Shape> {
        Some(Shape::verbatim(self))
    }
}

impl Form for Fields {
    fn form(&self) -> Option<Shape> {
        self.clone().done()
    }
}

impl<F: Form + ?Sized> Form for &F {
    fn form(&self) -> Option<Shape> {
        F::form(self)
    }
}

impl<F: Form + ?Sized> Form for Box<F> {
    fn form(&self) -> Option<Shape> {
        F::form(self)
    }
}

impl<F: Form> Form for Option<F> {
    fn form(&self) -> Option<Shape> {
        self.as_ref()?.form()
    }
}

impl<F: Form> Form for Vec<F> {
    fn form(&self) -> Option<Shape> {
        Some(Shape::List(self.iter().filter_map(F::form).collect()))
    }
}

impl<F: Form> Form for [F] {
    fn form(&self) -> Option<Shape> {
        Some(Shape::List(self.iter().filter_map(F::form).collect()))
    }
}

impl<F: Form> Form for std::sync::Arc<F> {
    fn form(&self) -> Option<Shape> {
        F::form(self)
    }
}
