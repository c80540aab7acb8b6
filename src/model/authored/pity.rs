use schemars::JsonSchema;
use serde::Deserialize;

use super::{Chance, Common, Count, Gives, Label, Varying};
use crate::model::Id;

/// A chance that rises with each failure. Entries that name one rule share its counter.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Pity {
    /// The name that entries use.
    pub id: Id,
    /// What players see in place of the id, on the odds page.
    pub name: Option<Label>,
    /// The chance before the ramp starts, such as `1`, `"0.6%"` or `"1/128"`.
    pub base_pct: Chance,
    /// What each failure past `after_failures` adds to the chance. Default 0.
    #[schemars(with = "Chance", default, skip_serializing)]
    pub step_pct: Option<Chance>,
    /// Failures in a row that leave the chance at its base. Default 0.
    #[schemars(with = "Count", default, skip_serializing)]
    pub after_failures: Option<Count>,
    /// Several slopes, in place of `step_pct` and `after_failures`. Each holds until the next begins.
    #[schemars(length(min = 1, max = 16))]
    pub steps: Option<Vec<Slope>>,
    /// Rules whose win sets this one's failures to 0.
    #[serde(default)]
    pub reset_by: Vec<Id>,
    /// Rules whose win counts as a failure of this one.
    #[serde(default)]
    pub advanced_by: Vec<Id>,
    /// The attempt that always wins.
    #[schemars(range(min = 1))]
    pub hard_at: Option<Count>,
    /// The rate players are told: the base or the effective rate.
    pub advertised_pct: Option<Chance>,
    /// A limit on wins in a day or a session.
    pub cap: Option<Cap>,
    /// Each attempt earns a token, and this many buy any item the rule can give.
    #[schemars(range(min = 1))]
    pub tokens_to_choose: Option<Count>,
    /// How often a win gives one of the entry's `featured` options.
    pub featured: Option<Featured>,
    #[serde(flatten)]
    pub common: Common,
}

/// One slope of a rising chance.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Slope {
    /// Failures in a row before this slope begins.
    pub after_failures: Count,
    /// What each further failure adds to the chance.
    pub step_pct: Chance,
}

/// A limit on wins. Past it, a win still resets the counter but gives `instead`.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Cap {
    /// The most wins in one period.
    pub max: Count,
    /// The period: `day` (UTC) or `session`.
    pub per: Period,
    /// What a win past the cap gives. Default nothing.
    pub instead: Option<Substitute>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Period {
    Day,
    Session,
}

/// An `item`, or a `table` to roll.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Substitute {
    /// The item it gives.
    pub item: Option<Id>,
    /// A table to roll.
    pub table: Option<Id>,
    /// The least in the stack, or the fewest rolls. Default 1.
    #[schemars(with = "Count", default, skip_serializing)]
    pub count_min: Option<Varying<Count>>,
    /// The most in the stack, or the most rolls. Default 1.
    #[schemars(with = "Count", default, skip_serializing)]
    pub count_max: Option<Varying<Count>>,
}

/// The "50/50" and its guarantee.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Featured {
    /// The chance that a win is featured, such as `50`.
    pub chance_pct: Chance,
    /// After this many wins in a row that were not featured, the next one is.
    #[schemars(range(max = 10_000))]
    pub guarantee_after: Option<u32>,
}

impl Period {
    pub fn name(self) -> &'static str {
        match self {
            Self::Day => "day",
            Self::Session => "session",
        }
    }
}

impl Pity {
    pub fn substitute(&self) -> Option<Gives<'_>> {
        let Substitute { item, table, count_min, count_max } = self.cap.as_ref()?.instead.as_ref()?;
        Some(Gives {
            item: item.as_ref(),
            table: table.as_ref(),
            count_min: count_min.as_ref(),
            count_max: count_max.as_ref(),
            ..Gives::default()
        })
    }
}
