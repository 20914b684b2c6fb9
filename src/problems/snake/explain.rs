//! Shows why the answer is what it is.

use super::{Game, Snake};
use crate::Problem;
use crate::explain::Explain;

impl Explain for Snake {
    fn explanation(&self, case: &Game) -> String {
        format!(
            "The answer is {}.\n",
            self.print_answer(&self.reference(case))
        )
    }
}
