"""Whether the samples' speed holds at other sizes than their own."""

from typing import NamedTuple

from .measure import Bench, against_goal, print_table
from .samples import EXPERTS, build, time_builds

GOAL_AGAINST_DEFAULT = 0.8
GOAL_IN_LEVEL1 = 0.9


class Sizes(NamedTuple):
    power_of_two: int
    odd: int
    # Its data fits in 32 KiB, so it needs more rounds than the default.
    small: int
    small_rounds: int


# The arrays of heat and wave are two longer than their sizes.
SIZES = {
    "align": Sizes(4096, 4001, 80, 10000),
    "cg": Sizes(64, 57, 6, 2000),
    "covariance": Sizes(512, 701, 32, 4000),
    "edges": Sizes(2048, 1501, 72, 20000),
    "heat": Sizes(1022, 767, 40, 80000),
    "kmeans": Sizes(131072, 100003, 150, 2000),
    "lu": Sizes(1024, 1501, 60, 4000),
    "nbody": Sizes(4096, 4099, 256, 500),
    "pipeline": Sizes(1024, 1501, 27, 50000),
    "wave": Sizes(254, 239, 13, 25000),
}


def measure_sample(bench: Bench, sample: str) -> list[str]:
    programs = build(bench, sample, ("acccc", "clang -O3", *EXPERTS))

    def ratio(peers: tuple[str, ...], options: str) -> float:
        arguments = [*options.split(), *bench.arguments]
        names = ("acccc", *peers)
        rivals = {name: programs[name] for name in names}
        timings = time_builds(bench, rivals, arguments, rationed=names)
        return min(timings[peer].seconds for peer in peers) / timings["acccc"].seconds

    sizes = SIZES[sample]
    usual = ratio(EXPERTS, "")
    others = [ratio(EXPERTS, f"--size {n}") for n in (sizes.power_of_two, sizes.odd)]
    cached = ratio(
        ("clang -O3",), f"--size {sizes.small} --rounds {sizes.small_rounds}"
    )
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
