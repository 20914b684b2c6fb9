//! The usual algorithm, as the baseline of the benchmarks.
