//! From the paths on a command line to compiled content.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::console;
use super::failure::{Failure, Outcome};
use super::given::GivenFlag;
use crate::diagnostic::words::listed;
use crate::diagnostic::{Severity, Source};
use crate::emit::{binary, decompile::decompile};
use crate::files::{Disk, WorkingFolder};
use crate::model::catalog::Catalog;
use crate::model::{Id, Kind};
use crate::parse::Format;
use crate::pipeline::Compilation;
use crate::report::findings::Summary;
use crate::runtime::content::Content;
use crate::workspace::config::Config;
use crate::workspace::{Purpose, Snapshot, Workspace};

#[derive(clap::Args)]
pub struct Paths {
    /// Files or folders [default: the project's content folder]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}

impl Paths {
    pub fn workspace(&self) -> Workspace {
        Workspace::at(Arc::new(Disk), WorkingFolder::current(), self.paths.clone())
    }

    pub fn config(&self) -> Outcome<Config> {
        Ok(self.workspace().config()?)
    }

    /// Fails if there is no content, after showing what was passed over.
    pub fn compile(&self, workspace: &mut Workspace) -> Outcome<Snapshot> {
        let snapshot = self.snapshot(workspace)?;
        if let Err(failure) = self.require_content(&snapshot) {
            console::findings_aside(
                &snapshot
                    .compilation
                    .diagnostics(|_, finding| snapshot.selection.contains(finding.place.file)),
            );
            return Err(failure);
        }
        Ok(snapshot)
    }

    pub fn snapshot(&self, workspace: &mut Workspace) -> Outcome<Snapshot> {
        let config = workspace.config()?;
        if self.paths.is_empty() && config.root.is_none() && !config.content[0].exists() {
            let help = "name a file or folder, or start a project with `lootc init`";
            return Err(Failure::cannot_run("there is no `content` folder here", help));
        }
        Ok(workspace.snapshot()?)
    }

    /// A gate must never pass by checking nothing.
    pub fn require_content(&self, snapshot: &Snapshot) -> Outcome {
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
    pub fn load(&self, profile: Option<&str>, purpose: Purpose) -> Outcome<Loaded> {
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
        Ok(Loaded {
            origin: Origin::Sources(Box::leak(Box::new(snapshot))),
            case: None,
            has_errors: summary.errors > 0,
        })
    }
}

/// The project around a path: its settings, and the real paths of its content files.
pub fn project_around(path: &Path) -> Option<(Config, Vec<PathBuf>)> {
    let workspace = Paths { paths: vec![path.to_owned()] }.workspace();
    let config = workspace.config().ok()?;
    let files = workspace.content_files(&config);
    Some((config, files))
}

pub struct Loaded {
    origin: Origin,
    /// The catalog under `--given`, where that differs from the defaults.
    case: Option<Box<Catalog>>,
    /// Of the kind that [`Purpose::Explore`] lets through.
    pub has_errors: bool,
}

enum Origin {
    /// Leaked, since freeing a large project takes longer than letting the process end.
    Sources(&'static Snapshot),
    Compiled {
        bytes: Vec<u8>,
        catalog: Box<Catalog>,
    },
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
        let catalog = Box::new(decompile(&load_compiled(path, &bytes)?));
        Ok(Self { origin: Origin::Compiled { bytes, catalog }, case: None, has_errors: false })
    }

    /// From here on, the catalog's tables are those under these values.
    pub fn given(mut self, flag: &GivenFlag) -> Outcome<Self> {
        let catalog = self.catalog();
        if let Cow::Owned(case) = catalog.given(&flag.read(&catalog.params)?) {
            self.case = Some(Box::new(case));
        }
        Ok(self)
    }

    pub fn catalog(&self) -> &Catalog {
        if let Some(case) = &self.case {
            return case;
        }
        match &self.origin {
            Origin::Sources(snapshot) => &snapshot.compilation.catalog,
            Origin::Compiled { catalog, .. } => catalog,
        }
    }

    /// `None` for a `.lootb`.
    pub fn snapshot(&self) -> Option<&Snapshot> {
        match self.origin {
            Origin::Sources(snapshot) => Some(snapshot),
            Origin::Compiled { .. } => None,
        }
    }

    pub fn compilation(&self) -> Option<&Compilation> {
        self.snapshot().map(|snapshot| &snapshot.compilation)
    }

    /// What a game would load.
    pub fn bytes(&self) -> Vec<u8> {
        match &self.origin {
            Origin::Sources(snapshot) => binary::compile(&snapshot.compilation.catalog),
            Origin::Compiled { bytes, .. } => bytes.clone(),
        }
    }

    /// Whether a definition is in the files that were asked for.
    pub fn selection(&self) -> impl Fn(Kind, &Id) -> bool + Sync {
        let selected = self.snapshot().map(Snapshot::selected_definitions);
        move |kind, id| selected.as_ref().is_none_or(|is_selected| is_selected(kind, id))
    }
}
