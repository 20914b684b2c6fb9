//! Finds the data among what people put around it: titles, labels, fences and the expected output.
//!
//! Only text that cannot be data is passed over. A doubtful line counts as data, so that it is
//! refused with its place and never dropped.

use std::ops::Range;

use super::tokens::{Kind, Token, lines, tokens};
use super::{Dialect, ParseError, Word};

const INPUT_LABELS: &[&str] = &[
    "INPUT",
    "STDIN",
    "BOARD",
    "PLACES",
    "DATA",
    "N",
    "입력",
    "입력값",
    "输入",
    "入力",
];
const OUTPUT_LABELS: &[&str] = &[
    "OUTPUT",
    "STDOUT",
    "EXPECTED",
    "ANSWER",
    "ANS",
    "RESULT",
    "EXPLANATION",
    "출력",
    "출력값",
    "기댓값",
    "기대값",
    "정답",
    "답",
    "결과",
    "输出",
    "出力",
];
/// They may stand before an output label, as in "Sample Output".
const LABEL_OPENERS: &[&str] = &["SAMPLE", "EXAMPLE", "CORRECT", "예제", "예상", "실행"];

pub(super) const SECOND_CASE: &str = "more data follows the case; give one case in each input";

/// A text, and the problem whose data is sought in it.
#[derive(Clone, Copy)]
pub(super) struct Envelope<'a> {
    pub text: &'a str,
    pub dialect: &'a Dialect,
}

