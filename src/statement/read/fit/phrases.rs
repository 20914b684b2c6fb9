//! Finds the phrases of `phrases.txt` in a sentence, and gives what it is made of, in order.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::terms::{Kind, Terms, marked_pattern};
use crate::statement::line::Line;
use crate::statement::read::sections::sentences;
use crate::text::regex::regex;

/// Takes the place of each byte that a row has taken.
const TAKEN: char = '\u{1}';

/// What a phrase does. Its text, where it has one, is masked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// A name, a run, a quotation or a formula that is no part of a phrase.
    Term(Kind),
    /// It turns to another line of the input.
    Line,
    /// It says that something is given.
    Gives,
    /// So many lines.
    Lines,
    /// So many values.
    Items,
    /// So many letters of a string, or items of a list.
    Size,
    /// A word for a number.
    Number,
    /// A word for a string.
    Text,
    /// A tag with the names that follow it.
    Format,
    /// What follows explains a value.
    Gloss,
    /// A new subject that is no name.
    Topic,
    /// That subject is all values.
    All,
    /// The bounds that follow are of a length.
    Length,
    /// They are of an absolute value.
    Magnitude,
    /// A constraint on `@`.
    Fact,
    /// A bound on `@` from below, for want of another.
    Sign,
    /// Letters that `@` may have.
    Letters,
    /// The most lines or test cases that there are, where nothing counts them.
    MostLines,
    /// The most that the lengths of all strings add up to.
    TotalLength,
    /// The most that the counts of all test cases add up to.
    TotalCount,
    /// The words are harmless, though a later row might take them.
    Idle,
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub role: Role,
    pub text: String,
    /// The words since the last piece.
    pub gap: String,
    /// Its own words.
    pub phrase: String,
}

/// Where a sentence stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Input,
    Constraints,
    Story,
}

#[derive(Clone, Debug)]
pub(super) struct Sentence {
    pub part: Part,
    /// Whether it tells what stands in the input, and not only what holds of that.
    pub gives: bool,
    /// Whether it tells of the line that ends the input.
    pub tells_closer: bool,
    /// As it was written.
    pub line: Line,
    pub terms: Terms,
    pub masked: String,
    pub pieces: Vec<Piece>,
    /// The words after the last piece.
    pub ending: String,
}

