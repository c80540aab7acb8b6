//! A wait, as figures.

use crate::analyze::figures::declaration::figures;
use crate::analyze::tidy;
use crate::probability::QUANTILES;
use crate::probability::collect::Wait;

figures! {
    #[derive(Debug)]
    pub struct GoalFigures {
        /// These five are in rolls or runs.
        pub mean: Option<f64> => gated(Tries, "tries for {id}, mean"),
        pub p50: Option<u64> => shown(Tries, "tries for {id}, for half of players"),
        pub p90: Option<u64> => shown(Tries, "tries for {id}, for 90 % of players"),
        pub p99: Option<u64> => shown(Tries, "tries for {id}, for 99 % of players"),
        pub max: Option<u64> => gated(Tries, "tries for {id}, at most").role(Role::Bound),
        pub price: Option<f64> => shown(Currency, "price of a try for {id}"),
        pub cost: Option<Outlay> => gated(Currency, "cost of {id}").unless_empty(),
        pub hours: Option<Outlay> => gated(Hours, "hours for {id}").unless_empty(),
        pub done: Vec<Done> => chart("share of players done with {id}"),
        /// Why the figures are not known.
        pub reason: Option<String> => reason(),
        /// Why figures are null that are known: players never get there.
        pub shortfall: Option<String> => shown(Text, "what stands in the way of {id}").named("reason").unless_empty(),
    }

    /// Tries, times what each costs in money or time.
    #[derive(Debug)]
    pub struct Outlay {
        pub mean: Option<f64> => gated(Any, "{group}, mean"),
        pub p50: Option<f64> => detail(Any, "{group}, for half of players"),
        pub p90: Option<f64> => detail(Any, "{group}, for 90 % of players"),
        pub p99: Option<f64> => detail(Any, "{group}, for 99 % of players"),
        pub max: Option<f64> => detail(Any, "{group}, at most").role(Role::Bound),
    }

    #[derive(Debug)]
    pub struct Done {
        pub tries: u64 => detail(Tries, "{group}, tries"),
        pub done_pct: f64 => detail(Percent, "{group}"),
    }

    #[derive(Clone, Debug, Default)]
    pub struct WaitFigures {
        pub mean: Option<f64> => detail(Tries, "{group}, mean"),
        pub p50: Option<u64> => detail(Tries, "{group}, for half of players"),
        pub p90: Option<u64> => detail(Tries, "{group}, for 90 % of players"),
        pub p99: Option<u64> => detail(Tries, "{group}, for 99 % of players"),
        pub max: Option<u64> => detail(Tries, "{group}, at most").role(Role::Bound),
        pub reason: Option<&'static str> => reason(),
    }
}

/// To the 12 digits that long sums keep, so that a mean of exactly 6 reads as 6.
pub fn rounded(number: f64) -> f64 {
    format!("{number:.11e}").parse().unwrap_or(number)
}

impl WaitFigures {
    pub(super) fn of(wait: &Wait) -> Self {
        let [p50, p90, p99] = QUANTILES.map(|share| wait.quantile(share));
        Self { mean: wait.mean.map(rounded), p50, p90, p99, max: wait.max, reason: None }
    }

    pub(super) fn times(&self, each: f64) -> Outlay {
        let whole = |tries: Option<u64>| tries.map(|tries| tidy(tries as f64 * each));
        Outlay {
            mean: self.mean.map(|mean| rounded(mean * each)),
            p50: whole(self.p50),
            p90: whole(self.p90),
            p99: whole(self.p99),
            max: whole(self.max),
        }
    }
}

impl GoalFigures {
    /// `minutes` are those of a run.
    pub(super) fn of(wait: Option<&Wait>, price: Option<f64>, minutes: Option<f64>) -> Self {
        let tries = wait.map(WaitFigures::of).unwrap_or_default();
        Self {
            mean: tries.mean,
            p50: tries.p50,
            p90: tries.p90,
            p99: tries.p99,
            max: tries.max,
            price,
            cost: price.map(|price| tries.times(price)),
            hours: minutes.map(|minutes| tries.times(minutes / 60.0)),
            done: wait.map(chart).unwrap_or_default(),
            reason: None,
            shortfall: None,
        }
    }
}

/// Evenly spaced, from no tries until nearly all who ever finish have.
fn chart(wait: &Wait) -> Vec<Done> {
    const MOST_POINTS: u64 = 60;
    let ever_done = 1.0 - wait.waiting(wait.horizon);
    let Some(last) = wait.quantile(0.999 * ever_done).filter(|&last| last > 0) else { return Vec::new() };
    let spacing = last.div_ceil(MOST_POINTS) as usize;
    let point = |tries| {
        let billionths = ((1.0 - wait.waiting(tries)) * 1e9).round();
        Done { tries, done_pct: billionths / 1e7 }
    };
    (0..last).step_by(spacing).chain([last]).map(point).collect()
}
