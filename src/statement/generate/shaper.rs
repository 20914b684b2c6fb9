//! Fills a layout with the items of a shape. What that leaves broken is repaired as in any case.

use std::ops::Range;
use std::rc::Rc;

use super::domain::{Domain, Stage};
use super::maker::{Maker, Miss};
use super::pattern::{Offsets, Pattern, Place, is_wall, sorted, to_and_fro};
use super::shape::{Extent, Kinds, Shape};
use super::usage::{Role, Usage};
use crate::statement::evaluate::Scope;
use crate::statement::formula::{Counter, Expr, VariableId};
use crate::statement::item::{Item, Slot};
use crate::statement::layout::Repeat;
use crate::statement::number::{Number, first_prime};
use crate::statement::values::Values;
use crate::statement::walk::{Walker, walk};

const ROOM_OF_A_NUMBER: u64 = 8;
/// In turns of a rule's loops. A rule over a grid's cells takes several passes to meet.
const LEAST_WORK: u64 = 1_500_000;
const MOST_WORK_ON_LETTERS: u64 = 8_000_000;
/// A field with no more values than this, beside others, is the kind of a query.
const MOST_KINDS: u128 = 4;
/// Above this, the search for a prime is too slow to make for every item of a list.
const MOST_PRIMES: usize = 2_000;

pub(super) struct Shaper<'a, 'c> {
    maker: Maker<'a, 'c>,
    shape: &'a Shape,
    usages: &'a [Usage],
    caps: &'a [i128],
    room: u64,
    used: u64,
    letters: u64,
    /// The largest count or length that each variable has had.
    pub sizes: Vec<i128>,
    /// With no list and no string, it is the numbers that make an input large.
    has_sizes: bool,
    /// By counter: the first value of each open list, and where it stands.
    lists: [(i32, Place); Counter::COUNT as usize],
    /// By variable, for as long as one list lasts.
    domains: Vec<Option<Rc<Domain>>>,
    offsets: Vec<Offsets>,
    last_number: i128,
    last_prime: (i128, i128),
}

impl<'a, 'c> Shaper<'a, 'c> {
    pub fn new(
        maker: Maker<'a, 'c>,
        shape: &'a Shape,
        usages: &'a [Usage],
        caps: &'a [i128],
        room: u64,
    ) -> Self {
        let is_size = |usage: &Usage| matches!(usage.role, Role::Tests | Role::Size(_));
        Self {
            maker,
            shape,
            caps,
            room,
            used: 0,
            letters: 0,
            sizes: vec![0; usages.len()],
            has_sizes: usages.iter().any(is_size),
            lists: [(0, Place::ALONE); _],
            domains: vec![None; usages.len()],
            offsets: usages.iter().map(|_| Offsets::default()).collect(),
            last_number: 0,
            last_prime: (0, 0),
            usages,
        }
    }

    /// Fills the layout, and repairs it with as much work as its size deserves.
    pub fn make(&mut self) -> Result<String, Miss> {
        let description = self.maker.description;
        walk(&description.layout, self)?;
        let turns = LEAST_WORK + self.used + (8 * self.letters).min(MOST_WORK_ON_LETTERS);
        let work = &mut Scope::within(turns);
        match self.maker.repair(work) {
            Err(_) if work.is_spent() => Err(Miss::TooCostly),
            Err(miss) => Err(miss),
            Ok(()) => description.print(&self.maker.values).ok_or(Miss::Misfit),
        }
    }

    fn places(&self, usage: &Usage) -> impl DoubleEndedIterator<Item = Place> {
        let counters = usage.counters.iter();
        counters.map(|counter| self.lists[usize::from(counter.0)].1)
    }

    /// How many items the variable would have if all lists were as long as the open ones.
    fn terms(&self, usage: &Usage) -> u64 {
        let counts = self.places(usage).map(|place| place.of as u64);
        counts.fold(1, u64::saturating_mul)
    }

    fn take_room(&mut self, usage: &Usage, each: u64) -> Result<(), Miss> {
        self.used = self.used.saturating_add(each);
        let fits = self.used.max(self.terms(usage).saturating_mul(each)) <= self.room;
        fits.then_some(()).ok_or(Miss::TooLarge)
    }

