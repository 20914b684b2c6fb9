//! Takes the words of promising off a sentence, so that what is promised can be read as a constraint.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::text::regex::pattern;

/// In this order. The last ones put the commonest Korean promises into English.
const WORDINGS: [(&str, &str); 28] = [
    (
        r"^(?:(?:note(?: that)?|here|also|moreover|furthermore|additionally|in addition|단|또한?|그리고)[,:]? )+",
        "",
    ),
    (
        r"^(?:(?:it is|it's|you are|we|the (?:input|tests?)) (?:also )?(?:guarantee[ds]?|assumed|known),?|(?:(?:you|we) (?:may|can) (?:also |safely )?)?assume|guaranteed?:)(?: that)? ",
        "",
    ),
    (
        r"^the (?:input|tests|test ?cases) (?:is|are|will be) (?:\w+ )?(?:so|such) that ",
        "",
    ),
    (
        r"(?:, as|, which)? is guaranteed\b(\.?)$| \(guaranteed\)",
        "$1",
    ),
    (
        r"\b(?:(?:is|are) guaranteed to|will(?: always)?) be\b",
        "is",
    ),
    (r" (?:(?:is|are) guaranteed to|always|already)\b", ""),
    (
        r"\b(?:(?:is|are) (?:given|listed|arranged|ordered)|comes?) in (\S+ (?:\S+ )?order)",
        "is sorted in $1",
    ),
    (r"^(\S+) (is .*), and so is (\S+?)\.?$", "$1 and $3 $2"),
    (r"^the input is sorted", "the array is sorted"),
    (
        r"^there are no (?:duplicates|duplicate (?:numbers|values|elements))\.?$",
        "the elements are distinct",
    ),
    (
        r"^(?:모든 |(?:입력으로 )?주어지는 )*(?:수열의 |배열의 )?(?:수|정수|숫자|원소|값)들?[은는이가] ",
        "the elements은 ",
    ),
    (
        r"^(?:(?:입력으로 )?주어지는 )?(?:수열|배열)[은이] ",
        "the array은 ",
    ),
    (
        r"^(?:(?:입력으로 )?주어지는 )?그래프[는가] ",
        "the graph은 ",
    ),
    (
        r"^[^<]*は(?:すべて|全て)?整数(?:である|です)?[.。]?$",
        "all values are integers",
    ),
    (r"모두 다른", "서로 다른"),
    (r"항상 |모두 ", ""),
    (
        r"^(?:\S+ ){0,3}트리(?:가 주어진다|를 이룬다)\.?$",
        "the graph is a tree",
    ),
    (
        r"[은는이가] (?:서로 )?(?:다르다|다릅니다|중복되지 않[는습]니?다)\.?$",
        " are distinct",
    ),
    (
        r"[은는이가] (?:(?:오름|비내림)차순으로 (?:정렬되어 ?있|주어)|정렬되어 ?있|정렬된 상태로 주어)(?:다|습니다|진다|집니다)\.?$",
        " is sorted",
    ),
    (
        r"[은는이가] 내림차순으로 (?:정렬되어 ?있|주어)(?:다|습니다|진다|집니다)\.?$",
        " is descending",
    ),
    (r"^(\w+)[은는] 홀수(?:이다|다|입니다)\.?$", "$1 is odd"),
    (r"^(\w+)[은는] 짝수(?:이다|다|입니다)\.?$", "$1 is even"),
    (
        r"^(\w+)[은는] (\w+)(?: ?이하이|보다 작거나 같)다\.?$",
        "$1 <= $2",
    ),
    (
        r"^(\w+)[은는] (\w+)(?: ?이상이|보다 크거나 같)다\.?$",
        "$1 >= $2",
    ),
    (
        r"\b(?:will not be|is not|is never|is no) (?:larger|greater|bigger) than\b",
        "is at most",
    ),
    (
        r"^모든 (?:도시|정점)[은는] (?:서로 )?연결",
        "the graph은 연결",
    ),
    (r"은 트리(?:이다|다|입니다)\.?$", " is a tree"),
    (r"은 연결(?:되어 ?있다| 그래프이다)\.?$", " is connected"),
];

pub(super) fn core_of(sentence: &str) -> String {
    static ALL: LazyLock<[(Regex, &str); WORDINGS.len()]> =
        LazyLock::new(|| WORDINGS.map(|(old, new)| (pattern(&format!("(?i){old}")), new)));
    ALL.iter().fold(sentence.to_owned(), |text, (old, new)| {
        old.replace_all(&text, *new).into_owned()
    })
}
