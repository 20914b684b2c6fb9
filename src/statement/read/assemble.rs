//! Puts a picture and its constraints together, and tries the description out.

use std::mem::take;
use std::sync::Arc;

use itertools::Itertools;

use super::constraints::{self, Constraints};
use super::endings;
use super::picture::Picture;
use super::promises::Promises;
use super::prose::Terms;
use super::resolve::{learn_kinds, resolve};
use super::rules::rules_of;
use super::sections::{Sample, Sections};
use super::trial;
use super::unread::{Fitted, Unread, Unreadable};
use crate::statement::description::{Acceptor, Description, Rule, Subtask};
use crate::statement::formula::{Expr, Op};
use crate::statement::line::Line;
use crate::text::shortened;

pub(crate) struct Statement {
    pub description: Arc<Description>,
    /// All are valid.
    pub samples: Vec<Sample>,
    pub terms: Terms,
    pub acceptor: Option<Acceptor>,
    /// Skipped constraints, and the promises about the input that are no rules.
    pub unchecked: Vec<String>,
    /// The words that it quotes.
    pub literals: Vec<String>,
    pub notes: Vec<String>,
    pub subtasks: Vec<Subtask>,
    /// Why each other subtask cannot be read. These are among the notes too.
    pub unread_subtasks: Vec<String>,
    /// The statement with its unchecked promises as lines to mend, if it has any.
    pub draft: Option<String>,
    /// What took the place of its prose.
    pub(super) fitted: Option<Fitted>,
    /// Those of the `unchecked` that stand in the prose.
    pub(super) open_promises: Vec<Line>,
    basis: Arc<Basis>,
}

/// What a description was made of.
struct Basis {
    /// Without its layout and arguments, which the description has.
    picture: Picture,
    constraints: Vec<(Line, Expr)>,
    promised: Vec<(Line, Expr)>,
}

impl Statement {
    /// The picture and the constraints that were made of its prose.
    pub fn reading(&self) -> Option<String> {
        let Fitted {
            picture,
            constraints,
        } = self.fitted.as_ref()?;
        let section = |title: &str, lines: &[Line]| {
            let lines = lines
                .iter()
                .map(|it| format!("    {}\n", shortened(&it.text, 200)))
                .join("");
            (!lines.is_empty()).then(|| format!("  {title}\n{lines}"))
        };
        let sections = [
            section("Input", picture),
            section("Constraints", constraints),
        ];
        Some(sections.into_iter().flatten().collect())
    }

    /// Whether its picture was fitted to its samples.
    pub fn is_fitted(&self) -> bool {
        self.fitted.is_some()
    }

    pub(super) fn with_notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.splice(0..0, notes);
        self
    }

    pub(super) fn assemble(
        sections: &Sections,
        mut picture: Picture,
        mut constraints: Constraints,
    ) -> Result<Self, Unreadable> {
        constraints.conditions.extend(endings::bans(&picture));
        let mut promises = Promises::find(sections, &picture);
        let mut draft = Draft {
            description: Description {
                layout: take(&mut picture.layout),
                arguments: picture.arguments.take(),
                ..Description::default()
            },
            picture: &picture,
            sections,
            constraints: constraints.conditions,
        };
        let mut unread = [constraints.unread, draft.describe(&[])].concat();
        if !unread.is_empty() {
            unread.sort_by_key(Unread::line_number);
            unread.dedup();
            return Err(unread.into());
        }
        promises.compare_with(&draft.description);

        // All at once first, as the constraints may lack a bound that takes two of them.
        let mut kept = promises.conditions();
        let mut tried = draft.try_with(&kept);
        if tried.is_err() && !kept.is_empty() {
            for condition in take(&mut kept) {
                kept.push(condition);
                if draft.try_with(&kept).is_err() {
                    kept.pop();
                }
            }
            tried = draft.try_with(&kept);
        }
        let (samples, mut notes) = tried?;
        notes.extend(draft.note_on_promises());
        let (description, conditions) = (draft.description, draft.constraints);
        let open_promises = promises.unchecked(&kept);
        let promised = open_promises.iter().map(|it| it.text.clone());
        Ok(Self {
            terms: sections.terms(description.arguments.is_some()),
            description: Arc::new(description),
            acceptor: None,
            samples,
            unchecked: constraints.skipped.into_iter().chain(promised).collect(),
            draft: None,
            fitted: None,
            open_promises,
            literals: sections.literals(),
            notes,
            subtasks: Vec::new(),
            unread_subtasks: Vec::new(),
            basis: Arc::new(Basis {
                picture,
                constraints: conditions,
                promised: kept,
            }),
        })
    }

    /// The same input with further constraints, which the samples need not keep.
    pub(super) fn narrowed(&self, lines: &[Line], sections: &Sections) -> Result<Self, Unreadable> {
        if self.description.arguments.is_some() {
            return Err(Unread::whole("a function has no subtasks").into());
        }
        let basis = &self.basis;
        let further = constraints::read_further(lines, &basis.picture)?;
        let mut draft = Draft {
            description: Description {
                layout: self.description.layout.clone(),
                ..Description::default()
            },
            picture: &basis.picture,
            sections: &Sections {
                samples: Vec::new(),
                ..sections.clone()
            },
            constraints: [basis.constraints.clone(), further].concat(),
        };
        let (samples, notes) = draft.try_with(&basis.promised)?;
        Ok(Self {
            description: Arc::new(draft.description),
            acceptor: None,
            samples,
            terms: self.terms.clone(),
            unchecked: Vec::new(),
            literals: Vec::new(),
            notes,
            subtasks: Vec::new(),
            unread_subtasks: Vec::new(),
            draft: None,
            fitted: None,
            open_promises: Vec::new(),
            basis: Arc::clone(basis),
        })
    }
}

