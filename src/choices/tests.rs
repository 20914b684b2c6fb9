use std::collections::BTreeSet;

use super::*;

fn five(choices: &mut Choices<'_>) -> Vec<i32> {
    (0..5).map(|_| choices.int(-500..=500)).collect()
}

#[test]
fn a_seed_gives_the_same_draws_everywhere() {
    assert_eq!(
        five(&mut Choices::seeded(1, 0)),
        [-252, -58, -500, -152, -109]
    );
    assert_eq!(
        five(&mut Choices::seeded(1, 1)),
        [276, 212, 187, -425, -449]
    );
}

#[test]
fn a_recording_replays() {
    let (first, draws) = Choices::record(7, 7, five).unwrap();
    let values = draws.values();
    assert_eq!(five(&mut Choices::replaying(&values)), first);
}

#[test]
fn a_replay_stays_in_range_and_ends_with_the_simplest() {
    assert_eq!(
        five(&mut Choices::replaying(&[9999, 3])),
        [500, -497, -500, -500, -500]
    );
}

#[test]
fn spent_bytes_give_the_simplest() {
    let drawn = Choices::with_bytes(&mut Unstructured::new(&[]), |c| {
        (c.int(3..=9), c.chance(9, 10), c.pick(&['a', 'b']))
    });
    assert_eq!(drawn, (3, false, 'a'));
}

#[test]
fn a_generator_that_retries_ends_on_spent_bytes() {
    let drawn = Choices::with_bytes(&mut Unstructured::new(&[]), |c| {
        (0..).map(|_| c.int(0..=1)).find(|&v| v == 1)
    });
    assert_eq!(drawn, Some(1));
}

#[test]
fn the_widest_ranges_work() {
    assert_eq!(
        Choices::replaying(&[u64::MAX]).int(i64::MIN..=i64::MAX),
        i64::MAX
    );
    assert_eq!(Choices::replaying(&[u64::MAX]).int(0..=u64::MAX), u64::MAX);
}

