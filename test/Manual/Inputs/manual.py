"""Lists where the manual disagrees with itself or with the tree."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(sys.argv[2])
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SOURCES = [
    path
    for folder in ("lib", "runtime")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in {".cpp", ".h"}
]
VARIABLE = r'"([A-Z][A-Z\d]*(?:_[A-Z\d]+)+|OMPI_MCA_\w+)"'
# The compiler only sets this for a moment, and then restores it.
NOT_READ = {"HWLOC_PLUGINS_PATH"}


def prose_of(page: Path) -> str:
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def anchors_of(page: Path) -> set[str]:
    """As GitHub makes them."""
    return {
        re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        for heading in re.findall(r"(?m)^#+ (.*)", prose_of(page))
    }


def links_of(page: Path) -> list[tuple[Path, str]]:
    text = re.sub(r"`[^`]*`", "", prose_of(page))
    return [
        ((page.parent / path).resolve() if path else page, anchor)
        for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", text)
    ]


def broken_links() -> Iterator[str]:
    for page in PAGES:
        for target, anchor in links_of(page):
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                yield f"{page.name} links to {target.name}#{anchor}"
    listed = {target for target, _ in links_of(PAGES[0])}
    for page in PAGES[1:]:
        if page.resolve() not in listed:
            yield f"README.md does not link to {page.name}"


def missing_files() -> Iterator[str]:
    """A page may leave out a path's first folders, and its suffix."""
    endings = set()
    for folder in ("lib", "runtime", "test", "tools"):
        for path in (ROOT / folder).rglob("*"):
            for whole in (path, path.with_suffix("")):
                parts = whole.relative_to(ROOT).parts
                endings |= {"/".join(parts[at:]) for at in range(len(parts))}
    for page in PAGES:
        if page.stem in {"architecture", "extending"}:
            for name in re.findall(r"`([\w-]+/[\w./-]*\w)`", prose_of(page)):
                if name not in endings:
                    yield f"{page.name} names {name}"


def unlisted_variables() -> Iterator[str]:
    """Names reach getenv through helpers, so each string like one counts."""
    read: set[str] = set()
    for path in SOURCES:
        text = path.read_text()
        if re.search(r"getenv|GetEnv", text):
            read.update(re.findall(VARIABLE, text))
    read = {re.sub(r"OMPI_MCA_.*", "OMPI_MCA_*", name) for name in read} - NOT_READ
    page = (ROOT / "docs/environment.md").read_text()
    names = " ".join(re.findall(r"(?m)^\| (`[^|]*)", page))
    listed = set(re.findall(r"`(.*?)`", names))
    for name in sorted(read - listed):
        yield f"environment.md lacks {name}"
    for name in sorted(listed - read):
        yield f"nothing reads {name}"


CHECKS = {
    "links": broken_links,
    "files": missing_files,
    "environment": unlisted_variables,
}
sys.exit("\n".join(CHECKS[sys.argv[1]]()) or None)
