//! The SOLUTION arguments, which may be a whole class.

use std::collections::HashSet;
use std::path::PathBuf;

use unicode_normalization::UnicodeNormalization;

use super::part_args::PartArgs;
use super::replay_command::ReplayCommand;
use super::target::Target;
use super::{Failure, console};
use crate::jobs::class::{Class, Student};
use crate::jobs::note::ClassNote;

#[derive(clap::Args)]
pub(super) struct ClassArgs {
    /// Judge only this student of the class
    #[arg(long, value_name = "NAME")]
    student: Option<String>,
    /// Where a student has several programs, judge the one of this name
    #[arg(long, value_name = "NAME")]
    main: Option<String>,
}

impl ClassArgs {
    /// The class without the problem's own programs. Says what else has no row.
    pub fn read(
        &self,
        paths: &[PathBuf],
        problem: &Target,
        parts: &PartArgs,
    ) -> Result<Class, Failure> {
        let mut class = Class::read(paths, self.main.as_deref())?;
        let shown = Vec::from_iter(class.students.iter().map(|it| it.shown.clone()));
        let solutions = HashSet::<PathBuf>::from_iter(problem.without_parts(parts, shown));
        let is_students =
            |it: &Student| it.program.is_some() || it.is_known || !problem.holds(&it.shown);
        class
            .students
            .retain(|it| solutions.contains(&it.shown) && is_students(it));
        class.left_out.retain(|it| !problem.holds(it));
        let say = |note: fn(Vec<String>) -> ClassNote, paths: &[PathBuf]| {
            let names = paths.iter().map(|it| it.display().to_string()).collect();
            console::notes((!paths.is_empty() && self.student.is_none()).then(|| note(names)));
        };
        say(ClassNote::Modules, &class.modules);
        say(ClassNote::LeftOut, &class.left_out);
        Ok(class)
    }

    /// Those to judge. The others' files stay out of their reach.
    pub fn chosen<'a>(&self, class: &'a Class) -> Result<Vec<&'a Student>, Failure> {
        let mut students = Vec::from_iter(&class.students);
        if let Some(name) = &self.student {
            students.retain(|it| it.name.nfc().eq(name.nfc()));
            if students.is_empty() {
                let distance = |it: &&Student| strsim::levenshtein(&it.name, name);
                let nearest = class.students.iter().min_by_key(distance);
                let nearest = nearest.map(|it| format!("; the nearest name is `{}`", it.name));
                let nearest = nearest.unwrap_or_default();
                return Err(Failure::new(format!(
                    "there is no student `{name}`{nearest}"
                )));
            }
        }
        Ok(students)
    }

    /// The start of the command that hunts `student` alone, of the class at `paths`.
    pub fn replay(
        &self,
        problem: &str,
        paths: &[PathBuf],
        student: &Student,
        needs_class: bool,
    ) -> ReplayCommand {
        if student.stands_alone && !student.is_known && !needs_class {
            return ReplayCommand::new("hunt", &[problem, &student.shown.to_string_lossy()]);
        }
        let paths = Vec::from_iter(paths.iter().map(|it| it.to_string_lossy()));
        let words = Vec::from_iter([problem].into_iter().chain(paths.iter().map(|it| &**it)));
        let mut command = ReplayCommand::new("hunt", &words);
        match student.name.starts_with('-') {
            true => command.joined("student", [&student.name]),
            false => command.values("student", [&student.name]),
        }
        command.joined("main", &self.main);
        command
    }
}
