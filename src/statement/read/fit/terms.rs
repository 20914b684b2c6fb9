//! A sentence with one mark in the place of each name, number and formula, so that phrases can be
//! found in the words that are left.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::{Captures, Regex};

use crate::text::regex::{pattern, regex};

/// Marks are letters for private use, a block of this many for each kind.
const BLOCK: u32 = 0x400;
const FIRST_MARK: u32 = 0xE000;
/// Of arithmetic. Each round takes in one more bracket or sign at least.
const MOST_ROUNDS: usize = 16;
const NUMERALS: [&str; 2] = [
    "one two three four five six seven eight nine ten eleven twelve",
    "한 두 세 네 다섯 여섯 일곱 여덟 아홉 열",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Number,
    Arithmetic,
    Quoted,
    /// `a_1, ..., a_n`.
    Run,
    /// A chain of comparisons.
    Formula,
}

impl Kind {
    const ALL: [Self; 6] = [
        Self::Name,
        Self::Number,
        Self::Arithmetic,
        Self::Quoted,
        Self::Run,
        Self::Formula,
    ];

    pub fn of(mark: char) -> Option<Self> {
        let block = u32::from(mark).checked_sub(FIRST_MARK)? / BLOCK;
        Self::ALL.get(block as usize).copied()
    }
}

/// A pattern in which `$n` is a name, `$d` a number, `$e` arithmetic, `$t` any of the three, `$q`
/// a quotation, `$r` a run, `$f` a formula and `$link` one comparison of that, from its sign on.
pub(super) fn marked_pattern(text: &str) -> Regex {
    let blocks = [
        ("$n", 0, 1),
        ("$d", 1, 2),
        ("$e", 2, 3),
        ("$t", 0, 3),
        ("$q", 3, 4),
        ("$r", 4, 5),
        ("$f", 5, 6),
    ];
    let class = |from, to| {
        format!(
            r"[\x{{{:X}}}-\x{{{:X}}}]",
            FIRST_MARK + from * BLOCK,
            FIRST_MARK + to * BLOCK - 1
        )
    };
    let replace = |text: String, (name, from, to)| text.replace(name, &class(from, to));
    let link = r"(?: ?(?:[<>!=]=|[<>=]) ?(?:$t|$r|$q|\.\.\.|\($t(?:, ?$t)+\))| (?:not )?in (?:\{[^{}]*\}|\[$t[,;] ?$t\]))";
    pattern(
        &blocks
            .into_iter()
            .fold(text.replace("$link", link), replace),
    )
}

macro_rules! marked {
    ($($part:literal),+) => {{
        static COMPILED: LazyLock<Regex> = LazyLock::new(|| marked_pattern(concat!($($part),+)));
        &*COMPILED
    }};
}

/// A name with its subscripts: `a_{i,j}`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Name {
    pub stem: String,
    pub indexes: Vec<String>,
}

impl Name {
    pub fn of(written: &str) -> Self {
        let (stem, rest) = written.split_at(written.find(['_', '[']).unwrap_or(written.len()));
        let rest = rest.strip_prefix('_').unwrap_or(rest).replace("][", ",");
        let rest = rest
            .strip_prefix(['{', '['])
            .and_then(|it| it.strip_suffix(['}', ']']))
            .unwrap_or(&rest);
        let rest = regex!(r"^([ijk])([a-zA-Z\d])$|^(\d)([a-zA-Z])$").replace(rest, "$1$3,$2$4");
        let rest = regex!(r"^(\d)_(\w)$").replace(&rest, "$1,$2");
        let indexes = rest.split(',').map(|it| it.trim().to_owned());
        Self {
            stem: stem.to_owned(),
            indexes: indexes.filter(|it| !it.is_empty()).collect(),
        }
    }

    pub fn written(&self) -> String {
        match &self.indexes.join(",") {
            none if none.is_empty() => self.stem.clone(),
            one if one.len() == 1 => format!("{}_{one}", self.stem),
            many => format!("{}_{{{many}}}", self.stem),
        }
    }
}

