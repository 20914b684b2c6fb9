//! A built-in problem as a task.

mod input;
mod oracle;
mod standard_cases;

use std::fmt::Write;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::{
    Case, ExhaustiveRun, Extras, Facts, Fixed, HuntLog, Input, KnownFault, NamedCase, Note, Origin,
    Purpose, Reading, Remark, Solver, Task, Workers,
};
use crate::Choices;
use crate::corpus::{Kept, builtin_contents};
use crate::engine::exhaust::{self, Exhaustive, Space};
use crate::engine::{self, Closure, Counterexample, Error, Finding, Oracle, Plan, Progress, Pure};
use crate::problems::explain::{Explain, Question};
use crate::problems::{Builtin, BuiltinId, Fault, with_builtin};
use crate::runner::{Builder, Entry, Judge};
use crate::task::program::OwnBuilder;

pub(crate) fn open(id: BuiltinId, purpose: Purpose, builder: Builder) -> Box<dyn Task> {
    with_builtin!(id, |problem| Box::new(BuiltinTask::new(
        problem, purpose, builder
    )))
}

#[derive(Clone)]
struct BuiltinTask<P: Builtin> {
    problem: P,
    typed: Arc<Pure<P>>,
    facts: Arc<Facts>,
    fixed: Arc<Fixed>,
    faults: Arc<[KnownFault]>,
}

impl<P: Builtin> BuiltinTask<P> {
    fn new(problem: P, purpose: Purpose, builder: Builder) -> Self {
        let (typed, samples) = (Pure::new(problem), problem.samples().len());
        let extremes = problem.extremes().into_iter();
        let extremes = extremes.map(|(name, _)| Origin::Extreme(name.to_string()));
        let origins = (1..=samples).map(Origin::Sample).chain(extremes);
        let mut cases = Vec::from_iter(typed.fixed().iter().cloned().zip(origins));
        match purpose {
            // The small kept cases show a mistake sooner than the extremes do.
            Purpose::Judge => drop(cases.splice(samples..samples, embedded_cases(&typed))),
            Purpose::Curate => cases.extend(embedded_cases(&typed)),
            _ => {}
        }
        let mut fixed = Fixed::default();
        for (case, origin) in cases {
            fixed.push(Case::new(case), origin, None);
        }
        let known = |fault: &'static Fault<P::Case, P::Answer>| KnownFault {
            name: fault.name,
            about: fault.about,
            solve: Box::new(move |case| Ok(problem.print_answer(&(fault.solve)(case.get())?))),
        };
        let name = P::ABOUT.name.to_owned();
        let builder = builder.or_judge(Judge::named(P::ABOUT.judge));
        Self {
            problem,
            typed: Arc::new(typed),
            facts: Arc::new(Facts {
                description: describe::<P>(),
                entry: P::entry(),
                own: OwnBuilder::new(builder, P::LIMITS),
                families: P::FAMILIES.iter().map(|it| it.name.to_owned()).collect(),
                ..Facts::new(name.clone(), name, P::LIMITS)
            }),
            fixed: Arc::new(fixed),
            faults: P::FAULTS.iter().map(known).collect(),
        }
    }

    fn fast(&self) -> Closure<impl Fn(&P::Case) -> P::Answer + Sync> {
        let problem = self.problem;
        Closure(move |case: &P::Case| problem.fast(case))
    }
}

/// The built-in corpus, shortest first, without the samples and the extremes. The tests make sure
/// that every embedded case can be read.
fn embedded_cases<P: Builtin>(typed: &Pure<P>) -> Vec<(P::Case, Origin)> {
    let fixed: Vec<String> = typed.fixed().iter().map(|case| typed.print(case)).collect();
    let mut kept = builtin_contents(P::ABOUT.name).unwrap_or_default().cases;
    kept.retain(|case| !fixed.contains(&case.input));
    kept.sort_by_key(|case| case.input.len());
    let named = |kept: Kept| {
        let case = typed.problem.parse(&kept.input).ok()?;
        Some((case, Origin::BuiltinCorpus(kept.name)))
    };
    kept.into_iter().filter_map(named).collect()
}

fn describe<P: Builtin>() -> String {
    let about = P::ABOUT;
    let mut text = format!(
        "{}: {} ({} {})\n  Families:\n",
        about.name, about.title, about.judge, about.number
    );
    for family in P::FAMILIES {
        let _ = writeln!(text, "    {:<16}{}", family.name, family.about);
    }
    text += "  Faults:\n";
    for fault in P::FAULTS {
        let _ = writeln!(text, "    {}\n        {}", fault.name, fault.about);
    }
    text
}

impl<P: Explain<Answer: DeserializeOwned> + Exhaustive> Task for BuiltinTask<P> {
    fn facts(&self) -> &Facts {
        &self.facts
    }

    fn fixed_cases(&self) -> &Fixed {
        &self.fixed
    }

