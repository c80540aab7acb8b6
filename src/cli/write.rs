//! Replacing and deleting files.
