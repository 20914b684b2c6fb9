//! The exact notation: arithmetic, with names and their indexes. `conditions` builds on it.

use super::dots;
use super::tokens::{Lexeme, Names, Token, value_of};
use crate::statement::formula::{Counter, Expr, Op, Step, VariableId};

/// How deeply brackets may nest.
pub(super) const MOST_DEPTH: usize = 20;
/// Brackets are read twice, as a formula and as a condition, so a line's work needs a bound.
const MOST_STEPS: usize = 20_000;

/// Each method gives `None` where the tokens are not of its form.
#[derive(Default)]
pub(super) struct Parser<'a> {
    pub tokens: &'a [Token],
    pub at: usize,
    pub names: Names<'a>,
    /// What stands first in each format of a query.
    pub tags: &'a [Expr],
    depth: usize,
    steps: usize,
    /// How many unnamed counters it has handed out.
    counters: u8,
    is_in_bars: bool,
    /// Outside a picture, a list's name without an index stands for all its items.
    pub is_in_picture: bool,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token], names: Names<'a>, tags: &'a [Expr]) -> Self {
        Self {
            tokens,
            names,
            tags,
            ..Self::default()
        }
    }

    /// What `part` makes of all the tokens.
    pub fn whole<T>(mut self, part: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        part(&mut self).filter(|_| self.at == self.tokens.len())
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    pub fn is_at(&self, text: &str) -> bool {
        self.peek().is_some_and(|token| token.is(text))
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_there = self.is_at(text);
        self.at += usize::from(is_there);
        is_there
    }

    /// The meaning of the one that is there.
    pub fn eat_any<T: Copy>(&mut self, meanings: &[(&str, T)]) -> Option<T> {
        Some(meanings.iter().find(|(text, _)| self.eat(text))?.1)
    }

    pub fn expect(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps += steps;
        (self.steps <= MOST_STEPS).then_some(())
    }

    /// Goes back to where it was unless `part` is there.
    pub fn attempt<T>(&mut self, part: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.spend(1).filter(|()| self.depth < 3 * MOST_DEPTH)?;
        let before = (self.at, self.counters);
        self.depth += 1;
        let made = part(self);
        self.depth -= 1;
        if made.is_none() {
            (self.at, self.counters) = before;
        }
        made
    }

    pub fn between<T>(
        &mut self,
        [open, close]: [&str; 2],
        part: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        if !self.is_at(open) {
            return None;
        }
        let was_in_bars = std::mem::replace(&mut self.is_in_bars, open == "|");
        let made = self.attempt(|parser| {
            parser.at += 1;
            part(parser).filter(|_| parser.eat(close))
        });
        self.is_in_bars = was_in_bars;
        made
    }

    pub fn new_counter(&mut self) -> Option<Counter> {
        let number = Counter::FIRST_UNNAMED + self.counters;
        self.counters += u8::from(number < Counter::COUNT);
        (number < Counter::COUNT).then_some(Counter(number))
    }

    pub fn fold_dots(&mut self, items: Vec<Option<Expr>>) -> Option<Vec<Expr>> {
        if items.iter().all(Option::is_some) {
            return items.into_iter().collect();
        }
        // `A_1, ..., A_N, B_1, ..., B_N` may share a counter, as the runs do not nest.
        let counter = self.new_counter()?;
        dots::fold(items, |unit| match unit {
            [only] => Some((only.clone(), counter)),
            _ => Some((Op::Every.of(unit.to_vec()), counter)),
        })
    }

    /// A formula, or `None` within for `...`.
    pub fn formula_or_dots(&mut self) -> Option<Option<Expr>> {
        if self.eat("...") {
            Some(None)
        } else {
            self.formula().map(Some)
        }
    }

    /// Formulas with commas between them.
    pub fn list(&mut self) -> Option<Vec<Expr>> {
        let mut items = vec![self.formula_or_dots()?];
        while self.eat(",") || self.is_at("...") || items.last() == Some(&None) {
            items.push(self.formula_or_dots()?);
        }
        self.fold_dots(items)
    }

    pub fn formula(&mut self) -> Option<Expr> {
        self.attempt(|parser| {
            let mut terms = vec![Some(parser.product()?)];
            loop {
                terms.push(match parser.eat_any(&[("+", true), ("-", false)]) {
                    Some(true) if parser.eat("...") => None,
                    Some(true) => Some(parser.product()?),
                    Some(false) => Some(Op::Negate.of([parser.product()?])),
                    None => return Some(Op::Add.of(parser.fold_dots(terms)?)),
                });
            }
        })
    }

    fn product(&mut self) -> Option<Expr> {
        let mut product = self.signed()?;
        // Each factor makes the formula deeper.
        for _ in 0..MOST_DEPTH {
            let signs = [("*", Op::Multiply), ("/", Op::Divide), ("%", Op::Remainder)];
            if let Some(op) = self.eat_any(&signs) {
                product = op.of([product, self.signed()?]);
            } else if let Some(factor) = self.unsigned_factor() {
                product = Op::Multiply.of([product, factor]);
            } else {
                return Some(product);
            }
        }
        None
    }

    /// The `N` of `2N`, or the bracket of `N (N - 1)`.
    fn unsigned_factor(&mut self) -> Option<Expr> {
        let next = self.peek()?;
        let is_close =
            !next.follows_space && (next.word().is_some() || next.is("|") && !self.is_in_bars);
        (is_close || next.is("(")).then(|| self.attempt(Self::power))?
    }

    fn signed(&mut self) -> Option<Expr> {
        if self.eat("-") {
            return Some(Op::Negate.of([self.power()?]));
        }
        self.power()
    }

    fn power(&mut self) -> Option<Expr> {
        let base = self.primary()?;
        if self.eat("^") {
            return Some(Op::Power.of([base, self.attempt(Self::signed)?]));
        }
        Some(base)
    }

    fn primary(&mut self) -> Option<Expr> {
        self.spend(1)?;
        let Token { lexeme, text, .. } = self.peek()?;
        let is_padded = text.starts_with('0') && text.len() > 1 && !text.contains('.');
        // One that is too large stays a power, and is named as such later.
        let too_large = || Op::Power.of([10, 39].map(Expr::whole));
        let literal = match lexeme {
            Lexeme::Number if !is_padded => value_of(text).map_or_else(too_large, Expr::Number),
            Lexeme::Number | Lexeme::Quoted => Expr::Text(text.clone()),
            Lexeme::Word => return self.attempt(|parser| parser.named(text)),
            Lexeme::Symbol => return self.bracketed(),
        };
        self.at += 1;
        Some(literal)
    }

    fn bracketed(&mut self) -> Option<Expr> {
        if let Some(inside) = self.between(["|", "|"], Self::formula) {
            return Some(Op::Abs.of([inside]));
        }
        let is_set = self.is_at("{");
        let mut items = self.between(if is_set { ["{", "}"] } else { ["(", ")"] }, Self::list)?;
        Some(match items.len() {
            _ if items.iter().any(Expr::is_many) => Op::Every.of(items),
            1 => items.remove(0),
            2 if is_set => unordered(&items),
            _ if is_set => return None,
            _ => Op::Tuple.of(items),
        })
    }

    fn named(&mut self, word: &str) -> Option<Expr> {
        if let Some(id) = self.name_with_fixed_subscript() {
            return self.indexed(id);
        }
        self.at += 1;
        let is_indexed = self.is_at("_") || self.is_at("[");
        // A query's own `w` may stand beside a list `w_i`.
        let bare = self.names.variables.iter().rposition(|it| it.name == word);
        let variable = bare.filter(|_| !is_indexed).or(self.names.variable(word));
        match (self.names.counter(word), variable) {
            (Some(counter), _) if !is_indexed => Some(Expr::Counter(counter)),
            (_, Some(id)) => self.indexed(id),
            (_, None) => {
                let tag = Expr::Text(word.to_owned());
                let is_tag = self.tags.contains(&tag) && !self.is_at("(");
                is_tag.then_some(tag).or_else(|| self.function(word))
            }
        }
    }

    /// `S_x`, where the picture has no list `S`.
    fn name_with_fixed_subscript(&mut self) -> Option<VariableId> {
        self.attempt(|parser| {
            let (name, length) = fixed_subscript(&parser.tokens[parser.at..])?;
            parser.at += length;
            parser.names.variable(&name)
        })
    }

    fn indexed(&mut self, id: VariableId) -> Option<Expr> {
        let mut indexes = Vec::new();
        if self.eat("_") {
            indexes = match self.between(["{", "}"], Self::list) {
                Some(indexes) => indexes,
                None => vec![self.primary()?],
            };
        }
        while let Some(more) = self.between(["[", "]"], Self::list) {
            indexes.extend(more);
        }
        let missing = self.names.variables[id].rank.saturating_sub(indexes.len());
        if missing == 0 || self.is_in_picture {
            return Some(Expr::Variable(id, indexes));
        }
        for _ in 0..missing {
            indexes.push(Expr::Counter(self.new_counter()?));
        }
        Some(Op::Every.of([over_own_counters(Expr::Variable(id, indexes))]))
    }

    fn function(&mut self, name: &str) -> Option<Expr> {
        let op = match name {
            "sum" | "total" => Op::Add,
            "product" => Op::Multiply,
            "min" => Op::Min,
            "max" => Op::Max,
            "gcd" => Op::Gcd,
            "before" => {
                let holds = |parser: &mut Self| Some(Op::Holds.of([parser.condition()?]));
                let term = self.between(["(", ")"], holds);
                return Some(
                    Op::Before.of([term.or_else(|| self.between(["(", ")"], Self::formula))?]),
                );
            }
            "count" => return self.between(["(", ")"], Self::count),
            _ => return plain_function(name, self.between(["(", ")"], Self::list)?, self.tags),
        };
        if matches!(op, Op::Add | Op::Multiply) && self.eat("_") {
            let range = self.range_of_sum()?;
            let term = Expr::each(range, self.product()?);
            return Some(op.of([term]));
        }
        let arguments = self.between(["(", ")"], Self::list);
        let arguments = arguments.or_else(|| self.between(["{", "}"], Self::list));
        let arguments =
            arguments.or_else(|| Some(vec![self.product().filter(|_| op == Op::Add)?]))?;
        let arguments = flattened(arguments);
        let is_alone = arguments.len() == 1;
        let spread = |argument: Expr| match name {
            "total" => Expr::each(Step::Implied(true), Op::Add.of([argument])),
            _ if argument.is_many() => argument,
            _ if is_alone || op == Op::Add && argument.free_counters() != 0 => {
                over_own_counters(argument)
            }
            _ => argument,
        };
        Some(op.of(arguments.into_iter().map(spread)))
    }

    /// `{i=1}^N` or `{1 <= i <= N}`.
    fn range_of_sum(&mut self) -> Option<Step> {
        let (one, is_chain, other, last) = self.between(["{", "}"], |parser| {
            let one = parser.formula()?;
            let is_chain = parser.eat("<=");
            let other = (is_chain || parser.eat("=")).then(|| parser.formula())??;
            let last = is_chain.then(|| parser.expect("<=").and_then(|()| parser.formula()));
            Some((one, is_chain, other, last.flatten()))
        })?;
        let (counter, first) = if is_chain { (other, one) } else { (one, other) };
        let last = last.or_else(|| self.expect("^").and_then(|()| self.primary()))?;
        let (counter, 0) = counter.shifted_counter()? else {
            return None;
        };
        Some(Step::Range(counter, [first, last]))
    }

    /// `count(S, "x")`, or `count(A_i > 0)`.
    fn count(&mut self) -> Option<Expr> {
        let of_value = self.attempt(|parser| {
            let subjects = parser.formula()?;
            parser.expect(",")?;
            let value = parser.members()?;
            let [value] = &value[..] else { return None };
            let count = |item: &Expr| Op::Count.of([item.clone(), value.clone()]);
            let rank = |id: VariableId| parser.names.variables[id].rank;
            let counts = flattened(vec![subjects])
                .into_iter()
                .map(|item| match &item {
                    Expr::Each(..) => Op::Add.of([for_each_item(&item, count)]),
                    // One letter of a grid stands for all of them.
                    Expr::Variable(id, at) if at.len() > rank(*id) && item.free_counters() != 0 => {
                        Op::Add.of([over_own_counters(count(&item))])
                    }
                    item => count(item),
                });
            Some(one_or_every(counts.collect()))
        });
        of_value.or_else(|| {
            let holds = Op::Holds.of([self.condition()?]);
            Some(Op::Add.of([over_own_counters(holds)]))
        })
    }
}

