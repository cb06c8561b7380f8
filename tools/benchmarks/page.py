"""How long the page of acccc-report takes to open, for a large program."""

import statistics
from pathlib import Path

from . import sources
from .browser import BrowserError, headless_browser
from .measure import Bench, CommandError, against_goal, print_table

GOAL_SECONDS = 2.0
LINES = 50_000
REGIONS = 500
TASKS = 1_000_000


def open_afresh(page: Path) -> tuple[float, str, str]:
    """Gives the seconds in a new browser, and the page's remarks and spans."""
    try:
        with headless_browser() as browser:
            seconds = browser.open(page)
            remarks = browser.value("readFindings().remarks.length")
            spans = browser.value(
                "sumOf(readFindings().profile.lanes, (lane) => new Lane(lane).count)"
            )
            return seconds, f"{remarks:,}", f"{spans:,}"
    except BrowserError as error:
        raise CommandError(str(error)) from error


def measure_page(bench: Bench) -> None:
    text = sources.large_program(LINES, REGIONS, bench.tasks or TASKS)
    (bench.folder / "large.c").write_text(text)
    bench.run([bench.acccc, "-O0", "-Minfo=ccff", *bench.flags, "large.c", "-olarge"])
    bench.run(["env", "ACCCC_PROFILE=large.profile", "./large"])
    page = bench.folder / "large.html"
    report = bench.acccc.with_name("acccc-report")
    writing = bench.seconds([report, "--html", page, "large", "large.profile"])
    runs = [open_afresh(page) for _ in range(bench.repeat)]
    times = [seconds for seconds, _, _ in runs]
    heading = ["lines", "remarks", "spans", "size", "written in", "opens in"]
    row = [
        f"{len(text.splitlines()):,}",
        *runs[0][1:],
        f"{page.stat().st_size / 1e6:.1f} MB",
        f"{writing:.2f} s",
        f"{statistics.median(times):.2f} s",
        f"{max(times):.2f} s",
        against_goal(max(times) <= GOAL_SECONDS, f"{GOAL_SECONDS:g} s"),
    ]
    print_table("The page of acccc-report", [[*heading, "slowest", "goal"], row])
