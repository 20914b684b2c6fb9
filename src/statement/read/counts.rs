//! What the prose says is repeated in the input, which the picture must repeat too.

use itertools::{Itertools, chain};
use regex_lite::Regex;

use super::blocks::{blocks, is_of_dots, items};
use super::marks::shows_an_ending;
use super::sections::{Sections, sentences};
use super::unread::Unread;
use crate::statement::line::Line;
use crate::text::regex::regex;

pub(super) const EACH_CASE: &str = "Each case is:";
/// The usual names of a count of test cases.
pub(super) const OF_CASES: [&str; 6] = ["T", "t", "TC", "tc", "Q", "q"];

/// Each name comes with the line that says so.
pub(super) struct Counts {
    /// "C, the number of test cases".
    of_cases: Vec<(String, Line)>,
    /// "K lines follow".
    of_lines: Vec<(String, Line)>,
    /// "K pairs", which need not be the input's.
    of_things: Vec<(String, Line)>,
    /// The line that says that one input has several test cases.
    pub several_cases: Option<Line>,
    /// The line that says that the input goes on until something ends it.
    pub open_end: Option<Line>,
}

impl Counts {
    pub fn of(sections: &Sections) -> Self {
        let lines = || chain!(&sections.prose, &sections.input, &sections.constraints);
        let names = |pattern: &Regex| {
            let mut names = Vec::new();
            for line in lines() {
                for text in sentences(&line.text).into_iter().map(before_output) {
                    for found in pattern.captures_iter(&text) {
                        let groups = found.iter().skip(1).flatten();
                        names.extend(groups.map(|it| (it.as_str().to_owned(), line.clone())));
                    }
                }
            }
            names
        };
        let saying = |pattern: &Regex| lines().find(|it| pattern.is_match(&it.text)).cloned();
        Self {
            of_cases: names(regex!(
                r"(\w+)(?: \([^()]*\))?[ ,:(-]+(?:is |\w+ing )?the (?:number|count) of (?:test ?cases|tests|cases|data ?sets)(?:,? (\w+))?",
                r"|number of (?:test ?cases|tests|data ?sets),? (\w+)|\b([A-Z]\w*|[b-z]) (?:test ?cases|tests|cases|data ?sets)\b",
                r"|테스트 ?케이스의? ?개?수[는인]? ?(\w+)|(\w+) ?개의 테스트"
            )),
            of_lines: names(regex!(
                r"(?:next|following|[Tt]hen,?|followed by) (\w+) lines|(\w+) lines follow",
                r"|(?:다음|부터|이어서?) ?(\w+) ?(?:개의? ?)?줄"
            )),
            of_things: names(regex!(
                r"\b([A-Z]\w*|[b-z]) (?:\w+ )?(?:lines|rows|pairs|points|edges|integers|numbers|strings|words|queries)\b",
                r"|(\w+)[ ,:(-]+(?:is )?the number of (?:lines|rows|pairs|points|edges|queries)",
                r"|number of (?:lines|rows|pairs|points|edges|queries),? (\w+)|(\w+) ?(?:개의|줄)|개수 ?(\w+)"
            )),
            several_cases: saying(regex!(
                r"(?i)(?:(?:input|file|test) (?:\w+ ){1,3}|there (?:are|will be) )(?:several|multiple|many|one or more) (?:test ?cases|data ?sets)",
                r"|number of (?:test ?cases|data ?sets)|여러 ?(?:개의)? ?테스트|테스트 ?케이스의? ?개?수"
            )),
            open_end: saying(regex!(
                r"(?i)\bEOF\b|(?:until|till|up to|by|at) (?:the )?end[ -]of[ -](?:the )?file|(?:until|till) (?:the )?(?:end of (?:the )?input|input ends)",
                r"|end of (?:the )?input is (?:indicated|marked|signal|denoted)|last (?:test ?case|case|data ?set) is followed by",
                r"|(?:input (?:\w+ ){0,2}(?:terminate[sd]|ends|ended)|\bread (?:\w+ )?until|until a line)\b[^.]*(?:\b0\b|zero|-1|#)",
                r"|파일의 끝|입력이 끝날 때|입력의 (?:끝|마지막)[^.]*(?:\b0\b|-1|#)|입력[이은을] (?:종료|끝난다)"
            )),
        }
    }

    pub fn counts_cases(&self, name: &str) -> bool {
        self.of_cases.iter().any(|it| it.0 == name)
    }

    pub fn counts_lines(&self, name: &str) -> bool {
        self.of_lines.iter().any(|it| it.0 == name)
    }

    pub fn may_count(&self, name: &str) -> bool {
        self.of_things.iter().any(|it| it.0 == name)
    }

    /// Refuses a picture that has once what the prose repeats.
    pub fn check(&self, picture: &[Line]) -> Result<(), Unread> {
        let blocks = blocks(picture)?;
        let rows = || blocks.iter().flat_map(|it| &it.lines).map(|it| &it.1);
        let has_ending = blocks.iter().any(shows_an_ending);
        if let Some(line) = self.open_end.as_ref().filter(|_| !has_ending) {
            let why = "the picture does not show what ends the input. Write rows as the lines \
                       `x_1 y_1`, `...` and `x_N y_N`, and then `EOF` or the closing line, such as `0 0`";
            return Err(Unread::at(line, why));
        }
        let words = rows().flatten().map(|it| it.text.as_str()).collect_vec();
        let times = |name: &str| words.iter().filter(|word| **word == name).count();
        let mut named = chain!(&self.of_cases, &self.of_lines);
        let is_field = |name: &str| {
            rows()
                .flat_map(|row| items(row))
                .any(|it| it[0].text == name)
        };
        if let Some((name, line)) = named.find(|it| times(&it.0) == 1 && is_field(&it.0)) {
            let why = format!(
                "{name} counts nothing in the picture. Write rows as the three lines `x_1 y_1`, `...` \
                 and `x_{name} y_{name}`, or test cases below a line `{EACH_CASE}`"
            );
            return Err(Unread::at(line, why));
        }
        let lists_cases =
            |it: &&str| times(it) > 1 && (OF_CASES.contains(it) || self.counts_cases(it));
        let has_rows = rows().any(|row| is_of_dots(row));
        let repeats = blocks.len() > 1 || has_rows || has_ending || words.iter().any(lists_cases);
        let why = format!(
            "the picture has one test case. Begin it with their count and a line `{EACH_CASE}`. \
             If they have no count, begin with the lines `case_1`, `...`, `case_T` and `EOF`"
        );
        let unmet = self.several_cases.as_ref().filter(|_| !repeats);
        unmet.map_or(Ok(()), |line| Err(Unread::at(line, why)))
    }
}

/// A sentence without backticks, up to where it turns to what is asked for.
pub(super) fn before_output(sentence: &str) -> String {
    let output = regex!(r"(?i)\b(?:print|output|answer|find|choose).*|.*출력.*|`");
    output.replace_all(sentence, "").into_owned()
}
