//! The sources of a program: one file, a folder, or a file with the code that its problem adds.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::error::{failed, unavailable};
use super::languages::{BUNDLE, Language, SCRIPTED, SCRIPTS};
use super::sandbox::Owner;
use super::temp_folder::write_file;
use super::{Additions, BuildError, MB, Outline};
use crate::scan::{Syntax, included_headers, pattern};
use crate::text::decode_lossy;

const LARGEST_SOURCE: u64 = 16 * MB;
const LARGEST_FOLDER: u64 = 64 * MB;
/// Links to folders may form a loop.
const DEEPEST: usize = 8;

/// One of a bundle's files.
#[derive(Clone)]
pub(super) struct Member {
    path: PathBuf,
    language: Option<&'static Language>,
    pub bytes: Vec<u8>,
    pub permissions: fs::Permissions,
    /// Whether the problem adds it.
    is_added: bool,
}

/// By their paths within the bundle.
type Members = BTreeMap<String, Member>;

impl Member {
    fn text(&self) -> String {
        decode_lossy(&self.bytes)
    }

    fn is_in(&self, language: &Language) -> bool {
        self.language
            .is_some_and(|own| own.code == language.code || own.is_c_or_cpp && language.is_c_or_cpp)
    }
}

#[derive(Clone)]
pub(super) struct Bundle {
    pub language: &'static Language,
    /// The main source, which is built as a single one would be.
    pub path: PathBuf,
    pub text: String,
    /// All its files, or none for a source that stands alone.
    pub members: Members,
    /// The class that it is said to start in, in Java.
    pub class: Option<String>,
    /// Whether a judge takes it as it is, so that no file that it opens stands for the input.
    pub is_literal: bool,
}

impl Bundle {
    pub fn alone(path: &Path, text: String) -> Result<Self, BuildError> {
        Ok(Self::single(Language::of(path)?, path, text))
    }

    fn single(language: &'static Language, path: &Path, text: String) -> Self {
        Self {
            language,
            path: path.to_owned(),
            text,
            members: Members::new(),
            class: None,
            is_literal: false,
        }
    }

    pub fn read(path: &Path, additions: &Additions) -> Result<Self, BuildError> {
        let refused = |why: &str| failed(path.display(), why);
        let unreadable = |error| failed(format!("cannot read {}", path.display()), error);
        let file = fs::metadata(path).map_err(unreadable)?;
        let declared = additions.declaration_of(path);
        let language = match declared.language()? {
            None if !file.is_dir() => Some(additions.language_of(path)?),
            language => language,
        };
        let is_alone = |it: &&Language| !file.is_dir() && additions.included_in(it).is_none();
        let mut bundle = if let Some(language) = language.filter(is_alone) {
            let bytes = match file.is_file() && file.len() <= LARGEST_SOURCE {
                true => fs::read(path),
                false => Err(io::Error::other(
                    "it is not a regular file of at most 16 MB",
                )),
            };
            let text = additions.text_of(path, &bytes.map_err(unreadable)?);
            within_code_limit(file.len(), additions)?;
            Self::single(language, path, text)
        } else {
            let mut members = files_at(path, false, additions).map_err(unreadable)?;
            let size = members.values().map(|it| it.bytes.len() as u64).sum();
            within_code_limit(size, additions)?;
            for only in members.values_mut().filter(|_| !file.is_dir()) {
                only.language = language;
            }
            let script = SCRIPTS.iter().rfind(|&&name| members.contains_key(name));
            let (language, main) = if let Some(&script) = script {
                (&SCRIPTED, &members[script])
            } else {
                let language = language.map_or_else(|| language_of(&members), Ok);
                let language = language.map_err(refused)?;
                if let Some(folder) = additions.included_in(language) {
                    members.extend(files_at(&folder, true, additions).map_err(unreadable)?);
                }
                let main = main_source(&members, language, declared.entry_point.as_deref());
                (language, main.map_err(refused)?)
            };
            let single = Self::single(language, &main.path, main.text());
            Self { members, ..single }
        };
        if !bundle.language.builds_bundles && !bundle.other_sources().is_empty() {
            let why = format!("a program in {} must be one file", bundle.language.name);
            return Err(unavailable(why, path.display()));
        }
        // A build leaves out the packages.
        let class = (declared.entry_point.as_ref()).and_then(|it| it.rsplit('.').next());
        let class = class.filter(|_| bundle.language.code == "java");
        bundle.class = class.map(str::to_owned);
        bundle.is_literal = !bundle.members.is_empty() || additions.depth_of(path) > Some(1);
        Ok(bundle)
    }

    /// The sources to compile beside the main one: each one's path in a build, and its text.
    pub fn other_sources(&self) -> Vec<(String, String)> {
        let others = compiled(&self.members, self.language).filter(|(_, it)| it.path != self.path);
        Vec::from_iter(others.map(|(name, it)| (format!("{BUNDLE}/{name}"), it.text())))
    }

    /// The text of its `build` and its `run`, and of any other file that says what runs it.
    pub fn scripts(&self) -> String {
        let is_script = |(name, it): &(&String, &Member)| {
            SCRIPTS.contains(&name.as_str()) || it.bytes.starts_with(b"#!")
        };
        let scripts = self.members.iter().filter(is_script);
        Vec::from_iter(scripts.map(|(_, it)| it.text())).join("\n")
    }

