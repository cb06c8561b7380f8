"""Packs the run tests and the benchmarks for a machine that has only a GPU driver."""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import ROOT, CommandError

from .building import Builder
from .device_tasks import PROGRAMS, add_device_tasks
from .packing import add_libraries, pack, size_of
from .run_tests import add_tests
from .timed import add_benchmarks, add_device_finder, benchmark_names

NAME = "gpu-bundle"
SCRIPT = Path(__file__).resolve().parent / "run.sh"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/gpu-bundle", description=__doc__)
    add = parser.add_argument
    add("--target", choices=("nvidia", "sim"), default="nvidia")
    add("--test", action="append", type=Path, help="a path under test/; default: all")
    add("--benchmark", action="append", choices=benchmark_names(), help="default: all")
    add("--tasks", action="append", choices=PROGRAMS, help="default: all")
    add("--build", type=Path, default=ROOT / "build", help="the build of acccc to use")
    add("--out", type=Path, help=f"default: {NAME}.tar.gz in the build")
    add("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    options = parser.parse_args()
    # To name some programs is to leave out the others, of either kind.
    if not options.benchmark and not options.tasks:
        options.benchmark, options.tasks = benchmark_names(), list(PROGRAMS)
    options.build = options.build.resolve()
    options.out = options.out or options.build / f"{NAME}.tar.gz"
    options.test = [path.resolve() for path in options.test or [ROOT / "test"]]
    for path in options.test:
        if not path.exists() or not path.is_relative_to(ROOT / "test"):
            parser.error(f"'{path}' is not a path under test/")
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    if options.out.is_dir() or not options.out.parent.is_dir():
        parser.error(f"--out must name a file in a folder, not '{options.out}'")
    if not (options.build / "bin/acccc").exists():
        parser.error(f"{options.build}/bin/acccc is missing; run tools/setup")
    if options.target == "nvidia" and not shutil.which("nvcc"):
        parser.error("nvcc is not on the PATH; --target sim needs no CUDA Toolkit")
    return options


def make_bundle(options: argparse.Namespace, scratch: Path) -> None:
    folder = scratch / NAME
    folder.mkdir()
    builder = Builder(options.build, options.target, options.jobs, folder, scratch)
    print("Building the benchmarks", flush=True)
    add_device_finder(builder)
    add_benchmarks(builder, sorted(set(options.benchmark or [])))
    add_device_tasks(builder, sorted(set(options.tasks or [])))
    print("Building the tests", flush=True)
    add_tests(builder, options.test)
    add_libraries(folder, options.build)
    (folder / "target").write_text(f"{options.target}\n")
    shutil.copyfile(SCRIPT, folder / "run")
    (folder / "run").chmod(0o755)
    pack(folder, options.out)
    packed, unpacked = options.out.stat().st_size / 1e6, size_of(folder) / 1e6
    print(f"Wrote {options.out}: {packed:.1f} MB, {unpacked:.1f} MB unpacked")
    print(f"Run it with: tar xf {options.out.name} && {NAME}/run")


def main() -> int:
    options = parse_arguments()
    try:
        # Beside the archive, so that it can be moved there in one step.
        with tempfile.TemporaryDirectory(dir=options.out.parent) as scratch:
            make_bundle(options, Path(scratch).resolve())
    except (CommandError, OSError) as error:
        print(f"tools/gpu-bundle: {error}", file=sys.stderr)
        return 1
    return 0
