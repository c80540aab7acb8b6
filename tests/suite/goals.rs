//! Goals against brute force and against the runtime.
