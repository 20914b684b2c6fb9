//! Searches the layouts of the mentioned values that take in every sample exactly.
//!
//! A layout costs more for each thing in it that the prose does not say, and for each thing that the
//! prose says and it lacks.

use itertools::{Itertools, chain};

use super::layout::{Form, Item, Layout, Reader, Row, Times};
use super::mentions::{Count, Mention, Mentions};
use super::phrases::Role;
use super::terms::Name;

const MOST_COST: u32 = 9;
/// Layouts that cost this much more than the best are kept, as the bounds may refuse that.
const SLACK: u32 = 2;
/// In lines of a sample that are read.
const MOST_WORK: usize = 60_000;
const MOST_NAMELESS: usize = 6;

const UNSAID: u32 = 2;
const UNLIKELY: u32 = 3;

/// What the statement says of the input as a whole.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    pub has_cases: bool,
    pub ends_with_file: bool,
    pub has_closer: bool,
    /// Whether a string may have spaces.
    pub has_spaces: bool,
}

#[derive(Clone)]
struct State<'a> {
    layout: Layout,
    /// The first mention that is still to be placed.
    next: usize,
    /// The last one that was.
    last: Option<usize>,
    cost: u32,
    readers: Vec<Reader<'a>>,
}

struct Search<'a> {
    mentions: &'a Mentions,
    frame: Frame,
    samples: &'a [Vec<Vec<&'a str>>],
    /// For values that have none.
    spare_names: &'a [String],
    found: Vec<(u32, Layout)>,
    most_cost: u32,
    work_left: usize,
}

/// With their costs, the least first. None if the search could not be finished.
pub(super) fn layouts<'a>(
    mentions: &'a Mentions,
    frame: Frame,
    samples: &'a [Vec<Vec<&'a str>>],
    spare_names: &'a [String],
) -> Vec<(u32, Layout)> {
    let mut search = Search {
        mentions,
        frame,
        samples,
        spare_names,
        found: Vec::new(),
        most_cost: 0,
        work_left: MOST_WORK,
    };
    let readers = samples.iter().map(|it| Reader::new(it)).collect();
    let start = State {
        layout: Layout::default(),
        next: 0,
        last: None,
        cost: 0,
        readers,
    };
    let mut complete = Vec::new();
    let mut last_cost = MOST_COST;
    while search.most_cost <= last_cost {
        search.begin_row(&start);
        if search.work_left == 0 {
            break;
        }
        complete = std::mem::take(&mut search.found);
        last_cost = complete
            .iter()
            .map(|it| it.0 + SLACK)
            .fold(last_cost, u32::min);
        search.most_cost += 1;
    }
    complete.sort_by_key(|it| it.0);
    complete
}

impl<'a> Search<'a> {
    fn spend(&mut self, work: usize) -> bool {
        self.work_left = self.work_left.saturating_sub(work + 1);
        self.work_left > 0
    }

    fn begin_row(&mut self, state: &State<'a>) {
        self.finish(state);
        for (times, cost) in self.ways_to_repeat(state) {
            let mut state = state.clone();
            (state.layout.cases, state.cost) = (Some((times, Vec::new())), state.cost + cost);
            self.extend_row(&state, &Row::default());
        }
        self.extend_row(state, &Row::default());
    }

    fn finish(&mut self, state: &State<'a>) {
        let (layout, left) = (&state.layout, &self.mentions.values[state.next..]);
        let cost = state.cost + left.iter().map(|it| it.cost_of_leaving_out).sum::<u32>();
        let may_be_whole =
            layout.cases.is_some() || state.readers.iter().all(|it| it.lines_left() == 0);
        if cost > self.most_cost || !may_be_whole || state.last.is_none() {
            return;
        }
        let cost = cost + self.cost_of_whole(layout);
        let work = self.samples.iter().map(Vec::len).sum();
        if cost <= self.most_cost
            && self.spend(work)
            && self.samples.iter().all(|it| layout.words_of(it).is_some())
        {
            self.found.push((cost, layout.clone()));
        }
    }

