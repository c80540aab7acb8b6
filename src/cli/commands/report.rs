use std::path::PathBuf;

use crate::analyze::Analyzer;
use crate::cli::console;
use crate::cli::failure::Outcome;
use crate::cli::project::Paths;
use crate::cli::write::{Guard, NewFile, Product};
use crate::diagnostic::Source;
use crate::report::findings::Summary;
use crate::report::site;
use crate::workspace::Purpose;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// The file to write [default: report.html in the project's output folder]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Outcome {
    let loaded = args.paths.load(None, Purpose::Ship)?;
    let file = match args.output {
        Some(file) => file,
        None => args.paths.config()?.output.join("report.html"),
    };
    let diagnostics =
        loaded.compilation().map(|compilation| compilation.diagnostics(|_, _| true)).unwrap_or_default();
    let page = site::render(&Analyzer::plain(loaded.catalog()), &Summary::of(&diagnostics));
    Guard::of(&loaded).write_one(Product::Page, NewFile::new(&file, page))?;
    console::say(&format!("Wrote {}.", Source::name_of(&file)))
}
