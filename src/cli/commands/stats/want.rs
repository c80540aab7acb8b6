//! `--want`: a goal that is typed on the command line.

use crate::analyze::{Analyzer, Figures};
use crate::cli::commands::Formatted;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::{console, lookup};
use crate::diagnostic::words::{grouped, quoted};
use crate::model::catalog::{Activity, Catalog, GOLD, Given, Goal, Want, XP};
use crate::model::{Id, Kind};
use crate::report::Style;
use crate::report::page::Page;
use crate::report::preview::goal;
use crate::runtime::limits::MAX_AMOUNT;

#[derive(clap::Args)]
pub struct WantFlag {
    /// Time a new player's way to these from a table or scenario, such as hero=7 or helm,mail,shard=5
    #[arg(long, value_name = "ITEM=N,…", value_delimiter = ',', requires = "id")]
    want: Vec<String>,
}

impl WantFlag {
    pub fn is_set(&self) -> bool {
        !self.want.is_empty()
    }

    /// `activity` is a table's or a scenario's id, as typed.
    pub fn goal(&self, catalog: &Catalog, activity: &str) -> Outcome<Goal> {
        let found = lookup::one(catalog, activity, &[Kind::Table, Kind::Scenario])?;
        let activity =
            if found.kind == Kind::Table { Activity::Table(found.id) } else { Activity::Scenario(found.id) };
        let pairs = self.want.iter().filter(|pair| !pair.trim().is_empty());
        let mut want = pairs.map(|pair| read_want(catalog, pair)).collect::<Outcome<Vec<_>>>()?;
        want.sort_by(|a, b| a.item.cmp(&b.item));
        if let Some(twice) = want.windows(2).find(|pair| pair[0].item == pair[1].item) {
            return Err(Failure::cannot_run(
                format!("--want names {} twice", twice[0].item.quoted()),
                "keep one",
            ));
        }
        want.retain(|want| want.amount > 0);
        if want.is_empty() {
            return Err(Failure::cannot_run(
                "--want asks for nothing",
                "list some items, as in `--want hero=7`",
            ));
        }
        Ok(Goal { activity, want, price: None, given: Given::default(), drop_bonus: None, meta: None })
    }
}

/// An item's name alone means one of it.
fn read_want(catalog: &Catalog, pair: &str) -> Outcome<Want> {
    let (name, typed) = pair.rsplit_once('=').unwrap_or((pair, "1"));
    let item = item_named(catalog, name.trim())?;
    let Some(amount) = typed.trim().parse().ok().filter(|&amount| amount <= MAX_AMOUNT) else {
        let message = format!("{} is not an amount of {}", quoted(typed), item.quoted());
        return Err(Failure::cannot_run(
            message,
            format!("give a whole number up to {}", grouped(MAX_AMOUNT)),
        ));
    };
    Ok(Want { item, amount })
}

/// Gold and XP are items even where nothing names them.
pub fn item_named(catalog: &Catalog, typed: &str) -> Outcome<Id> {
    if [GOLD, XP].contains(&typed) {
        return Ok(Id::new(typed));
    }
    Ok(lookup::one(catalog, typed, &[Kind::Item])?.id)
}

pub(super) fn show(analyzer: &Analyzer<'_>, goal: Goal, price: Option<f64>, output: &Formatted) -> Outcome {
    let goal = Goal { price, ..goal };
    let (_, id) = goal.activity.reference();
    let figures = analyzer.ask(&goal);
    if output.is_json() {
        return console::json(&Figures {
            goals: [(id.clone(), figures)].into_iter().collect(),
            ..Figures::default()
        });
    }
    let catalog = analyzer.catalog;
    let mut page = Page::default();
    page.title(format!("goal {id}"));
    if !catalog.params.is_empty() {
        page.text(format!("given {}", catalog.values.spell(&catalog.params)));
    }
    goal::page(&mut page, catalog, &goal, &figures, Style::Full);
    console::page(&page)
}
