//! Reads the Input section's picture into variables and a layout.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::grammar::{Parser, fixed_subscript};
use super::members::Members;
use super::normalize::pattern;
use super::sections::Line;
use super::tokens::{Lexeme, Names, Token, tokenize, value_of};
use super::{MOST_TOKENS, Unread, dots};
use crate::statement::description::{Kind, MOST_INDEXES, Node, Repeat, Variable};
use crate::statement::formula::{Counter, Expr, Op, Step, VariableId};

/// The variable that holds what stands first in a query of several formats.
pub(super) const TYPE: &str = "type";
pub(super) const MOST_VARIABLES: usize = 100;
const CASES: [&str; 3] = ["case", "test", "testcase"];
const QUERIES: [&str; 5] = ["query", "event", "operation", "op", "command"];
const HOW: &str = "write names with spaces between them, and `...` for a list, as in `A_1 ... A_N`";

pub(super) struct Picture {
    pub variables: Vec<Variable>,
    pub layout: Vec<Node>,
    pub tags: Vec<Expr>,
    /// What the picture itself says: the length of a row of letters, and a query's tags.
    pub facts: Vec<(Line, Expr)>,
    /// What only the generator needs to know.
    pub guides: Vec<Expr>,
    /// How constraints name a function's arguments.
    pub members: Option<Members>,
}

/// Which lists are one string, with no spaces between their items.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Joined {
    AsPictured,
    These(BTreeSet<String>),
}

/// The lines of the picture, of a test case or of a query, with the words that led to them.
#[derive(Default)]
struct Block {
    lead: String,
    lines: Vec<(Line, Vec<Token>)>,
}

pub(super) fn is_prose(line: &Line) -> bool {
    const WORDS: &str = "the is are of in each here where follows following format given input line first next then and";
    let words: Vec<_> = line.text.split([' ', ',', ':']).collect();
    let is_english = |word: &&str| {
        WORDS
            .split(' ')
            .any(|known| known.eq_ignore_ascii_case(word))
    };
    let is_long = line.text.len() > 3;
    let is_sentence = is_long && line.text.ends_with([':', '.']) && !line.text.ends_with("..");
    let is_foreign = line
        .text
        .contains(|letter: char| !letter.is_ascii() && letter.is_alphabetic());
    !line.is_set_off
        && (is_sentence || is_foreign || words.len() > 1 && words.iter().any(is_english))
}

