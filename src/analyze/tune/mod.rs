//! Solving for the numbers that meet a designer's target.

pub mod cost;
pub mod hours;
pub mod rate;
