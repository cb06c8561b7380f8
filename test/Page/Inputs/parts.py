"""Checks each part of the pages that report.test wrote."""

import json
from pathlib import Path
from typing import Any

from benchmarks.browser import Browser, headless_browser
from reading import chosen_line, click, each, line_with, load, rows, text, texts
from usage import check_colours, check_keys, check_narrow_window, check_timeline


def messages(remarks: list[dict[str, Any]]) -> list[str]:
    return [
        message
        for remark in remarks
        for message in (remark["message"], *messages(remark.get("children", [])))
    ]


def check_source(browser: Browser) -> None:
    assert texts(browser, ".file code") == Path("main.c").read_text().splitlines()
    units = map(json.loads, Path("remarks.json").read_text().splitlines())
    stored = [message for unit in units for message in messages(unit["remarks"])]
    shown = texts(browser, ".margin .message")
    assert len(shown) == len(stored)
    assert all("add 'restrict'" in message for message in set(shown) ^ set(stored))
    assert "complex-dependence" in texts(browser, ".stable")
    assert any("independent" in line for line in texts(browser, ".diff ins"))


def check_times(browser: Browser) -> None:
    sites = json.loads(Path("cores.profile").read_text())["sites"]
    sites = [site for site in sites if site.get("file")]
    regions = [site for site in sites if site["kind"] == "region"]
    regions.sort(key=lambda site: -site["time"])
    shown = [row for row in rows(browser, "#time") if row["What"].endswith("region")]
    assert [row["Place"] for row in shown] == [f"main.c:{r['line']}" for r in regions]
    named = {row["What"]: row for row in rows(browser, "#time")}
    assert named["smooth region"]["Calls"] == "4", named
    assert named["smooth region"]["Guard failures"] == "1", named
    assert "failed in 1 call" in named["smooth region"]["Why, or what would help"]
    assert "restrict" not in text(browser, "#time, .diff")
    assert "Do not add 'restrict'" in text(browser, ".margin")
    assert named["count task"]["Calls"] == "50", named
    assert "independent" in named["scatter region"]["Why, or what would help"]
    timed = each(browser, ".line:has(.meter)", "node.dataset.line")
    assert set(map(int, timed)) == {site["line"] for site in sites}
    for site in regions:
        click(browser, f"#time a[title='main.c:{site['line']}']")
        assert chosen_line(browser) == site["line"]


def check_generated_code(browser: Browser) -> None:
    body = line_with("main.c", "0.5f")
    click(browser, f".file .line[data-line='{body}']")
    assert "0.5f" in text(browser, "#generated .chosen")
    assert "#line" not in text(browser, "#generated")
    click(browser, f"#generated .line[data-line='{body - 1}']")
    assert chosen_line(browser) == body - 1


def check_roofline(browser: Browser) -> None:
    assert "cores: 100 GFLOP/s" in text(browser, ".plot text")
    assert "memory: 20.0 GB/s" in text(browser, ".plot text")
    assert "the host's" in text(browser, "#roofline .note")
    assert len(texts(browser, ".plot .point")) == len(rows(browser, "#roofline")) > 0


def check_traffic(browser: Browser) -> None:
    assert "copied nothing" in text(browser, "#traffic")
    load(browser, "sim.html")
    place = f"main.c:{line_with('main.c', 'copyin')}"
    copies = {
        (row["Variable"], row["Direction"], row["Bytes"])
        for row in rows(browser, "#traffic")
        if row["Place"] == place
    }
    assert ("from", "→ to the device", "40.0 kB") in copies, copies
    assert ("to", "← from the device", "40.0 kB") in copies, copies
    assert {"kernels", "copies"} <= {row["Kind"] for row in rows(browser, "#timeline")}


def check_what_is_absent(browser: Browser) -> None:
    load(browser, "unprofiled.html")
    check_source(browser)
    for part in ("#time", "#roofline", "#traffic", "#timeline"):
        assert "ACCCC_PROFILE=" in text(browser, f"{part} .absent")
    assert "independent" in text(browser, "#time tbody")
    browser.press("5", "+", "j")
    load(browser, "other.html")
    assert "another build" in text(browser, "#notices")
    load(browser, "changed.html")
    assert "'main.c' has changed" in text(browser, "#notices")
    assert "has changed" in text(browser, ".file .state")
    assert "column" in text(browser, ".diff") and not texts(browser, ".diff del")
    load(browser, "missing.html")
    assert "is missing" in text(browser, "#notices")
    assert "is missing" in text(browser, ".file .state")
    assert "complex-dependence" in texts(browser, ".stable")


with headless_browser() as chromium:
    load(chromium, "cores.html")
    assert not text(chromium, "#notices")
    check_keys(chromium)
    check_source(chromium)
    check_times(chromium)
    check_generated_code(chromium)
    check_roofline(chromium)
    check_timeline(chromium)
    check_traffic(chromium)
    check_colours(chromium)
    check_narrow_window(chromium)
    check_what_is_absent(chromium)
