//! The HTML report. Each page is an inert `<template>`, so the browser lays out one at a time
//! however many there are.

use super::digest::Digest;
use super::findings::Summary;
use super::page::{Column, Page, html, row};
use super::style::Style;
use crate::analyze::Analyzer;
use crate::diagnostic::words::grouped;
use crate::model::catalog::Catalog;
use crate::model::{Id, Kind};

const TITLE: &str = "Balance report";
const FRAME: &str = include_str!("frame.html");
const SCRIPT: &str = include_str!("site.js");
const STYLES: &str = include_str!("site.css");
const MOST_FINDINGS: usize = 2_000;

pub fn render(analyzer: &Analyzer<'_>, findings: &Summary<'_>) -> String {
    let catalog = analyzer.catalog;
    let mut templates = Digest::new(analyzer)
        .map_pages(Style::Full, |kind, id, page| (kind, template(catalog, kind, id, &page)));
    // Items are many, and are mostly reached from a table or a search.
    templates.sort_by_key(|(kind, _)| *kind == Kind::Item);

    let mut body = FRAME.to_owned();
    body +=
        &format!("<template id=\"overview\">\n{}</template>\n", html::render(&overview(catalog, findings)));
    body.extend(templates.into_iter().map(|(_, template)| template));
    body += &format!("<script>\n{SCRIPT}</script>\n");
    html::document(TITLE, STYLES, &body)
}

fn overview(catalog: &Catalog, findings: &Summary<'_>) -> Page {
    let mut counts = Vec::new();
    for &kind in Kind::ALL {
        if let count @ 1.. = catalog.ids(kind).len() {
            counts.push(row![kind.section(), grouped(count)]);
        }
    }
    let mut page = Page::default();
    page.title(TITLE);
    page.text(
        "Every figure is computed exactly from the numbers that ship. Search for an item to see where it drops.",
    );
    page.grid([Column::text("kind"), Column::number("definitions")], counts);
    page.heading("Findings");
    page.text(format!("The content has {}.", findings.counts()));
    findings.add_to(&mut page, MOST_FINDINGS);
    page
}

/// The script lists it by its group and label, and searches its label and words.
fn template(catalog: &Catalog, kind: Kind, id: &Id, page: &Page) -> String {
    let anchor = html::anchor(kind, id);
    let group = kind.section();
    let label = html::escape(id);
    let words = html::escape(if kind == Kind::Item { catalog.item_name(id) } else { "" });
    format!(
        "<template id=\"{anchor}\" data-group=\"{group}\" data-label=\"{label}\" data-words=\"{words}\">\n{}</template>\n",
        html::render(page)
    )
}