impl Envelope<'_> {
    /// The byte at which the data starts.
    pub fn data_start(self) -> Option<usize> {
        lines(self.text, 0).find_map(|line| self.start_in(line))
    }

    /// Whether a word is language, and not a value.
    pub fn is_prose(self, word: Word<'_>) -> bool {
        let letters = word.letters().filter(|letter| letter.is_alphabetic());
        let numbered = word.text.starts_with('#') && word.text.len() > 1;
        let starts_as_number = word
            .letters()
            .next()
            .is_some_and(|first| first.is_ascii_digit() || first == '-');
        // `1O` is a mistyped number, but `3rd` and `1번` are words.
        let mistyped = starts_as_number && letters.clone().map(char::len_utf8).sum::<usize>() < 2;
        (numbered || letters.count() > 0) && !mistyped && !(self.dialect.is_data)(word)
    }

    /// Whether a word is a value: neither prose nor a rule such as `-----`.
    fn is_value(self, word: Word<'_>) -> bool {
        !self.is_prose(word) && !is_rule(word)
    }

    /// Where the data starts in this line. `None` for a title or a blank line.
    fn start_in(self, line: Range<usize>) -> Option<usize> {
        let all = tokens(self.text, line.clone());
        let words = all.clone().words();
        let telltales = words
            .clone()
            .filter(|&word| (self.dialect.is_telltale)(word));
        let first_telltale = telltales.clone().next();
        let limit = first_telltale.map_or(line.end, |word| word.at);

        // A label reaches to the last prose, colon or fence before the data.
        let ends_label = |token: &Token<'_>| match token.kind {
            Kind::Word => self.is_prose(token.word),
            kind => matches!(kind, Kind::Colon | Kind::Fence),
        };
        let last_word = words.clone().last().map_or(0, |word| word.at);
        let label = tokens(self.text, line.start..limit)
            .filter(|token| token.kind != Kind::Fence || token.word.at < last_word)
            .filter(ends_label)
            .last();
        let Some(label) = label else {
            let has_value = words.clone().any(|word| self.is_value(word));
            let opens = all.clone().any(|token| matches!(token.kind, Kind::Open(_)));
            return (has_value || opens && !self.opens_object(line.clone())).then_some(line.start);
        };

        let after = label.word.end();
        let prose_follows = tokens(self.text, after..line.end)
            .words()
            .take_while(|word| !word.is_any_of(OUTPUT_LABELS))
            .any(|word| self.is_prose(word));
        if prose_follows && telltales.clone().nth(1).is_none() {
            return None;
        }
        if let Some(bracket) = self.open_bracket(after..limit) {
            return Some(bracket);
        }
        let values = tokens(self.text, after..line.end).words();
        let values = values.filter(|&word| self.is_value(word)).take(5).count();
        let named = tokens(self.text, line.start..after)
            .words()
            .any(|word| word.is_any_of(INPUT_LABELS));
        let labelled = label.kind != Kind::Word;
        if labelled && values > 0 && (named || values == 5 || first_telltale.is_some()) {
            return Some(after);
        }
        let opens_with_data = words.take(2).filter(|&word| self.is_value(word)).count() == 2
            && all.words().take(5).all(|word| self.is_value(word))
            && values > 0;
        (opens_with_data || telltales.take(2).count() == 2).then_some(line.start)
    }

    /// The outermost bracket that is still open at the end of `range`. The parenthesis of a call,
    /// as in `solution([`, is part of the label.
    fn open_bracket(self, range: Range<usize>) -> Option<usize> {
        let (mut outermost, mut depth) = (None, 0_usize);
        for token in tokens(self.text, range.clone()) {
            match token.kind {
                Kind::Open(')')
                    if depth == 0 && self.text[..token.word.at].ends_with(char::is_alphabetic) => {}
                Kind::Open(_) => {
                    outermost = outermost.or(Some(token.word.at));
                    depth += 1;
                }
                Kind::Close(_) if depth > 1 => depth -= 1,
                Kind::Close(_) => (outermost, depth) = (None, 0),
                _ => {}
            }
        }
        outermost
    }

    /// Whether the line is the lone `{` before a key, as in `"board": [`.
    fn opens_object(self, line: Range<usize>) -> bool {
        let kinds = tokens(self.text, line.start..self.text.len()).map(|token| token.kind);
        kinds.filter(|&kind| kind != Kind::Break).take(3).eq([
            Kind::Open('}'),
            Kind::Word,
            Kind::Colon,
        ])
    }

    /// Whether the word starts a label such as `Output:` or `예제 출력 1`.
    pub fn is_output_label(self, word: Word<'_>) -> bool {
        let mut following = tokens(self.text, word.end()..self.text.len());
        word.is_any_of(OUTPUT_LABELS)
            || word.is_any_of(LABEL_OPENERS)
                && following
                    .next()
                    .is_some_and(|next| next.word.is_any_of(OUTPUT_LABELS))
    }

    /// Whether the titles before byte `start` name an answer's column, as `places  result` does.
    pub fn announces_answer(self, start: usize) -> bool {
        let mut words = tokens(self.text, 0..start).words();
        words.any(|word| word.is_any_of(OUTPUT_LABELS))
    }

    /// Checks that the text from byte `from` on holds only prose and the announced answers.
    pub fn check_tail(self, from: usize, announced: bool) -> Result<(), ParseError> {
        let most = self.dialect.answer_values;
        let mut allowed = if announced { most } else { 0 };
        for line in lines(self.text, from) {
            let words = tokens(self.text, line.clone()).words();
            let labelled = words.clone().take(3).any(|word| self.is_output_label(word));
            let data = if labelled {
                allowed = most;
                let mut telltales = words.filter(|&word| (self.dialect.is_telltale)(word));
                telltales.nth(1).map(|word| word.at)
            } else if words.clone().any(|word| self.is_prose(word)) {
                self.start_in(line)
            } else {
                let mut values = words.filter(|&word| self.is_value(word));
                let answer = values.clone().take_while(|word| word.number().is_some());
                let taken = answer.take(allowed).count();
                allowed -= taken;
                values.nth(taken).map(|word| word.at)
            };
            if let Some(at) = data {
                return Err(ParseError::in_text(self.text, at, SECOND_CASE));
            }
        }
        Ok(())
    }
}

/// Whether a word only draws a line.
pub(super) fn is_rule(word: Word<'_>) -> bool {
    word.letters().nth(1).is_some() && word.letters().all(|letter| "-_*~#+─━".contains(letter))
}
