//! The small changes that turn a right solution into a mutant. They go by tokens, so they suit any
//! language, and some give a source that does not build.

use std::collections::BTreeSet;
use std::ops::Range;

use super::code::{Code, Syntax, blank};
use super::unused::blank_unused;
use crate::text::regex::regex;

/// A token, and what people write in its place.
#[rustfmt::skip]
const OPERATORS: &[(&str, &[&str])] = &[
    ("<", &["<=", "!="]), ("<=", &["<", "=="]), (">", &[">=", "!="]), (">=", &[">", "=="]),
    ("==", &["<=", ">="]), ("!=", &["<", ">"]), ("===", &["<=", ">="]), ("!==", &["<", ">"]),
    ("+", &["-"]), ("-", &["+"]), ("*", &["+"]), ("+=", &["=", "-="]), ("-=", &["+="]),
    ("*=", &["="]), ("|=", &["="]), ("&=", &["="]), ("^=", &["|="]), ("^", &["|"]),
    ("&&", &["||"]), ("||", &["&&"]), ("and", &["or"]), ("or", &["and"]),
];
#[rustfmt::skip]
const WORDS: &[(&str, &str)] = &[
    ("min", "max"), ("max", "min"), ("break", "continue"), ("continue", "break"),
    ("True", "False"), ("False", "True"), ("true", "false"), ("false", "true"),
    ("any", "all"), ("all", "any"), ("floor", "ceil"), ("ceil", "floor"),
    ("bisect_left", "bisect_right"), ("bisect_right", "bisect_left"),
    ("lower_bound", "upper_bound"), ("upper_bound", "lower_bound"),
    ("elif", "if"), ("while", "if"), ("sorted", "list"), ("popleft", "pop"), ("abs", ""),
];
/// A wide type or a huge constant, and a narrower one.
#[rustfmt::skip]
const NARROWER: &[(&str, &str)] = &[
    ("long long", "int"), ("long", "int"), ("ll", "int"), ("int64_t", "int"), ("Long", "Integer"),
    ("i64", "i32"), ("u64", "u32"), ("int64", "int32"), ("double", "float"), ("__int128", "long"),
    ("LLONG_MAX", "INT_MAX"), ("LLONG_MIN", "INT_MIN"), ("inf", "1e9"), ("Infinity", "1e9"),
];
/// What ends a clause of a condition.
#[rustfmt::skip]
const CLAUSE_ENDS: &[&str] = &[
    "and", "or", "&&", "||", "if", "elif", "while", "else", "for", "return", "assert",
    ",", ";", ":", "=", "?", "{", "}", "\n",
];
#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "and", "or", "not", "in", "is", "if", "elif", "else", "while", "for", "return", "case", "lambda",
    "int", "long", "char", "double", "void", "auto", "const", "bool", "let", "mut", "self", "this", "_",
];

/// One change to a source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mutation {
    pub kind: Kind,
    /// Counted from 1.
    pub line: usize,
    place: Range<usize>,
    replacement: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    /// It may take a large case to show.
    Narrowed,
    ClauseDropped,
    Operator,
    StatementDropped,
    OffByOne,
    Word,
    Variable,
}

impl Mutation {
    pub fn apply(&self, source: &str) -> String {
        let Range { start, end } = self.place;
        [&source[..start], &self.replacement, &source[end..]].concat()
    }

    /// Its line before and after, without the indentation.
    pub fn lines(&self, source: &str) -> [String; 2] {
        [source, &self.apply(source)].map(|text| {
            let line = text.split('\n').nth(self.line - 1).unwrap_or_default();
            line.trim().to_owned()
        })
    }
}

/// Every mutation of `source`, in its order. In a program with `main`, or one that runs from the
/// top, the definitions that nothing uses are left alone.
pub(crate) fn mutations(source: &str, syntax: Syntax, is_program: bool) -> Vec<Mutation> {
    let mut code = Code::new(source, syntax).text;
    if is_program {
        blank_unused(&mut code, syntax);
    }
    blank_what_is_no_logic(&mut code, syntax);
    let token = regex!(
        r"long long|[A-Za-z_]\w*|\d[\w']*(?:\.\d\w*)?|[=!]==|<<=?|>>=?|\*\*|//=?|&&|\|\||\+\+|--",
        r"|->|=>|::|[-+*/%&|^<>=!]=|\n|\S",
    );
    let mut scan = Scan {
        code: &code,
        syntax,
        tokens: token.find_iter(&code).map(|it| it.range()).collect(),
        line_ends: code.match_indices('\n').map(|(at, _)| at).collect(),
        found: Vec::new(),
    };
    let siblings = scan.siblings();
    for at in 0..scan.tokens.len() {
        scan.swap(at);
        scan.shift_number(at);
        scan.shorten_range(at);
        scan.drop_modulus(at);
        scan.drop_clauses(at);
        scan.mix_up(at, &siblings);
    }
    scan.drop_statements();
    let mut found = scan.found;
    found.sort_by_key(|it| (it.place.start, it.place.end, it.replacement.clone()));
    found.dedup();
    found
}

