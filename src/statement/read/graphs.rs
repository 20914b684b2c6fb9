//! Finds the edges that "the graph is a tree" speaks of, and turns that into rules.

use itertools::Itertools;

use super::grammar::unordered;
use crate::statement::description::{Description, Graph, Kind};
use crate::statement::formula::{Counter, Declared, Expr, OF_BLOCKS, Op, Step};
use crate::statement::layout::{Node, Repeat, nodes_in};

const NO_EDGES: &str = "no list of edges was found. It takes two fields in a row that are both \
    between the first and the last vertex, as with `1 <= u_i, v_i <= N`";

/// A list of edges in the picture.
struct Edges<'a> {
    list: &'a Repeat,
    ends: [Expr; 2],
    graph: Graph,
}

impl Description {
    /// The condition that `what` amounts to. `named` has the two ends, if the line names them.
    pub(super) fn declare_graph(
        &mut self,
        what: Declared,
        named: &[Expr],
        is_directed: bool,
        is_in_prose: bool,
    ) -> Result<Expr, String> {
        let mut found = Vec::new();
        for (node, _) in nodes_in(&self.layout) {
            if let Node::Repeat(list) = node {
                found.extend(self.edges_in(list, is_directed));
            }
        }
        let named = named.iter().filter_map(Expr::first_variable).collect_vec();
        found.retain(|edges| named.is_empty() || edges.graph.ends[..] == named);
        // A story's tree may be a list of parents, which leaves only the queries as pairs.
        found.retain(|edges| !is_in_prose || !self.is_of_queries(edges.list));
        // A number, as in `u_i, v_i <= 9`, may as well bound weights.
        let has_size = |edges: &Edges<'_>| edges.graph.last_vertex.first_variable().is_some();
        if is_in_prose || found.iter().any(has_size) {
            found.retain(has_size);
        }
        self.narrow_down(&mut found, what);
        if let [one, other, ..] = &found[..] {
            let shown = |edges: &Edges<'_>| edges.ends.iter().map(|end| self.show(end)).join(", ");
            let (one, other) = (shown(one), shown(other));
            return Err(format!(
                "the edges may be ({one}) or ({other}). Name their ends, as in `tree({one})`, `simple({one})` or `connected({one})`"
            ));
        }
        let Edges { list, ends, graph } = found.into_iter().next().ok_or(NO_EDGES)?;
        if is_directed && what == Declared::Connected && named.is_empty() {
            return Err(
                "the statement speaks of a directed graph, where this can mean two things. \
                If the direction does not count, name the ends: `connected(u_i, v_i)`"
                    .to_owned(),
            );
        }
        let counter = Counter(Counter::FIRST_UNNAMED);
        let pair = ends.map(|end| end.with(list.counter, &Expr::Counter(counter)));
        let range = Step::Range(counter, [list.first.clone(), list.last.clone()]);
        let each = |body: Expr| Expr::each(range.clone(), body);
        let (first, last) = (graph.first_vertex.clone(), graph.last_vertex.clone());
        let edge = Op::Tuple.of(pair.clone());
        let edges = list.last.clone().minus(list.first.clone()).plus(1);
        let joins = last.clone().minus(first.clone());
        let is_directed = match what {
            Declared::Acyclic(is_said) => is_said.unwrap_or(is_directed),
            _ => is_directed,
        };
        let is_acyclic = matches!(what, Declared::Acyclic(_));
        let mut conditions = if is_acyclic && is_directed {
            vec![Op::Acyclic.of([each(edge)])]
        } else if is_acyclic {
            vec![
                Op::Forest.of([each(edge)]),
                Op::AtMost.of([edges.clone(), joins.clone()]),
            ]
        } else if what == Declared::NoLoops {
            vec![each(Op::Unequal.of(pair))]
        } else if what == Declared::NoMultipleEdges {
            let edge = if is_directed { edge } else { unordered(&pair) };
            vec![Op::Distinct.of([each(edge)])]
        } else {
            let mut conditions = vec![Op::Connected.of([first, last, each(edge)])];
            if what == Declared::Tree && edges != joins {
                conditions.push(Op::Equal.of([edges.clone(), joins.clone()]));
            }
            conditions
        };
        let known = self.graphs.iter().position(|it| it.ends == graph.ends);
        let at = known.unwrap_or(self.graphs.len());
        self.graphs.extend(known.is_none().then_some(graph));
        let (graph, is_tree) = (&mut self.graphs[at], what == Declared::Tree);
        graph.is_tree |= is_tree;
        graph.is_connected |= is_tree || what == Declared::Connected;
        graph.bans_loops |= is_tree || is_acyclic || what == Declared::NoLoops;
        graph.bans_multiple_edges |= is_tree || what == Declared::NoMultipleEdges;
        if is_acyclic {
            (graph.is_acyclic, graph.is_directed) = (true, is_directed);
        }
        // Of two vertices, only one can then lead to the other.
        if graph.is_acyclic
            && graph.bans_multiple_edges
            && (is_acyclic || what == Declared::NoMultipleEdges)
        {
            let pairs = Op::Multiply.of([joins.clone().plus(1), joins]);
            conditions.push(Op::AtMost.of([edges, Op::Divide.of([pairs, Expr::whole(2)])]));
        }
        Ok(Op::And.of(conditions))
    }

