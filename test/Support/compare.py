"""Checks that acccc's build of a program prints what the sequential one does.

Usage: compare.py ACCCC_BIN LLVM_BIN [flags] sources... [-- program arguments]

The program is built by Clang, which ignores the directives, and by acccc with
and without --ignore-cost. What it prints is passed on, once. So is what acccc
prints while it makes the first of its two builds.
"""

import difflib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

THREAD_COUNTS = (1, 2, 3, 8)
TIME_LIMIT_SECONDS = 300
DIFFERENCES_SHOWN = 40
FALLBACK_WARNING = "the generated code does not compile"
CXX_SUFFIXES = (".cpp", ".cc", ".cxx")
OWN_FLAGS = (
    "-ta=",
    "-acc",
    "-fopenacc",
    "-Minfo",
    "-Mneginfo",
    "-Mconcur",
    "-Msafeptr",
    "-Kieee",
    "--print-plan",
    "--ignore-cost",
    "--solver-budget",
)


def run(
    command: list[str], threads: int | None = None
) -> subprocess.CompletedProcess[str]:
    """Runs a command that must succeed."""
    environment = dict(os.environ)
    if threads is not None:
        environment["ACC_NUM_CORES"] = str(threads)
    result = subprocess.run(
        command,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="backslashreplace",
        timeout=TIME_LIMIT_SECONDS,
        check=False,
    )
    if result.returncode != 0:
        team = "" if threads is None else f" with {threads} threads"
        sys.exit(
            f"{result.stdout}{result.stderr}"
            f"status {result.returncode}{team} from: {' '.join(command)}"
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


def main() -> None:
    """Builds the program three times and compares the runs."""
    acccc_bin, llvm_bin, *rest = sys.argv[1:]
    split = rest.index("--") if "--" in rest else len(rest)
    flags, arguments = rest[:split], rest[split + 1 :]
    suffix = "++" if any(flag.endswith(CXX_SUFFIXES) for flag in flags) else ""

    with tempfile.TemporaryDirectory() as directory:
        program = str(Path(directory) / "program")
        run([f"{llvm_bin}/clang{suffix}", *sequential_flags(flags), "-o", program])
        expected = run([program, *arguments]).stdout
        if not expected:
            sys.exit("the program prints nothing to compare")
        for extra in ([], ["--ignore-cost"]):
            build = run([f"{acccc_bin}/acccc{suffix}", *flags, *extra, "-o", program])
            if FALLBACK_WARNING in build.stderr:
                sys.exit(build.stderr)
            if not extra:
                sys.stdout.write(build.stdout)
                sys.stderr.write(build.stderr)
            for threads in THREAD_COUNTS:
                label = " ".join(["acccc", *extra, f"with {threads} threads"])
                actual = run([program, *arguments], threads).stdout
                require_equal(expected, actual, label)
    sys.stdout.write(expected)


if __name__ == "__main__":
    main()
