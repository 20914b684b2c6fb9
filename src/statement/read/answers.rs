//! Whether a statement lets right answers differ: as a whole, or in their order.

use super::passages::sentences_in;
use super::sections::Sections;
use crate::text::regex::regex;

/// Of a function's result, or of a program's output.
fn frees_order(sentence: &str) -> bool {
    let free = regex!(
        r"(?i)\b(?:return|print|output|answer|result|list)\w*\b.*\b(?:any|arbitrary|whatever) order",
        r"|\bany order\b.*\b(?:accepted|fine|correct)|\bsolution set\b",
        r"|\border (?:of (?:the )?\w+ )?(?:does ?n[o']t matter|is (?:not important|irrelevant))",
        r"|\border\b.*\b(?:return|print|output|answer)\w*\b.*(?:does ?n[o']t matter|not important|irrelevant)",
        r"|(?:순서\S* ?(?:상관|관계) ?없|(?:아무|임의의) 순서).*(?:출력|반환|return)|(?:출력|반환|return).*순서\S* ?(?:상관|관계) ?없",
        r"|^(?:단, )?(?:(?:정?답|결과|원소)\S* )?순서[는가] ?(?:(?:상관|관계) ?없|중요하지 않)"
    );
    let is_of_moves = regex!(
        r"(?i)\b(?:operations?|moves?|steps?|times|perform\w*|visit\w*|appl\w+|do(?:ne|ing)?|taken?)\b[^,]*\bany order"
    );
    let is_of_answer = regex!(r"(?i)\b(?:may|can) (?:be )?(?:return|print|output)");
    free.is_match(sentence) && (!is_of_moves.is_match(sentence) || is_of_answer.is_match(sentence))
}

/// "Print any of them."
fn leaves_the_choice(sentence: &str) -> bool {
    let any = regex!(
        r"(?i)\b(?:print|output|find|return|report|give|display|construct|accept)(?:s|ing)? (?:any|an arbitrary|whichever)\b",
        r"|\b(?:print|output|return)(?:ing)? either(?: one| of them)?(?:[.)]|$| is| will)",
        r"|\b(?:any|either)(?: one|(?: one)? of (?:them|these|those)|(?: \w+){0,2} (?:output|answer|solution)\b.*)?",
        r" (?:will|is|are|can|may|would)(?: \w+){0,3} (?:accepted|acceptable|correct|fine|ok|do|printed|output|returned)\b",
        r"|\b(?:multiple|several|many|more than one)\b.*\b(?:answer|solution)s?\b.*\b(?:choose|pick|write|take) (?:any|either)\b",
        r"|\b(?:multiple|several|many|more than one)\b.*\b(?:print|output|return) (?:just |only )?one(?: of them)?(?:[.)]|$)",
        r"|\bdoes ?n[o']t matter which\b.*\b(?:print|output|return)|\b(?:print|output|return)\w*\b.*\bdoes ?n[o']t matter which",
        r"|\breturns? (?:a random|the \w+ (?:to|of) any)\b|special judge|스페셜 ?저지",
        r"|(?:아무 ?\S*나|아무 \S+ 하나|임의의 (?:하나|것|답|해)|임의로|어느 것이[든나]).*(?:출력|반환|return)|(?:어느|어떤|무엇).*(?:출력|반환)(?:해|하여|하더라)도",
        r"|(?:여러|이상|복수).*(?:중에?서?|면|경우\S*|때\S*),? (?:하나|한 ?가지|한 ?개)[만를]? ?(?:만 )?(?:출력|반환|return)"
    );
    let denial = regex!(
        r"(?i)(?:\bnot|n't|\bnever|\bwithout) (?:\w+ )?(?:print|output|find|return)(?:ing)? any\b"
    );
    any.is_match(sentence) && !denial.is_match(sentence)
}

/// "Print one such way", which another sentence may still narrow down.
fn asks_for_one(sentence: &str, is_function: bool) -> bool {
    let one = regex!(
        r"(?i)\b(?:print|output|find|return|construct|show|present|give) (?:one (?:such|way|of them|possible|valid|example)|such an?|some (?:\w+ ){1,2}(?:with|that|such|which|whose))\b",
        r"|\b(?:to|into|return) an? (?:height-)?balanced\b",
        r"|\b(?:answers?|solutions?) (?:is|are|may|need|might) not (?:be |necessarily )?unique",
        r"|\b(?:may|can|might) be (?:multiple|several|many|more than one) (?:\w+ )?(?:answer|solution)s?\b"
    );
    // A function's statement says "an array" of its only answer.
    let some = regex!(
        r"^(?:Construct |(?:Find|Print|Output) an? (?:\S+ ){1,5}(?:that satisf|satisfying|such that))"
    );
    // Unless it goes on to tell which to print.
    let many = regex!(
        r"(?i)\b(?:multiple|several|more than one|(?:^|are |be )many) (?:\w+ ){0,2}(?:answer|solution|output)s?\b",
        r"|(?:답|해)[이은는가] (?:여러|둘 이상|두 개 이상|유일하지)|여러 (?:개의 |가지 )?정?답"
    );
    let tells = regex!(r"(?i)\b(?:print|output|return|choose|count)\b|출력|반환");
    let is_untold = many.is_match(sentence) && !tells.is_match(&many.replace(sentence, ""));
    is_untold || one.is_match(sentence) || !is_function && some.is_match(sentence)
}

