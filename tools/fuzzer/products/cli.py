"""Runs random contractions on random shapes, against their sequential builds."""

import argparse
import os
import shlex
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path
from random import Random

from ..batches import MACHINES
from ..cli import BUILD, find_tools, positive
from ..target import Target
from ..toolchain import SUPPORT, run_compiler
from .checking import Build, Failure, Findings, Run, check
from .contraction import Contraction, Writer, translation_unit

HARNESS = SUPPORT / "products.c"
LARGE_SIDE = 420
# So many in a row with other traits mean that none has those asked for.
MOST_SKIPPED = 20000


def words_of(text: str) -> list[str]:
    return text.split(",")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/fuzz-products", description=__doc__)
    add = parser.add_argument
    add("--seed", type=int, default=1)
    add("--count", type=positive, default=200, help="how many contractions")
    add("--first", type=int, default=0, help="the number of the first")
    add("--only", type=words_of, default=[], metavar="TRAITS", help="as in the report")
    add("--print", action="store_true", help="print the contractions and stop")
    add("--targets", type=words_of, default=["multicore", "sim"])
    add("--shapes", type=positive, default=24, help="how many for each contraction")
    add("--flags", type=shlex.split, default=[], help="more flags, as --flags=-O3")
    add("--no-run", action="store_true", help="only build, and report the shares")
    add("--min-share", type=float, default=0, metavar="PERCENT", help="fail below this")
    add("--misses", action="store_true", help="list those with no product's kernel")
    add("--acccc", type=Path, default=BUILD / "bin/acccc", help="the compiler to test")
    add("--out", type=Path, default=BUILD / "fuzz", help="where failures are saved")
    add("--batch", type=positive, default=10, help="how many in a translation unit")
    add("--jobs", type=positive, default=len(os.sched_getaffinity(0)))
    return parser.parse_args()


def contractions_for(options: argparse.Namespace) -> Iterator[Contraction]:
    last = options.first
    for number in count(options.first):
        contraction = Writer(options.seed, number).write()
        if set(options.only) <= set(contraction.traits):
            last = number
            yield contraction
        elif number - last > MOST_SKIPPED:
            sys.exit(f"tools/fuzz-products: none is {' and '.join(options.only)}")


def batches_of(all_: Sequence[Contraction], size: int) -> Iterator[list[Contraction]]:
    for is_cxx in (True, False):
        group = [each for each in all_ if each.is_cxx == is_cxx]
        yield from (group[start : start + size] for start in range(0, len(group), size))


def draw_build(target: str, first: Contraction, options: argparse.Namespace) -> Build:
    rng = Random(f"{options.seed}/build/{first.number}")
    shapes = options.shapes
    kind = Target.of(target)
    runs = {
        Target.CORES: (
            *(Run(threads, shapes) for threads in (1, 2, 3)),
            Run(rng.randint(1, 3), max(shapes // 24, 1), LARGE_SIDE),
        ),
        Target.SIMULATED: (Run(rng.randint(1, 99), max(shapes // 2, 1)),),
        Target.GPU: (),
    }[kind]
    flags = ["-O1"] if kind is Target.GPU else ["-O1", "-fsanitize=address"]
    flags.append("-march=native")
    if rng.random() < 0.6:
        flags.append("--ignore-cost")
    if options.no_run:
        flags, runs = ["-O0", "-march=native"], ()
    return Build(target, (*flags, *options.flags), rng.choice(MACHINES), runs)


def check_all(all_: Sequence[Contraction], options: argparse.Namespace) -> Findings:
    findings = Findings()
    with tempfile.TemporaryDirectory(prefix="acccc-products-") as folder:
        tools = find_tools(options.acccc, Path(folder))
        harness = Path(folder) / "products.o"
        clang = tools.llvm / "bin/clang"
        run_compiler([clang, "-std=c23", "-O2", "-c", HARNESS, "-o", harness])

        def check_batch(batch: list[Contraction]) -> Findings:
            builds = [draw_build(name, batch[0], options) for name in options.targets]
            return check(batch, builds, tools, harness)

        with ThreadPoolExecutor(options.jobs) as pool:
            for found in pool.map(check_batch, batches_of(all_, options.batch)):
                findings.add(found)
                for failure in found.failures:
                    report_failure(failure, options)
    return findings


def report_failure(failure: Failure, options: argparse.Namespace) -> None:
    one = failure.contraction
    suffix = "cpp" if one.is_cxx else "c"
    path = options.out / f"product-{options.seed}-{one.number}.{suffix}"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(translation_unit([one]))
    print(f"FAIL: {one.number} ({', '.join(one.traits)}) on {failure.build.target}")
    print(failure.message[:3000])
    print(failure.command(options.acccc, path, HARNESS), flush=True)


def report_share(
    target: str, all_: Sequence[Contraction], findings: Findings, lists_misses: bool
) -> float:
    """A matrix-vector product reuses nothing, so it needs no such kernel."""
    due = [c for c in all_ if c.is_genuine and "matrix-vector" not in c.traits]
    missed = [c for c in due if (target, c.number) not in findings.recognised]
    share = 100 - 100 * len(missed) / max(len(due), 1)
    got = len(due) - len(missed)
    print(f"{target}: {got} of {len(due)} got a product's kernel ({share:.0f}%)")
    totals = Counter(trait for c in due for trait in c.traits)
    misses = Counter(trait for c in missed for trait in c.traits)
    for trait in sorted(misses, key=lambda t: (-misses[t] / totals[t], t)):
        print(f"  {trait}: {totals[trait] - misses[trait]} of {totals[trait]}")
    for each in missed if lists_misses else ():
        print(f"  missed {each.number}: {', '.join(each.traits)}")
    return share


def main() -> int:
    options = parse_arguments()
    all_ = list(islice(contractions_for(options), options.count))
    if options.print:
        print(*map(translation_unit, batches_of(all_, len(all_))), sep="\n", end="")
        return 0
    findings = check_all(all_, options)
    shares = [report_share(t, all_, findings, options.misses) for t in options.targets]
    failed = len({failure.contraction.number for failure in findings.failures})
    print(f"{len(all_)} contractions, {findings.calls} calls, {failed} failed")
    if min(shares) < options.min_share:
        print(f"FAIL: a share is below {options.min_share:g}%")
        return 1
    return 1 if failed else 0
