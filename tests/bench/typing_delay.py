"""The row about the studio: from a keystroke to its picture, in headless Chromium."""

import shutil
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from measure import Bench, Row

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "studio"))

from browser import BACKSPACE, Browser  # noqa: E402
from studio import Studio  # noqa: E402

KEYSTROKES = 20
SECONDS_TO_START, SECONDS_BETWEEN_KEYS = 2, 0.3
STOPWATCH = """(() => {
    window.delays = [];
    let pressed = 0;
    addEventListener("keydown", (event) => pressed = event.timeStamp, true);
    new MutationObserver(() => delays.push(performance.now() - pressed))
        .observe($("#picture"), {attributeFilter: ["data-shows"]});
    const editor = $(".CodeMirror").CodeMirror;
    editor.setCursor(editor.posFromIndex(editor.getValue().search(/(?<=mass: \\d+)\\D/)));
})()"""


def studio_rows(bench: Bench) -> Iterator[Row]:
    name = "studio: a keystroke to its picture"
    if not shutil.which("chromedriver"):
        yield Row(name, None, "ms", "chromedriver is not on PATH", most=150)
        return
    with Studio(str(HERE / "lesson.yaml"), carom=str(bench.carom)) as studio, Browser() as page:
        page.command("/url", url=studio.address)
        page.wait("$('#verdict').className")
        page.value(STOPWATCH)
        time.sleep(SECONDS_TO_START)
        for count in range(KEYSTROKES):
            page.type(BACKSPACE if count % 2 else "0")
            time.sleep(SECONDS_BETWEEN_KEYS)  # asking the browser meanwhile would slow it
            page.wait(f"delays.length > {count}")
        delays = page.value("delays")
    detail = f"median of {KEYSTROKES}; slowest {max(delays):.0f} ms"
    yield Row(name, statistics.median(delays), "ms", detail, most=150)
