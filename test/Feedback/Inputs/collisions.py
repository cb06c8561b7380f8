"""Holds the distances and collisions that acccc reports against real runs.

Usage: collisions.py ACCCC CLANG SEED NESTS
"""

import itertools
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Remark = dict[str, Any]
Values = dict[str, int]

PARAMETERS = "int n, int m, int k, int w, float *a, float (*v)[w], const int *c"
# Rows are wide enough for any subscript.
USUAL = {"n": 9, "m": 7, "k": 2, "w": 100}
# Values of n, m and k, among which any early iteration runs.
SETTINGS = list(itertools.product((3, 4, 24, 25, 400), (5, 24, 25), (0, 1, 2)))
LOOPS = (
    "for (int X = 0; X < N; X++) {",
    "for (int X = 2; X <= N; X++) {",
    "for (int X = 1; X < N; X += 2) {",
    "for (long X = k; X < N + k; X += 3) {",
    "for (int X = N - 1; X >= 0; X--) {",
    "for (int X = N; X > 1; X -= 2) {",
    "for (int X = 9; X > 0; X--) {",
    "for (int X = 3; X < 11; X++) {",
    "for (int X = N; X-- > 0;) {",
    "for (unsigned X = 3; X < (unsigned)N + 3; X++) {",
)
INNER_LOOPS = (*LOOPS, "for (int X = i; X < N; X++) {", "for (int X = 0; X < i; X++) {")
TESTS = ("", "", "", "if (i > 2)", "if (i % 2 == 0)", "if (i != k)", "if (c[i])")
PRELUDE = "float g[100][100];\n"
TRACER = r"""#include <stdio.h>
#define NOTE(Line, Deed, Place) \
  printf("%d %c %ld %ld %ld %ld %ld\n", Line, Deed, (long)i, (long)j, \
         i_trips, j_trips, ((long)&Place - (long)g) / 4)
static const int j = 0, j_trips = 0;
"""


@dataclass
class Nest:
    """Loops around assignments, each of which is a test and two references."""

    loops: list[str]
    statements: list[tuple[str, str, str]]
    first_line: int = 0

    def source(self, name: str) -> list[str]:
        """Gives the lines of its function."""
        body = [
            f"{test} {left} = 2 * {right} + 1;" for test, left, right in self.statements
        ]
        head = [f"void {name}({PARAMETERS}) {{", "#pragma acc kernels", *self.loops]
        return [*head, *body, "}" * (len(self.loops) + 1)]

    def tracing(self, name: str) -> str:
        """Gives a function that prints each access in place of making it."""
        text = f"void {name}({PARAMETERS}) {{"
        for counter, loop in zip("ij", self.loops, strict=False):
            text += f"long {counter}_trips = -1; {loop} {counter}_trips++;"
        line = self.first_line + len(self.loops)
        for at, (test, left, right) in enumerate(self.statements, line):
            text += f"{test} NOTE({at}, 'r', {right}), NOTE({at}, 'w', {left});"
        return text + "}" * (len(self.loops) + 1)


@dataclass(frozen=True)
class Event:
    """One access of a run."""

    line: int
    deed: str
    counters: tuple[int, int]
    trips: tuple[int, int]
    element: int


def random_nest(rng: random.Random) -> Nest:
    """Makes a nest that is likely to carry a dependence."""
    is_deep = rng.random() < 0.6
    loops = [rng.choice(LOOPS).replace("X", "i").replace("N", "n")]
    if is_deep:
        loops.append(rng.choice(INNER_LOOPS).replace("X", "j").replace("N", "m"))

    def near(counter: str) -> str:
        forms = ("X", "X", "X + 1", "X - 1", "X - 2", "X + 3", "X + k", "2 * X", "4")
        return rng.choice((*forms, "n - X", "X / 2")).replace("X", counter)

    shapes = ("g[A][B]", "v[A][B]", "a[(A) * w + B]", "a[B]", "g[B][A]")
    shape = rng.choice(shapes if is_deep else ("a[A]", "a[A]", "g[A][3]"))

    def reference() -> str:
        return shape.replace("A", near("i")).replace("B", near("j"))

    count = rng.randint(1, 2)
    return Nest(
        loops, [(rng.choice(TESTS), reference(), reference()) for _ in range(count)]
    )


def run(command: list[str], text: str = "") -> subprocess.CompletedProcess[str]:
    """Runs a command that must succeed."""
    return subprocess.run(
        command, input=text, capture_output=True, text=True, check=True
    )