/// Whether an index is one such as `i` or `i+1`.
pub(super) fn is_running(index: &str) -> bool {
    regex!(r"^[ijk](?: ?[-+] ?1)?$").is_match(index)
}

/// As the notation has a text.
pub(super) fn quoted(text: &str) -> String {
    let quote = if text.contains('"') { '`' } else { '"' };
    format!("{quote}{text}{quote}")
}

pub(super) fn name_in_count() -> &'static Regex {
    regex!(r"[A-Za-z]+'?(?:_\{[^{}]*\}|_\w)?")
}

#[derive(Clone, Debug, Default)]
pub(super) struct Terms {
    /// What each mark stands for, which may have marks of its own.
    meanings: Vec<String>,
}

impl Terms {
    /// `names` are the words of several letters that are names. `None` if it has too many terms.
    pub fn mask(sentence: &str, names: &BTreeSet<String>) -> Option<(Self, String)> {
        let mut terms = Self::default();
        let plain = sentence.replace(|it| Kind::of(it).is_some(), "");
        let text = terms.mask_quotations(&plain);
        let mut text = terms.mask_atoms(&text, names);
        let arithmetic = marked!(
            r"()((?:min|max|gcd|floor|ceil|abs|sum) ?[({]$t(?:, ?$t)*[)}]|sum(?:_\{[^{}]*\}(?:\^(?:$t|\{$t\}))?)? ?$t",
            r"|\| ?$t ?\||\( ?$e ?\)|$t\^(?:\{-?$t\}|-?$t)|$t ?[*/%+] ?(?:$t|\($t\))|\($t\) ?/ ?(?:$t|\($t\))|$t ?\+ ?\.\.\. ?\+ ?$t|$t ?- ?$t|$t mod $t|$t$t)",
            r"|((?:^|[(\[{,<>=~]) ?|[a-z가-힣] |[가-힣])(-$t)|([(\[,<>=] ?)(- $t)"
        );
        for _ in 0..MOST_ROUNDS {
            let before = terms.meanings.len();
            text = terms.mask_all(&text, arithmetic, Kind::Arithmetic);
            if terms.meanings.len() == before {
                break;
            }
        }
        text = terms.mask_runs(&text);
        let formula = marked!(
            r"()((?:(?:$n|$e)(?:, ?(?:$n|$e))*|$t|$r|\($t(?:, ?$t)+\))",
            r"$link(?:(?:, ?$t)*$link)*)"
        );
        text = terms.mask_all(&text, formula, Kind::Formula);
        (terms.meanings.len() < BLOCK as usize).then_some((terms, text))
    }

    fn mark(&mut self, kind: Kind, meaning: &str) -> char {
        let place = (self.meanings.len() as u32).min(BLOCK - 1);
        self.meanings.push(meaning.to_owned());
        char::from_u32(FIRST_MARK + kind as u32 * BLOCK + place).expect("it is for private use")
    }

