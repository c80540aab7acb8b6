//! Which files a set of paths stands for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::config::Config;
use super::error::WorkspaceError;
use super::search::{self, Found};
use super::view::View;

pub struct Member {
    pub found: Found,
    /// False for a file that is there only to resolve references.
    pub is_selected: bool,
}

/// By real path, so that "defined twice" blames the same file however the two were named.
pub type Members = BTreeMap<PathBuf, Member>;

/// What to do about a path that does not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing {
    Refuse,
    /// As for an old revision, which had yet to gain the path.
    Empty,
}

/// No paths stand for the project's content. A path inside that content brings in all the rest of it.
pub fn members(
    view: View<'_>,
    config: &Config,
    paths: &[PathBuf],
    missing: Missing,
) -> Result<Members, WorkspaceError> {
    let mut selected: Vec<&Path> = Vec::new();
    for path in paths {
        if config.is_root(path) {
            selected.extend(config.content.iter().map(PathBuf::as_path));
        } else {
            selected.push(path);
        }
    }
    if paths.is_empty() {
        selected.extend(config.content.iter().map(PathBuf::as_path));
    }
    let is_in_project = selected.iter().any(|path| config.covers(path));
    let is_within_selected = |folder: &Path| {
        selected.iter().any(|path| view.here.absolute(folder).starts_with(view.here.absolute(path)))
    };
    let others = config.content.iter().filter(|folder| is_in_project && !is_within_selected(folder));
    let starts = selected.iter().map(|&path| (path, true)).chain(others.map(|path| (path.as_path(), false)));

    let mut all = Vec::new();
    for (path, is_selected) in starts.filter(|(path, _)| missing == Missing::Refuse || view.exists(path)) {
        let found = search::files_at(view, path, config)?;
        all.extend(found.into_iter().map(|found| Member { found, is_selected }));
    }
    // A file that is read by one name is not reported as skipped by another.
    all.sort_by_key(|member| member.found.skipped.is_some());
    let real_paths: Vec<_> = all.par_iter().map(|member| view.real_path(&member.found.path)).collect();
    let mut members = Members::new();
    for (real_path, member) in real_paths.into_iter().zip(all) {
        members.entry(real_path).or_insert(member);
    }
    Ok(members)
}
