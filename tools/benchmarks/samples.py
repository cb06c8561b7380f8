"""The samples' speed against other compilers, OpenMP by hand and the roofline."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median

from .measure import (
    CLANG,
    ROOT,
    Bench,
    Command,
    CommandError,
    against_goal,
    print_table,
)
from .roofline import Roofline

SAMPLES = ROOT / "samples"
SUPPORT = SAMPLES / "common/support.c"
BEST = ("-O3", "-march=native")
EXPERT = (*BEST, "-fno-math-errno", "-fopenmp")
POLLY = ("-polly", "-polly-parallel", "-polly-vectorizer=stripmine")
GRAPHITE = ("-floop-nest-optimize", "-floop-parallelize-all")
COMPILERS = ("clang -O3", "gcc -fopenacc", "Polly", "GCC autopar")
EXPERTS = ("expert, clang", "expert, gcc")
GOAL_FOR_EACH = 0.95
GOAL_FOR_MEAN = 1.8
# For each of --repeat, lest the slowest builds take most of the benchmark's time.
RATION_SECONDS = 0.3


def sample_names() -> list[str]:
    return sorted(path.parent.name for path in SAMPLES.glob("*/kernels.c"))


def shared_sources(sample: str) -> list[Path]:
    """Input, output and checking, which are the same for every peer."""
    sources = [*(SAMPLES / sample).glob("*.c"), *(SAMPLES / "common").glob("*.c")]
    return sorted(path for path in sources if path.stem not in ("kernels", "expert"))


def compilers_of(bench: Bench, sample: str) -> dict[str, Command]:
    kernels, expert = SAMPLES / sample / "kernels.c", SAMPLES / sample / "expert.c"
    polly = [word for flag in POLLY for word in ("-mllvm", flag)]
    threads = f"-ftree-parallelize-loops={bench.threads}"
    return {
        "acccc": [bench.acccc, *bench.flags, kernels],
        "clang -O3": [CLANG, *BEST, kernels],
        "gcc -fopenacc": ["gcc", *BEST, "-fopenacc", kernels],
        "Polly": [CLANG, *BEST, *polly, kernels, "-lgomp"],
        "GCC autopar": ["gcc", *BEST, *GRAPHITE, threads, kernels],
        "expert, clang": [CLANG, *EXPERT, expert],
        "expert, gcc": ["gcc", *EXPERT, expert],
    }


def build(bench: Bench, sample: str, names: Collection[str]) -> dict[str, Path]:
    shared = shared_sources(sample)
    bench.run([CLANG, "-O2", "-c", *shared])
    objects = [f"{source.stem}.o" for source in shared]
    compilers = compilers_of(bench, sample)
    programs = {name: bench.folder / f"{sample}{i}" for i, name in enumerate(names)}
    for name, program in programs.items():
        bench.run([*compilers[name], *objects, "-lm", "-o", program])
    return programs


def compute_seconds(output: str) -> float:
    found = re.search(r"^compute time: (\S+) s\ncheck: passed$", output, re.MULTILINE)
    if not found:
        raise CommandError(f"a sample did not pass its check:\n{output}")
    # A run may be shorter than the last digit that is printed.
    return max(float(found[1]), 1e-6)


@dataclass(frozen=True)
class Timing:
    """The median of a build's runs, their range over that, and what one printed."""

    seconds: float
    spread: float
    output: str

    @classmethod
    def of(cls, outputs: list[str]) -> "Timing":
        times = list(map(compute_seconds, outputs))
        return cls(median(times), (max(times) - min(times)) / median(times), outputs[0])


def time_builds(
    bench: Bench,
    programs: Mapping[str, Path],
    arguments: Sequence[str],
    rationed: Collection[str],
) -> dict[str, Timing]:
    def is_spent(name: str, outputs: list[str]) -> bool:
        spent = sum(map(compute_seconds, outputs))
        return name in rationed and spent > RATION_SECONDS * bench.repeat

    commands: dict[str, Command] = {
        name: [path, *arguments] for name, path in programs.items()
    }
    runs = bench.interleave(commands, bench.run, is_spent)
    return {name: Timing.of(outputs) for name, outputs in runs.items()}


def ratio_cells(ratios: list[float], goal: float) -> list[str]:
    verdict = against_goal(ratios[-1] >= goal, f"{goal:.2f}")
    return [*(f"{ratio:.2f}" for ratio in ratios), verdict]


def measure_samples(bench: Bench) -> None:
    roofline = Roofline(bench)
    roofline.print_peaks()
    rows = [["sample", "acccc", "spread", "of roofline", *COMPILERS, "expert", "goal"]]
    all_ratios = []
    for sample in bench.samples:
        programs = build(bench, sample, ("acccc", *COMPILERS, *EXPERTS))
        timings = time_builds(bench, programs, bench.arguments, rationed=COMPILERS)
        ours, bound = timings["acccc"], roofline.bound(timings["acccc"].output)
        expert = min(timings[name].seconds for name in EXPERTS)
        theirs = [*(timings[name].seconds for name in COMPILERS), expert]
        ratios = [seconds / ours.seconds for seconds in theirs]
        share = f"{bound.seconds / ours.seconds:.0%}, {bound.cause}"
        own = [sample, f"{ours.seconds:.3f} s", f"{ours.spread:.0%}", share]
        rows.append(own + ratio_cells(ratios, GOAL_FOR_EACH))
        all_ratios.append(ratios)
    if len(all_ratios) > 1:
        means = [geometric_mean(column) for column in zip(*all_ratios, strict=True)]
        rows.append(["geometric mean", "", "", "", *ratio_cells(means, GOAL_FOR_MEAN)])
    title = f"Speed-up over each peer, on {bench.threads} threads; all checks passed"
    print_table(title, rows)