/// The first `count` cases of a seed, with their habits.
fn cases<T>(seed: u64, count: u64, generate: fn(&mut Choices<'_>) -> T) -> impl Iterator<Item = T> {
    (0..count).map(move |index| Choices::generate(seed, index, generate).unwrap())
}

#[track_caller]
fn every_seed_meets<T>(generate: fn(&mut Choices<'_>) -> T, is_wanted: fn(T) -> bool) {
    let missing = (0..20).filter(|&seed| !cases(seed, 2_000, generate).any(is_wanted));
    assert_eq!(Vec::from_iter(missing), [0; 0], "these seeds never met it");
}

#[test]
fn plain_ints_meet_the_edges() {
    const BOUND: i64 = 1_000_000_000;
    fn ints(c: &mut Choices<'_>) -> Vec<i64> {
        (0..c.int(1..=30)).map(|_| c.int(-BOUND..=BOUND)).collect()
    }
    every_seed_meets(ints, |items| items.contains(&0));
    every_seed_meets(ints, |items| items.contains(&-BOUND));
    every_seed_meets(ints, |items| items.contains(&BOUND));
    every_seed_meets(ints, |items| {
        items.windows(2).any(|pair| pair[0] == pair[1])
    });
    every_seed_meets(ints, |items| {
        items.len() >= 10 && items.iter().all(|&item| item > BOUND / 10 * 9)
    });
    every_seed_meets(|c| c.int(i32::MIN..=i32::MAX), |n| n.wrapping_abs() < 0);
    every_seed_meets(|c| c.int(0..=u64::MAX), |n| n.checked_ilog2().is_none());
}

#[test]
fn the_vocabulary_meets_its_own_edges() {
    every_seed_meets(|c| c.number(i128::MIN..=i128::MAX), |n| n == i128::MIN);
    every_seed_meets(
        |c| c.number(0..=u128::MAX),
        |n| n > 1 << 100 && n.count_ones() <= 5,
    );
    every_seed_meets(
        |c| c.list(600..=600, |c| c.number(0..=999)),
        |items| items.iter().all(|&item| item > 900),
    );
    every_seed_meets(|c| c.any_float(), f64::is_nan);
    every_seed_meets(|c| c.any_float(), |x| x == f64::NEG_INFINITY);
    every_seed_meets(|c| c.any_float(), |x| x == 0.0 && x.is_sign_negative());
    every_seed_meets(|c| c.float(0.1..=7.3), |x| x == 7.3);
    every_seed_meets(|c| c.any_text(0..=9), |text| text.contains('ß'));
    every_seed_meets(
        |c| c.text(40..=40, "abc"),
        |text| !text.contains('b') && text.contains("ac"),
    );
    every_seed_meets(
        |c| c.list(60..=60, |c| c.weighted(&[(9, 'a'), (1, 'b')])),
        |items| !items.contains(&'a'),
    );
    every_seed_meets(
        |c| c.tree(30..=30),
        |edges| edges.iter().all(|&(parent, child)| parent + 1 == child),
    );
    every_seed_meets(
        |c| c.permutation(30..=30),
        |order| order.into_iter().eq((0..30).rev()),
    );
}

#[test]
fn chance_keeps_its_odds_in_every_case() {
    let hits = |c: &mut Choices<'_>| (0..300).filter(|_| c.chance(1, 3)).count();
    assert!(cases(1, 200, hits).all(|hits| (60..140).contains(&hits)));
    assert!(
        cases(1, 200, |c| (c.chance(0, 3), c.chance(3, 3))).all(|drawn| drawn == (false, true))
    );
}

#[test]
fn even_draws_are_those_of_a_case_without_habits() {
    for (index, drawn) in (0..).zip(cases(3, 50, |c| c.evenly(five))) {
        assert_eq!(drawn, five(&mut Choices::seeded(3, index)));
    }
}

#[test]
fn no_habit_keeps_a_generator_from_ending() {
    fn nodes(c: &mut Choices<'_>) -> u32 {
        if c.int(0..=2) < 2 {
            1
        } else {
            nodes(c) + nodes(c)
        }
    }
    assert!(cases(1, 500, nodes).max() < Some(1_000));
    let tries = |c: &mut Choices<'_>| (0..5_000).position(|_| c.int(0..=9) == 4);
    assert!(cases(1, 500, tries).all(|tries| tries.is_some()));
}

#[test]
#[should_panic(expected = "divide by zero")]
fn a_generator_that_panics_on_an_edge_value_is_not_run_again() {
    cases(1, 2_000, |c| 1 / c.number(0..=u64::MAX)).for_each(drop);
}

#[test]
fn rejected_tries_are_counted() {
    let mut tries = 0;
    let fourth = |c: &mut Choices<'_>| {
        tries += 1;
        c.assume(tries == 4);
    };
    let mut rejected = 0;
    let made = Choices::with_habits(1, 0).first_accepted(fourth, || rejected += 1);
    assert_eq!((made, rejected), (Ok(()), 3));
}

#[test]
fn a_long_list_lends_a_recursion_no_depth() {
    fn depth(c: &mut Choices<'_>) -> usize {
        (0..).take_while(|_| c.int(0..=2) == 2).count()
    }
    let inside = |c: &mut Choices<'_>| c.list(500..=500, depth).into_iter().max().unwrap();
    let after = |c: &mut Choices<'_>| (c.grid(20..=20, 20..=20, |_| ()), depth(c)).1;
    let depths = cases(1, 100, inside).chain(cases(1, 100, after));
    assert!((300..450).contains(&depths.max().unwrap()));
}

#[test]
#[should_panic(expected = "must fit in memory")]
fn a_length_with_no_real_bound_is_refused() {
    Choices::replaying(&[]).text(0..=usize::MAX, "a");
}

#[test]
fn every_form_of_range_gives_just_its_values() {
    fn all<T: Ord>(generate: fn(&mut Choices<'_>) -> T) -> Vec<T> {
        Vec::from_iter(BTreeSet::from_iter(cases(1, 500, generate)))
    }
    assert_eq!(all(|c| c.number(-1..2)), [-1, 0, 1]);
    assert_eq!(all(|c| c.int(1..3)), [1, 2]);
    assert_eq!(all(|c| c.number(254_u8..)), [254, 255]);
    assert_eq!(all(|c| c.number(..-126_i8)), [-128, -127]);
    assert_eq!(all(|c| c.number(..=1_u64)), [0, 1]);
    assert_eq!(all(|c| c.number('x'..'z')), ['x', 'y']);
    assert_eq!(
        all(|c| c.number('\u{d7ff}'..'\u{e001}')),
        ['\u{d7ff}', '\u{e000}']
    );
    assert_eq!(all(|c| c.list(1..3, |_| ()).len()), [1, 2]);
    assert_eq!(all(|c| c.tree(1..3).len()), [0, 1]);
    assert!(cases(1, 500, |c| c.number(-0.7..0.0_f32)).all(|x| (-0.7..0.0).contains(&x)));
    assert!(cases(1, 500, |c| c.float(0.0..1.0)).all(|x| (0.0..1.0).contains(&x)));
    assert!(cases(1, 500, |c| c.number(..)).all(f32::is_finite));
    every_seed_meets(|c| c.number(..), |n: i64| n == i64::MIN);
    every_seed_meets(|c| c.number(..), |letter: char| letter == '🦀');
    every_seed_meets(|c| c.number(0.0..=1.0), f32::is_subnormal);
}

#[test]
#[should_panic(expected = "a range that is not empty")]
fn a_range_that_ends_at_its_start_is_refused() {
    Choices::replaying(&[]).number(0..0_u8);
}

#[test]
fn types_are_inferred_from_a_range_and_from_its_use() {
    let c = &mut Choices::replaying(&[]);
    let len = c.number(2..=9);
    let wide: u64 = c.number(1 << 40..=1 << 50);
    assert_eq!((c.text(len..=len, "a").as_str(), wide), ("aa", 1 << 40));
    assert_eq!(c.number(3..=9_u8).pow(2) + c.number::<u8>(1..=2), 10);
    assert_eq!(c.float(4.0..=9.0).sqrt(), 2.0);
    assert_eq!([7, 8][c.int(1..=1)], 8);
}

#[test]
fn a_set_and_a_map_have_a_length_in_their_range() {
    assert!(cases(1, 100, |c| c.set(20..30, |c| c.number(0..20))).all(|set| set.len() == 20));
    let maps = cases(1, 300, |c| {
        c.map(2..5, |c| c.number(0..9), |c| c.chance(1, 2))
    });
    assert!(
        BTreeSet::from_iter(maps.map(|map| map.len()))
            .into_iter()
            .eq(2..5)
    );
    assert!(Choices::generate(1, 0, |c| c.set(3..=3, |c| c.chance(1, 2))).is_err());
}

#[test]
fn arbitrary_collections_are_seldom_empty_and_sometimes_long() {
    let values = Vec::from_iter(cases(1, 400, |c| c.arbitrary::<(String, Vec<u32>)>()));
    let texts = Vec::from_iter(values.iter().map(|(text, _)| text.len()));
    let lists = Vec::from_iter(values.iter().map(|(_, items)| items.len()));
    for mut lengths in [texts, lists] {
        lengths.sort_unstable();
        let [quarter, most, all] = [100, 300, 399].map(|rank| lengths[rank]);
        assert!(
            quarter > 0 && most >= 8 && all > 100,
            "{quarter} {most} {all}"
        );
    }
    // Only the bytes that say "one more" were made odd.
    let evens = |items: &[u32]| items.iter().filter(|&item| item % 2 == 0).count();
    let is_half_even = |items: &[u32]| items.len() > 9 && 2 * evens(items) >= items.len();
    assert!(
        values
            .iter()
            .filter(|(_, items)| is_half_even(items))
            .count()
            > 10
    );
}

#[test]
fn the_last_collection_of_a_large_arbitrary_value_is_seldom_empty() {
    type Large = (Vec<u64>, String, Vec<(u32, String)>, Vec<u64>, Vec<u8>);
    let empty = cases(1, 400, |c| c.arbitrary::<Large>().4).filter(Vec::is_empty);
    let empty = empty.count();
    assert!(empty < 130, "{empty}");
}

#[test]
fn an_arbitrary_value_nests_no_deeper_than_a_stack_can() {
    /// The depth of a tree whose nodes hold a `Vec` of nodes.
    struct Depth(usize);
    impl<'a> ::arbitrary::Arbitrary<'a> for Depth {
        fn arbitrary(bytes: &mut Unstructured<'a>) -> ::arbitrary::Result<Self> {
            let children: Vec<Self> = bytes.arbitrary()?;
            Ok(Self(1 + children.iter().fold(0, |most, it| most.max(it.0))))
        }
    }
    let deepest = cases(1, 100, |c| c.arbitrary::<Depth>().0).max().unwrap();
    assert!((100..600).contains(&deepest), "{deepest}");
}

/// Release 0.1.0 recorded these draws and printed these cases.
#[test]
fn kept_draws_still_make_their_cases() {
    let generate = |c: &mut Choices<'_>| {
        let numbers = (c.number(-9..=900), c.float(-1e3..=1e3), c.any_float());
        let (text, pair) = (c.any_text(2..=3), c.arbitrary::<(u16, bool)>());
        let (graph, nested) = (c.graph(2..=4, 1..=2), c.arbitrary::<(Vec<u8>, String)>());
        format!(
            "{numbers:?} {text} {pair:?} {graph:?} {nested:?} {}",
            c.int(1..=9)
        )
    };
    let draws = "906 4 9304014617682378750 4 9223372036854775810 1 72003 989741 25 0 68 68 246 1 0 \
                 0 1 14 31 91 213 124 113 0 204 125 169 93 115 51 209 185 8";
    let draws = Vec::from_iter(draws.split(' ').map(|draw| draw.parse().unwrap()));
    assert_eq!(
        Choices::replay(&draws, generate).unwrap().0,
        "(897, -999.9999999999998, -2.0) \u{12143}\u{f222d}z (17654, false) (3, [(0, 1)]) \
         ([209, 115, 169, 204], \"q\") 9"
    );
    let shrunk = Choices::replay(&[12345, 3, 0, 1, 2], |c| c.strategy(0..100_000));
    assert_eq!(shrunk.unwrap().0, 2959);

    let kept = |draws: &str| Vec::from_iter(draws.split(' ').map(|draw| draw.parse().unwrap()));
    let draws =
        "8093493329009438698 17 65538 1 1 1 65540 4 65538 1 1 1 1 1 1 65552 65544 65538 65537";
    let address = Choices::replay(&kept(draws), |c| c.strategy("[a-z]{1,8}@[a-z]{1,8}"));
    assert_eq!(address.unwrap().0, "aqa@aaaaaa");
    let text = Choices::replay(&kept("3 65 106 55297"), |c| c.any_text(0..20));
    assert_eq!(text.unwrap().0, "\"\n\u{e001}");
    let wide = Choices::replay(&kept("137438953472 2"), |c| c.number::<i128>(..));
    assert_eq!(wide.unwrap().0, -(1 << 100) - 1);
}

/// Draws some of everything, and checks that each is what its method promises.
pub(super) fn everything(c: &mut Choices<'_>) -> String {
    let numbers = (
        c.number(-3..=200_i16),
        c.number(i128::MIN..=5),
        c.number(7..=u128::MAX),
    );
    assert!((-3..=200).contains(&numbers.0) && numbers.1 <= 5 && numbers.2 >= 7);
    let floats = [
        -2.5..=0.3,
        1e300..=f64::MAX,
        0.21..=0.22,
        f64::NEG_INFINITY..=-1.0,
    ]
    .map(|range| {
        let float = c.float(range.clone());
        assert!(range.contains(&float), "{float}");
        float
    });
    let texts = [c.text(1..=4, "é한"), c.any_text(1..=4)];
    assert!(
        texts
            .iter()
            .all(|text| (1..=4).contains(&text.chars().count()))
    );
    let weighted = c.weighted(&[(0, 0), (u32::MAX, 1), (0, 0), (u32::MAX, 2)]);
    assert_ne!(weighted, 0);
    let order = c.permutation(0..=9);
    assert!(
        BTreeSet::from_iter(order.clone())
            .into_iter()
            .eq(0..order.len())
    );
    let grid = c.grid(0..=3, 0..=3, |c| c.chance(1, 3));
    assert!(grid.iter().all(|row| row.len() == grid[0].len()));
    let tree = c.tree(1..=6);
    assert!(
        tree.iter()
            .zip(1..6)
            .all(|(&(parent, child), at)| parent < child && child == at)
    );
    let (count, edges) = c.graph(0..=5, 2..=99);
    let pairs = BTreeSet::from_iter(edges.iter().map(|&(a, b)| (a.min(b), a.max(b))));
    assert!(pairs.len() == edges.len() && edges.len() >= 2);
    assert!(pairs.iter().all(|&(low, high)| low < high && high < count));
    let least = c.int(1..=2);
    let others = (
        c.any_float(),
        c.arbitrary::<Option<u16>>(),
        c.strategy(0..99),
        c.arbitrary::<(String, Vec<bool>)>().0.len(),
        c.map(
            least..4,
            |c| c.number('a'..'e'),
            |c| c.number(-1.0..1.0_f32),
        ),
    );
    c.assume(numbers.0 != 0);
    format!(
        "{:?}",
        (
            numbers, floats, texts, weighted, order, grid, tree, count, edges, others
        )
    )
}

#[test]
fn the_values_alone_give_the_same_case() {
    for (index, case) in (0..).zip(cases(5, 1_000, everything)) {
        let (recorded, draws) = Choices::record(5, index, everything).unwrap();
        let (replayed, again) = Choices::replay(&draws.values(), everything).unwrap();
        assert_eq!((&recorded, &replayed), (&case, &case));
        assert_eq!((again.values(), again.spans), (draws.values(), draws.spans));
    }
}

/// Lists that outlast a stock, and items that interrupt one with a range that is nearly the same.
fn long_lists(c: &mut Choices<'_>) -> Vec<Vec<i64>> {
    fn within(c: &mut Choices<'_>, low: i64, high: i64) -> i64 {
        let number = c.number(low..=high);
        assert!((low..=high).contains(&number), "{number}");
        number
    }
    let now_and_then = |c: &mut Choices<'_>| match c.chance(1, 20) {
        true => within(c, 0, 3) + within(c, 1, 900) + c.evenly(|c| within(c, 0, 900)),
        false => within(c, 0, 900),
    };
    vec![
        c.list(0..=500, |c| within(c, -7, i64::MAX)),
        c.list(0..=60, now_and_then),
        c.list(0..=60, |c| within(c, 5, 9) - within(c, 0, 4)),
        c.grid(0..=9, 0..=20, |c| c.int(0..=9)).concat(),
    ]
}

