//! The connected components of a graph, and its cycles.

use std::collections::HashMap;

use itertools::Itertools;

/// A union-find over vertices. Each component is named by its least vertex.
#[derive(Default)]
pub(super) struct Components(HashMap<i128, i128>);

impl Components {
    pub fn find(&mut self, mut vertex: i128) -> i128 {
        while let Some(&parent) = self.0.get(&vertex) {
            let next = self.0.get(&parent).copied().unwrap_or(parent);
            self.0.insert(vertex, next);
            vertex = next;
        }
        vertex
    }

    /// False if they were joined already.
    pub fn join(&mut self, ends: [i128; 2]) -> bool {
        let [one, other] = ends.map(|end| self.find(end));
        if one != other {
            self.0.insert(one.max(other), one.min(other));
        }
        one != other
    }
}

/// Whether directed edges have no cycle: then all go, when vertices go that no edge leads to.
pub(super) fn is_acyclic(edges: &[[i128; 2]]) -> bool {
    let mut leading_in = edges.iter().map(|edge| edge[1]).counts();
    let mut targets = edges.iter().map(|&[from, to]| (from, to)).into_group_map();
    let sources = targets.keys().filter(|it| !leading_in.contains_key(it));
    let mut free = sources.copied().collect_vec();
    while let Some(vertex) = free.pop() {
        for target in targets.remove(&vertex).unwrap_or_default() {
            let left = leading_in.entry(target).and_modify(|it| *it -= 1);
            free.extend((*left.or_default() == 0).then_some(target));
        }
    }
    targets.is_empty()
}
