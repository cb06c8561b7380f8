"""How long acccc takes to compile, against `clang -O2`."""

from pathlib import Path

from . import sources
from .measure import CLANG, Bench, Command, against_goal, print_table
from .samples import SAMPLES

GOAL_WITH_REGIONS = 3.0
GOAL_WITHOUT = 1.3
GOAL_FOR_LARGE = 5.0
SECONDS_ALWAYS_ALLOWED = 5.0
GOAL_FOR_TEN_TIMES = 12.0
FEW_REGIONS = 20
HEADING = ["file", "acccc", "clang -O2", "ratio", "goal"]


def compile_seconds(bench: Bench, source: Path) -> tuple[float, float]:
    """The least times of acccc and of Clang."""
    job: Command = ["-O2", "-c", source, "-o", "timed.o"]
    commands = {"acccc": [bench.acccc, *bench.flags, *job], "clang": [CLANG, *job]}
    runs = bench.interleave(commands, bench.seconds)
    return min(runs["acccc"]), min(runs["clang"])


def write(bench: Bench, name: str, text: str) -> Path:
    (bench.folder / name).write_text(text)
    return bench.folder / name


def time_cells(ours: float, theirs: float) -> list[str]:
    return [f"{ours:.3f} s", f"{theirs:.3f} s", f"{ours / theirs:.2f}"]


def measure_compile_time(bench: Bench) -> None:
    files = [
        (f"{sample}/{name}", SAMPLES / sample / name, goal)
        for name, goal in (("kernels.c", GOAL_WITH_REGIONS), ("main.c", GOAL_WITHOUT))
        for sample in bench.samples
    ]
    for name, directive, goal in (
        ("C++ with a region", sources.DIRECTIVE, GOAL_WITH_REGIONS),
        ("C++ with no directive", "", GOAL_WITHOUT),
    ):
        text = sources.library_user(directive)
        files.append((name, write(bench, f"library{len(files)}.cpp", text), goal))

    rows = [HEADING]
    for name, source, goal in files:
        ours, theirs = compile_seconds(bench, source)
        verdict = against_goal(ours <= goal * theirs, f"{goal}")
        rows.append([name, *time_cells(ours, theirs), verdict])
    print_table("Compile time (a kernels.c has regions, a main.c has none)", rows)


def measure_large_inputs(bench: Bench) -> None:
    rows = [HEADING]
    for name, text in (
        ("a region of 200 nests", sources.long_region(200)),
        ("a nest 12 deep", sources.deep_nest(12)),
    ):
        ours, theirs = compile_seconds(bench, write(bench, "large.c", text))
        allowed = max(GOAL_FOR_LARGE * theirs, SECONDS_ALWAYS_ALLOWED)
        verdict = against_goal(ours <= allowed, f"{allowed:.1f} s")
        rows.append([name, *time_cells(ours, theirs), verdict])

    few, many = (
        compile_seconds(bench, write(bench, "regions.c", sources.many_regions(count)))
        for count in (FEW_REGIONS, 10 * FEW_REGIONS)
    )
    growth = many[0] / few[0]
    goal = f"{growth:.1f} times the row above, against {GOAL_FOR_TEN_TIMES:g}"
    verdict = against_goal(growth <= GOAL_FOR_TEN_TIMES, goal)
    rows.append([f"{FEW_REGIONS} regions", *time_cells(*few), ""])
    rows.append([f"{10 * FEW_REGIONS} regions", *time_cells(*many), verdict])
    print_table("Compile time of large inputs", rows)
