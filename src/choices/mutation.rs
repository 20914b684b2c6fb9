//! Changes to a recording that keep its structure, for a fuzzer and for a climb.
//!
//! Deleting, repeating, inserting and splicing are one operation: some items of a sequence give way
//! to some items of a like one, in the same recording or in another. Its count follows.

use std::ops::Range;

use super::habits::Interval;
use super::random::Random;
use super::words::{place_of, to_bytes};
use super::{Kind, Recording, WORD_BYTES, Word};

/// The bytes of a recording with one change.
pub(crate) struct Mutant<'a> {
    host: &'a Recording,
    random: Random,
}

/// Items that stand in a row.
struct Sequence {
    /// Where each item starts, and where the last one ends.
    cuts: Vec<usize>,
    count: Count,
}

#[derive(Clone, Copy)]
enum Count {
    /// This draw gives it.
    Drawn(usize),
    /// One part, which only another part can replace.
    One,
    /// The items are bare draws.
    Free,
}

impl<'a> Mutant<'a> {
    pub fn of(host: &'a Recording, seed: u64) -> Self {
        let random = Random::new(seed, 0);
        Self { host, random }
    }

    /// Gives one draw another value, or up to a quarter of them.
    pub fn with_draws_changed(mut self) -> Option<Vec<u8>> {
        let last_draw = self.host.words.len().checked_sub(1)?;
        let mut bytes = self.host.to_bytes();
        for _ in 0..=self.mostly_small(last_draw / 4) {
            let at = self.random.up_to(last_draw as u64) as usize;
            put(&mut bytes, at, self.other_word(at));
        }
        Some(bytes)
    }

    fn other_word(&mut self, at: usize) -> Word {
        let (Word { low, place }, last) = (self.host.words[at], self.host[at].max);
        let new = match self.random.up_to(15) {
            0 => Some(place.wrapping_add(1)),
            1 => Some(place.wrapping_sub(1)),
            2 => {
                let other = self.random.up_to(self.host.len() as u64 - 1);
                let other = self.host.words[other as usize];
                Some(other.low.wrapping_add(other.place).wrapping_sub(low))
            }
            3..=5 => {
                let zero = Some(low.wrapping_neg()).filter(|&zero| zero <= last);
                let zero = zero.unwrap_or(0);
                Some(self.random.place_in(Interval { low, zero, last }))
            }
            _ => None,
        };
        let place = new
            .filter(|&new| new <= last && new != place)
            .unwrap_or_else(|| {
                let other = self.random.up_to(last.saturating_sub(1));
                (other + u64::from(other >= place)).min(last)
            });
        Word { low, place }
    }

    /// Moves one draw up or down, by a distance with any number of digits, and at most to its bound.
    pub fn with_draw_moved(mut self) -> Option<Vec<u8>> {
        let at = self
            .random
            .up_to(self.host.words.len().checked_sub(1)? as u64) as usize;
        let (Word { low, place }, last) = (self.host.words[at], self.host[at].max);
        let distance = self.any_size(last).saturating_add(1);
        let place = match self.random.up_to(1) {
            0 => place.saturating_sub(distance),
            _ => place.saturating_add(distance).min(last),
        };
        let mut bytes = self.host.to_bytes();
        put(&mut bytes, at, Word { low, place });
        Some(bytes)
    }

    /// Gives the draws from `at` on the numbers in `bytes`. `None` if that changes no draw, or if one
    /// is out of its range.
    pub fn with_words(self, at: usize, bytes: &[u8]) -> Option<Vec<u8>> {
        let mut words = self.host.words.clone();
        let draws = words.iter_mut().zip(self.host.iter()).skip(at);
        for ((word, draw), &new) in draws.zip(bytes.as_chunks().0) {
            let place = place_of(new, word.low, draw.max);
            let is_plain = Word { place, ..*word }.to_bytes() == new;
            // A comparison of 32 bits leaves the upper half as it was.
            let is_half = new[4..] == word.to_bytes()[4..];
            word.place = Some(place).filter(|&place| place <= draw.max && (is_plain || is_half))?;
        }
        (words != self.host.words).then(|| to_bytes(&words))
    }

