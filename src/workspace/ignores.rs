//! What git is told to ignore.

use std::path::Path;

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::files::FileSystem;

/// The patterns in force in one folder, the nearest last.
#[derive(Clone, Default)]
pub struct Ignores(Vec<std::sync::Arc<Gitignore>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Ignored,
    /// By a pattern that starts with `!`.
    Wanted,
    Unmentioned,
}

impl Ignores {
    /// Those of the folders above this one. Outside a repository `.gitignore` still counts.
    pub fn above(files: &dyn FileSystem, folder: &Path) -> Self {
        let ancestors: Vec<_> = folder.ancestors().skip(1).collect();
        ancestors.into_iter().rev().fold(Self::default(), |ignores, outer| ignores.entering(files, outer))
    }

    pub fn entering(&self, files: &dyn FileSystem, folder: &Path) -> Self {
        let is_a_repository = files.exists(&folder.join(".git"));
        let mut inner = if is_a_repository { Self::default() } else { self.clone() };
        let own = is_a_repository.then_some(".git/info/exclude").into_iter().chain([".gitignore"]);
        for bytes in own.filter_map(|name| files.read(&folder.join(name)).ok()) {
            let mut patterns = GitignoreBuilder::new(folder);
            for line in String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').lines() {
                // Git passes over a pattern that it cannot read, too.
                patterns.add_line(None, line).ok();
            }
            inner.0.extend(patterns.build().ok().map(Into::into));
        }
        inner
    }

    pub fn verdict(&self, path: &Path, is_folder: bool) -> Verdict {
        let mut nearest_first = self.0.iter().rev().map(|patterns| patterns.matched(path, is_folder));
        match nearest_first.find(|found| !found.is_none()) {
            Some(Match::Ignore(_)) => Verdict::Ignored,
            Some(Match::Whitelist(_)) => Verdict::Wanted,
            Some(Match::None) | None => Verdict::Unmentioned,
        }
    }
}
