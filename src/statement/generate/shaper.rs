//! Fills a layout with the items of a shape. What that leaves broken is repaired as in any case.

use std::rc::Rc;

use super::domain::{Domain, domain_of_term};
use super::parts::{Part, Role};
use super::pattern::{Offsets, Pattern, Place, is_wall, sorted, to_and_fro};
use super::shape::{Extent, Kinds, Shape};
use super::{Maker, Miss, domain_so_far, ends};
use crate::statement::description::{Kind, Repeat};
use crate::statement::evaluate::Scope;
use crate::statement::formula::{Counter, Expr, VariableId};
use crate::statement::number::{Number, is_prime};
use crate::statement::values::{Item, Slot, Values, Walker};

const ROOM_OF_A_NUMBER: u64 = 8;
/// In turns of a rule's loops. A rule over a grid's cells takes several passes to meet.
const LEAST_WORK: u64 = 1_500_000;
const MOST_WORK_ON_LETTERS: u64 = 8_000_000;
/// A field with no more values than this, beside others, is the kind of a query.
const MOST_KINDS: u128 = 4;
/// Above this, the search for a prime is too slow to make for every item of a list.
const MOST_PRIMES: usize = 2_000;

pub(super) enum Stop {
    /// A size that was to be [`Extent::Fair`] left too little for a later one.
    Squeezed,
    /// The rules took too long to check, as one over all pairs does.
    TooCostly,
    Missed(Miss),
}

pub(super) struct Shaper<'a, 'c> {
    maker: Maker<'a, 'c>,
    shape: &'a Shape,
    parts: Rc<[Part]>,
    caps: &'a [i128],
    room: u64,
    used: u64,
    letters: u64,
    sizes: Vec<i128>,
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
    pub fn new(maker: Maker<'a, 'c>, shape: &'a Shape, caps: &'a [i128], room: u64) -> Self {
        let parts: Rc<[Part]> = maker.description.parts().into();
        let is_size = |part: &Part| matches!(part.role, Role::Tests | Role::Size(_));
        Self {
            maker,
            shape,
            caps,
            room,
            used: 0,
            letters: 0,
            sizes: vec![0; parts.len()],
            has_sizes: parts.iter().any(is_size),
            lists: [(0, Place::ALONE); _],
            domains: vec![None; parts.len()],
            offsets: parts.iter().map(|_| Offsets::default()).collect(),
            last_number: 0,
            last_prime: (0, 0),
            parts,
        }
    }

    /// Also gives each variable's size, and how much work its rules deserve.
    pub fn finish(self) -> (Maker<'a, 'c>, Vec<i128>, u64) {
        let work = LEAST_WORK + self.used + (8 * self.letters).min(MOST_WORK_ON_LETTERS);
        (self.maker, self.sizes, work)
    }

    fn places(&self, part: &Part) -> impl DoubleEndedIterator<Item = Place> {
        let counters = part.counters.iter();
        counters.map(|counter| self.lists[usize::from(counter.0)].1)
    }

    /// How many items the variable would have if all lists were as long as the open ones.
    fn terms(&self, part: &Part) -> u64 {
        let counts = self.places(part).map(|place| place.of as u64);
        counts.fold(1, u64::saturating_mul)
    }

    fn take_room(&mut self, part: &Part, each: u64) -> Result<(), Stop> {
        self.used = self.used.saturating_add(each);
        let fits = self.used.max(self.terms(part).saturating_mul(each)) <= self.room;
        fits.then_some(()).ok_or(Stop::Missed(Miss::TooLarge))
    }

    fn domain(&mut self, slot: Slot, part: &Part) -> Rc<Domain> {
        let id = slot.variable;
        // A sorted list is spread over the range of its first item.
        let lasts = part.is_steady || self.maker.description.variables[id].order.is_some();
        if let Some(known) = self.domains[id].as_ref().filter(|_| lasts) {
            return Rc::clone(known);
        }
        let (branch, terms) = (self.maker.branch(slot), self.terms(part));
        let Maker {
            description,
            values,
            ..
        } = &self.maker;
        let domain = Rc::new(domain_of_term(description, values, slot, branch, terms));
        self.domains[id] = lasts.then(|| Rc::clone(&domain));
        domain
    }

    fn pattern(&self, id: VariableId, part: &Part) -> Pattern {
        let mut exceptions = self.shape.exceptions.iter().rev();
        match (exceptions.find(|(own, _)| *own == id), part.role) {
            (Some(&(_, pattern)), _) => pattern,
            (_, Role::Scalar(which)) => self.shape.scalars[which],
            (_, Role::End(which)) => self.shape.ends[which],
            _ => self.shape.lists,
        }
    }

