//! A sheet's content on its way to being either a value or the places of one. A large sheet has no
//! room for both at once.

use std::ops::Range;

use crate::parse::outline::{Layout, Member, Outlined};
use crate::tree::Value;

pub type Members = Vec<(&'static str, Draft)>;

#[derive(Clone)]
enum Shape {
    Scalar(Value),
    /// A value that no cell holds.
    Implied(Value),
    List(Vec<Draft>),
    Map(Members),
}

#[derive(Clone)]
pub struct Draft {
    shape: Shape,
    pub span: Range<usize>,
}

impl Draft {
    pub fn scalar(value: Value, span: &Range<usize>) -> Self {
        Self { shape: Shape::Scalar(value), span: span.clone() }
    }

    pub fn implied(value: Value, span: &Range<usize>) -> Self {
        Self { shape: Shape::Implied(value), span: span.clone() }
    }

    pub fn list(elements: Vec<Self>, span: &Range<usize>) -> Self {
        Self { shape: Shape::List(elements), span: span.clone() }
    }

    pub fn map(mut members: Members, span: &Range<usize>) -> Self {
        members.shrink_to_fit();
        Self { shape: Shape::Map(members), span: span.clone() }
    }

    /// A document of one section, unless that is empty.
    pub fn document(section: &'static str, definitions: Vec<Self>) -> Self {
        let nowhere = 0..0;
        let section = (!definitions.is_empty()).then(|| (section, Self::list(definitions, &nowhere)));
        Self::map(section.into_iter().collect(), &nowhere)
    }

    pub fn has_same_value(&self, other: &Self) -> bool {
        match (&self.shape, &other.shape) {
            (Shape::Scalar(ours), Shape::Scalar(its)) => ours.means_the_same(its),
            (Shape::Map(ours), Shape::Map(its)) => {
                let is_same = |((_, ours), (_, its)): (&(_, Self), &(_, Self))| ours.has_same_value(its);
                ours.len() == its.len() && ours.iter().zip(its).all(is_same)
            }
            _ => false,
        }
    }

    pub fn into_value(self) -> Value {
        match self.shape {
            Shape::Scalar(value) | Shape::Implied(value) => value,
            Shape::List(elements) => Value::List(elements.into_iter().map(Self::into_value).collect()),
            Shape::Map(members) => {
                Value::Map(members.into_iter().map(|(key, draft)| (key.into(), draft.into_value())).collect())
            }
        }
    }

    pub fn into_spot(self) -> Outlined {
        match self.shape {
            Shape::Scalar(_) | Shape::Implied(_) => Outlined::scalar(self.span),
            Shape::List(elements) => {
                Outlined::list(self.span, Layout::Block, elements.into_iter().map(Self::into_spot).collect())
            }
            Shape::Map(members) => {
                let members = members.into_iter().map(|(key, draft)| draft.into_member(key));
                Outlined::map(self.span, Layout::Block, members.collect())
            }
        }
    }

    fn into_member(self, key: &str) -> Member {
        let inherited = !matches!(self.shape, Shape::Scalar(_));
        let span = self.span.clone();
        Member { inherited, ..Member::new(key, span, self.into_spot()) }
    }
}

pub fn has_key(members: &Members, key: &str) -> bool {
    members.iter().any(|(own, _)| *own == key)
}
