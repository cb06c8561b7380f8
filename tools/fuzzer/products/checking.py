"""Builds a batch of contractions for each target, and compares the runs."""

import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

from ..running import describe_crash
from ..target import Target
from ..toolchain import COMMON_FLAGS, SANITIZER_FLAGS, BuildError, Toolchain
from ..transformations import FUNCTION, transformations
from .contraction import Contraction, translation_unit

USUAL_SIDE = 130
RUN_SECONDS = 300


@dataclass(frozen=True)
class Run:
    # The threads, or the simulator's seed.
    number: int
    shapes: int
    side: int = USUAL_SIDE


@dataclass(frozen=True)
class Build:
    target: str
    flags: tuple[str, ...]
    machine: str
    runs: tuple[Run, ...]


@dataclass(frozen=True)
class Failure:
    contraction: Contraction
    build: Build
    run: Run | None
    message: str

    def command(self, acccc: Path, source: Path, harness: Path) -> str:
        """Builds and runs it again, alone."""
        compiler = f"{acccc}++" if self.contraction.is_cxx else str(acccc)
        words = [f"ACCCC_MACHINE={self.build.machine}", compiler, *COMMON_FLAGS]
        words += [f"-ta={self.build.target}", *self.build.flags, str(source)]
        text = shlex.join(["clang-22", "-std=c23", "-O2", "-c", str(harness)])
        text += " && " + shlex.join([*words, f"{harness.stem}.o", "-lm"])
        if not self.run:
            return text
        settings = environment(self.build, self.run).items()
        prefix = " ".join(f"{name}={value}" for name, value in settings)
        return f"{text} && {prefix} ./a.out 0 {self.run.shapes} {self.run.side}"


@dataclass
class Findings:
    failures: list[Failure] = field(default_factory=list)
    # The target and the number of each that got a product's kernel.
    recognised: set[tuple[str, int]] = field(default_factory=set)
    calls: int = 0

    def add(self, other: "Findings") -> None:
        self.failures += other.failures
        self.recognised |= other.recognised
        self.calls += other.calls


def environment(build: Build, run: Run) -> dict[str, str]:
    settings = Target.of(build.target).environment(run.number)
    del settings["ACC_NOTIFY"]
    return settings | {"ASAN_OPTIONS": "detect_leaks=0"}


def lines_of(
    binary: Path, position: int, run: Run, settings: Mapping[str, str]
) -> list[str]:
    """A line for each shape. If the program dies, the last says how."""
    try:
        done = subprocess.run(
            [binary, *map(str, (position, run.shapes, run.side))],
            capture_output=True,
            errors="replace",
            env={**os.environ, **settings},
            timeout=RUN_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return [f"no result after {RUN_SECONDS} seconds"]
    *lines, rest = done.stdout.split("\n")
    if done.returncode != 0:
        lines.append(rest + describe_crash(done.returncode, done.stderr))
    return lines


def with_kernel(remarks: str) -> Iterator[int]:
    for text in FUNCTION.split(remarks):
        name = re.match(r"kernel(\d+)", text)
        if name and transformations()["RegisterTile"].search(text):
            yield int(name[1])


class Checker:
    def __init__(
        self, batch: Sequence[Contraction], tools: Toolchain, harness: Path, at: Path
    ) -> None:
        self.batch, self.tools, self.harness = batch, tools, harness
        self.source = at / ("products.cpp" if batch[0].is_cxx else "products.c")
        self.source.write_text(translation_unit(batch))
        self.sequential, self.tested = at / "sequential", at / "tested"
        flags = ["-O1", *SANITIZER_FLAGS, str(harness)]
        tools.link(tools.llvm / "bin/clang", self.source, flags, self.sequential)
        self.known: dict[tuple[int, int], list[str]] = {}

    def expected(self, position: int, run: Run) -> list[str]:
        """Fewer shapes are the start of more."""
        key = position, run.side
        if len(self.known.get(key, ())) < run.shapes:
            self.known[key] = lines_of(self.sequential, position, run, {})
        return self.known[key][: run.shapes]

    def compare(self, position: int, build: Build, run: Run) -> str:
        actual = lines_of(self.tested, position, run, environment(build, run))
        for want, got in zip_longest(self.expected(position, run), actual):
            if want != got:
                return f"sequential: {want}\nacccc:      {got}"
        return ""

    def check(self, build: Build) -> Findings:
        flags = [f"-ta={build.target}", *build.flags, str(self.harness)]
        remarks = self.tools.build_tested(
            self.source, flags, build.machine, self.tested
        )
        found = Findings(recognised={(build.target, n) for n in with_kernel(remarks)})
        for position, contraction in enumerate(self.batch):
            for run in build.runs:
                found.calls += run.shapes
                if message := self.compare(position, build, run):
                    found.failures.append(Failure(contraction, build, run, message))
                    break
        return found


def check(
    batch: Sequence[Contraction],
    builds: Sequence[Build],
    tools: Toolchain,
    harness: Path,
) -> Findings:
    findings = Findings()
    with tempfile.TemporaryDirectory(prefix="acccc-products-") as folder:
        checker = Checker(batch, tools, harness, Path(folder))
        for build in builds:
            try:
                findings.add(checker.check(build))
            except BuildError as error:
                if len(batch) == 1:
                    findings.failures.append(Failure(batch[0], build, None, str(error)))
                    continue
                for half in (batch[: len(batch) // 2], batch[len(batch) // 2 :]):
                    findings.add(check(half, [build], tools, harness))
    return findings
