"""Matrix products, factorisations and triangular solves."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random

from ..program import NEEDED
from .numbers import REALS, WITH_SUMS, Kind, Numbers
from .writer import Loop, Writer


class Product:
    """Writes result += left * right, in one of its many forms."""

    def __init__(self, w: Writer, batch: Sequence[str], is_square: bool) -> None:
        self.w = w
        self.batch = batch
        self.is_square = is_square
        self.is_min_plus = w.chance(0.15)

    def matrix(self, name: str, axes: Sequence[tuple[str, str]], turns: float) -> str:
        """Declares an array by its counters and extents, and gives its element."""
        w = self.w
        if name not in w.arrays:
            axes = axes[::-1] if w.chance(turns) else axes
            w.declare(name, *("h" for _ in self.batch), *(size for _, size in axes))
        elif self.is_square and w.chance(turns):
            axes = axes[::-1]
        return w.at(name, *self.batch, *(counter for counter, _ in axes))

    def update(self, total: str, left: str, right: str, scale: str) -> str:
        w = self.w
        if self.is_min_plus:
            path, order = f"{left} + {right}", w.rng.choice("<<>")
            test = f"{path} {order} {total}"
            return w.rng.choice(
                [
                    f"if ({test}) {total} = {path};",
                    f"{total} = {test} ? {path} : {total};",
                ]
            )
        term = f"{scale}{left} * {right}"
        if w.is_near_miss and w.chance(0.3):
            return w.rng.choice(
                [
                    f"{total} = {w.blend(total, left, right)};",
                    f"if ({left} > 0) {total} += {term};",
                    f"{total} = {term} - {total};",
                ]
            )
        return w.rng.choice(
            [
                f"{total} += {term};",
                f"{total} -= {term};",
                f"{total} = {total} + {term};",
            ]
        )

    def loops(self, sizes: Sequence[str]) -> tuple[Loop, Loop, Loop]:
        w = self.w
        j, k = Loop("j", 0, sizes[1]), Loop("k", 0, sizes[2], w.chance(0.1))
        if self.is_square and w.chance(0.6):
            first, end = w.rng.choice(
                [("0", "i"), ("0", "i + 1"), ("i", "n"), ("i + 1", "n")]
            )
            if w.chance(0.5):
                j = Loop("j", first, end)
            else:
                k = Loop("k", first, end)
        return Loop("i", 0, sizes[0]), j, k

    def write(self, names: Sequence[str], sizes: Sequence[str], scale: str) -> None:
        w = self.w
        rows, columns, depth = zip("ijk", sizes, strict=True)
        left = self.matrix(names[1], [rows, depth], 0.3)
        right = self.matrix(names[2], [depth, columns], 0.3)
        total = self.matrix(names[0], [rows, columns], 0.15 * (names[0] != "c"))
        if self.is_square and w.is_near_miss and w.numbers.may_grow:
            right = w.at(names[0], *self.batch, *w.rng.sample("ijk", 2))
        i, j, k = self.loops(sizes)
        is_triangular = (j.first, j.end, k.first, k.end) != (0, sizes[1], 0, sizes[2])
        start = w.rng.choice([[], [f"{total} = 0;"], [f"{total} *= 2;"]])
        update = self.update(total, left, right, scale)
        shape = w.rng.choice(["perfect", "perfect", "by rows", "by elements", "scalar"])
        if shape == "perfect":
            if start:
                w.nest([i, j], *start)
            order = [i, *w.shuffled(j, k)] if is_triangular else w.shuffled(i, j, k)
            w.nest(order, update)
        elif shape == "by rows":
            with w.loops(i):
                w.nest([j], *start)
                w.nest([k, j], update)
        elif shape == "by elements":
            with w.loops(i, j):
                w.add(*start)
                w.nest([k], update)
        else:
            with w.loops(i, j):
                kind = w.numbers.accumulator(w.rng)
                w.add(f"{kind} sum = {w.rng.choice(['0', total])};")
                w.nest([k], self.update("sum", left, right, scale))
                w.add(f"{total} {w.rng.choice(['=', '=', '+='])} sum;")


def product(rng: Random) -> Writer:
    batch = ["b"] if rng.random() < 0.15 else []
    w = Writer(rng, Numbers.draw(rng, WITH_SUMS), 2 + len(batch))
    w.may_overlap = w.numbers.may_grow
    is_square = w.chance(0.4)
    n, m, p = "nnn" if is_square else "nmp"
    writer = Product(w, batch, is_square)
    scales = ["", "", "", "2 * ", "alpha * "]
    if w.may_overlap:
        # An array that overlaps the result may change this factor on the way.
        w.declare("factor", n)
        scales.append("factor[0] * ")
    w.add("$T alpha = 1 + n % 2;")
    with w.region(), w.loops(*(Loop(counter, 0, "h") for counter in batch)):
        right = "x" if is_square and w.chance(0.3) else "y"
        writer.write(["c", "x", right], [n, m, p], rng.choice(scales))
        if w.chance(0.2):
            writer.write(["d", "c", "z"], [n, p, m], "")
    return w


def solver_writer(rng: Random) -> Writer:
    """Whole numbers stay whole only in a system that is made from its solution."""
    kind = rng.choice([Kind.WHOLE, Kind.WHOLE, Kind.STRICT, Kind.WRAPPING])
    element = "unsigned" if kind is Kind.WRAPPING else rng.choice(REALS)
    w = Writer(rng, Numbers(kind, element), 2)
    w.may_overlap = w.numbers.may_grow
    w.is_near_miss &= w.numbers.may_grow
    w.declare("a", "n", "n")
    if w.numbers.is_real:
        with w.loops(Loop("i", 0, "n")):
            diagonal = "2" if kind is Kind.WHOLE else "3 * n + i"
            w.add_needed(f"{w.at('a', 'i', 'i')} = {diagonal};")
    return w


@contextmanager
def exact_region(w: Writer) -> Iterator[None]:
    """Whole numbers stay whole only if every step is taken, so none may be cut."""
    start = len(w.lines)
    with w.region():
        yield
    if w.numbers.kind is Kind.WHOLE:
        steps = w.lines[start:]
        w.lines[start:] = [f"{s} {NEEDED}" if s.endswith(";") else s for s in steps]


def divide(w: Writer, value: str, pivot: str) -> str:
    return f"{value} / {pivot}" if w.numbers.is_real else f"{value} * ({pivot} | 1)"


def subtract_all(w: Writer, target: str, loop: Loop, term: str) -> None:
    if w.chance(0.6):
        w.nest([loop], f"{target} -= {term};")
        return
    with w.block():
        is_apart = w.chance(0.5)
        w.add(f"{w.numbers.accumulator(w.rng)} sum = {'0' if is_apart else target};")
        w.nest([loop], f"sum {'+=' if is_apart else '-='} {term};")
        w.add(f"{target} {'-=' if is_apart else '='} sum;")


def multiply_factors(w: Writer, is_symmetric: bool) -> None:
    """Runs the factorisation backwards."""
    with w.loops(Loop("k", 0, "n", is_downward=True)):
        columns = Loop("j", "k + 1", "i + 1" if is_symmetric else "n")
        with w.loops(Loop("i", "k + 1", "n"), columns):
            other = w.at("a", *("jk" if is_symmetric else "kj"))
            w.add_needed(f"{w.at('a', *'ij')} += {w.at('a', *'ik')} * {other};")
        with w.loops(Loop("i", "k + 1", "n")):
            w.add_needed(f"{w.at('a', *'ik')} *= 2;")
        if is_symmetric:
            w.add_needed(f"{w.at('a', *'kk')} = 4;")


def write_lu(w: Writer) -> None:
    ij, ik, kj, kk, jj = (w.at("a", *pair) for pair in ("ij", "ik", "kj", "kk", "jj"))
    if w.is_near_miss and w.chance(0.5):
        kj = w.at("a", *w.rng.choice(["jk", "ji", ("k", "n - 1 - j")]))
    first = "k" if w.is_near_miss and w.chance(0.5) else "k + 1"
    i, j = Loop("i", "k + 1", "n"), Loop("j", first, "n")
    scaling, update = f"{ik} = {divide(w, ik, kk)};", f"{ij} -= {ik} * {kj};"
    order = w.rng.choice(["kij", "ikj", "column first", "ijk"])
    if order in ("kij", "ikj"):
        by_rows = [Loop("i", 0, "n"), Loop("k", 0, "i")]
        with w.loops(*(by_rows if order == "ikj" else [Loop("k", 0, "n"), i])):
            w.add(scaling)
            w.nest([j], update)
    elif order == "column first":
        with w.loops(Loop("k", 0, "n")):
            w.nest([i], scaling)
            w.nest(w.shuffled(i, j), update)
    else:
        with w.loops(Loop("i", 0, "n")):
            with w.loops(Loop("j", 0, "i")):
                subtract_all(w, ij, Loop("k", 0, "j"), f"{ik} * {kj}")
                w.add(f"{ij} = {divide(w, ij, jj)};")
            with w.loops(Loop("j", "i", "n")):
                subtract_all(w, ij, Loop("k", 0, "i"), f"{ik} * {kj}")


def write_cholesky(w: Writer) -> None:
    pairs = ("ij", "ik", "jk", "ii", "jj", "kk")
    ij, ik, jk, ii, jj, kk = (w.at("a", *pair) for pair in pairs)
    if w.is_near_miss:
        jk = w.at("a", *w.rng.choice(["kj", "jj", "ji"]))
    root = {"float": "sqrtf({})", "double": "sqrt({})"}.get(w.numbers.element, "{} / 2")
    if w.chance(0.5):
        with w.loops(Loop("i", 0, "n")):
            with w.loops(Loop("j", 0, "i")):
                subtract_all(w, ij, Loop("k", 0, "j"), f"{ik} * {jk}")
                w.add(f"{ij} = {divide(w, ij, jj)};")
            subtract_all(w, ii, Loop("k", 0, "i"), f"{ik} * {ik}")
            w.add(f"{ii} = {root.format(ii)};")
    else:
        below = Loop("i", "k + 1", "n")
        with w.loops(Loop("k", 0, "n")):
            w.add(f"{kk} = {root.format(kk)};")
            w.nest([below], f"{ik} = {divide(w, ik, kk)};")
            w.nest([below, Loop("j", "k + 1", "i + 1")], f"{ij} -= {ik} * {jk};")


def factorisation(rng: Random) -> Writer:
    w = solver_writer(rng)
    is_symmetric = w.chance(0.4)
    if w.numbers.kind is Kind.WHOLE:
        multiply_factors(w, is_symmetric)
    with exact_region(w):
        (write_cholesky if is_symmetric else write_lu)(w)
    return w


def solve(rng: Random) -> Writer:
    """For one right-hand side or many, forwards or backwards."""
    w = solver_writer(rng)
    sides = [Loop("j", 0, "m")] if w.chance(0.6) else []
    w.declare("x", "n", *(loop.end for loop in sides))
    xi, xk = (w.at("x", row, *(loop.counter for loop in sides)) for row in "ik")
    term = f"{w.at('a', *rng.choice(['ik', 'ik', 'ki']))} * {xk}"
    is_backward = w.chance(0.4)
    solved = Loop("k", "i + 1", "n") if is_backward else Loop("k", 0, "i")
    if w.numbers.kind is Kind.WHOLE:
        with w.loops(Loop("i", 0, "n", not is_backward), *sides):
            w.add_needed(f"{xi} *= 2;")
            with w.loops(solved):
                w.add_needed(f"{xi} += {term};")
    if w.is_near_miss:
        solved = rng.choice(
            [Loop("k", 0, "n"), Loop("k", 0, "i + 1"), Loop("k", "i", "n")]
        )
    rows = Loop("i", 0, "n", is_backward)
    scaling = f"{xi} = {divide(w, xi, w.at('a', 'i', 'i'))};"
    with exact_region(w):
        if sides and w.chance(0.4):
            with w.loops(rows):
                w.nest([solved, *sides], f"{xi} -= {term};")
                w.nest(sides, scaling)
        else:
            with w.loops(*w.shuffled(rows, *sides)):
                subtract_all(w, xi, solved, term)
                w.add(scaling)
    return w
