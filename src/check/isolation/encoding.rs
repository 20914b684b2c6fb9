//! Cases, judgements and results as the fields of a message.

use std::time::Instant;

use super::wire::Message;
use crate::check::case::{Case, Origin};
use crate::check::observed::{self, Observed};
use crate::check::result::{Failure, FailureKind, Report, Summary};
use crate::check::subject::Subject;
use crate::check::trial::{Judged, Mistake, Role};
use crate::engine::Verdict;

/// Those that a run in a child can give.
const VERDICTS: [Verdict; 3] = [
    Verdict::WrongAnswer,
    Verdict::RuntimeError,
    Verdict::ProblemError,
];

/// One string from which [`origin`] makes the case again, in any process.
pub(super) fn recipe(subject: &dyn Subject, origin: &Origin) -> String {
    match origin {
        Origin::Seeded { seed, number } => format!("seeded:{seed} {number}"),
        Origin::Draws(draws) => {
            let numbers: String = draws.iter().map(|draw| format!("{draw} ")).collect();
            format!("draws:{numbers}")
        }
        Origin::Fixed(place, _) => format!("fixed:{place}"),
        Origin::Text(text) => format!("text:{text}"),
        Origin::Edited(value) => format!("text:{}", subject.print(&**value)),
    }
}

pub(super) fn origin(subject: &dyn Subject, recipe: &str) -> Option<Origin> {
    let (kind, rest) = recipe.split_once(':')?;
    if kind == "text" {
        return Some(Origin::Text(rest.into()));
    }
    let numbers: Vec<u64> = rest.split_whitespace().flat_map(str::parse).collect();
    Some(match (kind, numbers.as_slice()) {
        ("seeded", &[seed, number]) => Origin::Seeded { seed, number },
        ("fixed", &[place]) => {
            let place = place as usize;
            Origin::Fixed(place, subject.fixed_cases().into_iter().nth(place)?)
        }
        (_, draws) => Origin::Draws(draws.into()),
    })
}

pub(super) fn of_judged(judged: &Judged, observed: Observed) -> Message {
    match judged {
        Judged::Right => {
            let labels = observed.labels.into_iter().map(String::from);
            let head = ["right".to_owned(), of_score(observed.score)];
            head.into_iter().chain(labels).collect()
        }
        Judged::Rejected => vec!["rejected".to_owned()],
        Judged::Failed(mistake) => {
            let mut fields = vec![
                mistake.verdict.name().to_owned(),
                (mistake.culprit as usize).to_string(),
                mistake.step.to_string(),
                mistake.place.clone(),
                mistake.detail.clone(),
            ];
            fields.extend(mistake.answers.iter().flatten().cloned());
            fields
        }
    }
}

/// The score and the labels of a right answer are observed here. A mistake's detail follows what was `printed`.
pub(super) fn judged(message: &[String], printed: &str) -> Option<Judged> {
    Some(match message {
        [word, score, labels @ ..] if word == "right" => {
            score.parse().into_iter().for_each(observed::target);
            labels.iter().for_each(|label| observed::observe(label));
            Judged::Right
        }
        [word] if word == "rejected" => Judged::Rejected,
        [verdict, culprit, step, place, detail, answers @ ..] => {
            let mistake = Mistake {
                verdict: VERDICTS.into_iter().find(|it| it.name() == verdict)?,
                culprit: *Role::ALL.get(culprit.parse::<usize>().ok()?)?,
                place: place.clone(),
                answers: answers.first_chunk().cloned(),
                detail: format!("{printed}\n{detail}").trim_matches('\n').to_owned(),
                step: step.parse().ok()?,
                time: Instant::now(),
            };
            Judged::Failed(mistake.into())
        }
        _ => return None,
    })
}

fn of_score(score: Option<f64>) -> String {
    score.map(|score| score.to_string()).unwrap_or_default()
}

/// How many fields each failure of a result has.
const FAILURE_FIELDS: usize = 6;

pub(super) type Checked = Result<Summary, Failure<Case>>;

pub(super) fn of_result(subject: &dyn Subject, result: &Checked) -> Message {
    let optional = |text: Option<&str>| text.map(|text| format!("={text}")).unwrap_or_default();
    match result {
        Ok(summary) => {
            let mut fields = vec![
                "pass".to_owned(),
                summary.message.clone(),
                summary.seed.to_string(),
                summary.cases.to_string(),
                summary.rejected.to_string(),
                summary.is_exhaustive.to_string(),
                of_score(summary.highest_score),
            ];
            let reached = summary.labels.iter();
            fields.extend(reached.map(|(name, count)| format!("{count} {name}")));
            fields
        }
        Err(first) => {
            let fields = |failure: &Failure<Case>| -> [String; FAILURE_FIELDS] {
                let recipe = failure.case().map(|case| recipe(subject, &case.origin()));
                [
                    (failure.kind() as usize).to_string(),
                    failure.to_string(),
                    failure.seed().to_string(),
                    optional(recipe.as_deref()),
                    optional(failure.expected()),
                    optional(failure.actual()),
                ]
            };
            [first]
                .into_iter()
                .chain(first.others())
                .flat_map(fields)
                .collect()
        }
    }
}

pub(super) fn result(subject: &dyn Subject, fields: &[String]) -> Checked {
    if fields[0] != "pass" {
        let (first, others) = fields.split_at(FAILURE_FIELDS);
        let others = others.chunks(FAILURE_FIELDS).map(|it| failure(subject, it));
        return Err(Failure {
            others: others.collect(),
            ..failure(subject, first)
        });
    }
    let reached = fields[7..].iter().filter_map(|field| field.split_once(' '));
    Ok(Summary {
        message: fields[1].clone(),
        seed: number(&fields[2]),
        cases: number(&fields[3]),
        rejected: number(&fields[4]),
        is_exhaustive: fields[5] == "true",
        highest_score: fields[6].parse().ok(),
        labels: reached.map(|(n, name)| (name.into(), number(n))).collect(),
    })
}

fn failure(subject: &dyn Subject, fields: &[String]) -> Failure<Case> {
    let optional = |at: usize| fields[at].strip_prefix('=').map(str::to_owned);
    let origin = optional(3).and_then(|recipe| origin(subject, &recipe));
    Failure {
        report: Box::new(Report {
            kind: FailureKind::ALL[number(&fields[0]) as usize],
            message: fields[1].clone(),
            seed: number(&fields[2]),
            expected: optional(4),
            actual: optional(5),
        }),
        case: origin.map(|origin| Box::new(origin.into())),
        others: Vec::new(),
    }
}

fn number(text: &str) -> u64 {
    text.parse().unwrap_or_default()
}
