//! Strings whose brackets match. Other letters may stand anywhere among those.

const PAIRS: [[u8; 2]; 3] = [*b"()", *b"[]", *b"{}"];

fn pair_of(letter: u8) -> Option<[u8; 2]> {
    PAIRS.into_iter().find(|pair| pair.contains(&letter))
}

pub(super) fn is_bracket(letter: u8) -> bool {
    pair_of(letter).is_some()
}

pub(super) fn is_balanced(text: &[u8]) -> bool {
    pairs_in(text).is_some()
}

/// The places of each bracket and its partner, the inner ones first. `None` if one has none.
pub(super) fn pairs_in(text: &[u8]) -> Option<Vec<[usize; 2]>> {
    let (mut open, mut pairs) = (Vec::new(), Vec::new());
    for (at, &letter) in text.iter().enumerate() {
        match pair_of(letter) {
            Some([opening, _]) if letter == opening => open.push(at),
            Some([opening, _]) => pairs.push([open.pop().filter(|&it| text[it] == opening)?, at]),
            None => {}
        }
    }
    open.is_empty().then_some(pairs)
}

/// Turns only the brackets that it must, so that a text of opening ones nests as deep as can be.
pub(super) fn balance(text: &mut [u8], alphabet: &[u8]) -> Option<()> {
    let mut places = Vec::from_iter((0..text.len()).filter(|&at| is_bracket(text[at])));
    if places.len() % 2 == 1 {
        text[places.pop()?] = *alphabet.iter().find(|&&it| !is_bracket(it))?;
    }
    let mut awaited = Vec::new();
    for (done, &at) in places.iter().enumerate() {
        let [opening, closing] = pair_of(text[at])?;
        let closes = text[at] == closing || awaited.len() == places.len() - done;
        text[at] = awaited.pop_if(|_| closes).unwrap_or_else(|| {
            awaited.push(closing);
            opening
        });
    }
    Some(())
}
