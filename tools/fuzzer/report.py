"""Tells what a run found."""

import shlex
import shutil
import textwrap
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from .checking import Chance, Failure
from .program import text_of, translation_unit
from .toolchain import SUPPORT
from .transformations import transformations

DETAIL_LINES = 8
EXAMPLES = 3


def save_failure(failure: Failure, seed: int, folder: Path) -> Path:
    program = failure.program
    name = f"seed{seed}-{program.number}.{'cpp' if program.is_cxx else 'c'}"
    driver = "acccc++ -std=c++20" if program.is_cxx else "acccc"
    if failure.setting.machine:
        driver = f"ACCCC_MACHINE={failure.setting.machine} {driver}"
    flags = shlex.join(failure.setting.flags)
    notes = [
        f"{failure.fault.value}:",
        *failure.detail.splitlines()[:DETAIL_LINES],
        f"Build with: {driver} {flags} -ffp-contract=off {name} -lm",
    ]
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(SUPPORT / "harness.h", folder)
    lines = [f"// {note}" for note in notes] + translation_unit([program])
    (folder / name).write_text(text_of(lines))
    return folder / name


def print_failure(failure: Failure, path: Path) -> None:
    program = failure.program
    print(f"FAIL program {program.number} ({program.form}): {failure.fault.value}")
    for line in [*failure.detail.splitlines()[:DETAIL_LINES], f"saved as {path}"]:
        print(f"    {line}")


def print_misses(chances: Sequence[Chance], lists_each: bool) -> None:
    by_form: dict[str, list[Chance]] = defaultdict(list)
    for chance in chances:
        by_form[chance.program.form].append(chance)
    misses = {f: [c for c in group if not c.was_taken] for f, group in by_form.items()}
    for form, missed in sorted(misses.items(), key=lambda item: -len(item[1])):
        if not missed:
            break
        numbers = list(dict.fromkeys(str(c.program.number) for c in missed))
        print(
            f"missed {len(missed):4} of {len(by_form[form]):4}  {form}"
            f" (programs {', '.join(numbers[:EXAMPLES])})"
        )
        for chance in missed if lists_each else []:
            print(f"    {chance.program.number}, call {chance.call}: {chance.header}")


def print_transformations(programs: Counter[str]) -> None:
    counts = ", ".join(f"{name}={programs[name]}" for name in transformations())
    print(textwrap.fill(f"programs by remark: {counts}", 88, subsequent_indent="    "))


def print_share(chances: Sequence[Chance]) -> float:
    taken = sum(chance.was_taken for chance in chances)
    share = 100 * taken / max(len(chances), 1)
    print(
        f"{taken} of {len(chances)} truly parallel loops ran in parallel: {share:.1f}%"
    )
    return share
