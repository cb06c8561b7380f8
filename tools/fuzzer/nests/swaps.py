"""Time loops that swap or rotate their grids' pointers, instead of copying back."""

from random import Random

from .stencils import Grid
from .writer import Writer

POINTER = "__typeof__(a)"
TIME_LOOPS = (
    *["int t = 0; t < steps; t++"] * 4,
    "int t = 1; t <= steps; t++",
    "int t = steps; t > 0; t--",
    "long t = steps - 1; t >= 0; t--",
    "int t = -3; t < steps; t += 2",
    "int t = 2 * steps; t >= 1; t -= 3",
    "unsigned t = 0; t < steps; t++",
    "unsigned t = steps; t > 0; t--",
    "unsigned char t = 240; t < 240 + steps; t++",
    "int t = 0; t < 9; t++",
)


def rotate(w: Writer, names: list[str], has_spare: bool) -> None:
    order = w.rng.sample(names, len(names))
    moves = list(map("{} = {};".format, order, [*order[1:], "spare"]))
    first = f"{'' if has_spare else POINTER} spare = {order[0]};"
    if not (w.is_near_miss and w.chance(0.6)):
        w.add(first, *moves)
    elif w.chance(0.4):
        with w.block(w.rng.choice(["if (t % 3)", "if (t > 1)"])):
            w.add(first, *moves)
    elif w.chance(0.5):
        # From the second step on, two pointers are the same.
        w.add(first, *moves[:-1])
    else:
        w.add(first, *moves, f"{order[0]} = {w.rng.choice(order[1:])};")


def swapped(rng: Random) -> Writer:
    grid = Grid(rng)
    w = grid.w
    w.has_steps = True
    names = ["a", "b", "c", "d"][: rng.choice([2] * 6 + [3] * 3 + [4])]
    forcing = ["f"] if w.chance(0.2) else []
    w.declare(" ".join(names + forcing), *grid.sizes)
    w.declare_result("top")
    has_spare, header = w.chance(0.3), rng.choice(TIME_LOOPS)
    if w.chance(0.08):
        w.add("{} = {};".format(*rng.sample(names, 2)))
    if has_spare:
        w.add(f"{POINTER} spare = b;")
    if header.startswith("int ") and w.chance(0.2):
        w.add("int t = -1;")
        w.kept.append("t")
        header = header.removeprefix("int ")
    parts = ["sweep", *["ends"] * w.chance(0.4), *["sweep"] * w.chance(0.15)]
    place = len(parts) if w.chance(0.6) else rng.randrange(len(parts))
    parts.insert(place, "swap")
    if w.chance(0.08):
        parts.insert(rng.randrange(len(parts)), "swap again")
    with w.region(), w.block(f"for ({header})"):
        for part in parts:
            if part == "sweep":
                with w.loops(*grid.interior()):
                    w.add(grid.sweep("b", "a", names[2:] + forcing))
                    if w.chance(0.1):
                        w.add(f"if ({grid.here('b')} > top) top = {grid.here('b')};")
            elif part == "ends":
                grid.ends(rng.choice("abb"))
            elif part == "swap":
                rotate(w, names, has_spare)
            else:
                w.add(f"{POINTER} other = a;", "a = b;", "b = other;")
    for name in [*names, *["spare"] * has_spare]:
        if w.chance(0.6):
            w.add(f"keep({name} == {rng.choice([n for n in names if n != name])});")
            w.add(f"keep(*($T *){name});")
    return w
