//! Reads the Input section's picture into variables and a layout.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::blocks::{Block, DOTS, Row, blocks, is_of_dots, items, stands_for_block};
use super::dots;
use super::grammar::{Parser, fixed_subscript};
use super::marks::{self, line_end};
use super::members::Members;
use super::tokens::{Lexeme, Names, Token, value_of};
use super::unread::Unread;
use crate::statement::arguments::Arguments;
use crate::statement::description::{Kind, Variable};
use crate::statement::formula::{Counter, Expr, OF_BLOCKS, Op, VariableId, free_counters_in};
use crate::statement::layout::{Closes, Ending, MOST_INDEXES, Mark, Node, Repeat, nodes_in};
use crate::statement::line::Line;
use crate::statement::number::Number;

/// The variable that holds what stands first in a query of several formats.
const TYPE: &str = "type";
pub(super) const MOST_VARIABLES: usize = 100;
const HOW: &str = "write names with spaces between them, and `...` for a list, as in `A_1 ... A_N`";

#[derive(Default)]
pub(super) struct Picture {
    pub variables: Vec<Variable>,
    pub layout: Vec<Node>,
    pub tags: Vec<Expr>,
    /// What the picture itself says: the length of a row of letters, and a query's tags.
    pub facts: Vec<(Line, Expr)>,
    /// The lists that have an ending.
    pub closed: Vec<(Line, Repeat)>,
    /// What only the generator needs to know.
    pub guides: Vec<Expr>,
    /// If it is a function's.
    pub arguments: Option<Arguments>,
    /// How constraints name those.
    pub members: Members,
}

/// `joined` names the lists that are one string, with no spaces between their items, whatever is pictured.
pub(super) fn read(lines: &[Line], joined: Option<&BTreeSet<String>>) -> Result<Picture, Unread> {
    let mut blocks = blocks(lines)?;
    let rows = Vec::from_iter(blocks.iter().flat_map(|block| block.lines.clone()));
    let mut reader = Reader {
        picture: Picture {
            variables: variables_of(&blocks)?,
            ..Picture::default()
        },
        joined,
        placed: BTreeSet::new(),
        waiting: blocks.split_off(1),
    };
    reader.picture.layout = reader.block(&blocks[0].lines, &[])?;
    if let Some(block) = reader.waiting.first() {
        let why = "no line such as `case_1` or `query_1` says where this part of the picture goes";
        return Err(Unread::at(&block.lines[0].0, why));
    }
    if let Some(id) = list_without_dots(&reader.picture.layout) {
        let name = &reader.picture.variables[id].name;
        let has_name = |row: &&Row| row.1.iter().any(|token| token.is(name));
        let line = rows.iter().rfind(has_name).unwrap_or(&rows[0]);
        let why = format!("the list {name} has an end, but no `...` that leads up to it");
        return Err(Unread::at(&line.0, why));
    }
    let (layout, closed) = (&reader.picture.layout, &reader.picture.closed);
    let last = layout.iter().rfind(|node| **node != Node::LineEnd);
    for (line, list) in closed {
        let ends_file = list
            .ending
            .as_ref()
            .is_some_and(|it| it.closes == Closes::File);
        if ends_file && !matches!(last, Some(Node::Repeat(last)) if last == list) {
            return Err(Unread::at(
                line,
                "only the last list of the input can end with `EOF`",
            ));
        }
    }
    // `case` and `query` only stand in for their lines, and are plain words from here on.
    for (id, variable) in reader.picture.variables.iter_mut().enumerate() {
        if !reader.placed.contains(&id) {
            variable.name.clear();
        }
    }
    Ok(reader.picture)
}

/// The `A` of `A_1 A_2 A_N`.
fn list_without_dots(layout: &[Node]) -> Option<VariableId> {
    let nodes = nodes_in(layout);
    let fields = || nodes.iter().filter_map(|(node, _)| node.field());
    let runs = |index: &Expr| index.free_counters() & !OF_BLOCKS != 0;
    let has_run = |id| fields().any(|(own, indexes)| own == id && indexes.iter().any(runs));
    let is_end = |indexes: &[Expr]| indexes.iter().any(|it| it.first_variable().is_some());
    fields().find_map(|(id, indexes)| (is_end(indexes) && !has_run(id)).then_some(id))
}

