//! A dice expression.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Dice {
    pub terms: Vec<Term>,
    pub constant: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Term {
    pub count: u32,
    pub sides: u32,
    /// Faces −1, 0 and 1; `sides` is 3.
    pub fudge: bool,
    /// Equal to `count` when every die is kept.
    pub keep: u32,
    pub keep_lowest: bool,
    pub subtract: bool,
}

impl Term {
    pub fn lowest_face(self) -> i64 {
        if self.fudge { -1 } else { 1 }
    }
}

impl Dice {
    /// The lowest and highest totals. Every total between them can be rolled.
    pub fn range(&self) -> (i64, i64) {
        self.terms.iter().fold((self.constant, self.constant), |(min, max), term| {
            let low = i64::from(term.keep) * term.lowest_face();
            let high = low + i64::from(term.keep) * i64::from(term.sides - 1);
            if term.subtract { (min - high, max - low) } else { (min + low, max + high) }
        })
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, term) in self.terms.iter().enumerate() {
            let sign = [["", "-"], [" + ", " - "]][usize::from(index > 0)][usize::from(term.subtract)];
            write!(f, "{sign}{}d", term.count)?;
            if term.fudge { write!(f, "F") } else { write!(f, "{}", term.sides) }?;
            if term.keep != term.count {
                write!(f, "k{}{}", if term.keep_lowest { 'l' } else { 'h' }, term.keep)?;
            }
        }
        match self.constant {
            constant if self.terms.is_empty() => write!(f, "{constant}"),
            0 => Ok(()),
            constant => write!(f, " {} {}", if constant < 0 { '-' } else { '+' }, constant.abs()),
        }
    }
}
