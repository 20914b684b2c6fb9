//! Whether the words that no phrase has taken may still restrict the input.

use itertools::Itertools;

use super::phrases::{Part, Role, Sentence};
use crate::statement::read::page::IMAGE;
use crate::statement::read::promises::names_a_property;
use crate::text::regex::regex;

/// Every word of a promise or a constraint counts, and few of those that explain a value.
pub(super) fn is_doubtful(sentence: &Sentence) -> bool {
    let (pieces, written) = (&sentence.pieces, &sentence.line.text);
    let gaps = pieces.iter().map(|it| &it.gap).chain([&sentence.ending]);
    let words_before = |end: usize| {
        sentence
            .terms
            .written(&gaps.clone().take(end + 1).join(" ~ "))
    };
    let gloss = pieces
        .iter()
        .position(|it| it.role == Role::Gloss && sentence.gives);
    let (all, plain) = (
        words_before(pieces.len()),
        words_before(gloss.unwrap_or(pieces.len())),
    );
    let promises =
        regex!(r"(?i)guarantee|\bassume|\bensure|보장|가정|만 (?:입력으로 )?(?:주어|들어)");
    // "If x = 0, the cell is not free".
    let explains = regex!(r"^(?:- )?If [^,]* = \S+,|뜻[이한]|의미[한하합]|나타[낸냅]");
    match () {
        () if is_only_fillers(&all) => false,
        () if sentence.part == Part::Constraints || promises.is_match(written) => true,
        () if names_a_property(&all.replace("forest", "")) => true,
        () if explains.is_match(written) => regex!("[<>]|exactly").is_match(&all),
        () if restricts(&all) || all.contains(IMAGE) || is_foreign(&all, written) => true,
        () => !sentence.tells_closer && may_restrict(&plain),
    }
}

fn is_only_fillers(words: &str) -> bool {
    let fillers = regex!(
        r"(?i)\b(?:it|is|are|s|be|will|also|guaranteed?|you|can|may|assumed?|that|and|or|the|an?|of|in|to|for",
        r"|all|each|every|both|only|either|such|some|this|these|they|there|its|their|has|have|with|holds?",
        r"|given|input|test ?cases?|graph|undirected|rooted|edges|roads|branches|set|values?",
        r"|inclusive|always|exactly|valid|similarly|contains?|consists?|include)\b",
        r"|(?:보장|가정|있|이루어|구성|주어)\S*|입니다|합니다|습니다|이다|이고|이며|로만|으로",
        r"|모두|항상|반드시|그리고|물론|또한?|사이|값|영어|영문|범위|입력|[은는이가의고며다임음을를인와과만로각]|[^\w가-힣\[]"
    );
    fillers.replace_all(words, "").is_empty()
}

/// Even in a gloss.
fn restricts(words: &str) -> bool {
    let restricts = regex!(
        r"(?i)\b(?:exactly +[^~ ]|never|always|no \d|none|neither|correct|valid|polygon)|[<>]|^,\d",
        r"|항상|반드시|유일|적어도|않|없[다으고습]|진수|다각형"
    );
    restricts.is_match(words)
}

fn may_restrict(words: &str) -> bool {
    let may_restrict = regex!(
        r"(?i)\b(?:not|no|without|except|unless|must|only (?:if|when)|such that|satisf\w+|contradict\w*|once|twice",
        r"|same|equal|differ\w*|least|most|less|greater|more than|exceed\w*|in (?:the )?range|between \d|non-?zero",
        r"|sum|total|order(?:ed)?|sorted|multiple of|divisible|power|even|odd|co-?prime|prime|square of|precision|decimal)\b",
        r"|합[이은]|배수|약수|소수|[짝홀]수|번씩|제곱|서로소|순으로|정렬|같[다은고]|다[르른]|보다|이[상하]|미만|초과|범위|최[대소]|자리",
        r"|(?:번|경우|하나)만|올바|정확|만족|빈 줄"
    );
    may_restrict.is_match(words)
}

/// Whether the `words` of a sentence are neither English nor Korean.
fn is_foreign(words: &str, sentence: &str) -> bool {
    let letters = regex!("[가-힣]").replace_all(words, "");
    let letters = letters
        .chars()
        .filter(|it| it.is_alphabetic())
        .collect_vec();
    let is_known =
        regex!(r"(?i)\b(?:the|an?|of|is|are|and|each|in|to|you|it|this|that|line)\b|[가-힣]");
    let others = letters.iter().filter(|it| !it.is_ascii()).count();
    5 * others > letters.len() || letters.len() > 30 && !is_known.is_match(sentence)
}
