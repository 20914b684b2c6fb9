//! The properties that statements promise, by the words that give them away.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::statement::description::{Description, Graph, Rule};
use crate::statement::formula::{Expr, Op};
use crate::text::regex::{pattern, regex};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Distinct,
    Order,
    Tree,
    Connected,
    Simple,
    Alphabet,
    Length,
    Divisors,
    /// One that no rule is known to be about.
    Other,
    /// No property is named, and only the sentence's form makes it a promise.
    Unnamed,
}

use Topic::*;

/// A property's words, and the constraint that they make of the list `@` when they introduce it.
/// `#` is the words themselves, and Korean follows ` || `. A row sees only what those above it have left.
const CUES: [(&str, Topic, &str); 24] = [
    (
        r"(?:binary search trees?|BST)(?: \(BST\))? with duplicates",
        Order,
        "nondecreasing(@)",
    ),
    (
        r"binary search trees?(?: \(BST\))?|BSTs?",
        Order,
        "increasing(@)",
    ),
    (
        r"no \w+ (?:appears|occurs) (?:twice|more than once)",
        Distinct,
        "",
    ),
    (
        r"first \S+ (?:\w+ ){0,2}letters|rotated|(?:complete|perfect|full) (?:binary )?tree|balanced|well-formed|(?:valid|correct|regular) (?:\w+ )?(?:parenthes|bracket|expression|date|roman|ip\b)\w*|overlap\w*|disjoint|convex|collinear|acyclic|DAG|forest|no cycles?|bipartite|planar|cactus|(?:one|none|some) of which|in which \w+ (?:occurs|appears)|palindromic|powers? of (?:two|2)|strongly connected|coprime|majority|more than half|mountain|(?:appears?|occurs?) (?:\w+ )?(?:once|twice|times)",
        Other,
        "",
    ),
    (
        r"(?:sorted )?in (?:an? )?(?:strictly )?(?:non-?)?(?:ascending|descending|increasing|decreasing) order|(?:strictly |non-?)?(?:increasing|decreasing)|sorted",
        Order,
        "@ is #",
    ),
    (
        r"in (?:chronological|alphabetical|lexicographic\w*) order|in order of|ordered by || 정렬되|정렬된|[차간전]순으로",
        Order,
        "",
    ),
    (
        r"(?:unique|exactly one) (?:simple )?(?:path|route)|spanning tree || 트리",
        Tree,
        "",
    ),
    (r"tree", Tree, "tree()"),
    (r"connected", Connected, "connected()"),
    (
        r"reachable|be reached|can (?:reach|travel)|possible to (?:reach|travel) || 연결 그래프|모두 연결|모든 \S+ (?:서로 )?연결|항상 연결",
        Connected,
        "",
    ),
    (
        r"(?:no|without) (?:self-?loops?|loops) (?:or|and|nor) (?:no )?(?:multi|parallel|repeated|duplicate)\S*(?: edges)?|simple",
        Simple,
        "simple()",
    ),
    (
        r"(?:no|without) (?:multi-?edges|(?:multiple|parallel|repeated|duplicate) (?:edges|roads))",
        Simple,
        "unrepeated()",
    ),
    (r"(?:no|without) self-?loops?", Simple, "loopless()"),
    (
        r"self-?loops?|multi-?edges?|multiple edges|(?:at most|more than) one (?:edge|road)|no \w+ \w+ an? \w+ (?:to|with) itself || 같은 간선",
        Simple,
        "",
    ),
    (r"(?:zero|0)-based permutation || 순열", Distinct, ""),
    (
        r"permutation(?: \w ?= ?\(.*?\)| \S+)? of (?:length|size|\(?1|(?:the )?(?:first|integers|numbers) (?:from )?[1N])",
        Distinct,
        "@ is a permutation",
    ),
    (r"permutation(?: \w ?= ?\(.*?\)| \S+)? of", Distinct, ""),
    (r"permutation", Distinct, "@ is a permutation"),
    (
        r"(?:distinct|unique|(?:pairwise|[NM]) different) (?:\S+ )?(?:integers|numbers|values|elements|strings|words|points|heights|weights)|are (?:all |pairwise )*(?:distinct|unique|different)|(?:no|without) duplicates",
        Distinct,
        "@ are distinct",
    ),
    (
        r"distinct|unique|(?:all|pairwise) different|different from each other|no two\b.*\b(?:same|equal|coincide|identical|share)|no (?:duplicate|repeat)\w* || (?:서로|모두) 다[르른릅]|중복",
        Distinct,
        "",
    ),
    (r"binary strings?", Alphabet, "@ is a binary string"),
    (
        r"all of the same length",
        Length,
        "@[i].length == @[0].length",
    ),
    (r"(?:equal|same|even|odd) length", Length, ""),
    (r"odd|even|primes?", Divisors, "@ is #"),
];

