//! The library's entry points: a Rust function checked against a reference.
//!
//! [`Check`], [`compare()`], [`property`] and [`steps()`] each hide their types behind a `Subject`.
//! All else is compiled once, and not once for each of a user's tests: `run` replays the `kept`
//! cases and starts a `search`, in which the engine sees an `oracle` and a `solver`. The search works
//! through an `agenda`, and spends its time in a `streak`.

mod agenda;
mod case;
mod climb;
mod compare;
pub(crate) mod fuzz;
mod invariants;
mod isolation;
mod kept;
mod layout;
mod likeness;
mod observed;
mod oracle;
mod problem;
mod result;
mod run;
mod search;
mod settings;
mod signals;
mod solver;
mod steps;
mod streak;
mod subject;
mod trial;
mod watchdog;

use std::io::Write;

pub use compare::{Comparison, compare, property};
pub use invariants::Invariants;
pub use observed::{observe, target};
pub use problem::{Check, check};
pub use result::{Failure, FailureKind, Summary};
pub use steps::{Steps, steps};
pub use trial::{Holds, assume};

use crate::engine::lock;
use crate::text::printable;

/// Writes past the harness's capture, which shows nothing of a test that passes or never returns.
fn warn(text: &str) {
    let _ = writeln!(std::io::stderr(), "{}", printable(text));
}
