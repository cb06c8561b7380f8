"""Puts a batch of programs through every check."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import chain
from pathlib import Path

from . import truth
from .program import Program, text_of, translation_unit
from .running import Outcome, run_programs
from .target import Target
from .toolchain import BuildError, Toolchain
from .tracing import traced
from .transformations import count_programs


class Fault(Enum):
    INVALID = "the generated program is invalid"
    BUILD = "acccc fails to build it"
    CRASH = "crash"
    MISMATCH = "mismatch"
    CONFLICT = "a loop with a conflict ran in parallel"


@dataclass(frozen=True)
class Setting:
    """How acccc's build is made and run."""

    flags: tuple[str, ...]
    target: Target
    runs: tuple[int, ...]
    # The value of ACCCC_MACHINE.
    machine: str = ""

    @property
    def finds_races(self) -> bool:
        return "-fsanitize=thread" in self.flags

    @property
    def threads_all_it_can(self) -> bool:
        return "--ignore-cost" in self.flags and "-Kieee" not in self.flags


@dataclass(frozen=True)
class Failure:
    program: Program
    setting: Setting
    fault: Fault
    detail: str


@dataclass(frozen=True)
class Chance:
    """A truly parallel loop in one call, and whether threads ran it."""

    program: Program
    call: int
    header: str
    was_taken: bool


@dataclass
class Findings:
    failures: list[Failure] = field(default_factory=list)
    chances: list[Chance] = field(default_factory=list)
    # Those that were launched or, where nothing is run, generated.
    kernels: int = 0
    transformations: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Findings") -> None:
        self.failures += other.failures
        self.chances += other.chances
        self.kernels += other.kernels
        self.transformations += other.transformations


@dataclass(frozen=True)
class Evidence:
    """What all the builds did for one program."""

    sequential: Outcome
    traced: Outcome
    tested: dict[int, Outcome]


class Batch:
    def __init__(self, programs: Sequence[Program], setting: Setting) -> None:
        self.programs = programs
        self.setting = setting
        self.lines = translation_unit(programs)
        self.rewritten: set[int] = set()
        self.rescheduled: set[int] = set()
        self.transformations: Counter[str] = Counter()
        # Who is to blame if the build in progress fails.
        self.build_fault = Fault.INVALID

    def examine(self, tools: Toolchain, folder: Path) -> Findings:
        source = folder / ("programs.cpp" if self.programs[0].is_cxx else "programs.c")
        if self.setting.target is not Target.GPU:
            findings = self.judge(self.gather(tools, source))
        else:
            findings = Findings(kernels=len(self.build(tools, source)))
        findings.transformations = self.transformations
        return findings

    def build(self, tools: Toolchain, source: Path) -> dict[int, set[int]]:
        """Makes acccc's build, and gives the loops of each kernel."""
        source.write_text(text_of(self.lines))
        self.build_fault = Fault.BUILD
        remarks = tools.build_tested(
            source, self.setting.flags, self.setting.machine, source.with_suffix("")
        )
        self.rescheduled = truth.rescheduled_lines(remarks)
        self.rewritten = truth.rewritten_lines(remarks) | self.rescheduled
        self.transformations = count_programs(remarks)
        return truth.mapped_loops(remarks)

    def gather(self, tools: Toolchain, source: Path) -> list[Evidence]:
        binary, count = source.with_suffix(""), len(self.programs)
        source.write_text(text_of(self.lines))
        tools.build_sequential(source, binary)
        sequential = run_programs(binary, count, {})
        # A nest is not meant to run as written, so its trace would prove nothing.
        traces = sequential
        if not self.programs[0].is_nest:
            source.write_text(text_of(traced(self.lines)))
            tools.build_traced(source, binary)
            traces = run_programs(binary, count, {})

        mapped = self.build(tools, source)
        races = tools.race_environment() if self.setting.finds_races else {}
        tested = {
            run: run_programs(
                binary, count, self.setting.target.environment(run) | races
            )
            for run in self.setting.runs
        }
        for outcome in chain.from_iterable(tested.values()):
            for call in outcome.calls:
                truth.count_kernels(call, mapped)
        return [
            Evidence(sequential[i], traces[i], {t: run[i] for t, run in tested.items()})
            for i in range(count)
        ]

    def faults(self, seen: Evidence) -> Iterator[tuple[Fault, str]]:
        """The steadiest evidence comes first: a race may not show every time."""
        if crash := seen.sequential.crash or seen.traced.crash:
            yield Fault.INVALID, crash
        if seen.traced.results != seen.sequential.results:
            yield Fault.INVALID, "tracing changes its results"
        for number, outcome in seen.tested.items():
            manner = self.setting.target.describe(number)
            calls = zip(seen.traced.calls, outcome.calls, strict=False)
            for call, (real, run) in enumerate(calls, 1):
                for line in truth.wrongly_parallel(real, run, self.rewritten):
                    yield Fault.CONFLICT, f"call {call}: {self.lines[line - 1]}"
            if outcome.crash:
                yield Fault.CRASH, f"{manner}: {outcome.crash}"
            pairs = zip(seen.sequential.results, outcome.results, strict=False)
            for call, (expected, result) in enumerate(pairs, 1):
                if result != expected:
                    yield Fault.MISMATCH, f"call {call}, {manner}"

    def chances(self, program: Program, seen: Evidence) -> Iterator[Chance]:
        runs = seen.tested[max(self.setting.runs)].calls
        for call, (real, run) in enumerate(
            zip(seen.traced.calls, runs, strict=True), 1
        ):
            for line in truth.outermost_parallel(real):
                was_taken = truth.had_threads(line, real, run, self.rescheduled)
                yield Chance(program, call, self.lines[line - 1], was_taken)

    def judge(self, evidence: Sequence[Evidence]) -> Findings:
        findings = Findings()
        for program, seen in zip(self.programs, evidence, strict=True):
            calls = seen.tested[max(self.setting.runs)].calls
            findings.kernels += sum(call.kernels.total() for call in calls)
            if fault := next(self.faults(seen), None):
                findings.failures.append(Failure(program, self.setting, *fault))
            elif program.is_measured and self.setting.threads_all_it_can:
                findings.chances += self.chances(program, seen)
        return findings


def check(programs: Sequence[Program], setting: Setting, tools: Toolchain) -> Findings:
    """Halves a batch that does not build, to find the programs at fault."""
    batch = Batch(programs, setting)
    try:
        with tempfile.TemporaryDirectory(prefix="acccc-fuzz-") as folder:
            return batch.examine(tools, Path(folder))
    except BuildError as error:
        if len(programs) == 1:
            return Findings(
                [Failure(programs[0], setting, batch.build_fault, str(error))]
            )
    middle = len(programs) // 2
    findings = check(programs[:middle], setting, tools)
    findings.add(check(programs[middle:], setting, tools))
    return findings
