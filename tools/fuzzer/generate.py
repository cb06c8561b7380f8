"""Program N of a seed is always the same, whatever else is generated."""

from collections.abc import Sequence
from random import Random

from . import compose
from .form import Form
from .instance import Instance
from .program import Program

COMPOSITION_CHANCE = 0.3
CXX_CHANCE = 0.1


def generate(seed: int, number: int, forms: Sequence[Form], composes: bool) -> Program:
    rng = Random(f"{seed}/{number}")
    if composes and (not forms or rng.random() < COMPOSITION_CHANCE):
        form = compose.compose(rng)
    else:
        form = rng.choice(forms)
    is_cxx = not form.allows(False) or (form.allows(True) and rng.random() < CXX_CHANCE)
    return Instance(form, number, rng).program(is_cxx)
