"""Headless Chromium, driven through WebDriver."""

import base64
import http.client
import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

from studio import PATIENCE, finish, wait_for

CONTROL, RELEASE, ENTER, ESCAPE, TAB = "\ue009", "\ue000", "\ue007", "\ue00c", "\ue004"
BACKSPACE, END, HOME, RIGHT, PAGE_DOWN = "\ue003", "\ue010", "\ue011", "\ue014", "\ue00f"
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage --lang=en"
).split()


def program(*names: str) -> str:
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on PATH; run: make deps"
    return found


class Browser:
    def __enter__(self) -> "Browser":
        self.driver = subprocess.Popen(
            [program("chromedriver"), "--port=0"], stdout=subprocess.PIPE, text=True
        )
        try:
            ports = (re.search(r"successfully on port (\d+)", line) for line in self.driver.stdout)
            self.port, self.root = int(next(filter(None, ports))[1]), "/session"
            options = {
                "binary": program("chromium", "chromium-browser", "google-chrome"),
                "args": FLAGS + ["--no-sandbox"] * (os.geteuid() == 0),
                "prefs": {"download.default_directory": str(Path("downloads").resolve())},
            }
            wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "SEVERE"}}
            self.root += "/" + self.command("", capabilities={"alwaysMatch": wanted})["sessionId"]
        except BaseException:
            self.driver.terminate()
            raise
        # What a browser leaves of a 1366×768 screen.
        self.devtools("Emulation.setDeviceMetricsOverride", width=1366, height=650,
                      deviceScaleFactor=1, mobile=False)
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        try:
            if failure:
                self.screenshot("failure.png")
            self.command("", "DELETE")
        finally:
            self.driver.terminate()
            self.driver.wait()

    def command(self, path: str, method: str = "POST", **body: Any) -> Any:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(method, self.root + path, json.dumps(body) if method == "POST" else None)
        reply = finish(connection)
        assert reply.status == 200, reply["value"]["message"]
        return reply["value"]

    def devtools(self, name: str, **parameters: Any) -> None:
        self.command("/goog/cdp/execute", cmd=name, params=parameters)

    def value(self, expression: str, *arguments: Any) -> Any:
        script = f"const $ = (query) => document.querySelector(query); return {expression}"
        return self.command("/execute/sync", script=script, args=arguments)

    def wait(self, expression: str) -> Any:
        return wait_for(expression, lambda: self.value(expression))

    def element(self, query: str) -> str:
        found = self.wait(f"$({json.dumps(query)})?.checkVisibility() && $({json.dumps(query)})")
        return "/element/" + next(iter(found.values()))

    def click(self, query: str) -> None:
        self.command(self.element(query) + "/click")

    def focus(self, query: str) -> None:
        self.value("$(arguments[0]).focus()", query)

    def type(self, keys: str) -> None:
        """Into whatever has the focus. Control stays down until RELEASE."""
        actions = []
        for key in keys:
            if key != RELEASE:
                actions.append({"type": "keyDown", "value": key})
            if key != CONTROL:
                actions.append({"type": "keyUp", "value": CONTROL if key == RELEASE else key})
        self.command("/actions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def text(self, query: str) -> str:
        return self.value("$(arguments[0]).innerText", query)

    def await_text(self, query: str, part: str) -> None:
        self.wait(f"$({json.dumps(query)})?.innerText.includes({json.dumps(part)})")

    def screenshot(self, name: str) -> None:
        Path(name).write_bytes(base64.b64decode(self.command("/screenshot", "GET")))

    def script_errors(self) -> list[str]:
        entries = self.command("/se/log", type="browser")
        return [entry["message"] for entry in entries if entry["source"] != "network"]
