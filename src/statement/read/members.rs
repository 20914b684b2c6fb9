//! LeetCode's way to name values, as `nums.length`, `ui` and `Node.val`, in the names of variables.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::normalize::pattern;
use super::phrases::is_english;
use super::signature::Named;
use super::tokens::{Lexeme, Token, tokenize};
use crate::call::Type;
use crate::statement::arguments::Shape;
use crate::statement::description::{Kind, Variable};
use crate::statement::formula::VariableId;

/// What is said in many ways, or with signs that a phrase cannot have.
const WORDINGS: [(&str, &str); 15] = [
    (
        r"\b(?:will|must) be\b|\b(?:is|are) guaranteed to be\b",
        "is",
    ),
    (
        r"^It(?: is|'s) guaranteed that | for (?:all valid \w|each node\b.*)",
        "",
    ),
    (
        r"\b(?:in the range|in range|between) ?\[([^,\[\]]+),([^,\[\]]+)\]",
        "between $1 and $2",
    ),
    (
        r"^At most,? (.*?) (?:calls|queries|operations)\b.*\bmade\b.*|^There is at most (.*) (?:calls|queries)\b.*",
        "callCount <= $1$2",
    ),
    (
        r"^(?:The )?total (?:number of )?calls\b.* is ",
        "callCount is ",
    ),
    (
        r"\b(?:The )?(?:total )?number of (?:the )?nodes (?:in|of) (?:the |each |both )?(?:given |two )?(?:binary )?trees?\b",
        "treeSize",
    ),
    (
        r"\b(?:The )?(?:total )?number of (?:the )?nodes (?:in|of) (?:the |each |both )?(?:given |two )?(?:linked[- ])?lists?\b",
        "listSize",
    ),
    (
        r"\b(?:The )?number of (?:the )?nodes (?:in|of) (?:the )?(\w+)(?: tree| list)?",
        "$1.length",
    ),
    (r"\bThe total number of nodes\b", "treeSize"),
    (r"^(treeSize|listSize) is (\w+)\.?$", "$2 == $1"),
    (r"^Each node has a unique value", "Node.val are distinct"),
    (
        r"^All (?:the )?values (?:of|in) the (?:tree|list)\b|^Each node's value",
        "Node.val",
    ),
    (
        r"^A node with (?:a |the )?value (?:of )?(\w+) exists in the tree",
        "$1 exists in treeValues",
    ),
    (
        r"^(\w+) is a (?:valid )?(?:binary search tree|BST)|^The (?:given )?tree is a (?:valid )?(?:binary search tree|BST)",
        "increasing(treeValues)",
    ),
    (r"^The (?:linked )?list is sorted", "listValues is sorted"),
];
const TREE: &str = "tree";
const LIST: &str = "list";

#[derive(Default)]
pub(super) struct Members {
    pub arguments: Named,
    /// The items of rows by their own names.
    pub columns: BTreeMap<String, Shape>,
    /// What counts a class's calls.
    pub calls: Option<VariableId>,
    /// `n`, where a line says `n == nums.length`.
    aliases: BTreeMap<String, Vec<Token>>,
}

/// Pasting loses superscripts. Gives the line with them, and each as it was and as it is read.
pub(super) fn with_powers(line: &str) -> (String, Vec<String>) {
    static LOST: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(^|[^\w.^,{'\x22`])(10([2-9]|1[0-8])|10(-\d)|2(3[0-2]|6[34]|[1-6]\d - 1))\b([^.,]|[.,]\s|\.?$)",
        )
    });
    let mut read = Vec::new();
    let line = LOST.replace_all(line, |found: &Captures<'_>| {
        let (base, exponent) = found[2].split_at(if found.get(5).is_some() { 1 } else { 2 });
        read.push(format!("{} as {base}^{exponent}", &found[2]));
        format!("{}{base}^{exponent}{}", &found[1], &found[6])
    });
    (line.into_owned(), read)
}

fn word(text: &str) -> Token {
    Token::new(Lexeme::Word(text.to_owned()), true)
}

fn around(before: &str, inside: Vec<Token>, after: &str) -> Vec<Token> {
    [tokenize(before), inside, tokenize(after)].concat()
}

fn listed(items: impl Iterator<Item = Vec<Token>>) -> Vec<Token> {
    items.collect::<Vec<_>>().join(&tokenize(",")[0])
}

/// Each of many, or the only one.
fn each(mut items: Vec<Vec<Token>>) -> Option<Vec<Token>> {
    if items.len() > 1 {
        Some(around("each(", listed(items.into_iter()), ")"))
    } else {
        items.pop()
    }
}

/// The name that `tokens` begin with, such as `nums1` or `u_i`, and how many it takes.
fn identifier(tokens: &[Token]) -> Option<(String, usize)> {
    tokens.first()?.word()?;
    let is_part = |token: &&Token| {
        !token.follows_space && (token.word().is_some() || token.is_number() || token.is("_"))
    };
    let mut length = 1 + tokens[1..].iter().take_while(is_part).count();
    if let [open, index, close, ..] = &tokens[length..]
        && tokens[length - 1].is("_")
        && open.is("{")
        && index.word().is_some()
        && close.is("}")
    {
        length += 3;
    }
    let parts = tokens[..length]
        .iter()
        .filter(|token| !token.is("{") && !token.is("}"));
    Some((parts.map(Token::text).collect(), length))
}

