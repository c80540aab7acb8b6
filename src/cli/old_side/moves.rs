//! Finding content that a revision kept somewhere else. It is known by its ids, since git takes a small
//! file that was moved and edited for two unrelated ones.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::FileId;
use crate::files::git::Revision;
use crate::files::{FileSystem, WorkingFolder};
use crate::model::catalog::Reference;
use crate::parse::Format;
use crate::pipeline::Compilation;
use crate::workspace::config::FILE_NAME;
use crate::workspace::{ConfigChoice, Snapshot, Workspace};

/// The paths to read the revision at, if what seems to be new was then in files that are gone today.
pub fn paths_before(
    revision: &Arc<Revision>,
    old: &Snapshot,
    new: &Snapshot,
    asked: &[PathBuf],
) -> Option<Vec<PathBuf>> {
    let moves = moved_files(revision, old, new)?;
    let old_root = |file: &Path| {
        let files: &dyn FileSystem = &**revision;
        file.ancestors().find(|folder| files.is_file(&folder.join(FILE_NAME))).map(Path::to_owned)
    };
    let moved_project =
        moves.iter().find_map(|moved| old_root(&moved.from).filter(|root| !root.join(FILE_NAME).exists()));
    let here = WorkingFolder::current();
    if let Some(root) = moved_project.filter(|root| old.config.root.as_ref() != Some(root)) {
        return Some(vec![here.shortened(&root)]);
    }
    let mut paths = if asked.is_empty() { old.config.content.clone() } else { asked.to_vec() };
    let starts: BTreeSet<_> = moves.iter().map(Move::start).collect();
    paths.extend(starts.into_iter().map(|start| here.shortened(start)));
    Some(paths)
}

struct Move {
    from: PathBuf,
    to: PathBuf,
}

impl Move {
    /// The folder that was renamed, so that what was deleted from it is seen too; or else the file alone.
    fn start(&self) -> &Path {
        let mut pairs = self.from.ancestors().zip(self.to.ancestors());
        let renamed = pairs.find(|(from, to)| from.file_name() != to.file_name()).map(|(from, _)| from);
        renamed.filter(|folder| !folder.exists()).unwrap_or(&self.from)
    }
}

/// `None` if there are none.
fn moved_files(revision: &Arc<Revision>, old: &Snapshot, new: &Snapshot) -> Option<Vec<Move>> {
    let known: FxHashSet<_> = definitions(&old.compilation).map(|(definition, _)| definition).collect();
    let added: FxHashMap<_, _> = definitions(&new.compilation)
        .filter(|(definition, _)| !known.contains(definition))
        .map(|(definition, file)| (definition, whole_path(&new.compilation, file)))
        .collect();
    if added.is_empty() {
        return None;
    }
    let vanished = vanished_files(revision, &old.compilation)?;

    // Today's `files` patterns may not match a sheet's old path, so a file's name counts as well as its ids.
    let by_name: FxHashMap<_, _> = added.values().map(|path| (path.file_name(), path)).collect();
    let mut moves = Vec::new();
    for from in &vanished {
        moves.extend(by_name.get(&from.file_name()).map(|&to| Move { from: from.clone(), to: to.clone() }));
    }
    let workspace = Workspace::at(revision.clone(), WorkingFolder::current(), vanished);
    let probe = workspace.choose_config(ConfigChoice::Given(new.config.without_content())).snapshot().ok()?;
    for (definition, file) in definitions(&probe.compilation) {
        let from = whole_path(&probe.compilation, file);
        moves.extend(added.get(&definition).map(|to| Move { from, to: to.clone() }));
    }
    (!moves.is_empty()).then_some(moves)
}

/// The revision's files that could be content, were not read as such, and are not on disk.
fn vanished_files(revision: &Revision, old: &Compilation) -> Option<Vec<PathBuf>> {
    let read: FxHashSet<_> =
        old.inputs.sources.ids().map(|file| revision.real_path(&whole_path(old, file))).collect();
    let mut files = revision.own_files();
    files.retain(|path| {
        Format::of(path).is_some() && !path.ends_with(FILE_NAME) && !read.contains(path) && !path.exists()
    });
    (!files.is_empty()).then_some(files)
}

/// Broken ones too.
fn definitions(compilation: &Compilation) -> impl Iterator<Item = (Reference<'_>, FileId)> {
    let content = &compilation.content;
    let sound = content.definitions.headers().map(|header| ((header.kind, header.id), header.place.file));
    sound.chain(content.broken.iter().map(|broken| ((broken.kind, &broken.id), broken.place.file)))
}

fn whole_path(compilation: &Compilation, file: FileId) -> PathBuf {
    compilation.inputs.links.whole_path(&compilation.inputs.sources[file].path)
}
