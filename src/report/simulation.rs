//! What was measured, beside what is exact.

use super::page::{Column, Page, row};
use super::preview::chance;
use super::style::{Style, UNKNOWN, whole};
use crate::analyze::measure::results::{Measured, Results};
use crate::diagnostic::words::{counted, grouped};
use crate::model::catalog::ById;

/// Each under the name of its row.
fn with_attachments(measured: &ById<Measured>) -> Vec<(String, &Measured)> {
    let mut rows = Vec::new();
    for (id, found) in measured {
        rows.push((id.to_string(), found));
        rows.extend(found.with.iter().map(|(attached, found)| (format!("↳ with {attached}"), found)));
    }
    rows
}

pub fn page(subject: &str, results: &Results) -> Page {
    let style = Style::Brief;
    let mut page = Page::default();
    page.title(format!("{subject}: {}, seed {}", counted(results.times, "trial"), results.seed));
    let interval = |[low, high]: [f64; 2]| format!("{}–{}", style.number(low), style.number(high));
    for (name, measured, with_counts) in
        [("item", &results.items, true), ("outcome", &results.outcomes, false)]
    {
        let Some(measured) = measured else { continue };
        let with_pity = measured.values().any(|found| found.longest_dry_streak_without_pity.is_some());
        let rows = with_attachments(measured).into_iter().map(|(name, found)| {
            let mut cells = row![
                name,
                style.pct(found.chance_pct),
                interval(found.chance_interval_pct),
                chance(found.exact_chance_pct, style)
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
            [
                Column::text(name),
                Column::number("measured"),
                Column::text("95 % interval"),
                Column::number("exact"),
            ]
            .into_iter()
            .chain(counts.chain(streaks).map(Column::number)),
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
    page.grid(
        [
            Column::text("attack"),
            Column::number("mean hits"),
            Column::text("95 % interval"),
            Column::number("exact"),
        ],
        attacks,
    );
    if let Some(day) = &results.day {
        page.note("The figures above are before caps.");
        page.heading(format!("a day, or a session, of {}", counted(day.rolls, "roll")));
        let rows = day.items.iter().map(|(item, mean)| {
            row![item.as_str(), style.number(mean.without_caps), style.number(mean.with_caps)]
        });
        page.grid([Column::text("item"), Column::number("without caps"), Column::number("with caps")], rows);
    }
    page
}
