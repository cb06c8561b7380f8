"""For each function in LLVM IR, finds the way through its loops that calls nothing
of acccc's and loads the flag least often."""

import heapq
import re
import sys
from pathlib import Path

FUNCTION = re.compile(r"^define dso_local [^@]*@(\w+)\(.*?\n(.*?)^}", re.M | re.S)


def least_loads(body: str, store: str) -> int | None:
    blocks = {block.split(":")[0]: block for block in body.split("\n\n")}
    waiting, seen = [(0, "entry", False)], set()
    while waiting:
        loads, label, has_stored = heapq.heappop(waiting)
        block = blocks[label]
        if (label, has_stored) in seen or re.search(r"call .*@acccc_", block):
            continue
        seen.add((label, has_stored))
        loads += len(re.findall(r"load .*@acccc_watchers", block))
        has_stored |= re.search(store, block) is not None
        if has_stored and "ret void" in block:
            return loads
        for successor in re.findall(r"label %([\w.-]+)", block):
            heapq.heappush(waiting, (loads, successor, has_stored))
    return None


for name, code in FUNCTION.findall(Path(sys.argv[1]).read_text()):
    scalars, vectors = (least_loads(code, s) for s in ("store [fd]", r"store <\d+ x"))
    print(f"{name}: scalars {scalars}, vectors {vectors}")