fn settles_the_choice(sentence: &str) -> bool {
    let tie_break = regex!(
        r"(?i)(?:\b(?:multiple|several|many|more than one|ties?|among (?:them|those|these))\b.*",
        r"(?:\b(?:small|larg|great|low|high|earli|lat|short|long)e(?:st|r)|m(?:in|ax)imum|first|last|(?:left|right)most))\b",
        r"|lexicographically|사전 ?순|(?:여러|그 ?중|그런).*가장|\b(?:is|be) unique|uniquely|exactly one (?:\w+ )?(?:answer|solution)"
    );
    tie_break.is_match(sentence)
}

/// "`3 1` is also accepted."
fn accepts_another(sentence: &str) -> bool {
    let also = regex!(
        r"(?i)\balso (?:be )?(?:(?:considered|judged|regarded) (?:as )?)?(?:accepted|acceptable|correct|returned|an? (?:valid|correct|acceptable) (?:answer|output))",
        r"|\b(?:accepted|correct),? (?:too|as well|even if)\b|도 정답"
    );
    also.is_match(sentence)
}

/// The line of an example's explanation which allows another result. "One possible solution" may
/// tell how a number comes about, so it counts only if the result `has_parts`.
pub(super) fn other_answer_in(explanation: &str, has_parts: bool) -> Option<&str> {
    let another = regex!(r"(?i)\b(?:another|other) (?:\w+ )?answers?\b");
    let one = regex!(
        r"(?i)\b(?:one|a|another|other) (?:possible|valid|correct|accepted) (?:answer|solution|output|result)"
    );
    explanation.lines().find(|line| {
        let is_open = one.is_match(line) || frees_order(line) || leaves_the_choice(line);
        accepts_another(line) || another.is_match(line) || has_parts && is_open
    })
}

impl Sections {
    pub fn of_answers(&self) -> impl Iterator<Item = &str> {
        sentences_in([&self.output, &self.prose])
    }

    /// The sentence that allows more than one right answer. Where numbers or letters are compared
    /// loosely, that is why a sample has other answers.
    pub fn many_answers(&self, is_function: bool, is_loose: bool) -> Option<&str> {
        let is_free = |it: &&str| leaves_the_choice(it) || !is_function && frees_order(it);
        let is_open =
            |it: &&str| asks_for_one(it, is_function) && !self.of_answers().any(settles_the_choice);
        let mut remarks = sentences_in([&self.output, &self.remarks]);
        let said = self.of_answers().find(is_free);
        said.or_else(|| self.of_answers().find(is_open))
            .or_else(|| remarks.find(|it| !is_loose && accepts_another(it)))
    }

    pub fn frees_order(&self) -> bool {
        self.of_answers().any(frees_order)
    }

    /// Whether right answers differ in nothing else.
    pub(super) fn frees_only_order(&self) -> bool {
        let chooses =
            regex!(r"(?i)\b(?:cho[os]|select|pick|construct|m(?:in|ax)im|operation|move)");
        let frees_more =
            |it: &str| leaves_the_choice(it) || asks_for_one(it, false) || chooses.is_match(it);
        self.frees_order() && !self.of_answers().any(frees_more)
    }

    /// Whether the items of a result are sets, whose own order means nothing.
    pub fn frees_inner_order(&self) -> bool {
        let sets = regex!(
            r"(?i)\b(?:return|find|list)\b(?: (?:a|an|the|all|every|of|list|array|possible|unique|distinct|different|valid|such))*",
            r" (?:sets|subsets|combinations|groups)\b|^(?:.*, )?group (?:the|all|them)\b|\bsolution set\b.*\bduplicate",
            r"|\border (?:of the (?:triplets|quadruplets)|(?:\w+ ){0,3}(?:within|inside|in) (?:each|a|an|the) \w+)",
            r" (?:does ?n[o']t matter|is (?:not important|irrelevant))",
            r"|\b(?:within|inside|in) (?:each \w+|the lists)\b.*\bany order"
        );
        let ordered = regex!(
            r"(?i)\b(?:each|every) (?:set|subset|combination|group)\b.*\b(?:sorted|(?:ascending|descending|(?:in|de)creasing|same|original) order)"
        );
        self.of_answers().any(|it| sets.is_match(it))
            && !self.of_answers().any(|it| ordered.is_match(it))
    }
}
