use std::path::PathBuf;

use serde_json::json;

use super::{DropBonus, Formatted};
use crate::analyze::Analyzer;
use crate::analyze::audit::{Observation, Subject, Verdict};
use crate::cli::failure::{Failure, Outcome, gate};
use crate::cli::given::GivenFlag;
use crate::cli::project::Paths;
use crate::cli::{console, disk};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Lines, Names, RuleId};
use crate::model::catalog::Catalog;
use crate::model::{Id, Kind};
use crate::parse::SyntaxError;
use crate::parse::counts::{self, CountRow, Named};
use crate::report::audit;
use crate::workspace::Purpose;

#[derive(clap::Args)]
pub struct Args {
    /// Columns `table,item,rolls,drops` or `pity,attempts,wins`, and optionally `players`
    #[arg(value_name = "FILE.csv")]
    counts: PathBuf,
    #[command(flatten)]
    paths: Paths,
    #[command(flatten)]
    given: GivenFlag,
    #[command(flatten)]
    drop_bonus: DropBonus,
    #[command(flatten)]
    output: Formatted,
}

pub fn run(args: Args) -> Outcome {
    let source = disk::read(&args.counts)?;
    let loaded = args.paths.load(None, Purpose::Explore)?.given(&args.given)?;
    let catalog = loaded.catalog();
    let text = source.text().0;
    let (rows, mut errors) = counts::read(&source, &text);
    let names = [Kind::Table, Kind::Item, Kind::Pity]
        .map(|kind| (kind, Names::new(catalog.ids(kind).into_iter().map(Id::as_str))));
    let observations: Vec<_> = rows
        .iter()
        .filter_map(|row| observation(catalog, &names, row).map_err(|error| errors.push(error)).ok())
        .collect();
    if !errors.is_empty() {
        errors.sort_by_key(|error| error.span.start);
        let lines = Lines::new(&text);
        console::findings_aside(
            &errors
                .into_iter()
                .map(|error| error.into_diagnostic(&lines, &source.name()))
                .collect::<Vec<_>>(),
        );
        return Err(Failure::Reported);
    } else if observations.is_empty() {
        return Err(Failure::cannot_run(
            format!("{} has no counts to test", source.name()),
            "add rows under its header",
        ));
    }
    let verdicts = Analyzer::with_drop_bonus(catalog, args.drop_bonus.pct).audit(&observations);
    let fits = verdicts.iter().all(Verdict::fits);
    if args.output.is_json() {
        let mut report = json!({ "fits": fits, "rows": verdicts });
        if !catalog.params.is_empty() {
            report["given"] = catalog.values.to_json(&catalog.params);
        }
        console::json(&report)?;
    } else {
        let mut page = audit::page(&verdicts);
        if !catalog.params.is_empty() {
            page.note(format!("The counts are judged given {}.", catalog.values.spell(&catalog.params)));
        }
        console::page(&page)?;
    }
    gate(fits && !loaded.has_errors)
}

fn observation(
    catalog: &Catalog,
    [tables, items, rules]: &[(Kind, Names<'_>); 3],
    row: &CountRow,
) -> Result<Observation, SyntaxError> {
    let known = |(kind, names): &(Kind, Names<'_>), Named { id, span }: &Named| match catalog.get(*kind, id) {
        Some(_) => Ok(id.clone()),
        None => {
            let help =
                names.closest(id).map_or("audit against the content that the game ran".to_owned(), |near| {
                    format!("did you mean {}?", quoted(near))
                });
            Err(SyntaxError {
                rule: RuleId::UnknownReference,
                ..SyntaxError::new(span.clone(), format!("there is no {}", kind.named(id)), help)
            })
        }
    };
    let subject = match &row.item {
        Some(item) => Subject::Drop { table: known(tables, &row.source)?, item: known(items, item)? },
        None => Subject::Pity { pity: known(rules, &row.source)? },
    };
    Ok(Observation { subject, trials: row.trials, hits: row.hits, players: row.players })
}
