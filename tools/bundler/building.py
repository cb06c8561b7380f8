"""What each part of the bundle is built with."""

import shlex
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from benchmarks.measure import Command, CommandError

# The other machine need not have this one's processor.
PORTABLE = "-march=x86-64-v3"
ARCHITECTURES = (80, 90)


def run(command: Command, environment: Mapping[str, str] | None = None) -> str:
    done = subprocess.run(
        command, capture_output=True, errors="replace", env=environment
    )
    if done.returncode != 0:
        shown = shlex.join(map(str, command))
        raise CommandError(f"{shown} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


@dataclass(frozen=True)
class Builder:
    build: Path
    target: str
    jobs: int
    # The bundle as it grows, and a place for what does not go into it.
    folder: Path
    scratch: Path

    @property
    def is_simulated(self) -> bool:
        return self.target == "sim"

    @property
    def acccc(self) -> Command:
        gpus = [] if self.is_simulated else [f"-gpu=cc{n}" for n in ARCHITECTURES]
        return [self.build / "bin/acccc", f"-ta={self.target}", *gpus, PORTABLE]

    @property
    def cuda_compiler(self) -> Command:
        if self.is_simulated:
            return self.acccc
        # With PTX, the driver can compile for a later GPU.
        code = [f"arch=compute_{n},code=[sm_{n},compute_{n}]" for n in ARCHITECTURES]
        return ["nvcc", "-O3", *(f"--generate-code={each}" for each in code)]
