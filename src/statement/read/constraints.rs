//! Reads each line of the Constraints section as a condition, or says that it could not.

use itertools::Itertools;

use super::passages::restates;
use super::phrases::{is_english, understand};
use super::picture::Picture;
use super::prose::states_limits;
use super::resolve::learn_kinds;
use super::sections::sentences;
use super::subjects::Subjects;
use super::tokens::{Names, Token, tokenize};
use super::unread::{MOST_TOKENS, SKIP, Unread};
use super::wordings::core_of;
use crate::statement::description::{Kind, Variable};
use crate::statement::formula::{Declared, Expr, Op};
use crate::statement::line::Line;
use crate::text::regex::regex;

#[derive(Default)]
pub(super) struct Constraints {
    pub conditions: Vec<(Line, Expr)>,
    pub skipped: Vec<String>,
    pub unread: Vec<Unread>,
}

/// The picture's own facts come first, and its variables learn their kinds.
pub(super) fn read(lines: &[Line], picture: &mut Picture) -> Constraints {
    let mut read = Constraints::default();
    read.conditions.append(&mut picture.facts);
    for line in with_headers(lines)
        .into_iter()
        .filter(|it| !states_limits(it))
    {
        if let Some(rest) = skipped(&line.text) {
            read.skipped.push(rest.to_owned());
        } else if tokenize(&line.text).len() > MOST_TOKENS {
            read.unread.push(Unread::too_long(&line));
        } else {
            match condition_of(&line.text, picture) {
                Some(condition) => read.conditions.push((line, condition)),
                None if is_of_the_answer(&line.text) => read.skipped.push(line.text),
                None => read.unread.push(Unread::Constraint(line, None)),
            }
        }
    }
    let shown = Vec::from_iter(picture.variables.iter().map(|variable| variable.kind));
    // Twice, as a string makes a string of what it is compared with on an earlier line.
    for is_last in [false, true] {
        for (line, condition) in &read.conditions {
            let refused = learn_kinds(condition, &mut picture.variables).err();
            let refused = refused.filter(|_| is_last);
            read.unread
                .extend(refused.map(|why| Unread::constraint(line, why)));
        }
    }
    for (variable, kind) in picture.variables.iter_mut().zip(shown) {
        // The examples have told a function's types, but for a real number's places.
        if picture.arguments.is_some() && (variable.is_text() || !matches!(kind, Kind::Decimal(..)))
        {
            variable.kind = kind;
        }
    }
    read
}

/// A subtask's constraints. They may narrow the values, but not change how those are written.
pub(super) fn read_further(lines: &[Line], picture: &Picture) -> Result<Vec<(Line, Expr)>, Unread> {
    let kinds = |variables: &[Variable]| variables.iter().map(|it| it.kind).collect_vec();
    let has_reals = picture.variables.iter().any(|it| it.places() > 0);
    let is_of_places = |part: &Expr| {
        matches!(
            part,
            Expr::Apply(Op::Declare(Declared::Integer | Declared::Decimals), _)
        )
    };
    let read = |line: &Line| {
        if tokenize(&line.text).len() > MOST_TOKENS {
            return Err(Unread::too_long(line));
        }
        let condition =
            condition_of(&line.text, picture).ok_or(Unread::Constraint(line.clone(), None))?;
        let mut variables = picture.variables.clone();
        learn_kinds(&condition, &mut variables).map_err(|why| Unread::constraint(line, why))?;
        if kinds(&variables) != kinds(&picture.variables)
            || has_reals && condition.parts().any(is_of_places)
        {
            return Err(Unread::at(
                line,
                "a subtask cannot change the type of a value",
            ));
        }
        Ok((line.clone(), condition))
    };
    lines.iter().map(read).collect()
}

/// No rule can say that the answer is small, so that stays unchecked, as it does in the prose.
fn is_of_the_answer(text: &str) -> bool {
    let promise = regex!(
        r"(?i)^the (?:\w+ )?(?:answer|result)s? (?:\w+ ){0,3}(?:within|at most|less than|exceed)\b",
        r"|\bfits? (?:in|into|within) an? (?:signed )?\d+[- ]bit"
    );
    sentences(text)
        .iter()
        .all(|it| promise.is_match(&core_of(it)))
}

/// The rest of a line that is to be left out.
fn skipped(text: &str) -> Option<&str> {
    let (start, rest) = text.split_at_checked(SKIP.len())?;
    start.eq_ignore_ascii_case(SKIP).then(|| rest.trim())
}

