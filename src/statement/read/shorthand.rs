//! Pictures that leave out how often something comes: `x_i y_i`, `A[N]`, or a `T` that counts nothing.
//!
//! Each such line has a few ways to be written out. The statement is read in all of them, and it
//! takes exactly one that fits its constraints and its samples.

use itertools::{Itertools, chain};
use regex_lite::Regex;

use super::assemble::Statement;
use super::blocks::{Row, blocks, is_of_dots, items};
use super::counts::{Counts, EACH_CASE, OF_CASES};
use super::rewrites;
use super::sections::Sections;
use super::tokens::Token;
use super::unread::{Unread, Unreadable};
use crate::statement::line::Line;
use crate::text::regex::regex;

/// Of one picture. With more, it is refused untried.
const MOST_READINGS: usize = 200;
pub(super) const EACH_QUERY: &str = "Each query is:";
/// The usual names of a list, and of a count of rows.
const OF_LISTS: [&str; 6] = ["a", "A", "arr", "array", "nums", "values"];
const OF_ROWS: [&str; 6] = ["N", "n", "M", "m", "Q", "q"];

/// A line of the picture that may stand for more.
struct Shorthand {
    line: Line,
    /// Each has ` / ` for a line end. The line's own text is among them if it may mean just that.
    ways: Vec<String>,
    /// What is amiss, and how to mend it.
    advice: String,
}

pub(super) fn read_with(
    sections: Sections,
    read: impl Fn(&Sections) -> Result<Statement, Unreadable>,
) -> Result<Statement, Unreadable> {
    rewrites::read_with(sections, &|sections| read_written_out(sections, &read))
}

fn read_written_out(
    sections: Sections,
    read: impl Fn(&Sections) -> Result<Statement, Unreadable>,
) -> Result<Statement, Unreadable> {
    let said = Counts::of(&sections);
    let read_where = |any_name_counts| {
        let shorthands = shorthands_in(&sections, &said, any_name_counts);
        read_one_way(&sections, &said, &shorthands, &read)
    };
    // Samples that do not fit may show a count that neither its name nor the prose gives away.
    read_where(false).or_else(|fault| match sections.samples[..] {
        [] => Err(fault),
        _ => read_where(true).map_err(|_| fault),
    })
}

fn read_one_way(
    sections: &Sections,
    said: &Counts,
    shorthands: &[Shorthand],
    read: impl Fn(&Sections) -> Result<Statement, Unreadable>,
) -> Result<Statement, Unreadable> {
    let fits_prose = said.check(&sections.input);
    let Some(first) = shorthands.first() else {
        fits_prose?;
        return read(sections);
    };
    let refusal = |it: &Shorthand| {
        let sample = "A sample under `Sample Input 1` may settle it too";
        Unread::at(&it.line, format!("{}. {sample}", it.advice)).into()
    };
    let all = shorthands
        .iter()
        .map(|it| &it.ways)
        .multi_cartesian_product();
    let all = all.take(MOST_READINGS + 1).collect_vec();
    if all.len() > MOST_READINGS {
        return Err(refusal(first));
    }
    let (mut found, mut first_fault) = (None::<(Vec<&String>, Statement)>, None);
    for ways in all {
        let (written_out, notes) = written_out(sections, shorthands, &ways);
        if said.check(&written_out.input).is_err() {
            continue;
        }
        match (read(&written_out), &found) {
            (Ok(statement), None) => found = Some((ways, statement.with_notes(notes))),
            (Ok(_), Some((others, _))) => {
                let at = ways
                    .iter()
                    .zip(others)
                    .position(|(one, other)| one != other);
                return Err(refusal(&shorthands[at.unwrap_or(0)]));
            }
            (Err(fault), _) => first_fault = first_fault.or(Some(fault)),
        }
    }
    // Only a sample can show that such a line means no more than it says.
    if let Some((ways, statement)) = found {
        let mut lines = shorthands.iter().zip(ways);
        return match lines.find(|(it, way)| it.line.text == **way) {
            Some((unchanged, _)) if sections.samples.is_empty() => Err(refusal(unchanged)),
            _ => Ok(statement),
        };
    }
    if let Err(unread) = fits_prose {
        return Err(first_fault.unwrap_or(unread.into()));
    }
    let as_pictured = (!sections.samples.is_empty()).then(|| read(sections).ok());
    let unknown = shorthands.iter().find(|it| it.ways.is_empty());
    let fault = || first_fault.unwrap_or_else(|| refusal(unknown.unwrap_or(first)));
    as_pictured.flatten().ok_or_else(fault)
}

