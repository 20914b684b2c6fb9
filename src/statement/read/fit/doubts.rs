//! Whether the words that no phrase has taken may still restrict the input.

use itertools::Itertools;

use super::phrases::{Role, Sentence};
use crate::statement::read::page::IMAGE;
use crate::statement::read::promises::names_a_property;
use crate::text::regex::regex;

/// Every word of a promise or a constraint counts, and few of one that explains a value.
pub(super) fn is_doubtful(sentence: &Sentence, is_constraint: bool) -> bool {
    let gloss = sentence.pieces.iter().position(|it| it.role == Role::Gloss).filter(|_| sentence.gives());
    let gaps = sentence.pieces.iter().map(|it| &it.gap).chain([&sentence.ending]).collect_vec();
    let words = |gaps: &[&String]| sentence.terms.written(&gaps.iter().join(" ~ "));
    let (all, plain) = (words(&gaps), words(&gaps[..gloss.map_or(gaps.len(), |it| it + 1)]));
    let promises = regex!(r"(?i)guarantee|\bassume|\bensure|보장|가정|만 (?:입력으로 )?(?:주어|들어)");
    if is_constraint || promises.is_match(&sentence.line.text) {
        let fillers = regex!(
            r"(?i)\b(?:it|is|are|s|be|will|also|guaranteed?|you|can|may|assume|that|and|or|the|an?|of|in|all|each|both|only|given|this|these|graph|there|has|have|with|its|their|inclusive|for|every|test|case|undirected|rooted)\b",
            r"|보장\S*|가정\S*|입니다|이다|이고|이며|모두|항상|있\S*|이루어\S*|구성\S*|로만|으로|[은는이가의고며다임음을를인와과만로]|[^\w가-힣\[]"
        );
        return !fillers.replace_all(&all, "").is_empty();
    }
    let strong = regex!(r"(?i)\b(?:exactly|never|always|no \d|none|neither|without|correct|valid)\b|[<>]|항상|반드시|유일|적어도|않|없");
    let weak = regex!(
        r"(?i)\b(?:not|no|must|same|equal|differ\w*|sum|total|format|form|order(?:ed)?|multiple of|divisible|power|except|least|most|less|greater|more than|exceed\w*|prime|square|sorted|range|between|empty|blank|precision|decimal|satisf\w+|such|unless|once|twice|contradict\w*)\b",
        r"|합[이은]|배수|약수|소수|제곱|형식|형태|순으로|같[다은고]|다[르른]|보다|이[상하]|미만|초과|범위|최[대소]|자리|정렬|[만중] |올바|정확|만족|빈 줄"
    );
    let is_foreign = all.chars().any(|it| it.is_alphabetic() && !it.is_ascii() && !('가'..='힣').contains(&it));
    is_foreign || all.contains(IMAGE) || strong.is_match(&all) || weak.is_match(&plain) || names_a_property(&all)
}
