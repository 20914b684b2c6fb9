//! Whether the words that no phrase has taken may still restrict the input.

use itertools::Itertools;

use super::phrases::{Part, Piece, Role, Sentence, is_promise};
use super::terms::Kind;
use crate::statement::read::page::IMAGE;
use crate::statement::read::promises::names_a_property;
use crate::text::regex::regex;

/// A sentence that lays out the input is trusted unless a word in it may restrict. Any other is
/// doubted unless it is known to be harmless, or has a constraint.
pub(super) fn is_doubtful(sentence: &Sentence, lays_out: bool) -> bool {
    let (pieces, written) = (&sentence.pieces, &sentence.line.text);
    let gloss = pieces
        .iter()
        .position(|it| it.role == Role::Gloss && lays_out);
    let (all, plain) = (
        words_before(sentence, pieces.len()),
        words_before(sentence, gloss.unwrap_or(pieces.len())),
    );
    let is_constraint = |it: &Piece| it.role.claims() || it.role == Role::Term(Kind::Formula);
    // "The array contains the number 1".
    let has_lost_number = all.contains(|it: char| it.is_ascii_digit());
    match () {
        () if is_only_fillers(&all) && (lays_out || !has_lost_number) => false,
        () if sentence.part == Part::Constraints || is_promise(written) => true,
        () if names_a_property(&all.replace("forest", "")) => true,
        () if explains(written) => regex!("[<>]|exactly|omit").is_match(&all),
        () if restricts(&all) || all.contains(IMAGE) || is_foreign(&all, written) => true,
        () if sentence.tells_closer => false,
        () if may_restrict(&plain) => true,
        () => !lays_out && !pieces.iter().any(is_constraint) && !is_harmless(&all, written),
    }
}

/// Whether its phrases hold of some values or in some cases only, as in "adjacent items differ".
pub(super) fn is_qualified(sentence: &Sentence) -> bool {
    let qualifies = regex!(
        r"(?i)\b(?:adjacent|neighbou?ring|consecutive|maximum|minimum|largest|smallest|sum|when|if|first ~.* alphabet)\b|인접|이웃|연속|합[은이]"
    );
    qualifies.is_match(&words_before(sentence, sentence.pieces.len()))
}

/// Whether it holds only of the tests that give some of the score.
pub(super) fn is_of_a_subtask(sentence: &Sentence) -> bool {
    let of_some = regex!(
        r"(?i)\d ?(?:\\?%|percent) of (?:the |all )?(?:test|data|point|case|score)|\bworth (?:at least )?\d|\bsubtask|\bin hacks",
        r"|\d ?%의 ?(?:테스트|데이터)|부분 ?(?:점수|문제)|서브 ?태스크"
    );
    of_some.is_match(&sentence.line.text)
}

/// Those that no phrase has taken, up to that piece.
fn words_before(sentence: &Sentence, end: usize) -> String {
    let gaps = sentence.pieces.iter().map(|it| &it.gap);
    let mut gaps = gaps.chain([&sentence.ending]).take(end + 1);
    sentence.terms.written(&gaps.join(" ~ "))
}

/// "If x = 0, the cell is not free".
fn explains(sentence: &str) -> bool {
    let explains =
        regex!(r"^(?:- )?If [^,]* (?:=|is|equals)(?: to)? \S+,|뜻[이한]|의미[한하합]|나타[낸냅]");
    explains.is_match(sentence)
}

/// It allows something, gives a name or a meaning, or only tells how the input goes on.
fn is_harmless(words: &str, sentence: &str) -> bool {
    let allows_or_names = regex!(
        r"(?i)\b(?:can|may|might|allowed|numbered|indexed|denot\w+|represent\w*|describ\w+|descriptions?|means?|stands? for|correspond\w*",
        r"|(?:one|two)-way|bi-?directional|mutual|independent\w*|figure|picture|following|as follows|end of (?:the )?(?:file|input)|EOF)\b|\bi-?th\b|^\w+ \w is [^\d]|\w \(\w+\),",
        r"|수[도가]? 있|번호|표준 ?입력|테스트|양방향|단방향|그림|(?:파일|입력)의 끝"
    );
    let of_layout = regex!(
        r"(?i)\b(?:test\w*|cases?|queries|data|lines?|spaces?|[1t]|more|multiple|several|single|consisting|then|next|after|these|process|by|on|per)\b",
        r"|구분\S*|되어\S*|모든|여러 ?개|총|\d차원 배열"
    );
    allows_or_names.is_match(sentence) || is_only_fillers(&of_layout.replace_all(words, ""))
}

fn is_only_fillers(words: &str) -> bool {
    let fillers = regex!(
        r"(?i)\b(?:it|is|are|s|be|will|also|guaranteed?|you|can|may|assumed?|that|and|or|the|an?|of|in|to|for",
        r"|all|each|every|both|only|either|such|some|this|these|they|there|its|their|has|have|with|holds?",
        r"|given|input|test ?cases?|graph|undirected|rooted|edges|roads|branches|set|values?",
        r"|additional|constraint|on|inclusive|always|exactly|valid|similarly|contains?|consists?|include)\b",
        r"|(?:보장|가정|있|이루어|구성|주어)\S*|입니다|합니다|습니다|이다|이고|이며|로만|으로",
        r"|모두|항상|반드시|그리고|물론|또한?|사이|값|영어|영문|범위|입력|[은는이가의고며다임음을를인와과만로각]|[^\w가-힣\[]"
    );
    fillers.replace_all(words, "").is_empty()
}

/// Even in a gloss.
fn restricts(words: &str) -> bool {
    let restricts = regex!(
        r"(?i)\b(?:exactly +[^~ ]|never|always|no \d|none|neither|correct|valid|polygon|cannot|non-?zero|non-?degenerate|(?:2|two|are|be) (?:different|distinct))|[<>]|^,\d",
        r"|\b(?:whose sum|is an? (?:divisor|multiple)|divides|adjacency|(?:small|larg|great)er\b|present in|can (?:get|go|reach|travel|be reached)|sides of a triangle",
        r"|clockwise|counterclockwise|order in which|date of|(?:coordinates|positions) .*from left)",
        r"|항상|반드시|유일|적어도|않|없[다으고습]|진수|다각형|인접 ?행렬|시계 ?방향|나누어 ?떨어|갈 수 있|도달"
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
