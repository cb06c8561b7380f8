"""The efficiency of both samples of device tasks on virtual time, and its limits."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from statistics import median

from .device_samples import Run
from .measure import Bench, against_goal, print_table
from .virtual_time import Simulation, published_cholesky, published_nbody

DEVICES = (1, 2, 4, 8, 16, 32, 64)
NBODY_GOAL, CHOLESKY_GOAL = {8: 0.90}, {4: 0.85}
# The limits are sought on so many of the largest counts beyond the goal's.
COUNTS_VARIED = 3


def simulate(bench: Bench, cases: Mapping[str, Simulation]) -> dict[str, list[Run]]:
    commands = {name: case.command for name, case in cases.items()}
    return bench.interleave(commands, partial(Run.of, bench))


def seconds(runs: list[Run]) -> float:
    return median(run.simulated_seconds for run in runs)


def print_curve(
    bench: Bench, name: str, case: Simulation, goals: Mapping[int, float]
) -> None:
    counts = sorted({1, *(bench.devices or DEVICES)})
    runs = simulate(bench, {str(count): case.on(count) for count in counts})
    efficiencies = ["of one device", "of kernel time"]
    links = ["host's link", "busiest other"]
    rows = [["devices", "time", "spread", "moved", *links, *efficiencies, "goal"]]
    for count in counts:
        own = runs[str(count)]
        time, times = seconds(own), [run.simulated_seconds for run in own]
        moved = median(run.bytes_moved for run in own)
        of_one = seconds(runs["1"]) / count / time
        of_kernels = case.on(count).kernel_seconds / time
        goal = goals.get(count)
        rows.append(
            [
                *(str(count), f"{time:.4g} s"),
                *(f"{(max(times) - min(times)) / time:.1%}", f"{moved / 1e6:,.0f} MB"),
                *(f"{percent:.0f}%" for percent in own[0].busiest_links),
                *(f"{of_one:.1%}", f"{of_kernels:.1%}"),
                against_goal(of_kernels >= goal, f"{goal:.0%}") if goal else "",
            ]
        )
    print_table(f"Simulated: the efficiency of {name}", rows)


def variations(case: Simulation) -> dict[str, Simulation]:
    half, twice = case.block // 2, case.block * 2
    free = replace(case, link="1000000G", latency="0us")
    return {
        "no latency": replace(case, latency="0us"),
        "links ten times as fast": replace(case, link="32G"),
        "copies take no time": free,
        f"blocks of {half}": replace(case, block=half),
        f"blocks of {twice}": replace(case, block=twice),
        f"blocks of {half}, and copies take no time": replace(free, block=half),
    }


def print_limits(bench: Bench, name: str, case: Simulation, counts: list[int]) -> None:
    rows = [["change", *(f"{count} devices" for count in counts)]]
    for change, varied in variations(case).items():
        cases = {str(count): varied.on(count) for count in counts}
        runs = simulate(replace(bench, repeat=1), cases)
        shares = (cases[n].kernel_seconds / seconds(runs[n]) for n in cases)
        rows.append([change, *(f"{share:.1%}" for share in shares)])
    print_table(f"Simulated: {name} against kernel time, with one change", rows)


def measure_scaling(bench: Bench) -> None:
    for name, case, goals in (
        ("N-body", published_nbody(bench), NBODY_GOAL),
        ("Cholesky", published_cholesky(bench), CHOLESKY_GOAL),
    ):
        print_curve(bench, name, case, goals)
        if beyond := {
            count for count in bench.devices or DEVICES if count > max(goals)
        }:
            print_limits(bench, name, case, sorted(beyond)[-COUNTS_VARIED:])
