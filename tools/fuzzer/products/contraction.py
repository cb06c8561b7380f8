"""Writes one random contraction, or something that only looks like one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from .arithmetic import draw_arithmetic, draw_look_alike, wrapping_sum
from .indices import Array, draw_array, draw_indices, draw_storage

REGIONS = ("#pragma acc region", "#pragma acc kernels")
STORAGES = {
    "flat": "Flat",
    "variable-length": "VariablePitch",
    "fixed": "FixedPitch",
    "pointers": "RowPointers",
}
# Ways to spoil the loops or the subscripts of a sum.
FLAWS = ("running sum", "reads its output", "folded output", "skipped steps")


@dataclass(frozen=True)
class Contraction:
    number: int
    is_cxx: bool
    is_genuine: bool
    traits: tuple[str, ...]
    text: str
    # Its row of the table that products.h declares.
    entry: str


def indented(lines: Sequence[str]) -> list[str]:
    return [f"  {line}" for line in lines]


class Writer:
    def __init__(self, seed: int, number: int) -> None:
        self.number = number
        self.rng = rng = Random(f"{seed}/contraction/{number}")
        self.is_cxx = rng.random() < 0.25
        self.indices = draw_indices(rng)
        self.maths = draw_arithmetic(rng, self.is_cxx)
        self.flaw = ""
        if rng.random() < 0.1:
            self.maths = draw_look_alike(rng)
            self.flaw = self.maths.name
        elif rng.random() < 0.08:
            self.maths = wrapping_sum(rng)
            self.flaw = rng.choice(FLAWS)
        self.counter_type = rng.choice(("int",) * 5 + ("", "", "long", "size_t"))
        self.result = self.maths.types[2].name
        self.is_symmetric = False
        self.a, self.b, self.c = self.draw_arrays()
        self.has_accumulator = self.flaw == "running sum" or rng.random() < 0.4

    def draw_arrays(self) -> tuple[Array, Array, Array]:
        rng, at, types = self.rng, self.indices, self.maths.types
        storage = draw_storage(rng, self.is_cxx)
        shared = rng.choice(("", at.batch, at.batch))
        a = draw_array(rng, "a", types[0], at.batch, at.rows + at.sums, storage)
        b = draw_array(rng, "b", types[1], shared, at.columns + at.sums, storage)
        c = draw_array(rng, "c", types[2], at.batch, at.rows + at.columns, storage)
        self.is_symmetric = (
            at.extents["i"] == at.extents.get("j")
            and types[0] == types[1]
            and rng.random() < 0.5
        )
        return a, b, c

    def loops(self, counters: str, outer: str, body: list[str]) -> list[str]:
        if not counters:
            return body
        header = self.indices.header(counters[0], outer, self.counter_type)
        inner = self.loops(counters[1:], outer + counters[0], body)
        return [header + " {", *indented(inner), "}"]

    def operands(self) -> tuple[str, str]:
        at = self.indices
        b = self.b.at(at)
        if self.is_symmetric:
            b = self.a.at(at, self.a.counters.replace("i", "j"))
        if self.flaw == "reads its output":
            b = f"({b} + {self.c.at(at, self.c.counters[:-1] + '0')})"
        return self.a.at(at), b

    def output(self) -> str:
        counters = self.c.counters
        text = self.c.at(self.indices)
        if self.flaw == "folded output":
            return text.replace(f"{counters[-1]}]", f"{counters[-1]} / 2]")
        return text

    def update(self, target: str, a: str, b: str, factor: str = "") -> list[str]:
        term = factor + self.maths.term.format(a=a, b=b)
        lines = []
        if self.flaw == "skipped steps":
            lines.append("if ((i + k) % 3 == 0) continue;")
        if self.rng.random() < 0.15 and self.flaw != "truncating":
            lines.append(f"{self.result} t = {term};")
            term = "t"
        return [*lines, self.maths.update.format(s=target, t=term)]

    def factor(self) -> str:
        return "alpha * " if self.maths.is_sum and self.rng.random() < 0.35 else ""

    def with_accumulator(self, order: str) -> list[str]:
        """The sum's loops are innermost, and add to a scalar."""
        rng, c, maths = self.rng, self.output(), self.maths
        outer = "".join(x for x in order if x not in self.indices.sums)
        sums = "".join(x for x in order if x in self.indices.sums)
        ends = [(c, f"{c} = s;"), (maths.identity, f"{c} = s;")]
        if maths.is_sum:
            ends += [
                ("0", f"{c} += s;"),
                ("0", f"{c} = alpha * s;"),
                ("0", f"{c} = alpha * s + beta * {c};"),
                (f"beta * {c}", f"{c} = s;"),
            ]
        else:
            ends.append((maths.identity, maths.update.format(s=c, t="s")))
        start, end = rng.choice(ends)
        update = self.update("s", *self.operands(), self.factor())
        body = [*self.loops(sums, outer, update), end]
        if self.flaw != "running sum":
            declared = f"{self.result} " if self.counter_type else ""
            body.insert(0, f"{declared}s = {start};")
        return self.loops(outer, "", body)

    def in_place(self, order: str) -> list[str]:
        """The loops come in any order, and update the output's element."""
        rng, c = self.rng, self.output()
        a, b = self.operands()
        factor = self.factor()
        hoisted = []
        if order[-1] not in self.a.counters and rng.random() < 0.3:
            if self.maths.name != "plus-times":
                hoisted = [f"{self.a.element.name} x = {a};"]
            else:
                hoisted, factor = [f"{self.result} x = {factor}{a};"], ""
            a = "x"
        innermost = self.loops(order[-1], order[:-1], self.update(c, a, b, factor))
        depth = rng.randint(0, min(map(order.index, self.indices.sums)))
        outer, inner = order[:depth], order[depth:]
        rest = "".join(x for x in inner if x not in self.indices.sums)
        body = self.loops(inner[:-1], outer, hoisted + innermost)
        before = ["", "", f"{c} = {self.maths.identity};"]
        if self.maths.is_sum:
            before.append(f"{c} *= beta;")
        if first := rng.choice(before):
            body = self.loops(rest, outer, [first]) + body
        if self.maths.is_sum and rng.random() < 0.15:
            body += self.loops(rest, outer, [f"{c} *= alpha;"])
        return self.loops(outer, "", body)

    def kernel(self) -> list[str]:
        at, rng = self.indices, self.rng
        counters = at.rows + at.columns + at.sums
        if rng.random() < 0.7:
            counters = "".join(rng.sample(counters, len(counters)))
        order = at.batch + counters
        nest = (self.with_accumulator if self.has_accumulator else self.in_place)(order)
        size = self.counter_type or "int"
        parameters = [f"{size} n{e}" for e in range(len(at.shares))]
        parameters += [f"{size} ld{x}" for x in "abc"]
        parameters += [f"{self.result} {x}" for x in ("alpha", "beta")]
        parameters += [x.declaration(x.name, at) for x in (self.a, self.b, self.c)]
        locals_ = [] if self.counter_type else [f"int {', '.join(order)};"]
        if not self.counter_type or self.flaw == "running sum":
            locals_.append(f"{self.result} s = 0;")
        return [
            f"void kernel{self.number}({', '.join(parameters)}) {{",
            *indented(locals_),
            rng.choice(REGIONS),
            *indented(["{", *indented(nest), "}"]),
            "}",
        ]

    def caller(self) -> list[str]:
        at = self.indices
        arguments = [f"x->Extents[{e}]" for e in range(len(at.shares))]
        arguments += [f"x->Pitches[{n}]" for n in range(3)] + ["x->Alpha", "x->Beta"]
        for n, array in enumerate((self.a, self.b, self.c)):
            cast = f"({array.declaration('', at)})" if self.is_cxx else ""
            arguments.append(f"{cast}x->Data[{n}]")
        return [
            f"static void call{self.number}(const struct Call *x) {{",
            f"  kernel{self.number}({', '.join(arguments)});",
            "}",
        ]

    def describe(self, array: Array) -> str:
        element = array.element
        extents = [self.indices.extents[counter] for counter in array.counters]
        fields = [element.parts, element.part_bytes, int(element.is_floating)]
        fields += [*self.maths.data_range(element), len(extents)]
        storage = STORAGES[array.storage]
        return f"{{{storage}, {listed(fields)}, {{{listed(extents)}}}}}"

    def overlap(self) -> str:
        if len(set(self.maths.types)) > 1:
            return "Apart"
        if self.maths.is_bounded:
            return "Freely"
        # A large sum that is squared would be rounded.
        return "Apart" if self.maths.name == "squared distance" else "OneElement"

    def traits(self) -> tuple[str, ...]:
        at = self.indices
        traits = [at.family, self.maths.name]
        traits += sorted({self.a.storage, self.b.storage, self.c.storage})
        traits.append("accumulator" if self.has_accumulator else "in place")
        if at.triangle:
            traits.append(f"triangular {'sum' if 'k' in at.triangle else 'result'}")
        if len(set(self.maths.types)) > 1:
            traits.append("mixed types")
        elif not self.c.element.is_floating:
            traits.append("integers")
        if self.counter_type == "size_t":
            traits.append("unsigned counters")
        return (*traits, "c++" if self.is_cxx else "c")

    def write(self) -> Contraction:
        if self.is_symmetric:
            self.b = replace(self.a, name="b")
        text = "\n".join([*self.kernel(), *self.caller()])
        arrays = ", ".join(map(self.describe, (self.a, self.b, self.c)))
        entry = (
            f"{{call{self.number}, {self.number}, {self.overlap()}, "
            f"{{{listed(self.indices.shares)}}}, {{{arrays}}}}}"
        )
        traits = ("look-alike", self.flaw) if self.flaw else self.traits()
        return Contraction(self.number, self.is_cxx, not self.flaw, traits, text, entry)


def listed(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))


def translation_unit(contractions: Sequence[Contraction]) -> str:
    headers = ["math.h", "stdint.h", "stdlib.h"]
    headers += ["algorithm", "complex"] if contractions[0].is_cxx else ["complex.h"]
    lines = ['#include "products.h"', *(f"#include <{name}>" for name in headers)]
    lines += [f"\n// {', '.join(each.traits)}\n{each.text}" for each in contractions]
    lines.append("\nconst struct Contraction Contractions[] = {")
    lines += [f"  {each.entry}," for each in contractions]
    return "\n".join([*lines, "};\n"])
