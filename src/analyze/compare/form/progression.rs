//! Curves, tracks, scenarios, offers and goals.

use super::varying::In;
use super::{Fields, Form};
use crate::analyze::compare::shape::Shape;
use crate::model::catalog::{
    Curve, Goal, Offer, Payment, Price, Requirement, Scenario, ScenarioSource, Tokens, Track, Want,
};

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
        let levels = requires
            .iter()
            .fold(Fields::default(), |fields, Requirement { track, level }| fields.felt(track, level));
        Fields::default()
            .felt("key", key)
            .felt("currency", currency)
            .measured("max_level", costs.len() as u64)
            .measured("cost", Fields::default().measured("curve", curve).measured("values", costs))
            .measured("also", Some(also).filter(|prices| !prices.is_empty()))
            .felt("requires", Some(levels).filter(|_| !requires.is_empty()))
            .measured("effect", effect)
            .told("meta", meta)
            .done()
    }
}

impl Form for Price {
    fn form(&self) -> Option<Shape> {
        let Self { currency, curve, costs } = self;
        let cost = Fields::default().measured("curve", curve).measured("values", costs);
        Fields::default().felt("currency", currency).measured("cost", cost).done()
    }
}

impl Form for In<'_, Scenario> {
    fn form(&self) -> Option<Shape> {
        let Self(params, Scenario { minutes, drop_bonus, given, runs_per_day, sources, meta }) = *self;
        Fields::default()
            .measured("minutes", minutes)
            .measured("drop_bonus_pct", drop_bonus.map(|bonus| bonus.pct()))
            .measured("given", In(params, given))
            .measured("runs_per_day", runs_per_day)
            .measured("sources", sources.iter().map(|source| In(params, source)).collect::<Vec<_>>())
            .told("meta", meta)
            .done()
    }
}

impl Form for In<'_, ScenarioSource> {
    fn form(&self) -> Option<Shape> {
        let Self(params, ScenarioSource { payment, times, given, meta }) = *self;
        let fields = match payment {
            Payment::Table { table } => Fields::default().measured("table", table),
            Payment::Item { item, amount, curve } => {
                Fields::default().measured("item", item).measured("count", amount).measured("curve", curve)
            }
        };
        fields.measured("times", times).measured("given", In(params, given)).told("meta", meta).done()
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

impl Form for In<'_, Goal> {
    fn form(&self) -> Option<Shape> {
        let Self(params, Goal { activity, want, price, given, drop_bonus, meta }) = *self;
        let (kind, repeated) = activity.reference();
        let wanted = want
            .iter()
            .fold(Fields::default(), |fields, Want { item, amount }| fields.measured(item, amount));
        Fields::default()
            .measured(kind.noun(), repeated)
            .measured("want", wanted)
            .measured("price", price)
            .measured("given", In(params, given))
            .measured("drop_bonus_pct", drop_bonus.map(|bonus| bonus.pct()))
            .told("meta", meta)
            .done()
    }
}