pub(super) fn read(lines: &[Line], joined: &Joined) -> Result<Picture, Unread> {
    let mut blocks = blocks(lines)?;
    let mut reader = Reader {
        picture: Picture {
            variables: variables_of(&blocks)?,
            layout: Vec::new(),
            tags: Vec::new(),
            facts: Vec::new(),
            guides: Vec::new(),
            members: None,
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
    // `case` and `query` only stand in for their lines, and are plain words from here on.
    for (id, variable) in reader.picture.variables.iter_mut().enumerate() {
        if !reader.placed.contains(&id) {
            variable.name.clear();
        }
    }
    Ok(reader.picture)
}

fn blocks(lines: &[Line]) -> Result<Vec<Block>, Unread> {
    static INLINE: LazyLock<Regex> = LazyLock::new(|| pattern(r"`(\d[^`]*)`"));
    let has_set_off = lines.iter().any(|line| line.is_set_off);
    let (mut blocks, mut lead) = (Vec::<Block>::new(), Some(String::new()));
    let mut indexed = BTreeSet::new();
    for line in lines {
        let mut texts = vec![line.text.trim_matches('`').to_owned()];
        if is_prose(line) || has_set_off && !line.is_set_off {
            *lead.get_or_insert_default() += &line.text.to_lowercase();
            texts = INLINE
                .captures_iter(&line.text)
                .map(|format| format[1].to_owned())
                .collect();
            texts.retain(|_| line.text.contains("format"));
        } else if line.text.matches('`').count() > 2 || !line.text.ends_with('`') {
            texts = vec![line.text.clone()];
        }
        for text in texts {
            let tokens = tokenize(&with_subscripts(&text, &mut indexed));
            if tokens.len() > MOST_TOKENS {
                return Err(Unread::too_long(line));
            }
            blocks.extend(lead.take().map(|lead| Block {
                lead,
                lines: Vec::new(),
            }));
            if let Some(block) = blocks.last_mut() {
                block.lines.push((line.clone(), tokens));
            }
        }
    }
    blocks.iter_mut().skip(1).for_each(quote_commands);
    // "T, and then T test cases, each of this form" has no `case_1`.
    if let [first, second, ..] = &mut blocks[..]
        && let [(line, count)] = &first.lines[..]
        && count.len() == 1
        && second.lead.contains("case")
    {
        let (line, count) = (line.clone(), count[0].text().to_owned());
        let cases = [
            "case_1".to_owned(),
            "...".to_owned(),
            format!("case_{count}"),
        ];
        first
            .lines
            .extend(cases.map(|text| (line.clone(), tokenize(&text))));
    }
    if blocks.is_empty() {
        return Err(Unread::whole(
            "it has no picture of the input. Under a line `Input`, write the input's lines with \
             names for the values, such as `N` and then `A_1 ... A_N`",
        ));
    }
    Ok(blocks)
}

/// Where the formats of a query are `push x` and `pop`, the first words are no names of values.
fn quote_commands(block: &mut Block) {
    let command = |tokens: &[Token]| {
        let is_plain = |word: &&str| word.len() > 2 && word.starts_with(char::is_lowercase);
        let [word] = items(tokens).first().copied()? else {
            return None;
        };
        let is_quoted = matches!(word.lexeme, Lexeme::Quoted(_));
        word.word()
            .filter(is_plain)
            .or(is_quoted.then(|| word.text()))
            .map(str::to_owned)
    };
    let commands: Option<Vec<_>> = block.lines.iter().map(|(_, line)| command(line)).collect();
    let is_of_queries = QUERIES.iter().any(|word| block.lead.contains(word));
    let commands = commands.filter(|commands| is_of_queries && commands.len() > 1);
    for ((_, tokens), command) in block.lines.iter_mut().zip(commands.unwrap_or_default()) {
        tokens[0].lexeme = Lexeme::Quoted(command);
    }
}

/// Pasting loses subscripts: `A1 ... AN`.
fn with_subscripts(line: &str, indexed: &mut BTreeSet<String>) -> String {
    static FIRST: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([A-Za-z]+)\d+(,[\dA-Za-z]+)*$"));
    let words = line.split(' ').map(|word| {
        indexed.extend(FIRST.captures(word).map(|name| name[1].to_owned()));
        let is_index =
            |rest: &&str| rest.starts_with(char::is_alphanumeric) && !rest.contains(['_', '[']);
        let is_name = word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase());
        let split = indexed
            .iter()
            .rev()
            .find_map(|name| Some((name, word.strip_prefix(name.as_str()).filter(is_index)?)));
        split
            .filter(|_| !is_name)
            .map_or(word.to_owned(), |(name, index)| {
                format!("{name}_{{{index}}}")
            })
    });
    words.collect::<Vec<_>>().join(" ")
}

/// The items of a line, each with its subscripts.
fn items(tokens: &[Token]) -> Vec<&[Token]> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, token) in tokens.iter().enumerate() {
        depth +=
            i32::from(token.is("{") || token.is("[")) - i32::from(token.is("}") || token.is("]"));
        let goes_on = token.is("_")
            || tokens
                .get(at + 1)
                .is_some_and(|next| next.is("_") || next.is("["));
        if depth <= 0 && !goes_on {
            items.push(&tokens[start..=at]);
            start = at + 1;
        }
    }
    items.extend(Some(&tokens[start..]).filter(|rest| !rest.is_empty()));
    items
}

