"""Feeds the compiler random array notation, mostly wrong. It must not crash.

Usage: scramble.py ACCCC COUNT [FIRST_SEED]

Each error must name a line of the input, and an accepted input must compile.
"""

import random
import re
import subprocess
import sys

HEAD = """float a[8], b[8], m[8][8], s, f(float), g(float, float);
int k[8]; struct { int x, y[8]; } r[8];
void test(int n, float *p) {
"""
LEAVES = "a[:] b[0:8] p[0:n] k[:] m[1][:] m[:][:] r[:].x r[n].y[:] s n 2 a[n:8:-1]"
FORMS = (
    "(@ + @)",
    "(@ < @ && @)",
    "(@ ? @ : @)",
    "(@ ?: @)",
    "-(@)",
    "f(@)",
    "a[(int)@]",
    "p[(int)@:8]",
    "p[1:(int)@]",
    "(b[:] = @)",
    "((void)@, @)",
    "sizeof(@)",
    "({ a[:] = @; s; })",
    "__sec_reduce_add(@)",
    "__sec_reduce_min_ind(@)",
    "__sec_reduce(@, @, g)",
    "__sec_shift(@, 1, @)",
    "__sec_implicit_index(0)",
)
STATEMENTS = (
    "a[:] += @;",
    "s = @;",
    "float t = @;",
    "if (@) b[:] = @; else a[:]++;",
    "\n#pragma acc region\n{ p[0:8] = @; }",
)
NOISE = "[ ] : ? ( ) { } , ; [[ ]] << if"


def fill(form: str, depth: int, dice: random.Random) -> str:
    """Puts an expression in place of each @."""

    def expression(_: re.Match[str]) -> str:
        if depth == 0 or dice.random() < 0.3:
            return dice.choice(LEAVES.split())
        return fill(dice.choice(FORMS), depth - 1, dice)

    return re.sub("@", expression, form)


def program(dice: random.Random) -> str:
    """Gives one statement in a function; one in four has a stray token."""
    text = fill(dice.choice(STATEMENTS), dice.randrange(1, 4), dice)
    if dice.random() < 0.25:
        at = dice.choice([mark.start() for mark in re.finditer(r"[][():;]", text)])
        text = (
            f"{text[:at]} {dice.choice(NOISE.split())} {text[at + dice.randrange(2) :]}"
        )
    return f"{HEAD}{text}\n}}\n"


def main() -> None:
    """Tries each seed, in C or C++."""
    first = int(sys.argv[3]) if len(sys.argv) > 3 else 0
    for seed in range(first, first + int(sys.argv[2])):
        source = program(random.Random(seed))
        flags = ["-fcilkplus", "-w", "-O0", "-S", "-o", "/dev/null"]
        result = subprocess.run(
            [sys.argv[1], *flags, "-x", "c++" if seed % 2 else "c", "-"],
            input=source,
            capture_output=True,
            text=True,
            timeout=60,
            check=False,
        )
        errors = re.findall(r"^.*error: .*", result.stderr, re.MULTILINE)
        placed = all(line.startswith("<stdin>:") for line in errors)
        generated = re.search(r"__sec\d|__acccc_section", "".join(errors))
        if result.returncode != bool(errors) or not placed or generated:
            sys.exit(
                f"seed {seed}, status {result.returncode}\n{source}{result.stderr}"
            )


if __name__ == "__main__":
    main()
