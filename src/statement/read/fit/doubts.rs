//! Whether the words that no phrase has taken may still restrict the input.

use itertools::Itertools;

use super::phrases::{Part, Role, Sentence};
use crate::statement::read::page::IMAGE;
use crate::statement::read::promises::names_a_property;
use crate::text::regex::regex;

/// Every word of a promise or a constraint counts, and few of one that explains a value.
pub(super) fn is_doubtful(sentence: &Sentence) -> bool {
    let gloss = sentence
        .pieces
        .iter()
        .position(|it| it.role == Role::Gloss)
        .filter(|_| sentence.gives);
    let gaps = sentence
        .pieces
        .iter()
        .map(|it| &it.gap)
        .chain([&sentence.ending])
        .collect_vec();
    let words = |gaps: &[&String]| sentence.terms.written(&gaps.iter().join(" ~ "));
    let (all, plain) = (
        words(&gaps),
        words(&gaps[..gloss.map_or(gaps.len(), |it| it + 1)]),
    );
    let promises =
        regex!(r"(?i)guarantee|\bassume|\bensure|보장|가정|만 (?:입력으로 )?(?:주어|들어)");
    let fillers = regex!(
        r"(?i)\b(?:it|is|are|s|be|will|also|guaranteed?|you|can|may|assumed?|that|and|or|the|an?|of|in|all|each|both|only|given|this|these|they|graph|there|has|have|with|its|their|inclusive|for|every|test ?cases?|undirected|rooted|input|always|either|contains?|consists?|similarly|include|to|edges|roads|set|branches|values?|such|some|s|holds?|exactly|valid)\b",
        r"|보장\S*|가정\S*|입니다|합니다|습니다|이다|이고|이며|모두|항상|반드시|있\S*|이루어\S*|구성\S*|그리고|물론|또한?|사이|값|영어|영문|범위|입력|주어\S*|로만|으로|[은는이가의고며다임음을를인와과만로각]|[^\w가-힣\[]"
    );
    let has_content = !fillers.replace_all(&all, "").is_empty();
    if sentence.part == Part::Constraints || promises.is_match(&sentence.line.text) || !has_content
    {
        return has_content;
    }
    // "If x = 0, the cell is not free" explains a code.
    if regex!(r"^(?:- )?If [^,]* = \S+,|뜻[이한]|의미[한하합]|나타[낸냅]")
        .is_match(&sentence.line.text)
        && !regex!("[<>]|exactly").is_match(&all)
        && !names_a_property(&all)
    {
        return false;
    }
    let strong = regex!(
        r"(?i)\b(?:exactly +[^~ ]|never|always|no \d|none|neither|correct|valid)|[<>]|^,\d|항상|반드시|유일|적어도|않|없[다으고습]|진수|polygon|다각형"
    );
    let weak = regex!(
        r"(?i)\b(?:not|no|must|same|equal|differ\w*|sum|total|order(?:ed)?|multiple of|divisible|power|except|least|most|less|greater|more than|exceed\w*|even|odd|co-?prime|prime|square of|sorted|in (?:the )?range|between \d|non-?zero|precision|decimal|satisf\w+|such that|unless|once|twice|contradict\w*|without|only (?:if|when))\b",
        r"|합[이은]|배수|약수|소수|[짝홀]수|번씩|제곱|서로소|순으로|같[다은고]|다[르른]|보다|이[상하]|미만|초과|범위|최[대소]|자리|정렬|(?:번|경우|하나)만|올바|정확|만족|빈 줄"
    );
    let letters = all.chars().filter(|it| it.is_alphabetic()).collect_vec();
    let foreign = letters
        .iter()
        .filter(|it| !it.is_ascii() && !('가'..='힣').contains(it))
        .count();
    let is_english = regex!(r"(?i)\b(?:the|an?|of|is|are|and|each|in|to|you|it|this|that|line)\b")
        .is_match(&sentence.line.text);
    let is_foreign = 5 * foreign > letters.len()
        || !is_english
            && letters.len() > 30
            && !letters.iter().any(|it| ('가'..='힣').contains(it));
    is_foreign
        || all.contains(IMAGE)
        || strong.is_match(&all)
        || weak.is_match(&plain)
        || names_a_property(&all.replace("forest", ""))
}
