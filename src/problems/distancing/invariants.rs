//! What must hold in every run of the reference.
