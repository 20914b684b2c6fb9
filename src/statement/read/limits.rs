//! The time and the memory that a statement allows.
//!
//! A label such as `Time limit:` must have a value that can be read, after it or on the next line.
//! A sentence that only mentions a limit counts where no label gives one.

use std::ops::RangeInclusive;

use itertools::Itertools;
use regex_lite::Regex;

use super::normalize::normalize;
use super::unread::Unread;
use crate::statement::line::Line;
use crate::text::regex::regex;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct StatedLimits {
    pub milliseconds: Option<u64>,
    pub megabytes: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Resource {
    Time,
    Memory,
}

const KILOBYTE: f64 = 1.0 / 1_024.0;
const BYTE: f64 = KILOBYTE * KILOBYTE;

impl Resource {
    /// A number and its unit, which has a group for each of the `scales`.
    fn amounts(self) -> &'static Regex {
        match self {
            Self::Time => regex!(
                r"(\d*[.,]?\d+) ?(?:(ms\b|msec|milli\w+|밀리초|毫秒|мс)|(s\b|sec\w*|초|秒|сек|с\.?$)|(min(?:ute)?s?\b))"
            ),
            Self::Memory => regex!(
                r"(\d*[.,]?\d+) ?(?:(m(?:i?b|[eb]\w*?ytes?)?\b|мб|мега)|(k(?:i?b|\w+ytes?)?\b|кб)|(b(?:ytes?)?\b)|(g(?:i?b|\w+ytes?)?\b))"
            ),
        }
    }

    /// In milliseconds or megabytes. A bare number may be in any unit but the last.
    fn scales(self) -> &'static [f64] {
        match self {
            Self::Time => &[1.0, 1_000.0, 60_000.0],
            Self::Memory => &[1.0, KILOBYTE, BYTE, 1_024.0],
        }
    }

    /// What judges give. It chooses among the ways to read `1000` or `1,500 s`.
    fn usual(self) -> RangeInclusive<f64> {
        match self {
            Self::Time => 100.0..=60_000.0,
            Self::Memory => 16.0..=8_192.0,
        }
    }

    fn example(self) -> &'static str {
        match self {
            Self::Time => "`Time limit: 1.5 s`",
            Self::Memory => "`Memory limit: 256 MB`",
        }
    }

    /// The one amount that `value` begins with.
    fn amount_in(self, value: &str) -> Option<u64> {
        let lead = regex!(
            r"^(?:[\s:=|]|- |is |(?:has (?:now )?been )?set to |(?:per|for) (?:[a-z]+ )?(?:test|case|problem|task)|на тест)*"
        );
        // A table's head may have the unit.
        let unit_first = regex!(r"^\((?:in )?([a-z]+)\)[\s:=|]*([\d.,]+)[\s|]*$");
        let value = unit_first.replace(value.trim_start(), "$2 $1");
        let value = &value[lead.find(&value)?.end()..];
        let (number, scales) = match &self.amounts().captures_iter(value).collect_vec()[..] {
            [] => {
                let number = value.trim_end_matches([' ', '.', ',', ';', '/', '|']);
                (number, self.scales().split_last()?.1)
            }
            [only] if only.get(0)?.start() == 0 => {
                let unit = only.iter().skip(2).position(|it| it.is_some())?;
                (only.get(1)?.as_str(), &self.scales()[unit..=unit])
            }
            _ => return None,
        };
        let is_grouped = regex!(r"^[1-9]\d{0,2}[.,]\d{3}$").is_match(number);
        let grouped = is_grouped.then(|| number.replace(['.', ','], ""));
        let numbers = grouped.into_iter().chain([number.replace(',', ".")]);
        let numbers = numbers.filter_map(|number| number.parse::<f64>().ok());
        let mut amounts = Vec::from_iter(numbers.cartesian_product(scales).map(|(a, b)| a * b));
        if amounts.len() > 1 {
            amounts.retain(|it| self.usual().contains(it));
        }
        let amount = amounts.into_iter().all_equal_value().ok()?;
        (amount > 0.0 && amount <= 3.6e6).then_some(amount.round().max(1.0) as u64)
    }
}

/// A line in lower case, with `|` between its cells and its amounts in plain digits.
fn plain(line: &str) -> String {
    let cells = regex!(r"\t|</t[dh]>").replace_all(line, "|");
    let text = regex!(r"</?[a-z]\w*(?: [^<>]*)?>|[`*]").replace_all(&cells, " ");
    let text = normalize(&text).to_lowercase();
    // Digits in groups, where those cannot be a fraction.
    let groups = regex!(r"(\d)[ ,.](\d{3})[ ,.](\d{3})\b|\b(\d{1,3}) (\d{3} ?(?:ms|ki?b))\b");
    let mut text = groups.replace_all(&text, "$1$2$3$4$5").into_owned();
    let words = "one two three four five six seven eight nine ten";
    for (number, word) in (1..).zip(words.split(' ')) {
        text = text.replace(&format!("{word} second"), &format!("{number} second"));
    }
    text
}

