"""Nests whose best inner loop is not the one that was written."""

from random import Random

from .numbers import WITH_SUMS, WITHOUT_SUMS, Numbers
from .writer import Loop, Writer

ROWS, COLUMNS = Loop("i", 0, "n"), Loop("j", 0, "m")


def column_sums(w: Writer) -> None:
    ij = w.at("a", *"ij")
    term = w.rng.choice([ij, f"{ij} * {ij}", f"{ij} * x[i]"])
    with w.loops(COLUMNS):
        # A scalar that is declared outside has a last value, or carries a total.
        total = w.rng.choice(["y[j]", "sum", "sum", "last"])
        if total == "sum":
            w.add(f"{w.numbers.accumulator(w.rng)} sum = 0;")
        elif not (w.is_near_miss and w.numbers.may_grow):
            w.add(f"{total} = 0;")
        rows = Loop("i", 0, "(j < n ? j : n)") if w.chance(0.15) else ROWS
        with w.loops(rows):
            w.add(w.rng.choice(["", "", f"if ({ij} > 1) "]) + f"{total} += {term};")
            if w.chance(0.2):
                w.add(f"{w.at('b', *'ij')} = {total};")
        w.add(f"y[j] = {w.blend(total)};")
        if w.chance(0.3):
            other = "j / 2" if w.is_near_miss else "j"
            w.nest([ROWS], f"{ij} = {w.blend(ij, f'y[{other}]')};")


def two_products(w: Writer) -> None:
    """A matrix and its transpose, each times a vector."""
    ij = w.at("a", *"ij")
    w.declare("z", "m")
    if w.chance(0.4):
        w.nest([COLUMNS], "z[j] = 0;")
    with w.loops(ROWS):
        w.add("x[i] = 0;")
        if w.chance(0.5):
            w.nest([COLUMNS], f"z[j] += {ij} * 2;", f"x[i] += {ij} * y[j];")
        else:
            w.nest([COLUMNS], f"x[i] += {ij} * y[j];")
            w.add(f"x[i] = {w.blend('x[i]')};")
            target = "y" if w.is_near_miss and w.numbers.may_grow else "z"
            w.nest([COLUMNS], f"{target}[j] += {ij} * x[i];")


def covariances(w: Writer) -> None:
    w.declare("c", "m", "m")
    jk, kj = w.at("c", *"jk"), w.at("c", *"kj")
    with w.loops(COLUMNS, Loop("k", w.rng.choice(["j", "j + 1", "0"]), "m")):
        total = w.rng.choice([jk, "sum"])
        w.add(f"{'$T ' * (total == 'sum')}{total} = 0;")
        w.nest([ROWS], f"{total} += {w.at('a', *'ij')} * {w.at('a', *'ik')};")
        w.add(f"{jk} = {total} / 2;", f"{kj} = {jk};")


def through_scratch(w: Writer) -> None:
    """Each row is multiplied by a matrix, in place."""
    w.declare("r", "m", "m")
    w.declare("s", "m")
    with w.loops(ROWS):
        with w.loops(COLUMNS):
            if not (w.is_near_miss and w.numbers.may_grow):
                w.add("s[j] = 0;")
            term = f"{w.at('a', *'ik')} * {w.at('r', *'kj')}"
            w.nest([Loop("k", 0, "m")], f"s[j] += {term};")
        w.nest([COLUMNS], f"{w.at('a', *'ij')} = {w.blend('s[j]')};")


def transposition(w: Writer) -> None:
    w.declare("turned", "m", "n")
    ij, ji = w.at("a", *"ij"), w.at("turned", *"ji")
    w.nest(w.shuffled(ROWS, COLUMNS), f"{ji} = {w.blend(ij, 'x[i]', 'y[j]')};")


def columns(rng: Random) -> Writer:
    w = Writer(rng, Numbers.draw(rng, WITH_SUMS), 2)
    w.may_overlap = w.numbers.may_grow
    w.declare("a b", "n", "m")
    w.declare("x", "n")
    w.declare("y", "m")
    w.declare_result("last")
    parts = [column_sums] * 3 + [
        two_products,
        covariances,
        through_scratch,
        transposition,
    ]
    with w.region():
        # In this order, no part takes the large values of an earlier one.
        for part in sorted(rng.sample(parts, rng.choice([1, 1, 2])), key=parts.index):
            part(w)
    return w


class Lines:
    """The lines of a table, which are its rows or its columns. Each is apart."""

    def __init__(self, w: Writer) -> None:
        self.w = w
        self.is_turned = w.chance(0.5)
        w.declare("a b c", *("mn" if self.is_turned else "nm"))

    def at(self, name: str, place: str, line: str = "i") -> str:
        return self.w.at(name, *((place, line) if self.is_turned else (line, place)))

    def strays(self) -> list[str]:
        if not self.w.is_near_miss:
            return []
        return [self.at("b", "j", self.w.rng.choice(["i / 2", "n - 1 - i"]))]

    def filter(self) -> None:
        """The state is in scalars."""
        w = self.w
        state = w.rng.choice(["$T one", "$T one", "last"])
        name = state.split()[-1]
        if name == "one" or not w.is_near_miss:
            w.add(f"{state} = 0;")
        w.add("$T two = 1;")
        with w.loops(Loop("j", 0, "m", w.chance(0.3))):
            value = w.blend(self.at("a", "j"), name, "two", *self.strays())
            w.add(f"{self.at('b', 'j')} = {value};", f"two = {name};")
            w.add(
                f"if ({self.at('a', 'j')} > 0) " * w.chance(0.2)
                + f"{name} = {self.at('b', 'j')};"
            )

    def there_and_back(self) -> None:
        """As in the solution of a tridiagonal system."""
        w = self.w
        w.add(f"if (m > 0) {self.at('b', '0')} = 1;")
        value = w.blend(self.at("b", "j - 1"), self.at("a", "j"), *self.strays())
        w.nest([Loop("j", 1, "m")], f"{self.at('b', 'j')} = {value};")
        value = w.blend(self.at("c", "j + 1"), self.at("b", "j"))
        w.nest(
            [Loop("j", 0, "m - 1", is_downward=True)], f"{self.at('c', 'j')} = {value};"
        )

    def short_inner(self) -> None:
        w = self.w
        with w.loops(COLUMNS):
            w.add(f"$T one = {self.at('a', 'j')};")
            count = w.rng.choice(["2", "3", "5", "j % 4"])
            w.nest(
                [Loop("k", 0, count)], f"one = {w.blend('one', 'k', *self.strays())};"
            )
            w.add(f"{self.at('b', 'j')} = one;")

    def least(self) -> None:
        """The least of a line, and the first place where it is."""
        w = self.w
        w.declare("x", "n")
        w.add("$T least = 5;", "int place = 0;")
        with w.loops(COLUMNS), w.block(f"if ({self.at('a', 'j')} < least)"):
            w.add(f"least = {self.at('a', 'j')};", "place = j;")
        w.add(f"x[i] = {w.blend('least', 'place')};")


def recurrences(rng: Random) -> Writer:
    w = Writer(rng, Numbers.draw(rng, WITHOUT_SUMS), 2)
    w.declare_result("last")
    lines = Lines(w)
    parts = [lines.filter, lines.there_and_back, lines.short_inner, lines.least]
    with w.region(), w.loops(*([w.time_loop()] if w.chance(0.2) else [])):
        for part in rng.choices(parts, [3, 3, 1, 1], k=rng.choice([1, 1, 2])):
            with w.loops(ROWS):
                part()
    return w
