//! An input's values by name, as a statement's own function takes them and gives them back.
//!
//! A list is a list from 0 on, whatever its first index. A value of queries is a list with one item
//! for each query, which is null where the query's format lacks it.

use std::collections::{BTreeMap, VecDeque};

use itertools::Itertools;

use super::description::{Description, Kind};
use super::evaluate::Scope;
use super::formula::{Counter, Expr, VariableId};
use super::item::{Item, Slot};
use super::layout::{Repeat, nodes_in};
use super::number::Number;
use super::values::Values;
use super::walk::{Walker, walk};
use crate::call::{Value, case_of, values_of};

impl Description {
    /// The values of `names`: for each test case, if one of them belongs to that, and else once.
    pub fn calls_with(&self, names: &[String], input: &str) -> Option<Vec<Vec<Value>>> {
        let places = self.places_of(names)?;
        if self.arguments.is_some() {
            let lines = values_of(input).ok()?;
            return Some(vec![
                places
                    .iter()
                    .map(|&at| lines.get(at).cloned())
                    .collect::<Option<_>>()?,
            ]);
        }
        let values = self.parse(input).ok()?;
        let columns = places.iter().map(|&id| Column::new(self, &values, id));
        let columns: Vec<Column<'_>> = columns.collect::<Option<_>>()?;
        let call = |case| Vec::from_iter(columns.iter().map(|it| it.in_case(case)));
        Some(
            self.cases_of(&places, &values)
                .into_iter()
                .map(call)
                .collect(),
        )
    }

    /// `input` with other values, of which each of those calls has given some.
    pub fn with_changes(
        &self,
        names: &[String],
        input: &str,
        changes: &[Vec<(&str, &Value)>],
    ) -> Result<String, String> {
        let own = self.names();
        let place = |name: &str| {
            let place = own.iter().position(|it| *it == name && !name.is_empty());
            place.ok_or_else(|| format!("the input has no {name}"))
        };
        if self.arguments.is_some() {
            let mut lines = values_of(input).map_err(|(_, why)| why)?;
            for &(name, value) in changes.iter().flatten() {
                lines[place(name)?] = value.clone();
            }
            return Ok(case_of(&lines));
        }
        let old = self.parse(input).map_err(|it| it.to_string())?;
        let cases = self.cases_of(&self.places_of(names).unwrap_or_default(), &old);
        let mut given = BTreeMap::new();
        for (case, changes) in cases.into_iter().zip(changes) {
            for &(name, value) in changes {
                let id = place(name)?;
                given.insert(
                    (id, case.filter(|_| self.is_of_cases(id))),
                    flattened(value).into(),
                );
            }
        }
        let new = Values::new(self);
        let mut changer = Changer {
            description: self,
            old,
            new,
            given,
        };
        walk(&self.layout, &mut changer)?;
        if let Some(((id, _), _)) = changer.given.iter().find(|it| !it.1.is_empty()) {
            return Err(format!(
                "{} has too many items: give its count too",
                own[*id]
            ));
        }
        self.print(&changer.new)
            .ok_or_else(|| "they do not fit the picture".to_owned())
    }

    fn places_of(&self, names: &[String]) -> Option<Vec<usize>> {
        let own = self.names();
        names
            .iter()
            .map(|name| own.iter().position(|it| it == name))
            .collect()
    }

    fn is_of_cases(&self, id: VariableId) -> bool {
        self.variables[id].blocks > usize::from(self.variables[id].is_in_query)
    }

    /// The test case of each call.
    fn cases_of(&self, ids: &[VariableId], values: &Values) -> Vec<Option<i32>> {
        let id = ids.iter().find(|&&id| self.is_of_cases(id));
        let Some(column) = id.and_then(|&id| Column::new(self, values, id)) else {
            return vec![None];
        };
        column
            .indexes_after(&[], &mut Scope::new())
            .map(Some)
            .collect()
    }
}

/// One variable's items.
struct Column<'a> {
    description: &'a Description,
    values: &'a Values,
    id: VariableId,
    /// For each of its indexes, the list that runs over it, if the picture has one.
    lists: Vec<Option<&'a Repeat>>,
}

