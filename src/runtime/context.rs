//! The values that a game gives to the content's parameters.

use std::fmt;

use super::content::Content;
use super::rows::ParamRow;

/// A value for every parameter, from [`Content::context`]. Keep one, and set what changes between rolls:
/// that allocates nothing. [`Table::given`](crate::Table::given) applies it to a table.
#[derive(Clone, Debug)]
pub struct Context<'c> {
    content: &'c Content<'c>,
    /// In the order of the parameters, each within its range.
    values: Vec<i32>,
}

/// Why a context could not be set or used. It is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ContextError {
    /// The content has no parameter with that id.
    UnknownParam,
    /// The parameter is another kind: a number, a choice or a flag.
    WrongKind,
    /// The number is outside the parameter's range.
    OutOfRange {
        /// The lowest value allowed.
        min: i32,
        /// The highest value allowed.
        max: i32,
    },
    /// The parameter has no choice with that name.
    UnknownChoice,
    /// The context and the table are from different content.
    OtherContent,
}

impl fmt::Display for ContextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownParam => write!(f, "there is no such parameter"),
            Self::WrongKind => write!(f, "the parameter takes another kind of value"),
            Self::OutOfRange { min, max } => write!(f, "the parameter runs from {min} to {max}"),
            Self::UnknownChoice => write!(f, "the parameter has no such choice"),
            Self::OtherContent => write!(f, "the context was made for other content"),
        }
    }
}

impl std::error::Error for ContextError {}

impl<'c> Context<'c> {
    pub(crate) fn new(content: &'c Content<'c>) -> Self {
        Self { content, values: content.rows.params.iter().map(|param| param.default.get()).collect() }
    }

    /// With values as the compiler holds them, such as those of the catalog that the content was compiled from.
    #[cfg(feature = "compiler")]
    pub(crate) fn with_values<'i, Id: std::ops::Deref<Target = str> + 'i>(
        mut self,
        values: impl IntoIterator<Item = (&'i Id, i32)>,
    ) -> Result<Self, ContextError> {
        for (id, value) in values {
            self.set(self.find(id)?, value.into())?;
        }
        Ok(self)
    }

    /// Sets a parameter that has a `min` and a `max`.
    pub fn set_number(&mut self, id: &str, value: i64) -> Result<(), ContextError> {
        self.set(self.find_of_kind(id, ParamRow::NUMBER)?, value)
    }

    /// Sets a parameter that has `values` to one of them.
    pub fn set_choice(&mut self, id: &str, choice: &str) -> Result<(), ContextError> {
        let param = self.find_of_kind(id, ParamRow::CHOICE)?;
        let rows = &self.content.rows;
        let names = &rows.choice_names[rows.params[param].choices.range()];
        let position = names.iter().position(|&name| self.content.text(name) == choice);
        self.set(param, position.ok_or(ContextError::UnknownChoice)? as i64)
    }

    /// Sets a flag.
    pub fn set_flag(&mut self, id: &str, value: bool) -> Result<(), ContextError> {
        self.set(self.find_of_kind(id, ParamRow::FLAG)?, value.into())
    }

    /// Gives every parameter its default again.
    pub fn reset(&mut self) {
        for (value, param) in self.values.iter_mut().zip(self.content.rows.params) {
            *value = param.default.get();
        }
    }

    #[inline]
    pub(crate) fn values_for(&self, content: &Content<'_>) -> Result<&[i32], ContextError> {
        let is_same = std::ptr::eq(self.content, content) || self.content.hash() == content.hash();
        if is_same { Ok(&self.values) } else { Err(ContextError::OtherContent) }
    }

    fn find(&self, id: &str) -> Result<usize, ContextError> {
        self.content.position(self.content.rows.params, id, |row| row.id).ok_or(ContextError::UnknownParam)
    }

    fn find_of_kind(&self, id: &str, kind: u32) -> Result<usize, ContextError> {
        let param = self.find(id)?;
        if self.content.rows.params[param].kind == kind { Ok(param) } else { Err(ContextError::WrongKind) }
    }

    fn set(&mut self, param: usize, value: i64) -> Result<(), ContextError> {
        let (min, max) = self.content.rows.params[param].range().into_inner();
        if value < min.into() || value > max.into() {
            return Err(ContextError::OutOfRange { min, max });
        }
        self.values[param] = value as i32;
        Ok(())
    }
}
