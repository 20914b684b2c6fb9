//! LeetCode's way to name values, as `nums.length`, `ui` and `Node.val`, in the names of variables.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::phrases::is_english;
use super::tokens::{Lexeme, Token, around, tokenize};
use crate::call::Type;
use crate::statement::arguments::Storage;
use crate::statement::description::Variable;
use crate::statement::formula::VariableId;
use crate::text::regex::{pattern, regex};

/// What is said in many ways, or with signs that a phrase cannot have.
const WORDINGS: [(&str, &str); 23] = [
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
    (
        r"^Each node (?:in the tree )?has a (?:unique|distinct) value|^The values? of (?:each node|(?:all )?the nodes)(?: (?:in|of) the tree)? (?:is|are) (?:unique|distinct)",
        "Node.val are distinct",
    ),
    (
        r"^The (?:given )?tree (?:has|will have) (.*) nodes\.?$",
        "treeSize is $1",
    ),
    (
        r"^(?:All the|Both|The(?: input| given)?) strings (consist|contain)",
        "All strings $1",
    ),
    (
        r"^\w+\[[ij]\] ==? \[(?:[a-z]+_?[ij](?:, ?)?)+\]\.?$",
        "true",
    ),
    (
        r"^All (?:the )?\w+ in each row of (\w+) are (?:unique|distinct)",
        "$1[i][j] != $1[i][k] if j != k",
    ),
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
    (
        r"\b(?:(?:will )?exists?|is the value of (?:one of the nodes|a node)) in the (?:BST|(?:binary )?tree)\b",
        "exists in treeValues",
    ),
    (
        r"^All (?:the )?\w+ (?:in|of) each (?:array|list) are (?:unique|distinct)",
        "distinctLists",
    ),
    (
        r"^There is (?:a |only one |exactly one )?(?:single )?space between (?:two )?(?:consecutive |adjacent )?words",
        "the words in all strings are separated by a single space",
    ),
    (
        r"^All (?:the )?calls to pop and (\w+) are valid",
        r#"method in {"pop", "$1"} => before(method = "push") > before(method = "pop")"#,
    ),
];

#[derive(Default)]
pub(super) struct Members {
    pub arguments: BTreeMap<String, Argument>,
    /// The items of rows by their own names.
    pub columns: BTreeMap<String, Storage>,
    /// What counts a class's calls, and what names the method of each.
    pub calls: Option<[VariableId; 2]>,
    /// `n`, where a line says `n == nums.length`.
    aliases: BTreeMap<String, Vec<Token>>,
}

pub(super) struct Argument {
    pub storage: Storage,
    pub kind: Type,
    /// 1 if it is a method's, as each call has its own.
    pub blocks: usize,
}

fn word(text: &str) -> Vec<Token> {
    vec![Token::new(Lexeme::Word, text, true)]
}

/// `items` as the arguments of `function`.
fn call(function: &str, items: &[Vec<Token>]) -> Vec<Token> {
    around(&format!("{function}("), &items.join(&tokenize(",")[0]), ")")
}

