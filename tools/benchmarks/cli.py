"""Builds the samples with acccc and its peers, checks answers and prints ratios."""

import argparse
import os
import shlex
import sys
import tempfile
from pathlib import Path

from .blas import measure_blas
from .cholesky import measure_cholesky
from .compile_time import measure_compile_time, measure_large_inputs
from .flood import measure_flood
from .measure import ROOT, Bench, CommandError
from .overhead import measure_overhead
from .page import measure_page
from .placement import measure_placement
from .profiling import measure_profiling
from .remote import measure_remote
from .samples import measure_samples, sample_names
from .scaling import measure_scaling
from .sizes import measure_sizes
from .task_systems import PEERS
from .tasks import GRAPHS, measure_tasks

PARTS = {
    "samples": measure_samples,
    "sizes": measure_sizes,
    "blas": measure_blas,
    "overhead": measure_overhead,
    "profile": measure_profiling,
    "compile": measure_compile_time,
    "large-inputs": measure_large_inputs,
    "tasks": measure_tasks,
    "cholesky": measure_cholesky,
    "flood": measure_flood,
    "placement": measure_placement,
    "remote": measure_remote,
    "scaling": measure_scaling,
    "page": measure_page,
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
    add("--tasks", type=int, help="how many, in a graph, a flood or a page")
    add("--devices", action="append", type=int, help="simulated; may be repeated")
    add("--megabytes", type=int, default=256, help="in a large copy")
    options = parser.parse_args()
    if unknown := [part for part in options.parts if part not in PARTS]:
        parser.error(f"unknown part '{unknown[0]}'; choose from {', '.join(PARTS)}")
    if min(options.repeat, options.threads) < 1:
        parser.error("--repeat and --threads must be at least 1")
    if options.tasks is not None and options.tasks < 1:
        parser.error("--tasks must be at least 1")
    if not all(0 < size <= 10_000 for size in options.task_size or []):
        parser.error("--task-size must be above 0 and at most 10000")
    if not all(1 <= count <= 64 for count in options.devices or []):
        parser.error("--devices must be from 1 to 64")
    if not 1 <= options.megabytes <= 2000:
        parser.error("--megabytes must be from 1 to 2000")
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
            devices=options.devices or [],
            megabytes=options.megabytes,
            folder=Path(folder),
        )
        try:
            for part in options.parts or PARTS:
                PARTS[part](bench)
        except (CommandError, FileNotFoundError) as error:
            print(f"tools/bench: {error}", file=sys.stderr)
            return 1
    return 0
