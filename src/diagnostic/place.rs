use std::ops::Range;

use crate::tree::{Pointer, Step};

/// Stands for one file for as long as its workspace lasts. It says nothing of the files' order.
pub type FileId = usize;

/// Which text of a value a finding underlines.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Value,
    Key,
    /// The value and the key after it, which a decimal comma split apart.
    ValueAndNextKey,
    /// These bytes of a text value, such as one operator of a formula.
    Within(Range<usize>),
    /// These bytes of the file; for text that has no values to point at.
    Bytes(Range<usize>),
}

/// Where a finding is, by path. Lines and columns are worked out later, and only for files with findings.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: FileId,
    pub pointer: Pointer,
    pub part: Part,
}

impl Place {
    pub fn new(file: FileId, pointer: Pointer) -> Self {
        Self { file, pointer, part: Part::Value }
    }

    pub fn bytes(file: FileId, bytes: Range<usize>) -> Self {
        Self { file, pointer: Pointer::new(), part: Part::Bytes(bytes) }
    }

    pub fn join(&self, steps: impl IntoIterator<Item = Step>) -> Self {
        Self::new(self.file, self.pointer.iter().cloned().chain(steps).collect())
    }

    pub fn child(&self, step: impl Into<Step>) -> Self {
        self.join([step.into()])
    }

    pub fn part(self, part: Part) -> Self {
        Self { part, ..self }
    }
}

/// A place kept on the stack while walking, which allocates only when a finding needs it.
#[derive(Clone, Copy)]
pub enum Cursor<'a> {
    At(&'a Place),
    Key(&'a Cursor<'a>, &'a str),
    Index(&'a Cursor<'a>, usize),
    /// An element of the list under a key.
    Nth(&'a Cursor<'a>, &'a str, usize),
}

impl Cursor<'_> {
    pub fn key<'b>(&'b self, key: &'b str) -> Cursor<'b> {
        Cursor::Key(self, key)
    }

    pub fn index(&self, index: usize) -> Cursor<'_> {
        Cursor::Index(self, index)
    }

    pub fn nth<'b>(&'b self, key: &'b str, index: usize) -> Cursor<'b> {
        Cursor::Nth(self, key, index)
    }

    /// The place of the value under `key`.
    pub fn value_of(&self, key: &str) -> Place {
        self.key(key).place()
    }

    pub fn place(&self) -> Place {
        let extended = |parent: &Cursor<'_>, step: Step| {
            let mut place = parent.place();
            place.pointer.push(step);
            place
        };
        match *self {
            Self::At(place) => place.clone(),
            Self::Key(parent, key) => extended(parent, key.into()),
            Self::Index(parent, index) => extended(parent, index.into()),
            Self::Nth(parent, key, index) => extended(&parent.key(key), index.into()),
        }
    }
}