    fn size(&mut self, slot: Slot, part: &Part, low: i128, high: i128) -> Result<i128, Stop> {
        let (id, shape) = (slot.variable, self.shape);
        let extent = match part.role {
            Role::Size(which) => shape.sizes[which],
            _ => shape.tests,
        };
        let is_first = self.sizes[id] == 0;
        if is_first && self.caps[id] == i128::MAX && self.has_fair_size_before(part) {
            let description = self.maker.description;
            let unhindered = domain_so_far(description, &Values::new(description), slot, 0);
            if unhindered
                .bounds
                .high
                .is_some_and(|most| most.floor() / 3 > high)
            {
                return Err(Stop::Squeezed);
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

    fn has_fair_size_before(&self, part: &Part) -> bool {
        let in_fair_tests = self.shape.tests == Extent::Fair
            && part.role != Role::Tests
            && self.parts.iter().any(|other| other.role == Role::Tests);
        in_fair_tests || part.role == Role::Size(1) && self.shape.sizes[0] == Extent::Fair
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
    fn offset(&mut self, id: VariableId, part: &Part, width: u128) -> u128 {
        let variable = &self.maker.description.variables[id];
        let (place, row) = {
            let mut places = self.places(part).rev();
            let place = places.next().unwrap_or(Place::ALONE);
            (place, places.next().filter(|_| variable.rank > 1))
        };
        let is_kind = part.is_in_row && !matches!(part.role, Role::Scalar(_) | Role::End(_));
        if part.role == Role::Tag || is_kind && width < MOST_KINDS {
            return self.kind(place, width.min(u32::MAX.into()) as usize + 1) as u128;
        }
        let (mut pattern, choices) = (self.pattern(id, part), &mut *self.maker.habits.choices);
        if let Some(order) = variable.order {
            let offset = sorted(
                pattern,
                place,
                width,
                order.is_strict || part.must_differ,
                choices,
            );
            return if order.is_falling {
                width - offset
            } else {
                offset
            };
        }
        let place = match row {
            Some(row) if pattern == Pattern::Winding && width < MOST_KINDS => {
                return width.min(is_wall(row, place).into());
            }
            Some(row) if pattern == Pattern::Winding => to_and_fro(row, place),
            // Each row may be a permutation of its own.
            Some(row) if !part.must_differ || width >= (row.of * place.of - 1) as u128 => {
                row.with_column(place)
            }
            _ => place,
        };
        let has_room = width >= place.of as u128 - 1;
        if part.must_differ && has_room {
            return self.offsets[id].different(pattern, place, width, choices);
        } else if (part.must_differ || part.helps_to_differ) && !has_room {
            pattern = Pattern::Random;
        }
        self.offsets[id].any(pattern, place, width, choices)
    }

    fn number(&mut self, slot: Slot, part: &Part, domain: &Domain) -> Result<Item, Stop> {
        let id = slot.variable;
        let places = self.maker.description.variables[id].kind.places();
        let (low, mut high) = ends(domain, places);
        let stands_for_size = !self.has_sizes && places == 0;
        if stands_for_size {
            high = high.min(self.caps[id]);
        }
        let (high, pattern) = (high.max(low), self.pattern(id, part));
        let mut units = match (self.maker.planned.remove(&slot), part.role) {
            (Some(planned), _) => planned.clamp(low, high),
            (_, Role::Tests | Role::Size(_)) => self.size(slot, part, low, high)?,
            (_, Role::End(1)) if pattern == Pattern::Next => {
                self.last_number.saturating_add(1).clamp(low, high)
            }
            _ => {
                let (width, (lane, lanes)) = (high.abs_diff(low), part.lane.unwrap_or((0, 1)));
                let offset = self.offset(id, part, width.saturating_sub(lanes - 1) / lanes);
                low.saturating_add_unsigned((offset * lanes + lane).min(width))
            }
        };
        let wants_prime = pattern == Pattern::Prime
            && units == high
            && matches!(part.role, Role::Scalar(_) | Role::Item)
            && (part.is_steady || self.terms(part) <= MOST_PRIMES as u64);
        if domain.is_prime || wants_prime && !part.must_differ {
            units = self.prime_near(units, low, high);
        }
        if stands_for_size {
            self.sizes[id] = self.sizes[id].max(units);
        }
        self.last_number = units;
        Ok(Item::Number(Number::from_units(units, places)))
    }

    fn prime_near(&mut self, number: i128, low: i128, high: i128) -> i128 {
        if self.last_prime.0 != number {
            let below = (low.max(2)..=number).rev().take(2_000);
            let mut near = below.chain((number.max(2)..=high).take(2_000));
            let prime = near.find(|&near| is_prime(near) == Some(true));
            self.last_prime = (number, prime.unwrap_or(number));
        }
        self.last_prime.1
    }

    fn string(&mut self, slot: Slot, part: &Part, domain: &Domain) -> Result<Item, Stop> {
        let (id, description) = (slot.variable, self.maker.description);
        let no_letters = || Stop::Missed(Miss::NoLetters(description.variables[id].name.clone()));
        let mut letters = domain
            .letters
            .clone()
            .filter(|it| !it.is_empty())
            .ok_or_else(no_letters)?;
        // A start or a goal is put in by repair.
        if !letters
            .iter()
            .all(|letter| description.counted_letters.contains(letter))
        {
            letters.retain(|letter| !description.counted_letters.contains(letter));
        }
        // A dot is the usual open cell, and the low end of every pattern.
        letters.sort_by_key(|&letter| (letter != b'.', letter != b'#', letter));
        let (low, high) = ends(domain, 0);
        let length = self.size(slot, part, low, high.max(low))?;
        self.take_room(part, u64::try_from(length).unwrap_or(u64::MAX))?;
        self.letters += length as u64;

        let row = self.places(part).next_back().unwrap_or(Place::ALONE);
        let (of, width) = (length as usize, letters.len() as u128 - 1);
        let (pattern, choices) = (self.pattern(id, part), &mut *self.maker.habits.choices);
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
        if (part.must_differ || pattern == Pattern::Counting) && row.of > 1 && letters.len() > 1 {
            // Its last letters spell the number of its row.
            let (mut number, mut most) = (row.at, row.of - 1);
            for letter in text.iter_mut().rev() {
                if most > 0 {
                    *letter = letters[number % letters.len()];
                }
                (number, most) = (number / letters.len(), most / letters.len());
            }
        }
        Ok(Item::Text(text.into_iter().map(char::from).collect()))
    }
}

impl Walker for Shaper<'_, '_> {
    type Stop = Stop;

    fn values(&self) -> &Values {
        &self.maker.values
    }

    fn field(&mut self, slot: Slot, _: &[Expr]) -> Result<(), Stop> {
        let (id, parts) = (slot.variable, Rc::clone(&self.parts));
        let (part, domain) = (&parts[id], self.domain(slot, &parts[id]));
        self.take_room(part, ROOM_OF_A_NUMBER)?;
        let fits = |option: &&Item| match option {
            Item::Number(number) => domain.bounds.contains(*number),
            Item::Text(_) => true,
        };
        let options = || domain.options.iter().flatten().filter(fits);
        let item = match options().count().checked_sub(1) {
            Some(width) => {
                let at = self.offset(id, part, width as u128) as usize;
                options().nth(at).ok_or(Stop::Missed(Miss::Misfit))?.clone()
            }
            None if self.maker.description.variables[id].kind == Kind::Text => {
                self.string(slot, part, &domain)?
            }
            None => self.number(slot, part, &domain)?,
        };
        let replaced = self.maker.values.set(slot, item);
        replaced.map_or(Ok(()), |_| Err(Stop::Missed(Miss::Misfit)))
    }

    fn list(&mut self, list: &Repeat, first: i32, count: i32, scope: &Scope) -> Result<(), Stop> {
        if count as u64 * ROOM_OF_A_NUMBER > self.room {
            return Err(Stop::Missed(Miss::TooLarge));
        }
        let of = count as usize;
        self.lists[usize::from(list.counter.0)] = (first, Place { at: 0, of });
        self.domains.fill(None);
        self.maker.plan_graphs(list, first..first + count, scope);
        Ok(())
    }

    fn item(&mut self, list: &Repeat, at: i32) -> Result<(), Stop> {
        let (first, place) = &mut self.lists[usize::from(list.counter.0)];
        place.at = (at - *first) as usize;
        // An item may be empty, and must still use up the room.
        self.used += 1;
        (self.used <= self.room)
            .then_some(())
            .ok_or(Stop::Missed(Miss::TooLarge))
    }

    fn misfit(&self, _: &Expr) -> Stop {
        Stop::Missed(Miss::TooLarge)
    }
}
