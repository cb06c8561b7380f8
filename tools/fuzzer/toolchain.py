"""Builds a translation unit in each of the ways that the checks need."""

import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

SUPPORT = Path(__file__).resolve().parent / "support"
COMPILE_SECONDS = 300
# A fused multiply-add would round differently from the sequential build.
COMMON_FLAGS = ("-Wno-everything", "-ffp-contract=off", f"-I{SUPPORT}")
SANITIZER_FLAGS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
TRACE_FLAGS = (
    "-fsanitize-coverage=func,trace-loads,trace-stores",
    "-fno-sanitize-link-runtime",
    "-include",
    "trace.h",
)


class BuildError(Exception):
    """Holds what the compiler printed."""


def run_compiler(command: Sequence[str | Path], machine: str = "") -> str:
    try:
        done = subprocess.run(
            command,
            capture_output=True,
            errors="replace",
            timeout=COMPILE_SECONDS,
            env=os.environ | {"ACCCC_MACHINE": machine},
        )
    except subprocess.TimeoutExpired:
        raise BuildError(f"no result after {COMPILE_SECONDS} seconds") from None
    if done.returncode != 0:
        raise BuildError(done.stderr)
    return done.stderr


def language_flags(source: Path) -> list[str]:
    return ["-std=c++20"] if source.suffix == ".cpp" else []


@dataclass(frozen=True)
class Toolchain:
    acccc: Path
    llvm: Path
    tracer: Path

    def build_tracer(self) -> None:
        source = SUPPORT / "trace.c"
        run_compiler([self.llvm / "bin/clang", "-O2", "-c", source, "-o", self.tracer])

    def link(
        self,
        driver: Path,
        source: Path,
        flags: Sequence[str],
        out: Path,
        machine: str = "",
    ) -> str:
        compiler = f"{driver}++" if source.suffix == ".cpp" else driver
        options = [*language_flags(source), *COMMON_FLAGS, *flags]
        return run_compiler([compiler, source, *options, "-lm", "-o", out], machine)

    def build_sequential(self, source: Path, out: Path) -> None:
        """Sanitizers vouch that the program has no undefined behaviour."""
        self.link(self.llvm / "bin/clang", source, SANITIZER_FLAGS, out)

    def build_traced(self, source: Path, out: Path) -> None:
        self.link(
            self.llvm / "bin/clang", source, [*TRACE_FLAGS, str(self.tracer)], out
        )

    def build_tested(
        self, source: Path, flags: Sequence[str], machine: str, out: Path
    ) -> str:
        """Gives acccc's remarks."""
        printed = self.link(
            self.acccc, source, [*flags, "-Minfo", "-Wopenacc"], out, machine
        )
        if "the generated code does not compile" in printed:
            raise BuildError(printed)
        return printed

    def race_environment(self) -> dict[str, str]:
        return {
            "OMP_TOOL_LIBRARIES": str(self.llvm / "lib/libarcher.so"),
            "TSAN_OPTIONS": "ignore_noninstrumented_modules=1 halt_on_error=1",
        }
