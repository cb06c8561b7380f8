"""What a region costs when there is too little work for threads."""

from pathlib import Path

from .measure import CLANG, Bench, against_goal, print_table

SOURCES = Path(__file__).resolve().parent / "small_loops"
# Where a loop happens to fall can change its time by a third.
FLAGS = ("-O2", "-march=native", "-falign-functions=64", "-falign-loops=64")
GOAL = 1.2


def build(bench: Bench) -> Path:
    """Both builds go into one program, where they can take turns often."""
    loops, program = SOURCES / "loops.c", bench.folder / "small_loops"
    bench.run([CLANG, *FLAGS, "-DTABLE=PlainLoops", "-c", loops, SOURCES / "main.c"])
    inputs = ["-DTABLE=Regions", str(loops), "loops.o", "main.o", "-lm"]
    bench.run([bench.acccc, *FLAGS, *bench.flags, *inputs, "-o", program])
    return program


def measure_overhead(bench: Bench) -> None:
    program = build(bench)
    runs: dict[str, list[list[float]]] = {}
    for _ in range(bench.repeat):
        for line in bench.run([program]).splitlines():
            loop, *times = line.split("\t")
            runs.setdefault(loop, []).append([float(time) for time in times])

    rows = [["loop", "region", "plain loop", "ratio", "goal"]]
    for loop, pairs in runs.items():
        region, plain = map(min, zip(*pairs, strict=True))
        cells = [f"{region:.1f} ns", f"{plain:.1f} ns", f"{region / plain:.2f}"]
        rows.append([loop, *cells, against_goal(region <= GOAL * plain, f"{GOAL}")])
    print_table("A region over 100 elements", rows)
