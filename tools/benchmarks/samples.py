"""The samples' speed against sequential Clang, GCC's OpenACC and OpenMP by hand."""

import re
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

SAMPLES = ROOT / "samples"
SUPPORT = SAMPLES / "common/support.c"
BEST = ("-O3", "-march=native")
EXPERT = (*BEST, "-fno-math-errno", "-fopenmp")
PEERS = ("clang -O3", "gcc -fopenacc", "expert")
GOAL_FOR_EACH = 0.95
GOAL_FOR_MEAN = 1.0


def sample_names() -> list[str]:
    return sorted(path.parent.name for path in SAMPLES.glob("*/kernels.c"))


def shared_sources(sample: str) -> list[Path]:
    """Input, output and checking, which are the same for every peer."""
    sources = [*(SAMPLES / sample).glob("*.c"), *(SAMPLES / "common").glob("*.c")]
    return sorted(path for path in sources if path.stem not in ("kernels", "expert"))


def build(bench: Bench, sample: str) -> dict[str, Command]:
    shared = shared_sources(sample)
    bench.run([CLANG, "-O2", "-c", *shared])
    objects = [f"{source.stem}.o" for source in shared]
    kernels, expert = SAMPLES / sample / "kernels.c", SAMPLES / sample / "expert.c"
    compilers: dict[str, Command] = {
        "acccc": [bench.acccc, *bench.flags, kernels],
        "clang -O3": [CLANG, *BEST, kernels],
        "gcc -fopenacc": ["gcc", *BEST, "-fopenacc", kernels],
        "expert, clang": [CLANG, *EXPERT, expert],
        "expert, gcc": ["gcc", *EXPERT, expert],
    }
    programs: dict[str, Command] = {}
    for index, (name, compiler) in enumerate(compilers.items()):
        program = bench.folder / f"{sample}{index}"
        bench.run([*compiler, *objects, "-lm", "-o", program])
        programs[name] = [program, *bench.arguments]
    return programs


def compute_seconds(output: str) -> float:
    found = re.search(r"^compute time: (\S+) s\ncheck: passed$", output, re.MULTILINE)
    if not found:
        raise CommandError(f"a sample did not pass its check:\n{output}")
    # A run may be shorter than the last digit that is printed.
    return max(float(found[1]), 1e-6)


def time_sample(bench: Bench, sample: str) -> tuple[dict[str, float], float]:
    """The median time of each build, and the spread of acccc's runs."""
    programs = build(bench, sample)
    runs = bench.interleave(
        programs, lambda program: compute_seconds(bench.run(program))
    )
    seconds = {name: median(times) for name, times in runs.items()}
    seconds["expert"] = min(seconds["expert, clang"], seconds["expert, gcc"])
    return seconds, (max(runs["acccc"]) - min(runs["acccc"])) / seconds["acccc"]


def ratio_cells(ratios: list[float], goal: float) -> list[str]:
    verdict = against_goal(ratios[-1] >= goal, f"{goal:.2f}")
    return [*(f"{ratio:.2f}" for ratio in ratios), verdict]


def measure_samples(bench: Bench) -> None:
    rows = [["sample", "acccc", "spread", *PEERS, "goal"]]
    all_ratios = []
    for sample in bench.samples:
        seconds, spread = time_sample(bench, sample)
        ratios = [seconds[peer] / seconds["acccc"] for peer in PEERS]
        own = [sample, f"{seconds['acccc']:.3f} s", f"{spread:.0%}"]
        rows.append(own + ratio_cells(ratios, GOAL_FOR_EACH))
        all_ratios.append(ratios)
    if len(all_ratios) > 1:
        means = [geometric_mean(column) for column in zip(*all_ratios, strict=True)]
        rows.append(["geometric mean", "", "", *ratio_cells(means, GOAL_FOR_MEAN)])
    title = f"Speed-up over each peer, on {bench.threads} threads; all checks passed"
    print_table(title, rows)