fn variables_of(blocks: &[Block]) -> Result<Vec<Variable>, Unread> {
    let lines = || blocks.iter().flat_map(|block| &block.lines);
    let all_items = || {
        lines().flat_map(|(line, tokens)| items(tokens).into_iter().map(move |item| (line, item)))
    };
    let is_numbered = |item: &&[Token]| item.iter().any(Token::is_number);
    let lists: BTreeSet<_> = all_items()
        .map(|(_, item)| item)
        .filter(is_numbered)
        .map(|item| item[0].text())
        .collect();
    let mut variables: Vec<Variable> = Vec::new();
    for (line, item) in all_items() {
        let Some(word) = item[0].word() else { continue };
        let name = fixed_subscript(item).filter(|_| !lists.contains(word));
        let name = name.map_or(word.to_owned(), |(name, _)| name);
        if variables.iter().all(|known| known.name != name) {
            variables.push(Variable {
                name,
                first_letter: 1,
                ..Variable::default()
            });
        }
        if variables.len() > MOST_VARIABLES {
            return Err(Unread::at(
                line,
                &format!("the picture has more than {MOST_VARIABLES} names"),
            ));
        }
    }
    Ok(variables)
}

struct Reader<'a> {
    picture: Picture,
    joined: &'a Joined,
    /// The variables whose place is known.
    placed: BTreeSet<VariableId>,
    waiting: Vec<Block>,
}

fn line_end() -> Expr {
    Expr::Text("\n".to_owned())
}

/// The unit of a run, with a counter that no list within it has.
fn unit(items: &[Expr]) -> Option<(Expr, Counter)> {
    let unit = Expr::Apply(Op::Tuple, items.to_vec());
    let inner = unit.parts().into_iter().filter_map(|part| match part {
        Expr::Each(steps, _) => Some(steps[0].binds().ilog2() as u8 + 1),
        _ => None,
    });
    let counter = inner.max().unwrap_or(Counter::FIRST_OF_LISTS);
    (counter < Counter::FIRST_NAMED).then_some((unit, Counter(counter)))
}

