//! From the paths on a command line to compiled content.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::config::Config;
use super::disk::{self, DiskLinks};
use super::failure::{Failure, Outcome};
use super::{console, search};
use crate::diagnostic::words::listed;
use crate::diagnostic::{FileId, Finding, RuleId, Severity, Source};
use crate::emit::{binary, decompile::decompile};
use crate::model::catalog::Catalog;
use crate::model::{Id, Kind};
use crate::parse::Format;
use crate::pipeline::{Compilation, Inputs};
use crate::report::findings::Summary;
use crate::runtime::content::Content;

#[derive(clap::Args)]
pub struct Paths {
    /// Files or folders [default: the project's content folder]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}

/// The files to compile, and which of them were asked for.
pub struct Project {
    pub config: Config,
    pub inputs: Inputs,
    /// Ascending. The other files are there to resolve references.
    pub selected: Vec<FileId>,
}

impl Paths {
    pub fn config(&self) -> Outcome<Config> {
        Config::find(self.paths.first().map_or(".".as_ref(), PathBuf::as_path), None)
    }

    pub fn project(&self) -> Outcome<Project> {
        let config = self.config()?;
        if self.paths.is_empty() && config.root.is_none() && !config.content[0].exists() {
            return Err(Failure::cannot_run(
                "there is no `content` folder here",
                "name a file or folder, or start a project with `lootc init`",
            ));
        }
        let project = Project::gather(&self.paths, config)?;
        if project.selected.is_empty() {
            let searched = if self.paths.is_empty() { &project.config.content } else { &self.paths };
            let searched = listed(searched.iter().map(|path| Source::name_of(path)), "or");
            let help =
                format!("content is {}, and neither hidden, git-ignored nor excluded", Format::EXTENSIONS);
            return Err(Failure::cannot_run(format!("no content found in {searched}"), help));
        }
        Ok(project)
    }

