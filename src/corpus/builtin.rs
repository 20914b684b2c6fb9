//! The repository's `corpus/`, carried inside the binary.

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::{Contents, Error, Files};
use crate::problems::Builtin;

static EMBEDDED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/corpus");

/// Empty for a problem that is not built in.
pub(crate) fn builtin_contents(problem: &str) -> Result<Contents, Error> {
    let embedded = EMBEDDED.get_dir(problem).into_iter().flat_map(Dir::files);
    let files: Files = embedded
        .filter_map(|file| {
            let name = file.path().file_name()?.to_str()?;
            Some((name.to_owned(), Ok(file.contents().to_vec())))
        })
        .collect();
    Contents::read(Path::new(problem), &files)
}

/// The built-in corpus, shortest first, **without the samples and the extremes**, which a search
/// has already. The tests make sure that every embedded case can be read.
pub(crate) fn builtin_cases<P: Builtin>(problem: P) -> Vec<P::Case> {
    let fixed = problem.samples_and_extremes();
    let fixed: Vec<String> = fixed.iter().map(|case| problem.print(case)).collect();
    let mut kept = builtin_contents(P::ABOUT.name).unwrap_or_default().cases;
    kept.retain(|case| !fixed.contains(&case.input));
    kept.sort_by_key(|case| case.input.len());
    let cases = kept.iter().map(|case| problem.parse(&case.input));
    cases.filter_map(Result::ok).collect()
}
