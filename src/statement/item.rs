//! One number or string of an input, and where it stands.

use super::description::Kind;
use super::formula::VariableId;
use super::layout::MOST_INDEXES;
use super::number::Number;

/// Unused places are 0.
pub(super) type Index = [i32; MOST_INDEXES];

/// One item of one variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Slot {
    pub variable: VariableId,
    pub index: Index,
}

impl Slot {
    pub fn new(variable: VariableId, indexes: &[i32]) -> Self {
        let mut index = [0; MOST_INDEXES];
        index[..indexes.len()].copy_from_slice(indexes);
        Self { variable, index }
    }

    /// Another variable's item at the same index.
    pub fn beside(self, variable: VariableId) -> Self {
        Self { variable, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Item<T = String> {
    Number(Number),
    Text(T),
}

/// An item of an input's values, which do not keep it in this form.
pub(super) type ItemRef<'a> = Item<&'a str>;

impl From<i128> for Item {
    fn from(whole: i128) -> Self {
        Self::Number(whole.into())
    }
}

impl Item {
    pub fn borrowed(&self) -> ItemRef<'_> {
        match self {
            Self::Number(number) => Item::Number(*number),
            Self::Text(text) => Item::Text(text),
        }
    }
}

impl<'a> ItemRef<'a> {
    pub fn owned(self) -> Item {
        match self {
            Self::Number(number) => Item::Number(number),
            Self::Text(text) => Item::Text(text.to_owned()),
        }
    }

    pub fn text(self) -> Option<&'a str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Number(_) => None,
        }
    }
}

impl<T: AsRef<str>> Item<T> {
    pub fn number(&self) -> Option<Number> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(_) => None,
        }
    }

    pub fn whole(&self) -> Option<i128> {
        self.number()?.whole()
    }

    pub fn written(&self, kind: Kind) -> String {
        match (self, kind) {
            (Self::Number(number), Kind::Decimal(least, _)) => number.written(least),
            (Self::Number(number), Kind::Padded(digits)) => {
                let width = digits as usize + usize::from(*number < Number::ZERO);
                format!("{:0width$}", number.floor())
            }
            (Self::Number(number), _) => number.written(0),
            (Self::Text(text), _) => text.as_ref().to_owned(),
        }
    }
}
