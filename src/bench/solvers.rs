//! The solvers and their workloads.
