"""Takes directives and array statements from the tests, for the parsers."""

import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from mutator.seeds import ROOT

# The names that harnesses/Compile.h declares, by their number of subscripts.
NAMES = (("n", "k", "t"), ("a", "b", "p"), ("m", "q", "w"), ("c",))
NAME = re.compile(r"\b([A-Za-z_]\w*)(?=((?:\[[^\[\]]*\])*))")
PRAGMA = re.compile(
    r"^\s*#pragma ((?:acc|oss|omp|vector|simd|ivdep|\w*prefetch).*)", re.M
)
SECTION = re.compile(r"^ +([^/#\n]*\[[^\]\n]*:[^\]\n]*\][^/\n]*;)", re.M)
SYMBOLS = (
    "[0:n] [0;n] [:] [k:n:2] [n]p -> ... :: && [=] ({ }) 2147483648 -1 s.v r->p x[0:n]"
)
C_WORDS = "if else for while int float sizeof return static const auto typeof"


def words() -> set[str]:
    """All that the parsers look for."""
    folders = (ROOT / "lib/Directive", ROOT / "lib/Frontend/Notation")
    text = "".join(each.read_text() for part in folders for each in part.iterdir())
    found = {*" ".join(re.findall(r'"([a-z_ ]{2,40})"', text)).split()}
    found |= {*re.findall(r"__sec_\w+", "".join(sources("test/Notation")))}
    found |= {"acc", "oss", "omp", *SYMBOLS.split(), *C_WORDS.split()}
    return found - {name for names in NAMES for name in names}


def sources(folder: str) -> Iterator[str]:
    for path in sorted((ROOT / folder).rglob("*")):
        if path.suffix in (".c", ".cpp", ".test"):
            yield path.read_text(errors="replace")


def renamed(phrases: Iterable[str]) -> set[str]:
    """With declared names, a phrase gets past the checks of its types."""
    kept = words()

    def rename(found: re.Match[str]) -> str:
        names = NAMES[min(found[2].count("["), len(NAMES) - 1)]
        is_kept = found[1] in kept and not found[2]
        return (
            found[1] if is_kept else names[zlib.crc32(found[1].encode()) % len(names)]
        )

    return {NAME.sub(rename, each) for each in phrases}


def write(corpus: Path, inputs: Iterable[str]) -> None:
    for number, text in enumerate(sorted(inputs)):
        (corpus / f"seed-{number}").write_text(text)
    lines = [f'"{word}"\n" {word}("\n' for word in sorted(words())]
    corpus.with_suffix(".dict").write_text("".join(lines))


def write_directives(_tools: Path, corpus: Path) -> None:
    found = renamed(line for text in sources("test") for line in PRAGMA.findall(text))
    places = ("{}\n3", "acc parallel\n5\n{}\n4\n6", "{}\n7\n9")
    write(corpus, (places[len(each) % 3].format(each) for each in found))


def write_notation(_tools: Path, corpus: Path) -> None:
    texts = sources("test/Notation")
    found = renamed(line for text in texts for line in SECTION.findall(text))
    write(corpus, found | {f"#pragma acc kernels\n{each}" for each in found})
