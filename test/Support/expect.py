"""Checks what acccc says of a program's loops, and which of them get threads.

Usage: expect.py ACCCC_BIN [flags] source

A comment `// says: one | two | !three` requires that the remarks, the plan and
the warnings for its line contain "one" and "two", and not "three". A warning
that no such comment mentions is a failure.

The program then runs. Each SHARED case of cases.h must give threads to a loop
that has such a comment, and each ALONE case to none of them.
"""

import os
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from compare import CXX_SUFFIXES, run

THREADS = 3
# An indented remark belongs to the one above it, whatever line it names.
REMARK = re.compile(r"(?:([ \d]{7}),| {7}) *(.*)")
DECISION = re.compile(r" +line (\d+): (.*)")
WARNING = re.compile(r".*?:(\d+):\d+: (warning: .*)")
CASE = re.compile(r"^case (\d+) (\w+)$", re.MULTILINE)

ByLine = dict[int, list[str]]


def wishes_of(source: Path) -> ByLine:
    """Gives the phrases of each `says:` comment."""
    return {
        number: line.split("// says: ")[1].split(" | ")
        for number, line in enumerate(source.read_text().splitlines(), 1)
        if "// says: " in line
    }


def said_in(plan: str, feedback: str) -> ByLine:
    """Sorts all that the compiler printed by source line."""
    said: ByLine = defaultdict(list)
    number = 0
    for line in (plan + feedback).splitlines():
        if found := DECISION.match(line) or WARNING.match(line):
            said[int(found[1])].append(found[2])
        elif found := REMARK.match(line):
            number = int(found[1] or number)
            said[number].append(found[2])
    return said


def wrong_remarks(wishes: ByLine, said: ByLine) -> Iterator[tuple[int, str]]:
    """Gives each line of which the compiler said something else."""
    for number in sorted(wishes.keys() | said.keys()):
        text = "".join(f"\n    {each}" for each in said.get(number, []))
        phrases = wishes.get(number, [])
        if "warning: " in text and not any("warning: " in p for p in phrases):
            phrases = [*phrases, "!warning: "]
        unmet = [p for p in phrases if (p.lstrip("!") in text) == p.startswith("!")]
        if unmet or not text:
            yield number, f"expected '{' | '.join(unmet or phrases)}', got:{text}"


def wrong_launches(wishes: ByLine, log: str) -> Iterator[tuple[int, str]]:
    """Gives each case that got threads and should not, or the reverse."""
    parts = CASE.split(log)
    for number, manner, events in zip(
        parts[1::3], parts[2::3], parts[3::3], strict=True
    ):
        launched = {int(line) for line in re.findall(r" line=(\d+) ", events)}
        watched = sorted(launched & wishes.keys())
        if manner != "either" and bool(watched) != (manner == "shared"):
            yield int(number), f"expected {manner}; lines with threads: {watched}"


def main() -> None:
    """Builds and runs the program, and lists every failure."""
    acccc_bin, *flags, source = sys.argv[1:]
    compiler = f"{acccc_bin}/acccc{'++' if source.endswith(CXX_SUFFIXES) else ''}"
    wishes = wishes_of(Path(source))
    os.environ["ACC_NOTIFY"] = "1"
    with tempfile.TemporaryDirectory() as directory:
        program = str(Path(directory) / "program")
        build = run([compiler, "-Minfo", "--print-plan", *flags, source, "-o", program])
        log = run([program], {"ACC_NUM_CORES": str(THREADS)}).stderr
    if not wishes or not CASE.search(log):
        sys.exit("the program expects nothing")
    failures = [
        *wrong_remarks(wishes, said_in(build.stdout, build.stderr)),
        *wrong_launches(wishes, log),
    ]
    if failures:
        sys.exit("\n".join(f"{source}:{number}: {text}" for number, text in failures))


if __name__ == "__main__":
    main()
