"""Builds a form line by line, and draws the ways in which it is spelt."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from ..form import Form
from ..instance import NEAR_MISS_CHANCE
from ..program import NEEDED
from ..sizes import LARGE_CAPACITY, LARGE_SIDES, LARGEST_SIDES, TILE_SIZES, awkward_size
from .numbers import Kind, Numbers

MOST_PADDING = 2


class Layout(Enum):
    FLAT = auto()
    FLAT_PADDED = auto()
    VARIABLE = auto()
    VARIABLE_PADDED = auto()
    FIXED = auto()


@dataclass(frozen=True)
class Loop:
    """Over first <= counter < end."""

    counter: str
    first: str | int
    end: str
    is_downward: bool = False


def shifted(index: str, by: int) -> str:
    return f"{index} {'+' if by > 0 else '-'} {abs(by)}" if by else index


def grouped(text: str) -> str:
    return text if text.isalnum() else f"({text})"


class Writer:
    """The rank is the most that an array has, which bounds the sizes."""

    def __init__(
        self, rng: Random, numbers: Numbers, rank: int, large_chance: float = 0.12
    ) -> None:
        self.rng = rng
        self.numbers = numbers
        self.is_large = rng.random() < large_chance
        self.largest = (LARGE_SIDES if self.is_large else LARGEST_SIDES)[rank]
        self.layout = rng.choice(list(Layout))
        self.counter_type = rng.choice(["int", "int", "int", "long"])
        # As in C89. The values that the region leaves in them may be kept.
        self.has_outer_counters = rng.random() < 0.25
        self.counters: set[str] = set()
        self.is_near_miss = rng.random() < NEAR_MISS_CHANCE
        # Each array's extents. A local one is declared by its family.
        self.arrays: dict[str, Sequence[str]] = {}
        self.locals: set[str] = set()
        self.may_overlap = True
        self.has_steps = False
        # An array of variable length may not be empty.
        self.least_size = int(self.layout is Layout.VARIABLE)
        self.kept: list[str] = []
        self.lines: list[str] = []

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def blend(self, *terms: str) -> str:
        return self.numbers.blend(self.rng, terms)

    def declare(self, names: str, *extents: str) -> None:
        self.arrays |= dict.fromkeys(names.split(), extents)

    def declare_local(self, name: str, *extents: str) -> None:
        self.declare(name, *extents)
        self.locals.add(name)
        if self.layout is Layout.FIXED:
            bounds = [str(self.largest)] * len(extents)
        elif self.layout is Layout.VARIABLE:
            bounds = list(extents)
        else:
            bounds = [f"{extent} + 1" for extent in extents]
        self.add(f"$T {name}[{']['.join(bounds)}];")

    def declare_result(self, name: str, value: str = "0") -> None:
        self.add(f"$T {name} = {value};")
        self.kept.append(name)

    def strides(self, name: str) -> Sequence[str]:
        inner = self.arrays[name][1:]
        if self.layout is Layout.FIXED:
            return [str(self.largest + 1)] * len(inner)
        is_padded = self.layout in (Layout.FLAT_PADDED, Layout.VARIABLE_PADDED)
        return ["ld"] * len(inner) if is_padded else inner

    def is_flat(self, name: str) -> bool:
        is_flat = self.layout in (Layout.FLAT, Layout.FLAT_PADDED)
        return name not in self.locals and (is_flat or len(self.arrays[name]) == 1)

    def at(self, name: str, *indices: str) -> str:
        if not self.is_flat(name):
            return f"{name}[{']['.join(indices)}]"
        subscript = indices[0]
        for stride, index in zip(self.strides(name), indices[1:], strict=True):
            subscript = f"{grouped(subscript)} * {stride} + {index}"
        return f"{name}[{subscript}]"

    def add(self, *lines: str) -> None:
        self.lines += lines

    def add_needed(self, line: str) -> None:
        """Without this line the program has no one right result."""
        self.add(f"{line} {NEEDED}")

    @contextmanager
    def block(self, opening: str = "") -> Iterator[None]:
        self.add(f"{opening} {{".lstrip())
        yield
        self.add("}")

    @contextmanager
    def region(self) -> Iterator[None]:
        self.add("#region")
        with self.block():
            yield

    def header(self, loop: Loop) -> str:
        name, start = loop.counter, f"for ({self.counter_type} {loop.counter} ="
        if self.has_outer_counters:
            self.counters.add(name)
            start = f"for ({name} ="
        if loop.is_downward:
            return f"{start} {loop.end} - 1; {name} >= {loop.first}; {name}--)"
        test = f"<= {loop.end} - 1" if self.chance(0.15) else f"< {loop.end}"
        return f"{start} {loop.first}; {name} {test}; {name}++)"

    @contextmanager
    def loops(self, *loops: Loop) -> Iterator[None]:
        with ExitStack() as stack:
            for loop in loops:
                stack.enter_context(self.block(self.header(loop)))
            yield

    def nest(self, loops: Sequence[Loop], *lines: str) -> None:
        with self.loops(*loops):
            self.add(*lines)

    def shuffled(self, *loops: Loop) -> list[Loop]:
        return self.rng.sample(loops, len(loops))

    def time_loop(self) -> Loop:
        self.has_steps = True
        return Loop("t", 0, "steps")

    def size_fields(self, tile: int) -> Iterator[tuple[str, str]]:
        names = sorted({size for shape in self.arrays.values() for size in shape})
        least, largest = self.least_size, self.largest
        if self.chance(0.15):
            for name in names:
                size = max(awkward_size(self.rng, largest, tile), least)
                yield "body", f"const int {name} = {size};"
            widest = str(largest)
        else:
            yield from (("awkward", f"{name} {least} {largest}") for name in names)
            widest = "1"
            for name in names:
                widest = f"larger({name}, {widest})"
        if any("ld" in self.strides(name) for name in self.arrays):
            # Rows of a flat array that overlap are right only in the order given.
            is_short = self.layout is Layout.FLAT_PADDED and self.may_overlap
            paddings = f"0 ~ 1 ~ {MOST_PADDING}{' !! -1' if is_short else ''}"
            yield "parameter", f"int ld = {widest} + `{paddings}`"
        if self.has_steps:
            yield "awkward", "steps 0 11"

    def array_fields(self) -> Iterator[tuple[str, str]]:
        names = []
        for name in self.arrays:
            if name in self.locals:
                continue
            names.append(name if self.is_flat(name) else f"{name}0")
            if not self.is_flat(name):
                rows = f"[{']['.join(self.strides(name))}]"
                yield "body", f"$T (*{name}){rows} = ($T (*){rows}){name}0;"
        overlaps = self.may_overlap and len(names) > 1
        yield "arrays" if overlaps else "apart", f"$T {', '.join(names)}"

    def form(self, name: str) -> Form:
        tile = 0 if self.is_large else self.rng.choice(TILE_SIZES)
        fields = [("language", "c"), ("$T", self.numbers.element), ("tile", str(tile))]
        if self.is_large:
            fields.append(("capacity", str(LARGE_CAPACITY)))
        if self.numbers.kind in (Kind.STRICT, Kind.ROUGH):
            fields.append(("fractions", self.numbers.kind.name.lower()))
        fields += [*self.size_fields(tile), *self.array_fields()]
        for counter in sorted(self.counters):
            fields.append(("body", f"{self.counter_type} {counter} = -1;"))
            self.kept += [counter] * self.chance(0.3)
        fields += [("body", "\n".join(self.lines)), *(("keep", k) for k in self.kept)]
        return Form(name, tuple(fields))
