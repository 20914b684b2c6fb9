//! Draws as a fuzzer's words, and their mutations.

use std::collections::BTreeSet;

use super::tests::everything;
use super::*;

fn words(numbers: &[i64]) -> Vec<u8> {
    numbers.iter().flat_map(|it| it.to_le_bytes()).collect()
}

fn decoded<T>(bytes: &[u8], generate: impl FnOnce(&mut Choices<'_>) -> T) -> T {
    Choices::decode(bytes, generate).unwrap()
}

#[test]
fn a_recording_as_bytes_gives_the_same_case_and_draws() {
    for index in 0..300 {
        let (case, draws) = Choices::record(2, index, everything).unwrap();
        let (again, redrawn) = Choices::decode_recorded(&draws.to_bytes(), everything).unwrap();
        assert_eq!((again, redrawn.values()), (case, draws.values()));
    }
}

#[test]
fn any_bytes_make_a_valid_case_or_none() {
    let bytes = |c: &mut Choices<'_>| c.list(0..=300, |c| c.number(0..=u8::MAX));
    let inputs = (0..300).map(|index| Choices::generate(3, index, bytes).unwrap());
    let accepted = inputs.filter(|bytes| Choices::decode(bytes, everything).is_ok());
    assert!(accepted.count() > 50);
}

#[test]
fn a_number_stands_in_the_bytes_as_itself() {
    let generate = |c: &mut Choices<'_>| {
        let numbers = (c.int(-1000..=1000), c.number(-9..=i64::MAX));
        (
            numbers,
            c.list(2..=9, |c| c.number(5..=9_u8)),
            c.any_text(1..=1),
        )
    };
    let bytes = words(&[-777, 1 << 40, 3, 9, 5, 7, 1, '{' as i64]);
    let (case, draws) = Choices::decode_recorded(&bytes, generate).unwrap();
    assert_eq!(case, ((-777, 1 << 40), vec![9, 5, 7], "{".to_owned()));
    assert_eq!(draws.to_bytes(), bytes);

    // As a comparison of 32 bits leaves it.
    let mut bytes = words(&[-5]);
    bytes[..4].copy_from_slice(&123_456_789_i32.to_le_bytes());
    assert_eq!(
        decoded(&bytes, |c| c.int(-1_000_000_000..=1_000_000_000)),
        123_456_789
    );
}

#[test]
fn a_draw_that_changes_a_later_range_moves_nothing() {
    let generate = |c: &mut Choices<'_>| {
        let most = c.int(0..=u64::MAX);
        c.int(0..=most);
        c.int(0..=99)
    };
    for most in [0, 1, 300, -1] {
        assert_eq!(decoded(&words(&[most, 0, 42]), generate), 42);
    }
}

#[test]
fn missing_draws_are_the_simplest_until_they_seem_endless() {
    let two = |c: &mut Choices<'_>| (c.int(-5..=5), c.number(-5..=5));
    assert_eq!((decoded(&[], two), decoded(&[3], two)), ((-5, 0), (3, 0)));
    let tries = decoded(&[], |c| (0..9_999).position(|_| c.chance(1, 2)));
    assert!(tries.is_some_and(|tries| tries > 100));
}

type Pairs = (Vec<(i64, i64)>, i64);

/// Only whole items keep the two sides of a pair apart, and the last draw in its place.
fn pairs(c: &mut Choices<'_>) -> Pairs {
    let pair = |c: &mut Choices<'_>| (c.number(0..=9), c.number(100..=109));
    (c.list(1..=4, pair), c.number(0..=999))
}

fn recording(numbers: &[i64]) -> Recording {
    Choices::decode_recorded(&words(numbers), pairs).unwrap().1
}

/// The lists that `change` makes of 1 2 3, by the first of each pair. Changes to bare draws, which
/// are few, are left out.
fn mutants(change: impl Fn(Mutant<'_>) -> Option<Vec<u8>>) -> BTreeSet<Vec<i64>> {
    let host = recording(&[3, 1, 101, 2, 102, 3, 103, 777]);
    let changed = (0..1_000).filter_map(|seed| change(Mutant::of(&host, seed)));
    let is_whole =
        |(items, last): &Pairs| *last == 777 && items.iter().all(|it| it.0 + 100 == it.1);
    let (whole, cut): (Vec<_>, Vec<_>) = changed
        .map(|bytes| decoded(&bytes, pairs))
        .partition(is_whole);
    assert!(whole.len() > 2 * cut.len(), "{} {}", whole.len(), cut.len());
    let firsts = |(items, _): Pairs| items.iter().map(|pair| pair.0).collect();
    whole.into_iter().map(firsts).collect()
}

#[test]
fn whole_items_are_deleted_repeated_and_spliced_within_the_lengths() {
    let deleted = mutants(|mutant| mutant.with_items_deleted());
    let shorter = [vec![1], vec![3], vec![1, 2], vec![1, 3], vec![2, 3]];
    assert_eq!(deleted, BTreeSet::from(shorter));

    let repeated = mutants(|mutant| mutant.with_items_repeated());
    assert!(repeated.contains(&vec![1, 2, 2, 3]) && repeated.contains(&vec![3, 1, 2, 3]));

    let donor = recording(&[2, 8, 108, 9, 109, 777]);
    let spliced = mutants(|mutant| mutant.with_items_from(&donor));
    for wanted in [vec![1, 8, 2, 3], vec![1, 9, 3], vec![1, 2, 8, 9]] {
        assert!(spliced.contains(&wanted), "{wanted:?}");
    }
}

#[test]
fn whole_items_are_swapped_and_moved() {
    let swapped = mutants(|mutant| mutant.with_items_swapped());
    assert!(swapped.contains(&vec![3, 2, 1]) && !swapped.contains(&vec![2, 3, 1]));
    let moved = mutants(|mutant| mutant.with_items_moved());
    assert!(moved.contains(&vec![2, 3, 1]) && moved.contains(&vec![3, 1, 2]));
}

#[test]
fn a_changed_draw_is_another_plain_number_of_its_range() {
    let host = recording(&[1, 5, 105, 777]);
    for seed in 0..500 {
        let bytes = Mutant::of(&host, seed).with_draws_changed().unwrap();
        let again = Choices::decode_recorded(&bytes, pairs).unwrap().1;
        assert_ne!(again.values(), host.values());
        // A new count gives the later draws other ranges.
        let is_count_new = again[0].value != host[0].value;
        let same = if is_count_new {
            WORD_BYTES
        } else {
            bytes.len()
        };
        assert_eq!(again.to_bytes()[..same], bytes[..same]);
    }
}

#[test]
fn no_mutation_of_any_generator_panics_or_makes_an_invalid_case() {
    let recorded = |index| Choices::record(4, index, everything).unwrap().1;
    let mut accepted = 0;
    for seed in 0..300 {
        let (host, donor) = (recorded(seed), recorded(seed + 1));
        let mutant = || Mutant::of(&host, seed);
        let changes = [
            mutant().with_draws_changed(),
            mutant().with_draw_moved(),
            mutant().with_items_swapped(),
            mutant().with_items_moved(),
            mutant().with_items_deleted(),
            mutant().with_items_repeated(),
            mutant().with_items_from(&donor),
        ];
        let cases = changes.iter().flatten();
        accepted += cases
            .flat_map(|bytes| Choices::decode(bytes, everything))
            .count();
    }
    assert!(accepted > 500, "{accepted}");
    assert_eq!(
        Mutant::of(&Recording::default(), 1).with_draws_changed(),
        None
    );
}
