"""Requires that a profile has the bytes and the tasks of ACC_TIME's table."""

import json
import re
import sys
from collections import Counter
from pathlib import Path

sites = json.loads(Path(sys.argv[1]).read_text("utf-8"))["sites"]
table = Path(sys.argv[2]).read_text()
ours: Counter[str] = Counter()
for site in sites:
    if site["kind"] == "task" and site["device"] != "host":
        ours["tasks"] += site.get("calls", 0)
    for moved in site.get("transfers", []):
        ours[moved["direction"]] += moved["bytes"]
patterns = {
    "tasks": r"\): (\d+) tasks",
    "to-device": r"(\d+) bytes to device",
    "from-device": r"(\d+) bytes from device",
    "between-devices": r"(\d+) bytes direct",
}
theirs = Counter({k: sum(map(int, re.findall(v, table))) for k, v in patterns.items()})
assert ours == theirs and ours["to-device"] > 0, (ours, theirs)
