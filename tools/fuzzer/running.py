"""Runs a built translation unit and reads what its programs print."""

import os
import re
import signal
import subprocess
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

LAUNCH = re.compile(r"launch multicore loop .*\bline=(\d+) threads=(\d+)")
KERNEL = re.compile(r"launch CUDA kernel .*\bline=(\d+) .*\bgrid=(\S+) block=(\S+)")


@dataclass(frozen=True)
class LoopTruth:
    """What the tracer saw of one loop during one call."""

    line: int
    parent_line: int
    runs: int
    conflicts: int
    # Runs whose only dependence was a running total that others read.
    scans: int
    most_iterations: int


@dataclass
class CallRecord:
    result: str = ""
    # For each line, how often its loop ran on two threads or more.
    launches: Counter[int] = field(default_factory=Counter)
    # The same for kernels, by the line that their launches name.
    kernels: Counter[int] = field(default_factory=Counter)
    loops: dict[int, LoopTruth] = field(default_factory=dict)


@dataclass
class Outcome:
    calls: list[CallRecord]
    # How the program died, if it did.
    crash: str = ""

    @property
    def results(self) -> list[str]:
        return [call.result for call in self.calls]


def parse_calls(output: str) -> list[CallRecord]:
    calls = [CallRecord()]
    for line in output.splitlines():
        if launch := LAUNCH.match(line):
            if int(launch[2]) >= 2:
                calls[-1].launches[int(launch[1])] += 1
        elif kernel := KERNEL.match(line):
            if set(f"{kernel[2]}x{kernel[3]}".split("x")) != {"1"}:
                calls[-1].kernels[int(kernel[1])] += 1
        elif line.startswith("loop "):
            loop = LoopTruth(*map(int, line.split()[1:]))
            calls[-1].loops[loop.line] = loop
        elif line.startswith("result "):
            calls[-1].result = line.split()[1]
            calls.append(CallRecord())
    return calls[:-1]


def describe_crash(status: int, output: str) -> str:
    cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
    lines = [s for s in output.splitlines() if not s.startswith(("launch ", "result "))]
    return "\n".join([str(cause), *lines[:30]])


def run_programs(
    binary: Path, count: int, settings: Mapping[str, str]
) -> list[Outcome]:
    """Starts again after a crash, from the next program."""
    outcomes: list[Outcome] = []
    while len(outcomes) < count:
        done = subprocess.run(
            [binary, str(len(outcomes))],
            capture_output=True,
            errors="replace",
            env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0", **settings},
        )
        *finished, rest = done.stderr.split("finished\n")
        outcomes += [Outcome(parse_calls(output)) for output in finished]
        if len(outcomes) < count:
            outcomes.append(Outcome([], describe_crash(done.returncode, rest)))
        elif done.returncode != 0:
            outcomes[-1].crash = describe_crash(done.returncode, rest)
    return outcomes
