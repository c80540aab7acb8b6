//! Pity rules.

use super::reader::Reader;
use crate::model::authored::Period;
use crate::model::catalog::{ById, Cap, Featured, Pity};
use crate::runtime;
use crate::runtime::rows::{NameRow, PityRow, optional};

impl Reader<'_> {
    pub fn pity(self) -> ById<Pity> {
        let mut rules = self.by_id(self.rows.pity, |row| row.id, |row, index| self.rule(row, index));
        for (winner, extras) in self.rows.pity.iter().zip(self.rows.pity_extras) {
            for follower in &self.rows.rule_lists[extras.resets.range()] {
                rules[follower.get() as usize].reset_by.push(self.id(winner.id));
            }
            for follower in &self.rows.rule_lists[extras.advances.range()] {
                rules[follower.get() as usize].advanced_by.push(self.id(winner.id));
            }
        }
        rules
    }

    fn rule(self, row: &PityRow, index: usize) -> Pity {
        let rule = runtime::pity::Pity::at(self.content, index);
        let period = match row.cap_period.get() {
            PityRow::PER_DAY => Some(Period::Day),
            PityRow::PER_SESSION => Some(Period::Session),
            _ => None,
        };
        let guarantee_after = optional(row.guarantee_after);
        Pity {
            name: self.name(NameRow::PITY, index),
            ramp: rule.ramp(),
            reset_by: Vec::new(),
            advanced_by: Vec::new(),
            advertised: optional(row.advertised),
            cap: period.map(|per| Cap {
                max: row.cap_max.get(),
                per,
                instead: self.named_reward(&row.instead),
            }),
            tokens_to_choose: rule.tokens_to_choose(),
            featured: optional(row.featured_chance).map(|chance| Featured { chance, guarantee_after }),
            meta: None,
        }
    }
}
