//! How a source is entered: as a program, or by one of its functions.

use std::ops::RangeInclusive;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::languages::{self, Language};
use super::source::{Code, Syntax, pattern};
use super::{BuildError, Judge};
use crate::call::{Function, Interface, Type};

/// The name that Programmers calls.
const SOLUTION: &str = "solution";
/// The class that LeetCode calls a method of.
pub(super) const HOLDER: &str = "Solution";
const READS_INPUT: &str = concat!(
    r"\b(stdin|STDIN_FILENO|scanf|getchar(_unlocked)?|gets|fileinput|readline|readFileSync)\b|\bSystem\s*\.\s*in\b",
    r"|\b(raw_)?input\s*[(!]|=\s*input\s*(\n|$)|\b(open|read|fdopen|fstat)\s*\(\s*0|\bcin\s*(>>|[,)]|\.\s*(get|read|rdbuf))",
);
/// The names in a parameter's type that start with a capital, and that the drivers know.
const KNOWN_TYPES: &str = "TreeNode ListNode List Optional Sequence MutableSequence Iterable Tuple Union Any None \
    String Integer Long Double Float Boolean Character Short Byte ArrayList Collection Number Array BigInt \
    Vec Option Box Rc RefCell";
const OTHER_CONTAINERS: &str = "map unordered_map set unordered_set pair dict deque";

/// How the judge calls a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    /// From standard input to standard output.
    Program,
    /// Standard input has one case after another, and a line of JSON is reported for each.
    Function(Signature),
}

/// What is known of the function to call. That of a built [`Program`](super::Program) has it all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Signature {
    pub interface: Interface,
    /// If the problem has one of its own, it also has the function's name.
    pub judge: Option<&'static Judge>,
    /// The names that the user gave, where a file has several functions.
    pub chosen: Vec<String>,
    /// Whether the result is left in an argument. The reference tells.
    pub is_in_place: Option<bool>,
}

/// A function as its source declares it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Declared {
    /// Its class, or nothing.
    pub(super) owner: String,
    pub(super) name: String,
    /// Each name with its type as written, if it has one.
    pub(super) parameters: Vec<(String, String)>,
    /// How many of the last ones may be left out.
    pub(super) optional: usize,
    /// As written, if it is.
    pub(super) result: String,
    /// Whether its body gives nothing back, in a language that need not say so.
    pub(super) is_silent: bool,
    pub(super) is_private: bool,
    /// Whether it takes `self`, in Rust.
    pub(super) has_receiver: bool,
    /// The names in its body.
    pub(super) mentions: Vec<String>,
}

impl Declared {
    pub(super) fn is_void(&self) -> bool {
        ["void", "None", "()"].contains(&self.result.as_str())
    }

    /// Rust writes `twoSum` as `two_sum`.
    pub(super) fn is_named(&self, name: &str) -> bool {
        let plain = |name: &str| name.replace('_', "").to_lowercase();
        plain(&self.name) == plain(name)
    }

    fn shown(&self) -> String {
        let names = self.parameters.iter().map(|(name, _)| name.as_str());
        format!("{}({})", self.name, Vec::from_iter(names).join(", "))
    }

    /// Test code, which mostly takes nothing, makes no helper of what it tries out.
    fn is_helper_in(&self, all: &[Self]) -> bool {
        all.iter().any(|other| {
            let is_caller =
                other.mentions.contains(&self.name) && !self.mentions.contains(&other.name);
            is_caller
                && other.name != self.name
                && other.name != "main"
                && !other.parameters.is_empty()
        })
    }
}

impl Entry {
    /// Whose ways a solution meets. Whole programs follow Baekjoon's.
    pub(crate) fn judge(&self) -> &'static Judge {
        match self {
            Self::Program => &Judge::BAEKJOON,
            Self::Function(signature) => signature.judge.unwrap_or(&Judge::LEETCODE),
        }
    }

    pub(crate) fn signature(&self) -> Option<&Signature> {
        match self {
            Self::Program => None,
            Self::Function(signature) => Some(signature),
        }
    }

    /// A file that reads standard input stays a program, unless the judge would never run its `main`.
    pub(super) fn of_source(&self, text: &str, syntax: Syntax) -> &Self {
        let Some(signature) = self
            .signature()
            .filter(|signature| signature.judge.is_none())
        else {
            return self;
        };
        let code = Code::new(text, syntax);
        let class = Some(&signature.interface).filter(|interface| interface.is_class());
        let class = class.map_or(HOLDER, |interface| &interface.function.name);
        let has_class = code.has(&format!(r"\b(class|struct|impl)\s+{class}\b"));
        if code.has(READS_INPUT) && !has_class {
            &Self::Program
        } else {
            self
        }
    }
}

