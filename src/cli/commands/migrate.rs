use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use rayon::prelude::*;
use serde::Serialize;

use super::Formatted;
use crate::analyze::Analyzer;
use crate::cli::failure::{Failure, Fallible};
use crate::cli::project::{Paths, stored_path};
use crate::cli::write::{Edited, Guard, NewFile, Rewritten, refuse_misread, write_back};
use crate::cli::{console, disk};
use crate::diagnostic::words::counted;
use crate::diagnostic::{Diagnostic, FileId, Finding, RuleId, Source};
use crate::model::Id;
use crate::model::settings::Settings;
use crate::parse::Format;
use crate::pipeline::Compilation;
use crate::report::migration::{self, BeforeAndAfter};
use crate::report::page::{terminal, visible};
use crate::rewrite::migrate::{Migrated, godot_advice, losing_notes, migrate};
use crate::rewrite::obstacles::obstacles;

#[derive(clap::Args)]
pub struct Args {
    /// Files or folders
    #[arg(value_name = "PATH", required = true, value_parser = stored_path())]
    paths: Vec<PathBuf>,
    /// Keep the whole distribution, as one `one_of` entry, and not only the expected counts
    #[arg(long)]
    exact: bool,
    /// Take tables as version 1 even when nothing in them says so
    #[arg(long, value_name = "VERSION", value_parser = ["1"])]
    from: Option<String>,
    /// Replace the files
    #[arg(long, conflicts_with = "output")]
    write: bool,
    /// Write the one migrated file here
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    printing: Formatted,
}

#[derive(Serialize)]
struct Report<'m> {
    tables: IndexMap<&'m Id, BeforeAndAfter>,
}

impl<'m> Report<'m> {
    fn new(before: &Compilation, after: &Compilation, migrated: &'m [Migrated]) -> Self {
        let before = Analyzer::plain(&before.catalog);
        let after = Analyzer::plain(&after.catalog);
        let ids: Vec<_> = migrated.iter().flat_map(|file| &file.tables).collect();
        let compared = |id| (id, BeforeAndAfter { before: before.table(id), after: after.table(id) });
        Self { tables: ids.into_par_iter().map(compared).collect() }
    }
}

pub fn run(args: Args) -> Fallible {
    let paths = Paths { paths: args.paths.clone() };
    let mut workspace = paths.workspace();
    workspace.assume_legacy(args.from.is_some());
    let snapshot = paths.compile(&mut workspace)?;
    let files: Vec<_> = snapshot.selection.content().collect();
    let before = snapshot.compilation;
    if let Some(output) = &args.output {
        check_output(output, &files.iter().map(|&file| &before.inputs.sources[file]).collect::<Vec<_>>())?;
    }
    stop_on(&obstacles(&before, &files))?;
    let migrated = migrate(&before, &files, args.exact)
        .map_err(|findings| stop(&before.diagnose(findings, &Default::default())))?;
    check_understood(&args, &before, &files, &migrated)?;

    let after = compile_migrated(&before, &migrated);
    stop_on(&obstacles(&after, &files))?;
    console::findings_aside(&after.diagnostics(|_, finding| finding.rule == RuleId::MissedExpectation));
    let report = Report::new(&before, &after, &migrated);

    let results: Vec<_> = files.iter().map(|&file| &after.inputs.sources[file]).collect();
    if let Some(output) = &args.output {
        save_as(output, &before, files[0], results[0])?;
    } else if args.write {
        let edits = migrated
            .iter()
            .map(|file| Edited { as_read: &before.inputs.sources[file.file], result: &file.source });
        write_back(&edits.collect::<Vec<_>>())?;
    } else if !args.printing.is_json() {
        print(&results, &migrated)?;
    }
    if !args.exact {
        for table in losing_notes(&before, &migrated) {
            let table = table.quoted();
            console::remark(&format!(
                "A null entry of {table} goes with its `note` or `meta`; `--exact` keeps them."
            ));
        }
    }
    if args.printing.is_json() {
        return console::json(&report);
    }
    narrate(&args, &report, &migrated, &before.inputs.settings);
    Ok(())
}