#[test]
fn a_case_is_the_same_when_recorded_and_after_any_other() {
    let mut reused = Choices::with_habits(0, 0);
    for (index, case) in (0..).zip(cases(6, 400, long_lists)) {
        let (recorded, draws) = Choices::record(6, index, long_lists).unwrap();
        assert_eq!(recorded, case);
        assert_eq!(
            Choices::replay(&draws.values(), long_lists).unwrap().0,
            case
        );
        reused.restart(6, index);
        assert_eq!(long_lists(&mut reused), case);
    }
}

#[test]
fn the_items_of_a_list_meet_the_edges_and_each_other() {
    fn items(c: &mut Choices<'_>) -> Vec<u64> {
        c.list(50..=50, |c| c.number(..))
    }
    every_seed_meets(items, |items| {
        items.contains(&0) && items.contains(&u64::MAX)
    });
    every_seed_meets(items, |items| items[1..].contains(&(1 << 40)));
    every_seed_meets(items, |items| {
        items[40] > 1 << 60 && items[40] == items[37] && items[40] != items[39]
    });
    every_seed_meets(items, |items| {
        items.iter().all(|item| item.count_ones() > 48) && items[0] >> 32 != items[1] >> 32
    });
    // An even case's neighbours are unrelated, also in their halves.
    every_seed_meets(items, |items| {
        let all = BTreeSet::from_iter(
            items
                .iter()
                .flat_map(|item| [item >> 32, item & 0xffff_ffff]),
        );
        all.len() == 100
            && items
                .iter()
                .filter(|&&item| item >> 63 == 1)
                .count()
                .abs_diff(25)
                < 3
    });
    every_seed_meets(
        |c| c.list(9..=9, |c| (c.number(0..1 << 40), c.number(-5..1_i64 << 41))),
        |pairs| {
            pairs[1..]
                .iter()
                .any(|&(a, b)| a == b && a.count_ones() > 9 && a.count_zeros() > 33)
        },
    );
}