def build_tracer(nests: list[Nest], clang: str, program: Path) -> None:
    """The program takes a nest's number and its parameters."""
    text = TRACER + PRELUDE
    text += "\n".join(nest.tracing(f"f{at}") for at, nest in enumerate(nests))
    names = ", ".join(f"f{at}" for at in range(len(nests)))
    text += f"""
    #include <stdlib.h>
    int main(int count, char **words) {{
      static int c[4000];
      for (int at = 0; at < 4000; at++) c[at] = 1;
      void (*all[])({PARAMETERS}) = {{{names}}};
      all[atoi(words[1])](atoi(words[2]), atoi(words[3]), atoi(words[4]),
                          atoi(words[5]), g[0], (void *)g, c + 2000);
    }}"""
    run([clang, "-w", "-x", "c", "-", "-o", str(program)], text)


def values_in(text: str) -> Values:
    """Reads `i = 1`, `(i, j) = (1, 2)` or `, when k = 1 and n = 3`."""
    values: Values = {}
    for part in filter(None, text.removeprefix(", when ").split(" and ")):
        names, numbers = (side.strip("()").split(", ") for side in part.split(" = "))
        values |= dict(zip(names, map(int, numbers), strict=True))
    return values


class Claim:
    """What was said of two references, under the remark on one loop."""

    def __init__(self, pair: Remark, nest: Nest, command: list[str]) -> None:
        self.nest = nest
        self.command = command
        self.level = pair["line"] - nest.first_line
        first, first_line, second, second_line = pair["arguments"]
        self.sides = ((first, int(first_line)), (second, int(second_line)))

    def trace(self, values: Values) -> list[Event]:
        """Runs the nest."""
        output = run([*self.command, *(str(values[name]) for name in USUAL)]).stdout
        events = []
        for line, deed, *rest in map(str.split, output.splitlines()):
            i, j, i_trips, j_trips, element = map(int, rest)
            events.append(Event(int(line), deed, (i, j), (i_trips, j_trips), element))
        return events

    def is_of(self, event: Event, side: int) -> bool:
        """Whether the event comes of that one of the two references."""
        text, line = self.sides[side]
        at = event.line - self.nest.first_line - len(self.nest.loops)
        _, left, right = self.nest.statements[at]
        return event.line == line and text == (left if event.deed == "w" else right)

    def meetings(self, values: Values) -> Iterator[tuple[Event, Event]]:
        """Gives the pairs of accesses that the loop has to keep in order."""
        by_element = defaultdict(list)
        for event in self.trace(values):
            by_element[event.element, event.trips[: self.level]].append(event)
        for events in by_element.values():
            for x, y in itertools.combinations(events, 2):
                is_carried = x.trips[self.level] < y.trips[self.level]
                if is_carried and self.is_of(x, 0) and self.is_of(y, 1):
                    yield x, y

    def has_distance(self, distance: str, unit: str) -> bool:
        """Whether each meeting of two runs is at that distance."""
        for values in (USUAL, {"n": 14, "m": 11, "k": 3, "w": 100}):
            for x, y in self.meetings(values):
                if (x.deed, y.deed) != self.deeds():
                    continue
                if not self.agrees(x, y, distance, unit, values):
                    return False
        return True

    def deeds(self) -> tuple[str, ...]:
        """Tells a read from a write of the same text, as far as text can."""
        deeds = []
        for text, line in self.sides:
            at = line - self.nest.first_line - len(self.nest.loops)
            deeds.append("w" if text == self.nest.statements[at][1] else "r")
        return tuple(deeds)

    def agrees(
        self, x: Event, y: Event, distance: str, unit: str, values: Values
    ) -> bool:
        """Whether one meeting is at that distance."""
        own = y.trips[self.level] - x.trips[self.level]
        if distance == "varies":
            least, *most = map(int, re.findall(r"\d+", unit))
            return least <= own <= min([*most, own])
        known = values | {"i": x.counters[0]}
        parts = [sum_of(part, known) for part in distance.strip("()").split(", ")]
        if len(parts) == 1:
            return parts[0] == own
        step = re.search(r"j([-+]{2})|j ([-+]= \d)", self.nest.loops[1])
        assert step
        size = int((step[1] or step[2]).replace("= ", "")[:1] + (step[2] or "1")[-1])
        return parts == [own, (y.counters[1] - x.counters[1]) // size]

    def has_collision(self, arguments: list[str]) -> bool:
        """Whether it happens in each run that has both iterations, and in one."""
        first, first_deed, second, second_deed, given = arguments
        stated = values_in(given)
        own = f"{'ij'[self.level]}_number ="
        wanted = [
            values_in(each.replace("number", own)) | stated for each in (first, second)
        ]
        was_seen = False
        for n, m, k in SETTINGS:
            values = {"n": n, "m": m, "k": k, "w": 100} | stated
            events = self.trace(values)
            now = [[e for e in events if is_at(e, each)] for each in wanted]
            place = element_of(first_deed.split(" ", 1)[1], values)
            pairs = [
                (x, y)
                for x, y in itertools.product(*now)
                if x.trips[: self.level] == y.trips[: self.level]
            ]
            collides = any(
                self.is_of(x, 0)
                and self.is_of(y, 1)
                and (x.deed, y.deed) == (first_deed[0], second_deed[0])
                and x.trips[self.level] < y.trips[self.level]
                and x.element == y.element
                and place in (None, x.element)
                for x, y in pairs
            )
            # Another statement may run in an iteration where these do not.
            if not collides and any(
                self.is_of(x, 0) and self.is_of(y, 1) for x, y in pairs
            ):
                return False
            was_seen |= collides
            if was_seen and n > USUAL["n"]:
                break
        return was_seen


def is_at(event: Event, wanted: Values) -> bool:
    """Whether the event has those values of the counters."""
    names = ("i", "j", "i_number", "j_number")
    numbers = (trips + 1 for trips in event.trips)
    counters = zip(names, (*event.counters, *numbers), strict=True)
    return all(wanted.get(name, value) == value for name, value in counters)


def sum_of(text: str, values: Values) -> int:
    """Evaluates a sum such as `2*k-1`."""
    total = 0
    for sign, product in re.findall(r"([-+]?)([\w*]+)", text):
        term = -1 if sign == "-" else 1
        for factor in product.split("*"):
            term *= int(factor) if factor.isdigit() else values[factor]
        total += term
    return total


def element_of(text: str, values: Values) -> int | None:
    """The number of an element whose subscripts are all numbers."""
    if not re.fullmatch(r"\w(\[-?\d+\])+", text):
        return None
    *row, column = map(int, re.findall(r"-?\d+", text))
    return sum(row) * (values["w"] if text[0] == "v" else 100) + column


def pairs_in(remarks: list[Remark]) -> Iterator[Remark]:
    """Gives each pair of references once, without the distance of a scalar."""
    seen = []
    for remark in remarks:
        for child in remark.get("children", []):
            if child["name"].endswith("-references") and child not in seen:
                seen.append(child)
                # That is how far its value goes, not how far its reuse does.
                skipped = remark["name"] == "scalar-dependence"
                yield child | {"children": child["children"][skipped:]}


def main() -> None:
    """Lists what is wrong, and counts what was checked."""
    acccc, clang, seed, count = sys.argv[1:]
    rng = random.Random(int(seed))
    nests = [random_nest(rng) for _ in range(int(count))]
    lines = [PRELUDE.strip()]
    for at, nest in enumerate(nests):
        nest.first_line = len(lines) + 3
        lines += nest.source(f"f{at}")
    counts = {"colliding-iterations": 0, "dependence-distance": 0, "wrong": 0}
    with tempfile.TemporaryDirectory() as directory:
        source, tracer = Path(directory) / "nests.c", Path(directory) / "tracer"
        source.write_text("\n".join(lines) + "\n")
        build_tracer(nests, clang, tracer)
        flags = ["-ta=host", "-Minfo=json", "-w", "-fsyntax-only"]
        record = json.loads(run([acccc, *flags, str(source)]).stderr)
        for pair in pairs_in(record["remarks"]):
            at = sum(nest.first_line <= pair["line"] for nest in nests) - 1
            claim = Claim(pair, nests[at], [str(tracer), str(at)])
            for detail in pair["children"]:
                name, arguments = detail["name"], detail["arguments"]
                if name not in counts or arguments[0] == "unknown":
                    continue
                counts[name] += 1
                if not (
                    claim.has_distance(*arguments)
                    if name == "dependence-distance"
                    else claim.has_collision(arguments)
                ):
                    counts["wrong"] += 1
                    print(nests[at], pair["message"], detail["message"], sep="\n  ")
    print("{} collisions, {} distances, {} wrong".format(*counts.values()))


if __name__ == "__main__":
    main()