    fn domain(&mut self, slot: Slot, usage: &Usage) -> Rc<Domain> {
        let id = slot.variable;
        // A sorted list is spread over the range of its first item.
        let lasts = usage.is_steady || self.maker.variable(slot).order.is_some();
        if let Some(known) = self.domains[id].as_ref().filter(|_| lasts) {
            return Rc::clone(known);
        }
        let domain = Rc::new(self.maker.domain(slot, Stage::Term(self.terms(usage))));
        self.domains[id] = lasts.then(|| Rc::clone(&domain));
        domain
    }

    fn pattern(&self, id: VariableId, usage: &Usage) -> Pattern {
        let mut exceptions = self.shape.exceptions.iter().rev();
        match (exceptions.find(|(own, _)| *own == id), usage.role) {
            (Some(&(_, pattern)), _) => pattern,
            (_, Role::Scalar(which)) => self.shape.scalars[which],
            (_, Role::End(which)) => self.shape.ends[which],
            _ => self.shape.lists,
        }
    }

    /// Whether the shape wants the item to be zero, and it may be, with all the others of its list.
    fn is_zero(&self, slot: Slot, usage: &Usage, domain: &Domain) -> bool {
        let (variable, zero) = (self.maker.variable(slot), Item::from(0));
        self.pattern(slot.variable, usage) == Pattern::Zero
            && self.has_sizes
            && matches!(usage.role, Role::Scalar(_) | Role::End(_) | Role::Item)
            && !(usage.must_differ || usage.helps_to_differ || usage.lane.is_some())
            && !variable.order.is_some_and(|order| order.is_strict)
            && !self.maker.planned.contains_key(&slot)
            && domain.bounds.contains(Number::ZERO)
            && !domain.banned.contains(&zero)
            && domain.options.as_ref().is_none_or(|it| it.contains(&zero))
    }

    fn size(&mut self, slot: Slot, usage: &Usage, low: i128, high: i128) -> Result<i128, Miss> {
        let (id, shape) = (slot.variable, self.shape);
        let extent = match usage.role {
            Role::Size(which) => shape.sizes[which],
            _ => shape.tests,
        };
        let is_first = self.sizes[id] == 0;
        if is_first && self.caps[id] == i128::MAX && self.has_fair_size_before(usage) {
            let description = self.maker.description;
            let unhindered = description.domain(&Values::new(description), slot, 0, Stage::SoFar);
            let most = unhindered.bounds.high;
            if most.is_some_and(|most| most.floor() / 3 > high) {
                return Err(Miss::Squeezed);
            }
        }
        let size = match extent {
            Extent::Most | Extent::Fair => high,
            Extent::Half => high / 2,
            // So many vertices have about `high` pairs.
            Extent::Root if !self.maker.description.graphs.is_empty() => {
                high.max(0).saturating_mul(2).isqrt()
            }
            Extent::Root => high.max(0).isqrt(),
            Extent::Least => low,
        };
        let size = size.min(high).min(self.caps[id]).max(low);
        self.sizes[id] = self.sizes[id].max(size);
        Ok(size)
    }

    fn has_fair_size_before(&self, usage: &Usage) -> bool {
        let in_fair_tests = self.shape.tests == Extent::Fair
            && usage.role != Role::Tests
            && self.usages.iter().any(|other| other.role == Role::Tests);
        in_fair_tests || usage.role == Role::Size(1) && self.shape.sizes[0] == Extent::Fair
    }

    /// Which of `count` kinds the query at `place` is.
    fn kind(&mut self, place: Place, count: usize) -> usize {
        match self.shape.kinds {
            Kinds::Mixed => self.maker.habits.below(count),
            // Statements ask for one of each, or there would be nothing to print.
            Kinds::Only(_) if place.of - place.at <= count => place.of - place.at - 1,
            Kinds::Only(kind) => kind % count,
            Kinds::InPhases(first) => (first + place.at * count / place.of) % count,
        }
    }

