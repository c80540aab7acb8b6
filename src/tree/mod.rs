//! The value tree that every source format decodes to, paths into it, and edits of it.

mod decode;
mod deserialize;
mod edit;
mod pointer;
mod value;

pub use decode::DecodeError;
pub use deserialize::TOO_DEEP;
pub use edit::{Edit, Stage};
pub use pointer::{Pointer, Step};
pub use value::{Key, Value};
