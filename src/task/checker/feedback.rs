//! How the Kattis format calls an output validator or an interactor: `INPUT ANSWER FEEDBACK/ ARGUMENTS`.

use std::{fs, io};

use super::CheckerWorker;
use crate::engine::Error;
use crate::runner::Run;
use crate::task::program::read_text;

pub(in crate::task) const ACCEPTS: i32 = 42;
pub(in crate::task) const REJECTS: i32 = 43;
const FEEDBACK: &str = "feedback";
const MESSAGES: [&str; 3] = ["judgemessage.txt", "teammessage.txt", "judgeerror.txt"];

impl CheckerWorker {
    /// The input's file, the answer's file and an empty folder for feedback.
    pub fn prepare_feedback(&mut self, input: &str, answer: &str) -> Result<Vec<String>, Error> {
        let mut paths = self.write_all([("test.in", input), ("test.ans", answer)].into_iter())?;
        let mut empty = || -> io::Result<_> {
            let feedback = self.folder()?.join(FEEDBACK);
            fs::create_dir_all(&feedback)?;
            for entry in fs::read_dir(&feedback)? {
                let path = entry?.path();
                fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))?;
            }
            Ok(format!("{}/", feedback.display()))
        };
        let cannot = |error| {
            Error::Harness(format!(
                "cannot make the output validator's folder: {error}"
            ))
        };
        paths.push(empty().map_err(cannot)?);
        Ok(paths)
    }

    fn feedback(&mut self, name: &str) -> String {
        let file = self.folder().map(|it| it.join(FEEDBACK).join(name));
        read_text(&file.unwrap_or_default()).unwrap_or_default()
    }

    pub fn judge_message(&mut self) -> String {
        self.feedback(MESSAGES[0])
    }

    /// Why `run` rejected an output.
    pub fn objection_of(&mut self, run: &Run) -> String {
        let printed = [
            run.stderr.clone(),
            String::from_utf8_lossy(&run.stdout).into_owned(),
        ];
        let mut all = MESSAGES
            .iter()
            .map(|name| self.feedback(name))
            .chain(printed);
        let said = all.find(|said| !said.trim().is_empty());
        said.unwrap_or_default().trim().to_owned()
    }
}
