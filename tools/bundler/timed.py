"""Builds each benchmark by acccc, and from hand-written CUDA if it has any."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.measure import CLANG, CommandError
from benchmarks.samples import SAMPLES, sample_names, shared_sources

from .building import PORTABLE, Builder, run

PROGRAMS = Path(__file__).resolve().parent / "programs"
# Those that are no sample: acccc's source, and its peer's.
OWN = {"sgemm": ("sgemm.c", "sgemm.cu"), "triad": ("triad.c", "copy.cu")}
# Of the peer's speed. The others have that of run.sh.
GOALS = {"sgemm": "0.70"}
# Size and rounds. On a GPU the data must outgrow the cache or fill the device,
# and yet the host must set it up and check it in a few seconds.
GPU_SIZES = {
    "align": (4000, 5),
    "cg": (128, 3),
    "covariance": (2048, 3),
    "edges": (4096, 30),
    "heat": (4094, 1000),
    "kmeans": (1000000, 200),
    "lu": (3072, 1),
    "nbody": (32768, 100),
    "pipeline": (4096, 20),
    "sgemm": (4096, 200),
    "triad": (2**26, 500),
    "wave": (382, 200),
}
SIMULATED_SIZE = (21, 2)
# Checking an answer takes longer than computing it.
CHECKER_FLAGS = ("-O3", PORTABLE, "-fno-math-errno")


def benchmark_names() -> list[str]:
    return [*sample_names(), *OWN]


def sources_of(name: str) -> tuple[Path, Path, list[Path]]:
    """acccc's source, the hand-written one, and those that both are linked with."""
    if name in OWN:
        support = [SAMPLES / "common/support.c"]
        return PROGRAMS / OWN[name][0], PROGRAMS / OWN[name][1], support
    folder = SAMPLES / name
    return folder / "kernels.c", folder / "expert.cu", shared_sources(name)


def build_benchmark(builder: Builder, name: str) -> None:
    if name not in GPU_SIZES:
        raise CommandError(f"{__file__} gives no size for the sample '{name}'")
    folder = builder.folder / "benchmarks" / name
    folder.mkdir(parents=True)
    ours, theirs, shared = sources_of(name)
    link: list[str | Path] = ["-Xlinker", "--wrap=main", "-lm"]
    for source in [*shared, PROGRAMS / "warm_start.c"]:
        link.insert(0, builder.scratch / f"{name}-{source.stem}.o")
        run([CLANG, *CHECKER_FLAGS, "-c", source, "-o", link[0]])
    run([*builder.acccc, ours, *link, "-o", folder / "acccc"])
    if theirs.exists():
        if "cublas_v2.h" in theirs.read_text():
            link.append("-cudalib=cublas" if builder.is_simulated else "-lcublas")
        run([*builder.cuda_compiler, theirs, *link, "-o", folder / "cuda"])
    if name in GOALS:
        (folder / "goal").write_text(f"{GOALS[name]}\n")
    size, rounds = SIMULATED_SIZE if builder.is_simulated else GPU_SIZES[name]
    (folder / "arguments").write_text(f"--size\n{size}\n--rounds\n{rounds}\n")


def add_benchmarks(builder: Builder, names: Sequence[str]) -> None:
    with ThreadPoolExecutor(builder.jobs) as pool:
        list(pool.map(lambda name: build_benchmark(builder, name), names))


def add_device_finder(builder: Builder) -> None:
    source = PROGRAMS / "find_device.c"
    run([*builder.acccc, source, "-o", builder.folder / "find-device"])
