"""Products from plain loops against OpenBLAS, BLIS and loops with OpenMP."""

import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from .measure import CLANG, ROOT, Bench, Command, against_goal, print_table
from .samples import SAMPLES, SUPPORT
from .task_systems import library_flags

SOURCES = Path(__file__).resolve().parent / "products"
OURS = "acccc"
ORDERS = (1000, 2048, 3000, 4000)
LAYOUTS = ("NN", "NT", "TN", "TT")


@dataclass(frozen=True)
class Case:
    kernel: str
    order: int
    goal: float | None
    count: int = 1

    @property
    def operations(self) -> float:
        if "gemv" in self.kernel:
            return 2.0 * self.order**2
        return (1.0 if "syrk" in self.kernel else 2.0) * self.order**3 * self.count

    @property
    def is_in_blas(self) -> bool:
        return self.kernel not in ("minPlus", "distances")


def cases() -> Iterator[Case]:
    for kind in "ds":
        for order in (200, *ORDERS):
            for layout in LAYOUTS:
                yield Case(f"{kind}gemm{layout}", order, 0.8 if order == 200 else 0.95)
        for count in (1000, 20000):
            yield Case(f"{kind}gemmBatch", 16, 1.0, count)
        for order in (1000, 3000):
            yield Case(f"{kind}syrk", order, 0.9)
    for order in (1000, 2000):
        yield Case("minPlus", order, 4.0)
        yield Case("distances", order, 4.0)
    for order in (1000, 2048, 4000):
        yield Case("dgemmByHand", order, 0.8)
    yield Case("dgemvN", 8000, None)
    yield Case("dgemvT", 8000, None)


def kernel_choices() -> tuple[list[str], list[str]]:
    """Both libraries fall back to old kernels on a processor that they do not know."""
    features = Path("/proc/cpuinfo").read_text().split()
    # BLIS numbers its configurations: 0 is skx, and 3 is haswell.
    if "avx512vl" in features:
        return ["OPENBLAS_CORETYPE=SkylakeX"], ["BLIS_ARCH_TYPE=0"]
    if "avx2" in features:
        return ["OPENBLAS_CORETYPE=Haswell"], ["BLIS_ARCH_TYPE=3"]
    return [], []


def build(bench: Bench) -> dict[str, Command]:
    openblas = library_flags(bench, "openblas")
    found = bench.run([CLANG, "-print-file-name=libblis.so"]).strip()
    if not Path(found).is_absolute():
        subprocess.call([ROOT / "tools/setup", "--peers"])
    native = ["-O3", "-march=native", "-mprefer-vector-width=512", "-fopenmp"]
    bench.run([CLANG, *native, "-c", SOURCES / "main.c", SOURCES / "peers.c", SUPPORT])
    common = ["main.o", "support.o", "-lm"]
    ours: Command = [SOURCES / "loops.c", SAMPLES / "dgemm/packed.c", "-fcilkplus"]
    bench.run([bench.acccc, *bench.flags, *ours, *common, "-o", "ours"])
    bench.run([CLANG, "-fopenmp", "peers.o", *common, *openblas, "-o", "openblas"])
    bench.run([CLANG, "-fopenmp", "peers.o", *common, "-lblis", "-o", "blis"])
    for_openblas, for_blis = kernel_choices()
    return {
        OURS: ["./ours"],
        "OpenBLAS": [*for_openblas, "./openblas"],
        "BLIS": [*for_blis, "./blis"],
    }


def rates(bench: Bench, programs: dict[str, Command], case: Case) -> dict[str, float]:
    # Where OpenMP shares the work out, the library's own threads would only spin.
    threads = bench.threads if case.is_in_blas and case.count == 1 else 1
    settings = [f"{name}_NUM_THREADS={threads}" for name in ("OPENBLAS", "BLIS")]
    arguments = [case.kernel, str(case.order), str(case.count)]
    commands: dict[str, Command] = {
        name: ["env", *settings, *program, *arguments]
        for name, program in programs.items()
        if case.is_in_blas or name != "BLIS"
    }
    times = bench.interleave(commands, lambda command: float(bench.run(command)))
    return {name: case.operations / 1e9 / median(own) for name, own in times.items()}


def measure_blas(bench: Bench) -> None:
    programs = build(bench)
    rows = [["kernel", "order", *programs, "OpenMP", "ratio", "goal"]]
    for case in cases():
        found = rates(bench, programs, case)
        if not case.is_in_blas:
            found["OpenMP"] = found.pop("OpenBLAS")
        ratio = found[OURS] / max(rate for by, rate in found.items() if by != OURS)
        cells = [f"{found[by]:.0f}" if by in found else "" for by in rows[0][2:-2]]
        size = f"{case.order}" + (f" x {case.count}" if case.count > 1 else "")
        goal = against_goal(ratio >= case.goal, f"{case.goal}") if case.goal else ""
        rows.append([case.kernel, size, *cells, f"{ratio:.2f}", goal])
    print_table(f"GFLOP/s on {bench.threads} threads; all checks passed", rows)