    /// Of the two groups that match, the first is context, which stays.
    fn mask_all(&mut self, text: &str, pattern: &Regex, kind: Kind) -> String {
        let masked = pattern.replace_all(text, |found: &Captures<'_>| {
            let groups = found.iter().skip(1).flatten().map(|it| it.as_str());
            let (context, term) = groups.collect_tuple().unwrap_or_default();
            format!("{context}{}", self.mark(kind, term))
        });
        masked.into_owned()
    }

    fn mask_quotations(&mut self, text: &str) -> String {
        let quotation = regex!(
            r#"["'«]?`['"]?([^`]+?)['"]?`["'»]?|"([^"`]{1,40})"|«([^»`]+)»|(^|[^\w'])'([^'` ]{1,20}| )'"#
        );
        let masked = quotation.replace_all(text, |found: &Captures<'_>| {
            let inside = [1, 2, 3, 5].into_iter().find_map(|at| found.get(at));
            let inside = inside.map_or("", |it| it.as_str());
            let mark = self.mark(Kind::Quoted, &quoted(inside));
            format!("{}{mark}", found.get(4).map_or("", |it| it.as_str()))
        });
        masked.into_owned()
    }

    fn mask_atoms(&mut self, text: &str, names: &BTreeSet<String>) -> String {
        let atom = regex!(
            r"\d+(?:\.\d+)?(?:e\d+)?|sum_\{[^{}]*\}|[A-Za-z]+(?:'\B|'_)?(?:_?\{(?:[^{}]|\{[^{}]*\})*\}|_[A-Za-z]+|_\d+|(?:\[[^\[\]]+\])+)?",
            r"|(?:^| )(?:한|두|세|네|다섯|여섯|일곱|여덟|아홉|열) ?(?:개|줄|정수|수|자연수|문자|단어|명|정점|점|숫자|양의|실수)"
        );
        let (mut masked, mut done) = (String::new(), 0);
        for found in atom.find_iter(text) {
            let (before, word, after) =
                (&text[..found.start()], found.as_str(), &text[found.end()..]);
            masked += &text[done..found.start()];
            done = found.end();
            let bare = word.trim_start().to_lowercase();
            let is_numeral = |it: &str| bare == it || !it.is_ascii() && bare.starts_with(it);
            let mut numerals = NUMERALS.iter().flat_map(|row| (1..).zip(row.split(' ')));
            if let Some((number, numeral)) = numerals.find(|it| is_numeral(it.1)) {
                masked += &word[..word.len() - bare.len()];
                masked.push(self.mark(Kind::Number, &u32::to_string(&number)));
                masked += &bare[numeral.len()..];
            } else if word.starts_with(|it: char| it.is_ascii_digit()) {
                masked.push(self.mark(Kind::Number, word));
            } else if is_name(before, word, after, names) && !is_product(word, names) {
                masked.push(self.mark(Kind::Name, word));
            } else if is_product(word, names) {
                let factors = String::from_iter(
                    word.chars()
                        .map(|it| self.mark(Kind::Name, &it.to_string())),
                );
                masked.push(self.mark(Kind::Arithmetic, &factors.chars().join("*")));
            } else {
                masked += word;
            }
        }
        masked + &text[done..]
    }

    /// `n, a_1, a_2, ..., a_n` has a run after its first name.
    fn mask_runs(&mut self, text: &str) -> String {
        let run = marked!(r"((?:$t,? ?)+)\.\.\.[,. ]*($n(?:,? $n)*)");
        let masked = run.replace_all(text, |found: &Captures<'_>| {
            let whole = &found[0];
            let stem = |mark: char| {
                self.names_in(&mark.to_string())
                    .first()
                    .map(|it| it.stem.clone())
            };
            let own = found[2].chars().next().and_then(stem);
            let mut items = whole
                .char_indices()
                .filter(|&(_, mark)| own.is_some() && stem(mark) == own);
            let (first, last) = (items.next(), items.next_back());
            let Some(((from, _), (to, mark))) = first.zip(last) else {
                return whole.to_owned();
            };
            let to = to + mark.len_utf8();
            let mark = self.mark(Kind::Run, &whole[from..to]);
            format!("{}{mark}{}", &whole[..from], &whole[to..])
        });
        masked.into_owned()
    }

    fn meaning(&self, mark: char) -> &str {
        &self.meanings[((u32::from(mark) - FIRST_MARK) % BLOCK) as usize]
    }

    /// `text` as it was written, but with each name as `rename` gives it.
    pub fn unmask(&self, text: &str, rename: &dyn Fn(&Name) -> String) -> String {
        let part = |mark: char| match Kind::of(mark) {
            None => mark.to_string(),
            Some(Kind::Name) => rename(&Name::of(self.meaning(mark))),
            Some(_) => self.unmask(self.meaning(mark), rename),
        };
        text.chars().map(part).collect()
    }

    pub fn written(&self, text: &str) -> String {
        self.unmask(text, &Name::written)
    }

    pub fn names_in(&self, text: &str) -> Vec<Name> {
        let names = |mark: char| match Kind::of(mark) {
            Some(Kind::Name) => vec![Name::of(self.meaning(mark))],
            None | Some(Kind::Number | Kind::Quoted) => Vec::new(),
            Some(_) => self.names_in(self.meaning(mark)),
        };
        text.chars().flat_map(names).collect()
    }
}