fn variables_of(blocks: &[Block]) -> Result<Vec<Variable>, Unread> {
    let lines = blocks.iter().flat_map(|block| &block.lines);
    let all = lines.flat_map(|(line, tokens)| items(tokens).into_iter().map(move |it| (line, it)));
    let numbered = all.clone().filter(|it| it.1.iter().any(Token::is_number));
    let lists: BTreeSet<&str> = numbered.map(|(_, item)| &*item[0].text).collect();
    let mut variables: Vec<Variable> = Vec::new();
    let written = all.clone().filter_map(|(line, item)| {
        let word = item[0].word()?;
        let name = fixed_subscript(item).filter(|_| !lists.contains(word));
        Some((line, name.map_or(word.to_owned(), |(name, _)| name), false))
    });
    let of_lists = all.filter(|(_, item)| lists.contains(&*item[0].text));
    let in_subscripts = of_lists.flat_map(|(line, item)| {
        let words = item[1..].iter().filter_map(Token::word);
        words.map(move |word| (line, word.to_owned(), true))
    });
    for (line, name, is_unwritten) in written.chain(in_subscripts) {
        let is_known = |name: &str| {
            variables
                .iter()
                .any(|it| it.name.split('_').contains(&name) && is_unwritten || it.name == name)
        };
        let is_product = is_unwritten && name.chars().all(|it| is_known(&it.to_string()));
        if !is_known(&name) && !is_product {
            variables.push(Variable {
                name,
                is_unwritten,
                first_letter: 1,
                ..Variable::default()
            });
        }
        if variables.len() > MOST_VARIABLES {
            let why = format!("the picture has more than {MOST_VARIABLES} names");
            return Err(Unread::at(line, why));
        }
    }
    // A query may use the name of a list for a value of its own.
    let items_of = |block: &'_ Block| {
        Vec::from_iter(
            block
                .lines
                .iter()
                .flat_map(|it| items(&it.1))
                .map(<[Token]>::to_vec),
        )
    };
    let (outer, inner) = (items_of(&blocks[0]), blocks[1..].iter().flat_map(items_of));
    for name in inner
        .filter(|it| it.len() == 1)
        .map(|it| it[0].text.clone())
        .unique()
    {
        let is_outer_list = outer.iter().any(|it| it.len() > 1 && it[0].is(&name));
        let list = variables.iter().find(|it| it.name == name && is_outer_list);
        variables.extend(list.cloned());
    }
    Ok(variables)
}

struct Reader<'a> {
    picture: Picture,
    joined: Option<&'a BTreeSet<String>>,
    /// The variables whose place is known.
    placed: BTreeSet<VariableId>,
    waiting: Vec<Block>,
}

/// The unit of a run, with a counter that no list within it has.
fn unit(items: &[Expr]) -> Option<(Expr, Counter)> {
    let unit = Expr::Apply(Op::Tuple, items.to_vec());
    let inner = unit.parts().filter_map(|part| Some(part.run()?.0.0 + 1));
    let counter = inner.max().unwrap_or(Counter::FIRST_OF_LISTS);
    (counter < Counter::FIRST_NAMED).then_some((unit, Counter(counter)))
}

