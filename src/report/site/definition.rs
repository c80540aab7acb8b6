//! A definition's page: its preview, with what only a page with links and pictures can show.

use rustc_hash::FxHashMap;

use super::findings::Findings;
use super::users::Users;
use super::{flow, item, lists};
use crate::analyze::Figures;
use crate::diagnostic::words::grouped;
use crate::model::catalog::{Catalog, Reference};
use crate::model::{Id, Kind};
use crate::pipeline::Compilation;
use crate::report::page::html::{self, escape};
use crate::report::page::{Block, Cell, Column, Page, row};
use crate::report::style::Style;

const MOST_USERS: usize = 100;

pub struct Definitions<'d> {
    catalog: &'d Catalog,
    figures: &'d Figures,
    users: &'d Users<'d>,
    findings: &'d Findings,
    /// The name of the file that each is written in.
    files: FxHashMap<(Kind, Id), String>,
}

/// The name that players see, if it has one.
pub fn name<'c>(catalog: &'c Catalog, kind: Kind, id: &Id) -> Option<&'c str> {
    let name = match kind {
        Kind::Item => &catalog.items.get(id)?.name,
        Kind::Table => &catalog.tables[id].name,
        Kind::Pity => &catalog.pity[id].name,
        _ => return None,
    };
    name.as_deref().filter(|name| *name != id.as_str())
}

impl<'d> Definitions<'d> {
    pub fn new(
        catalog: &'d Catalog,
        figures: &'d Figures,
        users: &'d Users<'d>,
        findings: &'d Findings,
        sources: Option<&Compilation>,
    ) -> Self {
        let mut files = FxHashMap::default();
        if let Some(sources) = sources {
            for ((kind, id), place) in sources.places() {
                files.insert((kind, id.clone()), sources.inputs.sources[place.file].name());
            }
        }
        Self { catalog, figures, users, findings, files }
    }

    /// The preview's first block is its title, which gives way to the header.
    pub fn html(&self, kind: Kind, id: &Id, mut preview: Page) -> String {
        if kind == Kind::Pity
            && let Some(ceiling) = self.figures.pity[id].attempts.max_attempts
        {
            end_chart_at(&mut preview, ceiling as f64);
        }
        let blocks = &preview.0[1..];
        let body = match kind {
            Kind::Item => self.item(id, blocks),
            Kind::Table => self.table(id, blocks),
            Kind::Track => html::blocks(blocks) + &html::render(&self.times_to_max(id)),
            _ => html::blocks(blocks),
        };
        self.header(kind, id) + &body + &self.used_by(kind, id, blocks) + &self.findings.within(kind, id)
    }

    fn header(&self, kind: Kind, id: &Id) -> String {
        let noun = if kind == Kind::Table && self.users.is_shared(id) { "shared table" } else { kind.noun() };
        let title = match name(self.catalog, kind, id) {
            Some(name) => format!("{} <code>{}</code>", escape(name), escape(id)),
            None => escape(id),
        };
        let file = self.files.get(&(kind, id.clone())).map(|file| format!("<code>{}</code>", escape(file)));
        format!("<header><h1><small>{noun}</small> {title}</h1>{}</header>\n", file.unwrap_or_default())
    }

    fn table(&self, id: &Id, blocks: &[Block]) -> String {
        let entries_at = blocks.iter().position(|block| has_first_column(block, "entry"));
        let (drops, entries) = blocks.split_at(entries_at.unwrap_or(blocks.len()));
        let mut out = String::new();
        if self.users.is_shared(id) {
            out += "<p class=\"note\">Players get to it through what uses it. These figures are for one roll of it.</p>\n";
        }
        out += &html::blocks(drops);
        out +=
            &flow::picture(&self.catalog.tables[id].entries, &self.figures.tables[id].entries, self.figures);
        if !entries.is_empty() {
            out += "<h2>Entries</h2>\n";
        }
        out + &html::blocks(entries)
    }

