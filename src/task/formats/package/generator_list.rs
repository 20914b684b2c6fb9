//! The list of tests that BAPCtools keeps. `bt generate` deletes every test that it lacks.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::engine::Error;
use crate::task::formats::yaml::{Yaml, bad_file, parse_yaml};
use crate::text::regex::regex;

pub(crate) const FILE: &str = "generators/generators.yaml";
/// Where the files lie that an [`entry`] copies.
pub(crate) const COPIES: &str = "generators/gridcheck";

pub(crate) fn entry(name: &str) -> String {
    format!("\"{name}\": {{copy: gridcheck/{name}}}")
}

/// The list of `package` with `tests` added, or `None` if it has no list. Each test is a group's path
/// below `data` and a name. The text is edited, so that its comments and anchors stay.
pub(crate) fn extended(package: &Path, tests: &[(PathBuf, &str)]) -> Result<Option<String>, Error> {
    let path = package.join(FILE);
    if !path.exists() {
        return Ok(None);
    }
    let text = std::fs::read_to_string(&path).map_err(|error| bad_file(&path, error))?;
    let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
    let refusal = |group: &Path| {
        let why = format!(
            "a test cannot be added to the group {} here, and `bt generate` would delete one that is not listed. \
             Write the cases to another folder with --to, and list them with `bt generate --add`",
            group.display()
        );
        bad_file(&path, why)
    };
    let original = parse_yaml(&path, &text)?;
    let mut added = Vec::new();
    for (group, name) in tests {
        if !text.contains(&entry(name)) {
            insert(&mut lines, group, &entry(name)).ok_or_else(|| refusal(group))?;
            added.push(*name);
        }
    }
    let longer = lines.join(end) + end;
    // The edit goes by indents alone, so a parser must agree that it has changed nothing else.
    let is_sound = parse_yaml(&path, &longer).is_ok_and(|mut keys| {
        remove(&mut keys, &added) == added.len() && without_empty(keys) == without_empty(original)
    });
    match tests.first() {
        Some((group, _)) if !is_sound => Err(refusal(group)),
        _ => Ok(Some(longer)),
    }
}

/// A line's indent, whether it is an item of a list, and its key. `None` if it is blank or a comment.
fn parts_of(line: &str) -> Option<(usize, bool, &str)> {
    let text = line.trim_start();
    let item = text.strip_prefix("- ");
    let key = item.unwrap_or(text).split(':').next()?;
    let is_idle = text.is_empty() || text.starts_with('#') || text == "---";
    (!is_idle).then(|| {
        (
            line.len() - text.len(),
            item.is_some(),
            key.trim_matches([' ', '"', '\'']),
        )
    })
}

/// The line of the one child in `block` that has one of `keys`, and the lines below it.
fn child(lines: &[String], block: Range<usize>, keys: &[&str]) -> Option<(usize, Range<usize>)> {
    let filled = Vec::from_iter(block.filter_map(|at| Some((at, parts_of(&lines[at])?))));
    let margin = filled.first()?.1.0;
    let mut found = filled
        .iter()
        .filter(|(_, it)| it.0 == margin && keys.contains(&it.2));
    let &(head, (_, is_item, _)) = found.next().filter(|_| found.next().is_none())?;
    // A list may stand at the indent of its key.
    let below = filled.iter().filter(|it| it.0 > head);
    let below = below.take_while(|(_, it)| it.0 > margin || it.1 && !is_item);
    Some((head, head + 1..below.last().map_or(head, |it| it.0) + 1))
}

fn insert(lines: &mut Vec<String>, group: &Path, entry: &str) -> Option<()> {
    let (mut head, mut block) = child(lines, 0..lines.len(), &["data"])?;
    for name in group {
        // BAPCtools numbers the members of a list.
        let name = name.to_str()?;
        let (_, members) = child(lines, block, &[name, &regex!(r"^\d+-").replace(name, "")])?;
        (head, block) = child(lines, members, &["data"])?;
    }
    let first = lines[block.clone()].iter().find_map(|it| parts_of(it));
    let (margin, is_item, _) = first.unwrap_or((parts_of(&lines[head])?.0 + 2, false, ""));
    let bullet = if is_item { "- " } else { "" };
    lines.insert(block.end, format!("{}{bullet}{entry}", " ".repeat(margin)));
    Some(())
}

/// Removes the keys that are among `names`, at any depth, and counts them.
fn remove(value: &mut Yaml, names: &[&str]) -> usize {
    match value {
        Yaml::Array(items) => items.iter_mut().map(|it| remove(it, names)).sum(),
        Yaml::Object(keys) => {
            let own = names.iter().filter_map(|it| keys.remove(*it)).count();
            own + keys.values_mut().map(|it| remove(it, names)).sum::<usize>()
        }
        _ => 0,
    }
}

fn without_empty(value: Yaml) -> Yaml {
    match value {
        Yaml::Array(items) => items
            .into_iter()
            .map(without_empty)
            .filter(|it| !it.is_null())
            .collect(),
        Yaml::Object(keys) if keys.is_empty() => Yaml::Null,
        Yaml::Object(keys) => keys
            .into_iter()
            .map(|(key, it)| (key, without_empty(it)))
            .collect(),
        other => other,
    }
}
