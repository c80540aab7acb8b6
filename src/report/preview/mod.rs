//! Each definition's figures as a page.

mod cases;
mod chances;
pub mod check;
mod context;
mod damage;
pub mod goal;
mod item;
pub mod pity;
mod progression;
mod scenario;
pub mod table;

use std::sync::OnceLock;

use rayon::prelude::*;

use self::cases::OtherCases;
pub use self::chances::chance;
use super::page::{Bars, Block, Page};
use super::style::{Style, range};
use crate::analyze::cases::MOST_COMBINATIONS;
use crate::analyze::cases::variation::{Scrutiny, Variation, variations};
use crate::analyze::{Analyzer, Bar, Figures};
use crate::model::catalog::Reference;
use crate::model::{Id, Kind};

/// This many neighbouring definitions share the work on their cases.
const BATCH: usize = 32;
/// A preview of more tables than this tries fewer combinations of each, unless it is to be approved.
const MANY_TABLES: usize = 200;
const FEWER_COMBINATIONS: usize = 16;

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
        // Under the title.
        page.0.insert(1, Block::Note(others.assumed()));
        others.add_to(page);
    }

    /// The page for the catalog's own values of the parameters.
    fn own_case(&self, kind: Kind, id: &Id) -> Option<Page> {
        let Self { figures, style, .. } = *self;
        let mut page = Page::default();
        page.title(format!("{} {id}", kind.noun()));
        match kind {
            Kind::Item => self.item(&mut page, Some(id).filter(|_| style == Style::Full)?),
            Kind::Table => self.table(&mut page, id, figures.tables.get(id)?),
            Kind::Profile => table::profile(&mut page, figures.profiles.get(id)?, style),
            Kind::Pity => pity::rule(&mut page, figures.pity.get(id)?, style),
            Kind::Curve => progression::curve(&mut page, figures.curves.get(id)?, style),
            Kind::Track => progression::track(&mut page, figures.tracks.get(id)?, style),
            Kind::Scenario => scenario::scenario(&mut page, figures.scenarios.get(id)?, style),
            Kind::Offer => progression::offer(&mut page, figures.offers.get(id)?, style),
            Kind::Check => self.check(&mut page, id)?,
            Kind::Damage => damage::target(&mut page, figures.damage.get(id)?, style),
            Kind::Param => {
                context::param(&mut page, figures.params.get(id).and(self.analyzer.catalog.params.get(id))?)
            }
            Kind::Constant => page.text(style.number(figures.constants.get(id)?.value)),
            Kind::Patch => context::patch(
                &mut page,
                figures.patches.get(id).and(self.analyzer.catalog.patches.get(id))?,
                style,
            ),
            Kind::Goal => goal::page(
                &mut page,
                self.analyzer.catalog,
                self.analyzer.catalog.goals.get(id)?,
                figures.goals.get(id)?,
                style,
            ),
        }
        Some(page)
    }

    /// Each page that there is, turned into something else on all cores.
    pub fn map_pages<T: Send>(&self, render: impl Fn(Kind, &'p Id, Page) -> T + Sync) -> Vec<T> {
        let definitions: Vec<_> = self.analyzer.catalog.all().collect();
        let pages = definitions.par_chunks(BATCH).flat_map_iter(|batch| self.pages(batch));
        pages.map(|((kind, id), page)| render(kind, id, page)).collect()
    }
}

fn histogram(page: &mut Page, caption: String, bars: &[Bar], style: Style) {
    if style != Style::Snapshot && bars.len() > 1 {
        let bars =
            bars.iter().map(|bar| (range(bar.from, bar.to), bar.chance_pct, style.pct(bar.chance_pct)));
        page.0.push(Block::Bars(Bars { caption, bars: bars.collect() }));
    }
}
