"""Prints the few steps that make a graph fail.

Give it the whole command that runs that one graph, with `mpirun` if need be.
"""

import subprocess
import sys
from collections.abc import Sequence

# A fault may show in few of the orders that tasks can take.
PERSISTENCE = ("--repeat", "20", "--seconds", "10")


def run(command: Sequence[str], steps: Sequence[str], *flags: str) -> tuple[int, str]:
    """Gives the status and the output with only these steps."""
    only = ("--only", ",".join(steps))
    result = subprocess.run(
        [*command, *only, *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    return result.returncode, result.stdout


def shrink(command: Sequence[str], steps: list[str], failure: str) -> str:
    """Takes ever shorter runs out of steps; gives the last failure."""
    for power in reversed(range(len(steps).bit_length())):
        length = 1 << power
        for start in reversed(range(0, len(steps), length)):
            fewer = steps[:start] + steps[start + length :]
            status, output = run(command, fewer, *PERSISTENCE)
            if status != 0:
                steps[:], failure = fewer, output
    return failure


def main() -> int:
    """Fails if the graph does not."""
    command = sys.argv[1:]
    if not command:
        sys.exit(f"usage: {sys.argv[0]} [mpirun ...] PROGRAM SEED 1")
    outline = subprocess.check_output([*command, "--print"], text=True)
    steps = [line.split(":")[0].strip() for line in outline.splitlines()]
    status, failure = run(command, steps, *PERSISTENCE)
    if status == 0:
        sys.exit("the graph does not fail")
    failure = shrink(command, steps, failure)
    print(run(command, steps, "--print")[1] + failure + "--only " + ",".join(steps))
    return 0


if __name__ == "__main__":
    sys.exit(main())
