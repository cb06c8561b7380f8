"""Sorts programs into translation units, and chooses how each is built."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from .checking import Setting
from .program import Program
from .sizes import TILE_SIZES
from .target import Target

# Batches take these in turn.
VARIANTS = (
    ("--ignore-cost",),
    ("--ignore-cost",),
    (),
    ("--ignore-cost",),
    ("--ignore-cost", "-Kieee"),
    ("--ignore-cost", "-O0"),
    ("--ignore-cost",),
    ("--ignore-cost", "-O3", "-march=native"),
)
# Tiled code takes long to optimise, and the plan does not depend on the level.
NEST_VARIANTS = (
    ("--ignore-cost",),
    ("--ignore-cost", "-O0"),
    ("--ignore-cost", "-O1"),
    ("--ignore-cost", "-O0"),
    ("--ignore-cost",),
    ("--ignore-cost", "-O0", "-fsanitize=address"),
    ("--ignore-cost", "-O0", "-march=native"),
)
LARGE_VARIANTS = ((), ("--ignore-cost",))
RACE_VARIANT = ("--ignore-cost", "-fsanitize=thread", "-g", "-O1")
SWITCHES = (
    "interchange",
    "expansion",
    "splitting",
    "fusion",
    "shrinking",
    "tiling",
    "time-tiling",
    "wavefronts",
    "register-tiling",
    "outer-vectors",
    "streaming",
    "prefetching",
)
# Caches that the harness's arrays outgrow, and other shapes of register tiles.
MACHINES = (
    "",
    "",
    "l1=1K,l2=4K,l3=8K,cores=2",
    "l1=2K,l2=2K,l3=2K,cores=64,vector=16,registers=32",
    "l1=4K,l2=16K,l3=16K,vector=64,registers=32",
    "vector=32,registers=16",
)
DISABLING_CHANCE = 0.25


@dataclass(frozen=True)
class Batcher:
    seed: int
    size: int
    finds_races: bool
    # Its flags follow those that are drawn.
    base: Setting

    def variants(self, program: Program) -> Sequence[tuple[str, ...]]:
        if self.finds_races:
            return [RACE_VARIANT]
        if program.is_large:
            return LARGE_VARIANTS
        if not program.is_nest:
            return VARIANTS
        # The simulated device checks its accesses itself.
        on_cores = self.base.target is Target.CORES
        return [v for v in NEST_VARIANTS if on_cores or "-fsanitize=address" not in v]

    def setting(self, first: Program, index: int) -> Setting:
        rng = Random(f"{self.seed}/batch/{first.number}")
        variants = self.variants(first)
        flags = list(variants[index % len(variants)])
        if first.is_strict:
            flags.append("-Kieee")
        if tile := rng.choice(TILE_SIZES) if first.tile is None else first.tile:
            flags.append(f"--tile-size={tile}")
        if rng.random() < DISABLING_CHANCE:
            flags.append(
                f"--disable={','.join(rng.sample(SWITCHES, rng.randint(1, 3)))}"
            )
        machine = rng.choice(MACHINES)
        return replace(self.base, flags=(*flags, *self.base.flags), machine=machine)

    def split(
        self, programs: Sequence[Program]
    ) -> Iterator[tuple[list[Program], Setting]]:
        groups: dict[object, list[Program]] = defaultdict(list)
        for p in programs:
            groups[p.is_cxx, p.is_strict, p.is_large, p.tile].append(p)
        nest_batches = 0
        # C++ takes longest, so it goes first.
        for group in sorted(groups.values(), key=lambda group: not group[0].is_cxx):
            is_nest = group[0].is_nest
            # More batches of nests try more settings.
            size = max(self.size // 3, 1) if is_nest else self.size
            for index, start in enumerate(range(0, len(group), size)):
                batch = group[start : start + size]
                yield batch, self.setting(batch[0], nest_batches if is_nest else index)
                nest_batches += is_nest
