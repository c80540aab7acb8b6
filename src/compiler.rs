//! Content to findings, figures and compiled bytes, with no IO. Needs the `compiler` feature.
//!
//! ```
//! use lootc::compiler::{Compiled, Source};
//!
//! let compiled = Compiled::new(vec![Source::new("wolf.yaml", "entries: [{ item: pelt, chance_pct: 40 }]")]);
//! assert!(compiled.diagnostics().is_empty());
//! let bytes = compiled.lootb().expect("there are no errors");
//! assert!(lootc::Content::load(&bytes)?.table("wolf").is_some());
//! # Ok::<(), lootc::LoadError>(())
//! ```

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::analyze::Analyzer;
pub use crate::diagnostic::{Diagnostic, Location, Severity, Source};
use crate::model::settings::Settings;
use crate::parse::{Format, Links};
use crate::pipeline::{Compilation, Inputs};

/// Checked content, at the rules' default levels.
pub struct Compiled(Compilation);

impl Compiled {
    /// Checks the sources as one project. Scripts and `project.godot` among them only serve Godot resources.
    pub fn new(mut sources: Vec<Source>) -> Self {
        let is_godot = |path: &Path| {
            path.extension().is_some_and(|extension| ["gd", "godot"].iter().any(|known| extension == *known))
        };
        let linked = sources
            .iter()
            .filter(|source| is_godot(&source.path) || Format::of(&source.path) == Some(Format::Godot));
        let links = Given(linked.map(|source| (source.path.clone(), Arc::new(source.clone()))).collect());
        sources.retain(|source| !is_godot(&source.path));
        Self(Compilation::new(Inputs::new(sources, Settings::default(), Arc::new(links))))
    }

    /// Every finding, ordered by file and position.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.0.diagnostics(|_, _| true)
    }

    /// The bytes of `content.lootb`; `None` if there are errors.
    pub fn lootb(&self) -> Option<Vec<u8>> {
        self.is_sound().then(|| crate::emit::binary::compile(&self.0.catalog))
    }

    /// What `lootc stats --format json` prints under this drop bonus; `None` if there are errors.
    pub fn figures(&self, drop_bonus_pct: f64) -> Option<serde_json::Value> {
        if !self.is_sound() {
            return None;
        }
        let analyzer = Analyzer::with_drop_bonus(&self.0.catalog, drop_bonus_pct);
        serde_json::to_value(analyzer.figures(|_, _| true)).ok()
    }

    fn is_sound(&self) -> bool {
        self.0.findings.iter().all(|(severity, _)| *severity != Severity::Error)
    }
}

struct Given(HashMap<PathBuf, Arc<Source>>);

impl Links for Given {
    fn read(&self, path: &Path) -> Option<Arc<Source>> {
        self.0.get(path).cloned()
    }

    fn files_under(&self, folder: &Path) -> Vec<PathBuf> {
        let mut files: Vec<_> = self.0.keys().filter(|path| path.starts_with(folder)).cloned().collect();
        files.sort();
        files
    }
}
