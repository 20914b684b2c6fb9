//! The cases that every corpus of a problem holds.

use std::path::Path;

use crate::engine::{Error, Progress};
use crate::task::{Name, NamedCase, Origin, Task, Workers};

pub(crate) fn standard_cases(
    task: &dyn Task,
    seed: u64,
    progress: &Progress,
) -> Result<Vec<NamedCase>, Error> {
    if let Some(extras) = task.extras() {
        return extras.standard_cases(seed, progress);
    }
    let (workers, mut cases) = (&mut Workers::default(), Vec::new());
    // A package has its tests already.
    if task.facts().jury.is_some() {
        return Ok(cases);
    }
    for (index, (_, origin)) in (0..).zip(task.fixed_cases().iter()) {
        let (name, why) = match origin {
            Origin::Sample(number) => (
                format!("sample-{number}"),
                format!("the problem's own {origin}"),
            ),
            Origin::SampleFile(file) | Origin::TestFile(file) => {
                let stem = Path::new(file).file_stem().unwrap_or_default();
                (
                    stem.display().to_string(),
                    format!("the folder's own case {file}"),
                )
            }
            _ => continue,
        };
        let (case, name) = (task.case_at(workers, seed, index)?, Name::Plain(name));
        cases.push(NamedCase { case, name, why });
    }
    Ok(cases)
}
