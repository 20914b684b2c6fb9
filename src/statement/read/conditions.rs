//! The exact notation's conditions: chains of comparisons, sets, and named properties.

use super::grammar::{Parser, flattened, over_own_counters};
use super::tokens::{Lexeme, Token};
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
                return Some(Expr::apply(Op::Implies, [first, parser.condition()?]));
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
        Some(Expr::apply(op, parts))
    }

    fn simple_condition(&mut self) -> Option<Expr> {
        if self.eat("not") {
            return Some(Expr::apply(
                Op::Not,
                [self.attempt(Self::simple_condition)?],
            ));
        }
        if self.eat("true") {
            return Some(Expr::TRUE);
        }
        let found = self
            .attempt(Self::property)
            .or_else(|| self.attempt(Self::chain));
        found.or_else(|| self.between(["(", ")"], Self::condition))
    }

    fn relation(&mut self) -> Option<Relation> {
        let found = RELATIONS.iter().find(|(sign, _)| self.eat(sign));
        found.map(|&(_, relation)| relation)
    }

    fn chain(&mut self) -> Option<Expr> {
        let first = one_or_every(self.list()?);
        if self.is_at("in") || self.is_at("not") || self.is_at("===") || self.is_at("mod") {
            return self.membership(first);
        }
        let (mut links, mut relations) = (vec![Some(first)], Vec::new());
        while let Some(relation) = self.relation() {
            relations.push(relation);
            links.push(match self.eat("...") {
                true => None,
                false => Some(self.link(&links, relation)?),
            });
        }
        if let ([Some(subject), Some(Expr::Apply(Op::Every, set))], [(Op::Equal, _)]) =
            (&links[..], &relations[..])
            && set
                .iter()
                .all(|member| member.is_literal() || range_of(member).is_some())
        {
            return self.member(subject, set);
        }
        let has_dots = links.contains(&None);
        let links = self.fold_dots(links).filter(|_| !relations.is_empty())?;
        let mut atoms = Vec::new();
        let run = links.iter().position(|link| matches!(link, Expr::Each(..)));
        let mut inner = None;
        if let Some(at) = run.filter(|_| has_dots) {
            let within = at..relations.len() + 1 + at - links.len();
            let within: Vec<_> = relations.drain(within).collect();
            inner = Some(
                *within
                    .first()
                    .filter(|first| within.iter().all(|other| other == *first))?,
            );
            atoms.push(self.neighbours(&links[at], inner?)?);
        }
        for (pair, &relation) in links.windows(2).zip(&relations) {
            atoms.extend(self.compare_links([&pair[0], &pair[1]], relation, inner)?);
        }
        Some(Expr::apply(Op::And, atoms))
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
            .relation()
            .or((self.is_at("in") || self.is_at("not")).then_some((Op::In, false)));
        self.at = end;
        if let (Some(next), [Some(first), .., Some(last)]) = (next, &items[..]) {
            let goes_one_way = relation.0.is_order() && next.0.is_order() && relation.1 == next.1;
            let is_repeated = earlier
                .iter()
                .flatten()
                .any(|link| link.parts().contains(&last));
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
        let end = |link: &Expr, is_first: bool| match link {
            Expr::Each(steps, body) => match &steps[..] {
                [Step::Range(counter, first, last)] => {
                    Some(body.with(*counter, if is_first { first } else { last }))
                }
                _ => None,
            },
            link => Some(link.clone()),
        };
        let mut atoms = Vec::new();
        let has_run = pair.iter().any(|link| matches!(link, Expr::Each(..)));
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
            atoms.push(self.compare([end(pair[0], false)?, end(pair[1], true)?], relation)?);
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
            [Step::Range(counter, _, last)] => {
                *last = last.clone().plus(-1);
                *counter
            }
            _ => item.children().last()?.shifted_counter()?.0,
        };
        let next = item.with(counter, &Expr::Counter(counter).plus(1));
        let pair = self.compare([item.clone(), next], relation)?;
        Some(Expr::apply(Op::And, [Expr::Each(steps, Box::new(pair))]))
    }

    fn compare(&mut self, mut sides: [Expr; 2], (op, is_turned): Relation) -> Option<Expr> {
        if is_turned {
            sides.reverse();
        }
        self.distribute(&Expr::apply(op, sides))
    }

    /// A condition on lists as one condition for each of their items.
    fn distribute(&mut self, atom: &Expr) -> Option<Expr> {
        let parts = atom.parts();
        self.spend(parts.len())?;
        let Some((list, items)) = parts
            .iter()
            .find_map(|&part| Some((part, part.arguments_of(Op::Every)?)))
        else {
            return Some(atom.clone());
        };
        let mut atoms = Vec::new();
        for item in items {
            atoms.push(match item {
                Expr::Each(steps, body) => Expr::Each(
                    steps.clone(),
                    Box::new(self.distribute(&atom.replace(list, body))?),
                ),
                item => self.distribute(&atom.replace(list, item))?,
            });
        }
        Some(Expr::apply(Op::And, atoms))
    }

    /// `x in {1, 2}`, `x not in {1, 2}`, `x === 1 (mod 2)` or `x mod 2 = 1`, after the `x`.
    fn membership(&mut self, subject: Expr) -> Option<Expr> {
        let modulus = |parser: &mut Self| parser.expect("mod").and_then(|()| parser.formula());
        let remainder = |of: Expr, modulus: Expr| Expr::apply(Op::Remainder, [of, modulus]);
        if self.eat("===") {
            let residue = self.formula()?;
            let modulus = self
                .between(["(", ")"], modulus)
                .or_else(|| modulus(self))?;
            let sides = [subject, residue].map(|side| remainder(side, modulus.clone()));
            return self.compare(sides, (Op::Equal, false));
        }
        if let Some(modulus) = self.attempt(modulus) {
            let (relation, other) = (self.relation()?, self.formula()?);
            return self.compare([remainder(subject, modulus), other], relation);
        }
        let is_negated = self.eat("not");
        self.expect("in")?;
        // `(1, 10)` may be an interval.
        let is_bracketed = self.is_at("(");
        let set = self
            .members()
            .filter(|set| !is_bracketed || set.len() != 2)?;
        if is_negated {
            return self.compare([subject, Expr::apply(Op::Every, set)], (Op::Unequal, false));
        }
        self.member(&subject, &set)
    }

    fn member(&mut self, subject: &Expr, set: &[Expr]) -> Option<Expr> {
        if let [only] = set
            && let Some((first, last)) = range_of(only)
        {
            let pairs = [[first, subject], [subject, last]];
            let [above, below] =
                pairs.map(|pair| self.compare(pair.map(Expr::clone), (Op::AtMost, false)));
            return Some(Expr::apply(Op::And, [above?, below?]));
        }
        self.distribute(&Expr::apply(
            Op::In,
            [std::slice::from_ref(subject), set].concat(),
        ))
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
        let is_text = |token: &&Token| match &token.lexeme {
            Lexeme::Word(word) => {
                self.names.variable(word).is_none() && self.names.counter(word).is_none()
            }
            Lexeme::Symbol(symbol) => symbol != "...",
            Lexeme::Quoted(_) => true,
            Lexeme::Number(_) => false,
        };
        if !are_letters && !tokens.iter().any(is_text) {
            return None;
        }
        let mut members = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            if !token.is("...") {
                members.push(Expr::Text(token.text().to_owned()));
                continue;
            }
            let ends = [tokens.get(at.checked_sub(1)?)?, tokens.get(at + 1)?];
            let [&[first], &[last]] = ends.map(|end| end.text().as_bytes()) else {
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
        let declare = |what, arguments: Vec<Expr>| Expr::apply(Op::Declare(what), arguments);
        let of_graph = [
            ("tree", Declared::Tree),
            ("connected", Declared::Connected),
            ("simple", Declared::Simple),
        ];
        if let Some(&(_, what)) = of_graph.iter().find(|(known, _)| *known == name) {
            return Some(declare(what, self.attempt(Self::list).unwrap_or_default()));
        }
        let op = match name {
            "any" | "all" => {
                let op = if name == "any" { Op::Or } else { Op::And };
                return Some(Expr::apply(op, [over_own_counters(self.condition()?)]));
            }
            "letters" | "permutation" => {
                let subject = self.formula()?;
                self.expect(",")?;
                return if name == "letters" {
                    self.letters(subject)
                } else {
                    self.permutation(subject)
                };
            }
            "distinct" => return Some(distinct(flattened(self.list()?))),
            "increasing" => return self.sorted((Op::Less, false)),
            "nondecreasing" => return self.sorted((Op::AtMost, false)),
            "decreasing" => return self.sorted((Op::Less, true)),
            "nonincreasing" => return self.sorted((Op::AtMost, true)),
            "decimals" => {
                let arguments = self.list().filter(|arguments| arguments.len() == 3)?;
                return self.distribute(&declare(Declared::Decimals, arguments));
            }
            "unpadded" => {
                let digits = one_or_every(self.list()?);
                let first = Expr::apply(Op::Letter, [digits.clone(), Expr::whole(1)]);
                let is_short = Expr::apply(
                    Op::AtMost,
                    [Expr::apply(Op::Length, [digits]), Expr::whole(1)],
                );
                let is_no_zero = Expr::apply(Op::Unequal, [first, Expr::Text("0".to_owned())]);
                return self.distribute(&Expr::apply(Op::Or, [is_short, is_no_zero]));
            }
            "integer" => Op::Declare(Declared::Integer),
            "string" => Op::Declare(Declared::String),
            "prime" => Op::Prime,
            _ => return None,
        };
        let subjects = one_or_every(self.list()?);
        self.distribute(&Expr::apply(op, [subjects]))
    }

    fn sorted(&mut self, relation: Relation) -> Option<Expr> {
        let lists = flattened(self.list()?);
        let each = lists.iter().map(|list| self.neighbours(list, relation));
        Some(Expr::apply(Op::And, each.collect::<Option<Vec<_>>>()?))
    }

    fn letters(&mut self, subject: Expr) -> Option<Expr> {
        let set = self.between(["{", "}"], |parser| parser.spelt_members(true));
        let set = set.or_else(|| Some(vec![self.formula()?]))?;
        let mut letters = String::new();
        for member in &set {
            match member {
                Expr::Text(text) if text.len() == 1 || set.len() == 1 => letters += text,
                _ => return None,
            }
        }
        self.distribute(&Expr::apply(Op::Letters, [subject, Expr::Text(letters)]))
    }

    fn permutation(&mut self, subject: Expr) -> Option<Expr> {
        let (items, set) = (flattened(vec![subject.clone()]), self.members()?);
        let mut atoms = Vec::new();
        if let [Expr::Text(word)] = &set[..] {
            atoms.push(Expr::apply(Op::Letters, [subject.clone(), set[0].clone()]));
            let length = Expr::apply(Op::Length, [subject.clone()]);
            atoms.push(Expr::apply(
                Op::Equal,
                [length, Expr::whole(word.len() as i128)],
            ));
            for letter in std::collections::BTreeSet::from_iter(word.chars()) {
                let count = Expr::apply(Op::Count, [subject.clone(), Expr::Text(letter.into())]);
                let times = Expr::whole(word.matches(letter).count() as i128);
                atoms.push(Expr::apply(Op::Equal, [count, times]));
            }
            return self.distribute(&Expr::apply(Op::And, atoms));
        }
        atoms.push(self.member(&subject, &set)?);
        let is_list = |item: &Expr| matches!(item, Expr::Each(..)) || item.free_counters() != 0;
        if items.iter().all(is_list) {
            atoms.extend(items.into_iter().map(|list| distinct(vec![list])));
        } else {
            atoms.push(distinct(items));
        }
        Some(Expr::apply(Op::And, atoms))
    }
}

fn distinct(items: Vec<Expr>) -> Expr {
    let is_alone = items.len() == 1;
    let spread = |item: Expr| match item {
        Expr::Each(..) => item,
        item if is_alone || item.free_counters() != 0 => over_own_counters(item),
        item => item,
    };
    Expr::apply(
        Op::Distinct,
        items.into_iter().map(spread).collect::<Vec<_>>(),
    )
}

fn one_or_every(mut items: Vec<Expr>) -> Expr {
    match &items[..] {
        [only] if !matches!(only, Expr::Each(..)) => items.remove(0),
        _ => Expr::apply(Op::Every, items),
    }
}

/// The ends of `1, 2, ..., N`.
fn range_of(member: &Expr) -> Option<(&Expr, &Expr)> {
    let Expr::Each(steps, body) = member else {
        return None;
    };
    match (&steps[..], body.shifted_counter()?) {
        ([Step::Range(counter, first, last)], (Counter(own), 0)) if counter.0 == own => {
            Some((first, last))
        }
        _ => None,
    }
}