struct Table {
    spellings: Vec<(Regex, &'static str)>,
    phrases: Vec<(Regex, Vec<(Role, &'static str)>)>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let (mut spellings, mut phrases) = (Vec::new(), Vec::new());
    let (mut section, mut words) = ("", Vec::<(&str, String)>::new());
    let lines = include_str!("phrases.txt").lines();
    for line in lines.filter(|it| !it.is_empty() && !it.starts_with('#')) {
        let Some((pattern, meaning)) = line.split_once(" ->") else {
            section = line;
            continue;
        };
        let spelt = |text: &str| {
            words.iter().fold(text.to_owned(), |text, (name, word)| {
                text.replace(name, word)
            })
        };
        match section {
            "words:" => words.push((pattern, format!("(?:{})", spelt(meaning.trim_start())))),
            "spellings:" => spellings.push((
                marked_pattern(&spelt(pattern)),
                meaning.strip_prefix(' ').unwrap_or(meaning),
            )),
            _ => {
                let pattern = marked_pattern(&format!("(?i){}", spelt(pattern)));
                phrases.push((pattern, meaning.split(';').map(piece_of).collect()));
            }
        }
    }
    Table { spellings, phrases }
});

fn piece_of(meaning: &'static str) -> (Role, &'static str) {
    use Role::*;
    let roles = [
        Line,
        Gives,
        Lines,
        Items,
        Size,
        Number,
        Text,
        Format,
        Gloss,
        Topic,
        All,
        Length,
        Magnitude,
        Sign,
        Letters,
        MostLines,
        TotalLength,
        TotalCount,
        Idle,
    ];
    let meaning = meaning.trim();
    let (word, rest) = meaning.split_once(' ').unwrap_or((meaning, ""));
    let role = roles.into_iter().find(|it| format!("{it:?}") == word);
    role.map_or((Fact, meaning), |role| (role, rest))
}

/// `text` with one way to write each thing that has several.
pub(super) fn respelt(text: &str) -> String {
    let respell =
        |text: String, (old, new): &(Regex, &str)| old.replace_all(&text, *new).into_owned();
    TABLE.spellings.iter().fold(text.to_owned(), respell)
}

impl Sentence {
    /// `text` is the line respelt. A row sees only what those above it have left.
    pub fn of(part: Part, line: Line, text: &str, names: &BTreeSet<String>) -> Option<Self> {
        let (terms, masked) = Terms::mask(text, names)?;
        let (mut rest, mut found) = (masked.clone(), Vec::new());
        for (pattern, meanings) in &TABLE.phrases {
            let take = |phrase: &Captures<'_>| {
                let whole = phrase.get(0).expect("it has matched");
                let own = phrase.name("it").unwrap_or(whole).range();
                for (role, meaning) in meanings {
                    let mut text = String::new();
                    phrase.expand(meaning, &mut text);
                    found.push((own.clone(), *role, text));
                }
                let [before, after] =
                    [whole.start()..own.start, own.end..whole.end()].map(|it| &rest[it]);
                format!("{before}{}{after}", TAKEN.to_string().repeat(own.len()))
            };
            rest = pattern.replace_all(&rest, take).into_owned();
        }
        for (at, mark) in rest.char_indices() {
            if let Some(kind @ (Kind::Name | Kind::Run | Kind::Quoted | Kind::Formula)) =
                Kind::of(mark)
            {
                found.push((at..at + mark.len_utf8(), Role::Term(kind), mark.to_string()));
            }
        }
        found.sort_by_key(|it| it.0.start);
        let (mut pieces, mut done) = (Vec::new(), 0);
        for (span, role, text) in found {
            let gap = masked[done.min(span.start)..span.start].to_owned();
            done = done.max(span.end);
            let phrase = masked[span].to_owned();
            pieces.push(Piece {
                role,
                text,
                gap,
                phrase,
            });
        }
        let ending = masked[done..].to_owned();
        let is_aside = regex!(
            r"(?i)주어지[는지]\S* ?\S* ?[않없]|^(?:note|for example|예를 들)|수[도가]? 있다"
        );
        let is_aside = is_promise(&line.text) || is_aside.is_match(&line.text);
        let says_so = pieces
            .iter()
            .any(|it| [Role::Line, Role::Lines, Role::Gives].contains(&it.role));
        let gives = part == Part::Input && says_so && !is_aside;
        Some(Self {
            part,
            gives,
            tells_closer: false,
            line,
            terms,
            masked,
            pieces,
            ending,
        })
    }

    /// Each with its place.
    pub fn formulas(&self) -> impl Iterator<Item = (usize, &Piece)> {
        self.pieces
            .iter()
            .enumerate()
            .filter(|it| it.1.role == Role::Term(Kind::Formula))
    }

    /// The words between that piece and the next.
    pub fn after(&self, place: usize) -> &str {
        self.pieces
            .get(place + 1)
            .map_or(&self.ending, |it| &it.gap)
    }

    pub fn is_korean(&self) -> bool {
        self.masked.contains(|it| ('가'..='힣').contains(&it))
    }

    pub fn has(&self, role: Role) -> bool {
        self.pieces.iter().any(|it| it.role == role)
    }
}

impl Role {
    /// Whether it says something of a subject.
    pub fn claims(self) -> bool {
        use Role::*;
        matches!(
            self,
            Fact | Sign
                | Letters
                | Size
                | MostLines
                | TotalLength
                | TotalCount
                | Term(Kind::Quoted)
        )
    }
}

impl Piece {
    pub fn is_name(&self) -> bool {
        matches!(self.role, Role::Term(Kind::Name | Kind::Run))
    }

    /// Whether nothing but commas and "and" part it from the last piece.
    pub fn is_adjacent(&self) -> bool {
        let mut words = self.gap.split([' ', ',', ':', ';', '(', ')', '[', ']']);
        words.all(|it| ["", "-", "and", "와", "과", "및", "그리고", "인", "의"].contains(&it))
    }
}

pub(super) fn is_promise(sentence: &str) -> bool {
    let promises = regex!(
        r"(?i)guarantee|\bassume|\bensure|\b(?:additional|extra) (?:constraint|restriction)|보장|가정|만 (?:입력으로 )?(?:주어|들어)"
    );
    promises.is_match(sentence)
}

/// Those of `a-zA-Z`, of `" "` or of `P, O, X`.
pub(super) fn letters_of(written: &str) -> Vec<char> {
    let ranges = regex!(r#"(\w)-(\w)|"( )"|([!-+\--~])"#).captures_iter(written);
    let range = |found: Captures<'_>| {
        let ends = Vec::from_iter(
            found
                .iter()
                .skip(1)
                .flatten()
                .flat_map(|it| it.as_str().chars()),
        );
        ends[0]..=ends[ends.len() - 1]
    };
    ranges.flat_map(range).collect()
}

/// A bracket after a full stop belongs to the sentence before it.
pub(super) fn sentences_of(line: &Line) -> Vec<Line> {
    let aside = regex!(r"(\. ?\((?:[^()]|\([^()]*\))*\)|[가-힣]\.|\)\.) ?([A-Z가-힣])");
    let text = aside
        .replace_all(&line.text.replace("i. e.", "i.e."), "$1\n$2")
        .into_owned();
    text.lines()
        .flat_map(sentences)
        .map(|it| Line::new(line.number, it))
        .collect()
}
