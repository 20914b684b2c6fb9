//! Finds the edges that "the graph is a tree" speaks of, and turns that into rules.

use crate::statement::description::{Description, Graph, Kind, Node, Repeat, visit_nodes};
use crate::statement::formula::{Counter, Declared, Expr, OF_BLOCKS, Op, Step};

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
    ) -> Result<Expr, String> {
        let mut found = Vec::new();
        visit_nodes(&self.layout, &mut Vec::new(), &mut |node, _| {
            if let Node::Repeat(list) = node {
                found.extend(self.edges_in(list, is_directed));
            }
        });
        let named: Vec<_> = named
            .iter()
            .filter_map(|end| end.variables().next())
            .collect();
        found.retain(|edges| named.is_empty() || edges.graph.ends[..] == named);
        self.narrow_down(&mut found, what);
        if let [one, other, ..] = &found[..] {
            let [one, other] = [one, other]
                .map(|edges| edges.ends.each_ref().map(|end| self.show(end)).join(", "));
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
        let [from, to] = ends.map(|end| end.with(list.counter, &Expr::Counter(counter)));
        let each = |body: Expr| {
            let range = Step::Range(counter, list.first.clone(), list.last.clone());
            Expr::Each(vec![range], Box::new(body))
        };
        let pair = [from, to];
        let (first, last) = (graph.first_vertex.clone(), graph.last_vertex.clone());
        let connected = Expr::apply(
            Op::Connected,
            [
                first.clone(),
                last.clone(),
                each(Expr::apply(Op::Tuple, pair.clone())),
            ],
        );
        let conditions = match what {
            Declared::Simple => {
                let unordered = [Op::Min, Op::Max].map(|op| Expr::apply(op, pair.clone()));
                let edge = Expr::apply(
                    Op::Tuple,
                    if is_directed { pair.clone() } else { unordered },
                );
                vec![
                    each(Expr::apply(Op::Unequal, pair)),
                    Expr::apply(Op::Distinct, [each(edge)]),
                ]
            }
            Declared::Tree => {
                let less = |one: &Expr, other: &Expr| {
                    Expr::apply(
                        Op::Add,
                        [one.clone(), Expr::apply(Op::Negate, [other.clone()])],
                    )
                };
                let counts = [less(&list.last, &list.first).plus(1), less(&last, &first)];
                let is_given = counts[0] == counts[1];
                [connected]
                    .into_iter()
                    .chain((!is_given).then(|| Expr::apply(Op::Equal, counts)))
                    .collect()
            }
            _ => vec![connected],
        };
        let known = self
            .graphs
            .iter()
            .position(|known| known.ends == graph.ends);
        let at = known.unwrap_or(self.graphs.len());
        self.graphs.extend(known.is_none().then_some(graph));
        self.graphs[at].is_connected |= what != Declared::Simple;
        self.graphs[at].is_simple |= what != Declared::Connected;
        Ok(Expr::apply(Op::And, conditions))
    }

    /// Of several lists, the edges are counted by M, or else by the number of vertices.
    fn narrow_down(&self, found: &mut Vec<Edges<'_>>, what: Declared) {
        let name = |id: usize| self.variables[id].name.to_lowercase();
        let count = |edges: &Edges<'_>| edges.list.last.variables().next();
        let by_m = |edges: &Edges<'_>| {
            what != Declared::Tree && count(edges).is_some_and(|count| name(count) == "m")
        };
        let by_vertices =
            |edges: &Edges<'_>| count(edges) == edges.graph.last_vertex.variables().next();
        if found.iter().any(by_m) {
            found.retain(by_m);
        } else if found.iter().any(by_vertices) {
            found.retain(by_vertices);
        }
        let has_their_names =
            |edges: &Edges<'_>| ["uv", "ab", "xy"].contains(&&*edges.graph.ends.map(name).concat());
        if found
            .iter()
            .all(|edges| std::ptr::eq(edges.list, found[0].list))
            && found.iter().any(has_their_names)
        {
            found.retain(has_their_names);
        }
    }

    fn edges_in<'a>(&self, list: &'a Repeat, is_directed: bool) -> Vec<Edges<'a>> {
        let fields: Vec<_> = list
            .fields()
            .filter(|(id, _)| self.variables[*id].kind == Kind::Integer)
            .collect();
        let edges = fields.windows(2).filter_map(|pair| {
            let ends = [pair[0].0, pair[1].0];
            let [lows, highs] =
                [false, true].map(|is_upper| ends.map(|end| self.ends_of(end, is_upper)));
            // `u < v <= N` bounds both by N, though only one of them in so many words.
            let bounds_both = |high: &&Expr| {
                let size = high.variables().next();
                size.is_some()
                    && highs
                        .iter()
                        .all(|highs| highs.iter().any(|other| other.variables().next() == size))
            };
            let last_vertex = highs.iter().rev().flatten().find(bounds_both)?.clone();
            let first_vertex = lows.iter().flatten().filter_map(Expr::number).min()?;
            Some(Edges {
                list,
                ends: [pair[0], pair[1]].map(|(id, indexes)| Expr::Variable(id, indexes.to_vec())),
                graph: Graph {
                    ends,
                    first_vertex: Expr::Number(first_vertex),
                    last_vertex: highs
                        .iter()
                        .flatten()
                        .filter(bounds_both)
                        .fold(last_vertex, greater),
                    is_connected: false,
                    is_simple: false,
                    is_directed,
                },
            })
        });
        edges.collect()
    }

    /// The bounds on one side of all of a variable's items.
    fn ends_of(&self, id: usize, is_upper: bool) -> Vec<Expr> {
        let orders = self.rules.iter().filter_map(|rule| rule.ordering());
        let ends = orders.filter_map(|(low, op, high)| {
            let (own, end, inwards) = if is_upper {
                (low, high, -1)
            } else {
                (high, low, 1)
            };
            let (own, shift) = without_constant(own);
            let is_own = matches!(own, Expr::Variable(own, _) if own == id);
            let end = end
                .clone()
                .plus(inwards * i128::from(op == Op::Less) - shift);
            (is_own && end.free_counters() & !OF_BLOCKS == 0).then_some(end)
        });
        ends.collect()
    }
}

/// `N - 1` as `N` and -1.
fn without_constant(expr: &Expr) -> (Expr, i128) {
    let constant = expr
        .arguments_of(Op::Add)
        .and_then(|terms| terms.last()?.number()?.whole());
    let constant = constant.unwrap_or(0);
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