/// A file that was partly misread is never saved. A preview of it only warns.
fn check_understood(args: &Args, before: &Compilation, files: &[FileId], migrated: &[Migrated]) -> Fallible {
    if args.output.is_some() {
        return refuse_misread([before.inputs.reader(files[0])], "migrated");
    }
    if args.write {
        return refuse_misread(migrated.iter().map(|file| before.inputs.reader(file.file)), "migrated");
    }
    let is_misreading = |finding: &Finding| finding.bars_edits && files.contains(&finding.place.file);
    console::findings_aside(&before.diagnostics(|_, finding| is_misreading(finding)));
    Ok(())
}

fn compile_migrated(before: &Compilation, migrated: &[Migrated]) -> Compilation {
    let mut inputs = before.inputs.clone();
    inputs.assume_legacy.clear();
    for file in migrated {
        inputs.sources[file.file] = file.source.clone();
    }
    Compilation::new(inputs)
}

fn save_as(output: &Path, before: &Compilation, file: FileId, result: &Source) -> Fallible {
    let as_read = &before.inputs.sources[file];
    // Naming the file itself asks for what `--write` does.
    if disk::identity(output) == disk::identity(&as_read.path) {
        return write_back(&[Edited { as_read, result }]);
    }
    let extension = as_read.path.extension().unwrap_or_default().to_string_lossy();
    let rewritten = Rewritten { compilation: before, files: &[file], extension: &extension };
    Guard::new(&before.inputs.sources).write_rewritten(&NewFile::new(output, &result.bytes[..]), &rewritten)
}

fn check_output(output: &Path, sources: &[&Source]) -> Fallible {
    let [source] = sources else {
        return Err(Failure::cannot_run(
            format!("-o takes one file, and there are {}", sources.len()),
            "use --write to migrate them in place",
        ));
    };
    if Format::of(output).is_some_and(|format| Some(format) != Format::of(&source.path)) {
        let message = format!(
            "a migration keeps the format of {}, so {} would be misnamed",
            source.name(),
            Source::name_of(output)
        );
        return Err(Failure::cannot_run(
            message,
            "give it the same extension; `lootc convert` changes the format",
        ));
    }
    Ok(())
}

fn stop_on(diagnostics: &[Diagnostic]) -> Fallible {
    if diagnostics.is_empty() { Ok(()) } else { Err(stop(diagnostics)) }
}

fn stop(diagnostics: &[Diagnostic]) -> Failure {
    console::findings_aside(diagnostics);
    console::remark("Nothing was migrated, and no file was changed.");
    Failure::Reported
}

fn print(results: &[&Source], migrated: &[Migrated]) -> Fallible {
    match results {
        [only] => console::file(only),
        _ => migrated.iter().try_for_each(|file| {
            console::print(format!("==> {} <==\n{}\n", visible(&file.source.name()), file.source.text().0))
        }),
    }
}

fn narrate(args: &Args, report: &Report<'_>, migrated: &[Migrated], settings: &Settings) {
    if migrated.is_empty() {
        let hint = if args.from.is_none() {
            " If a table is weighted but has only default weights, add `--from 1`."
        } else {
            ""
        };
        return console::remark(&format!("Nothing to migrate: there is no version 1 table.{hint}"));
    }
    let colour = console::stderr_has_colour();
    let pages = report.tables.par_iter().map(|(id, sides)| migration::table(id, sides));
    console::aside(&pages.map(|page| format!("\n{}", terminal::render(&page, colour))).collect::<String>());
    let what = format!("{} in {}", counted(report.tables.len(), "table"), counted(migrated.len(), "file"));
    console::aside("\n");
    console::remark(&if args.write || args.output.is_some() {
        format!("Migrated {what}.")
    } else {
        format!("This would migrate {what}. Add --write to save it.")
    });
    let has_resources = migrated.iter().any(|file| Format::of(&file.source.path) == Some(Format::Godot));
    if let changed @ 2.. = report.tables.values().filter(|sides| sides.changes_empty_drops()).count() {
        let cure = if has_resources { "`weights = \"pick\"` in lootc.toml" } else { "`--exact`" };
        console::remark(&format!(
            "The chance of an empty drop has changed in {}; {cure} would keep it.",
            counted(changed, "table")
        ));
    }
    if has_resources {
        console::remark(&godot_advice(&settings.godot));
    }
}
