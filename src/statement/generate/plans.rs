//! Draws what no single item can see: a sorted list, and the edges of a graph.

use std::collections::HashSet;
use std::ops::Range;

use super::habits::Habits;
use super::{Maker, domain_so_far, ends};
use crate::statement::description::{Graph, Kind, Order, Repeat};
use crate::statement::evaluate::Scope;
use crate::statement::formula::Expr;
use crate::statement::values::Slot;

impl Maker<'_, '_> {
    pub(super) fn plan(&mut self, list: &Repeat, items: Range<i32>, scope: &Scope) {
        if items.is_empty() {
            return;
        }
        for (id, indexes) in list.fields() {
            let variable = &self.description.variables[id];
            if variable.kind == Kind::Text || variable.shapes_layout {
                continue;
            }
            let graph = self
                .description
                .graphs
                .iter()
                .find(|graph| graph.ends.contains(&id));
            if let Some(graph) = graph.filter(|graph| graph.ends[0] == id) {
                let slots = self.slots(list, id, indexes, items.clone(), scope);
                self.plan_edges(graph, &slots, scope);
            } else if graph.is_none()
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
        let is_mixed = self.habits.choices.chance(2, 3);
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
    if count + 1 >= vertices && (graph.is_connected || habits.choices.chance(1, 3)) {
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
    while edges.len() < count {
        let from = habits.below(vertices);
        let edge = [from, (from + 1 + habits.below(vertices - 1)) % vertices];
        // A loop or a double edge comes only where other rules may forbid it, and be repaired.
        let edge = if !graph.is_simple && habits.choices.chance(1, 20) {
            [from, from]
        } else {
            edge
        };
        if !graph.is_simple || taken.insert(key(edge)) {
            edges.push(edge);
        }
    }
    if habits.choices.chance(2, 3) && vertices <= 4 * count + 4 {
        let mut labels: Vec<usize> = (0..vertices).collect();
        habits.choices.shuffle(&mut labels);
        edges
            .iter_mut()
            .for_each(|edge| *edge = edge.map(|vertex| labels[vertex]));
    }
    if habits.choices.chance(1, 2) {
        habits.choices.shuffle(&mut edges);
    }
    Some(edges)
}

/// A path, a near-path, a star, a binary tree, a caterpillar, or any.
fn tree(habits: &mut Habits<'_, '_>, vertices: usize) -> Vec<[usize; 2]> {
    let shape = habits.below(10);
    let mut parent = |child: usize| match shape {
        0 => child - 1,
        1 | 2 => child - 1 - habits.below(child.min(3)),
        3 => habits.below(child.min(2)) * habits.below(2),
        4 => (child - 1) / 2,
        5 if child <= vertices / 2 => child - 1,
        5 => habits.below(vertices / 2 + 1),
        _ => habits.below(child),
    };
    (1..vertices).map(|child| [parent(child), child]).collect()
}
