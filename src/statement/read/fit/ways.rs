//! The ways to go on with a layout. One costs more for each thing in it that the prose does not say,
//! and for each thing that the prose says and it lacks.

use itertools::{Itertools, chain};

use super::layout::{Form, Item, Layout, Row, Times};
use super::mentions::{Count, Mention, Mentions};
use super::phrases::Role;
use super::terms::Name;

const SAID: u32 = 0;
const HINTED: u32 = 1;
const UNSAID: u32 = 2;
const UNLIKELY: u32 = 3;
/// Of the values on one line that a mention without a name may stand for.
const MOST_NAMELESS: usize = 6;
/// More values than this are rather a list.
const FEW: usize = 3;

/// What the statement says of the input as a whole.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    pub has_cases: bool,
    pub ends_with_file: bool,
    pub has_closer: bool,
    /// Whether a string may have spaces.
    pub has_spaces: bool,
}

pub(super) struct Ways<'a> {
    pub mentions: &'a Mentions,
    pub frame: Frame,
    /// The line that ends the input.
    pub closer: Option<String>,
    pub spare_names: &'a [&'a str],
}

/// A mention that is to be placed.
struct Placing<'a> {
    at: usize,
    mention: &'a Mention,
    /// The one before it in the layout.
    last: Option<&'a Mention>,
    /// Those that may be its own.
    counts: Vec<&'a Count>,
    layout: &'a Layout,
}

