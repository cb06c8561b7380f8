"""The many spellings of a loop's header, and of the directives on it."""

from random import Random

# Clauses that assert nothing, so that any loop may carry them.
LEGACY_CLAUSES = ("vector", "vector(4)", "seq", "seq(3)", "unroll(2)", "kernel", "host")
OPENACC_CLAUSES = (
    "gang",
    "vector",
    "gang vector(8)",
    "worker",
    "seq",
    "auto",
    "tile(4)",
)


def loop_header(rng: Random, name: str, first: str, end: str) -> str:
    """A loop over first <= name < end, in either direction."""
    types = ["int"] * 5 + ["long", "long", "short"]
    # Any other bound may be negative, or lie before the first value.
    if end.isalnum():
        types += ["unsigned", "size_t"]
    kind = rng.choice(types)
    step = rng.choice(
        [f"{name}++", f"++{name}", f"{name} += 1", f"{name} = {name} + 1"]
    )
    tests = [f"{name} < {end}"] * 4 + [f"{end} > {name}"]
    if first == "0" and end.isalnum():
        tests.append(f"{name} != {end}")
    if kind not in ("unsigned", "size_t"):
        # An outer counter may be unsigned, and zero.
        signed_end = f"(int){end}" if end in ("i", "j", "k") else end
        tests.append(f"{name} <= {signed_end} - 1")
        if rng.random() < 0.15:
            start = f"{kind} {name} = {signed_end} - 1"
            return f"for ({start}; {name} >= (int)({first}); {name}--) {{"
    return f"for ({kind} {name} = {first}; {rng.choice(tests)}; {step}) {{"


def region_directive(rng: Random, is_legacy: bool, is_on_loop: bool) -> str:
    directive = "#pragma acc region" if is_legacy else "#pragma acc kernels"
    if is_on_loop and rng.random() < 0.3:
        directive += " for" if is_legacy else " loop"
    return directive


def loop_directive(rng: Random, is_legacy: bool) -> str:
    if is_legacy:
        return f"#pragma acc {rng.choice(['for', 'do'])} {rng.choice(LEGACY_CLAUSES)}"
    return f"#pragma acc loop {rng.choice(OPENACC_CLAUSES)}"
