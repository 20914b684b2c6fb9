//! Regular expressions as strategies. proptest parses a `&str` again for each value, which takes
//! several times as long as making the value.
//!
//! A strategy need not be `'static`, so `Any` cannot tell whether it is a `&str`.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::mem::{ManuallyDrop, transmute_copy};
use std::rc::Rc;

use proptest::strategy::Strategy;
use proptest::string::{RegexGeneratorStrategy, string_regex};

/// A generator may make a new expression for each case.
const MOST_PARSED: usize = 64;

type Parsed = Rc<RegexGeneratorStrategy<String>>;

thread_local! {
    static PARSED: RefCell<Vec<(String, Parsed)>> = const { RefCell::new(Vec::new()) };
}

/// A strategy with the same values, if `strategy` is a valid expression.
#[inline]
pub(super) fn parsed<S: Strategy>(strategy: &S) -> Option<Parsed> {
    if typeid::of::<S>() != typeid::of::<&str>() {
        return None;
    }
    // SAFETY: `S` is a `&str`, which lives at least as long as this borrow of it.
    parse(unsafe { transmute_copy::<S, &str>(strategy) })
}

/// `text` as the value of a strategy that [`parsed`] has taken.
#[inline]
pub(super) fn value_of<S: Strategy>(text: String) -> S::Value {
    assert!(typeid::of::<S::Value>() == typeid::of::<String>());
    // SAFETY: The two types are one, as `String` has no lifetimes, and only the copy is dropped.
    unsafe { transmute_copy::<String, S::Value>(&ManuallyDrop::new(text)) }
}

fn parse(pattern: &str) -> Option<Parsed> {
    PARSED.with_borrow_mut(|all| {
        if let Some((_, parsed)) = all.iter().find(|(known, _)| known == pattern) {
            return Some(Rc::clone(parsed));
        }
        let parsed = Rc::new(string_regex(pattern).ok()?);
        if all.len() == MOST_PARSED {
            all.clear();
        }
        all.push((pattern.to_owned(), Rc::clone(&parsed)));
        Some(parsed)
    })
}
