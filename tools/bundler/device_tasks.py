"""Builds the programs of device tasks that check their own answers."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from benchmarks.device_samples import sources_of
from benchmarks.measure import ROOT, Command

from .building import Builder, run

GRAPHS = ROOT / "test/Tasks/DeviceGraphs/Inputs"
GRAPH_BYTES = 65_536


@dataclass(frozen=True)
class Size:
    arguments: str
    # Of all its data. One run gives a device only a quarter of that.
    data_bytes: int


@dataclass(frozen=True)
class Program:
    inputs: Command
    on_gpu: Size
    simulated: Size


def cholesky_size(tiles: int, side: int) -> Size:
    numbers = tiles * (tiles + 1) // 2 * side**2
    return Size(f"--size {tiles * side} --tile {side}", 8 * numbers)


def nbody_size(bodies: int, block: int, steps: int) -> Size:
    return Size(f"--size {bodies} --block {block} --rounds {steps}", 40 * bodies)


PROGRAMS = {
    "cholesky": Program(
        ["--ompss", *sources_of("cholesky"), "-cudalib=cublas", "-lopenblas"],
        on_gpu=cholesky_size(8, 1024),
        simulated=cholesky_size(8, 40),
    ),
    "graphs": Program(
        ["-O1", *sorted(GRAPHS.glob("*.c")), *GRAPHS.glob("*.cu")],
        on_gpu=Size("1 200", GRAPH_BYTES),
        simulated=Size("1 10", GRAPH_BYTES),
    ),
    "nbody": Program(
        ["--ompss", *sources_of("nbody")],
        on_gpu=nbody_size(57_600, 7200, 10),
        simulated=nbody_size(512, 64, 1),
    ),
}


def build_program(builder: Builder, name: str) -> None:
    program, folder = PROGRAMS[name], builder.folder / "tasks" / name
    folder.mkdir(parents=True)
    run([*builder.acccc, *program.inputs, "-o", folder / "program"])
    size = program.simulated if builder.is_simulated else program.on_gpu
    (folder / "arguments").write_text(size.arguments.replace(" ", "\n") + "\n")
    (folder / "bytes").write_text(f"{size.data_bytes}\n")


def add_device_tasks(builder: Builder, names: Sequence[str]) -> None:
    with ThreadPoolExecutor(builder.jobs) as pool:
        list(pool.map(lambda name: build_program(builder, name), names))
