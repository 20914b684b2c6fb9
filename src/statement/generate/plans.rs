//! Draws what no single item can see: a sorted list, and the edges of a graph.

use std::collections::HashSet;
use std::ops::Range;

use super::habits::Habits;
use super::{Maker, domain_so_far, ends};
use crate::statement::description::{Graph, Kind, Order, Repeat};
use crate::statement::evaluate::Scope;
use crate::statement::formula::Expr;
use crate::statement::values::Slot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TreeForm {
    Path,
    NearPath,
    Star,
    TwoStars,
    Binary,
    Caterpillar,
    Any,
}

/// A graph is a tree, if it has enough edges for one, and then more edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct GraphForm {
    pub tree: TreeForm,
    /// Whether the numbers of its vertices and the order of its edges hide its form.
    pub is_shuffled: bool,
    /// Whether the further edges join any two vertices, and not just near ones.
    pub has_short_cuts: bool,
}

impl Maker<'_, '_> {
    pub(super) fn plan(&mut self, list: &Repeat, items: Range<i32>, scope: &Scope) {
        self.plan_graphs(list, items.clone(), scope);
        for (id, indexes) in list.fields().filter(|_| !items.is_empty()) {
            let variable = &self.description.variables[id];
            let mut graphs = self.description.graphs.iter();
            if variable.kind != Kind::Text
                && !variable.shapes_layout
                && !graphs.any(|graph| graph.ends.contains(&id))
                && (variable.order.is_some() || self.habits.choices.chance(1, 12))
            {
                let by_chance = Order {
                    is_strict: false,
                    is_falling: self.habits.choices.chance(1, 2),
                };
                let slots = self.slots(list, id, indexes, items.clone(), scope);
                self.plan_sorted(&slots, variable.order.unwrap_or(by_chance));
            }
        }
    }

    pub(super) fn plan_graphs(&mut self, list: &Repeat, items: Range<i32>, scope: &Scope) {
        for (id, indexes) in list.fields().filter(|_| !items.is_empty()) {
            let mut graphs = self.description.graphs.iter();
            if let Some(graph) = graphs.find(|graph| graph.ends[0] == id)
                && !self.description.variables[id].shapes_layout
            {
                let slots = self.slots(list, id, indexes, items.clone(), scope);
                self.plan_edges(graph, &slots, scope);
            }
        }
    }

    fn slots(
        &self,
        list: &Repeat,
        id: usize,
        indexes: &[Expr],
        items: Range<i32>,
        scope: &Scope,
    ) -> Vec<Slot> {
        let mut scope = scope.clone();
        let slot = |at| {
            scope.bind(list.counter, at);
            scope.slot(&self.values, id, indexes).ok()
        };
        items.filter_map(slot).collect()
    }

    fn plan_sorted(&mut self, slots: &[Slot], order: Order) -> Option<()> {
        let (id, count) = (slots.first()?.variable, slots.len() as i128);
        let places = self.description.variables[id].kind.places();
        let range = |slot: &Slot| {
            ends(
                &domain_so_far(self.description, &self.values, *slot, 0),
                places,
            )
        };
        let (first, last) = (range(slots.first()?), range(slots.last()?));
        let step = i128::from(order.is_strict);
        // Each item is raised by its place, which makes equal ones differ.
        let (low, high) = (
            first.0.min(last.0),
            first.1.max(last.1).checked_sub(step * (count - 1))?,
        );
        let mut draw = |low| {
            self.habits
                .number(id, low, high.max(low), 10i128.pow(places))
        };
        let mut numbers: Vec<i128> = slots.iter().map(|_| draw(low)).collect();
        numbers.sort_unstable();
        if self.habits.choices.chance(1, 4) {
            // Gaps that are small, or all equal.
            let (start, most) = (
                numbers[0],
                (high.abs_diff(numbers[0]) / count as u128).min(1 << 100) as i128,
            );
            let gap = most.min(self.habits.choices.pick(&[0, 1, 2, 3, 5, 10]));
            let (are_equal, mut reached) = (self.habits.choices.chance(1, 2), start);
            for number in &mut numbers[1..] {
                reached = reached.saturating_add(if are_equal {
                    gap
                } else {
                    self.habits.even(0, gap)
                });
                *number = reached;
            }
        }
        let mut numbers: Vec<_> = (0..)
            .zip(numbers)
            .map(|(at, number)| number.saturating_add(step * at))
            .collect();
        if order.is_falling {
            numbers.reverse();
        }
        self.planned.extend(slots.iter().copied().zip(numbers));
        Some(())
    }