    fn is_of_queries(&self, list: &Repeat) -> bool {
        let counts = list.last.variables();
        let mut names = counts.map(|id| self.variables[id].name.to_lowercase());
        names.any(|name| name == "q" || name.starts_with("quer"))
    }

    /// Of several lists, the edges are counted by M, or else by the number of vertices.
    fn narrow_down(&self, found: &mut Vec<Edges<'_>>, what: Declared) {
        let name = |id: usize| self.variables[id].name.to_lowercase();
        let count = |edges: &Edges<'_>| edges.list.last.first_variable();
        let by_m = |edges: &Edges<'_>| {
            what != Declared::Tree && count(edges).is_some_and(|count| name(count) == "m")
        };
        let by_vertices =
            |edges: &Edges<'_>| count(edges) == edges.graph.last_vertex.first_variable();
        if found.iter().any(by_m) {
            found.retain(by_m);
        } else if found.iter().any(by_vertices) {
            found.retain(by_vertices);
        }
        let has_their_names =
            |edges: &Edges<'_>| ["uv", "ab", "xy"].contains(&&*edges.graph.ends.map(name).concat());
        let is_one_list = found.iter().all(|it| std::ptr::eq(it.list, found[0].list));
        if is_one_list && found.iter().any(has_their_names) {
            found.retain(has_their_names);
        }
    }

    fn edges_in<'a>(&self, list: &'a Repeat, is_directed: bool) -> Vec<Edges<'a>> {
        let is_whole = |field: &(usize, _)| self.variables[field.0].kind == Kind::Integer;
        let fields = list.fields().filter(is_whole).collect_vec();
        let edges = fields.windows(2).filter_map(|pair| {
            let pair = [pair[0], pair[1]];
            let ends = pair.map(|(id, _)| id);
            let [lows, highs] =
                [false, true].map(|is_upper| ends.map(|end| self.ends_of(end, is_upper)));
            // `u < v <= N` bounds both by N, though only one of them in so many words.
            let bounds_both = |high: &&Expr| {
                let size = high.first_variable();
                let is_among =
                    |highs: &Vec<Expr>| highs.iter().any(|it| it.first_variable() == size);
                size.is_some() && highs.iter().all(is_among)
            };
            let is_shared = |high: &&Expr| high.is_literal() && highs[0].contains(high);
            let last_vertex = highs.iter().rev().flatten().find(bounds_both);
            let last_vertex = last_vertex.or(highs[1].iter().find(is_shared))?.clone();
            let first_vertex = lows.iter().flatten().filter_map(Expr::number).min()?;
            let shared = highs.iter().flatten().filter(bounds_both);
            Some(Edges {
                list,
                ends: pair.map(|(id, indexes)| Expr::Variable(id, indexes.to_vec())),
                graph: Graph {
                    ends,
                    first_vertex: Expr::Number(first_vertex),
                    last_vertex: shared.fold(last_vertex, greater),
                    is_tree: false,
                    is_connected: false,
                    bans_loops: false,
                    bans_multiple_edges: false,
                    is_directed,
                    is_acyclic: false,
                },
            })
        });
        edges.collect()
    }

    /// The bounds on one side of all of a variable's items.
    fn ends_of(&self, id: usize, is_upper: bool) -> Vec<Expr> {
        let ends = self.orderings().filter_map(|(low, op, high)| {
            let gap = i128::from(op == Op::Less);
            let ((own, shift), end) = match is_upper {
                true => (without_constant(low), high.clone().plus(-gap)),
                false => (without_constant(high), low.clone().plus(gap)),
            };
            let is_of_all = own.variable() == Some(id) && end.free_counters() & !OF_BLOCKS == 0;
            is_of_all.then(|| end.plus(-shift))
        });
        ends.collect()
    }
}

/// `N - 1` as `N` and -1.
fn without_constant(expr: &Expr) -> (Expr, i128) {
    let last = expr.arguments_of(Op::Add).and_then(<[Expr]>::last);
    let constant = last.and_then(|it| it.number()?.whole()).unwrap_or(0);
    (expr.clone().plus(-constant), constant)
}

/// Of two bounds that differ by a constant, the greater.
fn greater(one: Expr, other: &Expr) -> Expr {
    let ((base, constant), (other_base, other_constant)) =
        (without_constant(&one), without_constant(other));
    if base == other_base && other_constant > constant {
        other.clone()
    } else {
        one
    }
}
