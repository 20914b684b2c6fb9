//! What a corpus of a problem folder holds.

use std::path::{Path, PathBuf};

use super::{Draft, Name, Subject};
use crate::ParseError;
use crate::engine::{Error, Oracle, Plan, Progress};
use crate::folder::{Folder, as_case, is_part, name_of};
use crate::problems::BuiltinId;

/// A folder has no situations to choose by, so its generators just take turns.
const GENERATED_CASES: u64 = 20;

impl Subject for Folder {
    /// The folder's own name, unless that would mix its cases with a built-in problem's.
    fn name(&self) -> String {
        let path = home(self);
        let name = name_of(&path.canonicalize().unwrap_or_else(|_| path.to_owned()));
        let mut builtins = BuiltinId::ALL.iter().map(|id| id.about().name);
        if builtins.any(|builtin| builtin.eq_ignore_ascii_case(&name)) {
            format!("{name}-folder")
        } else {
            name
        }
    }

    fn parse(&self, text: &str) -> Result<String, ParseError> {
        Ok(as_case(text.as_bytes()))
    }

    fn objection(
        &self,
        workers: &mut Self::Worker,
        case: &String,
    ) -> Result<Option<String>, Error> {
        let objection = Folder::objection(self, workers, case)?;
        Ok(objection.map(|why| format!("the validator says: {}", why.trim())))
    }

    fn also_try(&mut self, name: &str, case: String) {
        self.add_fixed(name, case);
    }

    fn samples(&self) -> Vec<String> {
        let fixed = self.layout().fixed.iter().zip(self.fixed());
        let samples = fixed.filter(|(file, _)| name_of(&file.path).starts_with("sample"));
        samples.map(|(_, case)| case.clone()).collect()
    }

    fn draft(&self, draft: &mut Draft<'_, Self>, seed: u64, _: &Progress) -> Result<(), Error> {
        let mut workers = self.worker()?;
        for (file, index) in self.layout().fixed.iter().zip(0..) {
            let name = file.path.file_stem().unwrap_or_default().to_string_lossy();
            let why = format!("the folder's own case {}", name_of(&file.path));
            draft.add(
                self.case_at(&mut workers, seed, index)?,
                Name::Plain(&name),
                &why,
            )?;
        }
        for number in (0..GENERATED_CASES).filter(|_| self.case_count().is_none()) {
            let why = format!("generated case {} of seed {seed}", number + 1);
            draft.add(
                self.generate(&mut workers, seed, number)?,
                Name::Tagged("generated"),
                &why,
            )?;
        }
        Ok(())
    }

    /// A folder's `rejected*` files are its known faults.
    fn solutions(&self, mut given: Vec<PathBuf>) -> Vec<PathBuf> {
        given.retain(|file| !is_part(home(self), file));
        let real: Vec<_> = given.iter().map(|file| file.canonicalize().ok()).collect();
        let rejected = self.layout().rejected.iter().cloned();
        given.extend(rejected.filter(|file| !real.contains(&file.canonicalize().ok())));
        given
    }

    fn fit(&self, plan: &Plan) -> Plan {
        Folder::fit(self, plan)
    }
}

/// A folder that can judge has a reference, which lies directly in it.
fn home(folder: &Folder) -> &Path {
    let reference = folder.layout().references.first();
    reference
        .and_then(|path| path.parent())
        .unwrap_or(Path::new("."))
}