    fn plan_edges(&mut self, graph: &Graph, slots: &[Slot], scope: &Scope) -> Option<()> {
        let end = |expr| scope.clone().index(&self.values, expr).ok();
        let first = end(&graph.first_vertex)?;
        let vertices = usize::try_from(end(&graph.last_vertex)? - first + 1)
            .ok()
            .filter(|&count| count > 1)?;
        let edges = edges(&mut self.habits, graph, vertices, slots.len())?;
        let is_mixed = self.habits.shuffles(2, 3);
        let order = self.description.rules.iter().find_map(|rule| {
            let (Expr::Variable(lesser, _), _, Expr::Variable(greater, _)) = rule.ordering()?
            else {
                return None;
            };
            [[*lesser, *greater], [*greater, *lesser]]
                .iter()
                .position(|ends| *ends == graph.ends)
        });
        for (slot, mut edge) in slots.iter().zip(edges) {
            if let Some(is_falling) = order {
                edge.sort_unstable();
                edge.rotate_left(is_falling);
            } else if is_mixed && !graph.is_directed && self.habits.choices.chance(1, 2) {
                edge.reverse();
            }
            for (variable, vertex) in graph.ends.into_iter().zip(edge) {
                self.planned.insert(
                    Slot { variable, ..*slot },
                    i128::from(first) + vertex as i128,
                );
            }
        }
        Some(())
    }
}

/// `None` if no such graph has that many.
fn edges(
    habits: &mut Habits<'_, '_>,
    graph: &Graph,
    vertices: usize,
    count: usize,
) -> Option<Vec<[usize; 2]>> {
    let mut edges = Vec::with_capacity(count);
    // Any graph may hold a spanning tree, as even edges seldom make long paths.
    if habits.graph.is_some() {
        edges = tree(habits, vertices.min(count + 1));
    } else if count + 1 >= vertices && (graph.is_connected || habits.choices.chance(1, 3)) {
        edges = tree(habits, vertices);
    }
    let key = |[from, to]: [usize; 2]| {
        if graph.is_directed {
            [from, to]
        } else {
            [from.min(to), from.max(to)]
        }
    };
    let mut taken: HashSet<_> = edges.iter().copied().map(key).collect();
    let possible = vertices.saturating_mul(vertices - 1) / if graph.is_directed { 1 } else { 2 };
    if graph.is_simple && count > possible {
        return None;
    }
    if graph.is_simple && count > edges.len() && possible <= 3 * count {
        let pairs = (0..vertices).flat_map(|from| (0..vertices).map(move |to| [from, to]));
        let mut free: Vec<_> = pairs
            .filter(|&pair| pair[0] != pair[1] && key(pair) == pair && !taken.contains(&pair))
            .collect();
        habits.choices.shuffle(&mut free);
        edges.extend(free.into_iter().take(count - edges.len()));
    }
    let reach = match habits.graph {
        Some(form) if !form.has_short_cuts => (4 * count / vertices + 3).min(vertices - 1),
        _ => vertices - 1,
    };
    while edges.len() < count {
        let from = habits.below(vertices);
        let edge = [from, (from + 1 + habits.below(reach)) % vertices];
        // A loop or a double edge comes only where other rules may forbid it, and be repaired.
        let edge = if !graph.is_simple && habits.graph.is_none() && habits.choices.chance(1, 20) {
            [from, from]
        } else {
            edge
        };
        if !graph.is_simple || taken.insert(key(edge)) {
            edges.push(edge);
        }
    }
    if habits.shuffles(2, 3) && vertices <= 4 * count + 4 {
        let mut labels: Vec<usize> = (0..vertices).collect();
        habits.choices.shuffle(&mut labels);
        edges
            .iter_mut()
            .for_each(|edge| *edge = edge.map(|vertex| labels[vertex]));
    }
    if habits.shuffles(1, 2) {
        habits.choices.shuffle(&mut edges);
    }
    Some(edges)
}

impl Habits<'_, '_> {
    fn shuffles(&mut self, times: u32, out_of: u32) -> bool {
        match self.graph {
            Some(form) => form.is_shuffled,
            None => self.choices.chance(times, out_of),
        }
    }
}

fn tree(habits: &mut Habits<'_, '_>, vertices: usize) -> Vec<[usize; 2]> {
    use TreeForm::*;
    const FORMS: [TreeForm; 10] = [
        Path,
        NearPath,
        NearPath,
        TwoStars,
        Binary,
        Caterpillar,
        Any,
        Any,
        Any,
        Any,
    ];
    let form = match habits.graph {
        Some(form) => form.tree,
        None => FORMS[habits.below(FORMS.len())],
    };
    let mut parent = |child: usize| match form {
        Path => child - 1,
        NearPath => child - 1 - habits.below(child.min(3)),
        Star => 0,
        TwoStars => habits.below(child.min(2)) * habits.below(2),
        Binary => (child - 1) / 2,
        Caterpillar if child <= vertices / 2 => child - 1,
        Caterpillar => habits.below(vertices / 2 + 1),
        Any => habits.below(child),
    };
    (1..vertices).map(|child| [parent(child), child]).collect()
}
