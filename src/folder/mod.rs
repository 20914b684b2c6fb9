//! A problem made of programs in a folder.
