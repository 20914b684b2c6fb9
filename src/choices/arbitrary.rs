//! Values of types that implement `Arbitrary`.
//!
//! Such a type reads its value from bytes. A collection goes on for as long as a byte before each
//! item is odd, and a string for as long as it is UTF-8, so random bytes leave half of them empty.
//! Which bytes decide that shows in how many the type reads. Only those are steered, and the rest
//! keep their habits. Draws record just the bytes, so nothing here affects a replay.

use arbitrary::{Arbitrary, Unstructured};

use super::habits::Interval;
use super::random::Random;
use super::{Choices, Rejected};

/// A type that asks for at most so many bytes beyond its least gets just those.
const FEW_BYTES: usize = 256;
/// What most values of any other type get beyond their least.
const USUAL_BYTES: usize = 512;
/// The same for the one value in `LONG_ONE_IN` whose bytes are nearly all odd, unsteered.
const MOST_BYTES: usize = 4_096;
const LONG_ONE_IN: u64 = 16;
/// Steering takes quadratic time, so it ends once the type has read this many bytes again.
const MOST_REREAD: usize = 8_000;
/// The mean lengths of collections, one of which is chosen for each value.
const MEAN_LENGTHS: [u64; 8] = [2, 4, 6, 8, 12, 16, 24, 32];
/// That of the collections that follow the steered bytes. It must leave bytes for the last field.
const MEAN_OF_THE_REST: u64 = 5;

/// How many bytes a type has read.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Read {
    from_start: usize,
    /// Strings take their lengths from there.
    from_end: usize,
}

type Reader = fn(&[u8]) -> Read;

fn read<T: for<'bytes> Arbitrary<'bytes>>(bytes: &[u8]) -> Read {
    let mut source = Unstructured::new(bytes);
    drop(T::arbitrary(&mut source));
    let unread = source.take_rest();
    let first = unread.as_ptr().addr().wrapping_sub(bytes.as_ptr().addr());
    let from_start = first.min(bytes.len() - unread.len());
    Read {
        from_start,
        from_end: bytes.len() - unread.len() - from_start,
    }
}

impl Choices<'_> {
    /// A value of any type that implements [`arbitrary::Arbitrary`], such as one that derives it.
    /// It shrinks by way of the bytes that it is made from. If the type refuses them, the case is
    /// rejected as by [`assume`](Self::assume).
    pub fn arbitrary<T: for<'bytes> Arbitrary<'bytes>>(&mut self) -> T {
        let mut bytes = self.bytes(T::size_hint(0), read::<T>);
        // Integers are read lowest byte first, and shrinking lowers the first draws most.
        bytes.reverse();
        T::arbitrary(&mut Unstructured::new(&bytes))
            .unwrap_or_else(|_| Rejected::Assumption.raise())
    }

    /// The bytes for a type of that size, the last one first.
    fn bytes(&mut self, (least, most): (usize, Option<usize>), read: Reader) -> Vec<u8> {
        let byte = |choices: &mut Choices<'_>| choices.number(0..=u8::MAX);
        if let Some(most) = most.filter(|&most| most <= least.saturating_add(FEW_BYTES)) {
            return self.list(most..=most, byte);
        }
        let lengths = least..=least.saturating_add(MOST_BYTES);
        let Some(random) = self.random() else {
            return self.list(lengths, byte);
        };
        let mut bytes = match random.up_to(LONG_ONE_IN - 1) {
            0 => long_bytes(random, least, read),
            _ => steered_bytes(random, least + USUAL_BYTES, read),
        };
        bytes.reverse();
        if self.recording.is_some() {
            // They are recorded as the list that a replay draws.
            let mut values = vec![(bytes.len() - least) as u64];
            values.extend(bytes.iter().map(|&byte| u64::from(byte)));
            let mut replay = Choices::replaying_within(&values, values.len());
            replay.recording = self.recording.take();
            replay.list(lengths, byte);
            self.recording = replay.recording;
        }
        bytes
    }
}