impl Ways<'_> {
    /// For the counts, the test cases and the closing line that the prose has and `layout` has not.
    pub fn cost_of_whole(&self, layout: &Layout) -> u32 {
        let said = self.mentions.counts.iter().filter(|it| !it.is_in_gloss);
        let (said, used) = (said.map(|it| &it.text).collect_vec(), layout.counts());
        let is_in = |counts: &[&String], name: &str| counts.iter().any(|it| has_name(it, name));
        let idle = numbers_in(layout.rows()).into_iter();
        let idle = idle
            .filter(|name| is_in(&said, name) && !is_in(&used, name))
            .count();
        let is_closed = matches!(layout.cases, Some((Times::Until(Some(_)), _)));
        UNLIKELY * (idle as u32 + u32::from(self.frame.has_closer && !is_closed))
            + u32::from(self.frame.has_cases && layout.cases.is_none())
    }

    /// For the rest of the input to be test cases.
    pub fn to_repeat(&self, layout: &Layout) -> Vec<(Times, u32)> {
        let (Layout { head, cases: None }, frame) = (layout, self.frame) else {
            return Vec::new();
        };
        let counts = numbers_in(head.iter().rev().take(1));
        let of_counted = match (head.len(), counts.len()) {
            (1, 1) if frame.has_cases => SAID,
            (1, _) if frame.has_cases => UNSAID,
            _ => UNLIKELY,
        };
        let is_uncounted = |it: &Count| it.role == Role::Lines && self.is_hidden(&it.text, layout);
        let is_open = frame.has_closer
            || frame.ends_with_file
            || self.mentions.counts.iter().any(is_uncounted);
        let of_open = match (is_open, head.is_empty()) {
            (true, true) => Some(SAID),
            (true, false) => Some(UNSAID),
            (false, is_first) => (is_first && frame.has_cases).then_some(UNSAID),
        };
        let counted = counts
            .into_iter()
            .map(|it| (Times::Counted(it), of_counted));
        counted
            .chain(of_open.map(|cost| (Times::Until(self.closer.clone()), cost)))
            .collect()
    }

    /// `row` with the mention `at` at its end. An empty one may become any number of lines.
    pub fn to_place(
        &self,
        at: usize,
        last: Option<usize>,
        layout: &Layout,
        row: &Row,
    ) -> Vec<(Row, u32)> {
        let (mention, last) = (
            &self.mentions.values[at],
            last.map(|it| &self.mentions.values[it]),
        );
        let placing = Placing {
            at,
            mention,
            last,
            counts: self.counts_of(at, last),
            layout,
        };
        let is_first = row.items.is_empty();
        // One line's values are told of together, and a name that only comes up may be none.
        let is_beside = last.map(|it| it.place.clause == mention.place.clause);
        let of_line = u32::from(is_beside == Some(is_first));
        let of_mention = match mention.name {
            _ if !mention.is_free() || !mention.formats.is_empty() => SAID,
            None => HINTED,
            Some(_) => UNSAID,
        };
        let starts = match is_first {
            // Words that only may be of further values begin no line of their own.
            true if mention.is_free() && is_beside == Some(true) && placing.counts.is_empty() => {
                Vec::new()
            }
            true => placing.counts_of_lines(),
            false => vec![(row.count.clone(), SAID)],
        };
        let rows = starts.into_iter().flat_map(|(count, of_count)| {
            let rows = self
                .rows_with(
                    &placing,
                    &Row {
                        count,
                        ..row.clone()
                    },
                )
                .into_iter();
            rows.map(move |(row, of_form)| (row, of_line + of_mention + of_count + of_form))
        });
        rows.collect()
    }

    /// Whether `count` is a name that the input does not hold.
    fn is_hidden(&self, count: &str, layout: &Layout) -> bool {
        let is_name = count.chars().all(|it| it.is_ascii_alphabetic()) && count != "i";
        let is_given = self
            .mentions
            .values
            .iter()
            .any(|it| !it.is_free() && it.is_called(count));
        is_name && !is_given && !numbers_in(layout.rows()).iter().any(|it| it == count)
    }

    /// Those of its own clause, those since the `last` value, and sizes before the next one.
    fn counts_of(&self, at: usize, last: Option<&Mention>) -> Vec<&Count> {
        let (own, since) = (self.mentions.values[at].place, last.map(|it| it.place));
        let later = self.mentions.values[at + 1..]
            .iter()
            .filter(|it| !it.is_free());
        let next = later.map(|it| it.place.clause).find(|&it| it > own.clause);
        let is_near = |Count { place, role, .. }: &&Count| {
            place.clause == own.clause
                || Some(*place) > since && *place < own
                || *role == Role::Size && *place > own && place.clause < next.unwrap_or(usize::MAX)
        };
        self.mentions.counts.iter().filter(is_near).collect()
    }

    fn rows_with(&self, placing: &Placing<'_>, row: &Row) -> Vec<(Row, u32)> {
        let Placing {
            at,
            mention,
            layout,
            ..
        } = *placing;
        let item = |name: &Name, form| Item {
            mention: at,
            name: name.clone(),
            form,
        };
        if !mention.formats.is_empty() {
            let words = |names: &[Name]| {
                Vec::from_iter(names.iter().map(|it| item(&Name::of(&it.stem), Form::Word)))
            };
            let formats = Vec::from_iter(
                mention
                    .formats
                    .iter()
                    .map(|(tag, names)| (tag.clone(), words(names))),
            );
            let fits = row.items.is_empty() && row.count.is_some() && formats.len() > 1;
            return Vec::from_iter(fits.then(|| {
                (
                    Row {
                        formats,
                        ..row.clone()
                    },
                    SAID,
                )
            }));
        }
        let taken = chain!(layout.rows(), [row])
            .flat_map(Row::all_items)
            .collect_vec();
        let spare = self
            .spare_names
            .iter()
            .filter(|name| taken.iter().all(|it| it.name.stem != **name));
        let names = chain!(mention.key(), spare.map(|it| Name::of(it)));
        let names = names.take(MOST_NAMELESS).collect_vec();
        let single = cheapest(self.forms_of(placing, row)).map(|(form, cost)| (vec![form], cost));
        let several = (2..=names.len()).filter(|_| mention.is_nameless());
        let several =
            several.map(|count| (vec![Form::Word; count], placing.cost_of_words(count, row)));
        let with = |(forms, cost): (Vec<Form>, u32)| {
            let mut row = row.clone();
            row.items
                .extend(names.iter().zip(forms).map(|(name, form)| item(name, form)));
            (row, cost)
        };
        single.chain(several).map(with).collect()
    }

    /// Of those with one picture and one cost, the first is taken, so the plain word comes last.
    fn forms_of(&self, placing: &Placing<'_>, row: &Row) -> Vec<(Form, u32)> {
        let Placing {
            mention, layout, ..
        } = *placing;
        let mut forms = Vec::new();
        if let Some(run) = &mention.run {
            forms.extend([
                (Form::List(run.clone()), SAID),
                (Form::Letters(run[1].clone()), SAID),
            ]);
        }
        forms.extend(
            placing
                .counts
                .iter()
                .flat_map(|count| self.forms_by(count, placing)),
        );
        let of_unsaid = match mention.is_nameless() || mention.is_indexed() {
            true => HINTED + u32::from(mention.run.is_some()),
            false => UNLIKELY,
        };
        for count in counters_in(layout, Some(row)) {
            let is_second_use = row.count.is_some() && layout.is_counted_by(&count);
            forms.push((Form::list_of(&count), of_unsaid + u32::from(is_second_use)));
        }
        forms.extend(
            row.count
                .iter()
                .map(|_| (Form::list_of("i"), of_unsaid + 1)),
        );
        if self.frame.has_spaces
            && row.items.is_empty()
            && (mention.is_text || mention.is_nameless())
        {
            forms.push((Form::Line, SAID));
        }
        let is_repeated = row.count.is_some() || layout.cases.is_some();
        let of_word = match &mention.run {
            Some([_, last]) if row.count.as_ref() == Some(last) => SAID,
            Some(_) => UNSAID + UNLIKELY * u32::from(!mention.is_text && row.count.is_none()),
            None => UNSAID * u32::from(mention.is_indexed() && !is_repeated),
        };
        forms.push((Form::Word, of_word));
        forms
    }

    /// Those that a count of the prose suggests.
    fn forms_by(
        &self,
        count: &Count,
        Placing {
            mention, layout, ..
        }: &Placing<'_>,
    ) -> Vec<(Form, u32)> {
        let Count { text, role, .. } = count;
        // "Two integers a and b" are no list.
        let values = self.mentions.values.iter().filter(|it| !it.is_free());
        let is_shared = values
            .filter(|it| it.place.clause == mention.place.clause)
            .count()
            > 1;
        let are_words = |number: usize| {
            number <= FEW && mention.is_nameless() || is_shared && !mention.is_indexed()
        };
        if text
            .parse()
            .is_ok_and(|it| it == 1 || *role != Role::Size && are_words(it))
        {
            return Vec::new();
        }
        let doubt = u32::from(count.is_in_gloss) + u32::from(mention.run.is_some());
        let (list, letters) = (Form::list_of(text), Form::Letters(text.clone()));
        let is_bounded = self.mentions.bounded.contains(&Name::of(text));
        match (role, self.is_hidden(text, layout)) {
            (Role::Size, true) if mention.is_text || mention.is_indexed() => vec![(letters, SAID)],
            (Role::Items, true) if is_bounded => vec![(Form::Rest(text.clone()), HINTED + doubt)],
            (_, true) => Vec::new(),
            (Role::Size, _) => vec![(letters, SAID), (list, doubt)],
            (Role::Items, _) => vec![(list, doubt), (letters, HINTED + doubt)],
            _ => vec![(list, HINTED + doubt)],
        }
    }
}