/// A property that a sentence names.
pub(super) struct Cue {
    pub topic: Topic,
    /// With `@` for its list. Empty if the words do not tell enough.
    pub constraint: String,
}

pub(super) const CUE_MARK: &str = "§";

/// The cues of `text`, and that with a mark in the place of each.
pub(super) fn cues_in(text: &str) -> (Vec<Cue>, String) {
    // `\b` knows only ASCII, so Korean words go without it.
    static ALL: LazyLock<[Regex; CUES.len()]> = LazyLock::new(|| {
        CUES.map(|(words, ..)| match words.split_once(" || ") {
            Some((english, korean)) => pattern(&format!(r"(?i)\b(?:{english})\b|{korean}")),
            None => pattern(&format!(r"(?i)\b(?:{words})\b")),
        })
    });
    let harmless = regex!(
        r"(?i)\b(?:not (?:necessarily |always |be )?|possibly |may (?:be|have|contain|overlap) ?)\S*(?: (?:and|or) \S+)?",
        r"|\bconnected (?:by|to|with|via|through|components?)\b|\bsimple (?:path|cycle|polygon|game|task|problem)",
        r"|\b(?:apple|christmas) tree|\btree (?:of height|at)\b|\bunique (?:integer|non-negative|id)\b|\bnumber of (?:distinct|unique)",
        r"|\b(?:in|de)creasing (?:subsequence|subarray|by|it|the)|\beven (?:if|though|when|after|more)\b|\b(?:odd|even)-\w+"
    );
    let denies = regex!(r"(?i)\b(?:do|does|will|are) not (?:overlap|contain|have)");
    let mut rest = match denies.is_match(text) {
        true => text.to_owned(),
        false => harmless.replace_all(text, "").into_owned(),
    };
    let mut cues = Vec::new();
    for (words, (_, topic, constraint)) in ALL.iter().zip(CUES) {
        cues.extend(words.find_iter(&rest).map(|found| Cue {
            topic,
            constraint: constraint.replace('#', found.as_str()),
        }));
        rest = words.replace_all(&rest, CUE_MARK).into_owned();
    }
    (cues, rest)
}

impl Topic {
    /// Whether the constraints deal with it, by a rule that `is_about_it`. Those that `are_complete`
    /// may say "simple" in their own way.
    pub fn is_stated(
        self,
        constrained: &Description,
        are_complete: bool,
        is_about_it: impl Fn(&Rule) -> bool,
    ) -> bool {
        let graph = |is: fn(&Graph) -> bool| constrained.graphs.iter().any(is);
        let mut rules = constrained.binding_rules().filter(|it| self.is_of(it));
        let has_nodes = constrained.variables.iter().any(|it| it.is_hidden);
        match self {
            Tree => has_nodes || graph(|it| it.is_tree) || rules.next().is_some(),
            Connected => graph(|it| it.is_connected),
            Simple if are_complete => rules.next().is_some(),
            Simple => graph(|it| it.bans_loops && it.bans_multiple_edges),
            _ => rules.any(is_about_it),
        }
    }

    fn is_of(self, rule: &Rule) -> bool {
        let has = |op| {
            rule.condition
                .parts()
                .any(|it| it.arguments_of(op).is_some())
        };
        let order = rule.condition.ordering();
        let is_sorted = order.is_some_and(|(low, _, high)| {
            low.variable().is_some() && low.variable() == high.variable()
        });
        match self {
            Distinct => {
                let is_of_single_values = rule.steps.is_empty() && has(Op::Unequal);
                has(Op::Distinct) || is_sorted && has(Op::Less) || is_of_single_values
            }
            Simple => has(Op::Distinct),
            Order => is_sorted,
            // `P_i < i` makes a tree of a list of parents.
            Tree => order.is_some_and(|(low, _, high)| {
                low.variable().is_some() && high.shifted_counter().is_some()
            }),
            Alphabet => has(Op::Letters) || has(Op::In),
            Length => rule.condition.arguments_of(Op::Equal).is_some_and(|sides| {
                sides.iter().all(|it: &Expr| it.variable().is_none())
                    || sides.iter().all(|it| !it.is_literal())
            }),
            Divisors => has(Op::Remainder) || has(Op::Prime),
            Connected | Other | Unnamed => false,
        }
    }

    pub fn is_of_graph(self) -> bool {
        matches!(self, Tree | Connected | Simple)
    }
}
