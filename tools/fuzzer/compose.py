"""Composes a form at random: imperfect nests over affine subscripts.

Subscripts stay inside the arrays because each is offset by the most that its
negative terms can take away. Values stay small whole numbers, so nothing
overflows and every order of a sum gives the same result.
"""

from random import Random

from .form import Form
from .instance import LARGEST_SIZES

NAME = "composition"
ARRAYS = ("a", "b", "c", "d")
COUNTERS = ("i", "j", "k")


class Composer:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.size_kind, self.most_depth = rng.choice([("wide", 2), ("small", 3)])
        # How often a reference strays from the element that the iteration owns.
        self.wildness = rng.choice([0.05, 0.15, 0.4])
        self.has_clauses = rng.random() < 0.2
        self.counters: list[str] = []
        self.temporaries: list[str] = []
        self.temporary_count = 0
        self.outputs: list[str] = []

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def flat_subscript(self, indices: list[str]) -> str:
        subscript = indices[0]
        for index in indices[1:]:
            row = subscript if subscript.isalnum() else f"({subscript})"
            subscript = f"{row} * ld + {index}"
        return subscript

    def shifted_subscript(self) -> str:
        shifts = ["", "", " + 1", " + 2"]
        return self.flat_subscript([c + self.rng.choice(shifts) for c in self.counters])

    def affine_subscript(self) -> str:
        factors = {c: self.rng.choice([-2, -1, 0, 1, 1, 2, 3]) for c in self.counters}
        reach = LARGEST_SIZES[self.size_kind] + 1
        taken = sum(-factor * reach for factor in factors.values() if factor < 0)
        text = str(taken + self.rng.randrange(4)) + self.rng.choice(["", "", " + n"])
        # Subtractions come last, lest an unsigned counter wrap on the way.
        for name, factor in sorted(factors.items(), key=lambda item: -item[1]):
            if factor:
                term = name if abs(factor) == 1 else f"{abs(factor)} * {name}"
                text += f" {'+' if factor > 0 else '-'} {term}"
        return text

    def stray_subscript(self) -> str:
        some = self.rng.sample(self.counters, self.rng.randint(1, len(self.counters)))
        gather = f"key[{self.rng.choice(self.counters)}]"
        affine, shifted = self.affine_subscript(), self.shifted_subscript()
        return self.rng.choice(
            [affine, affine, shifted, shifted, self.flat_subscript(some), gather]
        )

    def element(self, array: str) -> str:
        if not self.counters:
            return f"{array}[{self.rng.randrange(4)}]"
        strays = self.chance(self.wildness if array in self.outputs else 0.5)
        own = self.flat_subscript(self.counters)
        return f"{array}[{self.stray_subscript() if strays else own}]"

    def load(self) -> str:
        return self.element(self.rng.choice(ARRAYS))

    def operand(self) -> str:
        if self.chance(self.wildness / 4):
            return self.rng.choice(["sum", "top", "last"])
        if self.temporaries and self.chance(0.4):
            return self.rng.choice(self.temporaries)
        if self.counters and self.chance(0.15):
            return f"(int){self.rng.choice(self.counters)}"
        return self.load()

    def value(self, first: str = "") -> str:
        """The remainder also keeps a statement from being a reduction by luck."""
        text = first or self.load()
        for _ in range(self.rng.randrange(3)):
            text += (
                self.rng.choice([" + ", " - ", " + 2 * ", " + 3 * "]) + self.operand()
            )
        return f"(int)({text}) % {self.rng.choice([13, 31, 61])}"

    def condition(self) -> str:
        choices = [f"{self.load()} > {self.rng.randint(1, 5)}", "n > m"]
        if self.counters:
            one, other = self.rng.choice(self.counters), self.rng.choice(self.counters)
            choices += [f"{one} % 2 == 0", f"{one} > 2", f"{one} + {other} < m"]
        return self.rng.choice(choices)

    def store(self, first: str = "") -> list[str]:
        target = self.element(self.rng.choice(self.outputs))
        if not first and self.chance(0.3):
            selection = f"{self.condition()} ? {self.load()} : 4"
            simple = self.rng.choice([self.load(), f"7 - {self.operand()}", selection])
            return [f"{target} = {simple};"]
        operator = self.rng.choice(["=", "=", "=", "+=", "-="])
        return [f"{target} {operator} {self.value(first)};"]

    def temporary(self) -> list[str]:
        """A scalar that is set, perhaps summed into by a loop, and then used."""
        self.temporary_count += 1
        name = f"t{self.temporary_count}"
        lines = [f"$S {name} = {self.value()};"]
        if len(self.counters) < self.most_depth and self.chance(0.5):
            lines += self.enter_loop()
            lines += [f"{name} += {self.value()};", "}"]
            self.counters.pop()
        self.temporaries.append(name)
        return lines + self.store(name)

    def scalar_statement(self) -> list[str]:
        load = self.load()
        return self.rng.choice(
            [
                [f"sum += {self.value()};"],
                [f"sum = sum + {self.value()}; // reduces sum +"],
                [f"if ({load} > top) top = {load}; // reduces top >"],
                [f"last = {self.value()};", *self.store("last")],
            ]
        )

    def branch(self) -> list[str]:
        lines = [f"if ({self.condition()}) {{", *self.block(1)]
        if self.chance(0.4):
            lines += ["} else {", *self.block(1)]
        return [*lines, "}"]

    def enter_loop(self) -> list[str]:
        name = COUNTERS[len(self.counters)]
        first, end = self.rng.choice("0001"), self.rng.choice(["n", "m", "n - 1", "7"])
        if self.counters and self.chance(0.2):
            outer = self.rng.choice(self.counters)
            first, end = self.rng.choice(
                [("0", f"(int){outer}"), (f"(int){outer} + 1", "n")]
            )
        header = f"for {name} in {first} .. {end} {{"
        if self.chance(0.1):
            step = self.rng.randint(2, 3)
            header = f"for (int {name} = {first}; {name} < {end}; {name} += {step}) {{"
        self.counters.append(name)
        return ["#loop", header] if self.has_clauses and self.chance(0.5) else [header]

    def loop(self) -> list[str]:
        if not self.counters:
            self.outputs = self.rng.sample(ARRAYS, self.rng.choice([1, 1, 2]))
        lines = self.enter_loop()
        if len(self.counters) < self.most_depth and self.chance(0.45):
            lines += self.loop()
        else:
            lines += self.block(self.rng.choice([1, 1, 2, 3]))
        self.counters.pop()
        return [*lines, "}"]

    def block(self, count: int) -> list[str]:
        visible = len(self.temporaries)
        makers = [
            self.store,
            self.temporary,
            self.scalar_statement,
            self.branch,
            self.loop,
        ]
        weights = [6, 2, 2, 1.5, 3 if len(self.counters) < self.most_depth else 0]
        lines = []
        for make in self.rng.choices(makers, weights, k=count):
            lines += make()
        del self.temporaries[visible:]
        return lines

    def region(self) -> list[str]:
        lines = self.loop()
        for _ in range(self.rng.choice([0, 0, 1, 1, 2])):
            lines += self.block(self.rng.choice([0, 0, 1])) + self.loop()
        if self.chance(0.25):
            lines = ["for (int step = 0; step < steps; step++) {", *lines, "}"]
        return ["#region", "{", *lines, "}"]


def compose(rng: Random) -> Form:
    composer = Composer(rng)
    # A maximum that is kept in a narrower type than its values is no reduction.
    body = ["$S sum = 1, last = 2;", "$T top = 0;", *composer.region()]
    # A real number that is out of an integer type's range must not convert to it.
    narrow = (("$T", "`unsigned ~ short ~ unsigned char`"), ("$S", "`int ~ long`"))
    fields = (
        *(narrow if rng.random() < 0.25 else [("$T", "`int ~ long ~ float ~ double`")]),
        (composer.size_kind, "n, m"),
        (rng.choice(["arrays", "apart"]), f"$T {', '.join(ARRAYS)}"),
        (
            "parameter",
            "int ld = (n > m ? (n > 7 ? n : 7) : (m > 7 ? m : 7)) + `2 ~ 0 !! -1`",
        ),
        ("parameter", "int steps = `2 ~ 3`"),
        ("parameter", "const int *key = newInt(0, 20)"),
        ("body", "\n".join(body)),
        ("keep", "sum, top, last"),
    )
    return Form(NAME, fields)
