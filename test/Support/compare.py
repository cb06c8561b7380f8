"""Checks that acccc's build of a program prints what the sequential one does.

Usage: compare.py ACCCC_BIN LLVM_BIN TARGETS TEST [flags] sources... [-- arguments]

The program is built by Clang, which ignores the directives, and by acccc as the
flags say. What it prints is passed on, once, and so is what acccc prints while
it makes that build. Each of the comma-separated TARGETS adds a build with
--ignore-cost. The one for nvidia is linked, but not run.

If ACCCC_BUNDLE_DIR is set, the only further build is for ACCCC_BUNDLE_TARGET.
It goes into a folder there, with its arguments and the output to expect.
"""

import difflib
import hashlib
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

THREAD_COUNTS = (1, 2, 3, 8)
SEEDS = (1, 2)
PORTABLE_PROCESSOR = "-march=x86-64-v3"
TIME_LIMIT_SECONDS = 300
DIFFERENCES_SHOWN = 40
FALLBACK_WARNING = "the generated code does not compile"
CXX_SUFFIXES = (".cpp", ".cc", ".cxx")
TARGET_FLAGS = ("-ta=", "-acc=")
OWN_FLAGS = (
    "-ta=",
    "-gpu=",
    "-acc",
    "-fopenacc",
    "-fcilkplus",
    "-Minfo",
    "-Mneginfo",
    "-Mconcur",
    "-Msafeptr",
    "--autocompare",
    "-Kieee",
    "--print-plan",
    "--ignore-cost",
    "--solver-budget",
    "--disable",
    "--tile-size",
)


def describe(command: list[str], setting: dict[str, str]) -> str:
    """Gives a command as a shell would take it."""
    return " ".join([*(f"{name}={value}" for name, value in setting.items()), *command])


def run(
    command: list[str], setting: dict[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    """Runs a command that must succeed, with more environment variables."""
    result = subprocess.run(
        command,
        env=os.environ | (setting or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="backslashreplace",
        timeout=TIME_LIMIT_SECONDS,
        check=False,
    )
    if result.returncode != 0:
        sys.exit(
            f"{result.stdout}{result.stderr}"
            f"status {result.returncode} from: {describe(command, setting or {})}"
        )
    return result


def sequential_flags(flags: list[str]) -> list[str]:
    """Gives the flags with which Clang compiles as acccc does."""
    result = [flag for flag in flags if not flag.startswith(OWN_FLAGS)]
    if not any(flag.startswith("-O") for flag in flags):
        result.append("-O2")
    if not any(flag.startswith("-march=") for flag in flags):
        result.append("-march=native")
    if "-Kieee" in flags:
        result.append("-ffp-contract=off")
    return [*result, "-w", "-lm"]


def require_equal(expected: str, actual: str, label: str) -> None:
    """Stops with the first differences, if there are any."""
    if actual == expected:
        return
    lines = difflib.unified_diff(
        expected.splitlines(), actual.splitlines(), "sequential", label, lineterm=""
    )
    sys.exit("\n".join(list(lines)[:DIFFERENCES_SHOWN]) or f"{label}: line ends differ")


def names_sim(flags: list[str]) -> bool:
    """Tells whether the flags build for the simulated device."""
    return any(flag.startswith(TARGET_FLAGS) and "sim" in flag for flag in flags)


def for_device(target: str, flags: list[str]) -> list[str]:
    """Gives the flags with this target in place of theirs."""
    kept = ["-acc" if flag.startswith("-acc=") else flag for flag in flags]
    # A device has warnings of its own, for what must stay on the host.
    kept = [flag for flag in kept if not flag.startswith(("-ta=", "-Werror"))]
    return [*kept, f"-ta={target}", "--ignore-cost"]


@dataclass
class Comparison:
    """A program's arguments, and what it must print."""

    compiler: str
    program: str
    arguments: list[str]
    expected: str

    def build(self, flags: list[str]) -> subprocess.CompletedProcess[str]:
        """Builds the program with acccc."""
        result = run([self.compiler, *flags, "-o", self.program])
        if FALLBACK_WARNING in result.stderr:
            sys.exit(result.stderr)
        return result

    def check_runs(self, flags: list[str]) -> None:
        """Runs what was built with these flags, in several orders."""
        settings = (
            [{"ACCCC_SIM_SEED": str(seed)} for seed in SEEDS]
            if names_sim(flags)
            else [{"ACC_NUM_CORES": str(threads)} for threads in THREAD_COUNTS]
        )
        for setting in settings:
            actual = run([self.program, *self.arguments], setting).stdout
            require_equal(self.expected, actual, describe(["acccc", *flags], setting))

    def check_targets(self, targets: list[str], flags: list[str]) -> None:
        """Checks the targets that the build with these flags has not."""
        builds = {
            "multicore": [*flags, "--ignore-cost"],
            "sim": for_device("sim", flags),
            "nvidia": for_device("nvidia", flags),
        }
        for target in targets:
            if target == "nvidia":
                self.build(builds[target])
            elif not names_sim(flags):
                self.build(builds[target])
                self.check_runs(builds[target])

    def export(self, folder: Path, flags: list[str]) -> None:
        """Leaves all that it takes to check the program on another machine."""
        folder.mkdir(parents=True, exist_ok=True)
        self.program = str(folder / "program")
        self.build(for_device(os.environ.get("ACCCC_BUNDLE_TARGET", "nvidia"), flags))
        (folder / "expected").write_text(self.expected)
        (folder / "arguments").write_text("".join(f"{a}\n" for a in self.arguments))


def folder_name(test: Path, words: list[str]) -> str:
    """Tells the comparisons of one test apart."""
    digest = hashlib.sha256("\0".join(words).encode()).hexdigest()
    return f"{test.parent.name}-{test.name}-{digest[:8]}"


def split_arguments(words: list[str]) -> tuple[list[str], list[str]]:
    """Gives the compiler's words, and the program's."""
    split = words.index("--") if "--" in words else len(words)
    return words[:split], words[split + 1 :]


def main() -> None:
    """Builds the program in each way and compares the runs."""
    acccc_bin, llvm_bin, targets, test, *rest = sys.argv[1:]
    flags, arguments = split_arguments(rest)
    suffix = "++" if any(flag.endswith(CXX_SUFFIXES) for flag in flags) else ""
    # With no target, what -acc means would depend on the CUDA Toolkit.
    if not any(flag.startswith(TARGET_FLAGS) for flag in flags):
        flags.append("-ta=multicore")
    bundle = os.environ.get("ACCCC_BUNDLE_DIR")
    if bundle and not any(flag.startswith("-march=") for flag in flags):
        flags.append(PORTABLE_PROCESSOR)

    with tempfile.TemporaryDirectory() as directory:
        program = str(Path(directory) / "program")
        run([f"{llvm_bin}/clang{suffix}", *sequential_flags(flags), "-o", program])
        expected = run([program, *arguments]).stdout
        if not expected:
            sys.exit("the program prints nothing to compare")
        subject = Comparison(f"{acccc_bin}/acccc{suffix}", program, arguments, expected)
        first = subject.build(flags)
        sys.stdout.write(first.stdout)
        sys.stderr.write(first.stderr)
        if bundle:
            subject.export(Path(bundle) / folder_name(Path(test), rest), flags)
        else:
            subject.check_runs(flags)
            subject.check_targets(targets.split(","), flags)
    sys.stdout.write(expected)


if __name__ == "__main__":
    main()
