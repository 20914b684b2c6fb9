//! Formulas over an input's variables. A condition is a formula whose value is a truth.

use super::number::Number;

/// A variable's place in the description's list.
pub(super) type VariableId = usize;

/// A name that runs over indexes, such as `i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Counter(pub u8);

impl Counter {
    /// The first numbers count test cases and queries, and the next ones the picture's lists.
    pub const FIRST_OF_LISTS: u8 = 2;
    pub const FIRST_NAMED: u8 = 6;
    const FIRST_PRIMED: u8 = Self::FIRST_NAMED + 26;
    pub const FIRST_UNNAMED: u8 = Self::FIRST_PRIMED + 6;
    pub const COUNT: u8 = 64;

    /// `a` to `z`, and `i'` to `n'`.
    pub fn named(name: &str) -> Option<Self> {
        match *name.as_bytes() {
            [letter @ b'a'..=b'z'] => Some(Self(Self::FIRST_NAMED + letter - b'a')),
            [letter @ b'i'..=b'n', b'\''] => Some(Self(Self::FIRST_PRIMED + letter - b'i')),
            _ => None,
        }
    }

    pub fn name(self) -> String {
        let letter = |first: u8, from: u8| char::from(first + (self.0 - from));
        match self.0 {
            0..Self::FIRST_OF_LISTS => "case".to_owned(),
            Self::FIRST_OF_LISTS..Self::FIRST_NAMED => letter(b'i', Self::FIRST_OF_LISTS).into(),
            Self::FIRST_NAMED..Self::FIRST_PRIMED => letter(b'a', Self::FIRST_NAMED).into(),
            Self::FIRST_PRIMED..Self::FIRST_UNNAMED => {
                format!("{}'", letter(b'i', Self::FIRST_PRIMED))
            }
            number => format!("k{}", number - Self::FIRST_UNNAMED + 1),
        }
    }

    pub fn bit(self) -> Counters {
        1 << self.0
    }

    pub fn all_in(counters: Counters) -> impl Iterator<Item = Self> {
        (0..Self::COUNT)
            .map(Self)
            .filter(move |counter| counter.bit() & counters != 0)
    }

    /// The indexes that so many blocks give to what is in them.
    pub fn of_blocks(count: usize) -> impl Iterator<Item = Expr> {
        (0..count as u8).map(|at| Expr::Counter(Self(at)))
    }
}

