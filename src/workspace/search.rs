//! Finding the content files under a path.

use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashSet;

use super::config::{self, Config};
use super::error::WorkspaceError;
use super::ignores::{Ignores, Verdict};
use super::lookalike;
use super::view::View;
use crate::diagnostic::Source;
use crate::files::PathKind;
use crate::parse::Format;
use crate::pipeline::Skipped;

pub struct Found {
    /// As a user would type it.
    pub path: PathBuf,
    /// Set for a file that only looks like content.
    pub skipped: Option<Skipped>,
}

/// Ordered by path. A file that is named outright is taken even if a search would pass over it.
pub fn files_at(view: View<'_>, path: &Path, config: &Config) -> Result<Vec<Found>, WorkspaceError> {
    let whole = view.here.absolute(path);
    match view.files.kind(&whole).map_err(|error| WorkspaceError::io("read", path, error))? {
        PathKind::Folder => {}
        PathKind::File if Format::of(path).is_some() => {
            return Ok(vec![Found { path: path.to_owned(), skipped: None }]);
        }
        _ => {
            let message = format!("{} is not a content file", Source::name_of(path));
            return Err(WorkspaceError::new(message, format!("content is {}", Format::EXTENSIONS)));
        }
    }
    let mut search = Search {
        view,
        excluded: excluded(config)?,
        output: view.here.absolute(&config.output),
        open_folders: Vec::new(),
        ignored: FxHashSet::default(),
        found: Vec::new(),
    };
    let start = path.strip_prefix(".").unwrap_or(path);
    search.folder(start, &Ignores::above(view.files, &whole))?;
    search.add_tracked_but_ignored(start);
    search.found.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(search.found)
}

fn excluded(config: &Config) -> Result<Gitignore, WorkspaceError> {
    let bad_pattern = |error| WorkspaceError::new(format!("`exclude` in {}: {error}", config::FILE_NAME), "");
    let mut patterns = GitignoreBuilder::new(config.root.clone().unwrap_or_default());
    for pattern in &config.settings.exclude {
        patterns.add_line(None, pattern).map_err(bad_pattern)?;
    }
    patterns.build().map_err(bad_pattern)
}

struct Search<'s> {
    view: View<'s>,
    excluded: Gitignore,
    /// Where `build` writes.
    output: PathBuf,
    /// The real paths of the folders being searched, to tell a link that leads back up.
    open_folders: Vec<PathBuf>,
    /// The folders and content files that git ignores.
    ignored: FxHashSet<PathBuf>,
    found: Vec<Found>,
}

impl Search<'_> {
    fn folder(&mut self, folder: &Path, outer: &Ignores) -> Result<(), WorkspaceError> {
        let files = self.view.files;
        let whole = self.view.here.absolute(folder);
        let real = files.real_path(&whole);
        if self.open_folders.contains(&real) {
            return Ok(());
        }
        self.open_folders.push(real);
        let ignores = outer.entering(files, &whole);
        let first_here = self.found.len();
        for (name, kind) in files.list(&whole).map_err(|error| WorkspaceError::io("search", folder, error))? {
            let path = folder.join(&name);
            if !self.is_wanted(&whole.join(&name), kind, &ignores) {
                continue;
            }
            match kind {
                PathKind::Folder => self.folder(&path, &ignores)?,
                PathKind::File => self.file(path),
                PathKind::BrokenLink if self.is_content(&path) => {
                    return Err(WorkspaceError::io(
                        "read",
                        &path,
                        "it is a link to a file that is not there",
                    ));
                }
                PathKind::BrokenLink | PathKind::Other => {}
            }
        }
        self.forget_exported(first_here);
        self.open_folders.pop();
        Ok(())
    }

    fn is_wanted(&mut self, whole: &Path, kind: PathKind, ignores: &Ignores) -> bool {
        let is_folder = kind == PathKind::Folder;
        let is_built = whole == self.output && self.view.files.is_file(&whole.join("content.lootb"));
        if is_built || self.excluded.matched(whole, is_folder).is_ignore() {
            return false;
        }
        match ignores.verdict(whole, is_folder) {
            Verdict::Wanted => true,
            _ if is_hidden(whole) => false,
            Verdict::Unmentioned => true,
            Verdict::Ignored => {
                self.ignored.extend((is_folder || self.is_content(whole)).then(|| whole.to_owned()));
                false
            }
        }
    }

    fn file(&mut self, path: PathBuf) {
        if self.is_content(&path) {
            self.found.push(Found { path, skipped: None });
        } else if let Some(reason) = lookalike::surprise(&path).filter(|_| !is_lock_file(&path)) {
            self.found.push(Found { path, skipped: Some(reason) });
        }
    }

    fn is_content(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default();
        let is_built = (name == "stats.json" || name == "content.json")
            && self.view.exists(&path.with_file_name("content.lootb"));
        Format::of(path).is_some() && name != config::FILE_NAME && !is_lock_file(path) && !is_built
    }

    /// `drops.ods` beside `drops.csv` is the workbook that the sheet was exported from.
    fn forget_exported(&mut self, first: usize) {
        let is_other_format = |found: &Found| matches!(found.skipped, Some(Skipped::OtherFormat { .. }));
        let mut here = self.found.split_off(first);
        if here.iter().any(is_other_format) {
            let read = here.iter().filter(|found| found.skipped.is_none());
            let stems: FxHashSet<_> = read.map(|found| found.path.with_extension("")).collect();
            here.retain(|found| !is_other_format(found) || !stems.contains(&found.path.with_extension("")));
        }
        self.found.append(&mut here);
    }

    /// Such a file is in every clone, so its author takes it to be checked.
    fn add_tracked_but_ignored(&mut self, start: &Path) {
        if self.ignored.is_empty() {
            return;
        }
        let whole = self.view.here.absolute(start);
        for file in self.view.files.tracked(&whole) {
            let Ok(inner) = file.strip_prefix(&whole) else { continue };
            let below_start = || file.ancestors().take_while(|path| *path != whole);
            let is_unwanted =
                |path: &Path| is_hidden(path) || self.excluded.matched(path, path != file).is_ignore();
            if below_start().any(|path| self.ignored.contains(path))
                && !below_start().any(is_unwanted)
                && self.is_content(&file)
                && self.view.files.is_file(&file)
            {
                self.found.push(Found { path: start.join(inner), skipped: Some(Skipped::Ignored) });
            }
        }
    }
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Excel makes one beside each open workbook.
fn is_lock_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"~$"))
}
