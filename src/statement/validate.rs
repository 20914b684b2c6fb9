//! Reads an input by the layout, and checks it against the rules.

use std::collections::BTreeSet;
use std::str::{Lines, SplitAsciiWhitespace};

use super::description::{Description, Kind, Repeat, Rule};
use super::evaluate::{Gap, Scope};
use super::formula::{Expr, Op};
use super::number::Number;
use super::values::{Item, Slot, Values, Walker, walk};
use crate::text::shortened;

/// How many values of a broken rule a message shows.
const MOST_SHOWN: usize = 4;

/// Why an input is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {what}")]
pub(crate) struct Invalid {
    pub(super) line: usize,
    pub(super) what: String,
}

impl Description {
    /// Extra spaces within a line, and empty lines at the end, are let pass.
    pub fn check_input(&self, input: &str) -> Result<(), Invalid> {
        let values = self.parse(input)?;
        match self.first_broken(&values, &mut Scope::new()) {
            None => Ok(()),
            Some((rule, scope)) => Err(self.complaint(input, &values, rule, scope)),
        }
    }

    /// The same without the work of saying why not.
    pub fn accepts(&self, input: &str) -> bool {
        let is_sound = |values| self.first_broken(&values, &mut Scope::new()).is_none();
        self.parse(input).is_ok_and(is_sound)
    }

    /// `input` with the judge's own spacing, if it has the picture's form.
    pub fn respaced(&self, input: &str) -> Option<String> {
        self.print(&self.parse(input).ok()?)
    }

    pub(super) fn parse(&self, input: &str) -> Result<Values, Invalid> {
        match &self.arguments {
            Some(arguments) => self.parse_arguments(arguments, input),
            None => self.parse_lines(input),
        }
    }

    pub(super) fn parse_lines(&self, input: &str) -> Result<Values, Invalid> {
        Ok(self.read_lines(input, &[])?.values)
    }

    fn read_lines<'a>(&'a self, input: &'a str, sought: &'a [Slot]) -> Result<Reader<'a>, Invalid> {
        let mut lines = input.lines();
        let mut reader = Reader {
            description: self,
            values: Values::new(self),
            words: lines.next().unwrap_or_default().split_ascii_whitespace(),
            lines,
            line: 1,
            items_left: MOST_INDEXES_PER_BYTE * input.len() + 1_000,
            sought,
            sought_line: 1,
        };
        walk(&self.layout, &mut Scope::new(), &mut reader)?;
        while reader.words.clone().next().is_none() {
            let Some(line) = reader.lines.next() else {
                return Ok(reader);
            };
            (reader.words, reader.line) = (line.split_ascii_whitespace(), reader.line + 1);
        }
        Err(reader.refuse("the input should have ended before this line".to_owned()))
    }

    /// With the counters at which it is broken, or none if it could not be checked.
    pub(super) fn first_broken(
        &self,
        values: &Values,
        scope: &mut Scope,
    ) -> Option<(&Rule, Option<Scope>)> {
        let mut rules = self
            .rules
            .iter()
            .filter(|rule| !rule.is_hint && !rule.plainly_holds(values));
        rules.find_map(|rule| {
            let mut broken = None;
            let ended = scope.run(values, &rule.steps, &mut |scope| {
                let is_kept = scope.keeps(values, rule)?;
                broken = (!is_kept).then(|| scope.clone());
                Ok(is_kept)
            });
            (!matches!(ended, Ok(true) | Err(Gap::Absent))).then_some((rule, broken))
        })
    }

    fn complaint(
        &self,
        input: &str,
        values: &Values,
        rule: &Rule,
        scope: Option<Scope>,
    ) -> Invalid {
        let source = &self.sources[rule.source];
        let constraint = format!(
            "`{}` (line {} of the statement)",
            source.text, source.number
        );
        let Some(mut scope) = scope else {
            let what = format!("the input is too large to be checked against {constraint}");
            return Invalid { line: 1, what };
        };
        let mut slots = culprits(values, &mut scope, &rule.condition);
        let line = match &self.arguments {
            Some(arguments) => slots
                .iter()
                .map(|slot| arguments.line_of(slot.variable))
                .max(),
            None => self
                .read_lines(input, &slots)
                .ok()
                .map(|reader| reader.sought_line),
        };
        let line = line.unwrap_or(1);
        if slots.len() > MOST_SHOWN {
            slots.clear();
        }
        let shown = slots.iter().filter_map(|&slot| {
            let written = values
                .get(slot)?
                .written(self.variables[slot.variable].kind);
            Some(format!(
                "{} = {}",
                self.slot_name(slot),
                shortened(&written, 40)
            ))
        });
        let what = match shown.collect::<Vec<_>>().join(", ").as_str() {
            "" => format!("the input up to here breaks {constraint}"),
            shown => format!("{shown} breaks {constraint}"),
        };
        Invalid { line, what }
    }

    pub(super) fn slot_name(&self, Slot { variable, index }: Slot) -> String {
        let blocks = self.variables[variable].blocks;
        let written = &index[blocks..blocks + self.variables[variable].rank];
        let indexes = written.iter().map(|&at| Expr::whole(at.into()));
        self.show(&Expr::Variable(variable, indexes.collect()))
    }
}

