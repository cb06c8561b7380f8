"""What ACCCC_PROFILE adds to the time of each sample."""

import json
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from .measure import Bench, Command, CommandError, against_goal, print_table
from .samples import SAMPLES, SUPPORT, build, compute_seconds, sample_names
from .task_systems import library_flags

GOAL = 0.05


def sources_in(folder: Path) -> list[Path]:
    found = [*folder.glob("*.c"), *folder.glob("*.cpp")]
    return sorted(path for path in found if path.stem != "expert")


def programs(bench: Bench) -> Iterator[tuple[str, Path]]:
    """With --sample, only those samples of loops."""
    for sample in bench.samples:
        yield sample, build(bench, sample, ["acccc"])["acccc"]
    if list(bench.samples) != sample_names():
        return
    bench.run([bench.acccc, "-c", SUPPORT, "-o", "support.o"])
    for family, flags in {"tasks": "--ompss", "openacc": "-acc=multicore"}.items():
        for folder in sorted((SAMPLES / family).iterdir()):
            sources = sources_in(folder)
            sources += [path for sub in folder.glob("*/") for path in sources_in(sub)]
            is_cxx = any(path.suffix == ".cpp" for path in sources)
            driver = f"{bench.acccc}++" if is_cxx else bench.acccc
            program = bench.folder / f"{family}-{folder.name}"
            inputs: Command = [*sources, "support.o", "-lm", "-o", program]
            if folder.name == "cholesky":
                inputs = [*inputs, *library_flags(bench, "openblas")]
            bench.run([driver, flags, "-fno-math-errno", *bench.flags, *inputs])
            yield f"{family}/{folder.name}", program


def measure_profiling(bench: Bench) -> None:
    def both_times(command: Command) -> tuple[float, float]:
        start = time.perf_counter()
        computing = compute_seconds(bench.run(command))
        return computing, time.perf_counter() - start

    profile = bench.folder / "profile.json"
    rows = [["sample", "spans", "compute", "added", "whole run", "added", "goal"]]
    for sample, program in programs(bench):
        commands: dict[str, Command] = {
            name: ["env", "OPENBLAS_NUM_THREADS=1", setting, program, *bench.arguments]
            for name, setting in (
                ("off", "ACCCC_PROFILE="),
                ("on", f"ACCCC_PROFILE={profile}"),
            )
        }
        runs = bench.interleave(commands, both_times)
        recorded = json.loads(profile.read_text())
        profile.unlink()
        if not recorded["sites"]:
            raise CommandError(f"the profile of {sample} is empty")
        row = [sample, str(sum(len(lane["spans"]) // 3 for lane in recorded["lanes"]))]
        added = []
        for part in (0, 1):
            off, on = ([times[part] for times in runs[name]] for name in commands)
            # Neighbours in time meet the same load.
            added.append(median(b / a for a, b in zip(off, on, strict=True)) - 1)
            row += [f"{median(off):.3f} s", f"{added[-1]:+.1%}"]
        rows.append([*row, against_goal(max(added) < GOAL, f"{GOAL:.0%}")])
    title = f"The cost of ACCCC_PROFILE on {bench.threads} threads; all checks passed"
    print_table(title, rows)
