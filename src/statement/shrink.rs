//! Shrinks an input by its structure: a count follows its list, and a tree stays a tree.
//!
//! A trial may still break a rule, and the validator has the last word.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use itertools::{Itertools, chain};

use super::brackets::pairs_in;
use super::components::Components;
use super::description::Description;
use super::evaluate::Scope;
use super::formula::{Expr, Op, VariableId};
use super::generate::{Constants, Domain, Stage};
use super::item::{Item, ItemRef, Slot};
use super::layout::{Repeat, fields_in};
use super::number::{Bounds, Number};
use super::values::Values;
use super::walk::{Walker, walk};
use crate::engine::cuts::{runs, without};
use crate::engine::shrink::{Halving, MOST_BYTES_FOR_PASSES};
use crate::problem::Trials;
use crate::{Choices, Shrinking};

/// Of the sizes, and of the strings, that one pass takes on. Each cut brings others into view.
const MOST_SUBJECTS: usize = 60;
const MOST_HALVED: usize = 6;
/// Only a short input gains from a random walk.
const MOST_WANDERED_BYTES: usize = 400;

/// One way to make an input smaller.
#[derive(Clone, Default)]
struct Cut {
    /// Items with new values. What depends on them follows.
    changes: Vec<(Slot, Item)>,
    /// Where a list that gets shorter loses its items, from 0 on.
    place: usize,
    /// The things that go, such as vertices, which the first of those items counts. Their numbers
    /// are in order, each with the one that takes its place.
    gone: Vec<(i128, i128)>,
    /// The list of this variable loses its items at the cut's place, and others by their numbers.
    rows_of: Option<VariableId>,
}

impl Cut {
    fn new(slot: Slot, item: Item, place: usize) -> Self {
        Self {
            changes: vec![(slot, item)],
            place,
            ..Self::default()
        }
    }

    fn heir_of(&self, label: i128) -> Option<i128> {
        let at = self.gone.binary_search_by_key(&label, |it| it.0);
        Some(self.gone[at.ok()?].1)
    }
}

/// What can lose any run of its items: the things that a size counts, a list's rows, or a string.
struct Axis {
    length: usize,
    cuts: Box<dyn Fn(Range<usize>) -> Vec<Cut> + Send + Sync>,
}

impl Axis {
    fn new(length: usize, cuts: impl Fn(Range<usize>) -> Vec<Cut> + Send + Sync + 'static) -> Self {
        let cuts = Box::new(cuts);
        Self { length, cuts }
    }
}

/// An input that is being cut.
#[derive(Clone)]
struct Parsed {
    description: Arc<Description>,
    values: Arc<Values>,
}

impl Description {
    /// The passes that know the structure, with `others` after them.
    pub fn shrinking(self: &Arc<Self>, others: Shrinking<String>) -> Shrinking<String> {
        let by_structure = |cuts: fn(&Parsed) -> Trials<Cut>| {
            let description = Arc::clone(self);
            move |text: &String| {
                let is_short = text.len() <= MOST_BYTES_FOR_PASSES;
                let parsed = is_short.then(|| description.parsed(text)).flatten();
                let trials = move |it: Parsed| cuts(&it).filter_map(move |cut| it.after(&cut));
                parsed.into_iter().flat_map(trials)
            }
        };
        let description = Arc::clone(self);
        let mut ways = Shrinking::by_passes(move |_, at: &String, c| description.wander(at, c))
            .pass(by_structure(|parsed| by_turns(parsed.lists())))
            .pass(by_structure(|parsed| by_turns(parsed.strings())))
            .pass(by_structure(|parsed| by_turns(parsed.bracket_pairs())));
        for pass in others.passes {
            if self.arguments.is_none() {
                ways.passes.push(pass);
                continue;
            }
            // Passes over text know lines of words, and no JSON.
            let description = Arc::clone(self);
            ways = ways.pass(move |case: &String| {
                let (own, values) = (Arc::clone(&description), description.parse(case).ok());
                let trials = values.and_then(|values| Some(pass(&own.print_lines(&values)?)));
                let as_json = move |lines: String| own.print(&own.parse_lines(&lines).ok()?);
                trials.into_iter().flatten().filter_map(as_json)
            });
        }
        ways.pass(by_structure(Parsed::lower_items))
    }

