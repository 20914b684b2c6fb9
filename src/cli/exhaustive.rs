//! `gridcheck verify --exhaustive`

use super::search_args::SearchArgs;
use super::{Exit, Failure};
use crate::problems::BuiltinId;

pub(super) fn verify(_: BuiltinId, _: &SearchArgs) -> Result<Exit, Failure> {
    Err(Failure::new("exhaustive checks are not built yet"))
}
