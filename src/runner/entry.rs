//! How a source is entered: as a program, or by one of its functions.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Judge;
use super::languages::{self, Language};
use super::source::{Code, Syntax, pattern};
use crate::call::{Function, Interface, Type};

/// The class that LeetCode calls a method of.
pub(super) const HOLDER: &str = "Solution";
/// The ways to get at standard input, or at a file in its place.
const READS_INPUT: &str = concat!(
    r"\b(stdin|STDIN_FILENO|scanf|getchar(_unlocked)?|gets|fileinput|readline|readFileSync|FileDescriptor)\b",
    r"|\b(ifstream|fopen|freopen|FileReader|FileInputStream|readln)\b|\bSystem\s*\.\s*in\b|\binput\s*!",
    r"|\b(read|fdopen|fstat)\s*\(\s*0|\bcin\s*([^.\s]|\.\s*(get|read|rdbuf))",
);
const CALLS_FOR_INPUT_IN_PYTHON: &str = r"\b(input|read|readlines?)\s*\(|\bopen\s*\(\s*0|[(,]\s*(sys\.)?stdin\s*\)|\bin\s+(sys\.)?stdin\b";
const READS_INPUT_IN_PYTHON: &str = r"\b(raw_)?input\b|\bopen\s*\(";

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
        let is_read = match syntax {
            // Programmers imports the file, so what it does when it is run as a script does not count.
            Syntax::Python if code.has(r"\bdef\s+solution\s*\(\s*\w") => {
                let imported = code.text.split("if __name__").next().unwrap_or_default();
                pattern(CALLS_FOR_INPUT_IN_PYTHON).is_match(imported)
            }
            _ => reads_input(&code, syntax),
        };
        if is_read && !has_class {
            &Self::Program
        } else {
            self
        }
    }
}

fn reads_input(code: &Code, syntax: Syntax) -> bool {
    // Python's names may also be those of parameters.
    let is_own = || code.has(r"\bdef\s+\w+\s*\([^)]*\binput\b");
    code.has(READS_INPUT)
        || syntax == Syntax::Python && code.has(READS_INPUT_IN_PYTHON) && !is_own()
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
    if reads_input(&code, language.syntax) || others.any(|name| path.with_file_name(name).is_file())
    {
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
}
