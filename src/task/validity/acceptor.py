"""Follows a statement's own function `accept`, and calls it on each list of values in its input.

It prints false if a call refuses, and otherwise for each call the names and values that it changes.
"""


def _answer_for_gridcheck() -> None:
    import contextlib
    import json
    import sys
    from fractions import Fraction

    accept = globals()["accept"]
    changes = []
    for values in json.loads(sys.stdin.read(), parse_float=Fraction):
        with contextlib.redirect_stdout(sys.stderr):
            result = accept(*values)
        if result is False:
            print("\nfalse")
            return
        if result is not True and not isinstance(result, dict):
            sys.exit(f"accept must return True, False or a dict of new values, not {result!r:.60}")
        changes.append([] if result is True else list(result.items()))
    print("\n" + json.dumps(changes, default=float))


_answer_for_gridcheck()