impl Reader<'_> {
    /// `within` has, for each block around it, whether that is a query.
    fn block(&mut self, lines: &[Row], within: &[bool]) -> Result<Vec<Node>, Unread> {
        let mut rows = Vec::new();
        for (line, tokens) in lines {
            rows.push(match is_of_dots(tokens) {
                true => None,
                false => Some(self.row(tokens).ok_or_else(|| Unread::at(line, HOW))?),
            });
        }
        let dots = rows.iter().position(Option::is_none).unwrap_or(0);
        let why = "the lines before and after the dots must be alike but for an index, as `A_1 B_1` and `A_N B_N` are";
        let rows = dots::fold(rows, unit).ok_or_else(|| Unread::at(&lines[dots].0, why))?;
        let mut nodes = Vec::new();
        self.lay_out_all(&rows, lines, within, &mut nodes)?;
        Ok(nodes)
    }

    /// A line as a tuple of its fields and lists, and its end.
    fn row(&mut self, tokens: &[Token]) -> Option<Expr> {
        let names = Names::new(&self.picture.variables);
        let tokens = names.split_words(tokens, |_| false);
        let (mut fields, mut joined) = (Vec::new(), BTreeSet::new());
        let mut stops = Vec::new();
        for item in marks::among(&items(&tokens))? {
            let item = match item {
                marks::Item::Field(item) => item,
                marks::Item::Mark(part) => {
                    if let (Some(Some(Expr::Variable(id, _))), Some(mark)) =
                        (fields.last(), marks::mark_of(&part))
                        && mark.is_glued[0]
                    {
                        stops.push((*id, mark.text));
                    }
                    fields.push(Some(part));
                    continue;
                }
            };
            let parser = Parser::new(item, names, &[]);
            let field = parser.whole(|parser| {
                parser.is_in_picture = true;
                parser.formula_or_dots()
            })?;
            let is_field = matches!(field, None | Some(Expr::Variable(..)));
            if let Some(Some(Expr::Variable(id, indexes))) = fields.last()
                && !item[0].follows_space
                && !Vec::is_empty(indexes)
            {
                joined.insert(*id);
            }
            fields.push(is_field.then_some(field)?);
        }
        if let Some(given) = self.joined {
            let variables = names.variables.iter();
            joined = variables.positions(|it| given.contains(&it.name)).collect();
        }
        for (id, text) in stops {
            self.picture.variables[id].stops += &text[..1];
        }
        // A short string is pictured whole: `S_1S_2S_3`.
        if let [Some(Expr::Variable(id, _)), .., _] = &fields[..]
            && joined.contains(id)
            && fields
                .iter()
                .all(|it| matches!(it, Some(Expr::Variable(..))))
        {
            fields.insert(fields.len() - 1, None);
        }
        let fields = marks::fold(fields, unit)?.into_iter();
        let fields = fields.map(|field| self.as_string(&field, &joined).unwrap_or(field));
        Some(Op::Tuple.of(fields.chain([line_end()])))
    }

    /// A joined list as the string and its length, which stays in the picture until it is laid out.
    fn as_string(&mut self, list: &Expr, joined: &BTreeSet<VariableId>) -> Option<Expr> {
        let (counter, [first, last], body) = list.run()?;
        let [Expr::Variable(id, indexes)] = body.arguments_of(Op::Tuple)? else {
            return None;
        };
        let (place, indexes) = indexes.split_last().filter(|_| joined.contains(id))?;
        let is_in_order = *place == Expr::Counter(counter);
        let first = first.number()?.whole().filter(|_| is_in_order)?;
        let variable = &mut self.picture.variables[*id];
        (variable.kind, variable.first_letter) = (Kind::Text, first);
        let string = Expr::Variable(*id, indexes.to_vec());
        Some(Op::Length.of([string, last.clone().plus(1 - first)]))
    }

    /// The rows of a block, or the items of a row.
    fn lay_out_all(
        &mut self,
        parts: &[Expr],
        lines: &[Row],
        within: &[bool],
        nodes: &mut Vec<Node>,
    ) -> Result<(), Unread> {
        let mut at = 0;
        while let Some(part) = parts.get(at) {
            let closer = part.run().and_then(|_| marks::closer_in(&parts[at + 1..]));
            let ending = closer.as_ref().map(|it| (&it.marks[..], it.closes));
            self.lay_out(part, ending, lines, within, nodes)?;
            at += 1 + closer.as_ref().map_or(0, |it| it.parts);
            nodes.extend(closer.into_iter().flat_map(|it| it.nodes));
        }
        Ok(())
    }

    /// A list may have a `closer`.
    fn lay_out(
        &mut self,
        part: &Expr,
        closer: Option<(&[Mark], Closes)>,
        lines: &[Row],
        within: &[bool],
        nodes: &mut Vec<Node>,
    ) -> Result<(), Unread> {
        let name = part.first_variable();
        let name = name.and_then(|id| self.picture.variables[id].name.split('_').next());
        let name = name.or(marks::text_of(part));
        let has_name = |row: &&Row| row.1.iter().any(|token| Some(&*token.text) == name);
        let (line, _) = lines.iter().find(has_name).unwrap_or(&lines[0]);
        let refuse = |why: String| Unread::at(line, why);
        let placed =
            |reader: &Self, it: &Expr| it.rewrite(&|it| reader.in_blocks(it).map_err(refuse));
        match part {
            Expr::Apply(Op::Tuple, parts) => {
                if let [only, end] = &parts[..]
                    && *end == line_end()
                    && matches!(only, Expr::Variable(..) | Expr::Apply(Op::Length, _))
                    && let Some(id) = only.first_variable()
                {
                    self.picture.variables[id].is_alone = true;
                }
                self.lay_out_all(parts, lines, within, nodes)?;
            }
            Expr::Apply(_, string) => {
                self.lay_out(&string[0], None, lines, within, nodes)?;
                let length = Op::Length.of([string[0].clone()]);
                let fact = Op::Equal.of([length, string[1].clone()]);
                self.picture.facts.push((line.clone(), fact));
            }
            Expr::Variable(id, indexes) => {
                self.place(*id, indexes.len(), within).map_err(refuse)?;
                let field = placed(self, part)?;
                nodes.push(Node::Field(*id, field.children().cloned().collect()));
            }
            Expr::Each(..) => {
                let (counter, [first, last], body) = part.run().ok_or(Unread::at(line, HOW))?;
                let (body, separator) = marks::without_separator(body);
                let count = closer.and_then(|_| self.unwritten_count(last));
                // Such a count is known only after its list, and so cannot count within it.
                let known_last = count.map_or_else(|| placed(self, last), |_| Ok(last.clone()));
                let mut repeat =
                    Repeat::new(counter, [placed(self, first)?, known_last?], Vec::new());
                repeat.separator = separator;
                match self.block_of(&body).filter(|_| !self.waiting.is_empty()) {
                    Some(is_query) => {
                        repeat.counter = Counter(within.len() as u8);
                        if repeat.counter.0 >= Counter::FIRST_OF_LISTS {
                            let why = "test cases and queries may nest only two deep";
                            return Err(Unread::at(line, why));
                        }
                        repeat.body = self.next_block(&[within, &[is_query]].concat())?;
                    }
                    None => {
                        self.lay_out(&body, None, lines, within, &mut repeat.body)?;
                        // Rows that share a count have it once, before them all.
                        let variables = &self.picture.variables;
                        nodes.extend(repeat.body.extract_if(.., |node| {
                            node.field().is_some_and(|(id, indexes)| {
                                variables[id].is_unwritten
                                    && free_counters_in(indexes) & counter.bit() == 0
                            })
                        }));
                    }
                }
                if let Some(((count, shift), (marks, closes))) = count.zip(closer) {
                    let id = count.variable().ok_or(Unread::at(line, HOW))?;
                    if !self.placed.contains(&id) {
                        self.lay_out(count, None, lines, within, nodes)?;
                    }
                    repeat.last = placed(self, last)?;
                    repeat.ending = Some(Ending {
                        marks: marks.to_vec(),
                        closes,
                        count: (id, placed(self, count)?.children().cloned().collect()),
                        shift,
                    });
                    self.picture.closed.push((line.clone(), repeat.clone()));
                }
                nodes.push(Node::Repeat(repeat));
            }
            _ if *part == line_end() => nodes.push(Node::LineEnd),
            _ => {
                let mark = marks::mark_of(part).filter(|it| Number::parse(&it.text).is_none());
                let why = format!(
                    "a number, `EOF` or `EOL` can only close a list, right after it. Otherwise {HOW}"
                );
                nodes.push(Node::Mark(mark.ok_or_else(|| refuse(why))?));
            }
        }
        Ok(())
    }

    /// The `N` and the -1 of a last index `N - 1`, if the input has no `N`.
    fn unwritten_count<'e>(&self, last: &'e Expr) -> Option<(&'e Expr, i32)> {
        let (count, shift) = match last.joined_by(Op::Add) {
            [count] => (count, 0),
            [count, shift] => (count, i16::try_from(shift.number()?.whole()?).ok()?),
            _ => return None,
        };
        let variable = &self.picture.variables[count.variable()?];
        variable.is_unwritten.then_some((count, shift.into()))
    }

    /// If the body is a line such as `query_i`: whether that is a query, and not a test case.
    fn block_of(&self, body: &Expr) -> Option<bool> {
        let [row] = body.arguments_of(Op::Tuple)? else {
            return None;
        };
        let [Expr::Variable(id, _), _] = row.arguments_of(Op::Tuple)? else {
            return None;
        };
        stands_for_block(&self.picture.variables[*id].name)
    }

    fn next_block(&mut self, within: &[bool]) -> Result<Vec<Node>, Unread> {
        let mut lines = self.waiting.remove(0).lines;
        let Some(first_tag) = tag_of(&lines[0].1) else {
            return self.block(&lines, within);
        };
        let is_format = |block: &&Block| tag_of(&block.lines[0].1).is_some();
        let more = self.waiting.iter().take_while(is_format).count();
        lines.extend(self.waiting.drain(..more).flat_map(|block| block.lines));
        if self.picture.variables.iter().any(|it| it.name == TYPE) {
            let why = format!(
                "only one kind of query may have several formats, and then no value may be named `{TYPE}`"
            );
            return Err(Unread::at(&lines[0].0, &why));
        }
        let id = self.picture.variables.len();
        let kind = if first_tag.number().is_some() {
            Kind::Integer
        } else {
            Kind::Text
        };
        self.picture.variables.push(Variable {
            name: TYPE.to_owned(),
            kind,
            ..Variable::default()
        });
        let placed = self.place(id, 0, within);
        placed.map_err(|why| Unread::at(&lines[0].0, why))?;
        let mut formats: Vec<(Expr, Vec<Node>)> = Vec::new();
        for format in lines.chunk_by(|_, (_, next)| tag_of(next).is_none()) {
            let (mut format, first) = (format.to_vec(), &format[0].0);
            let tag = tag_of(&format[0].1)
                .filter(|tag| tag.number().is_some() == (kind == Kind::Integer));
            let tag = tag.filter(|tag| formats.iter().all(|(known, _)| known != tag));
            let why = "each format must begin with a number of its own, or each with a word";
            let tag = tag.ok_or_else(|| Unread::at(first, why))?;
            format[0].1.remove(0);
            let is_bare = format[0].1.is_empty();
            let mut body = Vec::from_iter(is_bare.then_some(Node::LineEnd));
            body.extend(self.block(&format[usize::from(is_bare)..], within)?);
            formats.push((tag, body));
        }
        let picture = &mut self.picture;
        picture.tags = formats.iter().map(|(tag, _)| tag.clone()).collect();
        let is_a_tag = Op::In.of([&[Expr::Variable(id, Vec::new())], &picture.tags[..]].concat());
        picture.facts.push((lines[0].0.clone(), is_a_tag));
        // What follows a tag is not alone on its line.
        for variable in &mut picture.variables {
            variable.is_alone &= !variable.is_in_query;
        }
        let indexes = Counter::of_blocks(within.len()).collect_vec();
        let choice = Node::Choice(Expr::Variable(id, indexes.clone()), formats);
        Ok(vec![Node::Field(id, indexes), choice])
    }

    fn place(&mut self, id: VariableId, rank: usize, within: &[bool]) -> Result<(), String> {
        let variable = &mut self.picture.variables[id];
        let name = &variable.name;
        let place = (rank, within.len(), within.last() == Some(&true));
        if rank > 0 && stands_for_block(name).is_some() {
            return Err(format!(
                "the picture of each {name} is missing: add a line `Each {name} is:`, and its lines below that"
            ));
        }
        if !self.placed.insert(id)
            && place != (variable.rank, variable.blocks, variable.is_in_query)
        {
            return Err(format!("{name} names two different things: rename one"));
        }
        if rank + within.len() > MOST_INDEXES {
            return Err(format!("{name} has more than {MOST_INDEXES} indexes"));
        }
        (variable.rank, variable.blocks, variable.is_in_query) = place;
        Ok(())
    }

    /// With the indexes of the test case and the query, which a picture leaves out.
    fn in_blocks(&self, expr: Expr) -> Result<Expr, String> {
        let Expr::Variable(id, indexes) = expr else {
            return Ok(expr);
        };
        let variable = &self.picture.variables[id];
        if !self.placed.contains(&id) || variable.rank != indexes.len() {
            let name = &variable.name;
            return Err(format!(
                "{name} counts a list, but does not stand before it. If the input has no {name}, \
                 show what ends the list, as in `A_1 ... A_{name} 0`, or with `EOL` or `EOF`"
            ));
        }
        let indexes = Counter::of_blocks(variable.blocks).chain(indexes);
        Ok(Expr::Variable(id, indexes.collect()))
    }
}

/// What opens one format of a query: a number, a sign, or a word in quotes.
fn tag_of(line: &[Token]) -> Option<Expr> {
    let token = line.first().filter(|token| !token.is_any(&DOTS))?;
    let is_glued = line.get(1).is_some_and(|next| !next.follows_space);
    (!is_glued || !token.is_any(&["(", "["])).then_some(())?;
    match token.lexeme {
        Lexeme::Number => value_of(&token.text).map(Expr::Number),
        Lexeme::Quoted | Lexeme::Symbol => Some(Expr::Text(token.text.clone())),
        Lexeme::Word => None,
    }
}
