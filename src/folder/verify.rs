//! Checks a folder against itself.

use std::time::Duration;

use super::tool::{Tool, in_parallel, quoted};
use super::{Folder, name_of};
use crate::engine::{Counterexample, Error, Finding, Oracle, Plan, Progress, Shard, Verdict};
use crate::hunt::{self, Solution};
use crate::report::words::counted;
use crate::runner::Start;

/// The programs that [`Folder::verify`] tries against the first reference.
pub(crate) struct Suspects {
    references: Vec<Tool>,
    rejected: Vec<Tool>,
}

impl Folder {
    pub fn build_suspects(&self) -> Result<Suspects, Error> {
        // A lone reference meets itself, which still tries the generators and the checker.
        let all = &self.layout.references;
        let others = &all[usize::from(all.len() > 1)..];
        let (references, rejected) = rayon::join(
            || in_parallel(others, |path| self.build_tool("reference", path)),
            || {
                in_parallel(&self.layout.rejected, |path| {
                    self.build_tool("solution", path)
                })
            },
        );
        Ok(Suspects {
            references: references?,
            rejected: rejected?,
        })
    }

    /// Gives each suspect the whole of `plan`. The notes say what was checked.
    pub fn verify(
        &self,
        suspects: Suspects,
        plan: &Plan,
        progress: &Progress,
    ) -> Result<Finding<String>, Error> {
        let mut notes = Vec::new();
        let mut finding = match self.check_fixed_cases(plan, &mut notes)? {
            Some(finding) => finding,
            None => self.check_references(suspects.references, plan, progress, &mut notes)?,
        };
        // No part of a run can tell that the whole misses a solution, so one shard does it all.
        if finding.verdict == Verdict::Pass && plan.shard.number == 1 {
            let plan = Plan {
                shard: Shard::WHOLE,
                shrink_time: Some(Duration::ZERO),
                ..plan.clone()
            };
            for rejected in suspects.rejected {
                self.check_rejected(rejected, &plan, progress, &mut finding, &mut notes)?;
                if finding.verdict == Verdict::Interrupted {
                    break;
                }
            }
        }
        finding.notes.extend(notes);
        Ok(finding)
    }

    /// All of this shard's fixed cases are checked, however short the plan.
    fn check_fixed_cases(
        &self,
        plan: &Plan,
        notes: &mut Vec<String>,
    ) -> Result<Option<Finding<String>>, Error> {
        let mut workers = self.worker()?;
        let reference = &self.reference_tool()?.title;
        let own_share = plan.shard.share(self.fixed.len() as u64);
        for index in (0..own_share).map(|position| plan.shard.index(position)) {
            let input = self.case_at(&mut workers, plan.seed, index)?;
            let actual = self.answer(&mut workers, &input, Start::Fresh)?;
            if let Some((file, expected)) = self.contradiction(&mut workers, &input, &actual)? {
                let disagreement = format!("{reference} disagrees with {file}");
                return Ok(Some(Finding {
                    index: Some(index),
                    notes: vec![disagreement],
                    counterexample: Some(Counterexample {
                        case: input.clone(),
                        verdict: Verdict::WrongAnswer,
                        crash_kind: String::new(),
                        input,
                        expected: expected.clone(),
                        actual,
                        detail: String::new(),
                    }),
                    ..Finding::new(Verdict::WrongAnswer, index + 1)
                }));
            }
        }
        let answers = self.origins.iter().filter(|origin| origin.answer.is_some());
        if let answers @ 1.. = answers.count() as u64 {
            notes.push(format!(
                "{reference} agrees with {}",
                counted(answers, "fixed answer")
            ));
        }
        Ok(None)
    }

    fn check_references(
        &self,
        others: Vec<Tool>,
        plan: &Plan,
        progress: &Progress,
        notes: &mut Vec<String>,
    ) -> Result<Finding<String>, Error> {
        let first = name_of(&self.layout.references[0]);
        let mut whole = Finding::new(Verdict::Pass, u64::MAX);
        for Tool {
            title,
            program,
            limits,
        } in others
        {
            progress.restart();
            let mut finding = hunt::check(&Solution::new(self, program, limits), plan, progress)?;
            finding.seconds += whole.seconds;
            match finding.verdict {
                Verdict::Pass => {}
                Verdict::ProblemError | Verdict::Interrupted => return Ok(finding),
                Verdict::WrongAnswer => {
                    let which =
                        format!("{title} gave the actual answer, and {first} the expected one");
                    finding.notes.insert(0, which);
                    return Ok(finding);
                }
                _ => return Ok(self.broken_reference(&title, finding)),
            }
            notes.push(if self.layout.references.len() > 1 {
                format!("{title} agrees with {first}")
            } else {
                format!("{first} is the only reference, so nothing checked its answers to generated cases")
            });
            (whole.cases, whole.seconds) = (whole.cases.min(finding.cases), finding.seconds);
        }
        let validity = if self.has_validator() {
            "the validator accepts every case"
        } else {
            "there is no validator, so no case was checked against the constraints"
        };
        notes.push(validity.to_owned());
        Ok(whole)
    }

    fn broken_reference(&self, title: &str, mut finding: Finding<String>) -> Finding<String> {
        if let Some(failure) = finding.counterexample.take() {
            let (verdict, occasion) = (failure.verdict.name(), self.on_case(&failure.input));
            let mut what = format!("{title} gives {verdict} {occasion}");
            if !failure.detail.is_empty() {
                what += &format!("\nIts error output:\n{}", quoted(&failure.detail));
            }
            finding.notes.insert(0, what);
        }
        Finding {
            verdict: Verdict::ProblemError,
            found_bytes: None,
            ..finding
        }
    }

    fn check_rejected(
        &self,
        Tool { title, program, .. }: Tool,
        plan: &Plan,
        progress: &Progress,
        whole: &mut Finding<String>,
        notes: &mut Vec<String>,
    ) -> Result<(), Error> {
        progress.restart();
        let solution = Solution::new(self, program, self.metadata.limits);
        let finding = hunt::check(&solution, plan, progress)?;
        whole.seconds += finding.seconds;
        match finding.verdict {
            Verdict::Pass => {
                whole.verdict = Verdict::ProblemError;
                whole.notes.push(format!(
                    "{title} was not caught in {}: add a case or a generator that it fails on, \
                     or search for longer with --time",
                    counted(finding.cases, "case")
                ));
            }
            Verdict::ProblemError | Verdict::Interrupted => {
                whole.verdict = finding.verdict;
                whole.notes.extend(finding.notes);
            }
            verdict => {
                let (verdict, number) = (verdict.name(), finding.cases);
                notes.push(format!("{title} is caught: {verdict} on case {number}"));
            }
        }
        Ok(())
    }
}
