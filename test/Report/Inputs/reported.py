"""Checks that a report has each remark of a log of -Minfo, under its function."""

import re
import sys
from collections import Counter
from pathlib import Path

REMARK = re.compile(r"( *)(\d+), (.*)| {9,}(.*)")


def remarks_in(path: str) -> set[tuple[str, str, str]]:
    found = set()
    function = line = ""
    for text in Path(path).read_text().splitlines():
        if match := REMARK.fullmatch(text):
            line = match[2] or line
            message = match[3] or match[4]
            if not message.startswith("include "):
                found.add((function, line, message))
        elif text.endswith(":"):
            function = text
    return found


printed, reported = remarks_in(sys.argv[1]), remarks_in(sys.argv[2])
for missing in sorted(printed - reported):
    print("missing:", *missing)
counts = Counter(function for function, _, _ in printed & reported)
print("found in", *sorted(counts))
sys.exit(not printed <= reported)
