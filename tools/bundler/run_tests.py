"""Collects the tests that know what their programs must print."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from benchmarks.measure import ROOT, CommandError

from .building import Builder, run

SUFFIXES = (".c", ".cpp", ".cu", ".test")
EXPORTS = re.compile(rb"%compare|%bundle")


def tests_under(path: Path) -> list[Path]:
    """As in lit, a file among the inputs of other tests runs only if it is named."""
    if path.is_file():
        return [path]
    found = (file for file in path.rglob("*") if file.suffix in SUFFIXES)
    return [file for file in found if "Inputs" not in file.relative_to(path).parts]


def exporting_tests(paths: Sequence[Path]) -> list[Path]:
    files = {file for path in paths for file in tests_under(path)}
    return sorted(file for file in files if EXPORTS.search(file.read_bytes()))


def add_tests(builder: Builder, paths: Sequence[Path]) -> None:
    """Each %compare or %bundle leaves a program, its arguments and its output."""
    tests = [builder.build / test.relative_to(ROOT) for test in exporting_tests(paths)]
    if not tests:
        raise CommandError("none of the chosen tests uses %compare or %bundle")
    folder = builder.folder / "tests"
    folder.mkdir()
    settings = {"ACCCC_BUNDLE_DIR": str(folder), "ACCCC_BUNDLE_TARGET": builder.target}
    lit = Path(run(["llvm-config-22", "--bindir"]).strip()) / "lit"
    run([lit, "-sv", f"-j{builder.jobs}", *tests], os.environ | settings)
    if not any(folder.iterdir()):
        raise CommandError("the chosen tests left no program to pack")