/// A set of counters, one bit for each.
pub(super) type Counters = u64;
/// Those that count test cases and queries. A statement leaves them unwritten.
pub(super) const OF_BLOCKS: Counters = (1 << Counter::FIRST_OF_LISTS) - 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Expr {
    Number(Number),
    Text(String),
    Counter(Counter),
    Variable(VariableId, Vec<Expr>),
    Apply(Op, Vec<Expr>),
    /// As an argument it stands for many: `A_1, ..., A_N`.
    Each(Vec<Step>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Op {
    Add,
    Negate,
    Multiply,
    Divide,
    Power,
    Remainder,
    Min,
    Max,
    Gcd,
    Abs,
    Floor,
    Length,
    /// Of a string, and a place in it from 1 on.
    Letter,
    /// How often the second argument is a letter of the first.
    Count,
    /// 1 if its condition holds, and else 0.
    Holds,
    Tuple,
    Less,
    AtMost,
    Equal,
    Unequal,
    /// The first argument is one of the others.
    In,
    /// The first argument has only letters of the second.
    Letters,
    Prime,
    Distinct,
    /// Of the first vertex, the last one, and the edges as tuples.
    Connected,
    /// Of directed edges, as tuples.
    Acyclic,
    /// Of undirected ones.
    Forest,
    /// A string's brackets match, whatever stands between them.
    Balanced,
    /// Each item of the first list is in the second. A string is the list of its letters.
    Among,
    /// The same, in the same order and each at most once.
    Subsequence,
    /// The two have the same items, each as often.
    Rearrangement,
    /// The sum of a term over the earlier values of a counter, which reading adds as the second argument.
    Before,
    And,
    Or,
    Not,
    Implies,
    /// Only while reading: a list whose items each take its place in the comparison around it.
    Every,
    /// Only while reading: what a variable or a graph is said to be.
    Declare(Declared),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Declared {
    Integer,
    String,
    /// With the least and the most decimal places.
    Decimals,
    /// With the number of digits that zeros fill it up to.
    Padded,
    Tree,
    Connected,
    NoLoops,
    NoMultipleEdges,
    /// With whether its edges are directed, if the line itself says so.
    Acyclic(Option<bool>),
}

/// One loop of a quantifier.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// From the first value to the last.
    Range(Counter, [Expr; 2]),
    /// These counters run over the indexes, or the leading ones, that the variable has in the input.
    Indexes(Counters, VariableId, Vec<Expr>),
    /// Only while reading: over the body's own counters, and over all test cases if true.
    Implied(bool),
}

impl Step {
    pub fn binds(&self) -> Counters {
        match self {
            Self::Range(counter, ..) => counter.bit(),
            Self::Indexes(counters, ..) => *counters,
            Self::Implied(_) => 0,
        }
    }

    fn formulas(&self) -> &[Expr] {
        match self {
            Self::Range(_, ends) => ends,
            Self::Indexes(_, _, indexes) => indexes,
            Self::Implied(_) => &[],
        }
    }
}

impl Op {
    /// Works out what is constant, so that equal formulas are more often written alike.
    pub fn of(self, given: impl IntoIterator<Item = Expr>) -> Expr {
        let is_associative = matches!(self, Self::Add | Self::And | Self::Or | Self::Every);
        let mut arguments = Vec::new();
        for argument in given {
            match argument {
                Expr::Apply(op, parts) if op == self && is_associative => arguments.extend(parts),
                argument => arguments.push(argument),
            }
        }
        if self == Self::Add {
            let mut numbers = arguments.iter().filter_map(Expr::number);
            if let Some(constant) = numbers.try_fold(Number::ZERO, Number::plus) {
                arguments.retain(|term| term.number().is_none());
                if !constant.is_zero() || arguments.is_empty() {
                    arguments.push(Expr::Number(constant));
                }
            }
        }
        let worked_out = match (self, &arguments[..]) {
            (Self::Negate, [Expr::Number(number)]) => Some(number.negated()),
            (Self::Floor, [Expr::Number(number)]) => Some(number.floor().into()),
            (_, [Expr::Number(one), Expr::Number(other)]) => self.on_numbers(*one, *other),
            (Self::Add | Self::And | Self::Or, [only]) if !only.is_many() => {
                return arguments.remove(0);
            }
            _ => None,
        };
        worked_out.map_or(Expr::Apply(self, arguments), Expr::Number)
    }
    pub fn is_order(self) -> bool {
        matches!(self, Self::Less | Self::AtMost)
    }

    /// Whether its first list is drawn from its second.
    pub fn is_drawing(self) -> bool {
        matches!(self, Self::Among | Self::Subsequence | Self::Rearrangement)
    }

    /// `None` if it is no arithmetic, or if the result is undefined or too large.
    pub fn on_numbers(self, one: Number, other: Number) -> Option<Number> {
        match self {
            Self::Add => one.plus(other),
            Self::Multiply => one.times(other),
            Self::Divide => one.over(other),
            Self::Power => one.power(other),
            Self::Min => Some(one.min(other)),
            Self::Max => Some(one.max(other)),
            Self::Remainder => Some(one.whole()?.checked_rem_euclid(other.whole()?)?.into()),
            Self::Gcd => Some(num_integer::gcd(one.whole()?, other.whole()?).into()),
            _ => None,
        }
    }
}

impl Expr {
    pub const TRUE: Self = Self::Apply(Op::And, Vec::new());

    pub fn whole(number: i128) -> Self {
        Self::Number(number.into())
    }

    pub fn plus(self, number: i128) -> Self {
        Op::Add.of([self, Self::whole(number)])
    }

    /// The same `body` for each value of the step's counters.
    pub fn each(step: Step, body: Self) -> Self {
        Self::Each(vec![step], Box::new(body))
    }

    pub fn minus(self, other: Self) -> Self {
        Op::Add.of([self, Op::Negate.of([other])])
    }

    pub fn number(&self) -> Option<Number> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn variable(&self) -> Option<VariableId> {
        match self {
            Self::Variable(id, _) => Some(*id),
            _ => None,
        }
    }

    pub fn is_declaration(&self) -> bool {
        matches!(self, Self::Apply(Op::Declare(_), _))
    }

    pub fn is_many(&self) -> bool {
        matches!(self, Self::Each(..))
    }

    /// `A_1, ..., A_N` as its counter, the counter's first and last value, and its item.
    pub fn run(&self) -> Option<(Counter, &[Self; 2], &Self)> {
        if let Self::Each(steps, body) = self
            && let [Step::Range(counter, ends)] = &steps[..]
        {
            return Some((*counter, ends, body));
        }
        None
    }

    /// The lesser side, the relation and the greater side.
    pub fn ordering(&self) -> Option<(&Self, Op, &Self)> {
        match self {
            Self::Apply(op, sides) if op.is_order() => Some((&sides[0], *op, &sides[1])),
            _ => None,
        }
    }

    pub fn is_literal(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Text(_))
    }

    /// `i + 1` as its counter and its offset.
    pub fn shifted_counter(&self) -> Option<(Counter, i32)> {
        match self {
            Self::Counter(counter) => Some((*counter, 0)),
            Self::Apply(Op::Add, terms) => match &terms[..] {
                [Self::Counter(counter), Self::Number(offset)] => {
                    Some((*counter, offset.whole()?.try_into().ok()?))
                }
                _ => None,
            },
            _ => None,
        }
    }

    pub fn arguments_of(&self, wanted: Op) -> Option<&[Self]> {
        match self {
            Self::Apply(op, arguments) if *op == wanted => Some(arguments),
            _ => None,
        }
    }

    /// The arguments that it joins with `op`, or else itself.
    pub fn joined_by(&self, op: Op) -> &[Self] {
        self.arguments_of(op).unwrap_or(std::slice::from_ref(self))
    }

    /// The body of a quantifier comes before its loops.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Self> {
        let (own, steps) = match self {
            Self::Variable(_, children) | Self::Apply(_, children) => (&children[..], &[][..]),
            Self::Each(steps, body) => (std::slice::from_ref(&**body), &steps[..]),
            _ => Default::default(),
        };
        own.iter().chain(steps.iter().flat_map(Step::formulas))
    }

    /// The same node with other [`children`](Self::children), as many as it has.
    pub fn with_children(&self, children: Vec<Self>) -> Self {
        match self {
            Self::Variable(id, _) => Self::Variable(*id, children),
            Self::Apply(op, _) => op.of(children),
            Self::Each(steps, _) => {
                let mut children = children.into_iter();
                let mut next = |_| children.next().expect("it gets as many children as it has");
                let body = Box::new(next(self));
                let steps = steps.iter().map(|step| match step {
                    Step::Range(counter, ends) => {
                        Step::Range(*counter, ends.each_ref().map(&mut next))
                    }
                    Step::Indexes(counters, id, indexes) => {
                        Step::Indexes(*counters, *id, indexes.iter().map(&mut next).collect())
                    }
                    implied => implied.clone(),
                });
                Self::Each(steps.collect(), body)
            }
            leaf => leaf.clone(),
        }
    }

    /// Changes every node, the inner ones first.
    pub fn rewrite<E>(&self, change: &impl Fn(Self) -> Result<Self, E>) -> Result<Self, E> {
        let children = self.children().map(|child| child.rewrite(change));
        change(self.with_children(children.collect::<Result<_, E>>()?))
    }

    pub fn replace(&self, old: &Self, new: &Self) -> Self {
        if self == old {
            return new.clone();
        }
        self.with_children(self.children().map(|it| it.replace(old, new)).collect())
    }

    pub fn with(&self, counter: Counter, value: &Self) -> Self {
        self.replace(&Self::Counter(counter), value)
    }

    /// Itself and all below it, the outer ones first.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let part = waiting.pop()?;
            waiting.extend(part.children().rev());
            Some(part)
        })
    }

    pub fn variables(&self) -> impl Iterator<Item = VariableId> {
        self.parts().filter_map(Self::variable)
    }

    pub fn first_variable(&self) -> Option<VariableId> {
        self.variables().next()
    }

    /// The counters in it that no quantifier in it binds.
    pub fn free_counters(&self) -> Counters {
        let below = free_counters_in(self.children());
        match self {
            Self::Counter(counter) => counter.bit(),
            Self::Each(steps, _) => steps.iter().fold(below, |free, step| free & !step.binds()),
            _ => below,
        }
    }
}

pub(super) fn free_counters_in<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> Counters {
    exprs
        .into_iter()
        .fold(0, |all, it| all | it.free_counters())
}
