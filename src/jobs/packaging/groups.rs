//! Sorts the cases into test groups: the samples, and the rest as a whole or by subtask.

use super::outcome::{Caveat, Refusal};
use crate::corpus::export::Exported;
use crate::statement::Subtask;

pub(super) const SAMPLE: &str = "sample";
const SECRET: &str = "secret";

pub(super) struct Group {
    /// Below `data`.
    pub path: String,
    /// The lines of its `testdata.yaml`.
    pub settings: Vec<String>,
    /// The places of its cases. A case is in every subtask whose constraints it keeps.
    pub cases: Vec<usize>,
}

/// In the order in which a judge takes them, each after the one that holds it.
pub(super) struct Groups {
    pub all: Vec<Group>,
    pub is_scored: bool,
}

impl Groups {
    pub fn of(
        cases: &[Exported],
        subtasks: &[Subtask],
        caveats: &mut Vec<Caveat>,
    ) -> Result<Self, Refusal> {
        let those = |wanted: &dyn Fn(usize) -> bool| {
            let mut places = Vec::from_iter((0..cases.len()).filter(|&at| wanted(at)));
            places.sort_by_key(|&at| format!("{}.ans", cases[at].name));
            places
        };
        let group = |path: &str, cases| Group {
            path: path.to_owned(),
            settings: Vec::new(),
            cases,
        };
        let (samples, secret) = (
            those(&|at| cases[at].is_sample),
            those(&|at| !cases[at].is_sample),
        );
        if secret.is_empty() {
            return Err(Refusal::OnlySamples);
        }
        caveats.extend(samples.is_empty().then_some(Caveat::NoSample));
        let width = subtasks.iter().map(|it| it.name.len()).max().unwrap_or(0);
        let mut parts = Vec::new();
        for subtask in subtasks {
            let members = those(&|at| subtask.description.accepts(&cases[at].input));
            if members.is_empty() {
                return Err(Refusal::EmptySubtask(subtask.name.clone()));
            }
            let mut part = group(
                &format!("{SECRET}/subtask{:0>width$}", subtask.name),
                members,
            );
            part.settings
                .push(format!("input_validator_flags: {}", subtask.argument()));
            parts.push(part);
        }
        let mut rest = secret;
        rest.retain(|at| !parts.iter().any(|part| part.cases.contains(at)));
        let without_points = subtasks.iter().find(|it| it.points.is_none());
        caveats.extend(without_points.map(|it| Caveat::NoPoints(it.name.clone())));
        let is_scored = without_points.is_none() && rest.is_empty();
        if !parts.is_empty() && !rest.is_empty() {
            caveats.push(Caveat::BeyondSubtasks(rest.len() as u64));
            parts.push(group(&format!("{SECRET}/whole"), std::mem::take(&mut rest)));
        }
        let mut frame = [
            group("", Vec::new()),
            group(SAMPLE, samples),
            group(SECRET, rest),
        ];
        if is_scored {
            let points = subtasks.iter().map(|it| u64::from(it.points.unwrap_or(0)));
            let total: u64 = points.clone().sum();
            let sums = |flags| {
                [
                    "on_reject: continue".to_owned(),
                    format!("grader_flags: {flags}"),
                    format!("range: 0 {total}"),
                ]
            };
            let gives = |points| {
                [
                    "on_reject: break".to_owned(),
                    "grader_flags: min".to_owned(),
                    format!("accept_score: {points}"),
                    format!("range: 0 {points}"),
                ]
            };
            let [whole, sample, secret] = &mut frame;
            whole.settings.extend(sums("ignore_sample"));
            sample.settings.extend(gives(0));
            secret
                .settings
                .extend(sums("first_error accept_if_any_accepted"));
            for (part, points) in parts.iter_mut().zip(points) {
                part.settings.extend(gives(points));
            }
        }
        parts.sort_by(|one, other| one.path.cmp(&other.path));
        let is_wanted = |it: &Group| it.path != SAMPLE || !it.cases.is_empty();
        let all = frame.into_iter().filter(is_wanted).chain(parts).collect();
        Ok(Self { all, is_scored })
    }

    /// The first group that has the case. The others link to its files there.
    pub fn home_of(&self, case: usize) -> &Group {
        let home = self.all.iter().find(|it| it.cases.contains(&case));
        home.expect("every case is in a group")
    }
}
