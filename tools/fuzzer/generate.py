"""Program N of a seed is always the same, whatever else is generated."""

from dataclasses import dataclass
from random import Random

from . import compose, nests
from .form import Form, load_forms
from .instance import Instance
from .program import Program

NEST_CHANCE = 0.3
COMPOSITION_CHANCE = 0.3
CXX_CHANCE = 0.1


@dataclass(frozen=True)
class Repertoire:
    forms: list[Form]
    composes: bool
    families: list[str]

    @classmethod
    def matching(cls, text: str) -> "Repertoire":
        forms = [form for form in load_forms() if text in form.name]
        return cls(forms, text in compose.NAME, nests.families_matching(text))

    @property
    def is_empty(self) -> bool:
        return not (self.forms or self.composes or self.families)

    def draw(self, rng: Random) -> Form:
        has_others = self.forms or self.composes
        if self.families and (not has_others or rng.random() < NEST_CHANCE):
            return nests.compose(rng, self.families)
        if self.composes and (not self.forms or rng.random() < COMPOSITION_CHANCE):
            return compose.compose(rng)
        return rng.choice(self.forms)


def generate(seed: int, number: int, repertoire: Repertoire) -> Program:
    rng = Random(f"{seed}/{number}")
    form = repertoire.draw(rng)
    is_cxx = not form.allows(False) or (form.allows(True) and rng.random() < CXX_CHANCE)
    return Instance(form, number, rng).program(is_cxx)