    /// The same cuts of lists and strings, each for the one run that a halving drops.
    pub fn halvings(self: &Arc<Self>, input: &str) -> Vec<Halving<String>> {
        let Some(parsed) = self.parsed(input) else {
            return Vec::new();
        };
        let lists = parsed.lists().into_iter().take(MOST_HALVED);
        let axes = lists.chain(parsed.strings().into_iter().take(MOST_HALVED / 2));
        let halving = |(axis, way): (Arc<Axis>, usize)| -> Halving<String> {
            let parsed = parsed.clone();
            Box::new(move |keep| {
                let run = Some(keep.dropped(axis.length)).filter(|run| !run.is_empty())?;
                parsed.after((axis.cuts)(run).get(way)?)
            })
        };
        // A run can go in two ways: with the things that it names, or without.
        let ways = axes.map(Arc::new).cartesian_product(0..2);
        ways.map(halving).collect()
    }

    fn parsed(self: &Arc<Self>, input: &str) -> Option<Parsed> {
        Some(Parsed {
            description: Arc::clone(self),
            values: Arc::new(self.parse(input).ok()?),
        })
    }

    fn wander(&self, at: &str, choices: &mut Choices<'_>) -> Option<String> {
        if at.len() > MOST_WANDERED_BYTES {
            return None;
        }
        if choices.chance(1, 3) {
            let (seed, retreats) = (choices.int(0..=u32::MAX), choices.int(1..=2));
            return self.generate(seed.into(), 8, 0, retreats, &Constants::default());
        }
        Some(self.mended(self.print(&self.vary(self.parse(at).ok()?, choices)?)?))
    }

    /// The variables whose values are numbers of the things that `size` counts.
    fn labels_of(&self, size: VariableId) -> Vec<VariableId> {
        let has_size = |expr: &Expr| expr.variables().contains(&size);
        let labels = self.orderings().filter_map(|(low, _, high)| {
            let id = low.joined_by(Op::Add)[0].variable()?;
            // A parent that is less than its own index.
            let by_index = high.shifted_counter().is_some()
                && self.list_of(id).is_some_and(|list| has_size(&list.last));
            (!self.variables[id].shapes_layout && (by_index || has_size(high))).then_some(id)
        });
        labels.sorted().dedup().collect()
    }

    fn list_of(&self, id: VariableId) -> Option<&Repeat> {
        fields_in(&self.layout).find_map(|(own, mut around)| around.pop_if(|_| own == id))
    }
}

/// Takes turns between the axes, so that one which cannot get shorter holds up no other.
fn by_turns(axes: Vec<Axis>) -> Trials<Cut> {
    let cuts = |axis: Axis| runs(axis.length).flat_map(axis.cuts);
    let mut waiting = VecDeque::from_iter(axes.into_iter().map(cuts));
    Box::new(std::iter::from_fn(move || {
        loop {
            let mut cuts = waiting.pop_front()?;
            if let Some(cut) = cuts.next() {
                waiting.push_back(cuts);
                return Some(cut);
            }
        }
    }))
}

fn lowered(count: i128, by: usize) -> Item {
    (count - by as i128).into()
}

impl Parsed {
    fn after(&self, cut: &Cut) -> Option<String> {
        let description = &*self.description;
        let size = cut.changes.first().filter(|_| !cut.gone.is_empty());
        let mut copier = Copier {
            description,
            old: &self.values,
            new: Values::new(description),
            cut,
            labels: size.map_or(Vec::new(), |it| description.labels_of(it.0.variable)),
            old_scope: Scope::new(),
            kept: BTreeMap::new(),
        };
        walk(&description.layout, &mut copier).ok()?;
        let input = description.print(&description.with_drawn_lists(copier.new));
        input.map(|it| description.mended(it))
    }

