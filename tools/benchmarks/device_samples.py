"""Builds the samples of device tasks, and reads what their runs report."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .measure import Bench, Command, CommandError
from .samples import SAMPLES, SUPPORT, compute_seconds
from .task_systems import library_flags

NAMES = ("cholesky", "nbody")
# No task may avoid the devices, and a device's BLAS keeps to one core.
ON_DEVICES = ("env", "ACCCC_VERSIONS=device", "ACC_TIME=1", "OPENBLAS_NUM_THREADS=1")


def sources_of(name: str) -> list[Path]:
    folder = SAMPLES / "tasks" / name
    sources = [*folder.glob("*.c"), *folder.glob("*.cu"), SUPPORT]
    return sorted(path for path in sources if path.stem != "expert")


def build(bench: Bench, name: str, *flags: str) -> Path:
    program = bench.folder / "".join([name, *flags])
    inputs: list[str | Path] = [*flags, *bench.flags, *sources_of(name)]
    if name == "cholesky":
        inputs += ["-cudalib=cublas", *library_flags(bench, "openblas")]
    if not program.exists():
        bench.run([bench.acccc, "--ompss", "-ta=sim", *inputs, "-o", program])
    return program


@dataclass(frozen=True)
class Run:
    output: str
    # What ACC_TIME and virtual time print.
    report: str

    @staticmethod
    def of(bench: Bench, command: Command) -> "Run":
        done = bench.complete(command)
        return Run(done.stdout, done.stderr)

    def numbers(self, pattern: str) -> list[float]:
        if found := re.findall(pattern, self.report, re.MULTILINE):
            return [float(number) for number in found]
        raise CommandError(f"no line of this report matches {pattern}\n{self.report}")

    @property
    def bytes_moved(self) -> float:
        return sum(self.numbers(r"^link .* copies, (\d+) bytes"))

    @property
    def device_tasks(self) -> float:
        return sum(self.numbers(r"^device \d+ .*?: (\d+) tasks"))

    @property
    def busiest_links(self) -> list[float]:
        """The percentages of simulated time: the host's, and any device's."""
        return self.numbers(r" link ([\d.]+)%")

    @property
    def simulated_seconds(self) -> float:
        return self.numbers(r"^simulated: (\S+) s")[0]


def require_one_answer(runs: Iterable[Sequence[Run]]) -> None:
    """Each run must pass its own check, and all must give the same bits."""
    digests = set()
    for run in (run for own in runs for run in own):
        compute_seconds(run.output)
        digests.update(re.findall(r"^digest: (.*)", run.output, re.MULTILINE))
    if len(digests) != 1:
        raise CommandError(f"the answers differ: {sorted(digests)}")
