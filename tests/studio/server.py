"""usage: server.py CASE, in an empty folder. The studio's guards, files and workers."""

import os
import re
import subprocess
import sys
from pathlib import Path

from studio import Studio, finish, wait_for

CARTS = """\
balls:
  - {name: A, mass: 2 kg, speed: 3 m/s, after: {speed: ?}}
  - {name: B, mass: 1 kg}
meet: {}
video: {size: 320x180, fps: 5, pause: 1 s}
"""
HEAVY = """\
duration: 5000 s
box: {width: 100, height: 100}
fill: {count: 20000, radius: 0.1, speed: 5}
"""


def carom(*words: str, folder: str = ".") -> subprocess.CompletedProcess:
    return subprocess.run([os.environ["CAROM"], *words], cwd=folder, capture_output=True, text=True)


def workers(studio: Studio) -> list[str]:
    parents = {}
    for status in Path("/proc").glob("[0-9]*/stat"):
        try:
            parents[status.parent.name] = status.read_text(errors="replace").rsplit(")")[-1].split()[1]
        except OSError:
            pass
    return [pid for pid, parent in parents.items() if parent == str(studio.process.pid)]


def await_export(studio: Studio):
    wait_for("the export", lambda: studio.call("export")["state"] != "running")
    return studio.call("export")


def only_its_own_page_is_served() -> None:
    with Studio() as studio, Studio() as other:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[0-9a-f]{32}/", studio.address)
        assert other.root != studio.root
        sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
        listening = [row[1] for row in sockets if row[3] == "0A" and row[1].endswith(f":{studio.port:04X}")]
        assert listening == [f"0100007F:{studio.port:04X}"], listening

        def save(root: str = studio.root, **headers: str) -> int:
            return finish(studio.send(f"{root}file?name=a.yaml", CARTS, headers)).status

        for root in ["/", other.root, studio.root[:-2] + "/", studio.root[:-1] + "0/"]:
            assert save(root) == 403, root
            assert finish(studio.send(root)).status == 403, root
        for host in ["example.test", "localhost.example.test", "127.0.0.1.example.test", ""]:
            assert save(Host=f"{host}:{studio.port}") == 403, host
        assert save(Host="localhost") == save(Host=f"localhost:{other.port}") == 403
        for origin in ["null", "http://example.test", f"http://127.0.0.1:{other.port}"]:
            assert save(Origin=origin) == 403, origin
        assert not os.path.exists("a.yaml")
        assert save(Host=f"localhost:{studio.port}", Origin=f"http://localhost:{studio.port}") == 200

        page = studio.call("")
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        for route in ["a.yaml", "../a.yaml", "out/../a.yaml"]:
            assert studio.call(route).status == 404, route
        words = studio.call("setup")["words"]
        for name, english in words["en"].items():
            places = [sorted(re.findall(r"{\d}", text)) for text in (english, words["ko"][name])]
            assert places[0] == places[1], name


def large_requests_are_refused() -> None:
    most = 1 << 20
    with Studio() as studio:
        path = f"{studio.root}file?name=a.yaml"
        assert finish(studio.send(path, b"", {"Content-Length": str(most + 1)})).status == 413
        try:
            finish(studio.send(path, iter([b"#" * most, b"#"])))
            assert False, "a body of unstated length was taken"
        except ConnectionError:
            pass
        assert finish(studio.send(path, "a\0b")).status == 400
        assert not os.path.exists("a.yaml")
        assert finish(studio.send(path, "#" * most)).status == 200
        assert studio.call("file", name="a.yaml")["text"] == "#" * most


def only_scenarios_in_its_folder_are_touched() -> None:
    Path("start/inner").mkdir(parents=True)
    for name in ["opened.yaml", "outside.yaml"]:
        Path(name).write_text(CARTS)
    os.chdir("start")
    os.symlink("../outside.yaml", "link.yaml")
    os.symlink("../missing.yaml", "dangling.yaml")
    names = ["../outside.yaml", os.path.abspath("a.yaml"), "inner/a.yaml", "link.yaml", "dangling.yaml",
             ".hidden.yaml", "notes.txt", "a\n.yaml", "a.txt\0.yaml", ""]
    with Studio("../opened.yaml") as studio:
        for name in names:
            for route, body in [("file", None), ("file", "x"), ("preview", CARTS), ("export", CARTS)]:
                assert studio.call(route, body, name=name, command="verify").status == 403, name
        assert studio.call("export", CARTS, name="a.yaml", command="golden").status == 400
        version = studio.call("file", name="../opened.yaml")["version"]
        assert studio.call("file", "# new", name="../opened.yaml", version=version).status == 200
        assert studio.call("file", "# 새", name="수업 1.yaml").status == 200
        assert studio.call("files")["names"] == ["수업 1.yaml"]
    assert sorted(os.listdir()) == ["dangling.yaml", "inner", "link.yaml", "수업 1.yaml"]
    assert Path("../opened.yaml").read_text() == "# new"
    assert Path("../outside.yaml").read_text() == CARTS


