"""Checks a profile or a trace for what always holds, and prints all but its times."""

import json
import sys
from collections import Counter
from decimal import Decimal
from pathlib import Path
from typing import Any

FIGURES = ("calls", "iterations", "operations", "bytes", "guardFailures", "declined")


def place(site: dict[str, Any]) -> str:
    return f"{Path(site.get('file', '')).name}:{site.get('line', 0)}"


def show_profile(profile: dict[str, Any]) -> None:
    assert (profile["format"], profile["version"]) == ("acccc-profile", 1)
    sites = profile["sites"]
    for site in sites:
        words = [site["kind"], place(site), site["device"], site.get("function", "-")]
        if "label" in site and site["kind"] != "kernel":
            words.append(json.dumps(site["label"]))
        words += [f"{name}={site[name]}" for name in FIGURES if name in site]
        print(*words, *([] if site.get("time") else ["untimed"]))
        for moved in site.get("transfers", []):
            what = f"{moved['direction']} {moved.get('variable')}"
            amount = f"count={moved['count']} bytes={moved['bytes']}"
            print(f"  {what} {amount}{'' if moved.get('time') else ' untimed'}")
    for lane in profile["lanes"]:
        spans = lane["spans"]
        assert len(spans) % 3 == 0 and min(spans, default=0) >= 0
        assert all(site < len(sites) for site in spans[::3])
        assert sum(spans[1::3]) + sum(spans[2::3]) <= profile["time"]
        print(f"lane {lane['kind']}: {lane['name']}: {len(spans) // 3}")
    for module in profile["modules"]:
        assert Path(module["path"]).is_absolute()
        print("module", Path(module["path"]).name, module["build"])
    print(f"threads={profile['threads']} partial={profile['timelinePartial']}")


def show_trace(trace: dict[str, Any]) -> None:
    about = trace["otherData"]
    assert (about["format"], about["version"]) == ("acccc-trace", 1)
    names = {}
    ends: dict[int, list[Decimal]] = {}
    starts = set()
    seen: Counter[str] = Counter()
    for event in trace["traceEvents"]:
        if event["ph"] == "M":
            names[event.get("tid", event["pid"])] = event["args"]["name"]
        elif event["ph"] == "X":
            around = ends.setdefault(event["tid"], [])
            while around and around[-1] <= event["ts"]:
                around.pop()
            end = event["ts"] + event["dur"]
            assert not around or end <= around[-1], "slices must nest"
            process = names[event["pid"]]
            track = "" if process == "host" else f" / {names[event['tid']]}"
            what = f"{event['cat']} {json.dumps(event['name'])}"
            seen[f"{process}{track}: depth {len(around)} {what}"] += 1
            around.append(end)
            starts.add((event["tid"], event["ts"]))
        else:
            assert (event["tid"], event["ts"]) in starts, "an arrow needs a slice"
            seen[f"arrow {event['ph']}"] += 1
    for line, count in sorted(seen.items()):
        print(f"{line} x{count}")


document = json.loads(Path(sys.argv[1]).read_text("utf-8"), parse_float=Decimal)
(show_trace if "traceEvents" in document else show_profile)(document)
