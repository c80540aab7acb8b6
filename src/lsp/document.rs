//! A file that is open in the editor.

use std::path::PathBuf;

use gen_lsp_types::{TextDocumentContentChangeEvent as Change, Uri};

use super::text::{LineIndex, Text};

pub struct Document {
    /// As the editor spells it.
    pub uri: Uri,
    pub path: PathBuf,
    pub version: i32,
    string: String,
    lines: LineIndex,
}

impl Document {
    pub fn new(uri: Uri, path: PathBuf, version: i32, string: String) -> Self {
        Self { uri, path, version, lines: LineIndex::new(&string), string }
    }

    pub fn text(&self) -> Text<'_> {
        Text { text: &self.string, lines: &self.lines }
    }

    /// Each change speaks of the text that the one before it left.
    pub fn changed(&self, version: i32, changes: Vec<Change>) -> Self {
        let mut string = self.string.clone();
        for change in changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => string = whole.text,
                Change::TextDocumentContentChangePartial(part) => {
                    let span = Text { text: &string, lines: &LineIndex::new(&string) }.span(part.range);
                    string.replace_range(span, &part.text);
                }
            }
        }
        Self::new(self.uri.clone(), self.path.clone(), version, string)
    }
}