impl Reader<'_> {
    /// `within` has, for each block around it, whether that is a query.
    fn block(
        &mut self,
        lines: &[(Line, Vec<Token>)],
        within: &[bool],
    ) -> Result<Vec<Node>, Unread> {
        let mut rows = Vec::new();
        for (line, tokens) in lines {
            let is_dots = tokens
                .iter()
                .all(|token| token.is("...") || token.is(":") || token.is("."));
            rows.push(match is_dots {
                true => None,
                false => Some(self.row(tokens).ok_or_else(|| Unread::at(line, HOW))?),
            });
        }
        let Some((first, _)) = lines.first() else {
            return Ok(Vec::new());
        };
        let dots_line = rows
            .iter()
            .position(Option::is_none)
            .map_or(first, |at| &lines[at].0);
        let why = "the lines before and after the dots must be alike but for an index, as `A_1 B_1` and `A_N B_N` are";
        let rows = dots::fold(rows, unit).ok_or_else(|| Unread::at(dots_line, why))?;
        let mut nodes = Vec::new();
        for row in &rows {
            self.lay_out(row, lines, within, &mut nodes)?;
        }
        Ok(nodes)
    }

    /// A line as a tuple of its fields and lists, and its end.
    fn row(&mut self, tokens: &[Token]) -> Option<Expr> {
        let names = Names::new(&self.picture.variables);
        let tokens = names.split_words(tokens, |_| false);
        let (mut fields, mut joined) = (Vec::new(), BTreeSet::new());
        for item in items(&tokens) {
            let parser = Parser::new(item, names, &[]);
            let field = parser.whole(|parser| {
                parser.spreads_lists = false;
                parser.formula_or_dots()
            })?;
            let is_field = matches!(field, None | Some(Expr::Variable(..)));
            if let (false, Some(Some(Expr::Variable(id, indexes)))) =
                (item[0].follows_space, fields.last())
            {
                joined.extend(Some(*id).filter(|_| !Vec::is_empty(indexes)));
            }
            fields.push(is_field.then_some(field)?);
        }
        if let Joined::These(names) = self.joined {
            let is_named = |&id: &VariableId| names.contains(&self.picture.variables[id].name);
            joined = (0..self.picture.variables.len()).filter(is_named).collect();
        }
        // A short string is pictured whole: `S_1S_2S_3`.
        if let [Some(Expr::Variable(id, _)), .., _] = &fields[..]
            && joined.contains(id)
            && fields.iter().all(Option::is_some)
        {
            fields.insert(fields.len() - 1, None);
        }
        let fields = dots::fold(fields, unit)?;
        let fields = fields.iter().map(|field| {
            self.as_string(field, &joined)
                .unwrap_or_else(|| field.clone())
        });
        Some(Expr::Apply(Op::Tuple, fields.chain([line_end()]).collect()))
    }

    /// A joined list as the string and its length, which stays in the picture until it is laid out.
    fn as_string(&mut self, list: &Expr, joined: &BTreeSet<VariableId>) -> Option<Expr> {
        let Expr::Each(steps, body) = list else {
            return None;
        };
        let ([Step::Range(counter, first, last)], [Expr::Variable(id, indexes)]) =
            (&steps[..], body.arguments_of(Op::Tuple)?)
        else {
            return None;
        };
        let (place, indexes) = indexes.split_last().filter(|_| joined.contains(id))?;
        let first = first
            .number()?
            .whole()
            .filter(|_| *place == Expr::Counter(*counter))?;
        let variable = &mut self.picture.variables[*id];
        (variable.kind, variable.first_letter) = (Kind::Text, first);
        let string = Expr::Variable(*id, indexes.to_vec());
        Some(Expr::Apply(
            Op::Length,
            vec![string, last.clone().plus(1 - first)],
        ))
    }

    fn lay_out(
        &mut self,
        part: &Expr,
        lines: &[(Line, Vec<Token>)],
        within: &[bool],
        nodes: &mut Vec<Node>,
    ) -> Result<(), Unread> {
        let name = part
            .variables()
            .next()
            .map(|id| self.picture.variables[id].name.clone());
        let has_name = |tokens: &[Token]| {
            tokens.iter().any(|token| {
                name.as_deref()
                    .is_some_and(|name| name.split('_').next() == Some(token.text()))
            })
        };
        let (line, _) = lines
            .iter()
            .find(|(_, tokens)| has_name(tokens))
            .unwrap_or(&lines[0]);
        match part {
            Expr::Apply(Op::Tuple, parts) => {
                if let [only, end] = &parts[..]
                    && *end == line_end()
                    && matches!(only, Expr::Variable(..) | Expr::Apply(Op::Length, _))
                    && let Some(id) = only.variables().next()
                {
                    self.picture.variables[id].is_alone = true;
                }
                for part in parts {
                    self.lay_out(part, lines, within, nodes)?;
                }
            }
            Expr::Apply(_, string) => {
                self.lay_out(&string[0], lines, within, nodes)?;
                let length = Expr::apply(Op::Length, [string[0].clone()]);
                let fact = Expr::apply(Op::Equal, [length, string[1].clone()]);
                self.picture.facts.push((line.clone(), fact));
            }
            Expr::Variable(id, indexes) => {
                self.place(*id, indexes.len(), within)
                    .map_err(|why| Unread::at(line, &why))?;
                let field = self.in_blocks(part).map_err(|why| Unread::at(line, &why))?;
                nodes.push(Node::Field(
                    *id,
                    field.children().into_iter().cloned().collect(),
                ));
            }
            Expr::Each(steps, body) => {
                let [Step::Range(counter, first, last)] = &steps[..] else {
                    return Err(Unread::at(line, HOW));
                };
                let [first, last] = [first, last]
                    .map(|end| self.in_blocks(end).map_err(|why| Unread::at(line, &why)));
                let mut repeat = Repeat {
                    counter: *counter,
                    first: first?,
                    last: last?,
                    body: Vec::new(),
                };
                match self.block_of(body).filter(|_| !self.waiting.is_empty()) {
                    Some(is_query) => {
                        repeat.counter = Counter(within.len() as u8);
                        if repeat.counter.0 >= Counter::FIRST_OF_LISTS {
                            return Err(Unread::at(
                                line,
                                "test cases and queries may nest only two deep",
                            ));
                        }
                        repeat.body = self.next_block(&[within, &[is_query]].concat())?;
                    }
                    None => self.lay_out(body, lines, within, &mut repeat.body)?,
                }
                nodes.push(Node::Repeat(repeat));
            }
            _ => nodes.push(Node::LineEnd),
        }
        Ok(())
    }

    /// If the body is a line such as `query_i`: whether that is a query, and not a test case.
    fn block_of(&self, body: &Expr) -> Option<bool> {
        let [row] = body.arguments_of(Op::Tuple)? else {
            return None;
        };
        let [Expr::Variable(id, _), _] = row.arguments_of(Op::Tuple)? else {
            return None;
        };
        let name = self.picture.variables[*id].name.to_lowercase();
        let is_query = QUERIES.contains(&name.as_str());
        (is_query || CASES.contains(&name.as_str())).then_some(is_query)
    }

    fn next_block(&mut self, within: &[bool]) -> Result<Vec<Node>, Unread> {
        let mut lines = self.waiting.remove(0).lines;
        let Some(first_tag) = tag_of(&lines[0].1) else {
            return self.block(&lines, within);
        };
        while self
            .waiting
            .first()
            .is_some_and(|block| tag_of(&block.lines[0].1).is_some())
        {
            lines.extend(self.waiting.remove(0).lines);
        }
        let taken = Names::new(&self.picture.variables).variable(TYPE);
        if taken.is_some() {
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
        self.place(id, 0, within)
            .map_err(|why| Unread::at(&lines[0].0, &why))?;
        let mut formats: Vec<(Expr, Vec<Node>)> = Vec::new();
        for format in lines.chunk_by(|_, (_, next)| tag_of(next).is_none()) {
            let (mut format, first) = (format.to_vec(), &format[0].0);
            let tag = tag_of(&format[0].1)
                .filter(|tag| tag.number().is_some() == (kind == Kind::Integer));
            let tag = tag.filter(|tag| formats.iter().all(|(known, _)| known != tag));
            let tag = tag.ok_or_else(|| {
                Unread::at(
                    first,
                    "each format must begin with a number of its own, or each with a word",
                )
            })?;
            format[0].1.remove(0);
            let is_bare = format[0].1.is_empty();
            let mut body = Vec::from_iter(is_bare.then_some(Node::LineEnd));
            body.extend(self.block(&format[usize::from(is_bare)..], within)?);
            formats.push((tag, body));
        }
        self.picture.tags = formats.iter().map(|(tag, _)| tag.clone()).collect();
        let is_a_tag = [&[Expr::Variable(id, Vec::new())], &self.picture.tags[..]].concat();
        self.picture
            .facts
            .push((lines[0].0.clone(), Expr::apply(Op::In, is_a_tag)));
        // What follows a tag is not alone on its line.
        (self.picture.variables.iter_mut())
            .for_each(|variable| variable.is_alone &= !variable.is_in_query);
        let indexes: Vec<_> = (0..within.len() as u8)
            .map(|at| Expr::Counter(Counter(at)))
            .collect();
        Ok(vec![
            Node::Field(id, indexes.clone()),
            Node::Choice(Expr::Variable(id, indexes), formats),
        ])
    }

    fn place(&mut self, id: VariableId, rank: usize, within: &[bool]) -> Result<(), String> {
        let variable = &mut self.picture.variables[id];
        let name = &variable.name;
        let place = (rank, within.len(), within.last() == Some(&true));
        if [&CASES[..], &QUERIES]
            .concat()
            .contains(&name.to_lowercase().as_str())
            && rank > 0
        {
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
    fn in_blocks(&self, expr: &Expr) -> Result<Expr, String> {
        let expr = expr.try_map(|child| self.in_blocks(child))?;
        let Expr::Variable(id, indexes) = expr else {
            return Ok(expr);
        };
        let variable = &self.picture.variables[id];
        if !self.placed.contains(&id) || variable.rank != indexes.len() {
            return Err(format!(
                "{} counts a list, but does not stand before it",
                variable.name
            ));
        }
        let blocks = (0..variable.blocks as u8).map(|at| Expr::Counter(Counter(at)));
        Ok(Expr::Variable(id, blocks.chain(indexes).collect()))
    }
}

/// What opens one format of a query: a number, a sign, or a word in quotes.
fn tag_of(line: &[Token]) -> Option<Expr> {
    match &line.first()?.lexeme {
        Lexeme::Number(number) => value_of(number).map(Expr::Number),
        Lexeme::Symbol(sign) if ["...", ":", "."].contains(&sign.as_str()) => None,
        Lexeme::Quoted(tag) | Lexeme::Symbol(tag) => Some(Expr::Text(tag.clone())),
        Lexeme::Word(_) => None,
    }
}
