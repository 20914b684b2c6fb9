"""Runs a checker that is called as `checker INPUT OUTPUT ANSWER` as an output validator."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
from typing import NamedTuple

RIGHT, WRONG = 42, 43
# What testlib exits with if the jury is at fault, and for a number of points.
JURY_FAULT, POINTS = 3, 7
START = os.path.join(os.path.dirname(os.path.abspath(__file__)), "start")
REJECTION = re.compile(
    rb"\s*(wa|wrong|incorrect|presentation error|partially correct)(?![a-z0-9])", re.IGNORECASE
)


class Ruling(NamedTuple):
    status: int
    message: bytes
    has_words_of_rejection: bool
    credit: float | None


def ask(case: str, output: bytes, answer: bytes, end: bytes) -> Ruling:
    with tempfile.TemporaryDirectory(dir=sys.argv[3]) as folder:
        paths = [os.path.join(os.path.abspath(folder), name) for name in ("output", "answer")]
        for path, text in zip(paths, (output, answer)):
            with open(path, "wb") as file:
                file.write(b"\n".join(line.rstrip() for line in text.rstrip().split(b"\n")) + end)
        run = subprocess.run(["sh", START, case, *paths], input=b"", capture_output=True)
    credit = re.match(rb"\s*partially correct \((\d+)\)", run.stderr)
    if run.returncode == POINTS and not credit:
        credit = re.match(rb"\s*(?:points\s+)*(-?\d+(?:\.\d*)?(?:e[-+]?\d+)?)", run.stderr)
    rejects = any(REJECTION.match(said) for said in (run.stderr, run.stdout))
    points = float(credit.group(1)) if credit else None
    return Ruling(run.returncode, run.stderr + run.stdout, rejects, points)


def is_as_good(own: Ruling, full: Ruling) -> bool:
    if own.credit is not None:
        return full.credit is not None and own.credit >= full.credit - 1e-9 * abs(full.credit)
    # Words that it also says of the jury's answer are no verdict.
    return own.status == full.status == 0 and full.has_words_of_rejection


def judge(case: str, output: bytes, answer: bytes) -> tuple[int, bytes]:
    objection = None
    # Some checkers insist on a final line end, and others on there being none.
    for end in (b"\n", b""):
        own = ask(case, output, answer, end)
        if own.status == 0 and own.credit is None and not own.has_words_of_rejection:
            return RIGHT, own.message
        full = ask(case, answer, answer, end)
        if is_as_good(own, full):
            return RIGHT, own.message
        # A checker that takes the jury's answer, and crashes on this output, has met a bad one.
        if (full.status == 0 or full.credit is not None) and own.status != JURY_FAULT:
            objection = objection or own
    return (WRONG, objection.message) if objection else (1, own.message)


def main() -> None:
    case, answer_path, feedback = sys.argv[1:4]
    with open(answer_path, "rb") as answer:
        status, message = judge(os.path.abspath(case), sys.stdin.buffer.read(), answer.read())
    with open(os.path.join(feedback, "judgemessage.txt"), "wb") as file:
        file.write(message)
    if status not in (RIGHT, WRONG):
        sys.stderr.buffer.write(message)
    sys.exit(status)


main()
