//! Every figure against an enumeration of the runtime itself.
