"""Graphs of small tasks, against other task systems and the sequential program."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import geometric_mean, median

from .measure import Bench, Command, CommandError, against_goal, print_table
from .task_systems import Setting, build, settings

GRAPHS = ("chains", "stencil", "wavefront", "tree")
MICROSECONDS = (0.25, 1.0, 4.0, 16.0, 64.0)
# A graph has so many tasks, or fewer if their bodies would take longer than this.
MOST_TASKS = 100_000
MOST_MICROSECONDS = 250_000
# The goals hold for tasks of this size.
GOAL_MICROSECONDS = 1.0
GOAL_FOR_EACH = 1.0
GOAL_FOR_MEAN = 0.7
GOAL_FOR_SPEED_UP = 1.4


@dataclass(frozen=True)
class Job:
    """One graph with one size of task."""

    bench: Bench
    programs: Mapping[str, Path]
    graph: str
    tasks: int
    rounds: int

    def command(self, system: str, setting: Setting) -> Command:
        # StarPU keeps files about the machine, and is told to use no accelerator.
        starpu = (f"HOME={self.bench.folder}", "SILENT=1", "NCUDA=0", "NOPENCL=0")
        variables = [f"STARPU_{word}" for word in starpu if system == "StarPU"]
        return [
            *("env", *variables, *setting.words(), str(self.programs[system])),
            *("--graph", self.graph, "--form", setting.form),
            *("--tasks", str(self.tasks), "--rounds", str(self.rounds)),
            *("--threads", str(self.bench.threads)),
        ]

    def time(self, commands: Mapping[str, Command]) -> dict[str, list[float]]:
        """Microseconds a task in each run. All runs must give one checksum."""
        runs = self.bench.interleave(commands, lambda run: self.bench.run(run).split())
        sums = {name: {run[2] for run in own} for name, own in runs.items()}
        if len(set().union(*sums.values())) > 1:
            raise CommandError(f"the answers for the {self.graph} differ: {sums}")
        return {
            name: [1e6 * float(seconds) / int(tasks) for tasks, seconds, _ in own]
            for name, own in runs.items()
        }

    def best_setting(self, system: str) -> Setting | None:
        """The fastest on a smaller graph; None if the system cannot express it."""
        offered = {str(s): s for s in settings(system, self.graph, self.bench.threads)}
        if len(offered) < 2:
            return next(iter(offered.values()), None)
        bench = replace(self.bench, repeat=min(self.bench.repeat, 2))
        trial = replace(self, bench=bench, tasks=self.tasks // 5 + 1)
        runs = trial.time({key: trial.command(system, s) for key, s in offered.items()})
        return offered[min(runs, key=lambda key: min(runs[key]))]


def rounds_per_microsecond(bench: Bench, programs: Mapping[str, Path]) -> float:
    """Many short runs, so that one of them has a core to itself."""
    job = Job(replace(bench, repeat=20), programs, "chains", tasks=100, rounds=5000)
    runs = job.time({"sequential": job.command("sequential", Setting())})
    return job.rounds / min(runs["sequential"])


def goal_cells(times: Mapping[str, float], graph: str, has_goals: bool) -> list[str]:
    ratio, speed_up = share_of_best_peer(times), times["sequential"] / times["acccc"]
    if not has_goals:
        return [f"{ratio:.2f}", f"{speed_up:.2f}"]
    fast_enough = against_goal(speed_up >= GOAL_FOR_SPEED_UP, f"{GOAL_FOR_SPEED_UP}")
    return [
        *(f"{ratio:.2f}", against_goal(ratio <= GOAL_FOR_EACH, f"{GOAL_FOR_EACH}")),
        *(f"{speed_up:.2f}", "" if graph == "tree" else fast_enough),
    ]


def share_of_best_peer(times: Mapping[str, float]) -> float:
    """With no peer for the graph, it is not a number."""
    peers = [times[name] for name in times.keys() - {"sequential", "acccc"}]
    return times["acccc"] / min(peers, default=float("nan"))


def print_times(
    bench: Bench, size: float, by_graph: Mapping[str, Mapping[str, list[float]]]
) -> None:
    systems = ["sequential", "acccc", *bench.peers]
    has_goals = size == GOAL_MICROSECONDS
    goal = ["goal"] if has_goals else []
    rows = [["graph", *systems, "spread", "of best peer", *goal, "speed-up", *goal]]
    ratios = []
    for graph, runs in by_graph.items():
        times = {system: median(own) for system, own in runs.items()}
        cells = [f"{times[name]:.2f}" if name in times else "-" for name in systems]
        spread = (max(runs["acccc"]) - min(runs["acccc"])) / times["acccc"]
        rows.append(
            [graph, *cells, f"{spread:.0%}", *goal_cells(times, graph, has_goals)]
        )
        ratios.append(share_of_best_peer(times))
    mean = geometric_mean(ratios)
    last = ["geometric mean", *[""] * (len(systems) + 1), f"{mean:.2f}"]
    if has_goals:
        last += [against_goal(mean <= GOAL_FOR_MEAN, f"{GOAL_FOR_MEAN}"), ""]
    title = f"Microseconds a task, for bodies of {size:g} µs on {bench.threads} threads"
    print_table(f"{title}; all answers agree", [*rows, [*last, ""]])


def measure_tasks(bench: Bench) -> None:
    programs = build(bench)
    rate = rounds_per_microsecond(bench, programs)
    choices = [["body", "graph", "peer", "setting"]]
    for size in bench.task_sizes or MICROSECONDS:
        tasks = bench.tasks or min(MOST_TASKS, int(MOST_MICROSECONDS / size) + 1)
        by_graph = {}
        for graph in bench.graphs:
            job = Job(bench, programs, graph, tasks, max(round(size * rate), 1))
            commands = {}
            for system in programs:
                if setting := job.best_setting(system):
                    commands[system] = job.command(system, setting)
                    if setting != Setting():
                        choices.append([f"{size:g} µs", graph, system, str(setting)])
            by_graph[graph] = job.time(commands)
        print_times(bench, size, by_graph)
    print_table("Where a peer's best setting was not its default", choices)