/// Imports, directives and the brackets of generic types.
fn blank_what_is_no_logic(code: &mut String, syntax: Syntax) {
    let imports = regex!(r"(?m)^[ \t]*(#|(import|from|using|use|package|typedef)\b).*");
    let comments = regex!(r"(//|# ).*");
    let mut places = Vec::from_iter(imports.find_iter(code).map(|it| it.range()));
    if syntax == Syntax::Unknown {
        places.extend(comments.find_iter(code).map(|it| it.range()));
    }
    places.into_iter().for_each(|place| blank(code, place));
    let generic = regex!(r"<[\w \t,:*?\[\].]*>");
    while syntax != Syntax::Python
        && let places = Vec::from_iter(generic.find_iter(code).map(|it| it.range()))
        && !places.is_empty()
    {
        places.into_iter().for_each(|place| blank(code, place));
    }
}

struct Scan<'a> {
    code: &'a str,
    syntax: Syntax,
    tokens: Vec<Range<usize>>,
    line_ends: Vec<usize>,
    found: Vec<Mutation>,
}

impl<'a> Scan<'a> {
    /// Empty beyond either end.
    fn token(&self, at: usize) -> &'a str {
        let place = self.tokens.get(at);
        place.map_or("", |place| &self.code[place.clone()])
    }

    fn before(&self, at: usize) -> &'a str {
        self.token(at.wrapping_sub(1))
    }

    /// Only within one line, so that a report can show it.
    fn add(&mut self, kind: Kind, place: Range<usize>, replacement: impl ToString) {
        if !self.code[place.clone()].contains('\n') {
            self.found.push(Mutation {
                kind,
                line: 1 + self.line_ends.partition_point(|&end| end < place.start),
                place,
                replacement: replacement.to_string(),
            });
        }
    }

    fn replace(&mut self, kind: Kind, at: usize, replacement: impl ToString) {
        self.add(kind, self.tokens[at].clone(), replacement);
    }

    fn follows_a_value(&self, at: usize) -> bool {
        let before = self.before(at);
        let ends_a_value = |last: char| last.is_alphanumeric() || "_)]\"'".contains(last);
        before.ends_with(ends_a_value) && !KEYWORDS.contains(&before)
    }

    fn swap(&mut self, at: usize) {
        let token = self.token(at);
        let operator = OPERATORS.iter().find(|(old, _)| *old == token);
        if let Some((_, others)) = operator.filter(|_| self.follows_a_value(at)) {
            for other in *others {
                self.replace(Kind::Operator, at, other);
            }
        }
        for (kind, table) in [(Kind::Word, WORDS), (Kind::Narrowed, NARROWER)] {
            let needs_its_owner = |new: &str| self.before(at) == "." && ["", "1e9"].contains(&new);
            let row = table.iter().find(|(old, _)| *old == token);
            match row.filter(|(_, new)| !needs_its_owner(new)) {
                Some(("while", _)) if self.before(at) == "}" => {}
                Some((_, new)) => self.replace(kind, at, new),
                None => {}
            }
        }
    }

    fn shift_number(&mut self, at: usize) {
        let (token, before) = (self.token(at), self.before(at));
        if let Some((base, Ok(exponent @ 4..))) = token
            .split_once('e')
            .map(|(base, exponent)| (base, exponent.parse::<u32>()))
            .filter(|_| token.starts_with(|first: char| first.is_ascii_digit()))
        {
            self.replace(Kind::Narrowed, at, format!("{base}e{}", exponent / 2));
        }
        let digits = token.trim_end_matches(['l', 'L']);
        let Ok(number) = digits.replace(['_', '\''], "").parse::<u128>() else {
            return;
        };
        if !token.starts_with(|first: char| first.is_ascii_digit()) || before == "." {
            return;
        }
        let (suffix, is_exponent) = (&token[digits.len()..], ["**", "<<"].contains(&before));
        if is_exponent && number > 3 {
            self.replace(Kind::Narrowed, at, number / 2);
            self.replace(Kind::Narrowed, at, number - 1);
        } else if number >= 10_000 {
            self.replace(Kind::Narrowed, at, format!("{}{suffix}", number / 10));
        } else if !(before == "return" && self.syntax == Syntax::C && number == 0) {
            self.replace(Kind::OffByOne, at, format!("{}{suffix}", number + 1));
            if let Some(less) = number.checked_sub(1) {
                self.replace(Kind::OffByOne, at, format!("{less}{suffix}"));
            }
        }
        if !suffix.is_empty() {
            self.replace(Kind::Narrowed, at, digits);
        }
    }

    /// `range(n)` has no number to shift, and no comparison.
    fn shorten_range(&mut self, at: usize) {
        if [self.before(at), self.token(at)] != ["range", "("] {
            return;
        }
        let first_end = self.clause_end(at + 1..self.tokens.len(), "([");
        let has_start = self.token(first_end) == ",";
        let end = match has_start {
            true => self.clause_end(first_end + 1..self.tokens.len(), "(["),
            false => first_end,
        };
        if self.token(end) == ")" {
            self.replace(Kind::OffByOne, end, " - 1)");
        }
        if !has_start {
            self.replace(Kind::OffByOne, at, "(1, ");
        }
    }

    fn drop_modulus(&mut self, at: usize) {
        let is_plain = self.token(at + 1).starts_with(char::is_alphanumeric)
            && !["(", "[", ".", "**"].contains(&self.token(at + 2));
        if self.token(at) == "%" && is_plain && self.follows_a_value(at) {
            let place = self.tokens[at - 1].end..self.tokens[at + 1].end;
            self.add(Kind::Narrowed, place, "");
        }
    }

    /// The first of `places` that ends a clause, past whole brackets, which start with one of `opening`.
    fn clause_end(&self, mut places: impl Iterator<Item = usize>, opening: &str) -> usize {
        let mut depth = 0;
        let end = places.find(|&at| {
            let token = self.token(at);
            if token.len() == 1 && "()[]".contains(token) {
                depth += if opening.contains(token) { 1 } else { -1 };
            }
            depth < 0 || depth == 0 && CLAUSE_ENDS.contains(&token)
        });
        end.unwrap_or(usize::MAX)
    }

    fn drop_clauses(&mut self, at: usize) {
        if !["and", "or", "&&", "||"].contains(&self.token(at)) || !self.follows_a_value(at) {
            return;
        }
        let first = self.clause_end((0..at).rev(), ")]").wrapping_add(1);
        let end = self.clause_end(at + 1..self.tokens.len(), "([");
        if first < at && (at + 2..self.tokens.len()).contains(&end) {
            let left = self.tokens[first].start..self.tokens[at + 1].start;
            let right = self.tokens[at - 1].end..self.tokens[end - 1].end;
            self.add(Kind::ClauseDropped, left, "");
            self.add(Kind::ClauseDropped, right, "");
        }
    }

    fn is_variable(&self, at: usize) -> bool {
        let token = self.token(at);
        token.starts_with(char::is_alphabetic)
            && !KEYWORDS.contains(&token)
            && self.before(at) != "."
            && self.token(at + 1) != "("
    }

    /// Names that are introduced side by side, as `h, w` are, in both orders.
    fn siblings(&self) -> BTreeSet<[&'a str; 2]> {
        let is_pair = |&at: &usize| {
            self.token(at + 1) == ","
                && self.is_variable(at)
                && self.is_variable(at + 2)
                && [",", "=", ";", "in"].contains(&self.token(at + 3))
        };
        let pairs = (0..self.tokens.len()).filter(is_pair);
        let pairs = pairs.map(|at| [self.token(at), self.token(at + 2)]);
        let pairs = pairs.filter(|[one, other]| one != other);
        pairs.flat_map(|[a, b]| [[a, b], [b, a]]).collect()
    }

    fn mix_up(&mut self, at: usize, siblings: &BTreeSet<[&'a str; 2]>) {
        let (name, beside) = (self.token(at), [self.before(at), self.token(at + 1)]);
        let sibling = siblings.range([name, ""]..).next();
        let is_read = !beside.contains(&",") && beside[1] != "=" && beside[0] != "for";
        if let Some([_, other]) = sibling.filter(|it| it[0] == name)
            && is_read
            && self.is_variable(at)
        {
            self.replace(Kind::Variable, at, other);
        }
    }

    /// Those that change something which is there already, and those that leave early.
    fn drop_statements(&mut self) {
        // A statement runs to the end of a piece, from its start or from the end of a header.
        let (piece, header_end, nothing) = match self.syntax {
            Syntax::Python => (regex!(r"[^\n]+"), regex!(r"^\s*|:\s*"), "pass"),
            _ => (
                regex!(r"[^\n;{}]+;?"),
                regex!(r"^\s*(else\s+)?|\)\s*"),
                "{}",
            ),
        };
        let is_droppable = regex!(
            r"^(break|continue|return|(sys\.)?(exit|quit)\(.*|[\w.]+(\[.*\])? *([-+*/%&|^]*=[^=].*|\+\+|--)",
            r"|([\w.\[\]]+\.\w+|sort|reverse|swap|heappush|heapify)\(.*\))$"
        );
        let is_input_or_output = regex!(r"input|stdin|read|print|write|next|setrecursionlimit|tie");
        let mut introduced = BTreeSet::new();
        for piece in piece.find_iter(self.code) {
            let whole = piece.as_str().trim_end();
            let starts = header_end.find_iter(whole).map(|header| header.end());
            let mut texts = starts.map(|at| (at, whole[at..].trim_end_matches(';').trim_end()));
            let is_balanced =
                |text: &str| text.matches(['(', '[']).count() == text.matches([')', ']']).count();
            let Some((at, text)) =
                texts.find(|(_, it)| is_droppable.is_match(it) && is_balanced(it))
            else {
                continue;
            };
            let name = text.split_once('=').map(|(name, _)| name.trim());
            let is_name = |name: &&str| name.chars().all(|it| it.is_alphanumeric() || it == '_');
            let introduces = self.syntax == Syntax::Python
                && name.filter(is_name).is_some_and(|it| introduced.insert(it));
            if !is_input_or_output.is_match(text) && !introduces {
                let kind = match text.contains("%=") {
                    true => Kind::Narrowed,
                    false => Kind::StatementDropped,
                };
                self.add(
                    kind,
                    piece.start() + at..piece.start() + whole.len(),
                    nothing,
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed_lines(source: &str, syntax: Syntax) -> Vec<String> {
        let all = mutations(source, syntax, true).into_iter();
        all.map(|it| it.lines(source)[1].clone()).collect()
    }

    #[track_caller]
    fn has_all(source: &str, syntax: Syntax, wanted: &[&str]) {
        let lines = changed_lines(source, syntax);
        for line in wanted {
            assert!(lines.contains(&line.to_string()), "{line} in {lines:#?}");
        }
    }

    #[test]
    fn python_gets_each_kind_of_mistake() {
        let source = "h, w = f()\nbest = 10**18\nfor i in range(h):\n    if i < w and g(i, 2):\n        \
                      best = min(best, i) % M\n        break\n";
        let wanted = [
            "best = 10**9",
            "for i in range(h - 1):",
            "for i in range(1, h):",
            "for i in range(w):",
            "if i <= w and g(i, 2):",
            "if i < w or g(i, 2):",
            "if i < w:",
            "if g(i, 2):",
            "if i < w and g(i, 3):",
            "best = max(best, i) % M",
            "best = min(best, i)",
            "pass",
            "continue",
        ];
        has_all(source, Syntax::Python, &wanted);
    }

    #[test]
    fn a_language_with_braces_gets_narrower_integers_and_loses_statements() {
        let source = "int main() {\nlong long sum = 1LL;\nif (a && (b || c)) sum += x;\nsort(v);\n\
             for (i = 0; i < n; i += 2) a++; b++;\n}";
        let wanted = [
            "int sum = 1LL;",
            "long long sum = 1;",
            "if (a) sum += x;",
            "if (a && (c)) sum += x;",
            "if (a && (b || c)) {}",
            "{}",
            "for (i = 0; i < n; i += 2) {} b++;",
            "for (i = 0; i < n; i += 2) a++; {}",
        ];
        has_all(source, Syntax::C, &wanted);
    }

    #[test]
    fn comments_strings_types_and_unused_code_stay_as_they_are() {
        let source = "#include <a>\nint spare() { return 2 + 2; }\n\
                      int main() { map<int, vector<int>> m; puts(\"1 < 2\"); return 0; } // 1 < 2";
        assert_eq!(changed_lines(source, Syntax::C), [""; 0]);
    }
}
