//! The exact notation's conditions: chains of comparisons, sets, and named properties.

use itertools::Itertools;

use super::grammar::{Parser, flattened, one_or_every, over_own_counters};
use super::tokens::Token;
use crate::statement::formula::{Counter, Declared, Expr, Op, Step};

/// A comparison's sign: its meaning, and whether its sides are the other way round.
type Relation = (Op, bool);

const RELATIONS: [(&str, Relation); 7] = [
    ("<", (Op::Less, false)),
    ("<=", (Op::AtMost, false)),
    (">", (Op::Less, true)),
    (">=", (Op::AtMost, true)),
    ("=", (Op::Equal, false)),
    ("==", (Op::Equal, false)),
    ("!=", (Op::Unequal, false)),
];

impl Parser<'_> {
    pub fn condition(&mut self) -> Option<Expr> {
        self.attempt(|parser| {
            let first = parser.joined(Op::Or, &["or", "||"], |parser| {
                parser.joined(Op::And, &["and", "&&", ","], Self::simple_condition)
            })?;
            if parser.eat("=>") {
                return Some(Op::Implies.of([first, parser.condition()?]));
            }
            Some(first)
        })
    }

    fn joined(
        &mut self,
        op: Op,
        signs: &[&str],
        part: fn(&mut Self) -> Option<Expr>,
    ) -> Option<Expr> {
        let mut parts = vec![part(self)?];
        while signs.iter().any(|sign| self.eat(sign)) {
            parts.push(part(self)?);
        }
        Some(op.of(parts))
    }

    fn simple_condition(&mut self) -> Option<Expr> {
        if self.eat("not") {
            return Some(Op::Not.of([self.attempt(Self::simple_condition)?]));
        }
        if self.eat("true") {
            return Some(Expr::TRUE);
        }
        self.attempt(Self::property)
            .or_else(|| self.attempt(Self::chain))
            .or_else(|| self.between(["(", ")"], Self::condition))
    }

    fn chain(&mut self) -> Option<Expr> {
        let is_bracketed = self.is_at("(");
        let first = one_or_every(self.list()?);
        if self.is_at("in") || self.is_at("not") || self.is_at("===") || self.is_at("mod") {
            return self.membership(first);
        }
        let (mut links, mut relations) = (vec![Some(first)], Vec::new());
        while let Some(relation) = self.eat_any(&RELATIONS) {
            relations.push(relation);
            links.push(match self.eat("...") {
                true => None,
                false => Some(self.link(&links, relation)?),
            });
        }
        let is_listed = |member: &Expr| member.is_literal() || range_of(member).is_some();
        if let [Some(subject), Some(Expr::Apply(Op::Every, set))] = &links[..]
            && relations[0].0 == Op::Equal
            && set.iter().all(is_listed)
        {
            return self.member(subject, set);
        }
        if let ([Some(one), Some(other)], [(Op::Unequal, _)]) = (&links[..], &relations[..])
            && let Some(condition) = differ_somewhere([one, other]).filter(|_| is_bracketed)
        {
            return Some(condition);
        }
        let has_dots = links.contains(&None);
        let links = self.fold_dots(links).filter(|_| !relations.is_empty())?;
        let mut atoms = Vec::new();
        let run = links.iter().position(Expr::is_many);
        let mut inner = None;
        if let Some(at) = run.filter(|_| has_dots) {
            let within = at..relations.len() + 1 + at - links.len();
            inner = relations.drain(within).all_equal_value().ok();
            atoms.push(self.neighbours(&links[at], inner?)?);
        }
        for (pair, &relation) in links.windows(2).zip(&relations) {
            atoms.extend(self.compare_links([&pair[0], &pair[1]], relation, inner)?);
        }
        Some(Op::And.of(atoms))
    }

    /// What follows a sign. In `1 <= i <= H, 1 <= j <= W` the comma ends the chain, and in
    /// `1 <= H, W <= 9` it does not.
    fn link(&mut self, earlier: &[Option<Expr>], relation: Relation) -> Option<Expr> {
        let (mut items, mut last_comma) = (vec![Some(self.formula()?)], self.at);
        while let Some((comma, item)) = self.attempt(|parser| {
            let comma = parser.at;
            parser.expect(",")?;
            Some((comma, parser.formula_or_dots()?))
        }) {
            last_comma = comma;
            items.push(item);
        }
        let end = self.at;
        let next = self
            .eat_any(&RELATIONS)
            .or((self.is_at("in") || self.is_at("not")).then_some((Op::In, false)));
        self.at = end;
        if let (Some(next), [Some(first), .., Some(last)]) = (next, &items[..]) {
            let goes_one_way = relation.0.is_order() && next.0.is_order() && relation.1 == next.1;
            let is_repeated = earlier.iter().flatten().any(|it| it.parts().contains(last));
            if !goes_one_way || first.is_literal() || last.is_literal() || is_repeated {
                self.at = last_comma;
                items.pop();
            }
        }
        Some(one_or_every(self.fold_dots(items)?))
    }

    /// One of the two may be a run whose items compare by `inner`. Its end is what is compared,
    /// which bounds all its items if the order goes on in the same direction.
    fn compare_links(
        &mut self,
        pair: [&Expr; 2],
        relation: Relation,
        inner: Option<Relation>,
    ) -> Option<Vec<Expr>> {
        let end = |link: &Expr, side: usize| match link.run() {
            Some((counter, ends, body)) => Some(body.with(counter, &ends[side])),
            None => (!link.is_many()).then(|| link.clone()),
        };
        let mut atoms = Vec::new();
        let has_run = pair[0].is_many() || pair[1].is_many();
        let ordered = inner.filter(|inner| has_run && inner.0.is_order());
        let over_all = ordered.and_then(|(_, is_turned)| match relation {
            (Op::Equal, _) => Some((Op::AtMost, is_turned)),
            (op, turned) if op.is_order() && turned == is_turned => Some(relation),
            _ => None,
        });
        if let Some(relation) = over_all {
            let sides = pair.map(|link| one_or_every(vec![link.clone()]));
            atoms.push(self.compare(sides, relation)?);
        }
        if over_all != Some(relation) {
            atoms.push(self.compare([end(pair[0], 1)?, end(pair[1], 0)?], relation)?);
        }
        Some(atoms)
    }

    /// Each item of a list compared with the next.
    fn neighbours(&mut self, list: &Expr, relation: Relation) -> Option<Expr> {
        let (mut steps, item) = match list {
            Expr::Each(steps, item) => (steps.clone(), &**item),
            item => (vec![Step::Implied(false)], item),
        };
        let counter = match &mut steps[..] {
            [Step::Range(counter, [_, last])] => {
                *last = last.clone().plus(-1);
                *counter
            }
            _ => item.children().last()?.shifted_counter()?.0,
        };
        let next = item.with(counter, &Expr::Counter(counter).plus(1));
        let pair = self.compare([item.clone(), next], relation)?;
        Some(Op::And.of([Expr::Each(steps, Box::new(pair))]))
    }

    fn compare(&mut self, mut sides: [Expr; 2], (op, is_turned): Relation) -> Option<Expr> {
        if is_turned {
            sides.reverse();
        }
        self.distribute(&op.of(sides))
    }

    /// A condition on lists as one condition for each of their items.
    fn distribute(&mut self, atom: &Expr) -> Option<Expr> {
        self.spend(atom.parts().count())?;
        let is_list = |part: &&Expr| part.arguments_of(Op::Every).is_some();
        let Some(list) = atom.parts().find(is_list) else {
            return Some(atom.clone());
        };
        let mut of = |item| self.distribute(&atom.replace(list, item));
        let atoms = list.children().map(|item| match item {
            Expr::Each(steps, body) => Some(Expr::Each(steps.clone(), Box::new(of(body)?))),
            item => of(item),
        });
        Some(Op::And.of(atoms.collect::<Option<Vec<_>>>()?))
    }

    /// `x in {1, 2}`, `x not in {1, 2}`, `x === 1 (mod 2)` or `x mod 2 = 1`, after the `x`.
    fn membership(&mut self, subject: Expr) -> Option<Expr> {
        let modulus = |parser: &mut Self| parser.expect("mod").and_then(|()| parser.formula());
        let remainder = |of: Expr, modulus: Expr| Op::Remainder.of([of, modulus]);
        if self.eat("===") {
            let residue = self.formula()?;
            let bracketed = self.between(["(", ")"], modulus);
            let modulus = bracketed.or_else(|| modulus(self))?;
            let sides = [subject, residue].map(|side| remainder(side, modulus.clone()));
            return self.compare(sides, (Op::Equal, false));
        }
        if let Some(modulus) = self.attempt(modulus) {
            let (relation, other) = (self.eat_any(&RELATIONS)?, self.formula()?);
            return self.compare([remainder(subject, modulus), other], relation);
        }
        let is_negated = self.eat("not");
        self.expect("in")?;
        // `(1, 10)` may be an interval.
        let (is_bracketed, set) = (self.is_at("("), self.members()?);
        (!is_bracketed || set.len() != 2).then_some(())?;
        if is_negated {
            return self.compare([subject, Op::Every.of(set)], (Op::Unequal, false));
        }
        self.member(&subject, &set)
    }

    fn member(&mut self, subject: &Expr, set: &[Expr]) -> Option<Expr> {
        if let [only] = set
            && let Some([first, last]) = range_of(only)
        {
            let pairs = [[first, subject], [subject, last]];
            let [above, below] =
                pairs.map(|pair| self.compare(pair.map(Expr::clone), (Op::AtMost, false)));
            return Some(Op::And.of([above?, below?]));
        }
        self.distribute(&Op::In.of([subject].into_iter().chain(set).cloned()))
    }

    /// A set in braces, or a formula that lists its members.
    pub fn members(&mut self) -> Option<Vec<Expr>> {
        let spelt = self.between(["{", "}"], |parser| parser.spelt_members(false));
        let listed = spelt.or_else(|| self.between(["{", "}"], Self::list));
        let listed = listed.or_else(|| self.between(["(", ")"], Self::list));
        Some(flattened(listed.or_else(|| Some(vec![self.formula()?]))?))
    }

    /// Members that are one token each, and text even where a variable has that name: `{L, D}`.
    /// Unless they `are_letters`, it takes one that can be nothing else to tell.
    fn spelt_members(&mut self, are_letters: bool) -> Option<Vec<Expr>> {
        let mut tokens: Vec<&Token> = Vec::new();
        while tokens.is_empty() || self.eat(",") {
            tokens.push(self.peek()?);
            self.at += 1;
        }
        let names = self.names;
        let is_text = |token: &&Token| match token.word() {
            Some(word) => names.variable(word).is_none() && names.counter(word).is_none(),
            None => !token.is_number() && !token.is("..."),
        };
        if !are_letters && !tokens.iter().any(is_text) {
            return None;
        }
        let mut members = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            if !token.is("...") {
                members.push(Expr::Text(token.text.clone()));
                continue;
            }
            let ends = [tokens.get(at.checked_sub(1)?)?, tokens.get(at + 1)?];
            let [&[first], &[last]] = ends.map(|end| end.text.as_bytes()) else {
                return None;
            };
            members.extend((first + 1..last).map(|letter| Expr::Text(char::from(letter).into())));
        }
        Some(members)
    }

    fn property(&mut self) -> Option<Expr> {
        let name = self.peek()?.word()?;
        self.at += 1;
        self.between(["(", ")"], |parser| parser.property_arguments(name))
    }

    fn property_arguments(&mut self, name: &str) -> Option<Expr> {
        let of_graph = |parser: &mut Self, what| {
            Some(Op::Declare(what).of(parser.attempt(Self::list).unwrap_or_default()))
        };
        let of_each = |parser: &mut Self, property: &dyn Fn(Expr) -> Expr| {
            let subjects = one_or_every(parser.list()?);
            parser.distribute(&property(subjects))
        };
        match name {
            "tree" => of_graph(self, Declared::Tree),
            "connected" => of_graph(self, Declared::Connected),
            "loopless" => of_graph(self, Declared::NoLoops),
            "unrepeated" => of_graph(self, Declared::NoMultipleEdges),
            "acyclic" => of_graph(self, Declared::Acyclic(None)),
            "dag" => of_graph(self, Declared::Acyclic(Some(true))),
            "forest" => of_graph(self, Declared::Acyclic(Some(false))),
            "balanced" => of_each(self, &|it| Op::Balanced.of([it])),
            "subsequence" => self.drawn(Op::Subsequence),
            "rearrangement" => self.drawn(Op::Rearrangement),
            "prefix" | "suffix" | "unprefixed" => self.affix(name),
            "power" => self.power_of(),
            "changing" => self.sorted((Op::Unequal, false)),
            "some" => some(self.condition()?),
            "simple" => {
                let ends = self.attempt(Self::list).unwrap_or_default();
                let both = [Declared::NoLoops, Declared::NoMultipleEdges];
                Some(Op::And.of(both.map(|what| Op::Declare(what).of(ends.clone()))))
            }
            "any" => Some(Op::Or.of([over_own_counters(self.condition()?)])),
            "all" => Some(Op::And.of([over_own_counters(self.condition()?)])),
            "letters" => self.letters(),
            "permutation" => self.permutation(),
            "distinct" => Some(distinct(flattened(self.list()?))),
            "increasing" => self.sorted((Op::Less, false)),
            "nondecreasing" => self.sorted((Op::AtMost, false)),
            "decreasing" => self.sorted((Op::Less, true)),
            "nonincreasing" => self.sorted((Op::AtMost, true)),
            "decimals" => {
                let arguments = self.list().filter(|arguments| arguments.len() == 3)?;
                self.distribute(&Op::Declare(Declared::Decimals).of(arguments))
            }
            "digits" | "numeral" => self.digits(name == "digits"),
            "unpadded" => of_each(self, &|digits| {
                let first = Op::Letter.of([digits.clone(), Expr::whole(1)]);
                let is_short = Op::AtMost.of([Op::Length.of([digits]), Expr::whole(1)]);
                Op::Or.of([is_short, Op::Unequal.of([first, Expr::Text("0".into())])])
            }),
            "integer" => of_each(self, &|it| Op::Declare(Declared::Integer).of([it])),
            "string" => of_each(self, &|it| Op::Declare(Declared::String).of([it])),
            "prime" => of_each(self, &|it| Op::Prime.of([it])),
            _ => None,
        }
    }

    fn sorted(&mut self, relation: Relation) -> Option<Expr> {
        let lists = flattened(self.list()?);
        let each = lists.iter().map(|list| self.neighbours(list, relation));
        Some(Op::And.of(each.collect::<Option<Vec<_>>>()?))
    }

    /// A few digits are a number. More are a string, and no zero leads it.
    fn digits(&mut self, may_be_padded: bool) -> Option<Expr> {
        let subject = self.formula().filter(|_| self.eat(","))?;
        let (count, text) = (self.formula()?, |it: &str| Expr::Text(it.to_owned()));
        let few = count.number().and_then(|it| it.whole());
        let atoms = match few.filter(|few| (1..=18).contains(few)) {
            Some(few) if !may_be_padded => vec![
                Op::AtMost.of([Expr::whole(10i128.pow(few as u32 - 1)), subject.clone()]),
                Op::Less.of([subject, Expr::whole(10i128.pow(few as u32))]),
            ],
            Some(few) => vec![
                Op::Declare(Declared::Padded).of([subject.clone(), count]),
                Op::Less.of([subject, Expr::whole(10i128.pow(few as u32))]),
            ],
            None => vec![
                Op::Letters.of([subject.clone(), text("0123456789")]),
                Op::Equal.of([Op::Length.of([subject.clone()]), count]),
                Op::Unequal.of([Op::Letter.of([subject, Expr::whole(1)]), text("0")]),
            ],
        };
        self.distribute(&Op::And.of(atoms))
    }

    fn letters(&mut self) -> Option<Expr> {
        let subject = self.formula().filter(|_| self.eat(","))?;
        let set = self.between(["{", "}"], |parser| parser.spelt_members(true));
        let set = set.or_else(|| Some(vec![self.formula()?]))?;
        let mut letters = String::new();
        for member in &set {
            match member {
                Expr::Text(text) if text.len() == 1 || set.len() == 1 => letters += text,
                _ => return None,
            }
        }
        self.distribute(&Op::Letters.of([subject, Expr::Text(letters)]))
    }

    fn drawn(&mut self, op: Op) -> Option<Expr> {
        let lists = flattened(self.list()?);
        let (source, drawn) = lists.split_last().filter(|it| !it.1.is_empty())?;
        let each = drawn.iter().map(|drawn| drawing(op, drawn, source));
        Some(Op::And.of(each.collect::<Option<Vec<_>>>()?))
    }

    /// The powers of a number that fit 64 bits, as a set.
    fn power_of(&mut self) -> Option<Expr> {
        let subject = self.formula().filter(|_| self.eat(","))?;
        let base = u64::try_from(self.formula()?.number()?.whole()?)
            .ok()
            .filter(|it| *it > 1)?;
        let powers = std::iter::successors(Some(1u64), |it| it.checked_mul(base));
        self.member(
            &subject,
            &powers.map(|it| Expr::whole(it.into())).collect_vec(),
        )
    }

    /// A string begins with one of some words, or ends with one, or begins with none.
    fn affix(&mut self, name: &str) -> Option<Expr> {
        let (subject, is_suffix) = (self.formula().filter(|_| self.eat(","))?, name == "suffix");
        let words = self.members()?;
        let length = Op::Length.of([subject.clone()]);
        let has = |word: &Expr| {
            let word = match word {
                Expr::Text(word) => word.clone(),
                number => number.number()?.written(0),
            };
            let count = word.len() as i128;
            let start = if is_suffix {
                length.clone().plus(-count)
            } else {
                Expr::whole(0)
            };
            let letters = (1..).zip(word.chars()).map(|(at, letter)| {
                let own = Op::Letter.of([subject.clone(), start.clone().plus(at)]);
                Op::Equal.of([own, Expr::Text(letter.into())])
            });
            let is_long = Op::AtMost.of([Expr::whole(count), length.clone()]);
            Some(Op::And.of([is_long].into_iter().chain(letters)))
        };
        let has_one = Op::Or.of(words.iter().map(has).collect::<Option<Vec<_>>>()?);
        self.distribute(&if name == "unprefixed" {
            Op::Not.of([has_one])
        } else {
            has_one
        })
    }

    fn permutation(&mut self) -> Option<Expr> {
        let subject = self.formula().filter(|_| self.eat(","))?;
        let (items, set) = (flattened(vec![subject.clone()]), self.members()?);
        let mut atoms = Vec::new();
        if let ([drawn], [source]) = (&items[..], &set[..])
            && let Some(drawing) = drawing(Op::Rearrangement, drawn, source)
                .filter(|_| item_of(source).variable().is_some())
        {
            return Some(drawing);
        }
        if let [Expr::Text(word)] = &set[..] {
            atoms.push(Op::Letters.of([subject.clone(), set[0].clone()]));
            let length = Op::Length.of([subject.clone()]);
            atoms.push(Op::Equal.of([length, Expr::whole(word.len() as i128)]));
            for letter in word.chars().sorted().dedup() {
                let count = Op::Count.of([subject.clone(), Expr::Text(letter.into())]);
                let times = Expr::whole(word.matches(letter).count() as i128);
                atoms.push(Op::Equal.of([count, times]));
            }
            return self.distribute(&Op::And.of(atoms));
        }
        atoms.push(self.member(&subject, &set)?);
        let is_list = |item: &Expr| item.is_many() || item.free_counters() != 0;
        if items.iter().all(is_list) {
            atoms.extend(items.into_iter().map(|list| distinct(vec![list])));
        } else {
            atoms.push(distinct(items));
        }
        Some(Op::And.of(atoms))
    }
}

