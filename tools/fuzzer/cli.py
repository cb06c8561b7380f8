"""Builds random programs with acccc and checks them against sequential builds."""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import report
from .batches import Batcher
from .checking import Fault, Findings, Setting, check
from .generate import Repertoire, generate
from .program import Program, text_of, translation_unit
from .shrink import shrink
from .target import Target
from .toolchain import Toolchain
from .transformations import transformations

BUILD = Path(__file__).resolve().parents[2] / "build"


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def numbers_of(text: str) -> tuple[int, ...]:
    return tuple(positive(count) for count in text.split(","))


def transformations_of(text: str) -> list[str]:
    if unknown := set(text.split(",")) - set(transformations()):
        known = ", ".join(transformations())
        raise argparse.ArgumentTypeError(f"'{min(unknown)}' is not one of {known}")
    return text.split(",")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/fuzz", description=__doc__)
    add = parser.add_argument
    add("--seed", type=int, default=1)
    add("--count", type=positive, default=1000, help="how many programs")
    add("--first", type=int, default=0, help="the number of the first program")
    add("--form", default="", help="only the forms whose names contain this")
    add("--print", action="store_true", help="print the programs and stop")
    add("--acccc", type=Path, default=BUILD / "bin/acccc", help="the compiler to test")
    add("--target", default="multicore", help="the value of -ta")
    add("--flags", type=shlex.split, default=[], help="more flags, as --flags=-O3")
    add("--threads", type=numbers_of, default=(1, 2, 3, 8), help="default: 1,2,3,8")
    add("--sim-seeds", type=numbers_of, default=(1, 2, 3), help="default: 1,2,3")
    add("--races", action="store_true", help="run under ThreadSanitizer and Archer")
    add("--min-share", type=float, default=0, metavar="PERCENT", help="fail below this")
    add(
        "--require",
        type=transformations_of,
        action="extend",
        default=[],
        metavar="REMARKS",
        help="fail unless some program gets each of these transformations",
    )
    add("--misses", action="store_true", help="list each parallel loop that was missed")
    add(
        "--shrink", type=int, default=3, metavar="N", help="shrink the first N failures"
    )
    add("--shrink-seconds", type=float, default=120, help="the time for each")
    add("--out", type=Path, default=BUILD / "fuzz", help="where failures are saved")
    add("--batch", type=positive, default=100, help="programs in a translation unit")
    add("--jobs", type=positive, default=len(os.sched_getaffinity(0)))
    options = parser.parse_args()
    target = Target.of(options.target)
    if options.races and target is not Target.CORES:
        parser.error("--races needs --target multicore")
    if options.min_share and target is Target.GPU:
        parser.error(f"--min-share needs runs; --target {options.target} only builds")
    return options


def make_programs(options: argparse.Namespace) -> list[Program]:
    repertoire = Repertoire.matching(options.form)
    if repertoire.is_empty:
        sys.exit(f"tools/fuzz: no form's name contains '{options.form}'")
    numbers = range(options.first, options.first + options.count)
    return [generate(options.seed, number, repertoire) for number in numbers]


def make_batcher(options: argparse.Namespace) -> Batcher:
    target = Target.of(options.target)
    runs = options.sim_seeds if target is Target.SIMULATED else options.threads
    base = Setting((f"-ta={options.target}", *options.flags), target, runs)
    return Batcher(options.seed, options.batch, options.races, base)


def find_tools(acccc: Path, folder: Path) -> Toolchain:
    if not acccc.exists():
        sys.exit(f"tools/fuzz: {acccc} is missing; run tools/setup")
    llvm = subprocess.check_output(["llvm-config-22", "--prefix"], text=True).strip()
    tools = Toolchain(acccc.absolute(), Path(llvm), folder / "trace.o")
    tools.build_tracer()
    return tools


def check_all(
    programs: Sequence[Program], options: argparse.Namespace, tools: Toolchain
) -> Findings:
    findings = Findings()
    batches = list(make_batcher(options).split(programs))
    with ThreadPoolExecutor(options.jobs) as pool:
        results = pool.map(lambda batch: check(batch[0], batch[1], tools), batches)
        for done, found in enumerate(results, 1):
            findings.add(found)
            if sys.stderr.isatty():
                print(f"batch {done} of {len(batches)}", end="\r", file=sys.stderr)
    return findings


def summarize(findings: Findings, options: argparse.Namespace) -> Iterator[str]:
    """Prints what was made of the loops, and gives the ways it falls short."""
    target = Target.of(options.target)
    report.print_transformations(findings.transformations)
    for name in options.require:
        if not findings.transformations[name]:
            yield f"no program got the remark {name}"
    if target is not Target.GPU:
        report.print_misses(findings.chances, options.misses)
        if report.print_share(findings.chances) < options.min_share:
            yield f"the share is below {options.min_share:g}%"
    if target is not Target.CORES:
        fate = "were built; none was run" if target is Target.GPU else "ran"
        print(f"{findings.kernels} kernels {fate}")
        if not findings.kernels:
            yield "nothing reached the device"


def main() -> int:
    options = parse_arguments()
    programs = make_programs(options)
    if options.print:
        print(*(text_of(translation_unit([p])) for p in programs), sep="\n", end="")
        return 0

    with tempfile.TemporaryDirectory(prefix="acccc-fuzz-") as folder:
        tools = find_tools(options.acccc, Path(folder))
        findings = check_all(programs, options, tools)
        for index, failure in enumerate(findings.failures):
            if index < options.shrink and failure.fault is not Fault.INVALID:
                failure = shrink(failure, tools, options.shrink_seconds)
            path = report.save_failure(failure, options.seed, options.out)
            report.print_failure(failure, path)

    shortfalls = list(summarize(findings, options))
    print(f"{len(programs)} programs, {len(findings.failures)} failed")
    for shortfall in shortfalls:
        print(f"FAIL: {shortfall}")
    return 1 if findings.failures or shortfalls else 0
