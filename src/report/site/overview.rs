//! The first page: what there is, what is wrong, and what players wait longest for.

use std::collections::BTreeMap;

use super::best_sources::BestSources;
use super::findings::Findings;
use super::lists;
use crate::analyze::Figures;
use crate::diagnostic::words::grouped;
use crate::model::catalog::Catalog;
use crate::model::{Id, Kind};
use crate::report::page::{Cell, Column, Page, html, row};
use crate::report::preview::chance;
use crate::report::style::{Style, one_in, whole};

const MOST_FINDINGS: usize = 5;
const MOST_ROWS: usize = 10;
const STYLE: Style = Style::Full;

pub struct Overview<'o> {
    pub catalog: &'o Catalog,
    pub figures: &'o Figures,
    pub findings: &'o Findings,
    pub best_sources: &'o BestSources,
}

/// The quickest way to something.
struct Grind<'g> {
    scenario: &'g Id,
    hours: f64,
}

/// By the id of what is ground for.
#[derive(Default)]
struct Grinds<'g>(BTreeMap<&'g Id, Grind<'g>>);

impl<'g> Grinds<'g> {
    fn offer(&mut self, id: &'g Id, scenario: &'g Id, hours: Option<f64>) {
        if let Some(hours) = hours
            && self.0.get(id).is_none_or(|quickest| hours < quickest.hours)
        {
            self.0.insert(id, Grind { scenario, hours });
        }
    }

    fn longest(self, kind: Kind) -> Vec<Vec<Cell>> {
        let mut grinds: Vec<_> = self.0.into_iter().collect();
        grinds.sort_by(|(_, a), (_, b)| b.hours.total_cmp(&a.hours));
        let rows = grinds.into_iter().take(MOST_ROWS).map(|(id, grind)| {
            row![
                Cell::linked(kind, id),
                Cell::linked(Kind::Scenario, grind.scenario),
                STYLE.number(grind.hours)
            ]
        });
        rows.collect()
    }
}

impl Overview<'_> {
    pub fn html(&self) -> String {
        let mut page = Page::default();
        let goals = lists::goals(self.catalog, self.figures).take(MOST_ROWS);
        page.section("Goals", lists::goal_columns(), goals.collect());
        self.add_rarest_drops(&mut page);
        self.add_longest_grinds(&mut page);
        page.section(
            "Pity rules",
            lists::pity_columns(),
            lists::pity_rules(self.figures).take(MOST_ROWS).collect(),
        );
        format!(
            "<h1>Balance report</h1>\n<p>Every figure is computed exactly from the numbers that ship.</p>\n{}{}{}",
            self.tiles(),
            self.gravest_findings(),
            html::render(&page)
        )
    }

    fn tiles(&self) -> String {
        let mut tiles = String::new();
        for &kind in Kind::ALL {
            let count = self.catalog.ids(kind).len();
            let noun = if count == 1 { kind.noun() } else { lists::plural(kind) };
            if count > 0 {
                tiles += &format!(
                    "<a href=\"#{}\"><strong>{}</strong> {noun}</a>",
                    kind.section(),
                    grouped(count)
                );
            }
        }
        format!("<div class=\"tiles\">{tiles}</div>\n")
    }

    fn gravest_findings(&self) -> String {
        let summary = self.findings.summary();
        let mut out = format!("<h2>Findings</h2>\n<p>The content has {}.</p>\n", summary.counts());
        out += &self.findings.gravest(MOST_FINDINGS, self.catalog);
        if summary.diagnostics.len() > MOST_FINDINGS {
            out += &format!(
                "<p><a href=\"#findings\">All {} findings</a></p>\n",
                grouped(summary.diagnostics.len())
            );
        }
        out
    }

    fn add_rarest_drops(&self, page: &mut Page) {
        let rarest = self.best_sources.rarest_first().into_iter().take(MOST_ROWS);
        let rows = rarest.filter(|(_, best)| best.chance_pct < 100.0).map(|(item, best)| {
            row![
                Cell::linked(Kind::Item, item),
                Cell::linked(Kind::Table, &best.table),
                chance(Some(best.chance_pct), STYLE),
                one_in(best.chance_pct),
                whole(best.rolls_p50),
                whole(best.rolls_p99),
            ]
        });
        let columns = [
            Column::text("item"),
            Column::text("best source"),
            Column::number("chance"),
            Column::text("odds"),
            Column::number("rolls for half"),
            Column::number("99 %"),
        ];
        page.section("The rarest drops", columns, rows.collect());
    }

    fn add_longest_grinds(&self, page: &mut Page) {
        let mut tracks = Grinds::default();
        let mut items = Grinds::default();
        for (id, scenario) in &self.figures.scenarios {
            for (track, grind) in &scenario.tracks {
                tracks.offer(track, id, grind.hours_to_max);
            }
            for (item, income) in &scenario.items {
                items.offer(item, id, income.hours_p50);
            }
        }
        // What half of players get in their first run is no grind.
        items.0.retain(|item, grind| self.figures.scenarios[grind.scenario].items[*item].runs_p50 != Some(1));

        let columns =
            |name, hours| [Column::text(name), Column::text("quickest scenario"), Column::number(hours)];
        let mut grinds = Page::default();
        grinds.grid(columns("upgrade", "hours to max"), tracks.longest(Kind::Track));
        grinds.grid(columns("item", "hours for half"), items.longest(Kind::Item));
        if !grinds.0.is_empty() {
            page.heading("The longest grinds");
            page.0.extend(grinds.0);
        }
    }
}
