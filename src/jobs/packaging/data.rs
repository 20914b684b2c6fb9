//! The tests' files, and the list that keeps BAPCtools from deleting them.

use std::path::Path;

use super::groups::Groups;
use crate::corpus::export::{Content, Exported, Files, pair};
use crate::engine::Error;
use crate::task::formats::package::generator_list::{self, COPIES};

pub(super) fn files(cases: &[Exported], groups: &Groups) -> Files {
    let (mut files, mut list) = (Files::new(), String::new());
    for group in &groups.all {
        let mut names = group.path.split('/').filter(|it| !it.is_empty());
        let (depth, folder) = (names.clone().count(), format!("data/{}", group.path));
        let margin = "    ".repeat(depth);
        list.extend(
            names
                .next_back()
                .map(|name| format!("{}{name}:\n", &margin[2..])),
        );
        if !group.settings.is_empty() {
            let settings = Content::Text(group.settings.join("\n") + "\n");
            files.push((Path::new(&folder).join("testdata.yaml"), settings));
            list += &format!("{margin}testdata.yaml:\n");
            list.extend(group.settings.iter().map(|it| format!("{margin}  {it}\n")));
        }
        let (mut own, mut shared) = (String::new(), String::new());
        for &at in &group.cases {
            let (case, home) = (&cases[at], &groups.home_of(at).path);
            if *home == group.path {
                files.extend(pair(case, folder.as_ref(), "ans"));
                files.extend(pair(case, COPIES.as_ref(), "ans"));
                own += &format!("{margin}  {}\n", generator_list::entry(&case.name));
                continue;
            }
            for file in ["in", "ans"].map(|ending| format!("{}.{ending}", case.name)) {
                let target = format!("{}{home}/{file}", "../".repeat(depth));
                files.push((
                    format!("{folder}/{file}").into(),
                    Content::Link(target.into()),
                ));
            }
            shared += &format!("{margin}  - \"{}\"\n", case.name);
        }
        if !shared.is_empty() {
            list += &format!("{margin}include:\n{shared}");
        }
        list += &format!("{margin}data:\n{own}");
    }
    files.push((generator_list::FILE.into(), Content::Text(list)));
    files
}

/// The tests alone, for the folder `to`. If BAPCtools keeps a list of the tests there, they join it.
pub(crate) fn kattis_files(cases: &[Exported], to: &Path) -> Result<Files, Error> {
    let (mut files, mut tests) = (Files::new(), Vec::new());
    for case in cases {
        let usual = Path::new(if case.is_sample { "sample" } else { "secret" });
        let group = case.group.as_deref().unwrap_or(usual);
        files.extend(pair(case, &Path::new("data").join(group), "ans"));
        tests.push((group.to_owned(), &*case.name));
    }
    if let Some(list) = generator_list::extended(to, &tests)? {
        let copies = Path::new(COPIES);
        files.extend(cases.iter().flat_map(|case| pair(case, copies, "ans")));
        files.push((generator_list::FILE.into(), Content::Extended(list)));
    }
    Ok(files)
}
