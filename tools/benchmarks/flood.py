"""The memory and the cost of very many tasks, and the use of idle cores."""

from pathlib import Path
from statistics import median

from .measure import Bench, Command, against_goal, print_table
from .samples import SUPPORT

SOURCE = Path(__file__).resolve().parent / "flood.c"
PATTERNS = {
    "independent": "no dependences",
    "chain": "one chain",
    "blocked": "one chain behind a slow task",
    "readers": "all read one variable",
    "distinct": "each has its own address",
}
TASKS = 10_000_000
GOAL_MEGABYTES = 100
GOAL_FOR_GROWTH = 1.2
GOAL_FOR_IDLE = 0.02


def figures(bench: Bench, command: Command) -> list[float]:
    """Nanoseconds a task, peak bytes, and cores in use during the sleep."""
    return [float(word) for word in bench.run(command).split()]


def pattern_cells(bench: Bench, command: Command, tasks: int) -> list[str]:
    counts = {"few": max(tasks // 10, 1), "many": tasks}
    runs = bench.interleave(
        {name: [*command, "--tasks", str(count)] for name, count in counts.items()},
        lambda sized: figures(bench, sized),
    )
    few, many = (median(run[0] for run in runs[name]) for name in counts)
    small, large = (max(run[1] for run in runs[name]) / 1e6 for name in counts)
    return [
        *(f"{few:.0f} ns", f"{many:.0f} ns", f"{many / few:.2f}"),
        against_goal(many <= GOAL_FOR_GROWTH * few, f"{GOAL_FOR_GROWTH}"),
        *(f"{small:.1f} MB", f"{large:.1f} MB"),
        against_goal(large < GOAL_MEGABYTES, f"{GOAL_MEGABYTES} MB"),
    ]


def measure_flood(bench: Bench) -> None:
    program, tasks = bench.folder / "flood", bench.tasks or TASKS
    bench.run([bench.acccc, *bench.flags, SOURCE, SUPPORT, "-o", program])
    costs = ["a task, of a tenth", "of all", "ratio", "goal"]
    rows = [["tasks", *costs, "peak, with a tenth", "with all", "goal"]]
    for pattern, meaning in PATTERNS.items():
        cells = pattern_cells(bench, [program, "--pattern", pattern], tasks)
        rows.append([meaning, *cells])
    print_table(f"{tasks:,} tasks from one loop, on {bench.threads} threads", rows)

    used = figures(bench, [program, "--tasks", "100000", "--sleep", "1000"])[2]
    verdict = against_goal(used <= GOAL_FOR_IDLE, f"{1e3 * GOAL_FOR_IDLE:.0f} ms")
    rows = [["processor time", "goal"], [f"{1e3 * used:.1f} ms", verdict]]
    print_table("The main thread sleeps for a second after its tasks", rows)
