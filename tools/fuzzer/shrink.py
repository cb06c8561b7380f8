"""Cuts a failing program down while it goes on failing in the same way."""

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from .checking import Failure, check
from .program import NEEDED, closes_block, opens_block, statement_end
from .toolchain import Toolchain

# Without one of these a program does not build, or reports nothing.
ESSENTIAL = re.compile(r"beginCall|endCall|kernel\d+\(|static void run")
DECLARATION = re.compile(r"(?!for|if|while|return)[\w:<>]+[ *&]+[\w *&]+ = ")
# The last term of a sum, such as ` + 2 * b[i]` before a closing parenthesis.
LAST_TERM = re.compile(r" [-+] ([\d.]+f? \* )?\w+(\[[^][]*\])*(?=\) [%&]|;)")


def smaller_versions(lines: Sequence[str], start: int) -> Iterator[list[str]]:
    """Ways to simplify the statement that begins at start."""
    line, before = lines[start], list(lines[:start])
    if closes_block(line) or ESSENTIAL.search(line):
        return
    if DECLARATION.match(line):
        name = re.findall(r"\w+", line.partition(" = ")[0])[-1]
        if any(re.search(rf"\b{name}\b", later) for later in lines[start + 1 :]):
            return
    end = start if line.startswith("#") else statement_end(lines, start)
    if any(cut.endswith(NEEDED) for cut in lines[start : end + 1]):
        return
    yield [*before, *lines[end + 1 :]]
    if opens_block(line) and line != "{":
        yield [*before, *lines[start + 1 : end], *lines[end + 1 :]]
    elif term := LAST_TERM.search(line):
        yield [*before, line[: term.start()] + line[term.end() :], *lines[start + 1 :]]


def still_fails(failure: Failure, lines: list[str], tools: Toolchain) -> Failure | None:
    program = replace(failure.program, lines=tuple(lines))
    found = check([program], failure.setting, tools).failures
    return found[0] if found and found[0].fault is failure.fault else None


def shrink(failure: Failure, tools: Toolchain, seconds: float) -> Failure:
    """The sanitized build turns away any cut that makes the program invalid."""
    deadline = time.monotonic() + seconds
    has_shrunk = True
    while has_shrunk:
        has_shrunk, start = False, 0
        while start < len(failure.program.lines) and time.monotonic() < deadline:
            versions = smaller_versions(failure.program.lines, start)
            attempts = (still_fails(failure, lines, tools) for lines in versions)
            if smaller := next(filter(None, attempts), None):
                failure, has_shrunk = smaller, True
            else:
                start += 1
    return failure
