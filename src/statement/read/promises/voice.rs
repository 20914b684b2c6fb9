//! Whether a sentence speaks of the input at all, and how firmly. It goes by the form of the sentence.

use crate::statement::read::passages::{Passage, Place};
use crate::statement::read::prose::tolerance_in;
use crate::text::regex::regex;

pub(super) enum Voice<'a> {
    /// It promises, in so many words: "It is guaranteed that ...".
    Promises,
    /// This part of it introduces the input: "Given a sorted array".
    Introduces(&'a str),
    /// It states a fact, of the input or of the story.
    States,
    /// It asks for something, and this part of it takes something for granted: "of the tree".
    Mentions(&'a str),
    /// It asks, defines, supposes or concludes.
    Other,
}

/// `text` is the passage without backticks.
pub(super) fn voice_of<'a>(text: &'a str, Passage { place, lead, .. }: &Passage) -> Voice<'a> {
    let is_of_a_sample = *place == Place::Remarks;
    if is_consequence(text)
        || is_of_a_sample && !regex!(r"(?i)\b(?:is guaranteed that|assume)|보장").is_match(text)
    {
        return Voice::Other;
    }
    if promises(text) {
        // What it promises is in the list below.
        return if text.ends_with(':') || text.ends_with("following.") {
            Voice::Other
        } else {
            Voice::Promises
        };
    }
    match lead {
        Some(lead) if promises(lead) && *place != Place::Remarks => return Voice::Promises,
        Some(lead) if *place != Place::Input && !leads_to_facts(lead) => return Voice::Other,
        _ => {}
    }
    if promises_an_answer(text) && !is_of_a_sample && tolerance_in(text).is_none() {
        return Voice::Promises;
    }
    if matches!(place, Place::Output | Place::Remarks) {
        return Voice::Other;
    }
    let mention = regex!(
        r"(?i)\b(?:(?:of|in|on|merge|from) (?:a|two) (?:rotated )?sorted (?:\w+ )?(?:array|list|sequence)s?",
        r"|(?:of|in|on) (?:the|a) (?:rooted )?tree|in the sorted \w+ (?-i:[A-Z])|the given (?:sorted \w+|(?:\w+ )?tree|permutation))\b"
    );
    match introduction(text) {
        Some(part) => Voice::Introduces(part),
        None if states_a_fact(text) => Voice::States,
        None => (mention.find(text).filter(|_| asks(text)))
            .map_or(Voice::Other, |part| Voice::Mentions(part.as_str())),
    }
}

/// "Note:" does, and "these conditions:" does not.
fn leads_to_facts(lead: &str) -> bool {
    let of_input = regex!(r"(?i)^notes?\b|\b(?:given|format|inputs?)\b");
    let of_goal = regex!(r"(?i)\b(?:condition|operation|such that|satisf|if |example|return|find)");
    of_input.is_match(lead) && !of_goal.is_match(lead)
}

fn is_consequence(text: &str) -> bool {
    let follows = regex!(
        r"(?i)\b(?:can|may) (?:be |easily )*(?:prove[dn]?|shown?)\b|\bprovabl|\bby definition\b|\bit follows\b",
        r"|\b(?:under|from|within) (?:the|these|those) (?:\w+ )?constraints|\bconstraints (?:of \w+ problem )?(?:guarantee|ensure|imply)",
        r"|증명할 수|보일 수 있"
    );
    follows.is_match(text)
}

fn promises(text: &str) -> bool {
    let promise = regex!(
        r"(?i)\bguaranteed\b|^guarantee:|\b(?:we|input|tests?|cases|data|judge) (?:guarantee|promise|ensure)s?\b|\bis (?:promised|ensured|assured)\b",
        r"|\b(?:may|can|safe to) (?:\w+ )?assume|\b(?:generated|input is|tests are) (?:so|such|in such a way) that",
        r"|\b(?:is|are) (?:given only|only given|never given)\b|^there will (?:not|never|be no)\b",
        r"|^when(?:ever)? .* is given, (?:at least|there|the \w+ (?:is|has) |\w (?:is|exists) )",
        r"|보장|가정(?:한|합|해도|하여도)|만 (?:입력으로 )?(?:주어|들어)|(?:주어|들어오)지?지[는도]? 않|(?:경우|입력)[는은도] 없|입력은 항상"
    );
    let is_idle = regex!(
        r"(?i)\b(?:not|n't|never|whether it is|if it is|he is|she is) guaranteed|(?:not|n't) assume|보장(?:되지|하지|할 수) ?[않없]",
        r"|\bassume\b.*\b(?:infinite|unlimited|negligible|optimally|defined|instant|no time)",
        r"|^(?:find|print|return|determine|output|compute|what|how)\b[^(;]*\bguaranteed to\b"
    );
    promise.is_match(text) && !is_idle.is_match(text)
}

/// That there is one, or that it is small, rules some inputs out.
fn promises_an_answer(text: &str) -> bool {
    let of_answer = regex!(
        r"(?i)\b(?:answer|solution|result)s?\b[^,]* (?:(?:is|are|be) (?:always )?unique\b|fits? (?:in|into|within)\b|(?:not|never) exceeds?\b)",
        r"|\bsolution\b.*, it is unique|\balways (?:exists?|possible|solvable)\b",
        r"|^(?:note:? (?:that )?)?(?:(?:a|an|the|such an?|(?:exactly|at least|only) one) (?:\w+ )?(?:answer|solution) exists",
        r"|(?:there|(?:each|every|the) \w+) (?:always |will )?(?:is|exists|be|has|have) (?:always )?(?:an?|(?:exactly|at least|only) one) (?:\w+ )?(?:answer|solution|path from|route from|way to)\b)",
        r"|(?:답|해)[은이는가] (?:항상|반드시|유일)|^항상 .*수 있다|답[은이] .*(?:넘지 않|벗어나지 않)|항상 (?:정?답|해)[이가]"
    );
    let is_open = regex!(
        r"(?i)\b(?:whether|may not|might not|not (?:\w+ )?(?:fit|always))\b|^if (?:the|an?) (?:answer|result)"
    );
    of_answer.is_match(text) && !is_open.is_match(text)
}