/// An input cannot have more list items for each of its bytes than lists can nest.
const MOST_INDEXES_PER_BYTE: usize = super::description::MOST_INDEXES + 1;

/// The items that a broken condition speaks of: of many that must differ, two that do not.
fn culprits(values: &Values, scope: &mut Scope, condition: &Expr) -> Vec<Slot> {
    let mut slots = Vec::new();
    if let Some(arguments) = condition.arguments_of(Op::Distinct) {
        let mut seen = std::collections::BTreeMap::new();
        let _ = scope.spread(values, arguments, &mut |scope, argument| {
            let own = culprits(values, scope, argument);
            let earlier = seen.insert(scope.evaluate(values, argument)?, own.clone());
            slots.extend(
                earlier
                    .into_iter()
                    .flat_map(|earlier| [earlier, own.clone()])
                    .flatten(),
            );
            Ok(slots.is_empty())
        });
    } else if let Expr::Variable(id, indexes) = condition {
        slots.extend(scope.slot(values, *id, indexes));
    } else if let Expr::Apply(_, arguments) = condition {
        let _ = scope.spread(values, arguments, &mut |scope, argument| {
            slots.extend(culprits(values, scope, argument));
            Ok(true)
        });
    }
    let mut seen = BTreeSet::new();
    slots.retain(|&slot| seen.insert(slot));
    slots
}

struct Reader<'a> {
    description: &'a Description,
    values: Values,
    lines: Lines<'a>,
    words: SplitAsciiWhitespace<'a>,
    line: usize,
    /// Ends a huge count of items that are all empty.
    items_left: usize,
    /// A message wants the line of the last of these.
    sought: &'a [Slot],
    sought_line: usize,
}

impl Reader<'_> {
    fn refuse(&self, what: String) -> Invalid {
        let line = self.line;
        Invalid { line, what }
    }
}

impl Walker for Reader<'_> {
    type Stop = Invalid;

    fn values(&self) -> &Values {
        &self.values
    }

    fn field(&mut self, slot: Slot, _: &[Expr]) -> Result<(), Invalid> {
        let variable = &self.description.variables[slot.variable];
        let name = || self.description.slot_name(slot);
        let may_be_empty = variable.kind == Kind::Text && variable.is_alone;
        let Some(word) = self.words.next().or(may_be_empty.then_some("")) else {
            return Err(self.refuse(format!("{} is missing", name())));
        };
        let item = item_of(word, variable.kind).map_err(|wanted| {
            let word = shortened(word, 40);
            self.refuse(format!("{} must be {wanted}, not `{word}`", name()))
        })?;
        if self.sought.len() > MOST_SHOWN && self.sought.last() == Some(&slot)
            || self.sought.len() <= MOST_SHOWN && self.sought.contains(&slot)
        {
            self.sought_line = self.line;
        }
        match self.values.set(slot, item) {
            None => Ok(()),
            Some(_) => Err(self.refuse(format!("the picture has {} twice", name()))),
        }
    }

    fn line_end(&mut self) -> Result<(), Invalid> {
        if let Some(word) = self.words.next() {
            let word = shortened(word, 40);
            return Err(self.refuse(format!("the line should end before `{word}`")));
        }
        self.words = self
            .lines
            .next()
            .unwrap_or_default()
            .split_ascii_whitespace();
        self.line += 1;
        Ok(())
    }

    fn item(&mut self, repeat: &Repeat, _: i32) -> Result<(), Invalid> {
        let left = self.items_left.checked_sub(1);
        self.items_left = left.ok_or_else(|| self.misfit(&repeat.last))?;
        Ok(())
    }

    fn misfit(&self, what: &Expr) -> Invalid {
        let what = self.description.show(what);
        self.refuse(format!(
            "no input of the pictured form has this value of {what}"
        ))
    }
}

/// The item that `word` is, or else what it should have been.
fn item_of(word: &str, kind: Kind) -> Result<Item, String> {
    let (least, most) = match kind {
        Kind::Text if word.is_ascii() => return Ok(Item::Text(word.to_owned())),
        Kind::Text => return Err("ASCII".to_owned()),
        Kind::Integer => (0, 0),
        Kind::Decimal(least, most) => (least, most),
    };
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let is_plain = |number: Number| match unsigned.as_bytes() {
        [b'0', b'0'..=b'9', ..] | [.., b'.'] => false,
        [first, ..] => first.is_ascii_digit() && (unsigned == word || !number.is_zero()),
        [] => false,
    };
    match Number::parse(word) {
        Some((number, places)) if is_plain(number) && (least..=most).contains(&places) => {
            Ok(Item::Number(number))
        }
        _ if most == 0 => Err("an integer of at most 128 bits, with no leading zero".to_owned()),
        _ if least == most => Err(format!("a number with {most} decimal places")),
        _ => Err(format!("a number with {least} to {most} decimal places")),
    }
}