    /// For each size, the things that it counts, and then the lists that name those.
    fn lists(&self) -> Vec<Axis> {
        let (description, variables) = (&self.description, &self.description.variables);
        let sizes = variables.iter().positions(|variable| variable.is_size());
        let sizes = sizes
            .flat_map(|id| self.values.under(id, &[]))
            .filter_map(|(slot, item)| Some((slot, item.whole()?)))
            .filter(|&(_, count)| (1..1 << 29).contains(&count))
            .sorted_by_key(|&(slot, count)| (variables[slot.variable].blocks, -count));
        let mut axes = Vec::new();
        for (size, count) in sizes.take(MOST_SUBJECTS) {
            let labels = description.labels_of(size.variable);
            let has_labels = !labels.is_empty();
            axes.push(Axis::new(count as usize, move |run| {
                let mut cuts = vec![Cut::new(size, lowered(count, run.len()), run.start)];
                if has_labels {
                    let heir = run.start.max(1) as i128;
                    cuts.push(cuts[0].clone());
                    cuts[0].gone.extend(run.map(|at| (at as i128 + 1, heir)));
                }
                cuts
            }));
            let lists = labels.iter().filter_map(|&id| description.list_of(id));
            let lists = lists.dedup_by(|one, next| std::ptr::eq(*one, *next));
            axes.extend(lists.filter_map(|list| self.rows(list, size, &labels)));
        }
        axes
    }

    /// Rows go together with a thing that each names: an edge is contracted, and a permutation loses a number.
    fn rows(&self, list: &Repeat, size: Slot, labels: &[VariableId]) -> Option<Axis> {
        let (values, variables) = (Arc::clone(&self.values), &self.description.variables);
        let fields = list.fields().map(|(id, _)| id);
        let fields = fields
            .filter(|id| labels.contains(id))
            .take(2)
            .collect_vec();
        let first = *fields.first()?;
        let prefix = &size.index[..variables[size.variable].blocks];
        let rows = Vec::from_iter(values.under(first, prefix).map(|(slot, _)| slot));
        let own_size = list.last.variable().filter(|&id| id != size.variable);
        let own_index = (variables[first].blocks + variables[first].rank).checked_sub(1);
        let length = rows.len();
        let cut = move |run: Range<usize>, joins_own_index: bool| {
            let (mut components, mut named) = (Components::default(), BTreeSet::new());
            for &row in &rows[run.clone()] {
                let end = |&variable: &VariableId| values.get(row.beside(variable))?.whole();
                let ends = match fields.iter().filter_map(end).collect_vec()[..] {
                    [one, other] => [one, other],
                    [one] if joins_own_index => [one, row.index[own_index?].into()],
                    [one] => [one, one - 1],
                    _ => return None,
                };
                components.join(ends);
                named.extend(ends);
            }
            let heirs = named.into_iter().map(|it| (it, components.find(it)));
            let gone = heirs.filter(|(label, heir)| label != heir).collect_vec();
            let mut cut = Cut::new(
                size,
                lowered(values.get(size)?.whole()?, gone.len()),
                run.start,
            );
            (cut.gone, cut.rows_of) = (gone, Some(first));
            if let Some(own) = own_size.map(|variable| size.beside(variable)) {
                let count = values.get(own).and_then(|it| it.whole());
                cut.changes
                    .extend(count.map(|it| (own, lowered(it, run.len()))));
            }
            Some(cut)
        };
        let cuts =
            move |run: Range<usize>| Vec::from_iter(chain(cut(run.clone(), false), cut(run, true)));
        Some(Axis::new(length, cuts))
    }

