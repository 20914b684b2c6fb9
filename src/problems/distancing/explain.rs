//! Shows why the answer is what it is.

use super::{Distancing, Places};
use crate::Problem;
use crate::explain::Explain;

impl Explain for Distancing {
    fn explanation(&self, case: &Places) -> String {
        format!(
            "The answer is {}.\n",
            self.print_answer(&self.reference(case))
        )
    }
}