/// With a note for each line that has changed.
fn written_out(
    sections: &Sections,
    shorthands: &[Shorthand],
    ways: &[&String],
) -> (Sections, Vec<String>) {
    let (mut sections, mut notes) = (sections.clone(), Vec::new());
    for (Shorthand { line, .. }, way) in shorthands.iter().zip(ways) {
        let at = sections.input.iter().position(|it| it == line);
        let Some(at) = at.filter(|_| line.text != **way) else {
            continue;
        };
        let lines = way.split(" / ").map(|text| Line {
            text: text.to_owned(),
            is_set_off: line.is_set_off && ![EACH_CASE, EACH_QUERY].contains(&text),
            ..line.clone()
        });
        sections.input.splice(at..=at, lines);
        notes.push(format!(
            "line {} of the statement, `{}`, was read as `{way}`",
            line.number, line.text
        ));
    }
    (sections, notes)
}

/// One item of a line, as `A` or as `A_{i,j}`.
struct Item<'a> {
    name: &'a str,
    indexes: Vec<String>,
    has_brackets: bool,
}

impl<'a> Item<'a> {
    /// `None` for dots, and for what opens a format of a query.
    fn of(tokens: &'a [Token]) -> Option<Self> {
        let rest = tokens[1..].iter().map(|token| &token.text).join("");
        let indexes = rest.split(['_', '{', '}', '[', ']', ',']);
        // `A[1..N]` is `A[N]`.
        let indexes =
            indexes.map(|it| it.strip_prefix("1..").unwrap_or(it).trim_start_matches('.'));
        let indexes = indexes.filter(|it| !it.is_empty());
        Some(Self {
            name: tokens[0].word()?,
            indexes: indexes.map(str::to_owned).collect(),
            has_brackets: rest.starts_with('['),
        })
    }
}

/// Each of `names` with an index.
fn row_at(names: &[&str], index: &str) -> String {
    let index = braced(index);
    names.iter().map(|name| format!("{name}_{index}")).join(" ")
}

fn braced(index: &str) -> String {
    match index.len() {
        1 => index.to_owned(),
        _ => format!("{{{index}}}"),
    }
}

fn rows(names: &[&str], count: &str) -> String {
    format!("{} / ... / {}", row_at(names, "1"), row_at(names, count))
}

fn list(name: &str, count: &str) -> String {
    rows(&[name], count).replace(" / ", " ")
}

/// What the ways to write out a line depend on.
struct Context<'a> {
    sections: &'a Sections,
    said: &'a Counts,
    any_name_counts: bool,
    /// Every token of the picture.
    words: Vec<&'a str>,
    /// The names without indexes on the earlier lines of the same block.
    counts: Vec<&'a str>,
}

