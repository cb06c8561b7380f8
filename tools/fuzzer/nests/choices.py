"""Tables whose cells are chosen by conditions, and sweeps that keep a residual."""

from random import Random

from .numbers import WITHOUT_SUMS, Kind, Numbers
from .stencils import Grid
from .writer import Loop, Writer, shifted

INTEGERS = ("int", "int", "long", "unsigned", "unsigned long", "short", "signed char")
ODD_VALUES = ("NAN", "INFINITY", "-INFINITY", "-0.0")


def extreme(w: Writer, target: str, value: str) -> str:
    """Any spelling of a minimum or a maximum, with either winner of a tie."""
    order = w.rng.choice(["<", "<=", ">", ">="])
    test = f" {order} ".join(w.rng.sample([target, value], 2))
    if w.chance(0.1):
        test = f"!({test})"
    if w.is_near_miss and w.chance(0.3):
        value = w.rng.choice([f"{value} + 1", f"(unsigned char)(int){value}"])
    return w.rng.choice(
        [
            f"if ({test}) {target} = {value};",
            f"if ({test}) {target} = {value}; else {target} = {target};",
            f"if ({test}) {{}} else {target} = {value};",
            f"{target} = {test} ? {value} : {target};",
            f"{target} = {test} ? {target} : {value};",
        ]
    )


class Table:
    def __init__(self, rng: Random) -> None:
        self.w = w = Writer(rng, Numbers.draw(rng, WITHOUT_SUMS), 2, large_chance=0.5)
        # Without margins, only conditions keep the neighbours inside the table.
        self.has_margins = w.chance(0.55)
        self.reach = rng.choice([1, 1, 1, 2, 3])
        self.is_upward = w.chance(0.2)
        w.declare("h f", "n", "m")
        w.declare("p", "n")
        w.declare("q", "m")

    def cell(self, down: int = 0, across: int = 0) -> str:
        down = -down if self.is_upward else down
        return self.w.at("h", shifted("i", down), shifted("j", across))

    def neighbour(self) -> str:
        rng, reach = self.w.rng, self.reach
        if self.w.is_near_miss and self.w.chance(0.15):
            return self.w.at("h", *rng.choice([("i", "j / 2"), ("0", "j")]))
        most = reach if self.has_margins and self.w.chance(0.3) else 0
        return self.cell(rng.randint(-reach, most), rng.randint(-reach, most))

    def condition(self) -> str:
        compared = f"{self.neighbour()} >= {self.neighbour()}"
        plain = ["p[i] < q[j]", "p[i] == q[j]", "(i + j) % 3 == 0", "i < j"]
        return self.w.rng.choice([*plain, compared, compared])

    def value(self) -> str:
        w = self.w
        others = [w.at("f", *"ij")] * w.chance(0.1)
        if w.chance(0.3):
            return w.rng.choice([self.cell(-1), self.cell(0, -1), self.neighbour()])
        return w.blend(self.cell(-1), self.cell(0, -1), self.neighbour(), *others)

    def edges(self) -> list[tuple[str, str]]:
        w, reach = self.w, self.reach
        if self.has_margins:
            return []
        row = f"i >= n - {reach}" if self.is_upward else f"i < {reach}"
        column = f"j < {reach}"
        if reach == 1 and w.chance(0.7):
            row, column = "i == n - 1" if self.is_upward else "i == 0", "j == 0"
        return w.rng.choice(
            [
                [(f"{row} || {column}", "1")],
                [(row, "j % 7"), (column, "i % 5")],
                [(row, "q[j]"), (column, w.blend(self.cell(-1)))],
                [(column, "p[i]"), (row, w.blend(self.cell(0, -1)))],
            ]
        )

    def choose(self) -> None:
        w = self.w
        arms = self.edges()
        count = w.rng.randint(0 if arms else 1, 2)
        arms += [(self.condition(), self.value()) for _ in range(count)]
        target = "chosen" if w.chance(0.3) else self.cell()
        if target == "chosen":
            w.add("$T chosen = 2;")
        last = target
        if w.is_near_miss and w.chance(0.4):
            last = w.at("f", *"ij")
        chain = [f"if ({test}) {target} = {value};" for test, value in arms]
        chain += [f"{last} = {self.value()};"] * w.chance(0.9)
        w.add(" else ".join(chain))
        if target == "chosen":
            if self.has_margins and w.chance(0.6):
                w.add(extreme(w, target, self.neighbour()))
            w.add(f"{self.cell()} = chosen;")