/// A description that is made anew for each choice of promises.
struct Draft<'a> {
    description: Description,
    picture: &'a Picture,
    sections: &'a Sections,
    constraints: Vec<(Line, Expr)>,
}

impl Draft<'_> {
    /// Gives the lines that make no rules.
    fn describe(&mut self, promised: &[(Line, Expr)]) -> Vec<Unread> {
        let all = self.constraints.iter().chain(promised).cloned();
        let (sources, conditions): (_, Vec<_>) = all.unzip();
        let description = &mut self.description;
        *description = Description {
            variables: self.picture.variables.clone(),
            layout: take(&mut description.layout),
            arguments: description.arguments.take(),
            sources,
            ..Description::default()
        };
        let mut unread = Vec::new();
        // The examples have told a function's types.
        for (line, condition) in promised.iter().filter(|_| description.arguments.is_none()) {
            let refused = learn_kinds(condition, &mut description.variables).err();
            unread.extend(refused.map(|why| Unread::constraint(line, why)));
        }
        let (first_promise, is_directed) =
            (self.constraints.len(), self.sections.speaks_of_direction());
        unread.extend(description.add_rules(&conditions, first_promise, is_directed));
        description.drop_repeats_from(first_promise);
        description.add_defaults();
        unread
    }

    /// Names the sentences that have narrowed the cases, as one may have been misread.
    fn note_on_promises(&self) -> Option<String> {
        let sources = self.description.binding_rules().map(|rule| rule.source);
        let promised = sources.filter(|&it| it >= self.constraints.len()).sorted();
        let lines = promised.map(|source| &self.description.sources[source]);
        let quoted = lines.map(|it| format!("line {}, \"{}\"", it.number, shortened(&it.text, 60)));
        let quoted = quoted.dedup().join("; ");
        (!quoted.is_empty()).then(|| format!("all cases keep what the prose says in {quoted}"))
    }

    /// Gives the samples and the notes.
    fn try_with(
        &mut self,
        promised: &[(Line, Expr)],
    ) -> Result<(Vec<Sample>, Vec<String>), Unreadable> {
        if let Some(unread) = self.describe(promised).pop() {
            return Err(unread.into());
        }
        let description = &mut self.description;
        for guide in &self.picture.guides {
            let hint = |rule| Rule {
                is_hint: true,
                ..rule
            };
            let rules = description.resolved_rules(guide, 0).unwrap_or_default();
            description.rules.extend(rules.into_iter().map(hint));
        }
        description.find_roles();
        let samples = trial::check_samples(description, &self.sections.samples)?;
        let notes = trial::try_generating(description, &samples)?;
        Ok((samples, notes))
    }
}

impl Description {
    fn resolved_rules(&self, condition: &Expr, source: usize) -> Result<Vec<Rule>, String> {
        let condition = resolve(condition, &self.variables)?;
        rules_of(&condition, source, &self.variables)
    }

    /// Prose often says what the constraints say too. Leaves out such rules of the later sources.
    fn drop_repeats_from(&mut self, first_source: usize) {
        let rules = self.rules.clone();
        self.rules.retain(|rule| {
            let says_it =
                |it: &Rule| it.source < rule.source && !it.is_hint && it.says_the_same(rule);
            rule.source < first_source || !rules.iter().any(says_it)
        });
    }

    fn add_rules(
        &mut self,
        conditions: &[Expr],
        first_promise: usize,
        is_directed: bool,
    ) -> Vec<Unread> {
        let mut unread = Vec::new();
        let mut add = |to: &mut Self, source: usize, rules| match rules {
            Ok::<Vec<Rule>, String>(rules) => to.rules.extend(rules),
            Err(why) => unread.push(Unread::constraint(&to.sources[source], why)),
        };
        for (source, condition) in conditions.iter().enumerate() {
            add(self, source, self.resolved_rules(condition, source));
        }
        // These come last, as the other rules tell which fields are the edges.
        let of_graphs = self
            .rules
            .extract_if(.., |it| it.condition.is_declaration());
        for rule in of_graphs.collect::<Vec<_>>() {
            if let Expr::Apply(Op::Declare(what), named) = &rule.condition {
                let condition =
                    self.declare_graph(*what, named, is_directed, rule.source >= first_promise);
                let rules = condition.and_then(|it| rules_of(&it, rule.source, &self.variables));
                add(self, rule.source, rules);
            }
        }
        unread
    }
}
