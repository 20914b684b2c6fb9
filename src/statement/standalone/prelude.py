"""Checks an input against the statement. Exits with 42 if it is valid, and with 43 if not.

An argument names a subtask whose constraints must hold too. The problem's own part is `check`, at
the end. There a KeyError means that a rule speaks of an item that the input lacks, and so says
nothing. An ArithmeticError means that it is undefined, and so is broken.
"""

from __future__ import annotations

import math
import re
import sys
from collections import Counter
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any, Callable, Iterable, Iterator, NoReturn

VALID, INVALID = 42, 43
HUGE = 2**127
# What ends after the marks that close a list.
LIST, LINE, FILE = range(3)
# What `before` has added up so far.
SUMS: dict[Any, list[Any]] = {}
DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]{0,38})(?:\.([0-9]+))?")


def refuse(why: str) -> NoReturn:
    print(why, file=sys.stderr)
    sys.exit(INVALID)


@lru_cache(maxsize=None)
def word_pattern(sign: str, stops: str) -> re.Pattern[str]:
    return re.compile(f"{sign}[^ {re.escape(stops)}]*")


class Reader:
    """Takes one space between items, none around them, and one LF after every line.

    A mark is a text that every input has, and whether no space stands before it and after it.
    """

    def __init__(self, data: bytes) -> None:
        if re.search(rb"[^ -~\n]", data):
            refuse("the input may have only printable ASCII and LF")
        self.lines = data.decode().split("\n")
        if self.lines.pop():
            refuse("the last line has no line end")
        self.last_line = data.rstrip().count(b"\n")
        self.line = -1
        self.next_line()

    def next_line(self) -> None:
        self.line += 1
        self.text = self.lines[self.line] if self.line < len(self.lines) else ""
        self.at, self.wants_space = 0, False

    def refuse(self, why: str) -> NoReturn:
        refuse(f"line {self.line + 1}: {why}")

    def take(self, text: str, is_glued_before: bool, is_glued_after: bool) -> bool:
        if self.wants_space and not is_glued_before:
            text = " " + text
        is_there = self.text.startswith(text, self.at)
        self.at, self.wants_space = self.at + len(text), not is_glued_after
        return is_there

    def mark(self, mark: tuple[str, bool, bool]) -> None:
        if not self.take(*mark):
            self.refuse(f"`{mark[0]}` is missing, or is spaced otherwise")

    def word(self, name: str, stops: str = "", sign: str = "") -> str:
        found = self.take("", False, False) and word_pattern(sign, stops).match(self.text, self.at)
        if not found or not found.group():
            self.refuse(f"{name} is missing, or has a space too many before it")
        self.at = found.end()
        return found.group()

    def word_or_nothing(self, name: str) -> str:
        return self.word(name) if self.text else ""

    def rest_of_line(self) -> str:
        if not self.take("", False, False):
            self.refuse("the line ends too early")
        rest, self.at = self.text[self.at :], len(self.text)
        return rest

    def integer(self, name: str, digits: int = 1, stops: str = "") -> int:
        word = self.word(name, stops, "-?")
        try:
            if len(word) <= 40:
                number = int(word)
                if str(number).zfill(digits + (number < 0)) == word and -HUGE < number < HUGE:
                    return number
        except ValueError:
            pass
        form = f"of {digits} digits" if digits > 1 else "with no leading zero"
        self.refuse(f"{name} must be an integer {form}, not `{word[:40]}`")

    def decimal(self, name: str, least: int, most: int, stops: str = "") -> Fraction:
        word = self.word(name, stops, "-?")
        found = DECIMAL.fullmatch(word)
        places = len(found.group(1) or "") if found else -1
        if least <= places <= most:
            units = int(word.replace(".", ""))
            if units or word[0] != "-":
                return Fraction(units, 10**places)
        self.refuse(f"{name} must have {least} to {most} decimal places, not `{word[:40]}`")

    def items(self, first: Any, last: Any) -> range:
        if not whole(first) - 1 <= whole(last) < 2**29:
            self.refuse(f"no list runs from {first} to {last}")
        return range(whole(first), whole(last) + 1)

    def is_at(self, marks: list[tuple[str, bool, bool]], closes: int) -> bool:
        before = self.at, self.wants_space
        is_there = all(self.take(*mark) for mark in marks)
        if closes == LIST and self.at < len(self.text):
            is_there = is_there and self.take("", False, False)
        else:
            is_there = is_there and self.at == len(self.text)
        self.at, self.wants_space = before
        return is_there and (closes != FILE or self.line >= self.last_line)

    def until(
        self,
        first: int,
        marks: list[tuple[str, bool, bool]],
        closes: int,
        counts: dict[Any, Any],
        indexes: list[int],
        shift: int,
    ) -> Iterator[int]:
        """The indexes of a list that has an ending. Its count then goes into `counts`."""
        at = first
        while not self.is_at(marks, closes):
            yield at
            at += 1
        count = at - 1 - shift
        if level(counts, *indexes[:-1]).setdefault(indexes[-1], count) != count:
            self.refuse("lists of one count differ in length")

    def end_line(self) -> None:
        if self.line >= len(self.lines):
            self.refuse("the line is missing")
        if self.at < len(self.text):
            self.refuse("the line should have ended")
        self.next_line()

    def end(self) -> None:
        if self.line < len(self.lines):
            self.refuse("the input should have ended before this line")


