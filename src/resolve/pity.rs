use super::item::unless_empty;
use super::resolver::Resolver;
use crate::diagnostic::Cursor;
use crate::model::authored::{self, Chance, Written};
use crate::model::catalog::{Cap, Featured, Pity, Reward};
use crate::runtime::limits::CERTAIN;
use crate::runtime::pity::Ramp;

impl Resolver<'_> {
    pub(super) fn pity(&mut self, written: &Written<authored::Pity>) -> Pity {
        let rule = &*written.body;
        let at = written.at();
        let ramp = Ramp {
            base: self.single_chance(&rule.base_pct, &at.key("base_pct")),
            step: rule.step_pct.as_ref().map_or(0, |step| self.single_chance(step, &at.key("step_pct"))),
            after_failures: rule.after_failures.0,
            hard_at: rule.hard_at.map(|attempt| attempt.0),
        };
        let instead =
            rule.substitute().map(|gives| self.reward(gives, false, false, &at.key("cap").key("instead")));
        let featured = rule.featured.as_ref().map(|featured| Featured {
            chance: self.single_chance(&featured.chance_pct, &at.key("featured").key("chance_pct")),
            guarantee_after: featured.guarantee_after,
        });
        Pity {
            name: unless_empty(rule.name.as_ref()),
            ramp,
            advertised: rule
                .advertised_pct
                .as_ref()
                .map(|told| self.single_chance(told, &at.key("advertised_pct"))),
            cap: rule.cap.as_ref().map(|cap| Cap {
                max: cap.max.0,
                per: cap.per,
                instead: instead.unwrap_or(Reward::NOTHING),
            }),
            tokens_to_choose: rule.tokens_to_choose.map(|tokens| tokens.0),
            featured,
            meta: rule.common.notes.meta.clone(),
        }
    }

    /// An attempt wins once at most, so past 100 % is 100 %.
    fn single_chance(&mut self, chance: &Chance, at: &Cursor<'_>) -> u32 {
        self.chance(chance, at).min(CERTAIN.into()) as u32
    }
}