/// A habit alone would often give every enum the same variant, so up to `3 / 4` are even draws.
fn random_bytes(random: &mut Random, len: usize) -> Vec<u8> {
    let even_quarters = random.up_to(3);
    let byte = |_| {
        random.renew_habits(MOST_BYTES as u64);
        match random.up_to(3) < even_quarters {
            true => random.up_to(u8::MAX.into()) as u8,
            false => random.place_in(Interval::between(0, u8::MAX.into())) as u8,
        }
    };
    (0..len).map(byte).collect()
}

/// Each change is kept only if the type then reads another number of bytes.
fn steered_bytes(random: &mut Random, len: usize, read: Reader) -> Vec<u8> {
    let mut bytes = random_bytes(random, len);
    let mean = MEAN_LENGTHS[random.up_to(MEAN_LENGTHS.len() as u64 - 1) as usize];
    let mut now = read(&bytes);
    let (mut at, mut reread) = (0, 0);
    // A string stops before a byte that it cannot take, and so does not read it.
    while at <= now.from_start && at + 1 < len && reread < MOST_REREAD {
        if now.from_end > 0 && !bytes[at].is_ascii() && random.up_to(mean) > 0 {
            reread += now.from_start;
            let is_plain = random.up_to(7) > 0;
            if let Some(longer) = extend_string(&mut bytes, at, is_plain, now, read) {
                (now, at) = (longer, at + 2);
                continue;
            }
        }
        let goes_on = random.up_to(mean) > 0;
        if goes_on != (bytes[at] & 1 == 1) {
            reread += now.from_start;
            bytes[at] ^= 1;
            let before = std::mem::replace(&mut now, read(&bytes));
            // A value that takes all the bytes shows no change, and needs something to stop.
            let is_full = now.from_start + now.from_end == len;
            bytes[at] ^= u8::from(now == before && (goes_on || !is_full));
        }
        at += 1;
    }
    if reread >= MOST_REREAD {
        make_mostly_odd(&mut bytes[at..], random, MEAN_OF_THE_REST);
    }
    bytes
}

/// Gives collections about `mean` items, at the price of odd numbers in them.
fn make_mostly_odd(bytes: &mut [u8], random: &mut Random, mean: u64) {
    for byte in bytes {
        *byte = *byte & !1 | u8::from(random.up_to(mean) > 0);
    }
}

/// Makes text of the two bytes from `at` on, if a string stops there. That is so if it reads on
/// alike over two ASCII letters and over one of two bytes, which an enum's tag would tell apart.
fn extend_string(
    bytes: &mut [u8],
    at: usize,
    is_plain: bool,
    now: Read,
    read: Reader,
) -> Option<Read> {
    let old = [bytes[at], bytes[at + 1]];
    let plain = old.map(|byte| byte & 0x7f);
    let accented = [0xc2 | old[0] & 0x1f, 0x80 | old[1] & 0x3f];
    let mut with = |pair: [u8; 2]| {
        bytes[at..at + 2].copy_from_slice(&pair);
        read(bytes)
    };
    let (other, wanted) = if is_plain {
        (accented, plain)
    } else {
        (plain, accented)
    };
    let longer = with(other);
    if longer != now && with(wanted) == longer {
        return Some(longer);
    }
    bytes[at..at + 2].copy_from_slice(&old);
    None
}

/// Bytes for collections of hundreds of items.
fn long_bytes(random: &mut Random, least: usize, read: Reader) -> Vec<u8> {
    let mean = 32 << random.up_to(4);
    let mut bytes = Vec::new();
    while bytes.len() < least + MOST_BYTES {
        let mut more = random_bytes(random, FEW_BYTES + if bytes.is_empty() { least } else { 0 });
        make_mostly_odd(&mut more, random, mean);
        bytes.extend(more);
        // Each open collection takes a zero to close. A value that nests deeper could fill the stack.
        let closed = [bytes.clone(), vec![0; least + FEW_BYTES / 2]].concat();
        if !(bytes.len()..closed.len()).contains(&read(&closed).from_start) {
            break;
        }
    }
    bytes
}
