"""The loops of a contraction, and the arrays that they subscript."""

from dataclasses import dataclass
from random import Random

from .arithmetic import Element

# The counters of the batch, the rows, the columns and the sum; and for each, its
# greatest extent in percent of the greatest side.
FAMILIES = (
    *[("matrix", "", "i", "j", "k", (100, 100, 100))] * 11,
    *[("batch", "h", "i", "j", "k", (4, 50, 50, 50))] * 2,
    ("batch", "h", "i", "j", "k", (30, 14, 14, 14)),
    ("tensor", "", "ip", "j", "k", (5, 35, 100, 50)),
    ("tensor", "", "i", "jq", "k", (100, 5, 35, 50)),
    ("tensor", "", "i", "j", "kl", (70, 70, 8, 25)),
    ("tensor", "", "ip", "jq", "kl", (5, 16, 5, 16, 5, 12)),
    *[("matrix-vector", "", "i", "", "k", (100, 100))] * 3,
)


@dataclass
class Indices:
    family: str
    batch: str
    rows: str
    columns: str
    sums: str
    shares: tuple[int, ...]
    # For each counter, the number of its extent.
    extents: dict[str, int]
    # The first of these counters stays below the second, or at it.
    triangle: tuple[str, str] | None = None
    is_strict: bool = False

    @property
    def outputs(self) -> str:
        return self.batch + self.rows + self.columns

    def extent(self, counter: str) -> str:
        return f"n{self.extents[counter]}"

    def header(self, counter: str, outer: str, counter_type: str) -> str:
        """Outer are the counters of the loops around."""
        first, test = "0", f"< {self.extent(counter)}"
        if self.triangle:
            low, high = self.triangle
            if counter == low and high in outer:
                test = f"< {high}" if self.is_strict else f"<= {high}"
            if counter == high and low in outer:
                first = f"{low} + 1" if self.is_strict else low
        start = f"{counter_type} {counter} = {first}".strip()
        return f"for ({start}; {counter} {test}; {counter}++)"


def draw_indices(rng: Random) -> Indices:
    family, batch, rows, columns, sums, shares = rng.choice(FAMILIES)
    extents = {name: n for n, name in enumerate(batch + rows + columns + sums)}
    indices = Indices(family, batch, rows, columns, sums, shares, extents)
    if family != "tensor" and rng.random() < 0.25:
        pairs = ("ij", "ij", "ik", "jk") if columns else ("ik",)
        low, high = rng.sample(rng.choice(pairs), 2)
        indices.triangle = low, high
        indices.is_strict = rng.random() < 0.3
        extents[low] = extents[high]
    return indices


@dataclass(frozen=True)
class Array:
    name: str
    element: Element
    counters: str
    # flat, variable-length, fixed or pointers.
    storage: str

    def declaration(self, name: str, indices: Indices) -> str:
        inner = [indices.extent(counter) for counter in self.counters[1:-1]]
        last = "Pitch" if self.storage == "fixed" else f"ld{self.name}"
        sides = "".join(f"[{side}]" for side in [*inner, last])
        declarator = {"flat": f"*{name}", "pointers": f"**{name}"}
        return f"{self.element.name} " + declarator.get(
            self.storage, f"(*{name}){sides}"
        )

    def at(self, indices: Indices, counters: str = "") -> str:
        counters = counters or self.counters
        if self.storage != "flat":
            return self.name + "".join(f"[{counter}]" for counter in counters)
        offset = counters[0]
        for position, counter in enumerate(counters[1:], 2):
            is_last = position == len(counters)
            side = f"ld{self.name}" if is_last else indices.extent(counter)
            offset = f"({offset})" if "+" in offset else offset
            offset = f"{offset} * {side} + {counter}"
        return f"{self.name}[{offset}]"


def draw_storage(rng: Random, is_cxx: bool) -> str:
    kinds = ["flat"] * 5 + ["fixed", "pointers"]
    return rng.choice(kinds if is_cxx else kinds + ["variable-length"] * 3)


def draw_array(
    rng: Random, name: str, element: Element, batch: str, others: str, storage: str
) -> Array:
    order = "".join(rng.sample(others, len(others)))
    counters = batch + (others if name == "c" and rng.random() < 0.6 else order)
    # An inner side of zero would make an array's type invalid.
    if len(counters) != 2:
        storage = "flat"
    return Array(name, element, counters, storage)
