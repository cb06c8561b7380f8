"""Questions about an open page, for the checks in this folder."""

import json
from pathlib import Path

from benchmarks.browser import Browser


def load(browser: Browser, name: str) -> None:
    """Opens a page, which must ask for nothing else."""
    browser.open(Path(name))
    assert browser.requests == [Path(name).resolve().as_uri()], browser.requests


def each(browser: Browser, selector: str, expression: str) -> list[str]:
    nodes = f"[...document.querySelectorAll({json.dumps(selector)})]"
    return list(browser.value(f"{nodes}.map((node) => {expression})"))


def texts(browser: Browser, selector: str) -> list[str]:
    return each(browser, selector, "node.textContent")


def text(browser: Browser, selector: str) -> str:
    return "\n".join(texts(browser, selector))


def rows(browser: Browser, part: str) -> list[dict[str, str]]:
    """A part's table, with each cell under its column's title."""
    titles = texts(browser, f"{part} th")
    cells = texts(browser, f"{part} td")
    starts = range(0, len(cells), len(titles))
    return [dict(zip(titles, cells[start:], strict=False)) for start in starts]


def click(browser: Browser, selector: str) -> None:
    browser.value(f"document.querySelector({json.dumps(selector)}).click()")
    browser.settle()


def focus_of(browser: Browser) -> str:
    return str(browser.value("document.activeElement.id"))


def chosen_line(browser: Browser) -> int:
    """It must be in the pane's view."""
    assert browser.value("""(() => {
      const pane = document.querySelector("#source-pane");
      const top = pane.querySelector(".line.chosen").getBoundingClientRect().top;
      const view = pane.getBoundingClientRect();
      return view.top <= top && top < view.bottom;
    })()""")
    return int(text(browser, "#source-pane .line.chosen .number"))


def line_with(source: str, words: str) -> int:
    lines = Path(source).read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if words in line)


def picture(browser: Browser) -> str:
    return str(browser.value("document.querySelector('#canvas').toDataURL()"))
