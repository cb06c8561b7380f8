"""How to build the task graphs for each system, and the settings worth a try."""

import shlex
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .measure import CLANG, ROOT, Bench, Command
from .samples import SUPPORT

SOURCES = Path(__file__).resolve().parent / "task_graphs"
FLAGS = ("-O2", "-march=native")
PEERS = ("libomp", "libgomp", "StarPU", "oneTBB")
# As pkg-config knows them.
LIBRARIES = {"StarPU": "starpu-1.3", "oneTBB": "tbb"}


@dataclass(frozen=True)
class Setting:
    variables: Mapping[str, str | int] = field(default_factory=dict)
    form: str = ""

    def words(self) -> list[str]:
        return [f"{name}={value}" for name, value in self.variables.items()]

    def __str__(self) -> str:
        return " ".join([self.form, *self.words()]).strip() or "defaults"


def settings(system: str, graph: str, threads: int) -> list[Setting]:
    """There are none if the system cannot express the graph."""
    bound = {"OMP_PROC_BIND": "true", "OMP_WAIT_POLICY": "active"}
    if system == "libomp":
        unthrottled = Setting(bound | {"KMP_ENABLE_TASK_THROTTLING": "0"})
        return [Setting(), Setting(bound), unthrottled]
    if system == "libgomp":
        return [Setting(), Setting(bound)]
    if system == "oneTBB" and graph != "tree":
        forms = ("nodes", "queues") if graph == "chains" else ("nodes",)
        allocators: Sequence[dict[str, str]] = (
            {},
            {"LD_PRELOAD": "libtbbmalloc_proxy.so.2"},
        )
        return [Setting(used, form) for form in forms for used in allocators]
    if system == "StarPU":
        # The thread that submits is no worker, and may do better on its own core.
        return [
            Setting({"STARPU_SCHED": scheduler, "STARPU_NCPU": workers}, form)
            for form in ("data", "edges")
            for scheduler in ("lws", "eager")
            for workers in sorted({threads, max(threads - 1, 1)})
            if graph != "tree"
        ]
    return [Setting()]


def library_flags(bench: Bench, library: str) -> list[str]:
    """Installs the peers' libraries if this one is missing."""
    if not shutil.which("pkg-config") or subprocess.call(["pkg-config", library]) != 0:
        subprocess.call([ROOT / "tools/setup", "--peers"])
    return shlex.split(bench.run(["pkg-config", "--cflags", "--libs", library]))


def build(bench: Bench) -> dict[str, Path]:
    """All programs share the objects of the tasks' bodies and of the loops."""
    shared = [SOURCES / "body.c", SOURCES / "main.c", SUPPORT]
    bench.run([CLANG, *FLAGS, "-c", *shared])
    compilers: dict[str, Command] = {
        "sequential": [CLANG, *FLAGS, SOURCES / "directives.c"],
        "acccc": [bench.acccc, *bench.flags, SOURCES / "directives.c"],
        "libomp": [CLANG, *FLAGS, "-fopenmp", SOURCES / "openmp.c"],
        "libgomp": ["gcc", *FLAGS, "-fopenmp", SOURCES / "openmp.c"],
        "StarPU": [CLANG, *FLAGS, SOURCES / "starpu.c"],
        "oneTBB": ["clang++-22", *FLAGS, SOURCES / "tbb.cpp"],
    }
    programs = {}
    for system in ("sequential", "acccc", *bench.peers):
        inputs = [*(f"{source.stem}.o" for source in shared), "-lm"]
        if system in LIBRARIES:
            inputs += library_flags(bench, LIBRARIES[system])
        programs[system] = bench.folder / f"graphs-{system}"
        bench.run([*compilers[system], *inputs, "-o", programs[system]])
    return programs
