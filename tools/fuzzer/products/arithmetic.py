"""Element types and reductions, on data for which every order is exact."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Element:
    name: str
    part_bytes: int
    is_floating: bool = False
    parts: int = 1

    @property
    def wraps(self) -> bool:
        """Whether no arithmetic on it can overflow."""
        return self.name in ("uint32_t", "uint64_t")


FLOAT = Element("float", 4, True)
DOUBLE = Element("double", 8, True)
I8, I16, I32, I64 = (Element(f"int{8 * n}_t", n) for n in (1, 2, 4, 8))
U8, U16, U32, U64 = (Element(f"uint{8 * n}_t", n) for n in (1, 2, 4, 8))
INTEGERS = (I8, I16, I32, I64, U8, U16, U32, U64)
# The two inputs, and the output.
Types = tuple[Element, Element, Element]
MIXED: tuple[Types, ...] = (
    (I8, I8, I32),
    (U8, I8, I32),
    (I16, I16, I32),
    (I32, I32, I64),
    (U32, U16, U64),
    (I32, I16, I16),
    (FLOAT, FLOAT, DOUBLE),
    (FLOAT, DOUBLE, DOUBLE),
    (DOUBLE, DOUBLE, FLOAT),
    (I8, FLOAT, FLOAT),
)


@dataclass(frozen=True)
class Arithmetic:
    name: str
    types: Types
    # Of {a} and {b}.
    term: str
    # A statement that takes {t} into {s}.
    update: str
    identity: str
    # Whether factors may be applied.
    is_sum: bool
    # Whether values stay in range when the output feeds back into an input.
    is_bounded: bool

    def data_range(self, element: Element) -> tuple[int, int]:
        """An empty range stands for any bits."""
        exact = not self.types[2].is_floating
        if self.types[2].wraps and element.wraps:
            return 0, 0
        if self.name == "or-and":
            return 0, 1
        if not self.is_sum:
            return 0, 60
        if exact and element.part_bytes == 1 and self.name != "squared distance":
            return 0, 0
        return (0, 5) if element.name.startswith("u") else (-3, 3)


def complex_of(real: Element, is_cxx: bool) -> Element:
    name = f"std::complex<{real.name}>" if is_cxx else f"{real.name} _Complex"
    return Element(name, real.part_bytes, True, 2)


def draw_types(rng: Random) -> Types:
    if rng.random() < 0.2:
        return rng.choice(MIXED)
    one = rng.choice((FLOAT, DOUBLE) if rng.random() < 0.65 else INTEGERS)
    # C multiplies these as int, which a negative factor would overflow.
    return (U16, U16, U32) if one is U16 else (one, one, one)


def draw_sum(rng: Random, name: str, types: Types, term: str) -> Arithmetic:
    updates = ["{s} += {t};"] * 4 + ["{s} = {s} + {t};", "{s} = {t} + {s};"]
    updates += ["{s} -= {t};", "{s} = {s} - {t};"]
    return Arithmetic(name, types, term, rng.choice(updates), "0", True, types[2].wraps)


def draw_complex(rng: Random, is_cxx: bool) -> Arithmetic:
    real = rng.choice((FLOAT, DOUBLE))
    one = complex_of(real, is_cxx)
    conjugate = "std::conj" if is_cxx else "conjf" if real is FLOAT else "conj"
    term = rng.choice(("{a} * {b}", "{a} * {b}", conjugate + "({a}) * {b}"))
    return draw_sum(rng, "complex", (one, one, one), term)


def draw_distance(rng: Random) -> Arithmetic:
    one = rng.choice((FLOAT, FLOAT, DOUBLE, DOUBLE, I32, I16, U8))
    types = (one, one, one if one.is_floating else I32)
    if rng.random() < 0.5:
        return draw_sum(rng, "squared distance", types, "({a} - {b}) * ({a} - {b})")
    absolute = {FLOAT: "fabsf", DOUBLE: "fabs"}.get(one, "abs")
    terms = (absolute + "({a} - {b})", "({a} > {b} ? {a} - {b} : {b} - {a})")
    return draw_sum(rng, "absolute distance", types, rng.choice(terms))


def draw_extreme(rng: Random, is_cxx: bool) -> Arithmetic:
    one = rng.choice((FLOAT, FLOAT, DOUBLE, DOUBLE, I32, I32, I16, I64, U8))
    name = rng.choice(("min-plus", "min-plus", "min-plus", "max-min", "max-plus"))
    beats, function = ("<", "min") if name == "min-plus" else (">", "max")
    loses = {"<": ">", ">": "<"}[beats]
    updates = [
        f"if ({{t}} {beats} {{s}}) {{s}} = {{t}};",
        f"if ({{s}} {loses} {{t}}) {{s}} = {{t}};",
        f"{{s}} = {{t}} {beats} {{s}} ? {{t}} : {{s}};",
        f"{{s}} = {{s}} {beats} {{t}} ? {{s}} : {{t}};",
    ]
    suffix = "f" if one is FLOAT else ""
    if one.is_floating:
        updates += [f"{{s}} = f{function}{suffix}({{s}}, {{t}});"] * 2
    if is_cxx:
        updates += [f"{{s}} = std::{function}<{one.name}>({{s}}, {{t}});"] * 2
    term = "{a} + {b}"
    if name == "max-min":
        term = "({a} < {b} ? {a} : {b})"
        if one.is_floating and rng.random() < 0.5:
            term = f"fmin{suffix}({{a}}, {{b}})"
    worst = "INFINITY" if one.is_floating and rng.random() < 0.5 else "120"
    identity = worst if name == "min-plus" else "0"
    update = rng.choice(updates)
    bounded = name != "max-plus"
    return Arithmetic(name, (one, one, one), term, update, identity, False, bounded)


def draw_logic(rng: Random) -> Arithmetic:
    one = rng.choice(INTEGERS)
    name, term, update = rng.choice(
        (
            ("or-and", "({a} & {b})", "{s} |= {t};"),
            ("or-and", "({a} && {b})", "{s} = {s} || {t};"),
            ("or-and", "({a} && {b})", "if ({t}) {s} = 1;"),
            ("xor", "({a} & {b})", "{s} ^= {t};"),
            ("xor", "({a} + {b})", "{s} = {s} ^ {t};"),
        )
    )
    bounded = "+" not in term or one.wraps
    return Arithmetic(name, (one, one, one), term, update, "0", False, bounded)


def draw_arithmetic(rng: Random, is_cxx: bool) -> Arithmetic:
    chance = rng.random()
    if chance < 0.5:
        term = rng.choice(("{a} * {b}", "{b} * {a}"))
        return draw_sum(rng, "plus-times", draw_types(rng), term)
    if chance < 0.62:
        return draw_complex(rng, is_cxx)
    if chance < 0.73:
        return draw_distance(rng)
    return draw_extreme(rng, is_cxx) if chance < 0.92 else draw_logic(rng)


def draw_look_alike(rng: Random) -> Arithmetic:
    """An update whose steps cannot be regrouped, though it reads as a sum does."""
    wrapping = rng.choice((U32, U64))
    real = rng.choice((FLOAT, DOUBLE))
    name, one, output, update = rng.choice(
        (
            ("Horner", wrapping, wrapping, "{s} = {s} * 3 + {t};"),
            ("shifting", wrapping, wrapping, "{s} = ({s} >> 1) + {t};"),
            ("mixed operators", wrapping, wrapping, "{s} = ({s} ^ 5) + {t};"),
            ("alternating", real, real, "{s} = {t} - {s};"),
            ("last value", real, real, "{s} = {t};"),
            ("saturating", real, real, "{s} = fmin({s} + {t}, 9);"),
            ("guarded by itself", real, real, "if ({s} < 9) {s} += {t};"),
            ("truncating", real, I32, "{s} += {t} / 4;"),
            ("dividing", I32, I32, "{s} += {t} / 2;"),
            ("early exit", real, real, "if ({t} > 6) break; {s} += {t};"),
        )
    )
    types = (one, one, output)
    return Arithmetic(name, types, "{a} * {b}", update, "0", True, one.wraps)


def wrapping_sum(rng: Random) -> Arithmetic:
    one = rng.choice((U32, U64))
    return draw_sum(rng, "plus-times", (one, one, one), "{a} * {b}")