#[test]
fn a_number_of_128_bits_echoes_a_narrower_one() {
    every_seed_meets(
        |c| (c.number::<u64>(..), c.number::<u128>(..)),
        |(a, b)| u128::from(a) == b && a > 1 << 63 && a.count_ones() > 9 && a.count_zeros() > 9,
    );
    every_seed_meets(
        |c| (c.number::<i64>(..), c.number::<i128>(..)),
        |(a, b)| i128::from(a) == b && a < 0 && a.count_ones() > 9 && a.count_zeros() > 9,
    );
}

#[test]
fn an_expression_that_is_parsed_once_gives_proptests_own_values() {
    for index in (0..200).chain(0..3) {
        let pattern = format!("[a-c]{{1,9}}(x|{index})");
        // Only a plain `&str` is parsed once.
        let own = Choices::generate(1, index, |c| c.strategy(Box::<str>::from(&*pattern)));
        assert_eq!(Choices::generate(1, index, |c| c.strategy(&*pattern)), own);
    }
}

#[test]
fn any_bytes_give_a_valid_case() {
    let made = cases(1, 500, |c| c.list(0..=200, |c| c.number(0..=u8::MAX))).filter(|bytes| {
        unless_rejected(|| Choices::with_bytes(&mut Unstructured::new(bytes), everything)).is_ok()
    });
    assert!(made.count() > 250);
}

