"""Runs a program, and prints what each function moved, one line each.

A line reads `f: in a 400, out b 400`: the direction, the variable and the bytes.
Transfers of one variable that follow each other are added up. The runtime's own,
whose names are in parentheses, are left out.
"""

import os
import re
import subprocess
import sys

TRANSFER = re.compile(
    r"^(upload|download) .* function=(\S+) .* variable=(\w\S*) bytes=(\d+)",
    re.MULTILINE,
)


def main() -> None:
    """Runs the command in the arguments."""
    log = subprocess.run(
        sys.argv[1:],
        env=os.environ | {"ACC_NOTIFY": "2"},
        capture_output=True,
        text=True,
        check=True,
    ).stderr
    moves: dict[str, list[tuple[str, int]]] = {}
    for way, function, variable, size in TRANSFER.findall(log):
        steps = moves.setdefault(function, [])
        what = f"{'in' if way == 'upload' else 'out'} {variable}"
        earlier = steps.pop()[1] if steps and steps[-1][0] == what else 0
        steps.append((what, earlier + int(size)))
    for function, steps in moves.items():
        print(f"{function}:", ", ".join(f"{what} {size}" for what, size in steps))


if __name__ == "__main__":
    main()
