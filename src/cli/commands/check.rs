use std::path::PathBuf;

use crate::cli::failure::{Outcome, gate};
use crate::cli::project::{Paths, compile};
use crate::cli::write::{Edited, refuse_misread, write_back};
use crate::cli::{console, disk, lookup};
use crate::diagnostic::words::counted;
use crate::diagnostic::{Finding, Severity};
use crate::model::{Id, Kind};
use crate::report::findings::{Summary, github, human, sarif};
use crate::rewrite::fix::{Fixed, fix};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Apply the fixes that have one safe answer, in files that then have no error
    #[arg(long)]
    fix: bool,
    /// Also check a player's save against the tracks
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The profile whose caps apply
    #[arg(long, value_name = "ID")]
    profile: Option<String>,
    /// How to print the findings
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
    Github,
    Sarif,
}

pub fn run(args: Args) -> Outcome {
    let mut project = args.paths.project()?;
    let save = args.save.as_deref().map(disk::read).transpose()?;
    // A save kept among the content is not content.
    let save_identity = args.save.as_deref().map(disk::identity);
    for source in project
        .inputs
        .sources
        .iter_mut()
        .filter(|source| save_identity.as_ref().is_some_and(|save| *save == disk::identity(&source.path)))
    {
        source.bytes.clear();
    }
    project.inputs.profile = args.profile.as_deref().map(Id::new);
    let is_selected = |file| project.selected.binary_search(&file).is_ok();
    let mut compilation = compile(project.inputs)?;
    if let Some(profile) =
        args.profile.filter(|_| compilation.findings.iter().all(|(severity, _)| *severity != Severity::Error))
    {
        lookup::one(&compilation.catalog, &profile, &[Kind::Profile])?;
    }
    let mut all_understood = Ok(());
    if args.fix {
        let fixed = fix(compilation, is_selected);
        save_fixes(&fixed)?;
        let misread = fixed.misread.iter().map(|&file| fixed.compilation.inputs.reader(file));
        all_understood = refuse_misread(misread, "fixed");
        compilation = fixed.compilation;
    }
    // A clash with a file that was not asked for is this file's concern too.
    let mut diagnostics = compilation.diagnostics(|_, finding| {
        is_selected(finding.place.file) || finding.related.iter().any(|(place, _)| is_selected(place.file))
    });
    if args.fix && all_understood.is_ok() && diagnostics.iter().any(|found| found.fixable) {
        console::remark(
            "Some findings were left: a file is fixed only if it can be edited safely and then has no error.",
        );
    }
    diagnostics.extend(save.iter().flat_map(|save| compilation.check_save(save)));
    let summary = Summary::of(&diagnostics);
    let is_elsewhere = |(severity, finding): &&(Severity, Finding)| {
        *severity == Severity::Error && !is_selected(finding.place.file)
    };
    if let errors @ 1.. = compilation.findings.iter().filter(is_elsewhere).count() {
        console::remark(&format!(
            "note: the project's other files have {}; what depends on them is not fully checked",
            counted(errors, "error")
        ));
    }
    let closing = format!("Checked {}: {}.\n", counted(project.selected.len(), "file"), summary.counts());
    match args.format {
        Format::Human => console::print(human::render(&diagnostics, console::stdout_has_colour()) + &closing),
        Format::Json => console::json(&summary),
        Format::Github => console::print(github::render(&diagnostics)).map(|()| console::aside(&closing)),
        Format::Sarif => console::json(&sarif::log(&diagnostics)),
    }?;
    // Freeing a large project takes longer than letting the process end.
    std::mem::forget(compilation);
    all_understood?;
    gate(summary.errors == 0 && !(args.deny_warnings && summary.warnings > 0))
}

fn save_fixes(fixed: &Fixed) -> Outcome {
    if fixed.files.is_empty() {
        return Ok(());
    }
    let sources = &fixed.compilation.inputs.sources;
    let edits: Vec<_> = fixed
        .files
        .iter()
        .map(|(&file, record)| Edited { as_read: &record.original, result: &sources[file] })
        .collect();
    write_back(&edits)?;
    let findings: usize = fixed.files.values().map(|record| record.findings).sum();
    console::remark(&format!("Fixed {} in {}.", counted(findings, "finding"), counted(edits.len(), "file")));
    Ok(())
}
