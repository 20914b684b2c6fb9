//! Draws the edges of a graph.

use std::collections::HashSet;

use itertools::Itertools;

use super::habits::Habits;
use crate::statement::description::Graph;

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

/// `None` if no such graph has that many. `lesser_end` is the end, if any, that a rule wants to be the lesser.
pub(super) fn edges(
    habits: &mut Habits<'_, '_>,
    graph: &Graph,
    form: Option<GraphForm>,
    (vertices, count): (usize, usize),
    lesser_end: Option<usize>,
) -> Option<Vec<[usize; 2]>> {
    let is_forest = graph.is_acyclic && !graph.is_directed;
    if is_forest && count >= vertices {
        return None;
    }
    let mut edges = Vec::with_capacity(count);
    // Any graph may hold a spanning tree, as even edges seldom make long paths.
    if let Some(form) = form {
        edges = tree(habits, form.tree, vertices.min(count + 1));
    } else if is_forest || count + 1 >= vertices && (graph.is_connected || habits.one_in(3)) {
        use TreeForm::*;
        let drawn = match habits.below(10) {
            0 => Path,
            1 | 2 => NearPath,
            3 => TwoStars,
            4 => Binary,
            5 => Caterpillar,
            _ => Any,
        };
        edges = tree(habits, drawn, vertices.min(2 * count + 1));
        if edges.len() > count {
            habits.choices.shuffle(&mut edges);
            edges.truncate(count);
        }
    }
    let goes_both_ways = graph.is_directed && !graph.is_acyclic;
    let key = |[from, to]: [usize; 2]| match goes_both_ways {
        true => [from, to],
        false => [from.min(to), from.max(to)],
    };
    let mut taken: HashSet<_> = edges.iter().copied().map(key).collect();
    let joins = vertices.saturating_mul(vertices - 1) / if goes_both_ways { 1 } else { 2 };
    let possible = joins.saturating_add(if graph.bans_loops { 0 } else { vertices });
    if graph.bans_multiple_edges && count > possible {
        return None;
    }
    if graph.bans_multiple_edges && count > edges.len() && possible <= 3 * count {
        let pairs = (0..vertices).flat_map(|from| (0..vertices).map(move |to| [from, to]));
        let is_free = |&it: &[usize; 2]| {
            (it[0] != it[1] || !graph.bans_loops) && key(it) == it && !taken.contains(&it)
        };
        let mut free = pairs.filter(is_free).collect_vec();
        habits.choices.shuffle(&mut free);
        edges.extend(free.into_iter().take(count - edges.len()));
    }
    let reach = match form {
        Some(form) if !form.has_short_cuts => (4 * count / vertices + 3).min(vertices - 1),
        _ => vertices - 1,
    };
    while edges.len() < count {
        let from = habits.below(vertices);
        let to = (from + 1 + habits.below(reach)) % vertices;
        // A loop or a double edge comes only where other rules may forbid it, and be repaired.
        let is_loop = !graph.bans_loops && form.is_none() && habits.one_in(20);
        let edge = [from, if is_loop { from } else { to }];
        if !graph.bans_multiple_edges || taken.insert(key(edge)) {
            edges.push(edge);
        }
    }
    // All edges lead the same way, until the vertices get other numbers.
    if graph.is_acyclic {
        edges.iter_mut().for_each(|edge| edge.sort_unstable());
    }
    let shuffles = |habits: &mut Habits<'_, '_>, times, out_of| {
        form.map_or_else(|| habits.choices.chance(times, out_of), |it| it.is_shuffled)
    };
    if shuffles(habits, 2, 3) && vertices <= 4 * count + 4 {
        let mut labels = Vec::from_iter(0..vertices);
        habits.choices.shuffle(&mut labels);
        for end in edges.iter_mut().flatten() {
            *end = labels[*end];
        }
    }
    if shuffles(habits, 1, 2) {
        habits.choices.shuffle(&mut edges);
    }
    let is_mixed = shuffles(habits, 2, 3) && !graph.is_directed;
    for edge in &mut edges {
        if let Some(end) = lesser_end {
            edge.sort_unstable();
            edge.rotate_left(end);
        } else if is_mixed && habits.one_in(2) {
            edge.reverse();
        }
    }
    Some(edges)
}

fn tree(habits: &mut Habits<'_, '_>, form: TreeForm, vertices: usize) -> Vec<[usize; 2]> {
    use TreeForm::*;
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
