//! A module of a Rust solution: reads each call's arguments by their types, and reports its result.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::Write as _;
use std::rc::Rc;

/// A tree with more nodes than this has a cycle.
const MOST_NODES: usize = 1_000_000;

/// What is left of the input, which is JSON without spaces.
pub struct Reader(std::iter::Peekable<std::str::Chars<'static>>);

impl Reader {
    pub fn of_input() -> Self {
        let mut input = String::new();
        std::io::Read::read_to_string(&mut std::io::stdin(), &mut input).expect("text");
        Reader(Box::leak(input.into_boxed_str()).chars().peekable())
    }

    pub fn has_more_lines(&mut self) -> bool {
        self.take('\n');
        self.0.peek().is_some()
    }

    pub fn take(&mut self, letter: char) -> bool {
        self.0.next_if_eq(&letter).is_some()
    }

    /// Whether the open list has another item.
    pub fn more(&mut self) -> bool {
        self.take(',') || !self.take(']')
    }

    /// The next value, after what parts it from the last one.
    pub fn argument<T: Argument>(&mut self) -> T {
        let _ = self.take('\n') || self.take(',');
        T::read(self).unwrap_or_else(|| {
            let kind = std::any::type_name::<T>();
            eprintln!(
                "[it cannot be called] the case has another kind of value for {}",
                kind
            );
            std::process::exit(1)
        })
    }

    fn word(&mut self) -> String {
        std::iter::from_fn(|| self.0.next_if(|letter| !",]\n".contains(*letter))).collect()
    }
}

pub trait Argument: Sized {
    fn read(input: &mut Reader) -> Option<Self>;
}

pub trait Answer {
    fn write(&self) -> String;
}

pub fn report(line: String) {
    let path = std::env::var("GRIDCHECK_RESULT").expect("a descriptor");
    let file = std::fs::OpenOptions::new()
        .append(true)
        .open(format!("/proc/self/fd/{}", path));
    file.and_then(|mut file| file.write_all((line + "\n").as_bytes()))
        .expect("room for the result");
}

pub fn list(items: impl Iterator<Item = String>) -> String {
    let mut text = String::from("[");
    for (at, item) in items.enumerate() {
        text += if at == 0 { "" } else { "," };
        text += &item;
    }
    text + "]"
}

macro_rules! plain {
    ($($kind:ty)*) => {$(
        impl Argument for $kind {
            fn read(input: &mut Reader) -> Option<Self> {
                input.word().parse().ok()
            }
        }
        impl Answer for $kind {
            fn write(&self) -> String {
                format!("{:?}", self)
            }
        }
    )*};
}
plain!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 bool);

impl Argument for String {
    fn read(input: &mut Reader) -> Option<Self> {
        input.0.next_if_eq(&'"')?;
        let mut text = String::new();
        while !input.take('"') {
            text.push(if input.take('\\') && input.take('u') {
                let digits: String = input.0.by_ref().take(4).collect();
                u8::from_str_radix(&digits, 16).ok()?.into()
            } else {
                input.0.next()?
            });
        }
        Some(text)
    }
}

impl Argument for char {
    fn read(input: &mut Reader) -> Option<Self> {
        String::read(input)?.parse().ok()
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn read(input: &mut Reader) -> Option<Self> {
        input.0.next_if_eq(&'[')?;
        std::iter::from_fn(|| input.more().then(|| T::read(input))).collect()
    }
}

impl Answer for () {
    fn write(&self) -> String {
        "null".to_owned()
    }
}

impl Answer for str {
    fn write(&self) -> String {
        let escaped = self.chars().map(|letter| match letter {
            '"' | '\\' | '\0'..='\x1f' => format!("\\u{:04x}", letter as u32),
            _ => letter.to_string(),
        });
        format!("\"{}\"", escaped.collect::<String>())
    }
}

impl Answer for String {
    fn write(&self) -> String {
        self.as_str().write()
    }
}

impl Answer for char {
    fn write(&self) -> String {
        self.to_string().write()
    }
}

impl<T: Answer + ?Sized> Answer for &T {
    fn write(&self) -> String {
        (**self).write()
    }
}

impl<T: Answer> Answer for Vec<T> {
    fn write(&self) -> String {
        list(self.iter().map(T::write))
    }
}

impl<T: Answer, const COUNT: usize> Answer for [T; COUNT] {
    fn write(&self) -> String {
        list(self.iter().map(T::write))
    }
}

/// The judge's `ListNode`, which the solution's own module defines.
pub trait Link: Sized {
    fn of(value: i32, next: Option<Box<Self>>) -> Self;
    fn parts(&self) -> (i32, &Option<Box<Self>>);
}

impl<T: Link> Argument for Option<Box<T>> {
    fn read(input: &mut Reader) -> Option<Self> {
        let values = Vec::<i32>::read(input)?.into_iter();
        Some(values.rfold(None, |next, value| Some(Box::new(T::of(value, next)))))
    }
}

impl<T: Link> Answer for Option<Box<T>> {
    fn write(&self) -> String {
        let nodes = std::iter::successors(self.as_ref(), |node| node.parts().1.as_ref());
        list(nodes.map(|node| node.parts().0.to_string()))
    }
}

pub type Child<T> = Option<Rc<RefCell<T>>>;

/// The judge's `TreeNode`, likewise.
pub trait Tree: Sized {
    fn of(value: i32) -> Self;
    fn parts(&mut self) -> (i32, [&mut Child<Self>; 2]);
}

impl<T: Tree> Argument for Child<T> {
    fn read(input: &mut Reader) -> Option<Self> {
        input.0.next_if_eq(&'[')?;
        let (mut root, mut places) = (None, VecDeque::<(Rc<RefCell<T>>, usize)>::new());
        while input.more() {
            let value = input.word().parse().ok();
            let node = value.map(|value| Rc::new(RefCell::new(T::of(value))));
            match places.pop_front() {
                Some((parent, side)) => *parent.borrow_mut().parts().1[side] = node.clone(),
                None => root = root.or(node.clone()),
            }
            places.extend((0..2).filter_map(|side| Some((node.clone()?, side))));
        }
        Some(root)
    }
}

impl<T: Tree> Answer for Child<T> {
    fn write(&self) -> String {
        let (mut waiting, mut values) = (VecDeque::from(vec![self.clone()]), Vec::new());
        while let Some(node) = waiting.pop_front() {
            if values.len() > MOST_NODES {
                return "a tree with a cycle".to_owned();
            }
            values.push(node.map(|node| {
                let mut node = node.borrow_mut();
                let (value, children) = node.parts();
                waiting.extend(children.iter().map(|child| (**child).clone()));
                value
            }));
        }
        while values.last() == Some(&None) {
            values.pop();
        }
        let written = |value: &Option<i32>| value.map_or(().write(), |value| value.write());
        list(values.iter().map(written))
    }
}
