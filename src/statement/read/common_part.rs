//! What all the right answers to one input have in common, where a statement allows many.
//!
//! A solution is blamed for a difference there, so in doubt nothing is common.

use super::passages::sentences_in;
use super::sections::Sections;
use crate::text::regex::regex;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct CommonPart {
    /// The whole outputs that say that there is no answer, such as `-1`.
    pub refusals: Vec<String>,
    /// Whether an answer opens with an optimum or a count, after its `YES` if it has one.
    pub leads_with_number: bool,
}

/// What `sentence` says to print where there is no answer.
fn refusal_in(sentence: &str) -> Option<&str> {
    let order = regex!(
        r"(?i)\b(?:print|output|return|write|report|answer|contain|or|and)s?",
        r"(?: (?:is|a|the|one|single|only|just|simply|line|with|containing|word|string|integer|number|value))*:? ",
        r#"(?:[`"“«']([^`"”»']{2,30})[`"”»']|(-1(?: -1)*|(?-i:NO SOLUTION|NO|No|IMPOSSIBLE|Impossible|NONE))\b)"#,
        r"(\.\d|,? (?:or )?-?\d)?"
    );
    let korean =
        regex!(r#"[`"“']?(-1|NO|No|IMPOSSIBLE|Impossible)[`"”']? ?[을를]? ?(?:출력|반환|return)"#);
    let is_usual = regex!(r"(?i)^(?:-1(?: -1)*|no|no solution|impossible|none)\.?$");
    let is_phrase = regex!(r"(?i)^[a-z][a-z .!]+$");
    let is_conditional = regex!(
        r"(?i)\b(?:no|not|none|cannot|impossible|otherwise|else|unless)\b|n't|없|불가능|않|못"
    );
    let denies_existence = regex!(
        r"(?i)^if (?:there (?:is|are|exists?) no (?:such|solution|answer|way|valid)|no (?:such|solution|answer)|(?:it|this|that) is (?:im|not )possible)"
    );
    // "Print -1 if the i-th guest gets no seat" is a part of one answer.
    let is_of_an_item = regex!(
        r"(?i)\b[a-z]-?th\b|\b(?:for|in|on) (?:each|every) |\bthat (?:line|position)\b|각|번째"
    );
    let of_a_case =
        regex!(r"(?i)\b(?:for|in) (?:each|every) (?:test|case|data ?set|scenario)|각 ?테스트");
    if is_of_an_item.is_match(&of_a_case.replace_all(sentence, "")) {
        return None;
    }
    let mut orders = order
        .captures_iter(sentence)
        .chain(korean.captures_iter(sentence));
    orders.find_map(|found| {
        let word = found.get(1).or(found.get(2))?;
        // "-1 or 1" lists values.
        let stands_alone = found.get(3).is_none();
        let rest = [&sentence[..word.start()], &sentence[word.end()..]].concat();
        let is_meant = match is_usual.is_match(word.as_str()) {
            true => is_conditional.is_match(&rest),
            false => {
                is_phrase.is_match(word.as_str())
                    && denies_existence.is_match(&rest)
                    && !rest.contains("therwise")
            }
        };
        (stands_alone && is_meant).then_some(word.as_str())
    })
}

/// What `sentence` says to print, if nothing in it comes before that.
fn first_object(sentence: &str) -> Option<&str> {
    let order = regex!(
        r"(?i)\b(?:print|output|write|contain)s?(?:,? (?:in|on) (?:the first|one|a single) line,?| first)?",
        r"(?: (?:a single|a|an|one|single|the) (?:non-negative |positive )?(?:integer|number|line)(?: with| containing)?)??",
        r"(?: [a-z]\b)?(?: ?\([^)]*\))?(?: ?[-—–:,]+| denoting| representing| equal to)? the (.*)"
    );
    let is_later =
        regex!(r"(?i)\b(?:second|third|next|then|last|follow\w*|after\w*|finally|print|output)\b");
    let found = order.captures(sentence)?;
    let before = &sentence[..found.get(0)?.start()];
    let before = regex!(r"(?i)\b(?:of (?:the )?|the |^)output\b").replace_all(before, "");
    (!is_later.is_match(&before)).then_some(found.get(1)?.as_str())
}

/// "Minimum number of moves" is a number, and "minimum cost path" is not.
fn is_optimum(object: &str) -> bool {
    let optimum = regex!(
        r"(?i)^(?:(?:m(?:in|ax)im(?:um|al)|smallest|largest|least|greatest|fewest|optimal|shortest|longest)(?: possible| total)*",
        r" (?:number|count|amount|length|size|cost|sum|value|score|weight|time|distance|profit|price)",
        r"(?:$|[.,]| [a-z]\b| (?:of|that|to|needed|required|possible|and|followed|in|on|for|you|we|he|she|which)\b)",
        r"|(?:length|size|cost|weight) of (?:the|an?) (?:m(?:in|ax)imum|smallest|largest|shortest|longest|cheapest|optimal)",
        r"(?: \w+){0,2} (?:possible|path|route|way|walk|tour|cycle|chain|(?:sub)?sequence|substring|subarray|solution)\b)"
    );
    optimum.is_match(object)
}

impl Sections {
    pub fn common_part(&self, is_function: bool) -> CommonPart {
        let mut refusals =
            Vec::from_iter(self.of_answers().filter_map(refusal_in).map(str::to_owned));
        refusals.dedup();
        CommonPart {
            refusals,
            leads_with_number: !is_function && self.leads_with_number(),
        }
    }

    fn leads_with_number(&self) -> bool {
        let waives = regex!(
            r"(?i)(?:\bnot|n't|\bno need)\b[^.]*\b(?:m(?:in|ax)imi[sz]|optimal|be (?:the )?(?:m(?:in|ax)im|shortest|smallest))",
            r"|(?:(?:\bnot|n't) (?:need|have to|required|necessary)|\bno need|\bunnecessary)\b[^.]*\b(?:m(?:in|ax)im|fewest|least|shortest|smallest)",
            r"|필요[는가]? ?없|아니어도"
        );
        let only_affirms = regex!(
            r#"(?i)\b(?:print|output|contain) [`"“]?yes[`"”]?(?: (?:in|on) the first line)?\.$"#
        );
        let only_refuses = |it: &str| {
            refusal_in(it).is_some()
                && regex!(r"(?i)\b(?:print|output)|출력").find_iter(it).count() == 1
                && !regex!(r"(?i)\b(?:or|and) \S+ (?:if|otherwise)\b").is_match(it)
        };
        let speaks_of_output = regex!(r"(?i)\b(?:print|output)\b|출력");
        // Without a section of their own, the orders stand among the story's sentences.
        let orders = sentences_in([&self.prose])
            .filter(|it| self.output.is_empty() && speaks_of_output.is_match(it));
        let mut orders = sentences_in([&self.output]).chain(orders);
        let Some(first) = orders.find(|it| !only_refuses(it) && !only_affirms.is_match(it)) else {
            return false;
        };
        let korean = regex!(
            r"^첫(?:째|\s?번째) ?줄에는? [^,.]*(?:최[솟소댓대]값|최[소대] \S*(?:개수|횟수|비용|길이|시간))[을를] 출력"
        );
        let is_asked = match first_object(first) {
            Some(object) if is_optimum(object) || self.fixes_count(object) => true,
            _ => korean.is_match(first) || self.pictures_optimum(),
        };
        is_asked && !self.of_answers().any(|it| waives.is_match(it))
    }

    /// "The number of moves" is the same for all if the story wants the fewest, or wants all in any order.
    fn fixes_count(&self, object: &str) -> bool {
        let Some(counted) = regex!(r"(?i)^number of (\w+)").captures(object) else {
            return false;
        };
        let wanted = regex!(
            r"(?i)\b(?:(?:find|determine|compute|using|with|in|what is) (?:the|a) (?:m(?:in|ax)im(?:um|al)|smallest|largest|least|fewest)(?: possible)?",
            r"|m(?:in|ax)imi[sz]e the) number of (\w+)"
        );
        let denies = regex!(r"(?i)\bnot\b|n't|\bunnecessary|\bno need");
        let meant = self.of_answers().filter(|it| !denies.is_match(it));
        let mut wishes = meant.flat_map(|it| wanted.captures_iter(it));
        let of_all = regex!(
            r"(?i)\b(?:find|determine|list|print|output) (?:all|every)\b|\b(?:find|determine) the (\w+s)\b"
        );
        let mut orders = self.of_answers().flat_map(|it| of_all.captures_iter(it));
        let wants_all = orders.any(|it| it.get(1).is_none_or(|it| it.as_str() == &counted[1]));
        wishes.any(|it| it[1] == counted[1]) || wants_all && self.frees_only_order()
    }

    /// A picture of the output that opens with `m`, and "here, m is the maximum number of moves".
    fn pictures_optimum(&self) -> bool {
        let Some(first) = self.output.iter().find(|line| line.is_set_off) else {
            return false;
        };
        let name = first.text.split(' ').next().unwrap_or_default();
        let defines = regex!(r"\b([A-Za-z]) (?:is|be|denotes?) the (.*)");
        let mut definitions = sentences_in([&self.output]).filter_map(|it| defines.captures(it));
        definitions.any(|it| &it[1] == name && is_optimum(&it[2]))
    }
}

#[cfg(test)]
mod tests {
    use super::super::sections::split;
    use super::*;

    fn common(story: &str, output: &str) -> CommonPart {
        split(&format!("{story}\n\nOutput\n{output}\n")).common_part(false)
    }

    #[test]
    fn a_refusal_is_a_whole_answer_for_want_of_any_other() {
        for (output, refusal) in [
            ("Print them, or -1 if that cannot be done.", "-1"),
            ("If there is a way, print it. Otherwise, print `-1`.", "-1"),
            ("For each test case, print NO if there is no tour.", "NO"),
            ("Output the word \"IMPOSSIBLE\" if he can't.", "IMPOSSIBLE"),
            ("If there is no such cut, print `NIE`.", "NIE"),
            ("만들 수 없으면 -1을 출력한다.", "-1"),
            ("Print -1 if the i-th guest gets no seat.", ""),
            (
                "For each edge print YES if it is kept, and NO otherwise.",
                "",
            ),
            ("Print -1 or 1, so that the sum is not 0.", ""),
            ("Print any x with x * x = N, such as -1.", ""),
            ("If no move is needed, print 0.", ""),
            ("Print `red` if it is not blue.", ""),
        ] {
            assert_eq!(common("", output).refusals.concat(), refusal, "{output}");
        }
    }

    #[test]
    fn a_number_leads_only_if_it_comes_first_and_is_fixed() {
        let any = "If there are several, print any of them.";
        for (story, output, leads) in [
            (
                any,
                "Print the minimum number of coins, and then the coins.",
                true,
            ),
            (
                any,
                "In the first line print one integer k — the maximum possible sum.",
                true,
            ),
            (
                any,
                "If it cannot be done, print -1. Otherwise print the length of the shortest route.",
                true,
            ),
            (
                any,
                "Print the minimum cost, or -1 if there is no way. Then print the way.",
                true,
            ),
            (
                any,
                "Print this:\n> m\n> l_1 r_1\nHere, m is the maximum number of moves.",
                true,
            ),
            (
                "Sort it with the minimum number of swaps.",
                "Print the number of swaps.",
                true,
            ),
            (
                "Find the divisors.",
                "Print the number of divisors. Then print them in any order.",
                true,
            ),
            (
                any,
                "Print the number of swaps. Then print them in any order.",
                false,
            ),
            (
                "Choose cards.",
                "Print the number of cards. Then print them in any order.",
                false,
            ),
            (any, "Print the minimum cost path.", false),
            (
                any,
                "Print the length of the shortest piece, and then the other's.",
                false,
            ),
            (
                "Write N as a sum.",
                "Print the number of terms. Then print them in any order.",
                false,
            ),
            (
                "You need not find the minimum number of swaps.",
                "Print the number of swaps.",
                false,
            ),
            (
                "It is unnecessary to minimize the number of swaps.",
                "Print the number of swaps.",
                false,
            ),
            (
                any,
                "Print a route with the minimum number of stops.",
                false,
            ),
            (
                any,
                "Print the items, and then print the maximum value.",
                false,
            ),
            (
                any,
                "Print the items, or -1 if there are none. Print the maximum value.",
                false,
            ),
            (
                any,
                "The first line has the items. Print the maximum value below.",
                false,
            ),
            (
                "The maximum number of swaps is 9.",
                "Print the number of swaps.",
                false,
            ),
            (
                "You do not have to minimize the number of swaps.",
                "Print the number of swaps.",
                false,
            ),
        ] {
            assert_eq!(
                common(story, output).leads_with_number,
                leads,
                "{story} {output}"
            );
        }
    }
}
