//! The cases that every run starts with.

use super::{Case, Occasion, Origin};

#[derive(Clone)]
pub(crate) struct StoredAnswer {
    pub origin: Origin,
    pub text: String,
}

#[derive(Clone, Default)]
pub(crate) struct Fixed {
    cases: Vec<Case>,
    /// Beside each case, where it comes from, and the answer that was stored with it.
    details: Vec<(Origin, Option<StoredAnswer>)>,
}

impl Fixed {
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    pub fn origin(&self, at: usize) -> &Origin {
        &self.details[at].0
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Case, &Origin)> {
        let origins = self.details.iter().map(|(origin, _)| origin);
        self.cases.iter().zip(origins)
    }

    pub fn samples(&self) -> impl Iterator<Item = &Case> {
        let samples = self.iter().filter(|(_, origin)| origin.is_sample());
        samples.map(|(case, _)| case)
    }

    pub fn push(&mut self, case: Case, origin: Origin, answer: Option<StoredAnswer>) {
        self.cases.push(case);
        self.details.push((origin, answer));
    }

    pub fn push_first(&mut self, case: Case, origin: Origin) {
        self.cases.insert(0, case);
        self.details.insert(0, (origin, None));
    }

    /// Without a package's other tests, which follow its samples.
    pub fn only_samples(&self) -> Self {
        let count = self.samples().count();
        Self {
            cases: self.cases[..count].to_vec(),
            details: self.details[..count].to_vec(),
        }
    }

    /// `input`, by the name of the fixed case that it is, if it is one.
    pub fn occasion(&self, input: &str) -> Occasion {
        Occasion::Input(input.to_owned(), self.origins_of(input).next().cloned())
    }

    pub(super) fn origins_of(&self, input: &str) -> impl Iterator<Item = &Origin> {
        let same = self
            .iter()
            .filter(move |(case, _)| case.as_text() == Some(input));
        same.map(|(_, origin)| origin)
    }

    pub fn has_case(&self, case: &Case) -> bool {
        case.as_text().is_some_and(|input| self.has(input))
    }

    pub fn has_answer(&self, case: &Case) -> bool {
        case.as_text()
            .is_some_and(|input| self.answers_to(input).next().is_some())
    }

    pub(super) fn has(&self, input: &str) -> bool {
        self.origins_of(input).next().is_some()
    }

    /// Whether the problem's author wrote `input`.
    pub(super) fn is_own(&self, input: &str) -> bool {
        self.origins_of(input).any(Origin::is_own)
    }

    /// The same for what may be several calls of a function, one after another.
    pub(super) fn has_own_calls(&self, input: &str) -> bool {
        let own = self.iter().filter(|(_, origin)| origin.is_own());
        let own = Vec::from_iter(own.map(|(case, _)| case.text()).filter(|it| !it.is_empty()));
        let mut rests = std::iter::successors(Some(input), |rest| {
            own.iter().find_map(|it| rest.strip_prefix(it))
        });
        self.is_own(input) || rests.any(str::is_empty)
    }

    /// The inputs that have a stored answer.
    pub(super) fn answered(&self) -> impl Iterator<Item = (&str, &StoredAnswer)> {
        let all = self.cases.iter().zip(&self.details);
        all.filter_map(|(case, (_, answer))| case.as_text().zip(answer.as_ref()))
    }

    /// The input, the origin and the answer of each sample that has one.
    pub(super) fn answered_samples(&self) -> impl Iterator<Item = (&str, &Origin, &str)> {
        let all = self.cases.iter().zip(&self.details);
        let samples = all.filter(|(_, (origin, _))| origin.is_sample());
        samples.filter_map(|(case, (origin, answer))| {
            Some((case.as_text()?, origin, &*answer.as_ref()?.text))
        })
    }

    /// Whether every case has a stored answer.
    pub(super) fn is_answered(&self) -> bool {
        self.answered().count() == self.cases.len()
    }

    pub(super) fn answers_to(&self, input: &str) -> impl Iterator<Item = &StoredAnswer> {
        let same = self.answered().filter(move |(own, _)| *own == input);
        same.map(|(_, answer)| answer)
    }
}
