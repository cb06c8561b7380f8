"""The bytes that Cholesky moves on four devices, against round-robin placement."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import median

from .device_samples import ON_DEVICES, Run, build, require_one_answer
from .measure import Bench, against_goal, print_table
from .virtual_time import ORDER, published_cholesky

DEVICES = 4
PLACEMENTS = ("affinity", "round-robin")
TILES_A_SIDE = (8, 12, 16, 22)
TILE = 128
GOAL = 0.5


def cells(runs: Mapping[str, Sequence[Run]]) -> list[str]:
    ours, theirs = ([run.bytes_moved / 1e6 for run in runs[p]] for p in PLACEMENTS)
    ratio, spread = median(ours) / median(theirs), max(ours) - min(ours)
    return [
        *(f"{median(ours):,.1f} MB", f"{spread / median(ours):.0%}"),
        *(f"{median(theirs):,.1f} MB", f"{ratio:.2f}"),
        against_goal(ratio <= GOAL, f"{GOAL}"),
    ]


def real_row(bench: Bench, tiles: int) -> list[str]:
    program = build(bench, "cholesky", "-DSINGLE")
    sized = [str(program), "--size", str(tiles * TILE), "--tile", str(TILE)]
    settings = [*ON_DEVICES, f"ACCCC_SIM_DEVICES={DEVICES}"]
    commands = {p: [*settings, f"ACCCC_PLACEMENT={p}", *sized] for p in PLACEMENTS}
    runs = bench.interleave(commands, partial(Run.of, bench))
    require_one_answer(runs.values())
    return [f"{tiles * TILE:,}", str(tiles), "real", *cells(runs)]


def simulated_row(bench: Bench) -> list[str]:
    full = published_cholesky(bench).on(DEVICES)
    commands = {p: replace(full, placement=p).command for p in PLACEMENTS}
    runs = bench.interleave(commands, partial(Run.of, bench))
    return [f"{ORDER:,}", str(ORDER // full.block), "simulated", *cells(runs)]


def measure_placement(bench: Bench) -> None:
    heading = ["order", "tiles a side", "run", "affinity", "spread", "round-robin"]
    rows = [real_row(bench, tiles) for tiles in TILES_A_SIDE]
    title = f"Bytes on all links for Cholesky on {DEVICES} simulated devices"
    print_table(
        f"{title}; the real runs' answers agree",
        [[*heading, "ratio", "goal"], *rows, simulated_row(bench)],
    )
