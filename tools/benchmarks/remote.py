"""What a device costs more when another process serves it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import median

from .device_samples import ON_DEVICES, Run, build, require_one_answer
from .measure import CLANG, Bench, Command, against_goal, print_table
from .samples import SUPPORT, compute_seconds
from .task_systems import library_flags

COPY_SOURCES = Path(__file__).resolve().parent / "large_copy"
TRANSPORTS = {"shared memory": "self,vader", "TCP": "self,tcp"}
SERVED = ("ACCCC_SERVERS=1", "ACCCC_LOCAL_DEVICES=0")
CHOLESKY_SIZE = ("--size", "5120", "--tile", "640")
GOAL_FOR_COST = 0.05
GOAL_FOR_COPY = 0.9


def two_ranks(transport: str) -> Command:
    """Starts what follows twice on this machine, and keeps to its loopback."""
    settings = {
        "pml": "ob1",
        "btl": TRANSPORTS[transport],
        "btl_tcp_if_include": "lo",
        "oob_tcp_if_include": "lo",
    }
    return [
        *("mpirun", "-n", "2", "--timeout", "600", "--bind-to", "none"),
        *("--allow-run-as-root", "--oversubscribe"),
        *(word for setting in settings.items() for word in ("--mca", *setting)),
    ]


def measure_cholesky_cost(bench: Bench) -> None:
    cholesky: Command = [build(bench, "cholesky"), *CHOLESKY_SIZE, *bench.arguments]
    commands = {"local": [*ON_DEVICES, *cholesky]}
    for name in TRANSPORTS:
        commands[name] = [*ON_DEVICES, *SERVED, *two_ranks(name), *cholesky]
    runs = bench.interleave(commands, partial(Run.of, bench))
    require_one_answer(runs.values())
    times = {name: [compute_seconds(run.output) for run in runs[name]] for name in runs}
    local, tasks = median(times["local"]), runs["local"][0].device_tasks
    rows = [["device", "median", "least", "spread", "over local", "goal"]]
    for name, own in times.items():
        middle = median(own)
        spread, cost = (max(own) - min(own)) / middle, middle / local - 1
        verdict = against_goal(cost <= GOAL_FOR_COST, f"{GOAL_FOR_COST:.0%}")
        cells = [name, f"{middle:.3f} s", f"{min(own):.3f} s", f"{spread:.0%}"]
        rows.append(cells + (["", ""] if name == "local" else [f"{cost:.1%}", verdict]))
    mean = f"{tasks:.0f} tasks of {1e3 * local / tasks:.1f} ms on average"
    print_table(f"Cholesky on one simulated device, {mean}; all answers agree", rows)


def build_copies(bench: Bench) -> tuple[Path, Path]:
    ours, plain = bench.folder / "device-copy", bench.folder / "plain-copy"
    shared: Command = [COPY_SOURCES / "timing.c", SUPPORT, "-lm"]
    acccc: Command = [bench.acccc, "-ta=sim", "-acc", *bench.flags]
    bench.run([*acccc, COPY_SOURCES / "device.c", *shared, "-o", ours])
    mpi = library_flags(bench, "mpi-c")
    bench.run([CLANG, "-O2", COPY_SOURCES / "plain.c", *shared, *mpi, "-o", plain])
    return ours, plain


def copy_cells(
    megabytes: int, ours: Sequence[float], plain: Sequence[float]
) -> list[str]:
    rates = [megabytes / 1e3 / median(times) for times in (ours, plain)]
    ratio = rates[0] / rates[1]
    verdict = against_goal(ratio >= GOAL_FOR_COPY, f"{GOAL_FOR_COPY}")
    return [*(f"{rate:.2f} GB/s" for rate in rates), f"{ratio:.2f}", verdict]


def measure_copies(bench: Bench) -> None:
    ours, plain = build_copies(bench)
    size = ["--megabytes", str(bench.megabytes)]
    rows = [["over", "direction", "acccc", "MPI_Send", "ratio", "goal"]]
    for transport in TRANSPORTS:
        commands: dict[str, Command] = {
            "acccc": ["env", *SERVED, *two_ranks(transport), ours, *size],
            "plain": [*two_ranks(transport), plain, *size],
        }
        runs = bench.interleave(commands, lambda command: bench.run(command).split())
        for index, direction in enumerate(("to the device", "from the device")):
            times = ([float(run[index]) for run in own] for own in runs.values())
            rows.append([transport, direction, *copy_cells(bench.megabytes, *times)])
    print_table(f"A copy of {bench.megabytes} MB; all bytes came back", rows)


def measure_remote(bench: Bench) -> None:
    measure_cholesky_cost(bench)
    measure_copies(bench)
