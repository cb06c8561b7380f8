"""Finds in acccc's remarks which transformations each program got."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

REMARKS = Path(__file__).resolve().parents[2] / "lib/Feedback/Remarks.def"
ROW = re.compile(r'^REMARK\((\w+), \S+ (\w+), "(.*)"\)$', re.MULTILINE)
FUNCTION = re.compile(r"^(?=kernel\d+\b)", re.MULTILINE)


@cache
def transformations() -> dict[str, re.Pattern[str]]:
    """The text of each, by the name of its remark."""
    return {
        name: re.compile(".*".join(map(re.escape, re.split(r"%\d", text))))
        for name, group, text in ROW.findall(REMARKS.read_text())
        if group == "Loop" or name == "OuterVectorized"
    }


def count_programs(remarks: str) -> Counter[str]:
    return Counter(
        name
        for program in FUNCTION.split(remarks)
        for name, pattern in transformations().items()
        if pattern.search(program)
    )
