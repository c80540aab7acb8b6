use super::histogram;
use crate::analyze::damage::DamageFigures;
use crate::diagnostic::words::{counted, grouped};
use crate::report::page::{Column, Page, row};
use crate::report::style::{Style, whole};

pub fn target(page: &mut Page, figures: &DamageFigures, style: Style) {
    let stamina = grouped(figures.stamina);
    let threshold = grouped(figures.threshold);
    page.text(format!(
        "{} · stamina {stamina}, absorbing up to {threshold} a hit",
        counted(figures.hit_points, "hit point")
    ));
    let rows = figures.attacks.iter().map(|(attack, hits)| {
        let most =
            hits.max_hits.map_or(if hits.min_hits.is_some() { "any" } else { "never" }.to_owned(), grouped);
        row![
            attack.as_str(),
            hits.damage.dice.as_str(),
            style.optional(hits.mean_hits),
            whole(hits.min_hits),
            most,
            style.pct(hits.one_hit_pct)
        ]
    });
    page.grid(
        [
            Column::text("attack"),
            Column::text("damage"),
            Column::number("mean hits"),
            Column::number("fewest"),
            Column::number("most"),
            Column::number("in one hit"),
        ],
        rows,
    );
    for (attack, hits) in &figures.attacks {
        hits.reason.into_iter().for_each(|reason| page.note(format!("For {attack}, {reason}.")));
        if style == Style::Full {
            histogram(page, format!("hits to go down: {attack}"), &hits.histogram, style);
        }
    }
}
