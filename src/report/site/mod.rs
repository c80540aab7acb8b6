//! The pages that `report` writes into one file and `serve` hands out one at a time.

mod assumptions;
mod best_sources;
mod definition;
pub mod document;
mod findings;
mod flow;
mod item;
mod lists;
mod overview;
pub mod question;
mod users;

pub use self::findings::Findings;

use indexmap::IndexMap;

use self::best_sources::BestSources;
use self::definition::Definitions;
use self::overview::Overview;
use self::users::Users;
use super::digest::Digest;
use super::page::html;
use super::style::Style;
use crate::analyze::Analyzer;
use crate::model::catalog::Catalog;
use crate::model::{Id, Kind};
use crate::pipeline::Compilation;

pub struct Site {
    /// What the figures assume, in a sentence.
    pub assumptions: String,
    /// By anchor.
    pages: IndexMap<String, SitePage>,
}

struct SitePage {
    /// The attributes by which the script lists it and finds it. Only a definition has any.
    listing: String,
    html: String,
}

impl Site {
    /// `sources` is `None` for compiled content.
    pub fn new(analyzer: &Analyzer<'_>, sources: Option<&Compilation>) -> Self {
        let catalog = analyzer.catalog;
        let users = Users::of(catalog);
        let findings = sources.map(Findings::of).unwrap_or_default();
        let mut best_sources = BestSources::default();
        let digest = Digest::new(analyzer, |table, figures| {
            if !users.is_shared(table) {
                best_sources.offer(table, figures);
            }
        });
        let figures = digest.figures();

        let overview = Overview { catalog, figures, findings: &findings, best_sources: &best_sources };
        let mut pages = IndexMap::from([("overview".to_owned(), SitePage::unlisted(overview.html()))]);
        pages.insert("findings".to_owned(), SitePage::unlisted(findings.page(catalog)));
        for &kind in Kind::ALL {
            if let Some(list) = lists::page(kind, catalog, figures, &best_sources) {
                pages.insert(kind.section().to_owned(), SitePage::unlisted(html::render(&list)));
            }
        }

        let definitions = Definitions::new(catalog, figures, &users, &findings, sources);
        let page_of = |kind, id: &Id, preview| {
            let listing = listing(catalog, &users, kind, id);
            (html::anchor(kind, id), SitePage { listing, html: definitions.html(kind, id, preview) })
        };
        pages.extend(digest.map_pages(Style::Full, page_of));
        for currency in item::unnamed_currencies(catalog, figures) {
            pages.extend([page_of(Kind::Item, &currency, item::empty_preview(&currency))]);
        }
        Self { assumptions: assumptions::sentence(analyzer), pages }
    }

    pub fn page(&self, anchor: &str) -> Option<&str> {
        self.pages.get(anchor).map(|page| page.html.as_str())
    }

    /// An empty `<template>` for each page.
    pub fn index(&self) -> String {
        self.pages.iter().map(|(anchor, page)| template(anchor, &page.listing, "")).collect()
    }

    /// A template is inert, so the browser lays out one page at a time however many there are.
    fn templates(&self) -> String {
        self.pages.iter().map(|(anchor, page)| template(anchor, &page.listing, &page.html)).collect()
    }
}

impl SitePage {
    fn unlisted(html: String) -> Self {
        Self { listing: String::new(), html }
    }
}

fn template(anchor: &str, listing: &str, html: &str) -> String {
    format!("<template id=\"{anchor}\"{listing}>\n{html}</template>\n")
}

fn listing(catalog: &Catalog, users: &Users<'_>, kind: Kind, id: &Id) -> String {
    let item = catalog.items.get(id).filter(|_| kind == Kind::Item);
    let is_shared = kind == Kind::Table && users.is_shared(id);
    let tags = item.map(|item| item.tags.join(" ")).filter(|tags| !tags.is_empty());
    let attributes = [
        ("group", Some(if is_shared { "shared tables" } else { lists::plural(kind) })),
        ("label", Some(id.as_str())),
        ("name", definition::name(catalog, kind, id)),
        ("rarity", item.and_then(|item| item.rarity.as_deref())),
        ("tags", tags.as_deref()),
    ];
    let mut listing = String::new();
    for (name, value) in attributes {
        if let Some(value) = value {
            listing += &format!(" data-{name}=\"{}\"", html::escape(value));
        }
    }
    listing
}