/// Each of many, or the only one.
fn each(mut items: Vec<Vec<Token>>) -> Option<Vec<Token>> {
    match items.len() {
        0 | 1 => items.pop(),
        _ => Some(call("each", &items)),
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
    let parts = tokens[..length].iter().filter(|it| !it.is_any(&["{", "}"]));
    Some((parts.map(|token| &*token.text).collect(), length))
}

impl Members {
    /// The line's tokens as they are most likely meant, and then with lists such as `words` as plain English.
    pub fn readings(&self, line: &str, variables: &[Variable]) -> [Vec<Token>; 2] {
        let tokens = tokenize(&self.with_lengths(&reworded(line)));
        [false, true].map(|prefers_english| {
            Renamer {
                members: self,
                variables,
                prefers_english,
            }
            .all(&tokens, 0)
        })
    }

    /// The length of a list of numbers is not that of each item, as it is with strings.
    fn with_lengths(&self, line: &str) -> String {
        let length = regex!(
            r"\b[Tt]he length of (?<a>\w+)( is)|^(?<b>\w+) has (?:an? )?(even|odd) length|^(?<c>\w+) and (\w+) (?:have|are of) (?:the same|equal) length"
        );
        let reworded = length.replace(line, |found: &Captures<'_>| {
            let [name, rest] =
                [1, 2].map(|at| found.iter().flatten().nth(at).map_or("", |it| it.as_str()));
            match self.arguments.get(name).map(|it| it.kind.levels()) {
                None | Some((_, Type::Text)) | Some((0, Type::Integer)) => found[0].to_owned(),
                _ if found.name("a").is_some() => format!("{name}.length is"),
                _ if found.name("b").is_some() => format!("{name}.length is {rest}"),
                _ => format!("{name}.length == {rest}.length"),
            }
        });
        reworded.into_owned()
    }

    /// Takes note of `n == nums.length` and `edges.length == n - 1`. Of `n == grid[i].length` it is the first row's.
    /// Gives what makes the `n` of `nums.length == 2 * n` a whole number.
    pub fn learn_aliases(&mut self, line: &str, variables: &[Variable]) -> Vec<String> {
        let mut implied = Vec::new();
        let link_pattern = regex!(r"<=?|>=?|!=");
        let index_pattern = regex!(r"\[[a-z]\]");
        let alias_pattern =
            regex!(r"^(?:(?P<times>\d+) ?\*? ?)?(?P<name>[A-Za-z]+)(?: ?(?P<more>[-+] ?\d+))?$");
        for link in link_pattern.split(&reworded(&line.replace('`', ""))) {
            let sides = link.split('=').map(|side| side.trim_matches([' ', '.']));
            let is_size =
                |it: &&str| it.ends_with(".length") && !it.contains(' ') || it.ends_with("Size");
            let is_new = |alias: &Captures<'_>| {
                let is_known = self.arguments.contains_key(&alias["name"])
                    || self.aliases.contains_key(&alias["name"]);
                !is_known && !alias["name"].ends_with("Size")
            };
            let mut aliases = sides.clone().filter_map(|it| alias_pattern.captures(it));
            if let (Some(size), Some(alias)) = (sides.clone().find(is_size), aliases.find(is_new)) {
                let mut size = index_pattern.replace_all(size, "[0]").into_owned();
                size.extend(
                    alias
                        .name("more")
                        .map(|more| format!(" - ({})", more.as_str().trim_start_matches('+'))),
                );
                if let Some(times) = alias.name("times").map(|it| it.as_str()) {
                    implied.push(format!("({size}) % {times} == 0"));
                    size = format!("({size}) / {times}");
                }
                let [size, _] = self.readings(&format!("({size})"), variables);
                self.aliases.insert(alias["name"].to_owned(), size);
            }
        }
        implied
    }
}

