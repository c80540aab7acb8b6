use super::value::Key;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Step {
    Key(Key),
    /// An element of a list, or a mapping's member by position, which tells repeated keys apart.
    Index(usize),
}

/// A path into a file's values. The first step picks the document.
pub type Pointer = Vec<Step>;

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.into())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}
