//! The language server, over its protocol. `tests/editor` drives it with a real editor.

mod client;
mod completion;
mod figures;
mod findings;
mod fixes;
mod names;
mod protocol;