    /// The preview's opening sentences are left out, since they know only of tables' drops.
    fn item(&self, id: &Id, blocks: &[Block]) -> String {
        let opening = blocks.iter().take_while(|block| matches!(block, Block::Text(_))).count();
        let drops = &blocks[opening..];
        let other_sources = item::other_sources(id, self.catalog, self.figures);
        let mut out = self.item_facts(id);
        if matches!(drops.first(), Some(Block::Grid(_))) {
            out += "<h2>Tables that drop it</h2>\n";
        } else if drops.is_empty() && other_sources.0.is_empty() {
            out += "<p>No table, scenario or cap gives it.</p>\n";
        }
        out + &html::blocks(drops) + &html::render(&other_sources)
    }

    fn item_facts(&self, id: &Id) -> String {
        let Some(item) = self.catalog.items.get(id) else { return String::new() };
        let mut facts = Vec::new();
        facts.extend(
            item.rarity.iter().map(|rarity| format!("<span class=\"rarity\">{}</span>", escape(rarity))),
        );
        facts.extend(item.tags.iter().map(|tag| format!("<span class=\"chip\">{}</span>", escape(tag))));
        facts.extend(item.value.map(|value| format!("worth {} gold", Style::Full.number(value))));
        if facts.is_empty() { String::new() } else { format!("<p>{}</p>\n", facts.join(" ")) }
    }

    fn times_to_max(&self, track: &Id) -> Page {
        let mut rows = Vec::new();
        for (id, scenario) in &self.figures.scenarios {
            let Some(grind) = scenario.tracks.get(track) else { continue };
            rows.push(row![
                Cell::linked(Kind::Scenario, id),
                Style::Full.optional(grind.hours_to_level.first().copied()),
                Style::Full.optional(grind.runs_to_max),
                Style::Full.optional(grind.hours_to_max),
            ]);
        }
        let figures = ["hours to level 1", "runs to max", "hours to max"].map(Column::number);
        let mut page = Page::default();
        page.section("Time to max", [Column::text("scenario")].into_iter().chain(figures), rows);
        page
    }

    /// Those that the page has not already listed with their figures.
    fn used_by(&self, kind: Kind, id: &Id, blocks: &[Block]) -> String {
        let lists_its_rollers = blocks.iter().any(|block| has_first_column(block, "rolled by"));
        let mut users = self.users.naming(kind, id);
        users.retain(|(user, _)| match user {
            Kind::Table => kind != Kind::Item && !lists_its_rollers,
            Kind::Scenario | Kind::Pity => kind != Kind::Item,
            _ => true,
        });
        if users.is_empty() {
            return String::new();
        }
        let groups: String = users.chunk_by(|a, b| a.0 == b.0).map(users_of_a_kind).collect();
        format!("<h2>Used by</h2>\n<dl class=\"users\">{groups}</dl>\n")
    }
}

/// The chart of a pity rule has a point every few attempts, so its first line would slope past the ceiling.
fn end_chart_at(page: &mut Page, ceiling: f64) {
    for block in &mut page.0 {
        if let Block::Lines(chart) = block
            && ceiling <= chart.last_x()
        {
            let (_, points) = &mut chart.series[0];
            points.retain(|&(attempts, _)| attempts < ceiling);
            points.push((ceiling, 0.0));
        }
    }
}

fn users_of_a_kind(users: &[Reference<'_>]) -> String {
    let mut links: Vec<_> =
        users.iter().take(MOST_USERS).map(|&(kind, id)| html::link(kind, id, id)).collect();
    if let more @ 1.. = users.len().saturating_sub(MOST_USERS) {
        links.push(format!("and {} more", grouped(more)));
    }
    format!("<dt>{}</dt><dd>{}</dd>", lists::plural(users[0].0), links.join(" "))
}

fn has_first_column(block: &Block, header: &str) -> bool {
    matches!(block, Block::Grid(grid) if grid.columns[0].header == header)
}
