"""Wholly random affine nests.

Every counter lies in 0 <= i < n, within the margin that its loop keeps, so each
subscript is drawn from those that this proves to be inside its array.
"""

from random import Random

from .numbers import Kind, Numbers
from .writer import Loop, Writer, shifted

# Sums are drawn only where they may grow without harm.
KINDS = (*[Kind.WRAPPING] * 3, Kind.WHOLE, Kind.STRICT, Kind.ROUGH)


class Composer:
    def __init__(self, rng: Random) -> None:
        self.most_depth = rng.choice([2, 2, 3, 3, 3, 4])
        rank = 3 if self.most_depth == 4 else rng.choice([2, 2, 2, self.most_depth])
        self.w = w = Writer(rng, Numbers.draw(rng, KINDS), rank)
        self.rng = rng
        # How often a subscript is not the counter that its place suggests.
        self.wildness = rng.choice([0, 0.1, 0.3])
        self.margin = rng.choice([0, 1, 1, 2])
        self.counters: list[str] = []
        self.scalars: list[str] = []
        self.statements = 0
        for name in "abcd"[: rng.randint(1, 4)]:
            w.declare(name, *"n" * rng.choice([rank, rank, rng.randint(1, rank)]))

    def index(self, natural: str) -> str:
        rng, margin = self.rng, self.margin
        if not self.w.chance(self.wildness):
            return shifted(natural, rng.choice([0, rng.randint(-margin, margin)]))
        one, other = rng.choice(self.counters), rng.choice(self.counters)
        plain = [one, one, f"n - 1 - {one}", "0", "n - 1"]
        return rng.choice([*plain, f"{one} / 2", f"({one} + {other}) / 2"])

    def element(self) -> str:
        name = self.rng.choice(list(self.w.arrays))
        rank = len(self.w.arrays[name])
        if rank > len(self.counters):
            counters = self.rng.choices(self.counters, k=rank)
        elif self.w.chance(0.5):
            counters = self.counters[-rank:]
        else:
            counters = self.rng.sample(self.counters, rank)
        return self.w.at(name, *map(self.index, counters))

    def long_element(self) -> str:
        """One of a line that has room for sums and multiples of the counters."""
        if "line" not in self.w.arrays:
            self.w.declare("line", "n")
        one, other = self.rng.choice(self.counters), self.rng.choice(self.counters)
        forms = [f"{one} + {other}", f"n + {one} - {other}", f"2 * {one} + {other} + 1"]
        return f"line[{self.rng.choice(forms)}]"

    def reference(self) -> str:
        return (
            self.long_element() if self.w.chance(self.wildness / 2) else self.element()
        )

    def operand(self) -> str:
        if self.scalars and self.w.chance(0.3):
            return self.rng.choice(self.scalars)
        return self.reference()

    def condition(self) -> str:
        one, other = self.rng.choice(self.counters), self.rng.choice(self.counters)
        tests = [
            f"{one} > 3",
            f"{one} + {other} < n",
            f"{one} != {other}",
            f"{one} % 2",
        ]
        return self.rng.choice([*tests, f"{self.reference()} > 2"])

    def statement(self) -> None:
        w = self.w
        self.statements += 1
        value = w.blend(*(self.operand() for _ in range(self.rng.randint(1, 3))))
        if w.chance(0.15):
            name = f"s{self.statements}"
            w.add(f"$T {name} = {value};")
            self.scalars.append(name)
            return
        target = self.reference()
        if self.scalars and w.chance(0.25):
            target = self.rng.choice(self.scalars)
        guard = f"if ({self.condition()}) " if w.chance(0.1) else ""
        if w.numbers.may_grow and w.chance(0.4):
            w.add(f"{guard}{target} += {self.operand()} * {self.operand()};")
        else:
            w.add(f"{guard}{target} = {value};")

    def bounds(self) -> tuple[str, str]:
        first, end = str(self.margin), shifted("n", -self.margin)
        if not self.counters or self.w.chance(0.65):
            return first, end
        outer = self.rng.choice(self.counters)
        band = f"({outer} + 3 < {end} ? {outer} + 3 : {end})"
        return self.rng.choice(
            [
                (first, outer),
                (first, f"{outer} + 1"),
                (outer, end),
                (f"{outer} + 1", end),
                (first, f"n - {outer}"),
                (outer, band),
            ]
        )

    def loop(self) -> None:
        w, counter = self.w, "ijkl"[len(self.counters)]
        first, end = self.bounds()
        header = w.header(Loop(counter, first, end, w.chance(0.15)))
        if w.chance(0.07):
            header = header.replace("++", " += 2").replace("--", " -= 2")
        visible = len(self.scalars)
        self.counters.append(counter)
        with w.block(header):
            self.body()
        self.counters.pop()
        del self.scalars[visible:]

    def body(self) -> None:
        parts = [self.statement] * self.rng.choice([1, 1, 2])
        if len(self.counters) < self.most_depth and self.statements < 4:
            extras = [self.statement, self.statement, self.loop]
            parts = [self.loop, *self.rng.sample(extras, self.rng.choice([0, 0, 1, 2]))]
            self.rng.shuffle(parts)
        for part in parts:
            part()


def nest(rng: Random) -> Writer:
    composer = Composer(rng)
    w = composer.w
    if w.chance(0.15):
        w.declare_result("last")
        composer.scalars.append("last")
    is_timed = composer.most_depth == 2 and w.chance(0.4)
    with w.region(), w.loops(*([w.time_loop()] if is_timed else [])):
        for _ in range(rng.choice([1, 1, 2, 3])):
            if composer.statements < 5:
                composer.loop()
    return w
