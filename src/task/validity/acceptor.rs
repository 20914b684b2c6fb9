//! Runs a statement's own function, which accepts or mends a case. Its crash is a problem error.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::validator::Objection;
use crate::call::Value;
use crate::engine::{Error, lock};
use crate::runner::{Entry, Start, Worker};
use crate::statement::{Description, Statement};
use crate::task::program::{OwnBuilder, OwnProgram, name_of};
use crate::task::{FormatDefect, Occasion, Role, Title};

const DRIVER: &str = include_str!("acceptor.py");
/// A function may mend one thing at a time, and so gets a case this often.
const MOST_MENDS: usize = 4;
const MOST_REMEMBERED: usize = 10_000;
const MOST_REMEMBERED_BYTES: usize = 1_000;

pub(in crate::task) struct AcceptorProgram {
    pub own: OwnProgram,
    statement: Box<Path>,
    parameters: Vec<String>,
    /// Those that no thread is using. Generators and the shrinker call it, and have none of their own.
    idle: Mutex<Vec<Worker>>,
    /// An input is mended and then validated, and the shrinker comes upon the same ones again.
    replies: Mutex<HashMap<String, Reply>>,
}

#[derive(Clone)]
enum Reply {
    Accepted,
    Refused,
    Mended(String),
}

impl AcceptorProgram {
    /// From here on, the statement's description has its inputs mended.
    pub fn of(
        read: &Statement,
        path: &Path,
        builder: &OwnBuilder,
    ) -> Result<Option<Arc<Self>>, Error> {
        let Some(acceptor) = &read.acceptor else {
            return Ok(None);
        };
        let (source, file) = (
            format!("{}{DRIVER}", acceptor.source),
            format!("{}.py", name_of(path)),
        );
        let mut own = builder.build_text(
            Role::Validator,
            &path.with_file_name(file),
            &source,
            &Entry::Program,
        )?;
        own.title = Title::Program(Role::Validator, format!("`accept` in {}", name_of(path)));
        let program = Arc::new(Self {
            own,
            statement: path.into(),
            parameters: acceptor.parameters.clone(),
            idle: Mutex::default(),
            replies: Mutex::default(),
        });
        let weak = Arc::downgrade(&program);
        let mend = move |description: &Description, input: &str| {
            weak.upgrade()?.mended(description, input)
        };
        read.description.mender.get_or_init(|| Box::new(mend));
        Ok(Some(program))
    }

    /// `input` must keep the statement's rules.
    pub fn objection(
        &self,
        description: &Description,
        input: &str,
        start: Start,
    ) -> Result<Objection, Error> {
        Ok(match self.ask(description, input, start)? {
            Reply::Accepted => None,
            Reply::Refused => Some("the statement's function `accept` returns False".to_owned()),
            Reply::Mended(_) => Some("the statement's function `accept` changes it".to_owned()),
        })
    }

    /// An input that it fails on is handed on as it is, and so fails again when it is validated.
    fn mended(&self, description: &Description, input: &str) -> Option<String> {
        let mut last = description.accepts(input).then(|| input.to_owned())?;
        for _ in 0..MOST_MENDS {
            match self.ask(description, &last, Start::Warm) {
                Ok(Reply::Accepted) | Err(_) => return Some(last),
                Ok(Reply::Mended(next)) if description.accepts(&next) => last = next,
                Ok(_) => break,
            }
        }
        None
    }

    fn ask(&self, description: &Description, input: &str, start: Start) -> Result<Reply, Error> {
        if start == Start::Fresh || input.len() > MOST_REMEMBERED_BYTES {
            return self.run(description, input, start);
        } else if let Some(known) = lock(&self.replies).get(input) {
            return Ok(known.clone());
        }
        let reply = self.run(description, input, start)?;
        let mut replies = lock(&self.replies);
        if replies.len() == MOST_REMEMBERED {
            replies.clear();
        }
        replies.insert(input.to_owned(), reply.clone());
        Ok(reply)
    }

    fn run(&self, description: &Description, input: &str, start: Start) -> Result<Reply, Error> {
        let Some(calls) = description.calls_with(&self.parameters, input) else {
            return Ok(Reply::Refused);
        };
        let calls = Value::List(calls.into_iter().map(Value::List).collect());
        let mut worker = lock(&self.idle).pop().unwrap_or_default();
        let run = self
            .own
            .run_to_succeed(&mut worker, &format!("{calls}\n"), &[], start)?;
        lock(&self.idle).push(worker);
        if !run.end.is_success() {
            return Err(self
                .own
                .failure(&run, Occasion::Input(input.to_owned(), None)));
        }
        let misfit = |why: String| {
            let why = format!("its function `accept` returned values that do not fit: {why}");
            FormatDefect::BadStatement(self.statement.to_path_buf(), why, None)
        };
        let printed = String::from_utf8_lossy(&run.stdout);
        let reply = Value::parse(printed.lines().last().unwrap_or_default()).map_err(misfit)?;
        let Some(changes) = reply.items() else {
            return Ok(Reply::Refused);
        };
        let changes: Option<Vec<_>> = changes.iter().map(named_values).collect();
        let changes = changes.ok_or_else(|| misfit("a key is no name".to_owned()))?;
        if changes.iter().all(Vec::is_empty) {
            return Ok(Reply::Accepted);
        }
        let mended = description
            .with_changes(&self.parameters, input, &changes)
            .map_err(misfit)?;
        Ok(
            match description.respaced(&mended) == description.respaced(input) {
                true => Reply::Accepted,
                false => Reply::Mended(mended),
            },
        )
    }
}

fn named_values(pairs: &Value) -> Option<Vec<(&str, &Value)>> {
    let pairs = pairs.items()?.iter().map(|pair| match pair.items()? {
        [name, value] => Some((name.text()?, value)),
        _ => None,
    });
    pairs.collect()
}
