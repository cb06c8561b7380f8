"""Sweeps over grids of one to three dimensions."""

from collections.abc import Sequence
from random import Random

from .numbers import WITHOUT_SUMS, Kind, Numbers
from .writer import Loop, Writer, shifted


class Grid:
    """Loops keep a margin of the radius, so that every tap is inside."""

    def __init__(
        self,
        rng: Random,
        spare_rank: int = 0,
        kinds: Sequence[Kind] = WITHOUT_SUMS,
        ranks: Sequence[int] = (1, 2, 2, 2, 3),
    ) -> None:
        rank = min(rng.choice(ranks), 3 - spare_rank)
        self.w = Writer(rng, Numbers.draw(rng, kinds), rank + spare_rank)
        self.counters = list("ijk"[:rank])
        self.sizes = rng.choice(["nnn", "nmp"])[:rank]
        self.radius = rng.choice([1, 1, 1, 2]) if rank < 3 else 1

    def interior(self) -> list[Loop]:
        return [
            Loop(counter, self.radius, f"{size} - {self.radius}")
            for counter, size in zip(self.counters, self.sizes, strict=True)
        ]

    def whole(self) -> list[Loop]:
        return [Loop(c, 0, n) for c, n in zip(self.counters, self.sizes, strict=True)]

    def offsets(self) -> list[list[int]]:
        rng, rank, reach = self.w.rng, len(self.counters), self.radius
        if self.w.chance(0.4):
            star = [(axis, step) for axis in range(rank) for step in (-reach, reach)]
            return [[step * (a == axis) for a in range(rank)] for axis, step in star]
        count = rng.randint(1, 5)
        return [[rng.randint(-reach, reach) for _ in range(rank)] for _ in range(count)]

    def taps(self) -> list[list[str]]:
        taps = [list(map(shifted, self.counters, each)) for each in self.offsets()]
        if self.w.is_near_miss and self.w.chance(0.5):
            axis = self.w.rng.randrange(len(self.counters))
            counter, size = self.counters[axis], self.sizes[axis]
            far = [f"{size} - 1 - {counter}", "1", f"({counter} + 2) % {size}"]
            taps[0][axis] = self.w.rng.choice(far)
        return taps

    def here(self, name: str) -> str:
        return self.w.at(name, *self.counters)

    def sweep(self, target: str, source: str, others: Sequence[str] = ()) -> str:
        terms = [self.w.at(source, *tap) for tap in self.taps()]
        return f"{self.here(target)} = {self.w.blend(*terms, *map(self.here, others))};"

    def boundary(self, name: str) -> None:
        """Sets one face: from a source, from its neighbour, or from the far side."""
        w = self.w
        axis = w.rng.randrange(len(self.counters))
        size = self.sizes[axis]

        def on_face(index: str) -> str:
            return w.at(name, *self.counters[:axis], index, *self.counters[axis + 1 :])

        face, near, far = w.rng.choice(
            [("0", "1", f"{size} - 2"), (f"{size} - 1", f"{size} - 2", "1")]
        )
        value = on_face(far) if w.is_near_miss else w.rng.choice(["t", on_face(near)])
        others = [loop for a, loop in enumerate(self.interior()) if a != axis]
        with w.block(f"if ({size} > 2)"):
            w.nest(others, f"{on_face(face)} = {value};")

    def ends(self, name: str) -> None:
        """Sets both ends of an axis in one body, or adds a source at one point."""
        w = self.w
        # No condition protects these statements, since it would keep them together.
        w.least_size = 3
        if w.chance(0.25):
            point = w.at(name, *(w.rng.choice(["1", f"{n} / 2"]) for n in self.sizes))
            w.add(f"{point} = {w.blend(point, '(int)t')};")
            return
        axis = w.rng.randrange(len(self.counters))
        size = self.sizes[axis]

        def at(index: str) -> str:
            return w.at(name, *self.counters[:axis], index, *self.counters[axis + 1 :])

        low, high = at("0"), at(f"{size} - 1")
        copies = [at("1"), at(f"{size} - 2")]
        values = w.rng.choice([copies, copies, ["1", "t % 5"]])
        if w.is_near_miss:
            values = w.rng.choice([copies[::-1], [copies[0], low], [high, copies[1]]])
        lines = list(map("{} = {};".format, [low, high], values))
        loops = w.rng.choice([self.interior(), self.whole()])
        w.nest(loops[:axis] + loops[axis + 1 :], *w.rng.sample(lines, 2))


