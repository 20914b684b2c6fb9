//! Searches the layouts of the mentioned values that take in every sample exactly, the cheapest first.

use super::layout::{Layout, Reader, Row, Words};
use super::ways::Ways;

const MOST_COST: u32 = 9;
/// Layouts that cost this much more than the best are kept, as the bounds may refuse that.
const SLACK: u32 = 2;
/// In ways that are weighed, which is slower in a long layout, and in lines of a sample that are read.
const MOST_WORK: usize = 200_000;

#[derive(Clone)]
struct State<'a> {
    layout: Layout,
    /// The last mention that was placed.
    last: Option<usize>,
    cost: u32,
    readers: Vec<Reader<'a>>,
}

impl State<'_> {
    /// The first mention that is still to be placed.
    fn next(&self) -> usize {
        self.last.map_or(0, |last| last + 1)
    }

    fn lines_read(&self) -> usize {
        self.readers.iter().map(|it| it.line).sum()
    }
}

struct Search<'a> {
    ways: &'a Ways<'a>,
    samples: &'a [Words<'a>],
    found: Vec<(u32, Layout)>,
    most_cost: u32,
    work_left: usize,
}

/// With their costs. Where the work runs out, only the costs that were searched to the end count.
pub(super) fn layouts<'a>(ways: &'a Ways<'a>, samples: &'a [Words<'a>]) -> Vec<(u32, Layout)> {
    let mut search = Search {
        ways,
        samples,
        found: Vec::new(),
        most_cost: 0,
        work_left: MOST_WORK,
    };
    let readers = samples.iter().map(|it| Reader::new(it)).collect();
    let start = State {
        layout: Layout::default(),
        last: None,
        cost: 0,
        readers,
    };
    let (mut complete, mut last_cost) = (Vec::new(), MOST_COST);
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
        for (times, cost) in self.ways.to_repeat(&state.layout) {
            let mut state = state.clone();
            (state.layout.cases, state.cost) = (Some((times, Vec::new())), state.cost + cost);
            self.extend_row(&state, &Row::default());
        }
        self.extend_row(state, &Row::default());
    }

    fn finish(&mut self, state: &State<'a>) {
        let (layout, left) = (&state.layout, &self.ways.mentions.values[state.next()..]);
        let cost = state.cost + left.iter().map(|it| it.cost_of_leaving_out).sum::<u32>();
        let is_at_end = state.readers.iter().all(|it| it.lines_left() == 0);
        if cost > self.most_cost || state.last.is_none() || layout.cases.is_none() && !is_at_end {
            return;
        }
        let cost = cost + self.ways.cost_of_whole(layout);
        if cost <= self.most_cost
            && self.spend(self.samples.iter().map(Vec::len).sum())
            && self
                .samples
                .iter()
                .all(|it| layout.read(Reader::new(it)).is_some())
        {
            self.found.push((cost, layout.clone()));
        }
    }

    /// With the next mention, or with a later one in its place.
    fn extend_row(&mut self, state: &State<'a>, row: &Row) {
        let mut before = state.cost;
        for (at, mention) in self
            .ways
            .mentions
            .values
            .iter()
            .enumerate()
            .skip(state.next())
        {
            if before > self.most_cost || self.work_left == 0 {
                return;
            }
            let ways = self.ways.to_place(at, state.last, &state.layout, row);
            self.spend(ways.len() * state.layout.rows().count().max(4) / 4);
            for (row, cost) in ways {
                let (last, cost) = (Some(at), before + cost);
                if cost <= self.most_cost
                    && self.work_left > 0
                    && state.readers.iter().all(|it| it.clone().may_begin(&row))
                {
                    self.go_on(
                        State {
                            last,
                            cost,
                            ..state.clone()
                        },
                        row,
                    );
                }
            }
            before += mention.cost_of_leaving_out;
        }
    }

    /// With more on the line, and with the next line.
    fn go_on(&mut self, mut state: State<'a>, row: Row) {
        if row.formats.is_empty() {
            self.extend_row(&state, &row);
        }
        let before = state.lines_read();
        let fits = state.readers.iter_mut().all(|it| it.read(&row).is_some());
        if self.spend(state.lines_read() - before) && fits {
            state.layout.add(row);
            self.begin_row(&state);
        }
    }
}
