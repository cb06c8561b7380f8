"""Makes the folder stand alone, and turns it into one file."""

import os
import re
import shutil
import tarfile
from pathlib import Path

from benchmarks.measure import CommandError

from .building import run

LIMIT_BYTES = 50_000_000
# The C library belongs with the machine's loader, and libcuda with its driver.
# cuBLAS is too large.
LEFT_TO_THE_MACHINE = re.compile(r"lib(c|m|dl|rt|pthread|mvec|cuda|cublas(Lt)?)\.so")


def programs_in(folder: Path) -> list[Path]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path for path in files if os.access(path, os.X_OK)]


def add_libraries(folder: Path, build: Path) -> None:
    """Also strips the programs and the libraries."""
    programs = programs_in(folder)
    listing = run(["ldd", *programs])
    if missing := re.search(r"(\S+) => not found", listing):
        raise CommandError(f"cannot find {missing[1]}")
    (folder / "lib").mkdir()
    for name, path in set(re.findall(r"(\S+) => (.+) \(0x", listing)):
        if not LEFT_TO_THE_MACHINE.match(name):
            shutil.copyfile(path, folder / "lib" / name)
    # Only a job with servers loads this. Its MPI must be that of the machine's mpirun.
    if (remote := build / "lib/libacccc-remote.so").exists():
        shutil.copyfile(remote, folder / "lib" / remote.resolve().name)
    run(["strip", "--strip-unneeded", *programs, *(folder / "lib").iterdir()])


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def pack(folder: Path, archive: Path) -> None:
    """Leaves an older archive alone unless the new one is whole and fits."""
    packed = folder.with_suffix(".tar.gz")
    with tarfile.open(packed, "w:gz") as tar:
        tar.add(folder, folder.name)
    if (size := packed.stat().st_size) >= LIMIT_BYTES:
        raise CommandError(f"the bundle has {size} bytes; the limit is {LIMIT_BYTES}")
    packed.replace(archive)
