//! Tries a description before it is trusted: on the samples, and on cases of its own.

use itertools::Itertools;

use super::sections::Sample;
use super::unread::{Unread, Unreadable};
use crate::Choices;
use crate::statement::description::Description;
use crate::statement::evaluate::Scope;
use crate::statement::formula::{Expr, Op};
use crate::statement::generate::{Constants, Domain, Miss, Reach, Stage};
use crate::statement::line::Line;
use crate::statement::number::Number;
use crate::statement::values::Values;
use crate::text::quoted;

const CASES: usize = 40;
const MOST_TRIES: u64 = 2_000;
/// A constraint that fails more tries than this for each case is worth a note.
const HARD: u64 = 30;
/// The items of a case whose bounds are looked at.
const MOST_ITEMS: usize = 30;

/// The samples with the judge's own spacing.
pub(super) fn check_samples(
    description: &Description,
    samples: &[Sample],
) -> Result<Vec<Sample>, Unread> {
    let checked =
        (1..).zip(samples).map(|(number, sample)| {
            description.check_input(&sample.input).map_err(|invalid| {
            let line = description.broken_line(&sample.input).cloned();
            Unread::Sample(line, format!(
                "sample {number} does not fit the statement as it was read, so one of them is \
                 wrong. In the sample, {invalid}\n{}",
                quoted(&sample.input)
            ))
        })?;
            Ok(Sample {
                input: description.respaced(&sample.input).unwrap_or_default(),
                ..sample.clone()
            })
        });
    checked.collect()
}

/// Gives notes, or why no sound cases can be made.
pub(super) fn try_generating(
    description: &mut Description,
    samples: &[Sample],
) -> Result<Vec<String>, Unreadable> {
    let (mut cases, mut broken, mut tries) = (Vec::new(), vec![0; description.sources.len()], 0);
    let mut last_miss = None;
    let mut work = Scope::within(3_000_000);
    while cases.len() < CASES && tries < MOST_TRIES && !work.is_spent() {
        let choices = &mut Choices::seeded(0, tries);
        // The least valid input may be large.
        let most_items = match cases.len() {
            0 => 500 << tries.min(11),
            _ => Reach::MOST_ITEMS / 10,
        };
        let reach = Reach::new(tries.min(12), 0, most_items);
        match description.attempt(choices, reach, &Constants::default(), &mut work) {
            Ok(values) => {
                if cases.is_empty() {
                    let text = description.print(&values);
                    description.least_items = text.map_or(1, |text| text.len() as u64);
                }
                cases.push(values);
            }
            Err(Miss::Broke(source)) => broken[source] += 1,
            Err(miss) => last_miss = Some(miss),
        }
        tries += 1;
    }
    let hardest = description.sources.iter().zip(broken).max_by_key(|it| it.1);
    let found = cases.len() as u64;
    if found < 3 && (found == 0 || tries == MOST_TRIES) {
        return Err(match (last_miss, hardest) {
            (Some(Miss::NoLetters(id)), _) => no_letters(&description.variables[id].name),
            (_, Some((line, 1..))) => {
                let why = "it can hardly be met together with the others";
                Unread::constraint(line, format!("{why}: {found} of {tries} tries did"))
            }
            _ => Unread::whole(
                "no small input fits the picture: its counts come out negative, or above a million",
            ),
        }
        .into());
    }
    let missing = cases.iter().flat_map(|it| missing_bounds(description, it));
    let missing = missing.unique_by(|it| it.0).map(|it| it.1).collect_vec();
    if !missing.is_empty() {
        return Err(missing.into());
    }
    if description.arguments.is_none() {
        require_letters(description)?;
    }
    cases.extend(samples.iter().flat_map(|it| description.parse(&it.input)));
    require_use(description, &cases)?;
    let hard = hardest.filter(|&(_, times)| times > HARD * found);
    let note = hard.map(|(Line { text, .. }, _)| {
        let one_in = tries / found;
        format!(
            "`{text}` can hardly be met: one try in {one_in} does, so the cases are few and alike"
        )
    });
    Ok(Vec::from_iter(note))
}

/// A value with no bound is a constraint that is missing, and cases would break the one that was meant.
fn missing_bounds(description: &Description, values: &Values) -> Vec<(usize, Unread)> {
    let mut missing = Vec::new();
    for (id, variable) in description.variables.iter().enumerate() {
        let items = || values.under(id, &[]).take(MOST_ITEMS);
        for (slot, _) in items().chain(values.under(id, &[]).next_back()) {
            // Of "this or that", either may bound it.
            let domains = [0, 1].map(|or| description.domain(values, slot, or, Stage::Whole));
            let is_open = |end: fn(&Domain) -> Option<Number>| {
                domains
                    .iter()
                    .all(|it| end(it).is_none() && it.options.is_none())
            };
            let (name, item) = match (&description.arguments, variable.rank) {
                (None, 1..) => (variable.name.clone(), format!("{}_i", variable.name)),
                _ => (description.item_name(id), description.item_name(id)),
            };
            let bar = if variable.is_text() { "|" } else { "" };
            let what = match (is_open(|it| it.bounds.low), is_open(|it| it.bounds.high)) {
                (_, true) if variable.is_text() => format!("the length of {name}"),
                (true, _) => format!("{name} from below"),
                (_, true) => format!("{name} from above"),
                _ => continue,
            };
            let (why, example) = (
                format!("nothing bounds {what}"),
                format!("1 <= {bar}{item}{bar} <= 100"),
            );
            missing.push((id, Unread::Missing { why, example }));
            break;
        }
    }
    missing
}

fn no_letters(name: &str) -> Unread {
    Unread::Missing {
        why: format!("nothing says which letters {name} has. They must be ASCII"),
        example: format!("{name} consists of lowercase English letters"),
    }
}

/// `1 <= |S|` speaks of a string, even if nothing else does.
fn require_letters(description: &Description) -> Result<(), Unread> {
    for (low, _, high) in description.orderings() {
        if let Some([Expr::Variable(id, _)]) = high.arguments_of(Op::Abs)
            && low.number() >= Some(Number::ONE)
            && let name = &description.variables[*id].name
            && name.starts_with(['S', 'T', 's', 't'])
        {
            return Err(no_letters(name));
        }
    }
    Ok(())
}

/// A rule that never applies was misread, or names an item such as `A_0` that the picture has not.
fn require_use(description: &Description, cases: &[Values]) -> Result<(), Unread> {
    for rule in description.binding_rules().filter(|it| it.steps.is_empty()) {
        let applies = |values| Scope::new().holds(values, &rule.condition).is_ok();
        if !cases.iter().any(applies) {
            let why = "it speaks of an item that the picture does not have";
            return Err(Unread::constraint(&description.sources[rule.source], why));
        }
    }
    Ok(())
}