fn reworded(line: &str) -> String {
    static ALL: LazyLock<[(Regex, &str); WORDINGS.len()]> =
        LazyLock::new(|| WORDINGS.map(|(old, new)| (pattern(&format!("(?i){old}")), new)));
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
            let last = renamed.last().map(|last| last.text.to_lowercase());
            let own = self.one(tokens, &last.unwrap_or_default(), depth);
            let (mut own, length) = own.unwrap_or((vec![first.clone()], 1));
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
        let opens = |token: &Token| token.is("[") && !token.follows_space;
        while tokens.get(at).is_some_and(opens) {
            let mut open = 0;
            let closes = |token: &Token| {
                open += i32::from(token.is("[")) - i32::from(token.is("]"));
                open == 0
            };
            let end = at + tokens[at..].iter().position(closes)?;
            // The `row` of `grid[row][col]` counts as `i` does.
            let mut index = self.all(&tokens[at + 1..end], depth + 1);
            if let [only] = &index[..]
                && only.word().is_some_and(|name| name.len() > 1)
                && self.variables.iter().all(|known| known.name != only.text)
            {
                index = word(["i", "j", "k"].get(indexes.len())?);
            }
            indexes.push(index);
            at = end + 1;
        }
        let member = match &tokens[at..] {
            [dot, member, ..] if dot.is(".") && !member.follows_space => Some(&*member.text),
            _ => None,
        };
        let member = member.filter(|member| ["length", "val"].contains(member));
        let (length, is_length) = (at + 2 * member.iter().len(), member == Some("length"));
        let (arguments, aliases) = (&self.members.arguments, &self.members.aliases);
        let squared = || {
            let base = name.strip_suffix('2')?;
            let own = arguments.contains_key(base).then(|| word(base));
            Some(around("(", aliases.get(base).or(own.as_ref())?, ")^2"))
        };
        let named = if let Some(Argument { storage, .. }) = arguments.get(&name) {
            let is_list = !matches!(storage, Storage::Plain(_) | Storage::Boolean(_));
            if length == 1 && is_list && self.prefers_english && is_english(&name) {
                return None;
            }
            self.part(storage, &[], &indexes, is_length)
        } else if let Some(size) = aliases.get(&name) {
            Some(size.clone())
        } else if let Some((storage, index)) = self.column(&name) {
            self.part(storage, &[word(index)], &indexes, is_length)
        } else {
            squared().or_else(|| self.collective(&name, member, before))
        };
        Some((named?, length))
    }

    /// `ui` as the column `u` and the index of its row.
    fn column<'n>(&self, name: &'n str) -> Option<(&Storage, &'n str)> {
        let columns = &self.members.columns;
        if let Some(stem) = name.strip_suffix(['i', 'j', 'k'])
            && !stem.is_empty()
            && let Some(column) = columns.get(stem.trim_end_matches('_'))
        {
            return Some((column, &name[stem.len()..]));
        }
        Some((columns.get(name).filter(|_| !self.prefers_english)?, "i"))
    }

    /// What is no argument's name, and speaks of all nodes, calls or strings.
    fn collective(&self, name: &str, member: Option<&str>, before: &str) -> Option<Vec<Token>> {
        let (calls, is_size) = (self.members.calls, name.ends_with("Size"));
        match (name, member) {
            ("Node" | "node" | "TreeNode" | "ListNode", Some("val")) => {
                self.of_nodes(&[Type::Tree, Type::LinkedList], 1, false)
            }
            ("treeSize" | "treeValues", _) => self.of_nodes(&[Type::Tree], 0, is_size),
            ("listSize" | "listValues", _) => self.of_nodes(&[Type::LinkedList], 0, is_size),
            ("distinctLists", _) => {
                let lists = self
                    .members
                    .arguments
                    .values()
                    .filter(|it| it.kind.levels().0 == 1);
                let lists = lists.map(|it| {
                    Some(call(
                        "distinct",
                        &[self.part(&it.storage, &[], &[], false)?],
                    ))
                });
                Some(lists.collect::<Option<Vec<_>>>()?.join(&tokenize("and")[0]))
                    .filter(|it| !it.is_empty())
            }
            ("callCount", _) => Some(word(&self.variables[calls?[0]].name)),
            ("string" | "strings", _)
                if ["all", "each"].contains(&before) && self.prefers_english =>
            {
                let is_method = |id| calls.is_some_and(|[_, method]| method == id);
                let strings = (0..)
                    .zip(self.variables)
                    .filter(|(id, it)| it.is_text() && !is_method(*id));
                each(strings.map(|(_, string)| word(&string.name)).collect())
            }
            _ => None,
        }
    }

    /// The values, or the sizes, of all nodes of these `kinds`. With no `more` indexes than lead to
    /// a tree or a list, a name stands for all its items together.
    fn of_nodes(&self, kinds: &[Type], more: usize, is_length: bool) -> Option<Vec<Token>> {
        let arguments = self.members.arguments.values();
        let nodes = arguments.filter(|it| kinds.contains(it.kind.levels().1));
        let named = nodes.map(|Argument { storage, kind, .. }| {
            let indexes = &["i", "j", "k", "l"].map(word)[..kind.levels().0 + more];
            self.part(storage, &[], indexes, is_length)
        });
        each(named.collect::<Option<_>>()?)
    }

    /// `taken` are the indexes that led to `storage`, and `rest` lead on from it.
    fn part(
        &self,
        storage: &Storage,
        taken: &[Vec<Token>],
        rest: &[Vec<Token>],
        is_length: bool,
    ) -> Option<Vec<Token>> {
        let named = |id: &VariableId| {
            let indexes = taken.iter().chain(rest).flat_map(|it| around("[", it, "]"));
            [word(&self.variables[*id].name), indexes.collect()].concat()
        };
        let further = |index: &Vec<Token>| [taken, std::slice::from_ref(index)].concat();
        Some(match (storage, rest.split_first()) {
            (Storage::Plain(id), _) if is_length => call("len", &[named(id)]),
            (Storage::List(length, _) | Storage::Tree(length, _), None) if is_length => {
                named(length)
            }
            (Storage::Plain(id) | Storage::Boolean(id) | Storage::Tree(_, [id, _]), _) => named(id),
            (Storage::List(_, item), Some((index, rest))) => {
                self.part(item, &further(index), rest, is_length)?
            }
            (Storage::List(_, item), None) if matches!(**item, Storage::Columns(_)) => {
                self.part(item, &further(&word("i")), &[], false)?
            }
            (Storage::List(_, item), None) => self.part(item, taken, &[], false)?,
            (Storage::Columns(columns), None) if is_length => tokenize(&columns.len().to_string()),
            (Storage::Columns(columns), None) => {
                let parts = columns.iter().map(|it| self.part(it, taken, &[], false));
                call("", &parts.collect::<Option<Vec<_>>>()?)
            }
            (Storage::Columns(columns), Some((index, rest))) => {
                let part = |column| self.part(column, taken, rest, is_length);
                match &index[..] {
                    [place] if place.is_number() => {
                        part(columns.get(place.text.parse::<usize>().ok()?)?)?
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