    /// For the counts and the test cases that the prose has and `layout` has not.
    fn cost_of_whole(&self, layout: &Layout) -> u32 {
        let of_items = layout
            .rows()
            .flat_map(Row::all_items)
            .filter_map(|item| match &item.form {
                Form::List([_, count]) | Form::Rest(count) | Form::Letters(count) => Some(count),
                Form::Word | Form::Line => None,
            });
        let of_cases = layout.cases.iter().filter_map(|it| match &it.0 {
            Times::Counted(count) => Some(count),
            Times::Until(_) => None,
        });
        let used = chain!(of_items, of_cases, layout.rows().flat_map(|it| &it.count)).collect_vec();
        let said = self.mentions.counts.iter().filter(|it| !it.is_in_gloss);
        let names = numbers_in(layout.rows());
        let is_idle = |name: &&String| {
            said.clone().any(|it| stems(&it.text).contains(name))
                && !used.iter().any(|it| stems(it).contains(name))
        };
        let Frame {
            has_cases,
            has_closer,
            ..
        } = self.frame;
        let is_closed = matches!(layout.cases, Some((Times::Until(Some(_)), _)));
        UNLIKELY * names.iter().filter(is_idle).count() as u32
            + u32::from(has_cases && layout.cases.is_none())
            + UNLIKELY * u32::from(has_closer && !is_closed)
    }

    /// The ways for the rest of the input to be test cases.
    fn ways_to_repeat(&self, state: &State<'a>) -> Vec<(Times, u32)> {
        let (Layout { head, cases: None }, frame) = (&state.layout, self.frame) else {
            return Vec::new();
        };
        let is_first = head.len() == 1 && frame.has_cases;
        let last = numbers_in(head.iter().rev().take(1));
        let counted = last.iter().map(|count| {
            let cost = if is_first {
                u32::from(last.len() > 1) * UNSAID
            } else {
                UNLIKELY
            };
            (Times::Counted(count.clone()), cost)
        });
        let last_lines = self
            .samples
            .iter()
            .map(|it| it.last().map(|line| line.join(" ")));
        let closer = last_lines
            .into_iter()
            .all_equal_value()
            .ok()
            .flatten()
            .filter(|_| frame.has_closer);
        let is_uncounted = |it: &Count| it.role == Role::Lines && self.is_hidden(&it.text, state);
        let cost = match () {
            () if frame.has_closer
                || frame.ends_with_file
                || self.mentions.counts.iter().any(is_uncounted) =>
            {
                Some(UNSAID * u32::from(!head.is_empty()))
            }
            () if frame.has_cases && head.is_empty() => Some(UNSAID),
            () => None,
        };
        let until = cost
            .filter(|_| closer.is_some() || !frame.has_closer)
            .map(|cost| (Times::Until(closer), cost));
        counted.chain(until).collect()
    }

    /// Whether `count` is a name that the input does not hold.
    fn is_hidden(&self, count: &str, state: &State<'a>) -> bool {
        let is_its_own = |it: &Mention| {
            it.cost_of_leaving_out > 0 && it.name.as_ref().is_some_and(|it| it.stem == count)
        };
        count.chars().all(|it| it.is_ascii_alphabetic())
            && count != "i"
            && !self.mentions.values.iter().any(is_its_own)
            && !numbers_in(state.layout.rows()).iter().any(|it| it == count)
    }

    fn extend_row(&mut self, state: &State<'a>, row: &Row) {
        let mut skipped = state.cost;
        for (at, mention) in self.mentions.values.iter().enumerate().skip(state.next) {
            if skipped > self.most_cost {
                return;
            }
            let counts = self.counts_of(at, state.last);
            let last = state.last.map(|it| self.mentions.values[it].place.clause);
            let is_first = row.items.is_empty();
            // One line's values are told of together, and a name that only comes up may be none.
            let cost = skipped
                + u32::from(last.is_some() && is_first == (last == Some(mention.place.clause)))
                + u32::from(mention.cost_of_leaving_out == 0 && mention.formats.is_empty())
                    * (1 + u32::from(mention.name.is_some()));
            // Words that only may be of further values begin no line of their own.
            let is_afterthought =
                mention.cost_of_leaving_out == 0 && last == Some(mention.place.clause);
            let starts = match is_first {
                true if is_afterthought && counts.is_empty() => Vec::new(),
                true => self.ways_to_begin(mention, &counts, state),
                false => vec![(row.count.clone(), 0)],
            };
            for (count, of_rows) in starts {
                let row = Row {
                    count,
                    ..row.clone()
                };
                for (row, of_form) in self.ways_to_add(at, &counts, state, &row) {
                    let cost = cost + of_rows + of_form;
                    if cost <= self.most_cost
                        && self.spend(1)
                        && state.readers.iter().all(|it| it.clone().may_begin(&row))
                    {
                        self.go_on(
                            State {
                                next: at + 1,
                                last: Some(at),
                                cost,
                                ..state.clone()
                            },
                            row,
                        );
                    }
                }
            }
            skipped += mention.cost_of_leaving_out;
        }
    }