    /// Removes some items.
    pub fn with_items_deleted(mut self) -> Option<Vec<u8>> {
        let sequence = Sequence::of(self.host, self.any_span());
        let gone = self.stretch(sequence.len(), 1)?;
        self.replace(&sequence, gone, &[], 0)
    }

    /// Copies some items, next to themselves or to another place, up to many times.
    pub fn with_items_repeated(mut self) -> Option<Vec<u8>> {
        let sequence = Sequence::of(self.host, self.any_span());
        let copied = self.stretch(sequence.len(), 1)?;
        let at = match self.random.up_to(1) {
            0 => copied.end,
            _ => self.random.up_to(sequence.len() as u64) as usize,
        };
        let room = sequence.room(self.host, 0..0).end / copied.len();
        let times = 1 + self.mostly_small(room.checked_sub(1)?);
        let words = self.host.words[sequence.draws(&copied)].repeat(times);
        self.replace(&sequence, at..at, &words, times * copied.len())
    }

    /// Lets two items change places.
    pub fn with_items_swapped(mut self) -> Option<Vec<u8>> {
        let sequence = Sequence::of(self.host, self.any_span());
        let last = sequence.len().checked_sub(1)? as u64;
        let [one, other] = [(); 2].map(|()| self.random.up_to(last) as usize);
        let (first, second) = (one.min(other), one.max(other));
        let parts = [second..second + 1, first + 1..second, first..first + 1];
        let words =
            (first < second).then(|| parts.map(|it| &self.host.words[sequence.draws(&it)]))?;
        self.replace(
            &sequence,
            first..second + 1,
            &words.concat(),
            second + 1 - first,
        )
    }

    /// Takes some items out, and puts them in at another place.
    pub fn with_items_moved(mut self) -> Option<Vec<u8>> {
        let sequence = Sequence::of(self.host, self.any_span());
        let moved = self.stretch(sequence.len(), 1)?;
        let to = self.random.up_to((sequence.len() - moved.len()) as u64) as usize;
        let (first, second) = match to < moved.start {
            true => (to..moved.start, moved),
            false => (moved.clone(), moved.end..to + moved.len()),
        };
        let words = [&second, &first].map(|items| &self.host.words[sequence.draws(items)]);
        let both = first.start..second.end;
        self.replace(&sequence, both.clone(), &words.concat(), both.len())
    }

    /// [`Self::with_items_from`] the host itself.
    pub fn with_own_items(self) -> Option<Vec<u8>> {
        let host = self.host;
        self.with_items_from(host)
    }

    /// Puts some items of `donor` between the host's, or in the place of some.
    pub fn with_items_from(mut self, donor: &Recording) -> Option<Vec<u8>> {
        let span = self.any_span();
        let source = match span {
            Some(span) => {
                let wanted = likeness(self.host, span);
                let alike = (0..donor.spans.len()).filter(|&at| likeness(donor, at) == wanted);
                let alike = Vec::from_iter(alike);
                Some(alike[self.random.up_to(alike.len().checked_sub(1)? as u64) as usize])
            }
            None => None,
        };
        let (into, from) = (Sequence::of(self.host, span), Sequence::of(donor, source));
        let mut taken = self.stretch(from.len(), 1)?;
        let gone = match (into.count, self.random.up_to(3)) {
            (Count::One, _) => 0..1,
            (_, 0) => {
                // The usual crossover: one's head, and the other's tail.
                taken.end = from.len();
                self.random.up_to(into.len() as u64) as usize..into.len()
            }
            (_, 1) => taken.start.min(into.len())..taken.end.min(into.len()),
            _ => self.stretch(into.len(), 0)?,
        };
        let room = into.room(self.host, gone.clone());
        taken.end = taken.end.min(taken.start + room.end);
        self.replace(&into, gone, &donor.words[from.draws(&taken)], taken.len())
    }

    /// A list, a grid or a part. `None` stands for all the draws, which is all that there is to a
    /// generator that marks no spans.
    fn any_span(&mut self) -> Option<usize> {
        let spans = self.host.spans.iter().enumerate();
        let (counted, parts): (Vec<_>, Vec<_>) = spans
            .filter(|(_, span)| matches!(span.kind, Kind::List | Kind::Grid | Kind::Item))
            .partition(|(_, span)| span.kind != Kind::Item);
        let spans = match self.random.up_to(7) {
            0 => return None,
            1 | 2 => parts,
            _ if counted.is_empty() => parts,
            _ => counted,
        };
        let last = spans.len().checked_sub(1)?;
        Some(spans[self.random.up_to(last as u64) as usize].0)
    }

