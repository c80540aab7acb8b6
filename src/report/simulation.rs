//! What was measured, beside what is exact.

use serde::Serialize;

use super::page::{Page, row};
use super::style::{Style, UNKNOWN, whole};
use crate::analyze::simulate::Tally;
use crate::analyze::{pct, tidy};
use crate::diagnostic::words::{counted, grouped};
use crate::model::catalog::ById;
use crate::probability::significance::rate_interval;

#[derive(Serialize)]
pub struct Measured {
    pub chance_pct: f64,
    /// 95 % intervals, taking trials as independent.
    pub chance_interval_pct: [f64; 2],
    pub exact_chance_pct: f64,
    pub expected_count: f64,
    pub count_interval: [f64; 2],
    pub exact_expected_count: Option<f64>,
    pub longest_dry_streak: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub longest_dry_streak_without_pity: Option<u64>,
}

impl Measured {
    pub fn new(
        tally: Option<&Tally>,
        trials: u64,
        exact_chance_pct: f64,
        exact_expected_count: Option<f64>,
    ) -> Self {
        let tally = tally.copied().unwrap_or_default();
        let ((low, high), (mean, margin)) = (rate_interval(trials, tally.hits, 1.0), tally.mean(trials));
        Self {
            chance_pct: pct(tally.hits as f64 / trials as f64),
            chance_interval_pct: [low, high].map(pct),
            exact_chance_pct,
            expected_count: tidy(mean),
            count_interval: [(mean - margin).max(0.0), mean + margin].map(tidy),
            exact_expected_count,
            longest_dry_streak: tally.longest_dry_streak(trials),
            longest_dry_streak_without_pity: None,
        }
    }
}

#[derive(Serialize)]
pub struct MeasuredHits {
    pub mean_hits: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub exact_mean_hits: Option<f64>,
}

#[derive(Serialize)]
pub struct DayYield {
    pub rolls: u64,
    /// The mean count of each item in a day.
    pub items: ById<CappedYield>,
}

#[derive(Serialize)]
pub struct CappedYield {
    pub without_caps: f64,
    pub with_caps: f64,
}

#[derive(Default, Serialize)]
pub struct Results {
    pub times: u64,
    pub seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<ById<Measured>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcomes: Option<ById<Measured>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attacks: Option<ById<MeasuredHits>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub day: Option<DayYield>,
}

pub fn page(subject: &str, results: &Results) -> Page {
    let (mut page, style) = (Page::default(), Style::Brief);
    page.title(format!("{subject}: {}, seed {}", counted(results.times, "trial"), results.seed));
    let interval = |[low, high]: [f64; 2]| format!("{}–{}", style.number(low), style.number(high));
    for (name, measured, with_counts) in
        [("<item", &results.items, true), ("<outcome", &results.outcomes, false)]
    {
        let Some(measured) = measured else { continue };
        let with_pity = measured.values().any(|found| found.longest_dry_streak_without_pity.is_some());
        let rows = measured.iter().map(|(id, found)| {
            let mut cells = row![
                id.as_str(),
                style.pct(found.chance_pct),
                interval(found.chance_interval_pct),
                style.pct(found.exact_chance_pct)
            ];
            if with_counts {
                cells.extend(row![
                    style.number(found.expected_count),
                    style.optional(found.exact_expected_count)
                ]);
            }
            cells.push(grouped(found.longest_dry_streak).into());
            cells.extend(with_pity.then(|| whole(found.longest_dry_streak_without_pity).into()));
            cells
        });
        let counts = ["mean", "exact"].into_iter().filter(|_| with_counts);
        let streaks = ["longest dry streak"].into_iter().chain(with_pity.then_some("without pity"));
        page.grid(
            [name, "measured", "<95 % interval", "exact"].into_iter().chain(counts).chain(streaks),
            rows,
        );
    }
    let attacks = results.attacks.iter().flatten().map(|(attack, hits)| {
        row![
            attack.as_str(),
            style.optional(hits.mean_hits),
            hits.interval.map_or(UNKNOWN.to_owned(), interval),
            style.optional(hits.exact_mean_hits)
        ]
    });
    page.grid(["<attack", "mean hits", "<95 % interval", "exact"], attacks);
    if let Some(day) = &results.day {
        page.note("The figures above are before caps.");
        page.heading(format!("a day, or a session, of {}", counted(day.rolls, "roll")));
        let rows = day.items.iter().map(|(item, mean)| {
            row![item.as_str(), style.number(mean.without_caps), style.number(mean.with_caps)]
        });
        page.grid(["<item", "without caps", "with caps"], rows);
    }
    page
}
