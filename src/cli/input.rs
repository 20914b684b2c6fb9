//! Reads an input from a file or from standard input.
