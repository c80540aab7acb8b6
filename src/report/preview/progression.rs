//! Curves, tracks and offers.

use crate::analyze::curve::CurveFigures;
use crate::analyze::offer::OfferFigures;
use crate::analyze::track::TrackFigures;
use crate::diagnostic::words::{counted, grouped, significant};
use crate::report::page::{Block, Cell, Column, Lines, Page, row};
use crate::report::style::Style;

/// A brief preview shows the two ends of a long list.
pub fn shortened(
    page: &mut Page,
    headers: impl AsRef<[Column]> + IntoIterator<Item = Column>,
    mut rows: Vec<Vec<Cell>>,
    style: Style,
) {
    const EACH_END: usize = 10;
    let hidden = if style == Style::Brief { rows.len().saturating_sub(2 * EACH_END + 1) } else { 0 };
    if hidden > 0 {
        rows.splice(EACH_END..=EACH_END + hidden, [headers.as_ref().iter().map(|_| "…".into()).collect()]);
    }
    page.grid(headers, rows);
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
        [Column::number("level"), Column::number("value")],
        figures.values.iter().map(|(level, value)| row![level.to_string(), grouped(value)]).collect(),
        style,
    );
}

pub fn track(page: &mut Page, figures: &TrackFigures, style: Style) {
    page.text(track_summary(figures));
    let points = (1..).zip(&figures.costs).map(|(level, &cost)| (f64::from(level), cost as f64));
    chart(page, "cost by level", points.collect());

    let mut headers = vec!["level".to_owned()];
    let mut prices = vec![&figures.costs];
    match &figures.also {
        None => headers.extend(["cost".to_owned(), "in all".to_owned()]),
        Some(also) => {
            prices.extend(also.values().map(|price| &price.costs));
            for currency in std::iter::once(&figures.currency).chain(also.keys()) {
                headers.extend([format!("cost in {currency}"), "in all".to_owned()]);
            }
        }
    }
    let has_effects = !figures.effects.is_empty();
    headers.extend(has_effects.then(|| "effect".to_owned()));

    let mut spent = vec![0; prices.len()];
    let mut rows = Vec::new();
    for level in usize::from(!has_effects)..=figures.costs.len() {
        let mut cells = row![level.to_string()];
        for (costs, spent) in prices.iter().zip(&mut spent) {
            let Some(bought) = level.checked_sub(1) else {
                cells.extend(row!["", ""]);
                continue;
            };
            *spent += costs[bought];
            cells.extend(row![grouped(costs[bought]), grouped(*spent)]);
        }
        cells.extend(figures.effects.get(level).map(|&effect| significant(effect, 15).into()));
        rows.push(cells);
    }
    shortened(page, headers.into_iter().map(Column::number).collect::<Vec<_>>(), rows, style);
}

/// Such as `3 levels for 200 gold and 16 iron · requires forge 1`.
fn track_summary(figures: &TrackFigures) -> String {
    let also = figures.also.iter().flatten().map(|(currency, price)| (currency, price.total_cost));
    let totals = std::iter::once((&figures.currency, figures.total_cost)).chain(also);
    let totals: Vec<_> = totals.map(|(currency, total)| format!("{} {currency}", grouped(total))).collect();
    let mut facts = vec![format!("{} for {}", counted(figures.costs.len(), "level"), totals.join(" and "))];
    if let Some(requires) = &figures.requires {
        let levels: Vec<_> = requires.iter().map(|(track, level)| format!("{track} {level}")).collect();
        facts.push(format!("requires {}", levels.join(", ")));
    }
    facts.extend(figures.key.as_ref().map(|key| format!("key {key}")));
    facts.join(" · ")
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
    let headers: Vec<_> = std::iter::once(Column::text("sees a wanted item"))
        .chain(rerolls.iter().map(Column::number))
        .collect();
    let rows = seen.iter().enumerate().map(|(bans, chances)| {
        let cells =
            chances.iter().map(|&chance| Cell { shade: Some(chance / 100.0), ..style.pct(chance).into() });
        std::iter::once(counted(bans, "ban").into()).chain(cells).collect()
    });
    shortened(page, headers, rows.collect(), style);
}
