//! Reads and prints an input as lines of words.

use std::fmt::Write;
use std::str::Lines;

use itertools::Itertools;

use super::description::{Description, Kind, Variable};
use super::formula::Expr;
use super::item::{Item, Slot};
use super::layout::{Closes, Ending, MOST_INDEXES, Mark, Repeat};
use super::number::Number;
use super::values::{Invalid, Values};
use super::walk::{Walker, walk};
use crate::text::shortened;

/// An input cannot have more list items for each of its bytes than lists can nest.
const MOST_INDEXES_PER_BYTE: usize = MOST_INDEXES + 1;

impl Description {
    pub(super) fn parse_lines(&self, input: &str) -> Result<Values, Invalid> {
        Ok(self.read_lines(input, &[])?.values)
    }

    /// The last line of `input` that has one of the `sought` items.
    pub(super) fn last_line_of(&self, input: &str, sought: &[Slot]) -> Option<usize> {
        self.read_lines(input, sought).ok()?.sought_line
    }

    fn read_lines<'a>(&'a self, input: &'a str, sought: &'a [Slot]) -> Result<Reader<'a>, Invalid> {
        let mut lines = input.lines();
        let text = lines.next().unwrap_or_default();
        let mut reader = Reader {
            description: self,
            values: Values::new(self),
            cursor: Cursor::at_start_of(text),
            lines,
            line: 1,
            last_line: input.trim_ascii_end().lines().count(),
            items_left: MOST_INDEXES_PER_BYTE * input.len() + 1_000,
            sought,
            sought_line: None,
        };
        walk(&self.layout, &mut reader)?;
        while reader.cursor.next_word().is_none() {
            if !reader.next_line() {
                return Ok(reader);
            }
        }
        Err(reader.refuse("the input should have ended before this line".to_owned()))
    }

    pub(super) fn print_lines(&self, values: &Values) -> Option<String> {
        let mut printer = Printer {
            description: self,
            values,
            text: String::new(),
            wants_space: false,
        };
        walk(&self.layout, &mut printer).ok()?;
        Some(printer.text)
    }
}

struct Printer<'a> {
    description: &'a Description,
    values: &'a Values,
    text: String,
    wants_space: bool,
}

impl Walker for Printer<'_> {
    type Stop = ();

    fn values(&self) -> &Values {
        self.values
    }

    fn field(&mut self, slot: Slot, _: &[Expr]) -> Result<(), ()> {
        let Variable {
            kind, is_unwritten, ..
        } = self.description.variables[slot.variable];
        if is_unwritten {
            return Ok(());
        }
        if std::mem::replace(&mut self.wants_space, true) {
            self.text.push(' ');
        }
        let item = self.values.get(slot).ok_or(())?;
        let whole = item.whole().and_then(|whole| i64::try_from(whole).ok());
        match (item, whole) {
            (Item::Text(text), _) => self.text += text,
            // Most items are these, and need no string of their own.
            (_, Some(whole)) if kind == Kind::Integer => {
                write!(self.text, "{whole}").map_err(drop)?
            }
            _ => self.text += &item.written(kind),
        }
        Ok(())
    }

    fn mark(&mut self, mark: &Mark) -> Result<(), ()> {
        if std::mem::replace(&mut self.wants_space, !mark.is_glued[1]) && !mark.is_glued[0] {
            self.text.push(' ');
        }
        self.text += &mark.text;
        Ok(())
    }

    fn line_end(&mut self) -> Result<(), ()> {
        self.wants_space = false;
        self.text.push('\n');
        Ok(())
    }

    fn misfit(&self, _: &Expr) {}
}

/// What is left of a line.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    rest: &'a str,
    /// Whether a space follows what was read last. `None` at the start, where any may stand.
    wants_space: Option<bool>,
}

impl<'a> Cursor<'a> {
    fn at_start_of(rest: &'a str) -> Self {
        let wants_space = None;
        Self { rest, wants_space }
    }

    fn next_word(self) -> Option<&'a str> {
        self.rest.split_ascii_whitespace().next()
    }

    /// The rest without the spaces before it, if those are where the picture has one.
    fn after_gap(self, is_glued: bool) -> Option<&'a str> {
        let rest = self.rest.trim_ascii_start();
        let has_space = rest.len() < self.rest.len();
        let fits = |wants_space| has_space == (wants_space && !is_glued);
        self.wants_space.is_none_or(fits).then_some(rest)
    }

    fn after_mark(self, mark: &Mark) -> Option<Self> {
        Some(Self {
            rest: self.after_gap(mark.is_glued[0])?.strip_prefix(&mark.text)?,
            wants_space: Some(!mark.is_glued[1]),
        })
    }

    /// The next item as it is written.
    fn take(&mut self, variable: &Variable) -> Option<&'a str> {
        let rest = match self.wants_space {
            None if variable.is_whole_line => self.rest,
            _ => self.after_gap(false)?,
        };
        let sign = usize::from(!variable.is_text() && rest.starts_with('-'));
        let stops = |it: u8| it.is_ascii_whitespace() || variable.stops.as_bytes().contains(&it);
        let length = rest.bytes().skip(sign).position(stops);
        let length = length.filter(|_| !variable.is_whole_line);
        let word;
        (word, self.rest) = rest.split_at(length.map_or(rest.len(), |it| it + sign));
        self.wants_space = Some(true);
        Some(word).filter(|word| !word.is_empty())
    }
}