    fn with_fixed(&self, fixed: Fixed) -> Box<dyn Task> {
        Box::new(Self {
            fixed: Arc::new(fixed),
            ..self.clone()
        })
    }

    fn for_hunt(&self, _: &Arc<HuntLog>) -> Box<dyn Task> {
        Box::new(self.clone())
    }

    fn origin_of_generated(&self, _: u64, _: u64) -> Origin {
        Origin::Generated
    }

    fn generate_from(
        &self,
        _: &mut Workers,
        family: usize,
        seed: u64,
        number: u64,
    ) -> Result<Case, Error> {
        let generate = P::FAMILIES[family].generate;
        Ok(Case::new(generate(&mut Choices::seeded(seed, number))))
    }

    fn parse(&self, text: &str) -> Result<Case, String> {
        let case = self.problem.parse(text);
        case.map(Case::new).map_err(|error| error.to_string())
    }

    fn read(&self, input: &Input) -> Result<(Case, Option<Note>), Error> {
        let case = input.parse(P::ABOUT.name, |text| self.problem.parse(text));
        Ok((Case::new(case.map_err(Error::Harness)?), None))
    }

    fn validate(
        &self,
        _: &mut Workers,
        input: &Input,
        strict: bool,
    ) -> Result<Result<String, String>, Error> {
        let case = input.parse(P::ABOUT.name, |text| self.problem.parse(text));
        Ok(case.and_then(|case| input.compare_format(&self.problem.print(&case), strict)))
    }

    fn solve(&self, input: &Input, solver: Option<Solver>) -> Result<String, Error> {
        let question = input.parse(P::ABOUT.name, |text| self.problem.read_question(text));
        let question = question.map_err(Error::Harness)?;
        let whole = match solver.unwrap_or(Solver::Fast) {
            Solver::Fast => self.problem.fast(&question.case),
            Solver::Naive => self.problem.reference(&question.case),
        };
        Ok(self.problem.answer_to(&question, whole))
    }

    /// Answers are written as JSON. Of a program's output only the last line counts.
    fn read_answer(&self, text: &str) -> Reading {
        let text = text.trim();
        let (earlier, last) = match self.facts.entry {
            Entry::Program => text.rsplit_once('\n').unwrap_or(("", text)),
            Entry::Function(_) => ("", text),
        };
        match serde_json::from_str(last).map(|answer| self.problem.print_answer(&answer)) {
            Ok(answer) if earlier.is_empty() => Reading::Answer(answer),
            Ok(answer) => Reading::AfterOtherOutput(answer),
            Err(_) => Reading::Malformed(last.trim().to_owned()),
        }
    }

    fn remark(&self, found: &Counterexample<Case>, _: bool) -> Result<Remark, Error> {
        let question = Question::whole(found.case.get::<P::Case>().clone());
        Ok(Remark {
            explanation: self.problem.tell(&question),
            ..Remark::default()
        })
    }

    /// This stays typed, as it is where the speed is.
    fn check_answers(
        &self,
        plan: &Plan,
        progress: &Progress,
    ) -> Result<Finding<Case, Note>, Error> {
        let finding = engine::run(&*self.typed, &self.fast(), plan, progress)?;
        Ok(finding.convert(Case::new, Note::Search))
    }

    fn extras(&self) -> Option<&dyn Extras> {
        Some(self)
    }
}

impl<P: Explain + Exhaustive> Extras for BuiltinTask<P> {
    fn faults(&self) -> &[KnownFault] {
        &self.faults
    }

    fn standard_cases(&self, seed: u64, progress: &Progress) -> Result<Vec<NamedCase>, Error> {
        standard_cases::choose(&self.typed, seed, progress)
    }

    fn disagreement(
        &self,
        case: &Case,
        shrink: Option<&Progress>,
    ) -> Result<Option<Counterexample<Case>>, Error> {
        let found = engine::check_case(&*self.typed, &self.fast(), case.get(), shrink)?;
        Ok(found.map(|found| found.map(Case::new)))
    }

    fn exhaustive(&self, plan: &Plan) -> ExhaustiveRun<'_> {
        let (space, plan) = (self.problem.space(), plan.clone());
        ExhaustiveRun {
            covers: space.covers(),
            count: space.count(),
            share: exhaust::share(&space, &plan),
            run: Box::new(move |progress| {
                let (finding, answers) = exhaust::run(self.problem, &space, &plan, progress)?;
                Ok((finding.convert(Case::new, |note| note), answers))
            }),
        }
    }

    fn explain(&self, input: &Input, wants_page: bool) -> Result<(String, Option<String>), String> {
        let problem = self.problem;
        let question = input.parse(P::ABOUT.name, |text| problem.read_question(text))?;
        let told = problem.tell(&question);
        let page = wants_page.then(|| {
            let answer = problem.answer_to(&question, problem.reference(&question.case));
            problem.page(&question).render(P::ABOUT, &answer, &told)
        });
        Ok((told, page))
    }
}
