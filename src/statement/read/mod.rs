//! From a statement's text to a description. In order: `normalize`, `sections`, `picture`,
//! `constraints` (by `phrases`, `conditions` and `grammar`), `resolve`, `rules` and `roles`. For a
//! `function`, `examples`, `signature` and `members` take the place of `picture`.

mod conditions;
mod constraints;
mod dots;
mod examples;
mod function;
mod grammar;
mod graphs;
mod members;
mod normalize;
mod phrases;
mod picture;
mod prose;
mod resolve;
mod roles;
mod rules;
mod sections;
mod signature;
mod tokens;
mod trial;

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

pub(crate) use prose::Terms;
pub(crate) use sections::Sample;

use super::Statement;
use super::arguments::Arguments;
use super::description::{Description, Kind, Source};
use super::formula::{Expr, Op};
use crate::text::shortened;
use constraints::SKIP;
use picture::{Joined, Picture};
use resolve::Resolver;
use sections::{Line, Sections};

pub(crate) const MOST_BYTES: usize = 1 << 20;
/// Of the picture, and of the constraints.
const MOST_LINES: usize = 200;
/// In one of their lines.
const MOST_TOKENS: usize = 250;

/// One reason why a statement cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Unread {
    line: Option<Source>,
    why: String,
    can_be_skipped: bool,
}

impl Unread {
    fn whole(why: &str) -> Self {
        Self {
            line: None,
            why: why.to_owned(),
            can_be_skipped: false,
        }
    }

    fn at(line: &Line, why: &str) -> Self {
        Self {
            line: Some(source_of(line)),
            ..Self::whole(why)
        }
    }

    fn constraint(line: &Line, why: &str) -> Self {
        Self::of_source(&source_of(line), why)
    }

    fn of_source(source: &Source, why: &str) -> Self {
        Self {
            line: Some(source.clone()),
            why: why.to_owned(),
            can_be_skipped: true,
        }
    }

    fn too_long(line: &Line) -> Self {
        Self::at(
            line,
            &format!("it has more than {MOST_TOKENS} words and signs: split it"),
        )
    }
}

fn source_of(line: &Line) -> Source {
    Source {
        number: line.number,
        text: line.text.clone(),
    }
}

/// Why a statement cannot be used, to follow "cannot read FILE: ".
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unreadable(Vec<Unread>);

impl From<Unread> for Unreadable {
    fn from(unread: Unread) -> Self {
        Self(vec![unread])
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reasons = self.0.iter().map(|Unread { line, why, .. }| match line {
            Some(Source { number, text }) => {
                let why = if why.is_empty() {
                    String::new()
                } else {
                    format!("\n  {why}")
                };
                format!(
                    "line {number} was not understood:\n    {}{why}",
                    shortened(text, 300)
                )
            }
            None => why.clone(),
        });
        write!(out, "{}", reasons.collect::<Vec<_>>().join("\n"))?;
        if self.0.iter().any(|unread| unread.can_be_skipped) {
            write!(
                out,
                "\nRewrite such a line with the picture's names, as in `1 <= A_i <= N`, `A_i are distinct` or \
                 `S consists of a, b and c`. Or put `{SKIP}` before it: then cases may break it, unless a \
                 program given with --validator refuses those"
            )?;
        }
        Ok(())
    }
}

impl Statement {
    pub fn read(text: &str) -> Result<Self, Unreadable> {
        if text.len() > MOST_BYTES {
            return Err(Unread::whole("it is over 1 MB: leave out the long samples").into());
        }
        let (examples, rest) = examples::take_from(text)?;
        let mut sections = sections::split(if examples.is_empty() { text } else { &rest });
        if sections.is_for_interaction() {
            return Err(Unread::whole(
                "the problem is interactive, and so has no input to generate",
            )
            .into());
        }
        if sections.input.len().max(sections.constraints.len()) > MOST_LINES {
            let why = format!("its Input or its Constraints have more than {MOST_LINES} lines");
            return Err(Unread::whole(&why).into());
        }
        if !examples.is_empty() {
            return Self::read_function(&mut sections, &examples);
        }
        // Whether letters have spaces between them is often not seen in a picture; samples tell.
        let mut letters = BTreeSet::new();
        let first = match Self::read_as(&sections, &Joined::AsPictured, &mut letters) {
            Err(unreadable) => unreadable,
            read => return read,
        };
        let others = [letters, BTreeSet::new()].map(Joined::These);
        let others = &others[usize::from(others[0] == others[1])..];
        let read = |joined| Self::read_as(&sections, joined, &mut BTreeSet::new()).ok();
        others.iter().find_map(read).ok_or(first)
    }

