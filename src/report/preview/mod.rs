//! Each definition's figures as a page.

mod cases;
pub mod chances;
pub mod check;
mod context;
mod damage;
pub mod goal;
mod histogram;
mod item;
pub mod pity;
mod profile;
mod progression;
pub mod scenario;
pub mod table;

use std::sync::OnceLock;

use rayon::prelude::*;

use self::cases::OtherCases;
pub use self::chances::chance;
use super::page::{Block, Page};
use super::style::Style;
use crate::analyze::cases::variation::{Scrutiny, Variation, variations};
use crate::analyze::cases::{MOST_COMBINATIONS, NEIGHBOURS};
use crate::analyze::check::CheckFigures;
use crate::analyze::{Analyzer, Figures};
use crate::model::catalog::Reference;
use crate::model::{Id, Kind};

/// A preview of more tables than this tries fewer combinations of each, unless it is to be approved.
const MANY_TABLES: usize = 200;
const FEWER_COMBINATIONS: usize = 16;
const UNDER_THE_TITLE: usize = 1;

pub struct Preview<'p> {
    pub analyzer: &'p Analyzer<'p>,
    pub figures: &'p Figures,
    pub style: Style,
    tables_shown: usize,
    sources: OnceLock<item::Sources<'p>>,
}

impl<'p> Preview<'p> {
    pub fn new(analyzer: &'p Analyzer<'p>, figures: &'p Figures, style: Style) -> Self {
        Self { analyzer, figures, style, tables_shown: figures.tables.len(), sources: OnceLock::new() }
    }

    /// For figures that are only a part of what is being shown.
    pub fn among_tables(self, tables_shown: usize) -> Self {
        Self { tables_shown, ..self }
    }

    /// `None` if the definition's figures were not computed, and for items except in full style.
    pub fn page(&self, kind: Kind, id: &Id) -> Option<Page> {
        self.pages(&[(kind, id)]).pop().map(|(_, page)| page)
    }

    pub fn pages<'d>(&self, definitions: &[Reference<'d>]) -> Vec<(Reference<'d>, Page)> {
        let with_page = |&(kind, id): &Reference<'d>| Some(((kind, id), self.own_case(kind, id)?));
        let (shown, mut pages): (Vec<_>, Vec<_>) = definitions.iter().filter_map(with_page).unzip();
        let variations = variations(self.analyzer, &shown, self.scrutiny());
        for ((page, (_, id)), variation) in pages.iter_mut().zip(&shown).zip(&variations) {
            if let Some(variation) = variation {
                self.add_other_cases(page, id, variation);
            }
        }
        shown.into_iter().zip(pages).collect()
    }

    fn scrutiny(&self) -> Scrutiny {
        let is_snapshot = self.style == Style::Snapshot;
        let is_thorough = is_snapshot || self.tables_shown <= MANY_TABLES;
        let most_combinations = if is_thorough { MOST_COMBINATIONS } else { FEWER_COMBINATIONS };
        Scrutiny { most_combinations, wants_fingerprint: is_snapshot }
    }

    fn add_other_cases(&self, page: &mut Page, id: &Id, variation: &Variation) {
        let others = OtherCases { variation, catalog: self.analyzer.catalog, id, style: self.style };
        page.0.insert(UNDER_THE_TITLE, Block::Note(others.assumed()));
        others.add_to(page);
    }

    /// The page for the catalog's own values of the parameters.
    fn own_case(&self, kind: Kind, id: &Id) -> Option<Page> {
        let Self { figures, style, .. } = *self;
        let catalog = self.analyzer.catalog;
        let mut page = Page::default();
        page.title(format!("{} {id}", kind.noun()));
        match kind {
            Kind::Item if style == Style::Full => self.item(&mut page, id),
            Kind::Table => self.table(&mut page, id, figures.tables.get(id)?),
            Kind::Profile => profile::profile(&mut page, figures.profiles.get(id)?, style),
            Kind::Pity => pity::rule(&mut page, figures.pity.get(id)?, style),
            Kind::Curve => progression::curve(&mut page, figures.curves.get(id)?, style),
            Kind::Track => progression::track(&mut page, figures.tracks.get(id)?, style),
            Kind::Scenario => {
                scenario::scenario(&mut page, figures.scenarios.get(id)?, style);
                if style != Style::Snapshot {
                    scenario::assumptions(&mut page, catalog, id);
                }
            }
            Kind::Offer => progression::offer(&mut page, figures.offers.get(id)?, style),
            Kind::Check => check::check(&mut page, &catalog.checks[id], &self.pairings(id)?, style),
            Kind::Damage => damage::target(&mut page, figures.damage.get(id)?, style),
            Kind::Param if figures.params.contains_key(id) => context::param(&mut page, &catalog.params[id]),
            Kind::Constant => page.text(style.number(figures.constants.get(id)?.value)),
            Kind::Patch if figures.patches.contains_key(id) => {
                context::patch(&mut page, &catalog.patches[id], style)
            }
            Kind::Goal => goal::page(&mut page, catalog, &catalog.goals[id], figures.goals.get(id)?, style),
            Kind::Item | Kind::Param | Kind::Patch => return None,
        }
        Some(page)
    }

    fn pairings(&self, id: &Id) -> Option<Vec<&CheckFigures>> {
        let pairings = self.analyzer.catalog.checks[id].pairings(id);
        pairings.map(|pairing| self.figures.checks.get(&pairing.id)).collect()
    }

    /// Each page that there is, turned into something else on all cores.
    pub fn map_pages<T: Send>(&self, render: impl Fn(Kind, &'p Id, Page) -> T + Sync) -> Vec<T> {
        let definitions: Vec<_> = self.analyzer.catalog.all().collect();
        let pages = definitions.par_chunks(NEIGHBOURS).flat_map_iter(|neighbours| self.pages(neighbours));
        pages.map(|((kind, id), page)| render(kind, id, page)).collect()
    }
}
