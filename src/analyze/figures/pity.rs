use super::declaration::figures;
use crate::model::Id;
use crate::model::authored::Period;
use crate::model::catalog::Reward;

figures! {
    #[derive(Debug)]
    pub struct PityFigures {
        pub base_pct: f64 => shown(Percent, "base chance of {id}"),
        pub step_pct: f64 => shown(Percent, "step of {id}"),
        pub after_failures: u32 => shown(Tries, "failures before {id} rises"),
        /// Every slope, where there are several. The two figures above are then the first.
        pub steps: Vec<SlopeFigures> => shown(Any, "slope {nth} of {id}").unless_empty(),
        /// The figures here are for the rule alone. Those of a table take these rules in.
        pub reset_by: Vec<Id> => shown(Text, "rules that reset {id}").unless_empty(),
        pub advanced_by: Vec<Id> => shown(Text, "rules that advance {id}").unless_empty(),
        pub hard_at: Option<u32> => shown(Tries, "guarantee of {id}"),
        pub advertised_pct: Option<f64> => shown(Percent, "advertised chance of {id}"),
        pub effective_pct: f64 => gated(Percent, "long-run rate of {id}"),
        /// Effective over base; null when the base is 0.
        pub inflation: Option<f64> => detail(Ratio, "inflation of {id}"),
        pub attempts: Attempts => group("attempts to win {id}").inline().with_details(&["mean_attempts"]),
        /// The base alone.
        pub flat: Attempts => detail(Any, "attempts to win {id} at its base chance"),
        pub cap: Option<CapFigures> => group("cap of {id}").unless_empty(),
        pub with_tokens: Option<TokenFigures> => group("{id}").unless_empty(),
        pub featured: Option<FeaturedFigures> => group("a featured win of {id}").unless_empty(),
        pub tail: Vec<TailPoint> => chart("players still waiting for {id}"),
    }

    #[derive(Debug)]
    pub struct SlopeFigures {
        pub after_failures: u32 => shown(Tries, "{group}, failures before it"),
        pub step_pct: f64 => shown(Percent, "{group}, step"),
    }

    /// Until the first win. All null if there never is one.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Attempts {
        pub mean_attempts: Option<f64> => gated(Tries, "{group}, mean"),
        pub p50: Option<u64> => detail(Tries, "{group}, for half of players"),
        pub p90: Option<u64> => detail(Tries, "{group}, for 90 % of players"),
        pub p99: Option<u64> => shown(Tries, "{group}, for 99 % of players"),
        pub max_attempts: Option<u64> => gated(Tries, "{group}, at most").role(Role::Bound),
    }

    #[derive(Debug)]
    pub struct CapFigures {
        pub max: u32 => gated(Count, "{group}"),
        pub per: Period => shown(Text, "period of the {group}"),
        pub instead: Reward => shown(Any, "reward at the {group}"),
    }

    #[derive(Debug)]
    pub struct TokenFigures {
        pub tokens_to_choose: u32 => gated(Count, "tokens to choose in {id}"),
        pub attempts: Attempts => detail(Any, "attempts to win {id} with tokens").inline(),
    }

    #[derive(Debug)]
    pub struct FeaturedFigures {
        pub chance_pct: f64 => shown(Percent, "chance of {group}"),
        pub guarantee_after: Option<u32> => shown(Tries, "misses that guarantee {group}"),
        /// Of all wins, with the guarantee.
        pub share_pct: f64 => detail(Percent, "featured share of {id}"),
        pub attempts: Attempts => group("attempts to {group}").inline().with_details(&["p99"]),
        pub reason: Option<&'static str> => reason(),
    }

    /// The players with no win after this many attempts.
    #[derive(Debug)]
    pub struct TailPoint {
        pub attempts: u64 => detail(Tries, "{group}, attempts"),
        pub waiting_pct: f64 => detail(Percent, "{group}"),
        pub flat_waiting_pct: f64 => detail(Percent, "{group}, at the base chance"),
    }
}
