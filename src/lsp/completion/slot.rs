//! What is being typed at the cursor.

use crate::lsp::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Key,
    Value,
    /// At the start of a YAML block, which may become a scalar or a mapping.
    Either,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quotes {
    None,
    Open(char),
    Closed(char),
}

/// A mapping's keys, each with its value if that is a scalar.
pub type Members = Vec<(String, String)>;

pub struct Slot {
    /// The keys that lead to it.
    pub path: Vec<String>,
    pub role: Role,
    /// It is in a list, or in a mapping that is.
    pub is_element: bool,
    /// From its start, after any quote, to the cursor.
    pub typed: Span,
    pub quotes: Quotes,
    /// For a key: nothing needs to be written after it.
    pub is_complete_key: bool,
    /// The mappings that it is in, the outermost first.
    pub around: Vec<Members>,
}

impl Slot {
    pub fn keys(&self) -> Vec<&str> {
        self.path.iter().map(String::as_str).collect()
    }

    pub fn siblings(&self) -> &[(String, String)] {
        self.around.last().map_or(&[], Vec::as_slice)
    }

    /// The value of a key in the nearest mapping that has it.
    pub fn nearest(&self, key: &str) -> Option<&str> {
        self.around.iter().rev().flatten().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }
}