    /// How far the item lies above the low end of its range.
    fn offset(&mut self, id: VariableId, usage: &Usage, width: u128) -> u128 {
        let variable = &self.maker.description.variables[id];
        let (place, row) = {
            let mut places = self.places(usage).rev();
            let place = places.next().unwrap_or(Place::ALONE);
            (place, places.next().filter(|_| variable.rank > 1))
        };
        let is_kind = usage.is_in_row && !matches!(usage.role, Role::Scalar(_) | Role::End(_));
        if usage.role == Role::Tag || is_kind && width < MOST_KINDS {
            return self.kind(place, width.min(u32::MAX.into()) as usize + 1) as u128;
        }
        let (mut pattern, choices) = (self.pattern(id, usage), &mut *self.maker.habits.choices);
        if let Some(order) = variable.order {
            let is_strict = order.is_strict || usage.must_differ;
            let above = sorted(pattern, place, width, is_strict, choices);
            return if order.is_falling {
                width - above
            } else {
                above
            };
        }
        let place = match row {
            Some(row) if pattern == Pattern::Winding && width < MOST_KINDS => {
                return width.min(is_wall(row, place).into());
            }
            Some(row) if pattern == Pattern::Winding => to_and_fro(row, place),
            // Each row may be a permutation of its own.
            Some(row) if !usage.must_differ || width >= (row.of * place.of - 1) as u128 => {
                row.with_column(place)
            }
            _ => place,
        };
        let has_room = width >= place.of as u128 - 1;
        if usage.must_differ && has_room {
            let rank = self.offsets[id].rank(pattern, place, choices);
            return sorted(pattern, rank, width, true, choices);
        } else if (usage.must_differ || usage.helps_to_differ) && !has_room {
            pattern = Pattern::Random;
        }
        self.offsets[id].any(pattern, place, width, choices)
    }

    fn number(&mut self, slot: Slot, usage: &Usage, domain: &Domain) -> Result<Item, Miss> {
        let (id, places) = (slot.variable, self.maker.variable(slot).places());
        let (low, mut high) = domain.ends(places);
        let stands_for_size = !self.has_sizes && places == 0;
        if stands_for_size {
            high = high.min(self.caps[id]);
        }
        let (high, pattern) = (high.max(low), self.pattern(id, usage));
        let mut units = match (self.maker.planned.remove(&slot), usage.role) {
            (Some(planned), _) => planned.clamp(low, high),
            (_, Role::Tests | Role::Size(_)) => self.size(slot, usage, low, high)?,
            (_, Role::End(1)) if pattern == Pattern::Next => {
                self.last_number.saturating_add(1).clamp(low, high)
            }
            _ => {
                let (width, (lane, lanes)) = (high.abs_diff(low), usage.lane.unwrap_or((0, 1)));
                let offset = self.offset(id, usage, width.saturating_sub(lanes - 1) / lanes);
                low.saturating_add_unsigned((offset * lanes + lane).min(width))
            }
        };
        let wants_prime = pattern == Pattern::Prime
            && units == high
            && matches!(usage.role, Role::Scalar(_) | Role::Item)
            && (usage.is_steady || self.terms(usage) <= MOST_PRIMES as u64);
        if domain.is_prime || wants_prime && !usage.must_differ {
            units = self.prime_near(units, low, high);
        }
        units = domain.allowed_near(units, places);
        if stands_for_size {
            self.sizes[id] = self.sizes[id].max(units);
        }
        self.last_number = units;
        Ok(Item::Number(Number::from_units(units, places)))
    }

    fn prime_near(&mut self, number: i128, low: i128, high: i128) -> i128 {
        if self.last_prime.0 != number {
            let below = (low.max(2)..=number).rev();
            let prime = first_prime(below, number.max(2)..=high);
            self.last_prime = (number, prime.unwrap_or(number));
        }
        self.last_prime.1
    }