    /// With more on the line, and with the next line.
    fn go_on(&mut self, mut state: State<'a>, row: Row) {
        if row.formats.is_empty() {
            self.extend_row(&state, &row);
        }
        let before: usize = state.readers.iter().map(|it| it.line).sum();
        let fits = state.readers.iter_mut().all(|it| it.read(&row).is_some());
        if self.spend(state.readers.iter().map(|it| it.line).sum::<usize>() - before) && fits {
            state.layout.add(row);
            self.begin_row(&state);
        }
    }

    /// Those that were said since the last value, or in the same breath as this one.
    fn counts_of(&self, at: usize, last: Option<usize>) -> Vec<&'a Count> {
        let own = self.mentions.values[at].place;
        let since = last.map(|it| self.mentions.values[it].place);
        let next = self.mentions.values[at + 1..]
            .iter()
            .find(|it| it.cost_of_leaving_out > 0 && it.place.clause > own.clause);
        let is_near = |it: &&Count| {
            let is_after = it.place > own
                && it.role != Role::Lines
                && next.is_none_or(|next| it.place.clause < next.place.clause);
            it.place.clause == own.clause
                || Some(it.place) > since && it.place < own
                || is_after && it.role == Role::Size
        };
        self.mentions.counts.iter().filter(is_near).collect()
    }

    /// As one line, or as so many.
    fn ways_to_begin(
        &self,
        mention: &Mention,
        counts: &[&Count],
        state: &State<'a>,
    ) -> Vec<(Option<String>, u32)> {
        let has_items = mention
            .name
            .as_ref()
            .is_none_or(|it| !it.indexes.is_empty());
        let said = counts.iter().filter(|it| it.role != Role::Size);
        // "N lines" is said of the values that follow it first.
        let is_spent = |count: &Count| {
            state
                .last
                .is_some_and(|last| count.place < self.mentions.values[last].place)
        };
        let said = said.map(|it| {
            (
                it.text.clone(),
                u32::from(it.role != Role::Lines || is_spent(it)) + u32::from(it.is_in_gloss),
            )
        });
        let of_run = mention.run.iter().map(|it| (it[1].clone(), 1));
        let numbers = counters_in(&state.layout, None);
        let unsaid = numbers.iter().flat_map(|it| {
            [
                (
                    it.clone(),
                    UNSAID - u32::from(has_items) + u32::from(is_used(it, &state.layout)),
                ),
                (format!("{it}-1"), UNLIKELY),
            ]
        });
        let ways =
            cheapest(chain!(said, of_run, unsaid).filter(|it| !["0", "1"].contains(&&*it.0)));
        chain!([(None, 0)], ways.map(|(count, cost)| (Some(count), cost))).collect()
    }

    /// `row` with the mention at its end.
    fn ways_to_add(
        &self,
        at: usize,
        counts: &[&Count],
        state: &State<'a>,
        row: &Row,
    ) -> Vec<(Row, u32)> {
        let mention = &self.mentions.values[at];
        if !mention.formats.is_empty() {
            let item = |name: &Name| Item {
                mention: at,
                name: Name::of(&name.stem),
                form: Form::Word,
            };
            let formats = mention
                .formats
                .iter()
                .map(|(tag, names)| (tag.clone(), names.iter().map(item).collect()));
            let fits = row.items.is_empty() && row.count.is_some() && mention.formats.len() > 1;
            return Vec::from_iter(fits.then(|| {
                (
                    Row {
                        formats: formats.collect(),
                        ..row.clone()
                    },
                    0,
                )
            }));
        }
        let taken = chain!(state.layout.rows(), [row])
            .flat_map(Row::all_items)
            .map(|it| &it.name.stem)
            .collect_vec();
        let spare = self.spare_names.iter().filter(|it| !taken.contains(it));
        let names = chain!(mention.key(), spare.map(|it| Name::of(it)))
            .take(MOST_NAMELESS)
            .collect_vec();
        let with = |forms: Vec<Form>, cost: u32| {
            let mut row = row.clone();
            let items = forms.into_iter().zip(&names);
            row.items.extend(items.map(|(form, name)| Item {
                mention: at,
                name: name.clone(),
                form,
            }));
            (row, cost)
        };
        let is_repeated = row.count.is_some() || state.layout.cases.is_some();
        let is_indexed = mention.name != mention.key();
        let is_nameless = mention.name.is_none();
        let of_word = match &mention.run {
            Some(run) => {
                UNSAID * u32::from(row.count.as_ref() != Some(&run[1]))
                    + UNLIKELY * u32::from(!mention.is_text && row.count.is_none())
            }
            None => UNSAID * u32::from(is_indexed && !is_repeated),
        };
        let numbers = counters_in(&state.layout, Some(row));
        let list = |count: &str| Form::List(["1".to_owned(), count.to_owned()]);
        let mut forms = Vec::from_iter(mention.run.clone().map(|run| (Form::List(run), 0)));
        forms.extend(
            mention
                .run
                .iter()
                .map(|run| (Form::Letters(run[1].clone()), 0)),
        );
        let is_shared = self
            .mentions
            .values
            .iter()
            .filter(|it| it.place.clause == mention.place.clause && it.cost_of_leaving_out > 0)
            .count()
            > 1;
        for Count {
            text,
            role,
            is_in_gloss,
            ..
        } in counts
        {
            let is_few = text.parse::<usize>().is_ok_and(|it| {
                it == 1
                    || *role != Role::Size && (it < 4 && is_nameless || is_shared && !is_indexed)
            });
            let doubt = u32::from(*is_in_gloss) + u32::from(mention.run.is_some());
            match role {
                _ if is_few || *role == Role::Lines && self.is_hidden(text, state) => {}
                Role::Size if self.is_hidden(text, state) => forms.extend(
                    (mention.is_text || is_indexed).then(|| (Form::Letters(text.clone()), 0)),
                ),
                Role::Size => forms.extend([(Form::Letters(text.clone()), 0), (list(text), doubt)]),
                Role::Items
                    if self.is_hidden(text, state)
                        && !self.mentions.bounded.contains(&Name::of(text)) => {}
                Role::Items if self.is_hidden(text, state) => {
                    forms.push((Form::Rest(text.clone()), 1 + doubt))
                }
                Role::Items => forms.extend([
                    (list(text), doubt),
                    (Form::Letters(text.clone()), 1 + doubt),
                ]),
                _ => forms.push((list(text), 1 + doubt)),
            }
        }
        let of_unsaid = if is_nameless || is_indexed {
            1 + u32::from(mention.run.is_some())
        } else {
            UNLIKELY
        };
        for count in &numbers {
            let is_second_use = is_used(count, &state.layout) && row.count.is_some();
            forms.push((list(count), of_unsaid + u32::from(is_second_use)));
        }
        forms.extend(row.count.iter().map(|_| (list("i"), of_unsaid + 1)));
        forms.extend(
            (self.frame.has_spaces && row.items.is_empty() && (mention.is_text || is_nameless))
                .then_some((Form::Line, 0)),
        );
        forms.push((Form::Word, of_word));
        let mut ways =
            Vec::from_iter(cheapest(forms.into_iter()).map(|(form, cost)| with(vec![form], cost)));
        for count in (2..=names.len()).filter(|_| is_nameless) {
            let is_said = counts
                .iter()
                .any(|it| it.role == Role::Items && it.text == count.to_string());
            let cost = if is_said {
                u32::from(count > 3)
            } else {
                UNSAID + u32::from(count > 3) - u32::from(row.count.is_some() && count == 2)
            };
            ways.push(with(vec![Form::Word; count], cost));
        }
        ways
    }
}

/// Each way once, at its least cost.
fn cheapest<T: PartialEq>(ways: impl Iterator<Item = (T, u32)>) -> impl Iterator<Item = (T, u32)> {
    let mut kept: Vec<(T, u32)> = Vec::new();
    for way in ways.sorted_by_key(|it| it.1) {
        if kept.iter().all(|it| it.0 != way.0) {
            kept.push(way);
        }
    }
    kept.into_iter()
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
    numbers.retain(|it| !matches!(&layout.cases, Some((Times::Counted(count), _)) if count == it));
    numbers
}

fn is_used(count: &String, layout: &Layout) -> bool {
    layout.rows().any(|row| row.is_counted_by(count))
}

fn stems(count: &str) -> Vec<String> {
    let words = count.split(|it: char| !it.is_ascii_alphabetic());
    chain!([count], words).map(str::to_owned).collect()
}
