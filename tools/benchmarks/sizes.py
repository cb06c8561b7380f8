"""Whether the samples' speed holds at other sizes than their own."""

from dataclasses import dataclass

from .measure import Bench, against_goal, print_table
from .samples import EXPERTS, build, time_builds

GOAL_AGAINST_DEFAULT = 0.8
GOAL_IN_LEVEL1 = 0.9


@dataclass(frozen=True)
class Run:
    size: int
    rounds: int

    def arguments(self) -> list[str]:
        return ["--size", str(self.size), "--rounds", str(self.rounds)]


# A power of two, an odd size, and one whose data fits in 32 KiB. The arrays of
# heat and wave are two longer than their sizes.
RUNS = {
    "align": (Run(4096, 12), Run(4001, 12), Run(80, 10000)),
    "cg": (Run(64, 1), Run(57, 2), Run(6, 2000)),
    "covariance": (Run(512, 1), Run(701, 1), Run(32, 4000)),
    "edges": (Run(2048, 60), Run(1501, 100), Run(72, 20000)),
    "heat": (Run(1022, 400), Run(767, 600), Run(40, 80000)),
    "kmeans": (Run(131072, 25), Run(100003, 30), Run(150, 2000)),
    "lu": (Run(1024, 3), Run(1501, 1), Run(60, 4000)),
    "nbody": (Run(4096, 25), Run(4099, 25), Run(256, 500)),
    "pipeline": (Run(1024, 60), Run(1501, 30), Run(27, 50000)),
    "wave": (Run(254, 20), Run(239, 20), Run(13, 25000)),
}


def measure_sample(bench: Bench, sample: str) -> list[str]:
    programs = build(bench, sample, ("acccc", "clang -O3", *EXPERTS))

    def ratio(peers: tuple[str, ...], arguments: list[str]) -> float:
        names = ("acccc", *peers)
        rivals = {name: programs[name] for name in names}
        timings = time_builds(bench, rivals, arguments, rationed=names)
        return min(timings[peer].seconds for peer in peers) / timings["acccc"].seconds

    *large, small = RUNS[sample]
    usual = ratio(EXPERTS, list(bench.arguments))
    others = [ratio(EXPERTS, [*run.arguments(), *bench.arguments]) for run in large]
    cached = ratio(("clang -O3",), [*small.arguments(), *bench.arguments])
    least = GOAL_AGAINST_DEFAULT * usual
    return [
        sample,
        *(f"{each:.2f}" for each in (usual, *others)),
        against_goal(min(others) >= least, f"{least:.2f}"),
        f"{cached:.2f}",
        against_goal(cached >= GOAL_IN_LEVEL1, f"{GOAL_IN_LEVEL1}"),
    ]


def measure_sizes(bench: Bench) -> None:
    rows = [["sample", "default", "power of two", "odd", "goal", "in L1", "goal"]]
    rows += [measure_sample(bench, sample) for sample in bench.samples]
    title = "Speed-up over the expert, and in L1 over clang -O3"
    print_table(f"{title}, on {bench.threads} threads; all checks passed", rows)