    fn read_as(
        sections: &Sections,
        joined: &Joined,
        letters: &mut BTreeSet<String>,
    ) -> Result<Self, Unreadable> {
        Self::of_picture(
            sections,
            picture::read(&sections.input, joined)?,
            None,
            letters,
        )
    }

    /// Leaves the names of the variables that are text in `letters`.
    fn of_picture(
        sections: &Sections,
        mut picture: Picture,
        arguments: Option<Arguments>,
        letters: &mut BTreeSet<String>,
    ) -> Result<Self, Unreadable> {
        let kinds: Vec<_> = picture
            .variables
            .iter()
            .map(|variable| variable.kind)
            .collect();
        let mut read = constraints::read(&sections.constraints, &picture);
        read.conditions
            .splice(0..0, std::mem::take(&mut picture.facts));
        // Twice, as a string makes a string of what it is compared with on an earlier line.
        for is_last in [false, true] {
            for (line, condition) in &read.conditions {
                let learnt = resolve::learn_kinds(condition, &mut picture.variables);
                read.unread.extend(
                    learnt
                        .err()
                        .filter(|_| is_last)
                        .map(|why| Unread::constraint(line, &why)),
                );
            }
        }
        // The examples have told a function's types.
        for (variable, kind) in picture
            .variables
            .iter_mut()
            .zip(kinds)
            .filter(|_| arguments.is_some())
        {
            if (variable.kind == Kind::Text) != (kind == Kind::Text) || kind == Kind::Integer {
                variable.kind = kind;
            }
        }
        let texts = picture
            .variables
            .iter()
            .filter(|variable| variable.kind == Kind::Text);
        letters.extend(texts.map(|variable| variable.name.clone()));
        let mut description = Description {
            variables: picture.variables,
            layout: picture.layout,
            rules: Vec::new(),
            sources: read
                .conditions
                .iter()
                .map(|(line, _)| source_of(line))
                .collect(),
            graphs: Vec::new(),
            counted_letters: Vec::new(),
            least_items: 0,
            arguments,
        };
        read.unread
            .extend(description.add_rules(&read.conditions, sections.speaks_of_direction()));
        if !read.unread.is_empty() {
            read.unread
                .sort_by_key(|unread| unread.line.as_ref().map(|line| line.number));
            read.unread.dedup();
            return Err(Unreadable(read.unread));
        }
        description.add_guides(&picture.guides);
        description.find_roles();
        let samples = trial::check_samples(&description, &sections.samples)?;
        let notes = trial::try_generating(&mut description, &samples)?;
        Ok(Self {
            terms: sections.terms(description.arguments.is_some()),
            description: Arc::new(description),
            samples,
            unchecked: [read.skipped, sections.promises()].concat(),
            literals: sections.literals(),
            notes,
        })
    }
}

impl Description {
    fn add_guides(&mut self, guides: &[Expr]) {
        let resolver = Resolver {
            variables: &self.variables,
        };
        let resolved = guides
            .iter()
            .filter_map(|guide| resolver.resolve(guide).ok());
        let rules = resolved
            .flat_map(|guide| rules::rules_of(&guide, 0, &self.variables))
            .flatten();
        self.rules
            .extend(rules.map(|rule| super::description::Rule {
                is_hint: true,
                ..rule
            }));
    }

    fn add_rules(&mut self, conditions: &[(Line, Expr)], is_directed: bool) -> Vec<Unread> {
        let mut unread = Vec::new();
        for (source, (line, condition)) in conditions.iter().enumerate() {
            let resolved = Resolver {
                variables: &self.variables,
            }
            .resolve(condition);
            match resolved
                .and_then(|condition| rules::rules_of(&condition, source, &self.variables))
            {
                Ok(rules) => self.rules.extend(rules),
                Err(why) => unread.push(Unread::constraint(line, &why)),
            }
        }
        // These come last, as the other rules tell which fields are the edges.
        let is_of_graph = |rule: &mut super::description::Rule| {
            matches!(rule.condition, Expr::Apply(Op::Declare(_), _))
        };
        for rule in self.rules.extract_if(.., is_of_graph).collect::<Vec<_>>() {
            let Expr::Apply(Op::Declare(what), named) = &rule.condition else {
                continue;
            };
            let condition = self.declare_graph(*what, named, is_directed);
            match condition
                .and_then(|condition| rules::rules_of(&condition, rule.source, &self.variables))
            {
                Ok(rules) => self.rules.extend(rules),
                Err(why) => unread.push(Unread::of_source(&self.sources[rule.source], &why)),
            }
        }
        unread
    }
}