/// The part before what is asked.
fn introduction(text: &str) -> Option<&str> {
    let introduces = regex!(
        r"(?i)(?:^|, |\b(?:you are|you're|we are) (?:\w+ )?)given\b|\b(?:is|are) given\.?$|^there (?:is an?|are \w) ",
        r"|^\w+ (?:has|have|receives?|gets?) (?:an?|\w) |^(?:consider|read) |^the (?:tree|graph) (?:has \w |consists)",
        r"|\b(?:lines?|input) (?:\w+ )?(?:holds?|contains?|has|have|consists?|gives?)\b"
    );
    let ask = regex!(
        r"(?i)[,;:]? (?:and )?\b(?:return|find|determine|decide|print|output|write|check|convert|compute|count the|calculate",
        r"|construct|implement|design|rearrange|remove|merge|sort|split|make|move|tell|choose|pick|must|needs? to|to be|your|you (?:can|may|must|should|need|want|have to)|we (?:will|want)|how|what)\b"
    );
    let start = introduces
        .find(text)
        .filter(|_| !supposes(text) && !asks(text))?
        .end();
    Some(&text[..ask.find_at(text, start).map_or(text.len(), |it| it.start())])
}

fn asks(text: &str) -> bool {
    let ask = regex!(
        r"(?i)^(?:(?:for [^,]*|[\w ]{1,20}), |now |please )?(?:return|find|determine|decide|print|output|report|write|check|convert|compute|count|calculate",
        r"|construct|implement|design|merge|search|answer|tell|how|what|your|you (?:need|want|have to|are to))\b",
        r"|\?$|출력|구하|구해|작성|[하보]시오|하세요|하여라|하라"
    );
    ask.is_match(text)
}

/// It opens a case, or a step of a process.
fn supposes(text: &str) -> bool {
    let supposes = regex!(
        r"(?i)^\(?(?:if|when|whenever|unless|otherwise|then|after\w*|before|until|once|while|as long|finally|now|thus|hence|therefore|so|since",
        r"|at the end|let|let's|suppose|in (?:one|each|every|a|an) (?:\w+ )?(?:move|operation|step|turn|round)|among|만약|만일)\b|^만[약일]"
    );
    supposes.is_match(text)
}

fn commands(text: &str) -> bool {
    let command = regex!(
        r"(?i)^(?:for [^,]*, )?(?:choose|pick|select|take|sort|order|make|add|remove|delete|insert|replace|swap|move|put|split|divide|partition|repeat|perform",
        r"|apply|rearrange|reorder|arrange|process|list|use|do|try|solve|define|call|help|assign|keep|place|paint|fill|minimize|maximize|to)\b"
    );
    command.is_match(text)
}

/// Whether the facts after it may be of something else: of a result, a part of the tests, or a claim to check.
pub(super) fn leaves_the_input(text: &str) -> bool {
    let changes = regex!(
        r"(?i)\b(?:sort|remove|delete|swap|replace|rearrange|reorder)s\b|(?:,|\b(?:we|you|then|first|and)) (?:sort|remove|delete|rearrange)\b",
        r"|\b(?:subtask|claims?|following statement|is (?:it|this) true|(?:two|this) cases?:)|(?:정렬|제거|삭제)(?:한|했|합)|서브태스크"
    );
    commands(text) && !regex!(r"^(?:Solve|Help|Use)").is_match(text) || changes.is_match(text)
}

pub(super) fn states_a_fact(text: &str) -> bool {
    let wish = regex!(
        r"(?i)\b(?:if|iff|when|whether|called|defined?|said|say|we call|considered|means|must|should|can|cannot|may|might|could|would",
        r"|wants?|wishes|needs?|(?:has|have) to|allowed|not (?:guaranteed|necessarily)|will|goal is|task is|so that|let|decided?|definition|algorithm|returns?|returned|printed|output)\b",
        r"|^in (?:an?|the (?:\w+ )?example) |라고 한다|이란 |[을를] 말한다|해야|려고|수도 있|[않있없]을 수",
        r"|\btakes (?:one|an?|\d+) (?:second|minute|hour|unit)"
    );
    // These only look like a wish or a case.
    let fact = regex!(
        r"(?i)\bcan (?:always|reach|travel|get|be (?:reached|visited|represented))\b|\b(?:may|can) only (?:contain|be|consist)\b|\bif i ?(?:!=|<) ?j\b|\bwill (?:always|never|not|no|be|only|contain|have|exist|appear)\b|\bnever \w+ when\b"
    );
    let defines =
        regex!(r"(?i)(?:^|, |^note:? (?:that )?)an? (\w+)[^,]* (?:is|are) (?:an?|the|one)\b");
    let is_name = |next: &str| ["is", "and", "has", "contains"].contains(&next);
    if defines.captures(text).is_some_and(|it| !is_name(&it[1])) {
        return false;
    }
    let rest = fact.replace_all(text, "");
    !asks(text) && !supposes(text) && !commands(text) && !wish.is_match(&rest)
}
