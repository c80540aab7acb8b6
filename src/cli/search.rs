//! Finding the content files under a path.

use std::path::{Path, PathBuf};

use ignore::gitignore::GitignoreBuilder;
use ignore::{DirEntry, Error, WalkBuilder};

use super::config::{self, Config};
use super::disk;
use super::failure::{Failure, Outcome};
use crate::diagnostic::Source;
use crate::parse::Format;

/// A file that is named outright is taken even if a search would pass over it.
pub fn content_files(path: &Path, config: &Config) -> Outcome<Vec<PathBuf>> {
    let metadata = path.metadata().map_err(|error| Failure::io("read", path, error))?;
    if !metadata.is_dir() {
        let unknown = || {
            Failure::cannot_run(
                format!("{} is not a content file", Source::name_of(path)),
                format!("content is {}", Format::EXTENSIONS),
            )
        };
        return Format::of(path)
            .filter(|_| metadata.is_file())
            .map(|_| vec![path.to_owned()])
            .ok_or_else(unknown);
    }
    let mut excludes = GitignoreBuilder::new(config.root.clone().unwrap_or_default());
    let bad_pattern = |error| Failure::cannot_run(format!("`exclude` in {}: {error}", config::FILE_NAME), "");
    for pattern in &config.exclude {
        excludes.add_line(None, pattern).map_err(bad_pattern)?;
    }
    let (excludes, output) = (excludes.build().map_err(bad_pattern)?, disk::absolute(&config.output));
    let is_wanted = move |entry: &DirEntry| {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        let needs_whole_path = is_folder || !excludes.is_empty();
        let whole = needs_whole_path.then(|| disk::absolute(entry.path()));
        !whole.is_some_and(|whole| {
            (whole == output && whole.join("content.lootb").is_file())
                || excludes.matched(whole, is_folder).is_ignore()
        })
    };
    // Outside a repository `.gitignore` still counts; inside one, those above it do not.
    let in_repository = disk::absolute(path).ancestors().any(|folder| folder.join(".git").exists());
    let mut walk = WalkBuilder::new(path);
    walk.follow_links(true)
        .ignore(false)
        .git_global(false)
        .require_git(in_repository)
        .filter_entry(is_wanted);
    let mut files = Vec::new();
    for entry in walk.build() {
        match entry {
            Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) && is_content(entry.path()) => {
                files.push(entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned());
            }
            Err(error) if !is_harmless(&error) => return Err(Failure::io("search", path, error)),
            _ => {}
        }
    }
    files.sort();
    Ok(files)
}

fn is_content(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_built =
        ["stats.json", "content.json"].contains(&&*name) && path.with_file_name("content.lootb").exists();
    // `~$` starts the lock file of an open workbook.
    Format::of(path).is_some() && name != config::FILE_NAME && !name.starts_with("~$") && !is_built
}

/// A link back up the tree, whose files are found anyway; or a broken link that is not content.
fn is_harmless(error: &Error) -> bool {
    match error {
        Error::Loop { .. } => true,
        Error::WithDepth { err, .. } => is_harmless(err),
        Error::WithPath { path, err } => {
            is_harmless(err) || (path.is_symlink() && !path.exists() && !is_content(path))
        }
        _ => false,
    }
}
