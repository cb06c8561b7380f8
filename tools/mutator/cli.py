"""Builds a harness, and runs libFuzzer on it."""

import argparse
import os
import subprocess
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from mutator import seeds

LIB = seeds.ROOT / "lib"
HARNESSES = Path(__file__).resolve().parent / "harnesses"
SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
HANG_SECONDS = 20


@dataclass(frozen=True)
class Reader:
    harness: str
    # The folders of lib that it needs, each before those that it uses.
    parts: Sequence[str]
    write_seeds: Callable[[Path, Path], None]


READERS = {
    "object": Reader("Report.cpp", ("Report", "Feedback"), seeds.write_objects),
    "profile": Reader("Report.cpp", ("Report", "Feedback"), seeds.write_profiles),
}


def compiler_flags() -> list[str]:
    prefix = subprocess.check_output(["llvm-config-22", "--prefix"], text=True).strip()
    return [
        *("-std=c++20", "-O1", "-g", "-w", '-DACCCC_VERSION="0"', f"-I{LIB}"),
        *(f"-isystem{prefix}/include", f"-L{prefix}/lib"),
    ]


def instrument(reader: Reader, folder: Path) -> list[Path]:
    """Compiles the reader's code again, with coverage and sanitizers."""
    compiler = ["ccache", "clang++-22", *compiler_flags(), *SANITIZERS]

    def compile_one(source: Path) -> Path:
        output = folder / f"{'-'.join(source.relative_to(LIB).parts)}.o"
        command = [*compiler, "-fsanitize=fuzzer-no-link", "-c", str(source)]
        subprocess.run([*command, "-o", output], check=True)
        return output

    sources = [each for part in reader.parts for each in (LIB / part).rglob("*.cpp")]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return list(pool.map(compile_one, sources))


def link(reader: Reader, build: Path, folder: Path, is_blind: bool) -> Path:
    # These also supply what the build generates.
    code = [build / f"lib/libacccc{part}.a" for part in reader.parts]
    if not is_blind:
        code = [*instrument(reader, folder), *code]
    program = folder / "fuzzer"
    flags = [*compiler_flags(), "-fsanitize=fuzzer", *(() if is_blind else SANITIZERS)]
    harness = HARNESSES / reader.harness
    command = ["clang++-22", *flags, harness, *code, "-lLLVM", "-o", program]
    subprocess.run([str(word) for word in command], check=True)
    return program


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="+", choices=READERS)
    parser.add_argument("--seconds", type=int, default=300, help="for each reader")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--blind",
        type=int,
        metavar="RUNS",
        help="try so many inputs on the code as it is built, with no coverage",
    )
    parser.add_argument("--build", type=Path, default=seeds.ROOT / "build")
    parser.add_argument("--folder", type=Path, help="for the corpus and the failures")
    return parser.parse_args()


def main() -> int:
    asked = parse_arguments()
    folder = asked.folder or asked.build / "fuzz-inputs"
    programs: dict[str, Path] = {}
    for name in asked.readers:
        reader = READERS[name]
        corpus = folder / name
        corpus.mkdir(parents=True, exist_ok=True)
        reader.write_seeds(asked.build / "bin", corpus)
        if reader.harness not in programs:
            place = folder / Path(reader.harness).stem
            place.mkdir(exist_ok=True)
            programs[reader.harness] = link(
                reader, asked.build, place, bool(asked.blind)
            )
        limit = (
            f"-runs={asked.blind}"
            if asked.blind
            else f"-max_total_time={asked.seconds}"
        )
        flags = [limit, f"-seed={asked.seed}", f"-timeout={HANG_SECONDS}"]
        flags += ["-keep_seed=1", f"-artifact_prefix={folder}/{name}-"]
        if subprocess.call([programs[reader.harness], *flags, corpus]) != 0:
            print(f"{name}: failed; the input is in {folder}")
            return 1
        print(f"{name}: no crash or hang", flush=True)
    return 0
