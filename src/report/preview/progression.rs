//! Curves, tracks and offers.

use crate::analyze::curve::CurveFigures;
use crate::analyze::offer::OfferFigures;
use crate::analyze::track::TrackFigures;
use crate::diagnostic::words::{counted, grouped, significant};
use crate::report::page::{Block, Cell, Lines, Page, row};
use crate::report::style::Style;

/// A brief preview shows the two ends of a long list.
pub fn shortened(page: &mut Page, headers: &[&str], mut rows: Vec<Vec<Cell>>, style: Style) {
    const EACH_END: usize = 10;
    let hidden = if style == Style::Brief { rows.len().saturating_sub(2 * EACH_END + 1) } else { 0 };
    if hidden > 0 {
        rows.splice(EACH_END..=EACH_END + hidden, [headers.iter().map(|_| "…".into()).collect()]);
    }
    page.grid(headers.iter().copied(), rows);
    if hidden > 0 {
        page.note(format!("{} more rows; `lootc stats --id` shows them all.", grouped(hidden + 1)));
    }
}

fn chart(page: &mut Page, caption: &str, points: Vec<(f64, f64)>) {
    if points.len() > 1 {
        page.0.push(Block::Lines(Lines {
            caption: caption.into(),
            x_label: "level",
            y_unit: "",
            series: vec![("", points)],
            in_text: false,
        }));
    }
}

pub fn curve(page: &mut Page, figures: &CurveFigures, style: Style) {
    chart(
        page,
        "value by level",
        figures.values.iter().map(|(&level, &value)| (level.into(), value as f64)).collect(),
    );
    shortened(
        page,
        &["level", "value"],
        figures.values.iter().map(|(level, value)| row![level.to_string(), grouped(value)]).collect(),
        style,
    );
}

pub fn track(page: &mut Page, figures: &TrackFigures, style: Style) {
    let key = figures.key.as_ref().map(|key| format!(" · key {key}")).unwrap_or_default();
    page.text(format!(
        "{} for {} {}{key}",
        counted(figures.costs.len(), "level"),
        grouped(figures.total_cost),
        figures.currency
    ));
    chart(
        page,
        "cost by level",
        (1..).zip(&figures.costs).map(|(level, &cost)| (f64::from(level), cost as f64)).collect(),
    );
    let mut spent = 0;
    let rows = (usize::from(figures.effects.is_empty())..=figures.costs.len()).map(|level| {
        let cost = level.checked_sub(1).map(|bought| figures.costs[bought]);
        spent += cost.unwrap_or(0);
        let mut cells = row![
            level.to_string(),
            cost.map(grouped).unwrap_or_default(),
            cost.map(|_| grouped(spent)).unwrap_or_default()
        ];
        cells.extend(figures.effects.get(level).map(|&effect| significant(effect, 15).into()));
        cells
    });
    shortened(
        page,
        &["level", "cost", "in all", "effect"][..3 + usize::from(!figures.effects.is_empty())],
        rows.collect(),
        style,
    );
}

pub fn offer(page: &mut Page, figures: &OfferFigures, style: Style) {
    let names =
        |items: &[crate::model::Id]| items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    page.text(format!(
        "shows {} of {}: {}",
        grouped(figures.pool.len().min(figures.choices as usize)),
        grouped(figures.pool.len()),
        names(&figures.pool)
    ));
    if !figures.fallback.is_empty() {
        page.text(format!("once bans empty the pool: {}", names(&figures.fallback)));
    }
    let Some(seen) = &figures.seen_pct else {
        return page.note(format!("The chances are left out: {}.", figures.reason.unwrap_or_default()));
    };
    let rerolls: Vec<_> = (0..=figures.max_rerolls).map(|rerolls| counted(rerolls, "reroll")).collect();
    let headers: Vec<_> =
        std::iter::once("<sees a wanted item").chain(rerolls.iter().map(String::as_str)).collect();
    let rows = seen.iter().enumerate().map(|(bans, chances)| {
        let cells =
            chances.iter().map(|&chance| Cell { shade: Some(chance / 100.0), ..style.pct(chance).into() });
        std::iter::once(counted(bans, "ban").into()).chain(cells).collect()
    });
    shortened(page, &headers, rows.collect(), style);
}
