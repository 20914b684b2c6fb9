//! Reads `data/`: the tests, and the arguments that their groups give to the validators.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::config::Config;
use super::programs::{DEEPEST, listing};
use crate::engine::Error;
use crate::runner::Additions;
use crate::task::answers::as_answer;
use crate::task::formats::yaml::{
    Yaml, bad_file, entries, optional_text, parse_yaml, scalar, words,
};
use crate::task::jury::Grading;
use crate::task::program::{name_of, read_text, with_line_end};
use crate::task::{FormatDefect, FormatNote, Note};
use crate::text::steady_hash;

const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

/// The arguments for all input validators, or for those with a name.
pub(super) type InputArguments = Vec<(Option<String>, Vec<String>)>;

/// A folder of tests, or one test with settings of its own.
#[derive(Clone, Default)]
pub(super) struct Group {
    /// As `secret/group1`.
    name: String,
    pub input_arguments: InputArguments,
    pub output_arguments: Vec<String>,
    /// Where a new test would go. `None` if that would raise a sum of scores.
    pub folder: Option<PathBuf>,
    adds_scores: bool,
    grading: Grading,
}

struct TestFile {
    /// As `secret/group1/07`.
    name: String,
    path: PathBuf,
    group: usize,
}

/// One input, which several groups may have.
pub(super) struct Test {
    pub names: Vec<String>,
    groups: Vec<usize>,
    pub input: String,
    pub answer: Option<String>,
    /// Those that are written otherwise, by their tests' names.
    pub other_answers: Vec<(String, String)>,
}

#[derive(Default)]
pub(super) struct TestData {
    /// Those that hold tests.
    pub groups: Vec<Group>,
    files: Vec<TestFile>,
    /// Of every folder, by its name.
    pub gradings: BTreeMap<String, Grading>,
    pub notes: Vec<FormatNote>,
}

/// Which arguments a validator gets for an input.
pub(super) struct Arguments<T> {
    /// By the hash of a test. It must pass under all of them.
    own: HashMap<u64, Vec<T>>,
    /// Any other input must pass under one of these.
    secret: Vec<T>,
}

impl<T> Arguments<T> {
    pub fn is_own(&self, input: &str) -> bool {
        self.own.contains_key(&steady_hash(input))
    }

    /// Those of a test, or else those of new cases.
    pub fn of(&self, input: Option<&str>) -> &[T] {
        let own = input.and_then(|input| self.own.get(&steady_hash(input)));
        own.unwrap_or(&self.secret)
    }

    pub fn all(&self) -> impl Iterator<Item = &T> {
        self.own.values().flatten().chain(&self.secret)
    }

    /// The objection to `input` that stands, of those that `ask` gives.
    pub fn objection(
        &self,
        input: &str,
        mut ask: impl FnMut(&T) -> Result<Option<String>, Error>,
    ) -> Result<Option<String>, Error> {
        if let Some(own) = self.own.get(&steady_hash(input)) {
            return own.iter().find_map(|it| ask(it).transpose()).transpose();
        }
        let mut first = None;
        for arguments in &self.secret {
            match ask(arguments)? {
                None => return Ok(None),
                objection => first = first.or(objection),
            }
        }
        Ok(first)
    }
}

impl Group {
    pub fn is_secret(&self) -> bool {
        self.name.starts_with("secret")
    }

    /// This group under the settings in `file`, which replace those that it inherits.
    fn under(mut self, file: &Path, config: &Config, additions: &Additions) -> Result<Self, Error> {
        let keys = parse_yaml(file, &additions.with_constants(&optional_text(file)?))?;
        if !words(&keys["args"]).is_empty() {
            let why =
                "it gives the submissions `args`, and gridcheck gives them only standard input";
            return Err(bad_file(file, why));
        }
        let setting = |side: &str| {
            let names = ["_validator_args", "_validator_flags"].map(|end| format!("{side}{end}"));
            names.iter().find_map(|name| keys.get(name))
        };
        if let Some(value) = setting("input") {
            self.input_arguments = match value {
                Yaml::Object(_) if value.get("flags").is_some() => {
                    vec![(scalar(&value["name"]), words(&value["flags"]))]
                }
                Yaml::Object(_) => entries(value)
                    .map(|(name, value)| (Some(name), words(value)))
                    .collect(),
                _ => vec![(None, words(value))],
            };
        }
        if let Some(value) = setting("output") {
            let own = words(if value.is_object() {
                &value["flags"]
            } else {
                value
            });
            self.output_arguments = [config.validator_flags.clone(), own].concat();
        }
        let grading = &mut self.grading;
        if let Some(value) = keys.get("on_reject") {
            grading.continues = value == "continue";
        }
        if let Some(value) = keys.get("grading") {
            grading.is_custom = value == "custom";
        }
        if let Some(flags) = keys.get("grader_flags").map(words) {
            let has = |flag: &str| flags.iter().any(|it| it == flag);
            grading.takes_first = has("first_error");
            grading.accepts_always = has("always_accept");
            grading.accepts_if_any_is = has("accept_if_any_accepted");
            grading.ignores_sample = has("ignore_sample");
            self.adds_scores = config.is_scored && !["min", "max", "avg"].into_iter().any(has);
        }
        Ok(self)
    }
}

