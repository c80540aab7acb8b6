//! Saying what of the old side could not be read, and why.

use std::path::{Path, PathBuf};

use crate::diagnostic::words::counted;
use crate::diagnostic::{FileId, Severity, Source};
use crate::files::git::{Gap, Revision};
use crate::files::{FileSystem, WorkingFolder};
use crate::lint::Rule;
use crate::pipeline::{Compilation, soundness};

pub fn of_revision(name: &str, revision: &Revision, old: &Compilation) -> Vec<String> {
    let here = WorkingFolder::current();
    let shown = |path: &Path| Source::name_of(&here.shortened(path));
    let sources = &old.inputs.sources;
    let read = sources.ids().filter(|file| !old.inputs.skipped.contains_key(file));
    let real_paths: Vec<(FileId, PathBuf)> =
        read.map(|file| (file, revision.real_path(&here.absolute(&sources[file].path)))).collect();

    let mut sentences = Vec::new();
    let mut explained = Vec::new();
    for (path, gap) in revision.gaps() {
        match (gap, real_paths.iter().find(|(_, real)| *real == path)) {
            (Gap::Submodule, _) => sentences.push(format!(
                "The submodule {} at {name} is not in this clone; check it out with its history, as with `git submodule update --init`.",
                shown(&path)
            )),
            (Gap::LargeFile, Some((file, _))) => {
                explained.push(*file);
                sentences.push(format!(
                    "{} at {name} is in Git LFS, and could not be had; install git-lfs and run `git lfs fetch --all`.",
                    shown(&path)
                ));
            }
            (Gap::LargeFile, None) => {}
        }
    }
    let outside: Vec<_> = real_paths.iter().filter(|(_, real)| !real.starts_with(revision.top())).collect();
    if let Some((_, first)) = outside.first() {
        sentences.push(format!(
            "{name} does not say what {} outside the repository then held, such as {}; compare against a folder or a .lootb.",
            counted(outside.len(), "file"),
            shown(first)
        ));
    }
    sentences.extend(of_errors(name, old, &explained));
    sentences
}

/// For errors that cost a definition its figures, other than in files whose cause is already told.
pub fn of_errors(name: &str, old: &Compilation, explained: &[FileId]) -> Option<String> {
    if old.content.unread.is_empty() && soundness::incomplete(&old.content, &old.catalog).is_empty() {
        return None;
    }
    let errors = old.diagnostics(|severity, finding| {
        severity == Severity::Error
            && Rule::of(finding.rule).fixed
            && !explained.contains(&finding.place.file)
    });
    let first = errors.first()?;
    Some(format!(
        "{name} has {}, so what was broken there counts as added. The first is at {}:{}: {}.",
        counted(errors.len(), "error"),
        first.location.file,
        first.location.line,
        first.message
    ))
}
