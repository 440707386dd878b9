"""A studio of a test's own, in the working folder. The environment names the program in CAROM."""

import http.client
import json
import os
import signal
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Optional
from urllib.parse import urlencode, urlsplit

PATIENCE = 60  # seconds; only a failing test waits so long


def wait_for(what: str, condition: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.04)
    return result


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def __getitem__(self, key: str) -> Any:
        return json.loads(self.body)[key]


class Studio:
    def __init__(self, *words: str, carom: Optional[str] = None) -> None:
        command = [carom or os.environ["CAROM"], "studio", "--no-open", *words]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.stderr.read()
        self.port, self.root = urlsplit(self.address).port, urlsplit(self.address).path

    def __enter__(self) -> "Studio":
        return self

    def __exit__(self, *failure: object) -> None:
        self.process.send_signal(signal.SIGTERM)
        printed = self.process.communicate(timeout=PATIENCE)[1]
        assert self.process.returncode == -signal.SIGTERM, printed

    def send(
        self, path: str, body: Any = None, headers: Optional[dict[str, str]] = None
    ) -> http.client.HTTPConnection:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        content = body.encode() if isinstance(body, str) else body
        connection.request("GET" if body is None else "POST", path, content, headers or {})
        return connection

    def start(self, route: str, body: Any = None, **query: object) -> http.client.HTTPConnection:
        return self.send(f"{self.root}{route}?{urlencode(query)}", body)

    def call(self, route: str, body: Any = None, **query: object) -> Reply:
        return finish(self.start(route, body, **query))


def finish(connection: http.client.HTTPConnection) -> Reply:
    response = connection.getresponse()
    reply = Reply(response.status, response.headers, response.read())
    connection.close()
    return reply
