//! Chooses the function to call among those of a source, and learns from its signature.

use std::ops::RangeInclusive;

use super::entry::{Declared, HOLDER, Signature};
use super::source::pattern;
use super::{BuildError, Judge};
use crate::call::{Function, Type};

/// The name that Programmers calls.
const SOLUTION: &str = "solution";
/// The names in a parameter's type that start with a capital, and that the drivers know.
const KNOWN_TYPES: &str = "TreeNode ListNode List Optional Sequence MutableSequence Iterable Tuple Union Any None \
    String Integer Long Double Float Boolean Character Short Byte ArrayList Collection Number Array BigInt \
    Vec Option Box Rc RefCell";
const OTHER_CONTAINERS: &str = "map unordered_map set unordered_set pair dict deque";

impl Declared {
    fn shown(&self) -> String {
        let names = self.parameters.iter().map(|(name, _)| name.as_str());
        format!("{}({})", self.name, Vec::from_iter(names).join(", "))
    }

    /// Test code, which mostly takes nothing, makes no helper of what it tries out.
    fn is_helper_in(&self, all: &[Self]) -> bool {
        all.iter().any(|other| {
            let is_caller =
                other.mentions.contains(&self.name) && !self.mentions.contains(&other.name);
            is_caller
                && other.name != self.name
                && other.name != "main"
                && !other.parameters.is_empty()
        })
    }
}

impl Signature {
    /// The one of `all` to call, with any note. `counts` are the numbers of parameters that fit.
    pub(super) fn choose<'a>(
        &self,
        all: &'a [Declared],
        counts: RangeInclusive<usize>,
    ) -> Result<(&'a Declared, Option<String>), BuildError> {
        let can_be_it = |it: &&Declared| {
            ![&*it.owner, "main"].contains(&&*it.name)
                && !["TreeNode", "ListNode"].contains(&&*it.owner)
        };
        let fits = |it: &&Declared| {
            let most = it.parameters.len();
            (most - it.optional.min(most)..=most).any(|count| counts.contains(&count))
        };
        let is_chosen = |it: &Declared| self.chosen.iter().any(|name| it.is_named(name));
        let is_for_programmers = |it: &Declared| it.name == SOLUTION && it.owner.is_empty();
        let has_known_name = |it: &Declared| it.name == SOLUTION || it.is_named(self.name());
        let has_known_parameters = |it: &Declared| {
            let mut pairs = it
                .parameters
                .iter()
                .zip(&self.interface.function.parameters);
            pairs.all(|((name, _), known)| name.replace('_', "").eq_ignore_ascii_case(&known.name))
        };
        // The last of one name, as that is the definition which stays.
        let mut left: Vec<&Declared> = all.iter().rev().filter(can_be_it).filter(fits).collect();
        let preferences: [&dyn Fn(&Declared) -> bool; 7] = [
            &is_chosen,
            &is_for_programmers,
            &|it| it.owner == HOLDER,
            &|it| !it.is_private,
            &|it| !it.is_helper_in(all),
            &has_known_name,
            &has_known_parameters,
        ];
        for is_preferred in preferences {
            if left.iter().any(|it| is_preferred(it)) {
                left.retain(|it| is_preferred(it));
            }
        }
        let list = |some: &mut dyn Iterator<Item = &Declared>| {
            Vec::from_iter(some.map(Declared::shown)).join(", ")
        };
        if left.iter().any(|it| it.name != left[0].name) {
            return Err(BuildError::Failed(format!(
                "several of its functions fit: {}\nName the one to call with --function NAME",
                list(&mut left.into_iter().rev())
            )));
        }
        let is_sure = |it: &&Declared| is_chosen(it) || has_known_name(it) || !it.is_helper_in(all);
        let Some(found) = left.first().copied().filter(is_sure) else {
            let wanted = Function {
                name: String::new(),
                ..self.interface.function.clone()
            };
            let has = match list(&mut all.iter().filter(can_be_it)).as_str() {
                "" => String::new(),
                has => {
                    format!("\nIt has {has}. A helper is called only if --function NAME names it")
                }
            };
            return Err(BuildError::Failed(format!(
                "it has no entry point: write a method of `{HOLDER}`, or a function `{SOLUTION}`, that takes {wanted}{has}"
            )));
        };
        let is_passed_over = !self.chosen.is_empty() && !is_chosen(found);
        let note = format!(
            "--function names nothing in it that fits, so `{}` was called",
            found.name
        );
        Ok((found, is_passed_over.then_some(note)))
    }

    /// With what `declared`, in the source `text`, adds to it. The error names a type that cannot be passed.
    pub(super) fn fitted(&self, declared: &Declared, text: &str) -> Result<Self, BuildError> {
        let mut own = self.clone();
        let is_reference = self.is_in_place.is_none();
        let gives_nothing = declared.is_void() || is_reference && declared.is_silent;
        own.is_in_place = Some(self.is_in_place == Some(true) || gives_nothing);
        own.judge = Some(if declared.name == SOLUTION {
            &Judge::LIKE_PROGRAMMERS
        } else {
            &Judge::LEETCODE
        });
        own.interface.function.name.clone_from(&declared.name);
        refuse_unknown(&declared.result, text)?;
        let sized =
            declared.parameters.len() - declared.optional > own.interface.function.parameters.len();
        let mut written = declared.parameters.iter();
        for parameter in &mut own.interface.function.parameters {
            let Some((name, kind)) = written.next() else {
                break;
            };
            refuse_unknown(kind, text)?;
            let is_implied = |names: &[&str], field: &str| {
                kind.is_empty()
                    && names.iter().any(|known| name.starts_with(known))
                    && text.contains(field)
            };
            let nodes = if kind.contains("TreeNode") || is_implied(&["root"], ".left") {
                Some(Type::Tree)
            } else if kind.contains("ListNode") || is_implied(&["head"], ".next") {
                Some(Type::LinkedList)
            } else {
                None
            };
            if let Some(nodes) = nodes {
                parameter.kind = parameter.kind.as_nodes(&nodes).ok_or_else(|| {
                    BuildError::Failed(format!(
                        "`{name}` is a {nodes}, but the cases have {} for it: a node cannot be passed by its value",
                        parameter.kind
                    ))
                })?;
            }
            if parameter.name.is_empty() {
                parameter.name.clone_from(name);
            }
            // In C each list is followed by its sizes.
            if sized {
                written.by_ref().take(parameter.kind.levels().0).count();
            }
        }
        Ok(own)
    }
}

/// A name that the source gives to another type is left to its compiler.
fn refuse_unknown(kind: &str, text: &str) -> Result<(), BuildError> {
    let has = |list: &str, name: &str| list.split_whitespace().any(|known| known == name);
    let is_other = |name: &&str| {
        let alias = format!(
            r"\btypedef\b[^;{{]*\b{name}\b|\b(using|type|define|typename|class)\s+{name}\s*[^\s{{:(]|(?m:^){name}\s*="
        );
        name.ends_with("Node") && !has(KNOWN_TYPES, name)
            || has(OTHER_CONTAINERS, name)
            || name.len() > 1
                && name.starts_with(char::is_uppercase)
                && !has(KNOWN_TYPES, name)
                && !pattern(&alias).is_match(text)
    };
    let names = pattern(r"[A-Za-z_]\w*");
    match names
        .find_iter(kind)
        .map(|name| name.as_str())
        .find(is_other)
    {
        Some(name) => Err(BuildError::Failed(format!(
            "its function has the type `{name}`, which cannot be passed. Those that can are integers, reals, \
             booleans, letters, strings, lists, TreeNode and ListNode"
        ))),
        None => Ok(()),
    }
}
