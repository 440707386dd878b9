"""usage: page.py CASE, in an empty folder. The studio in a browser. It leaves screenshots there."""

import subprocess
import sys
from pathlib import Path

from browser import BACKSPACE, CONTROL, END, ENTER, ESCAPE, HOME, PAGE_DOWN, RELEASE, RIGHT, TAB, Browser
from studio import Studio, wait_for

EDITOR = "$('.CodeMirror').CodeMirror"
PICTURE = "$('#picture').toDataURL()"
FILE = Path("mine.yaml")


def source(page: Browser) -> str:
    return page.value(f"{EDITOR}.getValue()")


def select(page: Browser, part: str) -> None:
    start = source(page).index(part)
    ends = ", ".join(f"{EDITOR}.posFromIndex({at})" for at in (start, start + len(part)))
    page.value(f"({EDITOR}.focus(), {EDITOR}.setSelection({ends}))")


def pick_a_lesson(page: Browser) -> None:
    page.wait("$('.lesson img')?.naturalWidth")
    page.screenshot("gallery.png")
    page.type("rifle kicks" + TAB * 3 + ENTER)
    page.await_text("#badge", "Passed")
    page.await_text("#answers", "3.00 m/s")
    for query in ["#answers", "#verdict", "#timeline", "#sliders", "#language"]:
        box = page.value("$(arguments[0]).getBoundingClientRect()", query)
        assert box["height"] > 0 and box["bottom"] <= 650 and box["right"] <= 1366, query
    page.screenshot("lesson.png")


def change_a_mass(page: Browser) -> None:
    picture, before = page.value(PICTURE), source(page)
    select(page, "mass: 4.0 kg")
    page.type("mass: 6 kg # heavier")
    page.await_text("#answers", "2.00 m/s")
    page.await_text("#reason", "answers written in the file differ")
    assert page.value(PICTURE) != picture

    page.type(ESCAPE)
    page.focus("#sliders input")
    page.type(RIGHT * 10)
    page.await_text("#messages", "gives 1.50 m/s")
    assert source(page) == before.replace("mass: 4.0 kg", "mass: 8 kg # heavier")
    page.screenshot("claims.png")
    page.click("#accept")
    page.await_text("#badge", "Passed")


def make_and_mend_an_error(page: Browser) -> None:
    picture = page.value(PICTURE)
    select(page, "mass: 20 g")
    page.type(RIGHT + "<")
    page.await_text("#messages .error", "g<")
    page.await_text(".mark-error", "20")
    page.await_text("#note", "last good")
    assert page.value(PICTURE) == picture and page.value("$('#messages').children.length") == 1
    page.screenshot("error.png")
    page.type(BACKSPACE)
    page.await_text("#badge", "Passed")
    assert not page.value("$('.mark-error') || $('#messages li')")


def complete_keys(page: Browser) -> None:
    select(page, "pause: 5 s")
    page.type("size: 320x180" + ENTER + "fps: 5" + ENTER + "th")
    page.await_text(".CodeMirror-hints", "theme")
    page.screenshot("completion.png")
    page.type(ENTER + "li")
    page.await_text(".CodeMirror-hints", "light")
    page.type(ENTER)
    assert "\n  fps: 5\n  theme: light\n" in source(page)
    page.wait("$('#picture').getContext('2d').getImageData(0, 0, 1, 1).data[0] > 200")
    page.await_text("#badge", "Passed")


def use_the_timeline(page: Browser) -> None:
    def await_frame(frame: object) -> None:
        page.wait(f"$('#picture').dataset.shows.endsWith(':{frame}')")

    page.focus("#timeline")
    page.type(HOME + RIGHT)
    await_frame(1)
    page.type(PAGE_DOWN)
    hit, last = page.value("[$('#timeline').valueAsNumber, Number($('#timeline').max)]")
    assert abs(page.value("parseFloat($('#marks i').style.left)") - 100 * hit / last) < 0.01
    await_frame(hit)
    page.type(END)
    page.click("#step-back")
    await_frame(last - 1)
    page.click("#play")
    await_frame(last)


def save_and_follow(page: Browser) -> None:
    page.type(CONTROL + "s" + RELEASE)
    page.element("#question-name")
    page.type("mine" + ENTER)
    page.await_text("#state", "Saved")
    assert FILE.read_text() == source(page)

    FILE.write_text(source(page).replace("name: Rifle", 'name: "<b>Gun</b>"'))
    page.await_text("#answers", "<b>Gun</b>")
    page.await_text("#sliders", "<b>Gun</b>")

    select(page, "kicks")
    page.type("recoils")
    typed = source(page)
    page.command("/refresh")
    page.await_text("#badge", "Passed")
    assert source(page) == typed

    theirs = FILE.read_text() + "# theirs\n"
    FILE.write_text(theirs)
    page.element("#conflict")
    page.click("#save")
    page.await_text("#question-text", "changed by another program")
    page.screenshot("conflict.png")
    page.type(ENTER)
    page.wait("!$('#question').open")
    assert (FILE.read_text(), source(page)) == (theirs, typed)
    page.click("#save")
    page.click("#yes")
    page.await_text("#state", "Saved")
    assert FILE.read_text() == typed


def download_the_video(page: Browser) -> None:
    page.click("#render")
    page.click("#download")
    page.screenshot("video.png")
    video = Path("downloads/mine.mp4")
    wait_for("the download", lambda: video.exists() and video.stat().st_size)
    assert video.read_bytes() == Path("out/mine/mine.mp4").read_bytes()
    probe = "ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0".split()
    run = subprocess.run([*probe, video], capture_output=True, text=True, check=True)
    assert (int(run.stdout), run.stderr) == (int(page.value("$('#timeline').max")) + 1, "")
    page.click("#dismiss")


def go_on_in_korean(page: Browser) -> None:
    page.click("#language")
    page.await_text("#badge", "통과")
    page.click("#show-gallery")
    page.await_text(".files", "mine.yaml")
    page.screenshot("gallery-ko.png")
    page.click(".lesson[value=rifle-ko]")
    page.await_text("#answers", "총알")
    page.await_text("#sliders", "질량")
    page.wait("$('#picture').width")
    page.screenshot("lesson-ko.png")


def read_half_typed_text(page: Browser) -> None:
    contexts = {
        "": [[], True],
        "balls:\n- name: A\n  ": [["balls"], True],
        "balls:\n  - {name: 'a, {b', after: {speed: ?, ": [["balls", "after"], True],
        "balls: [{velocity: [1, 2]},\n  {shape: ": [["balls", "shape"], False],
        "question: |\n  video: {\nvideo:\n  quiz:\n    think: 1\n  ": [["video"], True],
        "title: a # ": None,
        "title: two ": None,
    }
    script = "import('./outline.js').then((outline) => outline.contextAfter(arguments[0]))"
    for text, expected in contexts.items():
        found = page.value(script, text)
        assert (found and [found["keys"], found["takesKey"]]) == expected, (text, found)


def a_teacher_makes_a_lesson() -> None:
    steps = [pick_a_lesson, change_a_mass, make_and_mend_an_error, complete_keys, use_the_timeline,
             save_and_follow, download_the_video, go_on_in_korean, read_half_typed_text]
    with Studio() as studio, Browser() as page:
        page.command("/url", url=studio.address + "#en")
        for step in steps:
            step(page)
        assert page.script_errors() == []


if __name__ == "__main__":
    globals()[sys.argv[1]]()
