# gridcheck puts this after a file that defines `check` or `interact`, to make a program of it.
# It exits with 0 on a right output, 2 on a wrong one, 3 if the function itself is at fault, and 5
# if it cannot judge without the right answer.

import typing as _typing

# What `int`, unpacking, indexing, `next` and `input` raise on an output of another form.
_GRIDCHECK_REJECTIONS = (AssertionError, ValueError, IndexError, StopIteration, EOFError)


def _gridcheck_attempt(function: _typing.Any, *arguments: object) -> "BaseException | None":
    """What it raises. To return False is to fail an assert."""
    import sys

    # A long number would be a ValueError, and so a wrong answer.
    getattr(sys, "set_int_max_str_digits", int)(0)
    try:
        result = function(*arguments)
    except BaseException as error:
        return error.with_traceback(error.__traceback__ and error.__traceback__.tb_next)
    if result is None or result is True:
        return None
    if result is False:
        return AssertionError("it returned False")
    return TypeError("it must assert and return nothing, but it returned {!r}".format(result))


def _gridcheck_last_frame(error: BaseException) -> "list[_typing.Any]":
    """The innermost frame of the user's own code, if there is one."""
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    own = [it for it in frames if it.filename == frames[0].filename and it.name != "_gridcheck_use"]
    return own[-1:]


def _gridcheck_reason(error: BaseException) -> str:
    own = _gridcheck_last_frame(error)
    place = "".join("line {}: {}".format(frame.lineno, frame.line) for frame in own)
    if isinstance(error, AssertionError):
        return str(error) or "this fails, at " + place
    return "the output cannot be parsed ({!r}), at {}".format(error, place)


def _gridcheck_fail(error: BaseException, remark: str = "") -> _typing.NoReturn:
    import sys
    import traceback

    traceback.print_exception(type(error), error, error.__traceback__)
    sys.stderr.write(remark)
    sys.exit(3)


def _gridcheck_read(path: str) -> str:
    with open(path, encoding="utf-8", errors="replace") as file:
        return file.read()


def _gridcheck_last_line(error: BaseException) -> "tuple[int | None, str]":
    """The number of the user's line that raised it, and its code without strings and comment."""
    import re

    own = _gridcheck_last_frame(error)
    if not own:
        return None, ""
    return own[-1].lineno, re.sub(r"\"[^\"]*\"|'[^']*'|#.*", "", own[-1].line or "")


def _gridcheck_reaches(line: "int | None", check: _typing.Any, *arguments: object) -> bool:
    import sys

    reached = []

    def trace(frame: _typing.Any, *_: object) -> _typing.Any:
        if frame.f_code.co_filename != check.__code__.co_filename:
            return None
        if frame.f_lineno == line:
            reached.append(line)
            raise GeneratorExit
        return trace

    sys.settrace(trace)
    _gridcheck_attempt(check, *arguments)
    sys.settrace(None)
    return bool(reached)


def _gridcheck_stand_in() -> "tuple[object, list[int]]":
    """A stand-in for a string that stops whoever uses it, and the list that notes each use."""
    uses = []

    def _gridcheck_use(*_: object) -> _typing.NoReturn:
        uses.append(1)
        raise GeneratorExit

    hooks = "getattribute eq ne bool str repr format int float len iter getitem contains add radd"
    methods = {"__{}__".format(it): _gridcheck_use for it in hooks.split()}
    return type("Withheld", (), methods)(), uses


def _gridcheck_needs_answer(
    check: _typing.Any, case: str, output: str, error: BaseException
) -> bool:
    """Whether `error` may come from taking None for the answer."""
    import inspect
    import re

    name = list(inspect.signature(check).parameters)[2]
    if isinstance(error, (TypeError, AttributeError)) and "NoneType" in str(error):
        return True
    withheld, uses = _gridcheck_stand_in()
    stop = _gridcheck_attempt(check, case, output, withheld)
    if not uses or stop is None:
        return stop is None
    if re.search(r"\b{}\b|^(raise|assert False|$)".format(name), _gridcheck_last_line(error)[1]):
        return True
    # The first use does no harm if a test for None guards it.
    line, code = _gridcheck_last_line(stop)
    test = (
        r"\b{0}\s*(is( not)?|[=!]=)\s*None|\b{0}\s+or\b"
        r"|\b(if|not|and)\s+{0}\s*([:),]|$|(and|else)\b)"
    )
    is_guarded = re.search(test.format(name), code.strip())
    return not is_guarded and _gridcheck_reaches(line, check, case, output, None)


def _gridcheck_check(check: _typing.Any) -> None:
    """The arguments are the files of the input, the output and perhaps the answer."""
    import sys

    case, output, *answers = map(_gridcheck_read, sys.argv[1:])
    output, answer = output.rstrip(), answers[0].rstrip() if answers else None
    verdict, sys.stdout = sys.stdout, sys.stderr
    error = _gridcheck_attempt(check, case, output, answer)
    if error is None:
        sys.stdout = verdict
        return

    if answer is None and _gridcheck_needs_answer(check, case, output, error):
        sys.exit(5)
    withheld, uses = _gridcheck_stand_in()
    if not isinstance(error, _GRIDCHECK_REJECTIONS):
        _gridcheck_fail(error)
    reason, blind = _gridcheck_reason(error), _gridcheck_attempt(check, case, withheld, answer)
    is_alike = blind and type(blind) is type(error) and _gridcheck_reason(blind) == reason
    if is_alike and not uses and error.__traceback__ and not error.__context__:
        _gridcheck_fail(error, "It fails so before it looks at the output.\n")
    print(reason, file=verdict, flush=True)
    sys.exit(2)


def _gridcheck_interact(interact: _typing.Any) -> None:
    """The first argument is the file of the hidden input."""
    import sys

    streams: _typing.Any = sys
    raw, reads = streams.stdin.buffer.raw, []

    def noting(read: _typing.Any) -> _typing.Any:
        def noted(*arguments: object) -> object:
            reads.append(1)
            got = read(*arguments)
            # A protest at the end of the input would look like a reply that lacked its flush.
            if not got:
                streams.stdout = streams.stderr
            return got

        return noted

    raw.readinto, raw.readall = noting(raw.readinto), noting(raw.readall)
    streams.stdout.reconfigure(line_buffering=True)
    error = _gridcheck_attempt(interact, _gridcheck_read(sys.argv[1]))
    if error is None:
        return
    if not isinstance(error, _GRIDCHECK_REJECTIONS):
        _gridcheck_fail(error)
    if not reads:
        _gridcheck_fail(error, "It fails so before it reads anything from the solution.\n")
    print(_gridcheck_reason(error), file=sys.stderr)
    sys.exit(2)
