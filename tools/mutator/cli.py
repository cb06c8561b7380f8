"""Builds a harness, and runs libFuzzer on it."""

import argparse
import os
import subprocess
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from mutator import phrases, seeds

LIB = seeds.ROOT / "lib"
HARNESSES = Path(__file__).resolve().parent / "harnesses"
CHECKS = ("-fsanitize=undefined", "-fno-sanitize=vptr", "-fno-sanitize-recover=all")
HANG_SECONDS = 20


@dataclass(frozen=True)
class Reader:
    harness: str
    # Patterns for the files of lib that guide the fuzzer.
    watched: Sequence[str]
    write_seeds: Callable[[Path, Path], None]
    # AddressSanitizer misreads Clang's allocator, which is built without it.
    uses_clang: bool = False

    @property
    def checks(self) -> Sequence[str]:
        return CHECKS if self.uses_clang else (*CHECKS, "-fsanitize=address")


REPORT = ("Report/**/*.cpp", "Feedback/*.cpp")
DIRECTIVES = ("Directive/*.cpp", "Frontend/Pragma/*.cpp", "Frontend/Tuning/Reader.cpp")
NOTATION = ("Frontend/Notation/*.cpp",)
READERS = {
    "object": Reader("Report.cpp", REPORT, seeds.write_objects),
    "profile": Reader("Report.cpp", REPORT, seeds.write_profiles),
    "directives": Reader("Directives.cpp", DIRECTIVES, phrases.write_directives, True),
    "notation": Reader("Notation.cpp", NOTATION, phrases.write_notation, True),
}


def compiler_flags() -> list[str]:
    prefix = subprocess.check_output(["llvm-config-22", "--prefix"], text=True).strip()
    return [
        *("-std=c++20", "-O1", "-g1", "-w", "-fno-exceptions", "-D_GLIBCXX_ASSERTIONS"),
        *('-DACCCC_VERSION="0"', f"-I{LIB}", f"-isystem{prefix}/include"),
        f"-L{prefix}/lib",
    ]


def instrument(reader: Reader, build: Path, folder: Path) -> list[str]:
    """Compiles the reader's code again, with coverage and sanitizers."""
    compiler = ["ccache", "clang++-22", *compiler_flags(), *reader.checks]
    if reader.uses_clang:
        # The front end counts on the headers that the build precompiles.
        headers = build / "lib/CMakeFiles/accccFrontend.dir/cmake_pch.hxx"
        compiler += ["-Xclang", "-include", "-Xclang", str(headers)]

    def compile_one(source: Path) -> str:
        output = f"{folder}/{'-'.join(source.relative_to(LIB).parts)}.o"
        command = [*compiler, "-fsanitize=fuzzer-no-link", "-c", str(source)]
        subprocess.run([*command, "-o", output], check=True)
        return output

    sources = [each for pattern in reader.watched for each in LIB.glob(pattern)]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return list(pool.map(compile_one, sources))


def link(reader: Reader, build: Path, folder: Path, is_blind: bool) -> Path:
    """The program stands in a tree like the build's, where it finds acccc's headers."""
    program = folder / "bin/fuzzer"
    program.parent.mkdir(parents=True, exist_ok=True)
    if not (folder / "include").exists():
        (folder / "include").symlink_to(build.resolve() / "include")
    command = ["clang++-22", *compiler_flags(), "-fsanitize=fuzzer", "-fuse-ld=lld"]
    if not is_blind:
        command += [*reader.checks, *instrument(reader, build, folder)]
    command += [str(HARNESSES / reader.harness), "-o", str(program)]
    command += map(str, build.glob("lib/libacccc[A-Z]*.a"))
    if reader.uses_clang:
        command += map(str, build.glob("tools/**/Plugin.cpp.o"))
        command += ["-lclang-cpp", "-lPollyISL", "-lhwloc", "-Wl,--exclude-libs,ALL"]
    subprocess.run([*command, "-lLLVM"], check=True)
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
        if reader.uses_clang:
            flags += [f"-dict={corpus}.dict", "-max_len=400", "-close_fd_mask=3"]
        if subprocess.call([programs[reader.harness], *flags, corpus]) != 0:
            print(f"{name}: failed; the input is in {folder}")
            return 1
        print(f"{name}: no crash or hang", flush=True)
    return 0
