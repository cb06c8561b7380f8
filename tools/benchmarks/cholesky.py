"""The tiled Cholesky sample against OpenBLAS's threaded dpotrf."""

import re
from statistics import median

from .measure import CLANG, Bench, Command, against_goal, print_table
from .samples import SAMPLES, SUPPORT, compute_seconds
from .task_systems import library_flags

SOURCES = SAMPLES / "tasks/cholesky"
ORDER = 4608
GOAL = 1.0
OURS, THEIRS = "tiles as tasks", "threaded dpotrf"


def build(bench: Bench) -> dict[str, Command]:
    inputs: Command = [SOURCES / "main.c", SUPPORT, "-lm"]
    inputs = [*inputs, *library_flags(bench, "openblas")]
    tiled, whole = bench.folder / "tiled", bench.folder / "whole"
    tasks = [SOURCES / "tasks.c", SOURCES / "tiles.c"]
    bench.run([bench.acccc, "--ompss", *bench.flags, *tasks, *inputs, "-o", tiled])
    bench.run([CLANG, "-O2", SOURCES / "expert.c", *inputs, "-o", whole])
    arguments = ["--size", str(ORDER), *bench.arguments]
    # Told so from the start, OpenBLAS makes no threads that could spin beside ours.
    alone, threaded = "OPENBLAS_NUM_THREADS=1", f"OPENBLAS_NUM_THREADS={bench.threads}"
    return {
        OURS: ["env", alone, tiled, *arguments],
        THEIRS: ["env", threaded, whole, *arguments, "--tile", "100000"],
    }


def measure_cholesky(bench: Bench) -> None:
    outputs = bench.interleave(build(bench), bench.run)
    runs = {name: list(map(compute_seconds, own)) for name, own in outputs.items()}
    order, kernels = re.findall(r"order (\d+), kernels for (.*)", outputs[OURS][0])[0]
    rows = [["build", "median", "least", "GFLOP/s", "speed-up", "goal"]]
    for name, times in runs.items():
        middle = median(times)
        ratio = median(runs[THEIRS]) / middle
        rate = int(order) ** 3 / 3e9 / middle
        cells = [f"{middle:.3f} s", f"{min(times):.3f} s", f"{rate:.1f}"]
        goal = against_goal(ratio >= GOAL, f"{GOAL}") if name == OURS else ""
        rows.append([name, *cells, f"{ratio:.2f}", goal])
    title = f"Cholesky of order {order} on {bench.threads} threads"
    print_table(f"{title}, with OpenBLAS's {kernels} kernels; all checks passed", rows)
