//! Conditions, and numbers that vary. Every case is worked out here, so that a runtime only compares and looks up.

mod axes;
mod cases;
mod condition;
mod expression;
mod reach;
mod rounding;

pub use self::axes::first_where;
pub use self::cases::{KnownFormulas, Scaling};
pub use self::expression::Expression;
pub use self::reach::Reach;
pub use self::rounding::Unit;
