//! Rolls under parameters, against those of the plain table written out.