impl Placing<'_> {
    /// `None` for a single line.
    fn counts_of_lines(&self) -> Vec<(Option<String>, u32)> {
        let mut counts = Vec::new();
        for count in self.counts.iter().filter(|it| it.role != Role::Size) {
            // "N lines" is said of the values that follow it first.
            let is_spent = self.last.is_some_and(|last| count.place < last.place);
            let cost = if count.role == Role::Lines && !is_spent {
                SAID
            } else {
                HINTED
            };
            counts.push((count.text.clone(), cost + u32::from(count.is_in_gloss)));
        }
        counts.extend(
            self.mention
                .run
                .iter()
                .map(|[_, last]| (last.clone(), HINTED)),
        );
        let is_single = self
            .mention
            .name
            .as_ref()
            .is_some_and(|it| it.indexes.is_empty());
        for name in counters_in(self.layout, None) {
            let cost = HINTED + u32::from(is_single) + u32::from(self.layout.is_counted_by(&name));
            counts.extend([(name.clone(), cost), (format!("{name}-1"), UNLIKELY)]);
        }
        counts.retain(|it| !["0", "1"].contains(&&*it.0));
        chain!(
            [(None, SAID)],
            cheapest(counts).map(|(count, cost)| (Some(count), cost))
        )
        .collect()
    }

    /// Of so many nameless values side by side.
    fn cost_of_words(&self, count: usize, row: &Row) -> u32 {
        let is_said = self
            .counts
            .iter()
            .any(|it| it.role == Role::Items && it.text == count.to_string());
        let cost = match count {
            _ if is_said => SAID,
            2 if row.count.is_some() => HINTED,
            _ => UNSAID,
        };
        cost + u32::from(count > FEW)
    }
}

/// Each way once, at its least cost.
fn cheapest<T: Clone + Eq + std::hash::Hash>(
    ways: Vec<(T, u32)>,
) -> impl Iterator<Item = (T, u32)> {
    ways.into_iter()
        .sorted_by_key(|it| it.1)
        .unique_by(|it| it.0.clone())
}

/// The names of the single values of `rows`, which may count others.
fn numbers_in<'a>(rows: impl Iterator<Item = &'a Row>) -> Vec<String> {
    let items = rows
        .filter(|it| it.count.is_none())
        .flat_map(|it| &it.items);
    items
        .filter(|it| it.form == Form::Word)
        .map(|it| it.name.written())
        .collect()
}

/// Those that may count something in `row`, where nothing says so.
fn counters_in(layout: &Layout, row: Option<&Row>) -> Vec<String> {
    let own = row.map(|row| Row {
        count: None,
        ..row.clone()
    });
    let mut numbers = numbers_in(layout.rows().chain(&own));
    numbers.retain(|it| layout.count_of_cases() != Some(it));
    numbers
}

fn has_name(count: &str, name: &str) -> bool {
    count == name
        || count
            .split(|it: char| !it.is_ascii_alphabetic())
            .any(|it| it == name)
}
