//! The old side of a diff.

use std::path::{Path, PathBuf};

use super::config::Config;
use super::failure::{Failure, Outcome};
use super::git::Revision;
use super::project::{Loaded, Paths, Project, breaks_a_definition, is_compiled};
use super::{console, disk};
use crate::diagnostic::words::counted;
use crate::model::catalog::Catalog;
use crate::pipeline::Compilation;

pub struct OldSide {
    pub catalog: Catalog,
    pub sources: Option<Compilation>,
    /// Holds a revision's files until findings have been located in them.
    pub scratch: Option<tempfile::TempDir>,
}

pub fn old_side(against: &str, new_paths: &Paths, config: &Config) -> Outcome<OldSide> {
    let path = Path::new(against);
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
        from_git(against, new_paths, config).map(|(project, scratch)| (project, Some(scratch)))?
    };
    let mut compilation = Compilation::new(project.inputs);
    let broken =
        compilation.findings.iter().filter(|(severity, finding)| breaks_a_definition(*severity, finding));
    if let errors @ 1.. = broken.count() {
        console::remark(&format!(
            "note: {} has {}; what was broken there counts as added",
            against,
            counted(errors, "error")
        ));
    }
    Ok(OldSide { catalog: std::mem::take(&mut compilation.catalog), sources: Some(compilation), scratch })
}

/// The same paths, under the revision's own `lootc.toml`.
fn from_git(against: &str, new_paths: &Paths, config: &Config) -> Outcome<(Project, tempfile::TempDir)> {
    let asked: Vec<_> = (if new_paths.paths.is_empty() { &config.content } else { &new_paths.paths })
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
    let revision = Revision::find(against, near)?;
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
    let paths: Vec<_> = if new_paths.paths.is_empty() {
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
