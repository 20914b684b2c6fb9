//! `gridcheck verify FOLDER`

use std::path::Path;
use std::time::Duration;

use super::{Exit, Failure, FolderArgs};
use crate::cli::progress;
use crate::cli::search_args::SearchArgs;
use crate::engine::{Error, Finding, Plan, Verdict};
use crate::report::json::Report;

/// For each reference and each rejected solution.
const DEFAULT_TIME: Duration = Duration::from_secs(3);

pub(in crate::cli) fn verify(
    path: &Path,
    search: &SearchArgs,
    args: &FolderArgs,
) -> Result<Exit, Failure> {
    let mut plan = search.plan(DEFAULT_TIME)?;
    let mut digest = None;
    let finding = match check(path, args, &mut plan, &mut digest) {
        Ok(finding) => finding,
        Err(Error::Problem(what)) => Finding {
            notes: vec![what],
            ..Finding::new(Verdict::ProblemError, 0)
        },
        Err(Error::Interrupted) => Finding::new(Verdict::Interrupted, 0),
        Err(error) => return Err(error.into()),
    };
    let name = path.to_string_lossy();
    let flags = args.words();
    let flags: Vec<_> = flags.iter().map(|flag| flag.to_string_lossy()).collect();
    let mut command = vec!["gridcheck", "verify", &name];
    command.extend(flags.iter().map(|flag| &**flag));
    let mut report = Report::new(&name, &command, &plan, &finding);
    report.digest = digest;
    search.print(report)
}

fn check(
    path: &Path,
    args: &FolderArgs,
    plan: &mut Plan,
    digest: &mut Option<String>,
) -> Result<Finding<String>, Error> {
    let folder = args.open(path, &[])?;
    (*plan, *digest) = (folder.fit(plan), Some(folder.digest()?));
    let suspects = folder.build_suspects()?;
    let mut finding = progress::watch_plan(&path.to_string_lossy(), plan, |progress| {
        folder.verify(suspects, plan, progress)
    })?;
    finding.notes.extend_from_slice(folder.notes());
    Ok(finding)
}