def planes_of_time(rng: Random) -> Writer:
    """One array holds every step, or the last two."""
    grid = Grid(rng, spare_rank=1)
    w = grid.w
    w.declare("a", "h", *grid.sizes)
    new, old = rng.choice([("t + 1", "t"), ("t + 1", "t"), ("(t + 1) % 2", "t % 2")])
    value = w.blend(*(w.at("a", old, *tap) for tap in grid.taps()))
    with w.region():
        loops = [Loop("t", 0, "h - 1"), *grid.interior()]
        w.nest(loops, f"{w.at('a', new, *grid.counters)} = {value};")
    return w


def jacobi(rng: Random) -> Writer:
    if rng.random() < 0.15:
        return planes_of_time(rng)
    grid = Grid(rng)
    w = grid.w
    names = ["a", "b", "c"][: rng.choice([2, 2, 2, 3])]
    forcing = ["f"] if w.chance(0.25) else []
    w.declare(" ".join(names + forcing), *grid.sizes)
    is_wave, copies_back, has_faces = w.chance(0.25), w.chance(0.2), w.chance(0.4)
    w.declare_result("top")
    with w.region(), w.loops(w.time_loop()):
        for source, target in zip(names, [*names[1:], "a"], strict=True):
            with w.loops(*grid.interior()):
                if copies_back and target == "a":
                    w.add(f"{grid.here(target)} = {grid.here(source)};")
                else:
                    w.add(grid.sweep(target, source, forcing + [target] * is_wave))
                if w.chance(0.1):
                    w.add(f"if ({grid.here(target)} > top) top = {grid.here(target)};")
            if has_faces and w.chance(0.7):
                rng.choice([grid.boundary, grid.ends])(target)
    return w


def staggered(rng: Random) -> Writer:
    """Fields that feed each other, each with bounds of its own, as in FDTD."""
    grid = Grid(rng)
    w = grid.w
    flows = [f"e{counter}" for counter in grid.counters]
    w.declare(" ".join([*flows, "h"]), *grid.sizes)
    axes = list(zip(grid.counters, grid.sizes, strict=True))

    def beside(name: str, along: str, by: int) -> str:
        return w.at(name, *(shifted(c, by * (c == along)) for c in grid.counters))

    with w.region(), w.loops(w.time_loop()):
        if w.chance(0.6):
            grid.boundary(flows[0])
        for flow, along in zip(flows, grid.counters, strict=True):
            value = w.blend(grid.here(flow), grid.here("h"), beside("h", along, -1))
            loops = [Loop(c, int(c == along), size) for c, size in axes]
            w.nest(loops, f"{grid.here(flow)} = {value};")
        ahead = [beside(f, c, 1) for f, c in zip(flows, grid.counters, strict=True)]
        value = w.blend(grid.here("h"), *ahead, *map(grid.here, flows))
        loops = [Loop(c, 0, f"{size} - 1") for c, size in axes]
        w.nest(loops, f"{grid.here('h')} = {value};")
    return w


def gauss_seidel(rng: Random) -> Writer:
    grid = Grid(rng)
    w = grid.w
    forcing = ["f"] if w.chance(0.4) else []
    w.declare(" ".join(["a", *forcing]), *grid.sizes)
    w.declare_result("top")
    time = [w.time_loop()] if len(grid.counters) == 1 or w.chance(0.7) else []
    here = grid.here("a")
    with w.region(), w.loops(*time):
        for _ in range(rng.choice([1, 1, 1, 2])):
            loops = [
                Loop(loop.counter, loop.first, loop.end, w.chance(0.15))
                for loop in grid.interior()
            ]
            with w.loops(*(w.shuffled(*loops) if w.chance(0.2) else loops)):
                colour = f"if (({' + '.join(grid.counters)}) % 2) " * w.chance(0.1)
                w.add(colour + grid.sweep("a", "a", forcing))
                if w.chance(0.3):
                    w.add(f"if ({here} > top) top = {here};")
                elif w.numbers.kind is not Kind.ROUGH and w.chance(0.15):
                    w.add(f"top += {here};")
        if time and w.chance(0.2):
            grid.boundary("a")
    return w
