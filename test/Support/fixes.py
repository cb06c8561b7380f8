"""Applies every fix-it that acccc offers for a file, as an editor would.

Usage: fixes.py ACCCC_BIN LLVM_BIN [--crlf] [flags] source

Each fix-it alone must compile, remove its remark, and bring no new warning.
With all of them applied, a program must print what the sequential build of the
original does. The lines that they change are printed.
"""

import difflib
import json
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from compare import CXX_SUFFIXES, OWN_FLAGS, run

Remark = dict[str, Any]
# From an offset up to another, and the new text.
Edit = tuple[int, int, bytes]


@dataclass(frozen=True)
class Fix:
    """Edits, and the remark that they are to remove."""

    edits: tuple[Edit, ...]
    name: str
    subject: str
    offset: int


def offset_of(text: bytes, line: int, column: int) -> int:
    """Turns a place into a number of bytes."""
    return sum(len(each) + 1 for each in text.split(b"\n")[: line - 1]) + column - 1


def descendants(remarks: list[Remark]) -> Iterator[tuple[Remark, Remark]]:
    """Gives each remark, with the one that its fix-it would remove."""
    for remark in remarks:
        yield remark, remark
        for child, owner in descendants(remark.get("children", [])):
            is_advice = child is owner and child["name"].startswith("fix-")
            yield child, remark if is_advice else owner


def without_lines(text: str) -> str:
    """A fix-it may move the lines that a message or a program names."""
    return re.sub(r"line \d+", "line", text)


def subject_of(remark: Remark) -> str:
    """Tells apart the remarks of one kind and place."""
    return without_lines((remark.get("arguments") or [""])[0])


def fixes_in(remarks: list[Remark], text: bytes) -> Iterator[Fix]:
    """Gives the fix-its, with offsets for their places."""
    for remark, owner in descendants(remarks):
        edits = tuple(
            (
                offset_of(text, edit["line"], edit["column"]),
                offset_of(text, edit["endLine"], edit["endColumn"]),
                edit.get("text", "").encode(),
            )
            for edit in remark.get("fixits", [])
        )
        if edits:
            place = offset_of(text, owner["line"], owner["column"])
            yield Fix(edits, owner["name"], subject_of(owner), place)


def applied(text: bytes, edits: list[Edit]) -> bytes:
    """Makes each edit once, from the last to the first."""
    in_order = sorted(dict.fromkeys(edits), key=lambda edit: edit[:2])
    for start, end, new in reversed(in_order):
        text = text[:start] + new + text[end:]
    return text


class Trial:
    """Compiles versions of one file."""

    def __init__(self, compiler: list[str], source: Path) -> None:
        self.compiler = compiler
        self.source = source

    def remarks_on(self, text: bytes) -> list[Remark]:
        """Fails if the text does not compile."""
        self.source.write_bytes(text)
        flags = ["-Minfo=json", "-fsyntax-only", str(self.source)]
        lines = run([*self.compiler, *flags]).stderr.splitlines()
        (record,) = (json.loads(line) for line in lines if line.startswith('{"'))
        return list(record.get("remarks", []))

    def complaint(self, fix: Fix, text: bytes, before: list[Remark]) -> str | None:
        """Gives what is wrong with one fix-it."""
        fixed = applied(text, list(fix.edits))
        after = self.remarks_on(fixed)
        moved = fix.offset + sum(
            len(new) - (end - start)
            for start, end, new in fix.edits
            if end <= fix.offset
        )
        for remark, _ in descendants(after):
            place = offset_of(fixed, remark["line"], remark["column"])
            found = (remark["name"], subject_of(remark), place)
            if found == (fix.name, fix.subject, moved):
                return f"line {remark['line']} still has: {remark['message']}"
        if new := warnings_in(after) - warnings_in(before):
            return f"new warnings: {list(new)}"
        return None


def warnings_in(remarks: list[Remark]) -> Counter[tuple[str, str]]:
    """Counts the warnings by kind and subject."""
    return Counter(
        (each["name"], subject_of(each))
        for each in remarks
        if each["group"] == "warning"
    )


def output_of(compiler: list[str], source: Path, text: bytes) -> str:
    """Builds a program, and runs it."""
    source.write_bytes(text)
    program = str(source.with_suffix(""))
    run([*compiler, "-w", str(source), "-o", program, "-lm"])
    return without_lines(run([program], {"ACC_NUM_CORES": "3"}).stdout)


def main() -> None:
    """Tries each fix-it, and then all."""
    acccc_bin, llvm_bin, *flags, name = sys.argv[1:]
    text = Path(name).read_bytes()
    if "--crlf" in flags:
        flags.remove("--crlf")
        text = text.replace(b"\n", b"\r\n")
    flags.append(f"-I{Path(name).parent}")
    plus = "++" if name.endswith(CXX_SUFFIXES) else ""
    acccc = [f"{acccc_bin}/acccc{plus}", *flags]
    plain = [flag for flag in flags if not flag.startswith((*OWN_FLAGS, "--ompss"))]
    with tempfile.TemporaryDirectory() as directory:
        source = Path(directory) / Path(name).name
        trial = Trial(acccc, source)
        before = trial.remarks_on(text)
        fixes = list(dict.fromkeys(fixes_in(before, text)))
        if not fixes:
            sys.exit("there is no fix-it")
        for fix in fixes:
            if complaint := trial.complaint(fix, text, before):
                sys.exit(f"{name}: after {fix.edits}: {complaint}")
        fixed = applied(text, [edit for fix in fixes for edit in fix.edits])
        if b"\r" in text and b"\n" in fixed.replace(b"\r\n", b""):
            sys.exit("a new line has the wrong end")
        if b"int main(" in text:
            expected = output_of([f"{llvm_bin}/clang{plus}", *plain], source, text)
            actual = output_of([*acccc, "--ignore-cost"], source, fixed)
            if not expected or actual != expected:
                sys.exit(f"the fixed program prints\n{actual}and not\n{expected}")
    old, new = (each.decode().splitlines() for each in (text, fixed))
    for line in difflib.unified_diff(old, new, n=0):
        if line.startswith("+") and not line.startswith("+++"):
            print(line)
    print(len(fixes), "fixed")


if __name__ == "__main__":
    main()
