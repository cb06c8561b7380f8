"""Collects the tests that compare a program's output with the sequential one."""

import os
from collections.abc import Sequence
from pathlib import Path

from benchmarks.measure import ROOT, CommandError

from .building import Builder, run

SUFFIXES = (".c", ".cpp", ".test")


def comparing_tests(paths: Sequence[Path]) -> list[Path]:
    files = {file for path in paths for file in (path, *path.rglob("*"))}
    return sorted(
        file
        for file in files
        if file.suffix in SUFFIXES
        and "Inputs" not in file.parts
        and b"%compare" in file.read_bytes()
    )


def add_tests(builder: Builder, paths: Sequence[Path]) -> None:
    """Each use of %compare leaves a program, its arguments and its output."""
    tests = [builder.build / test.relative_to(ROOT) for test in comparing_tests(paths)]
    if not tests:
        raise CommandError("none of the chosen tests uses %compare")
    folder = builder.folder / "tests"
    folder.mkdir()
    settings = {"ACCCC_BUNDLE_DIR": str(folder), "ACCCC_BUNDLE_TARGET": builder.target}
    lit = Path(run(["llvm-config-22", "--bindir"]).strip()) / "lit"
    run([lit, "-sv", f"-j{builder.jobs}", *tests], os.environ | settings)
    if not any(folder.iterdir()):
        raise CommandError("the chosen tests left no program to pack")
