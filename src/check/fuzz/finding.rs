//! Shrinks, keeps and words the case on which a fuzz target fails.

use std::sync::Arc;
use std::time::Duration;

use super::invocation::Invocation;
use crate::Choices;
use crate::check::case::{Case, Origin};
use crate::check::isolation::{self, Isolation, Turn};
use crate::check::kept::Corpus;
use crate::check::layout::excerpt;
use crate::check::result::{Coverage, FailureKind, Found, Summary};
use crate::check::search::{SHRINK_TIME, Search};
use crate::check::settings::{Keep, Settings};
use crate::check::solver::Solver;
use crate::check::subject::Subject;
use crate::check::trial::Mistake;
use crate::check::warn;
use crate::engine::{Error, catch};

pub(super) struct Finder<'a> {
    pub subject: &'a dyn Subject,
    pub invocation: &'a Invocation,
}

impl Finder<'_> {
    /// `first` is how the case of `bytes` failed in the fuzzer's own run.
    #[cold]
    pub fn shrink_here(&self, bytes: &[u8], first: Arc<Mistake>) -> Result<String, String> {
        let case = self.case(bytes)?;
        // To libFuzzer all of this is one run, which its time limit would cut short.
        let time = SHRINK_TIME.min(self.invocation.time_limit() / 3);
        let failure = self.search(time, None, |search| {
            Ok(search.run(std::slice::from_ref(&case))?.err().unwrap_or_else(|| {
                let note = format!(
                    "this input gave {} in the fuzzer's run and passed when it ran again, so the \
                     solver may depend on earlier cases, and `cargo test` may pass",
                    first.verdict
                );
                case.fail(case.origin(), first);
                let mut found = Found::new(Some(case), vec![note]);
                found.call_flaky();
                search.report(found, "")
            }))
        })?;
        Ok(self.with_advice(failure.to_string(), failure.kind()))
    }

    /// For a case that may hang or abort. `None` if it passes.
    #[cold]
    pub fn shrink_in_children(&self, bytes: &[u8]) -> Result<Option<String>, String> {
        let (subject, name, case) = (self.subject, self.subject.name(), self.case(bytes)?);
        self.invocation.lift_time_limit()?;
        let usual = self.invocation.limit_of_finding();
        let limit = subject.settings().timeout.unwrap_or(usual);
        match isolation::turn(subject) {
            Turn::Serve => isolation::serve(subject),
            Turn::Recall(_) => return Ok(None),
            Turn::Run => {}
        }
        let hang_limit = subject.settings().hang_limit()?;
        let isolation = Isolation::new(name, limit, hang_limit.max(limit))?;
        let failure = self.search(SHRINK_TIME, Some(&isolation), |search| {
            // The hang or the abort may be the reference's.
            let input = excerpt(&subject.input(&case), None);
            warn(&format!("{name}: running the reference on:\n{input}"));
            search.try_reference(&case, limit.max(usual))?;
            warn(&format!("{name}: running the solver, in child processes"));
            Ok(search.run(&[case])?.err())
        })?;
        isolation::remember(subject, &Ok(Summary::new(name, 0, Coverage::default())));
        if failure.is_none() {
            warn(&format!(
                "{name}: this input passes in a child process, where the solver may take {limit:?}"
            ));
        }
        Ok(failure.map(|failure| self.with_advice(failure.to_string(), failure.kind())))
    }

    /// The case of `bytes`, with its draws.
    pub fn case(&self, bytes: &[u8]) -> Result<Case, String> {
        let recorded = catch(|| Choices::decode_recorded(bytes, |c| self.subject.generate(c)).ok());
        let recorded = recorded.ok().flatten();
        let (_, draws) = recorded.ok_or("the generator does not repeat itself")?;
        Ok(Origin::Draws(draws.values().into()).into())
    }

    /// It reads nothing, so that no flaw of another case hides the one to keep.
    pub fn corpus(&self) -> Corpus {
        let dir = self.invocation.corpus_of_check(self.subject.settings());
        Corpus::new(self.subject, dir.as_deref(), None)
    }

    /// Hands `work` a search that generates no cases of its own.
    fn search<T>(
        &self,
        shrink_time: Duration,
        isolation: Option<&Isolation>,
        work: impl FnOnce(&Search<'_>) -> Result<T, Error>,
    ) -> Result<T, String> {
        let settings = Settings {
            cases: 0,
            exhaustive: 0,
            jobs: 1,
            time_budget: None,
            stops_at_first: true,
            is_asserted: true,
            ..self.subject.settings().clone()
        };
        let search = Search {
            solver: Solver::new(self.subject, isolation),
            settings: &settings,
            corpus: &self.corpus(),
            seed: 0,
            shrink_time,
            replay: None,
        };
        let done =
            catch(|| work(&search)).map_err(|panic| format!("the problem's own code {panic}"));
        done?.map_err(|error| error.to_string())
    }

    fn with_advice(&self, mut report: String, kind: FailureKind) -> String {
        let settings = self.subject.settings();
        let has_no_place = self.invocation.corpus_of_check(settings).is_none();
        if has_no_place && matches!(settings.corpus, Keep::InPackage) {
            report += "Note: the case was not kept, as no package is known to hold this fuzz \
                       target; start it with cargo, or give the check a `corpus`\n";
        }
        if kind == FailureKind::TimeLimit && settings.timeout.is_none() {
            report += "Note: give the check a `timeout`, or this case ends `cargo test`\n";
        }
        report
    }
}
