//! What sets one input apart from others: its sizes, the bounds that it reaches, and how its values lie.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use itertools::Itertools;

use super::description::Description;
use super::formula::VariableId;
use super::generate::Stage;
use super::item::{Item, ItemRef};
use super::number::Number;
use super::values::Values;

/// Only so many variables are compared with each other.
const MOST_COMPARED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Feature {
    Reaches(Bound),
    /// The [`magnitude`] of the largest item, or of the longest string.
    Largest(VariableId, i8),
    /// The same of the least.
    Least(VariableId, i8),
    HasZero(VariableId),
    IsOdd(VariableId, bool),
    Items(VariableId, Form),
    /// Of the first string.
    Letters(VariableId, Form),
    /// The first or the last that the strings may have.
    HasLetter(VariableId, u8),
    /// How the largest items of two variables compare.
    Compare(VariableId, VariableId, Ordering),
    /// Two fields of a row are equal.
    Tie(VariableId, VariableId),
}

/// The least or the most that the constraints allow a variable, or a string's length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bound {
    variable: VariableId,
    value: Number,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Form {
    AllEqual,
    AllDifferent,
    Repeats,
    Rises,
    Falls,
    LeastFirst,
    LeastLast,
    MostFirst,
    MostLast,
}

/// Itself from -3 to 3. Beyond that it goes up by one for every few bits, and at 2^31 and 2^53.
pub(crate) fn magnitude(number: i128) -> i8 {
    const STEPS: [u32; 9] = [3, 4, 7, 10, 16, 24, 31, 40, 53];
    let size = match number.unsigned_abs() {
        small @ ..4 => small as usize,
        size => 4 + STEPS.partition_point(|&bits| bits <= size.ilog2()),
    };
    size as i8 * number.signum() as i8
}

impl Description {
    /// None if `input` is invalid.
    pub fn features(&self, input: &str) -> BTreeSet<Feature> {
        let Ok(values) = self.parse(input) else {
            return BTreeSet::new();
        };
        let (mut features, mut numbers) = (BTreeSet::new(), Vec::new());
        for (id, variable) in self.variables.iter().enumerate() {
            let sizes = values.items(id).map(size_of).minmax().into_option();
            let Some((least, most)) = sizes.filter(|_| !variable.is_hidden) else {
                continue;
            };
            features.extend(self.ends_reached(&values, id, [least, most]));
            features.insert(Feature::Largest(id, magnitude(most.floor())));
            let items = values.items(id).collect_vec();
            if let Some(text) = items[0].text() {
                features.extend(forms(text.as_bytes()).map(|it| Feature::Letters(id, it)));
            }
            if items.len() == 1 {
                features.insert(Feature::IsOdd(id, most.floor() % 2 != 0));
            } else {
                features.insert(Feature::Least(id, magnitude(least.floor())));
                features.extend(forms(&items).map(|it| Feature::Items(id, it)));
                let has_zero = items.contains(&Item::Number(Number::ZERO));
                features.extend(has_zero.then_some(Feature::HasZero(id)));
            }
            numbers.extend((numbers.len() < MOST_COMPARED).then_some((id, most, items)));
        }
        for ((one, its_most, items), (other, most, others)) in numbers.iter().tuple_combinations() {
            features.insert(Feature::Compare(*one, *other, its_most.cmp(most)));
            let has_tie =
                items.len() == others.len() && items.iter().zip(others).any(|(a, b)| a == b);
            features.extend(has_tie.then_some(Feature::Tie(*one, *other)));
        }
        features
    }

    /// Such as "N = 200000".
    pub fn show_bound(&self, Bound { variable, value }: Bound) -> String {
        format!("{} = {}", self.size_name(variable), value.written(0))
    }

    fn ends_reached(&self, values: &Values, id: VariableId, sizes: [Number; 2]) -> Vec<Feature> {
        let Some((slot, _)) = values.under(id, &[]).next() else {
            return Vec::new();
        };
        // With no other values, it has all the room that it ever has.
        let domain = self.domain(&Values::new(self), slot, 0, Stage::SoFar);
        let stated = [domain.bounds.low, domain.bounds.high];
        let reached = sizes
            .into_iter()
            .zip(stated)
            .filter(|(it, end)| Some(*it) == *end);
        let variable = id;
        let reached = reached.map(|(value, _)| Feature::Reaches(Bound { variable, value }));
        let alphabet = domain.alphabet().unwrap_or_default();
        let is_there = |letter: &&u8| {
            let mut texts = values.items(id).filter_map(Item::text);
            texts.any(|text| text.as_bytes().contains(letter))
        };
        let letters = alphabet.first().into_iter().chain(alphabet.last());
        let letters = letters
            .filter(is_there)
            .map(|&it| Feature::HasLetter(id, it));
        reached.chain(letters).collect()
    }
}

/// A number itself, or a string's length.
fn size_of(item: ItemRef<'_>) -> Number {
    match item {
        Item::Number(number) => number,
        Item::Text(text) => (text.len() as i128).into(),
    }
}

fn forms<T: Ord>(items: &[T]) -> impl Iterator<Item = Form> + use<T> {
    let sorted = items.iter().sorted_unstable().dedup().collect_vec();
    let (least, most) = (sorted.first().copied(), sorted.last().copied());
    let forms = match sorted.len() {
        _ if items.len() < 2 => Vec::new(),
        1 => vec![(true, Form::AllEqual)],
        different => vec![
            (different == items.len(), Form::AllDifferent),
            (different < items.len(), Form::Repeats),
            (items.is_sorted(), Form::Rises),
            (items.iter().rev().is_sorted(), Form::Falls),
            (items.first() == least, Form::LeastFirst),
            (items.last() == least, Form::LeastLast),
            (items.first() == most, Form::MostFirst),
            (items.last() == most, Form::MostLast),
        ],
    };
    forms.into_iter().filter(|it| it.0).map(|it| it.1)
}
