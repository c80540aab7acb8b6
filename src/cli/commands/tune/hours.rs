//! `tune SCENARIO --target-hours --item`.

use super::Args;
use crate::analyze::Analyzer;
use crate::analyze::tune::hours::{HoursAnswer, HoursTrouble, NeededChance};
use crate::cli::failure::{Failure, Fallible};
use crate::cli::project::Loaded;
use crate::cli::{console, lookup};
use crate::diagnostic::words::counted;
use crate::expand::Expander;
use crate::model::authored::{Definitions, Entry};
use crate::model::catalog::{GOLD, Payment, Scenario};
use crate::model::{Id, Kind};
use crate::report::Style;
use crate::report::page::{Column, Page, row};
use crate::resolve::read_chance;
use crate::runtime::limits::CERTAIN;

const MEDIAN: u8 = 50;

pub fn run(args: &Args, loaded: &Loaded, hours: f64, item: &str) -> Fallible {
    let catalog = loaded.catalog();
    let scenario = &catalog.scenarios[&lookup::one(catalog, &args.id, &[Kind::Scenario])?.id];
    let item = lookup::item(catalog, item)?;
    let percentile = args.percentile.unwrap_or(MEDIAN);
    let mut answer = Analyzer::plain(catalog)
        .solve_hours(scenario, &item, hours, f64::from(percentile) / 100.0)
        .map_err(|trouble| explained(trouble, scenario, &item))?;
    if let Some(compilation) = loaded.compilation() {
        for needed in &mut answer.tables {
            let is_typed = is_typed_as_it_rolls(&compilation.content.definitions, scenario, &item, needed);
            needed.entry_chance_pct = needed.entry_chance_pct.filter(|_| is_typed);
        }
    }
    if args.output.is_json() {
        return console::json(&answer);
    }
    console::page(&page(&answer, &item, hours, percentile))
}

/// A number is no use to paste where a formula or a patch stands between what is typed and what is rolled.
fn is_typed_as_it_rolls(
    definitions: &Definitions,
    scenario: &Scenario,
    item: &Id,
    needed: &NeededChance,
) -> bool {
    let Payment::Table { table } = &scenario.sources[needed.source].payment else { return false };
    let Some(table) = definitions.tables.iter().find(|written| written.id == *table) else { return false };
    let lineage = Expander::new(definitions).lineage(table).unwrap_or_default();
    let typed_chance = |entry: &Entry| match &entry.chance_pct {
        None => Some(CERTAIN.into()),
        Some(chance) => Some(read_chance(chance.fixed()?).ok()?.billionths),
    };
    let mut entries = lineage.iter().flat_map(|table| &table.body.entries);
    entries.any(|entry| entry.item.as_ref() == Some(item) && typed_chance(entry) == needed.entry_chance_now)
}

fn explained(trouble: HoursTrouble, scenario: &Scenario, item: &Id) -> Failure {
    let name = item.quoted();
    let (message, help) = match trouble {
        HoursTrouble::UnderOneRun => {
            (format!("one run alone takes {} minutes", scenario.minutes), "give a longer target")
        }
        HoursTrouble::NotDropped => {
            (format!("no table of this scenario drops {name}"), "add it to one, at any chance above 0")
        }
        HoursTrouble::BehindPity => {
            (format!("a pity rule decides when {name} drops"), "tune that rule with --target-pct")
        }
        HoursTrouble::BehindOwnership => (
            format!("`prefer_unowned` decides when {name} drops, so no one chance does"),
            "edit the pick, and see the wait with `lootc stats --want`",
        ),
        HoursTrouble::NotKnown => {
            (format!("the chance of {name} is not known exactly"), "`lootc stats` says why")
        }
        HoursTrouble::OutOfReach => {
            (format!("even a sure drop of {name} is not rolled often enough"), "raise its source's `times`")
        }
    };
    Failure::invalid(message, help)
}

fn page(answer: &HoursAnswer, item: &Id, hours: f64, percentile: u8) -> Page {
    let style = Style::Brief;
    let mut page = Page::default();
    let within = format!("within {} hours ({})", style.number(hours), counted(answer.runs, "run"));
    page.title(if answer.factor == 0.0 {
        format!("{percentile} % of players see {item} {within}, whatever the tables drop")
    } else {
        format!(
            "For {percentile} % of players to see {item} {within}, its chance must be ×{}",
            style.number(answer.factor)
        )
    });
    let rows = answer.tables.iter().map(|table| {
        row![
            table.table.as_str(),
            style.pct(table.chance_pct),
            style.pct(table.needed_chance_pct),
            what_to_edit(table, item)
        ]
    });
    page.grid(
        [
            Column::text("table"),
            Column::number("chance now"),
            Column::number("needed"),
            Column::text("on its entry"),
        ],
        rows,
    );
    if let Some(pct) = answer.paid_directly_pct {
        page.note(format!(
            "The scenario also pays {item} itself, in {} of runs. That is left as it is.",
            style.pct(pct)
        ));
    }
    if answer.tables.iter().any(|table| table.is_own_pay) {
        page.note(format!(
            "This is the wait for any {item} at all. `lootc stats --want {item}=N` times an amount."
        ));
    }
    page
}

fn what_to_edit(table: &NeededChance, item: &Id) -> String {
    match table.entry_chance_pct {
        Some(pct) => format!("chance_pct: {pct}"),
        None if table.is_own_pay && item.as_str() == GOLD => "the table's gold_min and gold_max".to_owned(),
        None if table.is_own_pay => "the table's xp_base".to_owned(),
        None => "see its paths in `lootc stats --id`".to_owned(),
    }
}