fn plain_function(name: &str, arguments: Vec<Expr>, tags: &[Expr]) -> Option<Expr> {
    let negated = |argument| Op::Negate.of([argument]);
    Some(match (name, &arguments[..]) {
        ("each", _) => Op::Every.of(arguments),
        ("len", [Expr::Apply(Op::Every, items)]) => {
            let length = |item: &Expr| Op::Length.of([item.clone()]);
            Op::Every.of(items.iter().map(|item| for_each_item(item, length)))
        }
        ("len", [_]) => Op::Length.of(arguments),
        ("abs", [_]) => Op::Abs.of(arguments),
        ("floor", [_]) => Op::Floor.of(arguments),
        ("ceil", [only]) => negated(Op::Floor.of([negated(only.clone())])),
        ("letter", [_, _]) => Op::Letter.of(arguments),
        ("tag", [Expr::Number(place)]) => {
            tags.get(usize::try_from(place.whole()? - 1).ok()?)?.clone()
        }
        _ => return None,
    })
}

/// The name that the tokens begin with, if that is a word with a word as its subscript, and its
/// length in tokens.
pub(super) fn fixed_subscript(tokens: &[Token]) -> Option<(String, usize)> {
    let (name, subscript, length) = match tokens {
        [name, _, open, inner, close, ..] if open.is("{") && close.is("}") => (name, inner, 5),
        [name, _, subscript, ..] => (name, subscript, 3),
        _ => return None,
    };
    let name = format!("{}_{}", name.word()?, subscript.word()?);
    tokens[1].is("_").then_some((name, length))
}

pub(super) fn over_own_counters(body: Expr) -> Expr {
    Expr::each(Step::Implied(false), body)
}

/// Changes one item, or each of many.
fn for_each_item(items: &Expr, change: impl Fn(&Expr) -> Expr) -> Expr {
    match items {
        Expr::Each(steps, item) => Expr::Each(steps.clone(), Box::new(change(item))),
        item => change(item),
    }
}

/// A pair whose order does not count.
pub(super) fn unordered(pair: &[Expr]) -> Expr {
    Op::Tuple.of([Op::Min, Op::Max].map(|op| op.of(pair.to_vec())))
}

pub(super) fn one_or_every(mut items: Vec<Expr>) -> Expr {
    match &items[..] {
        [only] if !only.is_many() => items.remove(0),
        _ => Op::Every.of(items),
    }
}

/// The items, with those of any list among them.
pub(super) fn flattened(items: Vec<Expr>) -> Vec<Expr> {
    match Op::Every.of(items) {
        Expr::Apply(_, items) => items,
        other => vec![other],
    }
}
