"""Builds the samples with acccc and its peers, checks answers and prints ratios."""

import argparse
import os
import shlex
import sys
import tempfile
from pathlib import Path

from .cholesky import measure_cholesky
from .compile_time import measure_compile_time, measure_scaling
from .flood import measure_flood
from .measure import ROOT, Bench, CommandError
from .overhead import measure_overhead
from .samples import measure_samples, sample_names
from .task_systems import PEERS
from .tasks import GRAPHS, measure_tasks

PARTS = {
    "samples": measure_samples,
    "overhead": measure_overhead,
    "compile": measure_compile_time,
    "scaling": measure_scaling,
    "tasks": measure_tasks,
    "cholesky": measure_cholesky,
    "flood": measure_flood,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/bench", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; default: all")
    add("--sample", action="append", choices=sample_names(), help="may be repeated")
    add("--repeat", type=int, default=5, help="runs of each program")
    add("--threads", type=int, default=len(os.sched_getaffinity(0)))
    add("--acccc", type=Path, default=ROOT / "build/bin/acccc")
    add("--flags", type=shlex.split, default=[], help="for acccc, as --flags=-O3")
    add(
        "--args",
        type=shlex.split,
        default=[],
        help="for samples, as --args='--size 99'",
    )
    add("--graph", action="append", choices=GRAPHS, help="may be repeated")
    add("--peer", action="append", choices=PEERS, help="may be repeated")
    add(
        "--task-size",
        action="append",
        type=float,
        metavar="MICROSECONDS",
        help="may be repeated",
    )
    add("--tasks", type=int, help="how many, in a graph or a flood")
    options = parser.parse_args()
    if unknown := [part for part in options.parts if part not in PARTS]:
        parser.error(f"unknown part '{unknown[0]}'; choose from {', '.join(PARTS)}")
    if min(options.repeat, options.threads) < 1:
        parser.error("--repeat and --threads must be at least 1")
    if options.tasks is not None and options.tasks < 1:
        parser.error("--tasks must be at least 1")
    if not all(0 < size <= 10_000 for size in options.task_size or []):
        parser.error("--task-size must be above 0 and at most 10000")
    if not options.acccc.exists():
        parser.error(f"{options.acccc} is missing; run tools/setup")
    return options


def main() -> int:
    options = parse_arguments()
    with tempfile.TemporaryDirectory(prefix="acccc-bench-") as folder:
        bench = Bench(
            acccc=options.acccc.absolute(),
            samples=options.sample or sample_names(),
            repeat=options.repeat,
            threads=options.threads,
            flags=options.flags,
            arguments=options.args,
            graphs=options.graph or GRAPHS,
            peers=options.peer or PEERS,
            task_sizes=options.task_size or [],
            tasks=options.tasks,
            folder=Path(folder),
        )
        try:
            for part in options.parts or PARTS:
                PARTS[part](bench)
        except (CommandError, FileNotFoundError) as error:
            print(f"tools/bench: {error}", file=sys.stderr)
            return 1
    return 0
