//! Changes to text, and handing them to the editor.

use gen_lsp_types::{TextEdit, Uri};
use serde_json::{Map, Value as Json, json};
use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::alignment::Lines;
use super::client::Abilities;
use super::text::Span;
use super::view::View;

/// In the text that was checked.
#[derive(Clone, PartialEq, Eq)]
pub struct Replacement {
    pub span: Span,
    pub text: String,
}

/// `replacements` are in order. `None` if two of them collide.
pub fn apply(text: &str, replacements: &[Replacement]) -> Option<String> {
    let mut edited = String::new();
    let mut copied = 0;
    for replacement in replacements {
        edited.push_str(text.get(copied..replacement.span.start)?);
        edited.push_str(&replacement.text);
        copied = replacement.span.end;
    }
    edited.push_str(text.get(copied..)?);
    Some(edited)
}

/// The lines that differ, so that the editor keeps its cursor and marks in the others.
pub fn between(old: &str, new: &str) -> Vec<Replacement> {
    let old = Lines::of(old);
    let new = Lines::of(new);
    let mut replacements = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, &old.lines, &new.lines) {
        if !matches!(operation, DiffOp::Equal { .. }) {
            let text = new.lines[operation.new_range()].concat();
            replacements.push(Replacement { span: old.span(operation.old_range()), text });
        }
    }
    replacements
}

#[derive(Default)]
pub struct Changes(Vec<FileChange>);

struct FileChange {
    uri: Uri,
    /// `None` for a file that is not open.
    version: Option<i32>,
    edits: Vec<TextEdit>,
}

impl Changes {
    /// `view` must be current.
    pub fn add(&mut self, view: &View<'_>, replacements: Vec<Replacement>) {
        let edit = |replacement: Replacement| {
            Some(TextEdit::new(view.range_of_span(&replacement.span)?, replacement.text))
        };
        self.0.push(FileChange {
            uri: view.uri(),
            version: view.document.map(|document| document.version),
            edits: replacements.into_iter().filter_map(edit).collect(),
        });
    }

    pub fn into_workspace_edit(self, abilities: Abilities) -> Json {
        let files = self.0.into_iter();
        if abilities.versioned_edits {
            let versioned = |FileChange { uri, version, edits }| json!({ "textDocument": { "uri": uri, "version": version }, "edits": edits });
            return json!({ "documentChanges": files.map(versioned).collect::<Vec<_>>() });
        }
        json!({ "changes": files.map(|file| (file.uri.0, json!(file.edits))).collect::<Map<_, _>>() })
    }
}
