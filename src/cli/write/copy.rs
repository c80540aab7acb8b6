//! What `convert -o` and `migrate -o` may replace. Their results are ordinary content with no mark
//! on them, so an earlier one is told by what it defines.

use std::collections::HashSet;
use std::path::Path;

use crate::cli::config::Config;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::{disk, search};
use crate::diagnostic::{FileId, Source};
use crate::model::{Id, Kind};
use crate::parse::Format;
use crate::pipeline::{Compilation, Inputs};
use crate::rewrite::convert::is_as_converted;

/// Content that is about to be saved under another name.
pub struct Rewritten<'c> {
    pub compilation: &'c Compilation,
    /// The files that it comes from, ascending.
    pub files: &'c [FileId],
    /// The extension of the format that it is written in.
    pub extension: &'c str,
}

impl Rewritten<'_> {
    /// `target` exists, and is where `path` leads.
    pub(super) fn check_may_replace(&self, path: &Path, target: &Path) -> Outcome {
        let existing = self.compile_alone(path, target)?;
        let reader = existing.inputs.reader(0);
        let old = definitions(&existing, &[0]);
        let new = definitions(self.compilation, self.files);
        let is_earlier_result = old.is_subset(&new) || (!old.is_disjoint(&new) && is_as_converted(reader));

        let name = Source::name_of(path);
        let problem = if old.is_empty() {
            format!("this would overwrite {name}, which is not content that lootc wrote")
        } else if is_earlier_result {
            return Ok(());
        } else if reader.format == Some(Format::Godot) {
            format!("this would overwrite {name}, which is another of the game's resources")
        } else if self.is_project_source(path, target) {
            format!("this would overwrite the source {name}")
        } else {
            return Ok(());
        };
        Err(Failure::cannot_run(problem, "write somewhere else, or delete that file if it is not needed"))
    }

    fn compile_alone(&self, path: &Path, target: &Path) -> Outcome<Compilation> {
        let mut source = disk::read(target)?;
        source.path = path.with_extension(self.extension);
        let inputs = &self.compilation.inputs;
        Ok(Compilation::new(Inputs::new(vec![source], inputs.settings.clone(), inputs.links.clone())))
    }

    /// In the project around the output, the current folder or the input.
    fn is_project_source(&self, path: &Path, target: &Path) -> bool {
        let input = &self.compilation.inputs.sources[self.files[0]].path;
        let configs = [path, target, Path::new("."), input].map(|start| Config::find(start, None));
        configs.iter().flatten().any(|config| {
            let files = config.content.iter().filter_map(|folder| search::content_files(folder, config).ok());
            files.flatten().any(|file| disk::identity(&file) == target)
        })
    }
}

fn definitions<'c>(compilation: &'c Compilation, files: &[FileId]) -> HashSet<(Kind, &'c Id)> {
    let headers = compilation.content.definitions.headers();
    let written_there = headers.filter(|header| files.binary_search(&header.place.file).is_ok());
    written_there.map(|header| (header.kind, header.id)).collect()
}