/// Whether a source of a problem that says nothing else is a function, and no program.
pub(crate) fn looks_like_a_function(path: &Path, text: &str) -> bool {
    let Ok(language) = Language::of(path) else {
        return false;
    };
    let code = Code::new(text, language.syntax);
    // One of the user's own files may do the reading.
    let modules = pattern(r"(?m)^\s*(?:from|import)\s+(\w+)");
    let modules = modules
        .captures_iter(&code.text)
        .map(|found| format!("{}.py", &found[1]));
    let mut others = modules.chain(languages::included_headers(text).map(str::to_owned));
    if code.has(READS_INPUT) || others.any(|name| path.with_file_name(name).is_file()) {
        return false;
    }
    let is_for_a_judge = code.has(r"\b(class|struct|impl)\s+Solution\b|\bsolution\s*(\(\s*\w|=)");
    let (function, of_a_program) = match language.syntax {
        Syntax::Python => (r"\bdef\s+\w+\s*\(\s*\w", r"\b(print|stdout|write)\b"),
        Syntax::JavaScript => (
            r"\bfunction\b|=>|\bclass\b",
            r"\b(console|stdout|writeSync)\b",
        ),
        Syntax::C | Syntax::Rust => (r"\w\s*\(\s*[^\s)]", r"\bmain\s*\("),
    };
    code.has(function) && (is_for_a_judge || !code.has(of_a_program))
}

impl Signature {
    /// That of a built-in problem.
    pub(crate) fn of_judge(
        judge: &'static Judge,
        name: &str,
        argument: Type,
        result: Type,
    ) -> Self {
        let parameters = vec![crate::call::Parameter {
            name: String::new(),
            kind: argument,
        }];
        let function = Function {
            name: name.to_owned(),
            parameters,
            result,
        };
        Self {
            interface: Interface {
                function,
                methods: Vec::new(),
            },
            judge: Some(judge),
            chosen: Vec::new(),
            is_in_place: Some(false),
        }
    }

    /// The function's name, or the class's.
    pub(super) fn name(&self) -> &str {
        &self.interface.function.name
    }

    /// Whether the judge takes a truth or a whole real number for the integer that it wants.
    pub(super) fn wants_integers(&self) -> bool {
        *self.interface.function.result.levels().1 == Type::Integer
    }

    /// The argument that holds the result, if one does.
    pub(super) fn result_argument(&self) -> Option<usize> {
        let kinds = || {
            self.interface
                .function
                .parameters
                .iter()
                .map(|parameter| &parameter.kind)
        };
        let list =
            kinds().position(|kind| matches!(kind, Type::List(_) | Type::Tree | Type::LinkedList));
        list.filter(|_| self.is_in_place == Some(true))
    }

