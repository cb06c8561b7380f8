"""Adds the marks of support/trace.h to a program, keeping its line numbers."""

import re
from collections.abc import Sequence

from .program import code_of, opens_block, statement_end

REGION = re.compile(r"#pragma acc (region|kernels)\b")
LOOP = re.compile(r"(for|while|do)\b")
TARGET = r"(?P<target>[\w*(](?:(?!\+\+|--|=|;).)*?)"
COMPOUND = re.compile(rf"(?!if\b){TARGET}(?: (?P<op>[-+*&|^])= .*|\+\+|--);")
ANNOTATED = re.compile(r"// reduces (?P<target>.+) (?P<op>\S)$")


def mark_update(line: str) -> str:
    update = ANNOTATED.search(line) or COMPOUND.fullmatch(code_of(line))
    if not update:
        return line
    operator = "+" if update["op"] in (None, "-") else update["op"]
    start = f"TRACE_UPDATE('{operator}', {update['target']})"
    return f"{start} {code_of(line)} TRACE_UPDATE_END"


def mark_header(line: str) -> str:
    comment = line.partition("//")[2].split()
    inductions = comment[1:] if comment[:1] == ["steps"] else []
    marks = "".join(f" TRACE_INDUCTION({name})" for name in inductions)
    is_ordered = int(comment == ["ordered"])
    return f"{{ TRACE_LOOP({is_ordered}) {code_of(line)} TRACE_BODY{marks}"


def traced(lines: Sequence[str]) -> list[str]:
    marked = [line.replace("endCall();", "traceReport(); endCall();") for line in lines]
    for start, directive in enumerate(lines):
        if not REGION.match(directive):
            continue
        for index in range(start + 1, statement_end(lines, start) + 1):
            if LOOP.match(lines[index]) and opens_block(lines[index]):
                marked[index] = mark_header(lines[index])
                marked[statement_end(lines, index)] += " }"
            else:
                marked[index] = mark_update(marked[index])
    return marked