    /// An error if a link brings in a file from outside `root` that is not the program's own.
    pub fn check_links(&self, root: &Path, owner: &Owner<'_>) -> Result<(), BuildError> {
        let root = root.canonicalize()?;
        for member in self.members.values() {
            let file = member.path.canonicalize()?;
            let is_given = member.is_added && owner.is_of_problem(&file);
            if !file.starts_with(&root) && !is_given && !owner.owns(&file, &member.text()) {
                let why = "it links to a file that is not the program's own. Put a copy there, \
                    or if you trust it, give --no-sandbox";
                return Err(unavailable(member.path.display(), why));
            }
        }
        Ok(())
    }

    pub fn write_to(&self, build: &Path) -> io::Result<()> {
        for (name, member) in &self.members {
            let file = write_file(&build.join(BUNDLE).join(name), &member.bytes)?;
            if !member.permissions.readonly() {
                file.set_permissions(member.permissions.clone())?;
            }
        }
        Ok(())
    }
}

fn within_code_limit(bytes: u64, additions: &Additions) -> Result<(), BuildError> {
    match additions.code_limit.filter(|&limit| bytes > limit) {
        Some(limit) => Err(failed(
            "it is over the package's code limit",
            format!("it has {bytes} bytes, and may have {limit}"),
        )),
        None => Ok(()),
    }
}

/// The sources in `language`, but for those that another file includes.
fn compiled<'a>(
    all: &'a Members,
    language: &Language,
) -> impl Iterator<Item = (&'a String, &'a Member)> {
    all.iter().filter(move |&(name, member)| {
        let is_it = |included: &str| Path::new(name).ends_with(included.trim_start_matches("./"));
        let includes_it = |other: &Member| included_headers(&other.text()).any(is_it);
        member.is_in(language) && !all.values().any(includes_it)
    })
}

fn language_of(members: &Members) -> Result<&'static Language, &'static str> {
    let sources = Vec::from_iter(members.values().filter_map(|it| Some((it.language?, it))));
    // C++ before C.
    let latest = sources.iter().max_by_key(|(language, _)| language.name);
    let &(language, _) = latest.ok_or("it holds no source in a supported language")?;
    match sources.iter().all(|(_, source)| source.is_in(language)) {
        true => Ok(language),
        false => Err("it holds sources in several languages"),
    }
}

fn main_source<'a>(
    members: &'a Members,
    language: &Language,
    entry_point: Option<&str>,
) -> Result<&'a Member, &'static str> {
    let sources = || compiled(members, language);
    if language.syntax != Syntax::Python {
        // A compiler finds the entry point, so the author's own file is the one to name.
        let outline = |it: &Member| Outline::of(&it.path, &it.text());
        let all = Vec::from_iter(sources().map(|(name, it)| (name, it, outline(it))));
        let first = all.iter().min_by_key(|(name, it, own)| {
            // A helper in Java may have a `main` too.
            let calls = |other: &Outline| !other.mentions.is_disjoint(&own.defines);
            let is_called = all.iter().any(|it| it.2.starts && calls(&it.2));
            (it.is_added, name.ends_with(".c"), !own.starts, is_called)
        });
        return Ok(first.ok_or("it holds no source in its language")?.1);
    }
    if let Some(name) = entry_point {
        return members.get(name).ok_or("it has no such `entrypoint`");
    }
    let only = |is_meant: &dyn Fn(&str) -> bool| {
        let mut found = sources().filter(|(name, _)| is_meant(name));
        Some(found.next().filter(|_| found.next().is_none())?.1)
    };
    let is_imported = |name: &str| {
        let module = regex_lite::escape(name.trim_end_matches(".py"));
        let import = pattern(&format!(r"(?m)^\s*(from|import)\s.*\b{module}\b"));
        sources().any(|(other, it)| other != name && import.is_match(&it.text()))
    };
    only(&|name| name == "__main__.py")
        .or_else(|| only(&|name| name == "main.py"))
        .or_else(|| only(&|name| !is_imported(name)))
        .or_else(|| only(&|name| members[name].is_added))
        .ok_or("name the file that starts it main.py")
}

/// The file at `path`, or all the files under it.
fn files_at(path: &Path, is_added: bool, additions: &Additions) -> io::Result<Members> {
    let (mut members, mut room) = (Members::new(), LARGEST_FOLDER);
    let own_name = path.file_name().filter(|_| !path.is_dir());
    let mut waiting = vec![(path.to_owned(), PathBuf::from_iter(own_name))];
    while let Some((path, name)) = waiting.pop() {
        let metadata = fs::metadata(&path)?;
        if metadata.is_dir() && name.iter().count() < DEEPEST {
            for entry in fs::read_dir(&path)? {
                let inner = entry?.file_name();
                if !inner.as_encoded_bytes().starts_with(b".") && inner != "__pycache__" {
                    waiting.push((path.join(&inner), name.join(&inner)));
                }
            }
        } else if metadata.is_file() {
            let too_large = || io::Error::other("it holds over 64 MB");
            room = room.checked_sub(metadata.len()).ok_or_else(too_large)?;
            let mut bytes = fs::read(&path)?;
            let language = additions.language_of(&path).ok();
            if language.is_some() || str::from_utf8(&bytes).is_ok() {
                bytes = additions.text_of(&path, &bytes).into_bytes();
            }
            let member = Member {
                path,
                language,
                bytes,
                permissions: metadata.permissions(),
                is_added,
            };
            members.insert(name.display().to_string(), member);
        }
    }
    Ok(members)
}
