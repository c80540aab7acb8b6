//! Compiled definitions in the form that a designer would write them.
//!
//! Every struct is taken apart without `..`, so a field that is added to the catalog does not
//! compile until it says here how it reaches players.

use super::shape::{Bearing, Field, Shape};
use crate::model::catalog::*;
use crate::model::dice::{Dice, Term};
use crate::model::{Id, Kind};
use crate::runtime::bonus::percent;
use crate::runtime::profile;
use crate::runtime::ramp::{Ramp, Slope};
use crate::tree::Value;

/// `None` if the catalog has no such definition.
pub fn form_of(catalog: &Catalog, kind: Kind, id: &str) -> Option<Shape> {
    match kind {
        Kind::Item => catalog.items.get(id).form(),
        Kind::Table => catalog.tables.get(id).form(),
        Kind::Profile => catalog.profiles.get(id).form(),
        Kind::Pity => catalog.pity.get(id).form(),
        Kind::Curve => catalog.curves.get(id).form(),
        Kind::Track => catalog.tracks.get(id).form(),
        Kind::Scenario => catalog.scenarios.get(id).form(),
        Kind::Offer => catalog.offers.get(id).form(),
        Kind::Check => catalog.checks.get(id).form(),
        Kind::Damage => catalog.damage.get(id).form(),
        Kind::Param => catalog.params.get(id).form(),
        Kind::Constant => catalog.constants.get(id).form(),
        Kind::Patch => catalog.patches.get(id).form(),
        Kind::Goal => catalog.goals.get(id).form(),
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

    /// `bearing` is that of what is given.
    fn reward(self, bearing: Bearing, reward: &Reward) -> Self {
        let Reward { target, count: Band { min, max }, dice, varying_count } = reward;
        let fields = match target {
            Target::Nothing => self.with(bearing, "nothing", true),
            Target::Item(item) => self.with(bearing, "item", item),
            Target::Table(table) => self.with(bearing, "table", table),
            Target::Pick(pick) => {
                let Pick { name, prefer_unowned, unique, options } = &**pick;
                self.with(bearing, "one_of", options)
                    .felt("prefer_unowned", prefer_unowned)
                    .measured("unique", unique)
                    .told("name", name)
            }
        };
        fields
            .measured("count_min", min)
            .measured("count_max", max)
            .measured("count", dice)
            .felt("varying_count", Verbatim(varying_count))
    }

    /// An entry may have two picks, so the keys of the featured one have a prefix.
    fn featured(self, pick: Option<&Pick>) -> Self {
        let Some(Pick { name, prefer_unowned, unique, options }) = pick else { return self };
        self.measured("featured", options)
            .felt("featured.prefer_unowned", prefer_unowned)
            .measured("featured.unique", unique)
            .told("featured.name", name)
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

impl Form for Table {
    fn form(&self) -> Option<Shape> {
        let Self { gold: Band { min, max }, xp_base, varying_pay, entries, template: _, name, meta } =
            self.as_shipped();
        Fields::default()
            .told("name", name)
            .measured("gold_min", min)
            .measured("gold_max", max)
            .measured("xp_base", xp_base)
            .felt("varying_pay", Verbatim(varying_pay))
            .measured("entries", &entries[..])
            .told("meta", meta)
            .done()
    }
}

impl Form for Entry {
    fn form(&self) -> Option<Shape> {
        let Self { when, odds, varying_chance, bonus, reward, featured, with, otherwise, meta, origin: _ } =
            self;
        let fields = Fields::default().reward(Bearing::Measured, reward).featured(featured.as_deref());
        let fields = match odds {
            Odds::Flat(chance) => fields.measured("chance_pct", percent(*chance)),
            // Another rule is another counter, with its own cap and tokens.
            Odds::Pity(rule) => fields.felt("pity", rule),
        };
        let fields = fields
            .felt("when", when)
            .felt("varying_chance", Verbatim(varying_chance))
            .measured("with", &with[..]);
        fields.measured("bonus", bonus).measured("else", otherwise).told("meta", meta).done()
    }
}

impl Form for Choice {
    fn form(&self) -> Option<Shape> {
        let Self { when, weight, varying_weight, reward, with, meta, origin: _ } = self;
        Fields::default()
            .reward(Bearing::Measured, reward)
            .measured("weight", weight)
            .felt("when", when)
            .felt("varying_weight", Verbatim(varying_weight))
            .measured("with", &with[..])
            .told("meta", meta)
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

impl Form for Pity {
    fn form(&self) -> Option<Shape> {
        let Self { ramp, advertised, cap, tokens_to_choose, featured, reset_by, advanced_by, name, meta } =
            self;
        let Ramp { base, step, after_failures, later_slopes, hard_at } = ramp;
        Fields::default()
            .told("name", name)
            .measured("base_pct", percent((*base).into()))
            .measured("step_pct", percent((*step).into()))
            .measured("after_failures", after_failures)
            .measured("steps", &later_slopes[..])
            .felt("reset_by", reset_by)
            .felt("advanced_by", advanced_by)
            .measured("hard_at", hard_at)
            .told("advertised_pct", advertised.map(|chance| percent(chance.into())))
            .measured("cap", cap)
            .measured("tokens_to_choose", tokens_to_choose)
            .measured("featured", featured)
            .told("meta", meta)
            .done()
    }
}

impl Form for Cap {
    fn form(&self) -> Option<Shape> {
        let Self { max, per, instead } = self;
        let instead =
            Fields::default().reward(Bearing::Felt, instead).derived("mean_count", instead.count.mean());
        Fields::default().measured("max", max).felt("per", per.name()).measured("instead", instead).done()
    }
}

impl Form for Featured {
    fn form(&self) -> Option<Shape> {
        let Self { chance, guarantee_after } = self;
        let fields = Fields::default().measured("chance_pct", percent((*chance).into()));
        fields.measured("guarantee_after", guarantee_after).done()
    }
}

impl Form for Curve {
    fn form(&self) -> Option<Shape> {
        let Self { first_level, values, meta } = self;
        Fields::default()
            .measured("first_level", first_level)
            .measured("values", values)
            .told("meta", meta)
            .done()
    }
}

impl Form for Track {
    fn form(&self) -> Option<Shape> {
        let Self { key, currency, curve, costs, also, requires, effects, meta } = self;
        // A level that only one side has is compared with nothing, so the top levels are compared.
        let effect = Fields::default().measured("values", effects).derived("at_top_level", effects.last());
        Fields::default()
            .felt("key", key)
            .felt("currency", currency)
            .measured("max_level", costs.len() as u64)
            .measured("cost", Fields::default().measured("curve", curve).measured("values", costs))
            .felt("also", Verbatim(also))
            .felt("requires", Verbatim(requires))
            .measured("effect", effect)
            .told("meta", meta)
            .done()
    }
}

impl Form for Scenario {
    fn form(&self) -> Option<Shape> {
        let Self { minutes, drop_bonus, given, runs_per_day, sources, meta } = self;
        Fields::default()
            .measured("minutes", minutes)
            .measured("drop_bonus_pct", drop_bonus.map(|bonus| bonus.pct()))
            .measured("given", Verbatim(given))
            .measured("runs_per_day", runs_per_day)
            .measured("sources", sources)
            .told("meta", meta)
            .done()
    }
}

impl Form for ScenarioSource {
    fn form(&self) -> Option<Shape> {
        let Self { payment, times, given, meta } = self;
        let fields = match payment {
            Payment::Table { table } => Fields::default().measured("table", table),
            Payment::Item { item, amount, curve } => {
                Fields::default().measured("item", item).measured("count", amount).measured("curve", curve)
            }
        };
        fields.measured("times", times).measured("given", Verbatim(given)).told("meta", meta).done()
    }
}

impl Form for Offer {
    fn form(&self) -> Option<Shape> {
        let Self { choices, pool, fallback, ban_tokens, reroll_tokens, meta } = self;
        Fields::default()
            .felt("choices", choices)
            .felt("pool", pool)
            .felt("fallback", fallback)
            .felt("ban_tokens", ban_tokens)
            .felt("reroll_tokens", reroll_tokens)
            .told("meta", meta)
            .done()
    }
}

impl Form for Tokens {
    fn form(&self) -> Option<Shape> {
        match self {
            Self::Fixed(count) => count.form(),
            Self::Track(track) => track.form(),
        }
    }
}

impl Form for Check {
    fn form(&self) -> Option<Shape> {
        let Self { rolls, againsts, outcomes, meta } = self;
        Fields::default()
            .measured("roll", Ladder(rolls))
            .measured("against", Ladder(againsts))
            .measured("outcomes", outcomes)
            .told("meta", meta)
            .done()
    }
}

struct Ladder<'r>(&'r [Rung]);

impl Form for Ladder<'_> {
    fn form(&self) -> Option<Shape> {
        let rung =
            |Rung { name, dice }: &Rung| Fields::default().measured("name", name).measured("dice", dice);
        match self.0 {
            [Rung { name: None, dice }] => dice.form(),
            rungs => rungs.iter().map(rung).collect::<Vec<_>>().form(),
        }
    }
}

impl Form for Outcome {
    fn form(&self) -> Option<Shape> {
        let Self { name, margin_min, margin_max, roll_min, roll_max, meta } = self;
        Fields::default()
            .felt("name", name)
            .measured("margin_min", margin_min)
            .measured("margin_max", margin_max)
            .measured("roll_min", roll_min)
            .measured("roll_max", roll_max)
            .told("meta", meta)
            .done()
    }
}

impl Form for Damage {
    fn form(&self) -> Option<Shape> {
        let Self { stamina, hit_points, threshold, attacks, meta } = self;
        Fields::default()
            .measured("stamina", stamina)
            .measured("hit_points", hit_points)
            .measured("threshold", threshold)
            .measured("attacks", attacks)
            .told("meta", meta)
            .done()
    }
}

impl Form for Attack {
    fn form(&self) -> Option<Shape> {
        let Self { id, damage, meta } = self;
        Fields::default().measured("id", id).measured("damage", damage).told("meta", meta).done()
    }
}

impl Form for Slope {
    fn form(&self) -> Option<Shape> {
        let Self { after_failures, step } = self;
        Fields::default()
            .measured("after_failures", after_failures)
            .measured("step_pct", percent((*step).into()))
            .done()
    }
}

impl Form for Condition {
    fn form(&self) -> Option<Shape> {
        self.text.form()
    }
}

impl Form for Param {
    fn form(&self) -> Option<Shape> {
        let Self { domain, default, meta } = self;
        Fields::default()
            .felt("values", Verbatim(domain))
            .felt("default", &*domain.spell(*default))
            .told("meta", meta)
            .done()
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
        Fields::default().told("when", when).told("tables", tables).told("meta", meta).done()
    }
}

impl Form for Goal {
    fn form(&self) -> Option<Shape> {
        Verbatim(self).form()
    }
}

/// A value as the JSON export writes it.
struct Verbatim<'v, T>(&'v T);

impl<T: serde::Serialize> Form for Verbatim<'_, T> {
    fn form(&self) -> Option<Shape> {
        let value: Value = serde_json::to_value(self.0).and_then(serde_json::from_value).ok()?;
        (value != Value::Null).then(|| Shape::verbatim(&value))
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

impl Form for Dice {
    fn form(&self) -> Option<Shape> {
        // Dice are spelled with all their fields, but for which end is kept when all dice are.
        let Self { terms, constant: _ } = self;
        let mut text = self.to_string();
        for (position, term) in terms.iter().enumerate() {
            let Term { count, keep, keep_lowest, sides: _, fudge: _, subtract: _ } = term;
            if *keep_lowest && keep == count {
                text.push_str(&format!(" (term {} keeps its lowest {keep})", position + 1));
            }
        }
        text.as_str().form()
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