impl Members {
    /// The line's tokens as they are most likely meant, and then with lists such as `words` as plain English.
    pub fn readings(&self, line: &str, variables: &[Variable]) -> [Vec<Token>; 2] {
        let tokens = tokenize(&reworded(line));
        [false, true].map(|prefers_english| {
            Renamer {
                members: self,
                variables,
                prefers_english,
            }
            .all(&tokens, 0)
        })
    }

    /// Takes note of `n == nums.length` and `edges.length == n - 1`. Of `n == grid[i].length` it is the first row's.
    pub fn learn_aliases(&mut self, line: &str, variables: &[Variable]) {
        static LINK: LazyLock<Regex> = LazyLock::new(|| pattern(r"<=?|>=?|!="));
        static INDEX: LazyLock<Regex> = LazyLock::new(|| pattern(r"\[[a-z]\]"));
        static ALIAS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([A-Za-z]+)(?: ?- ?(\d+))?$"));
        for link in LINK.split(&reworded(&line.replace('`', ""))) {
            let sides: Vec<_> = link
                .split('=')
                .map(|side| side.trim_matches([' ', '.']))
                .collect();
            let is_size = |side: &&&str| {
                side.ends_with(".length") && !side.contains(' ') || side.ends_with("Size")
            };
            let is_new = |alias: &Captures<'_>| {
                let is_known =
                    self.arguments.contains_key(&alias[1]) || self.aliases.contains_key(&alias[1]);
                !is_known && !alias[1].ends_with("Size")
            };
            let alias = sides
                .iter()
                .filter_map(|side| ALIAS.captures(side))
                .find(is_new);
            if let (Some(size), Some(alias)) = (sides.iter().find(is_size), alias) {
                let less = alias
                    .get(2)
                    .map_or(String::new(), |less| format!(" + {}", less.as_str()));
                let [size, _] = self.readings(
                    &format!("({}{less})", INDEX.replace_all(size, "[0]")),
                    variables,
                );
                self.aliases.insert(alias[1].to_owned(), size);
            }
        }
    }
}

fn reworded(line: &str) -> String {
    static ALL: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
        WORDINGS
            .iter()
            .map(|(old, new)| (pattern(&format!("(?i){old}")), *new))
            .collect()
    });
    ALL.iter().fold(line.to_owned(), |line, (old, new)| {
        old.replace_all(&line, *new).into_owned()
    })
}

struct Renamer<'a> {
    members: &'a Members,
    variables: &'a [Variable],
    prefers_english: bool,
}