/// The same with full names for `TL: 1s`, `Time: 1 s`, `1 second, 256 megabytes`, and for
/// what a sentence demands of the program.
fn with_names(line: &str) -> String {
    #[rustfmt::skip]
    let short_forms = [
        (regex!(r"\btl(\W+)ml\b|\btime ?(\|) ?memory ?(\||$)"), "time limit$1${2}memory limit$3"),
        (regex!(r"\btl( ?[:|] ?[\d.]| [\d.,]+$|[ =]+[\d.,]+ ?m?s)"), "time limit$1"),
        (regex!(r"\bml( ?[:|] ?\d| \d+$|[ =]+[\d.,]+ ?[kmg]i?b)"), "memory limit$1"),
        (regex!(r"^\W*(?:max\w* |cpu )?time ?(: ?[\d.,]+ ?m?s[a-z]*\W*(?:memory.*)?)$"), "time limit$1"),
        (regex!(r"^(\W*|time limit.*)(?:max\w* )?memory ?(: ?[\d.,]+ ?[kmg][a-z]+\W*)$"), "${1}memory limit$2"),
        (
            regex!(
                r"^\W*(?:(?:(?:max\w*\.?|allowed) (?:\w+ )?(?:run)?|running |execution )time|time (?:allowed|per test)|(?:최대 )?시간) ?([:|].*\d ?(?:m?s\b|sec|milli|초).*)",
                r"|^\W*time ?(:.*\d.*(?:c\+\+|java|python|per test).*)"
            ),
            "time limit$1$2",
        ),
        (
            regex!(r"^\W*(?:(?:max\w*\.?|allowed) memory(?: \w+)?|(?:최대 )?메모리) ?([:|].*\d ?[kmg](?:i?b|\w+bytes).*)"),
            "memory limit$1",
        ),
        (
            regex!(r"(\b(?:program|solution|code|submission)s? (?:must|should|may|can|has to)\b.{0,60}?)\b(?:use|exceed) [a-z ]{0,20}(\d+ ?[kmg](?:i?b|\w+bytes))"),
            "$1 memory limit: $2",
        ),
        (
            regex!(
                r"(?:your |the )?\b(?:program|solution|code|submission|running time|execution time)s? (?:must|should|may|has to|needs to|is (?:allowed|given|expected|required))",
                r"(?: not| to| be)*(?: (?:finish|run|complete|terminate|execute|end|stop|work|take|use|exceed|answer|solve|print|at|less|under)\b[a-z ]{0,40})? ([\d.,]+ ?(?:m?s\b|sec|milli|min))|프로그램[^.\d]{0,20}([\d.]+ ?초) ?(?:이내|안|내)"
            ),
            "time limit: $1$2",
        ),
        (
            regex!(r"^(?:limits?: |you have )?([\d.,]+ ?(?:초\D*|(?:m?s|sec\w*)\W+(?:and )?))(\d+ ?(?:mi?b|megabytes))"),
            "time limit $1 memory limit $2",
        ),
    ];
    let spell_out =
        |text: String, (short, full): (&Regex, &str)| short.replace(&text, full).into_owned();
    short_forms.into_iter().fold(plain(line), spell_out)
}

/// A limit's name in a line.
struct Mention<'a> {
    resource: Resource,
    before: &'a str,
    /// Up to the next one.
    after: &'a str,
    /// Whether it is a label, and no part of a sentence.
    is_label: bool,
}

fn mentions(text: &str) -> Vec<Mention<'_>> {
    let name = regex!(
        r"((?:cpu |run(?:ning)? ?|execution )?time[ _-]?limits?|(?:실행 ?)?시간 ?제한|제한 ?시간|실행 ?시간",
        r"|(?:実行)?時間制限|时间限制|ограничение (?:по )?времени)",
        r"|mem(?:ory)?[ _-]?limits?|메모리 ?제한|メモリ制限|(?:内存|空间)限制|ограничение (?:по )?памяти"
    );
    let opens_value = regex!(r"^ ?(?:$|[\d:=|(]|\.\d|- |per |на тест|memory|메모리)");
    let found = name
        .captures_iter(text)
        .filter_map(|it| Some((it.get(0)?, it.get(1))));
    let (found, mut mentions) = (found.collect_vec(), Vec::<Mention<'_>>::new());
    for (at, (name, of_time)) in found.iter().enumerate() {
        let end = found.get(at + 1).map_or(text.len(), |next| next.0.start());
        let (before, rest) = (&text[..name.start()], &text[name.end()..]);
        let opens_cell = !before.rsplit('|').take(1).any(has_words);
        mentions.push(Mention {
            resource: of_time.map_or(Resource::Memory, |_| Resource::Time),
            before,
            after: &text[name.end()..end],
            is_label: opens_cell && opens_value.is_match(rest)
                || mentions.last().is_some_and(|it| it.is_label)
                || regex!(r"^ ?: ?\.?\d").is_match(rest),
        });
    }
    mentions
}

