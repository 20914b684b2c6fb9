//! Shows why an answer is what it is, as text and as a page.

use crate::problems::Builtin;

/// A problem that can tell how its reference came to an answer.
pub(crate) trait Explain: Builtin {
    /// Plain text within 80 columns, with a final line end, and safe to print.
    fn explanation(&self, case: &Self::Case) -> String;
}
