//! A formula, parsed.

use std::ops::Range;

use super::decimal::Decimal;
use super::id::Id;

#[derive(Clone, Debug, Default)]
pub struct Formula {
    /// In the order a stack machine runs them, so that evaluating one never recurses.
    pub operations: Vec<Operation>,
    /// Each use of a name, in the order of the text.
    pub names: Vec<Name>,
}

#[derive(Clone, Debug)]
pub struct Name {
    pub id: Id,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Operation {
    pub operator: Operator,
    /// The part of the formula's text that this computes.
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Number(Decimal),
    /// A position among the formula's names.
    Name(usize),
    /// 100 divided by its operand.
    OneIn,
    Negate,
    Round,
    Floor,
    Ceil,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
}
