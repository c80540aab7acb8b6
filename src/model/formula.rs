//! A cost formula.

use std::ops::Range;

use super::decimal::Decimal;

/// Operations in the order a stack machine runs them, so that evaluating one never recurses.
pub type Formula = Vec<Operation>;

#[derive(Clone, Debug, PartialEq)]
pub struct Operation {
    pub operator: Operator,
    /// The part of the formula's text that this computes.
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Number(Decimal),
    Level,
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