fn shorthands_in(sections: &Sections, said: &Counts, any_name_counts: bool) -> Vec<Shorthand> {
    let blocks = blocks(&sections.input).unwrap_or_default();
    let tokens = blocks.iter().flat_map(|it| &it.lines).flat_map(|it| &it.1);
    let mut context = Context {
        sections,
        said,
        any_name_counts,
        words: tokens.map(|token| token.text.as_str()).collect(),
        counts: Vec::new(),
    };
    let (mut found, mut has_cases) = (Vec::new(), false);
    for (place, block) in blocks.iter().enumerate() {
        context.counts.clear();
        for (at, row) in block.lines.iter().enumerate() {
            let items: Option<Vec<_>> = items(&row.1).into_iter().map(Item::of).collect();
            let Some(items) = items else {
                let has_rows = block.lines.iter().any(|it| is_of_dots(&it.1));
                found.extend(context.any_row(row).filter(|_| !has_rows));
                continue;
            };
            let (line, lines_left) = (&row.0, block.lines.len() - at - 1);
            let mut shorthand = context.sizes(line, &items);
            // In a test case or a query, `i` may be the number of that.
            if place == 0 || !context.counts.is_empty() {
                shorthand = shorthand.or_else(|| context.subscripts(line, &items));
            }
            if place + at == 0 && shorthand.is_none() {
                shorthand = context.cases(row, lines_left);
                has_cases = shorthand.is_some();
            }
            let is_whole_case = has_cases && (place, at) == (0, 1);
            if place + 1 == blocks.len() && lines_left == 0 && !is_whole_case {
                shorthand = shorthand.or_else(|| context.last_line(line, &items));
            }
            found.extend(shorthand);
            let plain = items.iter().filter(|item| item.indexes.is_empty());
            context.counts.extend(plain.map(|item| item.name));
        }
    }
    found
}

