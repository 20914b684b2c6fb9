"""Checks an input against the statement. Exits with 42 if it is valid, and with 43 if not.

An argument names a subtask whose constraints must hold too. The problem's own part is `check`, at
the end. There a KeyError means that a rule speaks of an item that the input lacks, and so says
nothing. An ArithmeticError means that it is undefined, and so is broken.
"""

from __future__ import annotations

import math
import re
import sys
from fractions import Fraction
from functools import reduce
from typing import Any, Callable, Iterable, Iterator, NoReturn

VALID, INVALID = 42, 43
HUGE = 2**127
DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]{0,38})(?:\.([0-9]+))?")


def refuse(why: str) -> NoReturn:
    print(why, file=sys.stderr)
    sys.exit(INVALID)


class Reader:
    """Takes one space between items, none around them, and one LF after every line."""

    def __init__(self, data: bytes) -> None:
        if re.search(rb"[^ -~\n]", data):
            refuse("the input may have only printable ASCII and LF")
        self.lines = data.decode().split("\n")
        if self.lines.pop():
            refuse("the last line has no line end")
        self.line = -1
        self.next_line()

    def next_line(self) -> None:
        self.line += 1
        self.text = self.lines[self.line] if self.line < len(self.lines) else ""
        self.words = self.text.split(" ")[::-1] if self.text else []

    def refuse(self, why: str) -> NoReturn:
        refuse(f"line {self.line + 1}: {why}")

    def word(self, name: str) -> str:
        if not self.words:
            self.refuse(f"{name} is missing")
        if not self.words[-1]:
            self.refuse(f"there is a space too many before {name}")
        return self.words.pop()

    def word_or_nothing(self, name: str) -> str:
        return self.word(name) if self.words else ""

    def whole_line(self) -> str:
        self.words = []
        return self.text

    def integer(self, name: str) -> int:
        word = self.word(name)
        try:
            if len(word) <= 40:
                number = int(word)
                if str(number) == word and -HUGE < number < HUGE:
                    return number
        except ValueError:
            pass
        self.refuse(f"{name} must be an integer with no leading zero, not `{word[:40]}`")

    def decimal(self, name: str, least: int, most: int) -> Fraction:
        word = self.word(name)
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

    def end_line(self) -> None:
        if self.line >= len(self.lines):
            self.refuse("the line is missing")
        if self.words:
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


def is_connected(first: int, last: int, edges: list[tuple[int, int]]) -> bool:
    parent: dict[int, int] = {}

    def root(vertex: int) -> int:
        while vertex in parent:
            above = parent[vertex] = parent.get(parent[vertex], parent[vertex])
            vertex = above
        return vertex

    for edge in edges:
        if min(edge) < first or max(edge) > last:
            return False
        one, other = map(root, edge)
        if one != other:
            parent[max(one, other)] = min(one, other)
    return len(parent) >= last - first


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
    reader = Reader(sys.stdin.buffer.read())
    try:
        check(reader, sys.argv[1:])
    except (KeyError, ArithmeticError):
        reader.refuse("a count or an index has no value here")
    sys.exit(VALID)
