"""The machine's peaks, and the least time that they allow a sample."""

import re
from dataclasses import dataclass
from pathlib import Path

from .measure import CLANG, ROOT, Bench, CommandError, print_table

PEAKS = Path(__file__).resolve().parent / "peaks"
WORK = re.compile(r"^work: (\S+) (\w+) operations; (\d+) bytes, (\d+) times$", re.M)
BEYOND_CACHES = 1 << 30


@dataclass(frozen=True)
class Bound:
    seconds: float
    cause: str


class Roofline:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        flags = ("-O2", "-march=native", "-ffp-contract=fast", "-fopenmp")
        for name in ("arithmetic", "bandwidth"):
            sources = (PEAKS / f"{name}.c", ROOT / "samples/common/support.c")
            bench.run([CLANG, *flags, *sources, "-lm", "-o", name])
        lines = bench.run([bench.folder / "arithmetic"]).splitlines()
        self.peaks = {kind: float(rate) for kind, rate in map(str.split, lines)}

    def bandwidth(self, size: int) -> float:
        """Bytes a second, from wherever data of this size stays."""
        kilobytes = str(size // 1024 + 1)
        program = self.bench.folder / "bandwidth"
        return float(self.bench.run([program, "--kilobytes", kilobytes]))

    def bound(self, output: str) -> Bound:
        """From the work that a sample reports."""
        work = WORK.search(output)
        if not work:
            raise CommandError(f"a sample did not report its work:\n{output}")
        operations, kind = float(work[1]), work[2]
        size, passes = int(work[3]), int(work[4])
        arithmetic = Bound(operations / self.peaks[kind], kind)
        memory = Bound(size * passes / self.bandwidth(size), "bytes")
        return max(arithmetic, memory, key=lambda bound: bound.seconds)

    def print_peaks(self) -> None:
        cells = {kind: f"{rate / 1e9:.0f} Gop/s" for kind, rate in self.peaks.items()}
        cells["memory"] = f"{self.bandwidth(BEYOND_CACHES) / 1e9:.1f} GB/s"
        title = f"Measured peaks, on {self.bench.threads} threads"
        print_table(title, [list(cells), list(cells.values())])