impl Renamer<'_> {
    fn all(&self, mut tokens: &[Token], depth: usize) -> Vec<Token> {
        let mut renamed: Vec<Token> = Vec::new();
        while let Some(first) = tokens.first() {
            let last = renamed.last().map(|last| last.text().to_lowercase());
            let (mut own, length) = self
                .one(tokens, &last.unwrap_or_default(), depth)
                .unwrap_or((vec![first.clone()], 1));
            own[0].follows_space = first.follows_space;
            renamed.extend(own);
            tokens = &tokens[length..];
        }
        renamed
    }

    /// What the name at the start of `tokens` stands for, with its indexes, and how many that takes.
    fn one(&self, tokens: &[Token], before: &str, depth: usize) -> Option<(Vec<Token>, usize)> {
        let (name, mut at) = identifier(tokens).filter(|_| depth < 8)?;
        let mut indexes = Vec::new();
        while tokens
            .get(at)
            .is_some_and(|token| token.is("[") && !token.follows_space)
        {
            let mut open = 0;
            let closes = |token: &Token| {
                open += i32::from(token.is("[")) - i32::from(token.is("]"));
                open == 0
            };
            let end = at + tokens[at..].iter().position(closes)?;
            // The `row` of `grid[row][col]` counts as `i` does.
            let index = self.all(&tokens[at + 1..end], depth + 1);
            let is_counter = matches!(&index[..], [only] if only.word().is_some_and(|name| {
                name.len() > 1 && self.variables.iter().all(|known| known.name != name)
            }));
            indexes.push(if is_counter {
                vec![word(["i", "j", "k"].get(indexes.len())?)]
            } else {
                index
            });
            at = end + 1;
        }
        let member = tokens
            .get(at..at + 2)
            .filter(|pair| pair[0].is(".") && !pair[1].follows_space);
        let member = member
            .map(|pair| pair[1].text())
            .filter(|member| ["length", "val"].contains(member));
        let (length, is_length) = (
            at + 2 * usize::from(member.is_some()),
            member == Some("length"),
        );
        let Members {
            arguments,
            columns,
            calls,
            aliases,
        } = self.members;
        let is_bare = length == 1;
        let column = || {
            let (stem, index) = name
                .split_at_checked(name.len() - 1)
                .filter(|(_, index)| "ijk".contains(index))?;
            Some((
                columns
                    .get(stem.trim_end_matches('_'))
                    .filter(|_| !stem.is_empty())?,
                index,
            ))
        };
        let named = if let Some((shape, _)) = arguments.get(&name) {
            let is_list = !matches!(shape, Shape::Plain(_) | Shape::Boolean(_));
            (!(is_bare && is_list && self.prefers_english && is_english(&name))).then_some(())?;
            self.part(shape, &[], &indexes, is_length)?
        } else if let Some(size) = aliases.get(&name) {
            size.clone()
        } else if let Some((shape, index)) = column() {
            self.part(shape, &[vec![word(index)]], &indexes, is_length)?
        } else if let Some(shape) = columns.get(&name).filter(|_| !self.prefers_english) {
            self.part(shape, &[vec![word("i")]], &indexes, is_length)?
        } else if let Some(size) = name.strip_suffix('2').and_then(|base| {
            aliases
                .get(base)
                .cloned()
                .or(arguments.contains_key(base).then(|| vec![word(base)]))
        }) {
            around("(", size, ")^2")
        } else {
            match (name.as_str(), member) {
                ("Node" | "node" | "TreeNode" | "ListNode", Some("val")) => {
                    self.of_nodes("", false)?
                }
                ("treeSize" | "treeValues", _) => self.of_nodes(TREE, name.ends_with("Size"))?,
                ("listSize" | "listValues", _) => self.of_nodes(LIST, name.ends_with("Size"))?,
                ("callCount", _) => vec![word(&self.variables[(*calls)?].name)],
                ("string" | "strings", _)
                    if ["all", "each"].contains(&before) && self.prefers_english =>
                {
                    let strings = self
                        .variables
                        .iter()
                        .filter(|it| it.kind == Kind::Text && it.name != "method");
                    each(strings.map(|variable| vec![word(&variable.name)]).collect())?
                }
                _ => return None,
            }
        };
        Some((named, length))
    }

    /// The values, or the sizes, of all trees, of all linked lists, or of both.
    fn of_nodes(&self, which: &str, is_length: bool) -> Option<Vec<Token>> {
        let fits = |kind: &Type| match kind.levels().1 {
            Type::Tree => which != LIST,
            kind => *kind == Type::LinkedList && which != TREE,
        };
        let nodes = self
            .members
            .arguments
            .values()
            .filter(|(_, (kind, _))| fits(kind));
        let named = nodes.map(|(shape, (kind, _))| {
            // Without an index, a name stands for all its items together.
            let count = kind.levels().0 + usize::from(which.is_empty());
            let indexes = Vec::from_iter(
                ["i", "j", "k", "l"][..count]
                    .iter()
                    .map(|index| vec![word(index)]),
            );
            self.part(shape, &[], &indexes, is_length)
        });
        each(named.collect::<Option<_>>()?)
    }

    /// `taken` are the indexes that led to `shape`, and `rest` lead on from it.
    fn part(
        &self,
        shape: &Shape,
        taken: &[Vec<Token>],
        rest: &[Vec<Token>],
        is_length: bool,
    ) -> Option<Vec<Token>> {
        let named = |id: &VariableId| {
            let indexes = taken
                .iter()
                .chain(rest)
                .flat_map(|index| around("[", index.clone(), "]"));
            Vec::from_iter([word(&self.variables[*id].name)].into_iter().chain(indexes))
        };
        Some(match (shape, rest.split_first()) {
            (Shape::Plain(id), _) if is_length => around("len(", named(id), ")"),
            (Shape::Plain(id) | Shape::Boolean(id), _) => named(id),
            (Shape::List { length, .. } | Shape::Tree { length, .. }, None) if is_length => {
                named(length)
            }
            (Shape::Tree { value, .. }, _) => named(value),
            (Shape::List { item, .. }, Some((index, rest))) => self.part(
                item,
                &[taken, std::slice::from_ref(index)].concat(),
                rest,
                is_length,
            )?,
            (Shape::List { item, .. }, None) if matches!(**item, Shape::Columns(_)) => {
                self.part(item, &[taken, &[vec![word("i")]]].concat(), &[], false)?
            }
            (Shape::List { item, .. }, None) => self.part(item, taken, &[], false)?,
            (Shape::Columns(columns), None) if is_length => tokenize(&columns.len().to_string()),
            (Shape::Columns(columns), None) => {
                let parts = columns
                    .iter()
                    .map(|column| self.part(column, taken, &[], false));
                around(
                    "(",
                    listed(parts.collect::<Option<Vec<_>>>()?.into_iter()),
                    ")",
                )
            }
            (Shape::Columns(columns), Some((index, rest))) => {
                let part = |column| self.part(column, taken, rest, is_length);
                match &index[..] {
                    [place] if place.is_number() => {
                        part(columns.get(place.text().parse::<usize>().ok()?)?)?
                    }
                    [counter] if counter.word().is_some() => {
                        each(columns.iter().map(part).collect::<Option<_>>()?)?
                    }
                    _ => return None,
                }
            }
        })
    }
}
