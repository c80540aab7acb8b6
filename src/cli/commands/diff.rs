use std::path::{Path, PathBuf};

use serde_json::json;

use super::{PageFormat, positive};
use crate::analyze::compare::compare;
use crate::cli::config::Config;
use crate::cli::failure::{Failure, Outcome, gate};
use crate::cli::git::Revision;
use crate::cli::project::{Loaded, Paths, Project, Strictness, breaks_a_definition, is_compiled};
use crate::cli::{console, disk};
use crate::diagnostic::words::counted;
use crate::diagnostic::{Diagnostic, Finding, Lines, Severity, Source};
use crate::emit::{binary, decompile::decompile};
use crate::lint::{Concern, Revisions, Rule, lint_diff};
use crate::model::catalog::Catalog;
use crate::model::settings::Settings;
use crate::pipeline::Compilation;
use crate::report::changes;
use crate::report::findings::{Summary, human};
use crate::report::page::markdown;
use crate::runtime::content::Content;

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

struct OldSide {
    catalog: Catalog,
    sources: Option<Compilation>,
    /// Holds a revision's files until findings have been located in them.
    scratch: Option<tempfile::TempDir>,
}

/// As a game would load it, so that both sides have gone the same way whatever they were read from.
fn shipped(catalog: &Catalog) -> Catalog {
    Content::load(&binary::compile(catalog)).map_or_else(|_| catalog.clone(), |content| decompile(&content))
}

pub fn run(args: Args) -> Outcome {
    const MOST_FINDINGS: usize = 20;
    let config = args.paths.config()?;
    let (new, old) = rayon::join(|| args.paths.load(None, Strictness::Explore), || old_side(&args, &config));
    let (old, new) = (old?, new?);
    let (before, after) = rayon::join(|| shipped(&old.catalog), || shipped(new.catalog()));
    let moved = compare(&before, &after);

    let revisions = Revisions { old: &before, new: &after, moved: &moved, max_change_pct: args.max_change };
    let mut diagnostics = diagnose(lint_diff(&revisions), &new, &old, &args.against, &config.settings);
    for breaking in diagnostics
        .iter_mut()
        .filter(|found| args.allow_breaking && ["removed-id", "lowered-max-level"].contains(&found.rule))
    {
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

fn old_side(args: &Args, config: &Config) -> Outcome<OldSide> {
    let path = Path::new(&args.against);
    if is_compiled(path) {
        return Ok(OldSide { catalog: Loaded::open(path)?.catalog().clone(), sources: None, scratch: None });
    }
    let (project, scratch) = if path.exists() {
        let mut project = Paths { paths: vec![path.to_owned()] }.project()?;
        if project.config.root.is_none() {
            project.inputs.settings = config.settings.clone();
        }
        (project, None)
    } else {
        from_git(args, config).map(|(project, scratch)| (project, Some(scratch)))?
    };
    let mut compilation = Compilation::new(project.inputs);
    let broken =
        compilation.findings.iter().filter(|(severity, finding)| breaks_a_definition(*severity, finding));
    if let errors @ 1.. = broken.count() {
        console::remark(&format!(
            "note: {} has {}; what was broken there counts as added",
            args.against,
            counted(errors, "error")
        ));
    }
    Ok(OldSide { catalog: std::mem::take(&mut compilation.catalog), sources: Some(compilation), scratch })
}

/// The same paths, under the revision's own `lootc.toml`.
fn from_git(args: &Args, config: &Config) -> Outcome<(Project, tempfile::TempDir)> {
    let asked: Vec<_> = (if args.paths.paths.is_empty() { &config.content } else { &args.paths.paths })
        .iter()
        .map(|path| disk::identity(path))
        .collect();
    if asked.iter().any(|path| is_compiled(path)) {
        return Err(Failure::cannot_run(
            "a .lootb cannot be compared with a git revision",
            "name the sources, or compare against another .lootb",
        ));
    }
    let near = asked[0].ancestors().find(|folder| folder.is_dir()).unwrap_or(".".as_ref());
    let revision = Revision::find(&args.against, near)?;
    let inside =
        |path: &Path| disk::identity(path).strip_prefix(&revision.repository).ok().map(Path::to_owned);
    let outside = || {
        Failure::cannot_run(
            "the content is not all in one git repository",
            "compare against a folder or a .lootb",
        )
    };
    let asked: Vec<_> = asked.iter().map(|path| inside(path)).collect::<Option<_>>().ok_or_else(outside)?;
    let root = config.root.as_deref().and_then(inside);
    let scratch = revision.export(|path| asked.iter().chain(&root).any(|folder| path.starts_with(folder)))?;

    let there = |path: &PathBuf| scratch.path().join(path);
    let mut old_config = Config::find(&there(root.as_ref().unwrap_or(&asked[0])), Some(scratch.path()))?;
    if old_config.root.is_none() {
        // The commit that adds `lootc.toml` is read with it on both sides.
        let content =
            config.content.iter().filter_map(|folder| inside(folder)).map(|folder| there(&folder)).collect();
        let (exclude, settings) = (config.exclude.clone(), config.settings.clone());
        old_config = Config { root: root.as_ref().map(there), content, exclude, settings, ..old_config };
    }
    // Paths that the revision lacks are new, and all in them is added.
    let paths: Vec<_> = if args.paths.paths.is_empty() {
        old_config.content.clone()
    } else {
        asked.iter().map(there).collect()
    };
    let in_project = paths.iter().any(|path| old_config.covers(path));
    old_config.content.retain(|folder| folder.exists());
    let mut paths: Vec<_> = paths.into_iter().filter(|path| path.exists()).collect();
    if in_project {
        paths.extend(old_config.content.clone());
    } else if paths.is_empty() {
        old_config.content.clear();
    }
    Ok((Project::gather(&paths, old_config)?, scratch))
}

/// Each concern is placed in the new sources, else in the old, else just named.
fn diagnose(
    concerns: impl Iterator<Item = (&'static str, Concern)>,
    new: &Loaded,
    old: &OldSide,
    against: &str,
    settings: &Settings,
) -> Vec<Diagnostic> {
    let sides = [new.compilation(), old.sources.as_ref()];
    let places = sides.map(|side| side.map(Compilation::places).unwrap_or_default());
    let (mut findings, mut unplaced) = ([Vec::new(), Vec::new()], Vec::new());
    for (rule, Concern { kind, id, key, message, help }) in concerns {
        let Some(severity) = Rule::named(rule).ok().and_then(|rule| rule.severity(settings)) else {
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
    let located = sides
        .into_iter()
        .zip(findings)
        .flat_map(|(side, findings)| side.map(|side| side.diagnose(findings, settings)).unwrap_or_default());
    let mut diagnostics: Vec<_> = located.chain(unplaced).collect();
    for location in diagnostics.iter_mut().map(|found| &mut found.location) {
        let whole = disk::absolute(location.file.as_ref());
        if let Some(inner) = old.scratch.as_ref().and_then(|scratch| whole.strip_prefix(scratch.path()).ok())
        {
            location.file = format!("{against}:{}", Source::name_of(inner));
        }
    }
    diagnostics
}
