//! Parameters, conditions, inheritance and patches, as a designer meets them.