    fn strings(&self) -> Vec<Axis> {
        let axis = |(slot, item): (Slot, ItemRef<'_>)| {
            let text = item.text().filter(|text| !text.is_empty())?.to_owned();
            Some(Axis::new(text.len(), move |run| {
                let shorter = format!("{}{}", &text[..run.start], &text[run.end..]);
                vec![Cut::new(slot, Item::Text(shorter), run.start)]
            }))
        };
        Vec::from_iter(self.values.all().filter_map(axis).take(MOST_SUBJECTS))
    }

    /// A bracket goes with its partner, and a size that gives the string's length follows.
    fn bracket_pairs(&self) -> Vec<Axis> {
        let conditions = || self.description.rules.iter().map(|it| &it.condition);
        let strings = conditions().filter_map(|it| it.arguments_of(Op::Balanced)?[0].variable());
        let axis = |(slot, item): (Slot, ItemRef<'_>)| {
            let text = item.text()?.to_owned();
            let pairs = pairs_in(text.as_bytes())?;
            let equations = conditions().filter(|it| it.arguments_of(Op::Equal).is_some());
            let mut tied = equations
                .filter(|it| it.variables().contains(&slot.variable))
                .flat_map(Expr::variables);
            let size = tied.find(|&id| self.description.variables[id].is_size());
            let size =
                size.map(|id| Slot::new(id, &slot.index[..self.description.variables[id].blocks]));
            let size = size.and_then(|size| Some((size, self.values.get(size)?.whole()?)));
            Some(Axis::new(pairs.len(), move |run| {
                let gone: BTreeSet<&usize> = pairs[run.clone()].iter().flatten().collect();
                let kept = text.char_indices().filter(|(at, _)| !gone.contains(at));
                let cut = Cut::new(slot, Item::Text(kept.map(|it| it.1).collect()), run.start);
                // It counts the letters, or the pairs.
                let mut cuts = vec![cut; 1 + size.iter().len()];
                for (cut, by) in cuts.iter_mut().zip([2 * run.len(), run.len()]) {
                    cut.changes
                        .extend(size.map(|(size, count)| (size, lowered(count, by))));
                }
                cuts
            }))
        };
        let strings = strings.flat_map(|id| self.values.under(id, &[]));
        strings.filter_map(axis).take(MOST_SUBJECTS).collect()
    }

    /// Lowers one item at a time to its own bound, or towards it, and what it bounds along with it.
    fn lower_items(&self) -> Trials<Cut> {
        let (mut cuts, description) = (Vec::new(), &self.description);
        let empty = Values::new(description);
        for (slot, item) in self.values.all().take(8 * MOST_SUBJECTS) {
            let domain = description.domain(&empty, slot, 0, Stage::SoFar);
            let mut simpler = domain.options.clone().unwrap_or_default();
            simpler.retain(|option| option.borrowed() < item);
            let letters = domain.alphabet().unwrap_or_default().iter();
            // A space is hard to see, and so is no plain letter.
            match (item, letters.min_by_key(|&&it| (it == b' ', it))) {
                (Item::Number(number), _) if !description.variables[slot.variable].is_size() => {
                    let (now, least) = (number.floor(), domain.bounds.nearest(Number::ZERO).ceil());
                    let gaps = std::iter::successors(now.checked_sub(least), |gap| Some(gap / 2));
                    let gaps = gaps.take_while(|&gap| gap != 0);
                    simpler.extend(gaps.map(|gap| Item::from(now - gap)));
                }
                (Item::Text(text), Some(&plainest)) => {
                    let with =
                        |at| format!("{}{}{}", &text[..at], plainest as char, &text[at + 1..]);
                    let plainer = (0..text.len().min(MOST_SUBJECTS)).map(with);
                    simpler.extend(
                        plainer
                            .filter(|plainer| plainer.as_str() < text)
                            .map(Item::Text),
                    );
                }
                _ => {}
            }
            cuts.extend(simpler.into_iter().map(|item| Cut::new(slot, item, 0)));
        }
        Box::new(cuts.into_iter())
    }
}

