"""Chains of nests, each of which reads what earlier ones wrote."""

from itertools import pairwise
from random import Random

from .numbers import WITHOUT_SUMS, Numbers
from .writer import Loop, Writer, shifted


class Chain:
    def __init__(self, rng: Random) -> None:
        rank = rng.choice([1, 2, 2, 2, 3])
        self.w = Writer(rng, Numbers.draw(rng, WITHOUT_SUMS), rank)
        self.counters = list("ijk"[:rank])
        self.sizes = rng.choice(["nnn", "nmp"])[:rank]
        self.reach = rng.choice([0, 1, 1, 2]) if rank < 3 else rng.choice([0, 1])
        # For each array, how much of either end of each axis holds no value.
        self.margins = {"in": [0] * rank}

    def read(self, name: str) -> tuple[str, list[int]]:
        """An element, and the margins that a loop must keep to read it."""
        w, margins = self.w, self.margins[name]
        shifts = [w.rng.randint(-self.reach, self.reach) for _ in margins]
        indices = list(map(shifted, self.counters, shifts))
        needed = [margin + abs(by) for margin, by in zip(margins, shifts, strict=True)]
        if w.is_near_miss and w.chance(0.2):
            axis = w.rng.randrange(len(indices))
            if len(set(self.sizes)) == 1 and w.chance(0.5):
                return w.at(name, *indices[::-1]), [max(needed) + self.reach] * len(
                    needed
                )
            mirrored = f"{self.sizes[axis]} - 1 - {self.counters[axis]}"
            indices[axis] = w.rng.choice([mirrored, str(margins[axis])])
        return w.at(name, *indices), needed

    def loops(self, margins: list[int]) -> list[Loop]:
        return [
            Loop(counter, margin, shifted(size, -margin), self.w.chance(0.05))
            for counter, size, margin in zip(
                self.counters, self.sizes, margins, strict=True
            )
        ]

    def stage(self, target: str) -> None:
        w, earlier = self.w, list(self.margins)
        sources = [earlier[-1], *w.rng.choices(earlier[-3:], k=w.rng.randint(0, 3))]
        terms, needs = zip(*map(self.read, sources), strict=True)
        margins = [max(axis) for axis in zip(*needs, strict=True)]
        loops = self.loops(margins)
        here = w.at(target, *self.counters)
        # The greatest of an earlier stage is known only when all of that is done.
        tops = ["top"] if w.is_near_miss and w.chance(0.2) else []
        with w.loops(*(w.shuffled(*loops) if w.chance(0.1) else loops)):
            add = w.add_needed if target in w.locals else w.add
            add(f"{here} = {w.blend(*terms, *tops)};")
            if w.chance(0.15):
                w.add(f"if ({here} < 0) {here} = 0;")
            if w.chance(0.1):
                w.add(f"if ({here} > top) top = {here};")
        self.margins.setdefault(target, margins)


def chain(rng: Random) -> Writer:
    stages = Chain(rng)
    w = stages.w
    w.declare("in out", *stages.sizes)
    w.declare_result("top")
    count = rng.choice([1, 1, 2, 3, 4])
    fates = {
        f"t{n}": rng.choice(["dead"] * 4 + ["local", "live"]) for n in range(count)
    }
    for name, fate in fates.items():
        if fate != "dead":
            (w.declare if fate == "live" else w.declare_local)(name, *stages.sizes)
    with w.region():
        for name in (name for name, fate in fates.items() if fate == "dead"):
            w.declare_local(name, *stages.sizes)
        with w.loops(*([w.time_loop()] if w.chance(0.1) else [])):
            for name in fates:
                stages.stage(name)
            stages.stage("in" if w.has_steps or w.chance(0.15) else "out")
    # One that is declared before the region may be read after it.
    for name in (name for name, fate in fates.items() if fate == "local"):
        if not w.has_steps and w.chance(0.6):
            element = w.at(name, *stages.counters)
            w.nest(stages.loops(stages.margins[name]), f"keep({element});")
    return w


def apart(rng: Random) -> Writer:
    """Nests over different parts of a range, which may also meet or overlap."""
    rank = rng.choice([1, 2, 2])
    w = Writer(rng, Numbers.draw(rng, WITHOUT_SUMS), rank)
    names = ["in", "a", "b", "out"][: rng.choice([3, 3, 4])]
    w.declare(" ".join(names), *"nm"[:rank])
    inner = [Loop("j", 0, "m")] * (rank - 1)
    w.add(f"int part = n / {rng.choice([3, 3, 4, 7])};")
    starts = ["0", "part", "2 * part", "n - part", "(n - part) / 2"]

    def at(name: str, row: str) -> str:
        return w.at(name, row, *(loop.counter for loop in inner))

    written = "0"
    with w.region():
        for source, target in pairwise(names):
            start = rng.choice(starts)
            rows = [f"i - ({start}) + {written}", *["i"] * w.chance(0.3)]
            if w.is_near_miss:
                rows.append(rng.choice(["n - 1 - i", written]))
            value = w.blend(*(at(source, row) for row in rows))
            loops = [Loop("i", start, f"{start} + part"), *inner]
            w.nest(loops, f"{at(target, 'i')} = {value};")
            written = start
    return w