    fn string(&mut self, slot: Slot, usage: &Usage, domain: &Domain) -> Result<Item, Miss> {
        let id = slot.variable;
        let letters = domain.alphabet().ok_or(Miss::NoLetters(id))?;
        // A start or a goal is put in by repair.
        let mut letters = self.maker.least_counted(letters.to_vec());
        // A dot is the usual open cell, and the low end of every pattern.
        let is_line = self.maker.variable(slot).is_whole_line;
        letters.sort_by_key(|&it| (is_line && it == b' ', it != b'.', it != b'#', it));
        let (low, high) = domain.ends(0);
        let length = domain.allowed_near(self.size(slot, usage, low, high.max(low))?, 0);
        self.take_room(usage, u64::try_from(length).unwrap_or(u64::MAX))?;
        self.letters += length as u64;

        let row = self.places(usage).next_back().unwrap_or(Place::ALONE);
        let (of, width) = (length as usize, letters.len() as u128 - 1);
        let (pattern, choices) = (self.pattern(id, usage), &mut *self.maker.habits.choices);
        let mut letter = |at| {
            let place = Place { at, of };
            letters[match pattern {
                Pattern::Winding if row.of > 1 => width.min(is_wall(row, place).into()),
                Pattern::Alternating => width.min((at + row.at) as u128 % 2),
                // A palindrome.
                Pattern::Hill => at.min(of - 1 - at) as u128 % (width + 1),
                _ => self.offsets[id].any(pattern, place, width, choices),
            } as usize]
        };
        let mut text: Vec<u8> = (0..of).map(&mut letter).collect();
        if (usage.must_differ || pattern == Pattern::Counting) && row.of > 1 && letters.len() > 1 {
            // Its last letters spell the number of its row.
            let (mut number, mut most) = (row.at, row.of - 1);
            for letter in text.iter_mut().rev() {
                if most > 0 {
                    *letter = letters[number % letters.len()];
                }
                (number, most) = (number / letters.len(), most / letters.len());
            }
        }
        // Repair would take a space from the ends too, but too slowly for many lines.
        if is_line && of > 0 {
            for end in [0, of - 1] {
                if text[end] == b' ' {
                    text[end] = letters[0];
                }
            }
        }
        Ok(Item::Text(text.into_iter().map(char::from).collect()))
    }
}

impl Walker for Shaper<'_, '_> {
    type Stop = Miss;

    fn values(&self) -> &Values {
        &self.maker.values
    }

    fn field(&mut self, slot: Slot, _: &[Expr]) -> Result<(), Miss> {
        let usage = &self.usages[slot.variable];
        let domain = self.domain(slot, usage);
        self.take_room(usage, ROOM_OF_A_NUMBER)?;
        let item = match domain.fitting_options().count().checked_sub(1) {
            _ if self.is_zero(slot, usage, &domain) => Item::from(0),
            Some(width) => {
                let at = self.offset(slot.variable, usage, width as u128) as usize;
                let option = domain.fitting_options().nth(at);
                option.ok_or(Miss::Misfit)?.clone()
            }
            None if self.maker.variable(slot).is_text() => self.string(slot, usage, &domain)?,
            None => self.number(slot, usage, &domain)?,
        };
        self.maker.add(slot, item)
    }

    fn list(&mut self, list: &Repeat, items: Range<i32>, scope: &Scope) -> Result<(), Miss> {
        let of = items.len();
        if of as u64 * ROOM_OF_A_NUMBER > self.room {
            return Err(Miss::TooLarge);
        }
        self.lists[usize::from(list.counter.0)] = (items.start, Place { at: 0, of });
        self.domains.fill(None);
        let form = Some(self.shape.graph);
        self.maker.plan_graphs(list, items, scope, form);
        Ok(())
    }

    fn item(&mut self, list: &Repeat, at: i32) -> Result<(), Miss> {
        let (first, place) = &mut self.lists[usize::from(list.counter.0)];
        place.at = (at - *first) as usize;
        // An item may be empty, and must still use up the room.
        self.used += 1;
        (self.used <= self.room).then_some(()).ok_or(Miss::TooLarge)
    }

    fn misfit(&self, _: &Expr) -> Miss {
        Miss::TooLarge
    }
}