    /// The one of `all` to call, with any note. `counts` are the numbers of parameters that fit.
    pub(super) fn choose<'a>(
        &self,
        all: &'a [Declared],
        counts: RangeInclusive<usize>,
    ) -> Result<(&'a Declared, Option<String>), BuildError> {
        let can_be_it = |it: &&Declared| {
            ![&*it.owner, "main"].contains(&&*it.name)
                && !["TreeNode", "ListNode"].contains(&&*it.owner)
        };
        let fits = |it: &&Declared| {
            let most = it.parameters.len();
            (most - it.optional.min(most)..=most).any(|count| counts.contains(&count))
        };
        let is_chosen = |it: &Declared| self.chosen.iter().any(|name| it.is_named(name));
        let is_for_programmers = |it: &Declared| it.name == SOLUTION && it.owner.is_empty();
        let has_known_name = |it: &Declared| it.name == SOLUTION || it.is_named(self.name());
        let has_known_parameters = |it: &Declared| {
            let mut pairs = it
                .parameters
                .iter()
                .zip(&self.interface.function.parameters);
            pairs.all(|((name, _), known)| name.replace('_', "").eq_ignore_ascii_case(&known.name))
        };
        // The last of one name, as that is the definition which stays.
        let mut left: Vec<&Declared> = all.iter().rev().filter(can_be_it).filter(fits).collect();
        let preferences: [&dyn Fn(&Declared) -> bool; 7] = [
            &is_chosen,
            &is_for_programmers,
            &|it| it.owner == HOLDER,
            &|it| !it.is_private,
            &|it| !it.is_helper_in(all),
            &has_known_name,
            &has_known_parameters,
        ];
        for is_preferred in preferences {
            if left.iter().any(|it| is_preferred(it)) {
                left.retain(|it| is_preferred(it));
            }
        }
        let list = |some: &mut dyn Iterator<Item = &Declared>| {
            Vec::from_iter(some.map(Declared::shown)).join(", ")
        };
        if left.iter().any(|it| it.name != left[0].name) {
            return Err(BuildError::Failed(format!(
                "several of its functions fit: {}\nName the one to call with --function NAME",
                list(&mut left.into_iter().rev())
            )));
        }
        let is_sure = |it: &&Declared| is_chosen(it) || has_known_name(it) || !it.is_helper_in(all);
        let Some(found) = left.first().copied().filter(is_sure) else {
            let wanted = Function {
                name: String::new(),
                ..self.interface.function.clone()
            };
            let has = match list(&mut all.iter().filter(can_be_it)).as_str() {
                "" => String::new(),
                has => {
                    format!("\nIt has {has}. A helper is called only if --function NAME names it")
                }
            };
            return Err(BuildError::Failed(format!(
                "it has no entry point: write a method of `{HOLDER}`, or a function `{SOLUTION}`, that takes {wanted}{has}"
            )));
        };
        let is_passed_over = !self.chosen.is_empty() && !is_chosen(found);
        let note = format!(
            "--function names nothing in it that fits, so `{}` was called",
            found.name
        );
        Ok((found, is_passed_over.then_some(note)))
    }

    /// With what `declared`, in the source `text`, adds to it. The error names a type that cannot be passed.
    pub(super) fn fitted(&self, declared: &Declared, text: &str) -> Result<Self, BuildError> {
        let mut own = self.clone();
        let is_reference = self.is_in_place.is_none();
        let gives_nothing = declared.is_void() || is_reference && declared.is_silent;
        own.is_in_place = Some(self.is_in_place == Some(true) || gives_nothing);
        own.judge = Some(if declared.name == SOLUTION {
            &Judge::LIKE_PROGRAMMERS
        } else {
            &Judge::LEETCODE
        });
        own.interface.function.name.clone_from(&declared.name);
        refuse_unknown(&declared.result, text)?;
        let sized =
            declared.parameters.len() - declared.optional > own.interface.function.parameters.len();
        let mut written = declared.parameters.iter();
        for parameter in &mut own.interface.function.parameters {
            let Some((name, kind)) = written.next() else {
                break;
            };
            refuse_unknown(kind, text)?;
            let is_implied = |names: &[&str], field: &str| {
                kind.is_empty()
                    && names.iter().any(|known| name.starts_with(known))
                    && text.contains(field)
            };
            let nodes = if kind.contains("TreeNode") || is_implied(&["root"], ".left") {
                Some(Type::Tree)
            } else if kind.contains("ListNode") || is_implied(&["head"], ".next") {
                Some(Type::LinkedList)
            } else {
                None
            };
            if let Some(nodes) = nodes {
                parameter.kind = parameter.kind.as_nodes(&nodes).ok_or_else(|| {
                    BuildError::Failed(format!(
                        "`{name}` is a {nodes}, but the cases have {} for it: a node cannot be passed by its value",
                        parameter.kind
                    ))
                })?;
            }
            if parameter.name.is_empty() {
                parameter.name.clone_from(name);
            }
            // In C each list is followed by its sizes.
            if sized {
                written.by_ref().take(parameter.kind.levels().0).count();
            }
        }
        Ok(own)
    }
}

/// A name that the source gives to another type is left to its compiler.
fn refuse_unknown(kind: &str, text: &str) -> Result<(), BuildError> {
    let has = |list: &str, name: &str| list.split_whitespace().any(|known| known == name);
    let is_other = |name: &&str| {
        let alias = format!(
            r"\btypedef\b[^;{{]*\b{name}\b|\b(using|type|define|typename|class)\s+{name}\s*[^\s{{:(]|(?m:^){name}\s*="
        );
        name.ends_with("Node") && !has(KNOWN_TYPES, name)
            || has(OTHER_CONTAINERS, name)
            || name.len() > 1
                && name.starts_with(char::is_uppercase)
                && !has(KNOWN_TYPES, name)
                && !pattern(&alias).is_match(text)
    };
    let names = pattern(r"[A-Za-z_]\w*");
    match names
        .find_iter(kind)
        .map(|name| name.as_str())
        .find(is_other)
    {
        Some(name) => Err(BuildError::Failed(format!(
            "its function has the type `{name}`, which cannot be passed. Those that can are integers, reals, \
             booleans, letters, strings, lists, TreeNode and ListNode"
        ))),
        None => Ok(()),
    }
}
