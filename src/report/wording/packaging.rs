//! What an export of a whole package says.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

use crate::jobs::packaging::Package;
use crate::jobs::packaging::outcome::{Caveat, Failure, Refusal};
use crate::task::MissingChecker;
use crate::text::words::{counted, seconds};

const MOST_LEFTOVERS: usize = 5;
const ONLY_TESTS: &str = "`--format kattis` writes the tests alone";

impl Display for Failure {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "gets {} on {}", self.verdict, self.test)
    }
}

impl Display for Package {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for (group, tests) in &self.groups {
            writeln!(out, "  data/{group} has {}", counted(*tests, "test"))?;
        }
        for (path, failure) in &self.submissions {
            let outcome = failure
                .as_ref()
                .map_or("passes".to_owned(), Failure::to_string);
            writeln!(out, "  submissions/{} {outcome}", path.display())?;
        }
        Ok(())
    }
}

impl std::error::Error for Refusal {}

impl Display for Refusal {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let why = match self {
            Self::BuiltIn => format!("a built-in problem has no statement, validator or solution as a file. {ONLY_TESTS}"),
            Self::IsPackage => "the problem is one already. Leave out --format to add the kept cases to it".to_owned(),
            Self::Function => format!("the format has only programs that read an input, and this problem is a function. {ONLY_TESTS}"),
            Self::NoStatement => "it needs a statement. Write one in the folder, as statement.md".to_owned(),
            Self::NoValidator => "it needs a validator. Give --validator FILE, or a statement that `gridcheck list` can read".to_owned(),
            Self::NoChecker(missing) => {
                let sign = match missing {
                    MissingChecker::Sentence(sentence) => format!("the statement says \"{sentence}\""),
                    MissingChecker::Metadata => "metadata.yaml has isSpecialJudge".to_owned(),
                    MissingChecker::Interactor => "it is interactive".to_owned(),
                    MissingChecker::File(name) => format!("{name} looks like a checker"),
                };
                format!("{sign}, so it would reject right answers without one. Give --checker FILE")
            }
            Self::UnreadSubtasks(all) => format!("it would lack a group. Rewrite this in the statement:\n  {}", all.join("\n  ")),
            Self::Language(path, language) => format!(
                "{} is in {language}, and a validator or a checker is exported only from C, C++, Rust, Java, Python or JavaScript",
                path.display()
            ),
            Self::EmptySubtask(name) => format!("no kept case is in subtask {name}. `gridcheck corpus build` and `add` keep some"),
            Self::OnlySamples => "the corpus has only samples. `gridcheck corpus build` keeps more".to_owned(),
            Self::InvalidTest(test, why) => format!("its own validators would refuse the test {test}: {why}"),
            Self::NoneAccepted(failed, left_out) => {
                let failed = failed.iter().map(|(name, failure)| format!("\n  {name} {failure}"));
                let all = failed.chain(left_out.iter().map(|it| format!("\n  {it}"))).join("");
                format!("it needs a solution that passes every test in time. Name one after the problem{all}")
            }
            Self::TrustedFails(path, failure) => format!("the trusted solution {} {failure}", path.display()),
        };
        write!(out, "cannot make a package: {why}")
    }
}

impl Display for Caveat {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&match self {
            Self::Promises(all) => format!(
                "the package's validator does not check this, unless you write it as a constraint or give --validator FILE:\n  {}",
                all.join("\n  ")
            ),
            Self::GuessedTime(limit) => format!(
                "the problem states no time limit, so the package has {}; --time-limit MS sets another",
                seconds(*limit)
            ),
            Self::SubtasksUnknown => "the statement cannot be read, so its subtasks get no groups; \
                `gridcheck list` on that file says why".to_owned(),
            Self::NoPoints(name) => format!("subtask {name} has no points, so the package is pass-fail"),
            Self::BeyondSubtasks(cases) => format!(
                "secret/whole has {} that no subtask takes, so the package is pass-fail. For scores, add a subtask \
                 with `No additional constraints`",
                counted(*cases, "case")
            ),
            Self::ExactSpacing => "in the package all spacing counts, even that at the end of a line".to_owned(),
            Self::NoSample => "the package has no sample, as the corpus holds none of the problem's".to_owned(),
            Self::NotAFile(path) => format!("{} is left out, as it is no source file here", path.display()),
            Self::NotBuilt(path, why) => format!("{} is left out, as it does not build by itself: {}", path.display(), why.headline()),
            Self::GetsThrough(path) => format!("{} is left out: it is known to be wrong, but passes every test", path.display()),
            Self::NeedsPyPy(path) => format!("{} is left out, as its verdict rests on PyPy, which did not run it", path.display()),
            Self::ReferenceFails(path, failure) => format!("the reference {} {failure}: see whether it or that test is wrong", path.display()),
            Self::FolderName(name) => format!("problemtools wants only a-z and 0-9 in the name of a package's folder, so rename `{name}`"),
            Self::Leftovers(paths) => format!(
                "the folder has {} beyond this export, which may change its verdicts: {}{}",
                counted(paths.len() as u64, "file"),
                paths.iter().take(MOST_LEFTOVERS).map(|it| it.display()).join(", "),
                if paths.len() > MOST_LEFTOVERS { ", ..." } else { "" }
            ),
        })
    }
}