fn item_of(list: &Expr) -> &Expr {
    match list {
        Expr::Each(_, item) => item,
        item => item,
    }
}

/// Of two lists, or of two strings.
fn drawing(op: Op, drawn: &Expr, source: &Expr) -> Option<Expr> {
    let fits = item_of(drawn).variable().is_some() && drawn.is_many() == source.is_many();
    fits.then(|| op.of([drawn.clone(), source.clone()]))
}

/// What is said of each item of a list, said of at least one.
fn some(of_each: Expr) -> Option<Expr> {
    let mut parts = of_each.joined_by(Op::And).to_vec();
    parts.retain(|it| !item_of(it).is_declaration());
    // "At least one of A_i and B_i", or of the row `A_i`, may be meant of each `i`.
    let is_item = |it: &&Expr| it.variable().is_some() && it.free_counters() != 0;
    let items = parts.iter().flat_map(Expr::parts).filter(is_item);
    let counters = items.dedup().exactly_one().ok()?.free_counters();
    let is_named = |counter: Counter| counter.0 < Counter::FIRST_UNNAMED;
    match &parts[..] {
        [each @ Expr::Each(..)] if !Counter::all_in(counters).any(is_named) => {
            Some(Op::Or.of([each.clone()]))
        }
        parts if parts.iter().any(Expr::is_many) => None,
        _ => Some(Op::Or.of([over_own_counters(Op::And.of(parts.clone()))])),
    }
}

