"""Makes pages of text that looks like markup, and of a profile with absurd numbers."""

import json
import os
import subprocess
import sys
from pathlib import Path

from benchmarks.browser import Browser, headless_browser
from reading import chosen_line, click, load, text, texts

ACCCC = sys.argv[1]
MARKUP = "</script><img src=x onerror=alert(1)><!--<script>&amp;'"
NAME = "<img src=x onerror=alert(2)>'&\" é.c"
PROGRAM = "<b>prog"
LONG = "// " + "long " * 20_000
LINES = [
    f"/* {MARKUP} */",
    f'const char *end = "{MARKUP}", *ends = "</SCRIPT ></style>]]>\\"\\\\";',
    "// \u2028 \u2029 \u202e \0 \x1b[2J \U0001f600 ${alert(3)} `",
    "// Latin-1: ñ",
    LONG,
    "float a[9000], b[9000];\tint at[9000];",
    "void scatter(float *to, const float *from, int n) {",
    "#pragma acc kernels",
    f"\t/* ñ */ for (int i = 0; i < n; i++) // {MARKUP}",
    f'\t\tto[at[i]] += from[i] * to[i] + "{MARKUP}"[i % 8];',
    "}",
    "int main(void) {",
    f'#pragma oss task inout(a) label("{MARKUP}")',
    "\tscatter(a, b, 9000);",
    "#pragma oss taskwait",
    "}",
]


def write_page(page: str, profile: str) -> None:
    options = ["--peaks", "100,20", "--html", page]
    subprocess.run([f"{ACCCC}-report", *options, PROGRAM, profile], check=True)


def check_is_text(browser: Browser) -> None:
    assert not texts(browser, "img, b") and len(texts(browser, "script")) == 2
    assert text(browser, "#program") == PROGRAM


def check_source(browser: Browser) -> None:
    source = "\r\n".join(["\ufeff" + LINES[0], *LINES[1:], ""]).encode()
    Path(NAME).write_bytes(source.replace("ñ".encode(), b"\xf1"))
    subprocess.run([ACCCC, "-w", "-Minfo=ccff", NAME, "-o", PROGRAM], check=True)
    profiled = os.environ | {"ACCCC_PROFILE": "profile"}
    subprocess.run([f"./{PROGRAM}"], env=profiled, check=True)
    write_page("text.html", "profile")
    load(browser, "text.html")
    click(browser, ".file code button")
    assert texts(browser, ".file code") == LINES
    assert texts(browser, ".file h3") == [NAME]
    for part in ("#time", ".margin", "#legend"):
        assert MARKUP in text(browser, part), part
    browser.press("2", "Home", "/", *"</script>", "Escape")
    assert chosen_line(browser) == 1 and "</script>" in texts(browser, "mark")
    browser.press("5", "]")
    check_is_text(browser)


def check_damaged_profile(browser: Browser) -> None:
    huge = 2**62
    names = dict.fromkeys(("function", "label", "device"), MARKUP)
    copy = {"variable": MARKUP, "direction": "to-device", "bytes": huge}
    sites = [
        {"kind": kind, "file": file, "line": line, "time": time, **names}
        | {"operations": work, "bytes": 1 / work, "transfers": [copy]}
        for kind in ("loop", "region", "task")
        for file in (NAME, MARKUP, "")
        for line in (0, 9, 2**31 - 1)
        for time, work in ((0, 1), (1, 1e300), (huge, 1e-300), (5, 30))
    ]
    spans = [0, 0, 0, 1, 0, 0, 2, 1, 1, 3, 2**60, 2**60, 4, 0, 1]
    lanes = [{"name": MARKUP, "kind": "thread", "spans": spans}] * 100
    head = {"format": "acccc-profile", "version": 1, "processor": MARKUP}
    for rest in ({"sites": sites, "lanes": lanes}, {}):
        Path("damaged").write_text(json.dumps(head | rest))
        write_page("damaged.html", "damaged")
        load(browser, "damaged.html")
        browser.press("2", "End", "j", "5", "]", "z", "]", "]", "]", "z", "+", "0")
        check_is_text(browser)
        for word in ("NaN", "Infinity", "undefined"):
            assert word not in text(browser, "main"), word
        assert (MARKUP in text(browser, "#traffic")) == bool(rest)


with headless_browser() as chromium:
    check_source(chromium)
    check_damaged_profile(chromium)
