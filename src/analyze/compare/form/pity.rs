//! Pity rules.

use super::varying::In;
use super::{Fields, Form};
use crate::analyze::compare::shape::{Bearing, Shape};
use crate::model::catalog::{Cap, Featured, Pity};
use crate::runtime::bonus::percent;
use crate::runtime::ramp::{Ramp, Slope};

impl Form for In<'_, Pity> {
    fn form(&self) -> Option<Shape> {
        let Self(params, rule) = *self;
        let Pity { ramp, advertised, cap, tokens_to_choose, featured, reset_by, advanced_by, name, meta } =
            rule;
        let Ramp { base, step, after_failures, later_slopes, hard_at } = ramp;
        let slopes: Vec<_> = ramp.slopes().collect();
        let is_single = later_slopes.is_empty();
        Fields::default()
            .told("name", name)
            .measured("base_pct", percent((*base).into()))
            .measured("step_pct", is_single.then(|| percent((*step).into())))
            .measured("after_failures", is_single.then_some(after_failures))
            .measured("steps", (!is_single).then_some(slopes))
            .felt("reset_by", reset_by)
            .felt("advanced_by", advanced_by)
            .measured("hard_at", hard_at)
            .told("advertised_pct", advertised.map(|chance| percent(chance.into())))
            .measured("cap", cap.as_ref().map(|cap| In(params, cap)))
            .measured("tokens_to_choose", tokens_to_choose)
            .measured("featured", featured)
            .told("meta", meta)
            .done()
    }
}

impl Form for In<'_, Cap> {
    fn form(&self) -> Option<Shape> {
        let Self(params, Cap { max, per, instead }) = *self;
        let instead = Fields::default()
            .reward(Bearing::Felt, In(params, instead))
            .derived("mean_count", instead.count.mean());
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

impl Form for Slope {
    fn form(&self) -> Option<Shape> {
        let Self { after_failures, step } = self;
        Fields::default()
            .measured("after_failures", after_failures)
            .measured("step_pct", percent((*step).into()))
            .done()
    }
}
