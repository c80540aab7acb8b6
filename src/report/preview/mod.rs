//! Each definition's figures as a page.

mod chances;
pub mod check;
mod context;
mod damage;
mod item;
pub mod pity;
mod progression;
mod scenario;
pub mod table;

use std::sync::OnceLock;

use rayon::prelude::*;

pub use self::chances::chance;
use super::page::{Bars, Block, Page};
use super::style::{Style, range};
use crate::analyze::{Analyzer, Bar, Figures};
use crate::model::{Id, Kind};

pub struct Preview<'p> {
    pub analyzer: &'p Analyzer<'p>,
    pub figures: &'p Figures,
    pub style: Style,
    sources: OnceLock<item::Sources<'p>>,
}

impl<'p> Preview<'p> {
    pub fn new(analyzer: &'p Analyzer<'p>, figures: &'p Figures, style: Style) -> Self {
        Self { analyzer, figures, style, sources: OnceLock::new() }
    }

    /// `None` if the definition's figures were not computed, and for items except in full style.
    pub fn page(&self, kind: Kind, id: &Id) -> Option<Page> {
        let (mut page, figures, style) = (Page::default(), self.figures, self.style);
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
            Kind::Goal => return None,
        }
        Some(page)
    }

    /// Each page that there is, turned into something else on all cores.
    pub fn map_pages<T: Send>(&self, render: impl Fn(Kind, &'p Id, Page) -> T + Sync) -> Vec<T> {
        let all: Vec<_> = self.analyzer.catalog.all().collect();
        all.into_par_iter().filter_map(|(kind, id)| Some(render(kind, id, self.page(kind, id)?))).collect()
    }
}

fn histogram(page: &mut Page, caption: String, bars: &[Bar], style: Style) {
    if style != Style::Snapshot && bars.len() > 1 {
        let bars =
            bars.iter().map(|bar| (range(bar.from, bar.to), bar.chance_pct, style.pct(bar.chance_pct)));
        page.0.push(Block::Bars(Bars { caption, bars: bars.collect() }));
    }
}
