//! Shows why the answer is what it is.

use super::{Board, Ladders};
use crate::Problem;
use crate::explain::Explain;

impl Explain for Ladders {
    fn explanation(&self, case: &Board) -> String {
        format!(
            "The answer is {}.\n",
            self.print_answer(&self.reference(case))
        )
    }
}
