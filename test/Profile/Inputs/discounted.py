"""Requires that a profile's only region is spared two slow starts of threads."""

import json
import sys
from pathlib import Path

profile = json.loads(Path(sys.argv[1]).read_text("utf-8"))
(region,) = (site for site in profile["sites"] if site["kind"] == "region")
whole = sum(profile["lanes"][0]["spans"][2::3])
assert whole - region["time"] > 30_000_000, (whole, region)