#[test]
fn a_generator_that_rejects_nearly_all_gives_no_case() {
    let rare = |c: &mut Choices<'_>| {
        let is_rare = c.chance(1, 1_000_000);
        c.assume(is_rare);
    };
    assert!(Choices::generate(1, 0, rare).is_err());
    assert_eq!(
        Choices::replay(&[0], rare).unwrap_err(),
        Rejected::Assumption
    );
}

/// Up to `budget` combinations, and whether that was all of them.
fn combinations<T>(budget: usize, generate: fn(&mut Choices<'_>) -> T) -> (Vec<T>, bool) {
    let mut combinations = Combinations::new();
    let tried = std::iter::from_fn(|| combinations.next(generate)).take(budget);
    (
        tried.flatten().map(|(case, _)| case).collect(),
        combinations.was_all(),
    )
}

#[test]
fn every_combination_comes_once() {
    fn count<T: Ord>(generate: fn(&mut Choices<'_>) -> T) -> usize {
        let (cases, was_all) = combinations(10_000, generate);
        let count = cases.len();
        assert!(was_all && BTreeSet::from_iter(cases).len() == count);
        count
    }
    assert_eq!(
        count(|c| c.list(0..=4, |c| c.number(-1..=1))),
        1 + 3 + 9 + 27 + 81
    );
    assert_eq!(count(|c| c.permutation(5..=5)), 120);
    assert_eq!(count(|c| (c.chance(1, 1000), c.number(0..=2_000))), 4_002);
    assert_eq!(count(|_| ()), 1);
}

#[test]
fn combinations_start_small_and_say_when_there_are_more() {
    assert_eq!(
        combinations(6, |c| c.number(-2..=3)),
        (vec![0, 1, -1, 2, -2, 3], true)
    );
    assert!(!combinations(5, |c| c.number(-2..=3)).1);
    let (lists, was_all) = combinations(200, |c| c.list(0..=9, |c| c.number(i64::MIN..=i64::MAX)));
    assert!(!was_all && lists.contains(&vec![0, 1, -1]));
    let (found, was_all) = combinations(20, |c| (0..).find(|_| c.int(0..=1) == 1));
    assert!(!was_all && found.contains(&Some(0)));
}

#[test]
fn combinations_tell_a_recursion_on_zeros_from_a_large_case() {
    fn leaves(c: &mut Choices<'_>) -> u32 {
        if c.chance(2, 3) {
            1
        } else {
            leaves(c) + leaves(c)
        }
    }
    let (trees, was_all) = combinations(50, leaves);
    assert!(!was_all && trees.contains(&1));
    let (lists, _) = combinations(3, |c| c.list(5_000..=5_000, |c| c.chance(1, 2)));
    assert_eq!(lists.len(), 3);
}

#[test]
fn combinations_hold_every_graph() {
    let (graphs, was_all) = combinations(1_000, |c| c.graph(3..=3, 0..=3));
    assert!(was_all);
    assert_eq!(BTreeSet::from_iter(graphs).len(), 1 + 6 + 6 * 4 + 6 * 4 * 2);
}