impl TestData {
    pub fn read(package: &Path, config: &Config, additions: &Additions) -> Result<Self, Error> {
        let (mut data, root) = (Self::default(), package.join("data"));
        let settle = |group: Group, folder: &Path| {
            GROUP_FILES.iter().try_fold(group, |group, file| {
                group.under(&folder.join(file), config, additions)
            })
        };
        let top = Group {
            output_arguments: config.validator_flags.clone(),
            adds_scores: config.is_scored && config.is_legacy,
            ..Group::default()
        };
        let top = settle(top, &root)?;
        data.gradings.insert(String::new(), top.grading);
        let mut waiting = Vec::from(["secret", "sample"].map(|name| Group {
            name: name.to_owned(),
            ..top.clone()
        }));
        while let Some(group) = waiting.pop() {
            let folder = root.join(&group.name);
            let mut group = settle(group, &folder)?;
            data.gradings.insert(group.name.clone(), group.grading);
            group.folder = (!group.adds_scores).then(|| folder.clone());
            let (paths, mut shared) = (listing(&folder)?, None);
            if let Some(files) = paths
                .iter()
                .find(|it| it.is_dir() && it.extension() == Some("files".as_ref()))
            {
                let why =
                    "it gives the submissions files, and gridcheck gives them only standard input";
                return Err(bad_file(files, why));
            }
            for path in paths
                .iter()
                .filter(|it| !it.is_dir() && it.extension() == Some("in".as_ref()))
            {
                let name = format!("{}/{}", group.name, name_of(&path.with_extension("")));
                if !path.exists() {
                    data.notes.push(FormatNote::BrokenLink(name));
                    continue;
                }
                let settings = path.with_extension("yaml");
                let group = if settings.is_file() {
                    let mut own = group.clone().under(&settings, config, additions)?;
                    own.folder = None;
                    data.add(own)
                } else {
                    *shared.get_or_insert_with(|| data.add(group.clone()))
                };
                data.files.push(TestFile {
                    name,
                    path: path.clone(),
                    group,
                });
            }
            let inner = paths
                .iter()
                .rev()
                .filter(|it| it.is_dir() && group.name.matches('/').count() < DEEPEST);
            waiting.extend(inner.map(|path| Group {
                name: format!("{}/{}", group.name, name_of(path)),
                ..group.clone()
            }));
        }
        if data.files.is_empty() {
            return Err(FormatDefect::NoTests(root).into());
        }
        // Before it has secret tests, a package's new cases are held to what those would be.
        if !data.groups.iter().any(Group::is_secret) {
            let folder = root.join("secret");
            let mut secret = settle(top, &folder)?;
            secret.name = "secret".to_owned();
            secret.folder = Some(folder);
            data.add(secret);
        }
        Ok(data)
    }

    fn add(&mut self, group: Group) -> usize {
        self.groups.push(group);
        self.groups.len() - 1
    }

    /// Whether an accepted submission may have only a part of the score.
    pub fn accepts_partial(&self) -> bool {
        self.gradings.values().any(Grading::is_lenient)
    }

    /// How many tests each group has.
    pub fn sizes(&self) -> impl Iterator<Item = (&str, u64)> {
        let mut sizes = BTreeMap::new();
        for file in &self.files {
            *sizes
                .entry(self.groups[file.group].name.as_str())
                .or_default() += 1;
        }
        sizes.into_iter()
    }

    /// The samples, and then the other tests from the shortest up.
    pub fn load(&self, keeps_spacing: bool, notes: &mut Vec<Note>) -> Result<Vec<Test>, Error> {
        let (mut tests, mut by_path, mut by_hash) =
            (Vec::<Test>::new(), HashMap::new(), HashMap::new());
        let mut mended = Vec::new();
        for file in &self.files {
            let real_path = file.path.canonicalize().unwrap_or(file.path.clone());
            let at = match by_path.get(&real_path) {
                Some(&at) => at,
                None => {
                    let input = with_line_end(read_text(&file.path)?);
                    if file
                        .path
                        .metadata()
                        .is_ok_and(|file| file.len() != input.len() as u64)
                    {
                        mended.push(&file.name);
                    }
                    let at = *by_hash
                        .entry((steady_hash(&input), input.len()))
                        .or_insert(tests.len());
                    if at == tests.len() {
                        tests.push(Test {
                            names: Vec::new(),
                            groups: Vec::new(),
                            input,
                            answer: None,
                            other_answers: Vec::new(),
                        });
                    }
                    at
                }
            };
            by_path.insert(real_path, at);
            let (test, answer) = (&mut tests[at], file.path.with_extension("ans"));
            if answer.exists() {
                let answer = as_answer(&read_text(&answer)?, keeps_spacing);
                if *test.answer.get_or_insert_with(|| answer.clone()) != answer {
                    test.other_answers.push((file.name.clone(), answer));
                }
            }
            test.names.push(file.name.clone());
            test.groups.push(file.group);
        }
        if let Some(&first) = mended.first() {
            notes.push(FormatNote::TestsMended(mended.len() as u64, first.clone()).into());
        }
        tests.sort_by_key(|test| {
            self.groups[test.groups[0]]
                .is_secret()
                .then_some(test.input.len())
        });
        Ok(tests)
    }

    /// The last groups come first, as they tend to allow the most.
    pub fn arguments<T: Clone + Eq + Hash>(
        &self,
        tests: &[Test],
        of: impl Fn(&Group) -> T,
    ) -> Arguments<T> {
        let own = |test: &Test| {
            let each = test.groups.iter().map(|&at| of(&self.groups[at]));
            (steady_hash(&test.input), each.unique().collect())
        };
        let secret = self.groups.iter().rev().filter(|group| group.is_secret());
        Arguments {
            own: tests.iter().map(own).collect(),
            secret: secret.map(&of).unique().collect(),
        }
    }
}
