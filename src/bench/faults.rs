//! How quickly each known fault is caught.
