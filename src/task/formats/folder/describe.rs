//! Says which file of a folder has which role.

use std::fmt::Write;

use super::Folder;
use crate::runner::{Judge, MB};
use crate::statement::Statement;
use crate::task::formats::{names_of, section};
use crate::task::program::name_of;
use crate::text::words::counted;
use crate::text::{one_line, printable};

pub(super) fn describe(folder: &Folder<'_>, is_function: bool) -> String {
    let Folder {
        path,
        metadata,
        layout,
        statement,
        ..
    } = folder;
    let kind = if path.is_dir() {
        "a problem folder"
    } else {
        "a statement"
    };
    let title = metadata.title.as_deref().unwrap_or(kind);
    let limits = &metadata.limits;
    let (time, memory) = (
        limits.cpu.as_millis(),
        limits.stated_memory.unwrap_or(limits.memory) / MB,
    );
    let mut text = one_line(&format!(
        "{}: {title} ({time} ms, {memory} MB)",
        path.display()
    )) + "\n";
    let judge = match folder.settings.builder.judge {
        Some(judge) => judge.name,
        None if is_function => "LeetCode, or Programmers for a function named `solution`",
        None => Judge::PLAIN.name,
    };
    let _ = writeln!(text, "  Judge: {judge}");
    let fixed = layout.fixed.iter().map(|file| match &file.answer {
        Some(answer) => format!("{} with {}", name_of(&file.path), name_of(answer)),
        None => name_of(&file.path),
    });
    for (role, files, is_needed) in [
        ("References", names_of(&layout.references), path.is_dir()),
        (
            "Generators",
            names_of(&layout.generators),
            statement.is_none(),
        ),
        ("Validator", names_of(layout.validator.as_slice()), false),
        ("Checker", names_of(layout.checker.as_slice()), false),
        ("Interactor", names_of(layout.interactor.as_slice()), false),
        ("Fixed cases", fixed.collect(), false),
        ("Rejected solutions", names_of(&layout.rejected), false),
        ("Without a toolchain", names_of(&layout.skipped), false),
    ] {
        if is_needed || !files.is_empty() {
            text += &section(role, &files);
        }
    }
    for note in folder.guessed.iter().cloned().chain(folder.ignored()) {
        let _ = writeln!(text, "  Note: {}", one_line(&note.to_string()));
    }
    if let Some(statement) = statement {
        text += &printable(&reading(folder, &statement.read));
    }
    text
}

/// How the statement was read.
fn reading(folder: &Folder<'_>, statement: &Statement) -> String {
    let mut text = statement.description.explain();
    for subtask in &statement.subtasks {
        let points = subtask
            .points
            .map(|it| format!(" ({})", counted(it.into(), "point")));
        let rules = subtask.description.rules_beyond(&statement.description);
        let (name, points) = (&subtask.name, points.unwrap_or_default());
        let rules = if rules.is_empty() {
            "no further constraints"
        } else {
            &rules
        };
        let _ = writeln!(text, "  Subtask {name}{points}: {rules}");
    }
    let _ = writeln!(text, "  Samples: {}", statement.samples.len());
    if let Some(terms) = folder.terms() {
        if let Some(error) = terms.tolerance {
            let _ = writeln!(text, "  Answers: real numbers may be off by {error:e}");
        }
        for (applies, rule) in [
            (terms.ignores_case, "letter case does not count"),
            (terms.in_any_order, "a list may be in any order"),
            (terms.inner_order_is_free, "so may the lists within it"),
        ] {
            text.extend(applies.then(|| format!("  Answers: {rule}\n")));
        }
        if let Some(sentence) = &terms.many_answers {
            text += &format!("  Answers: many are right, so it takes a checker\n    {sentence}\n");
            for refusal in &terms.common_part.refusals {
                let _ = writeln!(text, "  Answers: `{refusal}` says that there is none");
            }
            if terms.common_part.leads_with_number {
                text += "  Answers: all right ones open with the same number\n";
            }
        }
    }
    for (title, lines) in [
        ("Not checked", &statement.unchecked),
        ("Notes", &statement.notes),
    ] {
        if !lines.is_empty() {
            let _ = writeln!(text, "  {title}:\n    {}", lines.join("\n    "));
        }
    }
    text
}
