"""Compares the loops that ran in parallel with those that truly are."""

import re
from collections.abc import Iterator, Mapping, Set

from .running import CallRecord, LoopTruth

# Threads may run such a loop although, as written, it carries a dependence.
REWRITTEN = re.compile(r"Loop distributed|Prefix sum generated")
RESCHEDULED = re.compile(r"Loop nest (?:rescheduled|fused with the nest at line (\d+))")
KERNEL = re.compile(r"Accelerator kernel generated|Generating NVIDIA GPU code")
# Where the text of a remark starts; that of a child is further right.
TEXT_COLUMN = 9
MAPPED = re.compile(r"#pragma acc (loop|for) .*\b(gang|parallel|vector|collapsed)\b")


def numbered(remarks: str) -> Iterator[tuple[int, bool, str]]:
    """Gives each remark's line, whether it is a child of another, and its text."""
    lines = {False: 0, True: 0}
    for remark in remarks.splitlines():
        if start := re.match(r" +(?:(\d+), )?", remark):
            is_child = start.end() > TEXT_COLUMN
            if start[1]:
                lines[is_child] = int(start[1])
            yield lines[is_child], is_child, remark[start.end() :]


def rewritten_lines(remarks: str) -> set[int]:
    return {line for line, _, text in numbered(remarks) if REWRITTEN.search(text)}


def rescheduled_lines(remarks: str) -> set[int]:
    lines = set()
    for line, _, text in numbered(remarks):
        if found := RESCHEDULED.search(text):
            lines |= {line, int(found[1] or line)}
    return lines


def mapped_loops(remarks: str) -> dict[int, set[int]]:
    """For each kernel's line, those of the loops that its threads share."""
    kernels: dict[int, set[int]] = {}
    loops: set[int] = set()
    for line, is_child, text in numbered(remarks):
        if not is_child:
            loops = kernels.setdefault(line, set()) if KERNEL.search(text) else set()
        elif MAPPED.search(text):
            loops.add(line)
    return kernels


def count_kernels(call: CallRecord, mapped: Mapping[int, Set[int]]) -> None:
    """Counts each kernel's launches for all the loops that it shares."""
    for line, launches in call.kernels.items():
        call.launches.update(dict.fromkeys(mapped.get(line, ()), launches))


def ancestors(loop: LoopTruth, truth: CallRecord) -> Iterator[LoopTruth]:
    while loop.parent_line:
        loop = truth.loops[loop.parent_line]
        yield loop


def is_within(loop: LoopTruth, truth: CallRecord, nests: Set[int]) -> bool:
    return any(each.line in nests for each in (loop, *ancestors(loop, truth)))


def wrongly_parallel(
    truth: CallRecord, tested: CallRecord, rewritten: Set[int]
) -> Iterator[int]:
    """The lines of loops that threads shared in a run that had a conflict."""
    for line, loop in truth.loops.items():
        launches = tested.launches[line]
        if not launches or not loop.conflicts or is_within(loop, truth, rewritten):
            continue
        # A guard may pass for some runs of a loop and fail for the others. But
        # one launch stands for all the runs of a loop that is collapsed. Where
        # the parent's guard failed, the loop may have been shared by itself.
        parent = truth.loops.get(loop.parent_line)
        is_collapsed = parent and tested.launches[parent.line] >= parent.runs
        if is_collapsed or launches > loop.runs - loop.conflicts:
            yield line


def had_threads(
    line: int, truth: CallRecord, tested: CallRecord, rescheduled: Set[int]
) -> bool:
    """The launch of tiles names just one loop of the nests that they come from."""
    tiled = {
        n for n, loop in truth.loops.items() if is_within(loop, truth, rescheduled)
    }
    return any(tested.launches[n] for n in (tiled if line in tiled else {line}))


def is_parallel(loop: LoopTruth) -> bool:
    return loop.conflicts == loop.scans == 0


def outermost_parallel(truth: CallRecord) -> Iterator[int]:
    for loop in truth.loops.values():
        is_outermost = not any(map(is_parallel, ancestors(loop, truth)))
        if is_outermost and is_parallel(loop) and loop.most_iterations >= 2:
            yield loop.line
