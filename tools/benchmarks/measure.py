"""Runs and times commands, and prints tables."""

import os
import shlex
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parents[2]
CLANG = "clang-22"

Command = Sequence[str | Path]
Result = TypeVar("Result")


class CommandError(Exception):
    """A build failed, or a program got a wrong answer."""


@dataclass(frozen=True)
class Bench:
    acccc: Path
    samples: Sequence[str]
    repeat: int
    threads: int
    # Given to acccc alone, and to each sample when it runs.
    flags: Sequence[str]
    arguments: Sequence[str]
    graphs: Sequence[str]
    peers: Sequence[str]
    # Where these three are not given, each part has its own.
    task_sizes: Sequence[float]
    tasks: int | None
    devices: Sequence[int]
    megabytes: int
    folder: Path

    def complete(self, command: Command) -> subprocess.CompletedProcess[str]:
        threads = dict.fromkeys(("ACC_NUM_CORES", "OMP_NUM_THREADS"), str(self.threads))
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            cwd=self.folder,
            env=os.environ | threads,
        )
        if done.returncode != 0:
            shown = shlex.join(map(str, command))
            raise CommandError(f"{shown} failed:\n{done.stdout}{done.stderr}")
        return done

    def run(self, command: Command) -> str:
        return self.complete(command).stdout

    def seconds(self, command: Command) -> float:
        start = time.perf_counter()
        self.run(command)
        return time.perf_counter() - start

    def interleave(
        self,
        commands: Mapping[str, Command],
        measure: Callable[[Command], Result],
        is_done: Callable[[str, list[Result]], bool] = lambda name, results: False,
    ) -> dict[str, list[Result]]:
        """The commands take turns, so that a slow spell falls on all of them."""
        names = list(commands)
        results: dict[str, list[Result]] = {name: [] for name in names}
        for _ in range(self.repeat):
            for name in names:
                if not is_done(name, results[name]):
                    results[name].append(measure(commands[name]))
            names.reverse()
        return results


def against_goal(is_met: bool, goal: str) -> str:
    return f"{goal}: {'met' if is_met else 'MISSED'}"


def print_table(title: str, rows: Sequence[Sequence[str]]) -> None:
    """Prints Markdown that also reads well on a terminal. Row 0 is the heading."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print(f"{title}\n")
    for row in [rows[0], ["-" * width for width in widths], *rows[1:]]:
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        print(f"| {' | '.join(cells)} |")
    print(flush=True)
