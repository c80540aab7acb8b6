use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;
use similar::TextDiff;

use super::Formatted;
use crate::analyze::Analyzer;
use crate::cli::failure::{Failure, Outcome, gate};
use crate::cli::project::{Paths, Strictness};
use crate::cli::{console, disk};
use crate::diagnostic::Source;
use crate::diagnostic::words::{counted, grouped};
use crate::model::Kind;
use crate::report::page::visible;
use crate::report::preview::Preview;
use crate::report::{Style, snapshot};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// Write nothing: show the difference, and fail if there is one
    #[arg(long)]
    check: bool,
    /// The folder of snapshots [default: the project's, `snapshots`]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    #[command(flatten)]
    output: Formatted,
}

#[derive(Serialize)]
pub struct Difference {
    file: String,
    /// In unified format.
    pub diff: String,
}

/// `None` if the file holds `expected`, whatever its line ends: git may have changed those.
pub fn difference(path: &Path, expected: &str) -> Option<Difference> {
    let stored = disk::read(path).map(|source| source.text().0.replace("\r\n", "\n")).unwrap_or_default();
    (stored != expected).then(|| {
        let file = Source::name_of(path);
        let lines = TextDiff::configure()
            .timeout(std::time::Duration::from_secs(2))
            .diff_lines(stored.as_str(), expected);
        let unified = lines.unified_diff().context_radius(2).header(&file, "now").to_string();
        Difference { diff: unified.lines().map(|line| format!("{}\n", visible(line))).collect(), file }
    })
}

pub fn run(args: Args) -> Outcome {
    let loaded = args.paths.load(None, Strictness::Ship)?;
    let (config, paths) = (args.paths.config()?, &args.paths.paths);
    if args.dir.is_none()
        && config.root.is_some()
        && !paths.is_empty()
        && !paths.iter().any(|path| config.covers(path))
    {
        return Err(Failure::cannot_run(
            "this is not the project's content, so it would replace the project's snapshots",
            "name another folder with --dir",
        ));
    }
    let folder = args.dir.unwrap_or(config.snapshots);
    let analyzer = Analyzer::plain(loaded.catalog());
    let figures = analyzer.figures(|_, _| true);
    let mut files = snapshot::files(&Preview::new(&analyzer, &figures, Style::Snapshot));
    let total = files.len();
    let left_over =
        disk::left_over(&folder, Kind::ALL.iter().map(|kind| kind.section()), &files, snapshot::MARKER);

    let compared: Vec<_> = files
        .par_iter()
        .map(|file| difference(&folder.join(&file.path), &String::from_utf8_lossy(&file.bytes)))
        .collect();
    let mut is_stale = compared.iter().map(Option::is_some);
    files.retain(|_| is_stale.next() == Some(true));
    let differences: Vec<_> =
        compared.into_iter().chain(left_over.iter().map(|path| difference(path, ""))).flatten().collect();
    if !args.check {
        disk::write_all(&folder, &files)?;
        disk::remove_all(&left_over)?;
    }
    let (name, all) = (Source::name_of(&folder), counted(total, "snapshot"));
    if args.output.is_json() {
        console::json(&serde_json::json!({ "snapshots": total, "differences": differences }))
    } else if differences.is_empty() {
        console::say(&format!("The preview matches {all} in {name}."))
    } else if args.check {
        console::print(
            differences.iter().map(|difference| difference.diff.clone() + "\n").collect::<String>(),
        )?;
        console::say(&format!(
            "The preview differs from {}. If that is meant, run `lootc snapshot` and commit them.",
            counted(differences.len(), "snapshot")
        ))
    } else {
        let [written, removed] = [files.len(), left_over.len()].map(grouped);
        console::say(&format!("Wrote {written} of {all} in {name}, and removed {removed}."))
    }?;
    gate(!args.check || differences.is_empty())
}
