//! What is known of a task once it is open.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::checker::Interactor;
use super::jury::Jury;
use super::program::OwnBuilder;
use super::{Note, Sources, StandIn, Title};
use crate::runner::{Builder, Entry, Limits};
use crate::statement::{Description, Subtask};

pub(crate) struct Facts {
    /// As messages name it: a built-in problem's name, or the path as given.
    pub name: String,
    /// The name of its folder in a corpus.
    pub corpus_name: String,
    /// What `list` shows. Safe to print.
    pub description: String,
    pub entry: Entry,
    /// Before the allowance for a solution's language.
    pub limits: Limits,
    /// Builds its own programs. Its additions are a solution's too.
    pub own: OwnBuilder,
    /// What a user should know, whatever the verdict.
    pub notes: Vec<Note>,
    /// Stands for the user's files that decide a verdict, and is the same on every machine.
    pub digest: Option<String>,
    /// Solutions that come with it: the right ones, the reference first, and the wrong ones.
    pub accepted: Vec<PathBuf>,
    pub rejected: Vec<PathBuf>,
    /// What a contest package expects of its submissions.
    pub jury: Option<Jury>,
    /// Those of a folder or a statement.
    pub sources: Option<Sources>,
    /// The named ways to generate a case. Without any, there are only the fixed cases.
    pub families: Vec<String>,
    pub reference: Option<Title>,
    /// What every solution talks to, in place of reading a case.
    pub interactor: Option<Arc<Interactor>>,
    /// Never the peers, which only a copy of the task has.
    pub stand_in: Option<StandIn>,
    /// The solution under test that answers the generated cases, for want of another.
    pub tested_reference: Option<PathBuf>,
    pub has_validator: bool,
    /// What a statement says of an input, if one is used.
    pub statement: Option<Arc<Description>>,
    /// The same if it also makes the cases, and so has large ones.
    pub shapes: Option<Arc<Description>>,
    /// The picture and the constraints that were made of its prose, if those make the cases.
    pub reading: Option<String>,
    /// Those of the statement, and why each other one cannot be read.
    pub subtasks: Vec<Subtask>,
    pub unread_subtasks: Vec<String>,
    /// Whether that statement says more of a case than its rules, and no validator checks the rest.
    pub may_break_promises: bool,
}

impl Facts {
    pub fn new(name: String, corpus_name: String, limits: Limits) -> Self {
        Self {
            name,
            corpus_name,
            description: String::new(),
            entry: Entry::Program,
            limits,
            own: OwnBuilder::new(Builder::default(), limits),
            notes: Vec::new(),
            digest: None,
            accepted: Vec::new(),
            rejected: Vec::new(),
            jury: None,
            sources: None,
            families: Vec::new(),
            reference: None,
            interactor: None,
            stand_in: None,
            tested_reference: None,
            has_validator: false,
            statement: None,
            shapes: None,
            reading: None,
            subtasks: Vec::new(),
            unread_subtasks: Vec::new(),
            may_break_promises: false,
        }
    }

    /// The source or the folder of the program that gives the answers.
    pub fn reference_file(&self) -> Option<&Path> {
        match &self.jury {
            Some(jury) => jury.reference.as_deref(),
            None => self.accepted.first().map(PathBuf::as_path),
        }
    }
}
