//! The value tree that every source format decodes to, paths into it, and edits of it.

mod deserialize;
mod edit;
mod pointer;
mod value;

pub use deserialize::{DecodeError, TOO_DEEP};
pub use edit::Edit;
pub use pointer::{Pointer, Step};
pub use value::{Key, Value};