struct Reader<'a> {
    description: &'a Description,
    values: Values,
    lines: Lines<'a>,
    cursor: Cursor<'a>,
    line: usize,
    /// The last one that is not empty.
    last_line: usize,
    /// Ends a huge count of items that are all empty.
    items_left: usize,
    /// A message wants the line of the last of these.
    sought: &'a [Slot],
    sought_line: Option<usize>,
}

impl Reader<'_> {
    /// False if there is none.
    fn next_line(&mut self) -> bool {
        let line = self.lines.next();
        self.cursor = Cursor::at_start_of(line.unwrap_or_default());
        self.line += 1;
        line.is_some()
    }
    fn refuse(&self, what: String) -> Invalid {
        let line = self.line;
        Invalid { line, what }
    }
}

impl Walker for Reader<'_> {
    type Stop = Invalid;
    const FINDS_COUNTS: bool = true;

    fn values(&self) -> &Values {
        &self.values
    }

    fn field(&mut self, slot: Slot, _: &[Expr]) -> Result<(), Invalid> {
        let variable = &self.description.variables[slot.variable];
        if variable.is_unwritten {
            return Ok(());
        }
        let name = || self.description.slot_name(slot);
        let may_be_empty = variable.is_text() && variable.is_alone;
        let Some(word) = self.cursor.take(variable).or(may_be_empty.then_some("")) else {
            return Err(self.refuse(format!("{} is missing", name())));
        };
        let item = item_of(word, variable.kind).map_err(|wanted| {
            let word = shortened(word, 40);
            self.refuse(format!("{} must be {wanted}, not `{word}`", name()))
        })?;
        if self.sought.contains(&slot) {
            self.sought_line = Some(self.line);
        }
        match self.values.set(slot, item) {
            None => Ok(()),
            Some(_) => Err(self.refuse(format!("the picture has {} twice", name()))),
        }
    }

    fn mark(&mut self, mark: &Mark) -> Result<(), Invalid> {
        self.cursor = self.cursor.after_mark(mark).ok_or_else(|| {
            let (text, rest) = (&mark.text, shortened(self.cursor.rest, 40));
            self.refuse(match self.cursor.next_word() {
                Some(_) => {
                    format!("`{text}` should come, spaced as in the picture, and not `{rest}`")
                }
                None => format!("`{text}` is missing"),
            })
        })?;
        Ok(())
    }

    fn is_at(&self, Ending { marks, closes, .. }: &Ending) -> Result<bool, Invalid> {
        if self.line > self.last_line && !marks.is_empty() {
            let closer = marks.iter().map(|mark| &mark.text).join(" ");
            return Err(self.refuse(format!("the closing `{closer}` is missing")));
        }
        let Some(after) = marks.iter().try_fold(self.cursor, Cursor::after_mark) else {
            return Ok(false);
        };
        let ends_line = after.rest.trim_ascii_start().is_empty();
        Ok(match closes {
            // `-10` only begins like the closing `-1`.
            Closes::List => ends_line || after.after_gap(false).is_some(),
            Closes::Line => ends_line,
            Closes::File => ends_line && self.line >= self.last_line,
        })
    }

    fn counted(&mut self, slot: Slot, count: i32) -> Result<(), Invalid> {
        let count = Item::from(i128::from(count));
        if self.sought.contains(&slot) {
            self.sought_line = Some(self.line.min(self.last_line.max(1)));
        }
        match self.values.set(slot, count.clone()) {
            Some(known) if known != count => {
                let name = self.description.slot_name(slot);
                Err(self.refuse(format!("the lists that {name} counts differ in length")))
            }
            _ => Ok(()),
        }
    }

    fn line_end(&mut self) -> Result<(), Invalid> {
        if let Some(word) = self.cursor.next_word() {
            let word = shortened(word, 40);
            return Err(self.refuse(format!("the line should end before `{word}`")));
        }
        self.next_line();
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
        Kind::Padded(digits) => {
            let item = Number::parse(word).map(|(number, _)| Item::Number(number));
            let item = item.filter(|item| item.written(kind) == word);
            return item.ok_or_else(|| format!("an integer of {digits} digits"));
        }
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