fn is_name(before: &str, word: &str, after: &str, names: &BTreeSet<String>) -> bool {
    let letters = word.trim_end_matches('\'');
    let follows_noun = || {
        let last = before.trim_end().rsplit(' ').next().unwrap_or_default();
        regex!(r"^(?:integer|number|string|array|sequence|permutation|word)$").is_match(last)
    };
    let leads_noun = regex!(r#"^ (?:[a-z]{2}|[A-Z][a-z]|\d|[a-z]-[a-z]{3})"#).is_match(after)
        && !regex!(r"^ (?:and|or|is|of|has|to|in|on|with|where|that|which|consist\w*|contain\w*|denot\w*|satisf\w*|can|will|does|lines)\b").is_match(after);
    match letters {
        _ if word.starts_with("sum_") => false,
        _ if word.contains(['_', '[']) => true,
        // The possessive, and the article.
        "s" | "t" if before.ends_with('\'') => false,
        "a" => !leads_noun && !is_before_quotation(after) || follows_noun(),
        "A" | "I" => !leads_noun || !before.is_empty() && letters == "A",
        _ => letters.len() == 1 || names.contains(letters),
    }
}

fn is_before_quotation(after: &str) -> bool {
    after.chars().nth(1).and_then(Kind::of) == Some(Kind::Quoted)
}

/// `nm`, where both are names.
fn is_product(word: &str, names: &BTreeSet<String>) -> bool {
    let is_english = regex!(
        r"(?i)^(?:a[mnst]|in|is|it|if|on|no|or|of|to|be|by|he|we|so|do|up|us|me|my|go|th|st|nd|rd)$"
    );
    word.len() == 2
        && !is_english.is_match(word)
        && word
            .chars()
            .all(|it| "nmhwk".contains(it.to_ascii_lowercase()) && names.contains(&it.to_string()))
}

/// `texts` with `ta` for a name such as `t_a`, whose subscript is no index.
pub(super) fn without_labels(texts: Vec<String>) -> Vec<String> {
    let subscripted = regex!(r"\b([A-Za-z]+)_(?:\{([^{}]*)\}|([A-Za-z]+|\d+))");
    let all = texts.iter().flat_map(|it| subscripted.captures_iter(it));
    let is_index = |found: &Captures<'_>| {
        let index = found.get(2).or(found.get(3)).map_or("", |it| it.as_str());
        !regex!(r"^[A-Za-z]+$").is_match(index) || regex!(r"^[ijk]+$").is_match(index)
    };
    let lists: BTreeSet<_> = all.filter(is_index).map(|it| it[1].to_owned()).collect();
    let flatten = |found: &Captures<'_>| match lists.contains(&found[1]) {
        true => found[0].to_owned(),
        false => found[0].replace(['_', '{', '}'], ""),
    };
    texts
        .iter()
        .map(|it| subscripted.replace_all(it, flatten).into_owned())
        .collect()
}

/// The words that a comparison bounds, which are names whatever they look like.
pub(super) fn bounded_words<'a>(texts: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    let names = regex!(r"^=? ?\|?([A-Za-z]+(?:, ?[A-Za-z]+)*)\|? ?$|\(([A-Za-z]+) ?$");
    let between = texts.flat_map(|text| {
        text.split_inclusive(['<', '>'])
            .filter_map(|it| it.strip_suffix(['<', '>']))
    });
    let found = between.filter_map(|it| names.captures(it)?.iter().skip(1).flatten().next());
    let words = found
        .flat_map(|it| it.as_str().split([',', ' ']))
        .filter(|it| !it.is_empty());
    words.map(str::to_owned).collect()
}
