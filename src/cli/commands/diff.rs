use serde_json::json;

use super::{PageFormat, positive};
use crate::analyze::compare::compare;
use crate::cli::console;
use crate::cli::failure::{Outcome, gate};
use crate::cli::old_side::OldSide;
use crate::cli::project::{Loaded, Paths, Strictness};
use crate::diagnostic::{Diagnostic, Finding, Lines, RuleId, Severity};
use crate::emit::decompile::shipped;
use crate::lint::Rule;
use crate::lint::diff::{Concern, Revisions, lint_diff};
use crate::model::settings::Settings;
use crate::pipeline::Compilation;
use crate::report::changes;
use crate::report::findings::{Summary, human};
use crate::report::page::markdown;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// The old side: a git revision, a folder, a file or a .lootb
    #[arg(long, value_name = "REF_OR_PATH")]
    against: String,
    /// Fail when a figure moves by more than this percentage of its old value
    #[arg(long, value_name = "PCT", value_parser = positive)]
    max_change: Option<f64>,
    /// Let removed ids and shortened tracks through, as warnings
    #[arg(long)]
    allow_breaking: bool,
    /// List every change, not only the largest
    #[arg(long)]
    all: bool,
    /// How to print the changes
    #[arg(long, value_enum, default_value = "human")]
    format: PageFormat,
}

pub fn run(args: Args) -> Outcome {
    const MOST_FINDINGS: usize = 20;
    let config = args.paths.config()?;
    let new = args.paths.load(None, Strictness::Explore)?;
    let old = OldSide::read(&args.against, &args.paths, &config, &new)?;
    let (before, after) = rayon::join(|| shipped(&old.catalog), || shipped(new.catalog()));
    let moved = compare(&before, &after);

    let revisions = Revisions { old: &before, new: &after, moved: &moved, max_change_pct: args.max_change };
    let mut diagnostics = diagnose(lint_diff(&revisions), &new, &old, &args.against, &config.settings);
    for breaking in diagnostics.iter_mut().filter(|found| {
        args.allow_breaking && [RuleId::RemovedId, RuleId::LoweredMaxLevel].contains(&found.id)
    }) {
        breaking.severity = Severity::Warning;
    }
    let (summary, mut page) = (Summary::of(&diagnostics), changes::page(&moved, args.all));
    let most = if args.all { usize::MAX } else { MOST_FINDINGS };
    match args.format {
        PageFormat::Json => {
            let changes: Vec<_> = moved.iter().flat_map(|moved| &moved.changes).collect();
            console::json(
                &json!({ "changes": changes, "diagnostics": diagnostics, "errors": summary.errors, "warnings": summary.warnings }),
            )?;
        }
        PageFormat::Markdown => {
            if !diagnostics.is_empty() {
                page.heading(summary.counts());
                summary.add_to(&mut page, most);
            }
            console::print(markdown::render(&page, 3))?;
        }
        PageFormat::Human if diagnostics.is_empty() => console::page(&page)?,
        PageFormat::Human => {
            console::page(&page)?;
            let shown: Vec<_> = summary.gravest(most).cloned().collect();
            let hidden = if shown.len() < diagnostics.len() { "; --all shows them all" } else { "" };
            console::aside(&format!(
                "\n{}{}{hidden}.\n",
                human::render(&shown, console::stderr_has_colour()),
                summary.counts()
            ));
        }
    }
    gate(summary.errors == 0 && !new.has_errors)
}

/// Each concern is placed in the new sources, else in the old, else just named.
fn diagnose(
    concerns: impl Iterator<Item = (RuleId, Concern)>,
    new: &Loaded,
    old: &OldSide,
    against: &str,
    settings: &Settings,
) -> Vec<Diagnostic> {
    let sides = [new.compilation(), old.sources.as_ref()];
    let places = sides.map(|side| side.map(Compilation::places).unwrap_or_default());
    let (mut findings, mut unplaced) = ([Vec::new(), Vec::new()], Vec::new());
    for (rule, Concern { kind, id, key, message, help }) in concerns {
        let Some(severity) = Rule::of(rule).severity(settings) else {
            continue;
        };
        match places.iter().enumerate().find_map(|(side, places)| Some((side, places.get(&(kind, &id))?))) {
            Some((side, place)) => findings[side].push(Finding::new(rule, place.child(key), message, help)),
            None => {
                unplaced.push(Diagnostic::new(
                    rule,
                    severity,
                    message,
                    help.into(),
                    Lines::new("").locate(against, 0..0),
                ));
            }
        }
    }
    let mut located = sides
        .into_iter()
        .zip(findings)
        .map(|(side, findings)| side.map(|side| side.diagnose(findings, settings)).unwrap_or_default());
    let mut diagnostics = located.next().unwrap_or_default();
    for mut diagnostic in located.flatten() {
        old.rename_file_of(&mut diagnostic);
        diagnostics.push(diagnostic);
    }
    diagnostics.extend(unplaced);
    diagnostics
}
