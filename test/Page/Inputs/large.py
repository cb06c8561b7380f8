"""Writes the program of large.test, or checks its page."""

import sys

from benchmarks.browser import Browser, headless_browser
from benchmarks.sources import large_program
from reading import chosen_line, line_with, load, rows, text, texts

LINES = 50_000
TASKS = 1_000_000


def check(browser: Browser) -> None:
    load(browser, "large.html")
    assert f"Tasks{TASKS:,}" in text(browser, "#summary")
    spans = [int(row["Spans"].replace(",", "")) for row in rows(browser, "#timeline")]
    assert sum(spans) >= TASKS, spans
    browser.press("2", "End")
    assert chosen_line(browser) == LINES
    browser.press("/", *"limit31234 ", "Escape")
    assert chosen_line(browser) == 31234
    browser.press("j")
    assert texts(browser, ".margin.chosen .remark")
    browser.value("document.querySelector('#source-pane').scrollTop = 0")
    browser.settle()
    browser.settle()
    assert "region0" in text(browser, ".file .line[data-line='1']")
    assert len(texts(browser, ".file .line")) < 1000
    busiest = spans.index(max(spans))
    browser.press("5", *["ArrowDown"] * (busiest + 1), "z", "]", "]", "]")
    assert "count task" in text(browser, "#span")
    browser.press("Enter")
    assert chosen_line(browser) == line_with("large.c", "oss task ")


if sys.argv[1] == "write":
    print(large_program(LINES, 8, TASKS), end="")
else:
    with headless_browser() as chromium:
        check(chromium)
