//! A pity rule's page.

use super::table::describe;
use crate::analyze::figures::pity::{Attempts, FeaturedFigures, PityFigures, TailPoint};
use crate::diagnostic::words::{counted, grouped, listed};
use crate::report::page::{Block, Cell, Column, Lines, Page, Series, row};
use crate::report::style::{Style, whole};

pub fn rule(page: &mut Page, figures: &PityFigures, style: Style) {
    page.text(ramp(figures, style).join(" · "));
    let inflation = figures.inflation.map(|times| {
        let rolled_base_pct = figures.effective_pct / times;
        let has_bonus = (rolled_base_pct / figures.base_pct - 1.0).abs() > 1e-6;
        let bonus = has_bonus.then(|| format!(", which the bonus makes {}", style.pct(rolled_base_pct)));
        format!(", {} times the base{}", style.number(times), bonus.unwrap_or_default())
    });
    page.text(format!(
        "effective rate {}{}",
        style.pct(figures.effective_pct),
        inflation.unwrap_or_default()
    ));
    for (rules, effect) in
        [(&figures.reset_by, "resets its failures"), (&figures.advanced_by, "counts as a failure")]
    {
        if !rules.is_empty() {
            page.text(format!("a win of {} {effect}", listed(rules.iter().map(ToString::to_string), "or")));
        }
    }
    if let Some(cap) = &figures.cap {
        let wins = counted(cap.max, "win");
        page.text(format!("at most {wins} a {}, then {}", cap.per.name(), describe(&cap.instead)));
    }
    if let Some(featured) = &figures.featured {
        page.text(featuring(featured, style));
    }
    waits(page, figures, style);
    if !figures.reset_by.is_empty() || !figures.advanced_by.is_empty() {
        page.note(
            "These figures are for the rule alone. A table's page has its rate beside the other rules.",
        );
    }
    if style != Style::Snapshot && !figures.tail.is_empty() {
        page.0.push(Block::Lines(chart(figures)));
    }
}

fn ramp(figures: &PityFigures, style: Style) -> Vec<String> {
    let slope = |step_pct, failures| {
        format!("+{} points for each failure past {}", style.number(step_pct), grouped(failures))
    };
    let mut facts = vec![format!("base {}", style.pct(figures.base_pct))];
    if figures.steps.is_empty() && figures.step_pct > 0.0 {
        facts.push(slope(figures.step_pct, figures.after_failures));
    }
    facts.extend(figures.steps.iter().map(|step| slope(step.step_pct, step.after_failures)));
    facts.extend(figures.hard_at.map(|attempt| format!("certain on attempt {}", grouped(attempt))));
    facts.extend(figures.advertised_pct.map(|told| format!("advertised as {}", style.pct(told))));
    facts
}

fn featuring(featured: &FeaturedFigures, style: Style) -> String {
    let guarantee = featured
        .guarantee_after
        .map(|wins| format!(", certain after {} in a row that are not", grouped(wins)));
    let chance = style.pct(featured.chance_pct);
    let share = style.pct(featured.share_pct);
    format!("a win is featured at {chance}{}: {share} of all wins", guarantee.unwrap_or_default())
}

fn waits(page: &mut Page, figures: &PityFigures, style: Style) {
    let mut rows =
        vec![wait("a win", &figures.attempts, style), wait("a win at the flat base", &figures.flat, style)];
    if let Some(tokens) = &figures.with_tokens {
        let name = format!("a win or {}", counted(tokens.tokens_to_choose, "token"));
        rows.push(wait(&name, &tokens.attempts, style));
    }
    if let Some(featured) = &figures.featured {
        rows.push(wait("a featured win", &featured.attempts, style));
    }
    page.grid(Column::all(&["attempts until"], &["mean", "half", "90 %", "99 %", "ceiling"]), rows);
    if let Some(reason) = figures.featured.as_ref().and_then(|featured| featured.reason) {
        page.note(format!("The wait for a featured win is left out: {reason}."));
    }
}

fn wait(name: &str, wait: &Attempts, style: Style) -> Vec<Cell> {
    let [p50, p90, p99] = [wait.p50, wait.p90, wait.p99].map(whole);
    let ceiling = match (wait.max_attempts, wait.mean_attempts) {
        (Some(most), _) => grouped(most),
        (None, Some(_)) => "none".to_owned(),
        (None, None) => "never".to_owned(),
    };
    row![name, style.optional(wait.mean_attempts), p50, p90, p99, ceiling]
}

fn chart(figures: &PityFigures) -> Lines {
    let series = |name, waiting: fn(&TailPoint) -> f64| {
        let points = figures.tail.iter().map(|point| (point.attempts as f64, waiting(point)));
        Series { name, points: points.collect() }
    };
    Lines {
        caption: "players still waiting".into(),
        x_label: "attempts",
        y_unit: " %",
        series: vec![
            series("with pity", |point| point.waiting_pct),
            series("flat base", |point| point.flat_waiting_pct),
        ],
        in_text: true,
    }
}