/// Puts "For a query of the first kind:" before each of the bullets under it.
fn with_headers(mut lines: &[Line]) -> Vec<Line> {
    let mut whole = Vec::new();
    while let Some(line) = lines.split_off_first() {
        let (head, is_open) = (&line.text, line.text.ends_with([':', ',']));
        let count = lines
            .iter()
            .take_while(|it| it.indent > line.indent)
            .count();
        if count == 0 || !is_open && !restates().is_match(&lines[0].text) {
            whole.push(line.clone());
            continue;
        }
        let stop = if is_open || head.ends_with('.') {
            ""
        } else {
            "."
        };
        for item in &lines[..count] {
            let own = item.text.trim_end_matches(" and");
            let own = own.trim_end_matches([',', ';']);
            let text = match skipped(own) {
                Some(own) => format!("{SKIP} {head} {own}"),
                None => format!("{head}{stop} {own}"),
            };
            whole.push(Line::new(item.number, text));
        }
        lines = &lines[count..];
    }
    whole
}

pub(super) fn condition_of(text: &str, picture: &Picture) -> Option<Expr> {
    // In Markdown, formulas may stand in backticks as literals do.
    let mut texts = [text.to_owned(), text.replace('`', "")].into_iter().dedup();
    texts.find_map(|text| sentences_of(&text, picture))
}

/// Every sentence must be understood, or else one that says the same in other words.
fn sentences_of(text: &str, picture: &Picture) -> Option<Expr> {
    let aside = regex!(r"\.? \(((?:i\.e\.|In other words).*)\)\.?$");
    let text = aside.replace(text, ". $1");
    let mut conditions = Vec::new();
    for wordings in sentences(&text).chunk_by(|_, next| restates().is_match(next)) {
        let read = |sentence: &&str| sentence_of(&restates().replace(sentence, ""), picture);
        let understood: Vec<_> = wordings.iter().filter_map(read).collect();
        conditions.extend(Some(understood).filter(|understood| !understood.is_empty())?);
    }
    Some(Op::And.of(conditions))
}

/// As it stands, or else without its words of promising, or else with names for its nouns too.
fn sentence_of(sentence: &str, picture: &Picture) -> Option<Expr> {
    wording_of(sentence, picture).or_else(|| {
        let core = core_of(sentence);
        let named = Subjects::of(picture).with_names(&core);
        let placed = in_the_only_string(&core, picture).unwrap_or_else(|| named.clone());
        let mut others = [&core, &named, &placed]
            .into_iter()
            .dedup()
            .filter(|it| *it != sentence);
        others.find_map(|wording| wording_of(wording, picture))
    })
}

/// "The grid has a `#`" and "There is a `#`" speak of the input's letters, if those have one name.
fn in_the_only_string(sentence: &str, picture: &Picture) -> Option<String> {
    // Kinds are learnt after all lines are read, so a program's list may yet turn out a string.
    let may_be_text = |it: &&Variable| it.is_text() || picture.arguments.is_none() && it.rank > 0;
    let only = picture
        .variables
        .iter()
        .filter(may_be_text)
        .exactly_one()
        .ok()?;
    let name = only.name.split('[').next()?;
    let grid = regex!(r"(?i)\bthe (?:given )?grid\b");
    let is_of_letters = sentence.contains(['`', '\'']) || only.is_text();
    is_of_letters.then(|| match grid.is_match(sentence) {
        true => grid.replace_all(sentence, name).into_owned(),
        false => format!("{} in {name}", sentence.trim_end_matches('.')),
    })
}

fn wording_of(sentence: &str, picture: &Picture) -> Option<Expr> {
    let names = Names::new(&picture.variables);
    let sentence = sentence.replace(". (", " (");
    if picture.arguments.is_none() {
        let tokens = names.split_words(&tokenize(&sentence), is_english);
        return understood(&tokens, names, picture);
    }
    let readings = picture.members.readings(&sentence, &picture.variables);
    let mut readings = readings
        .iter()
        .dedup()
        .filter(|it| it.len() <= 2 * MOST_TOKENS);
    let condition = readings.find_map(|tokens| understood(tokens, names, picture))?;
    // What only names a size, or counts a row's items, is in the layout.
    let says_something =
        |atom: &&Expr| !matches!(atom.arguments_of(Op::Equal), Some([one, other]) if one == other);
    let atoms = condition.joined_by(Op::And).iter();
    Some(Op::And.of(atoms.filter(says_something).cloned()))
}

fn understood(tokens: &[Token], names: Names<'_>, picture: &Picture) -> Option<Expr> {
    let names = names.with_counters_of(tokens);
    let read = |tokens| understand(tokens, names, &picture.tags);
    match tokens {
        // A last dot is a full stop, unless it is the letter in "consists of # and .".
        [rest @ .., last] if last.is_any(&[".", ",", ";"]) => read(rest).or_else(|| read(tokens)),
        _ => read(tokens),
    }
}
