"""Element types, and arithmetic whose result a right compiler cannot change."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from random import Random

REALS = ("float", "double", "double")


class Kind(Enum):
    # Any order of a sum is exact, whatever the values.
    WRAPPING = auto()
    # The same, if the program keeps its values small.
    WHOLE = auto()
    # Fractions, under -Kieee: a sum in another order shows.
    STRICT = auto()
    # Fractions without -Kieee, for programs that have no sums.
    ROUGH = auto()


TYPES = {
    Kind.WRAPPING: ("unsigned", "unsigned", "unsigned", "unsigned char"),
    Kind.WHOLE: ("int", "int", "long", *REALS),
    Kind.STRICT: REALS,
    Kind.ROUGH: REALS,
}
WITH_SUMS = (Kind.WRAPPING, Kind.WHOLE, Kind.WHOLE, Kind.STRICT)
WITHOUT_SUMS = (Kind.WRAPPING, Kind.WHOLE, Kind.STRICT, Kind.ROUGH, Kind.ROUGH)


@dataclass(frozen=True)
class Numbers:
    kind: Kind
    element: str

    @classmethod
    def draw(cls, rng: Random, kinds: Sequence[Kind]) -> "Numbers":
        kind = rng.choice(kinds)
        return cls(kind, rng.choice(TYPES[kind]))

    @property
    def is_real(self) -> bool:
        return self.element in REALS

    @property
    def may_grow(self) -> bool:
        """Whether sums may feed on their own results."""
        return self.kind in (Kind.WRAPPING, Kind.STRICT)

    def accumulator(self, rng: Random) -> str:
        """The type of a scalar sum, which is at times wider than its terms."""
        wider = {"float": "double", "int": "long", "unsigned char": "unsigned"}
        return rng.choice([self.element] * 3 + [wider.get(self.element, self.element)])

    def blend(self, rng: Random, terms: Sequence[str]) -> str:
        """A value that depends on each term, stays in range and is no reduction."""
        if self.kind in (Kind.STRICT, Kind.ROUGH):
            suffix = "f" if self.element == "float" else ""
            weights = [
                f"{rng.uniform(0.6, 0.99) / len(terms):.3f}{suffix}" for _ in terms
            ]
            if len(terms) == 1:
                # A mere multiple of itself would make an element a product.
                return f"{weights[0]} * {terms[0]} + 0.01{suffix}"
            if rng.random() < 0.4:
                return f"{weights[0]} * ({' + '.join(terms)})"
            return " + ".join(map("{} * {}".format, weights, terms))
        total = " + ".join(f"{rng.choice([3, 5, 7])} * {term}" for term in terms)
        if self.kind is Kind.WRAPPING:
            return f"1 + {total}"
        return rng.choice([f"((int)({total}) & 63) - 31", f"(int)({total}) % 31"])
