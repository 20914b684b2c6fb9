//! The exact notation: arithmetic, with names and their indexes. `conditions` builds on it.

use super::dots;
use super::tokens::{Lexeme, Names, Token, value_of};
use crate::statement::formula::{Counter, Expr, Op, Step, VariableId};
use crate::statement::number::Number;

/// How deeply brackets may nest.
pub(super) const MOST_DEPTH: usize = 20;
/// Brackets are read twice, as a formula and as a condition, so a line's work needs a bound.
const MOST_STEPS: usize = 20_000;

/// Each method gives `None` where the tokens are not of its form.
pub(super) struct Parser<'a> {
    pub tokens: &'a [Token],
    pub at: usize,
    pub names: Names<'a>,
    /// What stands first in each format of a query.
    pub tags: &'a [Expr],
    depth: usize,
    steps_left: usize,
    next_counter: u8,
    is_in_bars: bool,
    /// Whether a list's name without an index stands for all its items.
    pub spreads_lists: bool,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token], names: Names<'a>, tags: &'a [Expr]) -> Self {
        Self {
            tokens,
            at: 0,
            names,
            tags,
            depth: 0,
            steps_left: MOST_STEPS,
            next_counter: Counter::FIRST_UNNAMED,
            is_in_bars: false,
            spreads_lists: true,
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

    pub fn expect(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    pub fn spend(&mut self, steps: usize) -> Option<()> {
        let left = self.steps_left.checked_sub(steps);
        self.steps_left = left.unwrap_or(0);
        left.map(drop)
    }

    /// Goes back to where it was unless `part` is there.
    pub fn attempt<T>(&mut self, part: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.spend(1).filter(|()| self.depth < 3 * MOST_DEPTH)?;
        let before = (self.at, self.next_counter);
        self.depth += 1;
        let made = part(self);
        self.depth -= 1;
        if made.is_none() {
            (self.at, self.next_counter) = before;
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
        let counter =
            Some(Counter(self.next_counter)).filter(|counter| counter.0 < Counter::COUNT)?;
        self.next_counter += 1;
        Some(counter)
    }

    pub fn fold_dots(&mut self, items: Vec<Option<Expr>>) -> Option<Vec<Expr>> {
        if items.iter().all(Option::is_some) {
            return items.into_iter().collect();
        }
        // `A_1, ..., A_N, B_1, ..., B_N` may share a counter, as the runs do not nest.
        let counter = self.new_counter()?;
        dots::fold(items, |unit| match unit {
            [only] => Some((only.clone(), counter)),
            _ => Some((Expr::apply(Op::Every, unit), counter)),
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
                terms.push(if parser.eat("+") {
                    if parser.eat("...") {
                        None
                    } else {
                        Some(parser.product()?)
                    }
                } else if parser.eat("-") {
                    Some(Expr::apply(Op::Negate, [parser.product()?]))
                } else {
                    return Some(Expr::apply(Op::Add, parser.fold_dots(terms)?));
                });
            }
        })
    }

    fn product(&mut self) -> Option<Expr> {
        let mut product = self.signed()?;
        // Each factor makes the formula deeper.
        for _ in 0..MOST_DEPTH {
            let signs = [("*", Op::Multiply), ("/", Op::Divide), ("%", Op::Remainder)];
            let (op, factor) = if let Some((_, op)) = signs.iter().find(|(sign, _)| self.eat(sign))
            {
                (*op, self.signed()?)
            } else if let Some(factor) = self.unsigned_factor() {
                (Op::Multiply, factor)
            } else {
                return Some(product);
            };
            product = Expr::apply(op, [product, factor]);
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
            return Some(Expr::apply(Op::Negate, [self.power()?]));
        }
        self.power()
    }

    fn power(&mut self) -> Option<Expr> {
        let base = self.primary()?;
        if self.eat("^") {
            return Some(Expr::apply(Op::Power, [base, self.attempt(Self::signed)?]));
        }
        Some(base)
    }

    fn primary(&mut self) -> Option<Expr> {
        self.spend(1)?;
        let token = self.peek()?;
        let literal = match &token.lexeme {
            Lexeme::Number(text)
                if text.starts_with('0') && text.len() > 1 && !text.contains('.') =>
            {
                Expr::Text(text.clone())
            }
            // One that is too large stays a power, and is named as such later.
            Lexeme::Number(text) => value_of(text).map_or_else(too_large, Expr::Number),
            Lexeme::Quoted(text) => Expr::Text(text.clone()),
            Lexeme::Word(word) => return self.attempt(|parser| parser.named(word)),
            Lexeme::Symbol(_) => return self.bracketed(),
        };
        self.at += 1;
        Some(literal)
    }

    fn bracketed(&mut self) -> Option<Expr> {
        if let Some(inside) = self.between(["|", "|"], Self::formula) {
            return Some(Expr::apply(Op::Abs, [inside]));
        }
        let is_set = self.is_at("{");
        let mut items = self.between(if is_set { ["{", "}"] } else { ["(", ")"] }, Self::list)?;
        Some(match &items[..] {
            items if items.iter().any(|item| matches!(item, Expr::Each(..))) => {
                Expr::apply(Op::Every, items)
            }
            [_] => items.remove(0),
            [_, _] if is_set => Expr::apply(
                Op::Tuple,
                [Op::Min, Op::Max].map(|op| Expr::apply(op, &items[..])),
            ),
            _ if is_set => return None,
            _ => Expr::apply(Op::Tuple, items),
        })
    }

    fn named(&mut self, word: &str) -> Option<Expr> {
        if let Some(id) = self.name_with_fixed_subscript() {
            return self.indexed(id);
        }
        self.at += 1;
        let counter = self
            .names
            .counter(word)
            .filter(|_| !self.is_at("_") && !self.is_at("["));
        match (counter, self.names.variable(word)) {
            (Some(counter), _) => Some(Expr::Counter(counter)),
            (None, Some(id)) => self.indexed(id),
            (None, None) => self.function(word),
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
        if missing == 0 || !self.spreads_lists {
            return Some(Expr::Variable(id, indexes));
        }
        for _ in 0..missing {
            indexes.push(Expr::Counter(self.new_counter()?));
        }
        Some(Expr::apply(
            Op::Every,
            [over_own_counters(Expr::Variable(id, indexes))],
        ))
    }

    fn function(&mut self, name: &str) -> Option<Expr> {
        let op = match name {
            "sum" | "total" => Op::Add,
            "product" => Op::Multiply,
            "min" => Op::Min,
            "max" => Op::Max,
            "gcd" => Op::Gcd,
            "count" => return self.between(["(", ")"], Self::count),
            _ => return plain_function(name, self.between(["(", ")"], Self::list)?, self.tags),
        };
        if matches!(op, Op::Add | Op::Multiply) && self.eat("_") {
            let range = self.range_of_sum()?;
            let term = Expr::Each(vec![range], Box::new(self.product()?));
            return Some(Expr::apply(op, [term]));
        }
        let arguments = self.between(["(", ")"], Self::list);
        let arguments = arguments.or_else(|| self.between(["{", "}"], Self::list));
        let arguments =
            arguments.or_else(|| Some(vec![self.product().filter(|_| op == Op::Add)?]))?;
        let arguments = flattened(arguments);
        let is_alone = arguments.len() == 1;
        let spread = |argument| match argument {
            Expr::Each(..) if name != "total" => argument,
            argument if name == "total" => {
                let inner = Expr::apply(Op::Add, [argument]);
                Expr::Each(vec![Step::Implied(true)], Box::new(inner))
            }
            argument if is_alone || op == Op::Add && argument.free_counters() != 0 => {
                over_own_counters(argument)
            }
            argument => argument,
        };
        Some(Expr::apply(
            op,
            arguments.into_iter().map(spread).collect::<Vec<_>>(),
        ))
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
        Some(Step::Range(counter, first, last))
    }

    /// `count(S, "x")`, or `count(A_i > 0)`.
    fn count(&mut self) -> Option<Expr> {
        let of_value = self.attempt(|parser| {
            let subjects = parser.formula()?;
            parser.expect(",")?;
            let value = parser.members()?;
            let [value] = &value[..] else { return None };
            let count = |item: &Expr| Expr::apply(Op::Count, [item.clone(), value.clone()]);
            let counts = flattened(vec![subjects])
                .into_iter()
                .map(|item| match item {
                    Expr::Each(steps, body) => {
                        Expr::apply(Op::Add, [Expr::Each(steps, Box::new(count(&body)))])
                    }
                    // One letter of a grid stands for all of them.
                    Expr::Variable(id, ref indexes)
                        if indexes.len() > parser.names.variables[id].rank
                            && item.free_counters() != 0 =>
                    {
                        Expr::apply(Op::Add, [over_own_counters(count(&item))])
                    }
                    item => count(&item),
                });
            let mut counts: Vec<_> = counts.collect();
            Some(if counts.len() == 1 {
                counts.remove(0)
            } else {
                Expr::apply(Op::Every, counts)
            })
        });
        of_value.or_else(|| {
            let holds = Expr::apply(Op::Holds, [self.condition()?]);
            Some(Expr::apply(Op::Add, [over_own_counters(holds)]))
        })
    }
}

fn plain_function(name: &str, arguments: Vec<Expr>, tags: &[Expr]) -> Option<Expr> {
    let negated = |argument| Expr::apply(Op::Negate, [argument]);
    Some(match (name, &arguments[..]) {
        ("each", _) => Expr::apply(Op::Every, arguments),
        ("len", [Expr::Apply(Op::Every, items)]) => {
            let length = |item: &Expr| Expr::apply(Op::Length, [item.clone()]);
            let lengths = items.iter().map(|item| match item {
                Expr::Each(steps, body) => Expr::Each(steps.clone(), Box::new(length(body))),
                item => length(item),
            });
            Expr::apply(Op::Every, lengths.collect::<Vec<_>>())
        }
        ("len", [_]) => Expr::apply(Op::Length, arguments),
        ("abs", [_]) => Expr::apply(Op::Abs, arguments),
        ("floor", [_]) => Expr::apply(Op::Floor, arguments),
        ("ceil", [only]) => negated(Expr::apply(Op::Floor, [negated(only.clone())])),
        ("letter", [_, _]) => Expr::apply(Op::Letter, arguments),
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
        [name, mark, open, subscript, close, ..]
            if mark.is("_") && open.is("{") && close.is("}") =>
        {
            (name, subscript, 5)
        }
        [name, mark, subscript, ..] if mark.is("_") => (name, subscript, 3),
        _ => return None,
    };
    Some((format!("{}_{}", name.word()?, subscript.word()?), length))
}

fn too_large() -> Expr {
    Expr::Apply(
        Op::Power,
        vec![Expr::whole(10), Expr::Number(Number::from(39))],
    )
}

pub(super) fn over_own_counters(body: Expr) -> Expr {
    Expr::Each(vec![Step::Implied(false)], Box::new(body))
}

/// The items, with those of any list among them.
pub(super) fn flattened(items: Vec<Expr>) -> Vec<Expr> {
    match Expr::apply(Op::Every, items) {
        Expr::Apply(_, items) => items,
        other => vec![other],
    }
}
