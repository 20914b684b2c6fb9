//! A mutator and a crossover for libFuzzer, which change whole draws and whole items.

use std::cell::RefCell;

use super::focus::{Focus, Host};
use super::hints::{Hints, OwnMutator};
use crate::Choices;
use crate::choices::{Mutant, Recording, unless_rejected};
use crate::engine::catch;

/// Gives a fuzz target a mutator and a crossover that know the generator of a check.
///
/// They insert, delete, repeat and splice whole items, where libFuzzer's own would cut through them.
/// The argument is the check whose `fuzz` the target calls, and is evaluated for each mutation.
///
/// ```ignore
/// #![no_main]
/// libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mine::check().fuzz(bytes, mine::solver));
/// gridcheck::fuzz_mutator!(mine::check());
/// ```
///
/// The fuzz crate needs libfuzzer-sys 0.4.8 or later.
#[macro_export]
macro_rules! fuzz_mutator {
    ($check:expr $(,)?) => {
        ::libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
            $crate::__mutate(
                data,
                size,
                seed,
                ::libfuzzer_sys::fuzzer_mutate,
                |host, hints| $check.mutator().mutate(host, hints, most, seed),
            )
        });
        ::libfuzzer_sys::fuzz_crossover!(|one: &[u8], other: &[u8], out: &mut [u8], seed: u32| {
            let most = out.len();
            $crate::__cross(out, seed, || $check.mutator().cross(one, other, most, seed))
        });
    };
}

thread_local! {
    static FOCUS: RefCell<Focus> = RefCell::default();
}

/// Changes the first `size` bytes of `data`, and gives their new number.
///
/// Only libFuzzer knows the comparisons of the latest run, and any code here would overwrite them.
/// So it is asked for hints first, before `change` even makes the check.
#[doc(hidden)]
pub fn mutate(
    data: &mut [u8],
    size: usize,
    seed: u32,
    own: OwnMutator,
    change: impl FnOnce(&Host, &Hints) -> Option<Vec<u8>>,
) -> usize {
    // libFuzzer's seeds have only 31 bits, and the low ones choose the mutation.
    let dice = seed.wrapping_mul(0x9e37_79b9);
    FOCUS.with_borrow_mut(|focus| {
        let host = focus.host_for(&data[..size], dice);
        let hints = match (dice >> 17).is_multiple_of(4) {
            true => Hints::gather(&host.bytes, seed, own),
            _ => Hints::default(),
        };
        let size = change(host, &hints).map_or(size, |bytes| copy(&bytes, data));
        focus.note_mutant(&data[..size]);
        size
    })
}

/// Mostly gives 0, which declines: libFuzzer would spend half of its runs here.
#[doc(hidden)]
pub fn cross(out: &mut [u8], seed: u32, crossed: impl FnOnce() -> Option<Vec<u8>>) -> usize {
    let crossed = seed.is_multiple_of(8).then(crossed).flatten();
    crossed.map_or(0, |bytes| {
        FOCUS.with_borrow_mut(|focus| focus.note_mutant(&bytes));
        copy(&bytes, out)
    })
}

fn copy(bytes: &[u8], out: &mut [u8]) -> usize {
    out[..bytes.len()].copy_from_slice(bytes);
    bytes.len()
}

/// A check's generator, with its cases thrown away.
#[doc(hidden)]
pub struct Mutator<'a>(Box<dyn Fn(&mut Choices<'_>) + 'a>);

impl<'a> Mutator<'a> {
    pub(in crate::check) fn of<C>(generate: impl Fn(&mut Choices<'_>) -> C + 'a) -> Self {
        Self(Box::new(move |choices| drop(generate(choices))))
    }

    /// `host` with one change, in at most `most` bytes.
    pub fn mutate(&self, host: &Host, hints: &Hints, most: usize, seed: u32) -> Option<Vec<u8>> {
        let fresh = || self.recording(&self.completed(&[], usize::MAX, seed)?);
        let host = host.recording.get_or_init(|| self.recording(&host.bytes));
        let changed = host.as_ref().and_then(|host| {
            let mutant = || Mutant::of(host, seed.into());
            let hinted = hints
                .iter()
                .find_map(|(at, words)| mutant().with_words(at, words));
            let changed = hinted.or_else(|| match seed % 32 {
                0 => Some(Vec::new()),
                1..=2 => mutant().with_items_from(&fresh()?),
                3 => mutant().with_own_items(),
                4..=6 => mutant().with_items_repeated(),
                7..=10 => mutant().with_items_deleted(),
                _ => None,
            });
            changed.or_else(|| mutant().with_draws_changed())
        });
        let completed = changed.and_then(|bytes| self.completed(&bytes, most, seed));
        completed.or_else(|| self.completed(&[], most, seed))
    }

    /// `one` with some items of `other`, in at most `most` bytes.
    pub fn cross(&self, one: &[u8], other: &[u8], most: usize, seed: u32) -> Option<Vec<u8>> {
        let (host, donor) = (self.recording(one)?, self.recording(other)?);
        let crossed = Mutant::of(&host, seed.into()).with_items_from(&donor)?;
        self.completed(&crossed, most, seed)
    }

    fn recording(&self, bytes: &[u8]) -> Option<Recording> {
        let recorded = catch(|| Choices::decode_recorded(bytes, &self.0).ok());
        recorded.ok()?.map(|((), recording)| recording)
    }

    /// A change may call for more draws, or for fewer, or give the later ones other ranges. This has
    /// just those of the case, so that each stands in the bytes as the solver sees it. If the
    /// generator panics, it has those up to there, so that the target meets the panic too.
    fn completed(&self, bytes: &[u8], most: usize, seed: u32) -> Option<Vec<u8>> {
        let generate = |choices: &mut Choices<'_>| catch(|| unless_rejected(|| self.0(choices)));
        let (made, recording) = Choices::complete(bytes, seed.into(), generate);
        if let Ok(Err(_rejected)) = made {
            return None;
        }
        // libFuzzer takes no empty input, and one byte makes the same case where there are no draws.
        let mut bytes = recording.to_bytes();
        bytes.resize(bytes.len().max(1).min(most), 0);
        Some(bytes)
    }
}
