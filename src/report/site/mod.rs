//! The HTML report. Each page is an inert `<template>`, so the browser lays out one at a time
//! however many there are.

use super::findings::Summary;
use super::page::{Page, html, row};
use super::preview::Preview;
use crate::diagnostic::words::grouped;
use crate::model::Kind;

const SCRIPT: &str = include_str!("site.js");
const STYLES: &str = include_str!("site.css");
const MOST_FINDINGS: usize = 2_000;

fn template(anchor: &str, group: &str, label: &str, words: &str, page: &Page) -> String {
    let [label, words] = [label, words].map(html::escape);
    format!(
        "<template id=\"{anchor}\" data-group=\"{group}\" data-label=\"{label}\" data-words=\"{words}\">\n{}</template>\n",
        html::render(page)
    )
}

pub fn render(preview: &Preview<'_>, findings: &Summary<'_>) -> String {
    let catalog = preview.analyzer.catalog;
    let mut overview = Page::default();
    overview.title("Balance report");
    overview.text("Every figure is computed exactly from the numbers that ship. Search for an item to see where it drops.");
    let counts =
        Kind::ALL.iter().map(|&kind| (kind, catalog.ids(kind).len())).filter(|(_, count)| *count > 0);
    overview.grid(["<kind", "definitions"], counts.map(|(kind, count)| row![kind.section(), grouped(count)]));
    overview.heading("Findings");
    overview.text(format!("The content has {}.", findings.counts()));
    findings.add_to(&mut overview, MOST_FINDINGS);

    let mut pages = preview.map_pages(|kind, id, page| {
        let name = if kind == Kind::Item { catalog.item_name(id) } else { "" };
        (kind, template(&html::anchor(kind, id), kind.section(), id, name, &page))
    });
    // Items are many, and are mostly reached from a table or a search.
    pages.sort_by_key(|(kind, _)| *kind == Kind::Item);
    let body = format!(
        "<nav><a href=\"#overview\" class=\"home\">Overview and findings</a>\n\
         <input type=\"search\" placeholder=\"Search tables, items, rules\" aria-label=\"Search\"><div id=\"results\"></div></nav>\n\
         <main><noscript>This report needs JavaScript. <code>stats.md</code> has the same figures.</noscript></main>\n\
         {}{}<script>\n{SCRIPT}</script>\n",
        template("overview", "", "Overview", "", &overview),
        pages.into_iter().map(|(_, page)| page).collect::<String>()
    );
    html::document("Balance report", STYLES, &body)
}