def a_save_never_replaces_an_unseen_change() -> None:
    file = Path("a.yaml")
    file.write_bytes(b"title: one\r\n")
    file.chmod(0o600)
    with Studio("a.yaml") as studio:
        seen = studio.call("file", name="a.yaml")
        assert seen["text"] == "title: one\n"
        file.write_bytes(b"title: two\r\n")
        for version in [seen["version"], ""]:
            refusal = studio.call("file", "title: mine\n", name="a.yaml", version=version)
            assert refusal.status == 409 and file.read_bytes() == b"title: two\r\n"
        saved = studio.call("file", "title: mine\n", name="a.yaml", version=refusal["version"])
        assert file.read_bytes() == b"title: mine\r\n" and file.stat().st_mode & 0o777 == 0o600
        assert saved["version"] == studio.call("file", name="a.yaml")["version"]


def a_bad_start_is_explained() -> None:
    for words, message in [(["none.yaml"], "no file none.yaml"), (["."], "cannot open"),
                           (["--port", "65536"], "65535")]:
        run = carom("studio", "--no-open", *words)
        assert run.returncode == 2 and message in run.stderr, run
    with Studio() as studio:
        run = carom("studio", "--no-open", "--port", str(studio.port))
        assert run.returncode == 3 and "choose another" in run.stderr, run


def frames_and_files_are_those_of_the_commands() -> None:
    def pixels(png: bytes) -> bytes:
        command = "ffmpeg -v error -i - -f rawvideo -pix_fmt rgb24 -".split()
        return subprocess.run(command, input=png, capture_output=True, check=True).stdout

    Path("typed").mkdir()
    Path("typed/a.yaml").write_text(CARTS)
    with Studio() as studio:
        for command, *options in [("render",), ("verify",), ("sheet", "-o", "out/a/a-sheet.html"),
                                  ("still", "--frame", "7")]:
            assert carom(command, "a.yaml", *options, folder="typed").returncode == 0, command
            studio.call("export", CARTS, name="a.yaml", command=command, frame=7)
            made = await_export(studio)
            assert made["state"] == "made", made.body
            served = studio.call(made["path"])
            assert served.body == Path("typed", made["path"]).read_bytes(), command
            assert "default-src 'none'" in served.headers["Content-Security-Policy"]
        plan = studio.call("preview", CARTS, name="a.yaml")
        assert [answer["value"] for answer in plan["answers"]] == ["1.00 m/s"]
        assert len(plan["marks"]) == 1 and 0 < plan["marks"][0] <= plan["poster"] < plan["frames"]
        assert pixels(studio.call("frame", draft=plan["draft"], frame=7).body) == pixels(served.body)

        studio.call("export", "balls: 3", name="a.yaml", command="verify")
        failed = await_export(studio)
        assert failed["state"] == "failed" and "a.yaml:1" in failed["printed"], failed.body
        assert studio.call(failed["path"]).status == 404
    assert not os.path.exists("a.yaml")


def a_heavy_scene_gives_way_to_the_next_text() -> None:
    with Studio() as studio:
        good = studio.call("preview", CARTS, name="a.yaml")["draft"]
        heavy = studio.start("preview", HEAVY, name="a.yaml")
        wait_for("a second worker", lambda: len(workers(studio)) == 2)
        assert studio.call("frame", draft=good, frame=0).status == 200
        wrong = studio.call("preview", CARTS.replace("2 kg", "2 m"), name="a.yaml")
        assert (wrong["messages"][0]["line"], wrong["messages"][0]["column"]) == (2, 21), wrong.body
        assert finish(heavy).status == 410
        wait_for("the heavy worker's end", lambda: len(workers(studio)) == 1)
        assert studio.call("verdict", draft=good)["runs"][0]["passed"]

        studio.call("preview", CARTS, name="a.yaml")
        assert studio.call("frame", draft=good, frame=0).status == 410
        heavy = studio.start("preview", HEAVY, name="a.yaml")
        wait_for("a second worker", lambda: len(workers(studio)) == 2)
        running = workers(studio)
    heavy.close()
    assert not any(Path("/proc", pid).exists() for pid in running)


def a_cancelled_video_leaves_nothing() -> None:
    long = CARTS.replace("fps: 5, pause: 1 s", "fps: 60, pause: 60 s").replace("320x180", "1280x720")
    with Studio() as studio:
        studio.call("export", long, name="a.yaml", command="render")
        wait_for("progress", lambda: studio.call("export")["progress"] > 0)
        assert studio.call("export", CARTS, name="b.yaml", command="verify").status == 409
        studio.call("cancel", "")
        assert await_export(studio)["state"] == "cancelled"
        assert os.listdir() == []
        studio.call("export", long, name="a.yaml", command="render")
        wait_for("progress", lambda: studio.call("export")["progress"] > 0)
    assert os.listdir() == []


if __name__ == "__main__":
    globals()[sys.argv[1]]()