impl<'a> Column<'a> {
    fn new(description: &'a Description, values: &'a Values, id: VariableId) -> Option<Self> {
        let nodes = nodes_in(&description.layout).into_iter();
        let mut fields = nodes.filter_map(|(node, around)| Some((node.field()?, around)));
        let ((_, indexes), around) = fields.find(|it| it.0.0 == id)?;
        let list = |index: &Expr| {
            around
                .iter()
                .copied()
                .find(|it| *index == Expr::Counter(it.counter))
        };
        let lists = indexes.iter().map(list).collect();
        Some(Self {
            description,
            values,
            id,
            lists,
        })
    }

    fn in_case(&self, case: Option<i32>) -> Value {
        let (case, scope) = (
            case.filter(|_| self.description.is_of_cases(self.id)),
            &mut Scope::new(),
        );
        scope.bind(Counter(0), case.unwrap_or(0));
        self.value(&mut Vec::from_iter(case), scope)
    }

    /// The items alone would not show an empty row, or a last query of another format.
    fn indexes_after(
        &self,
        prefix: &[i32],
        scope: &mut Scope,
    ) -> impl Iterator<Item = i32> + use<> {
        let mut own = self
            .values
            .under(self.id, prefix)
            .map(|it| it.0.index[prefix.len()]);
        let extent = self.lists[prefix.len()].and_then(|list| scope.extent(self.values, list).ok());
        let mut pictured = extent.unwrap_or_default();
        let ends = [
            own.next(),
            own.next_back(),
            pictured.next(),
            pictured.next_back(),
        ];
        let ends = ends.into_iter().flatten().minmax().into_option();
        ends.into_iter().flat_map(|(first, last)| first..=last)
    }

    fn value(&self, prefix: &mut Vec<i32>, scope: &mut Scope) -> Value {
        let Some(list) = self.lists.get(prefix.len()) else {
            return match self.values.get(Slot::new(self.id, prefix)) {
                None => Value::Null,
                Some(Item::Text(text)) => Value::Text(text.to_owned()),
                Some(Item::Number(number)) => Value::Number(number.written(0)),
            };
        };
        let items = self.indexes_after(prefix, scope).map(|at| {
            list.inspect(|list| scope.bind(list.counter, at));
            prefix.push(at);
            let item = self.value(prefix, scope);
            prefix.pop();
            item
        });
        Value::List(items.collect())
    }
}

fn flattened(value: &Value) -> Vec<&Value> {
    match value {
        Value::List(items) => items.iter().flat_map(flattened).collect(),
        Value::Null => Vec::new(),
        item => vec![item],
    }
}

/// Lays out the items that were given, in their order, and the old ones of all other variables.
struct Changer<'a> {
    description: &'a Description,
    old: Values,
    new: Values,
    /// By variable and test case.
    given: BTreeMap<(VariableId, Option<i32>), VecDeque<&'a Value>>,
}

impl Walker for Changer<'_> {
    type Stop = String;

    fn values(&self) -> &Values {
        &self.new
    }

    fn field(&mut self, slot: Slot, _: &[Expr]) -> Result<(), String> {
        let (id, name) = (slot.variable, || self.description.slot_name(slot));
        let case = Some(slot.index[0]).filter(|_| self.description.is_of_cases(id));
        let key = [(id, case), (id, None)]
            .into_iter()
            .find(|key| self.given.contains_key(key));
        let variable = &self.description.variables[id];
        let item = match key.map(|key| self.given.get_mut(&key).and_then(VecDeque::pop_front)) {
            None => self.old.get(slot).map(Item::owned),
            Some(None) => None,
            Some(Some(Value::Text(text))) if variable.is_text() => Some(Item::Text(text.clone())),
            Some(Some(Value::Number(number))) if !variable.is_text() => {
                // A float has more places than it was meant to have.
                let places = variable.places() as usize;
                let real = number
                    .parse::<f64>()
                    .ok()
                    .filter(|_| matches!(variable.kind, Kind::Decimal(..)));
                let written = real.map_or(number.clone(), |real| format!("{real:.places$}"));
                let exact = Number::parse(number).filter(|it| it.1 <= variable.places());
                exact
                    .or(Number::parse(&written))
                    .map(|it| Item::Number(it.0))
            }
            Some(Some(other)) => return Err(format!("{} cannot be {other}", name())),
        };
        self.new
            .set(slot, item.ok_or_else(|| format!("{} is missing", name()))?);
        Ok(())
    }

    fn misfit(&self, what: &Expr) -> String {
        format!("no input has this value of {}", self.description.show(what))
    }
}
