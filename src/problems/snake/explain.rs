//! Shows why the answer is what it is.
