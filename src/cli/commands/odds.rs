use std::path::{Path, PathBuf};

use super::snapshot::difference;
use crate::analyze::Analyzer;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::project::Paths;
use crate::cli::write::{Guard, NewFile, Product};
use crate::cli::{console, lookup};
use crate::diagnostic::Source;
use crate::emit::json;
use crate::model::Kind;
use crate::report::disclosure::disclose;
use crate::report::page::{html, markdown};
use crate::workspace::Purpose;

#[derive(clap::Args)]
pub struct Args {
    /// A table, pity rule or offer
    id: String,
    #[command(flatten)]
    paths: Paths,
    /// The format [default: that of FILE's extension, else markdown]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write it to this file
    #[arg(short, long, value_name = "FILE", conflicts_with = "check")]
    output: Option<PathBuf>,
    /// Fail if this published copy is stale
    #[arg(long, value_name = "FILE")]
    check: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Markdown,
    Html,
    Csv,
    Json,
}

pub fn run(args: Args) -> Outcome {
    let loaded = args.paths.load(None, Purpose::Ship)?;
    // Where a table shares its id with its rule, the table's disclosure covers both.
    let found = lookup::all(loaded.catalog(), &args.id, &[Kind::Table, Kind::Pity, Kind::Offer])?.remove(0);
    let disclosure = disclose(&Analyzer::plain(loaded.catalog()), found.kind, &found.id);
    let extension = args.check.as_ref().or(args.output.as_ref()).and_then(|file| file.extension()?.to_str());
    let by_extension = extension.and_then(|extension| clap::ValueEnum::from_str(extension, true).ok());
    let text = match args.format.or(by_extension).unwrap_or(Format::Markdown) {
        Format::Markdown => markdown::render(&disclosure.page(), 1),
        Format::Html => html::document(
            &disclosure.title,
            "",
            &format!("<main>\n{}</main>\n", html::render(&disclosure.page())),
        ),
        Format::Csv => disclosure.csv(),
        Format::Json => json::pretty(&disclosure),
    };
    match (&args.check, &args.output) {
        (Some(published), _) => check(published, &text),
        (None, Some(file)) => Guard::of(&loaded).write_one(Product::Page, NewFile::new(file, text)),
        (None, None) => console::print(text),
    }
}

fn check(published: &Path, text: &str) -> Outcome {
    let name = Source::name_of(published);
    match difference(published, text) {
        None => console::say(&format!("{name} is up to date.")),
        Some(stale) => {
            console::print(stale.diff)?;
            let problem = if published.exists() {
                "is stale: it does not show the odds that ship"
            } else {
                "does not exist"
            };
            Err(Failure::invalid(
                format!("{name} {problem}"),
                "run the same command with `-o` in place of `--check`, and publish the result",
            ))
        }
    }
}
