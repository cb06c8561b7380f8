"""Compares the loops that ran in parallel with those that truly are."""

import re
from collections.abc import Iterator, Set

from .running import CallRecord, LoopTruth

# Threads may run such a loop although, as written, it carries a dependence.
REWRITTEN = re.compile(r"Loop distributed|Prefix sum generated")


def rewritten_lines(remarks: str) -> set[int]:
    lines, current = set(), 0
    for remark in remarks.splitlines():
        if numbered := re.match(r" *(\d+), ", remark):
            current = int(numbered[1])
        if REWRITTEN.search(remark):
            lines.add(current)
    return lines


def ancestors(loop: LoopTruth, truth: CallRecord) -> Iterator[LoopTruth]:
    while loop.parent_line:
        loop = truth.loops[loop.parent_line]
        yield loop


def wrongly_parallel(
    truth: CallRecord, tested: CallRecord, rewritten: Set[int]
) -> Iterator[int]:
    """The lines of loops that threads shared in a run that had a conflict."""
    for line, loop in truth.loops.items():
        launches = tested.launches[line]
        outer = [parent.line for parent in ancestors(loop, truth)]
        if not launches or not loop.conflicts or rewritten & {line, *outer}:
            continue
        # A guard may pass for some runs of a loop and fail for the others. But
        # one launch stands for all the runs of a loop that is collapsed. Where
        # the parent's guard failed, the loop may have been shared by itself.
        parent = truth.loops.get(loop.parent_line)
        is_collapsed = parent and tested.launches[parent.line] >= parent.runs
        if is_collapsed or launches > loop.runs - loop.conflicts:
            yield line


def is_parallel(loop: LoopTruth) -> bool:
    return loop.conflicts == loop.scans == 0


def outermost_parallel(truth: CallRecord) -> Iterator[int]:
    for loop in truth.loops.values():
        is_outermost = not any(map(is_parallel, ancestors(loop, truth)))
        if is_outermost and is_parallel(loop) and loop.most_iterations >= 2:
            yield loop.line