impl Context<'_> {
    fn is_once_in_picture(&self, name: &str) -> bool {
        self.words.iter().filter(|word| **word == name).count() == 1
    }

    fn says(&self, pattern: &Regex) -> bool {
        let all = self.sections;
        let mut lines = chain!(&all.prose, &all.input, &all.constraints, &all.output);
        lines.any(|line| pattern.is_match(&line.text))
    }

    fn is_count(&self, name: &str) -> bool {
        self.counts.contains(&name)
    }

    fn may_be_any_name(&self) -> bool {
        self.any_name_counts || self.said.several_cases.is_some()
    }

    /// A first line `T` that counts nothing.
    fn cases(&self, (line, tokens): &Row, lines_left: usize) -> Option<Shorthand> {
        let name = tokens.iter().exactly_one().ok()?.word()?;
        // What a `Q` before one line counts is for `last_line` to say.
        let (is_said, is_usual) = (self.said.counts_cases(name), OF_CASES.contains(&name));
        let least_lines = 1 + usize::from(!is_said && (!is_usual || OF_ROWS.contains(&name)));
        // `A_i <= T`, and what is said of a string.
        let uses = regex!(
            r"[A-Za-z}|\]] ?<=? ?(\w+)|\|(\w+)\||(\w+) (?:consists|is a string|are strings)"
        );
        let has_use = |line: &Line| {
            let mut uses = uses.captures_iter(&line.text);
            uses.any(|found| found.iter().flatten().any(|it| it.as_str() == name))
        };
        if !(is_said || is_usual || self.may_be_any_name())
            || lines_left < least_lines
            || !self.is_once_in_picture(name)
            || self.sections.constraints.iter().any(has_use)
        {
            return None;
        }
        let of_tests = regex!(r"(?i)test ?cases|\btests\b|each (?:test|case)|\b[TQ] cases|테스트");
        let is_sure = is_usual && self.says(of_tests);
        let mut ways = Vec::from_iter((!is_sure).then(|| line.text.clone()));
        ways.push(format!("{name} / {} / {EACH_CASE}", rows(&["case"], name)));
        Some(Shorthand {
            line: line.clone(),
            ways,
            advice: format!(
                "{name} counts nothing. If it counts test cases, put a line `{EACH_CASE}` below it. \
                 If it is a value like any other, give it another name"
            ),
        })
    }

    /// `A[N]` and `A[H][W]`, as a program would declare them.
    fn sizes(&self, line: &Line, items: &[Item<'_>]) -> Option<Shorthand> {
        let is_list = |item: &Item<'_>| {
            let is_size = |index: &String| {
                let is_place = ["0", "1", "i", "j", "k"].contains(&index.as_str());
                self.is_count(index) || item.has_brackets && !is_place
            };
            self.is_once_in_picture(item.name)
                && !item.indexes.is_empty()
                && item.indexes.iter().all(is_size)
        };
        let first = items.iter().find(|item| is_list(item))?;
        let (name, names) = (first.name, items.iter().map(|it| it.name).collect_vec());
        let in_line = |item: &Item<'_>| match &item.indexes[..] {
            [] => Some(item.name.to_owned()),
            [count] if is_list(item) => Some(list(item.name, count)),
            _ => None,
        };
        let in_line: Option<Vec<_>> = items.iter().map(in_line).collect();
        let mut ways = Vec::from_iter(in_line.map(|items| items.join(" ")));
        // Without a sample, numbers stand on one line. Strings as often have a line each.
        let may_be_rows = items.len() > 1
            || !self.sections.samples.is_empty()
            || self.says(regex!(r"consist|string"));
        match &first.indexes[..] {
            [count] if may_be_rows && items.iter().all(|it| it.indexes == first.indexes) => {
                ways.push(rows(&names, count))
            }
            [height, width] if items.len() == 1 => {
                let row = |row: &str| format!("{name}_{{{row},1}} ... {name}_{{{row},{width}}}");
                ways.push(format!("{} / ... / {}", row("1"), row(height)));
            }
            _ => {}
        }
        // `A_N` may be a name too.
        if !first.has_brackets && self.sections.samples.is_empty() {
            ways.push(line.text.clone());
        }
        Some(Shorthand {
            line: line.clone(),
            advice: format!(
                "it does not show how the items of {name} stand. {}",
                how(&names, &first.indexes[0])
            ),
            ways,
        })
    }

    /// `x_i y_i`, where nothing says what `i` runs over. Pasting makes that `xi yi`.
    fn subscripts(&self, line: &Line, items: &[Item<'_>]) -> Option<Shorthand> {
        let is_open = |item: &Item<'_>| {
            let is_counter = |it: &String| regex!(r"^[ijk]+$").is_match(it) && !self.is_count(it);
            let is_numbered = self
                .words
                .windows(3)
                .any(|it| it[0] == item.name && ["0", "1", "{"].contains(&it[2]));
            item.indexes.iter().any(is_counter)
                && (self.is_once_in_picture(item.name) || !is_numbered)
        };
        let of_row = items.iter().map(|item| match &item.indexes[..] {
            [] => item
                .name
                .strip_suffix('i')
                .filter(|name| name.len() == 1 && !self.counts.is_empty()),
            [index] if index.len() == 1 && is_open(item) && item.indexes == items[0].indexes => {
                Some(item.name)
            }
            _ => None,
        });
        let names: Option<Vec<_>> = of_row.collect();
        let shown = names
            .clone()
            .or_else(|| Some(vec![items.iter().find(|it| is_open(it))?.name]))?;
        Some(Shorthand {
            line: line.clone(),
            ways: names.map_or(Vec::new(), |names| self.repeated(&names, &self.counts)),
            advice: format!(
                "nothing says what its subscript runs over. {}",
                how(&shown, self.counts.last().unwrap_or(&"N"))
            ),
        })
    }

    /// `a_{i,1} ... a_{i,i}`, which stands for each of some rows.
    fn any_row(&self, (line, tokens): &Row) -> Option<Shorthand> {
        let is_of_rows = tokens.windows(2).any(|it| it[0].is("i") && it[1].is(","));
        let count = self
            .counts
            .last()
            .filter(|_| is_of_rows && !self.is_count("i"))?;
        let row =
            |at: &str| regex!(r"(^|[^A-Za-z])i\b").replace_all(&line.text, format!("${{1}}{at}"));
        let way = |count: &&str| format!("{} / ... / {}", row("1"), row(count));
        Some(Shorthand {
            line: line.clone(),
            ways: self.counts.iter().map(way).collect(),
            advice: format!(
                "nothing says what i runs over. Write the three lines `{}`, `...` and `{}`, with the right count",
                row("1"),
                row(count)
            ),
        })
    }

    /// A last line `x y` after an `N` that counts nothing, and that no constraint ties to it.
    fn last_line(&self, line: &Line, items: &[Item<'_>]) -> Option<Shorthand> {
        let names = items.iter().map(|it| it.name).collect_vec();
        let is_tied = |count: &str| {
            self.sections.constraints.iter().any(|line| {
                let words = || line.text.split(|it: char| !it.is_alphanumeric());
                let says_only_integers = line.text.ends_with("are integers.");
                words().contains(&count)
                    && words().any(|word| names.contains(&word))
                    && !says_only_integers
            })
        };
        let mut idle = self.counts.clone();
        idle.retain(|it| {
            let may_count =
                OF_ROWS.contains(it) || self.said.may_count(it) || self.may_be_any_name();
            self.is_once_in_picture(it) && (self.said.counts_lines(it) || may_count && !is_tied(it))
        });
        let count = idle.last()?;
        let is_plain = items.iter().all(|it| it.indexes.is_empty());
        let indexes = || items.iter().flat_map(|it| &it.indexes);
        let is_numbered = !is_plain && indexes().all(|it| it.parse::<u8>().is_ok());
        // `N` and then `K` are as often just two numbers.
        let of_many = regex!(
            r"(?i)\b(?:array|list|sequence|consists?|consisting|Q|[NM] (?:\w+ )?(?:integers|numbers|lines|queries))\b"
        );
        let may_be_many = names.len() > 1
            || OF_LISTS.contains(&names[0])
            || self.may_be_any_name()
            || self.says(of_many)
            || idle.iter().any(|it| self.said.may_count(it));
        if !(is_plain || is_numbered) || !may_be_many {
            return None;
        }
        let mut ways = vec![line.text.clone()];
        let in_constraints = |text: String| {
            self.sections
                .constraints
                .iter()
                .any(|it| it.text.contains(&text))
        };
        let is_indexed = ["_", "["]
            .iter()
            .any(|mark| in_constraints(format!("{}{mark}", names[0])));
        if is_plain && (names.len() == 1 || is_indexed || self.says(regex!("graph"))) {
            ways.extend(self.repeated(&names, &idle));
        } else if is_plain {
            // As queries they need no index, and `l <= r` is said of each by itself.
            let queries =
                |count| format!("{} / {EACH_QUERY} / {}", rows(&["query"], count), line.text);
            ways.extend(idle.iter().copied().map(queries));
        }
        Some(Shorthand {
            line: line.clone(),
            ways,
            advice: format!(
                "{count} counts nothing, though this line may stand for {count} of its kind. {}. \
                 If it does not, give {count} another name",
                how(&names, count)
            ),
        })
    }

    /// As many rows of `names` as one of the `counts` says.
    fn repeated(&self, names: &[&str], counts: &[&str]) -> Vec<String> {
        let may_be_one_less =
            !self.sections.samples.is_empty() || self.says(regex!(r"(?i)tree|트리"));
        let lesser = counts
            .iter()
            .filter(|_| may_be_one_less)
            .map(|it| format!("{it}-1"));
        let counts = counts.iter().map(|it| (*it).to_owned()).chain(lesser);
        let ways = |count: String| match names {
            [name] if !self.said.counts_lines(&count) => {
                vec![list(name, &count), rows(names, &count)]
            }
            _ => vec![rows(names, &count)],
        };
        counts.flat_map(ways).collect()
    }
}

fn how(names: &[&str], count: &str) -> String {
    let names = &names.iter().copied().unique().collect_vec()[..];
    let (first, last) = (row_at(names, "1"), row_at(names, count));
    let in_rows = format!("the three lines `{first}`, `...` and `{last}`");
    match names {
        [name] => format!(
            "Write `{}` for a list on one line, or {in_rows}",
            list(name, count)
        ),
        _ => format!("Write {in_rows}, with the right count"),
    }
}
