"""A generated program, and the translation unit that holds many of them.

A program is a list of lines with one statement on each. A line that ends with
`{` opens a block and one that starts with `}` closes it, so that tracing and
shrinking need no parser.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

CXX_HEADERS = ("algorithm", "array", "cmath", "complex", "span", "vector")
# Ends a line that shrinking must leave, since no sanitizer would miss it.
NEEDED = "// needed"


@dataclass(frozen=True)
class Program:
    number: int
    form: str
    is_cxx: bool
    # False if a clause of the program may keep a parallel loop off the threads.
    is_measured: bool
    lines: tuple[str, ...]
    # For a nest, the --tile-size that its sizes are drawn for; 0 for none.
    tile: int | None = None
    # Its sums are inexact, so only -Kieee fixes its results.
    is_strict: bool = False
    is_large: bool = False

    @property
    def is_nest(self) -> bool:
        return self.tile is not None


def code_of(line: str) -> str:
    return line.partition("//")[0].strip()


def opens_block(line: str) -> bool:
    return code_of(line).endswith("{")


def closes_block(line: str) -> bool:
    return code_of(line).startswith("}")


def statement_end(lines: Sequence[str], start: int) -> int:
    """The index of the last line of the statement that begins at start."""
    depth = 0
    for index in range(start, len(lines)):
        depth += opens_block(lines[index]) - closes_block(lines[index])
        if depth <= 0 and not lines[index].startswith("#pragma"):
            return index
    return len(lines) - 1


def indented(lines: Sequence[str]) -> Iterator[str]:
    depth = 0
    for line in lines:
        depth -= closes_block(line)
        yield line if line.startswith("#") else "  " * depth + line
        depth += opens_block(line)


def translation_unit(programs: Sequence[Program]) -> list[str]:
    lines = ['#include "harness.h"']
    if programs[0].is_cxx:
        lines += [f"#include <{header}>" for header in CXX_HEADERS]
    for program in programs:
        lines += ["", f"// Program {program.number}: {program.form}", *program.lines]
    entries = "".join(f"run{program.number}, " for program in programs)
    return [
        *lines,
        "",
        "int main(int argc, char **argv) {",
        f"static void (*const programs[])(void) = {{{entries}0}};",
        "return runPrograms(argc, argv, programs);",
        "}",
    ]


def text_of(lines: Sequence[str]) -> str:
    return "".join(f"{line}\n" for line in indented(lines))
