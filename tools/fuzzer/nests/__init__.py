"""Composes nests that call for the scheduler's transformations, and near misses."""

from collections.abc import Callable, Sequence
from random import Random

from ..form import Form
from . import affine, algebra, chains, choices, diagonals, rows, stencils, swaps, tables
from .writer import Writer

PREFIX = "nest: "
FAMILIES: dict[str, Callable[[Random], Writer]] = {
    "matrix product": algebra.product,
    "factorisation": algebra.factorisation,
    "triangular solve": algebra.solve,
    "shortest paths": tables.shortest_paths,
    "alignment table": tables.alignment,
    "interval table": tables.intervals,
    "stencil over time": stencils.jacobi,
    "staggered stencil": stencils.staggered,
    "Gauss-Seidel": stencils.gauss_seidel,
    "swapped pointers": swaps.swapped,
    "sweep with a residual": choices.residual,
    "choices in a table": choices.chosen_cells,
    "ranges apart": chains.apart,
    "neighbours in tables": diagonals.neighbours,
    "producers and consumers": chains.chain,
    "columns": rows.columns,
    "recurrences in rows": rows.recurrences,
    "affine": affine.nest,
}
# These have the most variants, and are drawn this many times as often.
WEIGHTS = {
    "matrix product": 2,
    "stencil over time": 2,
    "producers and consumers": 2,
    "neighbours in tables": 2,
    "affine": 4,
}


def families_matching(text: str) -> list[str]:
    return [name for name in FAMILIES if text in PREFIX + name]


def compose(rng: Random, families: Sequence[str]) -> Form:
    [name] = rng.choices(families, [WEIGHTS.get(name, 1) for name in families])
    return FAMILIES[name](rng).form(PREFIX + name)