def chosen_cells(rng: Random) -> Writer:
    table = Table(rng)
    w = table.w
    is_mixed = not w.numbers.is_real and w.chance(0.6)
    w.add(f"{rng.choice(INTEGERS) if is_mixed else '$T'} top = {rng.choice('019')};")
    w.kept.append("top")
    margin = table.reach * table.has_margins
    rows = Loop("i", margin, shifted("n", -margin), table.is_upward)
    columns = Loop("j", margin, shifted("m", -margin))
    with w.region(), w.loops(rows, columns):
        table.choose()
        if w.chance(0.2 if w.numbers.is_real else 0.7):
            cast = f"({rng.choice(INTEGERS)})" * (is_mixed and w.chance(0.4))
            w.add(extreme(w, "top", cast + table.cell()))
    return w


def keep_greatest(w: Writer, value: str, suffix: str) -> str:
    usual = [
        f"top = fmax{suffix}(top, {value});",
        f"top = fmax{suffix}({value}, top);",
        f"if ({value} > top) top = {value};",
        f"if (top < {value}) top = {value};",
        f"top = {value} > top ? {value} : top;",
    ]
    # These treat a NaN otherwise, or keep something else.
    near_misses = [
        f"top = top > {value} ? top : {value};",
        f"if (!({value} <= top)) top = {value};",
        f"if ({value} >= top) top = {value};",
        f"if ({value} > top) top = -{value};",
        f"if ({value} < top) top = {value};",
    ]
    return w.rng.choice(near_misses if w.is_near_miss and w.chance(0.7) else usual)


def residual(rng: Random) -> Writer:
    grid = Grid(rng, kinds=(Kind.STRICT, Kind.ROUGH), ranks=(2, 2, 2, 3))
    w = grid.w
    w.declare("a", *grid.sizes)
    here = grid.here("a")
    kept = rng.choice([w.numbers.element] * 4 + ["float", "double"])
    start = rng.choice(["0"] * 4 + ["-1", "0.5", *ODD_VALUES])
    # The start is hidden from the compiler at times.
    w.add(f"{'volatile ' * w.chance(0.5)}{kept} start = {start};")
    w.add(f"{kept} top = start;")
    w.kept += ["top", "top == 0 && signbit(top)"]
    if w.chance(0.15):
        w.nest(grid.whole(), f"{here} = {rng.choice(['0', '-0.0'])};")
    for _ in range(rng.choice([0, 0, 1, 2])):
        place = " + ".join(grid.counters) + f" * {rng.randint(1, 3)}"
        test = f"{place} == {grid.sizes[0]} + {rng.randint(0, 30)}"
        w.nest(grid.whole(), f"if ({test}) {here} = {rng.choice(ODD_VALUES)};")
    suffix = "f" * (kept == "float" and w.chance(0.8))
    behind = [[shifted(c, -(c == b)) for c in grid.counters] for b in grid.counters]
    terms = [w.at("a", *tap) for tap in behind + grid.taps()]
    time = [w.time_loop()] if w.chance(0.25) else []
    with w.region(), w.loops(*time):
        if time and w.chance(0.4):
            w.add("top = 0;")
        with w.loops(*grid.interior()):
            w.add(f"$T old = {here};", f"{here} = {w.blend(*terms)};")
            change = f"fabs{suffix}({here} - old)"
            is_signed = w.is_near_miss and w.chance(0.3)
            if is_signed:
                change = f"({here} - old)"
            if w.chance(0.5):
                w.add(f"{kept} change = {change};")
                change = "change"
            update = keep_greatest(w, change, suffix)
            # Of two zeros, fmax may give either.
            if "fmax" in update and (is_signed or start == "-0.0"):
                w.kept.pop()
            w.add(f"if ({here} > 0) " * w.chance(0.1) + update)
    return w
