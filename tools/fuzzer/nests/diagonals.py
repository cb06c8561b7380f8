"""Tables that are filled in place from near neighbours, for lanes along diagonals."""

from random import Random

from .numbers import WITHOUT_SUMS, Numbers
from .writer import Loop, Writer, shifted


class Tables:
    def __init__(self, rng: Random) -> None:
        # A strip needs many rows, and more columns.
        self.w = w = Writer(rng, Numbers.draw(rng, WITHOUT_SUMS), 2, large_chance=0.5)
        self.reach = rng.choice([1, 1, 2, 3, 4, 5])
        self.names = ["a", "b", "c"][: rng.choice([1, 1, 2, 3])]
        self.is_upward = w.chance(0.2)
        self.row = "n - 1 - i" if w.chance(0.15) else "i"
        self.scalars: list[str] = []
        w.declare(" ".join([*self.names, "f"]), "n", "m")
        w.declare("p", "n")
        w.declare("q", "m")
        w.declare("turned", "m", "n")

    def cell(self, name: str, down: int = 0, across: int = 0) -> str:
        return self.w.at(name, shifted(self.row, down), shifted("j", across))

    def neighbour(self, name: str) -> str:
        rng, reach = self.w.rng, self.reach
        down = rng.choice([0, -1, rng.randint(-reach, reach)])
        return self.cell(name, down, rng.choice([0, -1, rng.randint(-reach, reach)]))

    def operand(self) -> str:
        w = self.w
        if w.is_near_miss and w.chance(0.2):
            return w.at("a", *w.rng.choice([("i", "1"), ("1", "j"), ("i", "j / 2")]))
        if w.chance(0.6):
            return self.neighbour(w.rng.choice(self.names))
        lookup = w.at("f", "(p[i] > 0)", "(q[j] > 0) + (q[j] > 2)")
        plain = ["p[i]", "q[j]", "q[m - 1 - j]", "(i - j)", w.at("turned", *"ji")]
        tests = ["(p[i] < q[j] ? 3 : 1)", lookup]
        return w.rng.choice([self.neighbour("f"), *plain, *tests, *self.scalars])

    def statement(self, name: str) -> None:
        w = self.w
        terms = [self.operand() for _ in range(w.rng.randint(0, 2))]
        if name == "a" or w.chance(0.3):
            terms += [self.cell(name, 0, -1), self.cell(name, w.rng.choice([-1, 1]))]
        value = w.blend(self.neighbour("a"), *terms)
        if w.chance(0.4):
            scalar, other = f"new_{name}", self.neighbour(name)
            w.add(f"$T {scalar} = {value};")
            self.scalars.append(scalar)
            value = f"{scalar} {w.rng.choice('<>')} {other} ? {scalar} : {other}"
        guard = f"if ({self.operand()} > 0) " * w.chance(0.08)
        w.add(f"{guard}{self.cell(name)} = {value};")

    def sweep(self) -> None:
        w, reach = self.w, self.reach
        rows = Loop("i", reach, f"n - {reach}", self.is_upward)
        columns = Loop("j", reach, f"m - {reach}", w.chance(0.08))
        if w.chance(0.12):
            columns = Loop("j", "i", columns.end)
        with w.loops(rows, columns):
            for name in w.rng.sample(self.names, len(self.names)):
                self.statement(name)
            if w.chance(0.3):
                w.add(f"top = {self.cell('a')} > top ? {self.cell('a')} : top;")
            elif w.chance(0.1):
                w.add(f"top = {self.cell('a')};")


def neighbours(rng: Random) -> Writer:
    tables = Tables(rng)
    w = tables.w
    w.declare_result("top")
    with w.region(), w.loops(*([w.time_loop()] if w.chance(0.3) else [])):
        tables.sweep()
    return w