    /// At least `least` neighbours among `len` items.
    fn stretch(&mut self, len: usize, least: usize) -> Option<Range<usize>> {
        let count = least + self.mostly_small(len.checked_sub(least)?);
        let start = self.random.up_to((len - count) as u64) as usize;
        Some(start..start + count)
    }

    fn mostly_small(&mut self, max: usize) -> usize {
        self.any_size(max as u64) as usize
    }

    /// Each number of digits is about as likely as any other.
    fn any_size(&mut self, max: u64) -> u64 {
        let digits = u64::from(u64::BITS - max.leading_zeros());
        let bound = max.unbounded_shr(self.random.up_to(digits) as u32);
        self.random.up_to(bound)
    }

    /// `None` if `sequence` cannot have `count` items, made of `words`, in the place of `gone`.
    fn replace(
        &self,
        sequence: &Sequence,
        gone: Range<usize>,
        words: &[Word],
        count: usize,
    ) -> Option<Vec<u8>> {
        let room = sequence.room(self.host, gone.clone());
        if count < room.start || count > room.end {
            return None;
        }
        let (all, draws) = (&self.host.words, sequence.draws(&gone));
        let mut bytes = to_bytes(&[&all[..draws.start], words, &all[draws.end..]].concat());
        if let Count::Drawn(at) = sequence.count {
            let place = all[at].place + count as u64 - gone.len() as u64;
            put(&mut bytes, at, Word { place, ..all[at] });
        }
        Some(bytes)
    }
}

impl Sequence {
    fn of(recording: &Recording, span: Option<usize>) -> Self {
        let Some((index, span)) = span.map(|index| (index, &recording.spans[index])) else {
            let cuts = Vec::from_iter(0..=recording.len());
            let count = Count::Free;
            return Self { cuts, count };
        };
        if span.kind == Kind::Item {
            let cuts = vec![span.draws.start, span.draws.end];
            let count = Count::One;
            return Self { cuts, count };
        }
        let later = recording.spans[index + 1..].iter();
        let inside = later.take_while(|inner| inner.parent >= Some(index));
        let items = inside.filter(|inner| inner.parent == Some(index));
        Self {
            cuts: items
                .map(|item| item.draws.start)
                .chain([span.draws.end])
                .collect(),
            count: Count::Drawn(span.draws.start),
        }
    }

    fn len(&self) -> usize {
        self.cuts.len() - 1
    }

    fn draws(&self, items: &Range<usize>) -> Range<usize> {
        self.cuts[items.start]..self.cuts[items.end]
    }

    /// The fewest and the most items that may stand in the place of `gone`.
    fn room(&self, recording: &Recording, gone: Range<usize>) -> Range<usize> {
        // However long a list may be, one change at most doubles it, give or take.
        let most_growth = self.len() + 32;
        match self.count {
            Count::Drawn(at) => {
                let (value, max) = (recording[at].value, recording[at].max);
                let growth = (max - value).min(most_growth as u64) as usize;
                gone.len().saturating_sub(value as usize)..gone.len() + growth
            }
            Count::One => gone.len()..gone.len(),
            Count::Free => 0..gone.len() + most_growth,
        }
    }
}

/// Spans are alike if they are of one kind, start with a draw from one range, and as grids have
/// rows of one width.
fn likeness(recording: &Recording, span: usize) -> (Kind, Option<(u64, u64)>, Option<u64>) {
    let span = &recording.spans[span];
    let first = span.draws.clone().next();
    let range = first.map(|at| (recording.words[at].low, recording[at].max));
    let width = first.filter(|_| span.kind == Kind::Grid);
    (span.kind, range, width.map(|at| recording[at + 1].value))
}

fn put(bytes: &mut [u8], at: usize, word: Word) {
    bytes[at * WORD_BYTES..][..WORD_BYTES].copy_from_slice(&word.to_bytes());
}