/// Lays the old values out again under a cut.
struct Copier<'a> {
    description: &'a Description,
    old: &'a Values,
    new: Values,
    cut: &'a Cut,
    /// The variables that name the things which go.
    labels: Vec<VariableId>,
    old_scope: Scope,
    /// By the counter of each open list: its old values that stay, the last first.
    kept: BTreeMap<u8, Vec<i32>>,
}

impl Copier<'_> {
    fn relabelled(&self, slot: Slot, label: i128) -> Option<i128> {
        let (size, _) = self.cut.changes.first()?;
        let blocks = self.description.variables[size.variable].blocks;
        if slot.index[..blocks] != size.index[..blocks] || !self.labels.contains(&slot.variable) {
            return None;
        }
        let heir = self.cut.heir_of(label).unwrap_or(label);
        Some(heir - self.cut.gone.partition_point(|it| it.0 < heir) as i128)
    }
}

impl Walker for Copier<'_> {
    type Stop = ();

    fn values(&self) -> &Values {
        &self.new
    }

    fn field(&mut self, slot: Slot, indexes: &[Expr]) -> Result<(), ()> {
        let variable = &self.description.variables[slot.variable];
        let old_slot = self.old_scope.slot(self.old, slot.variable, indexes);
        let old_slot = old_slot.map_err(drop)?;
        let changed = self.cut.changes.iter().find(|it| it.0 == old_slot);
        let item = changed
            .map(|(_, item)| item.borrowed())
            .or(self.old.get(old_slot));
        let mut item = item.ok_or(())?.owned();
        let Domain { bounds, .. } = self.description.domain(&self.new, slot, 0, Stage::SoFar);
        let is_bound = changed.is_none() && !variable.has_branches;
        match &mut item {
            Item::Number(number) if is_bound => {
                let label = number.whole().and_then(|it| self.relabelled(old_slot, it));
                let places = variable.places();
                let rounded = |end: Option<i128>| Some(Number::from_units(end?, places));
                let [low, high] = bounds.units(places).map(rounded);
                *number = Bounds::new(low, high).nearest(label.map_or(*number, Number::from));
            }
            Item::Text(text) if is_bound => {
                let most = bounds.high.and_then(|it| usize::try_from(it.floor()).ok());
                let most = most.unwrap_or(usize::MAX).min(text.len());
                let from = most.min(self.cut.place);
                text.replace_range(from..from + text.len() - most, "");
            }
            Item::Number(number) if Some(*number) < bounds.low => return Err(()),
            _ => {}
        }
        self.new.set(slot, item);
        Ok(())
    }

    fn list(&mut self, list: &Repeat, items: Range<i32>, _: &Scope) -> Result<(), ()> {
        let old = self.old_scope.extent(self.old, list).map_err(drop)?;
        let lost = old.len().checked_sub(items.len()).ok_or(())?;
        let is_by_place = lost == 0 || list.fields().any(|(id, _)| Some(id) == self.cut.rows_of);
        let stays = |&at: &i32| is_by_place || self.cut.heir_of(at.into()).is_none();
        let mut kept = old.clone().filter(stays).collect_vec();
        if kept.len() != items.len() {
            let from = self.cut.place.min(items.len());
            kept = without(&old.collect_vec(), from..from + lost);
        }
        kept.reverse();
        self.kept.insert(list.counter.0, kept);
        Ok(())
    }

    fn item(&mut self, list: &Repeat, _: i32) -> Result<(), ()> {
        let old = self.kept.get_mut(&list.counter.0).and_then(Vec::pop);
        self.old_scope.bind(list.counter, old.ok_or(())?);
        Ok(())
    }

    fn misfit(&self, _: &Expr) {}
}