    /// Compiles, or opens a `.lootb`. Findings go to standard error, and errors stop the command.
    pub fn load(&self, profile: Option<&str>, strictness: Strictness) -> Outcome<Loaded> {
        if let [path] = &self.paths[..]
            && is_compiled(path)
        {
            return Loaded::open(path);
        }
        let mut project = self.project()?;
        project.inputs.profile = profile.map(Id::new);
        let (compilation, selected) = (compile(project.inputs)?, project.selected);
        let is_blocking = |severity, finding: &Finding| {
            severity == Severity::Error
                && (strictness == Strictness::Ship || finding.rule != RuleId::MissedExpectation)
        };
        let shown = compilation.diagnostics(|severity, finding| {
            severity == Severity::Error || selected.binary_search(&finding.place.file).is_ok()
        });
        console::findings_aside(&shown);
        let summary = Summary::of(&shown);
        if compilation.findings.iter().any(|(severity, finding)| is_blocking(*severity, finding)) {
            console::remark(&format!("Stopped: {}.", summary.counts()));
            return Err(Failure::Reported);
        }
        Ok(Loaded {
            origin: Origin::Sources(Box::leak(Box::new(compilation)), selected),
            has_errors: summary.errors > 0,
        })
    }
}

impl Project {
    /// With a `lootc.toml`, a path inside the project's content brings in all the rest of it.
    pub fn gather(paths: &[PathBuf], config: Config) -> Outcome<Self> {
        let is_root = |path: &PathBuf| config.root.as_ref().is_some_and(|root| *root == disk::absolute(path));
        let asked = paths
            .iter()
            .flat_map(|path| if is_root(path) { &config.content[..] } else { std::slice::from_ref(path) });
        let asked: Vec<_> = if paths.is_empty() { config.content.iter().collect() } else { asked.collect() };
        let is_inside = |inner: &Path, outer: &Path| disk::absolute(inner).starts_with(disk::absolute(outer));
        let in_project = asked.iter().any(|path| config.covers(path));
        let context = config
            .content
            .iter()
            .filter(|folder| in_project && !asked.iter().any(|path| is_inside(folder, path)));

        let mut found = Vec::new();
        for (path, is_selected) in
            asked.iter().map(|path| (*path, true)).chain(context.map(|folder| (folder, false)))
        {
            found.extend(search::content_files(path, &config)?.into_iter().map(|file| (file, is_selected)));
        }
        let mut files = IndexMap::new();
        for (identity, file) in
            found.into_par_iter().map(|file| (disk::identity(&file.0), file)).collect::<Vec<_>>()
        {
            files.entry(identity).or_insert(file);
        }
        // By where they really are, so that "defined twice" blames the same file however they were named.
        files.sort_unstable_keys();
        let sources = files.par_values().map(|(path, _)| disk::read(path)).collect::<Outcome<_>>()?;
        let selected = files
            .values()
            .enumerate()
            .filter_map(|(file, (_, is_selected))| is_selected.then_some(file))
            .collect();
        Ok(Self {
            inputs: Inputs::new(sources, config.settings.clone(), Arc::new(DiskLinks::default())),
            config,
            selected,
        })
    }
}

/// Whether a definition cannot be used for it. A version 1 table, or one that misses an `expect`, still has its odds.
pub fn breaks_a_definition(severity: Severity, finding: &Finding) -> bool {
    severity == Severity::Error && ![RuleId::LegacyTable, RuleId::MissedExpectation].contains(&finding.rule)
}

/// A gate never passes by checking nothing.
pub fn compile(inputs: Inputs) -> Outcome<Compilation> {
    let compilation = Compilation::new(inputs);
    if compilation.findings.is_empty() && compilation.content.definitions.headers().next().is_none() {
        let files = listed(compilation.inputs.sources.iter().map(Source::name), "and");
        let help =
            "add a definition; for Godot classes with other names, map them under `[godot]` in lootc.toml";
        return Err(Failure::cannot_run(
            format!("no content found in {files}: empty, or with no definitions"),
            help,
        ));
    }
    Ok(compilation)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    /// For what is written or published.
    Ship,
    /// A missed `expect` is shown, but a designer needs the figures to put it right.
    Explore,
}

pub struct Loaded {
    origin: Origin,
    /// Of the kind that [`Strictness::Explore`] lets through.
    pub has_errors: bool,
}

enum Origin {
    /// Leaked, since freeing a large project takes longer than letting the process end.
    Sources(&'static Compilation, Vec<FileId>),
    Compiled(Vec<u8>, Box<Catalog>),
}

pub fn is_compiled(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lootb"))
}

pub fn read_compiled(path: &Path) -> Outcome<Vec<u8>> {
    std::fs::read(path).map_err(|error| Failure::io("read", path, error))
}

pub fn load_compiled<'b>(path: &Path, bytes: &'b [u8]) -> Outcome<Content<'b>> {
    Content::load(bytes).map_err(|error| Failure::invalid(format!("{}: {error}", Source::name_of(path)), ""))
}

impl Loaded {
    pub fn open(path: &Path) -> Outcome<Self> {
        let bytes = read_compiled(path)?;
        let catalog = decompile(&load_compiled(path, &bytes)?);
        Ok(Self { origin: Origin::Compiled(bytes, Box::new(catalog)), has_errors: false })
    }

    pub fn catalog(&self) -> &Catalog {
        match &self.origin {
            Origin::Sources(compilation, _) => &compilation.catalog,
            Origin::Compiled(_, catalog) => catalog,
        }
    }

    pub fn compilation(&self) -> Option<&Compilation> {
        if let Origin::Sources(compilation, _) = self.origin { Some(compilation) } else { None }
    }

    /// What a game would load.
    pub fn bytes(&self) -> Vec<u8> {
        match &self.origin {
            Origin::Sources(compilation, _) => binary::compile(&compilation.catalog),
            Origin::Compiled(bytes, _) => bytes.clone(),
        }
    }

    /// Whether a definition is in the files that were asked for.
    pub fn selection(&self) -> impl Fn(Kind, &Id) -> bool + Sync {
        let chosen = match &self.origin {
            Origin::Sources(compilation, selected) if selected.len() < compilation.inputs.sources.len() => {
                let places = compilation
                    .places()
                    .into_iter()
                    .filter(|(_, place)| selected.binary_search(&place.file).is_ok());
                Some(places.map(|(definition, _)| definition).collect::<FxHashSet<_>>())
            }
            _ => None,
        };
        move |kind, id| chosen.as_ref().is_none_or(|chosen| chosen.contains(&(kind, id)))
    }
}