def level(table: dict[Any, Any], *indexes: Any) -> dict[Any, Any]:
    for index in indexes:
        if index not in table:
            table[index] = {}
        table = table[index]
    return table


def span(first: Any, last: Any) -> Iterator[tuple[int]]:
    return ((at,) for at in range(math.floor(first), math.floor(last) + 1))


def under(table: Any, known: tuple[Any, ...], shifts: tuple[int, ...]) -> Iterator[Any]:
    """The further indexes that a table has after the known ones, each less its shift."""
    if known:
        return under(table[known[0]], known[1:], shifts) if known[0] in table else iter(())
    if not shifts:
        return iter([()])
    if len(shifts) == 1:
        return ((at - shifts[0],) for at in table)
    return ((at - shifts[0], *rest) for at in table for rest in under(table[at], (), shifts[1:]))


def each(turns: Iterable[Any], body: Callable[..., Any]) -> Iterator[Any]:
    for turn in turns:
        try:
            yield body(*turn)
        except KeyError:
            pass


def flatten(lists: Iterable[Iterable[Any]]) -> Iterator[Any]:
    return (item for items in lists for item in items)


def all_items(table: Any) -> Iterator[Any]:
    return flatten(map(all_items, table.values())) if isinstance(table, dict) else iter([table])


def absent() -> NoReturn:
    raise KeyError


def whole(number: Any) -> int:
    if number.denominator != 1:
        raise ArithmeticError
    return int(number)


def bounded(number: Any) -> Any:
    if abs(number.numerator) >= HUGE or number.denominator >= HUGE:
        raise ArithmeticError
    return number


def product(factors: list[Any]) -> Any:
    return reduce(lambda one, other: bounded(one * other), factors, 1)


def power(base: Any, exponent: Any) -> Any:
    if abs(exponent) > 127 and base not in (-1, 0, 1):
        raise ArithmeticError
    return bounded((Fraction(base) if exponent < 0 else base) ** whole(exponent))


def gcd(numbers: list[Any]) -> Any:
    return reduce(math.gcd, map(whole, numbers or absent()))


def letter(text: str, place: Any) -> str:
    return text[whole(place) - 1] if 1 <= whole(place) <= len(text) else absent()


def is_prime(number: Any) -> bool:
    """Miller and Rabin's test, which these bases make exact below 2^64."""
    bases, n = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37), whole(number)
    if n >= 2**64:
        raise ArithmeticError
    if n < 2 or any(n % base == 0 for base in bases):
        return n in bases
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    odd = (n - 1) >> twos
    return all(
        pow(base, odd, n) == 1 or any(pow(base, odd << k, n) == n - 1 for k in range(twos))
        for base in bases
    )


def are_distinct(items: list[Any]) -> bool:
    return len(set(items)) == len(items)


def count_joins(edges: list[tuple[int, int]]) -> int:
    """How many of the edges close no cycle."""
    parent: dict[int, int] = {}

    def root(vertex: int) -> int:
        while vertex in parent:
            above = parent[vertex] = parent.get(parent[vertex], parent[vertex])
            vertex = above
        return vertex

    for edge in edges:
        one, other = map(root, edge)
        if one != other:
            parent[max(one, other)] = min(one, other)
    return len(parent)


def is_connected(first: int, last: int, edges: list[tuple[int, int]]) -> bool:
    are_vertices = all(first <= end <= last for edge in edges for end in edge)
    return are_vertices and count_joins(edges) >= last - first


def is_forest(edges: list[tuple[int, int]]) -> bool:
    return count_joins(edges) == len(edges)


def is_acyclic(edges: list[tuple[int, int]]) -> bool:
    leading_in = Counter(to for _, to in edges)
    targets: dict[int, list[int]] = {}
    for source, to in edges:
        targets.setdefault(source, []).append(to)
    free = [vertex for vertex in targets if not leading_in[vertex]]
    while free:
        for to in targets.pop(free.pop(), []):
            leading_in[to] -= 1
            if not leading_in[to]:
                free.append(to)
    return not targets


def is_balanced(text: str) -> bool:
    awaited = []
    for sign in text:
        if sign in "([{":
            awaited.append(")]}"["([{".index(sign)])
        elif sign in ")]}" and (not awaited or awaited.pop() != sign):
            return False
    return not awaited


def is_subsequence(drawn: Iterable[Any], source: Iterable[Any]) -> bool:
    rest = iter(source)
    return all(item in rest for item in drawn)


def before(key: Any, at: int, term: Callable[[int], Any]) -> Any:
    """The sum of `term` over the indexes below `at`."""
    sums = SUMS.setdefault(key, [0])
    while len(sums) <= at:
        sums.append(sums[-1] + sum(each([(len(sums) - 1,)], term)))
    return sums[max(at, 0)]


def require(constraint: str, outcomes: Callable[[], Iterable[Any]]) -> None:
    try:
        is_kept = all(outcomes())
    except KeyError:
        is_kept = True
    except ArithmeticError:
        is_kept = False
    if not is_kept:
        refuse(f"the input breaks `{constraint}`")


def main(check: Callable[[Reader, list[str]], None]) -> None:
    SUMS.clear()
    reader = Reader(sys.stdin.buffer.read())
    try:
        check(reader, sys.argv[1:])
    except (KeyError, ArithmeticError):
        reader.refuse("a count or an index has no value here")
    sys.exit(VALID)