/// `(P_1, ..., P_N) != (Q_1, ..., Q_N)` asks for one place at which they differ.
fn differ_somewhere(lists: [&Expr; 2]) -> Option<Expr> {
    let [one, other] = lists.map(|list| {
        list.arguments_of(Op::Every)?
            .iter()
            .exactly_one()
            .ok()?
            .run()
    });
    let ((counter, ends, item), (its_counter, its_ends, its_item)) = (one?, other?);
    let pair = [
        item.clone(),
        its_item.with(its_counter, &Expr::Counter(counter)),
    ];
    let each = Expr::each(Step::Range(counter, ends.clone()), Op::Unequal.of(pair));
    (ends == its_ends).then(|| Op::Or.of([each]))
}

fn distinct(items: Vec<Expr>) -> Expr {
    let is_alone = items.len() == 1;
    let spread = |item: Expr| match item {
        Expr::Each(..) => item,
        item if is_alone || item.free_counters() != 0 => over_own_counters(item),
        item => item,
    };
    Op::Distinct.of(items.into_iter().map(spread))
}

/// The ends of `1, 2, ..., N`.
fn range_of(member: &Expr) -> Option<&[Expr; 2]> {
    let (counter, ends, body) = member.run()?;
    (*body == Expr::Counter(counter)).then_some(ends)
}
