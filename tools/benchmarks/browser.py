"""Drives headless Chromium over its debugging pipe, for local files."""

import base64
import json
import os
import select
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

SECONDS_FOR_AN_ANSWER = 300
FLAGS = (
    "--headless",
    "--remote-debugging-pipe",
    # Its sandbox cannot start as root, or in most containers.
    "--no-sandbox",
    "--no-first-run",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-extensions",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-smooth-scrolling",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
)
KEY_CODES = {
    "Backspace": 8,
    "Tab": 9,
    "Enter": 13,
    "Escape": 27,
    "PageUp": 33,
    "PageDown": 34,
    "End": 35,
    "Home": 36,
    "ArrowLeft": 37,
    "ArrowUp": 38,
    "ArrowRight": 39,
    "ArrowDown": 40,
}
# A page of acccc-report sets this mark after its first frame.
UNTIL_READY = """new Promise((resolve) =>
  new PerformanceObserver((marks) => resolve(marks.getEntries()[0].startTime))
    .observe({type: "mark", buffered: true}))"""
MOST_FRAMES = 300
UNTIL_PAINTED = "new Promise((go) => requestAnimationFrame(() => setTimeout(go)))"


class BrowserError(Exception):
    """The browser failed, or a page did."""


class Browser:
    """One tab. Whatever a page writes to the console is an error."""

    def __init__(self, commands: int, answers: int) -> None:
        self.commands = commands
        self.answers = answers
        self.unread = b""
        self.sent = 0
        self.is_loaded = False
        self.requests: list[str] = []
        self.session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(1400, 900)

    def receive(self) -> dict[str, Any]:
        while b"\0" not in self.unread:
            if not select.select([self.answers], [], [], SECONDS_FOR_AN_ANSWER)[0]:
                raise BrowserError("Chromium does not answer")
            if not (more := os.read(self.answers, 1 << 20)):
                raise BrowserError("Chromium has ended")
            self.unread += more
        text, _, self.unread = self.unread.partition(b"\0")
        message: dict[str, Any] = json.loads(text)
        match message.get("method"):
            case "Page.loadEventFired":
                self.is_loaded = True
            case "Network.requestWillBeSent":
                self.requests.append(message["params"]["request"]["url"])
            case (
                "Runtime.exceptionThrown"
                | "Runtime.consoleAPICalled"
                | "Log.entryAdded"
                | "Page.javascriptDialogOpening"
                | "Inspector.targetCrashed"
            ):
                raise BrowserError(str(message)[:2000])
        return message

    def call(self, method: str, **parameters: object) -> dict[str, Any]:
        self.sent += 1
        request = {"id": self.sent, "method": method, "params": parameters}
        os.write(self.commands, json.dumps(request | self.session).encode() + b"\0")
        while (answer := self.receive()).get("id") != self.sent:
            pass
        if "error" in answer:
            raise BrowserError(f"{method}: {answer['error']}")
        return dict(answer["result"])

    def value(self, script: str) -> Any:  # noqa: ANN401
        answer = self.call(
            "Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True
        )
        if "exceptionDetails" in answer:
            raise BrowserError(f"{script}: {answer['result'].get('description')}")
        return answer["result"].get("value")

    def open(self, page: Path) -> float:
        """Gives the seconds from the start of loading to the first usable frame."""
        self.is_loaded = False
        self.requests.clear()
        self.call("Page.navigate", url=page.resolve(strict=True).as_uri())
        while not self.is_loaded:
            self.receive()
        return float(self.value(UNTIL_READY)) / 1000

    def settle(self) -> None:
        self.value(UNTIL_PAINTED)

    def resize(self, width: int, height: int) -> None:
        size = {"width": width, "height": height, "deviceScaleFactor": 1}
        self.call("Emulation.setDeviceMetricsOverride", mobile=False, **size)

    def prefer(self, scheme: str) -> None:
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.call("Emulation.setEmulatedMedia", features=features)
        # The page hears of it some frames later, if the machine is busy.
        for _ in range(MOST_FRAMES):
            self.settle()
            if self.value("document.documentElement.dataset.theme") == scheme:
                break

    def press(self, *keys: str) -> None:
        for key in keys:
            text = {"Enter": "\r"}.get(key, key if len(key) == 1 else "")
            event = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
            self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **event)
            self.call("Input.dispatchKeyEvent", type="keyUp", **event)
        self.settle()

    def screenshot(self) -> bytes:
        self.settle()
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])


@contextmanager
def headless_browser() -> Iterator[Browser]:
    if not (program := shutil.which("chromium")):
        raise BrowserError("chromium is missing; run tools/setup --for-tests")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        folders = ("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME")
        # Chromium reads commands from descriptor 3, and answers on 4.
        shell = ("sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh")
        with subprocess.Popen(
            [*shell, program, *FLAGS, f"--user-data-dir={home}/profile"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | dict.fromkeys(folders, home),
        ) as process:
            assert process.stdin and process.stdout
            try:
                yield Browser(process.stdin.fileno(), process.stdout.fileno())
            finally:
                # It ends, with its children, once the pipe is closed.
                process.stdin.close()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(10)
                process.kill()
