//! The files and folders that a command is given.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::compiled::is_compiled;
use super::loaded::Loaded;
use crate::cli::console;
use crate::cli::failure::{Failure, Fallible};
use crate::diagnostic::words::listed;
use crate::diagnostic::{Diagnostic, Severity, Source};
use crate::files::{Disk, WorkingFolder, spelling};
use crate::parse::Format;
use crate::report::findings::Summary;
use crate::workspace::config::Config;
use crate::workspace::{Purpose, Snapshot, Workspace};

#[derive(clap::Args)]
pub struct Paths {
    /// Files or folders [default: the project's content folder]
    #[arg(value_name = "PATH", value_parser = stored_path())]
    pub paths: Vec<PathBuf>,
}

/// Reads `Content` as `content` where the disk does, so that it is known as the project's folder.
pub fn stored_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(|typed| spelling::as_stored(&Disk, &WorkingFolder::current(), &typed))
}

impl Paths {
    pub fn workspace(&self) -> Workspace {
        Workspace::at(Arc::new(Disk), WorkingFolder::current(), self.paths.clone())
    }

    /// The settings that the sources were read under, or those around a `.lootb`.
    pub fn config_of<'l>(&self, loaded: &'l Loaded) -> Fallible<Cow<'l, Config>> {
        Ok(match loaded.snapshot() {
            Some(snapshot) => Cow::Borrowed(&snapshot.config),
            None => Cow::Owned(self.workspace().config()?),
        })
    }

    /// Fails if there is no content, after showing what was passed over.
    pub fn compile(&self, workspace: &mut Workspace) -> Fallible<Snapshot> {
        self.compile_showing(workspace, |_, passed_over| {
            console::findings_aside(passed_over);
            Ok(())
        })
    }

    /// `show` is given the findings that say what was passed over, and how to have it read.
    pub fn compile_showing(
        &self,
        workspace: &mut Workspace,
        show: impl FnOnce(&Snapshot, &[Diagnostic]) -> Fallible,
    ) -> Fallible<Snapshot> {
        let snapshot = match workspace.snapshot() {
            Ok(snapshot) => snapshot,
            Err(_) if self.has_nowhere_to_look(workspace) => {
                let help = "name a spreadsheet, a file or a folder (`.` for all that is here), \
                            or start a project with `lootc init`";
                return Err(Failure::cannot_run("there is no `content` folder here", help));
            }
            Err(error) => return Err(error.into()),
        };
        let Err(failure) = self.require_content(&snapshot) else { return Ok(snapshot) };
        let passed_over =
            snapshot.compilation.diagnostics(|_, finding| snapshot.selection.contains(finding.place.file));
        if !passed_over.is_empty() {
            show(&snapshot, &passed_over)?;
        }
        Err(failure)
    }

    fn has_nowhere_to_look(&self, workspace: &Workspace) -> bool {
        let is_bare = |config: Config| config.root.is_none() && !config.content[0].exists();
        self.paths.is_empty() && workspace.config().is_ok_and(is_bare)
    }

    /// A gate must never pass by checking nothing.
    fn require_content(&self, snapshot: &Snapshot) -> Fallible {
        let compilation = &snapshot.compilation;
        if snapshot.selection.content().len() == 0 {
            let searched = if self.paths.is_empty() { &snapshot.config.content } else { &self.paths };
            let searched = listed(searched.iter().map(|path| Source::name_of(path)), "or");
            let help =
                format!("content is {}, and neither hidden, git-ignored nor excluded", Format::EXTENSIONS);
            return Err(Failure::cannot_run(format!("no content found in {searched}"), help));
        }
        if !compilation.has_errors() && compilation.content.definitions.headers().next().is_none() {
            let files = listed(compilation.inputs.sources.iter().map(Source::name), "and");
            let message = format!("no content found in {files}: empty, or with no definitions");
            let help = "add a definition; for Godot classes with other names, map them under `[godot]` in lootc.toml";
            return Err(Failure::cannot_run(message, help));
        }
        Ok(())
    }

    /// Compiles, or opens a `.lootb`. Findings go to standard error, and errors stop the command.
    pub fn load(&self, profile: Option<&str>, purpose: Purpose) -> Fallible<Loaded> {
        if let [path] = &self.paths[..]
            && is_compiled(path)
        {
            return Loaded::open(path);
        }
        let mut workspace = self.workspace();
        workspace.set_profile(profile);
        let snapshot = self.compile(&mut workspace)?;
        let shown = snapshot.compilation.diagnostics(|severity, finding| {
            severity == Severity::Error || snapshot.selection.contains(finding.place.file)
        });
        console::findings_aside(&shown);
        let summary = Summary::of(&shown);
        if !snapshot.is_fit_to(purpose) {
            console::remark(&format!("Stopped: {}.", summary.counts()));
            return Err(Failure::Reported);
        }
        Ok(Loaded::of_sources(snapshot, summary.errors > 0))
    }
}

pub struct Project {
    pub config: Config,
    /// As real paths.
    pub content_files: Vec<PathBuf>,
}

pub fn project_around(path: &Path) -> Option<Project> {
    let workspace = Paths { paths: vec![path.to_owned()] }.workspace();
    let config = workspace.config().ok()?;
    let content_files = workspace.content_files(&config);
    Some(Project { config, content_files })
}
