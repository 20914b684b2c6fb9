//! Checks every case of a stated space.
