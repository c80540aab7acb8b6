//! Pity rules.

use zerocopy::little_endian::U32;

use super::writer::{Writer, append, position, word};
use crate::model::Id;
use crate::model::authored::Period;
use crate::model::catalog::{ById, Pity, Reward};
use crate::runtime::rows::{NONE, NameRow, PityExtras, PityRow, Slice, SlopeRow};

static NO_SUBSTITUTE: Reward = Reward::NOTHING;

impl<'c> Writer<'c> {
    pub fn pity(&mut self) {
        let rules = &self.catalog.pity;
        let mut choices = self.catalog.token_choices();
        let resets = acted_on(rules, |rule| &rule.reset_by);
        let advances = acted_on(rules, |rule| &rule.advanced_by);
        for (index, (id, rule)) in rules.iter().enumerate() {
            let choices = self.item_list(choices.remove(id).unwrap_or_default());
            let row = self.pity_row(id, rule, choices);
            self.name(NameRow::PITY, index, rule.name.as_deref());
            self.rows.pity.push(row);

            let slopes = rule.ramp.later_slopes.iter().map(|slope| SlopeRow {
                after_failures: slope.after_failures.into(),
                step: slope.step.into(),
            });
            self.rows.pity_extras.push(PityExtras {
                later_slopes: append(&mut self.rows.slopes, slopes),
                resets: append(&mut self.rows.rule_lists, resets[index].iter().copied()),
                advances: append(&mut self.rows.rule_lists, advances[index].iter().copied()),
            });
        }
    }

    fn pity_row(&mut self, id: &Id, rule: &'c Pity, choices: Slice) -> PityRow {
        let cap = rule.cap.as_ref();
        let period = match cap.map(|cap| cap.per) {
            None => PityRow::UNCAPPED,
            Some(Period::Day) => PityRow::PER_DAY,
            Some(Period::Session) => PityRow::PER_SESSION,
        };
        let guarantee_after = rule.featured.and_then(|featured| featured.guarantee_after);
        PityRow {
            id: self.text(id),
            base: rule.ramp.base.into(),
            step: rule.ramp.step.into(),
            after_failures: rule.ramp.after_failures.into(),
            hard_at: rule.ramp.hard_at.unwrap_or(0).into(),
            advertised: rule.advertised.unwrap_or(NONE).into(),
            cap_period: period.into(),
            cap_max: cap.map_or(0, |cap| cap.max).into(),
            instead: self.reward(cap.map_or(&NO_SUBSTITUTE, |cap| &cap.instead)),
            tokens_to_choose: rule.tokens_to_choose.unwrap_or(0).into(),
            choices,
            featured_chance: rule.featured.map_or(NONE, |featured| featured.chance).into(),
            guarantee_after: guarantee_after.unwrap_or(NONE).into(),
        }
    }
}

/// For each rule, the rules that list it. Content says whose wins a rule follows, and a roll knows who won.
fn acted_on(rules: &ById<Pity>, winners_of: impl Fn(&Pity) -> &Vec<Id>) -> Vec<Vec<U32>> {
    let mut followers = vec![Vec::new(); rules.len()];
    for (follower, rule) in rules.values().enumerate() {
        for winner in winners_of(rule) {
            followers[position(rules, winner).get() as usize].push(word(follower));
        }
    }
    followers
}
