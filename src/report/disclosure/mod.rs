//! Odds for players, from the same numbers that ship. Studios publish these pages and hold them with
//! `--check`, so the wording of a page with no pity must not change.

mod chances;
mod csv;
mod model;
mod names;
mod offer;
mod outline;
mod overall;
mod page;
mod rarities;
mod rule;

pub use self::model::Disclosure;
use self::outline::Outline;
use self::overall::Overview;
pub use self::rarities::Grouping;
use self::rule::Rule;
use crate::analyze::Analyzer;
use crate::model::{Id, Kind};

/// For a table, a pity rule or an offer. `None` if there is no rarity to group by.
pub fn disclose(analyzer: &Analyzer<'_>, kind: Kind, id: &Id, grouping: Grouping) -> Option<Disclosure> {
    match kind {
        Kind::Table => of_table(analyzer, id, grouping),
        Kind::Pity if grouping == Grouping::Rarity => None,
        Kind::Pity => Some(of_rule(analyzer, id)),
        _ => Some(Disclosure::new(id, offer::sections(analyzer, id, grouping)?)),
    }
}

fn of_table(analyzer: &Analyzer<'_>, table: &Id, grouping: Grouping) -> Option<Disclosure> {
    let outline = Outline::of_table(analyzer, table);
    let rules = Rule::all(analyzer, &outline);
    let mut sections = Overview { analyzer, table, outline: &outline, rules: &rules }.sections(grouping)?;
    sections.extend(rules.iter().map(Rule::section));
    sections.extend(outline.sections);
    Some(Disclosure::new(analyzer.catalog.tables[table].name.as_deref().unwrap_or(table), sections))
}

fn of_rule(analyzer: &Analyzer<'_>, rule: &Id) -> Disclosure {
    let outline = Outline::of_rule(analyzer, rule);
    let mut sections: Vec<_> = Rule::all(analyzer, &outline).iter().map(Rule::section).collect();
    sections.extend(outline.sections);
    Disclosure::new(analyzer.catalog.pity[rule].name.as_deref().unwrap_or(rule), sections)
}
