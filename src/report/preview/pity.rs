use super::table::describe;
use crate::analyze::figures::pity::{Attempts, PityFigures, TailPoint};
use crate::diagnostic::words::{counted, grouped};
use crate::report::page::{Block, Lines, Page, row};
use crate::report::style::{Style, whole};

pub fn rule(page: &mut Page, figures: &PityFigures, style: Style) {
    let ramp = [
        Some(format!("base {}", style.pct(figures.base_pct))),
        (figures.step_pct > 0.0).then(|| {
            format!(
                "+{} points for each failure past {}",
                style.number(figures.step_pct),
                grouped(figures.after_failures)
            )
        }),
        figures.hard_at.map(|attempt| format!("certain on attempt {}", grouped(attempt))),
        figures.advertised_pct.map(|told| format!("advertised as {}", style.pct(told))),
    ];
    page.text(ramp.into_iter().flatten().collect::<Vec<_>>().join(" · "));
    let inflation = figures
        .inflation
        .map(|times| format!(", {} times the base", style.number(times)))
        .unwrap_or_default();
    page.text(format!("effective rate {}{inflation}", style.pct(figures.effective_pct)));
    if let Some(cap) = &figures.cap {
        page.text(format!(
            "at most {} a {}, then {}",
            counted(cap.max, "win"),
            cap.per.name(),
            describe(&cap.instead)
        ));
    }
    if let Some(featured) = &figures.featured {
        let guarantee = featured
            .guarantee_after
            .map(|wins| format!(", certain after {} in a row that are not", grouped(wins)));
        let (chance, share) = (style.pct(featured.chance_pct), style.pct(featured.share_pct));
        page.text(format!(
            "a win is featured at {chance}{}: {share} of all wins",
            guarantee.unwrap_or_default()
        ));
    }

    let line = |name: String, wait: &Attempts| {
        let [p50, p90, p99] = [wait.p50, wait.p90, wait.p99].map(whole);
        let worst = wait
            .max_attempts
            .map_or(if wait.mean_attempts.is_some() { "none" } else { "never" }.to_owned(), grouped);
        row![name, style.optional(wait.mean_attempts), p50, p90, p99, worst]
    };
    let rows = [
        Some(line("a win".into(), &figures.attempts)),
        Some(line("a win at the flat base".into(), &figures.flat)),
        figures.with_tokens.as_ref().map(|tokens| {
            line(format!("a win or {}", counted(tokens.tokens_to_choose, "token")), &tokens.attempts)
        }),
        figures.featured.as_ref().map(|featured| line("a featured win".into(), &featured.attempts)),
    ];
    page.grid(["<attempts until", "mean", "half", "90 %", "99 %", "ceiling"], rows.into_iter().flatten());
    if let Some(reason) = figures.featured.as_ref().and_then(|featured| featured.reason) {
        page.note(format!("The wait for a featured win is left out: {reason}."));
    }
    if style != Style::Snapshot && !figures.tail.is_empty() {
        let series = |waiting: fn(&TailPoint) -> f64| {
            figures.tail.iter().map(|point| (point.attempts as f64, waiting(point))).collect()
        };
        page.0.push(Block::Lines(Lines {
            caption: "players still waiting".into(),
            x_label: "attempts",
            y_unit: " %",
            series: vec![
                ("with pity", series(|point| point.waiting_pct)),
                ("flat base", series(|point| point.flat_waiting_pct)),
            ],
            in_text: true,
        }));
    }
}