fn has_words(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

/// Whether a line gives limits, and has no other words but in brackets.
pub(super) fn is_only_limits(text: &str) -> bool {
    let text = with_names(text);
    let mentions = mentions(&text);
    let is_bare = |it: &Mention<'_>| {
        let rest = it.resource.amounts().replace(it.after, "");
        let rest = regex!(r"\([^()]*\)|\bis\b|per test|[\d.,]+\W*$").replace_all(&rest, "");
        it.resource.amount_in(it.after).is_some() && !has_words(&rest)
    };
    mentions.first().is_some_and(|it| !has_words(it.before)) && mentions.iter().all(is_bare)
}

/// What one line says of one limit.
#[derive(Clone)]
struct Claim {
    resource: Resource,
    is_label: bool,
    line: Line,
    amount: Option<u64>,
}

/// Is shown each line of a statement but its samples.
#[derive(Clone, Default)]
pub(super) struct LimitReader {
    claims: Vec<Claim>,
    /// A line of labels whose values are still to come.
    heads: Option<String>,
}

impl LimitReader {
    /// Whether the line is of limits only, so that nothing else need read it.
    pub fn take(&mut self, number: usize, line: &str) -> bool {
        let text = with_names(line);
        if let Some(heads) = self.heads.take_if(|_| has_words(&text)) {
            // Baekjoon repeats the label above its list of limits for single languages.
            match regex!(r"^\W*[a-z][^:|]*: [\d.]+ ?(?:초|mb)$").is_match(&text)
                && self.claims.len() > 2
            {
                true => drop(self.claims.pop()),
                false => self.take_values(&heads, &plain(line)),
            }
            return true;
        }
        let mentions = mentions(&text);
        let are_heads = !text.contains(|letter: char| letter.is_ascii_digit())
            && !regex!(r"[:=] ?[a-z]").is_match(&text)
            && mentions.iter().any(|it| it.is_label);
        for it in mentions {
            let (start, end) = (it.before.rsplit(". ").take(1), it.after.split(". ").take(1));
            let sentence = start.chain(end).join(" ");
            // A story may have a time limit of its own, and a remark may tell of an earlier one.
            let amount = it.resource.amount_in(it.after);
            let per = regex!(r"\bper (\w+)").captures(&sentence);
            let is_another = sentence.contains(" min")
                || it.after.starts_with(" was ")
                || per.is_some_and(|per| !["test", "case", "input"].contains(&&per[1]))
                || amount.is_some_and(|amount| !it.resource.usual().contains(&(amount as f64)));
            let has_amount = it.resource.amounts().is_match(&sentence) && !is_another;
            self.claims
                .extend((it.is_label || has_amount).then(|| Claim {
                    resource: it.resource,
                    is_label: it.is_label,
                    line: Line::new(number, line.trim()),
                    amount,
                }));
        }
        if are_heads {
            self.heads = Some(text);
        }
        self.heads.is_some() || is_only_limits(line)
    }

    /// A table's values stand in the columns of their heads, or else are told by their units.
    fn take_values(&mut self, heads: &str, values: &str) {
        let column = |text: &str| text.matches('|').count();
        let has_columns = column(heads) > 0 && column(heads) == column(values);
        let heads = mentions(heads);
        for (head, claim) in heads.iter().rev().zip(self.claims.iter_mut().rev()) {
            let value = match heads.len() {
                _ if has_columns => values.split('|').nth(column(head.before)),
                1 => Some(values),
                _ => head.resource.amounts().find(values).map(|it| it.as_str()),
            };
            let unit = regex!(r"^ ?\([^()]*\)").find(head.after);
            let unit = unit.map_or("", |unit| unit.as_str());
            let read = |unit| head.resource.amount_in(&format!("{unit}{}", value?));
            claim.amount = read(unit).or_else(|| read(""));
        }
    }

    /// Those of labels, if there are any.
    fn claims_of(&self, resource: Resource) -> impl Iterator<Item = &Claim> {
        let all = self.claims.iter().filter(move |it| it.resource == resource);
        let has_label = all.clone().any(|it| it.is_label);
        all.filter(move |it| it.is_label == has_label)
    }

    /// Refuses a limit that cannot be read, or that contradicts an earlier one.
    pub fn check(&self) -> Result<(), Unread> {
        for resource in [Resource::Time, Resource::Memory] {
            let mut first = None;
            for claim in self.claims_of(resource) {
                let (first, example) = (*first.get_or_insert(claim), resource.example());
                let why = match claim.amount {
                    None if !claim.is_label => {
                        format!("write it as {example}, or delete it if it is only story")
                    }
                    None => format!("write one limit with its unit, as in {example}"),
                    amount if amount == first.amount => continue,
                    _ => format!(
                        "line {} gives another limit: keep the one that holds for your solution",
                        first.line.number
                    ),
                };
                return Err(Unread::at(&claim.line, why));
            }
        }
        Ok(())
    }

    pub fn limits(&self) -> StatedLimits {
        let amount = |resource| self.claims_of(resource).next()?.amount;
        StatedLimits {
            milliseconds: amount(Resource::Time),
            megabytes: amount(Resource::Memory),
        }
    }
}
